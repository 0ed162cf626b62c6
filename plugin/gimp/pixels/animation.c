/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/animation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/image-files.h"

/* In milliseconds. GIF counts in hundredths, and browsers slow down anything shorter than two. */
#define GIF_TICK       10
#define SHORTEST_DELAY 20
#define LONGEST_DELAY  60000

/* Each delay makes up for the rounding of those before it, which add up to @ticks. */
static gint
take_delay (const SmClock *clock, gint frame, gint tick, gdouble *ticks)
{
  gdouble milliseconds = 1000 * sm_clock_hold (clock, frame) / fabs (sm_clock_rate (clock));
  gdouble before = *ticks;

  *ticks += CLAMP (milliseconds, SHORTEST_DELAY, LONGEST_DELAY) / tick;

  return tick * (gint) (round (*ticks) - round (before));
}

static void
add_frame (GimpImage *image, SmRaster *pixels, gint delay)
{
  g_autofree gchar *name = g_strdup_printf ("(%dms) (replace)", delay);

  sm_image_insert_above (image, sm_layer_new_color (image, name, 0, 0, pixels, NULL), NULL);
}

gboolean
sm_animation_save (GFile          *file,
                   const SmClock  *clock,
                   SmDrawFrameFunc draw,
                   gpointer        data,
                   GError        **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  gboolean          gif = sm_has_extension (name, "gif");
  SmClock           playing = *clock;
  gboolean          done = TRUE;
  GimpImage        *image = NULL;
  gdouble           ticks = 0;
  gint              count;

  if (playing.mode == SM_PLAY_SCRUB)
    playing.mode = SM_PLAY_LOOP;
  if (playing.speed == 0)
    playing.speed = 1;
  count = sm_clock_period (&playing);

  if (! gif && ! sm_has_extension (name, "webp"))
    return sm_fail (error, SM_ERROR_OUTPUT, _ ("The name “%s” must end in .gif or .webp."), name);
  if (count > SM_ANIMATION_MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("At most %d frames can be saved. Check the frame size, or play fewer."),
                    SM_ANIMATION_MAX_FRAMES);

  for (gint i = 0; done && i < count; i++)
    {
      gint                 frame = sm_clock_frame (&playing, playing.speed > 0 ? i : -1 - i);
      g_autoptr (SmRaster) pixels = draw (frame, data, error);

      done = pixels != NULL;
      if (done && ! image)
        image = sm_image_new (pixels->width, pixels->height, SM_DEPTH_U8, FALSE);
      if (done)
        add_frame (image, pixels, take_delay (&playing, frame, gif ? GIF_TICK : 1, &ticks));
    }
  done = done && sm_image_export (image, file, TRUE, error);
  g_clear_pointer (&image, gimp_image_delete);

  return done;
}
