/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "core/document/clock.h"

/* The frames shown halfway through each step from @start on, as digits. */
static void
assert_plays (const SmClock *clock, gint start, const gchar *expected)
{
  g_autoptr (GString) played = g_string_new (NULL);

  for (gint i = 0; expected[i]; i++)
    g_string_append_printf (played, "%d", sm_clock_frame (clock, start + i + 0.5));
  g_assert_cmpstr (played->str, ==, expected);
}

static void
assert_blend (const SmClock *clock, gdouble elapsed, gint from, gint to, gdouble blend)
{
  SmFrameBlend frames = sm_clock_blend (clock, elapsed);

  g_assert_cmpint (frames.from, ==, from);
  g_assert_cmpint (frames.to, ==, to);
  g_assert_cmpfloat_with_epsilon (frames.blend, blend, 1e-9);
}

static void
test_loop (void)
{
  SmClock clock = { .frame_count = 8, .start = 2, .end = 4 };

  assert_plays (&(SmClock) { .frame_count = 4 }, 0, "012301230");
  assert_plays (&clock, -4, "42342342");
  assert_blend (&clock, 1.25, 3, 4, 0.25);
  assert_blend (&clock, 2.75, 4, 2, 0.75);
  assert_blend (&clock, -1e-300, 2, 3, 0);
}

static void
test_ping_pong (void)
{
  SmClock clock = { .frame_count = 8, .mode = SM_PLAY_PING_PONG, .start = 1, .end = 4 };

  assert_plays (&clock, 0, "1234321234");
  assert_blend (&clock, 3, 4, 4, 0);
  assert_blend (&clock, 3.25, 3, 4, 0.75);
}

static void
test_scrub (void)
{
  SmClock clock = { .frame_count = 5, .mode = SM_PLAY_SCRUB, .scrub = 0.4 };

  assert_plays (&clock, 0, "222");
  assert_blend (&clock, 7, 1, 2, 0.6);
  clock.scrub = 1;
  assert_blend (&clock, 7, 4, 4, 0);
}

static void
test_rate (void)
{
  g_assert_cmpfloat (sm_clock_rate (&(SmClock) { .speed = 2 }), ==, 60);
  g_assert_cmpfloat (sm_clock_rate (&(SmClock) { .fps = 12, .speed = -0.5 }), ==, -6);
}

static void
test_odd_ranges (void)
{
  assert_plays (&(SmClock) { .frame_count = 1, .mode = SM_PLAY_PING_PONG }, 0, "000");
  assert_plays (&(SmClock) { .frame_count = 4, .start = 2 }, 0, "2323");
  assert_plays (&(SmClock) { .frame_count = 4, .start = 2, .end = 1 }, 0, "222");
  assert_plays (&(SmClock) { .frame_count = 3, .start = -5, .end = 99 }, 0, "0120");
  assert_blend (&(SmClock) { .frame_count = 3 }, NAN, 0, 1, 0);
  assert_blend (&(SmClock) { .frame_count = 3 }, INFINITY, 0, 1, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clock/loop", test_loop);
  g_test_add_func ("/clock/ping-pong", test_ping_pong);
  g_test_add_func ("/clock/scrub", test_scrub);
  g_test_add_func ("/clock/rate", test_rate);
  g_test_add_func ("/clock/odd-ranges", test_odd_ranges);

  return g_test_run ();
}
