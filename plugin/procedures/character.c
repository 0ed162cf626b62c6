/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Character */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/flipbook.h"
#include "core/drawn/folder.h"
#include "plugin/gimp/documents/character-change.h"
#include "plugin/gimp/documents/character-places.h"
#include "plugin/gimp/documents/drawings.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/procedure.h"
#include "plugin/procedures/character-dialog.h"
#include "plugin/wait.h"

#if SM_HAVE_MODELS
#include "core/stage/revise.h"
#endif

/* The share of the progress bar that loading and measuring take. */
#define REVISING_SHARE 0.25

typedef struct
{
  GFile        *source;
  GimpDrawable *character;
  GimpDrawable *sheet;
  gchar        *recipe;
} Arguments;

static const SmOption options[] = {
  { "source", N_ ("Source"),
    N_ ("A 3D model; a sprite sheet, an animation or an Aseprite file; or a folder of strips or "
        "frames. With “character”, it replaces that one’s source"),
    SM_OPTION_FILE_OR_FOLDER, offsetof (Arguments, source), .optional = TRUE },
  { "character", N_ ("Character"),
    N_ ("A character to change in place. Without it, a new image is made"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, character), .optional = TRUE },
  { "sheet", N_ ("Sheet"), N_ ("A layer or group with the drawings, in place of “source”"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, sheet), .optional = TRUE },
  { "recipe", N_ ("Recipe"),
    N_ ("JSON text that is laid over the stored or suggested recipe, where null removes an entry"),
    SM_OPTION_STRING, offsetof (Arguments, recipe) },
  { NULL },
};

/* One run, from the character as it is to its next maker. */
typedef struct
{
  SmCharacterImage *image;     /* NULL for a new character */
  SmTouchUps       *touch_ups; /* likewise */
  JsonObject       *recipe;
  SmMaker          *maker;
  GHashTable       *places; /* of the files that were read from disk, or NULL; the maker owns it */
} Job;

static void
job_clear (Job *job)
{
  g_clear_pointer (&job->maker, sm_maker_unref);
  g_clear_pointer (&job->recipe, json_object_unref);
  g_clear_pointer (&job->touch_ups, sm_touch_ups_unref);
  g_clear_pointer (&job->image, sm_character_image_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* From the menu, it edits the character of the image that it is run in. */
static void
choose (SmCall *call)
{
  GimpDrawable *character;

  if (call->run_mode == GIMP_RUN_NONINTERACTIVE || ! call->inputs_recalled)
    return;

  character = sm_drawable_find_character (call->selected);
  if (! character && call->image)
    character = sm_image_find_character (call->image);
  g_object_set (call->config, "character", character, "sheet", NULL, NULL);
}

static gboolean
read_character (const SmCall *call, Job *job, GError **error)
{
  const Arguments       *arguments = call->arguments;
  GimpDrawable          *group = sm_drawable_find_character (arguments->character);
  g_autoptr (JsonObject) patch = sm_recipe_parse (arguments->recipe, error);

  if (! patch)
    return FALSE;
  if (arguments->character && ! group)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("This is not a character. Choose the group that Character… made."));
      return sm_drawable_prefix_error (arguments->character, error);
    }

  job->image = group ? sm_character_image_open (group, call->report, error) : NULL;
  job->touch_ups = job->image ? sm_character_image_prepare (job->image, call->report, error) : NULL;
  job->recipe = sm_recipe_apply (job->image ? job->image->blueprint->recipe : NULL, patch);

  return ! group || job->touch_ups;
}

static gboolean
revise_model (const SmCall *call, Job *job, const SmProgress *progress, GError **error)
{
#if SM_HAVE_MODELS
  SmRevision revision = { .recipe = job->recipe,
                          .base = job->image ? job->image->blueprint : NULL,
                          .touch_ups = job->touch_ups,
                          .source = ((const Arguments *) call->arguments)->source };
  SmStage   *stage = sm_stage_revise (&revision, call->report, progress, error);

  job->maker = (SmMaker *) stage;
  job->places = stage ? stage->places : NULL;

  return stage != NULL;
#else
  return sm_fail_without_models (error);
#endif
}

static gboolean
revise_drawings (const SmCall *call, Job *job, const SmProgress *progress, GError **error)
{
  const Arguments       *arguments = call->arguments;
  g_autoptr (SmDrawings) drawings = NULL;
  g_autoptr (SmRaster)   skin = NULL;

  if (arguments->sheet)
    drawings = sm_drawings_open_layer (arguments->sheet, job->recipe, call->report, error);
  else if (arguments->source)
    drawings =
        sm_drawings_open_source (arguments->source, job->recipe, call->report, progress, error);
  else
    skin = sm_character_image_read_skin (job->image, NULL, error);

  if (drawings || skin)
    job->maker = (SmMaker *) sm_flipbook_revise (
        &(SmDrawnRevision) { job->recipe, job->image ? job->image->blueprint : NULL, skin,
                             drawings },
        call->report, error);

  return job->maker != NULL;
}

static gboolean
revise (const SmCall *call, Job *job, const SmProgress *progress, GError **error)
{
  const Arguments *arguments = call->arguments;
  gboolean         was_drawn = job->image && sm_recipe_is_drawn (job->image->blueprint->recipe);
  gboolean         is_drawn =
      arguments->source ? sm_source_is_drawn (arguments->source) : arguments->sheet || was_drawn;

  if (arguments->source && arguments->sheet)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("Both a “source” and a “sheet” were given. Leave one of them out."));
  if (job->image && is_drawn != was_drawn)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("A model cannot take the place of drawings, nor drawings that of a model. "
                       "Make a new character."));

  return (is_drawn ? revise_drawings : revise_model) (call, job, progress, error);
}

static SmDrawings *
read_drawings (GFile        *source,
               GimpDrawable *sheet,
               JsonObject   *recipe,
               SmReport     *report,
               GError      **error)
{
  if (! source)
    return sm_drawings_open_layer (sheet, recipe, report, error);
  if (! SM_HAVE_MODELS && g_file_query_exists (source, NULL) && ! sm_source_is_drawn (source))
    {
      sm_fail_without_models (error);
      return NULL;
    }

  return sm_drawings_open_source (source, recipe, report, NULL, error);
}

/* An image that holds no character offers its art. */
static GimpDrawable *
find_sheet (const SmCall *call, const Job *job)
{
  GimpDrawable *given = ((const Arguments *) call->arguments)->sheet;

  return given || job->image || ! GIMP_IS_LAYER (call->selected) ? given : call->selected;
}

/* No settings are kept from the last run, so a repeat asks too. */
static gboolean
ask (SmCall *call, Job *job, GError **error)
{
  g_autoptr (SmRaster) skin =
      job->image ? sm_character_image_read_skin (job->image, NULL, error) : NULL;
  g_autoptr (GHashTable) places =
      job->image ? sm_character_recall_places (job->image->blueprint) : NULL;
  gboolean         wants_new;
  SmCharacterStart start = { .base = job->image ? job->image->blueprint : NULL,
                             .touch_ups = job->touch_ups,
                             .skin = skin,
                             .places = places,
                             .source = ((const Arguments *) call->arguments)->source,
                             .recipe = job->recipe,
                             .sheet = find_sheet (call, job),
                             .read_drawings = read_drawings };

  if (job->image && ! skin)
    return FALSE;
  if (! SM_HAVE_MODELS && job->image && ! sm_recipe_is_drawn (start.base->recipe))
    return sm_fail_without_models (error);

  job->maker = sm_character_dialog_run (call, &start, call->report, &wants_new);
  if (wants_new)
    {
      job_clear (job);
      job->recipe = json_object_new ();
      start = (SmCharacterStart) { .recipe = job->recipe, .read_drawings = read_drawings };
      job->maker = sm_character_dialog_run (call, &start, call->report, &wants_new);
    }

  if (job->maker && ! sm_recipe_is_drawn (job->maker->blueprint->recipe))
    job->places = ((SmStage *) job->maker)->places;

  return job->maker || sm_fail (error, SM_ERROR_CANCELLED, _ ("Canceled."));
}

static gboolean
build (SmCall *call, Job *job, const SmProgress *progress, GError **error)
{
  if (! job->image)
    call->layer = sm_character_image_create (job->maker, call->report, progress, error);
  else if (sm_character_image_change (job->image, job->touch_ups, job->maker, call->report,
                                      progress, error))
    call->layer = GIMP_LAYER (job->image->group);
  if (! call->layer)
    return FALSE;

  if (! job->image)
    sm_call_commit_image (call, gimp_item_get_image (GIMP_ITEM (call->layer)));
  if (job->places)
    sm_character_remember_places (job->maker->blueprint, job->places);

  return TRUE;
}

static gboolean
run (SmCall *call, GError **error)
{
  g_auto (Job)   job = { 0 };
  SmWait         wait = { 0 };
  SmProgressPart first, second;
  gboolean       done;

  /* GIMP would save these in the XCF, and lay them over the next character. */
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    g_object_set (call->config, "source", NULL, "recipe", "", NULL);
  if (! read_character (call, &job, error))
    return FALSE;

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE && ! ask (call, &job, error))
    return FALSE;

  sm_wait_begin (&wait, _ ("Making the character"), 0);
  done =
      (job.maker ||
       revise (call, &job, sm_progress_part (&first, &wait.progress, 0, REVISING_SHARE), error)) &&
      build (call, &job,
             sm_progress_part (&second, &wait.progress, REVISING_SHARE, 1 - REVISING_SHARE), error);
  sm_wait_end (&wait);

  return done;
}

const SmProcedure sm_character_procedure = {
  .name = "plug-in-skinmap-character",
  .label = N_ ("_Character…"),
  .blurb = N_ ("Make a character from a 3D model or from drawings, or change one"),
  .help = N_ (
      "Choose a model or drawings, and press OK. The new image shows the sprites, with their skin "
      "beside them, and holds all that they are made from. Paint the skin, or touch up the "
      "sprites. Run this again in that image to change anything."),
  .image_use = SM_TAKES_IMAGE,
  .creates_image = TRUE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options } },
  .choose = choose,
  .run = run,
};
