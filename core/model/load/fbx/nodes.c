/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The hierarchy of models, and which of them are hidden. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/fbx/placement.h"
#include "core/model/load/fbx/reader.h"

#define METERS_PER_UNIT 0.01
#define MAX_DEPTH       512  /* of models; a deeper hierarchy is taken for a loop */
#define PLACE_SIZE      4096 /* bytes that a place takes here and in Assimp, roughly */

/* The values of "InheritType", other than the usual one. */
#define INHERIT_ALONG_OWN_AXES 0
#define INHERIT_WITHOUT_SCALE  2

/* The root turns the file's axes into ours, and its unit into meters. */
static void
add_root (SmFbxReader *reader)
{
  static const gchar *const axes[3][2] = { { "CoordAxis", "CoordAxisSign" },
                                           { "UpAxis", "UpAxisSign" },
                                           { "FrontAxis", "FrontAxisSign" } };
  const SmFbxObject        *settings = reader->scene->settings;
  gdouble                   unit = sm_fbx_get (settings, "UnitScaleFactor", 1);
  SmNode                    root = SM_PLAIN_NODE;
  gint                      columns[3];
  gboolean                  are_distinct;

  for (gint row = 0; row < 3; row++)
    columns[row] = CLAMP (sm_fbx_get (settings, axes[row][0], row), 0, 2);
  are_distinct = columns[0] != columns[1] && columns[1] != columns[2] && columns[2] != columns[0];

  root.name = g_strdup ("RootNode");
  root.rest = (SmMatrix) { 0 };
  for (gint row = 0; row < 3; row++)
    root.rest.m[row][are_distinct ? columns[row] : row] =
        copysign (METERS_PER_UNIT * (unit > 0 ? unit : 1), sm_fbx_get (settings, axes[row][1], 1));
  g_array_append_val (reader->builder->model->rig->nodes, root);
}

static gint
add_node (SmRig *rig, const gchar *name, gint parent, const SmFbxPlacement *placement)
{
  SmNode node = SM_PLAIN_NODE;

  node.name = g_utf8_make_valid (name, -1);
  node.parent = parent;
  sm_fbx_place (placement, node.defaults);
  node.rest = sm_matrix_compose (node.defaults[0], node.defaults[1], node.defaults[2]);
  g_array_append_val (rig->nodes, node);

  return rig->nodes->len - 1;
}

static gboolean
is_plain (const SmFbxPlacement *placement)
{
  for (gint i = 0; i < 9; i++)
    if (placement->stated[i / 3][i % 3] != (i / 3 == SM_PROPERTY_SCALE))
      return FALSE;

  return TRUE;
}

/* Blender hides an object without its children, and its files do not say so. */
static gboolean
hides_children (const SmFbxReader *reader, const GPtrArray *children)
{
  for (guint i = 0; i < children->len; i++)
    if (reader->scene->is_from_blender ||
        sm_fbx_get (children->pdata[i], "Visibility Inheritance", 1) == 0)
      return FALSE;

  return TRUE;
}

static gboolean
has_visibility_keys (const SmFbxObject *model)
{
  return sm_fbx_find (model, "Visibility", "AnimationCurveNode") != NULL;
}

/* Riggers hide the bones to see the mesh, and do not mean the props that hang on them. */
static gboolean
is_hidden (const SmFbxObject *model)
{
  return sm_fbx_get (model, "Visibility", 1) <= 0 && ! sm_fbx_is (model, "Model", "LimbNode");
}

static SmFbxPlace
add_place (SmFbxReader       *reader,
           const SmFbxObject *model,
           gint               parent,
           const GPtrArray   *children,
           gboolean           is_spare)
{
  SmRig         *rig = reader->builder->model->rig;
  SmFbxPlacement own = sm_fbx_read_placement (model), of_mesh = sm_fbx_read_mesh_placement (model);
  gdouble        inheritance = sm_fbx_get (model, "InheritType", 1);
  gboolean       hidden = is_spare || is_hidden (model);
  gboolean       may_hide = hidden || has_visibility_keys (model);
  gboolean       hides_alone = may_hide && ! hides_children (reader, children);
  SmFbxPlace     place = { model, add_node (rig, model->name, parent, &own), .visibility = -1 };

  sm_rig_node (rig, place.node)->undoes_parent_scale =
      parent > 0 && inheritance == INHERIT_WITHOUT_SCALE;
  sm_rig_node (rig, place.node)->takes_scale_along_own_axes =
      parent > 0 && inheritance == INHERIT_ALONG_OWN_AXES;

  place.mesh_node = place.node;
  if (sm_fbx_find (model, "", "Geometry") && (hides_alone || ! is_plain (&of_mesh)))
    place.mesh_node = add_node (rig, "", place.node, &of_mesh);
  if (may_hide && (! hides_alone || place.mesh_node != place.node))
    place.visibility =
        sm_rig_add_visibility (rig, hides_alone ? place.mesh_node : place.node, ! hidden);

  g_array_append_val (reader->places, place);
  if (! g_hash_table_contains (reader->nodes, model))
    g_hash_table_insert (reader->nodes, (gpointer) model, GINT_TO_POINTER (place.node));

  return place;
}

static void
add_meshes (SmFbxReader *reader, SmFbxPlace place)
{
  g_autoptr (GPtrArray) geometries = sm_fbx_list (place.model, "Geometry", "Mesh");

  for (guint i = 0; i < geometries->len && sm_fbx_spend (reader->tree, PLACE_SIZE); i++)
    g_array_append_vals (reader->meshes, &(SmFbxMesh) { place, geometries->pdata[i] }, 1);
}

/* Of the @models in a group of levels of detail, only the first is shown. */
static void
add_models (SmFbxReader     *reader,
            const GPtrArray *models,
            gint             parent,
            gboolean         are_levels,
            gint             depth)
{
  if (depth > MAX_DEPTH)
    sm_fbx_damaged (reader->tree, "Connections");

  for (guint i = 0; i < models->len && sm_fbx_spend (reader->tree, PLACE_SIZE); i++)
    {
      const SmFbxObject    *model = models->pdata[i];
      g_autoptr (GPtrArray) children = sm_fbx_list (model, "Model", NULL);
      SmFbxPlace place = add_place (reader, model, parent, children, are_levels && i > 0);

      add_meshes (reader, place);
      add_models (reader, children, place.node, sm_fbx_is (model, "Model", "LodGroup"), depth + 1);
    }
}

static gboolean
is_shown_at_rest (const SmRig *rig, gint node)
{
  for (; node >= 0; node = sm_rig_node (rig, node)->parent)
    if (sm_rig_node (rig, node)->visibility > 0 &&
        g_array_index (rig->weights, gdouble, sm_rig_node (rig, node)->visibility - 1) == 0)
      return FALSE;

  return TRUE;
}

/* Nobody chooses a file to see nothing, so one that hides all of its meshes shows them all. */
static void
report_hidden (SmFbxReader *reader)
{
  SmRig                *rig = reader->builder->model->rig;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *listed = NULL;

  for (guint i = 0; i < reader->meshes->len; i++)
    {
      const SmFbxPlace *place = &g_array_index (reader->meshes, SmFbxMesh, i).place;

      if (! is_shown_at_rest (rig, place->mesh_node))
        g_ptr_array_add (names, sm_rig_node (rig, place->node)->name);
    }

  if (names->len == reader->meshes->len)
    {
      for (guint i = 0; i < rig->weights->len; i++)
        g_array_index (rig->weights, gdouble, i) = 1;
    }
  else if (names->len > 0 && ! (reader->builder->input->flags & SM_LOAD_MOTIONS_ONLY))
    {
      listed = sm_join_names (names);
      sm_report_note (reader->builder->report,
                      _ ("The file hides these objects, so they are drawn only where a clip shows "
                         "them: %s."),
                      listed);
    }
}

void
sm_fbx_read_nodes (SmFbxReader *reader)
{
  g_autoptr (GPtrArray) models = sm_fbx_list (reader->scene->root, "Model", NULL);

  add_root (reader);
  add_models (reader, models, 0, FALSE, 0);
  sm_builder_place_nodes (reader->builder);
  if (! reader->tree->fault)
    report_hidden (reader);
}
