/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/settings.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/sheet/grid.h"

#define MAX_SIDE       524288 /* GIMP's own limit */
#define MAX_MEGAPIXELS 1024
#define MAX_FRAME_SIDE 16384 /* supersampled */
#define MAX_LAYERS     4096
#define WRAP_WIDTH     8192 /* before supersampling; the widest texture that most engines take */

static const SmChoice depths[] = { { "16", N_ ("16-bit") }, { "8", N_ ("8-bit") }, { NULL } };

static const SmChoice layouts[] = {
  { "sheet", N_ ("One sheet") },
  { "layers", N_ ("One layer a frame") },
  { NULL },
};

static const SmChoice materials[] = {
  { "separate", N_ ("A region each") },
  { "shared", N_ ("All on the whole skin") },
  { NULL },
};

#define FIELD(name) G_STRUCT_OFFSET (SmRenderSettings, name)

const SmOption sm_render_options[] = {
  { "width", N_ ("_Width"), N_ ("The width of one frame of the finished sprite, in pixels"),
    SM_OPTION_INT, FIELD (width), .minimum = 1, .maximum = 4096, .initial = 128 },
  { "height", N_ ("Hei_ght"), N_ ("The height of one frame of the finished sprite, in pixels"),
    SM_OPTION_INT, FIELD (height), .minimum = 1, .maximum = 4096, .initial = 128 },
  { "directions", N_ ("Directio_ns"), N_ ("How many views, evenly spaced around the model"),
    SM_OPTION_INT, FIELD (directions), .minimum = 1, .maximum = 16, .initial = 1 },
  { "yaw", N_ ("_Yaw"), N_ ("Degrees around the model for the first direction; 0 is its front"),
    SM_OPTION_DOUBLE, FIELD (yaw), .minimum = -360, .maximum = 360 },
  { "pitch", N_ ("_Pitch"), N_ ("Degrees above the horizon; 90 looks straight down"),
    SM_OPTION_DOUBLE, FIELD (pitch), .minimum = -90, .maximum = 90 },
  { "supersample", N_ ("S_upersample"),
    N_ ("Render this many times larger: 1 for pixel art, 4 for smooth edges"), SM_OPTION_INT,
    FIELD (supersample), .minimum = 1, .maximum = 8, .initial = 1 },
  { "depth", N_ ("Depth"), N_ ("8 bits are enough for skins up to 256 × 256"), SM_OPTION_CHOICE,
    FIELD (depth), depths },
  { "layout", N_ ("Layout"), N_ ("A sheet has a row for each direction"), SM_OPTION_CHOICE,
    FIELD (layout), layouts },
  { "shading", N_ ("Shading pass"), N_ ("Also render light and shade, for Apply Skin to use"),
    SM_OPTION_BOOLEAN, FIELD (shading) },
  { "materials", N_ ("Materials"), N_ ("How several materials divide the skin"), SM_OPTION_CHOICE,
    FIELD (materials), materials },
  { NULL },
};

gdouble
sm_render_settings_yaw (const SmRenderSettings *settings, gint direction)
{
  return settings->yaw + 360.0 * direction / settings->directions;
}

gboolean
sm_render_settings_lay_out (const SmRenderSettings *settings,
                            gint                    n_frames,
                            gdouble                 fps,
                            SmSheet                *sheet,
                            GError                **error)
{
  gboolean layers = settings->layout == SM_LAYOUT_LAYERS;
  gint64   width = settings->width * settings->supersample;
  gint64   height = settings->height * settings->supersample;
  gint64   cells = (gint64) n_frames * settings->directions;
  gint64   columns =
      settings->directions > 1 ? n_frames : MIN (n_frames, WRAP_WIDTH / settings->width);
  gint64  rows = (cells + columns - 1) / columns;
  gdouble megapixels = (gdouble) cells * width * height / (1 << 20);

  if (MAX (width, height) > MAX_FRAME_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("A supersampled frame can be at most %d pixels wide or high. "
                       "Lower the size or the supersampling."),
                    MAX_FRAME_SIDE);
  if (megapixels > MAX_MEGAPIXELS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The map would have %.0f megapixels, and the limit is %d. "
                       "Lower the size, supersampling, directions or frames."),
                    megapixels, MAX_MEGAPIXELS);
  if (layers && cells > MAX_LAYERS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The map would pass the limit of %d layers. "
                       "Render a sheet, or fewer directions or frames."),
                    MAX_LAYERS);
  if (! layers && MAX (columns * width, rows * height) > MAX_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The sheet would pass GIMP’s limit of %d pixels a side. "
                       "Lower the size, supersampling or frames."),
                    MAX_SIDE);

  *sheet = (SmSheet) {
    .width = layers ? width : columns * width,
    .height = layers ? height : rows * height,
    .frame_width = width,
    .frame_height = height,
    .frame_count = layers ? 1 : cells,
    .supersample = settings->supersample,
    .fps = fps,
    .scaled = TRUE,
  };

  return TRUE;
}

SmRect
sm_render_settings_cell (const SmRenderSettings *settings, const SmSheet *sheet, gint cell)
{
  return sm_grid_frame (sheet, settings->layout == SM_LAYOUT_LAYERS ? 0 : cell, 1);
}
