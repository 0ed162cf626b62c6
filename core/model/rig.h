/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What moves a model's vertices. The loader builds it, and pose.c evaluates it. */

#pragma once

#include "core/model/model.h"

typedef enum
{
  SM_PROPERTY_TRANSLATION,
  SM_PROPERTY_ROTATION, /* a quaternion: x, y, z, w */
  SM_PROPERTY_SCALE,
  SM_PROPERTY_WEIGHT, /* of a morph target */
} SmProperty;

typedef struct
{
  gchar   *name;   /* as in the file: it may be empty, or another node's too */
  gchar   *role;   /* its name in a VRM file's table of bones, such as "leftUpperArm"; or NULL */
  gint     parent; /* comes earlier in the list; -1 for the root */
  SmMatrix rest;   /* relative to the parent */

  /* For each SmProperty, the value to use when a motion moves the node but has no track for that
   * property. */
  gdouble defaults[3][4];

  gboolean undoes_parent_scale; /* Maya's "segment scale compensate" */

  /* It inherits its parent's scale along its own axes, so that nothing shears it. */
  gboolean takes_scale_along_own_axes;

  gint       first_weight; /* its morph targets' place in the rig's weights */
  gint       n_weights;
  GPtrArray *shape_names; /* of those morph targets; NULL where the file has none */

  /* 1 + the index of a weight that, when it is 0, hides the node and all below it. 0 if there is no
   * such weight. */
  gint visibility;
} SmNode;

typedef struct
{
  gint     node;
  SmMatrix offset; /* from the part's axes to the node's, as bound */
} SmBone;

typedef struct
{
  gint   bone;
  gfloat weight; /* those of a vertex add up to 1 */
} SmInfluence;

/* How far one morph target moves one vertex. Most targets leave most vertices alone. */
typedef struct
{
  gint     vertex; /* within the part */
  SmVector position;
  SmVector normal;
} SmDelta;

/* Ties a part to the nodes. */
typedef struct
{
  gint         node;
  gint         n_bones;
  SmBone      *bones;
  gsize       *starts; /* vertex v has the influences from starts[v] up to starts[v + 1] */
  SmInfluence *influences;
  GPtrArray   *targets; /* of arrays of SmDelta */
} SmBinding;

typedef enum
{
  SM_CURVE_LINEAR,
  SM_CURVE_STEP,
  SM_CURVE_CUBIC, /* a key holds an in-tangent, a value and an out-tangent */
} SmCurve;

/* The subject of a translation that shifts the whole model, in the world's axes. */
#define SM_WHOLE_MODEL (-1)

typedef struct
{
  SmProperty property;
  gint       subject; /* a node, or one of the rig's weights */
  SmCurve    curve;
  GArray    *times;  /* of gdouble: seconds, rising; at least one */
  GArray    *values; /* of gfloat */
} SmTrack;

/* The user's choice of the node that plays a role; see retarget/skeleton.h. */
typedef struct
{
  gint role;
  gint node;
} SmBoneChoice;

struct SmRig
{
  GArray    *nodes;     /* of SmNode */
  GArray    *weights;   /* of gdouble, at rest */
  GArray    *bindings;  /* of SmBinding, one for each part */
  GArray    *choices;   /* of SmBoneChoice */
  GPtrArray *snapshots; /* for each file of a sequence, all positions and then all normals */
};

SmRig *sm_rig_new (void);
void   sm_rig_free (SmRig *rig);

/* The weight that shows @node. If it has none yet, it gets one that starts as @visible. */
gint sm_rig_add_visibility (SmRig *rig, gint node, gboolean visible);

/* Gives @node one more morph target. Add all of a node's targets in a row, with no other weight
 * between them. */
void sm_rig_add_shape (SmRig *rig, gint node, const gchar *name, gdouble weight);

/* A rig whose nodes may be moved, and that shares all else with @rig, which must outlive it. */
SmRig *sm_rig_share (const SmRig *rig);

/* An empty array of SmTrack. */
GArray *sm_tracks_new (void);

/* Appends a track with no keys, which stays in place until the next is added. */
SmTrack *sm_tracks_add (GArray *tracks, SmProperty property, gint subject, SmCurve curve);
SmTrack *sm_tracks_add_copy (GArray *tracks, const SmTrack *track);

/* Appends a key of sm_property_size() numbers to a track that is not cubic. */
void sm_track_add_key (SmTrack *track, gdouble time, const gdouble *value);

/* Writes sm_property_size() numbers. The first and last keys hold outside the track. */
void sm_track_sample (const SmTrack *track, gdouble time, gdouble *value);

/* retarget/adopt.c: adds the motions of @source, which came from a file named @stem, to a @model
 * that is not yet shared. Fails, and adds none, if @source has no motion or a skeleton that cannot
 * be matched. */
gboolean sm_model_adopt_motions (SmModel       *model,
                                 const SmModel *source,
                                 const gchar   *stem,
                                 SmReport      *report,
                                 GError       **error);

static inline gint
sm_property_size (SmProperty property)
{
  return property == SM_PROPERTY_WEIGHT ? 1 : property == SM_PROPERTY_ROTATION ? 4 : 3;
}

static inline gboolean
sm_track_moves_node (const SmTrack *track)
{
  return track->property <= SM_PROPERTY_SCALE && track->subject != SM_WHOLE_MODEL;
}

static inline gdouble
sm_track_time (const SmTrack *track, guint key)
{
  return g_array_index (track->times, gdouble, key);
}

static inline SmNode *
sm_rig_node (const SmRig *rig, gint index)
{
  return &g_array_index (rig->nodes, SmNode, index);
}
