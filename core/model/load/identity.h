/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells a model from others of the same name. */

#pragma once

#include "core/model/model.h"

/* The source, as marks.h has it, of a @model that was loaded from @file. Two loads share a mark if
 * the model is unchanged, wherever it lies; or if it lies where it did, and something of its shape
 * is left. A changed copy in another folder is another model, such as the same knight in red. */
gchar *sm_model_identify (const SmModel *model, GFile *file);
