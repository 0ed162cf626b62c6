/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/find-skin.h"

#include <glib/gi18n-lib.h>

#include "core/lookup/plan/painted.h"

/* Texels a side. A smaller patch of paint is more likely a first stroke than a whole skin. */
#define SMALLEST_SKIN 32

/* The smallest span centered as Open as Layers centers that holds the paint: the paint's own, or
 * a power of two. */
static gboolean
find_centered (gint canvas, gint first, gint length, gint *start, gint *size)
{
  for (*size = length; *size > 0 && *size <= canvas; *size = 1 << g_bit_storage (*size))
    {
      *start = (canvas - *size) / 2;
      if (*start <= first && *start + *size >= first + length)
        return TRUE;
    }

  return FALSE;
}

static SmRect
locate_skin (const SmInspection *inspection, const SmLookupOptions *options, const SmRaster *layer)
{
  SmRect whole = { 0, 0, layer->width, layer->height };

  /* A layer with no alpha grows with the background color. */
  SmPainted paint =
      sm_painted_find (layer, sm_raster_at (layer, layer->width - 1, layer->height - 1));
  SmRect place = { 0, 0, paint.bounds.width, paint.bounds.height };

  if (inspection->addressing.never_stretch || ! inspection->has_background ||
      paint.bounds.width == 0)
    return whole;

  if ((paint.bounds.x > 0 || paint.bounds.y > 0) &&
      ! (find_centered (whole.width, paint.bounds.x, paint.bounds.width, &place.x, &place.width) &&
         find_centered (whole.height, paint.bounds.y, paint.bounds.height, &place.y,
                        &place.height)))
    return whole;

  if (inspection->reading.eight_bit && ! inspection->scaled
          ? ! sm_inspection_codes_fit (inspection, place.width, place.height)
          : (place.width & (place.width - 1)) || (place.height & (place.height - 1)) ||
                MIN (place.width, place.height) < SMALLEST_SKIN)
    return whole;

  if (inspection->reading.eight_bit && place.x == 0 && place.y == 0 &&
      MAX (place.width, place.height) <= SM_CODE_RANGE &&
      sm_painted_at (&(SmPainted) { layer }, whole.width - 1, whole.height - 1))
    return MAX (whole.width, whole.height) > SM_CODE_RANGE ? place : whole;

  return sm_painted_empty_share (inspection, options, &paint, &whole) > SM_MANY_EMPTY &&
                 sm_painted_empty_share (inspection, options, &paint, &place) < SM_MANY_EMPTY / 2
             ? place
             : whole;
}

SmRaster *
sm_lookup_find_skin (const SmInspection    *inspection,
                     const SmLookupOptions *options,
                     SmRaster              *layer,
                     SmRect                *place,
                     SmReport              *report,
                     GError               **error)
{
  *place = locate_skin (inspection, options, layer);
  if (place->width == layer->width && place->height == layer->height)
    return sm_raster_ref (layer);

  sm_report_note (report, _ ("The skin is the painted %d × %d part of its layer."), place->width,
                  place->height);

  return sm_raster_crop (layer, place, error);
}
