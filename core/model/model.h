/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A loaded 3D model. It never changes once loaded, so any thread may read it. */

#pragma once

#include "core/base/parallel.h"
#include "core/base/report.h"
#include "core/model/geometry.h"
#include "core/model/material.h"

#define SM_MODEL_MAX_FILE_SIZE ((goffset) 512 << 20)
#define SM_MODEL_MAX_TRIANGLES 2000000
#define SM_MODEL_MAX_VERTICES  (3 * SM_MODEL_MAX_TRIANGLES)
#define SM_MODEL_MAX_FRAMES    16384 /* of one motion */

/* A run of vertices and triangles with one material, placed by one node. */
typedef struct
{
  gchar   *name; /* its node's: never empty, and unlike that of any part on another node */
  gint     node; /* in the rig; the parts of one node follow each other */
  gint     first_vertex;
  gint     n_vertices;
  gint     first_triangle;
  gint     n_triangles;
  gint     material;
  gboolean has_uvs;
  gboolean has_second_uvs;
  gboolean is_prop;   /* it came from another file; see props/prop.h */
  SmMatrix transform; /* from the part's own axes to the world's, at rest */
} SmPart;

/* A keyed animation. Users know it as a clip, like the run of frames that is rendered from it. */
typedef struct
{
  gchar  *name;     /* never empty, and unlike any other motion's */
  gdouble duration; /* seconds from the first key to the last */
  gdouble fps;      /* the file's rate, or that of its keys; 30 where neither tells */

  /* A run of files has no timing of its own: each file is one frame, at whatever rate. */
  gboolean untimed;

  gchar  *file_stem; /* of the file that it came from, if that is not the model's; else NULL */
  gdouble start;     /* of its first key, on the file's own timeline */
  GArray *tracks;    /* of SmTrack (rig.h), whose times count from there */
} SmMotion;

typedef struct SmRig SmRig;
/* A layout of the skin that takes the place of the UVs. The folder "paintable" makes one. */
typedef struct SmPaintable SmPaintable;

/* Gives the place on the skin, from 0 to 1, of the point of a @triangle that has weight @s of
 * corner 1 and @t of corner 2. */
typedef void (*SmLocateFunc) (const SmPaintable *layout,
                              gint               triangle,
                              gdouble            s,
                              gdouble            t,
                              gdouble           *u,
                              gdouble           *v);

typedef struct SmModel
{
  gchar *name;   /* of the file, for messages */
  gchar *source; /* see load/identity.h; NULL for a model that has only motions */

  gint      n_vertices;
  SmVector *positions; /* at rest, in the axes of the vertex's part */
  SmVector *normals;   /* likewise */
  SmUv     *uvs;       /* as the part's material uses them; zero where it has none */
  SmUv     *second_uvs;
  SmVector *colors; /* linear RGB that multiplies the material; NULL if all would be white */

  gint n_triangles;
  guint32 (*triangles)[3]; /* indices into all vertices, counterclockwise in the part's axes */

  gint        n_parts;
  SmPart     *parts;
  gint        n_materials; /* each is used by some part */
  SmMaterial *materials;
  gint        n_motions; /* may be 0 */
  SmMotion   *motions;

  SmRig *rig; /* what moves the vertices; see pose.h */

  gboolean captured; /* from motion capture: its motions may start anywhere, and head any way */

  gchar *why_still; /* why the files numbered like this one are not its motion, or NULL */

  SmPaintable   *paintable; /* or NULL */
  SmLocateFunc   locate;
  GDestroyNotify free_paintable;

  /* The model that owns all other data, if this one only adds a paintable layout or adjusts
   * props. */
  struct SmModel *owner;
} SmModel;

typedef enum
{
  SM_LOAD_ALONE = 1 << 0, /* a numbered OBJ file without its sequence */
  SM_LOAD_MOTIONS_ONLY =
      1 << 1,             /* nodes and motions: the file needs no mesh, and the model has none */
  SM_LOAD_SOLID = 1 << 2, /* both sides of every face are there, and nothing is cut out */
} SmLoadFlags;

/* Loads glTF, GLB, VRM, FBX, Collada or OBJ. A numbered OBJ file brings its whole sequence, as one
 * motion. What cannot be evaluated rightly is a warning in @report. A model with no UVs or no
 * motions loads too. */
SmModel *sm_model_load (GFile            *file,
                        SmLoadFlags       flags,
                        SmReport         *report,
                        const SmProgress *progress,
                        GError          **error);

SmModel *sm_model_ref (SmModel *model);
void     sm_model_unref (SmModel *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmModel, sm_model_unref)

/* Warns of parts that have no UVs, and notes those that repeat the skin. */
void sm_model_report_uvs (const SmModel *model, SmReport *report);

/* Whether at least half of the textures are pixel art, which no filter should blur. */
gboolean sm_model_is_pixelated (const SmModel *model);

/* For a model that is not yet shared. Takes what @motion points to, and renames it if its name is
 * empty or taken. */
void sm_model_add_motion (SmModel *model, const SmMotion *motion);

void sm_motion_clear (SmMotion *motion);

/* The motion of that name or file stem, or the first for an empty name. Otherwise NULL, with an
 * error that lists the motions or says that the model has no animation. */
const SmMotion *sm_model_find_motion (const SmModel *model, const gchar *name, GError **error);

/* The motions of those @names, each once. Empty names count for nothing. */
GPtrArray *sm_model_find_motions (const SmModel *model, GStrv names, GError **error);

/* How many frames at @fps lie in the motion, counting both its first key and its last. The caller
 * compares the count with its own limit. */
gint sm_motion_count_frames (const SmMotion *motion, gdouble fps);

/* The time of one of those frames, for sm_pose_evaluate(). */
gdouble sm_motion_frame_time (const SmMotion *motion, gint frame, gdouble fps);
