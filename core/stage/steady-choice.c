/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the parts of a clip that are held, and the rotations that each is drawn in. */

#include "core/stage/steady-choice.h"

#include "core/base/error.h"

#define LAST_MOMENT (G_GUINT64_CONSTANT (1) << (SM_STEADY_MOMENTS - 1))
#define ALL_MOMENTS (2 * LAST_MOMENT - 1)

/* All that follow were set by eye, on idles, walks and attacks at 32 to 64 pixels. */

/* In pixels. A node that strays no further from a rigid part is a part of it. */
#define RIGID_PLAY 0.25
#define HEAD_PLAY  1.0

/* In pixels. In a loop, an ear or a plume that sways less than the limbs swing is held with the
 * head, up to this far from its usual place. */
#define LOOP_PLAY 2.5

/* A part is held if no point of it would turn by more than so many pixels, if it reaches so many
 * pixels from its joint, and if this share of what its bones move is moved by them alone. */
#define RESTING_TURN 0.8
#define LEAST_REACH  3
#define RIGID_SHARE  0.6

/* A head keeps its look through turns of at least the first angle and at most the second. Between
 * those, its sway in pixels may be this share of the limbs' swing: a walk's is lost, and a nod is
 * kept. */
#define DEGREES(angle)  ((angle) * G_PI / 180)
#define LEAST_HEAD_TURN DEGREES (7)
#define MOST_HEAD_TURN  DEGREES (20)
#define ACTING_TURN     DEGREES (12) /* the most in a clip that plays once */
#define HEAD_SWAY       0.3

/* The same for the trunk in a loop, which is held only if none of its bones turns further, and no
 * joint of it strays beyond LOOP_PLAY. */
#define LEAST_TRUNK_TURN DEGREES (7)
#define MOST_TRUNK_TURN  DEGREES (18)
#define TRUNK_SWAY       0.4

/* A head that is turned, bowed or tilted by less is drawn upright, so that its face is even. */
#define NEARLY_UPRIGHT DEGREES (9)

/* What is known of a node while the parts are found. */
typedef struct
{
  SmMatrix worlds[SM_STEADY_MOMENTS];
  SmMatrix inverse;    /* of the first */
  SmBox    own, whole; /* in its axes: the vertices that it moves most; those of a root's part */
  gdouble  weight;     /* of a root: all that its part has on vertices */
  gdouble  alone;      /* and on those that nothing else moves */
} Study;

static gint
find_main_node (const SmBinding *binding, gint vertex)
{
  gint   node = binding->node;
  gfloat most = 0;

  for (gsize i = 0; i < sm_steady_count_influences (binding, vertex); i++)
    {
      SmInfluence influence = binding->influences[binding->starts[vertex] + i];

      if (influence.weight > most)
        node = binding->bones[influence.bone].node;
      most = MAX (most, influence.weight);
    }

  return node;
}

gint
sm_steady_find_root (const SmSteadyParts *self,
                     const SmBinding     *binding,
                     gint                 vertex,
                     gfloat              *weight)
{
  gint root = self->members[find_main_node (binding, vertex)].root;

  *weight = 1;
  for (gsize i = 0; i < sm_steady_count_influences (binding, vertex); i++)
    {
      SmInfluence influence = binding->influences[binding->starts[vertex] + i];

      if (self->members[binding->bones[influence.bone].node].root != root)
        *weight -= influence.weight;
    }

  return root;
}

static SmVector
get_corner (SmBox box, gint index)
{
  return (SmVector) { index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                      index & 4 ? box.high.z : box.low.z };
}

static inline gboolean
is_empty (SmBox box)
{
  return ! (box.low.x <= box.high.x);
}

/* How far apart two placements put any point of a @box. */
static gdouble
measure_gap (const SmMatrix *a, const SmMatrix *b, SmBox box)
{
  gdouble gap = 0;

  for (gint i = 0; i < 8; i++)
    {
      SmVector corner = is_empty (box) ? (SmVector) { 0 } : get_corner (box, i);

      gap = fmax (gap, sm_vector_length (sm_vector_subtract (sm_matrix_apply (a, corner),
                                                             sm_matrix_apply (b, corner))));
    }

  return gap;
}

gdouble
sm_steady_measure_turn (const SmMatrix *from, const SmMatrix *to)
{
  gdouble change = 0, size = 0;

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      {
        gdouble step = to->m[row][column] - from->m[row][column];

        change += step * step;
        size += from->m[row][column] * from->m[row][column];
      }

  return sqrt (1.5 * change / size);
}

static void
follow_nodes (const SmPlayed *played, Study *studies)
{
  guint                n_nodes = played->model->rig->nodes->len;
  g_autofree SmMatrix *worlds = g_new (SmMatrix, n_nodes);

  for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
    {
      sm_pose_place_nodes (played->model, played->motion,
                           played->length * moment / (SM_STEADY_MOMENTS - 1), worlds);
      for (guint i = 0; i < n_nodes; i++)
        studies[i].worlds[moment] = worlds[i];
    }

  for (guint i = 0; i < n_nodes; i++)
    {
      studies[i].inverse = sm_matrix_invert (&studies[i].worlds[0]);
      studies[i].own = studies[i].whole = SM_BOX_EMPTY;
    }
}

/* @pose is that of the first moment. */
static void
measure_nodes (const SmPlayed *played, const SmPose *pose, Study *studies)
{
  const SmModel *model = played->model;

  for (gint i = 0; i < model->n_parts; i++)
    for (gint v = 0; v < model->parts[i].n_vertices; v++)
      {
        Study *study = &studies[find_main_node (sm_steady_get_binding (model, i), v)];

        sm_box_include (
            &study->own,
            sm_matrix_apply (&study->inverse, pose->positions[model->parts[i].first_vertex + v]));
      }
}

/* A bone may have no vertices, and still swing the joints that hang from it. */
static void
include_joints (const SmSkeleton *skeleton, Study *studies)
{
  for (gint i = 0; i < skeleton->n_nodes; i++)
    if (sm_skeleton_parent (skeleton, i) != SM_NO_NODE && skeleton->facts[i].matters)
      {
        Study *parent = &studies[sm_skeleton_parent (skeleton, i)];

        sm_box_include (
            &parent->own,
            sm_matrix_apply (&parent->inverse, sm_matrix_column (&studies[i].worlds[0], 3)));
      }
}

static gboolean
moves_with (const Study *node, const Study *root, const SmMatrix *relative, gdouble play)
{
  for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
    {
      SmMatrix rigid = sm_matrix_multiply (&root->worlds[moment], relative);

      /* A node that starts with no size has no box to judge it by. */
      if (measure_gap (&rigid, &node->worlds[moment], node->own) > play ||
          sm_steady_measure_turn (&rigid, &node->worlds[moment]) > 1)
        return FALSE;
    }

  return TRUE;
}

/* How far from where it starts any point gets that is not of the head. */
static gdouble
measure_swing (const SmSteadyParts *self, const Study *studies)
{
  gdouble swing = 0;

  for (guint i = 0; i < self->played.model->rig->nodes->len; i++)
    for (gint moment = 1;
         moment < SM_STEADY_MOMENTS && ! self->members[i].on_head && ! is_empty (studies[i].own);
         moment++)
      swing = fmax (
          swing, measure_gap (&studies[i].worlds[0], &studies[i].worlds[moment], studies[i].own));

  return swing;
}

/* Of a @node's placements on a @root, the one that is nearest to all the others. */
static SmMatrix
find_usual_placement (const Study *node, const Study *root)
{
  SmMatrix placements[SM_STEADY_MOMENTS];
  gdouble  least = INFINITY;
  gint     usual = 0;

  for (gint i = 0; i < SM_STEADY_MOMENTS; i++)
    {
      SmMatrix undo = sm_matrix_invert (&root->worlds[i]);

      placements[i] = sm_matrix_multiply (&undo, &node->worlds[i]);
    }

  for (gint i = 0; i < SM_STEADY_MOMENTS; i++)
    {
      gdouble total = 0;

      for (gint other = 0; other < SM_STEADY_MOMENTS; other++)
        total += measure_gap (&placements[i], &placements[other], node->own);
      if (total < least)
        usual = i;
      least = fmin (least, total);
    }

  return placements[usual];
}

/* In pixels: how far a node may stray from the head and be a part of it. */
static gdouble
find_head_play (const SmSteadyParts *self, const Study *studies)
{
  gdouble swing = measure_swing (self, studies) * self->played.scale;

  return self->played.loop ? fmin (fmax (swing, HEAD_PLAY), LOOP_PLAY) : HEAD_PLAY;
}

static void
begin_members (SmSteadyParts *self)
{
  const SmRig *rig = self->played.model->rig;

  for (gint i = 0; i < (gint) rig->nodes->len; i++)
    {
      gint     parent = sm_rig_node (rig, i)->parent;
      gboolean on_head = i == self->head || (parent >= 0 && self->members[parent].on_head);

      self->members[i] = (SmSteadyMember) { i, SM_MATRIX_IDENTITY, -1, on_head };
    }
}

/* How far the @spine gets from its pose at one moment, if that pose hangs from the head. The result
 * is the largest share of the allowed @turn or of the allowed play. */
static gdouble
measure_sway (const SmSteadyParts *self,
              const Study         *studies,
              const GArray        *spine,
              gint                 held,
              gdouble              turn)
{
  const SmMatrix *head = studies[self->head].worlds;
  gdouble         worst = 0;

  for (guint i = 0; i < spine->len; i++)
    {
      const SmMatrix *worlds = studies[g_array_index (spine, gint, i)].worlds;
      SmVector        drop = sm_vector_subtract (sm_matrix_column (&worlds[held], 3),
                                                 sm_matrix_column (&head[held], 3));

      for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
        {
          SmVector true_drop = sm_vector_subtract (sm_matrix_column (&worlds[moment], 3),
                                                   sm_matrix_column (&head[moment], 3));
          gdouble  turned = sm_steady_measure_turn (&worlds[held], &worlds[moment]) / turn;
          gdouble  strayed = sm_vector_length (sm_vector_subtract (true_drop, drop)) *
                            self->played.scale / LOOP_PLAY;

          worst = isfinite (turned + strayed) ? MAX (worst, MAX (turned, strayed)) : INFINITY;
        }
    }

  return worst;
}

/* Returns the moment whose pose the trunk keeps, and gives the nodes their roles; or -1. */
static gint
choose_trunk (SmSteadyParts *self, const SmSkeleton *skeleton, const Study *studies)
{
  g_autoptr (GArray) spine = g_array_new (FALSE, FALSE, sizeof (gint));
  gint               hips = skeleton->bones[SM_BONE_HIPS], held = -1;
  gdouble            length, turn, least = 1;

  if (! self->played.loop || hips == self->head ||
      ! sm_skeleton_is_below (skeleton, self->head, hips))
    return -1;

  for (gint node = self->head; node != hips;)
    {
      node = sm_skeleton_parent (skeleton, node);
      g_array_append_val (spine, node);
    }

  length = measure_gap (&studies[hips].worlds[0], &studies[self->head].worlds[0], SM_BOX_EMPTY);
  turn = fmin (fmax (TRUNK_SWAY * measure_swing (self, studies) / length, LEAST_TRUNK_TURN),
               MOST_TRUNK_TURN);
  for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
    {
      gdouble sway = measure_sway (self, studies, spine, moment, turn);

      held = sway < least ? moment : held;
      least = fmin (least, sway);
    }
  if (held < 0)
    return -1;

  for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
    {
      gint leg = sm_skeleton_bone (skeleton, SM_BONE_UPPER_LEG, side);

      if (leg != SM_NO_NODE)
        self->members[leg].role = SM_STEADY_LEG;
    }
  for (guint i = 0; i < spine->len; i++)
    self->members[g_array_index (spine, gint, i)].role = SM_STEADY_SPINE;

  return held;
}

/* Makes one group of the spine's, as they are at the moment that is @held. */
static void
join_trunk (SmSteadyParts *self, const Study *studies, gint hips, gint held)
{
  SmMatrix undo = sm_matrix_invert (&studies[hips].worlds[held]);

  for (guint i = 0; i < self->played.model->rig->nodes->len; i++)
    if (self->members[self->members[i].root].role == SM_STEADY_SPINE)
      {
        self->members[i].root = hips;
        self->members[i].relative = sm_matrix_multiply (&undo, &studies[i].worlds[held]);
      }
}

static void
group_nodes (SmSteadyParts *self, const Study *studies)
{
  const SmRig *rig = self->played.model->rig;
  gdouble      head_play = find_head_play (self, studies);

  for (gint i = 0; i < (gint) rig->nodes->len; i++)
    {
      gint     parent = sm_rig_node (rig, i)->parent, root;
      SmMatrix relative;

      if (parent < 0 || i == self->head || self->members[i].role == SM_STEADY_SPINE ||
          self->members[i].role == SM_STEADY_LEG)
        continue;

      root = self->members[parent].root;
      relative = root == self->head
                     ? find_usual_placement (&studies[i], &studies[root])
                     : sm_matrix_multiply (&studies[root].inverse, &studies[i].worlds[0]);
      if (moves_with (&studies[i], &studies[root], &relative,
                      (root == self->head ? head_play : RIGID_PLAY) / self->played.scale))
        {
          self->members[i].root = root;
          self->members[i].relative = relative;
        }
    }
}

static void
measure_groups (const SmSteadyParts *self, const SmPose *pose, Study *studies)
{
  const SmModel *model = self->played.model;

  for (gint i = 0; i < model->n_parts; i++)
    for (gint v = 0; v < model->parts[i].n_vertices; v++)
      {
        gfloat weight;
        Study *study =
            &studies[sm_steady_find_root (self, sm_steady_get_binding (model, i), v, &weight)];

        study->weight += weight;
        study->alone += weight >= SM_STEADY_WHOLE;
        sm_box_include (
            &study->whole,
            sm_matrix_apply (&study->inverse, pose->positions[model->parts[i].first_vertex + v]));
      }
}

static SmMatrix
turn_about (gint axis, gdouble angle)
{
  gdouble rotation[4] = { [3] = cos (angle / 2) };

  rotation[axis] = sin (angle / 2);

  return sm_matrix_compose ((const gdouble[3]) { 0 }, rotation, (const gdouble[]) { 1, 1, 1 });
}

/* Tilts, bows and then turns. */
static SmMatrix
compose_angles (const gdouble angles[3])
{
  SmMatrix bow = turn_about (0, angles[0]), turn = turn_about (1, angles[1]),
           tilt = turn_about (2, angles[2]);
  SmMatrix both = sm_matrix_multiply (&bow, &tilt);

  return sm_matrix_multiply (&turn, &both);
}

static SmMatrix
set_upright (const SmMatrix *world, const SmMatrix *rest)
{
  SmMatrix undo = sm_matrix_invert (rest), moved = sm_matrix_multiply (world, &undo), kept, fix;
  gdouble  angles[3] = { atan2 (-moved.m[1][2], hypot (moved.m[0][2], moved.m[2][2])),
                         atan2 (moved.m[0][2], moved.m[2][2]),
                         atan2 (moved.m[1][0], moved.m[1][1]) };

  /* A head that lies on the ground is left as it fell. */
  if (fmax (fabs (angles[0]), fabs (angles[2])) > G_PI / 4)
    return *world;

  moved = compose_angles (angles);
  undo = sm_matrix_invert (&moved);
  for (gint axis = 0; axis < 3; axis++)
    if (fabs (angles[axis]) < NEARLY_UPRIGHT)
      angles[axis] = 0;
  kept = compose_angles (angles);
  fix = sm_matrix_multiply (&kept, &undo);

  return sm_matrix_multiply (&fix, world);
}

/* Of the rotations at the moments that are @tried, that which serves most of the moments that are
 * @left, and of those that do, the one that is most amid them. */
static SmSteadyLook
find_look (const Study *study, gdouble tolerance, guint64 left, guint64 tried)
{
  SmSteadyLook best = { 0 };
  gdouble      best_score = 0;

  for (gint i = 0; i < SM_STEADY_MOMENTS; i++)
    {
      guint64 served = 0;
      gdouble count = 0, worst = 0;

      for (gint other = 0; other < SM_STEADY_MOMENTS && tried >> i & 1; other++)
        {
          gdouble turn = sm_steady_measure_turn (&study->worlds[i], &study->worlds[other]);

          if (left >> other & 1 && turn <= tolerance)
            {
              served |= G_GUINT64_CONSTANT (1) << other;
              count++;
              worst = MAX (worst, turn);
            }
        }

      if (count - worst / tolerance / 2 > best_score)
        {
          best_score = count - worst / tolerance / 2;
          best = (SmSteadyLook) { study->worlds[i], study->worlds[i], served };
        }
    }

  return best;
}

/* Returns how far the part reaches from its joint. A root may lie far from all that it moves. */
static gdouble
begin_part (SmSteadyPart *part, gint root, const Study *study)
{
  SmBox    box = study->whole;
  SmVector joint = { CLAMP (0, box.low.x, box.high.x), CLAMP (0, box.low.y, box.high.y),
                     CLAMP (0, box.low.z, box.high.z) };
  gdouble  reach = 0;

  *part = (SmSteadyPart) { root, root, joint, joint };
  for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
    part->path[moment] = sm_matrix_apply (&study->worlds[moment], part->joint);
  for (gint i = 0; i < 8; i++)
    reach =
        fmax (reach, sm_vector_length (sm_vector_subtract (
                         sm_matrix_apply (&study->worlds[0], get_corner (box, i)), part->path[0])));

  return reach;
}

static void
add_part (SmSteadyParts *self, const SmSteadyPart *part)
{
  self->members[part->root].part = self->parts->len;
  g_array_append_vals (self->parts, part, 1);
}

static void
hold_head (SmSteadyParts *self, const Study *studies)
{
  const SmModel       *model = self->played.model;
  g_autofree SmMatrix *rest = g_new (SmMatrix, model->rig->nodes->len);
  SmSteadyPart         part;
  gdouble              reach = begin_part (&part, self->head, &studies[self->head]);
  gdouble              sway = HEAD_SWAY * measure_swing (self, studies) / reach;

  sm_pose_place_nodes (model, NULL, 0, rest);
  part.tolerance =
      fmin (fmax (sway, LEAST_HEAD_TURN), self->played.loop ? MOST_HEAD_TURN : ACTING_TURN);
  for (guint64 left = ALL_MOMENTS; part.n_looks < SM_STEADY_MAX_LOOKS;)
    {
      /* A clip that plays once ends on its true pose, which stays on the screen or leads to the
       * next. */
      gboolean     ends = part.n_looks == 0 && ! self->played.loop;
      SmSteadyLook look =
          find_look (&studies[self->head], part.tolerance, left, ends ? LAST_MOMENT : left);

      if (! look.moments)
        break;

      /* Later looks are turns away from the first, which must not be undone. */
      if (part.n_looks == 0)
        look.drawn = set_upright (&look.amid, &rest[self->head]);
      part.looks[part.n_looks++] = look;
      left &= ~look.moments;
    }
  add_part (self, &part);
}

/* The trunk follows the head's joint, so that the two bob as one and the chin stays as it is. */
static void
hold_trunk (SmSteadyParts *self, const Study *studies, gint hips, gint held)
{
  const SmMatrix *world = &studies[hips].worlds[held];
  SmMatrix        undo = sm_matrix_invert (world);
  SmSteadyPart    part;

  begin_part (&part, self->head, &studies[self->head]);
  part.root = hips;
  part.joint = sm_matrix_apply (&undo, part.path[held]);
  part.tolerance = 2 * MOST_TRUNK_TURN;
  part.looks[part.n_looks++] = (SmSteadyLook) { *world, *world, ALL_MOMENTS };
  add_part (self, &part);
}

/* Keeps any other part from taking the tag of one that is not held. */
static void
skip_part (SmSteadyParts *self)
{
  g_array_append_vals (self->parts, &(SmSteadyPart) { .root = -1 }, 1);
}

static void
hold_if_resting (SmSteadyParts *self, gint root, const Study *study)
{
  SmSteadyPart part;
  gdouble      reach = begin_part (&part, root, study) * self->played.scale;

  if (! (reach >= LEAST_REACH) || study->alone < RIGID_SHARE * study->weight)
    return;

  part.tolerance = fmin (RESTING_TURN / reach, LEAST_HEAD_TURN);
  part.looks[part.n_looks++] = find_look (study, part.tolerance, ALL_MOMENTS, ALL_MOMENTS);
  if (part.looks[0].moments == ALL_MOMENTS)
    add_part (self, &part);
}

static guint8 *
find_morphing (const SmPlayed *played)
{
  guint8 *morphing = g_new0 (guint8, played->model->rig->weights->len + 1);

  for (guint i = 0; played->motion && i < played->motion->tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (played->motion->tracks, SmTrack, i);

      if (track->property == SM_PROPERTY_WEIGHT &&
          ! sm_is_uniform (track->values->data, track->values->len, sizeof (gfloat)))
        morphing[track->subject] = TRUE;
    }

  return morphing;
}

SmSteadyParts *
sm_steady_parts_new (const SmPlayed *played, const SmSkeleton *skeleton, GError **error)
{
  const SmRig       *rig = played->model->rig;
  g_autoptr (SmPose) pose = sm_pose_new (played->model, error);
  g_autofree Study  *studies = pose ? sm_try_alloc (rig->nodes->len, sizeof (Study), error) : NULL;
  SmSteadyParts     *self;
  gint head = skeleton->bones[SM_BONE_HEAD], hips = skeleton->bones[SM_BONE_HIPS], trunk_moment;

  if (! studies)
    return NULL;

  self = g_new (SmSteadyParts, 1);
  *self =
      (SmSteadyParts) { *played, head, g_new0 (SmSteadyMember, rig->nodes->len),
                        find_morphing (played), g_array_new (FALSE, FALSE, sizeof (SmSteadyPart)) };
  sm_pose_evaluate (pose, played->model, played->motion, 0);
  follow_nodes (played, studies);
  measure_nodes (played, pose, studies);
  include_joints (skeleton, studies);
  begin_members (self);
  trunk_moment = choose_trunk (self, skeleton, studies);
  group_nodes (self, studies);
  if (trunk_moment >= 0)
    join_trunk (self, studies, hips, trunk_moment);
  measure_groups (self, pose, studies);

  /* In a sequence of files, it is not the nodes that move. */
  if (rig->snapshots->len > 0)
    return self;

  if (head >= 0 && ! is_empty (studies[head].whole))
    hold_head (self, studies);
  else
    skip_part (self);
  if (trunk_moment >= 0)
    hold_trunk (self, studies, hips, trunk_moment);
  else
    skip_part (self);
  for (guint i = 0; i < rig->nodes->len && self->parts->len < SM_MAX_HOLDS; i++)
    if (! self->members[i].on_head && self->members[i].part < 0 && ! is_empty (studies[i].whole))
      hold_if_resting (self, i, &studies[i]);

  return self;
}

void
sm_steady_parts_free (SmSteadyParts *self)
{
  g_array_unref (self->parts);
  g_free (self->morphing);
  g_free (self->members);
  g_free (self);
}
