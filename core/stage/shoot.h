/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders a stage's frames, as a character. */

#pragma once

#include "core/stage/stage.h"

/* The record of a sheet of @subject, with its framing; or NULL if that is past the limits. */
SmRecord *sm_subject_lay_out (const SmSubject  *subject,
                              const SmMeasures *measures,
                              JsonObject       *recipe,
                              GError          **error);

/* The stage's implementations of these functions of SmMaker. */
SmCharacter *sm_stage_new_character (SmMaker *maker, gboolean all_gear);
SmCharacter *sm_stage_new_specimen (SmMaker *maker, GError **error);
