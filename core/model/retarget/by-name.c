/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/retarget/by-name.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

#define LISTED_BONES 3

/* A namespace, as in "mixamorig1:Hips", which some exporters write with no colon. */
#define NAMESPACE "^(.*[:|]|mixamorig[0-9]*_?)"

/* Sketchfab numbers every node, as in "Hips_01". */
#define NUMBER "_[0-9]+$"

/* As shares of a bone's length. Exports of one skeleton differ by less than 0.001. */
#define SAME_PLACE 0.03f

/* Cosines. Builds of one skeleton differ by up to 20°, and habits for axes by 90° or more. */
#define SAME_AXIS 0.8f

/* Two files have other habits for axes if more than this share of their bones points elsewhere. A
 * few may, since controls are saved wherever they happened to be. */
#define MAX_STRAY_AXES 0.25f

typedef enum
{
  SPELLING_EXACT,
  SPELLING_LOOSE, /* without namespace and letter case */
  SPELLING_UNNUMBERED,
  N_SPELLINGS,
} Spelling;

static gchar *
spell (GRegex *const *cuts, const gchar *name, Spelling spelling)
{
  g_autofree gchar *bare = spelling == SPELLING_EXACT
                               ? NULL
                               : g_regex_replace_literal (cuts[spelling], name, -1, 0, "", 0, NULL);

  return bare ? g_utf8_casefold (bare, -1) : g_strdup (name);
}

/* Matches the nodes that are still free, and returns how many. */
static gint
match_spellings (SmNameMatch   *match,
                 GRegex *const *cuts,
                 Spelling       from,
                 Spelling       to,
                 gboolean       apply)
{
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gint                   count = 0;

  for (gint i = match->to->rig->nodes->len - 1; i >= 0; i--)
    g_hash_table_insert (named, spell (cuts, sm_rig_node (match->to->rig, i)->name, to),
                         GINT_TO_POINTER (i + 1));

  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    {
      g_autofree gchar *key = spell (cuts, sm_rig_node (match->from->rig, i)->name, from);
      gint              found = GPOINTER_TO_INT (g_hash_table_lookup (named, key)) - 1;

      if (*key && match->nodes[i] == SM_NO_NODE && found != SM_NO_NODE &&
          g_hash_table_remove (named, key))
        {
          match->nodes[i] = apply ? found : SM_NO_NODE;
          count++;
        }
    }

  return count;
}

/* Numbers are dropped only where that matches most nodes, or "spine_03" would pass for "spine". */
static void
match_nodes (SmNameMatch *match)
{
  g_autoptr (GRegex) loose = g_regex_new (NAMESPACE, 0, 0, NULL);
  g_autoptr (GRegex) unnumbered = g_regex_new (NAMESPACE "|" NUMBER, 0, 0, NULL);
  GRegex *const      cuts[N_SPELLINGS] = { NULL, loose, unnumbered };
  gint               count;

  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    match->nodes[i] = SM_NO_NODE;

  count = match_spellings (match, cuts, SPELLING_EXACT, SPELLING_EXACT, TRUE);
  count += match_spellings (match, cuts, SPELLING_LOOSE, SPELLING_LOOSE, TRUE);
  for (Spelling from = SPELLING_LOOSE; from < N_SPELLINGS; from++)
    for (Spelling to = SPELLING_LOOSE; to < N_SPELLINGS; to++)
      if (match_spellings (match, cuts, from, to, FALSE) > count)
        count += match_spellings (match, cuts, from, to, TRUE);
}

static gboolean
leaves_place (const SmTrack *track, SmVector place)
{
  for (guint key = 0; key < track->times->len; key++)
    {
      gdouble value[3];

      sm_track_sample (track, sm_track_time (track, key), value);
      if (sm_vector_distance (place, (SmVector) { value[0], value[1], value[2] }) >
          SAME_PLACE * sm_vector_length (place))
        return TRUE;
    }

  return FALSE;
}

static void
find_moved (SmNameMatch *match)
{
  for (gint i = 0; i < match->from->n_motions; i++)
    for (guint j = 0; j < match->from->motions[i].tracks->len; j++)
      {
        const SmTrack *track = &g_array_index (match->from->motions[i].tracks, SmTrack, j);

        if (! sm_track_moves_node (track))
          continue;

        match->moved[track->subject] = TRUE;
        if (track->property == SM_PROPERTY_TRANSLATION && ! match->travels[track->subject])
          match->travels[track->subject] =
              leaves_place (track, sm_model_get_offset (match->from, track->subject));
      }

  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    {
      match->n_moved += match->moved[i];
      match->n_missing += match->moved[i] && match->nodes[i] == SM_NO_NODE;
    }
}

/* The median, since a file of motions may have been saved in any pose. */
static gdouble
measure_growth (const SmNameMatch *match)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    if (match->nodes[i] != SM_NO_NODE && sm_name_match_keeps_parent (match, i))
      {
        gdouble ratio = sm_vector_length (sm_model_get_offset (match->to, match->nodes[i])) /
                        sm_vector_length (sm_model_get_offset (match->from, i));

        if (isnormal (ratio))
          g_array_append_val (ratios, ratio);
      }

  g_array_sort (ratios, sm_compare_doubles);

  return ratios->len > 0 ? g_array_index (ratios, gdouble, ratios->len / 2) : 1;
}

/* Sets each of @above to the nearest node over it that is @marked. */
static void
find_marked_above (const SmRig *rig, const gboolean *marked, gint *above)
{
  for (guint i = 0; i < rig->nodes->len; i++)
    {
      gint parent = sm_rig_node (rig, i)->parent;

      above[i] = parent == SM_NO_NODE || marked[parent] ? parent : above[parent];
    }
}

/* Whether the bones that move, and are in both files, hang on each other in the same way. */
static gboolean
has_same_parents (const SmNameMatch *match)
{
  guint                n_from = match->from->rig->nodes->len, n_to = match->to->rig->nodes->len;
  g_autofree gboolean *in_from = g_new0 (gboolean, n_from), *in_to = g_new0 (gboolean, n_to);
  g_autofree gint     *above_from = g_new0 (gint, n_from), *above_to = g_new0 (gint, n_to);

  for (guint i = 0; i < n_from; i++)
    if (match->moved[i] && match->nodes[i] != SM_NO_NODE)
      in_from[i] = in_to[match->nodes[i]] = TRUE;

  find_marked_above (match->from->rig, in_from, above_from);
  find_marked_above (match->to->rig, in_to, above_to);
  for (guint i = 0; i < n_from; i++)
    if (in_from[i] && above_to[match->nodes[i]] !=
                          (above_from[i] == SM_NO_NODE ? SM_NO_NODE : match->nodes[above_from[i]]))
      return FALSE;

  return TRUE;
}

static SmVector
find_world_step (const SmModel *model, const SmMatrix *worlds, gint node)
{
  gint parent = sm_rig_node (model->rig, node)->parent;

  return sm_vector_subtract (sm_matrix_column (&worlds[node], 3),
                             parent == SM_NO_NODE ? (SmVector) { 0 }
                                                  : sm_matrix_column (&worlds[parent], 3));
}

static gboolean
is_rolled (const SmNameMatch *match, gint node)
{
  const SmMatrix *from = &match->from_worlds[node], *to = &match->to_worlds[match->nodes[node]];

  return sm_vector_cosine (sm_matrix_column (from, 0), sm_matrix_column (to, 0)) < SAME_AXIS ||
         sm_vector_cosine (sm_matrix_column (from, 1), sm_matrix_column (to, 1)) < SAME_AXIS;
}

/* Where both files rest in the same pose, any two bones that are turned differently have other
 * axes. Otherwise only the directions of the bones in their parents' axes can tell. */
static void
compare_bones (SmNameMatch *match)
{
  gint     n_bones = 0, n_stray = 0, n_rolled = 0;
  gboolean same_pose = TRUE, same_lengths = TRUE;

  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    {
      gint     node = match->nodes[i], parent = sm_rig_node (match->from->rig, i)->parent;
      SmVector from, to;

      if (node == SM_NO_NODE || ! sm_name_match_keeps_parent (match, i))
        continue;

      from = sm_vector_scale (sm_model_get_offset (match->from, i), match->growth);
      to = sm_model_get_offset (match->to, node);
      if (sm_vector_length (from) == 0 || sm_vector_length (to) == 0 ||
          (match->travels[i] && (sm_vector_cosine (from, to) < SAME_AXIS ||
                                 ! sm_name_match_keeps_parent (match, parent))))
        continue;

      n_bones++;
      n_stray += sm_vector_cosine (from, to) < SAME_AXIS;
      n_rolled += is_rolled (match, parent);
      same_lengths &= sm_vector_distance (from, to) <= SAME_PLACE * sm_vector_length (to);
      same_pose &=
          sm_vector_cosine (find_world_step (match->from, match->from_worlds, i),
                            find_world_step (match->to, match->to_worlds, node)) > 1 - SAME_PLACE;
    }

  match->same_axes = n_stray <= MAX_STRAY_AXES * n_bones && ! (same_pose && n_rolled > 0);
  match->same_build = match->same_axes && same_lengths;
}

SmNameMatch *
sm_name_match_new (const SmModel *from, const SmModel *to)
{
  SmNameMatch *match = g_new (SmNameMatch, 1);
  gint         n_from = from->rig->nodes->len, n_to = to->rig->nodes->len, n_shared;

  *match = (SmNameMatch) { .from = from,
                           .to = to,
                           .from_worlds = g_new (SmMatrix, n_from),
                           .to_worlds = g_new (SmMatrix, n_to),
                           .nodes = g_new (gint, n_from),
                           .moved = g_new0 (gboolean, n_from),
                           .travels = g_new0 (gboolean, n_from) };
  sm_pose_place_nodes (from, NULL, 0, match->from_worlds);
  sm_pose_place_nodes (to, NULL, 0, match->to_worlds);
  match_nodes (match);
  find_moved (match);
  match->growth = measure_growth (match);

  /* Two skeletons of different makes share a "Head" and a "Spine", and one without fingers has less
   * than half of the bones of one with them. So half of the smaller must match. */
  n_shared = match->n_moved - match->n_missing;
  match->same_names =
      n_shared > 0 && 2 * n_shared >= MIN (match->n_moved, n_to) && has_same_parents (match);
  if (match->same_names)
    compare_bones (match);

  return match;
}

void
sm_name_match_free (SmNameMatch *match)
{
  g_free (match->from_worlds);
  g_free (match->to_worlds);
  g_free (match->nodes);
  g_free (match->moved);
  g_free (match->travels);
  g_free (match);
}

gchar *
sm_name_match_list_missing (const SmNameMatch *match)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  for (guint i = 0; i < match->from->rig->nodes->len && missing->len < LISTED_BONES; i++)
    if (match->moved[i] && match->nodes[i] == SM_NO_NODE)
      g_ptr_array_add (missing, sm_rig_node (match->from->rig, i)->name);

  return sm_join_names (missing);
}
