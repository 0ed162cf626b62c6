/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The one hook for the image formats that the core leaves to GIMP: all but plain PNG. */

#pragma once

#include <gio/gio.h>

#include "core/document/passes.h"

/* Only @to_png_depth may be called from other threads. */
typedef struct
{
  /* Stored values, or color in sRGB's primaries. No row is copied until it is fetched. */
  SmSource *(*open_stored) (GFile *file, GError **error);
  SmSource *(*open_color) (GFile *file, GError **error);

  /* Color, and the file's comment, which may name the skin's layout or be NULL. */
  SmSource *(*open_skin) (GFile *file, gchar **comment, GError **error);

  /* A map with its record and passes. @report may be NULL. */
  SmPasses *(*open_passes) (GFile *file, SmReport *report, GError **error);

  gboolean (*save) (GFile *file, SmRaster *color, GError **error);
  SmRaster *(*to_png_depth) (const SmRaster *color, GError **error); /* 16-bit, sRGB curve */
} SmCodec;
