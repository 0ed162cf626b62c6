/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>

#include "core/io/output-set.h"
#include "core/io/truncation.h"
#include "tests/png-files.h"

static GFile *
in_home (const gchar *name)
{
  return g_file_new_build_filename (g_get_home_dir (), name, NULL);
}

static void
assert_holds (const gchar *name, const gchar *expected)
{
  g_autoptr (GFile) file = in_home (name);
  g_autofree gchar *text = NULL;

  g_file_get_contents (g_file_peek_path (file), &text, NULL, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_drafts_of_one_name (void)
{
  g_autoptr (GFile)   file = in_home ("a.txt");
  g_autoptr (SmDraft) first = sm_draft_new (file, NULL);
  g_autoptr (SmDraft) second = sm_draft_new (file, NULL);

  g_assert_true (sm_draft_write (first, "first", 5, NULL));
  g_assert_true (sm_draft_write (second, "sec", 3, NULL));
  g_assert_true (sm_draft_commit (first, NULL));
  assert_holds ("a.txt", "first");

  g_assert_true (sm_draft_write (second, "ond", 3, NULL));
  g_assert_true (sm_draft_commit (second, NULL));
  assert_holds ("a.txt", "second");
}

static void
set_age (GFile *file, GTimeSpan age)
{
  g_assert_true (g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED,
                                              (g_get_real_time () - age) / G_USEC_PER_SEC,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

/* A folder is swept only once in a run, so each case has its own. */
static void
test_only_old_drafts_are_swept (void)
{
  static const struct
  {
    gboolean is_draft;
    gint     hours;
    gboolean stays;
  } cases[] = { { TRUE, 23, TRUE }, { TRUE, 25, FALSE }, { FALSE, 25, TRUE } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GFile)   elsewhere = in_home ("a.txt");
      g_autoptr (SmDraft) draft = sm_draft_new (elsewhere, NULL);
      g_autofree gchar   *name = g_file_get_basename (sm_draft_get_file (draft));
      g_autofree gchar   *number = g_strdup_printf ("%u", i);
      g_autoptr (GFile)   folder = in_home (number);
      g_autoptr (GFile)   left =
          g_file_get_child (folder, cases[i].is_draft ? name : ".skinmap-notes");
      g_autoptr (GFile) next = g_file_get_child (folder, "b.txt");

      g_assert_true (g_file_make_directory (folder, NULL, NULL));
      g_assert_true (g_file_set_contents (g_file_peek_path (left), "half", -1, NULL));
      set_age (left, cases[i].hours * G_TIME_SPAN_HOUR);
      g_assert_true (sm_file_replace (next, "new", 3, NULL));
      g_assert_cmpint (g_file_query_exists (left, NULL), ==, cases[i].stays);
    }
}

/* A set of ".a" and ".b", both holding @text, that is ready to commit. */
static SmOutputSet *
fill_set (const gchar *text)
{
  g_autoptr (GFile)     folder = in_home (".");
  g_autoptr (GPtrArray) endings = g_ptr_array_new ();
  SmOutputSet          *set;

  g_ptr_array_add (endings, (gpointer) ".a");
  g_ptr_array_add (endings, (gpointer) ".b");
  set = sm_output_set_new (
      &(SmOutputPlan) {
          .folder = folder, .name = "герой 1", .suffix = "+", .note = ".txt", .endings = endings },
      NULL, NULL);
  for (guint i = 0; i < endings->len; i++)
    g_assert_true (sm_output_set_write (set, endings->pdata[i], text, strlen (text), NULL));

  return set;
}

/* A folder in a file's place stands in for a file that Windows has locked. */
static void
test_set_that_fails_halfway (gconstpointer ending)
{
  g_autoptr (SmOutputSet) failing = fill_set ("old");
  g_autoptr (SmOutputSet) next = NULL;
  g_autoptr (GFile)       obstacle = sm_output_set_get_file (failing, ending);

  g_assert_true (g_file_make_directory (obstacle, NULL, NULL));
  g_assert_false (sm_output_set_commit (failing, NULL, NULL));
  g_assert_true (g_file_delete (obstacle, NULL, NULL));

  next = fill_set ("new");
  g_assert_true (sm_output_set_commit (next, NULL, NULL));
  assert_holds ("герой 1.a", "new");
  assert_holds ("герой 1.b", "new");
}

static void
test_edit_of_the_same_length (void)
{
  g_autoptr (SmOutputSet) first = fill_set ("old");
  g_autoptr (SmOutputSet) next = NULL;
  g_autoptr (GFile)       edited = sm_output_set_get_file (first, ".b");

  g_assert_true (sm_output_set_commit (first, NULL, NULL));
  g_assert_true (sm_file_replace (edited, "own", 3, NULL));

  next = fill_set ("new");
  g_assert_true (sm_output_set_commit (next, NULL, NULL));
  assert_holds ("герой 1.a", "old");
  assert_holds ("герой 1.b", "own");
  assert_holds ("герой 1+.b", "new");
}

/* libpng reads back what is written without it, and no part of that passes for the whole. */
static void
test_png (void)
{
  for (gint round = 0; round < 16; round++)
    {
      gint                 width = round < 4 ? 1 + round : g_random_int_range (1, 400);
      g_autoptr (GFile)    file = in_home ("a.png");
      g_autoptr (SmRaster) picture =
          sm_raster_new (width, g_random_int_range (1, 300), round % 2, NULL);
      g_autoptr (SmDraft)     draft = sm_draft_new (file, NULL);
      g_autoptr (SmPngWriter) writer = sm_png_writer_new (
          draft, width, picture->height, picture->depth, round / 2 % 2, "words", NULL);
      g_autoptr (SmRaster) loaded = NULL;
      g_autoptr (GBytes)   whole = NULL, cut = NULL;
      g_autofree gchar    *comment = NULL;

      for (gsize i = 0; i < sm_raster_size (picture); i++)
        picture->data[i] = g_random_int () >> (round < 8 ? 24 : 30);
      g_assert_true (sm_png_writer_write (writer, picture, NULL) && sm_draft_commit (draft, NULL));

      loaded = load_png (file);
      comment = sm_png_read_comment (file);
      g_assert_cmpmem (loaded->data, sm_raster_size (loaded), picture->data,
                       sm_raster_size (picture));
      g_assert_cmpstr (comment, ==, "words");

      whole = sm_file_read_start (file, G_MAXSIZE);
      cut = sm_file_read_start (file, g_random_int_range (4, (gint) g_bytes_get_size (whole) - 4));
      g_assert_false (sm_image_is_truncated (whole, NULL));
      g_assert_true (sm_image_is_truncated (cut, NULL));
    }
}

/* Under the sanitizers, this finds a walk that leaves its file. */
static void
test_noise_after_a_mark (void)
{
  static const gchar *const marks[] = { "BM",           "DDS ",          "v/1\x01", "GIF8",
                                        "\xff\xd8\xff", "\x89PNG",       "qoif",    "II*",
                                        "RIFF",         "gimp xcf v011", "" };

  for (gsize round = 0; round < 20000; round++)
    {
      const gchar       *mark = marks[round % G_N_ELEMENTS (marks)];
      gsize              size = strlen (mark) + g_random_int_range (1, 200);
      guint8            *data = g_malloc (size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
      gboolean           truncated;

      for (gsize i = 0; i < size; i++)
        data[i] = i <= strlen (mark)    ? (guint8) mark[i]
                  : g_random_boolean () ? 0
                                        : g_random_int () >> g_random_int_range (24, 32);

      /* No format's header fits in so few bytes. */
      truncated = sm_image_is_truncated (bytes, "a.tga");
      g_assert_true (truncated || size > 5 || ! *mark || *mark == '\xff');
    }
}

static void
test_long_report (void)
{
  g_autoptr (SmReport) report = sm_report_new ();
  g_autofree gchar    *text = NULL;
  g_auto (GStrv)       lines = NULL;

  for (gint i = 0; i < 2000; i++)
    sm_report_note (report, "File %d.", i % 1000);
  sm_report_note (report, "Done.");
  text = sm_report_to_string (report);
  lines = g_strsplit (text, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 22);
  g_assert_cmpstr (lines[19], ==, "File 19.");
  g_assert_cmpstr (lines[20], ==, "…and 980 more like that.");
  g_assert_cmpstr (lines[21], ==, "Done.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_random_set_seed (5);
  g_test_add_func ("/io/drafts-of-one-name", test_drafts_of_one_name);
  g_test_add_func ("/io/only-old-drafts-are-swept", test_only_old_drafts_are_swept);
  g_test_add_data_func ("/io/set-fails-at-a", ".a", test_set_that_fails_halfway);
  g_test_add_data_func ("/io/set-fails-at-b", ".b", test_set_that_fails_halfway);
  g_test_add_func ("/io/edit-of-the-same-length", test_edit_of_the_same_length);
  g_test_add_func ("/io/png", test_png);
  g_test_add_func ("/io/noise-after-a-mark", test_noise_after_a_mark);
  g_test_add_func ("/io/long-report", test_long_report);

  return g_test_run ();
}
