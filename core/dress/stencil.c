/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/stencil.h"

#include "core/dress/dye-bath.h"

/* From its highest bit down, a code has a mark, the material and the slot. */
#define SLOT_BITS 5
#define CODE_BITS 10
#define N_MARKS   (1 << (24 - CODE_BITS))

G_STATIC_ASSERT (SM_N_SLOTS <= 1 << SLOT_BITS && SM_MAX_MATERIALS << SLOT_BITS == 1 << CODE_BITS);

/* Returns 0 if all are taken. That mark is left to black, which shadows and clear pixels have. */
static guint
find_free_mark (const SmTouchUps *touch_ups)
{
  guint8 taken[N_MARKS] = { 0 };

  for (guint i = 0; touch_ups && i < touch_ups->pixels->len; i++)
    taken[sm_rgb_read (sm_touch_up_at (touch_ups, i)->color) >> CODE_BITS] = TRUE;
  for (guint mark = 1; mark < N_MARKS; mark++)
    if (! taken[mark])
      return mark;

  return 0;
}

SmCostume *
sm_stencil_new (const SmCostume *variant, const SmTouchUps *touch_ups)
{
  guint      mark = find_free_mark (touch_ups);
  SmCostume *stencil = mark ? sm_costume_new (variant->skin, &variant->lookup) : NULL;

  if (! stencil)
    return NULL;

  stencil->bath = sm_dye_bath_ref (variant->bath);
  stencil->coloring = sm_coloring_copy (variant->coloring);
  for (guint material = 0; material < SM_MAX_MATERIALS; material++)
    for (guint slot = 0; slot < SM_N_SLOTS; slot++)
      stencil->coloring->colors[material][slot] = mark << CODE_BITS | material << SLOT_BITS | slot;

  return stencil;
}

void
sm_stencil_fill (const SmCostume *stencil, const SmCostume *variant, SmRaster *pixels)
{
  SmRgb         first = stencil->coloring->colors[0][0];
  const guint8 *end = pixels->data + sm_raster_size (pixels);

  for (guint8 *pixel = pixels->data; pixel < end; pixel += 4)
    {
      guint code = sm_rgb_read (pixel) - first;

      if (code < 1 << CODE_BITS)
        sm_rgb_write (variant->coloring->colors[code >> SLOT_BITS][code % (1 << SLOT_BITS)], pixel);
    }
}
