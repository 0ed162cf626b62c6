/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/oval.h"

#include "core/render/camera.h"

/* All are shares of the body's size, set by eye. The oval reaches about as far as the legs do. */
#define LEGS         0.25
#define LEAST_RADIUS 0.26
#define STRIDE_LIFT  0.06 /* a running body rises this much, and its oval stays as it is */
#define HALVING_LIFT 0.7  /* this much higher, the oval has half its width */
#define LEAN         0.12 /* the oval follows only a body that moves further over the ground */

/* A body that is long and low, or wide in the arms, is at least this share of that in size. */
#define LENGTH_SHARE 0.5

/* The flattest oval, as its height over its width. From the side, it would otherwise be lost. */
#define FLATTEST 0.25

typedef struct
{
  SmBox    box;
  SmVector middle; /* of its surface */
} Body;

/* Of the body's triangles, those that reach below a @ceiling. */
static Body
measure_body (const SmModel  *model,
              const SmOutfit *outfit,
              const SmVector *positions,
              gdouble         ceiling)
{
  Body    body = { SM_BOX_EMPTY };
  gdouble total = 0;

  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    for (gint i = 0; i < part->n_triangles && outfit->pieces[part - model->parts] == SM_PIECE_BODY;
         i++)
      {
        const guint32 *corners = model->triangles[part->first_triangle + i];
        gdouble        area = sm_vector_length (sm_triangle_normal (positions, corners));

        for (gint corner = 0; corner < 3 && isnormal (area); corner++)
          if (positions[corners[corner]].y <= ceiling)
            {
              total += area;
              body.middle = sm_vector_mix (body.middle, positions[corners[corner]], area / total);
              sm_box_include (&body.box, positions[corners[corner]]);
            }
      }

  return total > 0 ? body : (Body) { 0 };
}

SmFootprint
sm_footprint_measure (const SmModel *model, const SmOutfit *outfit, const SmPose *rest)
{
  Body     body = measure_body (model, outfit, rest->positions, INFINITY);
  SmVector whole = sm_box_size (body.box);
  gdouble  size = fmax (whole.y, LENGTH_SHARE * sm_vector_largest (whole));
  SmVector legs =
      sm_box_size (measure_body (model, outfit, rest->positions, body.box.low.y + LEGS * size).box);

  return (SmFootprint) { size, fmax (LEAST_RADIUS * size, hypot (legs.x, legs.z) / 2),
                         body.box.low.y, body.middle };
}

void
sm_oval_place (const SmFootprint *footprint,
               const SmPlayed    *played,
               gdouble            yaw,
               gdouble            pitch,
               SmScene           *scene)
{
  Body     body = measure_body (played->model, played->outfit, scene->unshifted, INFINITY);
  SmVector moved = { body.middle.x - footprint->middle.x, 0, body.middle.z - footprint->middle.z };
  gdouble  followed = fmin (fmax (sm_vector_length (moved) / (LEAN * footprint->size) - 1, 0), 1);
  SmMatrix view = sm_camera_rotation (yaw, pitch);
  SmVector center = sm_matrix_apply (
      &view, sm_vector_add_scaled ((SmVector) { 0 }, moved, followed * played->scale));
  gdouble lift = fmax ((body.box.low.y - footprint->sole) / footprint->size - STRIDE_LIFT, 0);
  gdouble radius = played->scale * footprint->radius / (1 + lift / HALVING_LIFT);
  gdouble flatness = fmax (fabs (sin (pitch * G_PI / 180)), FLATTEST);
  gdouble numbers[] = { center.x, -center.y, fmax (radius, 1), fmax (radius * flatness, 1) };
  gint    pixels[4];

  /* What lies beyond this is refused when the cell is measured. */
  for (gint i = 0; i < 4; i++)
    pixels[i] = round (fmin (fmax (numbers[i], -G_MAXINT16), G_MAXINT16));
  scene->oval =
      (SmRect) { pixels[0] - pixels[2], pixels[1] - pixels[3], 2 * pixels[2], 2 * pixels[3] };
}
