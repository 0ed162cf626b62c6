/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands a file to Assimp, and says why where that fails. */

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/assimp/loader.h"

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
      /* Of these formats, only OBJ has Assimp open further files. */
      bytes = input->format == SM_FORMAT_OBJ ? sm_shelf_fetch_library (input->shelf, path) : NULL;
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

/* Whether the file has what every file of its format begins with. */
static gboolean
begins_rightly (const SmInput *input)
{
  if (input->format == SM_FORMAT_FBX)
    return sm_input_mentions (input, "FBX") > 0;

  return input->format == SM_FORMAT_OBJ || sm_input_mentions (input, "<COLLADA") > 0 ||
         sm_input_mentions (input, "PK\3\4") > 0;
}

static gboolean
is_cut_short (const SmInput *input)
{
  /* The last bytes of every binary FBX file. */
  static const gchar footer[] = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";
  gsize              size;
  const gchar       *data = g_bytes_get_data (input->contents, &size);

  if (input->format == SM_FORMAT_OBJ)
    return size > 0 && data[size - 1] != '\n';
  if (input->format == SM_FORMAT_COLLADA)
    return ! sm_input_mentions (input, "</COLLADA>") && ! sm_input_mentions (input, "PK\5\6");
  if (sm_input_mentions (input, "Kaydara FBX Binary"))
    return ! sm_input_mentions (input, footer);

  return sm_input_mentions (input, "{") > sm_input_mentions (input, "}");
}

static void
explain_failure (const SmInput *input, const gchar *cause, GError **error)
{
  g_autofree gchar *detail = sm_input_shorten (cause);

  if (! begins_rightly (input))
    sm_input_misnamed (input, error);
  else if (is_cut_short (input))
    sm_input_damaged (input, cause, error);
  else if (strstr (cause, "contains no faces") || strstr (cause, "mNumMeshes is 0"))
    sm_input_has_no_faces (input, FALSE, error);
  else if (strstr (cause, "old format version"))
    sm_fail (error, SM_ERROR_INPUT,
             _ ("“%s” is older than FBX 2011. Export it again in a newer version, or as glTF."),
             input->name);
  else
    sm_fail (error, SM_ERROR_INPUT,
             _ ("“%s” cannot be read. Export it again, as glTF if you can. (%s)"), input->name,
             detail);
}

SmAssimpScene *
sm_assimp_import (SmInput *input, GError **error)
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
      aiImportFileExWithProperties (input->name, aiProcess_ValidateDataStructure, &io, settings);
  aiReleasePropertyStore (settings);

  if (scene && ! check_scene_size (input, scene, error))
    return NULL;

  /* Identical vertices stay apart, because they may move differently. */
  if (scene && scene->mNumMeshes > 0)
    scene = aiApplyPostProcessing (scene, aiProcess_Triangulate | aiProcess_SortByPType |
                                              aiProcess_GenSmoothNormals);
  if (! scene)
    explain_failure (input, aiGetErrorString (), error);

  return g_steal_pointer (&scene);
}
