/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/key-list.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

static gboolean
parse_cell (const gchar *digits, const SmExamples *examples, gint *cell, GError **error)
{
  gint    cells = sm_grid_count_cells (&examples->sheet);
  guint64 number = 0;

  if (! g_ascii_string_to_unsigned (digits, 10, 0, cells - 1, &number, NULL))
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("Key frame %s is out of range: the sheet has frames 0 to %d. Correct the key "
           "frames or the frame size."),
        digits, cells - 1);
  *cell = (gint) number;

  return TRUE;
}

static gboolean
mark_range (const gchar *word, const SmExamples *examples, guint8 *is_key, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (word, "-", 2);
  gint           first = 0, last = 0, drawn = 0;

  if (! g_regex_match_simple ("^[0-9]+(-[0-9]+)?$", word, 0, 0))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is not a key frame. Give numbers and ranges, such as 0,9,72-80."),
                    word);
  if (! parse_cell (ends[0], examples, &first, error) ||
      ! parse_cell (ends[1] ? ends[1] : ends[0], examples, &last, error))
    return FALSE;

  for (gint cell = MIN (first, last); cell <= MAX (first, last); cell++)
    {
      const SmExample *small = sm_examples_find_too_small (examples, cell);

      if (! examples->items[0].drawn[cell])
        continue;
      if (small)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("“%s” is too small to hold key frame %d. Choose keys that it has, or "
                           "leave it out."),
                        small->name, cell);
      is_key[cell] = TRUE;
      drawn++;
    }

  return drawn > 0 ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("Key frame %s is empty in “%s”. Choose a frame that is drawn; they count from "
                     "0, row by row."),
                  word, examples->items[0].name);
}

GArray *
sm_key_list_parse (const gchar *text, const SmExamples *examples, GError **error)
{
  g_autoptr (GRegex) dash = g_regex_new ("\\s*[-–]\\s*", 0, 0, NULL);
  g_autofree gchar  *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar  *tight = g_regex_replace_literal (dash, valid, -1, 0, "-", 0, NULL);
  g_auto (GStrv)     words = g_strsplit_set (tight, ",; \t\r\n", -1);
  g_autofree guint8 *is_key = g_new0 (guint8, examples->sheet.frame_count);
  GArray            *keys;

  for (gint i = 0; words[i]; i++)
    if (*words[i] && ! mark_range (words[i], examples, is_key, error))
      return NULL;

  keys = g_array_new (FALSE, FALSE, sizeof (gint));
  for (gint cell = 0; cell < examples->sheet.frame_count; cell++)
    if (is_key[cell])
      g_array_append_val (keys, cell);

  return keys;
}

gchar *
sm_key_list_to_string (const GArray *keys)
{
  GString *text = g_string_new (NULL);

  for (guint first = 0, last = 0; first < keys->len; first = ++last)
    {
      while (last + 1 < keys->len &&
             g_array_index (keys, gint, last + 1) == g_array_index (keys, gint, last) + 1)
        last++;

      g_string_append_printf (text, "%s%d", first ? ", " : "", g_array_index (keys, gint, first));
      if (last > first)
        g_string_append_printf (text, "-%d", g_array_index (keys, gint, last));
    }

  return g_string_free (text, FALSE);
}

gchar *
sm_key_list_from_outfits (const SmExamples *examples)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < examples->frames->len; i++)
    {
      gint     cell = g_array_index (examples->frames, gint, i);
      gboolean drawn = FALSE;

      for (gint outfit = 1; outfit < examples->count; outfit++)
        drawn |= examples->items[outfit].drawn[cell];
      if (drawn && ! sm_examples_find_too_small (examples, cell))
        g_array_append_val (frames, cell);
    }

  return frames->len > 0 && frames->len < examples->frames->len ? sm_key_list_to_string (frames)
                                                                : NULL;
}
