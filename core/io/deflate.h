/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fast compression and checksums: ISA-L's where the build has it, and otherwise zlib's. */

#pragma once

#include <glib.h>

/* Makes one zlib stream. */
typedef struct _SmDeflater SmDeflater;

/* Set @residuals if the input is the errors of a predictor, which have runs but few other
 * repeats. */
SmDeflater *sm_deflater_new (gboolean residuals);
void        sm_deflater_free (SmDeflater *deflater);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDeflater, sm_deflater_free)

/* Appends to @packed as much of the stream as is ready: all of it after the @last input. */
void sm_deflater_add (SmDeflater   *deflater,
                      gconstpointer data,
                      guint         size,
                      gboolean      last,
                      GByteArray   *packed);

/* The same in one call. */
GBytes *sm_deflate (gconstpointer data, gsize size);

/* Decompresses an untrusted zlib stream. Returns NULL if it is broken, or does not hold exactly
 * @size bytes. */
GBytes *sm_inflate (gconstpointer packed, gsize packed_size, gsize size);

/* Start with a @crc of 0. */
guint32 sm_crc32 (guint32 crc, gconstpointer data, gsize size);
