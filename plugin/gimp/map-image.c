/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/map-image.h"

#include <glib/gi18n-lib.h>

#include "core/render/regions.h"
#include "core/render/render.h"
#include "plugin/gimp/destination.h"
#include "plugin/gimp/pixels.h"
#include "plugin/gimp/record.h"

/* The map or the shading: one layer, or one for each cell. */
typedef struct
{
  GPtrArray     *layers;
  SmPixelWriter *writer; /* of the layer that was last written */
} Pass;

typedef struct
{
  const SmRenderSettings *settings;
  SmSheet                 sheet;
  GimpImage              *image;
  Pass                    map;
  Pass                    shading;
} Target;

static void
create_layers (Target *target, Pass *pass, const SmFrames *frames, const gchar *name)
{
  const SmRenderSettings *settings = target->settings;
  SmRect                  bounds = { 0, 0, target->sheet.width, target->sheet.height };

  if (settings->layout == SM_LAYOUT_SHEET)
    {
      g_ptr_array_add (pass->layers, sm_layer_new (target->image, name, &bounds));
      return;
    }

  /* GIMP's playback and its GIF export read the tags in parentheses. */
  for (gint cell = 0; cell < frames->count * settings->directions; cell++)
    {
      g_autofree gchar *angle =
          g_strdup_printf (" %g°", sm_render_settings_yaw (settings, cell / frames->count));
      g_autofree gchar *full = g_strdup_printf ("%s%s %03d (%.0fms) (replace)", name,
                                                settings->directions > 1 ? angle : "",
                                                cell % frames->count, 1000 / frames->fps);

      g_ptr_array_add (pass->layers, sm_layer_new (target->image, full, &bounds));
    }
}

static void
write_cell (const Target *target, Pass *pass, gint cell, const SmRaster *pixels)
{
  gboolean layers = target->settings->layout == SM_LAYOUT_LAYERS;
  SmRect   rect = sm_render_settings_cell (target->settings, &target->sheet, cell);

  if (layers)
    g_clear_pointer (&pass->writer, sm_pixel_writer_free);
  if (! pass->writer)
    pass->writer = sm_pixel_writer_new_stored (pass->layers->pdata[layers ? cell : 0]);

  sm_pixel_writer_write_at (pass->writer, rect.x, rect.y, pixels);
}

static void
take_cell (gint cell, const SmRaster *map, const SmRaster *shading, gpointer data)
{
  Target *target = data;

  write_cell (target, &target->map, cell, map);
  if (shading)
    write_cell (target, &target->shading, cell, shading);
}

/* The first frame ends up at the bottom, where GIMP's playback starts. */
static void
insert_layers (const Target *target, const SmRecord *record)
{
  const GPtrArray *maps = target->map.layers, *shadings = target->shading.layers;
  GimpLayer       *group = NULL;

  if (shadings->len > 1)
    {
      group = GIMP_LAYER (gimp_group_layer_new (target->image, _ ("Shading")));
      gimp_item_set_visible (GIMP_ITEM (group), FALSE);
      gimp_image_insert_layer (target->image, group, NULL, 0);
    }

  for (guint i = 0; i < shadings->len; i++)
    {
      gimp_item_set_visible (shadings->pdata[i], group != NULL);
      gimp_image_insert_layer (target->image, shadings->pdata[i], group, 0);
    }

  if (shadings->len > 0)
    sm_drawable_set_pass (group ? GIMP_DRAWABLE (group) : shadings->pdata[0], record, 0,
                          SM_PASS_SHADING);

  for (guint i = 0; i < maps->len; i++)
    {
      gimp_image_insert_layer (target->image, maps->pdata[i], NULL, 0);
      sm_drawable_set_record (maps->pdata[i], record);
    }
}

static void
describe (const SmFrames         *frames,
          const SmRenderSettings *settings,
          const SmFraming        *framing,
          SmReport               *report)
{
  SmMatrix rotation = sm_camera_rotation (settings->yaw, settings->pitch);
  SmVector pivot = sm_matrix_apply (&rotation, framing->pivot);

  sm_report_note (report, _ ("Frames: %d. Directions: %d. Each is %d × %d, supersampled %d×."),
                  frames->count, settings->directions, settings->width, settings->height,
                  settings->supersample);
  sm_report_note (
      report, _ ("One unit is %.6g pixels. In the first direction, the origin is at %.3f, %.3f."),
      framing->scale, framing->x - framing->scale * pivot.x, framing->y + framing->scale * pivot.y);
  sm_regions_report (sm_regions_new (frames->model, settings->materials), frames->model, report);
}

gboolean
sm_map_image_render (SmCall                 *call,
                     const SmSubject        *subject,
                     const SmRenderSettings *settings,
                     const gchar            *name,
                     GError                **error)
{
  const SmFrames       *frames = &subject->frames;
  g_autoptr (GPtrArray) maps = g_ptr_array_new ();
  g_autoptr (GPtrArray) shadings = g_ptr_array_new ();
  Target                target = { settings, .map = { maps }, .shading = { shadings } };
  g_autoptr (SmRecord)  record = NULL;
  SmFraming             framing;
  gboolean              rendered;

  if (! sm_render_settings_lay_out (settings, frames->count, frames->fps, &target.sheet, error) ||
      ! sm_framing_fit (&framing, &subject->fitted, settings, &call->progress, error))
    return FALSE;

  target.image =
      sm_image_new (target.sheet.width, target.sheet.height,
                    settings->depth == SM_RENDER_DEPTH_8 ? SM_DEPTH_U8 : SM_DEPTH_U16, FALSE);
  create_layers (&target, &target.map, frames, name);
  if (settings->shading)
    create_layers (&target, &target.shading, frames, _ ("Shading"));

  rendered =
      sm_render_cells (frames, settings, &framing, take_cell, &target, &call->progress, error);
  g_clear_pointer (&target.map.writer, sm_pixel_writer_free);
  g_clear_pointer (&target.shading.writer, sm_pixel_writer_free);
  if (! rendered)
    {
      gimp_image_delete (target.image);
      return FALSE;
    }

  record = sm_render_make_record (subject, settings, &framing, &target.sheet);
  insert_layers (&target, record);
  sm_image_commit (call, target.image);
  describe (frames, settings, &framing, call->report);
  call->layer = maps->pdata[0];

  return TRUE;
}
