/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/render.h"

#include "core/render/rasterize.h"

/* Handing a drawing to GIMP takes about as long as making it, so the next ones are made meanwhile,
 * as far as these allow. */
#define MAX_AHEAD        16
#define MAX_AHEAD_PIXELS (4 << 20)

#define PERMIT GINT_TO_POINTER (TRUE)

/* One piece of one pose, from one direction. */
typedef struct
{
  gint frame; /* among the subject's */
  gint direction;
  gint cell;
  gint piece;
} Shot;

typedef struct
{
  const SmSubject        *subject;
  const SmRenderSettings *settings;
  GArray                 *shots; /* frame by frame, so that each is posed once */
  SmPose                 *pose;  /* or else a scene */
  SmScene                *scene;
  SmRasterizer           *rasterizer;

  /* The relay itself, in either queue, means stop. */
  GAsyncQueue *permits; /* one for each drawing that may be made */
  GAsyncQueue *drawn;   /* shot by shot */
  GError      *error;   /* why drawing stopped */
} Relay;

static GArray *
list_shots (const SmRecord *layout, gint n_pieces, gint first, gint last)
{
  GArray *shots = g_array_new (FALSE, FALSE, sizeof (Shot));
  Shot    shot = { 0 };

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = layout->clips->pdata[i];

      for (gint frame = 0; frame < clip->frame_count; frame++, shot.frame++)
        for (shot.direction = 0; shot.direction < sm_record_count_directions (layout);
             shot.direction++)
          {
            shot.cell = clip->first_cells[shot.direction] + frame;
            if (shot.cell >= first && shot.cell <= last)
              for (shot.piece = 0; shot.piece < n_pieces; shot.piece++)
                g_array_append_val (shots, shot);
          }
    }

  return shots;
}

static SmDrawing *
draw_shot (Relay *relay, const Shot *shot, gboolean first)
{
  const SmFrames *frames = &relay->subject->frames;

  if (! relay->scene)
    {
      if (first || shot->frame != shot[-1].frame)
        frames->pose (shot->frame, relay->pose, frames->data);

      return sm_rasterizer_draw (relay->rasterizer, relay->pose, shot->direction, shot->piece,
                                 &relay->error);
    }

  if (shot->piece == SM_PIECE_BODY)
    relay->subject->arrange (relay->scene, shot->frame,
                             sm_render_settings_yaw (relay->settings, shot->direction),
                             relay->settings->pitch, frames->data);

  return sm_rasterizer_draw_scene (relay->rasterizer, relay->scene, shot->direction, shot->piece,
                                   &relay->error);
}

static gpointer
draw_frames (gpointer data)
{
  Relay *relay = data;

  for (guint i = 0; i < relay->shots->len && g_async_queue_pop (relay->permits) != relay; i++)
    {
      SmDrawing *drawing = draw_shot (relay, &g_array_index (relay->shots, Shot, i), i == 0);

      if (! drawing)
        break;

      g_async_queue_push (relay->drawn, drawing);
    }

  g_async_queue_push (relay->drawn, relay);

  return NULL;
}

static gboolean
take_cells (Relay            *relay,
            SmCellFunc        take,
            gpointer          data,
            const SmProgress *progress,
            GError          **error)
{
  for (guint i = 0; i < relay->shots->len; i++)
    {
      const Shot *shot = &g_array_index (relay->shots, Shot, i);
      gpointer    drawing;

      if (shot->piece == 0 && ! sm_progress_step (progress, (gdouble) i / relay->shots->len, error))
        return FALSE;

      drawing = g_async_queue_pop (relay->drawn);
      if (drawing == relay)
        {
          g_propagate_error (error, g_error_copy (relay->error));
          return FALSE;
        }

      take (shot->cell, shot->piece, drawing, data);
      sm_drawing_free (drawing);
      g_async_queue_push (relay->permits, PERMIT);
    }

  return TRUE;
}

gboolean
sm_render_cells (const SmShoot    *shoot,
                 gint              first,
                 gint              last,
                 SmCellFunc        take,
                 gpointer          data,
                 const SmProgress *progress,
                 GError          **error)
{
  const SmSubject   *subject = shoot->subject;
  const SmRecord    *layout = shoot->layout;
  g_autoptr (GArray) shots =
      list_shots (layout, sm_outfit_count_pieces (subject->outfit), first, last);
  const SmModel           *model = subject->frames.model;
  g_autoptr (SmPose)       pose = subject->arrange ? NULL : sm_pose_new (model, error);
  g_autoptr (SmScene)      scene = subject->arrange ? sm_scene_new (model, error) : NULL;
  g_autoptr (SmRasterizer) rasterizer =
      pose || scene
          ? sm_rasterizer_new (model, subject->outfit, shoot->settings, shoot->framing, error)
          : NULL;
  g_autoptr (GAsyncQueue) permits = g_async_queue_new ();
  g_autoptr (GAsyncQueue) drawn = g_async_queue_new ();
  gint                    pixels = layout->sheet.frame_width * layout->sheet.frame_height;
  Relay                   relay = {
                      .subject = subject,
                      .shots = shots,
                      .pose = pose,
                      .scene = scene,
                      .settings = shoot->settings,
                      .rasterizer = rasterizer,
                      .permits = permits,
                      .drawn = drawn,
  };
  GThread *drawer;
  gboolean finished;

  if (! rasterizer)
    return FALSE;

  for (gint left = CLAMP (MAX_AHEAD_PIXELS / pixels, 1, MAX_AHEAD); left > 0; left--)
    g_async_queue_push (permits, PERMIT);

  drawer = g_thread_new ("skinmap", draw_frames, &relay);
  finished = take_cells (&relay, take, data, progress, error);

  g_async_queue_push_front (permits, &relay);
  g_thread_join (drawer);
  for (gpointer left; (left = g_async_queue_try_pop (drawn)) && left != &relay;)
    sm_drawing_free (left);
  g_clear_error (&relay.error);

  return finished;
}
