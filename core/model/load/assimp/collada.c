/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Collada's one timeline, which Assimp cuts into a motion for each <animation> element. */

#include "core/model/load/assimp/loader.h"

static gboolean
moves_a_node_twice (SmAssimpScene *scene)
{
  g_autoptr (GHashTable) moved = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < scene->mNumAnimations; i++)
    for (guint j = 0; j < scene->mAnimations[i]->mNumChannels; j++)
      if (! g_hash_table_add (moved, scene->mAnimations[i]->mChannels[j]->mNodeName.data))
        return TRUE;

  return FALSE;
}

gboolean
sm_collada_is_one_timeline (const SmInput *input, SmAssimpScene *scene)
{
  return input->format == SM_FORMAT_COLLADA && ! sm_input_mentions (input, "<animation_clip") &&
         ! moves_a_node_twice (scene);
}

/* Then the elements are alternatives, as when Blender exports all of its actions. */
static gboolean
moves_a_value_twice (const gchar *text)
{
  g_autoptr (GRegex) channel =
      g_regex_new ("<channel\\s[^>]*target\\s*=\\s*[\"']([^\"']*)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (channel, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    if (! g_hash_table_add (targets, g_match_info_fetch (match, 1)))
      return TRUE;

  return FALSE;
}

/* Assimp fills each piece up with the node's rest values, so they cannot be joined afterwards. */
gboolean
sm_collada_join_animations (SmInput *input, SmAssimpScene *scene)
{
  g_autoptr (GRegex) tags = NULL;
  g_autoptr (GRegex) library = NULL;
  g_autofree gchar  *text = NULL, *bare = NULL;
  gchar             *joined;

  if (input->format != SM_FORMAT_COLLADA || ! moves_a_node_twice (scene) ||
      sm_input_mentions (input, "<animation_clip") ||
      ! sm_input_mentions (input, "<library_animations"))
    return FALSE;

  text = g_strndup (g_bytes_get_data (input->contents, NULL), g_bytes_get_size (input->contents));
  if (moves_a_value_twice (text))
    return FALSE;

  tags = g_regex_new ("</?animation(\\s[^>]*)?/?>", G_REGEX_RAW, 0, NULL);
  library = g_regex_new ("(<library_animations(?:\\s[^>]*)?(?<!/)>)(.*?)(</library_animations)",
                         G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  bare = g_regex_replace_literal (tags, text, -1, 0, "", 0, NULL);
  joined = bare ? g_regex_replace (library, bare, -1, 0,
                                   "\\1<animation name=\"Clip 1\">\\2</animation>\\3", 0, NULL)
                : NULL;
  if (joined)
    g_hash_table_insert (input->served, g_strdup (input->name),
                         g_bytes_new_take (joined, strlen (joined)));

  return joined != NULL;
}
