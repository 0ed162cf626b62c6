/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/settings.h"

#include <glib/gi18n-lib.h>

#define PIXEL_ART_SUPERSAMPLE 4

static const SmChoice depths[] = { { "16", N_ ("16-bit") }, { "8", N_ ("8-bit") }, { NULL } };

static const SmChoice layouts[] = {
  { "sheet", N_ ("One sheet") },
  { "layers", N_ ("One layer per frame") },
  { NULL },
};

static const SmChoice materials[] = {
  { "separate", N_ ("Each in its own region") },
  { "shared", N_ ("All on the whole skin") },
  { NULL },
};

static const SmChoice pivots[] = { { "center", N_ ("Center") }, { "feet", N_ ("Feet") }, { NULL } };

static const SmChoice styles[] = {
  { "plain", N_ ("Plain") },
  { "pixel-art", N_ ("Pixel art") },
  { NULL },
};

#define FIELD(name) G_STRUCT_OFFSET (SmRenderSettings, name)

const SmOption sm_render_options[] = {
  { "width", N_ ("_Width"), N_ ("The width of one frame of the finished sprite, in pixels"),
    SM_OPTION_INT, FIELD (width), .minimum = 1, .maximum = 4096, .initial = 128 },
  { "height", N_ ("Hei_ght"), N_ ("The height of one frame of the finished sprite, in pixels"),
    SM_OPTION_INT, FIELD (height), .minimum = 1, .maximum = 4096, .initial = 128 },
  { "directions", N_ ("Directio_ns"), N_ ("How many views, evenly spaced around the model"),
    SM_OPTION_INT, FIELD (directions), .minimum = 1, .maximum = SM_MAX_DIRECTIONS, .initial = 1 },
  { "yaw", N_ ("_Yaw"), N_ ("Degrees around the model for the first direction; 0 is its front"),
    SM_OPTION_DOUBLE, FIELD (yaw), .minimum = -360, .maximum = 360 },
  { "pitch", N_ ("Pitch"), N_ ("Degrees above the horizon; 90 looks straight down"),
    SM_OPTION_DOUBLE, FIELD (pitch), .minimum = -90, .maximum = 90 },
  { "supersample", N_ ("S_upersample"),
    N_ ("Render this many times larger: 1 for hard edges, 4 for smooth ones"), SM_OPTION_INT,
    FIELD (supersample), .minimum = 1, .maximum = 8, .initial = 1 },
  { "depth", N_ ("Color depth"), N_ ("8 bits are enough for skins up to 256 × 256"),
    SM_OPTION_CHOICE, FIELD (depth), depths },
  { "layout", N_ ("Layout"), N_ ("A sheet has a row for each direction"), SM_OPTION_CHOICE,
    FIELD (layout), layouts },
  { "shading", N_ ("Shading pass"), N_ ("Also render light and shade, for Apply Skin to use"),
    SM_OPTION_BOOLEAN, FIELD (shading) },
  { "materials", N_ ("Materials"), N_ ("How several materials divide the skin"), SM_OPTION_CHOICE,
    FIELD (materials), materials },
  { NULL },
};

const SmOption sm_pivot_options[] = {
  { "pivot", N_ ("Pivot"),
    N_ ("Feet keeps the model’s origin on one whole pixel in every frame and direction"),
    SM_OPTION_CHOICE, FIELD (pivot), pivots },
  { "pivot-x", N_ ("Pivot X"),
    N_ ("Where the feet stand, in pixels from the frame’s left. −1 lets Skinmap choose"),
    SM_OPTION_INT, FIELD (pivot_x), .minimum = -1, .maximum = 4096, .initial = -1,
    .unset = N_ ("Fit") },
  { "pivot-y", N_ ("Pivot Y"),
    N_ ("Where the feet stand, in pixels from the frame’s top. −1 lets Skinmap choose"),
    SM_OPTION_INT, FIELD (pivot_y), .minimum = -1, .maximum = 4096, .initial = -1,
    .unset = N_ ("Fit") },
  { "pixels-per-unit", N_ ("Pixels per unit"),
    N_ ("Give a cast of characters the same scale, so that they match; 0 to fit the frame"),
    SM_OPTION_DOUBLE, FIELD (pixels_per_unit), .maximum = 100000, .unset = N_ ("Fit") },
  { NULL },
};

const SmOption sm_pass_options[] = {
  { "normals", N_ ("Normals"),
    N_ ("Also render which way each surface faces, for light here or in the game"),
    SM_OPTION_BOOLEAN, FIELD (normals) },
  { "shadow", N_ ("Ground shadow"),
    N_ ("Also render a shadow on the ground, which becomes a layer of its own"), SM_OPTION_BOOLEAN,
    FIELD (shadow) },
  { "style", N_ ("S_tyle"),
    N_ ("Pixel art also renders the light and depth that it needs, and becomes the default style "
        "for this map"),
    SM_OPTION_CHOICE, FIELD (style), styles },
  { NULL },
};

SmRenderSettings
sm_render_settings_settle (const SmRenderSettings *settings)
{
  SmRenderSettings settled = *settings;

  if (MAX (settled.pivot_x, settled.pivot_y) >= 0)
    settled.pivot = SM_PIVOT_FEET;

  if (settled.style == SM_RENDER_STYLE_PIXEL_ART)
    {
      settled.supersample = MAX (settled.supersample, PIXEL_ART_SUPERSAMPLE);
      settled.depth = SM_RENDER_DEPTH_16;
      settled.normals = TRUE;
    }

  return settled;
}

/* Depth stacks gear, and with normals it finds the lines where one part lies before another. */
guint
sm_render_settings_passes (const SmRenderSettings *settings, gint n_pieces)
{
  return (n_pieces > 1 || settings->normals ? 1u << SM_PASS_DEPTH : 0) |
         (settings->normals ? 1u << SM_PASS_NORMALS : 0) |
         (settings->shading ? 1u << SM_PASS_SHADING : 0) |
         (settings->shadow ? 1u << SM_PASS_SHADOW : 0);
}

SmDepth
sm_render_settings_depth (const SmRenderSettings *settings, SmPass pass)
{
  gboolean chosen = pass == SM_PASS_MAP || pass == SM_PASS_NORMALS;

  return chosen && settings->depth == SM_RENDER_DEPTH_16 ? SM_DEPTH_U16 : SM_DEPTH_U8;
}

gdouble
sm_render_settings_yaw (const SmRenderSettings *settings, gint direction)
{
  return settings->yaw + 360.0 * direction / settings->directions;
}
