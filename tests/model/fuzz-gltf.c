/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for the glTF reader, and for what then works on the model. An input is a .gltf
 * or .glb file. It cannot refer to others, since it is told that it lies nowhere. */

#include "core/model/load/gltf/reader.h"
#include "core/model/paintable/paintable.h"
#include "core/model/pose.h"

#define MAX_LAID_OUT 200 /* triangles; more would only slow the search */

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
check_invariants (const SmModel *model)
{
  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    {
      g_assert (*part->name && g_utf8_validate (part->name, -1, NULL));
      g_assert (part->material >= 0 && part->material < model->n_materials);
      for (gint i = 0; i < 3 * part->n_triangles; i++)
        g_assert (model->triangles[part->first_triangle + i / 3][i % 3] - part->first_vertex <
                  (guint) part->n_vertices);
    }
}

static void
lay_out (SmModel *model)
{
  g_autoptr (SmModel) laid_out =
      sm_model_make_paintable (model, SM_PAINTABLE_MIN_SIDE, NULL, NULL, NULL);
  gdouble u, v;

  for (gint i = 0; laid_out && i < model->n_triangles; i++)
    {
      laid_out->locate (laid_out->paintable, i, 0.3, 0.3, &u, &v);
      g_assert (u >= 0 && u <= 1 && v >= 0 && v <= 1);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GFile)   file = g_file_new_for_uri ("resource:///nowhere/a.gltf");
  g_autoptr (SmShelf) shelf = sm_shelf_new (file, FALSE);
  g_autoptr (GBytes)  contents = g_bytes_new (data, size);
  SmInput             input = {
                .shelf = shelf, .name = (gchar *) "a.gltf", .format = SM_FORMAT_GLTF, .contents = contents
  };
  g_autoptr (GError)  error = NULL;
  g_autoptr (SmModel) model = sm_model_build (&input, sm_gltf_read, NULL, &error);
  g_autoptr (SmPose)  pose = model ? sm_pose_new (model, NULL) : NULL;

  g_assert (! model != ! error);
  if (! pose)
    return 0;

  check_invariants (model);
  for (gint i = 0; i < model->n_motions; i++)
    sm_pose_evaluate (pose, model, &model->motions[i], model->motions[i].duration / 3);
  if (model->n_triangles <= MAX_LAID_OUT)
    lay_out (model);

  return 0;
}
