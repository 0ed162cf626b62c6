/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/render-rules.h"

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "plugin/rules.h"

/* What the rendered clips have in common with the arguments. */
typedef struct
{
  gboolean named; /* "clips" chose them */
  gboolean untimed;
  gboolean from_other_files;
  gboolean looped;    /* one is in "loop", and loops */
  gboolean overruled; /* one is in "loop", and does not */
  gboolean played_once;
} Findings;

static gboolean
lists (const SmModel *model, GStrv names, const SmMotion *motion)
{
  g_autoptr (GPtrArray) motions = sm_model_find_motions (model, names, NULL);

  return motions && g_ptr_array_find (motions, motion, NULL);
}

static Findings
examine (const SmRenderJob *job, const SmTimelineOptions *options)
{
  const SmModel   *model = job->subject->frames.model;
  const GPtrArray *motions = sm_timeline_get_motions (job->timeline);
  Findings         found = { 0 };

  for (guint i = 0; i < motions->len; i++)
    {
      const SmMotion *motion = motions->pdata[i];
      const SmClip   *clip = &job->subject->clips[options->combine_clips ? 0 : i];

      found.named |= lists (model, options->clips, motion);
      found.untimed |= motion->untimed;
      found.from_other_files |= motion->file_stem != NULL;
      found.looped |= clip->loop && lists (model, options->loop, motion);
      found.overruled |= ! clip->loop && lists (model, options->loop, motion);
      found.played_once |= lists (model, options->play_once, motion);
    }

  return found;
}

static gboolean
names_other_than_gear (GStrv names, const SmOutfit *outfit)
{
  for (; names && *names; names++)
    {
      gboolean is_gear = ! **names;

      for (gint piece = 1; piece < outfit->n_pieces; piece++)
        is_gear |= g_str_equal (outfit->names[piece], *names);
      if (! is_gear)
        return TRUE;
    }

  return FALSE;
}

static gboolean
hides_any (const SmOutfit *outfit)
{
  for (gint piece = 1; piece < outfit->n_pieces; piece++)
    if (outfit->hidden[piece])
      return TRUE;

  return FALSE;
}

void
sm_render_check_rules (SmCall *call, const SmRenderJob *job)
{
  const SmRenderArguments *arguments = call->arguments;
  const SmTimelineOptions *timeline = &arguments->timeline;
  const SmRenderSettings  *asked = &arguments->settings;
  const SmModel           *model = job->subject->frames.model;
  const GPtrArray         *motions = sm_timeline_get_motions (job->timeline);
  Findings                 found = examine (job, timeline);
  gboolean                 scripted = sm_call_is_scripted (call);
  gboolean                 moves = motions->len > 0;
  const gchar             *not_rendered = _ ("None of its clips is rendered.");
  const gchar *too_coarse = _ ("Pixel art needs a more detailed map, and sets this itself.");
  const SmRule rules[] = {
    /* A dialog has said already that the model stands still. */
    { scripted && ! moves, "clip clip-frames combine-clips in-place fit",
      _ ("The model has no animation.") },
    { scripted && found.named, "clip", _ ("“Clips” says which are rendered.") },
    { scripted && moves && ! found.untimed && timeline->clip_frames > 0, "fps",
      _ ("The rate follows from “Frames per clip” and the clip’s length.") },
    { motions->len == 1, "combine-clips", _ ("Only one clip is rendered.") },
    { scripted && ! found.looped && ! found.overruled, "loop", not_rendered },
    { scripted && found.overruled, "loop", _ ("“Play once” overrules it."),
      .partly = found.looped },
    { scripted && ! found.played_once, "play-once", not_rendered },
    { scripted && ! found.from_other_files && arguments->fit == SM_FIT_CLIP, "animations",
      not_rendered },
    { scripted && names_other_than_gear (arguments->outfit.gear_off, job->outfit), "gear-off",
      _ ("Only gear can be taken off."), .partly = hides_any (job->outfit) },
    { moves && asked->pixels_per_unit > 0 && MIN (asked->pivot_x, asked->pivot_y) >= 0, "fit",
      _ ("The scale and the pivot are fixed.") },
    { asked->supersample != job->settings.supersample, "supersample", too_coarse },
    { asked->depth != job->settings.depth, "depth", too_coarse },
    { model->paintable != 0, "materials", _ ("A paintable skin has a layout of its own.") },
    { ! model->paintable, "skin-size", _ ("It is for the paintable skin layout.") },
    { scripted && ! sm_has_extension (model->name, "obj"), "sequence",
      _ ("The model is not an OBJ file.") },
    { 0 },
  };

  sm_call_check_rules (call, rules);
}
