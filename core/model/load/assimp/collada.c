/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Collada's one timeline, which Assimp cuts into a motion for each <animation> element. */

#include "core/io/deflate.h"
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

/* When Blender exports all of its actions, most values are moved several times, and in different
 * ways. One timeline may have some channels twice, by a slip of its exporter. */
static gboolean
has_alternatives (const gchar *text)
{
  g_autoptr (GRegex) keys_or_channel =
      g_regex_new ("<float_array[^>]*>([^<]*)|<channel\\s[^>]*target\\s*=\\s*[\"']([^\"']*)",
                   G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint                  n_repeats = 0;
  guint32                keys = 0; /* a digest of the numbers since the last channel */
  gboolean               differ = FALSE;

  for (g_regex_match (keys_or_channel, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      gint     start, end;
      gchar   *target;
      gpointer earlier;

      if (g_match_info_fetch_pos (match, 1, &start, &end) && start >= 0)
        {
          keys = sm_crc32 (keys, text + start, end - start);
          continue;
        }

      target = g_match_info_fetch (match, 2);
      if (g_hash_table_lookup_extended (targets, target, NULL, &earlier))
        differ |= keys == 0 || GPOINTER_TO_UINT (earlier) != keys;
      n_repeats += ! g_hash_table_insert (targets, target, GUINT_TO_POINTER (keys));
      keys = 0;
    }

  return differ && 2 * n_repeats >= g_hash_table_size (targets);
}

/* Assimp fills each piece up with the node's rest values, so they cannot be joined afterwards. */
gboolean
sm_collada_join_animations (SmInput *input, SmAssimpScene *scene)
{
  g_autoptr (GRegex) tags = NULL;
  g_autoptr (GRegex) library = NULL;
  g_autofree gchar  *text = NULL, *bare = NULL;
  const gchar       *animations;
  gchar             *joined;

  if (input->format != SM_FORMAT_COLLADA || ! moves_a_node_twice (scene) ||
      sm_input_mentions (input, "<animation_clip"))
    return FALSE;

  text = g_strndup (g_bytes_get_data (input->contents, NULL), g_bytes_get_size (input->contents));
  animations = strstr (text, "<library_animations");
  if (! animations || has_alternatives (animations))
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
