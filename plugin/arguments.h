/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Option tables as procedure arguments. @groups ends in one with no table. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/option.h"

void sm_arguments_register (GimpProcedure *procedure, const SmOptionGroup *groups);

/* Replaces the struct's values with the config's. */
void sm_arguments_read (GimpProcedureConfig *config, const SmOptionGroup *groups, gpointer values);
void sm_arguments_clear (const SmOptionGroup *groups, gpointer values);

gboolean sm_arguments_check (const SmOptionGroup *groups, gconstpointer values, GError **error);

/* GIMP does not keep layers from one run to the next, so Repeat would get none. Recall does
 * nothing, and returns FALSE, if the caller gave a layer. */
void     sm_arguments_remember (GimpProcedureConfig *config, const SmOptionGroup *groups);
gboolean sm_arguments_recall (GimpProcedureConfig *config, const SmOptionGroup *groups);
