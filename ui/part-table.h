/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's mesh nodes, each off, worn or gear. It is bound to the arguments "parts", "gear" and
 * "gear-off". Of gear that overlaps on one bone, the piece that was last clicked is worn. */

#pragma once

#include "core/model/model.h"
#include "ui/dialog.h"

typedef struct _SmPartTable SmPartTable;

/* It is added to @parent. Free it before @dialog. */
SmPartTable *sm_part_table_new (SmDialog *dialog, GtkWidget *parent);
void         sm_part_table_free (SmPartTable *table);

/* @model may be NULL, and otherwise must last until the next call. */
void sm_part_table_set_model (SmPartTable *table, const SmModel *model);

/* Shows the arguments as they are now. If they were not made for this model, every part is worn,
 * except that of rivals (see sm_suggest_rivals()) only the first is. */
void sm_part_table_sync (SmPartTable *table);
