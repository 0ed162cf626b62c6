/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The surfaces of an FBX file's meshes. Assimp makes one mesh of each geometry, with a vertex for
 * each corner. All else comes from the folder "fbx". */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/assimp/loader.h"
#include "core/model/load/fbx/reader.h"

#define LOOSE G_MAXUINT /* the place of a corner of a point or a line */

/* A mesh on one of Assimp's nodes. */
typedef struct
{
  const struct aiNode *node;
  const struct aiMesh *surface;
  const SmFbxMesh     *mesh;
  gint                 depth;
} Pair;

typedef struct
{
  SmFbxReader   *reader;
  SmAssimpScene *scene;
  GArray        *pairs;
  guint          n_passed; /* of the reader's meshes */
} Pairing;

static const SmFbxMesh *
take_mesh (Pairing *pairing, guint n_corners)
{
  while (pairing->n_passed < pairing->reader->meshes->len)
    {
      const SmFbxMesh *mesh =
          &g_array_index (pairing->reader->meshes, SmFbxMesh, pairing->n_passed++);

      if (mesh->n_corners == n_corners)
        return mesh;
    }

  return NULL;
}

/* Names may repeat, but both readers walk the hierarchy in the file's order. */
static void
pair_meshes (Pairing *pairing, const struct aiNode *node, gint depth)
{
  for (guint i = 0; i < node->mNumMeshes; i++)
    {
      Pair pair = { node, pairing->scene->mMeshes[node->mMeshes[i]], .depth = depth };

      if (pair.surface->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
        sm_report_note (pairing->reader->builder->report, _ ("Points and lines are not drawn."));
      if (! (pair.surface->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
        continue;

      pair.mesh = take_mesh (pairing, pair.surface->mNumVertices);
      if (pair.mesh)
        g_array_append_val (pairing->pairs, pair);
      else
        sm_fbx_damaged (pairing->reader->tree, node->mName.data);
    }

  for (guint i = 0; i < node->mNumChildren; i++)
    pair_meshes (pairing, node->mChildren[i], depth + 1);
}

static gint
compare_depths (gconstpointer a, gconstpointer b)
{
  return ((const Pair *) a)->depth - ((const Pair *) b)->depth;
}

static gint
find_uv_set (const struct aiMesh *surface, const gchar *name)
{
  for (gint set = 0; surface->mTextureCoordsNames && set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++)
    if (*name && surface->mTextureCoordsNames[set] &&
        g_str_equal (surface->mTextureCoordsNames[set]->data, name))
      return set;

  return 0;
}

/* A number for each corner, which is LOOSE for those that no part takes. */
static guint *
new_places (const struct aiMesh *surface)
{
  guint *places = g_new0 (guint, surface->mNumVertices);

  for (guint i = 0; i < surface->mNumFaces; i++)
    for (guint j = 0; j < surface->mFaces[i].mNumIndices && surface->mFaces[i].mNumIndices < 3; j++)
      places[surface->mFaces[i].mIndices[j]] = LOOSE;

  return places;
}

/* Adds the triangles in one @slot as a part. */
static gboolean
add_part (SmFbxReader *reader, const Pair *pair, guint slot, guint *places, GError **error)
{
  const SmFbxMesh   *mesh = pair->mesh;
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (guint));
  gint               material = g_array_index (mesh->materials, gint, slot);
  const SmFbxUse    *use = &g_array_index (reader->uses, SmFbxUse, material);
  SmSurface          surface = { .mesh = pair->surface,
                                 .vertices = corners,
                                 .faces = faces,
                                 .places = places,
                                 .material = material,
                                 .mapping = use->mapping };

  surface.mapping.set = find_uv_set (pair->surface, use->uv_set);
  for (guint i = 0; i < mesh->n_corners; i++)
    if (mesh->slots[i] == slot && places[i] != LOOSE)
      {
        places[i] = corners->len;
        g_array_append_val (corners, i);
      }

  for (guint i = 0; i < pair->surface->mNumFaces; i++)
    if (pair->surface->mFaces[i].mNumIndices == 3 &&
        mesh->slots[pair->surface->mFaces[i].mIndices[0]] == slot)
      g_array_append_val (faces, i);

  if (faces->len == 0)
    return TRUE;
  if (! sm_add_surface (reader->builder, &surface, pair->node->mName.data, mesh->place.mesh_node,
                        error))
    return FALSE;

  sm_fbx_deform_part (reader, mesh, (const guint *) corners->data);

  return TRUE;
}

/* Assimp converts animation and shapes even when told not to, which takes time, leaks memory and
 * may fail. So it gets a copy of the file in which all other objects have a type that it skips. */
static SmAssimpScene *
import_surfaces (const SmFbxReader *reader, GError **error)
{
  SmInput         *input = reader->builder->input;
  const SmFbxNode *objects = sm_fbx_child (reader->tree->root, "Objects");
  gsize            size;
  const gchar     *data = g_bytes_get_data (input->contents, &size);
  gchar           *copy = sm_try_alloc (size, 1, error);

  if (! copy)
    return NULL;

  memcpy (copy, data, size);
  for (const SmFbxNode *each = objects->first_child; each; each = each->next)
    if (*each->name && ! g_str_equal (each->name, "Model") &&
        ! g_str_equal (each->name, "Geometry"))
      copy[each->place - data] = 'X';
  g_hash_table_insert (input->served, g_strdup (input->name), g_bytes_new_take (copy, size));

  return sm_assimp_import (input, error);
}

static gboolean
add_surfaces (SmFbxReader *reader, GError **error)
{
  g_autoptr (SmAssimpScene) scene = import_surfaces (reader, error);
  g_autoptr (GArray)        pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  if (! scene)
    return FALSE;

  /* Painted skins and baked textures rest on the order of the parts, so it must never change. */
  pair_meshes (&(Pairing) { reader, scene, pairs }, scene->mRootNode, 0);
  g_array_sort (pairs, compare_depths);

  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair       *pair = &g_array_index (pairs, Pair, i);
      g_autofree guint *places = new_places (pair->surface);

      for (guint slot = 0;
           slot < pair->mesh->materials->len && sm_fbx_spend (reader->tree, pair->mesh->n_corners);
           slot++)
        if (! add_part (reader, pair, slot, places, error))
          return FALSE;
    }

  return TRUE;
}

gboolean
sm_assimp_read_fbx (SmBuilder *builder, GError **error)
{
  return sm_fbx_read (builder, add_surfaces, error);
}
