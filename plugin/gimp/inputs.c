/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/detect/advice.h"
#include "core/detect/find-skin.h"
#include "core/plan/plan.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"

void
sm_skin_input_clear (SmSkinInput *skin)
{
  g_clear_pointer (&skin->pixels, sm_raster_unref);
}

static GimpImage *
image_of (GimpDrawable *drawable)
{
  return gimp_item_get_image (GIMP_ITEM (drawable));
}

gboolean
sm_inputs_accept_map (GimpDrawable *map, SmLookupOptions *options, GError **error)
{
  SmSheet sheet;

  if (gimp_drawable_is_gray (map))
    {
      g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (map));

      return sm_fail_gray_map (name, error);
    }

  sm_drawable_get_sheet (map, &sheet);
  sm_lookup_options_adopt (options, &sheet);

  return TRUE;
}

gboolean
sm_inputs_maybe_converted (GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image_of (map));

  return layers->len > 0 && layers->pdata[layers->len - 1] != map;
}

gboolean
sm_inputs_inspect (GimpDrawable *const   *maps,
                   gint                   n_maps,
                   const SmLookupOptions *options,
                   SmInspection          *inspection,
                   SmReport              *report,
                   const SmProgress      *progress,
                   GError               **error)
{
  g_autoptr (SmSurvey) survey = sm_survey_new ();

  for (gint i = 0; i < n_maps; i++)
    {
      g_autoptr (SmSource) map = sm_pixels_open_stored (maps[i]);
      SmProgressPart       part;

      if (! sm_survey_add (survey, map,
                           sm_progress_part (&part, progress, (gdouble) i / n_maps, 1.0 / n_maps),
                           error))
        return FALSE;
    }

  sm_inspect (survey, options, inspection);
  sm_inspection_warn (inspection, sm_inputs_maybe_converted (maps[0]), report);

  return TRUE;
}

SmSource *
sm_inputs_open_inspected (GimpDrawable          *map,
                          const SmLookupOptions *options,
                          SmInspection          *inspection,
                          SmReport              *report,
                          const SmProgress      *progress,
                          GError               **error)
{
  g_autoptr (SmSurvey) survey = sm_survey_new ();
  g_autoptr (SmSource) source = sm_pixels_open_stored (map);

  if (! sm_source_hold_if_small (source, error) ||
      ! sm_survey_add (survey, source, progress, error))
    return NULL;

  sm_inspect (survey, options, inspection);
  sm_inspection_warn (inspection, sm_inputs_maybe_converted (map), report);

  return g_steal_pointer (&source);
}

/* A layer's own buffer ignores its non-destructive filters, so they are merged on a copy. */
static SmRaster *
read_with_filters (GimpDrawable *skin, const SmSkinInput *input, GError **error)
{
  g_autofree GimpDrawableFilter **filters =
      GIMP_IS_LAYER (skin) ? gimp_drawable_get_filters (skin) : NULL;
  g_autoptr (GPtrArray) layers = NULL;
  g_autoptr (GPtrArray) copies = NULL;
  GimpDrawable         *copy;
  GimpImage            *image;
  SmRect                before, after, rect = input->rect;
  SmRaster             *pixels;
  guint                 position = 0;

  if (! filters || ! filters[0])
    return sm_pixels_read_color (skin, &rect, input->space, error);

  image = gimp_image_duplicate (image_of (skin));
  gimp_image_undo_disable (image);
  gimp_selection_none (image);
  layers = sm_image_list_layers (image_of (skin));
  copies = sm_image_list_layers (image);
  g_ptr_array_find (layers, skin, &position);
  copy = copies->pdata[position];

  gimp_item_set_lock_content (GIMP_ITEM (copy), FALSE);
  if (GIMP_IS_GROUP_LAYER (copy))
    copy = GIMP_DRAWABLE (gimp_group_layer_merge (GIMP_GROUP_LAYER (copy)));
  gimp_drawable_merge_filters (copy);

  before = sm_drawable_bounds (skin);
  after = sm_drawable_bounds (copy);
  rect.x += before.x - after.x;
  rect.y += before.y - after.y;
  pixels = sm_pixels_read_color (copy, &rect, input->space, error);
  gimp_image_delete (image);

  return pixels;
}

gboolean
sm_inputs_read_skin_bounds (GimpDrawable          *skin,
                            GimpDrawable          *map,
                            const SmLookupOptions *options,
                            SmSkinInput           *input,
                            SmReport              *report,
                            GError               **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (skin));
  gboolean          shared = image_of (skin) == image_of (map);
  const Babl       *space = sm_pixels_space (skin);
  SmRect layer = { 0, 0, gimp_drawable_get_width (skin), gimp_drawable_get_height (skin) };
  SmRect canvas = sm_drawable_canvas (skin);

  input->rect = options->skin_bounds == SM_SKIN_BOUNDS_LAYER ||
                        (options->skin_bounds == SM_SKIN_BOUNDS_AUTO && shared)
                    ? layer
                    : canvas;
  input->maybe_grown = shared && options->skin_bounds == SM_SKIN_BOUNDS_AUTO &&
                       memcmp (&layer, &canvas, sizeof layer) == 0;

  /* A profile that the map's image shares is kept. Any other gives way to sRGB, as in games. */
  input->space = space == sm_pixels_space (map) && ! gimp_drawable_is_gray (skin) ? space : NULL;

  if (! sm_check_skin_size (name, input->rect.width, input->rect.height, error))
    return FALSE;

  if (skin == map)
    sm_report_warn (report, _ ("The map and the skin are the same layer."));

  input->pixels = read_with_filters (skin, input, error);

  return input->pixels != NULL;
}

gboolean
sm_inputs_read_skin (GimpDrawable          *skin,
                     GimpDrawable          *map,
                     const SmInspection    *inspection,
                     const SmLookupOptions *options,
                     SmSkinInput           *input,
                     SmReport              *report,
                     GError               **error)
{
  g_autoptr (SmRaster) layer = NULL;

  if (! sm_inputs_read_skin_bounds (skin, map, options, input, report, error))
    return FALSE;
  if (! input->maybe_grown)
    return TRUE;

  layer = g_steal_pointer (&input->pixels);
  input->pixels = sm_lookup_find_skin (inspection, options, layer, &input->rect, report, error);

  return input->pixels != NULL;
}

SmSource *
sm_inputs_open_shading (GimpDrawable *shading, GimpDrawable *map, gint downscale, GError **error)
{
  g_autofree gchar    *name = gimp_item_get_name (GIMP_ITEM (shading));
  g_autoptr (SmSource) source = sm_pixels_open_color (shading, NULL, NULL);

  if (sm_plan_check_shading (source, gimp_drawable_get_width (map), gimp_drawable_get_height (map),
                             downscale, error))
    return g_steal_pointer (&source);

  g_prefix_error (error, "%s: ", name);

  return NULL;
}
