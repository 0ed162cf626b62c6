/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Option tables as procedure arguments. @groups ends in one with no table. */

#pragma once

#include "plugin/procedure.h"

void sm_arguments_register (GimpProcedure *procedure, const SmOptionGroup *groups);

/* The field of call->arguments that holds the argument @name, or NULL if there is none. */
gpointer sm_call_find_argument (const SmCall *call, const gchar *name);

/* Frees what sm_call_read_arguments() read. */
void sm_call_clear_arguments (SmCall *call);

/* GIMP does not keep layer arguments from one run to the next, so Repeat would get none. These save
 * and restore them. Recalling does nothing, and returns FALSE, if the caller gave a layer. */
void     sm_call_remember_layers (const SmCall *call);
gboolean sm_call_recall_layers (const SmCall *call);

/* Whether the call leaves the lookup and the style as they are by default. */
gboolean sm_call_has_default_look (const SmCall *call);

/* Resets the lookup and style arguments in the config to their defaults. */
void sm_call_reset_look (const SmCall *call);
