/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/touch-ups.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

SmTouchUps *
sm_touch_ups_new (const SmTouchUps *model)
{
  SmTouchUps *self = g_atomic_rc_box_new0 (SmTouchUps);

  if (model)
    *self = *model;

  self->pixels = g_array_new (FALSE, FALSE, sizeof (SmTouchUp));
  self->last.shades =
      model ? g_array_ref (model->last.shades) : g_array_new (FALSE, FALSE, sizeof (SmShade));
  self->last.materials = model ? g_bytes_ref (model->last.materials) : g_bytes_new (NULL, 0);

  return self;
}

SmTouchUps *
sm_touch_ups_ref (SmTouchUps *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  SmTouchUps *self = data;

  g_array_unref (self->pixels);
  g_array_unref (self->last.shades);
  g_bytes_unref (self->last.materials);
}

void
sm_touch_ups_unref (SmTouchUps *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gint
compare_places (gconstpointer a, gconstpointer b)
{
  const SmTouchUp *first = a, *second = b;

  return first->y != second->y ? first->y - second->y : first->x - second->x;
}

void
sm_touch_ups_sort (SmTouchUps *self)
{
  g_array_sort (self->pixels, compare_places);
}

guint
sm_touch_ups_find_row (const SmTouchUps *self, gint y)
{
  guint low = 0, high = self->pixels->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (sm_touch_up_at (self, middle)->y < y)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
copy_range (SmTouchUps *to, const SmTouchUps *from, guint first, guint end)
{
  if (end > first)
    g_array_append_vals (to->pixels, sm_touch_up_at (from, first), end - first);
}

SmTouchUps *
sm_touch_ups_crop (const SmTouchUps *self, gint top, gint count)
{
  SmTouchUps *part = sm_touch_ups_new (self);

  copy_range (part, self, sm_touch_ups_find_row (self, top),
              sm_touch_ups_find_row (self, top + count));
  for (guint i = 0; i < part->pixels->len; i++)
    sm_touch_up_at (part, i)->y -= top;

  return part;
}

static void
gather_row (SmTouchUps       *gathered,
            const SmTouchUps *stored,
            const guint8     *shown,
            const guint8     *dressed,
            gint              width,
            gint              y)
{
  guint next = sm_touch_ups_find_row (stored, y), end = sm_touch_ups_find_row (stored, y + 1);

  if (next == end && memcmp (shown, dressed, (gsize) 4 * width) == 0)
    return;

  for (gint x = 0; x < width; x++, shown += 4, dressed += 4)
    {
      SmTouchUp fresh = { .x = x, .y = y, .shown = TRUE, .shade = SM_UNKNOWN_SHADE };
      gboolean  explained = sm_pixels_look_equal (shown, dressed);

      /* One that showed, and no longer does, has been painted over. */
      for (; next < end && sm_touch_up_at (stored, next)->x == x; next++)
        {
          const SmTouchUp *old = sm_touch_up_at (stored, next);
          gboolean         shows = old->shown && sm_pixels_look_equal (shown, old->color);

          if (shows || ! old->shown)
            g_array_append_vals (gathered->pixels, old, 1);
          explained |= shows;
        }

      if (shown[3] > 0)
        memcpy (fresh.color, shown, 4);
      if (! explained)
        g_array_append_val (gathered->pixels, fresh);
    }
}

SmTouchUps *
sm_touch_ups_gather (const SmTouchUps *stored,
                     SmSource         *shown,
                     SmSource         *dressed,
                     gint              top,
                     GError          **error)
{
  g_autoptr (SmTouchUps) gathered = sm_touch_ups_new (stored);
  gint                   strip = sm_source_strip_rows (shown);

  copy_range (gathered, stored, 0, sm_touch_ups_find_row (stored, top));
  for (gint y = 0; y < shown->height; y++)
    {
      if (y % strip == 0 && ! (sm_source_fetch (shown, y, y + strip, error) &&
                               sm_source_fetch (dressed, y, y + strip, error)))
        return NULL;

      gather_row (gathered, stored, sm_source_at (shown, 0, y), sm_source_at (dressed, 0, y),
                  shown->width, top + y);
      if (gathered->pixels->len > SM_MAX_TOUCH_UPS)
        {
          sm_fail (error, SM_ERROR_LIMIT,
                   _ ("More than %d million pixels of the sprites are touched up. Move any "
                      "background out of the character’s group, or undo the last change."),
                   SM_MAX_TOUCH_UPS / 1000000);
          return NULL;
        }
    }
  copy_range (gathered, stored, sm_touch_ups_find_row (stored, top + shown->height),
              stored->pixels->len);

  return g_steal_pointer (&gathered);
}

void
sm_touch_ups_draw (const SmTouchUps *self, SmRaster *rows, gint top)
{
  guint end = sm_touch_ups_find_row (self, top + rows->height);

  for (guint i = sm_touch_ups_find_row (self, top); i < end; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (self, i);

      if (touch_up->shown)
        memcpy (sm_raster_at (rows, touch_up->x, touch_up->y - top), touch_up->color, 4);
    }
}
