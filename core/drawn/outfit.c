/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Completes an outfit from its key frames. It is either clothes alone, or the whole figure with
 * the body drawn in.
 *
 * The outfit's own keys decide whether its frames are pieced together or pasted whole. So one
 * that keeps its shape on all of them, such as a breastplate, moves in one piece. */

#include "core/drawn/outfit-map.h"

#include <math.h>

#include "core/document/touch-ups.h"

/* On its keys, a whole figure covers this share of the body, and shows this share of it unchanged.
 * The figures that were tried have all of it and a third; clothes have up to 0.52 and 0.04. */
#define FIGURE_COVER    0.9
#define FIGURE_LIKENESS 0.1

/* A frame is drawn whole if it has this share of the paint of its draft. Less is strokes on that.
 */
#define WHOLE_SHARE 0.5

/* Pasting must win on more keys than it loses on, by this many standard deviations of a coin's
 * tosses. That is the usual bound of a sign test, and takes at least four keys. */
#define CLEAR_LEAD 2

typedef enum
{
  FRAME_EMPTY,
  FRAME_MENDED,
  FRAME_WHOLE,
  FRAME_KEY,
} FrameKind;

/* Counts of the pixels of a frame. */
typedef struct
{
  gint64 body;
  gint64 covered; /* of the body's, those that the outfit has too */
  gint64 equal;   /* and of those, the ones in the same color */
  gint64 drawn;   /* the outfit's */
} Tally;

typedef struct
{
  const SmOutfitMap *map;
  const SmRaster    *body;
  const SmRaster    *outfit;
  gboolean           is_figure;
  const gint32      *origins; /* those of the map that it is drafted with */
} Fitting;

static const guint8 clear[4] = { 0 };

static void
add_frame (Tally *tally, const Fitting *fitting, const SmRect *cell)
{
  for (gint y = cell->y; y < cell->y + cell->height; y++)
    for (gint x = cell->x; x < cell->x + cell->width; x++)
      {
        const guint8 *body = sm_raster_at (fitting->body, x, y);
        const guint8 *outfit = sm_raster_at (fitting->outfit, x, y);

        tally->body += body[3] > 0;
        tally->covered += body[3] > 0 && outfit[3] > 0;
        tally->equal += body[3] > 0 && memcmp (body, outfit, 4) == 0;
        tally->drawn += outfit[3] > 0;
      }
}

static gboolean
covers_body (const Tally *tally)
{
  return tally->body > 0 && (gdouble) tally->covered >= FIGURE_COVER * (gdouble) tally->body;
}

/* Keys that are still to be drawn say nothing. */
static gboolean
is_figure (const Fitting *fitting)
{
  Tally all = { 0 };

  for (guint i = 0; i < fitting->map->keys->len; i++)
    {
      Tally more = all;

      add_frame (&more, fitting,
                 sm_outfit_map_cell (fitting->map, g_array_index (fitting->map->keys, gint, i)));
      if (more.drawn > all.drawn)
        all = more;
    }

  return covers_body (&all) && (gdouble) all.equal >= FIGURE_LIKENESS * (gdouble) all.body;
}

/* Where a figure's key shows the bare body, the frame's own body is a better guess than that. */
static const guint8 *
get_draft (const Fitting *fitting, gint x, gint y)
{
  gint32        origin = fitting->origins[(gsize) y * fitting->map->size[0] + x];
  const guint8 *pixel;

  if (origin == SM_NO_ORIGIN)
    return clear;

  pixel = fitting->outfit->data + (gsize) 4 * origin;

  return fitting->is_figure && memcmp (pixel, fitting->body->data + (gsize) 4 * origin, 4) == 0
             ? clear
             : pixel;
}

/* The pixels of a @key that its draft by @origins gets wrong. */
static gint64
count_faults (Fitting fitting, const gint32 *origins, const SmRect *key)
{
  gint64 faults = 0;

  fitting.origins = origins;
  for (gint y = key->y; y < key->y + key->height; y++)
    for (gint x = key->x; x < key->x + key->width; x++)
      {
        const guint8 *draft = get_draft (&fitting, x, y);

        if (fitting.is_figure && draft[3] == 0)
          draft = sm_raster_at (fitting.body, x, y);
        faults += ! sm_pixels_look_equal (draft, sm_raster_at (fitting.outfit, x, y));
      }

  return faults;
}

/* Cloth follows the limbs, but a breastplate is drawn once and moved as a whole. The body cannot
 * tell which an outfit is. Its keys can, by the way that predicts them better from one another. */
static gboolean
is_stiff (const Fitting *fitting)
{
  const SmOutfitMap *map = fitting->map;
  gint64             saved = 0, wins = 0, losses = 0;

  for (guint i = 0; i < map->keys->len; i++)
    {
      const SmRect *key = sm_outfit_map_cell (map, g_array_index (map->keys, gint, i));
      Tally         tally = { 0 };
      gint64        gain;

      add_frame (&tally, fitting, key);
      if (tally.drawn == 0)
        continue;

      gain =
          count_faults (*fitting, map->retraced, key) - count_faults (*fitting, map->pasted, key);
      saved += gain;
      wins += gain > 0;
      losses += gain < 0;
    }

  return saved > 0 && (gdouble) (wins - losses) >= CLEAR_LEAD * sqrt ((gdouble) (wins + losses));
}

/* A figure may have begun as a copy of the body, and only what differs from that is paint. */
static FrameKind
judge_frame (const Fitting *fitting, const SmRect *cell, const Tally *tally)
{
  gint64 paint = tally->drawn - (fitting->is_figure && covers_body (tally) ? tally->equal : 0);
  gint64 drafted = 0;

  if (paint == 0)
    return FRAME_EMPTY;

  for (gint y = cell->y; y < cell->y + cell->height; y++)
    for (gint x = cell->x; x < cell->x + cell->width; x++)
      drafted += get_draft (fitting, x, y)[3] > 0;

  return (gdouble) paint >= WHOLE_SHARE * (gdouble) drafted ? FRAME_WHOLE : FRAME_MENDED;
}

/* An outfit that has paint in all frames, and is whole in most, is finished. A frame with little
 * paint then shows little of it, and needs no draft. */
static void
judge_frames (const Fitting *fitting, Tally *tallies, FrameKind *kinds)
{
  const SmOutfitMap *map = fitting->map;
  gint               counts[FRAME_KEY + 1] = { 0 };

  for (guint i = 0; i < map->keys->len; i++)
    kinds[g_array_index (map->keys, gint, i)] = FRAME_KEY;
  for (guint i = 0; i < map->cells->len; i++)
    {
      add_frame (&tallies[i], fitting, sm_outfit_map_cell (map, i));
      if (kinds[i] != FRAME_KEY)
        kinds[i] = judge_frame (fitting, sm_outfit_map_cell (map, i), &tallies[i]);
      counts[kinds[i]] += tallies[i].body > 0;
    }

  for (guint i = 0; i < map->cells->len; i++)
    if (kinds[i] == FRAME_MENDED && counts[FRAME_EMPTY] == 0 &&
        counts[FRAME_WHOLE] > counts[FRAME_MENDED])
      kinds[i] = FRAME_WHOLE;
}

/* In sRGB, as a game stacks sprites. */
static void
put_under (guint8 *pixel, const guint8 *under)
{
  gint own = pixel[3] * G_MAXUINT8, other = under[3] * (G_MAXUINT8 - pixel[3]), sum = own + other;

  if (other == 0)
    return;

  for (gint c = 0; c < 3; c++)
    pixel[c] = (pixel[c] * own + under[c] * other + sum / 2) / sum;
  pixel[3] = (sum + G_MAXUINT8 / 2) / G_MAXUINT8;
}

static void
draft_frame (const Fitting *fitting, const SmRect *cell, gboolean is_copy, SmRaster *result)
{
  for (gint y = cell->y; y < cell->y + cell->height; y++)
    for (gint x = cell->x; x < cell->x + cell->width; x++)
      {
        guint8 *pixel = sm_raster_at (result, x, y);

        if (pixel[3] == 0 ||
            (is_copy && memcmp (pixel, sm_raster_at (fitting->body, x, y), 4) == 0))
          memcpy (pixel, get_draft (fitting, x, y), 4);
      }
}

/* What a figure has of the body already, such as a soft shadow, must not show twice. */
static void
add_body (const Fitting *fitting, const SmRect *cell, SmRaster *result)
{
  for (gint y = cell->y; y < cell->y + cell->height; y++)
    for (gint x = cell->x; x < cell->x + cell->width; x++)
      {
        guint8       *pixel = sm_raster_at (result, x, y);
        const guint8 *body = sm_raster_at (fitting->body, x, y);

        if (memcmp (pixel, body, 4) != 0)
          put_under (pixel, body);
      }
}

SmRaster *
sm_outfit_complete (const SmOutfitMap *map,
                    const SmRaster    *body,
                    const SmRaster    *outfit,
                    SmOutfitView       view,
                    GError           **error)
{
  SmRaster *result = sm_raster_crop (outfit, &(SmRect) { 0, 0, map->size[0], map->size[1] }, error);
  g_autofree Tally     *tallies = g_new0 (Tally, map->cells->len);
  g_autofree FrameKind *kinds = g_new0 (FrameKind, map->cells->len);
  Fitting               fitting = { map, body, outfit };

  if (! result)
    return NULL;

  fitting.is_figure = is_figure (&fitting);
  fitting.origins = is_stiff (&fitting) ? map->pasted : map->origins;
  judge_frames (&fitting, tallies, kinds);
  for (guint i = 0; i < map->cells->len; i++)
    {
      const SmRect *cell = sm_outfit_map_cell (map, i);
      gboolean      is_drafted = kinds[i] < FRAME_WHOLE;

      if (kinds[i] == FRAME_EMPTY && view == SM_OUTFIT_MENDED)
        continue;

      if (is_drafted)
        draft_frame (&fitting, cell, fitting.is_figure && covers_body (&tallies[i]), result);
      if (fitting.is_figure ? is_drafted || ! covers_body (&tallies[i]) : view == SM_OUTFIT_WORN)
        add_body (&fitting, cell, result);
    }

  return result;
}
