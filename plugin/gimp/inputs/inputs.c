/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/detect/likeness.h"
#include "core/lookup/plan/find-skin.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* Enough points to tell a map by. */
#define SAMPLE_SIDE 48

const SmChoice sm_follow_choices[] = {
  { "auto", N_ ("Automatic") },
  { "image", N_ ("The skin’s visible image") },
  { "layer", N_ ("The layer or group alone") },
  { NULL },
};

gboolean
sm_follows_image (SmFollow follow, GimpDrawable *skin, GimpDrawable *map)
{
  if (follow != SM_FOLLOW_AUTO)
    return follow == SM_FOLLOW_IMAGE;

  return gimp_item_get_image (GIMP_ITEM (skin)) != gimp_item_get_image (GIMP_ITEM (map));
}

SmCharacter *
sm_inputs_read_character (const SmInputs *inputs, SmJoin join, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (&inputs->picked, report, error);

  return layers ? sm_sheet_layers_read (layers, join, inputs->options.lookup.downscale, NULL,
                                        report, error)
                : NULL;
}

void
sm_skin_input_clear (SmSkinInput *skin)
{
  g_clear_pointer (&skin->pixels, sm_raster_unref);
}

static gfloat
rate_as_map (const SmRaster *skin)
{
  g_autoptr (SmRaster) sample = sm_raster_new (MIN (skin->width, SAMPLE_SIDE),
                                               MIN (skin->height, SAMPLE_SIDE), skin->depth, NULL);

  for (gint y = 0; sample && y < sample->height; y++)
    for (gint x = 0; x < sample->width; x++)
      memcpy (sm_raster_at (sample, x, y),
              sm_raster_at (skin, (2 * x + 1) * skin->width / (2 * sample->width),
                            (2 * y + 1) * skin->height / (2 * sample->height)),
              sm_depth_pixel_size (skin->depth));

  return sample ? sm_map_likeness (sample) : 0;
}

/* The skin is at hand, so it is asked first. The warning leads, since it explains any others. */
static gboolean
warn_if_swapped (const SmInputs *inputs, const SmRaster *skin, SmReport *report)
{
  g_autofree gchar *map_name = NULL;
  g_autofree gchar *skin_name = NULL;

  if (rate_as_map (skin) <= SM_PROBABLY_MAP ||
      sm_drawable_map_likeness (inputs->picked.map) > SM_PROBABLY_MAP)
    return FALSE;

  map_name = gimp_item_get_name (GIMP_ITEM (inputs->picked.map));
  skin_name = gimp_item_get_name (GIMP_ITEM (inputs->picked.skin));
  sm_report_warn (
      report,
      _ ("The map and the skin seem to be swapped: “%s” looks like a map, and “%s” does "
         "not. Swap them."),
      skin_name, map_name);
  if (report)
    g_ptr_array_insert (report->warnings, 0,
                        g_ptr_array_steal_index (report->warnings, report->warnings->len - 1));

  return TRUE;
}

gboolean
sm_inputs_read_skin (const SmInputs   *inputs,
                     const SmPipeline *pipeline,
                     SmSkinInput      *skin,
                     SmReport         *report,
                     GError          **error)
{
  GimpDrawable     *layer = inputs->picked.skin;
  SmSkinBounds      bounds = inputs->options.lookup.skin_bounds;
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));
  gboolean          shared = gimp_item_get_image (GIMP_ITEM (layer)) ==
                    gimp_item_get_image (GIMP_ITEM (inputs->picked.map));
  gboolean    whole_image = sm_follows_image (inputs->follow, layer, inputs->picked.map);
  const Babl *space = sm_pixels_space (layer);
  SmRect      own = { 0, 0, gimp_drawable_get_width (layer), gimp_drawable_get_height (layer) };
  SmRect      canvas = sm_drawable_canvas (layer);
  g_autoptr (SmRaster) pixels = NULL;

  shared &= ! whole_image && bounds == SM_SKIN_BOUNDS_AUTO;
  skin->rect = shared || (bounds == SM_SKIN_BOUNDS_LAYER && ! whole_image) ? own : canvas;
  skin->maybe_grown = shared && canvas.x == 0 && canvas.y == 0 && canvas.width == own.width &&
                      canvas.height == own.height;

  /* A profile that the map's image shares is kept. Any other gives way to sRGB, as in games. */
  skin->space = space == sm_pixels_space (inputs->picked.map) && ! gimp_drawable_is_gray (layer)
                    ? space
                    : NULL;

  if (! sm_check_skin_size (name, skin->rect.width, skin->rect.height, error))
    return FALSE;

  if (layer == inputs->picked.map)
    sm_report_warn (report, _ ("The map and the skin are the same layer."));

  pixels = sm_snapshot_read (layer, whole_image, &skin->rect, skin->space, error);
  skin->swapped = pixels && layer != inputs->picked.map && warn_if_swapped (inputs, pixels, report);
  skin->pixels = pixels && pipeline && skin->maybe_grown
                     ? sm_lookup_find_skin (&pipeline->inspection, &pipeline->options, pixels,
                                            &skin->rect, report, error)
                     : g_steal_pointer (&pixels);

  return skin->pixels != NULL;
}
