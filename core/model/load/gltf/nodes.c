/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/gltf/primitive.h"
#include "core/model/load/gltf/reader.h"

static gint
count_nodes (const SmGltf *gltf)
{
  return sm_json_length (sm_json_array (gltf->root, "nodes"));
}

static JsonArray *
children_of (const SmGltf *gltf, gint index)
{
  return sm_json_array (sm_gltf_item (gltf, "nodes", index), "children");
}

gint
sm_gltf_find_node (const SmGltfReader *reader, gint64 index)
{
  return index >= 0 && index < count_nodes (reader->gltf) ? reader->nodes[index] : -1;
}

static void
read_transform (SmNode *node, JsonObject *object)
{
  gdouble columns[16];

  for (SmProperty property = 0; property < SM_PROPERTY_WEIGHT; property++)
    sm_json_read_numbers (sm_json_array (object, sm_gltf_paths[property]),
                          sm_property_size (property), node->defaults[property]);
  node->rest = sm_matrix_compose (node->defaults[0], node->defaults[1], node->defaults[2]);

  if (sm_json_read_numbers (sm_json_array (object, "matrix"), 16, columns))
    for (gint i = 0; i < 12; i++)
      node->rest.m[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
}

static void
read_weights (SmGltfReader *reader, SmNode *node, gint index)
{
  GArray     *weights = reader->builder->model->rig->weights;
  JsonObject *object = sm_gltf_item (reader->gltf, "nodes", index);
  JsonArray  *primitives = sm_gltf_primitives (reader->gltf, index);
  JsonArray  *given = sm_json_array (object, "weights");
  JsonObject *mesh = sm_gltf_follow (reader->gltf, object, "mesh", "meshes");
  JsonArray  *names = sm_json_array (sm_json_object (mesh, "extras"), "targetNames");

  /* The format demands the same number of targets in all of a mesh's primitives. */
  node->n_weights = sm_json_length (sm_json_array (sm_json_object_at (primitives, 0), "targets"));
  node->first_weight = weights->len;
  g_array_set_size (weights, weights->len + node->n_weights);

  if (! given)
    given = sm_json_array (mesh, "weights");
  if (node->n_weights > 0)
    sm_json_read_numbers (given, node->n_weights,
                          &g_array_index (weights, gdouble, node->first_weight));

  if (node->n_weights > 0 && sm_json_length (names) == (guint) node->n_weights)
    node->shape_names = g_ptr_array_new_with_free_func (g_free);
  for (gint i = 0; node->shape_names && i < node->n_weights; i++)
    g_ptr_array_add (node->shape_names, g_strdup (sm_json_string_at (names, i)));
}

static void
add_node (SmGltfReader *reader, gint index, gint parent)
{
  JsonObject *object = sm_gltf_item (reader->gltf, "nodes", index);
  GArray     *nodes = reader->builder->model->rig->nodes;
  SmNode      node = SM_PLAIN_NODE;

  node.name = g_strdup (sm_json_string (object, "name"));
  node.parent = parent;
  read_transform (&node, object);
  read_weights (reader, &node, index);
  reader->nodes[index] = nodes->len;
  g_array_append_val (nodes, node);

  if (! sm_json_boolean (sm_gltf_extension (object, "KHR_node_visibility"), "visible", TRUE))
    sm_rig_add_visibility (reader->builder->model->rig, reader->nodes[index], FALSE);
}

/* Adds the @roots, and appends all that are below them, breadth first so that parents come before
 * their children. A node that is reached twice has two parents, or is its own ancestor. */
static gboolean
add_trees (SmGltfReader *reader, GArray *roots, GError **error)
{
  const SmGltf *gltf = reader->gltf;

  for (guint i = 0; i < roots->len; i++)
    add_node (reader, g_array_index (roots, gint, i), 0);

  for (guint i = 0; i < roots->len; i++)
    {
      gint       parent = g_array_index (roots, gint, i);
      JsonArray *children = children_of (gltf, parent);

      for (guint j = 0; j < sm_json_length (children); j++)
        {
          gint child = sm_json_int_at (children, j, -1);

          if (sm_gltf_find_node (reader, child) != 0)
            return sm_gltf_damaged (gltf, "nodes", parent, error);

          add_node (reader, child, reader->nodes[parent]);
          g_array_append_val (roots, child);
        }
    }

  return TRUE;
}

/* Lists the nodes without a parent, as those of the scene and the @others, which may be joints. A
 * file with no scene is a library of meshes, and all of it is shown. */
static void
list_roots (const SmGltfReader *reader, GArray *in_scene, GArray *others)
{
  const SmGltf        *gltf = reader->gltf;
  gint                 count = count_nodes (gltf);
  JsonObject          *scene = sm_gltf_item (gltf, "scenes", sm_json_int (gltf->root, "scene", 0));
  JsonArray           *listed = sm_json_array (scene, "nodes");
  g_autofree gboolean *taken = g_new0 (gboolean, count + 1);

  for (gint i = 0; i < count; i++)
    for (guint j = 0; j < sm_json_length (children_of (gltf, i)); j++)
      {
        gint64 child = sm_json_int_at (children_of (gltf, i), j, -1);

        taken[child >= 0 && child < count ? child : count] = TRUE;
      }

  for (guint i = 0; i < sm_json_length (listed); i++)
    {
      gint root = sm_json_int_at (listed, i, -1);

      if (root >= 0 && root < count && ! taken[root])
        {
          taken[root] = TRUE;
          g_array_append_val (in_scene, root);
        }
    }

  for (gint i = 0; i < count; i++)
    if (! taken[i])
      g_array_append_val (scene ? others : in_scene, i);

  if (sm_json_length (sm_json_array (gltf->root, "scenes")) > 1)
    sm_report_note (reader->builder->report,
                    _ ("The file has several scenes. Only its default one is drawn."));
}

/* Depth first from the right, and then reversed. */
static void
list_children_first (SmGltfReader *reader, const GArray *roots, guint n_roots)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (gint));
  guint              place = roots->len;

  g_array_set_size (reader->scene, place);
  g_array_append_vals (stack, roots->data, n_roots);
  while (stack->len > 0)
    {
      gint       node = g_array_index (stack, gint, stack->len - 1);
      JsonArray *children = children_of (reader->gltf, node);

      g_array_index (reader->scene, gint, --place) = node;
      g_array_set_size (stack, stack->len - 1);
      for (guint i = 0; i < sm_json_length (children); i++)
        g_array_append_vals (stack, &(gint) { sm_json_int_at (children, i, -1) }, 1);
    }
}

static gint64
count_triangles (const SmGltf *gltf, gint index)
{
  JsonArray *primitives = sm_gltf_primitives (gltf, index);
  gint64     count = 0;

  for (guint i = 0; i < sm_json_length (primitives) && count <= SM_MODEL_MAX_TRIANGLES; i++)
    count += sm_primitive_count_triangles (gltf, sm_json_object_at (primitives, i));

  return MIN (count, SM_MODEL_MAX_TRIANGLES + 1);
}

/* An instance is a child of the node that it copies, and shares its morph weights. */
static void
add_instance (SmGltfReader *reader, gint index, const SmAccessor *transforms, gint64 instance)
{
  SmRig *rig = reader->builder->model->rig;
  SmNode node = SM_PLAIN_NODE;

  node.name = g_strdup ("");
  node.parent = reader->nodes[index];
  node.first_weight = sm_rig_node (rig, node.parent)->first_weight;
  node.n_weights = sm_rig_node (rig, node.parent)->n_weights;
  for (SmProperty property = 0; property < SM_PROPERTY_WEIGHT; property++)
    for (gint i = 0; i < sm_property_size (property) && instance < transforms[property].count; i++)
      node.defaults[property][i] = sm_accessor_get (&transforms[property], instance, i);
  node.rest = sm_matrix_compose (node.defaults[0], node.defaults[1], node.defaults[2]);

  g_array_append_vals (reader->placements,
                       &(SmGltfPlacement) { .source = index, .node = rig->nodes->len }, 1);
  g_array_append_val (rig->nodes, node);
}

static gboolean
place_mesh (SmGltfReader *reader, gint index, gint64 *n_triangles, GError **error)
{
  static const gchar *const names[] = { "TRANSLATION", "ROTATION", "SCALE" };
  SmGltf                   *gltf = reader->gltf;
  JsonObject               *attributes = sm_json_object (
      sm_gltf_extension (sm_gltf_item (gltf, "nodes", index), "EXT_mesh_gpu_instancing"),
      "attributes");
  SmAccessor transforms[G_N_ELEMENTS (names)] = { 0 };
  gint64     n_instances = 0;
  gboolean   fine = TRUE;

  for (SmProperty property = 0; fine && property < SM_PROPERTY_WEIGHT; property++)
    {
      fine = sm_accessor_open (&transforms[property], gltf, attributes, names[property],
                               sm_property_size (property), FALSE, error);
      n_instances = MAX (n_instances, transforms[property].count);
    }

  *n_triangles += MAX (count_triangles (gltf, index), 1) * MAX (n_instances, 1);
  fine = fine && sm_input_check_size (gltf->input, *n_triangles, 0, error);

  if (n_instances == 0)
    g_array_append_vals (reader->placements,
                         &(SmGltfPlacement) { .source = index, .node = reader->nodes[index] }, 1);
  for (gint64 i = 0; fine && i < n_instances; i++)
    add_instance (reader, index, transforms, i);

  for (gsize i = 0; i < G_N_ELEMENTS (transforms); i++)
    sm_accessor_clear (&transforms[i]);

  return fine;
}

gboolean
sm_gltf_read_nodes (SmGltfReader *reader, GError **error)
{
  g_autoptr (GArray) in_scene = g_array_new (FALSE, FALSE, sizeof (gint));
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (gint));
  SmNode             root = SM_PLAIN_NODE;
  gint64             n_triangles = 0;
  guint              n_roots;

  root.name = g_strdup ("");
  g_array_append_val (reader->builder->model->rig->nodes, root);

  list_roots (reader, in_scene, others);
  n_roots = in_scene->len;
  if (! add_trees (reader, in_scene, error) || ! add_trees (reader, others, error))
    return FALSE;

  for (gint i = 0; i < count_nodes (reader->gltf); i++)
    if (reader->nodes[i] == 0)
      return sm_gltf_damaged (reader->gltf, "nodes", i, error);

  sm_gltf_read_avatar (reader);
  list_children_first (reader, in_scene, n_roots);
  for (guint i = 0; i < in_scene->len; i++)
    {
      gint index = g_array_index (in_scene, gint, i);

      if (sm_json_member (sm_gltf_item (reader->gltf, "nodes", index), "mesh") &&
          ! place_mesh (reader, index, &n_triangles, error))
        return FALSE;
    }

  sm_builder_place_nodes (reader->builder);

  return TRUE;
}
