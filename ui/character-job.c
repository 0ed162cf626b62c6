/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-job.h"

#include <glib/gi18n-lib.h>

#include "core/model/paintable/kept.h"
#include "core/stage/follow.h"
#include "core/stage/revise.h"
#include "core/dress/sheet.h"

void
sm_outcome_copy (SmOutcome *outcome, const SmOutcome *from)
{
  outcome->stage = sm_stage_ref (from->stage);
  outcome->skin = sm_raster_ref (from->skin);
  outcome->touch_ups = from->touch_ups ? sm_touch_ups_ref (from->touch_ups) : NULL;
}

void
sm_outcome_clear (SmOutcome *outcome)
{
  g_clear_pointer (&outcome->stage, sm_stage_unref);
  g_clear_pointer (&outcome->skin, sm_raster_unref);
  g_clear_pointer (&outcome->touch_ups, sm_touch_ups_unref);
}

static SmRaster *
fit_skin (SmEditorJob *job)
{
  const SmPaintable *layout = job->outcome.stage->assembly->model->paintable;
  SmRaster          *skin = job->start->skin;

  if (! skin)
    return sm_raster_ref (sm_paintable_get_skin (layout));

  if (sm_paintable_has_moved (layout))
    {
      sm_report_warn (job->cautions, _ ("The skin’s layout changes. OK carries the paint over, and "
                                        "keeps the old layers."));
      return sm_paintable_carry (layout, skin, &job->error);
    }

  return sm_paintable_had_size (layout, skin->width, skin->height)
             ? sm_paintable_complete (layout, skin, &job->error)
             : sm_raster_ref (skin);
}

static guint
count_frames (const SmTouchUps *touch_ups, const SmMeasures *measures)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < touch_ups->pixels->len; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (touch_ups, i);

      g_hash_table_add (
          cells, GINT_TO_POINTER (sm_measures_find_cell (measures, touch_up->x, touch_up->y)));
    }

  return g_hash_table_size (cells);
}

/* A damaged source is no error here, since the user may be about to replace it. */
static void
settle_touch_ups (SmEditorJob *job, const SmProgress *progress)
{
  g_autoptr (SmStage) origin = sm_stage_open ((SmBlueprint *) job->start->base, progress, NULL);
  SmCharacter *character = origin ? origin->maker.new_character (&origin->maker, FALSE) : NULL;
  g_autoptr (SmPipeline) pipeline = NULL;

  if (! character)
    return;

  character->touch_ups = sm_touch_ups_ref ((SmTouchUps *) job->start->touch_ups);
  pipeline = sm_pipeline_new (character, NULL, NULL, NULL, progress, NULL);
  job->settled = pipeline ? sm_review_touch_ups (pipeline, NULL, NULL, NULL, progress, NULL) : NULL;
  if (job->settled)
    job->origin = g_steal_pointer (&origin);
}

static void
follow_touch_ups (SmEditorJob *job, const SmProgress *progress)
{
  const SmCharacterStart *start = job->start;
  g_autoptr (SmTouchUps)  set_aside = sm_touch_ups_new (start->touch_ups);
  guint                   count;

  if (! job->origin)
    settle_touch_ups (job, progress);
  if (! job->origin)
    return;

  job->outcome.touch_ups = sm_stage_follow_touch_ups (job->origin, job->outcome.stage, job->settled,
                                                      set_aside, &job->error);
  count = count_frames (set_aside, &start->base->measures);
  if (count > 0)
    sm_report_warn (
        job->cautions,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%u touched-up frame changes. OK moves its touch-ups to a layer of their own.",
            "%u touched-up frames change. OK moves their touch-ups to a layer of their own.",
            count),
        count);
}

void
sm_editor_job_run (SmEditorJob *job, const SmProgress *progress)
{
  const SmCharacterStart *start = job->start;
  SmRevision              revision = { .recipe = job->recipe,
                                       .base = start->base,
                                       .touch_ups = start->touch_ups,
                                       .previous = job->previous,
                                       .source = job->source,
                                       .reloads = job->reloads };

  job->report = sm_report_new ();
  job->cautions = sm_report_new ();
  job->outcome.stage = sm_stage_revise (&revision, job->report, progress, &job->error);
  if (job->outcome.stage)
    job->outcome.skin = fit_skin (job);
  if (job->outcome.skin && start->touch_ups && start->touch_ups->pixels->len > 0)
    follow_touch_ups (job, progress);
}

void
sm_editor_job_reset (SmEditorJob *job)
{
  g_clear_pointer (&job->recipe, json_object_unref);
  g_clear_pointer (&job->previous, sm_stage_unref);
  g_clear_object (&job->source);
  g_clear_pointer (&job->reloads, g_hash_table_unref);
  sm_outcome_clear (&job->outcome);
  g_clear_pointer (&job->report, sm_report_free);
  g_clear_pointer (&job->cautions, sm_report_free);
  g_clear_error (&job->error);
}

void
sm_editor_job_clear (SmEditorJob *job)
{
  sm_editor_job_reset (job);
  g_clear_pointer (&job->origin, sm_stage_unref);
  g_clear_pointer (&job->settled, sm_touch_ups_unref);
}
