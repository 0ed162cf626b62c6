/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Stands in for libFuzzer with any compiler. Feeds a target each file in a folder: whole, cut
 * short, and with bytes changed by a seeded rule.
 *
 * Usage: replay-NAME FOLDER */

#include <glib.h>

#define N_CUTS    16
#define N_CHANGES 150

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* In a block of its own size, so that a sanitizer sees a read past its end. */
static void
feed (const guint8 *data, gsize size, GRand *changes)
{
  g_autofree guint8 *copy = g_memdup2 (data, size);

  for (gint i = 0; changes && size > 0 && i < 3; i++)
    {
      guint8 *byte = &copy[g_rand_int_range (changes, 0, size)];

      /* A digit for a digit keeps JSON whole, and so reaches further. */
      *byte = g_ascii_isdigit (*byte)   ? g_rand_int_range (changes, '0', '9' + 1)
              : g_ascii_isprint (*byte) ? *byte
                                        : g_rand_int_range (changes, 0, 256);
    }

  LLVMFuzzerTestOneInput (copy, size);
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) folder = argc == 2 ? g_dir_open (argv[1], 0, NULL) : NULL;
  const gchar     *name;
  gint             n_files = 0;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  for (; folder && (name = g_dir_read_name (folder)); n_files++)
    {
      g_autofree gchar  *path = g_build_filename (argv[1], name, NULL);
      g_autoptr (GRand)  changes = g_rand_new_with_seed (1);
      g_autofree guint8 *data = NULL;
      gsize              size;

      g_print ("%s\n", name);
      if (! g_file_get_contents (path, (gchar **) &data, &size, NULL))
        return 1;

      for (gint i = 1; i <= N_CUTS; i++)
        feed (data, size * i / N_CUTS, NULL);
      for (gint i = 0; i < N_CHANGES; i++)
        feed (data, size, changes);
    }

  return n_files == 0;
}
