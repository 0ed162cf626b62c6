/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/dresser.h"

#include "core/style/light.h"
#include "core/dress/retouch.h"
#include "core/dress/dye-bath.h"

/* Skins of other sizes need other plans. */
#define MAX_DRESSERS 4

/* The surfaces as a plan takes them, lit as the look asks. @lamps owns any new sources. */
static SmPlanSurface *
stack_surfaces (const SmBlock *block, GPtrArray *lamps)
{
  SmPlanSurface *stack = g_new (SmPlanSurface, block->n_surfaces);

  for (gint i = 0; i < block->n_surfaces; i++)
    {
      const SmSurface *surface = &block->surfaces[i];
      SmSource        *lamp = sm_light_source_new (block->look, surface->normals, surface->shading);

      stack[i] =
          (SmPlanSurface) { .map = surface->map,
                            .shading = lamp || block->look->bands == 1 ? lamp : surface->shading };
      if (lamp)
        g_ptr_array_add (lamps, lamp);
    }

  return stack;
}

static gboolean
compile_plain (SmDresser *dresser, const SmBlock *block, const SmProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) lamps = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_source_free);
  g_autofree SmPlanSurface *stack = stack_surfaces (block, lamps);
  g_autoptr (SmArtSamples)  samples = NULL;

  dresser->plan = sm_plan_compile (&dresser->lookup, stack, block->n_surfaces, &dresser->tally,
                                   progress, error);
  if (! dresser->plan || block->look->outline != SM_OUTLINE_FULL ||
      ! (block->surfaces->depth || block->surfaces->normals))
    return dresser->plan != NULL;

  samples = sm_art_samples_new (block->look, block->passes, &block->cells, &dresser->lookup,
                                block->surfaces, block->n_surfaces, NULL, error);
  dresser->lines = samples ? sm_pixel_art_find_lines (samples, block->look, error) : NULL;

  return dresser->lines != NULL;
}

static SmDresser *
compile (const SmBlock *block, const SmLookup *lookup, const SmProgress *progress, GError **error)
{
  g_autoptr (SmDresser) dresser = g_atomic_rc_box_new0 (SmDresser);

  *dresser = (SmDresser) { .look = *block->look, .lookup = *lookup, .cells = block->cells };
  g_array_ref (block->cells.runs);
  dresser->guide = block->guide ? sm_material_guide_ref (block->guide) : NULL;
  if (block->touch_ups)
    dresser->touch_ups = sm_touch_ups_ref (block->touch_ups);

  if (! block->look->pixel_art)
    return compile_plain (dresser, block, progress, error) ? g_steal_pointer (&dresser) : NULL;

  dresser->samples = sm_art_samples_new (block->look, block->passes, &block->cells, lookup,
                                         block->surfaces, block->n_surfaces, progress, error);

  return dresser->samples ? g_steal_pointer (&dresser) : NULL;
}

SmDresser *
sm_block_compile (SmBlock          *block,
                  const SmLookup   *lookup,
                  const SmProgress *progress,
                  GError          **error)
{
  GPtrArray *kept = block->dressers;
  SmDresser *dresser = NULL;

  for (guint i = 0; i < kept->len && ! dresser; i++)
    if (sm_lookup_equal (&((SmDresser *) kept->pdata[i])->lookup, lookup))
      dresser = g_ptr_array_steal_index (kept, i);

  if (kept->len == MAX_DRESSERS)
    g_ptr_array_remove_index (kept, 0);
  if (! dresser)
    dresser = compile (block, lookup, progress, error);
  if (dresser)
    g_ptr_array_add (kept, sm_dresser_ref (dresser));

  return dresser;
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
  g_clear_pointer (&dresser->guide, sm_material_guide_unref);
  g_clear_pointer (&dresser->lines, sm_raster_unref);
  g_clear_pointer (&dresser->touch_ups, sm_touch_ups_unref);
  sm_cells_clear (&dresser->cells);
}

void
sm_dresser_unref (SmDresser *dresser)
{
  g_atomic_rc_box_release_full (dresser, clear_dresser);
}

static gboolean
find_coloring (const SmDresser *dresser, SmCostume *costume, GError **error)
{
  if (! costume->coloring)
    costume->coloring = sm_coloring_new (&dresser->look, dresser->guide, costume->skin,
                                         dresser->samples->has_light, error);

  return costume->coloring != NULL;
}

static gboolean
draw (const SmDresser *dresser, SmCostume *costume, SmRaster *result, GError **error)
{
  SmLook look = dresser->look;

  result->linear = costume->skin->linear;
  if (dresser->samples && costume->bath)
    return sm_dye_bath_draw (costume->bath, dresser, costume, result, error);
  if (dresser->samples)
    return find_coloring (dresser, costume, error) &&
           sm_pixel_art_draw (dresser->samples, &dresser->look, costume->coloring, result, error);

  if (costume->keeps_colors)
    look = (SmLook) { .outline = look.outline };
  costume->texels.skin = costume->skin;
  sm_tally_add (&costume->tally, &dresser->tally);

  return sm_plan_run_into (dresser->plan, &costume->texels, result, error) &&
         (! sm_look_needs_finish (&look) ||
          sm_finish_sprites (result, &look, &dresser->cells, dresser->lines, costume->colors,
                             error));
}

gboolean
sm_dresser_run_into (const SmDresser *dresser, SmCostume *costume, SmRaster *result, GError **error)
{
  if (! draw (dresser, costume, result, error))
    return FALSE;

  if (dresser->touch_ups && ! costume->untouched)
    sm_retouch (result, dresser->touch_ups, costume);

  return TRUE;
}

gboolean
sm_dresser_can_stream (const SmDresser *dresser)
{
  return dresser->plan && ! sm_look_needs_finish (&dresser->look) && ! dresser->touch_ups;
}

gboolean
sm_dresser_stream (const SmDresser *dresser,
                   SmCostume       *costume,
                   SmWriteFunc      write,
                   gpointer         data,
                   GError         **error)
{
  costume->texels.skin = costume->skin;
  sm_tally_add (&costume->tally, &dresser->tally);

  return sm_plan_run_in_strips (dresser->plan, &costume->texels, write, data, error);
}

SmRaster *
sm_dresser_run (const SmDresser *dresser, SmCostume *costume, GError **error)
{
  g_autoptr (SmRaster) result =
      sm_raster_new (dresser->cells.width, dresser->cells.height, costume->skin->depth, error);

  return result && sm_dresser_run_into (dresser, costume, result, error) ? g_steal_pointer (&result)
                                                                         : NULL;
}

gboolean
sm_dresser_take_apart (const SmDresser *dresser,
                       SmCostume       *costume,
                       SmSpriteParts   *parts,
                       GError         **error)
{
  return find_coloring (dresser, costume, error) &&
         sm_pixel_art_take_apart (dresser->samples, &dresser->look, costume->coloring, parts,
                                  error);
}

gboolean
sm_block_stream (const SmBlock    *block,
                 SmCostume        *costume,
                 SmWriteFunc       write,
                 gpointer          data,
                 const SmProgress *progress,
                 GError          **error)
{
  g_autoptr (GPtrArray) lamps = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_source_free);
  g_autofree SmPlanSurface *stack = stack_surfaces (block, lamps);

  costume->texels.skin = costume->skin;

  return sm_plan_stream (&costume->lookup, stack, block->n_surfaces, &costume->texels, write, data,
                         &costume->tally, progress, error);
}
