/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/layer-monitor.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/plan/lookup.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* Up to this size a thumbnail has every pixel. A larger one costs more than a copy does. */
#define THUMBNAIL_SIDE 256

/* For a while after a change, more is likely to follow. */
#define PAINTING_TIME (3 * G_TIME_SPAN_SECOND)

/* Waits between looks: at rest a poll is skipped, and maps seldom change. */
#define RESTING_WAIT (3 * SM_MONITOR_INTERVAL * G_TIME_SPAN_MILLISECOND / 2)
#define MAP_WAIT     G_TIME_SPAN_SECOND

/* A look that finds no change may still have come between a change and its undo. Each flush makes
 * GIMP update its menus, so these are caught up with only a few times a second. */
#define CATCH_UP_WAIT (G_TIME_SPAN_SECOND / 4)

/* The most pixels to copy in a second: after changes, where there are no thumbnails to go by, and
 * in search of edits too faint for a reduced one. */
#define PAINTING_RATE (1 << 24)
#define BLIND_RATE    (1 << 20)
#define SEARCH_RATE   (1 << 18)

static gboolean
is_present (const SmLayerMonitor *monitor)
{
  if (! monitor->image || ! gimp_image_is_valid (monitor->image))
    return FALSE;

  if (monitor->kind == SM_MONITOR_IMAGE)
    return TRUE;
  if (! GIMP_IS_LAYER (monitor->drawable))
    return gimp_item_is_valid (GIMP_ITEM (monitor->drawable));

  return gimp_image_get_layer_by_tattoo (monitor->image, monitor->tattoo) ==
         GIMP_LAYER (monitor->drawable);
}

static SmRect
get_bounds (const SmLayerMonitor *monitor)
{
  if (monitor->kind < SM_MONITOR_CANVAS)
    return sm_skin_home_locate (&monitor->home, sm_drawable_bounds (monitor->drawable));

  return (SmRect) { 0, 0, gimp_image_get_width (monitor->image),
                    gimp_image_get_height (monitor->image) };
}

static void
add_bytes (GByteArray *fingerprint, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  if (bytes)
    g_byte_array_append (fingerprint, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
add_thumbnail (GByteArray   *fingerprint,
               GimpDrawable *drawable,
               const SmRect *bounds,
               gdouble       top,
               gdouble       bottom)
{
  gint first = top * bounds->height, rows = MAX ((gint) (bottom * bounds->height) - first, 1);
  gint width = CLAMP (bounds->width, 1, THUMBNAIL_SIDE), height = MIN (rows, THUMBNAIL_SIDE), bpp;

  add_bytes (fingerprint,
             rows == bounds->height
                 ? gimp_drawable_get_thumbnail_data (drawable, width, height, &width, &height, &bpp)
                 : gimp_drawable_get_sub_thumbnail_data (drawable, 0, first, bounds->width, rows,
                                                         width, height, &width, &height, &bpp));
}

static void
add_fading (GByteArray *fingerprint, GimpLayer *layer, const SmRect *bounds)
{
  gdouble        opacity = gimp_layer_get_opacity (layer);
  GimpLayerMask *mask = gimp_layer_get_mask (layer);

  g_byte_array_append (fingerprint, (const guint8 *) &opacity, sizeof opacity);
  if (mask && gimp_layer_get_apply_mask (layer))
    add_thumbnail (fingerprint, GIMP_DRAWABLE (mask), bounds, 0, 1);
}

/* A guide would hide faint strokes on the layers below it. */
static void
add_selected_layers (GByteArray *fingerprint, GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_selected_layers (image);

  for (gint i = 0; layers && layers[i]; i++)
    {
      SmRect bounds = sm_drawable_bounds (GIMP_DRAWABLE (layers[i]));

      add_thumbnail (fingerprint, GIMP_DRAWABLE (layers[i]), &bounds, 0, 1);
    }
}

/* No thumbnail of the layer under it shows a floating selection. */
static void
add_floating (GByteArray *fingerprint, GimpImage *image)
{
  GimpLayer *floating = gimp_image_get_floating_sel (image);
  SmRect     bounds;

  if (! floating)
    return;

  bounds = sm_drawable_bounds (GIMP_DRAWABLE (floating));
  g_byte_array_append (fingerprint, (const guint8 *) &bounds, sizeof bounds);
  add_thumbnail (fingerprint, GIMP_DRAWABLE (floating), &bounds, 0, 1);
  add_fading (fingerprint, floating, &bounds);
}

/* Bytes that change when the picture does. */
static GByteArray *
take_fingerprint (const SmLayerMonitor *monitor, const SmRect *bounds)
{
  GByteArray *fingerprint = g_byte_array_new ();
  gint        side = monitor->needs_twin ? THUMBNAIL_SIDE / 4 : THUMBNAIL_SIDE;
  gint        width = CLAMP (bounds->width, 1, side);
  gint        height = CLAMP (bounds->height, 1, side);
  gint        bpp;
  SmRect      layer = *bounds;

  g_byte_array_append (fingerprint, (const guint8 *) bounds, sizeof *bounds);
  if (monitor->kind == SM_MONITOR_IMAGE)
    {
      add_bytes (fingerprint,
                 gimp_image_get_thumbnail_data (monitor->image, &width, &height, &bpp));
      if (monitor->needs_twin)
        add_selected_layers (fingerprint, monitor->image);
      return fingerprint;
    }

  if (monitor->kind >= SM_MONITOR_LAYER)
    {
      layer = sm_drawable_bounds (monitor->drawable);
      add_floating (fingerprint, monitor->image);
    }
  if (monitor->needs_twin && GIMP_IS_GROUP_LAYER (monitor->drawable))
    add_selected_layers (fingerprint, monitor->image);
  g_byte_array_append (fingerprint, (const guint8 *) &layer, sizeof layer);
  add_thumbnail (fingerprint, monitor->drawable, &layer, monitor->top, monitor->bottom);
  if (GIMP_IS_LAYER (monitor->drawable))
    add_fading (fingerprint, GIMP_LAYER (monitor->drawable), &layer);

  return fingerprint;
}

static gint64
time_to_copy (const SmRect *bounds, gint rate)
{
  return (gint64) bounds->width * bounds->height * G_TIME_SPAN_SECOND / rate;
}

static gboolean
is_being_painted (const SmLayerMonitor *monitor, gint64 now)
{
  return now - monitor->changed_at < PAINTING_TIME;
}

/* Whether to copy pixels whose thumbnail is as it was. A map is never copied on the off chance,
 * which would stall playback; nor is an image duplicated, which other dialogs might come upon. */
static gboolean
is_worth_a_search (const SmLayerMonitor *monitor, const SmRect *bounds)
{
  gint64 now = g_get_monotonic_time ();

  if (now - monitor->read_at < time_to_copy (bounds, PAINTING_RATE))
    return FALSE;
  if (! monitor->trusts_thumbnails)
    return is_being_painted (monitor, now) ||
           now - monitor->read_at > time_to_copy (bounds, BLIND_RATE);
  if (monitor->kind == SM_MONITOR_PASS || MAX (bounds->width, bounds->height) <= THUMBNAIL_SIDE)
    return FALSE;

  return is_being_painted (monitor, now) ||
         (! monitor->needs_twin && now - monitor->read_at > time_to_copy (bounds, SEARCH_RATE));
}

static gboolean
thumbnail_changed (SmLayerMonitor *monitor, const SmRect *bounds)
{
  g_autoptr (GByteArray) old = g_steal_pointer (&monitor->fingerprint);

  monitor->fingerprint =
      monitor->trusts_thumbnails ? take_fingerprint (monitor, bounds) : g_byte_array_new ();

  return ! old || old->len != monitor->fingerprint->len ||
         (old->len > 0 && memcmp (old->data, monitor->fingerprint->data, old->len) != 0);
}

static SmRaster *
read_copy (const SmLayerMonitor *monitor, GimpDrawable *copy, const SmRect *bounds, GError **error)
{
  SmRect layer = sm_drawable_bounds (copy);
  SmRect rect = { bounds->x - layer.x, bounds->y - layer.y, bounds->width, bounds->height };

  return monitor->kind == SM_MONITOR_DATA ? sm_pixels_read_stored (copy, &rect, error)
                                          : sm_pixels_read_color (copy, &rect, NULL, error);
}

gboolean
sm_fail_as_gone (GimpImage *image, const gchar *name, GError **error)
{
  if (image && gimp_image_is_valid (image))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The layer “%s” has been deleted. Undo that, or choose another."), name);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The image of the layer “%s” has been closed. Choose another layer."), name);
}

static gboolean
shows_guide (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (gint i = 0; layers && layers[i]; i++)
    if (sm_drawable_is_result (GIMP_DRAWABLE (layers[i])) &&
        gimp_item_get_visible (GIMP_ITEM (layers[i])))
      return TRUE;

  return FALSE;
}

static SmShowing
get_showing (const SmLayerMonitor *monitor)
{
  if (monitor->kind < SM_MONITOR_LAYER)
    return SM_SHOWING_STORED;

  return monitor->kind == SM_MONITOR_IMAGE ? SM_SHOWING_IMAGE : SM_SHOWING_SKIN;
}

static SmRaster *
read_pixels (SmLayerMonitor *monitor, const SmRect *bounds, GError **error)
{
  GimpLayer *copy = NULL;
  SmRaster  *pixels = NULL;

  if (! sm_check_skin_size (monitor->name, bounds->width, bounds->height, error))
    return NULL;

  if (bounds->width > 0 && bounds->height > 0)
    copy = sm_snapshot_take (&monitor->workspace, monitor->image, monitor->drawable,
                             get_showing (monitor));

  if (copy)
    {
      pixels = read_copy (monitor, GIMP_DRAWABLE (copy), bounds, error);
      gimp_item_delete (GIMP_ITEM (copy));
    }
  else
    {
      sm_fail_as_gone (monitor->image, monitor->name, error);
    }

  return pixels;
}

static gboolean
are_equal (const SmRaster *a, const SmRaster *b)
{
  return a && b && a->width == b->width && a->height == b->height && a->depth == b->depth &&
         a->linear == b->linear && memcmp (a->data, b->data, sm_raster_size (a)) == 0;
}

/* Without thumbnails, a pass may have changed whenever it is time to read it again. */
gboolean
sm_layer_monitor_look_at_pass (SmLayerMonitor *monitor)
{
  gboolean was_present = monitor->fingerprint != NULL;
  SmRect   rows;

  if (! is_present (monitor))
    {
      g_clear_pointer (&monitor->fingerprint, g_byte_array_unref);
      return was_present;
    }

  rows = monitor->bounds = get_bounds (monitor);
  rows.height *= monitor->bottom - monitor->top;

  return thumbnail_changed (monitor, &monitor->bounds) || is_worth_a_search (monitor, &rows);
}

static gboolean
look (SmLayerMonitor *monitor)
{
  g_autoptr (SmRaster) seen = NULL;
  g_autoptr (GError)   error = NULL;
  SmRect               bounds = { 0 };

  if (is_present (monitor))
    {
      bounds = get_bounds (monitor);
      if (! thumbnail_changed (monitor, &bounds) && ! is_worth_a_search (monitor, &bounds) &&
          ! monitor->error)
        return FALSE;

      seen = read_pixels (monitor, &bounds, &error);
      monitor->read_at = g_get_monotonic_time ();
      monitor->needs_twin =
          (monitor->kind == SM_MONITOR_IMAGE && shows_guide (monitor->image)) ||
          sm_snapshot_needs_twin (monitor->image, monitor->drawable, get_showing (monitor));
    }
  else
    {
      sm_fail_as_gone (monitor->image, monitor->name, &error);
    }

  if (error ? monitor->error && g_str_equal (error->message, monitor->error->message)
            : are_equal (monitor->pixels, seen) && bounds.x == monitor->bounds.x &&
                  bounds.y == monitor->bounds.y)
    return FALSE;

  g_clear_pointer (&monitor->pixels, sm_raster_unref);
  g_clear_error (&monitor->error);
  monitor->pixels = g_steal_pointer (&seen);
  monitor->error = g_steal_pointer (&error);
  monitor->bounds = bounds;

  return TRUE;
}

gboolean
sm_layer_monitor_poll (SmLayerMonitor *monitor)
{
  gint64   now = g_get_monotonic_time ();
  gboolean changed;

  if (now < monitor->due)
    return FALSE;

  if (monitor->kind == SM_MONITOR_PASS)
    {
      monitor->due = now + MAP_WAIT;
      return sm_layer_monitor_look_at_pass (monitor);
    }

  changed = look (monitor);
  if (changed)
    monitor->changed_at = now;

  if ((monitor->kind == SM_MONITOR_IMAGE || GIMP_IS_GROUP_LAYER (monitor->drawable)) &&
      (changed || now - monitor->caught_up_at >= CATCH_UP_WAIT))
    {
      sm_canvases_catch_up ();
      monitor->caught_up_at = now;
    }

  /* Between strokes, every poll compares the thumbnail, which costs little. */
  if (changed)
    monitor->due = now + time_to_copy (&monitor->bounds, PAINTING_RATE);
  else if (! is_being_painted (monitor, now))
    monitor->due = now + RESTING_WAIT;

  return changed;
}

void
sm_layer_monitor_doubt (SmLayerMonitor *monitor)
{
  g_clear_pointer (&monitor->fingerprint, g_byte_array_unref);
  monitor->due = 0;
}

/* With a kind of preview turned off in the preferences, its thumbnails are all the same icon. */
static gboolean
is_turned_on (const gchar *preference)
{
  g_autofree gchar *value = gimp_gimprc_query (preference);

  return g_strcmp0 (value, "no") != 0;
}

static SmLayerMonitor *
create (GimpDrawable *drawable, SmLayerMonitorKind kind)
{
  SmLayerMonitor *monitor = g_new0 (SmLayerMonitor, 1);
  gchar          *name = gimp_item_get_name (GIMP_ITEM (drawable));

  monitor->drawable = drawable;
  monitor->kind = kind;
  monitor->bottom = 1;
  monitor->image = gimp_item_get_image (GIMP_ITEM (drawable));
  monitor->tattoo = gimp_item_get_tattoo (GIMP_ITEM (drawable));
  monitor->name = name ? name : g_strdup ("");
  monitor->trusts_thumbnails =
      kind != SM_MONITOR_DATA && is_turned_on ("layer-previews") &&
      (! GIMP_IS_GROUP_LAYER (drawable) || is_turned_on ("group-layer-previews"));

  return monitor;
}

SmLayerMonitor *
sm_layer_monitor_new_for_skin (GimpDrawable      *drawable,
                               SmLayerMonitorKind kind,
                               const SmSkinHome  *home)
{
  SmLayerMonitor *monitor = create (drawable, kind);

  monitor->home = *home;
  look (monitor);

  return monitor;
}

SmLayerMonitor *
sm_layer_monitor_new (GimpDrawable *drawable, SmLayerMonitorKind kind)
{
  return sm_layer_monitor_new_for_skin (drawable, kind, &(SmSkinHome) { 0 });
}

SmLayerMonitor *
sm_layer_monitor_new_for_pass (GimpDrawable *drawable, gdouble top, gdouble bottom)
{
  SmLayerMonitor *monitor = create (drawable, SM_MONITOR_PASS);

  monitor->top = top;
  monitor->bottom = bottom;
  monitor->read_at = g_get_monotonic_time ();
  sm_layer_monitor_look_at_pass (monitor);

  return monitor;
}

void
sm_layer_monitor_free (SmLayerMonitor *monitor)
{
  g_clear_pointer (&monitor->workspace, sm_image_discard);
  g_clear_pointer (&monitor->pixels, sm_raster_unref);
  g_clear_pointer (&monitor->fingerprint, g_byte_array_unref);
  g_clear_error (&monitor->error);
  g_free (monitor->name);
  g_free (monitor);
}
