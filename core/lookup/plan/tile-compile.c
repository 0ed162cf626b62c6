/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Footprints become bilinear taps here, so that one kernel serves all filtering. Shading and
 * shrinking come afterward, since folding them in would multiply the taps. The classic lookup is
 * a gather that never passes through floats, and so is exact. */

#include "core/base/srgb.h"
#include "core/lookup/plan/footprint.h"
#include "core/lookup/plan/shrink.h"
#include "core/lookup/plan/tile.h"

#define MAX_PIXEL_TAPS (SM_MAX_INGREDIENTS * SM_MAX_PATCH_TAPS)

/* Collects a row's entries, which are then appended to the tile in one go. */
typedef struct
{
  SmTile           *tile;
  const SmSurfaces *surfaces;
  SmSampler         sampler;
  gboolean          may_gather;
  gboolean          only_gathers;
  guint32          *indices;
  guint16          *coverage;
  guint16          *counts;
  gint              n_gathers;
  gint              n_blends;
  gint              n_taps;
  SmTap             taps[2 * MAX_PIXEL_TAPS];
} Builder;

SmTile *
sm_tile_new (const SmRect *rect, const SmRect *frame, gint downscale)
{
  SmTile *tile = g_new0 (SmTile, 1);
  SmRect  reach = sm_shrink_reach (rect, downscale);

  tile->rect = *rect;
  tile->frame = *frame;
  tile->downscale = downscale;
  sm_rect_intersect (&reach, frame, &tile->area);

  tile->spans = g_array_new (FALSE, FALSE, sizeof (SmSpan));
  tile->indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  tile->coverage = g_array_new (FALSE, FALSE, sizeof (guint16));
  tile->counts = g_array_new (FALSE, FALSE, sizeof (guint16));
  tile->taps = g_array_new (FALSE, FALSE, sizeof (SmTap));

  return tile;
}

void
sm_tile_free (SmTile *tile)
{
  g_array_unref (tile->spans);
  g_array_unref (tile->indices);
  g_array_unref (tile->coverage);
  g_array_unref (tile->counts);
  g_array_unref (tile->taps);
  g_clear_pointer (&tile->behind, sm_tile_free);
  g_free (tile->shading);
  g_free (tile);
}

static void
flush_taps (Builder *builder)
{
  g_array_append_vals (builder->tile->taps, builder->taps, builder->n_taps);
  builder->n_taps = 0;
}

static inline SmSpanKind
add_gather (Builder *builder, gfloat u, gfloat v, gfloat coverage, SmTally *tally)
{
  const SmLookup *lookup = builder->sampler.lookup;
  gfloat          position[2];

  if (! sm_sampler_locate (lookup, u, v, position))
    {
      tally->outside++;
      return SM_SPAN_EMPTY;
    }

  builder->indices[builder->n_gathers] =
      (guint32) position[1] * lookup->skin_size[0] + (guint32) position[0];
  builder->coverage[builder->n_gathers++] = sm_round (coverage * G_MAXUINT16);

  return SM_SPAN_GATHER;
}

static SmSpanKind
add_filtered (Builder *builder, gsize index, SmTally *tally)
{
  const SmLookup   *lookup = builder->sampler.lookup;
  const SmMapPixel *pixel = &builder->surfaces->pixels[index];
  SmIngredient      ingredients[SM_MAX_INGREDIENTS];
  gint              n_ingredients = sm_surfaces_ingredients (builder->surfaces, index, ingredients);
  gint              count = 0;

  tally->repaired += pixel->state == SM_PIXEL_SUSPECT;
  if (builder->may_gather && pixel->state == SM_PIXEL_SOUND &&
      sm_sampler_is_crisp (lookup, &ingredients[0].patch))
    return add_gather (builder, ingredients[0].patch.u, ingredients[0].patch.v, pixel->coverage,
                       tally);

  if (builder->n_taps > MAX_PIXEL_TAPS)
    flush_taps (builder);

  for (const SmIngredient *ingredient = ingredients; ingredient < ingredients + n_ingredients;
       ingredient++)
    {
      gfloat position[2];

      if (sm_sampler_locate_patch (lookup, pixel, &ingredient->patch, position))
        count += sm_sampler_taps (&builder->sampler, &ingredient->patch, position,
                                  ingredient->weight * pixel->coverage,
                                  builder->taps + builder->n_taps + count);
    }

  if (count == 0)
    {
      tally->outside++;
      return SM_SPAN_EMPTY;
    }

  builder->n_taps += count;
  builder->counts[builder->n_blends++] = count;

  return SM_SPAN_BLEND;
}

/* Counts pixels into the open span, or closes that and opens one of their kind. */
static inline void
extend_span (SmTile *tile, SmSpan *span, SmSpanKind kind, gint length)
{
  if (kind != span->kind && length > 0)
    {
      if (span->length > 0)
        g_array_append_val (tile->spans, *span);
      *span = (SmSpan) { kind, 0 };
    }
  span->length += length;
}

static void
end_row (Builder *builder, SmSpan span)
{
  SmTile *tile = builder->tile;

  g_array_append_val (tile->spans, span);
  g_array_append_vals (tile->indices, builder->indices, builder->n_gathers);
  g_array_append_vals (tile->coverage, builder->coverage, builder->n_gathers);
  g_array_append_vals (tile->counts, builder->counts, builder->n_blends);
  builder->n_gathers = builder->n_blends = 0;
}

static void
compile_row (Builder *builder, gint y)
{
  SmTile *tile = builder->tile;
  gsize   index = sm_surfaces_index (builder->surfaces, tile->area.x, y);
  SmSpan  span = { SM_SPAN_EMPTY, 0 };
  SmTally uncounted = { 0 };

  for (gint x = tile->area.x; x < tile->area.x + tile->area.width; x++, index++)
    {
      const SmMapPixel *pixel = &builder->surfaces->pixels[index];
      SmSpanKind        kind = SM_SPAN_EMPTY;

      if (pixel->state != SM_PIXEL_EMPTY)
        {
          SmTally *tally = sm_tile_owns (tile, x, y) ? &tile->tally : &uncounted;

          if (pixel->state == SM_PIXEL_INVALID)
            tally->invalid++;
          else if (builder->only_gathers)
            kind = add_gather (builder, pixel->u, pixel->v, pixel->coverage, tally);
          else
            kind = add_filtered (builder, index, tally);
        }

      extend_span (tile, &span, kind, 1);
    }

  end_row (builder, span);
}

/* Where 8-bit codes are read as they are, each one's part of a texel index is worked out once,
 * and is -1 outside the skin. This is the classic lookup, and most of all work. */
static void
tabulate_codes (const SmLookup *lookup, gint parts[2][SM_CODE_RANGE])
{
  for (gint axis = 0; axis < 2; axis++)
    for (gint code = 0; code < SM_CODE_RANGE; code++)
      {
        gfloat position;

        parts[axis][code] = sm_sampler_locate_axis (lookup, axis, code / 255.0f, &position)
                                ? (gint) position * (axis ? lookup->skin_size[0] : 1)
                                : -1;
      }
}

static void
compile_codes (Builder *builder, const SmSource *map)
{
  const SmLookup *lookup = builder->sampler.lookup;
  SmCoverage      source = lookup->reading.coverage;
  guint           blue_ignored = source == SM_COVERAGE_AUTO || source == SM_COVERAGE_BLUE ? 0 : 255;
  guint   alpha_ignored = source == SM_COVERAGE_AUTO || source == SM_COVERAGE_ALPHA ? 0 : 255;
  SmTile *tile = builder->tile;
  gint    parts[2][SM_CODE_RANGE];

  tabulate_codes (lookup, parts);

  for (gint y = tile->area.y; y < tile->area.y + tile->area.height; y++)
    {
      const guint8 *codes = sm_source_at (map, tile->area.x, y);
      const guint8 *end = codes + 4 * tile->area.width;
      SmSpan        span = { SM_SPAN_EMPTY, 0 };

      while (codes < end)
        {
          const guint8 *start = codes;
          gint          count = builder->n_gathers;

          for (; codes < end; codes += 4)
            {
              guint coverage = (codes[2] | blue_ignored) * (codes[3] | alpha_ignored);

              if (coverage == 0 || (parts[0][codes[0]] | parts[1][codes[1]]) < 0)
                break;
              builder->indices[count] = parts[0][codes[0]] + parts[1][codes[1]];
              builder->coverage[count++] = (coverage * 257 + 127) / 255;
            }
          builder->n_gathers = count;
          extend_span (tile, &span, SM_SPAN_GATHER, (codes - start) / 4);

          for (start = codes; codes < end; codes += 4)
            if ((codes[2] | blue_ignored) && (codes[3] | alpha_ignored))
              {
                if ((parts[0][codes[0]] | parts[1][codes[1]]) >= 0)
                  break;
                tile->tally.outside++;
              }
          extend_span (tile, &span, SM_SPAN_EMPTY, (codes - start) / 4);
        }

      end_row (builder, span);
    }
}

static gfloat *
spread_coverage (const SmSurfaces *surfaces, const SmRect *area)
{
  gfloat *pixels = g_new0 (gfloat, (gsize) 4 * area->width * area->height);

  for (gint y = 0; y < area->height; y++)
    for (gint x = 0; x < area->width; x++)
      pixels[4 * (y * area->width + x) + 3] =
          surfaces->pixels[sm_surfaces_index (surfaces, area->x + x, area->y + y)].coverage;

  return pixels;
}

/* Shading acts as a Multiply layer does, except that alpha which merely repeats the sprite's own
 * soft outline must not weaken it there. */
static void
compile_shading (SmTile           *tile,
                 const SmSurfaces *surfaces,
                 const SmSource   *map,
                 const SmSource   *shading)
{
  g_autofree gfloat *coverage = spread_coverage (surfaces, &tile->area);
  const SmRect      *rect;

  tile->shades_area = shading->width == map->width && shading->height == map->height;
  rect = tile->shades_area ? &tile->area : &tile->rect;
  if (! tile->shades_area)
    {
      g_autofree gfloat *fine = coverage;

      coverage = sm_shrink (fine, &tile->area, rect, tile->downscale);
    }

  tile->shading = g_new0 (gfloat, (gsize) 4 * rect->width * rect->height);
  for (gint y = 0; y < rect->height; y++)
    sm_source_get (shading, rect->x, rect->y + y, rect->width, tile->shading + 4 * y * rect->width);

  for (gint i = 0; i < 4 * rect->width * rect->height; i += 4)
    {
      gfloat *factors = tile->shading + i;
      gfloat  strength = coverage[i + 3] > 0 ? sm_saturate (factors[3] / coverage[i + 3]) : 0;

      for (gint c = 0; c < 3; c++)
        factors[c] =
            strength > 0
                ? 1 + strength * ((shading->linear ? factors[c] : sm_srgb_decode (factors[c])) - 1)
                : 1;
      factors[3] = 1;
    }
}

void
sm_tile_compile (SmTile *tile, const SmLookup *lookup, const SmSource *map, const SmSource *shading)
{
  g_auto (SmSurfaces) surfaces = { 0 };
  g_autofree Builder *builder = g_new (Builder, 1);
  g_autofree guint32 *indices = g_new (guint32, tile->area.width);
  g_autofree guint16 *coverage = g_new (guint16, tile->area.width);
  g_autofree guint16 *counts = g_new (guint16, tile->area.width);

  builder->sampler = (SmSampler) { .lookup = lookup };
  builder->sampler.n_levels =
      sm_mip_levels (lookup->skin_size[0], lookup->skin_size[1], builder->sampler.levels);
  builder->tile = tile;
  builder->surfaces = &surfaces;
  builder->may_gather = ! shading && ! tile->stacked && lookup->downscale == 1;
  builder->only_gathers =
      builder->may_gather && lookup->sampling == SM_SAMPLING_NEAREST && ! lookup->repair;
  builder->indices = indices;
  builder->coverage = coverage;
  builder->counts = counts;
  builder->n_gathers = builder->n_blends = builder->n_taps = 0;

  if (builder->only_gathers && map->depth == SM_DEPTH_U8 && sm_reading_is_plain (&lookup->reading))
    {
      compile_codes (builder, map);
      return;
    }

  sm_surfaces_init (&surfaces, lookup, map, &tile->area, &tile->frame);
  for (gint y = tile->area.y; y < tile->area.y + tile->area.height; y++)
    compile_row (builder, y);
  flush_taps (builder);
  tile->levels_used = builder->sampler.levels_used;

  if (shading && (tile->taps->len > 0 || tile->behind))
    compile_shading (tile, &surfaces, map, shading);
}
