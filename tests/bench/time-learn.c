/* SPDX-License-Identifier: GPL-3.0-or-later */

/* time-learn COPIES SHEET.png...
 *
 * Learns from 8-bit sheets, and from COPIES of them one below another, with 12 keys of its own
 * choosing. */

#include <stdio.h>
#include <sys/resource.h>

#include "core/io/png.h"
#include "core/paint/learn/learn.h"

#define KEYS 12

static void
add_sheet (SmExamples *examples, const gchar *path, gint copies)
{
  g_autoptr (GError)      error = NULL;
  g_autoptr (GFile)       file = g_file_new_for_commandline_arg (path);
  g_autoptr (SmPngReader) reader = sm_png_reader_new (file, &error);
  g_autoptr (SmRaster)    sheet = reader ? sm_png_reader_load (reader, &error) : NULL;
  g_autoptr (SmRaster)    tiled = NULL;

  if (! sheet)
    g_error ("%s", error->message);

  tiled = sm_raster_new (sheet->width, copies * sheet->height, SM_DEPTH_U8, NULL);
  for (gint i = 0; i < copies; i++)
    memcpy (sm_raster_at (tiled, 0, i * sheet->height), sheet->data, sm_raster_size (sheet));
  sm_examples_add (examples, path, tiled, 0, 0, FALSE, &error);
  g_assert_no_error (error);
}

/* Returns the processor's seconds. */
static gdouble
time_learning (gchar **paths, gint copies)
{
  g_autoptr (SmExamples) examples = sm_examples_new ();
  g_autoptr (GError)     error = NULL;
  g_autofree gchar      *no_keys = g_strdup ("");
  g_auto (SmLearned)     learned = { 0 };
  SmLearnOptions         options = { .key_frames = no_keys, .key_count = KEYS, .mirror = TRUE };
  clock_t                start = clock ();
  gint64                 wall = g_get_monotonic_time ();
  struct rusage          usage;
  gdouble                seconds;

  for (gint i = 0; paths[i]; i++)
    add_sheet (examples, paths[i], copies);
  if (sm_examples_cut (examples, 0, 0, NULL, &error))
    sm_learn (&learned, examples, &options, NULL, NULL, &error);
  g_assert_no_error (error);

  seconds = (gdouble) (clock () - start) / CLOCKS_PER_SEC;
  getrusage (RUSAGE_SELF, &usage);
  printf ("%u frames: %.1f s, %.1f s of processor time, %ld MiB at most\n", examples->frames->len,
          (gdouble) (g_get_monotonic_time () - wall) / G_USEC_PER_SEC, seconds,
          usage.ru_maxrss / 1024);

  return seconds;
}

int
main (int argc, char **argv)
{
  gint    copies = argc > 2 ? (gint) g_ascii_strtoll (argv[1], NULL, 10) : 0;
  gdouble once;

  if (copies < 1)
    g_error ("Usage: time-learn COPIES SHEET.png...");

  once = time_learning (argv + 2, 1);
  if (copies > 1)
    printf ("%d times the frames cost %.1f times as much\n", copies,
            time_learning (argv + 2, copies) / once);

  return 0;
}
