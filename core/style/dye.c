/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/dye.h"

#include <math.h>

/* Texels that were last dyed are remembered, since most skins have few colors. It is a prime. */
#define MEMORY 4093

typedef struct
{
  guint32 key; /* the material and the color */
  SmRgb   dyed;
} Memory;

/* A step that would go past black or white is shortened to fit. */
static SmRgb
dye_color (SmLab color, SmLab from, SmLab to)
{
  gfloat step = color.l - from.l, room = fmaxf (step > 0 ? 1 - to.l : to.l, 0.01f);
  gfloat lightness = to.l + room * tanhf (step / room);
  gfloat chroma = fminf (lightness / fmaxf (to.l, 0.01f), 1);

  return sm_lab_to_rgb ((SmLab) { lightness, to.a * chroma, to.b * chroma });
}

SmRaster *
sm_skin_dye (const SmSkinReading *found, const SmDyes *dyes, GHashTable *swaps, GError **error)
{
  const SmRaster *skin = found->skin;
  SmRaster *dyed = sm_raster_crop (skin, &(SmRect) { 0, 0, skin->width, skin->height }, error);
  g_autofree Memory *memory = g_new0 (Memory, MEMORY);

  for (gsize at = 0; dyed && at < sm_raster_size (skin); at += 4)
    {
      gint material =
          dyes->materials ? sm_skin_reading_get_paint (found, skin->data + at).material : 0;
      SmRgb    rgb = sm_rgb_read (skin->data + at);
      guint32  key = (guint32) material << 24 | rgb;
      Memory  *known = &memory[key % MEMORY];
      gpointer swapped;

      if (skin->data[at + 3] &&
          g_hash_table_lookup_extended (swaps, GUINT_TO_POINTER (rgb), NULL, &swapped))
        {
          sm_rgb_write (GPOINTER_TO_UINT (swapped), dyed->data + at);
        }
      else if (dyes->materials >> material & 1)
        {
          if (known->key != key)
            *known =
                (Memory) { key, dye_color (sm_lab_from_rgb (rgb), found->materials[material].color,
                                           sm_lab_from_rgb (dyes->colors[material])) };
          sm_rgb_write (known->dyed, dyed->data + at);
        }
    }

  return dyed;
}

SmRgb
sm_color_dye (SmRgb color, const SmSkinReading *found, const SmDyes *dyes)
{
  gint material = sm_skin_reading_find_color (found, color);

  return dyes->materials >> material & 1
             ? dye_color (sm_lab_from_rgb (color), found->materials[material].color,
                          sm_lab_from_rgb (dyes->colors[material]))
             : color;
}

gboolean
sm_skin_has_color (const SmRaster *skin, SmRgb color)
{
  for (gsize at = 0; at < sm_raster_size (skin); at += 4)
    if (skin->data[at + 3] && sm_rgb_read (skin->data + at) == color)
      return TRUE;

  return FALSE;
}
