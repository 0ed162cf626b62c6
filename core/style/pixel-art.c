/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pixel art compiles to samples instead of a plan, because which sample wins depends on the
 * skin. Colors never decide the silhouette, or an atlas would have to be packed again for each
 * skin. */

#include "core/style/pixel-art.h"

#include <math.h>

#include "core/base/error.h"
#include "core/style/encoding.h"
#include "core/style/frame.h"

/* Frames drawn from the end of a loop, so that its first frame has one before it: at most so many,
 * and one for each so many of the loop. The larger steps of a short loop forget the past sooner. */
#define MAX_RUN_UP    3
#define RUN_UP_FRAMES 5

/* Spare frames that follow those of a run with steady parts, for sm_frame_follow(). */
#define N_ROOMS 2

typedef struct _Job Job;

/* Takes each pick that is not empty, on any thread. */
typedef void (*PickFunc) (const Job *job, gint x, gint y, const SmPick *pick);

struct _Job
{
  SmEasel           easel;
  const SmColoring *coloring; /* with none, every texel is of one material */
  PickFunc          take;
  SmRaster         *sheet;
  SmRaster         *light; /* only for sprites that are taken apart, as are the multipliers */
  gfloat            multipliers[SM_N_SLOTS][4];
  GError           *error; /* of the first run to fail */
};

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

static void
steady_run (SmFrame *frames, const SmClip *run, const SmLook *look, SmSteadying turn)
{
  SmFrame *rooms = frames + run->frame_count;

  for (gint i = 0; i < run->frame_count && run->frame_count > 2; i++)
    {
      const SmFrame *before = neighbor (frames, run, i, -1), *after = neighbor (frames, run, i, 1);

      before = sm_frame_follow (&frames[i], before, &rooms[0]);
      after = sm_frame_follow (&frames[i], after, &rooms[1]);
      if (before && after)
        sm_frame_steady (&frames[i], before, after, turn, look);
    }
}

/* The part of a run's cell that is drawn. */
static SmFrame
place_frame (const SmEasel *easel, gint index, gint frame)
{
  const SmCells *cells = &easel->samples->cells;
  SmRect         cell =
      sm_cells_get (cells, g_array_index (cells->runs, SmClip, index).first_cells[0] + frame);
  SmRect  reach = easel->samples->reaches[index];
  SmFrame placed = { 0 };

  /* Shades are chosen for every other pick in turn. An even corner and an odd stride make that the
   * same checkerboard on the cell, however far the figure reaches. */
  gint odd = easel->look->pixel_art ? 1 : 0;
  gint left = (reach.x - easel->samples->corner[0]) & odd,
       top = (reach.y - easel->samples->corner[1]) & odd;

  sm_rect_intersect (&cell,
                     &(SmRect) { cell.x + reach.x - left, cell.y + reach.y - top,
                                 reach.width + left, reach.height + top },
                     &placed.cell);
  placed.stride = (placed.cell.width + 2 * SM_FRAME_BORDER) | odd;

  return placed;
}

static void
draw_frames (SmFrame *frames, const SmClip *run, const Job *job)
{
  const SmArtSamples *samples = job->easel.samples;
  gint                first = run->loop && run->frame_count > 1
                                  ? -CLAMP (run->frame_count / RUN_UP_FRAMES, 1, MAX_RUN_UP)
                                  : 0;

  /* A drawn animation moves as its artist meant it to. */
  gboolean rendered = samples->cells.downscale > 1 || samples->has_light;

  for (gint turn = first; turn < run->frame_count; turn++)
    {
      gint           i = (turn + run->frame_count) % run->frame_count;
      const SmFrame *before = rendered && turn > first ? neighbor (frames, run, i, -1) : NULL;

      draw_frame (&frames[i], sm_frame_follow (&frames[i], before, &frames[run->frame_count]),
                  &job->easel);
    }

  if (rendered)
    steady_run (frames, run, job->easel.look, SM_STEADY_ROUGH);
  for (gint i = 0; i < run->frame_count && rendered; i++)
    {
      sm_frame_tidy_edges (&frames[i]);
      sm_frame_tidy_specks (&frames[i], &job->easel);
    }
  if (rendered)
    steady_run (frames, run, job->easel.look, SM_STEADY_TIDIED);
  if (samples->holds)
    sm_frames_mend_lines (frames, run->frame_count);
  for (gint i = 1; i < run->frame_count && samples->holds; i++)
    sm_frame_hold (frames, i + 1, &job->easel);
  for (gint i = 0; i < run->frame_count && job->easel.look->outline != SM_OUTLINE_NONE; i++)
    sm_frame_draw_outline (&frames[i]);
  if (! samples->holds)
    steady_run (frames, run, job->easel.look, SM_STEADY_OUTLINE);
  for (gint i = 0; i < run->frame_count && samples->holds; i++)
    sm_frame_draw_smear (&frames[i], &job->easel);

  for (const SmFrame *frame = frames; frame < frames + run->frame_count; frame++)
    for (gint y = 0; y < frame->cell.height; y++)
      for (gint x = 0; x < frame->cell.width; x++)
        if (frame->picks[sm_frame_index (frame, x, y)].material)
          job->take (job, frame->cell.x + x, frame->cell.y + y,
                     &frame->picks[sm_frame_index (frame, x, y)]);
}

static void
lay_out_tags (SmFrame *frame, SmArtTags *tags, gint cell, const SmArtSamples *samples)
{
  frame->tags = tags;
  frame->holds = &g_array_index (samples->holds, SmHolds, cell);
  for (gint y = 0; y < frame->cell.height; y++)
    memcpy (&tags[sm_frame_index (frame, 0, y)],
            samples->rows[frame->cell.y + y].tags + frame->cell.x,
            frame->cell.width * sizeof *tags);
}

static gboolean
draw_run (const Job *job, gint index, GError **error)
{
  const SmClip         *run = &g_array_index (job->easel.samples->cells.runs, SmClip, index);
  g_autofree SmFrame   *frames = sm_try_alloc (run->frame_count + N_ROOMS, sizeof *frames, error);
  g_autofree SmPick    *picks = NULL;
  g_autofree guint32   *present = NULL;
  g_autofree gpointer   scratch = NULL;
  g_autofree SmArtTags *tags = NULL;
  gboolean              holds = job->easel.samples->holds != NULL;
  gsize                 total = 0, largest = 0;

  if (! frames)
    return FALSE;

  for (gint i = 0; i < run->frame_count; i++)
    {
      frames[i] = place_frame (&job->easel, index, i);
      total += sm_frame_size (&frames[i]);
      largest = MAX (largest, sm_frame_size (&frames[i]));
    }

  picks = sm_try_alloc (total + holds * N_ROOMS * largest, sizeof *picks, error);
  present = picks ? sm_try_alloc (total, sizeof *present, error) : NULL;
  scratch = present ? sm_try_alloc (largest, SM_FRAME_SCRATCH, error) : NULL;
  tags = scratch ? sm_try_alloc (holds * total, sizeof *tags, error) : NULL;
  if (! tags)
    return FALSE;

  for (gsize i = 0, at = 0; i < (gsize) run->frame_count; at += sm_frame_size (&frames[i++]))
    {
      frames[i].picks = picks + at;
      frames[i].present = present + at;
      frames[i].scratch = scratch;
      if (holds)
        lay_out_tags (&frames[i], tags + at, run->first_cells[0] + i, job->easel.samples);
    }
  for (gint i = 0; i < N_ROOMS && holds; i++)
    frames[run->frame_count + i].picks = picks + total + i * largest;
  draw_frames (frames, run, job);

  return TRUE;
}

static void
try_run (gint index, gpointer data)
{
  Job    *job = data;
  GError *error = NULL;

  if (! draw_run (job, index, &error) &&
      ! g_atomic_pointer_compare_and_exchange (&job->error, NULL, error))
    g_error_free (error);
}

/* Completes the job's easel, which needs only its look and its samples. */
static gboolean
draw_sheet (Job *job, GError **error)
{
  static const SmMaterialColor blank[2];
  const SmArtSamples          *samples = job->easel.samples;
  const SmColoring            *coloring = job->coloring;
  g_autofree SmPaint          *paints = sm_try_alloc (samples->n_texels, sizeof *paints, error);

  if (! paints)
    return FALSE;

  job->easel.materials = coloring ? coloring->found.materials : blank;
  job->easel.slots = coloring ? coloring->slots : NULL;
  job->easel.paints = paints;
  for (guint32 i = 0; i < samples->n_texels; i++)
    {
      paints[i] = coloring
                      ? sm_skin_reading_get_paint (
                            &coloring->found, coloring->skin->data + 4 * (gsize) samples->texels[i])
                      : (SmPaint) { .material = 1 };
      job->easel.has_holes |= ! paints[i].material;
    }

  sm_parallel_for (samples->cells.runs->len, try_run, job);
  if (job->error)
    g_propagate_error (error, job->error);

  return ! job->error;
}

static gint
slot_of (const SmPick *pick, gint shade)
{
  return pick->stroke == SM_STROKE_OUTLINE ? SM_INK_SLOT
         : pick->stroke == SM_STROKE_LINE
             ? SM_LINE_SLOT
             : SM_BASE_SLOT + CLAMP (shade, -SM_MAX_SHADE, SM_MAX_SHADE);
}

static void
note_color (const Job *job, gint x, gint y, const SmPick *pick)
{
  guint8 *pixel = sm_raster_at (job->sheet, x, y);

  sm_rgb_write (job->coloring->colors[pick->material][slot_of (pick, pick->shade)], pixel);
  pixel[3] = G_MAXUINT8;
}

gboolean
sm_pixel_art_draw (const SmArtSamples *samples,
                   const SmLook       *look,
                   const SmColoring   *coloring,
                   SmRaster           *result,
                   GError            **error)
{
  gboolean             in_place = result->depth == SM_DEPTH_U8 && ! result->linear;
  g_autoptr (SmRaster) sheet =
      in_place ? sm_raster_ref (result)
               : sm_raster_new (result->width, result->height, SM_DEPTH_U8, error);

  if (in_place)
    memset (sheet->data, 0, sm_raster_size (sheet));
  if (! sheet || ! draw_sheet (&(Job) { { look, samples }, coloring, note_color, sheet }, error))
    return FALSE;

  if (! in_place)
    sm_raster_recode (sheet, result);

  return TRUE;
}

static void
note_slot (const Job *job, gint x, gint y, const SmPick *pick)
{
  guint8 *pixel = sm_raster_at (job->sheet, x, y);

  pixel[0] = pick->material;
  pixel[1] = slot_of (pick, pick->shade);
}

SmRaster *
sm_pixel_art_draw_slots (const SmArtSamples *samples,
                         const SmLook       *look,
                         const SmColoring   *coloring,
                         GError            **error)
{
  g_autoptr (SmRaster) sheet =
      sm_raster_new (samples->cells.width, samples->cells.height, SM_DEPTH_U8, error);

  return sheet && draw_sheet (&(Job) { { look, samples }, coloring, note_slot, sheet }, error)
             ? g_steal_pointer (&sheet)
             : NULL;
}

gboolean
sm_pixel_art_color (const SmRaster   *slots,
                    const SmColoring *coloring,
                    SmRaster         *result,
                    GError          **error)
{
  gboolean             in_place = result->depth == SM_DEPTH_U8 && ! result->linear;
  g_autoptr (SmRaster) sheet =
      in_place ? sm_raster_ref (result)
               : sm_raster_new (result->width, result->height, SM_DEPTH_U8, error);
  guint8        pixels[SM_MAX_MATERIALS][SM_N_SLOTS][4] = { 0 };
  const guint8 *from = slots->data, *end = from + sm_raster_size (slots);

  if (! sheet)
    return FALSE;

  for (gint material = 1; material < coloring->found.count; material++)
    for (gint slot = 0; slot < SM_N_SLOTS; slot++)
      {
        sm_rgb_write (coloring->colors[material][slot], pixels[material][slot]);
        pixels[material][slot][3] = G_MAXUINT8;
      }
  for (guint8 *to = sheet->data; from < end; from += 4, to += 4)
    memcpy (to, pixels[from[0]][from[1]], 4);
  if (! in_place)
    sm_raster_recode (sheet, result);

  return TRUE;
}

static void
note_parts (const Job *job, gint x, gint y, const SmPick *pick)
{
  const gint *size = job->easel.samples->skin_size;
  guint32     place = job->easel.samples->texels[pick->texel];
  gint        row = place / size[0], column = place % size[0];
  gint        light = pick->shade - lrintf ((gfloat) pick->paint / SM_LIGHT_UNITS);

  sm_raster_set (job->sheet, x, y, 1,
                 (const gfloat[]) { (column + 0.5f) / size[0], (row + 0.5f) / size[1], 1, 1 });
  sm_raster_set (job->light, x, y, 1, job->multipliers[slot_of (pick, light)]);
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
                         const SmColoring   *coloring,
                         SmSpriteParts      *parts,
                         GError            **error)
{
  const SmCells *cells = &samples->cells;
  Job            job = { { look, samples }, coloring, note_parts };

  job.sheet = parts->map =
      new_filled (cells, SM_DEPTH_FLOAT, (const gfloat[]) { 0, 0, 0, 1 }, error);
  job.light = parts->light =
      parts->map ? new_filled (cells, SM_DEPTH_FLOAT, (const gfloat[]) { 1, 1, 1, 1 }, error)
                 : NULL;
  if (! parts->light)
    return FALSE;

  parts->light->linear = TRUE;
  for (gint slot = 0; slot < SM_N_SLOTS; slot++)
    {
      sm_color_multipliers (sm_ramp_mix (SM_MIDDLE_GRAY, slot, SM_SHEEN_MATTE, FALSE, look),
                            job.multipliers[slot]);
      job.multipliers[slot][3] = 1;
    }

  return draw_sheet (&job, error);
}

void
sm_sprite_parts_clear (SmSpriteParts *parts)
{
  g_clear_pointer (&parts->map, sm_raster_unref);
  g_clear_pointer (&parts->light, sm_raster_unref);
}

static void
note_normal (const Job *job, gint x, gint y, const SmPick *pick)
{
  gfloat right = (gfloat) pick->normal[0] / SM_NORMAL_UNITS;
  gfloat up = (gfloat) pick->normal[1] / SM_NORMAL_UNITS;
  gfloat out = sqrtf (sm_saturate (1 - right * right - up * up));

  sm_raster_set (job->sheet, x, y, 1,
                 (const gfloat[]) { (right + 1) / 2, (up + 1) / 2, (out + 1) / 2, 1 });
}

static void
note_line (const Job *job, gint x, gint y, const SmPick *pick)
{
  *(guint8 *) sm_raster_at (job->sheet, x, y) = pick->stroke == SM_STROKE_LINE;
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
  Job                  job = { { look, samples }, .take = take, .sheet = sheet };

  return sheet && draw_sheet (&job, error) ? g_steal_pointer (&sheet) : NULL;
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
