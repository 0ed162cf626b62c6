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

gboolean
sm_dye_bath_dye (SmDyeBath       *bath,
                 SmCostume       *costume,
                 JsonObject      *variant,
                 const SmLook    *look,
                 SmMaterialGuide *guide,
                 GError         **error)
{
  const SmColoring *undyed;
  SmRaster         *skin;
  SmDyes            dyes;

  /* A character has normals, so it is lit whenever its look is. */
  g_mutex_lock (&bath->lock);
  if (! bath->undyed)
    bath->undyed = sm_coloring_new (look, guide, costume->skin, look->lit, error);
  undyed = bath->undyed;
  g_mutex_unlock (&bath->lock);
  if (! undyed)
    return FALSE;

  dyes = sm_variant_find_dyes (variant, &undyed->found);
  if (look->pixel_art)
    {
      costume->coloring = sm_coloring_new_dyed (undyed, look, &dyes);
      costume->bath = sm_dye_bath_ref (bath);
      return TRUE;
    }

  skin = sm_skin_dye (&undyed->found, &dyes, error);
  if (! skin)
    return FALSE;

  sm_raster_unref (costume->skin);
  costume->skin = skin;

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
