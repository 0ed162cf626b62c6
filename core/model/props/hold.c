/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/props/hold.h"

/* As shares of a prop's length. Makers put the origin in the grip. One that is this near to an end
 * or to the middle is only where a program left it. */
#define ORIGIN_SLACK 0.03f

/* Likewise: the stretch on each side of the grip whose vertices show where the handle is. */
#define HANDLE_REACH 0.12f

/* A shape is slender if its second size is less than this share of its first. It is a plate if that
 * is more than ROUND, and its third is less than FLAT. */
#define SLENDER 0.4f
#define ROUND   0.6f
#define FLAT    0.4f

/* One half of a prop is its wide end if it is wider by this share. Otherwise the prop points up. */
#define CLEARLY_WIDER 0.3f

/* Where a thing is gripped, as a share of its length from its butt. */
static const gfloat grips[SM_N_KINDS] = {
  [SM_KIND_UNKNOWN] = 0.5f, [SM_KIND_KNIFE] = 0.2f, [SM_KIND_SWORD] = 0.12f, [SM_KIND_TOOL] = 0.2f,
  [SM_KIND_POLE] = 0.35f,   [SM_KIND_BOW] = 0.5f,   [SM_KIND_GUN] = 0.2f,
};

SmBox
sm_pose_measure (const SmPose *pose, const SmMatrix *change)
{
  SmBox box = SM_BOX_EMPTY;

  for (gint v = 0; v < pose->n_vertices; v++)
    sm_box_include (&box, sm_matrix_apply (change, pose->positions[v]));

  return box;
}

/* Sets @axes to the prop's own, from that along which it is longest. Of equal ones, y is first. */
static void
sort_axes (const SmPose *prop, SmVector axes[3], gfloat sizes[3])
{
  SmVector size = sm_box_size (sm_pose_measure (prop, &SM_MATRIX_IDENTITY));

  axes[0] = SM_AXIS_Y;
  axes[1] = SM_AXIS_X;
  axes[2] = SM_AXIS_Z;
  for (gint i = 0; i < 3; i++)
    {
      gint at = i % 2;

      if (sm_vector_dot (size, axes[at + 1]) > sm_vector_dot (size, axes[at]))
        {
          SmVector longer = axes[at + 1];

          axes[at + 1] = axes[at];
          axes[at] = longer;
        }
    }

  for (gint i = 0; i < 3; i++)
    sizes[i] = sm_vector_dot (size, axes[i]);
}

SmItemKind
sm_hold_guess_kind (const SmPose *prop)
{
  SmVector axes[3];
  gfloat   sizes[3];

  sort_axes (prop, axes, sizes);
  if (sizes[1] < SLENDER * sizes[0])
    return SM_KIND_SWORD;

  return sizes[1] > ROUND * sizes[0] && sizes[2] < FLAT * sizes[0] ? SM_KIND_SHIELD
                                                                   : SM_KIND_UNKNOWN;
}

static gboolean
has_grip_at_origin (SmBox box)
{
  gfloat length = sm_box_size (box).y, share = -box.low.y / length, slack = ORIGIN_SLACK * length;

  return share > ORIGIN_SLACK && share < 1 - ORIGIN_SLACK &&
         fabsf (share - 0.5f) > ORIGIN_SLACK / 3 && box.low.x < slack && box.high.x > -slack &&
         box.low.z < slack && box.high.z > -slack;
}

/* Whether a prop that lies along y points down. The widest place of a blade is its guard, near the
 * hand. That of any other thing is its head. */
static gboolean
points_down (const SmPose *prop, const SmMatrix *hold, SmItemKind kind)
{
  SmBox    box = sm_pose_measure (prop, hold);
  SmVector center = sm_box_center (box);
  gfloat   sides[2][2] = { { INFINITY, -INFINITY }, { INFINITY, -INFINITY } }, lead;

  if (has_grip_at_origin (box) && fabsf (center.y) > HANDLE_REACH * sm_box_size (box).y)
    return center.y < 0;

  for (gint v = 0; v < prop->n_vertices; v++)
    {
      SmVector point = sm_matrix_apply (hold, prop->positions[v]);
      gfloat  *half = sides[point.y > center.y];

      half[0] = MIN (half[0], point.x);
      half[1] = MAX (half[1], point.x);
    }

  lead = (sides[1][1] - sides[1][0] - sides[0][1] + sides[0][0]) / sm_box_size (box).x;

  return (kind == SM_KIND_SWORD || kind == SM_KIND_KNIFE || kind == SM_KIND_GUN ? lead : -lead) >
         CLEARLY_WIDER;
}

static SmVector
find_grip (const SmPose *prop, const SmMatrix *hold, SmItemKind kind)
{
  SmBox    box = sm_pose_measure (prop, hold), handle = SM_BOX_EMPTY;
  gfloat   length = sm_box_size (box).y, height = box.low.y + grips[kind] * length;
  SmVector grip;

  if (has_grip_at_origin (box))
    return (SmVector) { 0 };

  for (gint v = 0; v < prop->n_vertices; v++)
    {
      SmVector point = sm_matrix_apply (hold, prop->positions[v]);

      if (point.y < height + HANDLE_REACH * length &&
          (kind != SM_KIND_BOW || point.y > height - HANDLE_REACH * length))
        sm_box_include (&handle, point);
    }

  grip = sm_box_center (handle.low.x <= handle.high.x && kind != SM_KIND_UNKNOWN ? handle : box);
  grip.y = height;

  return grip;
}

/* It faces along the axis on which it is thinnest. The hand is at its back. */
static SmMatrix
hold_shield (const SmPose *prop, const SmVector *axes)
{
  SmVector up = axes[2].y > 0 ? sm_vector_scale (SM_AXIS_Z, -1) : SM_AXIS_Y;
  SmMatrix hold = sm_turn_invert (sm_turn_to_axes (sm_vector_cross (up, axes[2]), up));
  SmBox    box = sm_pose_measure (prop, &hold);

  sm_matrix_set_column (&hold, 3,
                        (SmVector) { -sm_box_center (box).x, -sm_box_center (box).y, -box.low.z });

  return hold;
}

SmMatrix
sm_hold_find (const SmPose *prop, SmItemKind kind)
{
  SmVector axes[3];
  gfloat   sizes[3];
  SmMatrix hold;

  sort_axes (prop, axes, sizes);
  if (kind == SM_KIND_SHIELD)
    return hold_shield (prop, axes);

  if (kind == SM_KIND_UNKNOWN || kind > SM_KIND_SHIELD)
    {
      hold = SM_MATRIX_IDENTITY;
      sm_matrix_set_column (&hold, 3,
                            sm_vector_scale (find_grip (prop, &hold, SM_KIND_UNKNOWN), -1));
      return hold;
    }

  hold = sm_turn_invert (
      sm_turn_to_axes (kind == SM_KIND_GUN && axes[0].y == 0 ? SM_AXIS_Y : axes[1], axes[0]));
  if (points_down (prop, &hold, kind))
    hold = sm_turn_after (sm_turn_about (SM_AXIS_X, G_PI), hold);
  sm_matrix_set_column (&hold, 3, sm_vector_scale (find_grip (prop, &hold, kind), -1));

  /* A barrel goes on from the arm, with its top at the thumb. */
  if (kind == SM_KIND_GUN)
    return sm_turn_after (sm_turn_to_axes (SM_AXIS_Y, SM_AXIS_X), hold);

  /* The edge of an axe is where the knuckles are, and the string of a bow is at the wrist. */
  if ((sm_box_center (sm_pose_measure (prop, &hold)).x < 0) != (kind == SM_KIND_BOW))
    return sm_turn_after (sm_turn_about (SM_AXIS_Y, G_PI), hold);

  return hold;
}
