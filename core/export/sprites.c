/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Skins go through in rounds. The calling thread loads them and compiles; dressing, packing and
 * encoding are spread over the cores. */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>

#include "core/export/atlas-files.h"
#include "core/export/engine-map.h"
#include "core/export/names.h"

#define JOBS_PER_THREAD 4

/* Two of them and an ending stay within the 255 bytes that file systems allow. */
#define MAX_NAME_BYTES 96

/* The share of the time that goes before the first skin, for a handful of skins. */
#define STUDY_SHARE 0.2

typedef struct
{
  const gchar *stem;
  SmRaster    *skin;
  GPtrArray   *dressers; /* by track; NULL where the track is drawn already */
  GPtrArray   *pages;
  gboolean     fits; /* the packing serves this skin */
  GError      *error;
} Job;

typedef struct
{
  const SmExport *export;
  SmAtlasOutput output;
  GPtrArray    *stems; /* by skin */
  GArray       *jobs;
  gboolean      fits;
} Run;

/* The files are named in URLs too, where PixiJS also reads braces and "@2x". */
static gchar *
to_file_name (const gchar *text)
{
  gchar       *name = g_strdelimit (sm_engine_name (text), "#%@{}", '_');
  const gchar *end;

  g_utf8_validate_len (name, MIN (strlen (name), MAX_NAME_BYTES), &end);
  name[end - name] = '\0';

  return name;
}

static void
name_skins (Run *run, GPtrArray *endings)
{
  const GArray         *skins = run->export->skins->skins;
  g_autoptr (SmNames)   names = sm_names_new (TRUE);
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);

  sm_atlas_list_skin_endings (&run->output, "", own);
  g_ptr_array_add (own, NULL);

  for (guint i = 0; i < skins->len; i++)
    {
      g_autofree gchar *name = to_file_name (g_array_index (skins, SmExportSkin, i).name);
      g_autofree gchar *wanted = g_strconcat ("-", name, NULL);

      g_ptr_array_add (run->stems,
                       sm_names_claim (names, wanted, (const gchar *const *) own->pdata));
      sm_atlas_list_skin_endings (&run->output, run->stems->pdata[i], endings);
    }
}

/* Takes @sprites, which may be NULL with the job's error set. */
static void
draw (const Run *run, Job *job, gint track, SmRaster *sprites)
{
  g_autoptr (SmRaster) taken = sprites;
  g_autoptr (SmRaster) sheet = taken ? sm_export_to_eight_bits (taken, &job->error) : NULL;

  if (! sheet)
    return;

  job->fits &= sm_atlas_check (run->output.tracks->atlas, track, sheet);
  sm_atlas_draw (run->output.tracks->atlas, track, sheet, job->pages);
}

static void
free_dresser (gpointer dresser)
{
  if (dresser)
    sm_dresser_unref (dresser);
}

/* A sheet that is too large to compile is dressed here and now. */
static void
plan_job (const Run *run, Job *job, const gchar *name)
{
  const SmTrackSet    *tracks = run->output.tracks;
  g_autoptr (SmReport) report = sm_report_new ();
  SmLookup             lookup;

  sm_pipeline_resolve (run->export->pipeline, job->skin, &lookup, report, NULL);
  job->pages = sm_atlas_new_pages (tracks->atlas, SM_DEPTH_U8, &job->error);
  job->dressers = g_ptr_array_new_with_free_func (free_dresser);
  g_ptr_array_set_size (job->dressers, tracks->sheets->len);

  for (guint i = 0; i < tracks->sheets->len && ! job->error; i++)
    {
      SmPipeline *pipeline = sm_track_set_get (tracks, i)->pipeline;

      if (! pipeline)
        sm_atlas_draw (tracks->atlas, i, sm_track_set_get (tracks, i)->shadow, job->pages);
      else if (sm_pipeline_can_compile (pipeline, &lookup))
        job->dressers->pdata[i] =
            sm_pipeline_compile (pipeline, &lookup, report, NULL, &job->error);
      else
        draw (run, job, i, sm_track_set_dress (pipeline, &lookup, job->skin, report, &job->error));
    }

  /* Findings are the map's and are said once; a warning is about this skin too. */
  for (guint i = 0; i < report->notes->len; i++)
    sm_report_note (run->export->report, "%s", (const gchar *) report->notes->pdata[i]);
  g_ptr_array_set_size (report->notes, 0);
  sm_report_merge (run->export->report, report, name);
}

static void
run_job (gint index, gpointer data)
{
  const Run *run = data;
  Job       *job = &g_array_index (run->jobs, Job, index);

  for (guint i = 0; i < job->dressers->len && ! job->error; i++)
    if (job->dressers->pdata[i])
      draw (run, job, i, sm_dresser_run (job->dressers->pdata[i], job->skin, &job->error));

  if (! job->error && job->fits && run->fits)
    sm_atlas_write_skin (&run->output, job->stem, job->pages, &job->error);
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  sm_raster_unref (job->skin);
  g_ptr_array_unref (job->dressers);
  g_clear_pointer (&job->pages, g_ptr_array_unref);
  g_clear_error (&job->error);
}

static gboolean
play_round (Run *run, GError **error)
{
  sm_parallel_for (run->jobs->len, run_job, run);

  for (guint i = 0; i < run->jobs->len; i++)
    {
      Job *job = &g_array_index (run->jobs, Job, i);

      run->fits &= job->fits;
      if (job->error)
        {
          g_propagate_error (error, g_steal_pointer (&job->error));
          return FALSE;
        }
    }
  g_array_set_size (run->jobs, 0);

  return TRUE;
}

static gboolean
dress_all (Run *run, GError **error)
{
  const SmExport *export = run->export;
  const GArray *skins = export->skins->skins;

  for (guint i = 0; i < skins->len; i++)
    {
      Job job = { .stem = run->stems->pdata[i],
                  .skin = sm_export_skins_load (export->skins, i, export->report),
                  .fits = TRUE };

      if (job.skin)
        {
          plan_job (run, &job, g_array_index (skins, SmExportSkin, i).name);
          g_array_append_val (run->jobs, job);
        }

      if ((gint) run->jobs->len < JOBS_PER_THREAD * sm_parallel_threads () && i + 1 < skins->len)
        continue;
      if (! play_round (run, error) ||
          ! sm_progress_step (export->progress,
                              STUDY_SHARE + (1 - STUDY_SHARE) * (i + 1) / skins->len, error))
        return FALSE;
    }

  return TRUE;
}

static void
describe (const Run *run)
{
  const SmExport *export = run->export;
  const SmAtlas    *atlas = run->output.tracks->atlas;
  const SmPuppet   *puppet = run->output.tracks->puppet;
  g_autofree gchar *place = g_file_get_parse_name (export->options->output);
  gint              count = 0;

  for (guint i = 0; i < export->skins->skins->len; i++)
    count += ! g_array_index (export->skins->skins, SmExportSkin, i).broken;

  sm_report_note (export->report, _ ("Animations: %u. Frames: %d, of %d × %d. Pages: %d."),
                  puppet->animations->len, puppet->n_frames, puppet->grid.frame_width,
                  puppet->grid.frame_height, sm_atlas_count_pages (atlas));
  sm_report_note (
      export->outcome,
      ngettext ("Wrote sprites in %d skin to “%s”. “%s_map.txt” tells how to use them.",
                "Wrote sprites in %d skins to “%s”. “%s_map.txt” tells how to use them.", count),
      count, place, sm_output_set_get_name (run->output.set));

  if (sm_atlas_splits_animations (atlas) && sm_export_is_for (export->options, SM_ENGINE_WEB))
    sm_report_warn (export->report,
                    _ ("A clip needs more than one page, and PixiJS plays only what "
                       "lies on one. Raise the page size."));
  if (sm_atlas_count_pages (atlas) > 1 && export->options->contents == SM_CONTENTS_BOTH &&
      run->output.format->lit)
    sm_report_warn (export->report,
                    _ ("The map needs more than one page, so the game must give its "
                       "shader each page’s light. Raise the page size."));
}

/* Writes nothing, and clears @fits, if some skin needs another packing. */
static gboolean
attempt (const SmExport *export,
         const SmMapFormat *format,
         const SmTrackSet  *tracks,
         SmRaster          *first_skin,
         gboolean          *fits,
         GError           **error)
{
  g_autofree gchar       *name = to_file_name (export->name);
  g_autoptr (GPtrArray)   endings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray)   stems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray)      jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  g_autoptr (SmOutputSet) set = NULL;
  Run                     run = { .export = export,
                                  .output = { .format = format, .tracks = tracks },
                                  .stems = stems,
                                  .jobs = jobs,
                                  .fits = TRUE };

  g_array_set_clear_func (jobs, clear_job);
  if (! sm_atlas_pack (tracks->atlas, export->options->page_size, error))
    return FALSE;

  name_skins (&run, endings);
  sm_atlas_list_shared_endings (&run.output, endings);
  run.output.set = set = sm_export_begin (export, name, endings, export->outcome, error);
  if (! set || ! dress_all (&run, error))
    return FALSE;

  *fits = run.fits;
  if (! run.fits)
    return TRUE;

  if (! sm_atlas_write_shared (&run.output, error) ||
      ! sm_map_format_write_shaders (format, set, &tracks->puppet->grid, first_skin, error) ||
      ! sm_output_set_commit (set, export->report, error))
    return FALSE;
  describe (&run);

  return TRUE;
}

gboolean
sm_export_sprites (const SmExport *export, GError **error)
{
  SmRaster              *skin = sm_export_skins_load_first (export->skins, export->report, error);
  g_autoptr (SmTrackSet) tracks = NULL;
  SmMapFormat            format = { .options = export->options };
  SmProgressPart         studying;
  SmLookup               lookup;

  if (! skin)
    return FALSE;

  sm_pipeline_resolve (export->pipeline, skin, &lookup, NULL, NULL);
  tracks = sm_track_set_new (export, &lookup, skin,
                             sm_progress_part (&studying, export->progress, 0, STUDY_SHARE), error);
  if (! tracks)
    return FALSE;

  format.depth = sm_engine_map_depth (export->pipeline, &lookup);
  format.lit = sm_track_set_get (tracks, 0)->light != NULL;
  for (gboolean fits = FALSE; ! fits;)
    if (! attempt (export, &format, tracks, skin, &fits, error))
      return FALSE;

  return TRUE;
}
