/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A drop-down list that picks one clip. */

#pragma once

#include "core/vat/open.h"
#include "ui/dialog.h"

/* Puts a list of clips above the rows of @form, bound to the argument "clip", and returns it. */
GtkWidget *sm_clip_list_new (SmDialog *dialog, GtkWidget *form);

/* Lists the whole texture and the clips of @layout, or nothing for NULL. A "clip" that is not among
 * them becomes empty: the first. */
void sm_clip_list_show (GtkWidget *list, const SmVatLayout *layout);
