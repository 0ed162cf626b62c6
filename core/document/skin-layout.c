/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A layout is stored as this text:
 *
 *   skinmap-layout version=1 side=N parts=N triangles=N places=HEX used=HEX,...
 *
 * "places" is a CRC-32 of the rectangles of its views and patches. "used" has 32 rows of 32
 * bits, the leftmost highest, which say whether the layout uses the texel at the center of each
 * cell of that grid. A skin that has grown, or is not square, adds " sizes=WxH,...": each size
 * that it has had. "side" and "used" are those of the first size, and growth leaves "places" as
 * it is. */

#include "core/document/skin-layout.h"

#include <string.h>

#define SIGNATURE "skinmap-layout version=1"

/* A row of points is one word of eight digits. */
G_STATIC_ASSERT (SM_LAYOUT_POINTS == 32);

gchar *
sm_skin_layout_to_string (const SmSkinLayoutMark *layout)
{
  GString *text = g_string_new (SIGNATURE);

  g_string_append_printf (text, " side=%d parts=%d triangles=%d places=%08x used=", layout->side,
                          layout->n_parts, layout->n_triangles, layout->places);
  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    {
      guint32 row = 0;

      for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
        row = row << 1 | layout->used[y][x];
      g_string_append_printf (text, "%s%08x", y > 0 ? "," : "", row);
    }

  if (layout->n_sizes > 1 || (layout->n_sizes == 1 && layout->sizes[0][1] != layout->side))
    for (gint i = 0; i < layout->n_sizes; i++)
      g_string_append_printf (text, "%s%dx%d", i > 0 ? "," : " sizes=", layout->sizes[i][0],
                              layout->sizes[i][1]);

  return g_string_free (text, FALSE);
}

/* Steps over @key and the number after it. If either is not there, *@text becomes NULL. */
static guint32
read_number (const gchar **text, const gchar *key, guint base)
{
  const gchar *digits = *text && g_str_has_prefix (*text, key) ? *text + strlen (key) : NULL;
  gchar       *end = NULL;
  guint64      number = digits ? g_ascii_strtoull (digits, &end, base) : 0;

  *text = end != digits && number <= (base == 10 ? G_MAXINT : G_MAXUINT32) ? end : NULL;

  return *text ? number : 0;
}

/* A skin that is square and has never grown lists none. */
static void
read_sizes (SmSkinLayoutMark *layout, const gchar *text)
{
  layout->n_sizes = 1;
  layout->sizes[0][0] = layout->sizes[0][1] = MAX (layout->side, 1);

  for (gint i = 0; i < SM_LAYOUT_MAX_SIZES; i++)
    {
      gint width = read_number (&text, i > 0 ? "," : " sizes=", 10);
      gint height = read_number (&text, "x", 10);

      if (width == 0 || height == 0)
        return;

      layout->sizes[i][0] = width;
      layout->sizes[i][1] = height;
      layout->n_sizes = i + 1;
    }
}

gint
sm_skin_layout_find_size (const SmSkinLayoutMark *layout, gint width, gint height)
{
  gint scaled = -1;

  for (gint i = 0; i < layout->n_sizes; i++)
    {
      if (layout->sizes[i][0] == width && layout->sizes[i][1] == height)
        return i;
      if ((gint64) layout->sizes[i][0] * height == (gint64) layout->sizes[i][1] * width)
        scaled = i;
    }

  return scaled;
}

gboolean
sm_skin_layout_parse (SmSkinLayoutMark *layout, const gchar *text)
{
  text = text ? strstr (text, SIGNATURE) : NULL;
  layout->side = read_number (&text, SIGNATURE " side=", 10);
  layout->n_parts = read_number (&text, " parts=", 10);
  layout->n_triangles = read_number (&text, " triangles=", 10);
  layout->places = read_number (&text, " places=", 16);
  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    {
      guint32 row = read_number (&text, y > 0 ? "," : " used=", 16);

      for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
        layout->used[y][x] = row >> (SM_LAYOUT_POINTS - 1 - x) & 1;
    }

  read_sizes (layout, text);

  return text != NULL;
}
