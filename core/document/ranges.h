/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Clips as the user names them on any sheet: NAME=FIRST-LAST, in cells from 0. */

#pragma once

#include "core/document/record.h"

/* Whatever is empty or 0 stays as recorded. */
typedef struct
{
  GStrv   ranges;
  gdouble fps;
  GStrv   play_once;
} SmClipOptions;

/* Returns a copy of @record, whose grid must be complete, with the clips that @options ask for. If
 * neither the record nor the options name a clip, all frames are one clip. Every clip of the result
 * has a frame rate. */
SmRecord *
sm_record_with_clips (const SmRecord *record, const SmClipOptions *options, GError **error);

gchar *sm_range_to_string (const gchar *name, gint first, gint last);
