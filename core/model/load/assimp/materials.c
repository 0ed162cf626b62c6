/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <assimp/material.h>
#include <glib/gi18n-lib.h>

#include "core/model/load/assimp/loader.h"

typedef const struct aiMaterial Original;

/* The way that a material uses one of its textures. */
typedef struct
{
  SmUvMapping mapping;
  SmTiling    wrap[2];
} Use;

static SmTiling
convert_tiling (enum aiTextureMapMode mode)
{
  return mode == aiTextureMapMode_Wrap     ? SM_TILING_REPEAT
         : mode == aiTextureMapMode_Mirror ? SM_TILING_MIRROR
                                           : SM_TILING_CLAMP;
}

static SmUvMapping
read_mapping (const SmLoader    *loader,
              Original          *original,
              enum aiTextureType type,
              const SmMaterial  *material)
{
  struct aiUVTransform transform = { .mScaling = { 1, 1 } };
  guint                size = sizeof transform / sizeof (ai_real);
  gdouble              offset[2], scale[2];

  aiGetMaterialFloatArray (original, AI_MATKEY_UVTRANSFORM (type, 0), (ai_real *) &transform,
                           &size);
  if (transform.mRotation != 0)
    sm_report_warn (loader->report,
                    _ ("The rotation of the texture of “%s” is ignored. Export as glTF."),
                    material->name);

  offset[0] = transform.mTranslation.x;
  offset[1] = transform.mTranslation.y;
  scale[0] = transform.mScaling.x;
  scale[1] = transform.mScaling.y;
  if (loader->input->format == SM_FORMAT_OBJ)
    sm_obj_read_placement (loader->input, material->name, offset, scale);

  return sm_uv_mapping_from_upward (offset, scale);
}

/* Returns FALSE if the material has no texture of that @type. */
static gboolean
read_texture (const SmLoader    *loader,
              Original          *original,
              enum aiTextureType type,
              const SmMaterial  *material,
              SmTexture         *texture,
              Use               *use)
{
  enum aiTextureMapMode   modes[3] = { aiTextureMapMode_Wrap, aiTextureMapMode_Wrap };
  const struct aiTexture *embedded;
  struct aiString         path;
  guint                   set = 0;

  if (aiGetMaterialTexture (original, type, 0, &path, NULL, &set, NULL, NULL, modes, NULL) !=
          aiReturn_SUCCESS ||
      path.length == 0)
    return FALSE;

  /* A height of 0 marks encoded bytes, which is all that our formats embed. */
  embedded = aiGetEmbeddedTexture (loader->scene, path.data);
  if (embedded && embedded->mHeight == 0)
    texture->bytes = g_bytes_new (embedded->pcData, embedded->mWidth);
  else
    texture->path = g_strdup (path.data);

  if (aiGetMaterialTextureCount (original, type) > 1)
    sm_report_warn (loader->report, _ ("“%s” has layered textures. Only the first is drawn."),
                    material->name);

  *use = (Use) { .mapping = read_mapping (loader, original, type, material),
                 .wrap = { convert_tiling (modes[0]), convert_tiling (modes[1]) } };

  /* For Collada, Assimp only guesses a set from its name. */
  if (loader->input->format != SM_FORMAT_COLLADA && set < AI_MAX_NUMBER_OF_TEXTURECOORDS)
    use->mapping.set = set;

  return TRUE;
}

static gboolean
read_color (Original *original, const gchar *key, guint type, guint index, gfloat *color)
{
  struct aiColor4D given;

  if (aiGetMaterialColor (original, key, type, index, &given) != aiReturn_SUCCESS)
    return FALSE;

  memcpy (color, (const gfloat[]) { given.r, given.g, given.b }, 3 * sizeof (gfloat));

  return TRUE;
}

/* Returns the use that the map follows. */
static Use
read_textures (const SmLoader *loader, Original *original, SmMaterial *material)
{
  Use      use = { .mapping = SM_PLAIN_MAPPING }, other;
  gboolean has_base =
      read_texture (loader, original, aiTextureType_BASE_COLOR, material, &material->base, &use) ||
      read_texture (loader, original, aiTextureType_DIFFUSE, material, &material->base, &use);

  /* A texture takes the place of its color, except in OBJ. There a gray is an exporter's default.
   */
  material->tinted = loader->input->format == SM_FORMAT_OBJ && ! sm_material_is_gray (material);

  if (read_texture (loader, original, aiTextureType_EMISSIVE, material, &material->glow,
                    has_base ? &other : &use))
    {
      memcpy (material->emission, (const gfloat[]) { 1, 1, 1 }, sizeof material->emission);
      if (! has_base)
        memset (material->color, 0, 3 * sizeof (gfloat));
    }
  else if (! has_base)
    {
      read_color (original, AI_MATKEY_COLOR_EMISSIVE, material->emission);
    }

  if (read_texture (loader, original, aiTextureType_OPACITY, material, &material->opacity,
                    has_base ? &other : &use))
    material->alpha = SM_ALPHA_BLENDED;
  else if (has_base)
    material->alpha = SM_ALPHA_UNSTATED;

  return use;
}

static void
add_material (SmLoader *loader, Original *original, gboolean states_sides)
{
  struct aiString name = { 0 };
  SmMaterial     *material;
  ai_real         opacity = 1;
  gint            two_sided = TRUE;
  Use             use;

  aiGetMaterialString (original, AI_MATKEY_NAME, &name);
  material = sm_builder_add_material (loader->builder, name.data);
  if (! read_color (original, AI_MATKEY_COLOR_DIFFUSE, material->color))
    material->color[0] = material->color[1] = material->color[2] = 0.8f;

  use = read_textures (loader, original, material);
  memcpy (material->wrap, use.wrap, sizeof material->wrap);
  g_array_append_val (loader->mappings, use.mapping);

  aiGetMaterialIntegerArray (original, AI_MATKEY_TWOSIDED, &two_sided, NULL);
  material->single_sided = states_sides && ! two_sided;

  /* Exporters disagree on whether 0 or 1 is clear, so only what lies between is believed. */
  aiGetMaterialFloatArray (original, AI_MATKEY_OPACITY, &opacity, NULL);
  if (opacity > 0 && opacity < 1)
    {
      material->color[3] = opacity;
      material->alpha = SM_ALPHA_BLENDED;
    }
}

void
sm_load_materials (SmLoader *loader)
{
  /* Assimp reports one side also where a Collada file does not say. */
  gboolean states_sides = loader->input->format == SM_FORMAT_COLLADA &&
                          sm_input_mentions (loader->input, "double_sided>0") > 0;
  gboolean pixelated = loader->input->format == SM_FORMAT_COLLADA &&
                       sm_input_mentions (loader->input, "<magfilter>NEAREST") > 0;

  for (guint i = 0; i < loader->scene->mNumMaterials; i++)
    {
      add_material (loader, loader->scene->mMaterials[i], states_sides);
      loader->model->materials[i].pixelated = pixelated;
    }
}
