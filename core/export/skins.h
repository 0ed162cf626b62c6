/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The skins of one export. */

#pragma once

#include "core/document/codec.h"

typedef struct
{
  gchar    *name;
  GFile    *file;   /* NULL for the user's layer */
  SmRaster *pixels; /* kept only for that layer, and for the first skin that loads */
  gboolean  broken;
} SmExportSkin;

typedef struct
{
  const SmCodec *codec;
  GArray        *skins; /* of SmExportSkin */
} SmExportSkins;

SmExportSkins *sm_export_skins_new (const SmCodec *codec);
void           sm_export_skins_free (SmExportSkins *skins);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmExportSkins, sm_export_skins_free)

/* Adds a reference to @pixels, which have sRGB's primaries. */
void sm_export_skins_add (SmExportSkins *skins, const gchar *name, SmRaster *pixels);

/* Adds the images that @input names, but for @open, which may be NULL: its layer stands for it. */
gboolean sm_export_skins_add_files (SmExportSkins *skins,
                                    GFile         *input,
                                    GFile         *open,
                                    SmReport      *report,
                                    GError       **error);

/* A new reference, or NULL for a broken skin, of which @report gets a warning. */
SmRaster *sm_export_skins_load (SmExportSkins *skins, guint index, SmReport *report);

/* The first that loads, which @skins keeps. */
SmRaster *sm_export_skins_load_first (SmExportSkins *skins, SmReport *report, GError **error);

/* A new reference to @color in 8-bit sRGB, as games take it. */
SmRaster *sm_export_to_eight_bits (SmRaster *color, GError **error);
