/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layers that Learn Map reads. */

#pragma once

#include <libgimp/gimp.h>

#include "core/paint/learn/examples.h"

/* The roles of the layers that Learn Map makes. */
#define SM_LEARN_MAP        "map"
#define SM_LEARN_EXAMPLES   "examples"
#define SM_LEARN_CORRECTION "correction"
#define SM_LEARN_UNSURE     "unsure"
#define SM_LEARN_KEYS       "keys"
#define SM_LEARN_BODY       "body"

void       sm_layer_set_learn_role (GimpLayer *layer, const gchar *role);
gboolean   sm_drawable_has_learn_role (GimpDrawable *drawable, const gchar *role);
GimpLayer *sm_image_find_learn_role (GimpImage *image, const gchar *role);

/* A drawn sheet, as it is stored. */
typedef struct
{
  gchar    *name;
  SmRaster *pixels;
  SmRect    bounds; /* from the top left of all sheets */
  gboolean  corrected;
} SmDrawnSheet;

/* The SmDrawnSheets of a layer or a group, from the bottom up, hidden ones too. @all_layers adds
 * the layers beside a layer. @correction may be NULL; it comes last, in place of an earlier one of
 * its name. */
GArray *sm_drawn_sheets_read (GimpDrawable *sheets,
                              gboolean      all_layers,
                              GimpDrawable *correction,
                              GError      **error);

/* The learned map beside @sheets, if those are the examples that were kept with it; or NULL. */
GimpDrawable *sm_learned_map_of (GimpDrawable *sheets);

/* The faint body in the image of a learned map's skin, in 8-bit sRGB. NULL if @map is no such map,
 * or if that guide is gone. Either drawable may be NULL. */
SmRaster *sm_learned_body_read (GimpDrawable *map, GimpDrawable *skin);
