/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The batch with no GIMP: PNG alone, which needs no codec. */

#include <glib/gstdio.h>
#include <signal.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

#include "core/base/error.h"
#include "core/export/batch/batch.h"
#include "core/lookup/gradient.h"
#include "tests/png-files.h"

#define N_SKINS 21
#define SIDE    96

typedef struct
{
  SmBatchOptions options;
  SmRaster      *skins[N_SKINS];
} Fixture;

/* Skins of several sizes, so that the map needs several plans. */
static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GFile)    home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (SmRaster) map = sm_raster_new (SIDE, SIDE, SM_DEPTH_U8, NULL);
  SmBatchOptions      *options = &fixture->options;

  *options =
      (SmBatchOptions) { g_file_get_child (home, "map.png"), g_file_get_child (home, "skins"), NULL,
                         g_file_get_child (home, "out"), g_strdup ("{skin}.png") };
  sm_lookup_options_init (&options->pipeline.lookup);
  sm_gradient_fill (map, 0, SIDE, SM_ORIGIN_TOP_LEFT);
  save_png (options->maps, map);

  for (gint i = 0; i < N_SKINS; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("%02d.png", i);
      g_autoptr (GFile) file = g_file_get_child (options->skins, name);
      SmRaster         *skin = sm_raster_new (SIDE, SIDE + i % 7, i % 2, NULL);

      for (gsize byte = 0; byte < sm_raster_size (skin); byte++)
        skin->data[byte] = g_random_int ();
      save_png (file, skin);
      fixture->skins[i] = skin;
    }
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  for (gint i = 0; i < N_SKINS; i++)
    sm_raster_unref (fixture->skins[i]);
  g_object_unref (fixture->options.maps);
  g_object_unref (fixture->options.skins);
  g_object_unref (fixture->options.output);
  g_free (fixture->options.name_pattern);
}

static void
test_results (Fixture *fixture, gconstpointer data)
{
  gint written = 0;

  g_assert_true (sm_batch_run (&fixture->options, NULL, &written, NULL, NULL, NULL));
  g_assert_cmpint (written, ==, N_SKINS);

  for (gint i = 0; i < N_SKINS; i++)
    {
      g_autofree gchar    *name = g_strdup_printf ("%02d.png", i);
      g_autoptr (GFile)    file = g_file_get_child (fixture->options.output, name);
      g_autoptr (SmRaster) result = load_png (file);

      g_assert_cmpint (result->height, ==, SIDE);
      g_assert_cmpmem (result->data, sm_raster_size (result), fixture->skins[i]->data,
                       SIDE * sm_raster_stride (fixture->skins[i]));
    }
}

/* A limit on the size of files, between that of the 8-bit and the 16-bit results, stands in. */
static void
test_full_disk (Fixture *fixture, gconstpointer data)
{
#ifdef G_OS_UNIX
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir)   output = NULL;
  struct rlimit      usual;
  gint               written = 0, present = 0;

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit) { 6 * SIDE * SIDE, usual.rlim_max });
  sm_batch_run (&fixture->options, NULL, &written, NULL, NULL, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_error (error, SM_ERROR, SM_ERROR_INPUT);
  g_assert_nonnull (strstr (error->message, "“19.png” cannot be written"));

  output = g_dir_open (g_file_peek_path (fixture->options.output), 0, NULL);
  while (g_dir_read_name (output))
    present++;
  g_assert_cmpint (present, ==, 11);

  fixture->options.existing = SM_EXISTING_SKIP;
  g_assert_true (sm_batch_run (&fixture->options, NULL, &written, NULL, NULL, NULL));
  g_assert_cmpint (written, ==, 10);
#else
  g_test_skip ("Needs setrlimit()");
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_random_set_seed (3);
  g_test_add ("/batch/results", Fixture, NULL, set_up, test_results, tear_down);
  g_test_add ("/batch/full-disk", Fixture, NULL, set_up, test_full_disk, tear_down);

  return g_test_run ();
}
