/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/finish.h"

#include "core/style/encoding.h"
#include "core/style/frame.h"
#include "core/style/palette.h"

/* Plenty to choose SM_MAX_COLORS from, and few enough to compare in pairs. */
#define MAX_SWATCHES 768

/* In pixels: a blade's shadow this wide is drawn unbroken, though it half covers none of them. */
#define LEAST_SHADOW 0.45f

typedef struct
{
  const SmRaster *cover; /* one of its channels says what is sprite */
  gint            channel;
  const SmRaster *lines;
  const SmCells  *cells;
  SmRaster *inks; /* gets the lines, each pixel made by @ink from the one of @cover that it edges */
  void (*ink) (const SmRaster *cover, gint from_x, gint from_y, SmRaster *inks, gint x, gint y);
} Outlining;

gboolean
sm_look_needs_finish (const SmLook *look)
{
  return look->outline != SM_OUTLINE_NONE || look->palette || look->colors;
}

static void
outline_cell (gint index, gpointer data)
{
  const Outlining   *work = data;
  SmRect             cell = sm_cells_get (work->cells, index);
  SmFrame            frame = { .cell = cell, .stride = cell.width + 2 * SM_FRAME_BORDER };
  g_autofree SmPick *picks = frame.picks = g_new0 (SmPick, sm_frame_size (&frame));

  /* A pick's texel is its own place in the cell, so an outline's tells whose it is. */
  for (gint y = 0; y < cell.height; y++)
    for (gint x = 0; x < cell.width; x++)
      {
        gboolean lined =
            work->lines && *(const guint8 *) sm_raster_at (work->lines, cell.x + x, cell.y + y);
        gfloat pixel[4];

        sm_raster_get (work->cover, cell.x + x, cell.y + y, 1, pixel);
        if (pixel[work->channel] >= 0.5f)
          picks[sm_frame_index (&frame, x, y)] =
              (SmPick) { .texel = y * cell.width + x,
                         .material = 1,
                         .stroke = lined ? SM_STROKE_LINE : SM_STROKE_FILL };
      }

  sm_frame_draw_outline (&frame);

  for (gint y = 0; y < cell.height; y++)
    for (gint x = 0; x < cell.width; x++)
      {
        const SmPick *pick = &picks[sm_frame_index (&frame, x, y)];

        if (pick->stroke >= SM_STROKE_LINE)
          work->ink (work->cover, cell.x + pick->texel % cell.width,
                     cell.y + pick->texel / cell.width, work->inks, cell.x + x, cell.y + y);
      }
}

static void
mix_ink (const SmRaster *encoded, gint from_x, gint from_y, SmRaster *inks, gint x, gint y)
{
  guint8 *ink = sm_raster_at (inks, x, y);
  SmLab   base = sm_lab_from_rgb (sm_rgb_read (sm_raster_at (encoded, from_x, from_y)));

  sm_rgb_write (sm_lab_to_rgb (sm_color_ink (base)), ink);
  ink[3] = G_MAXUINT8;
}

/* Copies the pixels of @inks that are not clear, and leaves the rest of @sprites to the bit. */
static gboolean
lay_over (SmRaster *sprites, const SmRaster *inks, GError **error)
{
  g_autoptr (SmRaster) like =
      sm_raster_new (sprites->width, sprites->height, sprites->depth, error);
  gsize size = sm_depth_pixel_size (sprites->depth);

  if (! like)
    return FALSE;

  like->linear = sprites->linear;
  sm_raster_recode (inks, like);
  for (gsize i = 0; i < (gsize) sprites->width * sprites->height; i++)
    if (inks->data[4 * i + 3])
      memcpy (sprites->data + i * size, like->data + i * size, size);

  return TRUE;
}

struct _SmColorCount
{
  SmHistogram histogram;
  guint8      inked[SM_N_BINS];
  GHashTable *colors;   /* the first few that differ; NULL once the count is closed */
  GArray     *swatches; /* the palette; NULL if the colors stay as they are */
};

SmColorCount *
sm_color_count_new (void)
{
  SmColorCount *count = g_new0 (SmColorCount, 1);

  count->colors = g_hash_table_new (NULL, NULL);

  return count;
}

void
sm_color_count_free (SmColorCount *count)
{
  g_clear_pointer (&count->colors, g_hash_table_unref);
  g_clear_pointer (&count->swatches, g_array_unref);
  g_free (count);
}

/* @inks may be NULL. */
static void
count_colors (SmColorCount *count, const SmRaster *encoded, const SmRaster *inks)
{
  for (gsize i = 0, size = sm_raster_size (encoded); i < size; i += 4)
    {
      const guint8 *pixel = encoded->data + i;

      if (! pixel[3])
        continue;

      sm_histogram_add (&count->histogram, pixel, 1);
      count->inked[sm_bin_of (pixel)] |= inks && inks->data[i + 3];
      if (g_hash_table_size (count->colors) <= SM_MAX_COLORS)
        g_hash_table_add (count->colors, GUINT_TO_POINTER (sm_rgb_read (pixel)));
    }
}

void
sm_color_count_close (SmColorCount *count, const SmLook *look)
{
  g_autoptr (GHashTable) colors = g_steal_pointer (&count->colors);

  if (! look->palette && (gint) g_hash_table_size (colors) <= look->colors)
    return;

  count->swatches = sm_histogram_group (&count->histogram, 0, MAX_SWATCHES);
  for (guint bin = 0; bin < SM_N_BINS; bin++)
    if (count->inked[bin])
      g_array_index (count->swatches, SmSwatch, count->histogram.swatches[bin]).ink = TRUE;

  if (look->palette)
    sm_palette_match (count->swatches, look->palette);
  if (look->colors)
    sm_palette_reduce (count->swatches, look->colors, 0);
}

/* @encoded is @sprites in 8-bit sRGB. @inks and @shared may be NULL. */
static void
limit_colors (SmRaster       *sprites,
              SmRaster       *encoded,
              const SmRaster *inks,
              const SmLook   *look,
              SmColorCount   *shared)
{
  g_autoptr (SmColorCount) own = shared ? NULL : sm_color_count_new ();
  SmColorCount            *count = shared ? shared : own;

  if (count->colors)
    count_colors (count, encoded, inks);
  if (own)
    sm_color_count_close (own, look);
  if (! count->swatches)
    return;

  for (guint8 *pixel = encoded->data; pixel < encoded->data + sm_raster_size (encoded); pixel += 4)
    if (pixel[3])
      sm_rgb_write (
          g_array_index (count->swatches, SmSwatch, count->histogram.swatches[sm_bin_of (pixel)])
              .rgb,
          pixel);
  sm_raster_recode (encoded, sprites);
}

gboolean
sm_finish_sprites (SmRaster       *sprites,
                   const SmLook   *look,
                   const SmCells  *cells,
                   const SmRaster *lines,
                   SmColorCount   *count,
                   GError        **error)
{
  g_autoptr (SmRaster) encoded = sm_raster_encode (sprites, error);
  g_autoptr (SmRaster) inks = NULL;

  if (! encoded)
    return FALSE;

  if (look->outline != SM_OUTLINE_NONE)
    {
      inks = sm_raster_new (sprites->width, sprites->height, SM_DEPTH_U8, error);
      if (! inks)
        return FALSE;

      sm_parallel_for (cells->sheet.frame_count, outline_cell,
                       &(Outlining) { encoded, 3, lines, cells, inks, mix_ink });
      if (! lay_over (sprites, inks, error) ||
          (encoded != sprites && ! lay_over (encoded, inks, error)))
        return FALSE;
    }

  if (look->palette || look->colors)
    limit_colors (sprites, encoded, inks, look, count);

  return TRUE;
}

static void
point_at_neighbor (const SmRaster *map, gint from_x, gint from_y, SmRaster *inks, gint x, gint y)
{
  gfloat pixel[4];

  sm_raster_get (map, from_x, from_y, 1, pixel);
  pixel[2] = 1;
  sm_raster_set (inks, x, y, 1, pixel);
}

void
sm_finish_map (SmRaster *map, const SmCells *cells)
{
  sm_parallel_for (
      cells->sheet.frame_count, outline_cell,
      &(Outlining) {
          .cover = map, .channel = 2, .cells = cells, .inks = map, .ink = point_at_neighbor });
}

/* The alpha across a stripe whose middle is at @alpha, or 0 if it is not the middle of one. The
 * edge of a wide shadow, taken lengthwise, does not fall off to a side. */
static gint
measure_stripe (const guint8 *alpha, gssize step)
{
  gint before = alpha[-step], after = alpha[step];

  return *alpha > before && *alpha >= after && 2 * MIN (before, after) < *alpha
             ? before + *alpha + after
             : 0;
}

void
sm_harden_shadow (SmRaster *shadow)
{
  gint               stride = shadow->width + 2, deepest = 0;
  g_autofree guint8 *soft = g_malloc0 ((gsize) stride * (shadow->height + 2));

  for (gint y = 0; y < shadow->height; y++)
    for (gint x = 0; x < shadow->width; x++)
      {
        guint8 alpha = ((const guint8 *) sm_raster_at (shadow, x, y))[3];

        soft[(gsize) (y + 1) * stride + x + 1] = alpha;
        deepest = MAX (deepest, alpha);
      }

  for (gint y = 0; y < shadow->height; y++)
    for (gint x = 0; x < shadow->width; x++)
      {
        const guint8 *alpha = &soft[(gsize) (y + 1) * stride + x + 1];
        gint          stripe = MAX (measure_stripe (alpha, 1), measure_stripe (alpha, stride));

        ((guint8 *) sm_raster_at (shadow, x, y))[3] =
            2 * *alpha > deepest || stripe > LEAST_SHADOW * deepest ? deepest : 0;
      }
}
