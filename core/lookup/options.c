/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/options.h"

#include <glib/gi18n-lib.h>

#define FIELD(name) offsetof (SmLookupOptions, name)

static const SmChoice coordinates_choices[] = {
  { "auto", N_ ("Automatic") },
  { "texel", N_ ("Pixel numbers") },
  { "scaled", N_ ("Scaled to the skin") },
  { NULL },
};

static const SmChoice skin_bounds_choices[] = {
  { "auto", N_ ("Automatic") },
  { "layer", N_ ("Layer") },
  { "canvas", N_ ("Canvas") },
  { NULL },
};

const SmChoice sm_origin_choices[] = {
  { "top-left", N_ ("Top left") },
  { "bottom-left", N_ ("Bottom left") },
  { NULL },
};

static const SmChoice coverage_choices[] = {
  { "auto", N_ ("Automatic") },
  { "blue", N_ ("Blue") },
  { "alpha", N_ ("Alpha") },
  { "none", N_ ("None") },
  { NULL },
};

static const SmChoice edges_choices[] = {
  { "auto", N_ ("Automatic") },
  { "straight", N_ ("Straight") },
  { "premultiplied", N_ ("Premultiplied") },
  { NULL },
};

static const SmChoice transfer_choices[] = {
  { "auto", N_ ("Automatic") },
  { "none", N_ ("None") },
  { "srgb", N_ ("sRGB") },
  { "srgb-edges", N_ ("sRGB on edges") },
  { "linearized", N_ ("Linearized") },
  { NULL },
};

static const SmChoice repair_choices[] = {
  { "auto", N_ ("Automatic") },
  { "on", N_ ("On") },
  { "off", N_ ("Off") },
  { NULL },
};

static const SmChoice sampling_choices[] = {
  { "auto", N_ ("Automatic") },
  { "nearest", N_ ("Nearest") },
  { "bilinear", N_ ("Bilinear") },
  { "anisotropic", N_ ("Anisotropic") },
  { NULL },
};

static const SmChoice wrap_choices[] = {
  { "transparent", N_ ("Transparent") },
  { "clamp", N_ ("Clamp") },
  { "repeat", N_ ("Repeat") },
  { "mirror", N_ ("Mirror") },
  { NULL },
};

const SmOption sm_lookup_options[] = {
  { "coordinates", N_ ("Coordinates"),
    N_ ("Whether red and green are the skin’s column and row, or span the whole skin whatever its "
        "size"),
    SM_OPTION_CHOICE, FIELD (coordinates), coordinates_choices },
  { "skin-bounds", N_ ("Skin bounds"),
    N_ ("Whether the skin ends at the edges of its layer or of its canvas. Automatic takes the "
        "layer if it is in the map’s image, and otherwise the canvas"),
    SM_OPTION_CHOICE, FIELD (skin_bounds), skin_bounds_choices },
  { "gradient-width", N_ ("Gradient width"),
    N_ ("For a scaled 8-bit map, the width of the gradient that was rendered"), SM_OPTION_INT,
    FIELD (gradient_width), .minimum = 1, .maximum = SM_CODE_RANGE, .initial = SM_CODE_RANGE },
  { "gradient-height", N_ ("Gradient height"),
    N_ ("For a scaled 8-bit map, the height of the gradient that was rendered"), SM_OPTION_INT,
    FIELD (gradient_height), .minimum = 1, .maximum = SM_CODE_RANGE, .initial = SM_CODE_RANGE },
  { "origin", N_ ("Origin"),
    N_ ("Where green is 0. Bottom left suits Blender’s UV pass and Nuke’s ST maps"),
    SM_OPTION_CHOICE, FIELD (origin), sm_origin_choices },
  { "coverage", N_ ("Coverage"),
    N_ ("The channel that holds the sprite’s opacity. Automatic is blue times alpha, or alpha "
        "where there is no blue"),
    SM_OPTION_CHOICE, FIELD (coverage), coverage_choices },
  { "edges", N_ ("Edges"),
    N_ ("Choose Premultiplied for a map with soft edges that was rendered on black, since that "
        "darkens red and green at the edges"),
    SM_OPTION_CHOICE, FIELD (edges), edges_choices },
  { "transfer", N_ ("Tone curve"),
    N_ ("The tone curve that the renderer applied to the map, which Skinmap must undo"),
    SM_OPTION_CHOICE, FIELD (transfer), transfer_choices },
  { "repair", N_ ("Repair seams"),
    N_ ("Remove the specks that anti-aliasing leaves where two parts meet"), SM_OPTION_CHOICE,
    FIELD (repair), repair_choices },
  { "sampling", N_ ("Sampling"),
    N_ ("Nearest keeps the skin’s exact colors. The others blend neighboring pixels, for a smooth "
        "look"),
    SM_OPTION_CHOICE, FIELD (sampling), sampling_choices },
  { "wrap", N_ ("Outside the skin"),
    N_ ("What to show where the map points beyond the skin’s edge"), SM_OPTION_CHOICE, FIELD (wrap),
    wrap_choices },
  { "downscale", N_ ("Downscale by"),
    N_ ("Shrink the result by this factor. 0 uses the supersampling that the map records, or 1"),
    SM_OPTION_INT, FIELD (downscale), .maximum = SM_MAX_DOWNSCALE, .unset = N_ ("Auto") },
  { "frame-width", N_ ("Frame width"),
    N_ ("The size of one frame in the map’s pixels, so that frames do not bleed into each other. 0 "
        "uses what the map records"),
    SM_OPTION_INT, FIELD (frame_width), .maximum = 524288, .unset = N_ ("Auto") },
  { "frame-height", N_ ("Frame height"),
    N_ ("The size of one frame in the map’s pixels, so that frames do not bleed into each other. 0 "
        "uses what the map records"),
    SM_OPTION_INT, FIELD (frame_height), .maximum = 524288, .unset = N_ ("Auto") },
  { NULL },
};

void
sm_lookup_options_init (SmLookupOptions *options)
{
  *options = (SmLookupOptions) { 0 };
  sm_options_init (sm_lookup_options, options);
}

void
sm_lookup_options_complete (SmLookupOptions *options, const SmCharacter *character)
{
  const SmRecord *record = character->record;

  /* Pictures of their own are the frames, unless the size that was asked for cuts each evenly. */
  for (guint i = 0; character->pictures && i < character->pictures->len; i++)
    {
      SmRect place, rect = sm_character_get_picture (character, i, FALSE, &place);

      if (options->frame_width &&
          (rect.x % options->frame_width || rect.width % options->frame_width))
        options->frame_width = 0;
      if (options->frame_height &&
          (rect.y % options->frame_height || rect.height % options->frame_height))
        options->frame_height = 0;
    }

  if (options->downscale == 0)
    options->downscale = MAX (record->sheet.supersample, 1);
  if (options->frame_width == 0)
    options->frame_width = record->sheet.frame_width;
  if (options->frame_height == 0)
    options->frame_height = record->sheet.frame_height;
  if (options->sampling == SM_SAMPLING_AUTO && record->addressing.whole_texels)
    options->sampling = SM_SAMPLING_NEAREST;
}
