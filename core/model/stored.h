/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model that travels in an image, as a bundle of its files. */

#pragma once

#include "core/document/bundle.h"
#include "core/model/model.h"

/* Like sm_model_load(), and sets @bundle to the files that the model was made from. A file that the
 * model names, but that is not of the kind that it is named as, stays out of the bundle. */
SmModel *sm_model_load_to_store (GFile            *file,
                                 SmLoadFlags       flags,
                                 SmBundle        **bundle,
                                 SmReport         *report,
                                 const SmProgress *progress,
                                 GError          **error);

/* With the same @flags, the same model again. It reads nothing but @bundle, whatever paths the
 * files in it name. */
SmModel *sm_model_load_stored (const SmBundle   *bundle,
                               SmLoadFlags       flags,
                               SmReport         *report,
                               const SmProgress *progress,
                               GError          **error);
