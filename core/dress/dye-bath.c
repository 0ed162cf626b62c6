/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/dye-bath.h"

#include "core/style/dye.h"
#include "core/style/recipe-materials.h"

struct SmDyeBath
{
  GMutex      lock;
  SmColoring *undyed;  /* never changes once it is made */
  SmDresser  *dresser; /* that drew the slots */
  SmRaster   *slots;
};

SmDyeBath *
sm_dye_bath_new (void)
{
  SmDyeBath *bath = g_atomic_rc_box_new0 (SmDyeBath);

  g_mutex_init (&bath->lock);

  return bath;
}

SmDyeBath *
sm_dye_bath_ref (SmDyeBath *bath)
{
  return g_atomic_rc_box_acquire (bath);
}

static void
clear_bath (gpointer data)
{
  SmDyeBath *bath = data;

  g_clear_pointer (&bath->undyed, sm_coloring_free);
  g_clear_pointer (&bath->dresser, sm_dresser_unref);
  g_clear_pointer (&bath->slots, sm_raster_unref);
  g_mutex_clear (&bath->lock);
}

void
sm_dye_bath_unref (SmDyeBath *bath)
{
  g_atomic_rc_box_release_full (bath, clear_bath);
}

/* In drawings, a color that the art has stands for just that color. Returns the rest of @variant.
 */
static JsonObject *
take_swaps (JsonObject *variant, const SmSkinReading *found, GHashTable *swaps)
{
  JsonObject           *rest = sm_recipe_copy (variant);
  g_autoptr (GPtrArray) keys = sm_recipe_list_members (variant);
  SmRgb                 from, to;

  for (guint i = 0; i < keys->len && ! found->guide->own; i++)
    if (sm_rgb_parse (keys->pdata[i], &from) &&
        sm_rgb_parse (sm_json_string (variant, keys->pdata[i]), &to) &&
        sm_skin_has_color (found->skin, from))
      {
        g_hash_table_insert (swaps, GUINT_TO_POINTER (from), GUINT_TO_POINTER (to));
        json_object_remove_member (rest, keys->pdata[i]);
      }

  return rest;
}

/* Adds the colors of those touch-ups that are like a shade of a dyed material. */
static void
swap_touch_ups (GHashTable          *swaps,
                const SmTouchUps    *touch_ups,
                const SmSkinReading *found,
                const SmDyes        *dyes)
{
  for (guint i = 0; touch_ups && dyes->materials && i < touch_ups->pixels->len; i++)
    {
      SmRgb rgb = sm_rgb_read (sm_touch_up_at (touch_ups, i)->color);

      if (! g_hash_table_contains (swaps, GUINT_TO_POINTER (rgb)))
        g_hash_table_insert (swaps, GUINT_TO_POINTER (rgb),
                             GUINT_TO_POINTER (sm_color_dye (rgb, found, dyes)));
    }
}

static gboolean
dye_skin (SmCostume           *costume,
          JsonObject          *variant,
          const SmSkinReading *found,
          const SmTouchUps    *touch_ups,
          GError             **error)
{
  g_autoptr (GHashTable) swaps = g_hash_table_new (NULL, NULL);
  g_autoptr (JsonObject) rest = take_swaps (variant, found, swaps);
  SmDyes                 dyes = sm_variant_find_dyes (rest, found);
  SmRaster              *skin = sm_skin_dye (found, &dyes, swaps, error);

  if (! skin)
    return FALSE;

  sm_raster_unref (costume->skin);
  costume->skin = skin;
  swap_touch_ups (swaps, touch_ups, found, &dyes);
  costume->swaps = g_steal_pointer (&swaps);

  return TRUE;
}

gboolean
sm_dye_bath_dye (SmDyeBath        *bath,
                 SmCostume        *costume,
                 JsonObject       *variant,
                 const SmPipeline *pipeline,
                 GError          **error)
{
  const SmColoring *undyed;
  SmDyes            dyes;

  g_mutex_lock (&bath->lock);
  if (! bath->undyed)
    bath->undyed =
        sm_coloring_new (&pipeline->look, pipeline->guide, costume->skin, pipeline->is_lit, error);
  undyed = bath->undyed;
  g_mutex_unlock (&bath->lock);
  if (! undyed)
    return FALSE;
  if (! pipeline->look.pixel_art)
    return dye_skin (costume, variant, &undyed->found, pipeline->character->touch_ups, error);

  dyes = sm_variant_find_dyes (variant, &undyed->found);
  costume->coloring = sm_coloring_new_dyed (undyed, &pipeline->look, &dyes);
  costume->bath = sm_dye_bath_ref (bath);

  return TRUE;
}

gboolean
sm_dye_bath_draw (SmDyeBath       *bath,
                  const SmDresser *dresser,
                  const SmCostume *costume,
                  SmRaster        *result,
                  GError         **error)
{
  g_autoptr (SmRaster) slots = NULL;

  g_mutex_lock (&bath->lock);
  if (bath->dresser != dresser || ! bath->slots)
    {
      g_clear_pointer (&bath->dresser, sm_dresser_unref);
      g_clear_pointer (&bath->slots, sm_raster_unref);
      bath->dresser = sm_dresser_ref ((SmDresser *) dresser);
      bath->slots = sm_pixel_art_draw_slots (dresser->samples, &dresser->look, bath->undyed, error);
    }
  slots = bath->slots ? sm_raster_ref (bath->slots) : NULL;
  g_mutex_unlock (&bath->lock);

  return slots && sm_pixel_art_color (slots, costume->coloring, result, error);
}
