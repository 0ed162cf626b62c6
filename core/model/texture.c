/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/texture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/truncation.h"
#include "core/model/optional.h"

#if SM_HAVE_WEBP
#include <webp/decode.h>
#endif

#define MAX_SIDE 16384 /* as on graphics cards */

static gboolean
is_webp (GBytes *bytes)
{
  const gchar *data = g_bytes_get_data (bytes, NULL);

  return g_bytes_get_size (bytes) >= 12 && memcmp (data, "RIFF", 4) == 0 &&
         memcmp (data + 8, "WEBP", 4) == 0;
}

/* GdkPixbuf has no loader of its own for WebP. */
static SmRaster *
decode_webp (GBytes *bytes, GError **error)
{
#if SM_HAVE_WEBP
  g_autoptr (SmRaster) raster = NULL;
  gsize                size;
  const guint8        *data = g_bytes_get_data (bytes, &size);
  gint                 width, height;

  if (WebPGetInfo (data, size, &width, &height))
    {
      raster = sm_raster_new (width, height, SM_DEPTH_U8, error);
      if (! raster)
        return NULL;
      if (WebPDecodeRGBAInto (data, size, raster->data, sm_raster_size (raster),
                              sm_raster_stride (raster)))
        return g_steal_pointer (&raster);
    }

  sm_fail (error, SM_ERROR_INPUT, _ ("The image is truncated or damaged."));
#else
  sm_fail (error, SM_ERROR_INPUT, _ ("This build cannot read WebP. Export with PNG textures."));
#endif

  return NULL;
}

static void
check_size (GdkPixbufLoader *loader, gint width, gint height, gboolean *too_large)
{
  *too_large = MAX (width, height) > MAX_SIDE;
  if (*too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static SmRaster *
copy_pixbuf (GdkPixbuf *pixbuf, GError **error)
{
  SmRaster *raster = sm_raster_new (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                                    SM_DEPTH_U8, error);
  gint      channels = gdk_pixbuf_get_n_channels (pixbuf);

  for (gint y = 0; raster && y < raster->height; y++)
    {
      const guint8 *from =
          gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
      guint8 *to = sm_raster_at (raster, 0, y);

      for (gint x = 0; x < raster->width; x++, from += channels, to += 4)
        {
          memcpy (to, from, 3);
          to[3] = channels == 4 ? from[3] : G_MAXUINT8;
        }
    }

  return raster;
}

static SmRaster *
decode_with_pixbuf (GBytes *bytes, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError)          cause = NULL;
  gboolean                    too_large = FALSE;
  GdkPixbuf                  *pixbuf;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), &too_large);
  if (g_bytes_get_size (bytes) > 0)
    gdk_pixbuf_loader_write_bytes (loader, bytes, &cause);
  gdk_pixbuf_loader_close (loader, cause ? NULL : &cause);
  pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);

  if (too_large)
    sm_fail (error, SM_ERROR_LIMIT, _ ("The image is larger than the limit of %d pixels a side."),
             MAX_SIDE);
  else if (g_error_matches (cause, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The image is in an unsupported format. Export with PNG textures."));
  else if (cause)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (! pixbuf || sm_image_is_truncated (bytes, NULL)) /* most loaders just stop */
    sm_fail (error, SM_ERROR_INPUT, _ ("The image is truncated or damaged."));
  else
    return copy_pixbuf (pixbuf, error);

  return NULL;
}

SmRaster *
sm_texture_decode (const SmTexture *texture, GError **error)
{
  if (texture->failure)
    {
      g_propagate_error (error, g_error_copy (texture->failure));
      return NULL;
    }

  return is_webp (texture->bytes) ? decode_webp (texture->bytes, error)
                                  : decode_with_pixbuf (texture->bytes, error);
}

void
sm_texture_clear (SmTexture *texture)
{
  g_clear_pointer (&texture->bytes, g_bytes_unref);
  g_clear_pointer (&texture->path, g_free);
  g_clear_error (&texture->failure);
}

gboolean
sm_texture_pad (SmRaster *raster, gint32 *labels, gint distance, GError **error)
{
  /* Straight neighbors first, so that colors run straight out from an edge. */
  static const gint   steps[8][2] = { { -1, 0 },  { 1, 0 },  { 0, -1 }, { 0, 1 },
                                      { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
  gsize               n_texels = (gsize) raster->width * raster->height, start = 0, end = 0;
  g_autofree guint32 *filled = sm_try_alloc (n_texels, sizeof (guint32), error);
  guint8 (*texels)[4] = (gpointer) raster->data;

  if (! filled)
    return FALSE;

  for (gsize i = 0; i < n_texels; i++)
    if (texels[i][3] > 0)
      filled[end++] = i;

  for (gsize ring_end = end; distance-- > 0; start = ring_end, ring_end = end)
    for (gsize step = 0; step < G_N_ELEMENTS (steps); step++)
      for (gsize i = start; i < ring_end; i++)
        {
          gint  x = (gint) (filled[i] % raster->width) + steps[step][0];
          gint  y = (gint) (filled[i] / raster->width) + steps[step][1];
          gsize to = (gsize) y * raster->width + x;

          if (x < 0 || y < 0 || x >= raster->width || y >= raster->height || texels[to][3] > 0)
            continue;

          memcpy (texels[to], texels[filled[i]], 4);
          if (labels)
            labels[to] = labels[filled[i]];
          filled[end++] = to;
        }

  return TRUE;
}
