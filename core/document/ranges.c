/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/ranges.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/grid.h"

#define DEFAULT_FPS  12
#define DEFAULT_NAME "default"

/* Returns the name, or NULL if @range is malformed. A single cell needs no LAST. */
static gchar *
parse_range (const gchar *range, gint *first, gint *last)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^\\s*(\\S.*?)\\s*=\\s*([0-9]{1,9})\\s*(?:[-–]\\s*([0-9]{1,9})\\s*)?$",
                            range, G_REGEX_DOTALL, 0);

  if (g_strv_length (parts) < 3)
    return NULL;

  *first = g_ascii_strtoll (parts[2], NULL, 10);
  *last = parts[3] && *parts[3] ? g_ascii_strtoll (parts[3], NULL, 10) : *first;

  return g_strdup (parts[1]);
}

gchar *
sm_range_to_string (const gchar *name, gint first, gint last)
{
  return g_strdup_printf ("%s=%d-%d", name, first, last);
}

/* A clip that keeps its recorded name keeps its rate and looping, and its durations if it is as
 * long as before. */
static gboolean
add_range (SmRecord *record, const SmRecord *recorded, const gchar *range, GError **error)
{
  gint              first, last, cells = sm_grid_count_cells (&record->sheet);
  g_autofree gchar *name = parse_range (range, &first, &last);
  SmClip           *clip;

  if (! name || last < first)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is not a clip. Give a name, then its first and last cell, as in "
                       "“walk=0-7”."),
                    range);
  if (last >= cells)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The clip “%s” ends at cell %d, but the last cell of %d × %d is %d. Check "
                       "the range and the frame size."),
                    name, last, record->sheet.frame_width, record->sheet.frame_height, cells - 1);

  clip = sm_record_add_clip (record, name, 0, TRUE, last - first + 1, first, 0);
  for (guint i = 0; i < recorded->clips->len; i++)
    {
      const SmClip *old = recorded->clips->pdata[i];

      if (g_str_equal (old->name, name))
        {
          clip->fps = old->fps;
          clip->loop = old->loop;
          if (old->frame_count == clip->frame_count)
            sm_clip_copy_durations (clip, old);
        }
    }

  return TRUE;
}

static gboolean
set_looping (SmRecord *record, const gchar *const *play_once, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < record->clips->len; i++)
    {
      SmClip *clip = record->clips->pdata[i];

      clip->loop = ! g_strv_contains (play_once, clip->name);
      g_ptr_array_add (names, (gpointer) clip->name);
    }
  g_ptr_array_add (names, NULL);

  for (gint i = 0; play_once[i]; i++)
    if (*play_once[i] && ! g_strv_contains ((const gchar *const *) names->pdata, play_once[i]))
      {
        g_autofree gchar *list = g_strjoinv (", ", (gchar **) names->pdata);

        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("There is no clip “%s” to play once. The clips are: %s."), play_once[i],
                        list);
      }

  return TRUE;
}

SmRecord *
sm_record_with_clips (const SmRecord *record, const SmClipOptions *options, GError **error)
{
  g_autoptr (SmRecord) copy = sm_record_copy (record);
  gboolean             named = options->ranges && options->ranges[0];

  if (named || record->clips->len == 0 ||
      ! sm_record_clips_fit (record, sm_grid_count_cells (&record->sheet)))
    {
      g_ptr_array_set_size (copy->clips, 0);
      if (copy->yaws->len > 1)
        g_array_set_size (copy->yaws, 0);
    }

  for (gint i = 0; named && options->ranges[i]; i++)
    if (! add_range (copy, record, options->ranges[i], error))
      return NULL;
  if (copy->clips->len == 0)
    sm_record_add_clip (copy, DEFAULT_NAME, 0, TRUE, copy->sheet.frame_count, 0, 0);

  for (guint i = 0; i < copy->clips->len; i++)
    {
      SmClip *clip = copy->clips->pdata[i];

      if (options->fps > 0)
        clip->fps = options->fps;
      else if (clip->fps == 0)
        clip->fps = copy->sheet.fps > 0 ? copy->sheet.fps : DEFAULT_FPS;
    }

  if (options->play_once && options->play_once[0] &&
      ! set_looping (copy, (const gchar *const *) options->play_once, error))
    return NULL;

  return g_steal_pointer (&copy);
}
