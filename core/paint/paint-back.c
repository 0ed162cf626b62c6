/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/paint-back.h"

#include <math.h>

#include "core/base/error.h"
#include "core/paint/widen.h"

/* Pixels this far apart may show one texel of one surface: a few finished pixels, or this share of
 * the figure's side where texels are large, as on a character that is 8 texels wide. */
#define NEAR_PIXELS 4
#define NEAR_SHARE  0.2

/* Mirrored UVs double half of what shows; the seams of a sound layout, next to none. */
#define DOUBLED_SHARE 0.15

/* The rank of a gap that was filled: more than none, and less than any claim adds to it. */
#define FILLED_RANK G_MINFLOAT

/* A texel on the front of a fill, and the pixel that it takes after. */
typedef struct
{
  gint texel;
  gint pixel;
} Seed;

typedef struct
{
  const SmTrace  *trace;
  const SmLookup *lookup;
  const SmRaster *strokes;
  SmPaintCounts  *counts;
  gfloat         *strength; /* for each pixel, 0 unless it is under a stroke */
  gint           *owners;   /* for each texel, the number plus one of the pixel that colors it */
  gfloat *claims;  /* for each texel, how much of it its owner shows; 0 if it was only filled */
  gint   *sources; /* for each pixel, the owner of a texel that it shows, or 0 */
  gint *figures; /* while gaps are filled: for each pixel, its figure, or 0 if that has no stroke */
} Job;

static void
get_stroke (const Job *job, gint pixel, gfloat *rgba)
{
  gint width = job->trace->width, downscale = job->lookup->downscale;

  sm_raster_get (job->strokes, pixel % width / downscale, pixel / width / downscale, 1, rgba);
}

/* Gives each texel to the strongest of the strokes' pixels that show it. */
static void
claim_texels (Job *job)
{
  const SmTrace *trace = job->trace;

  for (gint pixel = 0; pixel < trace->width * trace->height; pixel++)
    {
      gfloat painted[4], alpha;
      gint  *owner;

      get_stroke (job, pixel, painted);
      alpha = sm_saturate (painted[3]);
      if (alpha == 0)
        continue;
      if (trace->texels[pixel] == SM_NO_TEXEL)
        {
          job->counts->missed++;
          continue;
        }

      owner = &job->owners[trace->texels[pixel]];
      job->strength[pixel] = alpha * trace->coverage[pixel];
      job->counts->pixels++;
      if (*owner == 0 || job->strength[pixel] > job->strength[*owner - 1])
        *owner = pixel + 1;
      job->claims[trace->texels[pixel]] = G_MAXFLOAT;
    }
}

/* A pixel that is the mean of many texels only takes a stroke's color if all of them do. */
static void
claim_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  Job   *job = data;
  gint   pixel = y * job->trace->width + x;
  gfloat claim = job->strength[pixel] * weight / (texels->width * texels->height);

  for (gint row = texels->y; claim > 0 && row < texels->y + texels->height; row++)
    for (gint column = texels->x; column < texels->x + texels->width; column++)
      {
        gint texel = row * job->trace->skin_width + column;

        if (claim <= job->claims[texel])
          continue;
        job->owners[texel] = pixel + 1;
        job->claims[texel] = claim;
      }
}

static void
count_conflicts (Job *job)
{
  const SmTrace *trace = job->trace;

  for (gint pixel = 0; pixel < trace->width * trace->height; pixel++)
    if (job->strength[pixel] > 0)
      {
        gfloat own[4], winner[4];

        get_stroke (job, pixel, own);
        get_stroke (job, job->owners[trace->texels[pixel]] - 1, winner);
        job->counts->conflicts += ! sm_same_color (own, winner, 3);
      }
}

/* Lists every pixel of the figure around @start, which ends at the background and at its frame. */
static void
gather_figure (const Job *job, gint start, guint8 *gathered, GArray *seeds)
{
  const SmTrace *trace = job->trace;
  gint           width = job->lookup->frame_width ? job->lookup->frame_width : trace->width;
  gint           height = job->lookup->frame_height ? job->lookup->frame_height : trace->height;
  gint           left = start % trace->width / width * width;
  gint           top = start / trace->width / height * height;
  gint           right = MIN (left + width, trace->width) - 1;
  gint           bottom = MIN (top + height, trace->height) - 1;

  g_array_set_size (seeds, 0);
  g_array_append_vals (seeds, &(Seed) { trace->texels[start], start }, 1);
  gathered[start] = TRUE;

  for (guint head = 0; head < seeds->len; head++)
    {
      gint x = g_array_index (seeds, Seed, head).pixel % trace->width;
      gint y = g_array_index (seeds, Seed, head).pixel / trace->width;

      for (gint row = MAX (y - 1, top); row <= MIN (y + 1, bottom); row++)
        for (gint column = MAX (x - 1, left); column <= MIN (x + 1, right); column++)
          {
            gint pixel = row * trace->width + column;

            if (gathered[pixel] || trace->texels[pixel] == SM_NO_TEXEL)
              continue;
            gathered[pixel] = TRUE;
            g_array_append_vals (seeds, &(Seed) { trace->texels[pixel], pixel }, 1);
          }
    }
}

/* Takes one step from each of the seeds from @first on, and appends the texels reached. */
static void
spread (Job *job, const SmIslands *islands, GArray *seeds, guint first, guint8 *reached)
{
  static const gint steps[][2] = { { -1, 0 },  { 1, 0 },  { 0, -1 }, { 0, 1 },
                                   { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
  gint              width = job->trace->skin_width;
  guint             end = seeds->len;

  /* Straight steps go first, so that a texel falls to the nearer of two seeds. */
  for (gsize way = 0; way < G_N_ELEMENTS (steps); way++)
    for (guint i = first; i < end; i++)
      {
        Seed seed = g_array_index (seeds, Seed, i);
        gint x = seed.texel % width + steps[way][0];
        gint y = seed.texel / width + steps[way][1];
        gint texel = y * width + x;

        if (x < 0 || y < 0 || x >= width || y >= job->trace->skin_height || reached[texel] ||
            islands->labels[texel] != islands->labels[seed.texel])
          continue;

        reached[texel] = TRUE;
        g_array_append_vals (seeds, &(Seed) { texel, seed.pixel }, 1);
        if (job->strength[seed.pixel] > 0 && ! job->owners[texel])
          job->owners[texel] = seed.pixel + 1;
      }
}

/* Takes a figure's fill back from the texels of its own bare pixels, which it would tint. */
static void
spare_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  Job *job = data;
  gint pixel = y * job->trace->width + x;

  if (job->strength[pixel] > 0 || ! job->figures[pixel])
    return;

  for (gint row = texels->y; row < texels->y + texels->height; row++)
    for (gint column = texels->x; column < texels->x + texels->width; column++)
      {
        gint texel = row * job->trace->skin_width + column;
        gint owner = job->owners[texel] - 1;

        if (owner < 0 || job->claims[texel] > 0 || job->figures[owner] != job->figures[pixel])
          continue;
        job->owners[texel] = 0;
      }
}

/* Each texel near a figure's own takes after the nearest of them. The figure's bare pixels spread
 * too, which keeps strokes from swelling; other figures' do not, which would riddle them. */
static gboolean
fill_gaps (Job *job, const SmIslands *islands, GError **error)
{
  const SmTrace     *trace = job->trace;
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (Seed));
  g_autofree guint8 *gathered = NULL;
  g_autofree guint8 *reached = NULL;
  g_autofree gint   *figures = NULL;

  gathered = sm_try_alloc (trace->width, trace->height, error);
  reached = gathered ? sm_try_alloc (trace->skin_width, trace->skin_height, error) : NULL;
  figures = reached ? sm_try_alloc (trace->width * trace->height, sizeof (gint), error) : NULL;
  if (! figures)
    return FALSE;

  job->figures = figures;

  for (gint pixel = 0; pixel < trace->width * trace->height; pixel++)
    {
      guint first = 0;

      if (job->strength[pixel] == 0 || gathered[pixel])
        continue;

      gather_figure (job, pixel, gathered, seeds);
      for (guint i = 0; i < seeds->len; i++)
        {
          reached[g_array_index (seeds, Seed, i).texel] = TRUE;
          figures[g_array_index (seeds, Seed, i).pixel] = pixel + 1;
        }

      for (gint round = 0; round < 2 * islands->step; round++)
        {
          guint end = seeds->len;

          spread (job, islands, seeds, first, reached);
          first = end;
        }

      for (guint i = 0; i < seeds->len; i++)
        reached[g_array_index (seeds, Seed, i).texel] = FALSE;
    }

  if (job->lookup->crisp)
    sm_trace_visit (trace, spare_tap, job);

  return TRUE;
}

static gboolean
grow_strokes (Job *job, gboolean fills_gaps, const SmRaster *under, GError **error)
{
  const SmLookup *lookup = job->lookup;
  gboolean        widens = under && ! lookup->crisp &&
                    (lookup->sampling != SM_SAMPLING_NEAREST || lookup->downscale > 1);
  g_autoptr (SmIslands) islands = NULL;

  if (! fills_gaps && ! widens)
    return TRUE;

  islands = sm_islands_new (job->trace->skin_width, job->trace->skin_height, error);
  if (! islands)
    return FALSE;

  sm_islands_add (islands, job->trace);
  sm_islands_close (islands);

  return (! fills_gaps || fill_gaps (job, islands, error)) &&
         (! widens ||
          sm_widen_strokes (&(SmWidening) { job->trace, islands, lookup->downscale, under,
                                            job->strokes, job->strength, job->owners },
                            error));
}

/* Whether a good share of the figure's pixels that show a stroke lie far from others that show the
 * same point of it. */
static gboolean
shows_twice (const Job *job, const GArray *seeds)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  gint                   width = job->trace->width, factor = job->lookup->downscale;
  gint                   far = MAX (NEAR_PIXELS * factor, sqrt (seeds->len) * NEAR_SHARE);
  gint                   showing = 0, doubled = 0;

  for (guint i = 0; i < seeds->len; i++)
    {
      Seed     seed = g_array_index (seeds, Seed, i);
      gint     owner = job->sources[seed.pixel] - 1;
      gpointer point = GINT_TO_POINTER (owner / width / factor * width + owner % width / factor);
      gpointer first;

      if (owner < 0)
        continue;

      showing++;
      if (! g_hash_table_lookup_extended (places, point, NULL, &first))
        g_hash_table_insert (places, point, GINT_TO_POINTER (seed.pixel));
      else if (ABS (GPOINTER_TO_INT (first) % width - seed.pixel % width) > far ||
               ABS (GPOINTER_TO_INT (first) / width - seed.pixel / width) > far)
        doubled++;
    }

  return doubled >= 2 * factor * factor && doubled >= showing * DOUBLED_SHARE;
}

static void
gather_frame (const Job *job, gint start, guint8 *gathered, GArray *seeds)
{
  const SmTrace *trace = job->trace;
  gint           width = job->lookup->frame_width, height = job->lookup->frame_height;
  gint           left = start % trace->width / width * width;
  gint           top = start / trace->width / height * height;

  g_array_set_size (seeds, 0);
  for (gint y = top; y < MIN (top + height, trace->height); y++)
    for (gint x = left; x < MIN (left + width, trace->width); x++)
      {
        gint pixel = y * trace->width + x;

        gathered[pixel] = TRUE;
        if (trace->texels[pixel] != SM_NO_TEXEL)
          g_array_append_vals (seeds, &(Seed) { trace->texels[pixel], pixel }, 1);
      }
}

static void
find_source (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  Job  *job = data;
  gint *source = &job->sources[y * job->trace->width + x];
  gint  row = texels->y + texels->height / 2, column = texels->x + texels->width / 2;

  if (! *source)
    *source = job->owners[row * job->trace->skin_width + column];
}

static void
find_sources (Job *job)
{
  const SmTrace *trace = job->trace;

  for (gint pixel = 0; pixel < trace->width * trace->height; pixel++)
    if (trace->texels[pixel] != SM_NO_TEXEL)
      job->sources[pixel] = job->owners[trace->texels[pixel]];
  if (job->lookup->crisp)
    sm_trace_visit (trace, find_source, job);
}

/* Where the grid is not known, each figure counts as a frame. */
static gboolean
look_for_doubles (const Job *job, GError **error)
{
  const SmTrace     *trace = job->trace;
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (Seed));
  g_autofree guint8 *gathered = sm_try_alloc (trace->width, trace->height, error);

  for (gint pixel = 0; gathered && ! job->counts->doubled && pixel < trace->width * trace->height;
       pixel++)
    {
      if (gathered[pixel] || trace->texels[pixel] == SM_NO_TEXEL || ! job->sources[pixel])
        continue;

      if (job->lookup->frame_width && job->lookup->frame_height)
        gather_frame (job, pixel, gathered, seeds);
      else
        gather_figure (job, pixel, gathered, seeds);
      job->counts->doubled = shows_twice (job, seeds);
    }

  return gathered != NULL;
}

/* A texel that a stroke points at outranks one that it is filtered from, and that outranks a filled
 * gap. Of two alike, the stronger wins. */
static gfloat
rank_texel (const Job *job, gint texel)
{
  gfloat claim = job->claims[texel];

  return FILLED_RANK +
         (claim == G_MAXFLOAT ? 1 + job->strength[job->owners[texel] - 1] : MIN (claim, 1));
}

static void
color_texels (const Job *job, SmPaintedSkin *skin)
{
  SmRaster *layer = skin->layer;

  skin->counts.texels = skin->counts.filled = 0;
  for (gint texel = 0; texel < layer->width * layer->height; texel++)
    {
      gint pixel = job->owners[texel] - 1;

      if (pixel >= 0 && rank_texel (job, texel) > skin->ranks[texel])
        {
          gfloat rgba[4];

          /* The map will fade the texel by its coverage again. */
          get_stroke (job, pixel, rgba);
          rgba[3] = sm_saturate (rgba[3] / job->trace->coverage[pixel]);
          sm_raster_set (layer, texel % layer->width, texel / layer->width, 1, rgba);
          skin->ranks[texel] = rank_texel (job, texel);
        }

      skin->counts.texels += skin->ranks[texel] > FILLED_RANK;
      skin->counts.filled += skin->ranks[texel] == FILLED_RANK;
    }
}

void
sm_painted_skin_clear (SmPaintedSkin *skin)
{
  g_clear_pointer (&skin->layer, sm_raster_unref);
  g_clear_pointer (&skin->ranks, g_free);
}

/* A frame may skip some texels. With @fills_gaps, each takes the color of the nearest texel that
 * the frame shows, if that is on the same island and no farther away than two sprite pixels
 * span. */
gboolean
sm_paint_back (SmPaintedSkin  *skin,
               const SmTrace  *trace,
               const SmLookup *lookup,
               const SmRaster *strokes,
               gboolean        fills_gaps,
               GError        **error)
{
  gint pixels = trace->width * trace->height, texels = trace->skin_width * trace->skin_height;
  g_autofree gfloat *strength = sm_try_alloc (pixels, sizeof (gfloat), error);
  g_autofree gint   *owners = strength ? sm_try_alloc (texels, sizeof (gint), error) : NULL;
  g_autofree gfloat *claims = owners ? sm_try_alloc (texels, sizeof (gfloat), error) : NULL;
  g_autofree gint   *sources = claims ? sm_try_alloc (pixels, sizeof (gint), error) : NULL;
  Job job = { trace, lookup, strokes, &skin->counts, strength, owners, claims, sources };

  if (sources && ! skin->ranks)
    {
      skin->layer = sm_raster_new (trace->skin_width, trace->skin_height, strokes->depth, error);
      skin->ranks = skin->layer ? sm_try_alloc (texels, sizeof (gfloat), error) : NULL;
    }
  if (! sources || ! skin->ranks)
    return FALSE;

  skin->layer->linear = strokes->linear;
  claim_texels (&job);

  /* A soft filter reaches under the next pixels, so all its texels would make a stroke swell. */
  if (lookup->crisp)
    sm_trace_visit (trace, claim_tap, &job);
  count_conflicts (&job);
  if (! grow_strokes (&job, fills_gaps, skin->under, error))
    return FALSE;

  find_sources (&job);
  color_texels (&job, skin);

  return look_for_doubles (&job, error);
}
