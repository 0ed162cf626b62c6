/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the files of a batch share. */

#pragma once

#include "core/dress/wardrobe.h"

/* A ledger tells a batch's own results from files that may hold somebody's work. */
typedef struct _SmLedger SmLedger;

/* Without a @file, it recognizes only results that are PNG files. */
SmLedger *sm_ledger_new (GFile *file);
void      sm_ledger_free (SmLedger *ledger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmLedger, sm_ledger_free)

/* Enters a @result that has just been written. */
void sm_ledger_add (SmLedger *ledger, GFile *result);

/* Backs up the file that is at @output, with a warning, unless it is an unchanged result. */
gboolean sm_ledger_make_way (SmLedger *ledger, GFile *output, SmReport *report, GError **error);

/* Sets to NULL, with a warning, each of the @outputs that the note of an export or a bake lists. */
void sm_spare_sets (GPtrArray *outputs, SmReport *report);

/* What holds for a whole batch. */
typedef struct
{
  SmWardrobe *wardrobe;
  SmLedger   *ledger;
  gint        written;
  SmReport   *report;
  SmReport   *failures; /* a note for each */
} SmBatch;

/* Dresses one character in the batch's skins, and writes each picture of it to a file.
 * @outputs has, for each of the character's pictures, an array of GFile: one for each skin, or NULL
 * where that is not wanted. A skin or a file that fails is noted, and does not stop the others. */
gboolean sm_batch_write_sheets (SmBatch             *batch,
                                SmPipeline          *pipeline,
                                GFile *const *const *outputs,
                                const SmProgress    *progress,
                                GError             **error);

#define SM_MAX_BATCH_OUTPUTS 1000000

/* The output for each map and skin, at index map * skins->len + skin. Fails for a bad @pattern,
 * for two outputs of one name, and for an output that is one of @all_inputs. */
GPtrArray *sm_name_outputs (GFile       *folder,
                            const gchar *pattern,
                            GPtrArray   *maps,
                            GPtrArray   *skins,
                            GPtrArray   *all_inputs,
                            SmReport    *report,
                            GError     **error);
