/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <assimp/material.h>
#include <glib/gi18n-lib.h>

#include "core/model/load/loader.h"

/* Exporters often store the path that a texture had on the artist's machine, and the texture then
 * travels beside the model. */
static GFile *
locate_texture (const SmInput *input, const gchar *path)
{
  g_autofree gchar *unescaped =
      input->format == SM_FORMAT_GLTF ? g_uri_unescape_string (path, NULL) : NULL;
  g_autoptr (GFile) file = sm_input_resolve (input, unescaped ? unescaped : path);
  g_autofree gchar *name = g_file_get_basename (file);

  return g_file_query_exists (file, NULL) ? g_steal_pointer (&file)
                                          : sm_input_resolve (input, name);
}

static gboolean
is_displaced (const struct aiMaterial *original, enum aiTextureType type, guint uv_set)
{
  struct aiUVTransform transform = { .mScaling = { 1, 1 } };
  guint                size = sizeof transform / sizeof (ai_real);

  aiGetMaterialFloatArray (original, AI_MATKEY_UVTRANSFORM (type, 0), (ai_real *) &transform,
                           &size);

  return uv_set != 0 || transform.mTranslation.x != 0 || transform.mTranslation.y != 0 ||
         transform.mScaling.x != 1 || transform.mScaling.y != 1 || transform.mRotation != 0;
}

static void
read_texture (const SmLoader *loader, const struct aiMaterial *original, SmMaterial *material)
{
  enum aiTextureType      type = aiGetMaterialTextureCount (original, aiTextureType_BASE_COLOR) > 0
                                     ? aiTextureType_BASE_COLOR
                                     : aiTextureType_DIFFUSE;
  const struct aiTexture *embedded;
  struct aiString         path;
  guint                   uv_set = 0;

  if (aiGetMaterialTexture (original, type, 0, &path, NULL, &uv_set, NULL, NULL, NULL, NULL) !=
          aiReturn_SUCCESS ||
      path.length == 0)
    return;

  /* A height of 0 marks encoded bytes, which is all that our formats embed. */
  embedded = aiGetEmbeddedTexture (loader->scene, path.data);
  if (embedded && embedded->mHeight == 0)
    material->texture = g_bytes_new (embedded->pcData, embedded->mWidth);
  else
    material->texture_file = locate_texture (loader->input, path.data);

  /* Assimp guesses a set from the name that a Collada file gives it. */
  if (is_displaced (original, type, loader->input->format == SM_FORMAT_COLLADA ? 0 : uv_set))
    sm_report_warn (loader->report,
                    _ ("The texture of “%s” uses a transform or another UV set. "
                       "The map holds the first UV set as it is."),
                    material->name);
}

static void
read_material (const SmLoader *loader, const struct aiMaterial *original, SmMaterial *material)
{
  struct aiColor4D color = { 0.8f, 0.8f, 0.8f, 1 };
  struct aiString  name = { 0 }, alpha_mode = { 0 };

  aiGetMaterialString (original, AI_MATKEY_NAME, &name);
  aiGetMaterialColor (original, AI_MATKEY_COLOR_DIFFUSE, &color);
  *material = (SmMaterial) {
    .name = name.length ? g_utf8_make_valid (name.data, -1) : g_strdup (_ ("Unnamed")),
    .color = { color.r, color.g, color.b, color.a },
  };
  read_texture (loader, original, material);

  aiGetMaterialString (original, "$mat.gltf.alphaMode", 0, 0, &alpha_mode);
  if (alpha_mode.length > 0 && ! g_str_equal (alpha_mode.data, "OPAQUE"))
    sm_report_note (loader->report,
                    _ ("“%s” is see-through, but a map holds only the nearest surface."),
                    material->name);
}

void
sm_load_materials (SmLoader *loader)
{
  SmModel             *model = loader->model;
  guint                count = loader->scene->mNumMaterials;
  g_autofree gboolean *used = g_new0 (gboolean, count);
  g_autofree gint     *places = g_new0 (gint, count);

  for (gint i = 0; i < model->n_parts; i++)
    used[model->parts[i].material] = TRUE;

  model->materials = g_new (SmMaterial, count);
  for (guint i = 0; i < count; i++)
    if (used[i])
      {
        places[i] = model->n_materials++;
        read_material (loader, loader->scene->mMaterials[i], &model->materials[places[i]]);
      }

  for (gint i = 0; i < model->n_parts; i++)
    model->parts[i].material = places[model->parts[i].material];
}
