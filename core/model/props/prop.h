/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A prop is a model from a file of its own, which becomes one more mesh on a bone of another. */

#pragma once

#include "core/model/retarget/kinds.h"
#include "core/model/retarget/skeleton.h"

/* Where a prop goes. Its own axes are first converted to the axes in which it is held, and those to
 * its bone's. In a hand, the held axes have their origin in the grip, y along a blade and z out of
 * a shield. Elsewhere they are the character's, with y up and z to the front. */
typedef struct
{
  gint     bone;
  SmMatrix fit;    /* from the prop's axes to those in which it is held, at the size that it gets */
  SmMatrix holder; /* from those to the bone's */
  gfloat   height; /* of the character */
  gint     node;   /* that sm_model_add_prop() made */
} SmMount;

/* The user's changes to a mount, in the axes in which the prop is held. */
typedef struct
{
  gdouble offset[3]; /* in percent of the character's height */
  gdouble turn[3];   /* in degrees about x, then y, then z */
  gdouble scale;
} SmAdjustment;

/* mount.c: the name of the role, or else of a node, that a prop of this @kind most likely goes on.
 * It is borrowed. */
const gchar *sm_prop_suggest_bone (const SmSkeleton *skeleton, SmItemKind kind);

/* Tells the kind from the @name that the user gave to @prop, or else from the names of its file and
 * its meshes. */
SmItemKind sm_prop_find_kind (const SmModel *prop, const gchar *name);

/* @on is a name that sm_skeleton_find_bone() knows. Fails only when memory is short. */
gboolean sm_mount_find (SmMount          *mount,
                        const SmSkeleton *skeleton,
                        const SmModel    *prop,
                        SmItemKind        kind,
                        const gchar      *on,
                        GError          **error);

/* prop.c: adds all of @prop, as it rests, to a @model that is not yet shared, as a mesh of that
 * @name. Its materials are moved. Skeletons of the model are then out of date. */
gboolean sm_model_add_prop (SmModel     *model,
                            SmModel     *prop,
                            const gchar *name,
                            SmMount     *mount,
                            GError     **error);

/* A model that shares everything with @model, except that its props are adjusted. */
SmModel *sm_model_adjust_props (SmModel            *model,
                                const SmMount      *mounts,
                                const SmAdjustment *adjustments,
                                gint                count);
