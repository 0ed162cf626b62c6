/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the variants of one skin share: its materials, and in pixel art the picture of the block at
 * hand, which they only color in. Any number of threads may use it. */

#pragma once

#include "core/dress/dresser.h"
#include "core/dress/pipeline.h"
#include "core/io/json.h"

SmDyeBath *sm_dye_bath_new (void);
SmDyeBath *sm_dye_bath_ref (SmDyeBath *bath);
void       sm_dye_bath_unref (SmDyeBath *bath);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDyeBath, sm_dye_bath_unref)

/* Makes a @costume, which has the bath's skin, that skin's @variant: a member of a recipe's
 * "variants". In the plain style it gets another skin. A bath serves one @pipeline. */
gboolean sm_dye_bath_dye (SmDyeBath        *bath,
                          SmCostume        *costume,
                          JsonObject       *variant,
                          const SmPipeline *pipeline,
                          GError          **error);

/* Draws pixel art for such a costume. */
gboolean sm_dye_bath_draw (SmDyeBath       *bath,
                           const SmDresser *dresser,
                           const SmCostume *costume,
                           SmRaster        *result,
                           GError         **error);
