/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/glance.h"

#include "plugin/gimp/pixels/layers.h"

/* In a thumbnail's pixels. The soft edge of a stroke reaches further than the thumbnail shows. */
#define MARGIN 2

typedef struct
{
  GBytes *pixels; /* NULL if GIMP gave none */
  gint    width, height, pixel_size;
} Thumbnail;

struct SmGlance
{
  Thumbnail   thumbnail;
  SmRect      shown;         /* by the thumbnail, in the image; empty if that may mislead */
  GByteArray *circumstances; /* bytes that change when anything else does */
};

/* Of the rows from @top to @bottom, which are shares of the height. */
static Thumbnail
take_thumbnail (GimpDrawable *drawable, const SmRect *bounds, gdouble top, gdouble bottom)
{
  gint first = top * bounds->height, rows = MAX ((gint) (bottom * bounds->height) - first, 1);
  gint width = CLAMP (bounds->width, 1, SM_THUMBNAIL_SIDE), height = MIN (rows, SM_THUMBNAIL_SIDE);
  Thumbnail taken = { 0 };

  taken.pixels = rows == bounds->height
                     ? gimp_drawable_get_thumbnail_data (drawable, width, height, &taken.width,
                                                         &taken.height, &taken.pixel_size)
                     : gimp_drawable_get_sub_thumbnail_data (drawable, 0, first, bounds->width,
                                                             rows, width, height, &taken.width,
                                                             &taken.height, &taken.pixel_size);

  return taken;
}

static void
add_thumbnail (GByteArray *bytes, GimpDrawable *drawable, const SmRect *bounds)
{
  g_autoptr (GBytes) pixels = take_thumbnail (drawable, bounds, 0, 1).pixels;

  if (pixels)
    g_byte_array_append (bytes, g_bytes_get_data (pixels, NULL), g_bytes_get_size (pixels));
}

static void
add_fading (GByteArray *bytes, GimpLayer *layer, const SmRect *bounds)
{
  gdouble        opacity = gimp_layer_get_opacity (layer);
  GimpLayerMask *mask = gimp_layer_get_mask (layer);

  g_byte_array_append (bytes, (const guint8 *) &opacity, sizeof opacity);
  if (mask && gimp_layer_get_apply_mask (layer))
    add_thumbnail (bytes, GIMP_DRAWABLE (mask), bounds);
}

/* A guide would hide faint strokes on the layers below it. */
static void
add_selected_layers (GByteArray *bytes, GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_selected_layers (image);

  for (gint i = 0; layers && layers[i]; i++)
    {
      SmRect bounds = sm_drawable_bounds (GIMP_DRAWABLE (layers[i]));

      add_thumbnail (bytes, GIMP_DRAWABLE (layers[i]), &bounds);
    }
}

/* No thumbnail of the layer under it shows a floating selection. */
static void
add_floating (GByteArray *bytes, GimpImage *image)
{
  GimpLayer *floating = gimp_image_get_floating_sel (image);
  SmRect     bounds;

  if (! floating)
    return;

  bounds = sm_drawable_bounds (GIMP_DRAWABLE (floating));
  g_byte_array_append (bytes, (const guint8 *) &bounds, sizeof bounds);
  add_thumbnail (bytes, GIMP_DRAWABLE (floating), &bounds);
  add_fading (bytes, floating, &bounds);
}

static void
look_at_image (SmGlance *glance, const SmLayerMonitor *monitor, const SmRect *bounds)
{
  gint       side = monitor->needs_twin ? SM_THUMBNAIL_SIDE / 4 : SM_THUMBNAIL_SIDE;
  Thumbnail *taken = &glance->thumbnail;

  taken->width = CLAMP (bounds->width, 1, side);
  taken->height = CLAMP (bounds->height, 1, side);
  taken->pixels = gimp_image_get_thumbnail_data (monitor->image, &taken->width, &taken->height,
                                                 &taken->pixel_size);
  glance->shown = *bounds;
  if (monitor->needs_twin)
    add_selected_layers (glance->circumstances, monitor->image);
}

static void
look_at_drawable (SmGlance *glance, const SmLayerMonitor *monitor, const SmRect *bounds)
{
  GByteArray *bytes = glance->circumstances;
  SmRect     *layer = &glance->shown;

  *layer = *bounds;
  if (monitor->kind >= SM_MONITOR_LAYER)
    {
      *layer = sm_drawable_bounds (monitor->drawable);
      add_floating (bytes, monitor->image);
    }
  if (monitor->needs_twin && GIMP_IS_GROUP_LAYER (monitor->drawable))
    add_selected_layers (bytes, monitor->image);
  g_byte_array_append (bytes, (const guint8 *) layer, sizeof *layer);
  glance->thumbnail = take_thumbnail (monitor->drawable, layer, monitor->top, monitor->bottom);
  if (GIMP_IS_LAYER (monitor->drawable))
    add_fading (bytes, GIMP_LAYER (monitor->drawable), layer);
}

SmGlance *
sm_glance_take (const SmLayerMonitor *monitor, const SmRect *bounds)
{
  SmGlance *glance = g_new0 (SmGlance, 1);

  glance->circumstances = g_byte_array_new ();
  if (! monitor->trusts_thumbnails)
    return glance;

  g_byte_array_append (glance->circumstances, (const guint8 *) bounds, sizeof *bounds);
  if (monitor->kind == SM_MONITOR_IMAGE)
    look_at_image (glance, monitor, bounds);
  else
    look_at_drawable (glance, monitor, bounds);

  /* A filter may carry a stroke far from where it was painted. */
  if (monitor->needs_twin)
    glance->shown = (SmRect) { 0 };

  return glance;
}

void
sm_glance_free (SmGlance *glance)
{
  g_clear_pointer (&glance->thumbnail.pixels, g_bytes_unref);
  g_byte_array_unref (glance->circumstances);
  g_free (glance);
}

static gsize
count_bytes (const Thumbnail *thumbnail)
{
  return thumbnail->pixels ? g_bytes_get_size (thumbnail->pixels) : 0;
}

/* The part of the image in which two thumbnails of one size differ. */
static SmRect
locate_change (const SmGlance *old, const SmGlance *now)
{
  const Thumbnail *thumbnail = &now->thumbnail;
  const guint8    *before = g_bytes_get_data (old->thumbnail.pixels, NULL);
  const guint8    *after = g_bytes_get_data (thumbnail->pixels, NULL);
  gdouble          across = (gdouble) now->shown.width / thumbnail->width;
  gdouble          down = (gdouble) now->shown.height / thumbnail->height;
  gint             left = thumbnail->width, top = thumbnail->height, right = 0, bottom = 0;

  for (gsize i = 0, size = count_bytes (thumbnail); i < size; i++)
    if (before[i] != after[i])
      {
        gint x = i / thumbnail->pixel_size % thumbnail->width;
        gint y = i / thumbnail->pixel_size / thumbnail->width;

        left = MIN (left, x - MARGIN);
        right = MAX (right, x + 1 + MARGIN);
        top = MIN (top, y - MARGIN);
        bottom = y + 1 + MARGIN;
      }

  return (SmRect) { now->shown.x + (gint) (left * across), now->shown.y + (gint) (top * down),
                    (gint) ((right - left) * across), (gint) ((bottom - top) * down) };
}

gboolean
sm_glance_compare (const SmGlance *old, const SmGlance *now, SmRect *area)
{
  const GByteArray *bytes = now->circumstances;
  SmRect            change, shared;

  if (old->circumstances->len != bytes->len ||
      count_bytes (&old->thumbnail) != count_bytes (&now->thumbnail) ||
      (bytes->len > 0 && memcmp (old->circumstances->data, bytes->data, bytes->len) != 0))
    return TRUE;
  if (count_bytes (&now->thumbnail) == 0 ||
      g_bytes_equal (old->thumbnail.pixels, now->thumbnail.pixels))
    return FALSE;

  change = locate_change (old, now);
  if (sm_rect_intersect (area, &change, &shared))
    *area = shared;

  return TRUE;
}
