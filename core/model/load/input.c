/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/input.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_DETAIL      200

static const struct
{
  const gchar *extension;
  SmFormat     format;
} formats[] = {
  { "gltf", SM_FORMAT_GLTF },   { "glb", SM_FORMAT_GLTF },    { "fbx", SM_FORMAT_FBX },
  { "dae", SM_FORMAT_COLLADA }, { "zae", SM_FORMAT_COLLADA }, { "obj", SM_FORMAT_OBJ },
};

GBytes *
sm_input_read (GFile *file, GError **error)
{
  g_autofree gchar     *name = sm_file_display_name (file);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, error);

  if (! info)
    return NULL;

  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is not a file. Choose the model’s own file."), name);
  else if (g_file_info_get_size (info) > SM_MODEL_MAX_FILE_SIZE)
    sm_fail (error, SM_ERROR_LIMIT,
             _ ("“%s” is larger than the limit of %d MiB. Export fewer meshes or clips."), name,
             (gint) (SM_MODEL_MAX_FILE_SIZE >> 20));
  else
    return g_file_load_bytes (file, NULL, NULL, error);

  return NULL;
}

static gboolean
find_format (SmInput *input, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (sm_has_extension (input->name, formats[i].extension))
      {
        input->format = formats[i].format;
        return TRUE;
      }

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” is not in a supported format. "
                     "Export the model as glTF, GLB, FBX, Collada or OBJ."),
                  input->name);
}

SmInput *
sm_input_open (GFile *file, GError **error)
{
  g_autoptr (SmInput) input = g_new0 (SmInput, 1);
  g_autoptr (GBytes)  bytes = sm_input_read (file, error);
  gsize               size, mark = strlen (BYTE_ORDER_MARK);

  input->file = g_object_ref (file);
  input->name = sm_file_display_name (file);
  input->entry = g_strdup (input->name);
  input->served =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  if (! bytes || ! find_format (input, error))
    return NULL;

  size = g_bytes_get_size (bytes);
  if (size < mark)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is empty. Export the model again."), input->name);
      return NULL;
    }

  /* Assimp would drop the first line of an OBJ file along with the mark. */
  if (memcmp (g_bytes_get_data (bytes, NULL), BYTE_ORDER_MARK, mark) != 0)
    mark = 0;
  input->contents = g_bytes_new_from_bytes (bytes, mark, size - mark);
  g_hash_table_insert (input->served, g_strdup (input->entry), g_bytes_ref (input->contents));

  return g_steal_pointer (&input);
}

void
sm_input_free (SmInput *input)
{
  g_object_unref (input->file);
  g_free (input->name);
  g_free (input->entry);
  g_bytes_unref (input->contents);
  g_hash_table_unref (input->served);
  g_free (input);
}

GFile *
sm_input_resolve (const SmInput *input, const gchar *path)
{
  g_autoptr (GFile) folder = g_file_get_parent (input->file);
  g_autofree gchar *slashed = g_strdelimit (g_strdup (path), "\\", '/');

  return g_file_resolve_relative_path (folder, slashed);
}

gsize
sm_input_mentions (const SmInput *input, const gchar *text)
{
  gsize        count = 0, size, length = strlen (text);
  const gchar *at = g_bytes_get_data (input->contents, &size);
  const gchar *end = at + size;

  for (; (at = memchr (at, text[0], end - at)) && (gsize) (end - at) >= length; at++)
    count += memcmp (at, text, length) == 0;

  return count;
}

gboolean
sm_input_damaged (const SmInput *input, const gchar *detail, GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (detail, MIN (strlen (detail), MAX_DETAIL));

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” cannot be read: it is truncated or damaged. "
                     "Export or copy it again. (%s)"),
                  input->name, g_strstrip (valid));
}

gboolean
sm_input_check_size (const SmInput *input, gint64 n_triangles, gint64 n_vertices, GError **error)
{
  if (n_triangles > SM_MODEL_MAX_TRIANGLES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("“%s” has more triangles than the limit of %d. Decimate the model."),
                    input->name, SM_MODEL_MAX_TRIANGLES);
  if (n_vertices > SM_MODEL_MAX_VERTICES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("“%s” has more vertices than the limit of %d. Decimate the model."),
                    input->name, SM_MODEL_MAX_VERTICES);

  return TRUE;
}

/* Assimp's view of bytes in memory. */
typedef struct
{
  struct aiFile file;
  const guint8 *data;
  gsize         size;
  gsize         position;
} Stream;

static size_t
stream_read (struct aiFile *file, char *buffer, size_t size, size_t count)
{
  Stream *stream = (Stream *) file;

  count = size ? MIN (count, (stream->size - stream->position) / size) : 0;
  if (count > 0)
    memcpy (buffer, stream->data + stream->position, size * count);
  stream->position += size * count;

  return count;
}

static size_t
stream_tell (struct aiFile *file)
{
  return ((Stream *) file)->position;
}

static size_t
stream_size (struct aiFile *file)
{
  return ((Stream *) file)->size;
}

static enum aiReturn
stream_seek (struct aiFile *file, size_t offset, enum aiOrigin origin)
{
  Stream *stream = (Stream *) file;
  gsize   base = origin == aiOrigin_SET   ? 0
                 : origin == aiOrigin_CUR ? stream->position
                                          : stream->size;

  if (base + offset > stream->size)
    return aiReturn_FAILURE;

  stream->position = base + offset;

  return aiReturn_SUCCESS;
}

static struct aiFile *
stream_open (struct aiFileIO *io, const char *path, const char *mode)
{
  SmInput *input = (SmInput *) io->UserData;
  GBytes  *bytes = g_hash_table_lookup (input->served, path);
  Stream  *stream;

  if (! bytes)
    {
      g_autoptr (GFile) file = sm_input_resolve (input, path);

      bytes = sm_input_read (file, NULL);
      if (! bytes)
        return NULL;
      g_hash_table_insert (input->served, g_strdup (path), bytes);
    }

  stream = g_new0 (Stream, 1);
  stream->file = (struct aiFile) { .ReadProc = stream_read,
                                   .TellProc = stream_tell,
                                   .FileSizeProc = stream_size,
                                   .SeekProc = stream_seek };
  stream->data = g_bytes_get_data (bytes, &stream->size);

  return &stream->file;
}

static void
stream_close (struct aiFileIO *io, struct aiFile *file)
{
  g_free (file);
}

static gboolean
check_scene_size (const SmInput *input, SmAssimpScene *scene, GError **error)
{
  gint64 n_triangles = 0, n_vertices = 0;

  for (guint i = 0; i < scene->mNumMeshes; i++)
    {
      const struct aiMesh *mesh = scene->mMeshes[i];

      n_vertices += mesh->mNumVertices;
      for (guint face = 0; face < mesh->mNumFaces; face++)
        n_triangles += MAX (mesh->mFaces[face].mNumIndices, 2) - 2;
    }

  return sm_input_check_size (input, n_triangles, n_vertices, error);
}

SmAssimpScene *
sm_input_import (SmInput *input, GError **error)
{
  static GMutex             last_error_lock; /* Assimp keeps one error text for all threads */
  g_autoptr (GMutexLocker)  locker = g_mutex_locker_new (&last_error_lock);
  g_autoptr (SmAssimpScene) scene = NULL;
  struct aiFileIO           io = { stream_open, stream_close, (aiUserData) input };
  struct aiPropertyStore   *settings = aiCreatePropertyStore ();

  g_assert (locker);

  /* Without their helper nodes, pivots and geometric transforms are lost; see fbx.c. */
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  scene =
      aiImportFileExWithProperties (input->entry, aiProcess_ValidateDataStructure, &io, settings);
  aiReleasePropertyStore (settings);

  if (scene && ! check_scene_size (input, scene, error))
    return NULL;

  /* Identical vertices stay apart, because they may move differently. */
  if (scene && scene->mNumMeshes > 0)
    scene = aiApplyPostProcessing (scene, aiProcess_Triangulate | aiProcess_SortByPType |
                                              aiProcess_GenSmoothNormals);
  if (! scene)
    sm_input_damaged (input, aiGetErrorString (), error);

  return g_steal_pointer (&scene);
}
