/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The skinned sprite, what was found in the map, and any warning with its remedy. It follows the
 * dialog's config, and does its work on another thread. */

#pragma once

#include "core/dress/pipeline.h"
#include "ui/dialog.h"

/* The preview owns the character and the skin. */
typedef struct
{
  SmPipelineOptions options;
  SmCharacter      *character;   /* in memory: see sm_character_hold() */
  SmRaster         *skin;        /* 8-bit sRGB */
  gboolean          maybe_grown; /* see sm_lookup_find_skin() */
  gboolean          swapped;     /* the map and the skin seem to be */
  SmReport         *report;
} SmPreviewInputs;

/* Called on the main thread after each change. While it fails, the dialog's OK is off. */
typedef gboolean (*SmPreviewLoadFunc) (SmPreviewInputs *inputs, gpointer data, GError **error);

GtkWidget *sm_sprite_preview_new (SmDialog *dialog, SmPreviewLoadFunc load, gpointer data);
