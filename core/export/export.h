/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands a character to a game engine, as one set of files. */

#pragma once

#include "core/dress/wardrobe.h"
#include "core/export/options.h"

typedef struct
{
  const SmExportOptions *options;
  const gchar           *name;   /* the user's text, which the files' names start with */
  const gchar           *source; /* see marks.h */
  SmPipeline            *pipeline;
  SmWardrobe            *wardrobe;
  const SmRecord        *record; /* from sm_record_with_clips(); shaders may have none */

  SmReport         *report;
  SmReport         *outcome; /* gets notes on what was written */
  const SmProgress *progress;
} SmExport;

/* An atlas for each skin, with what the engines need to play it; and the same for the map, with the
 * shaders, if the options ask for both. A skin that is broken is left out, with a warning. */
gboolean sm_export_sprites (const SmExport *export, GError **error);

/* The whole sheet in each skin, untrimmed, and a note on where its clips lie. */
gboolean sm_export_sheets (const SmExport *export, GError **error);

/* Whichever of those three the options ask for. */
gboolean sm_export_write (const SmExport *export, GError **error);

/* A user's @text as a part of a file's name. */
gchar *sm_export_file_name (const gchar *text);

/* Chooses the names of the files. @endings lists the endings of all files except the note. */
SmOutputSet *
sm_export_begin (const SmExport *export, const gchar *name, GPtrArray *endings, GError **error);

/* As sm_wardrobe_take_round(), but a skin that does not load is left out, with a warning in
 * @report. */
GPtrArray *sm_export_take_round (const SmExport *export, SmRounds *rounds, SmReport *report);

/* The first skin that loads, which the wardrobe then keeps. */
SmCostume *sm_export_take_first_skin (const SmExport *export, GError **error);

/* The character's record with a complete grid: of the frame size given, or recorded, or else
 * guessed. */
SmRecord *
sm_export_find_grid (const SmCharacter *character, const SmLookupOptions *given, GError **error);
