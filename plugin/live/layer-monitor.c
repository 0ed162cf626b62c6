/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/layer-monitor.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/plan/lookup.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/live/glance.h"

/* For a while after a change, more is likely to follow. */
#define PAINTING_TIME (3 * G_TIME_SPAN_SECOND)

/* Waits between looks: at rest a poll is skipped, and maps seldom change. */
#define RESTING_WAIT (3 * SM_MONITOR_INTERVAL * G_TIME_SPAN_MILLISECOND / 2)
#define MAP_WAIT     G_TIME_SPAN_SECOND

/* A look that finds no change may still have come between a change and its undo. Each flush makes
 * GIMP update its menus, so these are caught up with only a few times a second. */
#define CATCH_UP_WAIT (G_TIME_SPAN_SECOND / 4)

/* The most pixels to copy in a second: after changes, between strokes, where there are no
 * thumbnails to go by, and in search of edits too faint for a reduced one. */
#define PAINTING_RATE (1 << 24)
#define PAUSING_RATE  (1 << 22)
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
  if (monitor->kind == SM_MONITOR_PASS || MAX (bounds->width, bounds->height) <= SM_THUMBNAIL_SIDE)
    return FALSE;

  /* A copy delays the next stroke, so copies grow rarer while they find nothing. */
  if (is_being_painted (monitor, now))
    return now - monitor->read_at >
           MIN (monitor->read_at - monitor->changed_at, time_to_copy (bounds, PAUSING_RATE));

  return ! monitor->needs_twin && now - monitor->read_at > time_to_copy (bounds, SEARCH_RATE);
}

/* Sets the @area to read again. */
static gboolean
thumbnail_changed (SmLayerMonitor *monitor, const SmRect *bounds, SmRect *area)
{
  g_autoptr (SmGlance) old = g_steal_pointer (&monitor->glance);

  monitor->glance = sm_glance_take (monitor, bounds);
  *area = *bounds;

  return ! old || sm_glance_compare (old, monitor->glance, area);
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

/* The monitor's pixels with only an @area read anew, which is quicker for a large picture. What
 * else may have changed is found by the search that follows every change. NULL if all must be read.
 */
static SmRaster *
read_stroke (SmLayerMonitor *monitor, const SmRect *bounds, const SmRect *area)
{
  const SmRaster      *old = monitor->pixels;
  g_autoptr (SmRaster) stroke = NULL;
  g_autoptr (SmRaster) whole = NULL;

  if (! old || MAX (old->width, old->height) <= SM_THUMBNAIL_SIDE ||
      memcmp (area, bounds, sizeof *bounds) == 0)
    return NULL;

  stroke = read_pixels (monitor, area, NULL);
  if (stroke && stroke->depth == old->depth && stroke->linear == old->linear)
    whole = sm_raster_crop (old, &(SmRect) { 0, 0, old->width, old->height }, NULL);
  if (! whole)
    return NULL;

  sm_raster_paste (whole, area->x - bounds->x, area->y - bounds->y, stroke);

  return are_equal (whole, old) ? NULL : g_steal_pointer (&whole);
}

/* Without thumbnails, a pass may have changed whenever it is time to read it again. */
gboolean
sm_layer_monitor_look_at_pass (SmLayerMonitor *monitor)
{
  gboolean was_present = monitor->glance != NULL;
  SmRect   rows, area;

  if (! is_present (monitor))
    {
      g_clear_pointer (&monitor->glance, sm_glance_free);
      return was_present;
    }

  rows = monitor->bounds = get_bounds (monitor);
  rows.height *= monitor->bottom - monitor->top;

  return thumbnail_changed (monitor, &monitor->bounds, &area) || is_worth_a_search (monitor, &rows);
}

static gboolean
look (SmLayerMonitor *monitor)
{
  g_autoptr (SmRaster) seen = NULL;
  g_autoptr (GError)   error = NULL;
  SmRect               bounds = { 0 }, area;

  if (is_present (monitor))
    {
      bounds = get_bounds (monitor);
      if (! thumbnail_changed (monitor, &bounds, &area) && ! is_worth_a_search (monitor, &bounds) &&
          ! monitor->error)
        return FALSE;

      seen = read_stroke (monitor, &bounds, &area);
      if (! seen)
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
  g_clear_pointer (&monitor->glance, sm_glance_free);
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
  g_clear_pointer (&monitor->glance, sm_glance_free);
  g_clear_error (&monitor->error);
  g_free (monitor->name);
  g_free (monitor);
}
