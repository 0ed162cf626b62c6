/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Errors for bad input. A message names the file or layer, the cause and the remedy. */

#pragma once

#include <glib.h>

#define SM_ERROR (sm_error_quark ())

typedef enum
{
  SM_ERROR_INPUT,   /* missing, malformed or unsuitable */
  SM_ERROR_LIMIT,   /* past a stated limit, or more than the memory holds */
  SM_ERROR_VERSION, /* stored by a later version of Skinmap, and so not to be touched */
  SM_ERROR_OUTPUT,
  SM_ERROR_CANCELLED,
} SmError;

GQuark sm_error_quark (void);

/* Sets @error and returns FALSE, so that a check can end in one statement. */
gboolean sm_fail (GError **error, SmError code, const gchar *format, ...) G_GNUC_PRINTF (3, 4);

/* Joins the strings in @names into a list for a message. A list of hundreds is cut short. */
gchar *sm_join_names (const GPtrArray *names);

/* Zeroed memory for a buffer whose size comes from input, or NULL with @error set. */
gpointer sm_try_alloc (gsize count, gsize size, GError **error);
