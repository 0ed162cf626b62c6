/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/assimp/loader.h"

SmMatrix
sm_matrix_from_assimp (const struct aiMatrix4x4 *m)
{
  return (SmMatrix) { { { m->a1, m->a2, m->a3, m->a4 },
                        { m->b1, m->b2, m->b3, m->b4 },
                        { m->c1, m->c2, m->c3, m->c4 } } };
}

gint
sm_loader_find_node (const SmLoader *loader, const gchar *name)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (loader->node_names, name)) - 1;
}

static void
add_node (SmLoader *loader, const struct aiNode *original, gint parent)
{
  SmNode node = SM_PLAIN_NODE;

  node.name = g_utf8_make_valid (original->mName.data, -1);
  node.parent = parent;
  node.rest = sm_matrix_from_assimp (&original->mTransformation);
  g_array_append_val (loader->model->rig->nodes, node);
  g_ptr_array_add (loader->scene_nodes, (gpointer) original);
  if (sm_loader_find_node (loader, original->mName.data) < 0)
    g_hash_table_insert (loader->node_names, (gpointer) original->mName.data,
                         GINT_TO_POINTER (loader->scene_nodes->len));
}

/* Bones and tracks name their nodes, so a name that two nodes share may find the wrong one. */
static void
warn_of_shared_names (const SmLoader *loader)
{
  for (guint i = 0; i < loader->scene_nodes->len && loader->scene->mNumAnimations > 0; i++)
    {
      const struct aiNode *node = loader->scene_nodes->pdata[i];

      if (sm_loader_find_node (loader, node->mName.data) == (gint) i)
        continue;

      sm_report_warn (loader->report,
                      _ ("Several nodes share a name, such as “%s”, and may move wrongly. "
                         "Rename them, or export as glTF."),
                      sm_rig_node (loader->model->rig, i)->name);
      return;
    }
}

void
sm_load_nodes (SmLoader *loader)
{
  /* Breadth first, so that parents precede their children without recursion. */
  add_node (loader, loader->scene->mRootNode, -1);
  for (guint i = 0; i < loader->scene_nodes->len; i++)
    {
      const struct aiNode *node = loader->scene_nodes->pdata[i];

      for (guint child = 0; child < node->mNumChildren; child++)
        add_node (loader, node->mChildren[child], i);
    }

  warn_of_shared_names (loader);
  sm_builder_place_nodes (loader->builder);
}
