/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/error.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_NAMES 200

GQuark
sm_error_quark (void)
{
  return g_quark_from_static_string ("skinmap-error");
}

gboolean
sm_fail (GError **error, SmError code, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SM_ERROR, code, format, arguments));
  va_end (arguments);

  return FALSE;
}

gpointer
sm_try_alloc (gsize count, gsize size, GError **error)
{
  gpointer memory = g_try_malloc0_n (MAX (count, 1), size);

  if (! memory)
    sm_fail (error, SM_ERROR_LIMIT,
             _ ("There is not enough memory. Close other images, or use smaller inputs."));

  return memory;
}

gchar *
sm_join_names (const GPtrArray *names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_LISTED_NAMES + 1); i++)
    g_string_append_printf (text, "%s%s", i ? ", " : "",
                            i < MAX_LISTED_NAMES ? (const gchar *) names->pdata[i] : "…");

  return g_string_free (text, FALSE);
}
