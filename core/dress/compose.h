/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorts the samples of several pieces by depth, before any skin is known. The first surface is then
 * what one render of all the pieces would be, so it is filtered and shrunk as that is and has no
 * halo. Each further surface lies behind the last, and shows only where the skin is clear. */

#pragma once

#include "core/document/passes.h"

typedef struct _SmComposition SmComposition;

/* Reads the maps and depths of the worn pieces, of which there must be one. @passes must outlive
 * the composition, whose sources read from them. A piece with no depth lies in front. Of two that
 * are equally near, the earlier shows. */
SmComposition *sm_composition_new (SmPasses *passes, GError **error);

/* One surface: the piece at @position, without what the body hides of it. */
SmComposition *sm_composition_new_cut (SmPasses *passes, guint position, GError **error);
void           sm_composition_free (SmComposition *composition);

/* At least one, the nearest first. */
const SmSurface *sm_composition_get_surfaces (const SmComposition *composition, gint *count);
