/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Motions of one file on the model of another, matched by the names of their bones. */

#pragma once

#include "core/model/model.h"

/* Adds the motions of @source, which came from a file named @stem, to a @model that is not yet
 * shared. Fails, and adds none, if @source has no motion or another skeleton. */
gboolean sm_model_adopt_motions (SmModel       *model,
                                 const SmModel *source,
                                 const gchar   *stem,
                                 SmReport      *report,
                                 GError       **error);
