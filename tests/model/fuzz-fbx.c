/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for all that we read of FBX files ourselves, binary and text. Assimp is left
 * out: in place of its surfaces, each mesh is one part with a vertex for each corner. */

#include "core/model/load/fbx/reader.h"
#include "core/model/pose.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static gboolean
add_corners (SmFbxReader *reader, GError **error)
{
  for (guint i = 0; i < reader->meshes->len; i++)
    {
      const SmFbxMesh  *mesh = &g_array_index (reader->meshes, SmFbxMesh, i);
      g_autofree guint *corners = g_new (guint, mesh->n_corners);
      SmPart           *part;

      if (mesh->n_corners == 0)
        continue;

      part = sm_builder_add_part (reader->builder, mesh->place.model->name, mesh->place.mesh_node,
                                  mesh->n_corners, 1, error);
      if (! part)
        return FALSE;

      for (guint corner = 0; corner < mesh->n_corners; corner++)
        {
          g_assert (mesh->points[corner] < mesh->n_points);
          g_assert (mesh->slots[corner] < mesh->materials->len);
          corners[corner] = corner;
        }
      part->material = g_array_index (mesh->materials, gint, mesh->slots[0]);
      sm_fbx_deform_part (reader, mesh, corners);
    }

  return TRUE;
}

static gboolean
read_fbx (SmBuilder *builder, GError **error)
{
  return sm_fbx_read (builder, add_corners, error);
}

static void
check_motion (const SmMotion *motion)
{
  g_assert (isfinite (motion->duration) && motion->duration >= 0);
  g_assert (g_utf8_validate (motion->name, -1, NULL));
  for (guint i = 0; i < motion->tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (motion->tracks, SmTrack, i);

      g_assert (track->values->len == track->times->len * sm_property_size (track->property));
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GFile)   file = g_file_new_for_uri ("resource:///nowhere/a.fbx");
  g_autoptr (SmShelf) shelf = sm_shelf_new (file, FALSE);
  g_autoptr (GBytes)  contents = g_bytes_new (data, size);
  SmInput             input = { .shelf = shelf,
                                .name = (gchar *) "a.fbx",
                                .format = SM_FORMAT_FBX,
                                .flags = SM_LOAD_SOLID,
                                .contents = contents };
  g_autoptr (GError)  error = NULL;
  g_autoptr (SmModel) model = sm_model_build (&input, read_fbx, NULL, &error);
  g_autoptr (SmPose)  pose = model ? sm_pose_new (model, NULL) : NULL;

  g_assert (! model != ! error);
  for (gint i = 0; pose && i < model->n_motions; i++)
    {
      check_motion (&model->motions[i]);
      sm_pose_evaluate (pose, model, &model->motions[i], model->motions[i].duration / 3);
    }

  return 0;
}
