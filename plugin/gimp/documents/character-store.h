/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a character's group carries, in parasites. Undo takes each change of them back. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/blueprint.h"
#include "core/document/touch-ups.h"
#include "core/base/report.h"

/* The text that the blueprint is read from, by which a change can be told; or NULL. */
gchar *sm_character_peek_blueprint (GimpDrawable *group);

/* It has neither files nor a layout yet. */
SmBlueprint *sm_character_read_blueprint (GimpDrawable *group, GError **error);

/* Adds those, which are large. A file that is missing or damaged is left out, so that it can be
 * chosen again. Fails for one of a later version. */
gboolean sm_character_read_files (GimpDrawable *group, SmBlueprint *blueprint, GError **error);

/* As they were when the sheet was last dressed. */
SmTouchUps *sm_character_read_touch_ups (GimpDrawable      *group,
                                         const SmBlueprint *blueprint,
                                         SmReport          *report,
                                         GError           **error);

void sm_character_store_blueprint (GimpDrawable *group, const SmBlueprint *blueprint);
void sm_character_store_touch_ups (GimpDrawable *group, const SmTouchUps *touch_ups);
