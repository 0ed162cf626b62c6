/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/scene.h"

#include "core/base/error.h"
#include "core/model/rig.h"

SmScene *
sm_scene_new (const SmModel *model, GError **error)
{
  g_autoptr (SmScene) scene = g_new0 (SmScene, 1);

  scene->frame = -1;
  scene->smear = g_array_new (FALSE, FALSE, sizeof (SmSmearFace));
  scene->worlds = g_new (SmMatrix, model->rig->nodes->len);
  scene->pose = sm_pose_new (model, error);
  scene->tags = scene->pose ? sm_try_alloc (model->n_vertices, 1, error) : NULL;
  scene->unshifted =
      scene->tags ? sm_try_alloc (model->n_vertices, sizeof (SmVector), error) : NULL;

  return scene->unshifted ? g_steal_pointer (&scene) : NULL;
}

void
sm_scene_free (SmScene *scene)
{
  g_clear_pointer (&scene->pose, sm_pose_free);
  g_array_unref (scene->smear);
  g_free (scene->tags);
  g_free (scene->worlds);
  g_free (scene->unshifted);
  g_free (scene);
}
