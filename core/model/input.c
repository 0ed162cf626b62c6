/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/input.h"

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
  { "gltf", SM_FORMAT_GLTF }, { "glb", SM_FORMAT_GLTF },    { "vrm", SM_FORMAT_GLTF },
  { "fbx", SM_FORMAT_FBX },   { "dae", SM_FORMAT_COLLADA }, { "zae", SM_FORMAT_COLLADA },
  { "obj", SM_FORMAT_OBJ },   { "bvh", SM_FORMAT_BVH },
};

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
                     "Export the model as glTF, GLB, VRM, FBX, Collada or OBJ."),
                  input->name);
}

GBytes *
sm_input_skip_mark (GBytes *text)
{
  gsize         size, mark = strlen (BYTE_ORDER_MARK);
  gconstpointer data = g_bytes_get_data (text, &size);

  return size > mark && memcmp (data, BYTE_ORDER_MARK, mark) == 0
             ? g_bytes_new_from_bytes (text, mark, size - mark)
             : g_bytes_ref (text);
}

SmInput *
sm_input_open (SmShelf *shelf, const gchar *name, SmLoadFlags flags, GError **error)
{
  g_autoptr (SmInput) input = g_new0 (SmInput, 1);
  g_autoptr (GBytes)  bytes = sm_shelf_read (shelf, name, error);

  input->shelf = shelf;
  input->name = g_filename_display_name (name);
  input->flags = flags;
  input->served =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  if (! bytes || ! find_format (input, error))
    return NULL;

  if (g_bytes_get_size (bytes) <= strlen (BYTE_ORDER_MARK))
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is empty. Export the model again."), input->name);
      return NULL;
    }

  input->contents = sm_input_skip_mark (bytes);
  g_hash_table_insert (input->served, g_strdup (input->name), g_bytes_ref (input->contents));

  return g_steal_pointer (&input);
}

void
sm_input_free (SmInput *input)
{
  g_free (input->name);
  g_bytes_unref (input->contents);
  g_hash_table_unref (input->served);
  g_free (input);
}

gsize
sm_input_mentions (const SmInput *input, const gchar *text)
{
  gsize        count = 0, length = strlen (text), size;
  const gchar *at = g_bytes_get_data (input->contents, &size);
  const gchar *end = at + size;

  for (; (at = memchr (at, text[0], end - at)) && (gsize) (end - at) >= length; at++)
    count += memcmp (at, text, length) == 0;

  return count;
}

gchar *
sm_input_shorten (const gchar *detail)
{
  return g_strstrip (g_utf8_make_valid (detail, MIN (strlen (detail), MAX_DETAIL)));
}

gboolean
sm_input_damaged (const SmInput *input, const gchar *detail, GError **error)
{
  g_autofree gchar *valid = sm_input_shorten (detail);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” cannot be read: it is truncated or damaged. "
                     "Export or copy it again. (%s)"),
                  input->name, valid);
}

gboolean
sm_input_misnamed (const SmInput *input, GError **error)
{
  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("“%s” is not what its extension says. It may be a web page, a Git LFS pointer, or "
         "text that is not saved as UTF-8. Download or export the model again."),
      input->name);
}

gboolean
sm_input_has_no_faces (const SmInput *input, gboolean has_motions, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  has_motions ? _ ("“%s” holds animation but no mesh. Choose the character’s own "
                                   "file as the model, and this one for further clips.")
                              : _ ("“%s” has no faces. Export it with its mesh."),
                  input->name);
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
