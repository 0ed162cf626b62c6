/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows the body's frames with Learn Map's keys marked. A click adds a key or takes one away, by
 * changing the argument "key-frames". */

#pragma once

#include "core/paint/learn/learn.h"
#include "ui/dialog.h"

typedef struct SmKeyPicker SmKeyPicker;

/* Appends its widgets to a vertical @box, which must outlive it. */
SmKeyPicker *sm_key_picker_new (GimpProcedureConfig *config, GtkWidget *box);
void         sm_key_picker_free (SmKeyPicker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmKeyPicker, sm_key_picker_free)

/* Takes the @examples, which are cut, or NULL for none. Keys that the @options leave open are
 * chosen on a thread. */
void sm_key_picker_show (SmKeyPicker *self, SmExamples *examples, const SmLearnOptions *options);
