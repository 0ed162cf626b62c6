/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A dye bath holds what the variants of one skin share: the skin's materials and, in pixel art, the
 * drawing of the current block, which each variant only colors in. Any number of threads may use
 * it. */

#pragma once

#include "core/dress/dresser.h"
#include "core/dress/pipeline.h"
#include "core/io/json.h"

SmDyeBath *sm_dye_bath_new (void);
SmDyeBath *sm_dye_bath_ref (SmDyeBath *bath);
void       sm_dye_bath_unref (SmDyeBath *bath);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDyeBath, sm_dye_bath_unref)

/* Turns @costume, which has the bath's skin, into a @variant of that skin. @variant is a member of
 * a recipe's "variants". In the plain style, the costume gets a new skin. A bath serves only one
 * @pipeline. */
gboolean sm_dye_bath_dye (SmDyeBath        *bath,
                          SmCostume        *costume,
                          JsonObject       *variant,
                          const SmPipeline *pipeline,
                          GError          **error);

/* Draws pixel art for a costume that sm_dye_bath_dye() has dyed. */
gboolean sm_dye_bath_draw (SmDyeBath       *bath,
                           const SmDresser *dresser,
                           const SmCostume *costume,
                           SmRaster        *result,
                           GError         **error);
