/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the points of one triangle lie on the skin. */

#pragma once

#include "core/model/model.h"

typedef struct
{
  const SmMaterial *material;
  SmUv              uvs[3];
} SmSurface;

/* @triangle counts from the model's first, and belongs to @part. */
static inline SmSurface
sm_surface_new (const SmModel *model, const SmPart *part, gint triangle)
{
  SmSurface surface = { .material = &model->materials[part->material] };

  for (gint i = 0; i < 3; i++)
    surface.uvs[i] =
        part->has_uvs ? model->uvs[model->triangles[triangle][i]] : (SmUv) { 0.5f, 0.5f };

  return surface;
}

/* The place, from 0 to 1 within the material's region, of the point that has weight @s of corner 1
 * and @t of corner 2. Returns FALSE where the material is cut out. */
static inline gboolean
sm_surface_locate (const SmSurface *surface, gdouble s, gdouble t, gdouble *u, gdouble *v)
{
  const SmMaterial *material = surface->material;
  const SmUv       *uvs = surface->uvs;

  *u = sm_wrap (material->wrap[0], (1 - s - t) * uvs[0].u + s * uvs[1].u + t * uvs[2].u);
  *v = sm_wrap (material->wrap[1], (1 - s - t) * uvs[0].v + s * uvs[1].v + t * uvs[2].v);

  return ! material->cutout || sm_cutout_covers (material->cutout, *u, *v);
}
