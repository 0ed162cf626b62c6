/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/pencil.h"

#include "core/base/error.h"

/* Neighbors in the map whose texels are further apart than this share of the skin's width lie on
 * either side of a seam. A surface that is seen nearly edge on stretches about as far. */
#define WIDEST_GAP (1.0 / 48)

/* @x and @y count the trace's pixels from the frame's corner. */
static gint
texel_at (const SmTracedFrame *frame, gint x, gint y)
{
  return x >= 0 && y >= 0 && x < frame->cell.width && y < frame->cell.height
             ? frame->trace
                   ->texels[(gsize) (frame->cell.y + y) * frame->trace->width + frame->cell.x + x]
             : SM_NO_TEXEL;
}

gint
sm_traced_frame_find_texel (const SmTracedFrame *frame, gint x, gint y)
{
  gint factor = frame->downscale, nearest = SM_NO_TEXEL, least = G_MAXINT;

  for (gint down = 0; down < factor; down++)
    for (gint right = 0; right < factor; right++)
      {
        gint texel = texel_at (frame, x * factor + right, y * factor + down);
        gint distance = ABS (2 * right + 1 - factor) + ABS (2 * down + 1 - factor);

        if (texel != SM_NO_TEXEL && distance < least)
          {
            least = distance;
            nearest = texel;
          }
      }

  return nearest;
}

gint
sm_traced_frame_get_sample (const SmTracedFrame *frame, gint x, gint y, gint sample)
{
  gint factor = frame->downscale;

  return texel_at (frame, x * factor + sample % factor, y * factor + sample / factor);
}

gfloat
sm_traced_frame_measure (const SmTracedFrame *frame, gint x, gint y, const guint8 *mask)
{
  gint factor = frame->downscale, shown = 0, marked = 0;

  for (gint i = 0; i < factor * factor; i++)
    {
      gint texel = sm_traced_frame_get_sample (frame, x, y, i);

      shown += texel != SM_NO_TEXEL;
      marked += texel != SM_NO_TEXEL && mask[texel];
    }

  return (gfloat) marked / MAX (shown, 1);
}

/* Adds @vote to the texel of a pixel of the trace, and to those up to halfway to its neighbors'. */
static void
cast_vote (const SmTracedFrame *frame, gint x, gint y, gint vote, gint32 *votes, guint8 *touched)
{
  gint width = frame->trace->skin_width, widest = MAX ((gint) (WIDEST_GAP * width), 2);
  gint column = texel_at (frame, x, y) % width, row = texel_at (frame, x, y) / width;
  gint left = 0, right = 0, up = 0, down = 0;

  for (gint n = 0; n < 9; n++)
    {
      gint other = texel_at (frame, x + n % 3 - 1, y + n / 3 - 1);
      gint across = other % width - column, along = other / width - row;

      if (other == SM_NO_TEXEL || ABS (across) > widest || ABS (along) > widest)
        continue;

      left = MIN (left, across / 2);
      right = MAX (right, across / 2);
      up = MIN (up, along / 2);
      down = MAX (down, along / 2);
    }

  for (gsize v = row + up; v <= (gsize) row + down; v++)
    for (gsize u = column + left; u <= (gsize) column + right; u++)
      {
        votes[v * width + u] += vote;
        touched[v * width + u] |= vote > 0;
      }
}

guint8 *
sm_pencil_find_texels (const SmTracedFrame *frame,
                       const guint8        *stroke,
                       const gint32        *parts,
                       gint                 part,
                       GError             **error)
{
  gsize              count = (gsize) frame->trace->skin_width * frame->trace->skin_height;
  gint               factor = frame->downscale, width = frame->cell.width / factor;
  g_autofree gint32 *votes = sm_try_alloc (count, sizeof *votes, error);
  guint8            *mask = votes ? sm_try_alloc (count, 1, error) : NULL;

  if (! mask)
    return NULL;

  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      if (texel_at (frame, x, y) != SM_NO_TEXEL)
        cast_vote (frame, x, y, stroke[y / factor * width + x / factor] ? 1 : -1, votes, mask);

  /* Where a texel is larger than a pixel, a dot still has to leave a mark. */
  for (gint i = 0; i < width * (frame->cell.height / factor); i++)
    if (stroke[i] && sm_traced_frame_find_texel (frame, i % width, i / width) != SM_NO_TEXEL)
      votes[sm_traced_frame_find_texel (frame, i % width, i / width)] = 0;

  for (gsize i = 0; i < count; i++)
    mask[i] = mask[i] && votes[i] >= 0 && parts[i] == part;

  return mask;
}
