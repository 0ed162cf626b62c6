/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for stored touch-ups. An input is taken both for all of their stored form and
 * for what that holds before compression, which is what the seeds are. */

#include "core/io/deflate.h"
#include "core/stage/follow.h"
#include "tests/model/puppet.h"

/* What is read is dressed, stored again and followed to a revision. */
static void
use (GBytes *stored)
{
  SmStage               *stage = puppet_get ();
  const gint            *sheet = stage->maker.blueprint->measures.sheet;
  g_autoptr (SmTouchUps) read = sm_touch_ups_unpack (stored, sheet, NULL);
  g_autoptr (SmTouchUps) settled = read ? puppet_dress (stage, read) : NULL;
  g_autoptr (GBytes)     packed = settled ? sm_touch_ups_pack (settled) : NULL;
  g_autoptr (SmTouchUps) again = packed ? sm_touch_ups_unpack (packed, sheet, NULL) : NULL;
  g_autoptr (SmTouchUps) set_aside = sm_touch_ups_new (NULL);
  g_autoptr (SmTouchUps) followed = NULL;

  if (! read)
    return;

  g_assert (again && again->pixels->len == settled->pixels->len);
  followed = sm_stage_follow_touch_ups (stage, stage, again, set_aside, NULL);
  g_assert (followed && followed->pixels->len + set_aside->pixels->len == again->pixels->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint32      header[] = { GUINT32_TO_LE (1), GUINT32_TO_LE (size) };
  g_autoptr (GBytes) whole = g_bytes_new (data, size);
  g_autoptr (GBytes) packed = sm_deflate (data, size);
  GByteArray        *bytes = g_byte_array_new ();
  g_autoptr (GBytes) wrapped = NULL;

  g_byte_array_append (bytes, (const guint8 *) header, sizeof header);
  g_byte_array_append (bytes, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  wrapped = g_byte_array_free_to_bytes (bytes);

  use (whole);
  use (wrapped);

  return 0;
}
