/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/shoot.h"

#include "core/render/layout.h"
#include "core/render/render.h"
#include "core/stage/measure.h"

#define SPECIMEN_DIRECTIONS 4

/* All that the rasterizer's frame source points to. */
typedef struct
{
  SmStage         *stage;
  SmReel          *reel; /* NULL for a specimen */
  SmOutfit         outfit;
  SmSubject        subject;
  SmRenderSettings settings;
  SmFraming        framing;
  SmFrameSource    frames;
} Shoot;

SmRecord *
sm_subject_lay_out (const SmSubject  *subject,
                    const SmMeasures *measures,
                    JsonObject       *recipe,
                    GError          **error)
{
  SmRenderSettings settings = sm_measures_get_settings (measures, recipe);
  SmFraming        framing = sm_measures_get_framing (measures);
  SmRecord        *record = sm_render_lay_out (subject, &settings, error);

  if (record)
    sm_framing_record (&framing, record);

  return record;
}

static SmPasses *
open_area (gpointer data, const SmRect *area, const SmProgress *progress, GError **error)
{
  const Shoot    *shoot = data;
  const SmRecord *record = shoot->stage->maker.record;
  const SmSheet  *sheet = &record->sheet;
  gint            columns = sheet->width / sheet->frame_width;
  gint            first = area->y / sheet->frame_height * columns;
  gint            end = first + area->height / sheet->frame_height * columns;

  for (guint i = 0; shoot->reel && i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      if (clip->first_cells[0] < end &&
          sm_clip_last_cell (clip, sm_record_count_directions (record) - 1) >= first &&
          ! sm_reel_prepare (shoot->reel, i, error))
        return NULL;
    }

  return shoot->frames.open (shoot->frames.data, area, progress, error);
}

static void
free_shoot (gpointer data)
{
  Shoot *shoot = data;

  if (shoot->frames.destroy)
    shoot->frames.destroy (shoot->frames.data);
  g_free (shoot->outfit.pieces);
  sm_stage_unref (shoot->stage);
  g_free (shoot);
}

static Shoot *
begin_shoot (SmStage *stage)
{
  Shoot *shoot = g_new (Shoot, 1);

  *shoot = (Shoot) { .stage = sm_stage_ref (stage),
                     .outfit = *stage->outfit,
                     .subject = *sm_reel_get_subject (stage->reel) };
  shoot->outfit.pieces =
      g_memdup2 (stage->outfit->pieces, stage->assembly->model->n_parts * sizeof (gint));
  shoot->subject.outfit = &shoot->outfit;

  return shoot;
}

/* Takes @shoot. The character keeps @record alive. */
static SmCharacter *
finish_shoot (Shoot *shoot, const SmMeasures *measures, JsonObject *recipe, SmRecord *record)
{
  SmCharacter *character;

  shoot->settings = sm_measures_get_settings (measures, recipe);
  shoot->framing = sm_measures_get_framing (measures);
  character = sm_render_character_new (
      &(SmShoot) { &shoot->subject, &shoot->settings, &shoot->framing, record });
  shoot->frames = character->frames;
  character->frames = (SmFrameSource) { open_area, shoot, free_shoot };
  g_free (character->name);
  character->name = g_strdup (sm_json_string (recipe, "name"));

  return character;
}

SmCharacter *
sm_stage_new_character (SmMaker *maker, gboolean all_gear)
{
  SmStage     *stage = (SmStage *) maker;
  Shoot       *shoot = begin_shoot (stage);
  gint        *pieces = shoot->outfit.pieces;
  SmCharacter *character;

  shoot->reel = stage->reel;
  for (gint i = 0; ! all_gear && i < stage->assembly->model->n_parts; i++)
    if (pieces[i] != SM_PIECE_OFF && shoot->outfit.hidden[pieces[i]])
      pieces[i] = SM_PIECE_OFF;

  character =
      finish_shoot (shoot, &maker->blueprint->measures, maker->blueprint->recipe, maker->record);
  character->maker = sm_maker_ref (maker);

  return character;
}

static void
pose_at_rest (gint frame, SmPose *pose, gconstpointer model)
{
  sm_pose_evaluate (pose, model, NULL, 0);
}

SmCharacter *
sm_stage_new_specimen (SmMaker *maker, GError **error)
{
  static const SmClip    rest = { .name = "", .fps = 1, .frame_count = 1 };
  Shoot                 *shoot = begin_shoot ((SmStage *) maker);
  SmSubject             *subject = &shoot->subject;
  const SmModel         *model = subject->frames.model;
  SmMeasures             measures = maker->blueprint->measures;
  g_autoptr (JsonObject) recipe = sm_recipe_copy (maker->blueprint->recipe);
  g_autoptr (SmRecord)   record = NULL;

  json_object_set_int_member (recipe, "directions", SPECIMEN_DIRECTIONS);
  json_object_set_int_member (recipe, "yaw", 0);
  json_object_set_string_member (recipe, "shadow", "none");
  memset (shoot->outfit.hidden, 0, sizeof shoot->outfit.hidden);
  subject->frames = subject->fitted = (SmFrames) { model, 1, 1, pose_at_rest, model };
  subject->arrange = NULL;
  subject->clips = &rest;
  subject->n_clips = 1;

  if (sm_measure_cell (&measures, recipe, subject, &(SmRect) { 0 }, NULL, error))
    record = sm_subject_lay_out (subject, &measures, recipe, error);
  if (record)
    return finish_shoot (shoot, &measures, recipe, record);

  free_shoot (shoot);

  return NULL;
}
