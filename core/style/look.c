/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/look.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIELD(name) offsetof (SmStyleOptions, name)

#define PIXEL_ART_BANDS 4

const SmChoice sm_style_choices[] = {
  { "auto", N_ ("The map’s or character’s own") },
  { "plain", N_ ("Plain") },
  { "pixel-art", N_ ("Pixel art") },
  { NULL },
};

static const SmChoice outline_choices[] = {
  { "auto", N_ ("Default") },
  { "none", N_ ("None") },
  { "outer", N_ ("Around the sprite") },
  { "full", N_ ("Around and between parts") },
  { NULL },
};

const SmOption sm_style_options[] = {
  { "style", N_ ("St_yle"),
    N_ ("Pixel art has hard edges, banded light, an outline and few colors. Automatic is what the "
        "map records, or plain"),
    SM_OPTION_CHOICE, FIELD (style), sm_style_choices },
  { "outline", N_ ("Outline"),
    N_ ("One pixel wide. Full adds lines where one part lies in front of another"),
    SM_OPTION_CHOICE, FIELD (outline), outline_choices },
  { "bands", N_ ("Bands of light"),
    N_ ("How many steps there are from light to dark. 0 takes the style’s default. 1 is unlit, for "
        "games that light the normals themselves"),
    SM_OPTION_INT, FIELD (bands), .maximum = SM_MAX_BANDS, .unset = N_ ("Default") },
  { "light-angle", N_ ("Light angle"),
    N_ ("Degrees counterclockwise from the screen’s right; −1 is from the upper left"),
    SM_OPTION_ANGLE, FIELD (light_angle), .minimum = -1, .maximum = 360, .initial = -1,
    .unset = N_ ("Upper left") },
  { "light-height", N_ ("Light height"),
    N_ ("Degrees up from the screen toward the viewer; −1 takes the style’s default"),
    SM_OPTION_ANGLE, FIELD (light_height), .minimum = -1, .maximum = 90, .initial = -1,
    .unset = N_ ("Default") },
  { "palette", N_ ("Palette"), N_ ("The result has only this palette’s colors"), SM_OPTION_PALETTE,
    FIELD (palette) },
  { "colors", N_ ("Colors"),
    N_ ("At most this many colors in all frames, outline included; 0 is up to 48 for pixel art, "
        "and otherwise any number"),
    SM_OPTION_INT, FIELD (colors), .maximum = SM_MAX_COLORS, .unset = N_ ("Default") },
  { NULL },
};

SmLook
sm_style_settle (const SmStyleOptions *options, const SmRecord *record)
{
  gboolean recorded =
      record && g_strcmp0 (record->style, sm_style_choices[SM_STYLE_PIXEL_ART].nick) == 0;
  SmLook look = {
    .pixel_art = options->style == SM_STYLE_AUTO ? recorded : options->style == SM_STYLE_PIXEL_ART,
    .outline = options->outline,
    .bands = options->bands,
    .aimed = options->light_angle.given || options->light_height.given,
    .palette = options->palette,
    .colors = options->colors,
  };
  gdouble angle = options->light_angle.given ? options->light_angle.degrees : SM_LIGHT_ANGLE;
  gdouble height = options->light_height.given ? options->light_height.degrees : SM_LIGHT_HEIGHT;

  if (look.outline == SM_OUTLINE_AUTO)
    look.outline = look.pixel_art ? SM_OUTLINE_FULL : SM_OUTLINE_NONE;
  if (look.pixel_art && look.bands == 0)
    look.bands = PIXEL_ART_BANDS;

  if (options->cast)
    *(look.pixel_art ? &look.cast : &look.palette) = options->cast;

  look.lit = look.bands > 1 || (look.bands == 0 && look.aimed);
  look.light[0] = cos (angle * G_PI / 180) * cos (height * G_PI / 180);
  look.light[1] = sin (angle * G_PI / 180) * cos (height * G_PI / 180);
  look.light[2] = sin (height * G_PI / 180);

  return look;
}

gboolean
sm_look_is_plain (const SmLook *look)
{
  return ! look->pixel_art && look->outline == SM_OUTLINE_NONE && ! look->lit && look->bands == 0 &&
         ! look->palette && look->colors == 0;
}
