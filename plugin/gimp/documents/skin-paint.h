/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Puts paint into one of a character's skins. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/maker.h"
#include "core/style/color.h"

/* Paints the texels whose byte in @mask is set, in one undo step. The skin lies at @rect of its
 * image. If @skin is a group, the paint goes on its selected layer, or else on the topmost that
 * shows. Fails if that layer is locked. The @maker completes an older skin. */
gboolean sm_skin_paint (GimpDrawable *skin,
                        const SmRect *rect,
                        SmMaker      *maker,
                        const guint8 *mask,
                        SmRgb         color,
                        GError      **error);
