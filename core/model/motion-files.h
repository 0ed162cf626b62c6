/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model together with motions that come in files of their own. */

#pragma once

#include "core/model/model.h"

/* As sm_model_load(). @animations is a file, a folder of them, or NULL. A file in a folder
 * that cannot be used is a warning, so long as another can. */
SmModel *sm_model_load_with_motions (GFile            *file,
                                     GFile            *animations,
                                     SmLoadFlags       flags,
                                     SmReport         *report,
                                     const SmProgress *progress,
                                     GError          **error);
