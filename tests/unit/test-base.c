/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/raster.h"
#include "core/base/report.h"
#include "core/document/record.h"
#include "core/io/draft.h"

static void
count_visit (gint index, gpointer visits)
{
  g_atomic_int_inc (&((gint *) visits)[index]);
}

static void
visit_ten (gint index, gpointer visits)
{
  sm_parallel_for (10, count_visit, (gint *) visits + 10 * index);
}

static void
test_parallel (void)
{
  gint visits[1000] = { 0 };

  sm_parallel_for (100, visit_ten, visits);
  for (gint i = 0; i < 1000; i++)
    g_assert_cmpint (visits[i], ==, 1);
}

static void
test_crop (void)
{
  g_autoptr (SmRaster) raster = sm_raster_new (2, 1, SM_DEPTH_U8, NULL);
  g_autoptr (SmRaster) crop = NULL;
  const guint8         expected[] = { 255, 128, 0, 255, 0, 0, 0, 0 };

  sm_raster_set (raster, 1, 0, 1, (gfloat[]) { 2, 0.5f, -1, 1 });
  crop = sm_raster_crop (raster, &(SmRect) { 1, 0, 2, 1 }, NULL);
  g_assert_cmpmem (crop->data, sm_raster_size (crop), expected, sizeof expected);
}

static void
test_report (void)
{
  g_autoptr (SmReport) report = sm_report_new ();
  g_autofree gchar    *text = NULL;

  sm_report_warn (report, "%d%%", 5);
  sm_report_note (report, "found");
  sm_report_note (report, "found");
  text = sm_report_to_string (report);
  g_assert_cmpstr (text, ==, "found\nWarning: 5%");
}

static void
test_file (void)
{
  g_autofree gchar  *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GFile)  file = g_file_new_build_filename (folder, "a.b.png", NULL);
  g_autoptr (GFile)  below_file = g_file_get_child (file, "c.png");
  g_autofree gchar  *stem = sm_file_display_stem (file);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (stem, ==, "a.b");
  g_assert_true (sm_file_replace (file, "x", 1, NULL));
  g_assert_false (sm_file_replace (below_file, "x", 1, &error));
  g_assert_error (error, SM_ERROR, SM_ERROR_OUTPUT);
  g_assert_true (g_file_delete (file, NULL, NULL));
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

static void
test_sheet (void)
{
  g_autoptr (SmRecord) record =
      sm_record_parse ("skinmap-sheet version=1 width=640 height=256 frame-width=160 "
                       "frame-height=128 frame-count=7 supersample=4 fps=12.5",
                       NULL);

  g_assert_cmpint (record->sheet.frame_width, ==, 160);
  g_assert_cmpfloat (record->sheet.fps, ==, 12.5);
  g_assert_null (sm_record_parse ("Created with GIMP", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/parallel", test_parallel);
  g_test_add_func ("/base/crop", test_crop);
  g_test_add_func ("/base/report", test_report);
  g_test_add_func ("/base/file", test_file);
  g_test_add_func ("/base/sheet", test_sheet);

  return g_test_run ();
}
