/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-job.h"

#include <glib/gi18n-lib.h>

#include "core/dress/sheet.h"

#if SM_HAVE_MODELS
#include "core/model/paintable/kept.h"
#include "core/stage/revise.h"
#endif

void
sm_outcome_copy (SmOutcome *outcome, const SmOutcome *from)
{
  *outcome = *from;
  outcome->maker = sm_maker_ref (from->maker);
  outcome->skin = sm_raster_ref (from->skin);
  outcome->touch_ups = from->touch_ups ? sm_touch_ups_ref (from->touch_ups) : NULL;
}

void
sm_outcome_clear (SmOutcome *outcome)
{
  outcome->stage = NULL;
  outcome->flipbook = NULL;
  g_clear_pointer (&outcome->maker, sm_maker_unref);
  g_clear_pointer (&outcome->skin, sm_raster_unref);
  g_clear_pointer (&outcome->touch_ups, sm_touch_ups_unref);
}

#if SM_HAVE_MODELS
static SmRaster *
fit_skin (SmEditorJob *job)
{
  const SmPaintable *layout = job->outcome.stage->assembly->model->paintable;
  SmRaster          *skin = job->start->skin;

  if (! skin)
    return sm_raster_ref (sm_paintable_get_skin (layout));

  if (sm_paintable_has_moved (layout))
    {
      sm_report_warn (job->cautions, _ ("The skin’s layout will change. Your paint will be carried "
                                        "over, and the old layers will be kept."));
      return sm_paintable_carry (layout, skin, &job->error);
    }

  return sm_paintable_had_size (layout, skin->width, skin->height)
             ? sm_paintable_complete (layout, skin, &job->error)
             : sm_raster_ref (skin);
}

static void
revise_model (SmEditorJob *job, const SmProgress *progress)
{
  SmRevision revision = { .recipe = job->recipe,
                          .base = job->start->base,
                          .touch_ups = job->start->touch_ups,
                          .previous = (SmStage *) job->previous,
                          .source = job->source,
                          .reloads = job->reloads };

  job->outcome.stage = sm_stage_revise (&revision, job->report, progress, &job->error);
  job->outcome.maker = (SmMaker *) job->outcome.stage;
  if (job->outcome.stage)
    job->outcome.skin = fit_skin (job);
}
#endif

static void
revise_drawings (SmEditorJob *job)
{
  SmDrawnRevision revision = { .recipe = job->recipe,
                               .base = job->start->base,
                               .skin = job->start->skin,
                               .drawings = job->drawings,
                               .previous = (SmFlipbook *) job->previous };
  SmFlipbook     *made = sm_flipbook_revise (&revision, job->report, &job->error);

  job->outcome.flipbook = made;
  job->outcome.maker = (SmMaker *) made;
  if (made)
    job->outcome.skin = made->maker.complete_skin (
        &made->maker, made->drawings->art ? made->drawings->art : job->start->skin, &job->error);
}

static SmMaker *
open_base (const SmEditorJob *job, const SmProgress *progress)
{
#if SM_HAVE_MODELS
  if (! job->is_drawn)
    return (SmMaker *) sm_stage_open ((SmBlueprint *) job->start->base, progress, NULL);
#endif

  return (SmMaker *) sm_flipbook_open ((SmBlueprint *) job->start->base, NULL);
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
  g_autoptr (SmMaker)    origin = open_base (job, progress);
  SmCharacter           *character = origin ? origin->new_character (origin, FALSE) : NULL;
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

  job->outcome.touch_ups = job->origin->follow_touch_ups (job->origin, job->outcome.maker,
                                                          job->settled, set_aside, &job->error);
  count = count_frames (set_aside, &start->base->measures);
  if (count > 0)
    sm_report_warn (job->cautions,
                    g_dngettext (GETTEXT_PACKAGE,
                                 "%u touched-up frame will be changed or removed. Its touch-ups "
                                 "will be kept on a hidden layer.",
                                 "%u touched-up frames will be changed or removed. Their touch-ups "
                                 "will be kept on a hidden layer.",
                                 count),
                    count);
}

void
sm_editor_job_run (SmEditorJob *job, const SmProgress *progress)
{
  const SmCharacterStart *start = job->start;

  if (job->error)
    return;

  job->report = sm_report_new ();
  job->cautions = sm_report_new ();
  sm_report_merge (job->report, job->reading, NULL);
  if (job->is_drawn)
    revise_drawings (job);
#if SM_HAVE_MODELS
  else
    revise_model (job, progress);
#endif

  if (job->outcome.skin && start->touch_ups && start->touch_ups->pixels->len > 0)
    follow_touch_ups (job, progress);
}

void
sm_editor_job_reset (SmEditorJob *job)
{
  g_clear_pointer (&job->recipe, json_object_unref);
  g_clear_pointer (&job->previous, sm_maker_unref);
  g_clear_pointer (&job->drawings, sm_drawings_unref);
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
  g_clear_pointer (&job->reading, sm_report_free);
  g_clear_pointer (&job->origin, sm_maker_unref);
  g_clear_pointer (&job->settled, sm_touch_ups_unref);
}
