/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/gltf/reader.h"

#define NEAREST         9728
#define CLAMP_TO_EDGE   33071
#define MIRRORED_REPEAT 33648

static SmTiling
read_tiling (JsonObject *sampler, const gchar *name)
{
  gint64 mode = sm_json_int (sampler, name, 0);

  return mode == CLAMP_TO_EDGE     ? SM_TILING_CLAMP
         : mode == MIRRORED_REPEAT ? SM_TILING_MIRROR
                                   : SM_TILING_REPEAT;
}

/* @use is what a material holds for one of its textures. */
static SmUvMapping
read_mapping (JsonObject *use)
{
  JsonObject *transform = sm_gltf_extension (use, "KHR_texture_transform");
  gdouble     angle = sm_json_number (transform, "rotation", 0), offset[2] = { 0, 0 },
          scale[2] = { 1, 1 };

  sm_json_read_numbers (sm_json_array (transform, "offset"), 2, offset);
  sm_json_read_numbers (sm_json_array (transform, "scale"), 2, scale);

  return (SmUvMapping) {
    .set = sm_json_int (transform, "texCoord", sm_json_int (use, "texCoord", 0)),
    .matrix = { { cos (angle) * scale[0], sin (angle) * scale[1], offset[0] },
                { -sin (angle) * scale[0], cos (angle) * scale[1], offset[1] } },
  };
}

static gboolean
mappings_equal (const SmUvMapping *a, const SmUvMapping *b)
{
  for (gint i = 0; i < 6; i++)
    if (a->matrix[i / 3][i % 3] != b->matrix[i / 3][i % 3])
      return FALSE;

  return a->set == b->set;
}

/* The plain source if there is one. Otherwise an extension's, whose format the decoder either
 * knows or reports. */
static JsonObject *
choose_image (const SmGltf *gltf, JsonObject *texture)
{
  static const gchar *const extensions[] = { "EXT_texture_webp", "EXT_texture_avif",
                                             "KHR_texture_basisu", "MSFT_texture_dds" };
  JsonObject               *image = sm_gltf_follow (gltf, texture, "source", "images");

  for (gsize i = 0; i < G_N_ELEMENTS (extensions) && ! image; i++)
    image = sm_gltf_follow (gltf, sm_gltf_extension (texture, extensions[i]), "source", "images");

  return image;
}

static gboolean
read_texture (SmGltfReader *reader,
              JsonObject   *use,
              SmMaterial   *material,
              SmTexture    *texture,
              GError      **error)
{
  SmGltf      *gltf = reader->gltf;
  JsonObject  *image = choose_image (gltf, sm_gltf_follow (gltf, use, "index", "textures"));
  const gchar *uri = sm_json_string (image, "uri");

  if (sm_json_member (image, "bufferView"))
    {
      GBytes *bytes = sm_gltf_read_view (gltf, sm_json_int (image, "bufferView", -1), error);

      /* A copy, so that the model does not hold on to the whole file. */
      texture->bytes =
          bytes ? g_bytes_new (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) : NULL;

      return bytes != NULL;
    }

  texture->bytes = sm_gltf_decode_uri (uri);
  if (*uri && ! texture->bytes)
    texture->path = sm_gltf_get_path (uri);

  if (use && ! *uri)
    sm_report_warn (reader->builder->report,
                    _ ("The texture of “%s” has no image, so it gets a flat color."),
                    material->name);

  return TRUE;
}

static void
read_color (JsonObject *owner, const gchar *name, guint count, gfloat scale, gfloat *color)
{
  gdouble numbers[4];

  if (sm_json_read_numbers (sm_json_array (owner, name), count, numbers))
    for (guint i = 0; i < count; i++)
      color[i] = CLAMP (numbers[i] * scale, 0, G_MAXUINT16);
}

static void
read_alpha (const SmGltfReader *reader, JsonObject *object, SmMaterial *material)
{
  const gchar *mode = sm_json_string (object, "alphaMode");

  material->alpha = g_str_equal (mode, "MASK")    ? SM_ALPHA_CUT_OUT
                    : g_str_equal (mode, "BLEND") ? SM_ALPHA_BLENDED
                                                  : SM_ALPHA_IGNORED;
  if (material->alpha == SM_ALPHA_CUT_OUT)
    material->cutoff = CLAMP (sm_json_number (object, "alphaCutoff", 0.5), 0, 2);

  if (sm_json_number (sm_gltf_extension (object, "KHR_materials_transmission"),
                      "transmissionFactor", 0) > 0)
    sm_report_warn (reader->builder->report, _ ("“%s” is glass, and is drawn solid."),
                    material->name);
}

/* Sets @leading to the use of a texture whose UVs the map holds. */
static gboolean
read_textures (SmGltfReader *reader,
               JsonObject   *base,
               JsonObject   *glow,
               SmMaterial   *material,
               JsonObject  **leading,
               GError      **error)
{
  SmUvMapping base_mapping = read_mapping (base), glow_mapping = read_mapping (glow);
  gboolean    glows =
      glow && material->emission[0] + material->emission[1] + material->emission[2] > 0;

  /* Where the base has no picture to show, the glow is the picture. */
  if (glows && (! base || material->color[0] + material->color[1] + material->color[2] == 0))
    {
      memset (material->color, 0, 3 * sizeof (gfloat));
      if (material->alpha == SM_ALPHA_IGNORED)
        base = NULL;
    }

  if (glows && base && ! mappings_equal (&base_mapping, &glow_mapping))
    {
      sm_report_warn (reader->builder->report,
                      _ ("The glow of “%s” has UVs of its own, and is left out."), material->name);
      memset (material->emission, 0, sizeof material->emission);
      glows = FALSE;
    }

  *leading = base || ! glows ? base : glow;

  return read_texture (reader, base, material, &material->base, error) &&
         (! glows || read_texture (reader, glow, material, &material->glow, error));
}

/* @object is NULL for the default material, whose two sides are both drawn: nobody chose one. */
static gboolean
add_material (SmGltfReader *reader, JsonObject *object, GError **error)
{
  SmMaterial *material = sm_builder_add_material (reader->builder, sm_json_string (object, "name"));
  JsonObject *old_style = sm_gltf_extension (object, "KHR_materials_pbrSpecularGlossiness");
  JsonObject *look = old_style ? old_style : sm_json_object (object, "pbrMetallicRoughness");
  gdouble strength = sm_json_number (sm_gltf_extension (object, "KHR_materials_emissive_strength"),
                                     "emissiveStrength", 1);
  JsonObject *leading, *sampler;
  SmUvMapping mapping;

  g_hash_table_insert (reader->materials, object,
                       GINT_TO_POINTER (reader->builder->model->n_materials));
  material->tinted = TRUE;
  material->single_sided = object && ! sm_json_boolean (object, "doubleSided", FALSE);
  read_color (look, old_style ? "diffuseFactor" : "baseColorFactor", 4, 1, material->color);
  if (! sm_gltf_extension (object, "KHR_materials_unlit"))
    read_color (object, "emissiveFactor", 3, CLAMP (strength, 0, G_MAXUINT16), material->emission);
  read_alpha (reader, object, material);

  if (! read_textures (reader,
                       sm_json_object (look, old_style ? "diffuseTexture" : "baseColorTexture"),
                       sm_json_object (object, "emissiveTexture"), material, &leading, error))
    return FALSE;

  sampler =
      sm_gltf_follow (reader->gltf, sm_gltf_follow (reader->gltf, leading, "index", "textures"),
                      "sampler", "samplers");
  material->wrap[0] = read_tiling (sampler, "wrapS");
  material->wrap[1] = read_tiling (sampler, "wrapT");
  material->pixelated = sm_json_int (sampler, "magFilter", 0) == NEAREST;
  mapping = read_mapping (leading);
  g_array_append_val (reader->mappings, mapping);

  return TRUE;
}

gint
sm_gltf_find_material (const SmGltfReader *reader, JsonObject *primitive)
{
  return GPOINTER_TO_INT (
             g_hash_table_lookup (reader->materials, sm_gltf_follow (reader->gltf, primitive,
                                                                     "material", "materials"))) -
         1;
}

/* The order decides each material's region of the skin, so it must never change: by first use,
 * children before their parents, and the default material last. */
gboolean
sm_gltf_read_materials (SmGltfReader *reader, GError **error)
{
  const SmGltf *gltf = reader->gltf;

  for (guint i = 0; i < reader->scene->len; i++)
    {
      JsonArray *primitives = sm_gltf_primitives (gltf, g_array_index (reader->scene, gint, i));

      for (guint j = 0; j < sm_json_length (primitives); j++)
        {
          JsonObject *object =
              sm_gltf_follow (gltf, sm_json_object_at (primitives, j), "material", "materials");

          if (object && ! g_hash_table_contains (reader->materials, object) &&
              ! add_material (reader, object, error))
            return FALSE;
        }
    }

  if (sm_gltf_extension (gltf->root, "KHR_materials_variants"))
    sm_report_note (reader->builder->report,
                    _ ("The file has material variants. Only the default materials are drawn."));

  return add_material (reader, NULL, error);
}
