/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/keys.h"

#include "core/paint/key.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"

#define KEY_PARASITE "skinmap-key"
#define KEY_RECORD   "skinmap-key version=1"

SmRaster *
sm_key_read (GimpDrawable *drawable, const SmRect *rect, GError **error)
{
  SmRect size = rect ? *rect : sm_drawable_bounds (drawable);

  g_autoptr (SmRaster) stored = NULL;

  if (! sm_check_drawing_size (size.width, size.height, error))
    return NULL;

  stored = sm_pixels_read_stored (drawable, rect, error);
  if (! stored)
    return NULL;

  stored->linear = sm_pixels_are_linear (drawable);

  return sm_pixels_to_srgb (stored, NULL, SM_DEPTH_U8, error);
}

void
sm_layer_mark_key (GimpLayer *layer)
{
  sm_item_store_text (GIMP_ITEM (layer), KEY_PARASITE, KEY_RECORD);
}

gboolean
sm_drawable_is_key (GimpDrawable *drawable)
{
  g_autofree gchar *record = sm_item_stored_text (GIMP_ITEM (drawable), KEY_PARASITE);

  return record != NULL;
}
