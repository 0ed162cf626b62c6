/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/gltf/primitive.h"
#include "core/model/load/gltf/reader.h"

#define JOINTS_IN_A_SET 4
#define MAX_JOINT_SETS  64

static gboolean
read_numbered (const SmPrimitive *primitive,
               const gchar       *stem,
               gint               number,
               gint               min_width,
               SmAccessor        *accessor,
               GError           **error)
{
  g_autofree gchar *name = g_strdup_printf ("%s_%d", stem, number);

  return sm_primitive_read (primitive, NULL, name, min_width, FALSE, accessor, error);
}

static gboolean
read_uvs (SmGltfReader *reader, const SmPrimitive *primitive, SmPart *part, GError **error)
{
  SmModel            *model = reader->builder->model;
  const SmUvMapping  *mapping = &g_array_index (reader->mappings, SmUvMapping, part->material);
  g_auto (SmAccessor) uvs = { 0 };
  g_auto (SmAccessor) second = { 0 };

  if (! read_numbered (primitive, "TEXCOORD", mapping->set, 2, &uvs, error) ||
      ! read_numbered (primitive, "TEXCOORD", 1, 2, &second, error))
    return FALSE;

  part->has_uvs = uvs.count > 0;
  part->has_second_uvs = second.count > 0;
  for (gint v = 0; v < part->n_vertices; v++)
    {
      if (part->has_uvs)
        model->uvs[part->first_vertex + v] =
            sm_uv_mapping_apply (mapping, sm_accessor_uv (&uvs, primitive->sources[v]));
      model->second_uvs[part->first_vertex + v] = sm_accessor_uv (&second, primitive->sources[v]);
    }

  return TRUE;
}

static gboolean
read_colors (SmGltfReader *reader, const SmPrimitive *primitive, const SmPart *part, GError **error)
{
  const SmMaterial   *material = &reader->builder->model->materials[part->material];
  g_auto (SmAccessor) given = { 0 };
  SmVector           *colors;
  gboolean            fades = FALSE;

  if (! sm_primitive_read (primitive, NULL, "COLOR_0", 3, TRUE, &given, error))
    return FALSE;
  if (given.count == 0)
    return TRUE;

  colors = sm_builder_add_colors (reader->builder, error);
  for (gint v = 0; colors && v < part->n_vertices; v++)
    {
      colors[v] = sm_accessor_vector (&given, primitive->sources[v]);
      fades |= given.width > 3 && sm_accessor_get (&given, primitive->sources[v], 3) < 1;
    }

  if (fades && material->alpha != SM_ALPHA_IGNORED)
    sm_report_warn (reader->builder->report,
                    _ ("The alpha of the vertex colors on “%s” is ignored."), material->name);

  return colors != NULL;
}

static gboolean
read_shape (SmModel *model, const SmPrimitive *primitive, const SmPart *part, GError **error)
{
  g_auto (SmAccessor) normals = { 0 };

  if (! sm_primitive_read (primitive, NULL, "NORMAL", 3, TRUE, &normals, error))
    return FALSE;

  for (gint v = 0; v < part->n_vertices; v++)
    {
      model->positions[part->first_vertex + v] =
          sm_accessor_vector (&primitive->positions, primitive->sources[v]);
      model->normals[part->first_vertex + v] =
          primitive->flat_normals
              ? primitive->flat_normals[v]
              : sm_vector_normalize (sm_accessor_vector (&normals, primitive->sources[v]));
    }

  for (gint i = 0; i < 3 * part->n_triangles; i++)
    model->triangles[part->first_triangle + i / 3][i % 3] =
        part->first_vertex + primitive->corners[i];

  return TRUE;
}

static gboolean
read_target (const SmPrimitive *primitive, JsonObject *target, GArray *deltas, GError **error)
{
  g_auto (SmAccessor) positions = { 0 };
  g_auto (SmAccessor) normals = { 0 };

  if (target && ! (sm_primitive_read (primitive, target, "POSITION", 3, FALSE, &positions, error) &&
                   sm_primitive_read (primitive, target, "NORMAL", 3, TRUE, &normals, error)))
    return FALSE;

  for (gint v = 0; (positions.data || normals.data) && v < primitive->n_vertices; v++)
    {
      SmDelta delta = { .vertex = v,
                        .position = sm_accessor_vector (&positions, primitive->sources[v]),
                        .normal = sm_accessor_vector (&normals, primitive->sources[v]) };

      if (sm_vector_length (delta.position) > 0 || sm_vector_length (delta.normal) > 0)
        g_array_append_val (deltas, delta);
    }

  return sm_gltf_charge (primitive->gltf, (gint64) deltas->len * sizeof (SmDelta), error);
}

static gboolean
read_targets (SmGltfReader      *reader,
              const SmPrimitive *primitive,
              SmBinding         *binding,
              GError           **error)
{
  JsonArray *targets = sm_json_array (primitive->object, "targets");
  guint      n_weights = sm_rig_node (reader->builder->model->rig, binding->node)->n_weights;

  for (guint i = 0; i < MIN (sm_json_length (targets), n_weights); i++)
    {
      GArray *deltas = g_array_new (FALSE, FALSE, sizeof (SmDelta));

      g_ptr_array_add (binding->targets, deltas);
      if (! read_target (primitive, sm_json_object_at (targets, i), deltas, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_bones (SmGltfReader *reader, gint64 index, SmBinding *binding, GError **error)
{
  JsonObject         *skin = sm_gltf_item (reader->gltf, "skins", index);
  JsonArray          *joints = sm_json_array (skin, "joints");
  gint                count = sm_json_length (joints);
  g_auto (SmAccessor) matrices = { 0 };

  if (! sm_accessor_open (&matrices, reader->gltf, skin, "inverseBindMatrices", 16, FALSE, error))
    return FALSE;
  if (count == 0 || (matrices.count > 0 && matrices.count < count))
    return sm_gltf_damaged (reader->gltf, "skins", index, error);

  binding->bones = sm_gltf_alloc (reader->gltf, (gint64) count * sizeof (SmBone), error);
  if (! binding->bones)
    return FALSE;

  binding->n_bones = count;
  for (gint i = 0; i < count; i++)
    {
      SmBone *bone = &binding->bones[i];

      *bone = (SmBone) { .node = sm_gltf_find_node (reader, sm_json_int_at (joints, i, -1)),
                         .offset = SM_MATRIX_IDENTITY };
      if (bone->node < 0)
        return sm_gltf_damaged (reader->gltf, "skins", index, error);

      for (gint j = 0; j < 12 && matrices.count > 0; j++)
        bone->offset.m[j % 3][j / 3] = sm_accessor_get (&matrices, i, j / 3 * 4 + j % 3);
    }

  return TRUE;
}

/* @sets holds an accessor of joints and one of weights for each set. */
static gboolean
gather_influences (const SmPrimitive *primitive,
                   const GArray      *sets,
                   SmBinding         *binding,
                   GError           **error)
{
  gint64 size = primitive->n_vertices * (sets->len / 2) * JOINTS_IN_A_SET * sizeof (SmInfluence);
  gsize  n_found = 0;

  binding->starts = sm_try_alloc (primitive->n_vertices + 1, sizeof (gsize), error);
  binding->influences = binding->starts ? sm_gltf_alloc (primitive->gltf, size, error) : NULL;
  if (! binding->influences)
    return FALSE;

  for (gint v = 0; v < primitive->n_vertices; v++)
    {
      gdouble sum = 0;

      for (guint i = 0; i < sets->len / 2 * JOINTS_IN_A_SET; i++)
        {
          const SmAccessor *set = &g_array_index (sets, SmAccessor, i / JOINTS_IN_A_SET * 2);
          gdouble joint = sm_accessor_get (&set[0], primitive->sources[v], i % JOINTS_IN_A_SET);
          gdouble weight = sm_accessor_get (&set[1], primitive->sources[v], i % JOINTS_IN_A_SET);

          if (! (weight > 0))
            continue;
          if (! (joint >= 0 && joint < binding->n_bones))
            return sm_gltf_damaged (primitive->gltf, "meshes", primitive->mesh, error);

          binding->influences[n_found++] = (SmInfluence) { .bone = joint, .weight = weight };
          sum += weight;
        }

      binding->starts[v + 1] = n_found;
      for (gsize i = binding->starts[v]; i < n_found; i++)
        binding->influences[i].weight /= sum;
    }

  return TRUE;
}

static gboolean
read_skin (SmGltfReader      *reader,
           const SmPrimitive *primitive,
           JsonObject        *node,
           SmBinding         *binding,
           GError           **error)
{
  g_autoptr (GArray) sets = g_array_new (FALSE, TRUE, sizeof (SmAccessor));

  g_array_set_clear_func (sets, (GDestroyNotify) sm_accessor_clear);
  for (gint number = 0; sm_json_member (node, "skin") && number < MAX_JOINT_SETS; number++)
    {
      SmAccessor *set;

      g_array_set_size (sets, 2 * number + 2);
      set = &g_array_index (sets, SmAccessor, 2 * number);
      if (! read_numbered (primitive, "JOINTS", number, JOINTS_IN_A_SET, &set[0], error) ||
          ! read_numbered (primitive, "WEIGHTS", number, JOINTS_IN_A_SET, &set[1], error))
        return FALSE;

      if (set[0].count == 0 || set[1].count == 0)
        {
          g_array_set_size (sets, 2 * number);
          break;
        }
    }

  return sets->len == 0 || (read_bones (reader, sm_json_int (node, "skin", -1), binding, error) &&
                            gather_influences (primitive, sets, binding, error));
}

/* gltfpack moves each mesh to a nameless child of its node. */
static const gchar *
choose_name (const SmGltfReader *reader, const SmGltfPlacement *placement, JsonObject *mesh)
{
  const SmRig  *rig = reader->builder->model->rig;
  const SmNode *node = sm_rig_node (rig, reader->nodes[placement->source]);

  return *node->name                      ? node->name
         : *sm_json_string (mesh, "name") ? sm_json_string (mesh, "name")
                                          : sm_rig_node (rig, node->parent)->name;
}

static gboolean
add_part (SmGltfReader          *reader,
          const SmGltfPlacement *placement,
          JsonObject            *object,
          GError               **error)
{
  SmBuilder           *builder = reader->builder;
  JsonObject          *node = sm_gltf_item (reader->gltf, "nodes", placement->source);
  gint64               mesh = sm_json_int (node, "mesh", -1);
  g_auto (SmPrimitive) primitive = { 0 };
  SmPart              *part;

  if (! sm_primitive_open (&primitive, reader->gltf, mesh, object, error))
    return FALSE;

  if (primitive.n_triangles == 0)
    {
      sm_report_note (builder->report, _ ("Points and lines are not drawn."));
      return TRUE;
    }

  part = sm_builder_add_part (
      builder, choose_name (reader, placement, sm_gltf_item (reader->gltf, "meshes", mesh)),
      placement->node, primitive.n_vertices, primitive.n_triangles, error);
  if (! part)
    return FALSE;

  part->material = sm_gltf_find_material (reader, object);

  return read_shape (builder->model, &primitive, part, error) &&
         read_uvs (reader, &primitive, part, error) &&
         read_colors (reader, &primitive, part, error) &&
         read_targets (reader, &primitive, sm_builder_last_binding (builder), error) &&
         read_skin (reader, &primitive, node, sm_builder_last_binding (builder), error);
}

gboolean
sm_gltf_read_meshes (SmGltfReader *reader, GError **error)
{
  for (guint i = 0; i < reader->placements->len; i++)
    {
      const SmGltfPlacement *placement = &g_array_index (reader->placements, SmGltfPlacement, i);
      JsonArray             *primitives = sm_gltf_primitives (reader->gltf, placement->source);

      if (! primitives)
        return sm_gltf_damaged (reader->gltf, "nodes", placement->source, error);

      for (guint j = 0; j < sm_json_length (primitives); j++)
        if (! add_part (reader, placement, sm_json_object_at (primitives, j), error))
          return FALSE;
    }

  return TRUE;
}
