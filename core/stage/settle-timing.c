/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Settles when a clip's frames fall, and how long each shows. */

#include "core/stage/key-poses.h"
#include "core/stage/settle.h"

/* Moments are stored to one part in so many, which keeps a recipe easy to read. */
#define POSE_PRECISION 10000

/* Each pose shows until the clip is nearer to the next. Poses out of order share the time equally.
 */
static void
find_ends (const gdouble *poses, gint count, gdouble *ends)
{
  gboolean rising = TRUE;

  for (gint i = 1; i < count; i++)
    rising = rising && poses[i] > poses[i - 1];
  for (gint i = 0; i < count; i++)
    ends[i] = rising && i + 1 < count ? (poses[i] + poses[i + 1]) / 2 : (i + 1.0) / count;
}

/* It rounds the running total, so that the clip keeps its length. */
static void
store_durations (JsonObject *clip, const gdouble *ends, gint count, gdouble milliseconds)
{
  JsonArray *durations = sm_json_add_array (clip, "durations");

  for (gint i = 0; i < count; i++)
    {
      gdouble duration =
          round (milliseconds * ends[i]) - (i > 0 ? round (milliseconds * ends[i - 1]) : 0);

      json_array_add_int_element (durations, CLAMP (duration, 1, SM_MAX_MILLISECONDS));
    }
}

gboolean
sm_clip_settle_timing (const gchar *name, JsonObject *clip, const SmPlayed *played, GError **error)
{
  gint                count = sm_json_int (clip, "frames", 1);
  g_autofree gdouble *poses = g_new (gdouble, count);
  g_autofree gdouble *ends = g_new (gdouble, count);

  if (! sm_json_member (clip, "timing"))
    json_object_set_string_member (clip, "timing", played->loop ? "even" : "key-poses");
  if (! sm_clip_check_timing (name, clip, error))
    return FALSE;

  if (g_str_equal (sm_json_string (clip, "timing"), "even") || ! (played->length > 0))
    return TRUE;

  if (sm_json_read_numbers (sm_json_array (clip, "poses"), count, poses))
    {
      find_ends (poses, count, ends);
    }
  else
    {
      if (count > SM_MAX_KEY_POSES)
        return TRUE;

      if (! sm_find_key_poses (played, count, poses, ends, error))
        return FALSE;

      for (gint i = 0; i < count; i++)
        poses[i] = round (poses[i] * POSE_PRECISION) / POSE_PRECISION;
      sm_json_set_numbers (clip, "poses", poses, count);
    }

  if (! sm_json_member (clip, "durations"))
    store_durations (clip, ends, count, 1000 * played->length);

  return TRUE;
}
