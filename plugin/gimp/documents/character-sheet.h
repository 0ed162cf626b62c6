/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a character's sheet into its image. All that may fail is done first, so that a run which
 * fails or is canceled changes nothing. */

#pragma once

#include "core/dress/sheet.h"
#include "plugin/gimp/documents/character-image.h"
#include "plugin/gimp/pixels/rewrite.h"

/* The sheet of @maker in its own style. */
gboolean sm_maker_dress_sheet (SmMaker          *maker,
                               SmTouchUps       *touch_ups,
                               SmRaster         *skin,
                               SmDressedSheet   *sheet,
                               SmReport         *report,
                               const SmProgress *progress,
                               GError          **error);

/* Replaces the old sheet with @sheet, placed so that it does not overlap the skin, and makes any
 * layer that is missing. The artist's layers in the group have become touch-ups by now, so they are
 * moved out of it and hidden. With @laid_out_anew, layers that were already hidden are moved out
 * too. */
void sm_character_image_write_sheet (SmCharacterImage     *self,
                                     SmRewrite            *rewrite,
                                     const SmDressedSheet *sheet,
                                     gboolean              laid_out_anew,
                                     SmReport             *report);

/* Inserts @layer, or moves it, right above the character's group, and hides it. */
void sm_character_image_set_aside (const SmCharacterImage *self, GimpLayer *layer);

/* Dresses the sheet again. @pipeline is of this character, in its own style. @skin is as for
 * sm_character_image_read_skin(). */
gboolean sm_character_image_refresh (SmCharacterImage *self,
                                     SmPipeline       *pipeline,
                                     GimpDrawable     *skin,
                                     SmReport         *report,
                                     const SmProgress *progress,
                                     GError          **error);
