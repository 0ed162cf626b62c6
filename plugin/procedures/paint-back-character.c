/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paint Back on a character: strokes leave its sprites and enter its skin, in one undo step. */

#include "plugin/procedures/paint-back.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/strokes.h"
#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/procedures/rules.h"
#include "plugin/gimp/documents/character-skin-layers.h"

typedef struct
{
  SmCall                     *call;
  const SmPaintBackArguments *arguments;
  SmCharacterImage           *home;
  SmPipeline                 *styled;
  GimpDrawable               *skin_layer; /* a child of the group of skins, or a layer in one */
  SmRaster                   *skin;
  SmRaster                   *strokes; /* of the sheet's size */
  SmPaintedSkin               painted;
} Job;

static void
job_clear (Job *job)
{
  sm_painted_skin_clear (&job->painted);
  g_clear_pointer (&job->strokes, sm_raster_unref);
  g_clear_pointer (&job->skin, sm_raster_unref);
  g_clear_pointer (&job->styled, sm_pipeline_free);
  g_clear_pointer (&job->home, sm_character_image_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* Paint that the artist has added since the sheet was last dressed has no piece yet. */
static gboolean
has_new_paint (const SmTouchUps *touch_ups)
{
  for (guint i = 0; i < touch_ups->pixels->len; i++)
    if (! sm_touch_up_at (touch_ups, i)->piece && sm_touch_up_at (touch_ups, i)->color[3] > 0)
      return TRUE;

  return FALSE;
}

/* The selection or, with none, a layer of the artist's own, as a mask on the sheet. Returns NULL
 * where there is neither. Sets which byte of a pixel counts. */
static SmSource *
open_limit (const Job *job, gint *channel)
{
  const SmRect *sheet = &job->home->sheet;
  GimpDrawable *painting = job->arguments->painting;
  SmRect        bounds = sm_drawable_bounds (painting);

  *channel = gimp_selection_is_empty (job->home->image) ? 3 : 0;
  if (*channel == 0)
    return sm_pixels_open_bytes (GIMP_DRAWABLE (gimp_image_get_selection (job->home->image)),
                                 sheet);
  if (painting == job->home->group ||
      painting == GIMP_DRAWABLE (job->home->layers[SM_LAYER_SPRITES]))
    return NULL;

  return sm_pixels_open_bytes (painting, &(SmRect) { sheet->x - bounds.x, sheet->y - bounds.y,
                                                     sheet->width, sheet->height });
}

static gboolean
take_touch_ups (Job *job, GError **error)
{
  const SmTouchUps    *touch_ups = job->styled->character->touch_ups;
  gint                 channel;
  g_autoptr (SmSource) limit = open_limit (job, &channel);
  gboolean only_new = ! limit && job->arguments->changes_only && has_new_paint (touch_ups);

  job->strokes =
      sm_raster_new (job->home->sheet.width, job->home->sheet.height, SM_DEPTH_U8, error);
  for (guint i = 0; job->strokes && i < touch_ups->pixels->len; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (touch_ups, i);

      if (limit && ! sm_source_fetch (limit, touch_up->y, touch_up->y + 1, error))
        return FALSE;
      if (touch_up->shown && ! (only_new && touch_up->piece) &&
          (! limit ||
           ((const guint8 *) sm_source_at (limit, touch_up->x, touch_up->y))[channel] > 0))
        memcpy (sm_raster_at (job->strokes, touch_up->x, touch_up->y), touch_up->color, 4);
    }

  if (job->strokes && ! limit && ! only_new && job->arguments->changes_only &&
      ! sm_strokes_are_clear (job->strokes))
    sm_report_warn (job->call->report, _ ("No stroke was new, so all touch-ups went into the skin. "
                                          "To move only some, undo this and select them first."));

  return job->strokes != NULL;
}

/* From a layer over the sheet, or over a result of Apply Skin in another image. */
static gboolean
take_layer (Job *job, GError **error)
{
  GimpDrawable        *painting = job->arguments->painting;
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (painting));
  SmRect               sheet = job->home->sheet;
  g_autoptr (SmSource) source = NULL;
  g_autoptr (SmRaster) pixels = NULL;

  if (image != job->home->image && (gimp_image_get_width (image) != sheet.width ||
                                    gimp_image_get_height (image) != sheet.height))
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("Its image is %d × %d, but the sprite is %d × %d. Paint over the result of Apply "
                  "Skin."),
               gimp_image_get_width (image), gimp_image_get_height (image), sheet.width,
               sheet.height);
      return sm_drawable_prefix_error (painting, error);
    }

  if (image != job->home->image)
    sheet.x = sheet.y = 0;
  source = sm_snapshot_open (image, painting, SM_SHOWING_LAYER, &sheet, NULL, error);
  pixels = source ? sm_source_load (source, error) : NULL;
  job->strokes = pixels ? sm_pixels_to_srgb (pixels, NULL, SM_DEPTH_U8, error) : NULL;

  return job->strokes &&
         (! job->arguments->changes_only ||
          sm_strokes_keep_changes (job->strokes, job->styled, job->skin, NULL, error));
}

static gboolean
read_inputs (Job *job, GimpDrawable *group, GError **error)
{
  const SmInputs *inputs = &job->arguments->inputs;
  SmCharacter    *character;

  job->home = sm_character_image_open (group, job->call->report, error);
  character =
      job->home ? sm_character_image_read (job->home, FALSE, job->call->report, NULL, error) : NULL;
  job->styled = character ? sm_pipeline_new (character, NULL, NULL, NULL, NULL, error) : NULL;
  if (! job->styled)
    return FALSE;

  job->skin_layer = inputs->picked.skin == sm_character_get_skins (group)
                        ? sm_skins_get_shown (inputs->picked.skin)
                        : inputs->picked.skin;
  job->skin = sm_character_image_read_skin (job->home, job->skin_layer, error);

  return job->skin && (sm_item_holds (group, job->arguments->painting) ? take_touch_ups
                                                                       : take_layer) (job, error);
}

static gboolean
carry_back (Job *job, GError **error)
{
  SmMaker               *maker = job->home->maker;
  SmPipelineOptions      options = { job->arguments->inputs.options.lookup, { SM_STYLE_PLAIN } };
  g_autoptr (SmPipeline) plain = sm_pipeline_new (maker->new_character (maker, FALSE), &options,
                                                  NULL, job->call->report, NULL, error);
  g_autoptr (SmCostume)  costume = plain ? sm_pipeline_fit (plain, job->skin, NULL) : NULL;

  /* Pixel art picks among texels, and does not blend them. */
  job->painted.under = job->styled->look.pixel_art ? NULL : job->skin;
  if (! costume || ! sm_strokes_carry_back (&job->painted, job->strokes, job->arguments->fill_gaps,
                                            plain, costume, NULL, error))
    return FALSE;

  sm_paint_back_check_rules (job->call, &job->arguments->inputs, plain, TRUE);
  if (job->painted.counts.pixels == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("It has no strokes over the character. Paint on the sprites first, or select "
                  "where you have."));
      return sm_drawable_prefix_error (job->arguments->painting, error);
    }

  sm_paint_back_describe (job->call, &job->painted.counts, costume->lookup.downscale);

  return TRUE;
}

static void
insert_strokes (Job *job)
{
  const SmCharacterImage *home = job->home;
  GimpDrawable           *skin = sm_character_image_open_up_skin (home, job->skin_layer);

  job->call->layer = sm_layer_new_color (home->image, _ ("Painted back"), home->skin.x,
                                         home->skin.y, job->painted.layer, NULL);
  if (GIMP_IS_GROUP_LAYER (skin))
    gimp_image_insert_layer (home->image, job->call->layer, GIMP_LAYER (skin), 0);
  else
    sm_image_insert_above (home->image, job->call->layer, skin);
}

/* A stroke that has changed nothing under it, such as one beside the figure, stays a touch-up. */
static gboolean
drop_moved (const Job *job, SmDressedSheet *sheet, GError **error)
{
  GArray              *pixels = sheet->touch_ups->pixels;
  gboolean             can_tell = job->home->layers[SM_LAYER_DRESSED] != NULL;
  g_autoptr (SmSource) before =
      can_tell ? sm_character_image_open_dressed (job->home, 0, job->home->sheet.height, error)
               : NULL;
  guint count = 0;

  if (can_tell && ! before)
    return FALSE;

  for (guint i = 0; i < pixels->len; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (sheet->touch_ups, i);
      gboolean moved = touch_up->shown && ((const guint8 *) sm_raster_at (job->strokes, touch_up->x,
                                                                          touch_up->y))[3] > 0;

      if (moved && before && ! sm_source_fetch (before, touch_up->y, touch_up->y + 1, error))
        return FALSE;
      if (! moved || (before && sm_pixels_look_equal (
                                    sm_source_at (before, touch_up->x, touch_up->y),
                                    sm_raster_at (sheet->sprites, touch_up->x, touch_up->y))))
        *sm_touch_up_at (sheet->touch_ups, count++) = *touch_up;
    }
  g_array_set_size (pixels, count);

  return TRUE;
}

gboolean
sm_paint_back_on_character (SmCall *call, GimpDrawable *group, GError **error)
{
  g_auto (Job)            job = { call, call->arguments };
  g_auto (SmDressedSheet) sheet = { 0 };
  g_autoptr (SmRaster)    shown = NULL;
  GimpItem               *painting = GIMP_ITEM (job.arguments->painting);
  SmRewrite               rewrite;
  gboolean                done;

  if (! read_inputs (&job, group, error) || ! carry_back (&job, error))
    return FALSE;

  rewrite = sm_rewrite_begin (job.home->image);
  insert_strokes (&job);
  shown = sm_character_image_read_skin (job.home, NULL, error);
  done = shown &&
         sm_dress_sheet (job.styled, shown, &sheet, call->report, &call->progress, error) &&
         drop_moved (&job, &sheet, error);
  if (! done)
    gimp_image_remove_layer (job.home->image, g_steal_pointer (&call->layer));
  else
    sm_character_image_write_sheet (job.home, &rewrite, &sheet, FALSE, call->report);

  /* It would cover what has become of it. */
  if (done && sm_drawable_exists (GIMP_DRAWABLE (painting)) &&
      gimp_item_get_image (painting) == job.home->image && ! sm_item_holds (group, painting))
    gimp_item_set_visible (painting, FALSE);
  sm_rewrite_end (&rewrite);

  return done;
}
