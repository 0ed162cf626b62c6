/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Animations whose frames are layers. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/report.h"

/* See sm_map_likeness(). A result of ours is no map. */
gfloat sm_drawable_map_likeness (GimpDrawable *drawable);

/* Whether @item is @other, which may be NULL, or a group around it. */
gboolean sm_item_holds (gpointer item, gpointer other);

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
