/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for Aseprite's files. What is read is joined, stored and loaded again. */

#include "core/drawn/aseprite.h"

/* More would only slow the search. */
#define MAX_PIXELS (256 * 256)

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* As the header claims them: frames, times width, times height. */
static gint64
count_pixels (const guint8 *data, gsize size)
{
  gint64 count = 1;

  for (gsize at = 6; at < 12 && at + 1 < size; at += 2)
    count *= data[at] | data[at + 1] << 8;

  return count;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes)     bytes = g_bytes_new_static (data, size);
  g_autoptr (GError)     error = NULL;
  g_autoptr (SmDrawings) drawings = NULL;
  g_autoptr (SmBundle)   stored = NULL;
  g_autoptr (SmDrawings) again = NULL;

  if (count_pixels (data, size) > MAX_PIXELS && count_pixels (data, size) <= SM_DRAWINGS_MAX_PIXELS)
    return 0;

  drawings = sm_aseprite_read ("a.aseprite", bytes, &error);
  g_assert (! drawings != ! error);
  if (! drawings || ! sm_drawings_join (drawings, NULL))
    return 0;

  stored = sm_drawings_store (drawings, &error);
  g_assert_no_error (error);
  again = sm_drawings_load (stored, &error);
  g_assert_no_error (error);
  g_assert (again->pictures->len == drawings->pictures->len);
  g_assert (again->runs->len == drawings->runs->len);

  return 0;
}
