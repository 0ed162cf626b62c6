/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands a file to Assimp, and says why where that fails. */

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/assimp/loader.h"

/* Where a file has no normals, an edge that bends by more degrees than this is sharp. It lies
 * between the sides of a tube of eight and those of a nut. */
#define CREASE_ANGLE 50
#define FLAT_ANGLE   1
#define SMOOTH_ANGLE 175 /* the most that Assimp takes */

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
      g_autoptr (GBytes) library =
          input->format == SM_FORMAT_OBJ ? sm_shelf_fetch_library (input->shelf, path) : NULL;

      if (! library)
        return NULL;
      bytes = sm_input_skip_mark (library);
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

gboolean
sm_assimp_is_recognized (const SmInput *input)
{
  gsize         size;
  gconstpointer data = g_bytes_get_data (input->contents, &size);

  if (input->format == SM_FORMAT_OBJ)
    return ! memchr (data, '\0', size);

  return input->format != SM_FORMAT_COLLADA || sm_input_mentions (input, "<COLLADA") > 0 ||
         sm_input_mentions (input, "PK\3\4") > 0;
}

static gboolean
is_cut_short (const SmInput *input)
{
  gsize        size;
  const gchar *data = g_bytes_get_data (input->contents, &size);

  if (input->format == SM_FORMAT_OBJ)
    return size > 0 && data[size - 1] != '\n';

  return input->format == SM_FORMAT_COLLADA && ! sm_input_mentions (input, "</COLLADA>") &&
         ! sm_input_mentions (input, "PK\5\6");
}

static void
explain_failure (const SmInput *input, const gchar *cause, GError **error)
{
  g_autofree gchar *detail = sm_input_shorten (cause);

  if (! sm_assimp_is_recognized (input))
    sm_input_misnamed (input, error);
  else if (is_cut_short (input))
    sm_input_damaged (input, cause, error);
  else if (strstr (cause, "contains no faces") || strstr (cause, "mNumMeshes is 0"))
    sm_input_has_no_faces (input, FALSE, error);
  else
    sm_fail (error, SM_ERROR_INPUT,
             _ ("“%s” cannot be read. Export it again, as glTF if you can. (%s)"), input->name,
             detail);
}

/* An OBJ file may turn smoothing on or off, which Assimp passes over. */
static gfloat
choose_crease_angle (const SmInput *input)
{
  gsize n_stated, n_off;

  if (input->format != SM_FORMAT_OBJ)
    return CREASE_ANGLE;

  n_stated = sm_input_mentions (input, "\ns ");
  n_off = n_stated ? sm_input_mentions (input, "\ns off") + sm_input_mentions (input, "\ns 0") : 0;

  return n_stated == 0                 ? CREASE_ANGLE
         : n_off == n_stated           ? FLAT_ANGLE
         : n_off == 0 && n_stated == 1 ? SMOOTH_ANGLE
                                       : CREASE_ANGLE;
}

static struct aiPropertyStore *
make_settings (const SmInput *input)
{
  struct aiPropertyStore *settings = aiCreatePropertyStore ();

  /* This keeps a geometry in one piece. */
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0);

  /* The nodes that this adds count in the order of the parts. */
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  aiSetImportPropertyFloat (settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE,
                            choose_crease_angle (input));

  return settings;
}

SmAssimpScene *
sm_assimp_import (SmInput *input, GError **error)
{
  static GMutex             last_error_lock; /* Assimp keeps one error text for all threads */
  g_autoptr (GMutexLocker)  locker = g_mutex_locker_new (&last_error_lock);
  g_autoptr (SmAssimpScene) scene = NULL;
  struct aiFileIO           io = { stream_open, stream_close, (aiUserData) input };
  struct aiPropertyStore   *settings = make_settings (input);
  guint                     steps = aiProcess_Triangulate | aiProcess_GenSmoothNormals;

  g_assert (locker);

  scene =
      aiImportFileExWithProperties (input->name, aiProcess_ValidateDataStructure, &io, settings);
  aiReleasePropertyStore (settings);

  if (scene && ! check_scene_size (input, scene, error))
    return NULL;

  /* Sorting renumbers the vertices, which in FBX must stay those of the file. */
  if (input->format != SM_FORMAT_FBX)
    steps |= aiProcess_SortByPType;

  /* Identical vertices stay apart, because they may move differently. */
  if (scene && scene->mNumMeshes > 0)
    scene = aiApplyPostProcessing (scene, steps);
  if (! scene)
    explain_failure (input, aiGetErrorString (), error);

  return g_steal_pointer (&scene);
}
