/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What steady-choice.c has chosen for a clip, and steady-pose.c applies to its frames. */

#pragma once

#include "core/model/rig.h"
#include "core/stage/steady-parts.h"

/* The clip is looked at in so many moments, its two ends included. */
#define SM_STEADY_MOMENTS 49

#define SM_STEADY_MAX_LOOKS 6

/* A vertex is rigid if one part has this much of its weight. */
#define SM_STEADY_WHOLE 0.98f

typedef struct
{
  SmMatrix amid;    /* the rotation that the others were near */
  SmMatrix drawn;   /* and as it is drawn */
  guint64  moments; /* a bit for each that has this look */
} SmSteadyLook;

/* Nodes that move as one. */
typedef struct
{
  gint         root;
  gint         lead; /* the node whose joint it follows: its root, or for the trunk, the head */
  SmVector     lead_joint;              /* in that node's axes */
  SmVector     joint;                   /* the same point in the root's, as it is drawn */
  SmVector     path[SM_STEADY_MOMENTS]; /* of the joint */
  gdouble      tolerance;               /* in radians */
  SmSteadyLook looks[SM_STEADY_MAX_LOOKS];
  gint         n_looks;
} SmSteadyPart;

/* What a node is to a trunk that is held. */
typedef enum
{
  SM_STEADY_OTHER,
  SM_STEADY_SPINE, /* from the hips up to the head */
  SM_STEADY_LEG,   /* it does not bob with the trunk, so that a foot stays on the ground */
} SmSteadyRole;

typedef struct
{
  gint         root;     /* of the nodes that it moves with */
  SmMatrix     relative; /* to that root */
  gint         part;     /* or -1 if they are never held */
  gboolean     on_head;
  SmSteadyRole role;
} SmSteadyMember;

struct SmSteadyParts
{
  SmPlayed        played;
  gint            head;
  SmSteadyMember *members;  /* for each node */
  guint8         *morphing; /* for each of the rig's weights: whether it changes */
  GArray         *parts;
};

/* The root of the nodes that move a vertex most. Sets @weight to their share in it. */
gint sm_steady_find_root (const SmSteadyParts *self,
                          const SmBinding     *binding,
                          gint                 vertex,
                          gfloat              *weight);

/* About the angle between two placements, in radians. A change of scale counts too. It is not a
 * number if @from has no size. */
gdouble sm_steady_measure_turn (const SmMatrix *from, const SmMatrix *to);

static inline const SmBinding *
sm_steady_get_binding (const SmModel *model, gint part)
{
  return &g_array_index (model->rig->bindings, SmBinding, part);
}

static inline gsize
sm_steady_count_influences (const SmBinding *binding, gint vertex)
{
  return binding->n_bones > 0 ? binding->starts[vertex + 1] - binding->starts[vertex] : 0;
}
