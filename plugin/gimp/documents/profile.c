/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/profile.h"

#include <libgimp/gimp.h>

#include "core/io/draft.h"

JsonObject *
sm_profile_load (const gchar *name, gint version)
{
  g_autoptr (GFile)      file = gimp_directory_file (name, NULL);
  g_autofree gchar      *text = NULL;
  gsize                  size = 0;
  g_autoptr (JsonObject) root = g_file_load_contents (file, NULL, &text, &size, NULL, NULL)
                                    ? sm_json_parse (text, size, name, NULL)
                                    : NULL;

  return sm_json_int (root, "version", 0) == version ? g_steal_pointer (&root) : NULL;
}

void
sm_profile_save (const gchar *name, JsonObject *root)
{
  g_autoptr (GFile) file = gimp_directory_file (name, NULL);
  g_autofree gchar *text = sm_json_to_string (root, TRUE);

  sm_file_replace (file, text, strlen (text), NULL);
}
