/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the points of one triangle lie on its texture, and on the skin. */

#pragma once

#include "core/model/model.h"

typedef struct
{
  const SmMaterial  *material;
  const SmPaintable *paintable; /* NULL where the skin has the model's own layout */
  SmLocateFunc       locate;
  gint               triangle;
  SmUv               uvs[3];
} SmFace;

/* @triangle counts from the model's first, and belongs to @part. */
static inline SmFace
sm_face_new (const SmModel *model, const SmPart *part, gint triangle)
{
  SmFace face = { .material = &model->materials[part->material],
                  .paintable = model->paintable,
                  .locate = model->locate,
                  .triangle = triangle };

  for (gint i = 0; i < 3; i++)
    face.uvs[i] = part->has_uvs ? model->uvs[model->triangles[triangle][i]] : (SmUv) { 0.5f, 0.5f };

  return face;
}

/* The place on the material's texture, from 0 to 1, of the point that has weight @s of corner 1 and
 * @t of corner 2. Returns FALSE where the material is cut out. */
static inline gboolean
sm_face_find_texel (const SmFace *face, gdouble s, gdouble t, gdouble *u, gdouble *v)
{
  const SmMaterial *material = face->material;
  const SmUv       *uvs = face->uvs;

  *u = sm_wrap (material->wrap[0], (1 - s - t) * uvs[0].u + s * uvs[1].u + t * uvs[2].u);
  *v = sm_wrap (material->wrap[1], (1 - s - t) * uvs[0].v + s * uvs[1].v + t * uvs[2].v);

  return ! material->cutout || sm_cutout_covers (material->cutout, *u, *v);
}

/* The same on the skin, within the material's region. */
static inline gboolean
sm_face_locate (const SmFace *face, gdouble s, gdouble t, gdouble *u, gdouble *v)
{
  if (! sm_face_find_texel (face, s, t, u, v))
    return FALSE;

  if (face->paintable)
    face->locate (face->paintable, face->triangle, s, t, u, v);

  return TRUE;
}
