/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/lookup.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/plan/footprint.h"

/* The share of lookups on empty texels from which something is probably wrong. */
#define MANY_EMPTY 0.5f

/* What is painted on a skin. */
typedef struct
{
  const SmRaster *pixels;
  SmRect          bounds;
  const guint8   *fill; /* a color that counts as unpainted besides transparency, or NULL */
} Paint;

gboolean
sm_fail_gray_map (const gchar *name, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The map “%s” is grayscale, but a map keeps its coordinates in red and green. "
                     "Choose an RGB map, opened as an image of its own."),
                  name);
}

gboolean
sm_check_skin_size (const gchar *name, gint width, gint height, GError **error)
{
  if (MAX (width, height) > SM_MAX_SKIN_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The skin “%s” is %d × %d, and the limit is %d a side. Scale it down."),
                    name, width, height, SM_MAX_SKIN_SIDE);

  return TRUE;
}

static inline gboolean
is_painted (const Paint *paint, gint x, gint y)
{
  const SmRaster *skin = paint->pixels;
  gconstpointer   pixel = sm_raster_at (skin, x, y);

  if (paint->fill && memcmp (pixel, paint->fill, sm_depth_pixel_size (skin->depth)) == 0)
    return FALSE;

  return skin->depth == SM_DEPTH_U8    ? ((const guint8 *) pixel)[3] > 0
         : skin->depth == SM_DEPTH_U16 ? ((const guint16 *) pixel)[3] > 0
                                       : ((const gfloat *) pixel)[3] > 0;
}

static Paint
find_paint (const SmRaster *skin, const guint8 *fill)
{
  Paint paint = { skin, .fill = fill };
  gint  left = skin->width, top = skin->height, right = 0, bottom = 0;

  for (gint y = 0; y < skin->height; y++)
    {
      gint first = 0, end = skin->width;

      while (first < end && ! is_painted (&paint, first, y))
        first++;
      while (end > first && ! is_painted (&paint, end - 1, y))
        end--;
      if (first == end)
        continue;

      left = MIN (left, first);
      right = MAX (right, end);
      top = MIN (top, y);
      bottom = y + 1;
    }

  if (bottom > 0)
    paint.bounds = (SmRect) { left, top, right - left, bottom - top };

  return paint;
}

static gboolean
values_fit (const SmInspection *inspection, gint width, gint height)
{
  return inspection->reading.eight_bit && inspection->highest[0] < width &&
         inspection->highest[1] < height;
}

static void
settle (SmLookup              *lookup,
        const SmInspection    *inspection,
        const SmLookupOptions *options,
        gint                   width,
        gint                   height,
        const SmRect          *paint)
{
  const gint gradient[] = { options->gradient_width, options->gradient_height };
  gboolean   gradient_given = gradient[0] != SM_CODE_RANGE || gradient[1] != SM_CODE_RANGE;
  gboolean   paint_in_reach =
      MAX (paint->x + paint->width, paint->y + paint->height) <= SM_CODE_RANGE;

  /* On a skin of the codes' own range, both readings are one. */
  gboolean may_be_numbers =
      options->recorded_scaled ? width == SM_CODE_RANGE && height == SM_CODE_RANGE : paint_in_reach;

  *lookup = (SmLookup) {
    .reading = inspection->reading,
    .skin_size = { width, height },
    .texel_numbers =
        options->coordinates == SM_COORDINATES_AUTO
            ? ! gradient_given && may_be_numbers && values_fit (inspection, width, height)
            : options->coordinates == SM_COORDINATES_TEXEL,
    .repair = options->repair == SM_REPAIR_AUTO ? inspection->antialiased
                                                : options->repair == SM_REPAIR_ON,
    .sampling = options->sampling,
    .wrap = options->wrap,
    .downscale = MAX (options->downscale, 1),
    .frame_width = options->frame_width,
    .frame_height = options->frame_height,
  };

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat per_code =
          lookup->texel_numbers ? 1 : (gfloat) lookup->skin_size[axis] / gradient[axis];
      gboolean codes = lookup->texel_numbers || lookup->reading.eight_bit;

      lookup->scale[axis] = codes ? 255 * per_code : lookup->skin_size[axis];
      lookup->offset[axis] = codes ? per_code / 2 : 0;
    }

  if (options->origin == SM_ORIGIN_BOTTOM_LEFT)
    {
      lookup->scale[1] = -lookup->scale[1];
      lookup->offset[1] = height - lookup->offset[1];
    }

  if (options->sampling == SM_SAMPLING_AUTO)
    {
      lookup->crisp = ! inspection->antialiased && lookup->downscale == 1;
      lookup->sampling =
          lookup->crisp && lookup->texel_numbers ? SM_SAMPLING_NEAREST : SM_SAMPLING_ANISOTROPIC;
    }
}

void
sm_lookup_resolve_for_size (SmLookup              *lookup,
                            const SmInspection    *inspection,
                            const SmLookupOptions *options,
                            gint                   width,
                            gint                   height)
{
  settle (lookup, inspection, options, width, height, &(SmRect) { 0, 0, width, height });
}

gboolean
sm_lookup_equal (const SmLookup *a, const SmLookup *b)
{
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding, and no NaN */
  return memcmp (a, b, sizeof *a) == 0;
}

/* The share of lookups that find nothing, if the skin is @rect of @paint. */
static gfloat
empty_share (const SmInspection    *inspection,
             const SmLookupOptions *options,
             const Paint           *paint,
             const SmRect          *rect)
{
  SmRect   bounds = { paint->bounds.x - rect->x, paint->bounds.y - rect->y, paint->bounds.width,
                      paint->bounds.height };
  SmLookup lookup;
  gint     empty = 0;

  settle (&lookup, inspection, options, rect->width, rect->height, &bounds);
  for (gint i = 0; i < inspection->n_samples; i++)
    {
      gfloat position[2];

      empty += sm_sampler_locate (&lookup, inspection->samples[i][0], inspection->samples[i][1],
                                  position) &&
               ! is_painted (paint, rect->x + (gint) position[0], rect->y + (gint) position[1]);
    }

  return (gfloat) empty / MAX (inspection->n_samples, 1);
}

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
  Paint  paint = find_paint (layer, sm_raster_at (layer, layer->width - 1, layer->height - 1));
  SmRect place = { 0, 0, paint.bounds.width, paint.bounds.height };

  if (! inspection->has_background || paint.bounds.width == 0)
    return whole;

  if ((paint.bounds.x > 0 || paint.bounds.y > 0) &&
      ! (find_centered (whole.width, paint.bounds.x, paint.bounds.width, &place.x, &place.width) &&
         find_centered (whole.height, paint.bounds.y, paint.bounds.height, &place.y,
                        &place.height)))
    return whole;

  if (inspection->reading.eight_bit && ! options->recorded_scaled
          ? ! values_fit (inspection, place.width, place.height)
          : (place.width & (place.width - 1)) || (place.height & (place.height - 1)) ||
                MIN (place.width, place.height) < 32)
    return whole;

  if (inspection->reading.eight_bit && place.x == 0 && place.y == 0 &&
      MAX (place.width, place.height) <= SM_CODE_RANGE &&
      is_painted (&(Paint) { layer }, whole.width - 1, whole.height - 1))
    return MAX (whole.width, whole.height) > SM_CODE_RANGE ? place : whole;

  return empty_share (inspection, options, &paint, &whole) > MANY_EMPTY &&
                 empty_share (inspection, options, &paint, &place) < MANY_EMPTY / 2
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

static void
describe (const SmLookup *lookup, const SmInspection *inspection, SmReport *report)
{
  static const gchar *const curves[] = {
    [SM_TRANSFER_SRGB] = N_ ("sRGB curve undone"),
    [SM_TRANSFER_SRGB_EDGES] = N_ ("sRGB edges undone"),
    [SM_TRANSFER_LINEARIZED] = N_ ("linearization undone"),
  };
  static const gchar *const samplings[] = {
    [SM_SAMPLING_NEAREST] = N_ ("nearest sampling"),
    [SM_SAMPLING_BILINEAR] = N_ ("bilinear sampling"),
    [SM_SAMPLING_ANISOTROPIC] = N_ ("anisotropic sampling"),
  };
  const SmReading  *reading = &lookup->reading;
  g_autofree gchar *shrunk = g_strdup_printf (_ ("downscaled by %d"), lookup->downscale);
  const gchar      *findings[] = {
    reading->eight_bit
             ? inspection->antialiased ? _ ("Anti-aliased 8-bit map") : _ ("Hard-edged 8-bit map")
         : inspection->antialiased ? _ ("Anti-aliased high-precision map")
                                   : _ ("Hard-edged high-precision map"),
    lookup->texel_numbers ? _ ("texel coordinates") : _ ("scaled coordinates"),
    reading->coverage == SM_COVERAGE_ALPHA ? _ ("coverage from alpha") : NULL,
    reading->premultiplied ? _ ("premultiplied edges") : NULL,
    curves[reading->transfer] ? _ (curves[reading->transfer]) : NULL,
    reading->noise == 1 ? _ ("dither removed") : NULL,
    lookup->repair ? _ ("seams repaired") : NULL,
    lookup->crisp && lookup->sampling == SM_SAMPLING_ANISOTROPIC
        ? _ ("filtered only where the skin shrinks")
        : _ (samplings[lookup->sampling]),
    lookup->downscale > 1 ? shrunk : NULL,
  };
  g_autoptr (GString) line = g_string_new (findings[0]);

  for (gsize i = 1; i < G_N_ELEMENTS (findings); i++)
    if (findings[i])
      g_string_append_printf (line, ", %s", findings[i]);

  sm_report_note (report, "%s.", line->str);
}

/* A map rendered from a 64 or 128 gradient uses only a corner of a skin of another size. */
static gboolean
advise_on_gradient (const SmLookup     *lookup,
                    const SmInspection *inspection,
                    const Paint        *paint,
                    SmReport           *report,
                    SmRemedy           *remedy)
{
  gint     highest = MAX (inspection->highest[0], inspection->highest[1]);
  gint     side = highest < 64 ? 64 : 128;
  gboolean multiple =
      lookup->skin_size[0] % side == 0 && lookup->skin_size[1] % side == 0 &&
      MIN (paint->bounds.x + paint->bounds.width, paint->bounds.y + paint->bounds.height) > side;
  gboolean too_small = ! values_fit (inspection, lookup->skin_size[0], lookup->skin_size[1]);

  if (! lookup->reading.eight_bit || remedy->options.recorded_scaled || highest >= side ||
      highest < side / 2 || ! (multiple || too_small) ||
      remedy->options.coordinates != SM_COORDINATES_AUTO ||
      remedy->options.gradient_width != SM_CODE_RANGE ||
      remedy->options.gradient_height != SM_CODE_RANGE)
    return FALSE;

  sm_report_warn (
      report,
      _ ("The map stays below %d, so it reads only part of this %d × %d skin. If the skin was "
         "upscaled or shrunk, use scaled coordinates with a gradient of that size."),
      side, lookup->skin_size[0], lookup->skin_size[1]);
  remedy->label = _ ("Fi_x: Use the Whole Skin");
  remedy->options.coordinates = SM_COORDINATES_SCALED;
  remedy->options.gradient_width = remedy->options.gradient_height = side;

  return TRUE;
}

static void
advise_on_empty_texels (const SmLookup     *lookup,
                        const SmInspection *inspection,
                        const Paint        *paint,
                        SmReport           *report,
                        SmRemedy           *remedy)
{
  SmRect          whole = { 0, 0, paint->pixels->width, paint->pixels->height };
  SmLookupOptions other_range = remedy->options;
  SmLookupOptions other_origin = remedy->options;
  gfloat          share = empty_share (inspection, &remedy->options, paint, &whole);

  if (share <= MANY_EMPTY)
    return;

  sm_report_warn (report,
                  _ ("%d%% of the map lands on empty texels. Unless the skin is meant to be that "
                     "bare, check the skin layer, the coordinates and the origin."),
                  sm_round (100 * share));

  other_range.coordinates = lookup->texel_numbers ? SM_COORDINATES_SCALED : SM_COORDINATES_TEXEL;
  other_origin.origin =
      other_origin.origin == SM_ORIGIN_TOP_LEFT ? SM_ORIGIN_BOTTOM_LEFT : SM_ORIGIN_TOP_LEFT;

  if (empty_share (inspection, &other_range, paint, &whole) < share / 2)
    *remedy = (SmRemedy) { lookup->texel_numbers ? _ ("Fi_x: Use the Whole Skin")
                                                 : _ ("Fi_x: Use Texel Numbers"),
                           other_range };
  else if (empty_share (inspection, &other_origin, paint, &whole) < share / 2)
    *remedy = (SmRemedy) { _ ("Fi_x: Flip the Origin"), other_origin };
}

void
sm_lookup_resolve (SmLookup              *lookup,
                   const SmInspection    *inspection,
                   const SmLookupOptions *options,
                   const SmRaster        *skin,
                   SmReport              *report,
                   SmRemedy              *remedy)
{
  Paint    paint = find_paint (skin, NULL);
  SmRemedy advice = { NULL, *options };

  settle (lookup, inspection, options, skin->width, skin->height, &paint.bounds);
  describe (lookup, inspection, report);

  if (! advise_on_gradient (lookup, inspection, &paint, report, &advice))
    advise_on_empty_texels (lookup, inspection, &paint, report, &advice);

  if (remedy)
    *remedy = advice;
}
