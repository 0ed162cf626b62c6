/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/export.h"

#include <assimp/cexport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/truncation.h"

#define MAX_PROPERTIES 4

/* Assimp's C API has no way to build a scene, but its exporter only copies the one it is given. */
typedef struct
{
  struct aiScene scene;
  GPtrArray     *memory; /* all that the scene points to */
  SmReport      *report;
} Builder;

static gpointer
keep (Builder *builder, gpointer block)
{
  g_ptr_array_add (builder->memory, block);

  return block;
}

#define NEW(builder, type, count) ((type *) keep (builder, g_new0 (type, count)))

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
add_property (Builder           *builder,
              struct aiMaterial *material,
              const gchar       *key,
              gconstpointer      data,
              gsize              size)
{
  struct aiMaterialProperty *property = NEW (builder, struct aiMaterialProperty, 1);

  g_assert (material->mNumProperties < material->mNumAllocated);

  set_string (&property->mKey, key);
  property->mType = aiPTI_Float;
  property->mDataLength = size;
  property->mData = keep (builder, g_memdup2 (data, size));
  material->mProperties[material->mNumProperties++] = property;

  return property;
}

static struct aiMaterialProperty *
add_text (Builder *builder, struct aiMaterial *material, const gchar *key, const gchar *text)
{
  struct aiMaterialProperty *property;
  struct aiString            string;

  set_string (&string, text);
  property =
      add_property (builder, material, key, &string, sizeof string.length + string.length + 1);
  property->mType = aiPTI_String;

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
  GBytes      *bytes = source->base.bytes;
  const gchar *extension =
      bytes && ! sm_image_is_truncated (bytes, NULL) ? image_extension (bytes) : NULL;
  g_autofree gchar *path = NULL;
  struct aiTexture *texture;

  if (! extension)
    {
      sm_report_warn (
          builder->report,
          _ ("The texture of “%s” is missing or damaged, or is not PNG or JPEG, and is left out "
             "of the mesh."),
          source->name);
      return;
    }

  texture = NEW (builder, struct aiTexture, 1);
  texture->mWidth = g_bytes_get_size (bytes);
  texture->pcData = keep (builder, g_memdup2 (g_bytes_get_data (bytes, NULL), texture->mWidth));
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
  add_property (builder, material, "$clr.diffuse", source->color, sizeof source->color);

  /* Left out, this would be glTF's default: bare metal. */
  add_property (builder, material, "$mat.metallicFactor", &(gfloat) { 0 }, sizeof (gfloat));

  if (! source->single_sided)
    add_property (builder, material, "$mat.twosided", &(gint32) { TRUE }, sizeof (gint32))->mType =
        aiPTI_Integer;

  if (sm_texture_is_set (&source->base))
    embed_texture (builder, source, material);

  return material;
}

static struct aiVector3D
convert_uv (SmUv uv)
{
  return (struct aiVector3D) { uv.u, 1 - uv.v, 0 };
}

/* Turns the counts of @mesh into room for that many vertices and faces. */
static void
make_room (Builder *builder, struct aiMesh *mesh)
{
  mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  mesh->mVertices = NEW (builder, struct aiVector3D, mesh->mNumVertices);
  mesh->mNormals = NEW (builder, struct aiVector3D, mesh->mNumVertices);
  mesh->mTextureCoords[0] = NEW (builder, struct aiVector3D, mesh->mNumVertices);
  mesh->mTextureCoords[1] = NEW (builder, struct aiVector3D, mesh->mNumVertices);
  mesh->mNumUVComponents[0] = mesh->mNumUVComponents[1] = 2;
  mesh->mFaces = NEW (builder, struct aiFace, mesh->mNumFaces);
  mesh->mNumVertices = mesh->mNumFaces = 0;
}

static void
add_part (Builder       *builder,
          struct aiMesh *mesh,
          const SmModel *model,
          const SmPart  *part,
          const SmPose  *pose,
          const SmUv    *second_uvs)
{
  guint   *indices = NEW (builder, guint, (gsize) 3 * part->n_triangles);
  gboolean mirrored = sm_matrix_mirrors (&part->transform);

  for (gint t = 0; t < part->n_triangles; t++, indices += 3)
    {
      for (gint corner = 0; corner < 3; corner++)
        indices[mirrored ? 2 - corner : corner] =
            model->triangles[part->first_triangle + t][corner] - part->first_vertex +
            mesh->mNumVertices;

      mesh->mFaces[mesh->mNumFaces++] = (struct aiFace) { 3, indices };
    }

  for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
    {
      guint    at = mesh->mNumVertices++;
      SmVector position = pose->positions[v], normal = pose->normals[v];

      mesh->mVertices[at] = (struct aiVector3D) { position.x, position.y, position.z };
      mesh->mNormals[at] = (struct aiVector3D) { normal.x, normal.y, normal.z };
      mesh->mTextureCoords[0][at] = convert_uv (model->uvs[v]);
      mesh->mTextureCoords[1][at] = convert_uv (second_uvs[v]);
    }
}

/* One for each material, not for each part: Assimp's time grows with the square of their number,
 * and an engine draws each with a call of its own. */
static void
build_meshes (Builder *builder, const SmModel *model, const SmPose *pose, const SmUv *second_uvs)
{
  struct aiScene *scene = &builder->scene;
  struct aiMesh  *meshes = NEW (builder, struct aiMesh, model->n_materials);

  scene->mMeshes = NEW (builder, struct aiMesh *, model->n_materials);
  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    {
      struct aiMesh *mesh = &meshes[part->material];

      if (mesh->mNumVertices == 0 && part->n_vertices > 0)
        {
          set_string (&mesh->mName, part->name);
          mesh->mMaterialIndex = part->material;
          scene->mMeshes[scene->mNumMeshes++] = mesh;
        }
      mesh->mNumVertices += part->n_vertices;
      mesh->mNumFaces += part->n_triangles;
    }

  for (guint i = 0; i < scene->mNumMeshes; i++)
    make_room (builder, scene->mMeshes[i]);
  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    add_part (builder, &meshes[part->material], model, part, pose, second_uvs);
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

  build_meshes (&builder, model, pose, second_uvs);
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

  return g_bytes_new_with_free_func (blob->data, blob->size, (GDestroyNotify) aiReleaseExportBlob,
                                     (gpointer) blob);
}
