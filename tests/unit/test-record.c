/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/record-check.h"
#include "core/document/record.h"

#define WIDTH  128
#define HEIGHT 96
#define SIDE   32

static const gchar *const odd_name = "a\"b\\ {c}\n é 騎士 🛡";

/* Twelve lopsided figures, each a little different. */
static SmRaster *
draw_map (void)
{
  SmRaster *map = sm_raster_new (WIDTH, HEIGHT, SM_DEPTH_U16, NULL);

  for (gint y = 0; y < HEIGHT; y++)
    for (gint x = 0; x < WIDTH; x++)
      {
        gint cell = y / SIDE * 4 + x / SIDE, i = x % SIDE, j = y % SIDE;

        if (j > 2 && j < 27 && i > 2 + cell % 3 && i < 9 + j / 2 + cell / 2)
          sm_raster_set (map, x, y, 1, (gfloat[]) { i / 33.0f, j / 37.0f, 1, 1 });
      }

  return map;
}

static SmRecord *
describe (SmRaster *map)
{
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  SmRecord            *record = sm_record_new (&(SmSheet) { .frame_width = SIDE,
                                                            .frame_height = SIDE,
                                                            .frame_count = 12,
                                                            .supersample = 2,
                                                            .fps = 12.5 });

  record->addressing.encoding = SM_ENCODING_SCALED;
  g_array_append_vals (record->yaws, (gdouble[]) { 0, 90 }, 2);
  sm_record_add_clip (record, odd_name, 7.5, TRUE, 4, 0, 4);
  sm_record_add_clip (record, "hit", 30, FALSE, 2, 8, 2);
  g_array_append_vals (record->key_frames, (gint[]) { 0, 11 }, 2);
  record->has_pivot = TRUE;
  record->pivot_x = 8;
  record->pivot_y = -1.25;
  record->passes = 1 << SM_PASS_DEPTH | 1 << SM_PASS_SHADOW;
  g_ptr_array_add (record->pieces, g_strdup ("Body"));
  g_ptr_array_add (record->pieces, g_strdup (odd_name));
  record->style = g_strdup ("pixel-art");
  g_assert_true (sm_record_take_fingerprint (record, source, NULL));

  return record;
}

static void
test_round_trip (void)
{
  g_autoptr (SmRaster) map = draw_map ();
  g_autoptr (SmRecord) made = describe (map);
  g_autoptr (SmRecord) copy = sm_record_copy (made);
  g_autofree gchar    *text = sm_record_to_string (copy);
  g_auto (GStrv)       lines = g_strsplit (text, "\n", -1);
  g_autofree gchar    *from_windows = g_strjoinv ("\r\n", lines);
  g_autofree gchar    *comment = g_strdup_printf ("By me\n%s\n{ mine }", from_windows);
  g_autoptr (SmRecord) read = sm_record_parse (comment, NULL);
  g_autofree gchar    *again = sm_record_to_string (read);
  const SmClip        *clip = read->clips->pdata[0], *hit = read->clips->pdata[1];

  g_assert_true (g_str_is_ascii (text));
  for (gint i = 0; lines[i]; i++)
    g_assert_cmpuint (strlen (lines[i]), <, 80);
  g_assert_cmpstr (again, ==, text);
  g_assert_cmpstr (read->id, ==, made->id);
  g_assert_cmpstr (clip->name, ==, odd_name);
  g_assert_cmpstr (read->pieces->pdata[1], ==, odd_name);
  g_assert_cmpfloat (clip->fps, ==, 7.5);
  g_assert_true (clip->loop && ! hit->loop);
  g_assert_cmpint (hit->first_cells[1], ==, 10);
  g_assert_cmpfloat (read->pivot_y, ==, -1.25);
  g_assert_cmpuint (read->passes, ==, made->passes);
  g_assert_cmpint (g_array_index (read->key_frames, gint, 1), ==, 11);
}

static void
assert_refused (const gchar *text, const gchar *reason)
{
  g_autoptr (SmReport) report = sm_report_new ();

  g_assert_null (sm_record_parse (text, report));
  g_assert_cmpuint (report->warnings->len, ==, 1);
  g_assert_nonnull (strstr (report->warnings->pdata[0], reason));
}

static void
test_damaged (void)
{
  g_autoptr (SmRaster) map = draw_map ();
  g_autoptr (SmRecord) record = describe (map);
  g_autofree gchar    *text = sm_record_to_string (record);
  const gchar         *faults[] = {
    "\"frame-width\":99",
    "\"supersample\":\"4\"",
    "\"yaws\":[0,null]",
    "\"pivot\":[1]",
    "\"clips\":7",
    "\"clips\":[{\"frame-count\":3,\"first-cells\":[-1]}]",
    "\"frame-width\":4,\"frame-height\":4,\"clips\":[{\"frame-count\":3,\"first-cells\":[2]}]",
    "\"fingerprint\":[8,0,1]",
    "\"fingerprint\":[0,5,1,0,4,1]",
  };

  for (gsize length = strlen (text) - 1; length >= strlen ("skinmap-sheet "); length--)
    {
      text[length] = '\0';
      assert_refused (text, "damaged");
    }

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree gchar *faulty =
          g_strdup_printf ("skinmap-sheet {\"version\":2,\"width\":8,\"height\":8,%s}", faults[i]);

      assert_refused (faulty, "damaged");
    }

  assert_refused ("skinmap-sheet {\"version\":3}", "later version");
  assert_refused ("skinmap-sheet version=7 width=8 height=8", "later version");
}

static SmRecord *
check (SmRecord *record, SmRaster *map)
{
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  SmEdits              edits;

  return sm_record_check (record, source, record->pieces->len, &edits, NULL);
}

static void
test_touched_up (void)
{
  g_autoptr (SmRaster) map = draw_map ();
  g_autoptr (SmRecord) record = describe (map);

  for (gint cell = 0; cell < 12; cell++)
    {
      g_autoptr (SmRaster) edited = draw_map ();
      g_autoptr (SmRecord) kept = NULL;

      for (gint y = 0; y < SIDE; y++)
        memset (sm_raster_at (edited, cell % 4 * SIDE, cell / 4 * SIDE + y), 0,
                SIDE * sm_depth_pixel_size (map->depth));
      kept = check (record, edited);
      g_assert_true (kept == record);
    }
}

static SmRecord *
check_edited (SmDepth depth, gboolean flip_x, gboolean flip_y, gint height)
{
  g_autoptr (SmRaster) map = draw_map ();
  g_autoptr (SmRecord) record = describe (map);
  g_autoptr (SmRaster) edited = sm_raster_new (WIDTH, height, depth, NULL);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < WIDTH; x++)
      {
        gfloat pixel[4];

        sm_raster_get (map, flip_x ? WIDTH - 1 - x : x, flip_y ? HEIGHT - 1 - y : y, 1, pixel);
        sm_raster_set (edited, x, y, 1, pixel);
      }

  return check (record, edited);
}

static void
test_edited (void)
{
  g_autoptr (SmRecord) widened = check_edited (SM_DEPTH_FLOAT, FALSE, FALSE, HEIGHT);
  g_autoptr (SmRecord) narrowed = check_edited (SM_DEPTH_U8, FALSE, FALSE, HEIGHT);
  g_autoptr (SmRecord) cropped = check_edited (SM_DEPTH_U16, FALSE, FALSE, HEIGHT - 1);

  g_assert_cmpint (widened->addressing.encoding, ==, SM_ENCODING_SCALED);
  g_assert_cmpint (narrowed->addressing.encoding, ==, SM_ENCODING_UNKNOWN);
  g_assert_cmpuint (narrowed->clips->len, ==, 2);
  g_assert_cmpint (cropped->sheet.frame_width, ==, SIDE);
  g_assert_cmpuint (cropped->clips->len, ==, 2);
  g_assert_cmpuint (cropped->pieces->len, ==, 2);

  for (gint flips = 1; flips < 4; flips++)
    {
      g_autoptr (SmRecord) flipped = check_edited (SM_DEPTH_U16, flips & 1, flips & 2, HEIGHT);

      g_assert_cmpuint (flipped->clips->len + flipped->yaws->len, ==, 0);
      g_assert_false (flipped->has_pivot);
      g_assert_cmpint (flipped->sheet.frame_width, ==, SIDE);
      g_assert_cmpint (flipped->sheet.supersample, ==, 2);
    }
}

static void
assert_directions (const gdouble *yaws, gint count, const gchar *expected)
{
  g_autoptr (SmRecord) record = sm_record_new (NULL);
  g_autoptr (GString)  names = g_string_new (NULL);

  g_array_append_vals (record->yaws, yaws, count);
  for (gint i = 0; i < count; i++)
    {
      g_autofree gchar *name = sm_record_direction_name (record, i);

      g_string_append_printf (names, "%s ", name);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

/* A model faces +Z. From +X, at yaw 90, that is the screen's left. */
static void
test_directions (void)
{
  assert_directions ((gdouble[]) { 0, 90, 180, 270 }, 4, "s w n e ");
  assert_directions ((gdouble[]) { -45, 45, 135, 585 }, 4, "se sw nw ne ");
  assert_directions ((gdouble[]) { 0, 120, 240 }, 3, "0 1 2 ");
  assert_directions ((gdouble[]) { 0, 360 }, 2, "0 1 ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/record/round-trip", test_round_trip);
  g_test_add_func ("/record/damaged", test_damaged);
  g_test_add_func ("/record/touched-up", test_touched_up);
  g_test_add_func ("/record/edited", test_edited);
  g_test_add_func ("/record/directions", test_directions);

  return g_test_run ();
}
