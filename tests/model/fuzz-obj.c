/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for what we read of OBJ and MTL files ourselves. An input is taken for both.
 */

#include "core/model/load/assimp/loader.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes)     contents = g_bytes_new (data, size);
  g_autoptr (GBytes)     library = g_bytes_new (data, size);
  g_autoptr (GHashTable) served = g_hash_table_new (NULL, NULL);
  SmInput                input = {
                   .name = (gchar *) "a.obj", .format = SM_FORMAT_OBJ, .contents = contents, .served = served
  };
  gdouble offset[2], scale[2];
  gint64  n_vertices;

  if (size == 0) /* refused before any reader sees it */
    return 0;

  g_hash_table_add (served, library);
  sm_obj_check (&input, &n_vertices, NULL, NULL);
  g_assert (n_vertices <= (gint64) size / 2);
  sm_obj_read_placement (&input, "a", offset, scale);

  return 0;
}
