/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every command, and its place under Filters > Skinmap. */

#pragma once

#include "plugin/procedure.h"

/* The procedures' names. The caller owns the list and its strings. */
GList *sm_menu_list_procedures (void);

/* NULL for a @name that is none of those. */
GimpProcedure *sm_menu_create_procedure (GimpPlugIn *plug_in, const gchar *name);
