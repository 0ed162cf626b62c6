/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/viewfinder.h"

#include "core/document/grid.h"
#include "core/dress/pipeline.h"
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

/* @rect of @from goes to @x, @y of @to, which has the same depth. */
static void
paste (SmRaster *to, gint x, gint y, const SmRaster *from, const SmRect *rect)
{
  for (gint row = 0; row < rect->height; row++)
    memcpy (sm_raster_at (to, x, y + row), sm_raster_at (from, rect->x, rect->y + row),
            rect->width * sm_depth_pixel_size (from->depth));
}

/* Passes that are being rendered into memory. */
typedef struct
{
  SmPasses *passes;
  GError   *error;
} Target;

static void
take_cell (gint cell, gint piece, const SmDrawing *drawing, gpointer data)
{
  Target        *target = data;
  const SmSheet *grid = &target->passes->record->sheet;
  SmRect         place = sm_grid_frame (grid, cell, 1);

  for (SmPass pass = 0; pass < SM_N_PASSES && ! target->error; pass++)
    {
      const SmDrawnPass *patch = &drawing->passes[pass];
      SmSource         **source = sm_piece_pass (sm_passes_piece (target->passes, piece), pass);

      if (patch->pixels && ! *source)
        {
          g_autoptr (SmRaster) whole =
              sm_raster_new (grid->width, grid->height, patch->pixels->depth, &target->error);

          *source = whole ? sm_source_new_for_raster (whole) : NULL;
        }

      if (patch->pixels && *source)
        paste ((*source)->pixels, place.x + patch->x, place.y + patch->y, patch->pixels,
               &(SmRect) { 0, 0, patch->pixels->width, patch->pixels->height });
    }
}

static SmPasses *
render_passes (const SmViewfinder     *self,
               const SmSubject        *subject,
               const SmRenderSettings *settings,
               SmRecord               *layout,
               const SmProgress       *progress,
               GError                **error)
{
  g_autoptr (SmPasses) passes = sm_passes_new (subject->frames.model->name, layout);
  Target               target = { .passes = passes };
  gboolean             rendered;

  sm_passes_add (passes, passes->name);
  rendered = sm_render_cells (subject, settings, &self->reduced_framing, layout, take_cell, &target,
                              progress, error);
  if (rendered && target.error)
    {
      g_propagate_error (error, target.error);
      return NULL;
    }

  g_clear_error (&target.error);

  return rendered ? g_steal_pointer (&passes) : NULL;
}

/* The shadow is black, so it only darkens and adds to what the sprites leave clear. */
static void
lay_over_shadow (SmRaster *sprites, const SmRaster *shadow, gint supersample)
{
  for (gint y = 0; y < sprites->height; y++)
    for (gint x = 0; x < sprites->width; x++)
      {
        guint8       *pixel = sm_raster_at (sprites, x, y);
        const guint8 *under = sm_raster_at (shadow, x * supersample + supersample / 2,
                                            y * supersample + supersample / 2);
        gint          alpha = pixel[3] + under[3] * (G_MAXUINT8 - pixel[3]) / G_MAXUINT8;

        for (gint channel = 0; channel < 3 && alpha > 0; channel++)
          pixel[channel] = pixel[channel] * pixel[3] / alpha;
        pixel[3] = alpha;
      }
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
  g_autoptr (SmSource)   shadow = NULL;
  SmPipelineOptions      options = { 0 };
  SmPasses              *passes;
  SmLookup               lookup;

  sheet->layout = sm_render_lay_out (subject, settings, error);
  if (! sheet->layout)
    return NULL;

  sm_framing_record (&self->reduced_framing, sheet->layout);
  passes = render_passes (self, subject, settings, sheet->layout, progress, error);
  if (! passes)
    return NULL;

  shadow = g_steal_pointer (&sm_passes_piece (passes, 0)->shadow);
  sm_lookup_options_init (&options.lookup);
  pipeline = sm_pipeline_new (passes, &options, NULL, NULL, progress, error);
  if (! pipeline)
    return NULL;

  sm_pipeline_resolve (pipeline, self->skin, &lookup, NULL, NULL);
  sheet->sprites = sm_pipeline_run (pipeline, &lookup, self->skin, NULL, progress, error);
  if (sheet->sprites && shadow)
    lay_over_shadow (sheet->sprites, shadow->pixels, settings->supersample);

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
      cell = sm_grid_frame (grid, (*clip)->first_cells[i] + frame, grid->supersample);
      paste (picture, i % columns * cell.width, i / columns * cell.height, sheet->sprites, &cell);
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
