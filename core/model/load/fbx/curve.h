/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The curve of one number over time, and the moments at which curves must be sampled. */

#pragma once

#include "core/model/load/fbx/scene.h"

/* A key, and the way from it to the next. */
typedef struct
{
  gdouble time; /* in seconds, rising */
  gdouble value;
  guint32 flags;
  gdouble slopes[2];  /* per second: on leaving this key, and on reaching the next */
  gdouble weights[2]; /* how far those two reach, as shares of the time between the keys */
} SmFbxKey;

typedef struct
{
  gdouble   constant; /* its value if it has no keys */
  SmFbxKey *keys;
  gsize     n_keys;
} SmFbxCurve;

/* The stretch of the file's timeline that one motion plays. */
typedef struct
{
  gdouble ticks; /* per second */
  gdouble fps;
  gdouble start; /* in seconds; these two may be infinite */
  gdouble stop;
} SmFbxTimeline;

typedef struct
{
  gdouble time;
  gdouble shown; /* the time whose values it takes, which differs just before a jump */
} SmFbxSample;

/* Gives @curve the keys of an AnimationCurve @object. */
void sm_fbx_curve_read (SmFbxCurve          *curve,
                        SmFbxTree           *tree,
                        const SmFbxObject   *object,
                        const SmFbxTimeline *timeline);
void sm_fbx_curve_clear (SmFbxCurve *curve);

gdouble sm_fbx_curve_evaluate (const SmFbxCurve *curve, gdouble time);

/* Returns sample times such that straight lines between them follow all @count @curves: one at each
 * key, one at each frame while something changes, and some close around each jump. There is at
 * least one. */
GArray *sm_fbx_list_samples (SmFbxTree           *tree,
                             const SmFbxCurve    *curves,
                             guint                count,
                             const SmFbxTimeline *timeline);
