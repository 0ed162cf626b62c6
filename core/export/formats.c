/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/formats.h"

gchar *
sm_page_name (const gchar *stem, gint page, const gchar *ending)
{
  return page == 0 ? g_strconcat (stem, ending, NULL)
                   : g_strdup_printf ("%s-page%d%s", stem, page + 1, ending);
}

gboolean
sm_atlas_files_have_track (const SmAtlasFiles *files, gint track)
{
  return ! files->skin_file || sm_puppet_track (files->puppet, track)->kind != SM_TRACK_SHADOW;
}
