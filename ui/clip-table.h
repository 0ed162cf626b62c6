/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's clips in a searchable checklist, each with a Loop tick. It is bound to the arguments
 * "clips", "play-once" and "loop", and takes the place of "clip". */

#pragma once

#include "core/render/subject.h"
#include "ui/dialog.h"

typedef struct _SmClipTable SmClipTable;

/* It is added to @parent. @moved is called when the cursor goes to another clip. Free it before
 * @dialog. */
SmClipTable *sm_clip_table_new (SmDialog  *dialog,
                                GtkWidget *parent,
                                void (*moved) (gpointer data),
                                gpointer data);
void         sm_clip_table_free (SmClipTable *table);

/* @model may be NULL, and otherwise must last until the next call. */
void sm_clip_table_set_model (SmClipTable *table, const SmModel *model);

/* Shows the arguments as they are now. Names that the model lacks are dropped from them, and if
 * none is left a clip is suggested. */
void sm_clip_table_sync (SmClipTable *table);

/* Sets each Loop check box to whether that clip of @subject loops. @subject must have been made
 * from the arguments since the last sync. */
void sm_clip_table_show_loops (SmClipTable *table, const SmSubject *subject);

/* The clip with the cursor, whether ticked or not; or NULL. */
const SmMotion *sm_clip_table_get_current (const SmClipTable *table);
