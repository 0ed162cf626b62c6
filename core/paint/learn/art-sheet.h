/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The art of a drawn character may have margins, and frames of several sizes. For learning, its
 * cells are laid out as a plain sheet, on which each keeps its number. */

#pragma once

#include "core/drawn/flipbook.h"
#include "core/paint/learn/learn.h"

/* Adds a @skin that is in 8-bit sRGB and has its background removed. Add the body first, passing
 * NULL for @body. Frames that show only the bare @body are left out, and so is an outfit that has
 * no other frames. */
gboolean sm_art_sheet_add (SmExamples       *examples,
                           const SmFlipbook *flipbook,
                           const gchar      *name,
                           const SmRaster   *skin,
                           const SmRaster   *body,
                           GError          **error);

/* What was @learned on that sheet, in the art's own places. */
SmOutfitMap *
sm_art_sheet_take_map (const SmFlipbook *flipbook, const SmLearned *learned, GError **error);
