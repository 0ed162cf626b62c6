/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Motions of one file on the model of another. Their keys are copied where both have one skeleton.
 * Between other humanoids, the model mimics the source, bone for bone by their roles. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/retarget/by-name.h"
#include "core/model/retarget/mimic.h"

/* What exporters call a motion that nobody named. */
#define NAMELESS "mixamo\\.com|^(Take|Clip|Unreal Take|Scene|Animation|Action)[ ._0-9]*$"

/* In all the clips of a file. With 60 bones, that is 50 minutes and 300 MB. */
#define MAX_MIMICKED_KEYS 6000000

/* A torso whose cosine with the legs is less than this, 50°, is that of an animal on four legs. */
#define ON_TWO_LEGS 0.64f

typedef struct
{
  SmModel     *model;
  SmNameMatch *match;
  SmActor     *actor; /* these two are NULL where keys are copied */
  SmMimic     *mimic;
  gboolean    *extras; /* the model's nodes that hang on the mimic's joints, and carry none */
} Adoption;

static gboolean
copies_track (const Adoption *adoption, const SmTrack *track)
{
  gint node = sm_track_moves_node (track) ? adoption->match->nodes[track->subject] : SM_NO_NODE;

  return node != SM_NO_NODE &&
         (! adoption->mimic || (adoption->match->same_names && adoption->extras[node]));
}

static void
adopt_motion (const Adoption *adoption, const SmMotion *motion, const gchar *stem)
{
  SmModel *model = adoption->model;
  SmMotion adopted = *motion;
  gboolean nameless = g_regex_match_simple (NAMELESS, motion->name, 0, 0);
  gboolean taken = model->n_motions > 0 && sm_model_find_motion (model, motion->name, NULL);

  adopted.name =
      g_strdup (nameless || (taken && adoption->match->from->n_motions == 1) ? stem : motion->name);
  adopted.file_stem = g_strdup (stem);
  adopted.tracks = sm_tracks_new ();
  for (guint i = 0; i < motion->tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (motion->tracks, SmTrack, i);

      if (track->property == SM_PROPERTY_WEIGHT)
        sm_name_match_copy_weight (adoption->match, track, adopted.tracks);
      else if (copies_track (adoption, track))
        sm_name_match_copy_track (adoption->match, track, adopted.tracks);
    }

  if (adoption->mimic)
    sm_mimic_record (adoption->mimic, adoption->actor, motion, adopted.tracks);
  sm_model_add_motion (model, &adopted);
}

static void
adopt_all (const Adoption *adoption, const gchar *stem)
{
  for (gint i = 0; i < adoption->match->from->n_motions; i++)
    adopt_motion (adoption, &adoption->match->from->motions[i], stem);
}

/* Tails, capes and the like, which play by their names. */
static gboolean *
find_extras (const SmMimic *mimic)
{
  const SmSkeleton *skeleton = mimic->stance->skeleton;
  gboolean         *extras = g_new0 (gboolean, skeleton->n_nodes);

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      gint parent = sm_skeleton_parent (skeleton, node);

      extras[node] = ! mimic->of_node[node] && parent != SM_NO_NODE &&
                     (extras[parent] || mimic->of_node[parent]);
    }

  for (gint node = 0; node < skeleton->n_nodes; node++)
    for (gint above = node; mimic->of_node[node] && above != SM_NO_NODE;
         above = sm_skeleton_parent (skeleton, above))
      extras[above] = FALSE;

  return extras;
}

/* The source's nodes, each turned as its namesake is in the model's rest pose. */
static SmMatrix *
borrow_rest_pose (const SmNameMatch *match, const SmSkeleton *own)
{
  const SmRig *rig = match->from->rig;
  SmMatrix    *worlds = g_new (SmMatrix, rig->nodes->len);

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      const SmNode *node = sm_rig_node (rig, i);
      SmMatrix      change;
      SmVector      place;

      worlds[i] = node->parent == SM_NO_NODE
                      ? node->rest
                      : sm_matrix_multiply (&worlds[node->parent], &node->rest);
      if (match->nodes[i] == SM_NO_NODE || ! match->moved[i])
        continue;

      place = sm_matrix_column (&worlds[i], 3);
      change = sm_turn_after (sm_turn_of (&own->worlds[match->nodes[i]]),
                              sm_turn_invert (sm_turn_of (&worlds[i])));
      worlds[i] = sm_matrix_multiply (&change, &worlds[i]);
      sm_matrix_set_column (&worlds[i], 3, place);
    }

  return worlds;
}

static gboolean
mimic_all (SmModel          *model,
           SmNameMatch      *match,
           const SmSkeleton *own,
           const SmSkeleton *other,
           const gchar      *stem,
           GError          **error)
{
  g_autofree SmMatrix *stand_in = match->same_axes ? borrow_rest_pose (match, own) : NULL;
  g_autoptr (SmActor)  actor = sm_actor_new (other, stand_in);
  g_autoptr (SmMimic)  mimic = sm_mimic_new (own, actor);
  g_autofree gboolean *extras = find_extras (mimic);
  gint64               n_keys = 0;

  if (! isnormal (actor->hip_height) || ! isnormal (mimic->hip_height))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The legs in “%s” have no length, so the clips cannot be fitted. Export it "
                       "with its skeleton at its full size."),
                    isnormal (actor->hip_height) ? model->name : match->from->name);

  for (gint i = 0; i < match->from->n_motions; i++)
    n_keys += (gint64) sm_mimic_count_keys (&match->from->motions[i]) *
              MAX (mimic->joints->len, (guint) (own->n_nodes + other->n_nodes) / 10);
  if (n_keys > MAX_MIMICKED_KEYS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The clips of “%s” are too long to fit to another skeleton. Export fewer or "
                       "shorter ones."),
                    match->from->name);

  adopt_all (&(Adoption) { model, match, actor, mimic, extras }, stem);

  return TRUE;
}

static gboolean
walks_upright (const SmSkeleton *skeleton)
{
  g_autoptr (SmStance) stance = sm_stance_new (skeleton, NULL);
  SmMatrix             axes = sm_skeleton_find_axes (skeleton, skeleton->worlds);
  SmVector             feet = sm_vector_mix (stance->ankles[0], stance->ankles[1], 0.5f);

  return sm_vector_cosine (sm_matrix_column (&axes, 1), sm_vector_subtract (stance->pelvis, feet)) >
         ON_TWO_LEGS;
}

/* Whether every limb bone of the model gets the keys of the source's bone in the same role. */
static gboolean
roles_agree (const SmNameMatch *match, const SmSkeleton *own, const SmSkeleton *other)
{
  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    if (own->bones[role] != SM_NO_NODE && other->bones[role] != SM_NO_NODE &&
        match->moved[other->bones[role]] && match->nodes[other->bones[role]] == SM_NO_NODE)
      return FALSE;

  return TRUE;
}

/* Whether any keys of blend shapes or of visibility find their match in the model. */
static gboolean
moves_a_weight (const SmNameMatch *match)
{
  g_autoptr (GArray) copies = sm_tracks_new ();

  for (gint i = 0; i < match->from->n_motions && copies->len == 0; i++)
    for (guint j = 0; j < match->from->motions[i].tracks->len; j++)
      {
        const SmTrack *track = &g_array_index (match->from->motions[i].tracks, SmTrack, j);

        if (track->property == SM_PROPERTY_WEIGHT)
          sm_name_match_copy_weight (match, track, copies);
      }

  return copies->len > 0;
}

static gboolean
refuse (const SmNameMatch *match,
        const GPtrArray   *own_missing,
        const GPtrArray   *other_missing,
        GError           **error)
{
  const gchar      *model = match->to->name, *source = match->from->name;
  g_autofree gchar *roles = sm_join_names (own_missing->len > 0 ? own_missing : other_missing);
  g_autofree gchar *bones = sm_name_match_list_missing (match);

  if (other_missing->len == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is for another skeleton, and “%s” has no bone for these roles: %s. "
                       "Choose its bones in the "
                       "Character dialog, or export the clip with this model’s skeleton."),
                    source, model, roles);
  if (own_missing->len == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is for another skeleton, which has no bone for these roles: %s. "
                       "Choose a clip for a body "
                       "with two arms and two legs, or export it with the skeleton of “%s”."),
                    source, roles, model);
  if (match->n_missing == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is for another skeleton: its bones are not joined as those of “%s” "
                       "are. Export the clip with "
                       "this model’s skeleton."),
                    source, model);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” is for another skeleton: “%s” lacks %d of the %d bones that it moves, "
                     "such as %s. Export the clip with this model’s skeleton."),
                  source, model, match->n_missing, match->n_moved, bones);
}

gboolean
sm_model_adopt_motions (SmModel       *model,
                        const SmModel *source,
                        const gchar   *stem,
                        SmReport      *report,
                        GError       **error)
{
  g_autoptr (SmSkeleton) own =
      sm_model_find_motion (source, "", error) ? sm_skeleton_new (model, error) : NULL;
  g_autoptr (SmSkeleton)  other = own ? sm_skeleton_new (source, error) : NULL;
  g_autoptr (SmNameMatch) match = NULL;
  g_autoptr (GPtrArray)   own_missing = NULL, other_missing = NULL;
  g_autofree gchar       *lacking = NULL;

  if (! other)
    return FALSE;

  match = sm_name_match_new (source, model);
  own_missing = sm_skeleton_list_missing (own);
  other_missing = sm_skeleton_list_missing (other);
  sm_skeleton_prefer_bind_pose (own);
  if (own_missing->len == 0 && other_missing->len == 0 &&
      (! match->same_names || source->captured || ! roles_agree (match, own, other) ||
       (! match->same_build && walks_upright (own))))
    {
      sm_report_note (report, _ ("Clips for other skeletons are fitted to that of “%s”."),
                      model->name);
      return mimic_all (model, match, own, other, stem, error);
    }

  if (! match->same_names && ! (match->n_moved == 0 && moves_a_weight (match)))
    return refuse (match, own_missing, other_missing, error);

  lacking = sm_name_match_list_missing (match);
  if (match->n_missing > 0)
    sm_report_warn (report, _ ("Clips from other files move bones that “%s” lacks, such as %s."),
                    model->name, lacking);
  adopt_all (&(Adoption) { .model = model, .match = match }, stem);

  return TRUE;
}
