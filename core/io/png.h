/* SPDX-License-Identifier: GPL-3.0-or-later */

/* PNG files through libpng, many times faster than through GIMP and from any thread. Stored
 * values pass untouched both ways: no color chunk is obeyed, and color under alpha 0 survives. */

#pragma once

#include "core/base/raster.h"
#include "core/io/draft.h"

/* GIMP's own limit. */
#define SM_PNG_MAX_SIDE 524288

typedef struct
{
  gint     width;
  gint     height;
  SmDepth  depth;
  gboolean gray;
  gboolean interlaced;
  gboolean color_managed; /* has chunks by which GIMP may show other colors, or shift them */
} SmPngInfo;

typedef struct _SmPngReader SmPngReader;
typedef struct _SmPngWriter SmPngWriter;

/* Whether @file is a PNG, judging by its first bytes and not by its name. */
gboolean sm_png_detect (GFile *file);

SmPngReader     *sm_png_reader_new (GFile *file, GError **error);
void             sm_png_reader_free (SmPngReader *reader);
const SmPngInfo *sm_png_reader_info (const SmPngReader *reader);

/* The comment wherever it stands, even after the pixels, or NULL. */
gchar *sm_png_read_comment (GFile *file);

/* Reads the next @count rows as RGBA. An interlaced file must be read in one call. */
gboolean sm_png_reader_read (SmPngReader *reader, gint count, guint8 *rows, GError **error);

/* Reads all rows. */
SmRaster *sm_png_reader_load (SmPngReader *reader, GError **error);

/* @draft is ready to commit once the last row is written. @depth is 8 or 16-bit, and @comment may
 * be NULL. @smooth suits a picture whose colors shade into each other and seldom repeat. */
SmPngWriter *sm_png_writer_new (SmDraft     *draft,
                                gint         width,
                                gint         height,
                                SmDepth      depth,
                                gboolean     smooth,
                                const gchar *comment,
                                GError     **error);
gboolean     sm_png_writer_write (SmPngWriter *writer, const SmRaster *rows, GError **error);
void         sm_png_writer_free (SmPngWriter *writer);

/* Makes the writer end the file with a chunk that proves all earlier bytes unchanged. Call it
 * before the last row. */
void sm_png_writer_seal (SmPngWriter *writer);

/* Whether the bytes of a file are those that a sealing writer wrote. No pixel is read. */
gboolean sm_png_is_sealed (GBytes *png);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPngReader, sm_png_reader_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPngWriter, sm_png_writer_free)

/* A whole picture in one call. */
gboolean
sm_png_write (SmDraft *draft, const SmRaster *raster, const gchar *comment, GError **error);
