/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Warns of the arguments of a call that are set but cannot apply: see rule.h. */

#pragma once

#include "core/base/rule.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/procedure.h"

/* A dialog remembers values whose widgets are hidden or gray, and sets others by itself. Rules on
 * those hold only for a script. */
static inline gboolean
sm_call_is_scripted (const SmCall *call)
{
  return call->run_mode == GIMP_RUN_NONINTERACTIVE;
}

/* Goes by the arguments as they were given, whatever the run has made of them since. */
void sm_call_check_rules (SmCall *call, const SmRule *rules);

/* The rules of every command that dresses layers. @pipeline must be new, and have the lookup
 * options of @inputs. With @keeps_normals, they are of use whatever the style. */
void sm_call_check_inputs (SmCall           *call,
                           const SmInputs   *inputs,
                           const SmPipeline *pipeline,
                           gboolean          keeps_normals);
