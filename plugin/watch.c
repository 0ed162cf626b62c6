/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/watch.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/trace.h"
#include "plugin/layers.h"
#include "plugin/pixels.h"
#include "plugin/snapshot.h"

/* GIMP's largest. Up to this size a thumbnail has every pixel. */
#define THUMBNAIL_SIDE 1024

/* A picture at rest is compared at this many pixels a second, and faster for a while after a
 * change, when more is likely to follow. */
#define RESTING_RATE  (1 << 20)
#define PAINTING_RATE (1 << 24)
#define PAINTING_TIME (5 * G_TIME_SPAN_SECOND)
#define LONGEST_WAIT  (3 * G_TIME_SPAN_SECOND)

static gboolean
is_present (const SmWatch *watch)
{
  if (! watch->image || ! gimp_image_is_valid (watch->image))
    return FALSE;

  if (watch->kind == SM_WATCH_IMAGE)
    return TRUE;
  if (! GIMP_IS_LAYER (watch->drawable))
    return gimp_item_is_valid (GIMP_ITEM (watch->drawable));

  return gimp_image_get_layer_by_tattoo (watch->image, watch->tattoo) ==
         GIMP_LAYER (watch->drawable);
}

static SmRect
get_bounds (const SmWatch *watch)
{
  if (watch->kind < SM_WATCH_CANVAS)
    return sm_drawable_bounds (watch->drawable);

  return (SmRect) { 0, 0, gimp_image_get_width (watch->image),
                    gimp_image_get_height (watch->image) };
}

static void
add_bytes (GByteArray *fingerprint, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  if (bytes)
    g_byte_array_append (fingerprint, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
add_thumbnail (GByteArray *fingerprint, GimpDrawable *drawable, const SmRect *bounds)
{
  gint width, height, bpp;

  add_bytes (fingerprint, gimp_drawable_get_thumbnail_data (
                              drawable, CLAMP (bounds->width, 1, THUMBNAIL_SIDE),
                              CLAMP (bounds->height, 1, THUMBNAIL_SIDE), &width, &height, &bpp));
}

static void
add_fading (GByteArray *fingerprint, GimpLayer *layer, const SmRect *bounds)
{
  gdouble        opacity = gimp_layer_get_opacity (layer);
  GimpLayerMask *mask = gimp_layer_get_mask (layer);

  g_byte_array_append (fingerprint, (const guint8 *) &opacity, sizeof opacity);
  if (mask && gimp_layer_get_apply_mask (layer))
    add_thumbnail (fingerprint, GIMP_DRAWABLE (mask), bounds);
}

/* Bytes that change when the picture does. */
static GByteArray *
take_fingerprint (const SmWatch *watch, const SmRect *bounds)
{
  GByteArray *fingerprint = g_byte_array_new ();
  gint        width = CLAMP (bounds->width, 1, THUMBNAIL_SIDE);
  gint        height = CLAMP (bounds->height, 1, THUMBNAIL_SIDE);
  gint        bpp;
  SmRect      layer = *bounds;

  g_byte_array_append (fingerprint, (const guint8 *) bounds, sizeof *bounds);
  if (watch->kind == SM_WATCH_IMAGE)
    {
      add_bytes (fingerprint, gimp_image_get_thumbnail_data (watch->image, &width, &height, &bpp));
      return fingerprint;
    }

  if (watch->kind == SM_WATCH_CANVAS)
    layer = sm_drawable_bounds (watch->drawable);
  g_byte_array_append (fingerprint, (const guint8 *) &layer, sizeof layer);
  add_thumbnail (fingerprint, watch->drawable, &layer);
  if (watch->kind != SM_WATCH_STORED && GIMP_IS_LAYER (watch->drawable))
    add_fading (fingerprint, GIMP_LAYER (watch->drawable), &layer);

  return fingerprint;
}

/* A skin too large for a thumbnail is read whole. A map is not: that would stall playback. */
static gboolean
may_have_changed (SmWatch *watch, const SmRect *bounds)
{
  g_autoptr (GByteArray) old = g_steal_pointer (&watch->fingerprint);

  if (! watch->trusts_thumbnails ||
      (watch->kind != SM_WATCH_STORED && MAX (bounds->width, bounds->height) > THUMBNAIL_SIDE))
    return TRUE;

  watch->fingerprint = take_fingerprint (watch, bounds);

  return ! old || old->len != watch->fingerprint->len ||
         memcmp (old->data, watch->fingerprint->data, old->len) != 0;
}

static SmRaster *
read_copy (SmWatch *watch, GimpDrawable *copy, const SmRect *bounds, GError **error)
{
  SmRect layer = sm_drawable_bounds (copy);
  SmRect rect = { bounds->x - layer.x, bounds->y - layer.y, bounds->width, bounds->height };

  watch->space = sm_pixels_space (copy);
  if (watch->kind < SM_WATCH_LAYER)
    return sm_pixels_read_stored (copy, &rect, error);

  return sm_pixels_read_color (copy, &rect, watch->space, error);
}

static gboolean
fail_as_gone (const SmWatch *watch, GError **error)
{
  if (watch->image && gimp_image_is_valid (watch->image))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The layer “%s” has been deleted. Undo that, or choose another."),
                    watch->name);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The image of the layer “%s” has been closed. Choose another layer."),
                  watch->name);
}

static SmRaster *
read_pixels (SmWatch *watch, const SmRect *bounds, GError **error)
{
  GimpLayer *copy = NULL;
  SmRaster  *pixels = NULL;

  if (! sm_trace_check_size (bounds->width, bounds->height, error))
    return NULL;

  if (bounds->width > 0 && bounds->height > 0)
    copy = watch->kind == SM_WATCH_IMAGE
               ? sm_snapshot_image (&watch->workspace, watch->image)
               : sm_snapshot_drawable (&watch->workspace, watch->image, watch->drawable,
                                       watch->kind >= SM_WATCH_LAYER);

  if (copy)
    {
      pixels = read_copy (watch, GIMP_DRAWABLE (copy), bounds, error);
      gimp_item_delete (GIMP_ITEM (copy));
    }
  else
    {
      fail_as_gone (watch, error);
    }

  /* An animation may have hundreds of maps, and they seldom change. */
  if (watch->kind == SM_WATCH_STORED && watch->trusts_thumbnails)
    g_clear_pointer (&watch->workspace, gimp_image_delete);

  return pixels;
}

static gboolean
same_pixels (const SmRaster *a, const SmRaster *b)
{
  return a && b && a->width == b->width && a->height == b->height && a->depth == b->depth &&
         a->linear == b->linear && memcmp (a->data, b->data, sm_raster_size (a)) == 0;
}

static gboolean
look (SmWatch *watch)
{
  g_autoptr (SmRaster) pixels = NULL;
  g_autoptr (GError)   error = NULL;
  const Babl          *space = watch->space;
  SmRect               bounds = { 0 };

  if (is_present (watch))
    {
      bounds = get_bounds (watch);
      if (! may_have_changed (watch, &bounds) && watch->pixels)
        return FALSE;
      pixels = read_pixels (watch, &bounds, &error);
    }
  else
    {
      fail_as_gone (watch, &error);
    }

  if (error ? watch->error && g_str_equal (error->message, watch->error->message)
            : same_pixels (pixels, watch->pixels) && space == watch->space &&
                  bounds.x == watch->bounds.x && bounds.y == watch->bounds.y)
    return FALSE;

  g_clear_pointer (&watch->pixels, sm_raster_unref);
  g_clear_error (&watch->error);
  watch->pixels = g_steal_pointer (&pixels);
  watch->error = g_steal_pointer (&error);
  watch->bounds = bounds;

  return TRUE;
}

gboolean
sm_watch_poll (SmWatch *watch)
{
  gint64   now = g_get_monotonic_time ();
  gboolean changed;
  gint64   wait;

  if (now < watch->due)
    return FALSE;

  changed = look (watch);
  if (changed)
    watch->changed_at = now;

  wait = (gint64) watch->bounds.width * watch->bounds.height * G_TIME_SPAN_SECOND /
         (now - watch->changed_at < PAINTING_TIME ? PAINTING_RATE : RESTING_RATE);
  watch->due =
      now + CLAMP (wait, watch->kind == SM_WATCH_STORED ? G_TIME_SPAN_SECOND : 0, LONGEST_WAIT);

  return changed;
}

/* With a kind of preview turned off in the preferences, its thumbnails are all the same icon. */
static gboolean
is_turned_on (const gchar *preference)
{
  g_autofree gchar *value = gimp_gimprc_query (preference);

  return g_strcmp0 (value, "no") != 0;
}

SmWatch *
sm_watch_new (GimpDrawable *drawable, SmWatchKind kind)
{
  SmWatch *watch = g_new0 (SmWatch, 1);
  gchar   *name = gimp_item_get_name (GIMP_ITEM (drawable));

  watch->drawable = drawable;
  watch->kind = kind;
  watch->image = gimp_item_get_image (GIMP_ITEM (drawable));
  watch->tattoo = gimp_item_get_tattoo (GIMP_ITEM (drawable));
  watch->name = name ? name : g_strdup ("");
  watch->trusts_thumbnails =
      kind != SM_WATCH_DATA && is_turned_on ("layer-previews") &&
      (! GIMP_IS_GROUP_LAYER (drawable) || is_turned_on ("group-layer-previews"));
  look (watch);

  return watch;
}

void
sm_watch_free (SmWatch *watch)
{
  g_clear_pointer (&watch->workspace, gimp_image_delete);
  g_clear_pointer (&watch->pixels, sm_raster_unref);
  g_clear_pointer (&watch->fingerprint, g_byte_array_unref);
  g_clear_error (&watch->error);
  g_free (watch->name);
  g_free (watch);
}
