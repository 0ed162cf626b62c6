/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/batch/batch.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/batch/listing.h"
#include "core/batch/naming.h"
#include "core/batch/skin-list.h"

typedef struct
{
  const SmBatchOptions *options;
  GPtrArray            *maps;
  GPtrArray            *skins;
  GPtrArray            *shadings;
  GPtrArray            *outputs; /* NULL where one is skipped */
  gint                  n_wanted;
} Files;

static void
files_clear (Files *files)
{
  g_clear_pointer (&files->maps, g_ptr_array_unref);
  g_clear_pointer (&files->skins, g_ptr_array_unref);
  g_clear_pointer (&files->shadings, g_ptr_array_unref);
  g_clear_pointer (&files->outputs, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Files, files_clear)

static void
unref_output (gpointer output)
{
  if (output)
    g_object_unref (output);
}

static gboolean
list_input (GFile *input, GPtrArray **images, SmReport *report, GError **error)
{
  *images = sm_list_images (input, report, error);

  return *images != NULL;
}

static gboolean
find_files (Files *files, SmReport *report, GError **error)
{
  const SmBatchOptions *options = files->options;

  if (! list_input (options->maps, &files->maps, report, error) ||
      ! list_input (options->skins, &files->skins, report, error) ||
      (options->shading && ! list_input (options->shading, &files->shadings, report, error)))
    return FALSE;

  files->outputs = sm_name_outputs (options->output, options->name_pattern, files->maps,
                                    files->skins, files->shadings, error);
  if (! files->outputs)
    return FALSE;

  g_ptr_array_set_free_func (files->outputs, unref_output);
  for (guint i = 0; i < files->outputs->len; i++)
    if (options->existing == SM_EXISTING_SKIP &&
        g_file_query_exists (files->outputs->pdata[i], NULL))
      g_clear_object (&files->outputs->pdata[i]);
    else
      files->n_wanted++;

  return TRUE;
}

gboolean
sm_batch_count (const SmBatchOptions *options, gint *n_outputs, GError **error)
{
  g_auto (Files) files = { options };
  gboolean       found = find_files (&files, NULL, error);

  *n_outputs = files.n_wanted;

  return found;
}

/* A map that is named as its own shading keeps what was rendered with it. */
static gboolean
choose_shading (const Files   *files,
                const SmCodec *codec,
                GFile         *map,
                SmPasses      *passes,
                GError       **error)
{
  g_autofree gchar *wanted = sm_file_display_stem (map);
  const SmSurface  *first = &sm_passes_piece (passes, 0)->surface;

  for (guint i = 0; i < files->shadings->len; i++)
    {
      GFile            *shading = files->shadings->pdata[i];
      g_autofree gchar *stem = sm_file_display_stem (shading);

      if (! g_file_equal (shading, files->options->shading) && ! g_str_equal (stem, wanted))
        continue;

      if (! g_file_equal (shading, map) || ! first->shading)
        sm_passes_set_shading (passes, sm_picture_open_color (codec, shading, error));

      return first->shading != NULL;
    }

  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("The shading folder has no image named “%s”. Give each map a shading of its own name."),
      wanted);
}

/* Frames are inspected as one. A broken one is left out here, and reported in its turn. */
static SmSurvey *
survey_frames (const Files *files, const SmCodec *codec)
{
  SmSurvey *survey = sm_survey_new ();

  for (guint i = 0; i < files->maps->len; i++)
    {
      g_autoptr (SmPasses) map = sm_picture_open_map (codec, files->maps->pdata[i], NULL, NULL);

      if (map)
        sm_passes_survey (map, survey, NULL, NULL);
    }

  return survey;
}

static SmPipeline *
open_map (const Files    *files,
          GFile          *file,
          const SmCodec  *codec,
          const SmSurvey *shared,
          SmReport       *report,
          GError        **error)
{
  g_autofree gchar    *name = sm_file_display_name (file);
  g_autoptr (SmReport) of_file = sm_report_new ();
  g_autoptr (SmReport) of_survey = sm_report_new ();
  g_autoptr (SmPasses) passes = sm_picture_open_map (codec, file, of_file, error);
  SmPipeline          *pipeline;

  if (! passes)
    return NULL;

  if (! files->shadings)
    sm_passes_set_shading (passes, NULL);
  else if (! choose_shading (files, codec, file, passes, error))
    return NULL;

  pipeline = sm_pipeline_new (g_steal_pointer (&passes), &files->options->pipeline, shared,
                              of_survey, NULL, error);
  sm_report_merge (report, of_file, name);
  sm_report_merge (report, of_survey, shared ? NULL : name);

  return pipeline;
}

static gboolean
dress_map (const Files      *files,
           guint             index,
           const SmSurvey   *shared,
           SmSkinList       *skin_list,
           const SmProgress *progress,
           GError          **error)
{
  g_autoptr (SmPipeline) pipeline = open_map (files, files->maps->pdata[index], skin_list->codec,
                                              shared, skin_list->report, error);

  return pipeline &&
         sm_skin_list_dress (skin_list, pipeline,
                             (GFile **) files->outputs->pdata + index * files->skins->len, progress,
                             error);
}

static gboolean
map_is_wanted (const Files *files, guint index)
{
  for (guint i = 0; i < files->skins->len; i++)
    if (files->outputs->pdata[index * files->skins->len + i])
      return TRUE;

  return FALSE;
}

gboolean
sm_batch_run (const SmBatchOptions *options,
              const SmCodec        *codec,
              gint                 *written,
              SmReport             *report,
              const SmProgress     *progress,
              GError              **error)
{
  g_auto (Files)         files = { options };
  g_autoptr (SmSurvey)   shared = NULL;
  g_autoptr (SmSkinList) skin_list = NULL;
  g_autofree gchar      *list = NULL;
  gint                   skipped;

  if (! find_files (&files, report, error) || ! sm_file_make_folder (options->output, error))
    return FALSE;

  shared = options->maps_are_frames && files.n_wanted > 0 ? survey_frames (&files, codec) : NULL;
  skin_list = sm_skin_list_new (files.skins, codec, files.maps->len > 1, report);

  for (guint i = 0; i < files.maps->len; i++)
    {
      g_autoptr (GError) failure = NULL;
      SmProgressPart     part;

      if (! sm_progress_step (progress, (gdouble) i / files.maps->len, error))
        return FALSE;

      if (map_is_wanted (&files, i) &&
          ! dress_map (&files, i, shared, skin_list,
                       sm_progress_part (&part, progress, (gdouble) i / files.maps->len,
                                         1.0 / files.maps->len),
                       &failure))
        sm_report_note (skin_list->failures, "%s", failure->message);
      *written = skin_list->written;
    }

  if (! sm_progress_step (progress, 1, error))
    return FALSE;

  skipped = files.outputs->len - files.n_wanted;
  if (skipped > 0)
    sm_report_note (
        report, ngettext ("%d file was there already.", "%d files were there already.", skipped),
        skipped);

  if (skin_list->failures->notes->len == 0)
    return TRUE;

  list = sm_report_to_string (skin_list->failures);

  return sm_fail (error, SM_ERROR_INPUT, _ ("Files written: %d of %d. These failed:\n%s"),
                  skin_list->written, files.n_wanted, list);
}
