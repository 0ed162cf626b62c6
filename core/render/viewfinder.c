/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/viewfinder.h"

#include "core/render/rasterize.h"
#include "core/sprite/pipeline.h"

#define MAX_SIDE         512     /* supersampled */
#define MAX_FITTED_VIEWS 3000000 /* vertices times poses times directions */

struct _SmViewfinder
{
  SmFrames         frames;
  SmRenderSettings settings;
  const SmRaster  *skin;
  SmPose          *poses[2];
  SmRasterizer    *rasterizer;
};

typedef struct
{
  const SmFrames *all;
  gint            step;
} Selection;

static void
pose_selected (gint frame, SmPose *pose, gconstpointer data)
{
  const Selection *selection = data;

  selection->all->pose (frame * selection->step, pose, selection->all->data);
}

static gboolean
fit_quickly (SmFraming              *framing,
             const SmFrames         *fitted,
             const SmRenderSettings *settings,
             GError                **error)
{
  gint64    work = (gint64) fitted->model->n_vertices * fitted->count * (settings->directions + 1);
  Selection selection = { fitted, MIN (1 + work / MAX_FITTED_VIEWS, fitted->count) };
  SmFrames  some = { fitted->model, 1 + (fitted->count - 1) / selection.step, fitted->fps,
                     pose_selected, &selection };

  return sm_framing_fit (framing, &some, settings, NULL, error);
}

static SmRenderSettings
reduce (SmRenderSettings settings)
{
  gint side = MAX (settings.width, settings.height);

  settings.supersample = CLAMP (MAX_SIDE / side, 1, settings.supersample);
  if (side > MAX_SIDE)
    {
      settings.width = MAX (settings.width * MAX_SIDE / side, 1);
      settings.height = MAX (settings.height * MAX_SIDE / side, 1);
    }

  return settings;
}

SmViewfinder *
sm_viewfinder_new (const SmFrames         *frames,
                   const SmFrames         *fitted,
                   const SmRenderSettings *settings,
                   const SmRaster         *skin,
                   GError                **error)
{
  g_autoptr (SmViewfinder) self = g_new (SmViewfinder, 1);
  SmFraming                framing;

  *self = (SmViewfinder) { *frames, reduce (*settings), skin };
  if (! fit_quickly (&framing, fitted, &self->settings, error))
    return NULL;

  for (gint i = 0; i < 2; i++)
    {
      self->poses[i] = sm_pose_new (frames->model, error);
      if (! self->poses[i])
        return NULL;
    }

  self->rasterizer = sm_rasterizer_new (frames->model, &self->settings, &framing, error);

  return self->rasterizer ? g_steal_pointer (&self) : NULL;
}

void
sm_viewfinder_free (SmViewfinder *self)
{
  g_clear_pointer (&self->poses[0], sm_pose_free);
  g_clear_pointer (&self->poses[1], sm_pose_free);
  g_clear_pointer (&self->rasterizer, sm_rasterizer_free);
  g_free (self);
}

static const SmPose *
blend_poses (SmViewfinder *self, const SmFrameBlend *blend)
{
  SmPose *pose = self->poses[0], *next = self->poses[1];

  self->frames.pose (blend->from, pose, self->frames.data);
  if (blend->blend == 0 ||
      (self->frames.joins && ! self->frames.joins (blend->from, blend->to, self->frames.data)))
    return pose;

  self->frames.pose (blend->to, next, self->frames.data);
  for (gint v = 0; v < pose->n_vertices; v++)
    {
      pose->positions[v] = sm_vector_mix (pose->positions[v], next->positions[v], blend->blend);
      pose->normals[v] = sm_vector_mix (pose->normals[v], next->normals[v], blend->blend);
    }

  return pose;
}

static SmRaster *
dress (const SmViewfinder *self, SmRaster *map, SmRaster *shading, GError **error)
{
  g_autoptr (SmRecord) record =
      sm_record_new (&(SmSheet) { .width = map->width,
                                  .height = map->height,
                                  .supersample = self->settings.supersample,
                                  .scaled = TRUE });
  g_autoptr (SmPipeline) pipeline = NULL;
  SmPasses              *passes = sm_passes_new ("", record);
  SmPipelineOptions      options = { 0 };
  SmLookup               lookup;

  record->encoding = SM_ENCODING_SCALED;
  sm_passes_add (passes, "")->surface = (SmSurface) {
    .map = sm_source_new_for_raster (map),
    .shading = shading ? sm_source_new_for_raster (shading) : NULL,
  };
  sm_lookup_options_init (&options.lookup);
  pipeline = sm_pipeline_new (passes, &options, NULL, NULL, NULL, error);
  if (! pipeline)
    return NULL;

  sm_pipeline_resolve (pipeline, self->skin, &lookup, NULL, NULL);

  return sm_pipeline_run (pipeline, &lookup, self->skin, NULL, NULL, error);
}

SmRaster *
sm_viewfinder_draw (SmViewfinder *self, const SmFrameBlend *blend, GError **error)
{
  sm_rasterizer_draw (self->rasterizer, blend_poses (self, blend), 0);

  return dress (self, sm_rasterizer_get_map (self->rasterizer),
                sm_rasterizer_get_shading (self->rasterizer), error);
}
