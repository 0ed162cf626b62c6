/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/batch/batch.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/join.h"
#include "core/dress/rules.h"
#include "core/export/batch/batch-private.h"
#include "core/io/file.h"
#include "core/io/listing.h"

typedef struct
{
  const SmBatchOptions *options;
  const SmCodec        *codec; /* NULL for counting */
  GPtrArray            *maps;
  GPtrArray            *skins;
  GPtrArray            *shadings;
  GPtrArray            *normals;
  GPtrArray            *outputs; /* NULL where one is skipped */
  gint                  n_wanted;
  gint                  n_there; /* skipped because they exist */
} Files;

static void
files_clear (Files *files)
{
  g_clear_pointer (&files->maps, g_ptr_array_unref);
  g_clear_pointer (&files->skins, g_ptr_array_unref);
  g_clear_pointer (&files->shadings, g_ptr_array_unref);
  g_clear_pointer (&files->normals, g_ptr_array_unref);
  g_clear_pointer (&files->outputs, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Files, files_clear)

static void
unref_output (gpointer output)
{
  if (output)
    g_object_unref (output);
}

/* Adds the images to @all too. */
static gboolean
list_input (GFile *input, GPtrArray **images, GPtrArray *all, SmReport *report, GError **error)
{
  *images = sm_list_images (input, report, error);
  if (*images)
    g_ptr_array_extend (all, *images, NULL, NULL);

  return *images != NULL;
}

/* Outputs are named for files, so a character's skins pass for some. */
static GPtrArray *
name_own_skins (const GPtrArray *names)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree gchar *name =
          g_strdelimit (g_strconcat (names->pdata[i], ".png", NULL), "/\\:", '_');
      g_autofree gchar *path = g_strconcat (G_DIR_SEPARATOR_S, name, NULL);

      g_ptr_array_add (files, g_file_parse_name (path));
    }

  return files;
}

static gboolean
name_outputs (Files *files, GPtrArray *inputs, SmReport *report, GError **error)
{
  const SmBatchOptions *options = files->options;

  files->outputs = sm_name_outputs (options->output, options->name_pattern, files->maps,
                                    files->skins, inputs, report, error);
  if (! files->outputs)
    return FALSE;

  g_ptr_array_set_free_func (files->outputs, unref_output);
  sm_spare_sets (files->outputs, report);
  for (guint i = 0; i < files->outputs->len; i++)
    {
      gpointer *output = &files->outputs->pdata[i];

      if (*output && options->existing == SM_EXISTING_SKIP && g_file_query_exists (*output, NULL))
        {
          g_clear_object (output);
          files->n_there++;
        }
      files->n_wanted += *output != NULL;
    }

  return TRUE;
}

static gboolean
has_any_xcf (const GPtrArray *maps)
{
  for (guint i = 0; i < maps->len; i++)
    if (sm_file_is_xcf (maps->pdata[i]))
      return TRUE;

  return FALSE;
}

static gboolean
find_files (Files *files, SmReport *report, GError **error)
{
  const SmBatchOptions *options = files->options;
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  if (! list_input (options->maps, &files->maps, all, report, error) ||
      (options->skins && ! list_input (options->skins, &files->skins, all, report, error)) ||
      (options->shading && ! list_input (options->shading, &files->shadings, all, report, error)) ||
      (options->normals && ! list_input (options->normals, &files->normals, all, report, error)))
    return FALSE;

  if (options->skins)
    return name_outputs (files, all, report, error);

  if (! has_any_xcf (files->maps))
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("The “%s” input is missing. Choose one in the dialog, or pass it in the call."),
        "skins");

  /* The characters' own skins are known only once they are open. This checks the pattern. */
  files->skins = name_own_skins (&(GPtrArray) { (gpointer[]) { (gpointer) "skin" }, 1 });
  files->outputs = sm_name_outputs (options->output, options->name_pattern, files->maps,
                                    files->skins, all, NULL, error);

  return files->outputs != NULL;
}

gboolean
sm_batch_count (const SmBatchOptions *options, gint *n_outputs, SmReport *report, GError **error)
{
  g_auto (Files) files = { options };
  gboolean       found = find_files (&files, report, error);

  *n_outputs = files.n_wanted;

  return found;
}

/* Of the @listed files that the argument @given stands for, the one that goes with @map. */
static GFile *
find_namesake (const GPtrArray *listed, GFile *given, GFile *map)
{
  g_autofree gchar *wanted = sm_file_display_stem (map);

  for (guint i = 0; i < listed->len; i++)
    {
      g_autofree gchar *stem = sm_file_display_stem (listed->pdata[i]);

      if (g_file_equal (listed->pdata[i], given) || g_str_equal (stem, wanted))
        return listed->pdata[i];
    }

  return NULL;
}

/* A map that is named as its own shading keeps what was rendered with it. */
static gboolean
choose_shading (const Files *files, GFile *map, SmPasses *passes, GError **error)
{
  g_autofree gchar *wanted = sm_file_display_stem (map);
  const SmSurface  *first = &sm_passes_piece (passes, 0)->surface;
  GFile            *shading = find_namesake (files->shadings, files->options->shading, map);

  if (! shading)
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("The shading folder has no image named “%s”. Give each map a shading of its own name."),
        wanted);

  if (! g_file_equal (shading, map) || ! first->shading)
    sm_passes_set_shading (passes, sm_picture_open_color (files->codec, shading, error));

  return first->shading != NULL;
}

static gboolean
choose_normals (const Files *files, GFile *map, SmPasses *passes, GError **error)
{
  g_autofree gchar    *wanted = sm_file_display_stem (map);
  SmSurface           *own = &sm_passes_piece (passes, 0)->surface;
  GFile               *file = find_namesake (files->normals, files->options->normals, map);
  g_autoptr (SmPasses) read =
      file ? sm_picture_open_map (files->codec, file, NULL, NULL, error) : NULL;
  SmSource **normals = read ? &sm_passes_piece (read, 0)->surface.map : NULL;

  if (file && ! read)
    return FALSE;
  if (! normals || passes->pieces->len > 1 || (*normals)->width != own->map->width ||
      (*normals)->height != own->map->height)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("No normals fit “%s”. Give each map an image of its own name and size."),
                    wanted);

  g_clear_pointer (&own->normals, sm_source_free);
  own->normals = g_steal_pointer (normals);

  return TRUE;
}

/* Frames are inspected as one. A broken one is left out here, and reported in its turn. */
static SmSurvey *
survey_frames (const Files *files)
{
  SmSurvey *survey = sm_survey_new ();

  for (guint i = 0; i < files->maps->len; i++)
    {
      g_autoptr (SmPasses) map =
          sm_picture_open_map (files->codec, files->maps->pdata[i], NULL, NULL, NULL);

      if (map)
        sm_survey_add (survey, sm_passes_piece (map, 0)->surface.map, NULL, NULL);
    }

  return survey;
}

static SmPasses *
open_map (const Files     *files,
          guint            index,
          const SmBatch   *batch,
          SmCharacterFile *found,
          GError         **error)
{
  GFile               *file = files->maps->pdata[index];
  g_autofree gchar    *name = sm_file_display_name (file);
  g_autoptr (SmReport) report = sm_report_new ();
  g_autoptr (SmPasses) passes = sm_picture_open_map (files->codec, file, found, report, error);

  sm_report_merge (batch->report, report, name);
  if (! passes)
    return NULL;

  if (! files->shadings && ! files->options->rendered_shading)
    sm_passes_set_shading (passes, NULL);
  else if (files->shadings && ! choose_shading (files, file, passes, error))
    return NULL;

  if (files->normals && ! choose_normals (files, file, passes, error))
    return NULL;

  return g_steal_pointer (&passes);
}

static GFile *const *
outputs_of (const Files *files, guint map)
{
  return (GFile **) files->outputs->pdata + (gsize) map * files->skins->len;
}

/* Takes @passes, which are NULL if opening them failed. */
static SmCharacter *
to_character (const Files *files, SmPasses *passes, GError **error)
{
  return passes
             ? sm_character_new_for_sheet (passes, files->options->pipeline.lookup.downscale, error)
             : NULL;
}

/* Takes @character, which may be NULL likewise. Warnings go behind @subject, if there is one. */
static gboolean
dress (const Files         *files,
       SmBatch             *batch,
       SmCharacter         *character,
       const SmSurvey      *shared,
       const gchar         *subject,
       GFile *const *const *outputs,
       const SmProgress    *progress,
       GError             **error)
{
  const SmPipelineOptions *options = &files->options->pipeline;
  g_autoptr (SmReport)     report = sm_report_new ();
  g_autoptr (SmPipeline)   pipeline =
      character ? sm_pipeline_new (character, options, shared, report, NULL, error) : NULL;

  if (pipeline)
    sm_pipeline_check_inputs (pipeline, options,
                              (SmChosenPasses) { files->shadings != NULL, files->normals != NULL },
                              report);
  if (pipeline && character->maker && (files->shadings || files->normals))
    sm_report_warn (report, _ ("A character makes its own frames and its own light."));
  sm_report_merge (batch->report, report, subject);

  return pipeline && sm_batch_write_sheets (batch, pipeline, outputs, progress, error);
}

static gboolean
add_frame (const Files *files, guint index, const SmBatch *batch, GPtrArray *frames, GError **error)
{
  g_autoptr (SmPasses) frame = open_map (files, index, batch, NULL, error);
  const SmPasses      *first = frames->len > 0 ? frames->pdata[0] : frame;

  if (! frame || ! sm_passes_hold (frame, NULL, error))
    return FALSE;
  if (frame->pieces->len != first->pieces->len)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” has other gear than “%s”, so they cannot be frames of one animation. "
                       "Run it by itself."),
                    frame->name, first->name);

  frame->x = frame->y = 0;

  g_ptr_array_add (frames, g_steal_pointer (&frame));

  return TRUE;
}

/* Dresses all maps as the frames of one character. */
static gboolean
dress_joined (const Files *files, SmBatch *batch, const SmProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_passes_free);
  g_autoptr (GPtrArray) outputs = g_ptr_array_new ();

  for (guint i = 0; i < files->maps->len; i++)
    {
      g_autoptr (GError) failure = NULL;

      if (add_frame (files, i, batch, frames, &failure))
        g_ptr_array_add (outputs, (gpointer) outputs_of (files, i));
      else
        sm_report_note (batch->failures, "%s", failure->message);
    }

  return frames->len == 0 ||
         dress (files, batch,
                to_character (files,
                              sm_passes_join (frames, SM_JOIN_COLUMN,
                                              files->options->pipeline.lookup.downscale, error),
                              error),
                NULL, NULL, (GFile *const *const *) outputs->pdata, progress, error);
}

/* A look other than the plain one follows each frame into the next, or counts their colors
 * together. */
static gboolean
needs_joining (const Files *files)
{
  g_autoptr (SmPasses) first = NULL;
  SmLook               look;

  if (! files->options->maps_are_frames || files->maps->len == 1 || files->n_wanted == 0)
    return FALSE;

  for (guint i = 0; i < files->maps->len && ! first; i++)
    first = sm_picture_open_map (files->codec, files->maps->pdata[i], NULL, NULL, NULL);
  look = sm_style_settle (&files->options->pipeline.style, first ? first->record : NULL);

  return ! sm_look_is_plain (&look);
}

static gboolean
map_is_wanted (const Files *files, guint index)
{
  for (guint i = 0; i < files->skins->len; i++)
    if (outputs_of (files, index)[i])
      return TRUE;

  return FALSE;
}

/* A run of its own, for one character in the skins that it holds. */
static gboolean
dress_in_own_skins (Files            *files,
                    guint             index,
                    SmBatch          *batch,
                    SmCharacterFile  *found,
                    const SmProgress *progress,
                    GError          **error)
{
  g_auto (Files)         own = { files->options, files->codec, g_ptr_array_new () };
  g_autoptr (GPtrArray)  names = g_ptr_array_new ();
  g_autoptr (SmWardrobe) wardrobe = sm_wardrobe_new (files->codec, FALSE);
  g_autofree gchar      *name = sm_file_display_name (files->maps->pdata[index]);
  SmBatch                part = *batch;
  GFile *const          *outputs;
  gboolean               done;

  if (! sm_wardrobe_add_own (wardrobe, found, error))
    return FALSE;

  for (guint i = 0; i < wardrobe->skins->len; i++)
    g_ptr_array_add (names, sm_wardrobe_skin (wardrobe, i)->name);
  own.skins = name_own_skins (names);
  g_ptr_array_add (own.maps, files->maps->pdata[index]);
  if (! name_outputs (&own, files->maps, batch->report, error))
    return FALSE;

  part.wardrobe = wardrobe;
  outputs = outputs_of (&own, 0);
  done = dress (files, &part, g_steal_pointer (&found->character), NULL, name, &outputs, progress,
                error);
  batch->written = part.written;
  files->n_wanted += own.n_wanted;
  files->n_there += own.n_there;

  return done;
}

static gboolean
dress_one (Files            *files,
           guint             index,
           SmBatch          *batch,
           const SmSurvey   *shared,
           const SmProgress *progress,
           GError          **error)
{
  g_auto (SmCharacterFile) found = { 0 };
  g_autoptr (SmPasses)     passes = open_map (files, index, batch, &found, error);
  g_autofree gchar        *name = sm_file_display_name (files->maps->pdata[index]);
  GFile *const            *outputs = outputs_of (files, index);

  if (! files->options->skins && passes)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is a map, which has no skins of its own. Choose some as “skins”."),
                    name);
  if (! files->options->skins && found.character)
    return dress_in_own_skins (files, index, batch, &found, progress, error);
  if (found.character)
    return dress (files, batch, g_steal_pointer (&found.character), NULL, name, &outputs, progress,
                  error);

  return dress (files, batch, to_character (files, g_steal_pointer (&passes), error), shared,
                shared ? NULL : name, &outputs, progress, error);
}

/* Fails only when canceled. */
static gboolean
dress_each (Files *files, SmBatch *batch, const SmProgress *progress, GError **error)
{
  g_autoptr (SmSurvey) shared =
      files->options->maps_are_frames && files->n_wanted > 0 ? survey_frames (files) : NULL;
  gdouble share = 1.0 / files->maps->len;

  for (guint i = 0; i < files->maps->len; i++)
    {
      g_autoptr (GError) failure = NULL;
      SmProgressPart     part;

      if (! sm_progress_step (progress, i * share, error))
        return FALSE;

      if (map_is_wanted (files, i) &&
          ! dress_one (files, i, batch, shared,
                       sm_progress_part (&part, progress, i * share, share), &failure))
        sm_report_note (batch->failures, "%s", failure->message);
    }

  return TRUE;
}

gboolean
sm_batch_run (const SmBatchOptions *options,
              const SmCodec        *codec,
              gint                 *written,
              SmReport             *report,
              const SmProgress     *progress,
              GError              **error)
{
  g_auto (Files)         files = { options, codec };
  g_autoptr (SmWardrobe) wardrobe = NULL;
  g_autoptr (SmReport)   failures = sm_report_new ();
  g_autoptr (SmLedger)   ledger = sm_ledger_new (options->ledger);
  SmBatch                batch = { .ledger = ledger, .report = report, .failures = failures };
  g_autofree gchar      *list = NULL;
  gboolean               done;

  if (! find_files (&files, report, error) || ! sm_file_make_folder (options->output, error))
    return FALSE;

  batch.wardrobe = wardrobe = sm_wardrobe_new (codec, files.maps->len > 1);
  for (guint i = 0; options->skins && i < files.skins->len; i++)
    sm_wardrobe_add_file (wardrobe, files.skins->pdata[i]);
  sm_wardrobe_load_ahead (wardrobe);

  done = needs_joining (&files) ? dress_joined (&files, &batch, progress, error)
                                : dress_each (&files, &batch, progress, error);
  *written = batch.written;
  if (! done || ! sm_progress_step (progress, 1, error))
    return FALSE;

  if (files.n_there > 0)
    sm_report_note (
        report,
        ngettext ("%d file was there already.", "%d files were there already.", files.n_there),
        files.n_there);

  if (failures->notes->len == 0)
    return TRUE;

  list = sm_report_to_string (failures);

  return sm_fail (error, SM_ERROR_INPUT, _ ("Files written: %d of %d. These failed:\n%s"),
                  batch.written, files.n_wanted, list);
}
