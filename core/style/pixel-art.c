/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/pixel-art.h"

#include <math.h>

#include "core/style/encoding.h"
#include "core/style/frame.h"
#include "core/style/light.h"
#include "core/style/palette.h"

/* A material's colors, from dark to light: its ink, its line and its shades. */
#define INK_SLOT  0
#define LINE_SLOT 1
#define BASE_SLOT (2 + SM_MAX_SHADE)
#define N_SLOTS   (BASE_SLOT + SM_MAX_SHADE + 1)
#define N_COLORS  (SM_MAX_MATERIALS * N_SLOTS)

/* In Oklab: colors this alike only blur the edge between them. */
#define LEAST_DIFFERENCE 0.03f

/* A line between parts lies this far from the ink toward a deep shade. */
#define LINE_SOFTNESS 0.35f
#define LINE_STEPS    (-3.0f)

/* Frames drawn from the end of a loop, so that its first frame has one before it: at most so many,
 * and one for each so many of the loop. The larger steps of a short loop forget the past sooner. */
#define MAX_RUN_UP    3
#define RUN_UP_FRAMES 5

/* Takes each pick that is not empty, on any thread. */
typedef void (*PickFunc) (gint x, gint y, const SmPick *pick, gpointer data);

typedef struct
{
  SmEasel       easel;
  const SmRect *part; /* NULL for the whole sheet */
  PickFunc      take;
  gpointer      data;
} Job;

static void
draw_frame (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  memset (frame->picks, 0, sm_frame_size (frame) * sizeof (SmPick));
  sm_frame_pick (frame, before, easel);
  sm_frame_shade (frame, before, easel);
  if (easel->look->outline == SM_OUTLINE_FULL &&
      (easel->samples->has_depth || easel->samples->has_normals))
    sm_frame_draw_lines (frame, before, easel);
  if (easel->samples->cells.downscale > 1)
    sm_frame_tidy_edges (frame);
}

/* NULL unless the run has such a frame, of the same size. */
static const SmFrame *
neighbor (const SmFrame *frames, const SmClip *run, gint index, gint step)
{
  gint other = run->loop ? (index + step + run->frame_count) % run->frame_count : index + step;

  return other >= 0 && other < run->frame_count && other != index &&
                 frames[other].cell.width == frames[index].cell.width &&
                 frames[other].cell.height == frames[index].cell.height
             ? &frames[other]
             : NULL;
}

typedef enum
{
  STEADY_ROUGH,
  STEADY_TIDIED,
  STEADY_OUTLINE,
} Steadying;

static void
steady_run (SmFrame *frames, const SmClip *run, Steadying turn)
{
  for (gint i = 0; i < run->frame_count && run->frame_count > 2; i++)
    {
      const SmFrame *before = neighbor (frames, run, i, -1), *after = neighbor (frames, run, i, 1);

      if (! before || ! after)
        continue;

      if (turn == STEADY_OUTLINE)
        {
          sm_frame_steady_outline (&frames[i], before, after);
        }
      else
        {
          sm_frame_steady_shape (&frames[i], before, after, turn == STEADY_TIDIED);
          sm_frame_steady_colors (&frames[i], before, after, turn == STEADY_TIDIED);
        }
    }
}

static gboolean
touches (const SmCells *cells, const SmClip *run, const SmRect *part)
{
  for (gint i = 0; i < run->frame_count; i++)
    {
      SmRect cell = sm_cells_get (cells, run->first_cells[0] + i), shared;

      if (sm_rect_intersect (&cell, part, &shared))
        return TRUE;
    }

  return FALSE;
}

static void
draw_run (gint index, gpointer data)
{
  const Job          *job = data;
  const SmArtSamples *samples = job->easel.samples;
  const SmClip       *run = &g_array_index (samples->cells.runs, SmClip, index);
  g_autofree SmFrame *frames = g_new (SmFrame, run->frame_count);
  gint                first = run->loop && run->frame_count > 1
                                  ? -CLAMP (run->frame_count / RUN_UP_FRAMES, 1, MAX_RUN_UP)
                                  : 0;

  /* A drawn animation moves as its artist meant it to. */
  gboolean rendered = samples->cells.downscale > 1 || samples->has_light;

  if (run->frame_count < 1 || (job->part && ! touches (&samples->cells, run, job->part)))
    return;

  for (gint i = 0; i < run->frame_count; i++)
    {
      SmRect cell = sm_cells_get (&samples->cells, run->first_cells[0] + i),
             reach = samples->reaches[index];

      reach.x += cell.x;
      reach.y += cell.y;
      sm_rect_intersect (&cell, &reach, &frames[i].cell);
      frames[i].stride = frames[i].cell.width + 2 * SM_FRAME_BORDER;
      frames[i].picks = g_new (SmPick, sm_frame_size (&frames[i]));
      frames[i].present = g_new0 (guint32, sm_frame_size (&frames[i]));
    }

  for (gint turn = first; turn < run->frame_count; turn++)
    {
      gint i = (turn + run->frame_count) % run->frame_count;

      draw_frame (&frames[i], rendered && turn > first ? neighbor (frames, run, i, -1) : NULL,
                  &job->easel);
    }

  if (rendered)
    steady_run (frames, run, STEADY_ROUGH);
  for (gint i = 0; i < run->frame_count && rendered; i++)
    {
      sm_frame_tidy_edges (&frames[i]);
      sm_frame_tidy_specks (&frames[i], &job->easel);
    }
  if (rendered)
    steady_run (frames, run, STEADY_TIDIED);
  for (gint i = 0; i < run->frame_count && job->easel.look->outline != SM_OUTLINE_NONE; i++)
    sm_frame_draw_outline (&frames[i]);
  steady_run (frames, run, STEADY_OUTLINE);

  for (const SmFrame *frame = frames; frame < frames + run->frame_count; frame++)
    {
      for (gint y = 0; y < frame->cell.height; y++)
        for (gint x = 0; x < frame->cell.width; x++)
          if (frame->picks[sm_frame_index (frame, x, y)].material)
            job->take (frame->cell.x + x, frame->cell.y + y,
                       &frame->picks[sm_frame_index (frame, x, y)], job->data);
      g_free (frame->picks);
      g_free (frame->present);
    }
}

/* The materials that it found go to @materials. */
static gboolean
draw_sheet (const SmArtSamples *samples,
            const SmLook       *look,
            const SmRaster     *skin,
            const SmRect       *part,
            SmMaterialColor    *materials,
            PickFunc            take,
            gpointer            data,
            GError            **error)
{
  g_autoptr (SmRaster)     encoded = sm_raster_encode (skin, error);
  g_auto (SmSkinMaterials) found = { 0 };
  Job                      job = { .easel = { .look = look, .samples = samples, .skin = &found },
                                   .part = part,
                                   .take = take,
                                   .data = data };

  if (! encoded)
    return FALSE;

  sm_skin_materials_init (&found, look, samples, encoded);
  sm_parallel_for (samples->cells.runs->len, draw_run, &job);
  if (materials)
    memcpy (materials, found.materials, sizeof found.materials);

  return TRUE;
}

static gint
slot_of (const SmPick *pick, gint shade)
{
  return pick->stroke == SM_STROKE_OUTLINE ? INK_SLOT
         : pick->stroke == SM_STROKE_LINE  ? LINE_SLOT
                                           : BASE_SLOT + CLAMP (shade, -SM_MAX_SHADE, SM_MAX_SHADE);
}

static SmLab
mix_color (SmLab base, gint slot, gboolean lit, const SmLook *look)
{
  SmLab ink = sm_color_ink (base), deep = sm_color_shade (base, LINE_STEPS);

  if (slot > LINE_SLOT)
    return (lit ? sm_color_light
                : sm_color_shade) (base, (slot - BASE_SLOT) * sm_light_band_steps (look));

  return slot == INK_SLOT ? ink
                          : (SmLab) { .l = ink.l + LINE_SOFTNESS * (deep.l - ink.l),
                                      .a = ink.a + LINE_SOFTNESS * (deep.a - ink.a),
                                      .b = ink.b + LINE_SOFTNESS * (deep.b - ink.b) };
}

/* Until the palette is known, a pixel holds the number of its color. */
static void
note_color (gint x, gint y, const SmPick *pick, gpointer numbers)
{
  *(guint32 *) sm_raster_at (numbers, x, y) =
      pick->material * N_SLOTS + slot_of (pick, pick->shade);
}

static void
fill_in_colors (SmRaster *sheet, const SmMaterialColor *materials, const SmLook *look, gboolean lit)
{
  g_autoptr (GArray) palette = g_array_sized_new (FALSE, TRUE, sizeof (SmSwatch), N_COLORS);
  SmSwatch          *swatches = (SmSwatch *) g_array_set_size (palette, N_COLORS)->data;
  guint32           *pixels = (guint32 *) sheet->data;
  gsize              n_pixels = (gsize) sheet->width * sheet->height;
  guint32            counts[N_COLORS] = { 0 }, colors[N_COLORS] = { 0 };

  for (gsize i = 0; i < n_pixels; i++)
    if (pixels[i])
      counts[pixels[i]]++;

  for (gint i = N_SLOTS; i < N_COLORS; i++)
    if (counts[i])
      {
        SmRgb rgb =
            sm_lab_to_rgb (mix_color (materials[i / N_SLOTS].color, i % N_SLOTS, lit, look));

        swatches[i] = (SmSwatch) { .rgb = rgb,
                                   .lab = sm_lab_from_rgb (rgb),
                                   .weight = counts[i],
                                   .ink = i % N_SLOTS == INK_SLOT };
      }
  for (gint i = 0; i < N_COLORS; i++)
    swatches[i].ramp = i % N_SLOTS > LINE_SLOT ? i / N_SLOTS : 0;

  if (look->palette)
    sm_palette_match (palette, look->palette);
  sm_palette_reduce (palette, look->colors, look->palette ? 0 : LEAST_DIFFERENCE);

  for (gint i = N_SLOTS; i < N_COLORS; i++)
    {
      sm_rgb_write (swatches[i].rgb, (guint8 *) &colors[i]);
      ((guint8 *) &colors[i])[3] = G_MAXUINT8;
    }
  for (gsize i = 0; i < n_pixels; i++)
    pixels[i] = colors[pixels[i]];
}

gboolean
sm_pixel_art_draw (const SmArtSamples *samples,
                   const SmLook       *look,
                   const SmRaster     *skin,
                   const SmRect       *part,
                   SmRaster           *result,
                   GError            **error)
{
  gboolean             in_place = result->depth == SM_DEPTH_U8 && ! result->linear;
  g_autoptr (SmRaster) sheet =
      in_place ? sm_raster_ref (result)
               : sm_raster_new (result->width, result->height, SM_DEPTH_U8, error);
  SmMaterialColor materials[SM_MAX_MATERIALS];

  if (in_place)
    memset (sheet->data, 0, sm_raster_size (sheet));
  if (! sheet || ! draw_sheet (samples, look, skin, part, materials, note_color, sheet, error))
    return FALSE;

  fill_in_colors (sheet, materials, look, samples->has_light);
  if (! in_place)
    sm_raster_recode (sheet, result);

  return TRUE;
}

typedef struct
{
  SmSpriteParts      *parts;
  const SmArtSamples *samples;
  gfloat              multipliers[N_SLOTS][4];
} Parting;

static void
note_parts (gint x, gint y, const SmPick *pick, gpointer data)
{
  const Parting *parting = data;
  const gint    *size = parting->samples->skin_size;
  guint32        place = g_array_index (parting->samples->texels, SmArtTexel, pick->texel).place;
  gint           row = place / size[0], column = place % size[0];
  gint           light = pick->shade - lrintf ((gfloat) pick->paint / SM_LIGHT_UNITS);

  sm_raster_set (parting->parts->map, x, y, 1,
                 (const gfloat[]) { (column + 0.5f) / size[0], (row + 0.5f) / size[1], 1, 1 });
  sm_raster_set (parting->parts->light, x, y, 1, parting->multipliers[slot_of (pick, light)]);
}

static SmRaster *
new_filled (const SmCells *cells, SmDepth depth, const gfloat *pixel, GError **error)
{
  SmRaster *raster = sm_raster_new (cells->width, cells->height, depth, error);

  if (raster)
    sm_raster_fill (raster, pixel);

  return raster;
}

gboolean
sm_pixel_art_take_apart (const SmArtSamples *samples,
                         const SmLook       *look,
                         const SmRaster     *skin,
                         SmSpriteParts      *parts,
                         GError            **error)
{
  const SmCells *cells = &samples->cells;
  Parting        parting = { .parts = parts, .samples = samples };

  parts->map = new_filled (cells, SM_DEPTH_FLOAT, (const gfloat[]) { 0, 0, 0, 1 }, error);
  parts->light = parts->map
                     ? new_filled (cells, SM_DEPTH_FLOAT, (const gfloat[]) { 1, 1, 1, 1 }, error)
                     : NULL;
  if (! parts->light)
    return FALSE;

  parts->light->linear = TRUE;
  for (gint slot = 0; slot < N_SLOTS; slot++)
    {
      sm_color_multipliers (mix_color (SM_MIDDLE_GRAY, slot, FALSE, look),
                            parting.multipliers[slot]);
      parting.multipliers[slot][3] = 1;
    }

  return draw_sheet (samples, look, skin, NULL, NULL, note_parts, &parting, error);
}

void
sm_sprite_parts_clear (SmSpriteParts *parts)
{
  g_clear_pointer (&parts->map, sm_raster_unref);
  g_clear_pointer (&parts->light, sm_raster_unref);
}

static void
note_normal (gint x, gint y, const SmPick *pick, gpointer normals)
{
  gfloat right = (gfloat) pick->normal[0] / SM_NORMAL_UNITS;
  gfloat up = (gfloat) pick->normal[1] / SM_NORMAL_UNITS;
  gfloat out = sqrtf (sm_saturate (1 - right * right - up * up));

  sm_raster_set (normals, x, y, 1,
                 (const gfloat[]) { (right + 1) / 2, (up + 1) / 2, (out + 1) / 2, 1 });
}

static void
note_line (gint x, gint y, const SmPick *pick, gpointer lines)
{
  *(guint8 *) sm_raster_at (lines, x, y) = pick->stroke == SM_STROKE_LINE;
}

/* An 8-bit sheet of @background, on which @take notes what does not depend on the skin. */
static SmRaster *
draw_unskinned (const SmArtSamples *samples,
                const SmLook       *look,
                const gfloat       *background,
                PickFunc            take,
                GError            **error)
{
  g_autoptr (SmRaster) sheet = new_filled (&samples->cells, SM_DEPTH_U8, background, error);
  g_autoptr (SmRaster) white =
      sheet ? sm_raster_new (samples->skin_size[0], samples->skin_size[1], SM_DEPTH_U8, error)
            : NULL;

  if (! white)
    return NULL;

  memset (white->data, G_MAXUINT8, sm_raster_size (white));

  return draw_sheet (samples, look, white, NULL, NULL, take, sheet, error)
             ? g_steal_pointer (&sheet)
             : NULL;
}

SmRaster *
sm_pixel_art_find_normals (const SmArtSamples *samples, const SmLook *look, GError **error)
{
  return draw_unskinned (samples, look, (const gfloat[]) { 0.5f, 0.5f, 1, 0 }, note_normal, error);
}

SmRaster *
sm_pixel_art_find_lines (const SmArtSamples *samples, const SmLook *look, GError **error)
{
  return draw_unskinned (samples, look, (const gfloat[]) { 0, 0, 0, 0 }, note_line, error);
}
