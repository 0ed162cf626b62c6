/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/advice.h"

#include <glib/gi18n-lib.h>

#include "core/lookup/plan/painted.h"

/* As a share of the skin: how far short of a large map's border its sampled blocks may stop. */
#define UNSAMPLED_MARGIN 0.05f

void
sm_inspection_warn (const SmInspection *inspection, gboolean maybe_converted, SmReport *report)
{
  static const gchar *const damages[] = {
    [SM_DAMAGE_EMPTY] = N_ ("The map is empty: every pixel is black or transparent. Check that the "
                            "right layer is the map."),
    [SM_DAMAGE_GRAY] = N_ ("The map holds only grays, so it has no coordinates. Check that the "
                           "right layer is the map."),
    [SM_DAMAGE_FAINT] = N_ ("The map’s blue is so faint that the sprite can hardly be seen. If "
                            "blue is not meant as its opacity, set Coverage to Alpha."),
    [SM_DAMAGE_SECOND_MAP] = N_ ("The map’s blue and alpha seem to hold a second map. Read as "
                                 "opacity, they fade the result: set Coverage to None."),
    [SM_DAMAGE_JPEG] = N_ ("The map has been through JPEG or another lossy format, which cannot be "
                           "undone. Render it again as PNG."),
    [SM_DAMAGE_TONE_MAPPED] =
        N_ ("The map seems to have been rendered through AgX or Filmic, which cannot be undone. In "
            "Blender, set Color Management > View Transform to Raw and render again."),
    [SM_DAMAGE_MAYBE_TONE_MAPPED] =
        N_ ("The map’s blue never reaches its maximum. Unless the sprite is meant to be "
            "translucent, the cause may be Filmic or AgX: render with the Raw view transform."),
    [SM_DAMAGE_COLOR_CONVERTED] =
        N_ ("The map seems to have been converted to another color profile, which cannot be "
            "undone. Open its file again, and keep its profile if GIMP asks."),
  };
  const SmCurveVerdict *verdict = &inspection->curve;
  SmTransfer            suspected = inspection->curve_given ? SM_TRANSFER_AUTO : verdict->other;
  SmTransfer            curve = suspected ? suspected : inspection->reading.transfer;

  /* The curve comes first, since a dialog shows the first warning beside its Fix. */
  if (suspected && verdict->likely == SM_TRANSFER_SRGB)
    sm_report_warn (report, _ ("The map was rendered through an sRGB curve, and can be read in two "
                               "ways. If the skin lands in the wrong places, set Tone curve to "
                               "“sRGB on edges”, or render with the Raw view transform."));
  else if (suspected && verdict->likely == SM_TRANSFER_SRGB_EDGES)
    sm_report_warn (report, _ ("The map was rendered through an sRGB curve, and can be read in two "
                               "ways. If the skin lands in the wrong places, set Tone curve to "
                               "“sRGB”, or render with the Raw view transform."));
  else if (suspected == SM_TRANSFER_SRGB)
    sm_report_warn (
        report,
        _ ("The map may carry an sRGB curve; its values were left alone. If the skin lands in the "
           "wrong places, set Tone curve to sRGB, or render with the Raw view transform."));
  else if (suspected == SM_TRANSFER_LINEARIZED)
    sm_report_warn (report, _ ("The map may have been linearized; its values were left alone. If "
                               "the skin lands in the wrong places, set Tone curve to Linearized, "
                               "or render with the gradient as Non-Color."));
  else if (verdict->unchecked && ! inspection->curve_given)
    sm_report_note (report, _ ("The map shows too little of its layout to rule out a curve. If the "
                               "skin lands in the wrong places, try another Tone curve."));

  if (inspection->damage != SM_DAMAGE_NONE)
    sm_report_warn (report, "%s", _ (damages[inspection->damage]));
  else if (inspection->mostly_seams)
    sm_report_warn (
        report,
        _ ("The map’s UV islands are too small for its anti-aliasing to be mended well. Render it "
           "at four times the size, with no anti-aliasing and the Raw view transform."));

  if (maybe_converted && (inspection->damage == SM_DAMAGE_COLOR_CONVERTED ||
                          inspection->reading.transfer == SM_TRANSFER_SRGB ||
                          curve == SM_TRANSFER_SRGB || curve == SM_TRANSFER_LINEARIZED))
    sm_report_warn (report,
                    _ ("Open as Layers converts a map to the image’s profile and precision, and "
                       "may have changed this one. Open the map as an image of its own."));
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
    inspection->recorded ? _ ("read as recorded") : NULL,
    lookup->texel_numbers ? _ ("pixel numbers as coordinates") : _ ("scaled coordinates"),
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
                    const SmPainted    *paint,
                    SmReport           *report,
                    SmRemedy           *remedy)
{
  gint     highest = MAX (inspection->highest[0], inspection->highest[1]);
  gint     side = highest < 64 ? 64 : 128;
  gboolean multiple =
      lookup->skin_size[0] % side == 0 && lookup->skin_size[1] % side == 0 &&
      MIN (paint->bounds.x + paint->bounds.width, paint->bounds.y + paint->bounds.height) > side;
  gboolean too_small =
      ! sm_inspection_codes_fit (inspection, lookup->skin_size[0], lookup->skin_size[1]);

  if (! lookup->reading.eight_bit || inspection->scaled ||
      inspection->addressing.skin_size[0] > 0 || highest >= side || highest < side / 2 ||
      ! (multiple || too_small) || remedy->options.coordinates != SM_COORDINATES_AUTO ||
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

/* Whether the rectangle around the map's samples comes near any of the paint. */
static gboolean
reaches_paint (const SmLookup *lookup, const SmInspection *inspection, const SmRect *paint)
{
  const gint starts[] = { paint->x, paint->y }, sizes[] = { paint->width, paint->height };

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat   margin = UNSAMPLED_MARGIN * lookup->skin_size[axis];
      gboolean before_end = FALSE, after_start = FALSE;

      for (gint i = 0; i < inspection->n_samples; i++)
        {
          gfloat place = inspection->samples[i][axis] * lookup->scale[axis] + lookup->offset[axis];

          before_end |= place < starts[axis] + sizes[axis] + margin;
          after_start |= place > starts[axis] - margin;
        }
      if (sizes[axis] == 0 || ! before_end || ! after_start)
        return FALSE;
    }

  return TRUE;
}

static void
advise_on_empty_texels (const SmLookup     *lookup,
                        const SmInspection *inspection,
                        const SmPainted    *paint,
                        SmReport           *report,
                        SmRemedy           *remedy)
{
  SmRect          whole = { 0, 0, paint->pixels->width, paint->pixels->height };
  SmLookupOptions other_range = remedy->options;
  SmLookupOptions other_origin = remedy->options;
  gfloat          share = sm_painted_empty_share (inspection, &remedy->options, paint, &whole);

  /* A learned map reads outfits, which leave most of the body bare. */
  if (share <= SM_MANY_EMPTY || inspection->addressing.never_stretch)
    return;

  /* A gradient or a warp moves a whole picture, whose empty texels are only its background. */
  if (! inspection->antialiased && (inspection->seamless || ! inspection->has_background) &&
      reaches_paint (lookup, inspection, &paint->bounds))
    return;

  sm_report_warn (
      report,
      _ ("%d%% of the map lands where the skin is transparent. Unless it is meant to be that "
         "bare, check the skin layer, the coordinates and the origin."),
      sm_round (100 * share));

  other_range.coordinates = lookup->texel_numbers ? SM_COORDINATES_SCALED : SM_COORDINATES_TEXEL;
  other_origin.origin =
      other_origin.origin == SM_ORIGIN_TOP_LEFT ? SM_ORIGIN_BOTTOM_LEFT : SM_ORIGIN_TOP_LEFT;

  if (sm_painted_empty_share (inspection, &other_range, paint, &whole) < share / 2)
    *remedy = (SmRemedy) { lookup->texel_numbers ? _ ("Fi_x: Use the Whole Skin")
                                                 : _ ("Fi_x: Use Pixel Numbers"),
                           other_range };
  else if (sm_painted_empty_share (inspection, &other_origin, paint, &whole) < share / 2)
    *remedy = (SmRemedy) { _ ("Fi_x: Flip the Origin"), other_origin };
}

/* The cure for what sm_inspection_warn() says first. That takes the place of any other, and the way
 * back from a chosen curve is offered only where there is none. */
static void
advise_on_reading (const SmInspection *inspection, const SmLookupOptions *options, SmRemedy *remedy)
{
  const SmCurveVerdict *curve = &inspection->curve;
  SmRemedy              cure = { NULL, *options };

  if (inspection->damage == SM_DAMAGE_SECOND_MAP)
    {
      cure.label = _ ("Fi_x: Ignore Blue and Alpha");
      cure.options.coverage = SM_COVERAGE_NONE;
    }
  else if (inspection->damage == SM_DAMAGE_FAINT)
    {
      cure.label = _ ("Fi_x: Ignore Blue");
      cure.options.coverage = SM_COVERAGE_ALPHA;
    }
  else if (curve->other && ! (inspection->curve_given && remedy->label))
    {
      cure.label = _ ("Fi_x: Try the Other Curve");
      cure.options.transfer =
          inspection->reading.transfer == curve->other ? curve->likely : curve->other;
    }

  if (cure.label)
    *remedy = cure;
}

void
sm_lookup_resolve (SmLookup              *lookup,
                   const SmInspection    *inspection,
                   const SmLookupOptions *options,
                   const SmRaster        *skin,
                   SmReport              *report,
                   SmRemedy              *remedy)
{
  SmPainted paint = sm_painted_find (skin, NULL);
  SmRemedy  advice = { NULL, *options };

  sm_lookup_settle (lookup, inspection, options, skin->width, skin->height, &paint.bounds);
  describe (lookup, inspection, report);

  if (! advise_on_gradient (lookup, inspection, &paint, report, &advice))
    advise_on_empty_texels (lookup, inspection, &paint, report, &advice);
  advise_on_reading (inspection, options, &advice);

  if (remedy)
    *remedy = advice;
}

const gchar *
sm_lookup_summarize (const SmLookup *lookup, const SmInspection *inspection)
{
  if (inspection->damage != SM_DAMAGE_NONE)
    return _ ("This map cannot give a true picture.");
  if (inspection->antialiased && ! lookup->repair)
    return _ ("Specks may show where parts meet. To remove them, turn on Repair seams.");
  if (lookup->reading.transfer != SM_TRANSFER_NONE)
    return _ ("Ready. The renderer changed this map’s colors, and that was undone. The Raw view "
              "transform gives a sharper result.");
  if (lookup->repair && lookup->downscale == 1)
    return _ ("Ready. The map’s soft edges were repaired. For the cleanest result, render it four "
              "times as large with no anti-aliasing.");

  return _ ("Ready. The skin fits the map.");
}
