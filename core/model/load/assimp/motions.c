/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/assimp/loader.h"

/* Returns FALSE for a key that is not later than the last. */
static gboolean
add_key (SmTrack *track, gdouble time, const gfloat *value)
{
  if (track->times->len > 0 && ! (time > sm_track_time (track, track->times->len - 1)))
    return FALSE;

  g_array_append_val (track->times, time);
  g_array_append_vals (track->values, value, sm_property_size (track->property));

  return TRUE;
}

static void
add_vector_keys (SmTrack *track, const struct aiVectorKey *keys, guint count, gdouble ticks)
{
  for (guint i = 0; i < count; i++)
    add_key (track, keys[i].mTime / ticks,
             (const gfloat[]) { keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z });
}

static void
add_node_tracks (GArray *tracks, gint node, const struct aiNodeAnim *channel, gdouble ticks)
{
  SmTrack *rotation = sm_tracks_add (tracks, SM_PROPERTY_ROTATION, node, SM_CURVE_LINEAR);

  for (guint i = 0; i < channel->mNumRotationKeys; i++)
    {
      const struct aiQuaternion *q = &channel->mRotationKeys[i].mValue;

      add_key (rotation, channel->mRotationKeys[i].mTime / ticks,
               (const gfloat[]) { q->x, q->y, q->z, q->w });
    }

  add_vector_keys (sm_tracks_add (tracks, SM_PROPERTY_TRANSLATION, node, SM_CURVE_LINEAR),
                   channel->mPositionKeys, channel->mNumPositionKeys, ticks);
  add_vector_keys (sm_tracks_add (tracks, SM_PROPERTY_SCALE, node, SM_CURVE_LINEAR),
                   channel->mScalingKeys, channel->mNumScalingKeys, ticks);
}

/* A key lists only the targets that are keyed at its time, so each target gets its own track. */
static void
add_weight_tracks (GArray                       *tracks,
                   SmReport                     *report,
                   const SmNode                 *node,
                   const struct aiMeshMorphAnim *channel,
                   gdouble                       ticks)
{
  guint first = tracks->len;

  for (gint i = 0; i < node->n_weights; i++)
    sm_tracks_add (tracks, SM_PROPERTY_WEIGHT, node->first_weight + i, SM_CURVE_LINEAR);

  for (guint i = 0; i < channel->mNumKeys; i++)
    {
      const struct aiMeshMorphKey *key = &channel->mKeys[i];

      /* Assimp numbers the targets of each of a mesh's deformers from 0, so they collide. */
      for (guint j = 0; j < key->mNumValuesAndWeights; j++)
        if (key->mValues[j] >= (guint) node->n_weights ||
            ! add_key (&g_array_index (tracks, SmTrack, first + key->mValues[j]),
                       key->mTime / ticks, &(gfloat) { key->mWeights[j] }))
          sm_report_warn (
              report,
              _ ("Some blend shape keys cannot be matched to their shapes. Export as glTF."));
    }
}

static gint
find_subject (const SmLoader *loader, const gchar *name)
{
  gint node = sm_loader_find_node (loader, name);

  if (node < 0)
    sm_report_warn (loader->report,
                    _ ("Some tracks move nodes that the file lacks, and are ignored."));

  return node;
}

static void
add_animation (const SmLoader *loader, GArray *tracks, const struct aiAnimation *animation)
{
  gdouble ticks = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 1;

  for (guint i = 0; i < animation->mNumChannels; i++)
    {
      gint node = find_subject (loader, animation->mChannels[i]->mNodeName.data);

      if (node >= 0)
        add_node_tracks (tracks, node, animation->mChannels[i], ticks);
    }

  for (guint i = 0; i < animation->mNumMorphMeshChannels; i++)
    {
      const struct aiMeshMorphAnim *channel = animation->mMorphMeshChannels[i];
      gint                          node = find_subject (loader, channel->mName.data);

      if (node >= 0)
        add_weight_tracks (tracks, loader->report, sm_rig_node (loader->model->rig, node), channel,
                           ticks);
    }
}

/* Whether a value changes between keys that are more than a frame apart. */
static gboolean
has_sparse_keys (const GArray *tracks, gdouble fps)
{
  for (guint i = 0; i < tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (tracks, SmTrack, i);
      const gfloat  *values = (const gfloat *) track->values->data;
      guint          size = sm_property_size (track->property);

      for (guint j = size; j < track->values->len; j++)
        if ((sm_track_time (track, j / size) - sm_track_time (track, j / size - 1)) * fps > 1.5 &&
            fabsf (values[j] - values[j - size]) > 1e-3f)
          return TRUE;
    }

  return FALSE;
}

void
sm_load_motions (SmLoader *loader)
{
  SmAssimpScene *scene = loader->scene;
  guint pieces = sm_collada_is_one_timeline (loader->input, scene) ? scene->mNumAnimations : 1;

  for (guint i = 0; i < scene->mNumAnimations; i += pieces)
    {
      GArray *tracks = sm_tracks_new ();

      for (guint piece = 0; piece < pieces; piece++)
        add_animation (loader, tracks, scene->mAnimations[i + piece]);

      sm_builder_add_motion (loader->builder, pieces > 1 ? "" : scene->mAnimations[i]->mName.data,
                             tracks, 0);
    }

  for (gint i = 0; i < loader->model->n_motions; i++)
    if (has_sparse_keys (loader->model->motions[i].tracks, loader->model->motions[i].fps))
      sm_report_note (loader->report,
                      _ ("Some keys are frames apart and are joined by straight "
                         "lines. To keep eased curves, bake every frame on export."));
}
