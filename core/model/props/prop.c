/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/props/prop.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/builder.h"

static gboolean
check_name (const SmModel *model, const gchar *name, GError **error)
{
  for (gint i = 0; i < model->n_parts; i++)
    if (g_str_equal (model->parts[i].name, name))
      return sm_fail (error, SM_ERROR_INPUT,
                      _ ("“%s” already has a part named “%s”. Give the prop another name."),
                      model->name, name);

  return TRUE;
}

static gboolean
copy_part (SmBuilder     *builder,
           const SmModel *prop,
           const SmPose  *pose,
           gint           index,
           const gchar   *name,
           GError       **error)
{
  const SmPart *from = &prop->parts[index];
  SmModel      *model = builder->model;
  SmPart *to = sm_builder_add_part (builder, name, model->rig->nodes->len - 1, from->n_vertices,
                                    from->n_triangles, error);

  if (! to || (prop->colors && ! sm_builder_add_colors (builder, error)))
    return FALSE;

  to->material = model->n_materials + from->material;
  to->has_uvs = from->has_uvs;
  to->has_second_uvs = from->has_second_uvs;
  to->is_prop = TRUE;

  for (gint i = 0; i < from->n_vertices; i++)
    {
      gint v = to->first_vertex + i, own = from->first_vertex + i;

      model->positions[v] = pose->positions[own];
      model->normals[v] = pose->normals[own];
      model->uvs[v] = prop->uvs[own];
      model->second_uvs[v] = prop->second_uvs[own];
      if (prop->colors)
        model->colors[v] = prop->colors[own];
    }

  for (gint i = 0; i < from->n_triangles; i++)
    for (gint corner = 0; corner < 3; corner++)
      model->triangles[to->first_triangle + i][corner] =
          prop->triangles[from->first_triangle + i][pose->mirrored[index] ? 2 - corner : corner] -
          from->first_vertex + to->first_vertex;

  return TRUE;
}

gboolean
sm_model_add_prop (SmModel *model, SmModel *prop, const gchar *name, SmMount *mount, GError **error)
{
  g_autoptr (GArray) worlds = g_array_new (FALSE, FALSE, sizeof (SmMatrix));
  g_autoptr (SmPose) pose = check_name (model, name, error) ? sm_pose_new (prop, error) : NULL;
  SmInput            input = { .name = prop->name };
  SmNode             node = SM_PLAIN_NODE;
  SmBuilder          builder = { .input = &input,
                                 .model = model,
                                 .worlds = worlds,
                                 .vertex_room = model->n_vertices,
                                 .triangle_room = model->n_triangles,
                                 .part_room = model->n_parts };

  if (! pose)
    return FALSE;
  if (model->rig->snapshots->len > 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is a run of OBJ files, which has no bones to carry “%s”. Export it as "
                       "glTF or FBX."),
                    model->name, name);

  node.name = g_strdup (name);
  node.parent = mount->bone;
  node.rest = sm_matrix_multiply (&mount->holder, &mount->fit);
  mount->node = model->rig->nodes->len;
  g_array_append_val (model->rig->nodes, node);
  sm_builder_place_nodes (&builder);

  sm_pose_evaluate (pose, prop, NULL, 0);
  for (gint i = 0; i < prop->n_parts; i++)
    if (! copy_part (&builder, prop, pose, i, name, error))
      return FALSE;

  model->materials = g_renew (SmMaterial, model->materials, model->n_materials + prop->n_materials);
  memcpy (model->materials + model->n_materials, prop->materials,
          prop->n_materials * sizeof (SmMaterial));
  model->n_materials += prop->n_materials;
  prop->n_materials = 0;

  return TRUE;
}

static SmMatrix
find_rest (const SmMount *mount, const SmAdjustment *adjustment)
{
  const SmVector axes[] = { SM_AXIS_X, SM_AXIS_Y, SM_AXIS_Z };
  SmMatrix       change = { 0 };

  for (gint i = 0; i < 3; i++)
    change.m[i][i] = adjustment->scale;
  for (gint i = 0; i < 3; i++)
    change = sm_turn_after (sm_turn_about (axes[i], adjustment->turn[i] * G_PI / 180), change);
  for (gint i = 0; i < 3; i++)
    change.m[i][3] = adjustment->offset[i] * mount->height / 100;

  change = sm_matrix_multiply (&change, &mount->fit);

  return sm_matrix_multiply (&mount->holder, &change);
}

SmModel *
sm_model_adjust_props (SmModel            *model,
                       const SmMount      *mounts,
                       const SmAdjustment *adjustments,
                       gint                count)
{
  SmModel *adjusted = g_atomic_rc_box_dup (sizeof *model, model);

  adjusted->owner = sm_model_ref (model);
  adjusted->free_paintable = NULL;
  adjusted->rig = sm_rig_share (model->rig);
  for (gint i = 0; i < count; i++)
    sm_rig_node (adjusted->rig, mounts[i].node)->rest = find_rest (&mounts[i], &adjustments[i]);

  return adjusted;
}
