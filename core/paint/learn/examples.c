/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/examples.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/plan/lookup.h"
#include "core/paint/key.h"

/* Of 255. Fainter pixels are what a soft eraser leaves behind. */
#define FAINTEST_ALPHA 16

/* A body may have this share of the frames of a sheet with stray marks, and this share of the area
 * of the same body dressed. A hood, the largest garment that was tried, has 0.55 of its body's. */
#define BODY_FRAMES 0.9
#define BODY_AREA   0.67

/* A guessed frame that is this many times longer than wide is more likely a row of frames. */
#define ODD_ASPECT 3

SmExamples *
sm_examples_new (void)
{
  SmExamples *examples = g_new0 (SmExamples, 1);

  examples->frames = g_array_new (FALSE, FALSE, sizeof (gint));

  return examples;
}

void
sm_examples_free (SmExamples *examples)
{
  for (gint i = 0; i < examples->count; i++)
    {
      g_free (examples->items[i].name);
      g_free (examples->items[i].drawn);
      sm_raster_unref (examples->items[i].colors);
    }
  g_array_unref (examples->frames);
  g_free (examples->stances);
  g_free (examples);
}

static SmColor
premultiply (const guint8 *rgba)
{
  SmColor color = (SmColor) rgba[3] << 24;

  for (gint c = 0; c < 3; c++)
    color |= (SmColor) ((rgba[c] * rgba[3] + 127) / 255) << (8 * c);

  return rgba[3] < FAINTEST_ALPHA ? 0 : color;
}

/* Boyer and Moore's majority vote. */
static SmColor
border_color (const SmRaster *colors)
{
  SmColor leader = 0;
  gint    lead = 0;

  for (gint y = 0; y < colors->height; y++)
    {
      gboolean whole_row = y == 0 || y == colors->height - 1;

      for (gint x = 0; x < colors->width; x += whole_row ? 1 : MAX (colors->width - 1, 1))
        {
          SmColor color = *(const SmColor *) sm_raster_at (colors, x, y);

          leader = lead == 0 ? color : leader;
          lead += color == leader ? 1 : -1;
        }
    }

  return leader;
}

gboolean
sm_examples_check_count (gint count, GError **error)
{
  return count <= SM_MAX_EXAMPLES ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("A map is learned from at most %d sheets. Put the body and the outfits that "
                     "differ most in a group, and choose that."),
                  SM_MAX_EXAMPLES);
}

gboolean
sm_examples_add (SmExamples     *examples,
                 const gchar    *name,
                 const SmRaster *pixels,
                 gint            x,
                 gint            y,
                 gboolean        corrected,
                 GError        **error)
{
  SmExample example = { .x = x, .y = y, .corrected = corrected, .solid = TRUE };
  gsize     count = (gsize) pixels->width * pixels->height;
  SmColor  *colors;
  SmColor   background;

  g_assert (pixels->depth == SM_DEPTH_U8);

  if (MAX (x + pixels->width, y + pixels->height) > SM_MAX_SKIN_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("“%s” is longer than a skin can be, %d pixels. Lay its frames out in rows."),
                    name, SM_MAX_SKIN_SIDE);
  if (! sm_examples_check_count (examples->count + 1, error) ||
      ! sm_check_drawing_size (x + pixels->width, y + pixels->height, error))
    return FALSE;

  example.colors = sm_raster_new (pixels->width, pixels->height, SM_DEPTH_U8, error);
  if (! example.colors)
    return FALSE;

  colors = sm_raster_at (example.colors, 0, 0);
  for (gsize i = 0; i < count; i++)
    colors[i] = premultiply (pixels->data + 4 * i);

  background = border_color (example.colors);
  for (gsize i = 0; i < count; i++)
    example.solid &= colors[i] != 0;
  for (gsize i = 0; example.solid && i < count; i++)
    colors[i] = colors[i] == background ? 0 : colors[i];
  for (gsize i = 0; i < count; i++)
    example.area += colors[i] != 0;

  example.name = g_strdup (name);
  examples->items[examples->count++] = example;

  return TRUE;
}

static gboolean
find_grid (SmExamples *examples,
           gint        frame_width,
           gint        frame_height,
           SmReport   *report,
           GError    **error)
{
  SmSheet             *sheet = &examples->sheet;
  g_autoptr (SmRaster) mask = NULL;

  *sheet = (SmSheet) { .frame_width = frame_width, .frame_height = frame_height };
  for (const SmExample *item = examples->items; item < examples->items + examples->count; item++)
    if (! item->corrected)
      {
        sheet->width = MAX (sheet->width, item->x + item->colors->width);
        sheet->height = MAX (sheet->height, item->y + item->colors->height);
      }

  if (frame_width && sheet->width % frame_width)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("A frame width of %d does not divide the sheet’s width of %d. Correct it, "
                       "or crop the sheet to whole frames."),
                    frame_width, sheet->width);
  if (frame_height && sheet->height % frame_height)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("A frame height of %d does not divide the sheet’s height of %d. Correct it, "
                       "or crop the sheet to whole frames."),
                    frame_height, sheet->height);
  if (frame_width && frame_height)
    return TRUE;

  /* The grid is guessed from the silhouettes of all sheets together. */
  mask = sm_raster_new (sheet->width, sheet->height, SM_DEPTH_U8, error);
  if (! mask)
    return FALSE;

  for (gint i = 0; i < examples->count; i++)
    for (gint y = 0; y < sheet->height; y++)
      for (gint x = 0; x < sheet->width; x++)
        if (sm_examples_color (examples, i, x, y))
          *(SmColor *) sm_raster_at (mask, x, y) = G_MAXUINT32;
  sm_grid_complete (sheet, mask);

  if (MAX (sheet->frame_width, sheet->frame_height) >
      ODD_ASPECT * MIN (sheet->frame_width, sheet->frame_height))
    sm_report_warn (report,
                    _ ("The frames seem to be %d × %d. If they are not, give the frame size."),
                    sheet->frame_width, sheet->frame_height);

  return TRUE;
}

/* Returns in how many cells it is drawn. */
static gint
find_drawn_cells (SmExample *example, const SmSheet *sheet)
{
  gint cells = sm_grid_count_cells (sheet);
  gint drawn = 0;

  example->drawn = g_new0 (guint8, cells);
  for (gint i = 0; i < cells; i++)
    {
      SmRect cell = sm_grid_frame (sheet, i, 1);

      for (gint y = 0; y < cell.height && ! example->drawn[i]; y++)
        for (gint x = 0; x < cell.width; x++)
          example->drawn[i] |= sm_example_color (example, &cell, x, y) != 0;
      drawn += example->drawn[i];
    }

  return drawn;
}

/* The body is in about as many frames as any sheet, and covers about as much as any of those. Among
 * equals it is the lowest, so that an outfit on top changes neither it nor its keys. */
static void
put_body_first (SmExamples *examples)
{
  gdouble   frames[SM_MAX_EXAMPLES] = { 0 }, areas[SM_MAX_EXAMPLES] = { 0 };
  gdouble   most_frames = 0, largest_area = 0;
  gint      body = -1;
  SmExample chosen;

  for (gint i = 0; i < examples->count; i++)
    {
      gint drawn = find_drawn_cells (&examples->items[i], &examples->sheet);

      frames[i] = examples->items[i].corrected ? 0 : drawn;
      most_frames = MAX (most_frames, frames[i]);
    }
  for (gint i = 0; i < examples->count; i++)
    {
      areas[i] = frames[i] < BODY_FRAMES * most_frames ? 0 : (gdouble) examples->items[i].area;
      largest_area = MAX (largest_area, areas[i]);
    }
  for (gint i = 0; i < examples->count; i++)
    if (areas[i] >= BODY_AREA * largest_area && (body < 0 || frames[i] > frames[body]))
      body = i;

  if (examples->knows_body)
    return;

  g_assert (body >= 0);
  chosen = examples->items[body];
  memmove (examples->items + 1, examples->items, body * sizeof (SmExample));
  examples->items[0] = chosen;
}

/* Returns the longer side of the body's bounds. */
static gint
measure_stance (SmStance *stance, const SmExamples *examples, gint frame)
{
  SmRect cell = sm_grid_frame (&examples->sheet, frame, 1);
  gint   left = cell.width, top = cell.height, right = 0, bottom = 0, size = 0;
  gint64 sum_x = 0, sum_y = 0, area = 0;

  for (gint i = 0; i < examples->count; i++)
    {
      for (gint y = 0; y < cell.height; y++)
        for (gint x = 0; x < cell.width; x++)
          if (sm_example_color (&examples->items[i], &cell, x, y))
            {
              left = MIN (left, x);
              top = MIN (top, y);
              right = MAX (right, x + 1);
              bottom = MAX (bottom, y + 1);
              sum_x += x + 1;
              sum_y += y + 1;
              area++;
            }
      if (i == 0 && area > 0)
        {
          /* The pixel corner nearest to the center of mass. */
          stance->center_x = (gint) (sum_x / area);
          stance->center_y = (gint) (sum_y / area);
          size = MAX (right - left, bottom - top);
        }
    }
  stance->bounds = (SmRect) { left, top, right - left, bottom - top };

  return size;
}

static void
warn_of_strays (const SmExamples *examples, SmReport *report)
{
  const SmExample *body = examples->items;

  for (gint cell = 0; cell < sm_grid_count_cells (&examples->sheet); cell++)
    for (gint i = 1; i < examples->count && ! body->drawn[cell]; i++)
      if (examples->items[i].drawn[cell])
        {
          sm_report_warn (report,
                          _ ("“%s” is drawn in frame %d, where the body, “%s”, is not. Such frames "
                             "are left out."),
                          examples->items[i].name, cell, body->name);
          return;
        }
}

gboolean
sm_examples_cut (SmExamples *examples,
                 gint        frame_width,
                 gint        frame_height,
                 SmReport   *report,
                 GError    **error)
{
  const SmExample *body = examples->items;
  GArray          *frames = examples->frames;
  gint64           sizes = 0;

  g_assert (examples->count > 0);

  if (! find_grid (examples, frame_width, frame_height, report, error))
    return FALSE;

  put_body_first (examples);
  for (gint cell = 0; cell < sm_grid_count_cells (&examples->sheet); cell++)
    if (body->drawn[cell])
      g_array_append_val (frames, cell);

  if (frames->len == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is empty. Choose a sheet on which the character is drawn."),
                    body->name);
  if (frames->len == 1)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” seems to be a single frame. Give the frame size, or choose a sheet of "
                       "several frames."),
                    body->name);
  if (frames->len > SM_MAX_LEARN_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("“%s” has %d frames of %d × %d, and the limit is %d. Check the frame size, "
                       "or split the sheet."),
                    body->name, (gint) frames->len, examples->sheet.frame_width,
                    examples->sheet.frame_height, SM_MAX_LEARN_FRAMES);

  examples->sheet.frame_count = g_array_index (frames, gint, frames->len - 1) + 1;
  examples->stances = g_new0 (SmStance, examples->sheet.frame_count);
  for (guint i = 0; i < frames->len; i++)
    {
      gint frame = g_array_index (frames, gint, i);

      sizes += measure_stance (&examples->stances[frame], examples, frame);
    }
  examples->body_size = (gint) (sizes / frames->len);
  warn_of_strays (examples, report);

  return TRUE;
}

gchar *
sm_examples_describe (const SmExamples *examples)
{
  return g_strdup_printf (_ ("Frames: %d. Frame size: %d × %d. Body: “%s”. Outfits: %d."),
                          (gint) examples->frames->len, examples->sheet.frame_width,
                          examples->sheet.frame_height, examples->items[0].name,
                          examples->count - 1);
}

const SmExample *
sm_examples_find_too_small (const SmExamples *examples, gint cell)
{
  SmRect wanted = sm_grid_frame (&examples->sheet, cell, 1);

  for (const SmExample *item = examples->items; item < examples->items + examples->count; item++)
    if (item->x + item->colors->width <= wanted.x || item->y + item->colors->height <= wanted.y)
      return item;

  return NULL;
}
