/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes touch-ups from one sheet of a drawn character to its next. */

#include "core/drawn/flipbook.h"

#include "core/document/recipe-clips.h"

static const SmLeaf *
get_leaf (const SmFlipbook *self, gint cell)
{
  return &g_array_index (self->leaves, SmLeaf, cell);
}

static gboolean
show_the_same (const SmLeaf *a, const SmLeaf *b)
{
  return a->mirrored == b->mirrored && memcmp (&a->source, &b->source, sizeof a->source) == 0;
}

static gint
find_direction (const SmRecord *record, gdouble yaw)
{
  for (guint i = 0; i < record->yaws->len; i++)
    if (g_array_index (record->yaws, gdouble, i) == yaw)
      return i;

  return -1;
}

/* The cell of @to that shows the same drawing in the same clip and direction, or -1. Where a clip
 * shows it several times, they keep their order. */
static gint
find_heir (const SmFlipbook *from, const SmFlipbook *to, gint cell)
{
  const SmRecord *record = to->maker.record;
  gint            direction, frame, earlier = 0, index;
  const SmClip   *clip = sm_record_find_cell (from->maker.record, cell, &direction, &frame);

  index = clip ? sm_record_find_renamed (record, to->renames, clip->name) : -1;
  direction =
      clip ? find_direction (record, g_array_index (from->maker.record->yaws, gdouble, direction))
           : -1;

  /* A character that gains directions keeps its frames in the first of them. */
  if (direction < 0 && from->maker.record->yaws->len == 1)
    direction = 0;
  if (index < 0 || direction < 0)
    return -1;

  for (gint i = cell - frame; i < cell; i++)
    earlier += show_the_same (get_leaf (from, i), get_leaf (from, cell));

  clip = record->clips->pdata[index];
  for (gint i = clip->first_cells[direction]; i <= sm_clip_last_cell (clip, direction); i++)
    if (show_the_same (get_leaf (to, i), get_leaf (from, cell)) && earlier-- == 0)
      return i;

  return -1;
}

static gboolean
move (SmTouchUp *touch_up, const SmFlipbook *from, const SmFlipbook *to)
{
  const SmMeasures *old = &from->maker.blueprint->measures;
  gint              cell = sm_measures_find_cell (old, touch_up->x, touch_up->y),
       heir = find_heir (from, to, cell);
  SmRect place = sm_measures_get_cell (&to->maker.blueprint->measures, MAX (heir, 0));
  gint   x, y;

  if (heir < 0)
    return FALSE;

  x = touch_up->x % old->cell[0] - get_leaf (from, cell)->x + get_leaf (to, heir)->x;
  y = touch_up->y % old->cell[1] - get_leaf (from, cell)->y + get_leaf (to, heir)->y;
  if (x < 0 || y < 0 || x >= place.width || y >= place.height)
    return FALSE;

  touch_up->x = place.x + x;
  touch_up->y = place.y + y;

  return TRUE;
}

SmTouchUps *
sm_flipbook_follow_touch_ups (const SmMaker    *from,
                              const SmMaker    *to,
                              const SmTouchUps *touch_ups,
                              SmTouchUps       *set_aside,
                              GError          **error)
{
  SmTouchUps *followed = sm_touch_ups_new (touch_ups);
  gboolean    has_same_art = g_str_equal (sm_blueprint_file (from->blueprint, 0)->checksum,
                                          sm_blueprint_file (to->blueprint, 0)->checksum);

  for (guint i = 0; i < touch_ups->pixels->len; i++)
    {
      SmTouchUp touch_up = *sm_touch_up_at (touch_ups, i);
      gboolean  moved =
          has_same_art && move (&touch_up, (const SmFlipbook *) from, (const SmFlipbook *) to);

      g_array_append_val (moved ? followed->pixels : set_aside->pixels, touch_up);
    }
  sm_touch_ups_sort (followed);

  return followed;
}
