/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/layers.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/pixels/parasites.h"

#define RESULT_PARASITE "skinmap-result"
#define RESULT_RECORD   "skinmap-result version=1"
#define MAX_EXTENSION   4

static void
collect_layers (GPtrArray *layers, GimpItem **taken)
{
  g_autofree GimpItem **items = taken;

  for (gint i = 0; items && items[i]; i++)
    {
      g_ptr_array_add (layers, items[i]);
      if (GIMP_IS_GROUP_LAYER (items[i]))
        collect_layers (layers, gimp_item_get_children (items[i]));
    }
}

GPtrArray *
sm_image_list_layers (GimpImage *image)
{
  GPtrArray *layers = g_ptr_array_new ();

  collect_layers (layers, (GimpItem **) gimp_image_get_layers (image));

  return layers;
}

GimpItem **
sm_item_list_siblings (GimpItem *item)
{
  GimpItem *parent = gimp_item_get_parent (item);

  return parent ? gimp_item_get_children (parent)
                : (GimpItem **) gimp_image_get_layers (gimp_item_get_image (item));
}

gboolean
sm_drawable_exists (GimpDrawable *drawable)
{
  GimpItem *item = GIMP_ITEM (drawable);

  /* A deleted layer stays valid for undo, but its image no longer finds it. */
  return gimp_item_is_valid (item) &&
         (! GIMP_IS_LAYER (item) ||
          gimp_image_get_layer_by_tattoo (gimp_item_get_image (item),
                                          gimp_item_get_tattoo (item)) == GIMP_LAYER (item));
}

GimpDrawable *
sm_drawable_under_floating (GimpDrawable *drawable)
{
  GimpDrawable *host =
      GIMP_IS_LAYER (drawable) && gimp_layer_is_floating_sel (GIMP_LAYER (drawable))
          ? gimp_image_floating_sel_attached_to (gimp_item_get_image (GIMP_ITEM (drawable)))
          : NULL;

  if (GIMP_IS_LAYER_MASK (host))
    return GIMP_DRAWABLE (gimp_layer_from_mask (GIMP_LAYER_MASK (host)));

  return GIMP_IS_LAYER (host) ? host : drawable;
}

SmRect
sm_drawable_bounds (GimpDrawable *drawable)
{
  SmRect bounds = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);

  return bounds;
}

SmRect
sm_drawable_canvas (GimpDrawable *drawable)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  SmRect     bounds = sm_drawable_bounds (drawable);

  return (SmRect) { -bounds.x, -bounds.y, gimp_image_get_width (image),
                    gimp_image_get_height (image) };
}

gchar *
sm_drawable_stem (GimpDrawable *drawable)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (drawable));

  return sm_name_stem (name);
}

gchar *
sm_name_stem (const gchar *layer_name)
{
  gchar *name = g_strdup (layer_name);
  gchar *dot = strrchr (name, '.');

  if (dot && dot != name && g_ascii_isalpha (dot[1]) && strlen (dot + 1) <= MAX_EXTENSION)
    *dot = '\0';

  return name;
}

void
sm_layer_mark_result (GimpLayer *layer)
{
  sm_item_store_text (GIMP_ITEM (layer), RESULT_PARASITE, RESULT_RECORD);
}

gboolean
sm_drawable_is_result (GimpDrawable *drawable)
{
  g_autofree gchar *record = sm_item_stored_text (GIMP_ITEM (drawable), RESULT_PARASITE);

  return record != NULL;
}

gboolean
sm_drawable_prefix_error (GimpDrawable *drawable, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (drawable));

  g_prefix_error (error, _ ("Layer “%s”: "), name);

  return FALSE;
}
