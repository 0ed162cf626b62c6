/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Visits every texel that a triangle touches, however slightly. */

#pragma once

#include "core/model/geometry.h"

typedef struct
{
  gint     x, y;
  gboolean inside; /* the texel's center is; otherwise the rest describes the nearest point */
  gfloat   s, t;   /* the weights of corners 1 and 2 */
  gfloat   z;
} SmTouch;

typedef void (*SmTouchFunc) (const SmTouch *touch, gpointer data);

/* @corners are in texels. The grid begins at 0, 0. */
void sm_scan_triangle (const SmVector corners[3],
                       gint           width,
                       gint           height,
                       SmTouchFunc    visit,
                       gpointer       data);
