/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/animation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/base/file.h"
#include "plugin/destination.h"
#include "plugin/pixels.h"

/* In milliseconds. GIF counts in hundredths, and browsers slow down anything shorter than two. */
#define GIF_TICK       10
#define SHORTEST_DELAY 20
#define LONGEST_DELAY  60000

/* Each delay makes up for the rounding of those before it. */
static gint
delay_of (gint index, gdouble fps, gint tick)
{
  gdouble ticks = CLAMP (1000 / fps, SHORTEST_DELAY, LONGEST_DELAY) / tick;

  return tick * (gint) (round ((index + 1) * ticks) - round (index * ticks));
}

static gboolean
add_frame (GimpImage      *image,
           const SmRaster *sprites,
           const SmRect   *rect,
           gint            delay,
           GError        **error)
{
  g_autoptr (SmRaster) pixels = sm_raster_crop (sprites, rect, error);
  g_autofree gchar    *name = g_strdup_printf ("(%dms) (replace)", delay);
  GimpLayer           *layer;

  if (! pixels)
    return FALSE;

  layer = sm_layer_new (image, name, &(SmRect) { 0, 0, rect->width, rect->height });
  sm_pixels_write_color (GIMP_DRAWABLE (layer), pixels, NULL);
  sm_image_insert_above (image, layer, NULL);

  return TRUE;
}

static gboolean
export_image (GimpImage *image, gboolean gif, GFile *file, GError **error)
{
  GimpProcedure *exporter =
      gimp_pdb_lookup_procedure (gimp_get_pdb (), gif ? "file-gif-export" : "file-webp-export");
  g_autoptr (SmDraft)             draft = NULL;
  g_autoptr (GimpProcedureConfig) config = NULL;
  g_autofree gchar               *name = sm_file_display_name (file);
  GimpValueArray                 *values;
  GimpPDBStatusType               status;

  if (! exporter)
    return sm_fail (error, SM_ERROR_OUTPUT,
                    _ ("This GIMP has no exporter for “%s”. Choose the other format."), name);

  draft = sm_draft_new (file, error);
  if (! draft)
    return FALSE;

  config = gimp_procedure_create_config (exporter);
  g_object_set (config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file",
                sm_draft_get_file (draft), NULL);
  if (gif)
    {
      gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_GENERATE,
                                  255, FALSE, FALSE, "");
      g_object_set (config, "as-animation", TRUE, "loop", TRUE, NULL);
    }
  else
    {
      g_object_set (config, "animation", TRUE, "animation-loop", TRUE, "lossless", TRUE,
                    "include-thumbnail", FALSE, NULL);
    }

  values = gimp_procedure_run_config (exporter, config);
  status = GIMP_VALUES_GET_ENUM (values, 0);
  gimp_value_array_unref (values);
  if (status != GIMP_PDB_SUCCESS)
    return sm_fail (error, SM_ERROR_OUTPUT, _ ("GIMP could not export “%s”: %s"), name,
                    gimp_pdb_get_last_error (gimp_get_pdb ()));

  return sm_draft_commit (draft, error);
}

gboolean
sm_animation_save (GFile          *file,
                   const SmRaster *sprites,
                   const SmSheet  *sheet,
                   gint            downscale,
                   const SmClock  *clock,
                   GError        **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  g_autofree gchar *lowercase = g_ascii_strdown (name, -1);
  gboolean          gif = g_str_has_suffix (lowercase, ".gif");
  SmRect            rect = sm_grid_frame (sheet, 0, downscale);
  SmClock           playing = *clock;
  gboolean          done = TRUE;
  GimpImage        *image;
  gint              count;

  if (playing.mode == SM_PLAY_SCRUB)
    playing.mode = SM_PLAY_LOOP;
  if (playing.speed == 0)
    playing.speed = 1;
  count = sm_clock_period (&playing);

  if (! gif && ! g_str_has_suffix (lowercase, ".webp"))
    return sm_fail (error, SM_ERROR_OUTPUT, _ ("The name “%s” must end in .gif or .webp."), name);
  if (count > SM_ANIMATION_MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("At most %d frames can be saved. Check the frame size, or play fewer."),
                    SM_ANIMATION_MAX_FRAMES);

  image = sm_image_new (rect.width, rect.height, SM_DEPTH_U8, FALSE);
  for (gint i = 0; done && i < count; i++)
    {
      rect = sm_grid_frame (sheet, sm_clock_frame (&playing, playing.speed > 0 ? i : -1 - i),
                            downscale);
      done = add_frame (image, sprites, &rect,
                        delay_of (i, fabs (sm_clock_rate (&playing)), gif ? GIF_TICK : 1), error);
    }
  done = done && export_image (image, gif, file, error);
  gimp_image_delete (image);

  return done;
}
