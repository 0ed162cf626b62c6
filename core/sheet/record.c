/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/sheet/record.h"

#define SIGNATURE       "skinmap-sheet version=1 "
#define MAX_SUPERSAMPLE 8
#define MAX_FPS         1000

gchar *
sm_sheet_to_string (const SmSheet *sheet)
{
  gchar fps[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup_printf (
      SIGNATURE
      "width=%d height=%d frame-width=%d frame-height=%d frame-count=%d supersample=%d fps=%s%s",
      sheet->width, sheet->height, sheet->frame_width, sheet->frame_height, sheet->frame_count,
      sheet->supersample, g_ascii_formatd (fps, sizeof fps, "%.6g", sheet->fps),
      sheet->scaled ? " scaled=1" : "");
}

/* The number after @key, or 0 if it is absent or out of range. */
static gdouble
field (const gchar *record, const gchar *key, gdouble maximum)
{
  const gchar *found = strstr (record, key);
  gdouble      value = found ? g_ascii_strtod (found + strlen (key), NULL) : 0;

  return value > 0 && value <= maximum ? value : 0;
}

gboolean
sm_sheet_parse (const gchar *text, gint width, gint height, SmSheet *sheet)
{
  const gchar *record = text ? strstr (text, SIGNATURE) : NULL;

  *sheet = (SmSheet) { 0 };
  if (! record || field (record, " width=", width) != width ||
      field (record, " height=", height) != height)
    return FALSE;

  sheet->width = width;
  sheet->height = height;
  sheet->frame_width = field (record, " frame-width=", width);
  sheet->frame_height = field (record, " frame-height=", height);
  sheet->frame_count = field (record, " frame-count=", G_MAXINT);
  sheet->supersample = field (record, " supersample=", MAX_SUPERSAMPLE);
  sheet->fps = field (record, " fps=", MAX_FPS);
  sheet->scaled = field (record, " scaled=", 1) > 0;

  return TRUE;
}
