/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/game-data.h"

#include <math.h>

#include "core/base/error.h"
#include "core/document/game-recipe.h"
#include "core/document/grid.h"

/* In pixels. An edge that passes a pixel's border by less does so by rounding alone. */
#define SLACK 0.01

/* Far past any cell, and well within an integer. */
#define FARTHEST 1e6

static void
clear_fitting (gpointer data)
{
  SmFitting *fitting = data;

  g_free (fitting->name);
  g_free (fitting->gear);
  g_free (fitting->during);
}

static GArray *
list_fittings (JsonObject *recipe, const gchar *section)
{
  JsonObject           *members = sm_json_object (recipe, section);
  g_autoptr (GPtrArray) names = sm_recipe_list_members (members);
  GArray               *fittings = g_array_new (FALSE, FALSE, sizeof (SmFitting));

  g_array_set_clear_func (fittings, clear_fitting);
  for (guint i = 0; i < names->len; i++)
    {
      JsonObject  *member = sm_json_object (members, names->pdata[i]);
      const gchar *during = sm_json_string (member, "during");
      SmFitting fitting = { g_strdup (names->pdata[i]), NULL, *during ? g_strdup (during) : NULL };

      g_array_append_val (fittings, fitting);
    }

  return fittings;
}

static void
add_events (SmGameData *data, JsonObject *wanted, const SmClip *clip, gint n_directions)
{
  for (guint event = 0; event < data->events->len; event++)
    {
      JsonArray *moments =
          sm_json_array (sm_json_object (wanted, "moments"), data->events->pdata[event]);

      for (guint i = 0; i < sm_json_length (moments); i++)
        {
          gint frame =
              sm_clip_find_frame (clip, wanted, sm_json_as_number (sm_json_element (moments, i)));

          for (gint direction = 0; direction < n_directions; direction++)
            if (frame < sm_clip_count_frames (clip, direction))
              data->event_bits[clip->first_cells[direction] + frame] |= (guint64) 1 << event;
        }
    }
}

SmGameData *
sm_game_data_new (JsonObject *recipe, const SmRecord *record, GError **error)
{
  g_autoptr (SmGameData) data = g_new0 (SmGameData, 1);

  data->sockets = list_fittings (recipe, "sockets");
  data->boxes = list_fittings (recipe, "boxes");
  data->events = sm_recipe_list_events (recipe);
  data->n_cells = sm_grid_count_cells (&record->sheet);
  if (! sm_check_event_count (data->events, error))
    return NULL;

  data->event_bits = sm_try_alloc (data->n_cells, sizeof (guint64), error);
  if (data->event_bits)
    data->socket_places =
        sm_try_alloc (data->n_cells, MAX (data->sockets->len, 1) * sizeof (SmSocket), error);
  if (data->socket_places)
    data->box_places =
        sm_try_alloc (data->n_cells, MAX (data->boxes->len, 1) * sizeof (SmRect), error);
  if (! data->box_places)
    return NULL;

  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      add_events (data, sm_json_object (sm_json_object (recipe, "clips"), clip->name), clip,
                  sm_record_count_directions (record));
    }

  return g_steal_pointer (&data);
}

void
sm_game_data_free (SmGameData *data)
{
  g_array_unref (data->sockets);
  g_array_unref (data->boxes);
  g_ptr_array_unref (data->events);
  g_free (data->socket_places);
  g_free (data->box_places);
  g_free (data->event_bits);
  g_free (data);
}

void
sm_game_data_scale (SmGameData *data, gdouble factor)
{
  for (gsize i = 0; i < (gsize) data->n_cells * data->sockets->len; i++)
    {
      data->socket_places[i].x *= factor;
      data->socket_places[i].y *= factor;
    }

  for (gsize i = 0; i < (gsize) data->n_cells * data->boxes->len; i++)
    {
      SmRect *box = &data->box_places[i];

      if (box->width > 0)
        *box = sm_rect_around (factor * box->x, factor * box->y, factor * (box->x + box->width),
                               factor * (box->y + box->height));
    }
}

gboolean
sm_game_data_wants_box (const SmGameData *data, gint cell, guint box)
{
  const gchar *during = sm_fitting_at (data->boxes, box)->during;
  guint        event;

  return ! during ||
         (g_ptr_array_find_with_equal_func (data->events, during, g_str_equal, &event) &&
          sm_game_data_has_event (data, cell, event));
}

SmRect
sm_rect_around (gdouble left, gdouble top, gdouble right, gdouble bottom)
{
  gint x = floor (CLAMP (left + SLACK, -FARTHEST, FARTHEST));
  gint y = floor (CLAMP (top + SLACK, -FARTHEST, FARTHEST));
  gint end_x = ceil (CLAMP (right - SLACK, -FARTHEST, FARTHEST));
  gint end_y = ceil (CLAMP (bottom - SLACK, -FARTHEST, FARTHEST));

  return (SmRect) { x, y, MAX (end_x - x, 1), MAX (end_y - y, 1) };
}

void
sm_rect_include (SmRect *rect, const SmRect *other)
{
  if (rect->width == 0)
    *rect = *other;
  else if (other->width > 0)
    *rect = sm_rect_around (MIN (rect->x, other->x), MIN (rect->y, other->y),
                            MAX (rect->x + rect->width, other->x + other->width),
                            MAX (rect->y + rect->height, other->y + other->height));
}
