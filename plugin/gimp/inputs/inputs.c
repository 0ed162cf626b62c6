/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/detect/likeness.h"
#include "core/paint/trace.h"
#include "plugin/gimp/documents/frames.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/sheet-reader.h"
#include "plugin/gimp/pixels/layer-error.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* Enough points to tell a map by. */
#define SAMPLE_SIDE 48

void
sm_inputs_take_all_frames (SmInputs *inputs, SmReport *report)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (inputs->map));
  SmFramesKind      kind = sm_drawable_find_character (inputs->map) ? SM_FRAMES_NOT_LAYERS
                           : inputs->each_layer
                               ? SM_FRAMES_LAYERS
                               : sm_frames_are_layers (inputs->map, inputs->skin, inputs->shading);

  inputs->each_layer = kind == SM_FRAMES_LAYERS;
  if (kind == SM_FRAMES_MAYBE_LAYERS)
    sm_report_warn (report,
                    _ ("Only “%s” was used. If the maps beside it are more frames, turn on “Each "
                       "layer is a frame”."),
                    name);
}

gboolean
sm_inputs_check_traceable (const SmInputs *inputs, GError **error)
{
  SmRect bounds = sm_drawable_bounds (inputs->map);

  return sm_trace_check_size (bounds.width, bounds.height, error) ||
         sm_drawable_prefix_error (inputs->map, error);
}

/* A group has a layer for each frame, the first at the bottom. */
static gboolean
add_normals (SmSheetLayers *layers, GimpDrawable *normals, GError **error)
{
  g_autofree GimpItem **children = layers->each_layer && GIMP_IS_GROUP_LAYER (normals)
                                       ? gimp_item_get_children (GIMP_ITEM (normals))
                                       : NULL;
  guint       count = children ? gimp_core_object_array_get_length ((GObject **) children) : 1;
  GPtrArray **list = &sm_sheet_layers_piece (layers, 0)->passes[SM_PASS_NORMALS];
  gboolean    fits = count == layers->frames->len && ! layers->character;

  g_clear_pointer (list, g_ptr_array_unref);
  *list = g_ptr_array_new ();
  layers->named_normals = TRUE;
  for (guint i = 0; fits && i < count; i++)
    {
      GimpDrawable *frame = children ? GIMP_DRAWABLE (children[count - 1 - i]) : normals;
      SmRect own = sm_drawable_bounds (frame), map = sm_drawable_bounds (layers->frames->pdata[i]);

      fits = own.width == map.width && own.height == map.height && ! gimp_drawable_is_gray (frame);
      g_ptr_array_add (*list, frame);
    }
  if (fits)
    return TRUE;

  sm_fail (
      error, SM_ERROR_INPUT,
      _ ("These normals do not fit the map. They must be in color and of its size, with a "
         "layer in a group for each of its layers. A character with gear takes only its own."));

  return sm_drawable_prefix_error (normals, error);
}

SmSheetLayers *
sm_inputs_find_layers (const SmInputs *inputs, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (
      inputs->map, inputs->skin, inputs->shading, inputs->each_layer, report, error);

  if (layers && inputs->normals && sm_drawable_exists (inputs->normals) &&
      ! add_normals (layers, inputs->normals, error))
    return NULL;

  return g_steal_pointer (&layers);
}

SmPasses *
sm_inputs_open_passes (SmInputs *inputs, SmReport *report, GError **error)
{
  SmLookupOptions          *options = &inputs->options.lookup;
  g_autoptr (SmSheetLayers) layers = sm_inputs_find_layers (inputs, report, error);
  SmPasses                 *passes =
      layers ? sm_sheet_layers_open_joined (layers, options->downscale, NULL, report, error) : NULL;

  if (! passes)
    return NULL;

  if (passes->joined)
    options->frame_width = options->frame_height = 0;
  sm_lookup_options_complete (options, passes->record);

  return passes;
}

SmPipeline *
sm_inputs_open (SmInputs *inputs, SmReport *report, const SmProgress *progress, GError **error)
{
  SmPasses *passes = sm_inputs_open_passes (inputs, report, error);

  return passes ? sm_pipeline_new (passes, &inputs->options, NULL, report, progress, error) : NULL;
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
      sm_drawable_map_likeness (inputs->map) > SM_PROBABLY_MAP)
    return FALSE;

  map_name = gimp_item_get_name (GIMP_ITEM (inputs->map));
  skin_name = gimp_item_get_name (GIMP_ITEM (inputs->skin));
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
  GimpDrawable     *layer = inputs->skin;
  SmSkinBounds      bounds = inputs->options.lookup.skin_bounds;
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));
  gboolean          shared =
      gimp_item_get_image (GIMP_ITEM (layer)) == gimp_item_get_image (GIMP_ITEM (inputs->map));
  gboolean    whole_image = sm_follows_image (inputs->follow, layer, inputs->map);
  const Babl *space = sm_pixels_space (layer);
  SmRect      own = { 0, 0, gimp_drawable_get_width (layer), gimp_drawable_get_height (layer) };
  SmRect      canvas = sm_drawable_canvas (layer);
  g_autoptr (SmRaster) pixels = NULL;

  shared &= ! whole_image && bounds == SM_SKIN_BOUNDS_AUTO;
  skin->rect = shared || (bounds == SM_SKIN_BOUNDS_LAYER && ! whole_image) ? own : canvas;
  skin->maybe_grown = shared && canvas.x == 0 && canvas.y == 0 && canvas.width == own.width &&
                      canvas.height == own.height;

  /* A profile that the map's image shares is kept. Any other gives way to sRGB, as in games. */
  skin->space =
      space == sm_pixels_space (inputs->map) && ! gimp_drawable_is_gray (layer) ? space : NULL;

  if (! sm_check_skin_size (name, skin->rect.width, skin->rect.height, error))
    return FALSE;

  if (layer == inputs->map)
    sm_report_warn (report, _ ("The map and the skin are the same layer."));

  pixels = sm_snapshot_read (layer, whole_image, &skin->rect, skin->space, error);
  skin->swapped = pixels && layer != inputs->map && warn_if_swapped (inputs, pixels, report);
  skin->pixels = pixels && pipeline && skin->maybe_grown
                     ? sm_pipeline_find_skin (pipeline, pixels, &skin->rect, report, error)
                     : g_steal_pointer (&pixels);

  return skin->pixels != NULL;
}
