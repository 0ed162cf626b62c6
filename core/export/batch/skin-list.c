/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Skins go through in rounds. Decoding, running and encoding are spread over the cores; between
 * them the calling thread does what only it may: the codec's work, and the bookkeeping. */

#include "core/export/batch/skin-list.h"

#include "core/io/file.h"

#define SKIN_BUDGET (256 << 20)

/* A round closes at either; the bytes are those of its skins and results. */
#define JOBS_PER_THREAD  16
#define BYTES_PER_THREAD (64 << 20)

/* A skin that is filtered becomes floats, with its mip levels below it. No more skins are run at
 * once than fit the budget; a lone one gets all the cores. */
#define FILTER_BYTES_PER_TEXEL 32
#define FILTER_BUDGET          (512 << 20)

typedef struct
{
  SmBatchSkin      *skin;
  gint              index; /* of the skin */
  SmRaster         *pixels;
  SmLookup          lookup;
  SmReport         *report;
  SmDresser        *dresser;
  SmPictureWriter **writers; /* for each cut, or NULL */
  GError           *error;
} Job;

typedef struct
{
  SmSkinList       *list;
  SmPipeline       *pipeline;
  const gchar      *name;          /* of the map */
  GAsyncQueue      *spare_results; /* fresh memory for each would cost more than the lookup */
  const SmBatchCut *cuts;
  gint              n_cuts;
  Job              *jobs;
  gint              n_jobs;
  gint              first_running;
} Round;

SmSkinList *
sm_skin_list_new (GPtrArray *files, const SmCodec *codec, gboolean keep_skins, SmReport *report)
{
  SmSkinList *list = g_new (SmSkinList, 1);

  *list = (SmSkinList) { codec,
                         g_new0 (SmBatchSkin, files->len),
                         files->len,
                         keep_skins ? SKIN_BUDGET : 0,
                         0,
                         report,
                         sm_report_new () };
  for (guint i = 0; i < files->len; i++)
    list->skins[i].file = files->pdata[i];

  return list;
}

void
sm_skin_list_free (SmSkinList *list)
{
  for (gint i = 0; i < list->n_skins; i++)
    g_clear_pointer (&list->skins[i].pixels, sm_raster_unref);
  sm_report_free (list->failures);
  g_free (list->skins);
  g_free (list);
}

/* Returns about how many bytes the job will hold. */
static gsize
begin_job (const Round *round, Job *job, gint index)
{
  SmBatchSkin *skin = &round->list->skins[index];
  SmRect       result = sm_pipeline_get_bounds (round->pipeline);
  gsize        skin_size = 0;

  *job = (Job) { .skin = skin,
                 .index = index,
                 .writers = g_new0 (SmPictureWriter *, round->n_cuts),
                 .report = sm_report_new () };

  if (skin->pixels)
    job->pixels = sm_raster_ref (skin->pixels);
  else if (! sm_picture_is_plain_png (skin->file, &skin_size))
    job->pixels = sm_picture_load_skin (round->list->codec, skin->file, &job->error);

  return (job->pixels ? sm_raster_size (job->pixels) : skin_size) +
         (gsize) 4 * result.width * result.height;
}

static void
resolve_job (gint index, gpointer data)
{
  const Round *round = data;
  Job         *job = &round->jobs[index];

  if (! job->pixels && ! job->error)
    job->pixels = sm_picture_load_skin (NULL, job->skin->file, &job->error);
  if (job->pixels)
    sm_pipeline_resolve (round->pipeline, job->pixels, &job->lookup, job->report, NULL);
}

/* Pixel art has few colors, however they were found. */
static gboolean
is_smooth (const SmPipeline *pipeline, const SmLookup *lookup)
{
  SmLook look = sm_style_settle (&sm_pipeline_get_options (pipeline)->style,
                                 sm_pipeline_get_passes (pipeline)->record);

  return ! sm_pipeline_only_gathers (pipeline, lookup) && ! look.palette && look.colors == 0;
}

/* A map too large to compile is dressed here and now, strip by strip. */
static void
plan_job (const Round *round, Job *job)
{
  SmPipeline *pipeline = round->pipeline;

  for (gint i = 0; i < round->n_cuts; i++)
    if (round->cuts[i].outputs[job->index])
      job->writers[i] =
          sm_picture_writer_new (round->list->codec, round->cuts[i].outputs[job->index],
                                 round->cuts[i].rect.height, is_smooth (pipeline, &job->lookup));

  if (round->n_cuts == 1 && ! sm_pipeline_can_compile (pipeline, &job->lookup))
    {
      sm_pipeline_stream (pipeline, &job->lookup, job->pixels, sm_picture_writer_write,
                          job->writers[0], job->report, NULL, &job->error);
      return;
    }

  job->dresser = sm_pipeline_compile (pipeline, &job->lookup, job->report, NULL, &job->error);
  if (! job->dresser)
    g_prefix_error (&job->error, "%s: ", round->name);
}

static gboolean
write_cuts (const Round *round, Job *job, SmRaster *sprites, GError **error)
{
  for (gint i = 0; i < round->n_cuts; i++)
    if (job->writers[i])
      {
        g_autoptr (SmRaster) cut = round->n_cuts == 1
                                       ? sm_raster_ref (sprites)
                                       : sm_raster_crop (sprites, &round->cuts[i].rect, error);

        if (! cut || ! sm_picture_writer_write (job->writers[i], 0, cut, error))
          return FALSE;
      }

  return TRUE;
}

static void
run_job (gint index, gpointer data)
{
  const Round *round = data;
  Job         *job = &round->jobs[round->first_running + index];
  SmRaster    *result;

  if (! job->dresser)
    return;

  result = g_async_queue_try_pop (round->spare_results);
  if (result && result->depth != job->pixels->depth)
    g_clear_pointer (&result, sm_raster_unref);

  if (result)
    sm_dresser_run_into (job->dresser, job->pixels, result, &job->error);
  else
    result = sm_dresser_run (job->dresser, job->pixels, &job->error);

  if (! job->error)
    write_cuts (round, job, result, &job->error);
  if (result)
    g_async_queue_push (round->spare_results, result);
}

/* Findings are the map's and are said once; a warning is about this skin too. */
static void
report_job (const Round *round, const Job *job)
{
  g_autofree gchar *skin = sm_file_display_name (job->skin->file);
  g_autofree gchar *pair = g_strconcat (round->name, " + ", skin, NULL);

  sm_report_merge_apart (round->list->report, job->report, round->name, pair);
}

static void
end_job (const Round *round, Job *job)
{
  SmSkinList *list = round->list;

  for (gint i = 0; i < round->n_cuts; i++)
    if (job->writers[i])
      {
        list->written += ! job->error && sm_picture_writer_finish (job->writers[i], &job->error);
        sm_picture_writer_free (job->writers[i]);
      }
  if (job->error)
    sm_report_note (list->failures, "%s", job->error->message);
  report_job (round, job);

  job->skin->broken = ! job->pixels;
  if (job->pixels && ! job->skin->pixels && sm_raster_size (job->pixels) <= list->budget)
    {
      list->budget -= sm_raster_size (job->pixels);
      job->skin->pixels = sm_raster_ref (job->pixels);
    }

  g_clear_pointer (&job->dresser, sm_dresser_unref);
  g_free (job->writers);
  g_clear_pointer (&job->pixels, sm_raster_unref);
  g_clear_error (&job->error);
  sm_report_free (job->report);
}

static gsize
filter_size (const Job *job)
{
  return job->pixels && job->dresser && job->lookup.sampling != SM_SAMPLING_NEAREST
             ? (gsize) FILTER_BYTES_PER_TEXEL * job->pixels->width * job->pixels->height
             : 0;
}

/* Any of the jobs may come to run side by side, so the largest counts for each thread. */
static void
run_jobs (Round *round)
{
  gint threads = sm_parallel_threads ();

  for (round->first_running = 0; round->first_running < round->n_jobs;)
    {
      const Job *jobs = &round->jobs[round->first_running];
      gsize      largest = filter_size (jobs);
      gint       count = 1;

      for (; round->first_running + count < round->n_jobs; count++)
        {
          largest = MAX (largest, filter_size (&jobs[count]));
          if (largest * MIN (count + 1, threads) > FILTER_BUDGET)
            break;
        }

      sm_parallel_for (count, run_job, round);
      round->first_running += count;
    }
}

static gboolean
is_wanted (const Round *round, gint skin)
{
  for (gint i = 0; i < round->n_cuts && ! round->list->skins[skin].broken; i++)
    if (round->cuts[i].outputs[skin])
      return TRUE;

  return FALSE;
}

static void
play_round (Round *round)
{
  sm_parallel_for (round->n_jobs, resolve_job, round);

  for (gint i = 0; i < round->n_jobs; i++)
    if (round->jobs[i].pixels)
      plan_job (round, &round->jobs[i]);

  run_jobs (round);

  for (gint i = 0; i < round->n_jobs; i++)
    end_job (round, &round->jobs[i]);
}

gboolean
sm_skin_list_dress (SmSkinList       *list,
                    SmPipeline       *pipeline,
                    const SmBatchCut *cuts,
                    gint              n_cuts,
                    const SmProgress *progress,
                    GError          **error)
{
  gint                    capacity = JOBS_PER_THREAD * sm_parallel_threads ();
  gsize                   budget = (gsize) BYTES_PER_THREAD * sm_parallel_threads ();
  g_autofree Job         *jobs = g_new (Job, capacity);
  g_autoptr (GAsyncQueue) spare_results = g_async_queue_new_full ((GDestroyNotify) sm_raster_unref);
  Round                   round = { .list = list,
                                    .pipeline = pipeline,
                                    .name = sm_pipeline_get_passes (pipeline)->name,
                                    .spare_results = spare_results,
                                    .cuts = cuts,
                                    .n_cuts = n_cuts,
                                    .jobs = jobs };

  for (gint next = 0; next < list->n_skins;)
    {
      gsize bytes = 0;

      if (! sm_progress_step (progress, (gdouble) next / list->n_skins, error))
        return FALSE;

      for (round.n_jobs = 0; next < list->n_skins && round.n_jobs < capacity && bytes < budget;
           next++)
        if (is_wanted (&round, next))
          bytes += begin_job (&round, &jobs[round.n_jobs++], next);

      play_round (&round);
    }

  return TRUE;
}
