/* SPDX-License-Identifier: GPL-3.0-or-later */

/* ST maps of lenses often hold two maps: one in red and green, and its inverse in blue and alpha.
 */

#pragma once

#include "core/lookup/detect/survey.h"

/* Whether blue and alpha are a pair of coordinates, and so no opacity. */
gboolean sm_survey_has_second_map (const SmSurvey *survey);
