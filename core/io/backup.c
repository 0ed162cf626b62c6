/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/backup.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/draft.h"

#define FOLDER ".skinmap-backup"

GFile *
sm_file_back_up (GFile *file, GError **error)
{
  g_autoptr (GFile)  parent = g_file_get_parent (file);
  g_autoptr (GFile)  folder = g_file_get_child (parent, FOLDER);
  g_autoptr (GBytes) bytes = sm_file_map (file);
  g_autofree gchar  *name = sm_file_display_name (file);
  g_autofree gchar  *stem = sm_file_display_stem (file);

  if (! bytes)
    {
      sm_fail (error, SM_ERROR_OUTPUT,
               _ ("“%s” cannot be read for a backup, so it was not replaced. Move it away."), name);
      return NULL;
    }

  for (gint number = 1;; number++)
    {
      g_autofree gchar  *numbered = g_strdup_printf ("%s.%d%s", stem, number, name + strlen (stem));
      g_autoptr (GFile)  copy = sm_file_get_child (folder, number > 1 ? numbered : name);
      g_autoptr (GBytes) kept = sm_file_map (copy);

      if (kept && g_bytes_equal (kept, bytes))
        return g_steal_pointer (&copy);

      if (! g_file_query_exists (copy, NULL))
        return sm_file_replace (copy, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                error)
                   ? g_steal_pointer (&copy)
                   : NULL;
    }
}
