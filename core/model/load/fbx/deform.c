/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The bones and the blend shapes of a part. The file gives both for points, each of which is
 * several of the part's vertices. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/fbx/reader.h"

#define NONE (-1)

typedef struct
{
  SmFbxReader     *reader;
  const SmFbxMesh *mesh;
  SmBinding       *binding;
  gint             n_vertices;
  gint            *first; /* for each point, one of its vertices */
  gint            *next;  /* for each vertex, another of the same point */
} Part;

typedef struct
{
  gint        vertex;
  SmInfluence influence;
} Pull;

static gint
first_vertex (const Part *part, gdouble point)
{
  return point >= 0 && point < part->mesh->n_points ? part->first[(guint) point] : NONE;
}

static SmVector
read_vector (SmFbxNumbers numbers, gsize index, gdouble factor)
{
  const gdouble *v = index < numbers.length / 3 ? numbers.at + 3 * index : NULL;
  SmVector       vector = { 0 };

  if (v)
    vector = (SmVector) { factor * v[0], factor * v[1], factor * v[2] };

  return isfinite (vector.x + vector.y + vector.z) ? vector : (SmVector) { 0 };
}

static void
add_deltas (const Part *part, const SmFbxSlider *slider, const SmFbxObject *shape, GArray *deltas)
{
  SmFbxTree   *tree = part->reader->tree;
  SmFbxNumbers points = sm_fbx_numbers (tree, shape->node, "Indexes");
  SmFbxNumbers offsets = sm_fbx_numbers (tree, shape->node, "Vertices");
  SmFbxNumbers normals = sm_fbx_numbers (tree, shape->node, "Normals");

  /* Blender keeps the vertex group of a shape key here, as a percentage for each point. */
  SmFbxNumbers mask = sm_fbx_numbers (tree, slider->channel->node, "FullWeights");
  gboolean     is_masked = slider->shapes->len == 1 && mask.length == points.length &&
                       (mask.length > 1 || part->reader->scene->is_from_blender);

  for (gsize i = 0; i < points.length && sm_fbx_spend (tree, 1); i++)
    {
      gdouble factor = is_masked ? mask.at[i] / 100 : 1;
      SmDelta delta = { first_vertex (part, points.at[i]), read_vector (offsets, i, factor),
                        read_vector (normals, i, factor) };

      for (; delta.vertex != NONE && sm_fbx_spend (tree, sizeof delta);
           delta.vertex = part->next[delta.vertex])
        g_array_append_val (deltas, delta);
    }
}

static void
add_targets (const Part *part)
{
  const SmNode *node = sm_rig_node (part->reader->builder->model->rig, part->binding->node);
  GPtrArray    *targets = part->binding->targets;

  for (guint i = 0; i < part->mesh->n_sliders; i++)
    {
      const SmFbxSlider *slider =
          &g_array_index (part->reader->sliders, SmFbxSlider, part->mesh->first_slider + i);
      guint first = slider->first_weight - node->first_weight;

      /* The shapes of the node's earlier meshes leave this one alone. */
      while (targets->len < first + slider->shapes->len)
        g_ptr_array_add (targets, g_array_new (FALSE, FALSE, sizeof (SmDelta)));
      for (guint j = 0; j < slider->shapes->len; j++)
        add_deltas (part, slider, slider->shapes->pdata[j], targets->pdata[first + j]);
    }
}

static gboolean
read_matrix (SmFbxTree *tree, const SmFbxObject *cluster, const gchar *name, SmMatrix *matrix)
{
  SmFbxNumbers columns = sm_fbx_numbers (tree, cluster->node, name);

  for (gint i = 0; i < 12 && columns.length == 16; i++)
    matrix->m[i % 3][i / 3] = columns.at[i / 3 * 4 + i % 3];

  return columns.length == 16;
}

/* A cluster's transform leads from the model to the bone, as they were bound. */
static SmMatrix
find_offset (const Part *part, const SmFbxObject *cluster, gint bone)
{
  const SmBuilder  *builder = part->reader->builder;
  const SmFbxPlace *place = &part->mesh->place;
  SmMatrix          offset;

  if (! read_matrix (part->reader->tree, cluster, "Transform", &offset))
    {
      offset = sm_matrix_invert (&g_array_index (builder->worlds, SmMatrix, bone));
      offset =
          sm_matrix_multiply (&offset, &g_array_index (builder->worlds, SmMatrix, place->node));
    }

  if (place->mesh_node == place->node)
    return offset;

  return sm_matrix_multiply (&offset, &sm_rig_node (builder->model->rig, place->mesh_node)->rest);
}

static void
add_cluster (const Part *part, const SmFbxObject *cluster, GArray *bones, GArray *pulls)
{
  SmFbxTree   *tree = part->reader->tree;
  SmFbxNumbers points = sm_fbx_numbers (tree, cluster->node, "Indexes");
  SmFbxNumbers weights = sm_fbx_numbers (tree, cluster->node, "Weights");
  gint         node = GPOINTER_TO_INT (
      g_hash_table_lookup (part->reader->nodes, sm_fbx_find (cluster, "", "Model")));
  SmBone bone = { node, find_offset (part, cluster, node) };

  if (node == 0 && points.length > 0)
    sm_report_warn (part->reader->builder->report,
                    _ ("Some bones are missing from the file and are ignored. "
                       "Export the mesh with its whole skeleton."));
  if (node == 0)
    return;

  for (gsize i = 0; i < MIN (points.length, weights.length) && sm_fbx_spend (tree, 1); i++)
    {
      Pull pull = { first_vertex (part, points.at[i]), { bones->len, MIN (weights.at[i], 1e6) } };

      for (; pull.vertex != NONE && pull.influence.weight > 0 && sm_fbx_spend (tree, sizeof pull);
           pull.vertex = part->next[pull.vertex])
        g_array_append_val (pulls, pull);
    }

  g_array_append_val (bones, bone);
}

/* Sorts the @pulls by their vertices, and makes those of each add up to 1. */
static gboolean
set_influences (const Part *part, const GArray *pulls)
{
  SmBinding          *binding = part->binding;
  const Pull         *all = (const Pull *) pulls->data;
  g_autofree gdouble *sums = g_new0 (gdouble, part->n_vertices);

  binding->starts = g_new0 (gsize, part->n_vertices + 1);
  binding->influences = sm_try_alloc (pulls->len, sizeof (SmInfluence), &part->reader->tree->fault);
  if (! binding->influences)
    return FALSE;

  for (guint i = 0; i < pulls->len; i++)
    {
      binding->starts[all[i].vertex]++;
      sums[all[i].vertex] += all[i].influence.weight;
    }

  /* Each start is first its run's end, and steps back as the run fills. */
  for (gint v = 1; v <= part->n_vertices; v++)
    binding->starts[v] += binding->starts[v - 1];
  for (guint i = 0; i < pulls->len; i++)
    binding->influences[--binding->starts[all[i].vertex]] =
        (SmInfluence) { all[i].influence.bone, all[i].influence.weight / sums[all[i].vertex] };

  return TRUE;
}

static void
add_bones (const Part *part, const SmFbxObject *skin)
{
  g_autoptr (GPtrArray) clusters = sm_fbx_list (skin, "Deformer", "Cluster");
  g_autoptr (GArray)    bones = g_array_new (FALSE, FALSE, sizeof (SmBone));
  g_autoptr (GArray)    pulls = g_array_new (FALSE, FALSE, sizeof (Pull));

  for (guint i = 0; i < clusters->len && sm_fbx_spend (part->reader->tree, sizeof (SmBone)); i++)
    add_cluster (part, clusters->pdata[i], bones, pulls);

  if (pulls->len > 0 && ! part->reader->tree->fault && set_influences (part, pulls))
    {
      part->binding->n_bones = bones->len;
      part->binding->bones = g_array_steal (bones, NULL);
    }
}

void
sm_fbx_deform_part (SmFbxReader *reader, const SmFbxMesh *mesh, const guint *corners)
{
  const SmModel        *model = reader->builder->model;
  g_autoptr (GPtrArray) skins = sm_fbx_list (mesh->geometry, "Deformer", "Skin");
  g_autofree gint      *links = NULL;
  Part                  part = { reader, mesh, sm_builder_last_binding (reader->builder),
                                 model->parts[model->n_parts - 1].n_vertices };

  if ((skins->len == 0 && mesh->n_sliders == 0) || ! sm_fbx_spend (reader->tree, mesh->n_points))
    return;

  links = sm_try_alloc (mesh->n_points + part.n_vertices, sizeof (gint), &reader->tree->fault);
  if (! links)
    return;

  part.first = links;
  part.next = links + mesh->n_points;
  for (guint point = 0; point < mesh->n_points; point++)
    part.first[point] = NONE;
  for (gint v = part.n_vertices - 1; v >= 0; v--)
    {
      part.next[v] = part.first[mesh->points[corners[v]]];
      part.first[mesh->points[corners[v]]] = v;
    }

  add_targets (&part);
  if (skins->len > 0)
    add_bones (&part, skins->pdata[skins->len - 1]);
}
