/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds what lies under a touch-up: its piece, and the material whose shade it is painted in. */

#include "core/dress/retouch.h"

/* In finished pixels: how far from a touch-up its piece and its material are looked for. A stroke
 * that mends an outline or a detail lies well within this. */
#define REACH 6

#define MAX_MATERIALS (G_MAXUINT8 + 1)

typedef struct
{
  const SmPasses *passes;
  const SmCells  *cells;
  SmTouchUps     *touch_ups;
  gint           *counts; /* for each piece */

  /* For each material, a texel in the midst of those that have it; made when it is needed. */
  gssize *middles;
} Ground;

static GQuark
name_piece (const SmPiece *piece)
{
  return g_quark_from_string (piece->number == 0 ? "" : piece->name);
}

static gboolean
fetch_around (const Ground *ground, gint y, GError **error)
{
  gint factor = ground->cells->downscale;
  gint top = (y - REACH) * factor, bottom = (y + REACH + 1) * factor;

  for (guint i = 0; i < ground->passes->pieces->len; i++)
    {
      const SmPiece *piece = sm_passes_piece (ground->passes, i);

      if (! piece->hidden && ! (sm_source_fetch (piece->surface.map, top, bottom, error) &&
                                (! piece->surface.depth ||
                                 sm_source_fetch (piece->surface.depth, top, bottom, error))))
        return FALSE;
    }

  return TRUE;
}

/* The nearest piece that is worn at a pixel of the map, or -1. Sets its place on the skin. */
static gint
find_front (const Ground *ground, gint x, gint y, gfloat place[2])
{
  gint    front = -1;
  guint32 nearest = 0;

  for (guint i = 0; i < ground->passes->pieces->len; i++)
    {
      const SmPiece *piece = sm_passes_piece (ground->passes, i);
      gfloat         stored[4] = { 0 };

      if (! piece->hidden)
        sm_source_get (piece->surface.map, x, y, 1, stored);
      if (stored[2] > 0 && stored[3] > 0 &&
          (front < 0 || sm_depth_at (piece->surface.depth, x, y) > nearest))
        {
          front = i;
          nearest = sm_depth_at (piece->surface.depth, x, y);
          memcpy (place, stored, 2 * sizeof *place);
        }
    }

  return front;
}

/* Counts the samples that each piece has in front in a finished pixel. Returns the piece that has
 * most, or -1. */
static gint
count_pieces (const Ground *ground, gint x, gint y)
{
  gint   factor = ground->cells->downscale, most = -1;
  gfloat place[2];

  memset (ground->counts, 0, ground->passes->pieces->len * sizeof (gint));
  for (gint i = 0; i < factor * factor; i++)
    {
      gint front = find_front (ground, x * factor + i % factor, y * factor + i / factor, place);

      if (front < 0)
        continue;

      ground->counts[front]++;
      if (most < 0 || ground->counts[front] > ground->counts[most])
        most = front;
    }

  return most;
}

/* Returns TRUE to end the search. */
typedef gboolean (
    *LookFunc) (const Ground *ground, gint x, gint y, SmTouchUp *touch_up, gpointer data);

/* Looks at the finished pixels of a touch-up's cell, the nearest to it first. */
static gboolean
search (const Ground *ground, SmTouchUp *touch_up, LookFunc look, gpointer data)
{
  const SmCells *cells = ground->cells;
  SmRect         size = sm_cells_get (cells, 0);
  SmRect cell = sm_cells_get (cells, touch_up->y / size.height * sm_cells_count_columns (cells) +
                                         touch_up->x / size.width);

  for (gint distance = 0; distance <= REACH; distance++)
    for (gint dy = -distance; dy <= distance; dy++)
      for (gint side = -1, dx = distance - ABS (dy); side <= (dx > 0 ? 1 : -1); side += 2)
        {
          gint x = touch_up->x + side * dx, y = touch_up->y + dy;

          if (x >= cell.x && x < cell.x + cell.width && y >= cell.y && y < cell.y + cell.height &&
              look (ground, x, y, touch_up, data))
            return TRUE;
        }

  return FALSE;
}

static gboolean
take_piece (const Ground *ground, gint x, gint y, SmTouchUp *touch_up, gpointer data)
{
  gint piece = count_pieces (ground, x, y);

  if (piece >= 0)
    touch_up->piece = name_piece (sm_passes_piece (ground->passes, piece));

  return piece >= 0;
}

/* @texel counts in the skin that the sheet was last dressed in. */
static void
set_shade (const Ground *ground, SmTouchUp *touch_up, gint slot, gssize texel)
{
  const SmTouchUps *all = ground->touch_ups;
  gssize            column = texel % all->last.size[0], row = texel / all->last.size[0];

  touch_up->shade = slot;
  touch_up->texel[0] = column * all->skin_size[0] / all->last.size[0];
  touch_up->texel[1] = row * all->skin_size[1] / all->last.size[1];
}

/* @data has, for each material, the slot that has the touch-up's color, or SM_NO_SHADE. */
static gboolean
take_shade (const Ground *ground, gint x, gint y, SmTouchUp *touch_up, gpointer data)
{
  const SmLastDressing *last = &ground->touch_ups->last;
  const guint8         *materials = g_bytes_get_data (last->materials, NULL);
  const gint           *slots = data;
  gint                  factor = ground->cells->downscale;

  /* From the middle of the pixel on. */
  for (gint n = 0, i = factor / 2 * (factor + 1); n < factor * factor;
       n++, i = (i + 1) % (factor * factor))
    {
      gfloat place[2] = { 0 };
      gint   front = find_front (ground, x * factor + i % factor, y * factor + i / factor, place);
      gssize texel =
          (gssize) MIN ((gint) (place[1] * last->size[1]), last->size[1] - 1) * last->size[0] +
          MIN ((gint) (place[0] * last->size[0]), last->size[0] - 1);

      if (front >= 0 && slots[materials[texel]] != SM_NO_SHADE)
        {
          set_shade (ground, touch_up, slots[materials[texel]], texel);
          return TRUE;
        }
    }

  return FALSE;
}

static gssize *
find_middles (const SmLastDressing *last)
{
  gsize         size;
  const guint8 *materials = g_bytes_get_data (last->materials, &size);
  gssize        left[MAX_MATERIALS] = { 0 }, *middles = g_new (gssize, MAX_MATERIALS);

  for (gsize i = 0; i < size; i++)
    left[materials[i]]++;
  for (gint i = 0; i < MAX_MATERIALS; i++)
    {
      left[i] /= 2;
      middles[i] = -1;
    }
  for (gsize i = 0; i < size; i++)
    if (left[materials[i]]-- == 0)
      middles[materials[i]] = i;

  return middles;
}

static void
find_shade (Ground *ground, SmTouchUp *touch_up)
{
  const SmLastDressing *last = &ground->touch_ups->last;
  gint                  slots[MAX_MATERIALS], first = -1;

  touch_up->shade = SM_NO_SHADE;
  for (gint i = 0; i < MAX_MATERIALS; i++)
    slots[i] = SM_NO_SHADE;
  for (guint i = last->shades->len; i-- > 0 && touch_up->color[3] == G_MAXUINT8;)
    {
      const SmShade *shade = &g_array_index (last->shades, SmShade, i);

      if (shade->rgb == sm_rgb_read (touch_up->color))
        slots[first = shade->material] = shade->slot;
    }

  if (first < 0 || search (ground, touch_up, take_shade, slots))
    return;

  if (! ground->middles)
    ground->middles = find_middles (last);
  if (ground->middles[first] >= 0)
    set_shade (ground, touch_up, slots[first], ground->middles[first]);
}

static gint
find_piece (const SmPasses *passes, GQuark name)
{
  for (guint i = 0; i < passes->pieces->len; i++)
    if (name_piece (sm_passes_piece (passes, i)) == name)
      return i;

  return -1;
}

/* It is hidden where its own piece has nothing in front, and another has half of the pixel. */
static gboolean
shows_when_worn (const Ground *ground, const SmTouchUp *touch_up, gint piece)
{
  gint factor = ground->cells->downscale;
  gint most = count_pieces (ground, touch_up->x, touch_up->y);

  return ! sm_passes_piece (ground->passes, piece)->hidden &&
         (most < 0 || ground->counts[piece] > 0 || 2 * ground->counts[most] < factor * factor);
}

SmTouchUps *
sm_block_find_touch_ups (const SmBlock *block, const SmTouchUps *all, gint piece, GError **error)
{
  g_autoptr (SmTouchUps) own = sm_touch_ups_crop (all, block->rect.y, block->rect.height);
  g_autofree gint       *counts = g_new (gint, block->passes->pieces->len);
  Ground                 ground = { block->passes, &block->cells, own, counts };
  gboolean               read = TRUE;

  for (guint i = 0; i < own->pixels->len && read; i++)
    {
      SmTouchUp *touch_up = sm_touch_up_at (own, i);
      gint       its_piece;

      /* A character that is held in memory may lack the sheet's last columns. */
      touch_up->shown = touch_up->x < block->rect.width;
      read = fetch_around (&ground, touch_up->y, error);
      if (! read || ! touch_up->shown)
        continue;

      if (! touch_up->piece && ! search (&ground, touch_up, take_piece, NULL))
        touch_up->piece = g_quark_from_static_string ("");
      if (touch_up->shade == SM_UNKNOWN_SHADE && own->last.shades->len > 0)
        find_shade (&ground, touch_up);

      its_piece = find_piece (block->passes, touch_up->piece);
      touch_up->shown = piece == SM_ALL_WORN
                            ? its_piece >= 0 && shows_when_worn (&ground, touch_up, its_piece)
                            : its_piece == piece;
    }

  g_free (ground.middles);

  return read ? g_steal_pointer (&own) : NULL;
}
