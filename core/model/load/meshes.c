/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/model/load/fbx.h"

static SmVector
vector_at (const struct aiVector3D *vectors, guint index)
{
  return vectors ? (SmVector) { vectors[index].x, vectors[index].y, vectors[index].z }
                 : (SmVector) { 0 };
}

/* Assimp's V runs upwards, whatever the format. */
static SmUv
uv_at (const struct aiVector3D *uvs, guint index)
{
  return uvs ? (SmUv) { uvs[index].x, 1 - uvs[index].y } : (SmUv) { 0 };
}

/* NULL for a mesh of points or lines, which cover nothing. */
static const struct aiMesh *
surface_at (const SmLoader *loader, const struct aiNode *node, guint index)
{
  const struct aiMesh *mesh = loader->scene->mMeshes[node->mMeshes[index]];

  return mesh->mNumFaces > 0 && mesh->mFaces[0].mNumIndices == 3 ? mesh : NULL;
}

static gboolean
allocate (SmLoader *loader, GError **error)
{
  SmModel *model = loader->model;
  gint64   n_vertices = 0, n_triangles = 0, n_parts = 0;

  /* A mesh counts once for each node that shows it. */
  for (guint i = 0; i < loader->scene_nodes->len; i++)
    {
      const struct aiNode *node = loader->scene_nodes->pdata[i];

      for (guint j = 0; j < node->mNumMeshes; j++)
        {
          const struct aiMesh *mesh = surface_at (loader, node, j);

          n_vertices += mesh ? mesh->mNumVertices : 0;
          n_triangles += mesh ? mesh->mNumFaces : 0;
          n_parts += mesh != NULL;
        }
    }

  if (n_triangles == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” has no faces: it is truncated, or was exported without its mesh."),
                    model->name);

  return sm_input_check_size (loader->input, n_triangles, n_vertices, error) &&
         (model->positions = sm_try_alloc (n_vertices, sizeof (SmVector), error)) &&
         (model->normals = sm_try_alloc (n_vertices, sizeof (SmVector), error)) &&
         (model->uvs = sm_try_alloc (n_vertices, sizeof (SmUv), error)) &&
         (model->second_uvs = sm_try_alloc (n_vertices, sizeof (SmUv), error)) &&
         (model->triangles = sm_try_alloc (n_triangles, sizeof *model->triangles, error)) &&
         (model->parts = sm_try_alloc (n_parts, sizeof (SmPart), error));
}

static gboolean
add_geometry (SmLoader *loader, const struct aiMesh *mesh, gint node, GError **error)
{
  SmModel             *model = loader->model;
  const struct aiNode *owner = loader->scene_nodes->pdata[node];
  SmPart              *part = &model->parts[model->n_parts++];

  *part = (SmPart) {
    .name = g_utf8_make_valid (owner->mName.data, -1),
    .node = node,
    .first_vertex = model->n_vertices,
    .n_vertices = mesh->mNumVertices,
    .first_triangle = model->n_triangles,
    .n_triangles = mesh->mNumFaces,
    .material = mesh->mMaterialIndex,
    .has_uvs = mesh->mTextureCoords[0] != NULL,
    .has_second_uvs = mesh->mTextureCoords[1] != NULL,
    .transform = g_array_index (loader->worlds, SmMatrix, node),
  };

  for (guint v = 0; v < mesh->mNumVertices; v++)
    {
      gint     to = model->n_vertices++;
      SmVector position = model->positions[to] = vector_at (mesh->mVertices, v);
      SmUv     uv = model->uvs[to] = uv_at (mesh->mTextureCoords[0], v);

      model->normals[to] = sm_vector_normalize (vector_at (mesh->mNormals, v));
      model->second_uvs[to] = uv_at (mesh->mTextureCoords[1], v);

      if (! isfinite (position.x + position.y + position.z + uv.u + uv.v))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("In “%s”, the mesh “%s” has coordinates that are infinite or not "
                           "numbers. Repair the mesh and export it again."),
                        model->name, part->name);
    }

  for (guint face = 0; face < mesh->mNumFaces; face++, model->n_triangles++)
    for (guint corner = 0; corner < MIN (mesh->mFaces[face].mNumIndices, 3); corner++)
      model->triangles[model->n_triangles][corner] =
          part->first_vertex + mesh->mFaces[face].mIndices[corner];

  return TRUE;
}

/* Assimp's targets are whole meshes. */
static GArray *
find_deltas (const struct aiMesh *mesh, const struct aiAnimMesh *target)
{
  GArray *deltas = g_array_new (FALSE, FALSE, sizeof (SmDelta));

  for (guint v = 0; v < MIN (mesh->mNumVertices, target->mNumVertices); v++)
    {
      SmDelta delta = { v };

      if (target->mVertices)
        delta.position =
            sm_vector_subtract (vector_at (target->mVertices, v), vector_at (mesh->mVertices, v));
      if (target->mNormals)
        delta.normal =
            sm_vector_subtract (vector_at (target->mNormals, v), vector_at (mesh->mNormals, v));

      if (sm_vector_dot (delta.position, delta.position) > 0 ||
          sm_vector_dot (delta.normal, delta.normal) > 0)
        g_array_append_val (deltas, delta);
    }

  return deltas;
}

static gboolean
counts (const SmBinding *binding, gint bone, const struct aiVertexWeight *weight, guint n_vertices)
{
  return binding->bones[bone].node >= 0 && weight->mVertexId < n_vertices && weight->mWeight > 0;
}

/* Turns the vertices of each bone into the bones of each vertex. */
static gboolean
gather_influences (SmBinding *binding, const struct aiMesh *mesh, GError **error)
{
  guint              n_vertices = mesh->mNumVertices;
  g_autofree gfloat *sums = g_new0 (gfloat, n_vertices);
  gsize             *starts = binding->starts = g_new0 (gsize, n_vertices + 1);

  for (gint bone = 0; bone < binding->n_bones; bone++)
    for (guint i = 0; i < mesh->mBones[bone]->mNumWeights; i++)
      {
        const struct aiVertexWeight *weight = &mesh->mBones[bone]->mWeights[i];

        if (counts (binding, bone, weight, n_vertices))
          {
            starts[weight->mVertexId]++;
            sums[weight->mVertexId] += weight->mWeight;
          }
      }

  /* Each start is first its run's end, and steps back as the run fills. */
  for (guint v = 1; v <= n_vertices; v++)
    starts[v] += starts[v - 1];

  binding->influences = sm_try_alloc (starts[n_vertices] + 1, sizeof (SmInfluence), error);
  if (! binding->influences)
    return FALSE;

  for (gint bone = 0; bone < binding->n_bones; bone++)
    for (guint i = 0; i < mesh->mBones[bone]->mNumWeights; i++)
      {
        const struct aiVertexWeight *weight = &mesh->mBones[bone]->mWeights[i];

        if (counts (binding, bone, weight, n_vertices))
          binding->influences[--starts[weight->mVertexId]] =
              (SmInfluence) { bone, weight->mWeight / sums[weight->mVertexId] };
      }

  return TRUE;
}

static gboolean
bind_bones (SmLoader *loader, SmBinding *binding, const struct aiMesh *mesh, GError **error)
{
  SmMatrix correction = loader->input->format == SM_FORMAT_FBX
                            ? sm_fbx_bind_correction (loader, binding->node)
                            : SM_MATRIX_IDENTITY;

  binding->n_bones = mesh->mNumBones;
  binding->bones = g_new (SmBone, mesh->mNumBones);

  for (gint i = 0; i < binding->n_bones; i++)
    {
      SmMatrix offset = sm_matrix_from_assimp (&mesh->mBones[i]->mOffsetMatrix);

      binding->bones[i] = (SmBone) { sm_loader_find_node (loader, mesh->mBones[i]->mName.data),
                                     sm_matrix_multiply (&offset, &correction) };
    }

  if (! gather_influences (binding, mesh, error))
    return FALSE;

  for (gint i = 0; i < binding->n_bones; i++)
    if (binding->bones[i].node < 0)
      {
        binding->bones[i].node = binding->node;
        sm_report_warn (loader->report, _ ("Some bones are missing from the file and are ignored. "
                                           "Export the mesh with its whole skeleton."));
      }

  return TRUE;
}

static gboolean
add_binding (SmLoader *loader, const struct aiMesh *mesh, gint node, GError **error)
{
  GArray   *bindings = loader->model->rig->bindings;
  SmBinding binding = { node, .targets =
                                  g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  gboolean  bound = mesh->mNumBones == 0 || bind_bones (loader, &binding, mesh, error);

  for (guint i = 0; i < mesh->mNumAnimMeshes; i++)
    g_ptr_array_add (binding.targets, find_deltas (mesh, mesh->mAnimMeshes[i]));
  g_array_append_val (bindings, binding);

  return bound;
}

gboolean
sm_load_meshes (SmLoader *loader, GError **error)
{
  SmRig *rig = loader->model->rig;

  if (! allocate (loader, error))
    return FALSE;

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      const struct aiNode *original = loader->scene_nodes->pdata[i];
      SmNode              *node = sm_rig_node (rig, i);

      for (guint j = 0; j < original->mNumMeshes; j++)
        {
          const struct aiMesh *mesh = surface_at (loader, original, j);

          if (! mesh)
            continue;
          if (! add_geometry (loader, mesh, i, error) || ! add_binding (loader, mesh, i, error))
            return FALSE;
          node->n_weights = MAX (node->n_weights, (gint) mesh->mNumAnimMeshes);
        }

      node->first_weight = rig->weights->len;
      g_array_set_size (rig->weights, node->first_weight + node->n_weights);
    }

  return TRUE;
}
