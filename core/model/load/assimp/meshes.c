/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/model/load/assimp/loader.h"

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

static guint
choose (const GArray *chosen, guint index)
{
  return chosen ? g_array_index (chosen, guint, index) : index;
}

/* These formats do not say what vertex colors are for. On a textured mesh they are mostly masks for
 * a game's shader. On another they are its paint, in sRGB, and a gray material is only a default.
 */
static gboolean
add_colors (SmBuilder *builder, const SmSurface *surface, const SmPart *part, GError **error)
{
  const SmMaterial       *material = &builder->model->materials[surface->material];
  const struct aiColor4D *stated = surface->mesh->mColors[0];
  gfloat   gray = sm_material_is_gray (material) && material->color[0] > 0 ? material->color[0] : 1;
  gboolean painted = FALSE;
  SmVector *colors;

  for (gint v = 0; stated && v < part->n_vertices; v++)
    {
      const struct aiColor4D *color = &stated[choose (surface->vertices, v)];

      painted |= color->r + color->g + color->b < 3;
    }

  if (painted && sm_texture_is_set (&material->base))
    sm_report_note (builder->report, _ ("The vertex colors under the texture of “%s” are ignored."),
                    material->name);
  if (! painted || sm_texture_is_set (&material->base))
    return TRUE;

  colors = sm_builder_add_colors (builder, error);
  for (gint v = 0; colors && v < part->n_vertices; v++)
    {
      const struct aiColor4D *color = &stated[choose (surface->vertices, v)];

      colors[v] = (SmVector) { sm_srgb_decode (color->r) / gray, sm_srgb_decode (color->g) / gray,
                               sm_srgb_decode (color->b) / gray };
    }

  return colors != NULL;
}

gboolean
sm_add_surface (SmBuilder       *builder,
                const SmSurface *surface,
                const gchar     *name,
                gint             node,
                GError         **error)
{
  SmModel                 *model = builder->model;
  const struct aiMesh     *mesh = surface->mesh;
  const SmUvMapping       *mapping = &surface->mapping;
  const struct aiVector3D *uvs =
      mesh->mTextureCoords[mesh->mTextureCoords[mapping->set] ? mapping->set : 0];
  SmPart *part = sm_builder_add_part (
      builder, name, node, surface->vertices ? surface->vertices->len : mesh->mNumVertices,
      surface->faces ? surface->faces->len : mesh->mNumFaces, error);

  if (! part)
    return FALSE;

  part->material = surface->material;
  part->has_uvs = uvs != NULL;
  part->has_second_uvs = mesh->mTextureCoords[1] != NULL;

  for (gint i = 0, to = part->first_vertex; i < part->n_vertices; i++, to++)
    {
      guint v = choose (surface->vertices, i);

      model->positions[to] = vector_at (mesh->mVertices, v);
      model->normals[to] = sm_vector_normalize (vector_at (mesh->mNormals, v));
      model->uvs[to] = uvs ? sm_uv_mapping_apply (mapping, uv_at (uvs, v)) : (SmUv) { 0 };
      model->second_uvs[to] = uv_at (mesh->mTextureCoords[1], v);
    }

  for (gint i = 0; i < part->n_triangles; i++)
    for (guint corner = 0; corner < 3; corner++)
      {
        const struct aiFace *face = &mesh->mFaces[choose (surface->faces, i)];
        guint                v = corner < face->mNumIndices ? face->mIndices[corner] : 0;

        model->triangles[part->first_triangle + i][corner] =
            part->first_vertex + (surface->places ? surface->places[v] : v);
      }

  return add_colors (builder, surface, part, error);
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
bind_mesh (SmLoader *loader, const struct aiMesh *mesh, GError **error)
{
  SmBinding *binding = sm_builder_last_binding (loader->builder);

  for (guint i = 0; i < mesh->mNumAnimMeshes; i++)
    g_ptr_array_add (binding->targets, find_deltas (mesh, mesh->mAnimMeshes[i]));

  if (mesh->mNumBones == 0)
    return TRUE;

  binding->n_bones = mesh->mNumBones;
  binding->bones = g_new (SmBone, mesh->mNumBones);

  for (gint i = 0; i < binding->n_bones; i++)
    binding->bones[i] = (SmBone) { sm_loader_find_node (loader, mesh->mBones[i]->mName.data),
                                   sm_matrix_from_assimp (&mesh->mBones[i]->mOffsetMatrix) };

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

gboolean
sm_load_meshes (SmLoader *loader, GError **error)
{
  SmRig *rig = loader->model->rig;

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      const struct aiNode *original = loader->scene_nodes->pdata[i];
      SmNode              *node = sm_rig_node (rig, i);

      for (guint j = 0; j < original->mNumMeshes; j++)
        {
          const struct aiMesh *mesh = loader->scene->mMeshes[original->mMeshes[j]];
          SmSurface            surface = { .mesh = mesh,
                                           .material = mesh->mMaterialIndex,
                                           .mapping = g_array_index (loader->mappings, SmUvMapping,
                                                                     mesh->mMaterialIndex) };

          if (mesh->mNumFaces == 0 || mesh->mFaces[0].mNumIndices != 3)
            {
              sm_report_note (loader->report, _ ("Points and lines are not drawn."));
              continue;
            }
          if (! sm_add_surface (loader->builder, &surface, node->name, i, error) ||
              ! bind_mesh (loader, mesh, error))
            return FALSE;
          node->n_weights = MAX (node->n_weights, (gint) mesh->mNumAnimMeshes);
        }

      node->first_weight = rig->weights->len;
      g_array_set_size (rig->weights, node->first_weight + node->n_weights);
    }

  return TRUE;
}
