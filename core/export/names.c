/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/names.h"

#include "core/io/file.h"

void
sm_names_clear (SmNames *names)
{
  g_clear_pointer (&names->taken, g_hash_table_unref);
}

static gchar *
make_key (const SmNames *names, const gchar *name, const gchar *ending)
{
  g_autofree gchar *whole = g_strconcat (name, ending, NULL);

  return names->for_files ? sm_file_name_key (whole) : g_steal_pointer (&whole);
}

static gboolean
try_to_claim (SmNames *names, const gchar *name, const gchar *const *endings)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (keys, make_key (names, name, ""));
  for (gint i = 0; endings && endings[i]; i++)
    g_ptr_array_add (keys, make_key (names, name, endings[i]));

  for (guint i = 0; i < keys->len; i++)
    if (g_hash_table_contains (names->taken, keys->pdata[i]))
      return FALSE;

  for (guint i = 0; i < keys->len; i++)
    g_hash_table_add (names->taken, g_steal_pointer (&keys->pdata[i]));

  return TRUE;
}

gchar *
sm_names_claim (SmNames *names, const gchar *wanted, const gchar *const *endings)
{
  gchar *name = g_strdup (wanted);

  if (! names->taken)
    names->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (gint number = 2; ! try_to_claim (names, name, endings); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%d", wanted, number);
    }

  return name;
}

gchar *
sm_to_ascii_word (const gchar *text)
{
  g_autofree gchar *plain = g_str_to_ascii (text, "C");

  return g_strcanon (g_steal_pointer (&plain), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}
