/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The skinned sprite, what was found in the map, and any warning with its remedy. It follows the
 * dialog's config, and does its work on another thread. */

#pragma once

#include "core/base/raster.h"
#include "core/base/report.h"
#include "core/plan/options.h"
#include "ui/dialog.h"

/* The preview owns the rasters. */
typedef struct
{
  SmLookupOptions options;
  SmRaster       *map;
  SmRaster       *skin;            /* 8-bit sRGB */
  SmRaster       *shading;         /* or NULL */
  gboolean        maybe_grown;     /* see sm_lookup_find_skin() */
  gboolean        maybe_converted; /* see sm_inspection_warn() */
  SmReport       *report;
} SmPreviewInputs;

/* Called on the main thread after each change. While it fails, the dialog's OK is off. */
typedef gboolean (*SmPreviewLoadFunc) (SmPreviewInputs *inputs, gpointer data, GError **error);

GtkWidget *sm_sprite_preview_new (SmDialog *dialog, SmPreviewLoadFunc load, gpointer data);
