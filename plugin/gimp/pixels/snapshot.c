/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/snapshot.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

static gboolean
has_profile (GimpImage *image, GimpColorProfile *profile)
{
  g_autoptr (GimpColorProfile) own = gimp_image_get_color_profile (image);

  return own && profile ? gimp_color_profile_is_equal (own, profile) : own == profile;
}

/* A copy is converted to its workspace, so that must be like @image. */
static gboolean
prepare (GimpImage **workspace, GimpImage *image)
{
  gint                         width = gimp_image_get_width (image);
  gint                         height = gimp_image_get_height (image);
  GimpPrecision                precision = gimp_image_get_precision (image);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);

  if (! gimp_image_is_valid (image))
    return FALSE;
  if (profile && ! gimp_color_profile_is_rgb (profile))
    g_clear_object (&profile);

  if (! *workspace)
    *workspace = sm_image_take_discarded ();
  if (*workspace && gimp_image_get_base_type (*workspace) == GIMP_RGB &&
      gimp_image_get_width (*workspace) == width && gimp_image_get_height (*workspace) == height &&
      gimp_image_get_precision (*workspace) == precision && has_profile (*workspace, profile))
    return TRUE;

  g_clear_pointer (workspace, sm_image_discard);
  *workspace = gimp_image_new_with_precision (width, height, GIMP_RGB, precision);
  if (! *workspace)
    return FALSE;

  gimp_image_undo_disable (*workspace);
  if (profile)
    gimp_image_set_color_profile (*workspace, profile);

  return TRUE;
}

static GimpImage *
duplicate (GimpImage *image)
{
  GimpImage *twin = gimp_image_duplicate (image);

  if (twin)
    gimp_image_undo_disable (twin);

  return twin;
}

gboolean
sm_drawable_has_filters (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);

  for (gint i = 0; filters && filters[i]; i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      return TRUE;

  return FALSE;
}

/* Only the duplicate of a whole image keeps a layer's non-destructive filters. */
static GimpLayer *
copy_filtered (GimpImage *workspace, GimpImage *image, GimpDrawable *drawable)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpImage            *twin = duplicate (image);
  g_autoptr (GPtrArray) twins = twin ? sm_image_list_layers (twin) : NULL;
  GimpLayer            *copy = NULL;
  guint                 position;

  if (! twin)
    return NULL;

  if (g_ptr_array_find (layers, drawable, &position) && position < twins->len)
    {
      GimpDrawable *layer = twins->pdata[position];

      gimp_selection_none (twin);
      gimp_item_set_lock_content (GIMP_ITEM (layer), FALSE);
      if (GIMP_IS_GROUP_LAYER (layer))
        layer = GIMP_DRAWABLE (gimp_group_layer_merge (GIMP_GROUP_LAYER (layer)));
      gimp_drawable_merge_filters (layer);
      copy = gimp_layer_new_from_drawable (layer, workspace);
    }
  sm_image_discard (twin);

  return copy;
}

GimpLayer *
sm_snapshot_drawable (GimpImage   **workspace,
                      GimpImage    *image,
                      GimpDrawable *drawable,
                      gboolean      filtered)
{
  GimpLayer *copy;

  if (! prepare (workspace, image))
    return NULL;

  copy = filtered && sm_drawable_has_filters (drawable)
             ? copy_filtered (*workspace, image, drawable)
             : gimp_layer_new_from_drawable (drawable, *workspace);

  /* GIMP would offer to save a dirty workspace when it quits. */
  gimp_image_clean_all (*workspace);

  return copy;
}

static GimpItem *
find_visible_result (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (gint i = 0; layers && layers[i]; i++)
    if (sm_drawable_is_result (GIMP_DRAWABLE (layers[i])) &&
        gimp_item_get_visible (GIMP_ITEM (layers[i])))
      return GIMP_ITEM (layers[i]);

  return NULL;
}

gboolean
sm_image_shows_result (GimpImage *image)
{
  return find_visible_result (image) != NULL;
}

/* The one layer that shows besides results, or NULL if there are more or none. */
static GimpDrawable *
find_lone_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpDrawable          *found = NULL;

  for (gint i = 0; layers && layers[i]; i++)
    if (gimp_item_get_visible (GIMP_ITEM (layers[i])) &&
        ! sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
      {
        if (found)
          return NULL;
        found = GIMP_DRAWABLE (layers[i]);
      }

  return found;
}

void
sm_canvases_catch_up (void)
{
  gimp_displays_flush ();
}

GimpLayer *
sm_snapshot_image (GimpImage **workspace, GimpImage *image)
{
  gboolean      veiled = sm_image_shows_result (image);
  GimpDrawable *lone = veiled ? find_lone_layer (image) : NULL;
  GimpImage    *twin;
  GimpItem     *result;
  GimpLayer    *copy;

  if (lone)
    return sm_snapshot_drawable (workspace, image, lone, TRUE);
  if (! prepare (workspace, image))
    return NULL;

  twin = veiled ? duplicate (image) : NULL;
  while (twin && (result = find_visible_result (twin)))
    {
      gimp_item_set_lock_visibility (result, FALSE);
      if (! gimp_item_set_visible (result, FALSE))
        break;
    }

  copy = gimp_layer_new_from_visible (twin ? twin : image, *workspace, NULL);
  if (! twin)
    sm_canvases_catch_up ();
  g_clear_pointer (&twin, sm_image_discard);
  gimp_image_clean_all (*workspace);

  return copy;
}

SmRaster *
sm_snapshot_read (GimpDrawable *drawable,
                  gboolean      whole_image,
                  const SmRect *rect,
                  const Babl   *space,
                  GError      **error)
{
  GimpImage        *image = gimp_item_get_image (GIMP_ITEM (drawable));
  g_autofree gchar *name = NULL;
  GimpImage        *workspace = NULL;
  SmRaster         *pixels = NULL;
  GimpLayer        *copy;

  /* Compositing would lose the color under clear pixels. */
  if (whole_image && find_lone_layer (image) == drawable)
    whole_image = FALSE;
  if (! whole_image && ! (GIMP_IS_LAYER (drawable) && sm_drawable_has_filters (drawable)))
    return sm_pixels_read_color (drawable, rect, space, error);

  copy = whole_image ? sm_snapshot_image (&workspace, image)
                     : sm_snapshot_drawable (&workspace, image, drawable, TRUE);
  if (copy)
    {
      SmRect before = sm_drawable_bounds (drawable);
      SmRect after = sm_drawable_bounds (GIMP_DRAWABLE (copy));
      SmRect moved = { rect->x + before.x - after.x, rect->y + before.y - after.y, rect->width,
                       rect->height };

      pixels = sm_pixels_read_color (GIMP_DRAWABLE (copy), &moved, space, error);
      gimp_item_delete (GIMP_ITEM (copy));
    }
  else
    {
      name = gimp_item_get_name (GIMP_ITEM (drawable));
      sm_fail (error, SM_ERROR_INPUT, _ ("GIMP could not copy “%s”. Merge its layers and filters."),
               name);
    }
  g_clear_pointer (&workspace, sm_image_discard);

  return pixels;
}
