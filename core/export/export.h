/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands a character to a game engine, as one set of files. */

#pragma once

#include "core/dress/pipeline.h"
#include "core/export/options.h"
#include "core/export/skins.h"

typedef struct
{
  const SmExportOptions *options;
  const gchar           *name; /* the user's text, which the files' names start with */
  SmPipeline            *pipeline;
  SmExportSkins         *skins;
  const SmRecord        *record; /* for sprites: from sm_record_with_clips() */

  SmReport         *report;
  SmReport         *outcome; /* gets notes on what was written */
  const SmProgress *progress;
} SmExport;

/* The map in its grid, its light, the first skin and the shaders. */
gboolean sm_export_shaders (const SmExport *export, GError **error);

/* An atlas for each skin, with what the engines need to play it; and the same for the map, with the
 * shaders, if the options ask for both. A skin that is broken is left out, with a warning. */
gboolean sm_export_sprites (const SmExport *export, GError **error);

/* Settles the files' names, of which @endings are all but the note's. */
SmOutputSet *sm_export_begin (const SmExport *export,
                              const gchar *name,
                              GPtrArray   *endings,
                              SmReport    *report,
                              GError     **error);

/* @passes' record with a complete grid: of the frame size given, or recorded, or else guessed. */
SmRecord *
sm_export_find_grid (const SmPasses *passes, const SmLookupOptions *options, GError **error);
