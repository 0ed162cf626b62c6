/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Skins go through in rounds. Decoding, running and encoding are spread over the cores; between
 * them the calling thread does what only it may: the codec's work, and the bookkeeping. */

#include "core/batch/skin-list.h"

#include "core/io/file.h"

#define SKIN_BUDGET (256 << 20)

/* A round closes at either; the bytes are those of its skins and results. */
#define JOBS_PER_THREAD  8
#define BYTES_PER_THREAD (64 << 20)

typedef struct
{
  SmBatchSkin     *skin;
  GFile           *output;
  SmRaster        *pixels;
  SmLookup         lookup;
  SmReport        *report;
  SmDresser       *dresser;
  SmPictureWriter *writer;
  GError          *error;
} Job;

typedef struct
{
  SmSkinList  *list;
  SmPipeline  *pipeline;
  const gchar *name;          /* of the map */
  GAsyncQueue *spare_results; /* fresh memory for each would cost more than the lookup */
  Job         *jobs;
  gint         n_jobs;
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
begin_job (const Round *round, Job *job, SmBatchSkin *skin, GFile *output)
{
  SmRect result = sm_pipeline_get_bounds (round->pipeline);
  gsize  skin_size = 0;

  *job = (Job) { skin, output, .report = sm_report_new () };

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

/* A map too large to compile is dressed here and now, strip by strip. */
static void
plan_job (const Round *round, Job *job)
{
  SmPipeline *pipeline = round->pipeline;

  job->writer = sm_picture_writer_new (round->list->codec, job->output,
                                       sm_pipeline_get_bounds (pipeline).height,
                                       ! sm_pipeline_only_gathers (pipeline, &job->lookup));

  if (! sm_pipeline_can_compile (pipeline, &job->lookup))
    {
      sm_pipeline_stream (pipeline, &job->lookup, job->pixels, sm_picture_writer_write, job->writer,
                          job->report, NULL, &job->error);
      return;
    }

  job->dresser = sm_pipeline_compile (pipeline, &job->lookup, job->report, NULL, &job->error);
  if (! job->dresser)
    g_prefix_error (&job->error, "%s: ", round->name);
}

static void
run_job (gint index, gpointer data)
{
  const Round *round = data;
  Job         *job = &round->jobs[index];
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
    sm_picture_writer_write (job->writer, 0, result, &job->error);
  if (result)
    g_async_queue_push (round->spare_results, result);
}

/* Findings are the map's and are said once; a warning is about this skin too. */
static void
report_job (const Round *round, const Job *job)
{
  g_autofree gchar *skin = sm_file_display_name (job->skin->file);
  SmReport         *report = round->list->report;

  for (guint i = 0; i < job->report->notes->len; i++)
    sm_report_note (report, "%s: %s", round->name, (const gchar *) job->report->notes->pdata[i]);
  for (guint i = 0; i < job->report->warnings->len; i++)
    sm_report_warn (report, "%s + %s: %s", round->name, skin,
                    (const gchar *) job->report->warnings->pdata[i]);
}

static void
end_job (const Round *round, Job *job)
{
  SmSkinList *list = round->list;

  if (! job->error && sm_picture_writer_finish (job->writer, &job->error))
    list->written++;
  else
    sm_report_note (list->failures, "%s", job->error->message);
  report_job (round, job);

  job->skin->broken = ! job->pixels;
  if (job->pixels && ! job->skin->pixels && sm_raster_size (job->pixels) <= list->budget)
    {
      list->budget -= sm_raster_size (job->pixels);
      job->skin->pixels = sm_raster_ref (job->pixels);
    }

  g_clear_pointer (&job->dresser, sm_dresser_unref);
  g_clear_pointer (&job->writer, sm_picture_writer_free);
  g_clear_pointer (&job->pixels, sm_raster_unref);
  g_clear_error (&job->error);
  sm_report_free (job->report);
}

static void
play_round (Round *round)
{
  sm_parallel_for (round->n_jobs, resolve_job, round);

  for (gint i = 0; i < round->n_jobs; i++)
    if (round->jobs[i].pixels)
      plan_job (round, &round->jobs[i]);

  sm_parallel_for (round->n_jobs, run_job, round);

  for (gint i = 0; i < round->n_jobs; i++)
    end_job (round, &round->jobs[i]);
}

gboolean
sm_skin_list_dress (SmSkinList       *list,
                    SmPipeline       *pipeline,
                    GFile *const     *outputs,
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
                                    .jobs = jobs };

  for (gint next = 0; next < list->n_skins;)
    {
      gsize bytes = 0;

      if (! sm_progress_step (progress, (gdouble) next / list->n_skins, error))
        return FALSE;

      for (round.n_jobs = 0; next < list->n_skins && round.n_jobs < capacity && bytes < budget;
           next++)
        if (outputs[next] && ! list->skins[next].broken)
          bytes += begin_job (&round, &jobs[round.n_jobs++], &list->skins[next], outputs[next]);

      play_round (&round);
    }

  return TRUE;
}
