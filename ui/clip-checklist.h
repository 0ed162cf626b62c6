/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's clips with a check box each, bound to the argument "clips". */

#pragma once

#include "core/model/model.h"
#include "ui/dialog.h"

/* Puts the list in @row of @form, and returns it. */
GtkWidget *sm_clip_checklist_new (SmDialog *dialog, GtkWidget *form, gint row);

/* @model may be NULL. Names in "clips" that it lacks are dropped. */
void sm_clip_checklist_set_model (GtkWidget *list, const SmModel *model);
