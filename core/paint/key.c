/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/key.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

#define MAX_DRAWING_SIDE 8192

#define COLOR_COUNT (1 << 24)
#define GOLDEN_TURN 0.381966f

typedef struct
{
  gint left, top, right, bottom;
} Part;

static gboolean
is_solid (const SmRaster *silhouette, gsize pixel)
{
  return silhouette->data[4 * pixel + 3] > 0;
}

/* Numbers the part that holds @seed. */
static Part
flood (const SmRaster *silhouette, gboolean by_color, gint seed, gint number, gint *numbers)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (gint));
  const guint32     *colors = (const guint32 *) silhouette->data;
  gint               width = silhouette->width;
  Part               part = { G_MAXINT, G_MAXINT, 0, 0 };

  numbers[seed] = number;
  g_array_append_val (queue, seed);
  for (guint head = 0; head < queue->len; head++)
    {
      gint x = g_array_index (queue, gint, head) % width;
      gint y = g_array_index (queue, gint, head) / width;

      part = (Part) { MIN (part.left, x), MIN (part.top, y), MAX (part.right, x),
                      MAX (part.bottom, y) };
      for (gint row = MAX (y - 1, 0); row <= MIN (y + 1, silhouette->height - 1); row++)
        for (gint column = MAX (x - 1, 0); column <= MIN (x + 1, width - 1); column++)
          {
            gint next = row * width + column;

            if (! numbers[next] && is_solid (silhouette, next) &&
                (! by_color || colors[next] == colors[seed]))
              {
                numbers[next] = number;
                g_array_append_val (queue, next);
              }
          }
    }

  return part;
}

/* Fills @numbers with each pixel's part, counted from 1. */
static void
find_parts (const SmRaster *silhouette, gboolean by_color, gint *numbers, GArray *parts)
{
  gint size = silhouette->width * silhouette->height;

  memset (numbers, 0, size * sizeof *numbers);
  g_array_set_size (parts, 0);
  for (gint i = 0; i < size; i++)
    if (! numbers[i] && is_solid (silhouette, i))
      {
        Part part = flood (silhouette, by_color, i, parts->len + 1, numbers);

        g_array_append_val (parts, part);
      }
}

/* Within a part, color darkens downward and gains strength to the right. The fewer the parts, the
 * more of the color wheel each may sweep as well. */
static void
ideal_color (const GArray *parts, gint index, gint x, gint y, gint rgb[3])
{
  const Part *part = &g_array_index (parts, Part, index);
  gfloat      across = (x - part->left + 0.5f) / (part->right - part->left + 1);
  gfloat      down = (y - part->top + 0.5f) / (part->bottom - part->top + 1);
  gfloat      sweep = parts->len == 1 ? 0.8f : 0.3f / parts->len;
  gfloat      hue = index * GOLDEN_TURN + across * sweep;
  gfloat      saturation = 0.4f + 0.55f * across;
  gfloat      value = 1 - 0.6f * down;

  for (gint c = 0; c < 3; c++)
    {
      gfloat sector = fmodf (5 - 2 * c + 6 * hue, 6);

      rgb[c] = sm_round (255 * value * (1 - saturation * sm_saturate (MIN (sector, 4 - sector))));
    }
}

static gboolean
claim (guint8 *taken, gint red, gint green, gint blue, guint8 *rgba)
{
  gint color;

  if ((red | green | blue) & ~0xff)
    return FALSE;

  color = red << 16 | green << 8 | blue;
  if (taken[color / 8] & 1 << color % 8)
    return FALSE;

  taken[color / 8] |= 1 << color % 8;
  memcpy (rgba, (guint8[]) { red, green, blue, 255 }, 4);

  return TRUE;
}

/* Searches the faces of ever larger cubes around @rgb. There are far more colors than pixels. */
static void
claim_nearest (guint8 *taken, const gint rgb[3], guint8 *rgba)
{
  for (gint reach = 0;; reach++)
    for (gint r = -reach; r <= reach; r++)
      for (gint g = -reach; g <= reach; g++)
        for (gint b = -reach; b <= reach; b += MAX (ABS (r), ABS (g)) == reach ? 1 : 2 * reach)
          if (claim (taken, rgb[0] + r, rgb[1] + g, rgb[2] + b, rgba))
            return;
}

SmRaster *
sm_key_generate (const SmRaster *silhouette, SmKeyCounts *counts, GError **error)
{
  gsize                size = (gsize) silhouette->width * silhouette->height;
  g_autoptr (GArray)   parts = g_array_new (FALSE, FALSE, sizeof (Part));
  g_autofree guint8   *taken = g_malloc0 (COLOR_COUNT / 8);
  g_autofree gint     *numbers = NULL;
  g_autoptr (SmRaster) key = NULL;

  g_return_val_if_fail (silhouette->depth == SM_DEPTH_U8 && size <= G_MAXINT, NULL);

  *counts = (SmKeyCounts) { 0 };
  for (gsize i = 0; i < size; i++)
    counts->pixels += is_solid (silhouette, i);

  if (counts->pixels == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("It is empty. Draw the character’s parts on it first."));
      return NULL;
    }
  if (counts->pixels > SM_KEY_MAX_PIXELS)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("A key can have at most %d pixels. Erase the background or scale it down."),
               SM_KEY_MAX_PIXELS);
      return NULL;
    }

  key = sm_raster_new (silhouette->width, silhouette->height, SM_DEPTH_U8, error);
  numbers = key ? sm_try_alloc (size, sizeof *numbers, error) : NULL;
  if (! numbers)
    return NULL;

  find_parts (silhouette, TRUE, numbers, parts);
  if (parts->len > SM_KEY_MAX_PATCHES)
    find_parts (silhouette, FALSE, numbers, parts);
  counts->parts = parts->len;

  for (gsize i = 0; i < size; i++)
    if (numbers[i])
      {
        gint rgb[3];

        ideal_color (parts, numbers[i] - 1, i % key->width, i / key->width, rgb);
        claim_nearest (taken, rgb, key->data + 4 * i);
      }

  return g_steal_pointer (&key);
}

gboolean
sm_check_drawing_size (gint width, gint height, GError **error)
{
  return (gint64) width * height <= (gint64) MAX_DRAWING_SIDE * MAX_DRAWING_SIDE ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("%d × %d is too large: a drawing can have as many pixels as 8192 × 8192. "
                     "Crop or scale it down."),
                  width, height);
}
