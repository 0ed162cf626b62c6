/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Animations whose frames are layers. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/report.h"

/* The frames of the animation that @map belongs to, first frame (the bottom layer) first: its
 * children if it is a group, else its siblings. Results, other passes, layers that plainly are no
 * maps, and @skin and @shading, which may be NULL, are left out. Never empty. */
GPtrArray *
sm_frames_list (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading, SmReport *report);

typedef enum
{
  SM_FRAMES_NOT_LAYERS,
  SM_FRAMES_MAYBE_LAYERS, /* other maps of its size lie beside it */
  SM_FRAMES_LAYERS,       /* it was rendered so, or is a group of maps of one size */
} SmFramesKind;

SmFramesKind sm_frames_are_layers (GimpDrawable *map, GimpDrawable *skin, GimpDrawable *shading);
