/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/template.h"

#include <math.h>

#define HEAT_ALPHA  128
#define GHOST_ALPHA 144
#define GHOST_GRAY  216

/* Where two islands abut, there is no room for an outline, and the border is a darker heat. */
#define BORDER_SHADE 0.45f

static const guint8 gap_color[] = { 160, 160, 160, 64 };
static const guint8 outline_color[] = { 16, 16, 16, 208 };

static const guint8 heat_colors[][3] = {
  { 48, 96, 255 },
  { 32, 208, 144 },
  { 255, 224, 32 },
  { 255, 48, 32 },
};

SmIslands *
sm_template_find_islands (SmPipeline       *pipeline,
                          const SmLookup   *lookup,
                          SmReport         *report,
                          const SmProgress *progress,
                          GError          **error)
{
  g_autoptr (GArray)    areas = sm_trace_divide (pipeline);
  g_autoptr (SmIslands) islands =
      sm_islands_new (lookup->skin_size[0], lookup->skin_size[1], error);
  SmTally tally = { 0 };

  if (! islands)
    return NULL;

  for (guint i = 0; i < areas->len; i++)
    {
      SmProgressPart    part;
      const SmProgress *step =
          sm_progress_part (&part, progress, (gdouble) i / areas->len, 1.0 / areas->len);
      const SmBlock *block =
          sm_pipeline_open (pipeline, &g_array_index (areas, SmRect, i), SM_ALL_WORN, step, error);
      g_autoptr (SmTrace) trace =
          block ? sm_trace_new (block->surfaces, block->n_surfaces, lookup, NULL, step, error)
                : NULL;

      if (! trace)
        return NULL;

      sm_islands_add (islands, trace);
      sm_tally_add (&tally, &trace->tally);
    }

  sm_islands_close (islands);
  sm_tally_report (&tally, report);

  return g_steal_pointer (&islands);
}

/* @heat is 0 to 1. */
static void
draw_heat (gfloat heat, gfloat shade, guint8 *rgba)
{
  gint   last = G_N_ELEMENTS (heat_colors) - 1;
  gint   stop = MIN ((gint) (heat * last), last - 1);
  gfloat blend = heat * last - stop;

  for (gint c = 0; c < 3; c++)
    rgba[c] =
        sm_round (shade * (heat_colors[stop][c] * (1 - blend) + heat_colors[stop + 1][c] * blend));
  rgba[3] = HEAT_ALPHA;
}

/* Whether an island with a higher label than this texel's is beside, above or below it. */
static gboolean
is_border (const SmIslands *islands, gint x, gint y)
{
  gint        width = islands->width;
  const gint *label = islands->labels + y * width + x;

  return (x > 0 && label[-1] > *label) || (x + 1 < width && label[1] > *label) ||
         (y > 0 && label[-width] > *label) || (y + 1 < islands->height && label[width] > *label);
}

SmRaster *
sm_template_draw (const SmIslands *islands, gint *used, GError **error)
{
  SmRaster *guide = sm_raster_new (islands->width, islands->height, SM_DEPTH_U8, error);
  gdouble   total = 0;

  *used = 0;
  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    {
      total += islands->usage[texel];
      *used += islands->usage[texel] > 0;
    }

  for (gint y = 0; guide && y < guide->height; y++)
    for (gint x = 0; x < guide->width; x++)
      {
        gint     texel = y * guide->width + x;
        gboolean border = is_border (islands, x, y);
        guint8  *rgba = sm_raster_at (guide, x, y);

        /* The scale is logarithmic, from a quarter of the mean use to four times the mean. */
        if (islands->usage[texel] > 0)
          draw_heat (sm_saturate (0.5f + log2f (islands->usage[texel] * *used / total) / 4),
                     border ? BORDER_SHADE : 1, rgba);
        else if (border)
          memcpy (rgba, outline_color, 4);
        else if (islands->labels[texel])
          memcpy (rgba, gap_color, 4);
      }

  return guide;
}

void
sm_template_add_ghost (SmRaster *sprite, const SmRaster *figure)
{
  for (gsize i = 0; i < sm_raster_size (sprite); i += 4)
    {
      guint8 *rgba = sprite->data + i;
      gint    ghost = (figure->data[i + 3] - rgba[3]) * GHOST_ALPHA / 255;

      if (ghost <= 0)
        continue;

      for (gint c = 0; c < 3; c++)
        rgba[c] = (rgba[c] * rgba[3] + GHOST_GRAY * ghost) / (rgba[3] + ghost);
      rgba[3] += ghost;
    }
}
