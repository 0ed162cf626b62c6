/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/drawing.h"

#include "core/base/srgb.h"

/* One light from the viewer's upper left, and enough ambient light to keep detail in the shade. */
#define LIGHT       ((SmVector) { -0.408248f, 0.577350f, 0.707107f })
#define AMBIENT     0.3f
#define SHADE_STEPS 4096

#define MAX_DEPTH 0xffffff

void
sm_drawing_free (SmDrawing *drawing)
{
  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    g_clear_pointer (&drawing->passes[pass].pixels, sm_raster_unref);
  g_free (drawing);
}

static inline gboolean
is_covered (const SmSampleRow *row, gint x)
{
  return row->samples[x].z > -INFINITY;
}

static void
store_map_16 (const SmSampleRow *row, gint width, guint16 *pixel)
{
  guint16 around = row->opaque ? G_MAXUINT16 : 0;

  for (gint x = 0; x < width; x++, pixel += 4)
    {
      guint16 coverage = is_covered (row, x) ? G_MAXUINT16 : 0;

      pixel[0] = row->samples[x].codes[0];
      pixel[1] = row->samples[x].codes[1];
      pixel[2] = coverage;
      pixel[3] = coverage | around;
    }
}

static void
store_map_8 (const SmSampleRow *row, gint width, guint8 *pixel)
{
  guint8 around = row->opaque ? G_MAXUINT8 : 0;

  for (gint x = 0; x < width; x++, pixel += 4)
    {
      guint8 coverage = is_covered (row, x) ? G_MAXUINT8 : 0;

      pixel[0] = row->samples[x].codes[0];
      pixel[1] = row->samples[x].codes[1];
      pixel[2] = coverage;
      pixel[3] = coverage | around;
    }
}

static void
store_depth (const SmSampleRow *row, gint width, guint8 *pixel)
{
  gdouble scale = row->reach > 0 ? MAX_DEPTH / 2.0 / row->reach : 0;

  for (gint x = 0; x < width; x++, pixel += 4)
    if (is_covered (row, x))
      {
        gdouble depth = (row->samples[x].z + row->reach) * scale;
        guint32 code = CLAMP (depth, 0, MAX_DEPTH);
        guint8  tag = row->tags ? row->tags[x] : SM_TAG_NONE;

        memcpy (pixel, (guint8[]) { code >> 16, code >> 8, code, G_MAXUINT8 - tag }, 4);
      }
}

static void
store_normals (const SmSampleRow *row, SmRaster *pixels, gint y)
{
  gfloat half = (pixels->depth == SM_DEPTH_U8 ? G_MAXUINT8 : G_MAXUINT16) / 2.0f;

  for (gint x = 0; x < pixels->width; x++)
    if (is_covered (row, x))
      {
        SmVector normal = row->normals[x];
        gfloat   length = sm_vector_length (normal);
        SmVector stored = isnormal (length) ? sm_vector_add_scaled ((SmVector) { half, half, half },
                                                                    normal, half / length)
                                            : (SmVector) { half, half, 2 * half };
        gint     red = sm_round (stored.x), green = sm_round (stored.y), blue = sm_round (stored.z);

        if (pixels->depth == SM_DEPTH_U8)
          memcpy (sm_raster_at (pixels, x, y), (guint8[]) { red, green, blue, G_MAXUINT8 }, 4);
        else
          memcpy (sm_raster_at (pixels, x, y), (guint16[]) { red, green, blue, G_MAXUINT16 }, 8);
      }
}

/* The shading is a picture, so it is stored with the sRGB curve. */
static gpointer
fill_shades (gpointer data)
{
  guint8 *shades = data;

  for (gint i = 0; i < SHADE_STEPS; i++)
    shades[i] = sm_round (255 * sm_srgb_encode (AMBIENT + (1 - AMBIENT) * i / (SHADE_STEPS - 1)));

  return shades;
}

static void
store_shading (const SmSampleRow *row, gint width, guint8 *pixel)
{
  static guint8 shades[SHADE_STEPS];
  static GOnce  once = G_ONCE_INIT;

  g_once (&once, fill_shades, shades);
  if (row->opaque)
    memset (pixel, G_MAXUINT8, 4 * (gsize) width);

  for (gint x = 0; x < width; x++, pixel += 4)
    if (is_covered (row, x))
      {
        SmVector normal = row->normals[x];
        gfloat   cosine = sm_vector_dot (normal, LIGHT) / sm_vector_length (normal);

        memset (pixel, shades[sm_round (sm_saturate (cosine) * (SHADE_STEPS - 1))], 3);
        pixel[3] = G_MAXUINT8;
      }
}

static void
store_shadow (const SmSampleRow *row, gint width, guint8 *pixel)
{
  for (gint x = 0; x < width; x++)
    pixel[4 * x + 3] = is_covered (row, x) ? SM_SHADOW_ALPHA : 0;
}

void
sm_pass_store_row (SmPass pass, const SmSampleRow *row, SmRaster *pixels, gint y)
{
  gpointer start = sm_raster_at (pixels, 0, y);

  if (pass == SM_PASS_MAP && pixels->depth == SM_DEPTH_U8)
    store_map_8 (row, pixels->width, start);
  else if (pass == SM_PASS_MAP)
    store_map_16 (row, pixels->width, start);
  else if (pass == SM_PASS_DEPTH)
    store_depth (row, pixels->width, start);
  else if (pass == SM_PASS_NORMALS)
    store_normals (row, pixels, y);
  else if (pass == SM_PASS_SHADING)
    store_shading (row, pixels->width, start);
  else
    store_shadow (row, pixels->width, start);
}

gboolean
sm_drawing_add_oval (SmDrawing *drawing, const SmRect *box, gint supersample, GError **error)
{
  SmRaster *pixels =
      sm_raster_new (box->width * supersample, box->height * supersample, SM_DEPTH_U8, error);

  if (! pixels)
    return FALSE;

  for (gint y = 0; y < pixels->height; y++)
    for (gint x = 0; x < pixels->width; x++)
      {
        gint    column = x / supersample, row = y / supersample;
        gdouble across = (2.0 * column + 1) / box->width - 1,
                down = (2.0 * row + 1) / box->height - 1;

        if (across * across + down * down <= 1)
          ((guint8 *) sm_raster_at (pixels, x, y))[3] = SM_SHADOW_ALPHA;
      }
  drawing->oval = TRUE;
  drawing->passes[SM_PASS_SHADOW] =
      (SmDrawnPass) { box->x * supersample, box->y * supersample, pixels };

  return TRUE;
}
