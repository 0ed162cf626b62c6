/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/retouch.h"

#include "core/base/srgb.h"

static gint
find_material (const SmColoring *coloring, gint x, gint y)
{
  return sm_skin_reading_get_paint (&coloring->found, sm_raster_at (coloring->skin, x, y)).material;
}

void
sm_touch_up_get_color (const SmTouchUp  *touch_up,
                       const SmTouchUps *touch_ups,
                       const SmCostume  *costume,
                       guint8            color[4])
{
  const SmColoring *coloring = costume->coloring;
  gint              material = 0;
  gpointer          swapped;

  memcpy (color, touch_up->color, 4);
  if (costume->swaps && g_hash_table_lookup_extended (
                            costume->swaps, GUINT_TO_POINTER (sm_rgb_read (color)), NULL, &swapped))
    sm_rgb_write (GPOINTER_TO_UINT (swapped), color);
  if (coloring && touch_up->shade >= 0 && touch_up->shade < SM_N_SLOTS)
    material = find_material (
        coloring, (touch_up->texel[0] + 0.5) * coloring->skin->width / touch_ups->skin_size[0],
        (touch_up->texel[1] + 0.5) * coloring->skin->height / touch_ups->skin_size[1]);
  if (material > 0)
    sm_rgb_write (coloring->colors[material][touch_up->shade], color);
}

void
sm_retouch (SmRaster *sprites, const SmTouchUps *touch_ups, const SmCostume *costume)
{
  for (guint i = 0; i < touch_ups->pixels->len; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (touch_ups, i);
      guint8           color[4];
      gfloat           stored[4];

      if (! touch_up->shown)
        continue;

      sm_touch_up_get_color (touch_up, touch_ups, costume, color);
      for (gint c = 0; c < 4; c++)
        stored[c] =
            sprites->linear && c < 3 ? sm_srgb_decode (color[c] / 255.0f) : color[c] / 255.0f;
      sm_raster_set (sprites, touch_up->x, touch_up->y, 1, stored);
    }
}

void
sm_last_dressing_take_shades (SmLastDressing *last, const SmCostume *costume)
{
  const SmColoring *coloring = costume->coloring;
  gint              width = last->size[0] = coloring ? coloring->skin->width : 0;
  gint              height = last->size[1] = coloring ? coloring->skin->height : 0;
  guint8           *materials = g_malloc ((gsize) width * height);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      materials[(gsize) y * width + x] = find_material (coloring, x, y);
  g_bytes_unref (last->materials);
  last->materials = g_bytes_new_take (materials, (gsize) width * height);

  g_array_unref (last->shades);
  last->shades = g_array_new (FALSE, FALSE, sizeof (SmShade));

  /* A color may serve several slots of one ramp. The one that is nearest to the base comes first.
   */
  for (gint material = 1; coloring && material < coloring->found.count; material++)
    for (gint distance = 0; distance < SM_N_SLOTS; distance++)
      for (gint slot = 0; slot < SM_N_SLOTS; slot++)
        if (distance == (slot <= SM_LINE_SLOT ? 2 : ABS (slot - SM_BASE_SLOT)))
          g_array_append_vals (last->shades,
                               &(SmShade) { coloring->colors[material][slot], material, slot }, 1);
}
