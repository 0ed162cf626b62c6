/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/footprint.h"

#include <math.h>

#include "core/model/face.h"

/* Points are tried at most so far apart, in squares, and so many in all: about 10 ms of work. */
#define SPACING    0.5
#define MAX_POINTS 5e5

/* A model that reaches more than this share has a texture of its own. */
#define MOST_REACHED 0.6

static gdouble
count_steps (const SmFace *face, gint side)
{
  gdouble longest = 0;

  for (gint i = 0; i < 3; i++)
    longest = fmax (longest, hypot (face->uvs[i].u - face->uvs[(i + 1) % 3].u,
                                    face->uvs[i].v - face->uvs[(i + 1) % 3].v));

  return floor (longest * side / SPACING) + 1;
}

static void
mark_face (const SmFace *face, gint steps, guint8 *mask, gint side)
{
  for (gint s = 0; s <= steps; s++)
    for (gint t = 0; s + t <= steps; t++)
      {
        gdouble u, v;

        if (sm_face_locate (face, (gdouble) s / steps, (gdouble) t / steps, &u, &v))
          mask[MIN ((gint) (sm_saturate (v) * side), side - 1) * side +
               MIN ((gint) (sm_saturate (u) * side), side - 1)] = TRUE;
      }
}

SmTexelSet *
sm_model_find_footprint (const SmModel *model, gint side)
{
  g_autofree guint8 *mask = g_malloc0 ((gsize) side * side);
  gdouble            points = 0;
  gint               reached = 0;

  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    for (gint i = 0; i < part->n_triangles; i++)
      {
        SmFace  face = sm_face_new (model, part, part->first_triangle + i);
        gdouble steps = count_steps (&face, side);

        points += (steps + 1) * (steps + 2) / 2;
        if (! (points <= MAX_POINTS))
          return NULL;

        mark_face (&face, steps, mask, side);
      }

  for (gint i = 0; i < side * side; i++)
    reached += mask[i];

  return reached > 0 && reached <= MOST_REACHED * side * side ? sm_texel_set_new (mask, side, side)
                                                              : NULL;
}
