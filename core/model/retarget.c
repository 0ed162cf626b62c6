/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Motions of one file on the model of another, matched by the names of their bones. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/rig.h"

#define UNMATCHED    (-1)
#define LISTED_BONES 3

/* What exporters call a motion that nobody named. */
#define NAMELESS "mixamo\\.com|^(Take|Clip|Unreal Take|Scene|Animation|Action)[ ._0-9]*$"

/* A namespace, as in "mixamorig1:Hips", which some exporters write with no colon. */
#define NAMESPACE "^(.*[:|]|mixamorig[0-9]*_?)"

typedef struct
{
  const SmRig *from;
  const SmRig *to;
  gint        *nodes;  /* for each of the source's: the model's, or UNMATCHED */
  gboolean    *moved;  /* likewise: whether any motion has a track for it */
  gdouble      growth; /* the model's bones over the source's, in their own units */
} Match;

static gchar *
make_key (const GRegex *prefix, const gchar *name)
{
  g_autofree gchar *bare = g_regex_replace_literal (prefix, name, -1, 0, "", 0, NULL);

  return g_utf8_casefold (bare ? bare : name, -1);
}

/* By their whole names where they can be, and otherwise without namespace and letter case. */
static void
match_nodes (Match *match)
{
  g_autoptr (GRegex)     prefix = g_regex_new (NAMESPACE, 0, 0, NULL);
  g_autoptr (GHashTable) exact = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) loose = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gint i = match->to->nodes->len - 1; i >= 0; i--)
    {
      gchar *name = sm_rig_node (match->to, i)->name;

      g_hash_table_insert (exact, name, GINT_TO_POINTER (i + 1));
      g_hash_table_insert (loose, make_key (prefix, name), GINT_TO_POINTER (i + 1));
    }

  for (guint i = 0; i < match->from->nodes->len; i++)
    {
      const gchar      *name = sm_rig_node (match->from, i)->name;
      g_autofree gchar *key = make_key (prefix, name);
      gpointer          found = g_hash_table_lookup (exact, name);

      found = found ? found : g_hash_table_lookup (loose, key);
      match->nodes[i] = *key ? GPOINTER_TO_INT (found) - 1 : UNMATCHED;
    }
}

/* Whether the node hangs on the same bone in both files, so that its tracks mean the same. */
static gboolean
keeps_parent (const Match *match, gint node)
{
  gint parent = sm_rig_node (match->from, node)->parent;

  return parent >= 0 && match->moved[parent] && match->nodes[parent] != UNMATCHED;
}

static gdouble
measure_bone (const SmRig *rig, gint node)
{
  const SmMatrix *rest = &sm_rig_node (rig, node)->rest;

  return hypot (hypot (rest->m[0][3], rest->m[1][3]), rest->m[2][3]);
}

static gint
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b) -
         (*(const gdouble *) a < *(const gdouble *) b);
}

/* The median, since a file of motions may have been saved in any pose. */
static gdouble
measure_growth (const Match *match)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (guint i = 0; i < match->from->nodes->len; i++)
    if (match->nodes[i] != UNMATCHED && keeps_parent (match, i))
      {
        gdouble ratio = measure_bone (match->to, match->nodes[i]) / measure_bone (match->from, i);

        if (isnormal (ratio))
          g_array_append_val (ratios, ratio);
      }

  g_array_sort (ratios, compare_doubles);

  return ratios->len > 0 ? g_array_index (ratios, gdouble, ratios->len / 2) : 1;
}

static SmMatrix
find_parent_world (const SmRig *rig, gint node)
{
  SmMatrix world = SM_MATRIX_IDENTITY;

  while ((node = sm_rig_node (rig, node)->parent) >= 0)
    world = sm_matrix_multiply (&sm_rig_node (rig, node)->rest, &world);

  return world;
}

/* The quaternion of a matrix that turns and scales evenly, from its largest component. */
static void
find_turn (const SmMatrix *matrix, gdouble scale, gdouble *turn)
{
  const gdouble (*m)[4] = matrix->m;
  gdouble products[4][4] = {
    { scale + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0],
      m[2][1] - m[1][2] },
    { m[0][1] + m[1][0], scale - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1],
      m[0][2] - m[2][0] },
    { m[0][2] + m[2][0], m[1][2] + m[2][1], scale - m[0][0] - m[1][1] + m[2][2],
      m[1][0] - m[0][1] },
    { m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1],
      scale + m[0][0] + m[1][1] + m[2][2] },
  };
  gint largest = 0;

  for (gint i = 1; i < 4; i++)
    largest = products[i][i] > products[largest][largest] ? i : largest;
  for (gint i = 0; i < 4; i++)
    turn[i] = products[largest][i] / (2 * sqrt (scale * products[largest][largest]));
}

static void
turn_quaternion (const gdouble *by, gfloat *q)
{
  gfloat turned[4] = { by[3] * q[0] + by[0] * q[3] + by[1] * q[2] - by[2] * q[1],
                       by[3] * q[1] - by[0] * q[2] + by[1] * q[3] + by[2] * q[0],
                       by[3] * q[2] + by[0] * q[1] - by[1] * q[0] + by[2] * q[3],
                       by[3] * q[3] - by[0] * q[0] - by[1] * q[1] - by[2] * q[2] };

  memcpy (q, turned, sizeof turned);
}

/* The top of a skeleton hangs on whatever its exporter put there, with its own up axis. Bones may
 * also be in other units. */
static void
convert_track (const Match *match, SmTrack *track)
{
  gint     node = track->subject;
  gfloat  *values = &g_array_index (track->values, gfloat, 0);
  SmMatrix change = SM_MATRIX_IDENTITY;
  gdouble  turn[4], scale;

  track->subject = match->nodes[node];
  if (! keeps_parent (match, node))
    {
      SmMatrix from = find_parent_world (match->from, node);
      SmMatrix to = find_parent_world (match->to, track->subject);

      to = sm_matrix_invert (&to);
      change = sm_matrix_multiply (&to, &from);
    }

  scale = hypot (hypot (change.m[0][0], change.m[1][0]), change.m[2][0]);
  change.m[0][3] = change.m[1][3] = change.m[2][3] = 0;
  if (! isnormal (scale))
    return;

  find_turn (&change, scale, turn);
  for (guint i = 0; i < track->values->len; i += sm_property_size (track->property))
    if (track->property == SM_PROPERTY_ROTATION)
      {
        turn_quaternion (turn, values + i);
      }
    else if (track->property == SM_PROPERTY_TRANSLATION)
      {
        SmVector place =
            sm_matrix_apply (&change, (SmVector) { values[i], values[i + 1], values[i + 2] });

        place = sm_vector_add_scaled ((SmVector) { 0 }, place, match->growth / scale);
        memcpy (values + i, &place, sizeof place);
      }
}

static gboolean
moves_node (const SmTrack *track)
{
  return track->property <= SM_PROPERTY_SCALE;
}

static void
adopt_motion (SmModel        *model,
              const Match    *match,
              const SmMotion *motion,
              gboolean        alone,
              const gchar    *stem)
{
  SmMotion adopted = *motion;
  gboolean nameless = g_regex_match_simple (NAMELESS, motion->name, 0, 0);
  gboolean taken = model->n_motions > 0 && sm_model_find_motion (model, motion->name, NULL);

  adopted.name = g_strdup (nameless || (taken && alone) ? stem : motion->name);
  adopted.file_stem = g_strdup (stem);
  adopted.tracks = sm_tracks_new ();
  for (guint i = 0; i < motion->tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (motion->tracks, SmTrack, i);

      if (moves_node (track) && match->nodes[track->subject] != UNMATCHED)
        convert_track (match, sm_tracks_add_copy (adopted.tracks, track));
    }

  sm_model_add_motion (model, &adopted);
}

static void
find_moved (const Match *match, const SmModel *source)
{
  for (gint i = 0; i < source->n_motions; i++)
    for (guint j = 0; j < source->motions[i].tracks->len; j++)
      {
        const SmTrack *track = &g_array_index (source->motions[i].tracks, SmTrack, j);

        if (moves_node (track))
          match->moved[track->subject] = TRUE;
      }
}

/* Two skeletons of different makes share a "Head" and a "Spine", and one without fingers has less
 * than half of the bones of one with them. So half of the smaller must match. */
static gboolean
check_skeleton (const Match   *match,
                const SmModel *model,
                const SmModel *source,
                SmReport      *report,
                GError       **error)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();
  g_autofree gchar     *listed = NULL;
  guint                 n_moved = 0, n_missing;

  for (guint i = 0; i < match->from->nodes->len; i++)
    {
      n_moved += match->moved[i];
      if (match->moved[i] && match->nodes[i] == UNMATCHED)
        g_ptr_array_add (missing, sm_rig_node (match->from, i)->name);
    }

  n_missing = missing->len;
  g_ptr_array_set_size (missing, MIN (n_missing, LISTED_BONES));
  listed = sm_join_names (missing);

  if (n_missing == n_moved || 2 * (n_moved - n_missing) < MIN (n_moved, match->to->nodes->len))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is for another skeleton: “%s” lacks %d of the %d bones that it moves, "
                       "such as %s. Export the clip with this model’s skeleton."),
                    source->name, model->name, n_missing, n_moved, listed);
  if (n_missing > 0)
    sm_report_warn (report, _ ("Clips from other files move bones that “%s” lacks, such as %s."),
                    model->name, listed);

  return TRUE;
}

gboolean
sm_model_adopt_motions (SmModel       *model,
                        const SmModel *source,
                        const gchar   *stem,
                        SmReport      *report,
                        GError       **error)
{
  g_autofree gint     *nodes = g_new (gint, source->rig->nodes->len);
  g_autofree gboolean *moved = g_new0 (gboolean, source->rig->nodes->len);
  Match match = { .from = source->rig, .to = model->rig, .nodes = nodes, .moved = moved };

  if (! sm_model_find_motion (source, "", error))
    return FALSE;

  match_nodes (&match);
  find_moved (&match, source);
  if (! check_skeleton (&match, model, source, report, error))
    return FALSE;

  match.growth = measure_growth (&match);
  for (gint i = 0; i < source->n_motions; i++)
    adopt_motion (model, &match, &source->motions[i], source->n_motions == 1, stem);

  return TRUE;
}
