/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/fbx/reader.h"
#include "core/model/search.h"

#define DEFAULT_GRAY 0.8
#define WRAP_CLAMP   1

/* The properties that a texture of each purpose may be linked to, the likeliest first. */
static const gchar *const base_slots[] = { "Maya|baseColor",
                                           "Maya|TEX_color_map",
                                           "3dsMax|Parameters|base_color_map",
                                           "3dsMax|main|base_color_map",
                                           "DiffuseColor",
                                           "Maya|DiffuseTexture",
                                           NULL };
static const gchar *const glow_slots[] = { "EmissiveColor", "EmissiveFactor", NULL };
static const gchar *const opacity_slots[] = { "TransparentColor", "TransparencyFactor",
                                              "3dsMax|main|opacity_map", NULL };

static const gchar *
read_path (const SmFbxObject *object)
{
  static const gchar *const names[] = { "RelativeFilename", "FileName", "Filename" };
  const gchar              *path = "";

  for (gsize i = 0; i < G_N_ELEMENTS (names) && ! *path; i++)
    path = sm_fbx_text (sm_fbx_child (object->node, names[i]), 0);

  return path;
}

/* The node with the file that @video embeds, or NULL. */
static const SmFbxNode *
find_content (const SmFbxObject *video)
{
  const SmFbxNode *content = video ? sm_fbx_child (video->node, "Content") : NULL;

  return content && content->n_values > 0 && content->values[0].size > 0 ? content : NULL;
}

/* A text file has Base64, in pieces that may each be padded. */
static GBytes *
decode_content (const SmFbxNode *content)
{
  GByteArray *bytes;

  if (content->values[0].kind == SM_FBX_BYTES)
    return g_bytes_new (content->values[0].data, content->values[0].size);

  bytes = g_byte_array_new ();
  for (guint i = 0; i < content->n_values; i++)
    {
      gsize              size;
      g_autofree guchar *piece = g_base64_decode (sm_fbx_text (content, i), &size);

      g_byte_array_append (bytes, piece, size);
    }

  return g_byte_array_free_to_bytes (bytes);
}

/* An image that several videos name is embedded in only one of them. */
static const SmFbxObject *
find_video (const SmFbxReader *reader, const SmFbxObject *texture, const gchar *path)
{
  const SmFbxObject *own = sm_fbx_find (texture, "", "Video"), *namesake = NULL;
  g_autofree gchar  *name = sm_path_get_name (path);

  if (find_content (own))
    return own;

  for (guint i = 0; *path && i < reader->scene->objects->len; i++)
    {
      const SmFbxObject *other = reader->scene->objects->pdata[i];
      g_autofree gchar  *its_name = NULL;

      if (! sm_fbx_is (other, "Video", NULL) || ! find_content (other))
        continue;
      if (g_str_equal (read_path (other), path))
        return other;

      its_name = sm_path_get_name (read_path (other));
      if (! namesake && g_str_equal (its_name, name))
        namesake = other;
    }

  return namesake;
}

static void
read_image (SmFbxReader *reader, const SmFbxObject *object, SmTexture *texture)
{
  const SmFbxObject *own = sm_fbx_find (object, "", "Video");
  const gchar       *path = read_path (own && ! *read_path (object) ? own : object);
  const SmFbxObject *video = find_video (reader, object, path);

  if (video && ! g_hash_table_contains (reader->images, video))
    g_hash_table_insert (reader->images, (gpointer) video, decode_content (find_content (video)));

  if (video)
    texture->bytes = g_bytes_ref (g_hash_table_lookup (reader->images, video));
  else if (*path)
    texture->path = g_strdup (path);
}

static const SmFbxObject *
find_texture (const SmFbxReader *reader,
              const SmFbxObject *object,
              const gchar       *slot,
              const SmMaterial  *material)
{
  const SmFbxObject    *layered = sm_fbx_find (object, slot, "LayeredTexture");
  g_autoptr (GPtrArray) layers = layered ? sm_fbx_list (layered, "Texture", NULL) : NULL;

  if (layers && layers->len > 1)
    sm_report_warn (reader->builder->report,
                    _ ("“%s” has layered textures. Only the first is drawn."), material->name);

  return layers && layers->len > 0 ? layers->pdata[0] : sm_fbx_find (object, slot, "Texture");
}

/* Fills in @texture from the first of the @slots that has an image, and returns its object. */
static const SmFbxObject *
read_texture (SmFbxReader        *reader,
              const SmFbxObject  *object,
              const gchar *const *slots,
              const SmMaterial   *material,
              SmTexture          *texture)
{
  for (; *slots; slots++)
    {
      const SmFbxObject *found = find_texture (reader, object, *slots, material);

      if (found)
        read_image (reader, found, texture);
      if (sm_texture_is_set (texture))
        return found;
    }

  return NULL;
}

static SmFbxUse
read_use (const SmFbxReader *reader, const SmFbxObject *texture, SmMaterial *material)
{
  const SmFbxNode *moved = sm_fbx_child (texture->node, "ModelUVTranslation");
  const SmFbxNode *scaled = sm_fbx_child (texture->node, "ModelUVScaling");
  gdouble          offset[3] = { sm_fbx_number (moved, 0, 0), sm_fbx_number (moved, 1, 0) };
  gdouble          scale[3] = { sm_fbx_number (scaled, 0, 1), sm_fbx_number (scaled, 1, 1) };
  gdouble          angles[3] = { 0 };

  if (sm_fbx_has (texture, "Translation"))
    sm_fbx_get_vector (texture, "Translation", offset);
  if (sm_fbx_has (texture, "Scaling"))
    sm_fbx_get_vector (texture, "Scaling", scale);

  sm_fbx_get_vector (texture, "Rotation", angles);
  if (angles[2] != 0)
    sm_report_warn (reader->builder->report,
                    _ ("The rotation of the texture of “%s” is ignored. Export as glTF."),
                    material->name);

  for (gint i = 0; i < 2; i++)
    if (sm_fbx_get (texture, i == 0 ? "WrapModeU" : "WrapModeV", 0) == WRAP_CLAMP)
      material->wrap[i] = SM_TILING_CLAMP;

  return (SmFbxUse) { sm_uv_mapping_from_upward (offset, scale),
                      sm_fbx_get_text (texture, "UVSet") };
}

static void
scale_color (const gdouble stated[3], gdouble factor, gfloat *color)
{
  for (gint i = 0; i < 3; i++)
    color[i] = CLAMP (stated[i] * factor, 0, G_MAXUINT16);
}

/* The newer materials of Maya and 3ds Max may have only a color of their own. */
static void
read_color (const SmFbxObject *object, SmMaterial *material)
{
  static const gchar *const names[] = { "DiffuseColor", "Maya|baseColor", "Maya|base_color",
                                        "3dsMax|Parameters|base_color", "3dsMax|main|basecolor" };
  gdouble                   color[3] = { DEFAULT_GRAY, DEFAULT_GRAY, DEFAULT_GRAY };
  gsize                     choice = 0;

  while (choice < G_N_ELEMENTS (names) && ! sm_fbx_has (object, names[choice]))
    choice++;

  sm_fbx_get_vector (object, names[choice % G_N_ELEMENTS (names)], color);
  scale_color (color, sm_fbx_get (object, "DiffuseFactor", 1), material->color);
}

/* Exporters disagree on whether 0 or 1 is clear, so only what lies between is believed. */
static void
read_opacity (const SmFbxObject *object, SmMaterial *material)
{
  gdouble clear[3] = { 0 }, opacity;

  sm_fbx_get_vector (object, "TransparentColor", clear);
  opacity = 1 - sm_fbx_get (object, "TransparencyFactor", 1) * (clear[0] + clear[1] + clear[2]) / 3;
  if (sm_fbx_has (object, "Opacity"))
    opacity = sm_fbx_get (object, "Opacity", 1);

  if (opacity > 0 && opacity < 1)
    {
      material->color[3] = opacity;
      material->alpha = SM_ALPHA_BLENDED;
    }
}

/* A texture takes the place of its color. Returns the one that the map follows, or NULL. */
static const SmFbxObject *
read_textures (SmFbxReader *reader, const SmFbxObject *object, SmMaterial *material)
{
  gdouble            strength = sm_fbx_get (object, "EmissiveFactor", 1), emission[3] = { 0 };
  const SmFbxObject *base = read_texture (reader, object, base_slots, material, &material->base);
  const SmFbxObject *glow = NULL, *opacity;

  if (strength > 0)
    glow = read_texture (reader, object, glow_slots, material, &material->glow);

  if (glow)
    emission[0] = emission[1] = emission[2] = 1;
  else if (! base)
    sm_fbx_get_vector (object, "EmissiveColor", emission);
  scale_color (emission, glow ? MIN (strength, 1) : strength, material->emission);
  if (glow && ! base)
    memset (material->color, 0, 3 * sizeof (gfloat));

  opacity = read_texture (reader, object, opacity_slots, material, &material->opacity);
  material->alpha = opacity ? SM_ALPHA_BLENDED : base ? SM_ALPHA_UNSTATED : SM_ALPHA_IGNORED;

  return base ? base : glow ? glow : opacity;
}

gint
sm_fbx_add_material (SmFbxReader *reader, const SmFbxObject *object)
{
  gint               known = GPOINTER_TO_INT (g_hash_table_lookup (reader->materials, object));
  SmFbxUse           use = { SM_PLAIN_MAPPING, "" };
  const SmFbxObject *leading;
  SmMaterial        *material;

  if (known > 0)
    return known - 1;

  material = sm_builder_add_material (reader->builder, object ? object->name : "DefaultMaterial");
  material->color[0] = material->color[1] = material->color[2] = DEFAULT_GRAY;
  if (object)
    {
      read_color (object, material);
      leading = read_textures (reader, object, material);
      if (leading)
        use = read_use (reader, leading, material);
      read_opacity (object, material);
    }

  g_array_append_val (reader->uses, use);
  g_hash_table_insert (reader->materials, (gpointer) object, GINT_TO_POINTER (reader->uses->len));

  return reader->uses->len - 1;
}
