/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Choosing inputs among the open layers. */

#pragma once

#include "plugin/procedure.h"

/* An SmProcedure's "choose" for the argument "map" and, where there are such, "skin", "follow" and
 * "shading": those that belong to the current image. A script's skin and shading are left alone. */
void sm_inputs_choose (SmCall *call);

/* Notes that the call's inputs, if it has a map, belong together. */
void sm_inputs_remember (const SmCall *call);

/* The frames of the animation that @map belongs to, first frame (the bottom layer) first: its
 * children if it is a group, else its siblings. Results, layers that plainly are no maps, and
 * @skin and @shading, which may be NULL, are left out. Never empty. */
GPtrArray *
sm_list_frames (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading, SmReport *report);
