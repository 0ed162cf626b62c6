/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/render.h"

#include "core/render/rasterize.h"

/* Handing a cell to GIMP takes longer than drawing it, so the next ones are drawn meanwhile, as far
 * as these allow. */
#define MAX_CANVASES      3
#define MAX_CANVAS_PIXELS (16 << 20)

typedef struct
{
  const SmFrames *frames;
  gint            directions;
  SmPose         *pose;
  GAsyncQueue    *blank; /* of SmRasterizer; the relay itself means stop */
  GAsyncQueue    *drawn; /* frame by frame, and within a frame by direction */
} Relay;

static gpointer
draw_cells (gpointer data)
{
  Relay *relay = data;

  for (gint frame = 0; frame < relay->frames->count; frame++)
    {
      relay->frames->pose (frame, relay->pose, relay->frames->data);

      for (gint direction = 0; direction < relay->directions; direction++)
        {
          gpointer canvas = g_async_queue_pop (relay->blank);

          if (canvas == relay)
            return NULL;

          sm_rasterizer_draw (canvas, relay->pose, direction);
          g_async_queue_push (relay->drawn, canvas);
        }
    }

  return NULL;
}

static gboolean
take_cells (Relay            *relay,
            SmCellFunc        take,
            gpointer          data,
            const SmProgress *progress,
            GError          **error)
{
  gint n_cells = relay->frames->count * relay->directions;

  for (gint done = 0; done < n_cells; done++)
    {
      SmRasterizer *canvas;

      if (! sm_progress_step (progress, (gdouble) done / n_cells, error))
        return FALSE;

      canvas = g_async_queue_pop (relay->drawn);
      take (done % relay->directions * relay->frames->count + done / relay->directions,
            sm_rasterizer_get_map (canvas), sm_rasterizer_get_shading (canvas), data);
      g_async_queue_push (relay->blank, canvas);
    }

  return TRUE;
}

gboolean
sm_render_cells (const SmFrames         *frames,
                 const SmRenderSettings *settings,
                 const SmFraming        *framing,
                 SmCellFunc              take,
                 gpointer                data,
                 const SmProgress       *progress,
                 GError                **error)
{
  g_autoptr (SmPose)    pose = sm_pose_new (frames->model, error);
  g_autoptr (GPtrArray) canvases =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sm_rasterizer_free);
  g_autoptr (GAsyncQueue) blank = g_async_queue_new ();
  g_autoptr (GAsyncQueue) drawn = g_async_queue_new ();
  Relay                   relay = { frames, settings->directions, pose, blank, drawn };
  gint pixels = settings->width * settings->supersample * settings->height * settings->supersample;
  GThread *drawer;
  gboolean finished;

  if (! pose)
    return FALSE;

  for (gint left = CLAMP (MAX_CANVAS_PIXELS / pixels, 1, MAX_CANVASES); left > 0; left--)
    {
      SmRasterizer *canvas = sm_rasterizer_new (frames->model, settings, framing, error);

      if (! canvas)
        return FALSE;

      g_ptr_array_add (canvases, canvas);
      g_async_queue_push (blank, canvas);
    }

  drawer = g_thread_new ("skinmap", draw_cells, &relay);
  finished = take_cells (&relay, take, data, progress, error);
  g_async_queue_push_front (blank, &relay);
  g_thread_join (drawer);

  return finished;
}

SmRecord *
sm_render_make_record (const SmSubject        *subject,
                       const SmRenderSettings *settings,
                       const SmFraming        *framing,
                       const SmSheet          *sheet)
{
  SmRecord *record = sm_record_new (sheet);

  record->encoding = SM_ENCODING_SCALED;
  record->has_pivot = TRUE;
  record->pivot_x = framing->x;
  record->pivot_y = framing->y;
  record->pixels_per_unit = framing->scale;
  record->passes = settings->shading ? 1 << SM_PASS_SHADING : 0;

  for (gint direction = 0; direction < settings->directions; direction++)
    g_array_append_vals (record->yaws, &(gdouble) { sm_render_settings_yaw (settings, direction) },
                         1);

  for (const SmSubjectClip *clip = subject->clips; clip < subject->clips + subject->n_clips; clip++)
    sm_record_add_clip (record, clip->name, clip->fps, clip->looping, clip->count, clip->first,
                        subject->frames.count);

  return record;
}
