/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/skin-paint.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/rewrite.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/older-skin.h"

/* In pixels: undo keeps the blocks of this size that a stroke has touched. */
#define BLOCK 64

static gboolean
takes_paint (GimpItem *layer)
{
  return ! GIMP_IS_GROUP_LAYER (layer) && ! gimp_item_is_text_layer (layer) &&
         gimp_item_get_visible (layer) && ! gimp_layer_is_floating_sel (GIMP_LAYER (layer));
}

static GimpItem *
find_topmost (GimpItem *group)
{
  g_autofree GimpItem **children = gimp_item_get_children (group);
  GimpItem             *found = NULL;

  for (gint i = 0; children && children[i] && ! found; i++)
    if (takes_paint (children[i]))
      found = children[i];
    else if (GIMP_IS_GROUP_LAYER (children[i]) && gimp_item_get_visible (children[i]))
      found = find_topmost (children[i]);

  return found;
}

static GimpItem *
find_target (GimpDrawable *skin)
{
  g_autofree GimpLayer **selected =
      gimp_image_get_selected_layers (gimp_item_get_image (GIMP_ITEM (skin)));

  if (! GIMP_IS_GROUP_LAYER (skin))
    return GIMP_ITEM (skin);
  if (selected && selected[0] && sm_item_holds (skin, GIMP_DRAWABLE (selected[0])) &&
      takes_paint (GIMP_ITEM (selected[0])))
    return GIMP_ITEM (selected[0]);

  return find_topmost (GIMP_ITEM (skin));
}

static gboolean
check_unlocked (GimpItem *layer, GError **error)
{
  for (GimpItem *item = layer; item; item = gimp_item_get_parent (item))
    if (gimp_item_get_lock_content (item))
      {
        sm_fail (error, SM_ERROR_INPUT,
                 _ ("Its pixels are locked. Unlock them in the Layers dialog, or select another "
                    "layer of the skin."));
        return sm_drawable_prefix_error (GIMP_DRAWABLE (item), error);
      }

  return TRUE;
}

/* Returns whether any texel took paint. With @keeps_alpha, clear ones do not. */
static gboolean
put_paint (SmRaster *pixels, const guint8 *mask, SmRgb color, gboolean keeps_alpha)
{
  gboolean painted = FALSE;

  for (gsize i = 0; i < (gsize) pixels->width * pixels->height; i++)
    if (mask[i] && (! keeps_alpha || pixels->data[4 * i + 3] > 0))
      {
        sm_rgb_write (color, pixels->data + 4 * i);
        pixels->data[4 * i + 3] |= keeps_alpha ? 0 : G_MAXUINT8;
        painted = TRUE;
      }

  return painted;
}

/* Makes @layer reach over all of @rect. */
static void
grow (GimpDrawable *layer, const SmRect *rect)
{
  SmRect bounds = sm_drawable_bounds (layer),
         whole = { MIN (bounds.x, rect->x), MIN (bounds.y, rect->y) };

  whole.width = MAX (bounds.x + bounds.width, rect->x + rect->width) - whole.x;
  whole.height = MAX (bounds.y + bounds.height, rect->y + rect->height) - whole.y;
  if (whole.width == bounds.width && whole.height == bounds.height)
    return;

  gimp_layer_add_alpha (GIMP_LAYER (layer));
  sm_layer_set_bounds (GIMP_LAYER (layer), &whole);
}

gboolean
sm_skin_paint (GimpDrawable *skin,
               const SmRect *rect,
               SmMaker      *maker,
               const guint8 *mask,
               SmRgb         color,
               GError      **error)
{
  GimpDrawable        *layer = GIMP_DRAWABLE (find_target (skin));
  SmRect               bounds = layer ? sm_drawable_bounds (layer) : *rect;
  g_autoptr (SmSource) source = NULL;
  g_autoptr (SmRaster) own = NULL;
  g_autoptr (SmRaster) pixels = NULL;
  SmRewrite            rewrite;

  if (! layer)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("It has no visible layer to paint on. Add one, or show one with its eye icon."));
      return sm_drawable_prefix_error (skin, error);
    }
  if (! check_unlocked (GIMP_ITEM (layer), error))
    return FALSE;

  source = sm_pixels_open_bytes (
      layer, &(SmRect) { rect->x - bounds.x, rect->y - bounds.y, rect->width, rect->height });
  own = sm_source_load (source, error);
  pixels = own ? sm_skin_complete_older (skin, rect, maker, own, error) : NULL;
  g_clear_pointer (&source, sm_source_free);
  if (! pixels)
    return FALSE;

  if (! put_paint (pixels, mask, color, gimp_layer_get_lock_alpha (GIMP_LAYER (layer))))
    {
      if (! gimp_layer_get_lock_alpha (GIMP_LAYER (layer)))
        return TRUE;

      sm_fail (error, SM_ERROR_INPUT,
               _ ("It is clear there, and its alpha channel is locked. Unlock that in the Layers "
                  "dialog, or select another layer of the skin."));
      return sm_drawable_prefix_error (layer, error);
    }

  source = sm_source_new_for_raster (pixels);
  rewrite = sm_rewrite_begin (gimp_item_get_image (GIMP_ITEM (layer)));
  grow (layer, rect);
  sm_layer_rewrite (GIMP_LAYER (layer), rect->x, rect->y, source, (const gint[]) { BLOCK, BLOCK });
  sm_rewrite_end (&rewrite);
  gimp_displays_flush ();

  return TRUE;
}
