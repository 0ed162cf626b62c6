/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a character's group carries, in parasites. Undo takes each change of them back. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/blueprint.h"
#include "core/document/touch-ups.h"
#include "core/base/report.h"

/* Returns the stored text of the blueprint, or NULL. Comparing it tells whether the blueprint has
 * changed. */
gchar *sm_character_peek_blueprint (GimpDrawable *group);

/* The blueprint that this returns has neither files nor a layout yet. */
SmBlueprint *sm_character_read_blueprint (GimpDrawable *group, GError **error);

/* Adds the files and the layout, which are large, to @blueprint. A file that is missing or damaged
 * is left out, so that it can be chosen again. Fails for one that a later version stored. */
gboolean sm_character_read_files (GimpDrawable *group, SmBlueprint *blueprint, GError **error);

/* Returns the touch-ups as they were when the sheet was last dressed. */
SmTouchUps *sm_character_read_touch_ups (GimpDrawable      *group,
                                         const SmBlueprint *blueprint,
                                         SmReport          *report,
                                         GError           **error);

void sm_character_store_blueprint (GimpDrawable *group, const SmBlueprint *blueprint);
void sm_character_store_touch_ups (GimpDrawable *group, const SmTouchUps *touch_ups);
