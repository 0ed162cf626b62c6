/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All GeglBuffer and babl traffic. A map is data, so its stored values pass untouched; a skin is
 * color, and is converted. A NULL @space is sRGB, and a NULL @rect the whole drawable. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/source.h"

void sm_pixels_init (void);

/* The depth that holds a drawable's values. */
SmDepth sm_pixels_depth (GimpDrawable *drawable);

const Babl *sm_pixels_space (GimpDrawable *drawable);
gboolean    sm_pixels_are_linear (GimpDrawable *drawable);

SmSource *sm_pixels_open_stored (GimpDrawable *drawable);
SmRaster *sm_pixels_read_stored (GimpDrawable *drawable, const SmRect *rect, GError **error);

/* Stored values, picked at up to @side by @side points that are spread over the drawable. */
SmRaster *sm_pixels_sample_stored (GimpDrawable *drawable, gint side);

/* Color as the layer shows it, with its mask and opacity. @rect is relative to the drawable and
 * may reach outside it, where the result is transparent. */
SmSource *sm_pixels_open_color (GimpDrawable *drawable, const SmRect *rect, const Babl *space);
SmRaster *sm_pixels_read_color (GimpDrawable *drawable,
                                const SmRect *rect,
                                const Babl   *space,
                                GError      **error);

/* Color in 8-bit sRGB, whatever the layer's mask and opacity. */
SmSource *sm_pixels_open_bytes (GimpDrawable *drawable, const SmRect *rect);

/* Writes to a drawable directly, with no undo: for layers that are not yet in an image. */
typedef struct _SmPixelWriter SmPixelWriter;

SmPixelWriter *sm_pixel_writer_new_stored (GimpDrawable *drawable);
SmPixelWriter *sm_pixel_writer_new_color (GimpDrawable *drawable, const Babl *space);

/* Fades what is written by @image's selection. The drawable's top left lies at @x, @y of that
 * image, and each of its pixels stands for @scale by @scale of the image's. */
void sm_pixel_writer_limit_to_selection (SmPixelWriter *writer,
                                         GimpImage     *image,
                                         gint           x,
                                         gint           y,
                                         gint           scale);

void sm_pixel_writer_write_at (SmPixelWriter *writer, gint x, gint y, const SmRaster *pixels);

/* An SmWriteFunc that never fails. */
gboolean sm_pixel_writer_write (gpointer data, gint y, SmRaster *rows, GError **error);

/* Flushes. */
void sm_pixel_writer_free (SmPixelWriter *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPixelWriter, sm_pixel_writer_free)

/* A copy of @color in sRGB at @depth, as a canvas or a file wants it. Any thread may call this. */
SmRaster *
sm_pixels_to_srgb (const SmRaster *color, const Babl *space, SmDepth depth, GError **error);
