/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/lookup.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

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
  return MAX (width, height) <= SM_MAX_SKIN_SIDE ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("The skin “%s” is %d × %d, and the limit is %d a side. Scale it down."), name,
                  width, height, SM_MAX_SKIN_SIDE);
}

/* Whether 8-bit codes are the skin's own columns and rows, where the user has not said. */
static gboolean
has_texel_numbers (const SmInspection *inspection, gint width, gint height, const SmRect *paint)
{
  gboolean paint_in_reach =
      MAX (paint->x + paint->width, paint->y + paint->height) <= SM_CODE_RANGE;

  /* On a skin of the codes' own range, both readings are one. */
  if (inspection->scaled)
    return inspection->reading.eight_bit && width == SM_CODE_RANGE && height == SM_CODE_RANGE &&
           ! inspection->addressing.never_stretch;

  if (inspection->recorded && inspection->addressing.skin_size[0] > 0)
    return inspection->reading.eight_bit && (inspection->addressing.never_stretch ||
                                             (width == inspection->addressing.skin_size[0] &&
                                              height == inspection->addressing.skin_size[1]));

  return paint_in_reach && sm_inspection_codes_fit (inspection, width, height);
}

void
sm_lookup_settle (SmLookup              *lookup,
                  const SmInspection    *inspection,
                  const SmLookupOptions *options,
                  gint                   width,
                  gint                   height,
                  const SmRect          *paint)
{
  const gint given[] = { options->gradient_width, options->gradient_height };
  gboolean   gradient_given = given[0] != SM_CODE_RANGE || given[1] != SM_CODE_RANGE;
  gboolean   recorded_texels =
      inspection->recorded && ! inspection->scaled && inspection->addressing.skin_size[0] > 0;
  const gint *gradient =
      recorded_texels && ! gradient_given ? inspection->addressing.skin_size : given;
  const gint *span =
      inspection->addressing.never_stretch && options->coordinates == SM_COORDINATES_AUTO
          ? inspection->addressing.skin_size
          : lookup->skin_size;

  *lookup = (SmLookup) {
    .reading = inspection->reading,
    .skin_size = { width, height },
    .texel_numbers = options->coordinates == SM_COORDINATES_AUTO
                         ? ! gradient_given && has_texel_numbers (inspection, width, height, paint)
                         : options->coordinates == SM_COORDINATES_TEXEL,
    .repair = options->repair == SM_REPAIR_AUTO ? inspection->antialiased
                                                : options->repair == SM_REPAIR_ON,
    .sampling = options->sampling,
    .wrap = options->wrap,
    .downscale = MAX (options->downscale, 1),
    .frame_width = options->frame_width,
    .frame_height = options->frame_height,
    .mending = &sm_mending,
    .shown = inspection->shown,
  };

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat   per_code = lookup->texel_numbers ? 1 : (gfloat) span[axis] / gradient[axis];
      gboolean codes = lookup->texel_numbers || lookup->reading.eight_bit;

      lookup->scale[axis] = codes ? 255 * per_code : span[axis];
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
  sm_lookup_settle (lookup, inspection, options, width, height, &(SmRect) { 0, 0, width, height });
}

gboolean
sm_lookup_equal (const SmLookup *a, const SmLookup *b)
{
  for (gint axis = 0; axis < 2; axis++)
    if (a->skin_size[axis] != b->skin_size[axis] || a->scale[axis] != b->scale[axis] ||
        a->offset[axis] != b->offset[axis])
      return FALSE;

  return sm_reading_equal (&a->reading, &b->reading) && a->texel_numbers == b->texel_numbers &&
         a->repair == b->repair && a->sampling == b->sampling && a->crisp == b->crisp &&
         a->wrap == b->wrap && a->downscale == b->downscale && a->frame_width == b->frame_width &&
         a->frame_height == b->frame_height && a->mending == b->mending &&
         memcmp (a->shown.codes, b->shown.codes, sizeof a->shown.codes) == 0;
}
