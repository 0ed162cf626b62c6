/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Warns of the arguments of a call that are set but cannot apply: see rule.h. */

#pragma once

#include "core/base/rule.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/procedure.h"

/* A dialog remembers values whose widgets are hidden or disabled, and sets other values by itself.
 * Rules about such values apply only when a script calls. */
static inline gboolean
sm_call_is_scripted (const SmCall *call)
{
  return call->run_mode == GIMP_RUN_NONINTERACTIVE;
}

/* Checks the arguments as they were given, even if the run has changed them since. */
void sm_call_check_rules (SmCall *call, const SmRule *rules);

/* Checks the rules that all commands which dress layers share. @pipeline must be new, and have the
 * lookup options of @inputs. With @keeps_normals, normals count as used in any style. */
void sm_call_check_inputs (SmCall           *call,
                           const SmInputs   *inputs,
                           const SmPipeline *pipeline,
                           gboolean          keeps_normals);
