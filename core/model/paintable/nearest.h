/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the point of a mesh that is nearest to another. */

#pragma once

#include "core/model/paintable/layout.h"

typedef struct SmNearest SmNearest;

typedef struct
{
  gint   triangle;
  gfloat s, t; /* the weights of corners 1 and 2 */
} SmMeshPoint;

/* There must be at least one triangle, and @triangles must outlive the result. */
SmNearest *sm_nearest_new (SmCorners *triangles, gint count);
void       sm_nearest_free (SmNearest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmNearest, sm_nearest_free)

/* A surface that faces away from @normal counts as farther, so that the two sides of a cape keep
 * apart. The search is quickest if @found holds a triangle near the answer. */
void sm_nearest_find (const SmNearest *self, SmVector point, SmVector normal, SmMeshPoint *found);
