/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/keys.h"

#include "core/paint/trace.h"
#include "plugin/layers.h"
#include "plugin/pixels.h"

#define KEY_PARASITE "skinmap-key"
#define KEY_RECORD   "skinmap-key version=1"

SmRaster *
sm_key_read (GimpDrawable *drawable, const SmRect *rect, GError **error)
{
  SmRect               size = rect ? *rect : sm_drawable_bounds (drawable);
  const Babl          *format = gimp_drawable_get_format (drawable);
  g_autoptr (SmRaster) stored = NULL;

  if (! sm_trace_check_size (size.width, size.height, error))
    return NULL;

  stored = sm_pixels_read_stored (drawable, rect, error);
  if (! stored)
    return NULL;

  stored->linear =
      ! babl_format_is_palette (format) && babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR;

  return sm_pixels_to_srgb (stored, NULL, SM_DEPTH_U8, error);
}

void
sm_layer_mark_key (GimpLayer *layer)
{
  GimpParasite *parasite =
      gimp_parasite_new (KEY_PARASITE, GIMP_PARASITE_PERSISTENT, sizeof KEY_RECORD, KEY_RECORD);

  gimp_item_attach_parasite (GIMP_ITEM (layer), parasite);
  gimp_parasite_free (parasite);
}

gboolean
sm_drawable_is_key (GimpDrawable *drawable)
{
  g_auto (GStrv) names = gimp_item_get_parasite_list (GIMP_ITEM (drawable));

  return names && g_strv_contains ((const gchar *const *) names, KEY_PARASITE);
}
