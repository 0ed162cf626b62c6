/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for the stored layout of a skin. An input is taken both for all of it and for
 * its body before compression, which is what the seeds are. */

#include "core/io/deflate.h"
#include "core/model/face.h"
#include "core/model/load/builder.h"
#include "core/model/paintable/kept.h"

#define SIDE      32
#define MAX_BAKED (256 * 256) /* texels; more would only slow the search */

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
add_pyramid (SmBuilder *builder, const gchar *name, SmVector base, gfloat size)
{
  static const SmVector corners[4] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  static const guint32  faces[4][3] = { { 0, 2, 1 }, { 0, 1, 3 }, { 0, 3, 2 }, { 1, 2, 3 } };
  SmModel              *model = builder->model;
  SmPart               *part = sm_builder_add_part (builder, name, model->n_parts, 4, 4, NULL);

  part->material = model->n_materials;
  part->has_uvs = TRUE;
  sm_builder_add_material (builder, name);
  for (gint i = 0; i < 4; i++)
    {
      model->positions[part->first_vertex + i] = sm_vector_add_scaled (base, corners[i], size);
      model->uvs[part->first_vertex + i] = (SmUv) { corners[i].x * size, corners[i].y };
      for (gint j = 0; j < 3; j++)
        model->triangles[part->first_triangle + i][j] = part->first_vertex + faces[i][j];
    }
}

/* The seeds are layouts of "a". In "b" one mesh has changed, one has gone and one is new. */
static gboolean
build (SmBuilder *builder, GError **error)
{
  gboolean edited = g_str_equal (builder->input->name, "b");

  for (gint i = 0; i < 3; i++)
    g_array_append_vals (builder->model->rig->nodes, &SM_PLAIN_NODE, 1);
  sm_builder_place_nodes (builder);

  add_pyramid (builder, "body", (SmVector) { 0 }, 3);
  add_pyramid (builder, "head", (SmVector) { 0, 2.5f, 0 }, edited ? 0.9f : 1);
  add_pyramid (builder, edited ? "hat" : "tail", (SmVector) { edited, 0, -1 }, 0.5f);

  return TRUE;
}

static void
use (const SmModel *model, const gint size[2])
{
  g_autoptr (SmRaster) skin = sm_raster_new (SIDE, SIDE, SM_DEPTH_U8, NULL);

  for (gint i = 0; i < model->n_triangles; i++)
    {
      SmFace  face = sm_face_new (model, &model->parts[i / 4], i);
      gdouble u, v;

      sm_face_locate (&face, 0.3, 0.3, &u, &v);
      g_assert (u >= 0 && u <= 1 && v >= 0 && v <= 1);
    }

  if (size[0] * size[1] > MAX_BAKED)
    return;

  sm_raster_unref (sm_paintable_carry (model->paintable, skin, NULL));
  sm_raster_unref (sm_paintable_complete (model->paintable, skin, NULL));
  sm_raster_unref (sm_paintable_cut_out_new (model->paintable, NULL));
}

/* Whatever is accepted gives a layout that can be stored, and then stays. */
static gboolean
restore (const gchar *name, GBytes *stored, gboolean paintable)
{
  SmLayoutWish        wish = { paintable, SIDE };
  g_autoptr (SmModel) model =
      sm_model_build (&(SmInput) { .name = (gchar *) name }, build, NULL, NULL);
  g_autoptr (SmModel) kept = sm_model_keep_layout (model, stored, &wish, NULL, NULL, NULL);
  g_autoptr (GBytes)  again = kept ? sm_paintable_store (kept->paintable) : NULL;
  g_autoptr (SmModel) restored =
      kept ? sm_model_keep_layout (model, again, &wish, NULL, NULL, NULL) : NULL;
  gint size[2];

  if (! kept)
    return FALSE;

  g_assert (restored && ! sm_paintable_has_moved (restored->paintable));
  sm_paintable_get_size (kept->paintable, size);
  use (kept, size);

  return size[0] * size[1] <= MAX_BAKED;
}

static GBytes *
wrap (const guint8 *body, gsize size)
{
  g_autoptr (GBytes) packed = sm_deflate (body, size);
  GByteArray        *whole = g_byte_array_new ();
  guint32            length = GUINT32_TO_LE (size);

  g_byte_array_append (whole, (const guint8 *) "SMLY\1\0\0\0", 8);
  g_byte_array_append (whole, (const guint8 *) &length, sizeof length);
  g_byte_array_append (whole, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  return g_byte_array_free_to_bytes (whole);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) whole = g_bytes_new (data, size);
  g_autoptr (GBytes) wrapped = wrap (data, size);
  gboolean           paintable = size == 0 || data[0] == 0;

  restore ("a", whole, TRUE);
  if (restore ("a", wrapped, paintable))
    {
      restore ("b", wrapped, paintable);
      restore ("a", wrapped, ! paintable);
    }

  return 0;
}
