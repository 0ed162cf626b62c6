/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/dresser.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/style/finish.h"
#include "core/style/light.h"

struct _SmDresser
{
  SmLook    look;
  SmLookup  lookup;
  SmCells   cells;
  SmReport *report;

  SmArtSamples *samples; /* for pixel art */
  SmPlan       *plan;    /* for the plain style */
  SmRaster     *lines;   /* for that too, if it has lines between parts */
};

/* The surfaces as a plan takes them, lit as the look asks. */
typedef struct
{
  SmPlanSurface *surfaces;
  GPtrArray     *lamps; /* of SmSource */
} Stack;

static Stack
stack_surfaces (const SmDresserSource *source)
{
  Stack stack = { .surfaces = g_new (SmPlanSurface, source->n_surfaces),
                  .lamps = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_source_free) };

  for (gint i = 0; i < source->n_surfaces; i++)
    {
      const SmSurface *surface = &source->surfaces[i];
      SmSource *lamp = sm_light_source_new (source->look, surface->normals, surface->shading);

      stack.surfaces[i] =
          (SmPlanSurface) { .map = surface->map,
                            .shading = lamp || source->look->bands == 1 ? lamp : surface->shading };
      if (lamp)
        g_ptr_array_add (stack.lamps, lamp);
    }

  return stack;
}

static void
stack_clear (Stack *stack)
{
  g_free (stack->surfaces);
  g_ptr_array_unref (stack->lamps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stack, stack_clear)

static gboolean
check_look (const SmDresserSource *source, SmReport *report, GError **error)
{
  const SmLook    *look = source->look;
  const SmSurface *front = source->surfaces;

  if (look->palette && ! *look->palette)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The palette has no colors. Choose another, or none."));

  if (look->aimed && look->lit && ! front->normals)
    sm_report_warn (report, _ ("The light cannot be aimed, because the map has no normals. Render "
                               "it with Normals on, or choose them under More Options."));
  else if (look->lit && ! front->normals && ! front->shading)
    sm_report_note (report,
                    _ ("The map has neither normals nor shading, so the sprites are unlit."));

  if (look->outline == SM_OUTLINE_FULL && ! front->normals && ! front->depth)
    sm_report_note (
        report, _ ("The map has neither depth nor normals, so there are no lines between parts."));

  return ! front->shading ||
         sm_plan_check_shading (front->shading, front->map->width, front->map->height,
                                source->lookup->downscale, error);
}

static SmArtSamples *
read_samples (const SmCells         *cells,
              const SmDresserSource *source,
              const SmProgress      *progress,
              GError               **error)
{
  return sm_art_samples_new (source->look, source->record, cells, source->lookup, source->surfaces,
                             source->n_surfaces, progress, error);
}

static gboolean
compile_plain (SmDresser             *dresser,
               const SmDresserSource *source,
               const SmProgress      *progress,
               GError               **error)
{
  g_auto (Stack)           stack = stack_surfaces (source);
  g_autoptr (SmArtSamples) samples = NULL;

  dresser->plan = sm_plan_compile (source->lookup, stack.surfaces, source->n_surfaces,
                                   dresser->report, progress, error);
  if (! dresser->plan || source->look->outline != SM_OUTLINE_FULL ||
      ! (source->surfaces->depth || source->surfaces->normals))
    return dresser->plan != NULL;

  samples = read_samples (&dresser->cells, source, NULL, error);
  dresser->lines = samples ? sm_pixel_art_find_lines (samples, source->look, error) : NULL;

  return dresser->lines != NULL;
}

SmDresser *
sm_dresser_new (const SmDresserSource *source, const SmProgress *progress, GError **error)
{
  g_autoptr (SmDresser) dresser = g_atomic_rc_box_new0 (SmDresser);
  const SmSource       *map = source->surfaces->map;

  *dresser =
      (SmDresser) { .look = *source->look, .lookup = *source->lookup, .report = sm_report_new () };
  sm_cells_init (&dresser->cells,
                 &(SmSheet) { map->width, map->height, source->lookup->frame_width,
                              source->lookup->frame_height,
                              .supersample = source->lookup->downscale },
                 source->record);
  if (! check_look (source, dresser->report, error))
    return NULL;

  if (! source->look->pixel_art)
    return compile_plain (dresser, source, progress, error) ? g_steal_pointer (&dresser) : NULL;

  dresser->samples = read_samples (&dresser->cells, source, progress, error);

  return dresser->samples ? g_steal_pointer (&dresser) : NULL;
}

gboolean
sm_dresser_serves (const SmDresser *dresser, const SmDresserSource *source)
{
  return sm_look_is_plain (&dresser->look) == sm_look_is_plain (source->look) &&
         (dresser->plan ? sm_plan_serves (dresser->plan, source->lookup)
                        : sm_lookup_equal (&dresser->lookup, source->lookup));
}

const SmLookup *
sm_dresser_get_lookup (const SmDresser *dresser)
{
  return &dresser->lookup;
}

const SmReport *
sm_dresser_get_report (const SmDresser *dresser)
{
  return dresser->report;
}

gboolean
sm_dresser_stream (const SmDresserSource *source,
                   const SmRaster        *skin,
                   SmWriteFunc            write,
                   gpointer               data,
                   SmReport              *report,
                   const SmProgress      *progress,
                   GError               **error)
{
  g_auto (Stack)        stack = stack_surfaces (source);
  g_autoptr (SmDresser) dresser = NULL;
  g_autoptr (SmRaster)  sprites = NULL;

  if (! sm_look_needs_finish (source->look))
    return check_look (source, report, error) &&
           sm_plan_stream (source->lookup, stack.surfaces, source->n_surfaces, skin, write, data,
                           report, progress, error);

  dresser = sm_dresser_new (source, progress, error);
  sprites = dresser ? sm_dresser_run (dresser, skin, error) : NULL;
  if (! sprites)
    return FALSE;

  sm_report_merge (report, dresser->report, NULL);

  return write (data, 0, sprites, error);
}

gboolean
sm_dresser_take_apart (const SmDresser *dresser,
                       const SmRaster  *skin,
                       SmSpriteParts   *parts,
                       GError         **error)
{
  return sm_pixel_art_take_apart (dresser->samples, &dresser->look, skin, parts, error);
}

SmRaster *
sm_dresser_find_normals (const SmDresser *dresser, GError **error)
{
  return sm_pixel_art_find_normals (dresser->samples, &dresser->look, error);
}

void
sm_dresser_outline_map (const SmDresser *dresser, SmRaster *map)
{
  sm_finish_map (map, &dresser->cells);
}

SmDresser *
sm_dresser_ref (SmDresser *dresser)
{
  return g_atomic_rc_box_acquire (dresser);
}

static void
clear_dresser (gpointer data)
{
  SmDresser *dresser = data;

  g_clear_pointer (&dresser->samples, sm_art_samples_free);
  g_clear_pointer (&dresser->plan, sm_plan_free);
  g_clear_pointer (&dresser->lines, sm_raster_unref);
  sm_cells_clear (&dresser->cells);
  sm_report_free (dresser->report);
}

void
sm_dresser_unref (SmDresser *dresser)
{
  g_atomic_rc_box_release_full (dresser, clear_dresser);
}

/* @part may be NULL. */
static gboolean
draw (const SmDresser *dresser,
      const SmRaster  *skin,
      const SmRect    *part,
      SmRaster        *result,
      GError         **error)
{
  result->linear = skin->linear;
  if (dresser->samples)
    return sm_pixel_art_draw (dresser->samples, &dresser->look, skin, part, result, error);

  return sm_plan_run_into (dresser->plan, skin, result, error) &&
         (! sm_look_needs_finish (&dresser->look) ||
          sm_finish_sprites (result, &dresser->look, &dresser->cells, dresser->lines, error));
}

SmRaster *
sm_dresser_sketch (const SmDresser *dresser,
                   const SmRaster  *skin,
                   const SmRect    *part,
                   GError         **error)
{
  g_autoptr (SmRaster) result =
      sm_raster_new (dresser->cells.width, dresser->cells.height, skin->depth, error);

  return result && draw (dresser, skin, part, result, error) ? g_steal_pointer (&result) : NULL;
}

SmRaster *
sm_dresser_run (const SmDresser *dresser, const SmRaster *skin, GError **error)
{
  return sm_dresser_sketch (dresser, skin, NULL, error);
}

gboolean
sm_dresser_run_into (const SmDresser *dresser,
                     const SmRaster  *skin,
                     SmRaster        *result,
                     GError         **error)
{
  return draw (dresser, skin, NULL, result, error);
}

const SmPlan *
sm_dresser_get_plan (const SmDresser *dresser)
{
  return dresser->plan;
}
