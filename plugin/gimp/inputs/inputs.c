/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/layout-check.h"
#include "core/lookup/detect/likeness.h"
#include "core/lookup/plan/find-skin.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/skin-mark.h"
#include "plugin/gimp/inputs/skin-home.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/gimp/documents/character-image.h"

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
  GimpDrawable                *group = sm_drawable_find_character (inputs->picked.map);
  g_autoptr (SmCharacterImage) image =
      group ? sm_character_image_open (group, report, error) : NULL;
  g_autoptr (SmSheetLayers) layers =
      group ? NULL : sm_sheet_layers_find (&inputs->picked, report, error);

  if (image)
    return sm_character_image_read (image, FALSE, report, NULL, error);

  return layers ? sm_sheet_layers_read (layers, join, inputs->options.lookup.downscale, NULL,
                                        report, error)
                : NULL;
}

void
sm_skin_input_clear (SmSkinInput *skin)
{
  g_clear_pointer (&skin->pixels, sm_raster_unref);
  g_clear_pointer (&skin->mark, g_free);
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

/* Sets the skin's rectangle, and whether that may hold more than the skin. */
static void
locate_skin (const SmInputs *inputs, gboolean whole_image, SmSkinInput *skin)
{
  GimpDrawable *layer = inputs->picked.skin;
  SmSkinBounds  asked = whole_image ? SM_SKIN_BOUNDS_CANVAS : inputs->options.lookup.skin_bounds;
  SmRect        bounds = sm_drawable_bounds (layer), canvas = sm_drawable_canvas (layer);
  SmSkinHome    home;

  skin->rect =
      asked == SM_SKIN_BOUNDS_LAYER ? (SmRect) { 0, 0, bounds.width, bounds.height } : canvas;
  if (asked != SM_SKIN_BOUNDS_AUTO || gimp_item_get_image (GIMP_ITEM (layer)) !=
                                          gimp_item_get_image (GIMP_ITEM (inputs->picked.map)))
    return;

  home = sm_skin_home_find (inputs->picked.map, layer);
  skin->rect = sm_skin_home_locate (&home, bounds);
  skin->rect.x -= bounds.x;
  skin->rect.y -= bounds.y;
  skin->maybe_grown = home.sheet.width == 0 && memcmp (&skin->rect, &canvas, sizeof canvas) == 0;
}

/* A profile that the map's image shares is kept. Any other gives way to sRGB, as in games, and so
 * does that one under a style, whose colors are reckoned in sRGB. */
static const Babl *
choose_space (const SmInputs *inputs, const SmPipeline *pipeline)
{
  const Babl *space = sm_pixels_space (inputs->picked.skin);
  gboolean    styled =
      pipeline && (pipeline->look.pixel_art || sm_look_needs_finish (&pipeline->look));

  if (space != sm_pixels_space (inputs->picked.map) || gimp_drawable_is_gray (inputs->picked.skin))
    return NULL;

  return styled && space != babl_space ("sRGB") ? NULL : space;
}

static gboolean
read_own_skin (const SmInputs   *inputs,
               const SmPipeline *pipeline,
               SmSkinInput      *skin,
               SmReport         *report,
               GError          **error)
{
  GimpDrawable                *layer = inputs->picked.skin;
  g_autoptr (SmCharacterImage) image =
      sm_character_image_open (sm_drawable_find_character (layer), NULL, error);
  SmRect bounds = sm_drawable_bounds (layer);

  if (! image)
    return FALSE;

  skin->rect = (SmRect) { image->skin.x - bounds.x, image->skin.y - bounds.y, image->skin.width,
                          image->skin.height };
  sm_character_image_wake_for_older (image);
  skin->pixels = sm_character_image_read_skin (image, layer, error);

  /* With two characters open, one is soon given the other's skin. */
  if (! sm_character_owns_skin (inputs->picked.map, layer) &&
      sm_character_image_wake (image, NULL, NULL))
    skin->mark = g_strdup (image->maker->record->layout);
  if (skin->pixels && pipeline &&
      sm_pipeline_complete_skin (pipeline, &skin->pixels, report, error) && skin->mark)
    sm_pipeline_check_layout (pipeline, skin->pixels, skin->mark, report);

  return skin->pixels != NULL;
}

gboolean
sm_inputs_read_skin (const SmInputs   *inputs,
                     const SmPipeline *pipeline,
                     SmSkinInput      *skin,
                     SmReport         *report,
                     GError          **error)
{
  GimpDrawable        *layer = inputs->picked.skin;
  g_autofree gchar    *name = gimp_item_get_name (GIMP_ITEM (layer));
  gboolean             whole_image = sm_follows_image (inputs->follow, layer, inputs->picked.map);
  g_autoptr (SmRaster) pixels = NULL;

  /* A character's skin has its place, whichever map it dresses. */
  if (sm_character_owns_skin (layer, layer))
    return read_own_skin (inputs, pipeline, skin, report, error);

  locate_skin (inputs, whole_image, skin);
  skin->space = choose_space (inputs, pipeline);
  skin->mark = sm_image_get_skin_mark (gimp_item_get_image (GIMP_ITEM (layer)));
  if (! sm_check_skin_size (name, skin->rect.width, skin->rect.height, error))
    return FALSE;

  if (layer == inputs->picked.map)
    sm_report_warn (report, _ ("The map and the skin are the same layer."));

  pixels = sm_snapshot_read (layer, whole_image ? SM_SHOWING_IMAGE : SM_SHOWING_SKIN, &skin->rect,
                             skin->space, error);
  skin->swapped = pixels && layer != inputs->picked.map && warn_if_swapped (inputs, pixels, report);
  skin->pixels = pixels && pipeline && skin->maybe_grown
                     ? sm_lookup_find_skin (&pipeline->inspection, &pipeline->options, pixels,
                                            &skin->rect, report, error)
                     : g_steal_pointer (&pixels);
  if (skin->pixels && pipeline &&
      sm_pipeline_complete_skin (pipeline, &skin->pixels, report, error))
    sm_pipeline_check_layout (pipeline, skin->pixels, skin->mark, report);

  return skin->pixels != NULL;
}
