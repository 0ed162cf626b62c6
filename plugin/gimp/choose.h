/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Choosing inputs among the open layers. */

#pragma once

#include "plugin/procedure.h"

/* An SmProcedure's "choose" for the arguments "map" and, if there is one, "skin". */
void sm_inputs_choose (SmCall *call);

/* The frames of the animation that @map belongs to, first frame (the bottom layer) first: its
 * children if it is a group, else its siblings. Results, layers that plainly are no maps, and
 * @skin and @shading, which may be NULL, are left out. Never empty. */
GPtrArray *
sm_list_frames (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading, SmReport *report);
