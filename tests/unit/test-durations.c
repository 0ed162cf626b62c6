/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/playlist.h"
#include "core/document/ranges.h"
#include "core/document/renumber.h"

static SmRecord *
make_record (void)
{
  SmRecord *record = sm_record_new (&(SmSheet) {
      .width = 32, .height = 8, .frame_width = 8, .frame_height = 8, .frame_count = 4 });

  sm_clip_set_durations (sm_record_add_clip (record, "chop", 0, FALSE, 4, 0, 0),
                         (gint[]) { 142, 302, 36, 320 });

  return record;
}

static void
assert_lasts (const SmRecord *record, const gchar *expected)
{
  const SmClip       *clip = record->clips->pdata[0];
  g_autoptr (GString) text = g_string_new (NULL);

  for (gint i = 0; i < clip->frame_count; i++)
    g_string_append_printf (text, "%s%d", i > 0 ? " " : "", sm_clip_milliseconds (clip, i));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_stored (void)
{
  g_autoptr (SmRecord) made = make_record ();
  g_autoptr (SmRecord) copy = sm_record_copy (made);
  g_autofree gchar    *text = sm_record_to_string (copy);
  g_autoptr (SmRecord) read = sm_record_parse (text, NULL);

  assert_lasts (read, "142 302 36 320");
  g_assert_cmpfloat (((SmClip *) read->clips->pdata[0])->fps, ==, 5);
}

static void
test_damaged (void)
{
  const gchar *lists[] = { "[10,20]", "[10]", "[10,0]", "[10,70000]", "[10,\"20\"]", "7" };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autofree gchar *text = g_strdup_printf (
          "skinmap-sheet {\"version\":2,\"width\":8,\"height\":8,\"clips\":[{\"fps\":5,"
          "\"frame-count\":2,\"first-cells\":[0],\"durations\":%s}]}",
          lists[i]);
      g_autoptr (SmRecord) record = sm_record_parse (text, NULL);

      g_assert_cmpint (record != NULL, ==, i == 0);
    }
}

static void
test_edited (void)
{
  g_autoptr (SmRecord) record = make_record ();
  g_autoptr (SmRecord) faster = sm_record_with_clips (record, &(SmClipOptions) { .fps = 10 }, NULL);

  assert_lasts (faster, "71 151 18 160");
  sm_record_renumber (record, (gint[]) { 0, 2, 3 }, 3, NULL);
  assert_lasts (record, "142 36 320");
}

static void
test_played (void)
{
  g_autoptr (SmRecord) record = make_record ();
  SmPlaylist           playlist;
  SmClock              clock;
  const struct
  {
    gdouble seconds;
    gint    frame;
  } moments[] = { { 0.141, 0 }, { 0.143, 1 }, { 0.443, 1 },  { 0.445, 2 }, { 0.479, 2 },
                  { 0.481, 3 }, { 0.801, 0 }, { -0.319, 3 }, { -0.321, 2 } };

  g_assert_true (sm_playlist_of_clip (&playlist, record, "", "", NULL));
  clock = sm_playlist_clock (&playlist);
  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      gdouble halfway = sm_clock_advance (&clock, 0, moments[i].seconds / 2);
      gdouble elapsed = sm_clock_advance (&clock, halfway, moments[i].seconds / 2);

      g_assert_cmpint (sm_clock_frame (&clock, elapsed), ==, moments[i].frame);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/durations/stored", test_stored);
  g_test_add_func ("/durations/damaged", test_damaged);
  g_test_add_func ("/durations/edited", test_edited);
  g_test_add_func ("/durations/played", test_played);

  return g_test_run ();
}
