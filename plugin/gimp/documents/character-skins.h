/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the skins of a character's image in step with the layout of its model. */

#pragma once

#include "core/stage/stage.h"
#include "plugin/gimp/documents/character-image.h"

/* A refit is a plan of what must be done to the skins. Making one changes nothing. */
typedef struct SmRefit SmRefit;

/* Plans how to fit the skins of @self to a new @stage, which must outlive the refit. A character
 * that has no group of skins yet gets its first skin. The texels of the materials in the stage's
 * recipe move with the layout. */
SmRefit *sm_refit_new (SmCharacterImage *self, const SmStage *stage, GError **error);
void     sm_refit_free (SmRefit *refit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRefit, sm_refit_free)

/* The skin that will be shown, in 8-bit sRGB. */
SmRaster *sm_refit_get_shown (const SmRefit *refit);

/* Changes the skins and their guide, within a rewrite. Returns the layer to paint on if it made a
 * first skin, and otherwise NULL. */
GimpLayer *sm_refit_apply (const SmRefit *refit, SmCharacterImage *self, SmReport *report);
