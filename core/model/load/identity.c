/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/identity.h"

#include "core/io/deflate.h"
#include "core/io/marks.h"

/* A file's place is its name and those of two folders above it. That outlasts a move of the
 * project, and still tells "red/source/scene.glb" from "blue/source/scene.glb". */
#define PLACE_NAMES 3

/* Of the positions, and of the UVs. After an edit that changes half of both, all are lost about
 * once in 130 times: each stays with odds of 1 in 3. */
#define SAMPLES 6

static gchar *
describe_place (GFile *file)
{
  GString          *place = g_string_new (NULL);
  g_autoptr (GFile) at = g_object_ref (file);

  for (gint i = 0; at && i < PLACE_NAMES; i++)
    {
      g_autoptr (GFile) named = at;
      g_autofree gchar *name = g_file_get_basename (named);

      g_string_append_printf (place, "%s/", name);
      at = g_file_get_parent (named);
    }

  return g_string_free (place, FALSE);
}

/* Many materials may share one image, which counts once. */
static guint32
add_file (guint32 crc, GBytes *bytes, GHashTable *seen)
{
  guint32 its_own;

  if (! bytes || ! g_hash_table_add (seen, bytes))
    return crc;

  its_own = sm_crc32 (0, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return sm_crc32 (crc, &its_own, sizeof its_own);
}

/* The file, and what the model may have taken from files beside it. */
static guint32
digest_contents (const SmModel *model, GBytes *contents)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint32                crc = add_file (0, contents, seen);

  crc = sm_crc32 (crc, model->positions, model->n_vertices * sizeof (SmVector));
  crc = sm_crc32 (crc, model->uvs, model->n_vertices * sizeof (SmUv));
  for (gint i = 0; i < model->n_materials; i++)
    {
      const SmMaterial *material = &model->materials[i];

      crc = sm_crc32 (crc, material->color, sizeof material->color);
      if (material->base.path)
        crc = add_file (crc, material->base.bytes, seen);
    }

  return crc;
}

/* Min-hashing: it picks the same few points whatever their order, and whatever else comes or goes.
 */
static void
add_samples (GString *source, const gchar *place, gconstpointer points, gint count, gsize size)
{
  static const guint8 zero[sizeof (SmVector)];
  guint32             least[SAMPLES] = { 0 };

  for (const guint8 *point = points; count-- > 0; point += size)
    {
      guint32 hash = sm_crc32 (0, point, size);

      /* Zero stands for UVs that are missing, and any model may have it. */
      if (memcmp (point, zero, size) != 0 &&
          (! least[hash % SAMPLES] || hash < least[hash % SAMPLES]))
        least[hash % SAMPLES] = hash;
    }

  for (gint i = 0; i < SAMPLES; i++)
    if (least[i])
      sm_marks_add (source, "%s point %u", place, least[i]);
}

gchar *
sm_model_identify (const SmModel *model, GBytes *contents, GFile *file)
{
  GString          *source = g_string_new (NULL);
  g_autofree gchar *place = describe_place (file);

  sm_marks_add (source, "model %u", digest_contents (model, contents));
  sm_marks_add (source, "%s counts %d %d", place, model->n_vertices, model->n_triangles);
  add_samples (source, place, model->positions, model->n_vertices, sizeof (SmVector));
  add_samples (source, place, model->uvs, model->n_vertices, sizeof (SmUv));

  return g_string_free (source, FALSE);
}

gchar *
sm_model_identify_stored (const SmModel *model, const SmBundle *bundle)
{
  GString *source = g_string_new (NULL);
  GBytes  *contents = sm_bundle_get_files (bundle, &(guint) { 0 })->bytes;

  sm_marks_add (source, "model %u", digest_contents (model, contents));

  return g_string_free (source, FALSE);
}
