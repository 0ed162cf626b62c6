/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/bake.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/model/motion.h"

/* Well inside what the classic scale and a sidecar can hold. */
#define MAX_OFFSET 1e9f

/* Frames that a thread takes between two reports of progress. */
#define FRAMES_PER_STEP 32

#define FIELD(name) G_STRUCT_OFFSET (SmBakeOptions, name)

static const SmChoice formats[] = {
  { "exr", N_ ("OpenVAT, floating-point EXR") },
  { "png16", N_ ("OpenVAT, 16-bit PNG") },
  { "png8", N_ ("OpenVAT, 8-bit PNG") },
  { "classic", N_ ("Classic, self-contained 8-bit PNG") },
  { NULL },
};

static const SmChoice mesh_formats[] = {
  { "glb", N_ ("GLB (Godot, web)") },
  { "fbx", N_ ("FBX (Unity)") },
  { NULL },
};

const SmOption sm_bake_options[] = {
  { "model", N_ ("_Model"),
    N_ ("A glTF, GLB, FBX or Collada file, or one of a run of numbered OBJ files"), SM_OPTION_FILE,
    FIELD (model) },
  { "output", N_ ("Output fol_der"), N_ ("Where the mesh, the textures and the shaders go"),
    SM_OPTION_FOLDER, FIELD (output) },
  { "clips", N_ ("Cl_ips"), N_ ("The animations to bake into one texture; all if empty"),
    SM_OPTION_STRINGS, FIELD (clips) },
  { "fps", N_ ("Frames per s_econd"), N_ ("How often each clip is sampled; 0 for its own rate"),
    SM_OPTION_DOUBLE, FIELD (fps), .maximum = 240, .unset = N_ ("As saved") },
  { "format", N_ ("_Texture format"), N_ ("EXR is exact. 8 bits suit only small movements"),
    SM_OPTION_CHOICE, FIELD (format), formats },
  { "mesh-format", N_ ("Mesh _format"), N_ ("The kind of file that holds the mesh"),
    SM_OPTION_CHOICE, FIELD (mesh_format), mesh_formats },
  { "normals", N_ ("Bake _normals"),
    N_ ("Write a second texture, so that lighting follows the motion"), SM_OPTION_BOOLEAN,
    FIELD (normals), .initial = TRUE },
  { "max-width", N_ ("Maximum _width"), N_ ("Vertices past this width wrap into further rows"),
    SM_OPTION_INT, FIELD (max_width), .minimum = 1, .maximum = SM_VAT_MAX_SIDE, .initial = 4096 },
  { NULL },
};

/* What one thread keeps. */
typedef struct
{
  SmPose  *pose;
  SmBox    range;       /* of the offsets */
  gboolean wild;        /* met an offset that is too large, or not a number */
  gfloat   worst_error; /* squared */
} Worker;

typedef struct Job Job;

typedef void (*FrameFunc) (const Job *job, Worker *worker, gint frame);

struct Job
{
  SmBake           *bake;
  const SmModel    *model;
  SmRaster         *offsets; /* float, in the texture's layout; EXR positions replace them */
  Worker           *workers;
  gint              n_workers;
  const SmProgress *progress;
  FrameFunc         func;
  gint              begin, end;
};

static void
append_clip (SmVatLayout *layout, const SmMotion *clip, gdouble asked_fps)
{
  gdouble fps = asked_fps > 0 ? asked_fps : clip->fps;
  gint    count = sm_motion_count_frames (clip, fps);

  /* Once past the limit, which is checked later, stop before the sum can overflow. */
  if (layout->n_frames > SM_VAT_MAX_SIDE)
    return;

  count = MIN (count, G_MAXINT / 2);
  sm_vat_layout_add_clip (layout, &(SmClip) { .name = clip->name,
                                              .fps = fps,
                                              .frame_count = count,
                                              .first_cells = { layout->n_frames } });
  layout->n_frames += count;
}

static gboolean
choose_clips (SmVatLayout         *layout,
              const SmModel       *model,
              const SmBakeOptions *options,
              GError             **error)
{
  g_autoptr (GPtrArray) named = sm_model_find_motion (model, "", error)
                                    ? sm_model_find_motions (model, options->clips, error)
                                    : NULL;

  if (! named)
    return FALSE;

  for (guint i = 0; i < named->len; i++)
    append_clip (layout, named->pdata[i], options->fps);
  for (gint i = 0; i < model->n_motions && named->len == 0; i++)
    append_clip (layout, &model->motions[i], options->fps);

  return TRUE;
}

SmBake *
sm_bake_new (const SmModel *model, const SmBakeOptions *options, GError **error)
{
  g_autoptr (SmBake) bake = g_new0 (SmBake, 1);
  gint               blocks = (model->n_vertices + options->max_width - 1) / options->max_width;
  gdouble            height;

  bake->layout = sm_vat_layout_new ();
  bake->layout->classic = options->format == SM_VAT_CLASSIC;
  if (! choose_clips (bake->layout, model, options, error))
    return NULL;

  if (bake->layout->classic && blocks > 1)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("The classic format cannot wrap, and “%s” needs a width of %d. Raise the maximum "
                  "width or choose another format."),
               model->name, model->n_vertices);
      return NULL;
    }

  bake->width = MIN (model->n_vertices, options->max_width);
  if (bake->layout->classic)
    bake->width = MAX (bake->width, 2);

  height = (gdouble) blocks * bake->layout->n_frames + bake->layout->classic;
  if (height > SM_VAT_MAX_SIDE || height * bake->width > SM_VAT_MAX_TEXELS)
    {
      sm_fail (
          error, SM_ERROR_LIMIT,
          _ ("“%s” needs a texture of %d × %.0f, past the limit of %d a side or %d megapixels. "
             "Bake fewer clips, lower the frame rate or raise the maximum width."),
          model->name, bake->width, height, SM_VAT_MAX_SIDE, SM_VAT_MAX_TEXELS / 1000000);
      return NULL;
    }

  bake->height = height;

  return g_steal_pointer (&bake);
}

void
sm_bake_free (SmBake *bake)
{
  g_clear_pointer (&bake->rest, sm_pose_free);
  g_clear_pointer (&bake->positions, sm_raster_unref);
  g_clear_pointer (&bake->normals, sm_raster_unref);
  sm_vat_layout_free (bake->layout);
  g_free (bake->anchors);
  g_free (bake);
}

static gint
row_of (const SmBake *bake, gint vertex, gint frame)
{
  return vertex / bake->width * bake->layout->n_frames + frame;
}

static void
pose_frame (const Job *job, SmPose *pose, gint frame)
{
  const SmClip   *baked = sm_vat_layout_clip (job->bake->layout, 0);
  const SmMotion *clip;

  while (frame >= baked->first_cells[0] + baked->frame_count)
    baked++;

  clip = sm_model_find_motion (job->model, baked->name, NULL);
  sm_pose_evaluate (pose, job->model, clip,
                    sm_motion_frame_time (clip, frame - baked->first_cells[0], baked->fps));
}

static void
set_texel (gfloat *rgba, SmVector value)
{
  rgba[0] = value.x;
  rgba[1] = value.y;
  rgba[2] = value.z;
  rgba[3] = 1;
}

static void
sample_frame (const Job *job, Worker *worker, gint frame)
{
  const SmBake      *bake = job->bake;
  const SmPose      *pose = worker->pose;
  g_autofree gfloat *normals = g_new (gfloat, 4 * bake->width);

  pose_frame (job, worker->pose, frame);
  for (gint first = 0; first < pose->n_vertices; first += bake->width)
    {
      gint    count = MIN (bake->width, pose->n_vertices - first);
      gfloat *offsets = sm_raster_at (job->offsets, 0, row_of (bake, first, frame));

      for (gint x = 0, v = first; x < count; x++, v++)
        {
          SmVector offset =
              sm_vat_to_z_up (sm_vector_subtract (pose->positions[v], bake->rest->positions[v]));

          worker->wild |= ! (sm_vector_dot (offset, offset) < MAX_OFFSET * MAX_OFFSET);
          sm_box_include (&worker->range, offset);
          set_texel (offsets + 4 * x, offset);
          set_texel (normals + 4 * x,
                     sm_vector_add_scaled ((SmVector) { 0.5f, 0.5f, 0.5f },
                                           sm_vat_to_z_up (pose->normals[v]), 0.5f));
        }

      if (bake->normals)
        sm_raster_set (bake->normals, 0, row_of (bake, first, frame), count, normals);
    }
}

static void
encode_frame (const Job *job, Worker *worker, gint frame)
{
  const SmBake      *bake = job->bake;
  g_autofree gfloat *texels = g_new (gfloat, 4 * bake->width);
  g_autofree gfloat *offsets = g_new (gfloat, 4 * bake->width);

  for (gint first = 0; first < bake->rest->n_vertices; first += bake->width)
    {
      gint count = MIN (bake->width, bake->rest->n_vertices - first);
      gint row = row_of (bake, first, frame);

      sm_raster_get (job->offsets, 0, row, count, offsets);
      for (gint i = 0; i < 4 * count; i += 4)
        sm_vat_layout_encode (bake->layout, offsets + i, texels + i);

      /* The error is measured on what was really stored. */
      sm_raster_set (bake->positions, 0, row, count, texels);
      sm_raster_get (bake->positions, 0, row, count, texels);
      for (gint i = 0; i < 4 * count; i += 4)
        {
          SmVector miss =
              sm_vector_subtract (sm_vat_layout_offset (bake->layout, texels + i),
                                  (SmVector) { offsets[i], offsets[i + 1], offsets[i + 2] });

          worker->worst_error = MAX (worker->worst_error, sm_vector_dot (miss, miss));
        }
    }
}

static void
run_worker (gint index, gpointer data)
{
  const Job *job = data;
  Worker     worker = job->workers[index]; /* a copy, so that threads share no cache line */

  for (gint frame = job->begin + index; frame < job->end; frame += job->n_workers)
    job->func (job, &worker, frame);

  job->workers[index] = worker;
}

/* Progress runs from @from to @to. */
static gboolean
for_each_frame (Job *job, FrameFunc func, gdouble from, gdouble to, GError **error)
{
  gint n_frames = job->bake->layout->n_frames;

  job->func = func;
  for (job->begin = 0; job->begin < n_frames; job->begin = job->end)
    {
      job->end = MIN (job->begin + FRAMES_PER_STEP * job->n_workers, n_frames);
      sm_parallel_for (job->n_workers, run_worker, job);
      if (! sm_progress_step (job->progress, from + (to - from) * job->end / n_frames, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
settle_range (const Job *job, GError **error)
{
  SmVatLayout *layout = job->bake->layout;
  SmBox        all = SM_BOX_EMPTY;

  for (gint i = 0; i < job->n_workers; i++)
    {
      if (job->workers[i].wild)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("Some vertices of “%s” fly off to infinity. Repair its animation."),
                        job->model->name);

      sm_box_include (&all, job->workers[i].range.low);
      sm_box_include (&all, job->workers[i].range.high);
    }

  layout->min = all.low;
  layout->max = all.high;
  if (layout->classic)
    {
      SmVector below = sm_vector_subtract ((SmVector) { 0 }, all.low);

      sm_vat_write_scale (job->bake->positions,
                          fmaxf (sm_vector_largest (all.high), sm_vector_largest (below)));
      sm_vat_layout_set_scale (layout, sm_vat_read_scale (job->bake->positions));
    }

  return TRUE;
}

static gboolean
mark_cycles (const Job *job, GError **error)
{
  GArray *clips = job->bake->layout->clips;

  for (guint i = 0; i < clips->len; i++)
    {
      SmClip         *baked = &g_array_index (clips, SmClip, i);
      const SmMotion *clip = sm_model_find_motion (job->model, baked->name, NULL);

      if (! sm_motion_check_return (job->model, clip,
                                    sm_motion_frame_time (clip, baked->frame_count - 1, baked->fps),
                                    &baked->loop, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
run_job (Job *job, GError **error)
{
  SmBake *bake = job->bake;

  for (gint i = 0; i < job->n_workers; i++)
    {
      job->workers[i] = (Worker) { sm_pose_new (job->model, error), SM_BOX_EMPTY };
      if (! job->workers[i].pose)
        return FALSE;
    }

  if (! for_each_frame (job, sample_frame, 0, 0.7, error) || ! settle_range (job, error) ||
      ! mark_cycles (job, error) || ! for_each_frame (job, encode_frame, 0.7, 0.9, error))
    return FALSE;

  for (gint i = 0; i < job->n_workers; i++)
    bake->worst_error = MAX (bake->worst_error, sqrtf (job->workers[i].worst_error));

  return TRUE;
}

gboolean
sm_bake_sample (SmBake              *bake,
                const SmModel       *model,
                const SmBakeOptions *options,
                const SmProgress    *progress,
                GError             **error)
{
  static const SmDepth depths[] = { SM_DEPTH_FLOAT, SM_DEPTH_U16, SM_DEPTH_U8, SM_DEPTH_U8 };
  SmDepth              depth = depths[options->format];
  gint                 n_workers = MIN (sm_parallel_threads (), bake->layout->n_frames);
  g_autofree Worker   *workers = g_new0 (Worker, n_workers);
  g_autoptr (SmRaster) offsets = sm_raster_new (bake->width, bake->height, SM_DEPTH_FLOAT, error);
  gboolean             done;

  if (! offsets)
    return FALSE;

  bake->positions = depth == SM_DEPTH_FLOAT
                        ? sm_raster_ref (offsets)
                        : sm_raster_new (bake->width, bake->height, depth, error);
  bake->rest = bake->positions ? sm_pose_new (model, error) : NULL;
  if (bake->rest && options->normals)
    bake->normals = sm_raster_new (bake->width, bake->height, depth, error);
  if (! bake->rest || (options->normals && ! bake->normals))
    return FALSE;

  sm_pose_evaluate (bake->rest, model, NULL, 0);
  bake->anchors = g_new (SmUv, model->n_vertices);
  for (gint v = 0; v < model->n_vertices; v++)
    bake->anchors[v] = (SmUv) { (v % bake->width + 0.5) / bake->width,
                                (row_of (bake, v, 0) + 0.5) / bake->height };

  done = run_job (&(Job) { bake, model, offsets, workers, n_workers, progress }, error);
  for (gint i = 0; i < n_workers; i++)
    g_clear_pointer (&workers[i].pose, sm_pose_free);

  return done;
}
