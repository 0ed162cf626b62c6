/* SPDX-License-Identifier: GPL-3.0-or-later */

/* For each command, the arguments that cannot apply: see rule.h. Any @pipeline must be new. */

#pragma once

#include "core/document/record.h"
#include "plugin/procedures/export.h"

void sm_batch_check_rules (SmCall *call);

/* Call the first of these only after "contents" is settled. */
void sm_export_check_rules (SmCall *call, const SmPipeline *pipeline, guint n_skins);

void sm_learn_check_rules (SmCall *call, GimpDrawable *sheets, const SmRecord *learned);

/* @plain is the pipeline that traces the strokes, which has no style. */
void sm_paint_back_check_rules (SmCall           *call,
                                const SmInputs   *inputs,
                                const SmPipeline *plain,
                                gboolean          recorded);
