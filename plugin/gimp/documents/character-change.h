/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives a character's image its next blueprint, or makes the image for a first one. */

#pragma once

#include "plugin/gimp/documents/character-image.h"

/* Returns the group in a new image, which the caller commits. */
GimpLayer *sm_character_image_create (SmMaker          *maker,
                                      SmReport         *report,
                                      const SmProgress *progress,
                                      GError          **error);

/* Reads what a revision of @self starts from: its files, and its touch-ups, which it returns. A
 * damaged source is not an error, since the revision may supply it again. */
SmTouchUps *sm_character_image_prepare (SmCharacterImage *self, SmReport *report, GError **error);

/* Changes the image to the character that @maker makes, in one undo step. Afterward, @self is of no
 * further use. */
gboolean sm_character_image_change (SmCharacterImage *self,
                                    SmTouchUps       *touch_ups,
                                    SmMaker          *maker,
                                    SmReport         *report,
                                    const SmProgress *progress,
                                    GError          **error);
