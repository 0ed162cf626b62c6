/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds where on a body a prop goes, and how large it is there. Places are worked out in the T
 * pose, from the bone's own place, so that they do not depend on how the model was saved. */

#include "core/model/props/hold.h"
#include "core/model/props/prop.h"
#include "core/model/retarget/stance.h"

/* A prop keeps its own size where that is between @least and @most, as it is with a character of
 * its own pack. These are shares of the character's height, or for headgear of the head's width. */
static const struct
{
  const gchar *bone;
  gfloat       least, usual, most;
} habits[SM_N_KINDS] = {
  [SM_KIND_UNKNOWN] = { "right-hand", 0.04f, 0.25f, 1 },
  [SM_KIND_KNIFE] = { "right-hand", 0.1f, 0.25f, 0.55f },
  [SM_KIND_SWORD] = { "right-hand", 0.45f, 0.6f, 0.85f },
  [SM_KIND_TOOL] = { "right-hand", 0.2f, 0.45f, 0.8f },
  [SM_KIND_POLE] = { "right-hand", 0.7f, 1, 1.4f },
  [SM_KIND_BOW] = { "left-hand", 0.4f, 0.7f, 1 },
  [SM_KIND_GUN] = { "right-hand", 0.08f, 0.35f, 0.7f },
  [SM_KIND_SHIELD] = { "left-hand", 0.27f, 0.36f, 0.6f },
  [SM_KIND_HAT] = { "head", 0.7f, 1.6f, 2.4f },
  [SM_KIND_HELMET] = { "head", 0.95f, 1.15f, 1.6f },
  [SM_KIND_QUIVER] = { "chest", 0.28f, 0.36f, 0.45f },
  [SM_KIND_PACK] = { "chest", 0.15f, 0.3f, 0.5f },
  [SM_KIND_CAPE] = { "chest", 0.3f, 0.55f, 0.9f },
};

/* A fist closes around a point this far from the knuckles, both toward the wrist and off the palm.
 * It is a share of the way from wrist to knuckles. */
#define FIST 0.25f

/* Of an arm without a hand bone, this share at its end is taken for the hand. */
#define HAND_SHARE 0.3f

/* As shares of the head's height: how far a hat sinks over the crown, and a helmet stands above it.
 */
#define HAT_DEPTH   0.25f
#define HELMET_RISE 0.1f

/* Long things hang on the back with their middle this far up the torso, and aslant by 25°. */
#define BACK_RISE  0.7f
#define BACK_SLANT 0.44

/* As shares of the character's height. A prop that is this near to its place on the body, and this
 * far from its own origin, was modeled on the character and stays where it is. */
#define MODELED_NEAR 0.15f
#define MODELED_FAR  0.3f

typedef struct
{
  const SmSkeleton *skeleton;
  const SmStance   *stance; /* NULL for a body that is no humanoid */
  const SmPose     *prop;
  SmItemKind        kind;
  SmMount          *mount;
  SmMatrix          to_t; /* from the world at rest, with the bone's place as the origin */
} Fitting;

const gchar *
sm_prop_suggest_bone (const SmSkeleton *skeleton, SmItemKind kind)
{
  const gchar *name = habits[kind].bone;

  for (gint node = 0;
       node < skeleton->n_nodes && sm_skeleton_find_bone (skeleton, name) == SM_NO_NODE; node++)
    if (skeleton->facts[node].n_vertices > 0)
      name = sm_rig_node (skeleton->model->rig, node)->name;

  return name;
}

SmItemKind
sm_prop_find_kind (const SmModel *prop, const gchar *name)
{
  SmItemKind kind = sm_item_kind_read (name);

  if (kind == SM_KIND_UNKNOWN)
    kind = sm_item_kind_read (prop->name);
  for (gint i = 0; i < prop->n_parts && kind == SM_KIND_UNKNOWN; i++)
    kind = sm_item_kind_read (prop->parts[i].name);

  return kind;
}

/* The box around the body's vertices that hang below @top, from @least_x on along @x. */
static SmBox
measure_flesh (const Fitting *fitting, gint top, SmVector x, gfloat least_x)
{
  const SmSkeleton *skeleton = fitting->skeleton;
  SmBox             box = SM_BOX_EMPTY;

  for (gint v = 0; v < skeleton->rest->n_vertices; v++)
    {
      SmVector point = sm_matrix_apply (&fitting->to_t, skeleton->rest->positions[v]);

      if (sm_vector_dot (point, x) >= least_x &&
          sm_skeleton_is_below (skeleton, skeleton->holders[v], top))
        sm_box_include (&box, point);
    }

  return box.low.x <= box.high.x ? box : (SmBox) { 0 };
}

static SmBox
measure_branch (const Fitting *fitting, gint top)
{
  return measure_flesh (fitting, top, SM_AXIS_X, -INFINITY);
}

static gfloat
measure_height (const SmSkeleton *skeleton)
{
  SmBox box = SM_BOX_EMPTY;

  for (gint v = 0; v < skeleton->rest->n_vertices; v++)
    if (skeleton->holders[v] != SM_NO_NODE)
      sm_box_include (&box, skeleton->rest->positions[v]);

  return sm_box_size (box).y > 0 ? sm_box_size (box).y : 1;
}

/* Scales the fit about its origin. The prop's @size is compared with the character's @measure. */
static void
choose_size (const Fitting *fitting, gfloat size, gfloat measure)
{
  gfloat share = size / measure, scale = habits[fitting->kind].usual / share;

  if (! isnormal (scale) ||
      (share >= habits[fitting->kind].least && share <= habits[fitting->kind].most))
    return;

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 4; column++)
      fitting->mount->fit.m[row][column] *= scale;
}

static SmBox
measure_prop (const Fitting *fitting)
{
  return sm_pose_measure (fitting->prop, &fitting->mount->fit);
}

static void
size_by_height (const Fitting *fitting)
{
  choose_size (fitting, sm_vector_largest (sm_box_size (measure_prop (fitting))),
               fitting->mount->height);
}

/* Moves the prop so that its @point is at the origin. */
static void
take_by (const Fitting *fitting, SmVector point)
{
  SmMatrix *fit = &fitting->mount->fit;

  sm_matrix_set_column (fit, 3, sm_vector_subtract (sm_matrix_column (fit, 3), point));
}

static SmVector
find_fist (const Fitting *fitting, gint side, SmVector out)
{
  const SmStance *stance = fitting->stance;
  gint            bone = fitting->mount->bone, knuckle = stance->fingers[side][2][0];
  SmBox           box;

  if (knuckle == SM_NO_NODE)
    knuckle = stance->fingers[side][1][0];
  if (bone != sm_skeleton_last_bone (fitting->skeleton, sm_bone_on_side (SM_BONE_UPPER_ARM, side)))
    return (SmVector) { 0 };

  if (knuckle != SM_NO_NODE)
    {
      SmVector place = sm_matrix_apply (&fitting->to_t, sm_stance_place (stance, knuckle));
      gfloat   palm = sm_vector_distance (sm_stance_place (stance, knuckle), stance->wrists[side]);

      return sm_vector_add_scaled (place, sm_vector_add_scaled (out, SM_AXIS_Y, 1), -FIST * palm);
    }

  box = measure_branch (fitting, bone);
  if (bone != sm_skeleton_bone (fitting->skeleton, SM_BONE_HAND, side))
    box = measure_flesh (fitting, bone, out,
                         (1 - HAND_SHARE) * MAX (out.x * box.low.x, out.x * box.high.x));

  return sm_box_center (box);
}

/* Each of these sets the fit, and returns the axes in which the prop is held, in the T pose. */
static SmMatrix
put_in_hand (Fitting *fitting, gint side)
{
  SmVector out = sm_vector_scale (SM_AXIS_X, side == SM_BODY_LEFT ? 1 : -1);
  SmMatrix held;

  if (fitting->kind == SM_KIND_UNKNOWN)
    fitting->kind = sm_hold_guess_kind (fitting->prop);
  fitting->mount->fit = sm_hold_find (fitting->prop, fitting->kind);
  size_by_height (fitting);

  /* A shield is on the back of either hand. */
  held = sm_turn_to_axes (fitting->kind == SM_KIND_SHIELD ? sm_vector_scale (SM_AXIS_X, -1) : out,
                          SM_AXIS_Z);
  sm_matrix_set_column (&held, 3, find_fist (fitting, side, out));

  return held;
}

static SmMatrix
put_on_head (Fitting *fitting)
{
  SmBox    head = measure_branch (fitting, fitting->mount->bone), box;
  SmVector size = sm_box_size (head), place = sm_box_center (head), point;
  SmMatrix held = SM_MATRIX_IDENTITY;
  gboolean covers = fitting->kind == SM_KIND_HELMET;

  fitting->kind = covers ? SM_KIND_HELMET : SM_KIND_HAT;
  choose_size (fitting, sm_box_size (measure_prop (fitting)).x,
               size.x > 0 ? size.x : habits[SM_KIND_UNKNOWN].usual * fitting->mount->height / 2);
  box = measure_prop (fitting);
  point = sm_box_center (box);
  point.y = covers ? box.high.y : box.low.y;
  take_by (fitting, point);

  place.y = head.high.y + (covers ? HELMET_RISE : -HAT_DEPTH) * size.y;
  sm_matrix_set_column (&held, 3, place);

  return held;
}

/* Whether the first bone in a role, from @node up, is one from the hips to the chest. */
static gboolean
is_on_trunk (const SmSkeleton *skeleton, gint node)
{
  for (; node != SM_NO_NODE; node = sm_skeleton_parent (skeleton, node))
    for (gint role = 0; role < SM_N_BONE_ROLES; role++)
      if (skeleton->bones[role] == node)
        return role <= SM_BONE_CHEST;

  return FALSE;
}

/* The depth of the back, with a pack that is part of the body, but without wings. */
static gfloat
find_back (const Fitting *fitting, gfloat least_y)
{
  const SmSkeleton *skeleton = fitting->skeleton;
  gint              chest = sm_skeleton_find_bone (skeleton, "chest");
  gfloat            back = 0;

  for (gint v = 0; v < skeleton->rest->n_vertices; v++)
    {
      SmVector point = sm_matrix_apply (&fitting->to_t, skeleton->rest->positions[v]);
      gint     holder = skeleton->holders[v];

      if (point.y > least_y && point.z < back &&
          (sm_skeleton_is_below (skeleton, chest, holder) ||
           (fabsf (point.x) < fitting->stance->shoulder_width / 2 &&
            is_on_trunk (skeleton, holder))))
        back = point.z;
    }

  return back;
}

static SmMatrix
put_on_back (Fitting *fitting)
{
  const SmStance *stance = fitting->stance;
  SmVector        pelvis = sm_matrix_apply (&fitting->to_t, stance->pelvis), point;
  gboolean        hangs = fitting->kind == SM_KIND_CAPE,
           is_weapon = fitting->kind != SM_KIND_UNKNOWN && fitting->kind < SM_KIND_SHIELD;
  SmMatrix *fit = &fitting->mount->fit, held = SM_MATRIX_IDENTITY;
  SmBox     box;

  if (is_weapon || fitting->kind == SM_KIND_SHIELD)
    *fit = sm_hold_find (fitting->prop, fitting->kind);
  if (fitting->kind == SM_KIND_SHIELD)
    *fit = sm_turn_after (sm_turn_about (SM_AXIS_Y, G_PI), *fit);
  size_by_height (fitting);

  box = measure_prop (fitting);
  point = sm_box_center (box);
  take_by (fitting, (SmVector) { point.x, hangs ? box.high.y : point.y, box.high.z });

  /* What is drawn from the back has its top at the right shoulder, and a blade its point down. */
  if (is_weapon || fitting->kind == SM_KIND_QUIVER)
    *fit = sm_turn_after (
        sm_turn_about (SM_AXIS_Z,
                       BACK_SLANT + (is_weapon && fitting->kind <= SM_KIND_SWORD ? G_PI : 0)),
        *fit);

  pelvis.z = find_back (fitting, pelvis.y + (1 - BACK_RISE) * stance->torso_length);
  pelvis.y += (hangs ? 1 : BACK_RISE) * stance->torso_length;
  sm_matrix_set_column (&held, 3, pelvis);

  return held;
}

static SmMatrix
put_anywhere (Fitting *fitting)
{
  if (fitting->kind == SM_KIND_HAT || fitting->kind == SM_KIND_HELMET)
    return put_on_head (fitting);

  fitting->mount->fit = sm_hold_find (fitting->prop, fitting->kind);
  size_by_height (fitting);

  return SM_MATRIX_IDENTITY;
}

/* The side of the hand that @node is or hangs on, or -1. A hand holds things in its grip bone. */
static gint
find_hand (const SmSkeleton *skeleton, const gchar *on, gint *node)
{
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      gint role = sm_bone_role_parse (on), grip = sm_skeleton_bone (skeleton, SM_BONE_GRIP, side);

      if (role == (gint) sm_bone_on_side (SM_BONE_HAND, side) ||
          role == (gint) sm_bone_on_side (SM_BONE_GRIP, side))
        {
          *node = grip == SM_NO_NODE ? *node : grip;
          return side;
        }
      if (*node == grip ||
          sm_skeleton_is_below (skeleton, *node, sm_skeleton_bone (skeleton, SM_BONE_HAND, side)))
        return side;
    }

  return -1;
}

static gboolean
was_modeled_in_place (const Fitting *fitting, const SmMatrix *held)
{
  SmBox  box = sm_pose_measure (fitting->prop, &SM_MATRIX_IDENTITY);
  gfloat height = fitting->mount->height;

  return box.low.y > MODELED_FAR * height &&
         sm_vector_distance (sm_box_center (box), sm_matrix_column (held, 3)) <
             MODELED_NEAR * height;
}

gboolean
sm_mount_find (SmMount          *mount,
               const SmSkeleton *skeleton,
               const SmModel    *prop,
               SmItemKind        kind,
               const gchar      *on,
               GError          **error)
{
  g_autoptr (GPtrArray) missing = sm_skeleton_list_missing (skeleton);
  g_autoptr (SmStance)  stance = missing->len == 0 ? sm_stance_new (skeleton, NULL) : NULL;
  g_autoptr (SmPose)    pose = sm_pose_new (prop, error);
  Fitting               fitting = { skeleton, stance, pose, kind, mount, SM_MATRIX_IDENTITY };
  gint                  bone = sm_skeleton_find_bone (skeleton, on);
  gint                  hand = stance ? find_hand (skeleton, on, &bone) : -1;
  SmMatrix              held, inverse;

  if (! pose)
    return FALSE;

  sm_pose_evaluate (pose, prop, NULL, 0);
  *mount =
      (SmMount) { .bone = bone, .fit = SM_MATRIX_IDENTITY, .height = measure_height (skeleton) };
  if (stance)
    fitting.to_t = stance->to_t[bone];
  sm_matrix_set_column (
      &fitting.to_t, 3,
      sm_turn_apply (fitting.to_t, sm_vector_scale (sm_skeleton_place (skeleton, bone), -1)));

  if (hand >= 0)
    held = put_in_hand (&fitting, hand);
  else if (bone == skeleton->bones[SM_BONE_HEAD])
    held = put_on_head (&fitting);
  else if (stance && (bone == sm_skeleton_find_bone (skeleton, "chest") ||
                      bone == skeleton->bones[SM_BONE_SPINE]))
    held = put_on_back (&fitting);
  else
    held = put_anywhere (&fitting);

  inverse = sm_matrix_invert (&fitting.to_t);
  held = sm_matrix_multiply (&inverse, &held);
  if (was_modeled_in_place (&fitting, &held))
    mount->fit = sm_matrix_invert (&held);

  inverse = sm_matrix_invert (&skeleton->worlds[bone]);
  mount->holder = sm_matrix_multiply (&inverse, &held);

  return TRUE;
}
