/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorting and storing plain numbers. */

#pragma once

#include <glib.h>

static inline gint
sm_compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const gfloat *) a > *(const gfloat *) b) - (*(const gfloat *) a < *(const gfloat *) b);
}

static inline gint
sm_compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b) -
         (*(const gdouble *) a < *(const gdouble *) b);
}

static inline void
sm_append_le32 (GByteArray *bytes, guint32 number)
{
  number = GUINT32_TO_LE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, sizeof number);
}
