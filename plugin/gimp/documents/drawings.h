/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the drawings that a character is made from: files through GIMP's loaders, or layers. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/parallel.h"
#include "core/base/report.h"
#include "core/document/recipe.h"
#include "core/drawn/drawings.h"

/* Both are ready for sm_flipbook_revise(). The @recipe, which need not be checked, may say whether
 * layers are frames. */
SmDrawings *sm_drawings_open_source (GFile            *source,
                                     JsonObject       *recipe,
                                     SmReport         *report,
                                     const SmProgress *progress,
                                     GError          **error);
SmDrawings *
sm_drawings_open_layer (GimpDrawable *sheet, JsonObject *recipe, SmReport *report, GError **error);
