/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whole PNG files, for tests and benchmarks. Any failure ends the program. */

#pragma once

#include "core/io/png.h"

static inline SmRaster *
load_png (GFile *file)
{
  g_autoptr (GError)      error = NULL;
  g_autoptr (SmPngReader) reader = sm_png_reader_new (file, &error);
  SmRaster               *raster = reader ? sm_png_reader_load (reader, &error) : NULL;

  if (! raster)
    g_error ("%s", error->message);

  return raster;
}

static inline void
save_png (GFile *file, const SmRaster *raster)
{
  g_autoptr (GError)  error = NULL;
  g_autoptr (SmDraft) draft = sm_draft_new (file, &error);

  if (! draft || ! sm_png_write (draft, raster, NULL, &error) || ! sm_draft_commit (draft, &error))
    g_error ("%s", error->message);
}
