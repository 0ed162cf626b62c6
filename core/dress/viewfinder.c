/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/viewfinder.h"

#include "core/document/grid.h"
#include "core/dress/dress.h"
#include "core/render/layout.h"
#include "core/render/render.h"

#define MAX_SIDE           512        /* supersampled */
#define MAX_REFINED_PIXELS (16 << 20) /* 256 frames of 64 pixels in the pixel art style */

/* Dressed frames. */
typedef struct
{
  SmRecord *layout;
  SmRaster *sprites;
} Sheet;

struct _SmViewfinder
{
  SmSubject        subject;
  SmOutfit        *worn;
  SmFraming        framing;
  SmRenderSettings reduced;
  SmFraming        reduced_framing;
  const SmRaster  *skin;
  SmPose          *next;    /* to blend towards */
  Sheet           *refined; /* atomic; set once */
};

static void
free_sheet (Sheet *sheet)
{
  g_clear_pointer (&sheet->layout, sm_record_unref);
  g_clear_pointer (&sheet->sprites, sm_raster_unref);
  g_free (sheet);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sheet, free_sheet)

static void
reduce (SmViewfinder *self)
{
  SmRenderSettings *settings = &self->reduced;
  gint              side = MAX (settings->width, settings->height);
  gdouble           factor = MIN ((gdouble) MAX_SIDE / side, 1);

  settings->layout = SM_LAYOUT_SHEET;
  settings->supersample = CLAMP (MAX_SIDE / side, 1, settings->supersample);
  settings->width = MAX (sm_round (settings->width * factor), 1);
  settings->height = MAX (sm_round (settings->height * factor), 1);

  self->reduced_framing = self->framing;
  self->reduced_framing.x *= factor;
  self->reduced_framing.y *= factor;
  self->reduced_framing.scale *= factor;
}

SmViewfinder *
sm_viewfinder_new (const SmSubject        *subject,
                   const SmRenderSettings *settings,
                   const SmRaster         *skin,
                   SmReport               *report,
                   GError                **error)
{
  g_autoptr (SmViewfinder) self = g_new (SmViewfinder, 1);

  *self = (SmViewfinder) {
    .subject = *subject,
    .worn = sm_outfit_merge (subject->outfit, subject->frames.model),
    .reduced = *settings,
    .skin = skin,
    .next = sm_pose_new (subject->frames.model, error),
  };
  if (! self->next ||
      ! sm_framing_fit (&self->framing, subject, settings, TRUE, report, NULL, error))
    return NULL;

  self->subject.outfit = self->worn;
  reduce (self);

  return g_steal_pointer (&self);
}

void
sm_viewfinder_free (SmViewfinder *self)
{
  g_clear_pointer (&self->refined, free_sheet);
  g_clear_pointer (&self->next, sm_pose_free);
  sm_outfit_free (self->worn);
  g_free (self);
}

const SmFraming *
sm_viewfinder_get_framing (const SmViewfinder *self)
{
  return &self->framing;
}

static Sheet *
dress (const SmViewfinder     *self,
       const SmSubject        *subject,
       const SmRenderSettings *settings,
       const SmProgress       *progress,
       GError                **error)
{
  g_autoptr (Sheet)      sheet = g_new0 (Sheet, 1);
  g_autoptr (SmPipeline) pipeline = NULL;
  g_autoptr (SmCostume)  costume = NULL;
  SmPipelineOptions      options = { 0 };

  sheet->layout = sm_render_lay_out (subject, settings, error);
  if (! sheet->layout)
    return NULL;

  sm_framing_record (&self->reduced_framing, sheet->layout);
  sm_lookup_options_init (&options.lookup);
  pipeline = sm_pipeline_new (sm_render_character_new (&(SmShoot) {
                                  subject, settings, &self->reduced_framing, sheet->layout }),
                              &options, NULL, NULL, progress, error);
  if (! pipeline)
    return NULL;

  costume = sm_pipeline_fit (pipeline, (SmRaster *) self->skin, NULL);
  sheet->sprites = sm_dress_in_memory (pipeline, costume, TRUE, progress, error);

  return sheet->sprites ? g_steal_pointer (&sheet) : NULL;
}

gboolean
sm_viewfinder_can_refine (const SmViewfinder *self)
{
  g_autoptr (SmRecord) layout = self->reduced.style == SM_RENDER_STYLE_PIXEL_ART
                                    ? sm_render_lay_out (&self->subject, &self->reduced, NULL)
                                    : NULL;

  return layout && (gint64) layout->sheet.width * layout->sheet.height <= MAX_REFINED_PIXELS;
}

gboolean
sm_viewfinder_refine (SmViewfinder *self, const SmProgress *progress, GError **error)
{
  Sheet *sheet = dress (self, &self->subject, &self->reduced, progress, error);

  g_atomic_pointer_set (&self->refined, sheet);

  return sheet != NULL;
}

typedef struct
{
  const SmViewfinder *self;
  const SmFrameBlend *blend;
} Moment;

static void
pose_moment (gint frame, SmPose *pose, gconstpointer data)
{
  const Moment       *moment = data;
  const SmFrameBlend *blend = moment->blend;
  const SmFrames     *frames = &moment->self->subject.frames;
  SmPose             *next = moment->self->next;

  frames->pose (blend->from, pose, frames->data);
  if (blend->blend == 0 ||
      (frames->joins && ! frames->joins (blend->from, blend->to, frames->data)))
    return;

  frames->pose (blend->to, next, frames->data);
  for (gint v = 0; v < pose->n_vertices; v++)
    {
      pose->positions[v] = sm_vector_mix (pose->positions[v], next->positions[v], blend->blend);
      pose->normals[v] = sm_vector_mix (pose->normals[v], next->normals[v], blend->blend);
    }
}

static Sheet *
dress_moment (const SmViewfinder *self, const SmFrameBlend *blend, gint directions, GError **error)
{
  Moment           moment = { .self = self, .blend = blend };
  SmRenderSettings settings = self->reduced;
  SmSubject        subject = {
           .frames = { .model = self->subject.frames.model,
                       .count = 1,
                       .pose = pose_moment,
                       .data = &moment },
           .clips = &(SmClip) { .name = "", .frame_count = 1, .fps = 1 },
           .n_clips = 1,
           .outfit = self->worn,
  };

  settings.directions = directions;

  return dress (self, &subject, &settings, NULL, error);
}

/* @frame counts through all the clips. */
static SmRaster *
cut_out (const Sheet *sheet, gint frame, gint directions, gint columns, GError **error)
{
  const SmSheet *grid = &sheet->layout->sheet;
  SmClip *const *clip = (SmClip **) sheet->layout->clips->pdata;
  SmRect         cell = sm_grid_frame (grid, 0, grid->supersample);
  SmRaster      *picture = sm_raster_new (
      columns * cell.width, (directions + columns - 1) / columns * cell.height, SM_DEPTH_U8, error);

  for (; frame >= (*clip)->frame_count; clip++)
    frame -= (*clip)->frame_count;

  for (gint i = 0; i < directions && picture; i++)
    {
      SmRect from = sm_grid_frame (grid, (*clip)->first_cells[i] + frame, grid->supersample);
      g_autoptr (SmRaster) sprite = sm_raster_crop (sheet->sprites, &from, error);

      if (sprite)
        sm_raster_paste (picture, i % columns * cell.width, i / columns * cell.height, sprite);
      else
        g_clear_pointer (&picture, sm_raster_unref);
    }

  return picture;
}

SmRaster *
sm_viewfinder_draw (SmViewfinder       *self,
                    const SmFrameBlend *blend,
                    gboolean            all_directions,
                    gint                columns,
                    GError            **error)
{
  gint              directions = all_directions ? self->reduced.directions : 1;
  const Sheet      *refined = g_atomic_pointer_get (&self->refined);
  g_autoptr (Sheet) alone = refined ? NULL : dress_moment (self, blend, directions, error);

  if (refined)
    return cut_out (refined, blend->from, directions, columns, error);

  return alone ? cut_out (alone, 0, directions, columns, error) : NULL;
}
