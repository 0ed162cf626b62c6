/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/wait.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

/* A shorter wait passes for none, and a bar would only flicker. */
#define PATIENCE (G_TIME_SPAN_SECOND / 3)

/* Each update is a round trip to GIMP, which redraws. */
#define INTERVAL (G_TIME_SPAN_SECOND / 10)

static void
update (gdouble fraction, gpointer data)
{
  SmWait *wait = data;

  if (g_get_monotonic_time () < wait->due)
    return;

  if (! wait->shown)
    gimp_progress_init (_ ("Reading the frames for Live Preview"));
  gimp_progress_update (fraction);
  wait->shown = TRUE;
  wait->due = g_get_monotonic_time () + INTERVAL;
}

void
sm_wait_begin (SmWait *wait)
{
  *wait = (SmWait) { .progress = { .update = update, .data = wait },
                     .due = g_get_monotonic_time () + PATIENCE };
}

void
sm_wait_end (SmWait *wait)
{
  if (wait->shown)
    gimp_progress_end ();
  *wait = (SmWait) { 0 };
}
