/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/wait.h"

#include <libgimp/gimp.h>

/* Each update is a round trip to GIMP, which redraws. */
#define INTERVAL (G_TIME_SPAN_SECOND / 10)

static void
update (gdouble fraction, gpointer data)
{
  SmWait *wait = data;

  if (g_get_monotonic_time () < wait->due)
    return;

  if (! wait->shown)
    gimp_progress_init (wait->text);
  gimp_progress_update (fraction);
  wait->shown = TRUE;
  wait->due = g_get_monotonic_time () + INTERVAL;
}

void
sm_wait_begin (SmWait *wait, const gchar *text, GTimeSpan patience)
{
  *wait = (SmWait) { { .update = update, .data = wait }, text, g_get_monotonic_time () + patience };
  update (0, wait);
}

void
sm_wait_end (SmWait *wait)
{
  if (wait->shown)
    gimp_progress_end ();
  *wait = (SmWait) { 0 };
}
