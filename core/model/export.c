/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/export.h"

#include <assimp/cexport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define MAX_PROPERTIES 3

/* Assimp's C API has no way to build a scene, but its exporter only copies the one it is given. */
typedef struct
{
  struct aiScene scene;
  GPtrArray     *memory; /* all that the scene points to */
  SmReport      *report;
} Builder;

static gpointer
allocate (Builder *builder, gsize count, gsize size)
{
  gpointer block = g_malloc0_n (count, size);

  g_ptr_array_add (builder->memory, block);

  return block;
}

#define NEW(builder, type, count) ((type *) allocate (builder, count, sizeof (type)))

static void
set_string (struct aiString *string, const gchar *text)
{
  const gchar *end;

  g_strlcpy (string->data, text, sizeof string->data);
  g_utf8_validate (string->data, -1, &end);
  string->length = end - string->data;
  string->data[string->length] = '\0';
}

static struct aiMaterialProperty *
add_property (Builder *builder, struct aiMaterial *material, const gchar *key, gsize size)
{
  struct aiMaterialProperty *property = NEW (builder, struct aiMaterialProperty, 1);

  g_assert (material->mNumProperties < material->mNumAllocated);

  set_string (&property->mKey, key);
  property->mType = aiPTI_Float;
  property->mDataLength = size;
  property->mData = allocate (builder, 1, size);
  material->mProperties[material->mNumProperties++] = property;

  return property;
}

static struct aiMaterialProperty *
add_text (Builder *builder, struct aiMaterial *material, const gchar *key, const gchar *text)
{
  struct aiMaterialProperty *property;
  struct aiString            string;

  set_string (&string, text);
  property = add_property (builder, material, key, sizeof string.length + string.length + 1);
  property->mType = aiPTI_String;
  memcpy (property->mData, &string, property->mDataLength);

  return property;
}

/* The extension of an image that glTF can hold, or NULL. */
static const gchar *
image_extension (GBytes *bytes)
{
  const gchar *data = bytes && g_bytes_get_size (bytes) > 4 ? g_bytes_get_data (bytes, NULL) : "";

  return strncmp (data, "\x89PNG", 4) == 0    ? "png"
         : strncmp (data, "\xff\xd8", 2) == 0 ? "jpg"
                                              : NULL;
}

static void
embed_texture (Builder *builder, const SmMaterial *source, struct aiMaterial *material)
{
  g_autoptr (GBytes) bytes = source->base.bytes
                                 ? g_bytes_ref (source->base.bytes)
                                 : g_file_load_bytes (source->base.file, NULL, NULL, NULL);
  const gchar       *extension = image_extension (bytes);
  g_autofree gchar  *path = NULL;
  struct aiTexture  *texture;

  if (! extension)
    {
      sm_report_warn (builder->report,
                      _ ("The texture of “%s” is missing, or is not PNG or JPEG, and is left out "
                         "of the mesh."),
                      source->name);
      return;
    }

  texture = NEW (builder, struct aiTexture, 1);
  texture->mWidth = g_bytes_get_size (bytes);
  texture->pcData = memcpy (allocate (builder, 1, texture->mWidth), g_bytes_get_data (bytes, NULL),
                            texture->mWidth);
  g_strlcpy (texture->achFormatHint, extension, sizeof texture->achFormatHint);

  path = g_strdup_printf ("albedo%u.%s", builder->scene.mNumTextures, extension);
  set_string (&texture->mFilename, path);
  add_text (builder, material, _AI_MATKEY_TEXTURE_BASE, path)->mSemantic = aiTextureType_DIFFUSE;
  builder->scene.mTextures[builder->scene.mNumTextures++] = texture;
}

static struct aiMaterial *
build_material (Builder *builder, const SmMaterial *source)
{
  struct aiMaterial *material = NEW (builder, struct aiMaterial, 1);

  material->mNumAllocated = MAX_PROPERTIES + 1;
  material->mProperties = NEW (builder, struct aiMaterialProperty *, material->mNumAllocated);

  add_text (builder, material, "?mat.name", source->name);
  memcpy (add_property (builder, material, "$clr.diffuse", sizeof source->color)->mData,
          source->color, sizeof source->color);

  /* Left out, this would be glTF's default: bare metal. */
  add_property (builder, material, "$mat.metallicFactor", sizeof (gfloat));

  if (sm_texture_is_set (&source->base))
    embed_texture (builder, source, material);

  return material;
}

static struct aiVector3D *
copy_vectors (Builder *builder, const SmVector *vectors, gint count)
{
  struct aiVector3D *copy = NEW (builder, struct aiVector3D, count);

  for (gint i = 0; i < count; i++)
    copy[i] = (struct aiVector3D) { vectors[i].x, vectors[i].y, vectors[i].z };

  return copy;
}

static struct aiVector3D *
copy_uvs (Builder *builder, const SmUv *uvs, gint count)
{
  struct aiVector3D *copy = NEW (builder, struct aiVector3D, count);

  for (gint i = 0; i < count; i++)
    copy[i] = (struct aiVector3D) { uvs[i].u, 1 - uvs[i].v, 0 };

  return copy;
}

static gboolean
mirrors (const SmMatrix *matrix)
{
  const gdouble (*m)[4] = matrix->m;
  gdouble determinant = 0;

  for (gint i = 0; i < 3; i++)
    determinant +=
        m[0][i] * (m[1][(i + 1) % 3] * m[2][(i + 2) % 3] - m[1][(i + 2) % 3] * m[2][(i + 1) % 3]);

  return determinant < 0;
}

static struct aiMesh *
build_mesh (Builder       *builder,
            const SmModel *model,
            const SmPart  *part,
            const SmPose  *pose,
            const SmUv    *second_uvs)
{
  struct aiMesh *mesh = NEW (builder, struct aiMesh, 1);
  guint         *indices = NEW (builder, guint, (gsize) 3 * part->n_triangles);
  gboolean       mirrored = mirrors (&part->transform);
  gint           first = part->first_vertex;

  set_string (&mesh->mName, part->name);
  mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  mesh->mMaterialIndex = part->material;
  mesh->mNumVertices = part->n_vertices;
  mesh->mVertices = copy_vectors (builder, pose->positions + first, part->n_vertices);
  mesh->mNormals = copy_vectors (builder, pose->normals + first, part->n_vertices);
  mesh->mTextureCoords[0] = copy_uvs (builder, model->uvs + first, part->n_vertices);
  mesh->mTextureCoords[1] = copy_uvs (builder, second_uvs + first, part->n_vertices);
  mesh->mNumUVComponents[0] = mesh->mNumUVComponents[1] = 2;

  mesh->mNumFaces = part->n_triangles;
  mesh->mFaces = NEW (builder, struct aiFace, part->n_triangles);
  for (gint t = 0; t < part->n_triangles; t++, indices += 3)
    {
      for (gint corner = 0; corner < 3; corner++)
        indices[mirrored ? 2 - corner : corner] =
            model->triangles[part->first_triangle + t][corner] - first;

      mesh->mFaces[t] = (struct aiFace) { 3, indices };
    }

  return mesh;
}

static struct aiNode *
build_node (Builder *builder, const gchar *name)
{
  struct aiNode *node = NEW (builder, struct aiNode, 1);

  set_string (&node->mName, name);
  node->mTransformation = (struct aiMatrix4x4) { .a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1 };

  return node;
}

static void
build_nodes (Builder *builder, const gchar *name)
{
  struct aiNode *root = build_node (builder, "RootNode");
  struct aiNode *node = build_node (builder, name);

  node->mParent = root;
  node->mNumMeshes = builder->scene.mNumMeshes;
  node->mMeshes = NEW (builder, guint, node->mNumMeshes);
  for (guint i = 0; i < node->mNumMeshes; i++)
    node->mMeshes[i] = i;

  root->mNumChildren = 1;
  root->mChildren = NEW (builder, struct aiNode *, 1);
  root->mChildren[0] = node;
  builder->scene.mRootNode = root;
}

/* FBX counts in centimeters unless told otherwise, and the texture's offsets are in meters. */
static void
declare_meters (Builder *builder)
{
  struct aiMetadata *data = NEW (builder, struct aiMetadata, 1);
  gdouble           *factor = NEW (builder, gdouble, 1);

  *factor = 100;
  data->mNumProperties = 1;
  data->mKeys = NEW (builder, struct aiString, 1);
  data->mValues = NEW (builder, struct aiMetadataEntry, 1);
  set_string (data->mKeys, "UnitScaleFactor");
  *data->mValues = (struct aiMetadataEntry) { AI_DOUBLE, factor };
  builder->scene.mMetaData = data;
}

static void
release_blob (gpointer blob)
{
  aiReleaseExportBlob (blob);
}

GBytes *
sm_model_export (const SmModel *model,
                 const SmPose  *pose,
                 const SmUv    *second_uvs,
                 const gchar   *name,
                 SmMeshFormat   format,
                 SmReport      *report,
                 GError       **error)
{
  g_autoptr (GPtrArray)          memory = g_ptr_array_new_with_free_func (g_free);
  Builder                        builder = { .memory = memory, .report = report };
  struct aiScene                *scene = &builder.scene;
  const struct aiExportDataBlob *blob;

  scene->mNumMaterials = model->n_materials;
  scene->mMaterials = NEW (&builder, struct aiMaterial *, model->n_materials);
  scene->mTextures = NEW (&builder, struct aiTexture *, model->n_materials);
  for (gint i = 0; i < model->n_materials; i++)
    scene->mMaterials[i] = build_material (&builder, &model->materials[i]);

  scene->mNumMeshes = model->n_parts;
  scene->mMeshes = NEW (&builder, struct aiMesh *, model->n_parts);
  for (gint i = 0; i < model->n_parts; i++)
    scene->mMeshes[i] = build_mesh (&builder, model, &model->parts[i], pose, second_uvs);

  build_nodes (&builder, name);
  if (format == SM_MESH_FBX)
    declare_meters (&builder);

  blob = aiExportSceneToBlob (scene, format == SM_MESH_FBX ? "fbx" : "glb2", 0);
  if (! blob)
    {
      sm_fail (error, SM_ERROR_OUTPUT,
               _ ("The mesh of “%s” cannot be exported. Try the other mesh format."), model->name);
      return NULL;
    }

  return g_bytes_new_with_free_func (blob->data, blob->size, release_blob, (gpointer) blob);
}
