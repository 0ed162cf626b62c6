/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells a model from others of the same name. */

#pragma once

#include "core/model/stored.h"

/* Returns the marks (see marks.h) of a @model made from the @contents of @file. Two loads share a
 * mark if the model is unchanged, wherever its file is. They also share one if the file is in the
 * same place and something of the shape is left. A changed copy in another folder is another model,
 * such as the same knight in red. */
gchar *sm_model_identify (const SmModel *model, GBytes *contents, GFile *file);

/* The same for a model from @bundle. It has no place, so it shares a mark only while unchanged. */
gchar *sm_model_identify_stored (const SmModel *model, const SmBundle *bundle);
