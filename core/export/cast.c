/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each character is opened twice, once for its colors and once for its files, so that only one is
 * in memory at a time. */

#include "core/export/cast.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/maker.h"
#include "core/dress/pictures.h"
#include "core/export/names.h"
#include "core/io/file.h"
#include "core/io/listing.h"
#include "core/style/palette.h"

/* The share of the time that goes into gathering the colors. */
#define GATHERING_SHARE 0.25

typedef struct
{
  const SmExport   *shared;
  const SmCodec    *codec;
  SmPipelineOptions options;
  GArray           *swatches;
  SmNames          *names;
} Cast;

typedef struct
{
  SmPipeline *pipeline;
  SmWardrobe *wardrobe;
  gchar      *name; /* of its file */
} Member;

static void
member_clear (Member *member)
{
  g_clear_pointer (&member->wardrobe, sm_wardrobe_free);
  g_clear_pointer (&member->pipeline, sm_pipeline_free);
  g_free (member->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Member, member_clear)

typedef gboolean (*VisitFunc) (Cast             *cast,
                               const Member     *member,
                               const SmProgress *progress,
                               GError          **error);

static GPtrArray *
list_characters (GFile *folder, GError **error)
{
  g_autoptr (GPtrArray) files = sm_list_images (folder, NULL, error);
  g_autofree gchar     *place = g_file_get_parse_name (folder);

  for (guint i = files ? files->len : 0; i-- > 0;)
    if (! sm_file_is_xcf (files->pdata[i]))
      g_ptr_array_remove_index (files, i);
  if (files && files->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("“%s” has no XCF file. Save the cast’s characters there."),
               place);
      return NULL;
    }

  return g_steal_pointer (&files);
}

/* Gear that is off is needed too where each piece is written by itself. */
static void
bring_all_gear (SmCharacterFile *found)
{
  SmCharacter *whole = found->character->maker->new_character (found->character->maker, TRUE);

  whole->touch_ups = g_steal_pointer (&found->character->touch_ups);
  sm_character_free (found->character);
  found->character = whole;
}

/* Its errors name the file. */
static gboolean
open_member (const Cast *cast, GFile *file, Member *member, SmReport *report, GError **error)
{
  g_auto (SmCharacterFile) found = { 0 };
  g_autoptr (SmPasses)     map = sm_picture_open_map (cast->codec, file, &found, report, error);

  if (map)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“%s” holds no character. Make one with Character…."),
                    member->name);
  if (! found.character)
    return FALSE;

  if (cast->shared->options->gear == SM_GEAR_SEPARATE)
    bring_all_gear (&found);
  member->wardrobe = sm_wardrobe_new (cast->codec, FALSE);
  if (sm_wardrobe_add_own (member->wardrobe, &found, error))
    member->pipeline = sm_pipeline_new (g_steal_pointer (&found.character), &cast->options, NULL,
                                        report, NULL, error);
  if (! member->pipeline)
    g_prefix_error (error, "“%s”: ", member->name);

  return member->pipeline != NULL;
}

static gboolean
gather_colors (Cast *cast, const Member *member, const SmProgress *progress, GError **error)
{
  const SmPipeline *pipeline = member->pipeline;
  SmRounds          rounds = { 0 };

  while (rounds.next < member->wardrobe->skins->len)
    {
      g_autoptr (GPtrArray) costumes = sm_wardrobe_take_round (member->wardrobe, pipeline, &rounds);

      for (guint i = 0; i < costumes->len; i++)
        {
          SmCostume *costume = costumes->pdata[i];

          if (costume->skin && ! costume->coloring)
            costume->coloring = sm_coloring_new (&pipeline->look, pipeline->guide, costume->skin,
                                                 pipeline->is_lit, &costume->error);
          if (costume->coloring)
            sm_coloring_list_colors (costume->coloring, &pipeline->look, cast->swatches);
        }
    }

  return TRUE;
}

static gboolean
write_member (Cast *cast, const Member *member, const SmProgress *progress, GError **error)
{
  const SmCharacter *character = member->pipeline->character;
  g_autofree gchar  *wanted =
      sm_export_file_name (sm_blueprint_get_name (character->maker->blueprint));
  g_autofree gchar    *name = sm_names_claim (cast->names, wanted, NULL);
  g_autoptr (SmRecord) grid = sm_export_find_grid (character, &member->pipeline->options, error);
  g_autoptr (SmRecord) record =
      grid ? sm_record_with_clips (
                 grid, &(SmClipOptions) { .fps = cast->shared->options->clips.fps }, error)
           : NULL;
  g_autoptr (SmReport) report = sm_report_new ();
  g_autoptr (SmReport) outcome = sm_report_new ();
  SmExport export = { .options = cast->shared->options,
                      .name = name,
                      .source = character->record->source,
                      .pipeline = member->pipeline,
                      .wardrobe = member->wardrobe,
                      .record = record,
                      .report = report,
                      .outcome = outcome,
                      .progress = progress };
  gboolean written = record && sm_export_write (&export, error);

  if (written && ! g_str_equal (name, wanted))
    sm_report_warn (report,
                    _ ("Another of the cast is called “%s” too, so this one’s files begin with "
                       "“%s”. Rename it with Character…."),
                    wanted, name);
  sm_report_merge (report, outcome, NULL);
  sm_report_merge (cast->shared->report, report, member->name);

  return written;
}

/* Takes those that fail out of @files. Fails only when canceled. */
static gboolean
visit_all (Cast             *cast,
           GPtrArray        *files,
           VisitFunc         visit,
           SmReport         *failures,
           const SmProgress *progress,
           GError          **error)
{
  for (guint i = 0, turn = 0, count = files->len; turn < count; turn++)
    {
      g_auto (Member)      member = { .name = sm_file_display_name (files->pdata[i]) };
      g_autoptr (SmReport) report = sm_report_new ();
      g_autoptr (GError)   failure = NULL;
      SmProgressPart       part;

      if (! sm_progress_step (progress, (gdouble) turn / count, error))
        return FALSE;

      if (open_member (cast, files->pdata[i], &member, report, &failure) &&
          ! visit (cast, &member,
                   sm_progress_part (&part, progress, (gdouble) turn / count, 1.0 / count),
                   &failure))
        g_prefix_error (&failure, "“%s”: ", member.name);
      sm_report_merge (cast->shared->report, report, member.name);
      if (! failure)
        {
          i++;
          continue;
        }

      sm_report_warn (failures, _ ("A character was left out: %s"), failure->message);
      g_ptr_array_remove_index (files, i);
    }

  return sm_progress_step (progress, 1, error);
}

gboolean
sm_export_cast (const SmExport          *shared,
                const SmPipelineOptions *options,
                const SmCodec           *codec,
                GError                 **error)
{
  g_autoptr (GPtrArray) files = list_characters (shared->options->cast, error);
  g_autoptr (GArray)    swatches = g_array_new (FALSE, FALSE, sizeof (SmSwatch));
  g_autoptr (SmReport)  failures = sm_report_new ();
  g_auto (SmNames)      names = { .for_files = TRUE };
  g_autofree gchar     *place = g_file_get_parse_name (shared->options->output);
  g_autofree gchar     *palette = NULL;
  Cast                  cast = { shared, codec, *options, swatches, &names };
  SmProgressPart        part;

  if (! files ||
      ! visit_all (&cast, files, gather_colors, failures,
                   sm_progress_part (&part, shared->progress, 0, GATHERING_SHARE), error))
    return FALSE;

  /* A palette that is given is shared as it is. */
  palette = options->style.palette && ! options->style.colors
                ? NULL
                : sm_palette_share (swatches, options->style.colors ? options->style.colors
                                                                    : SM_USUAL_COLORS);
  cast.options.style.cast = palette && *palette ? g_intern_string (palette) : NULL;
  if (! visit_all (&cast, files, write_member, failures,
                   sm_progress_part (&part, shared->progress, GATHERING_SHARE, 1 - GATHERING_SHARE),
                   error))
    return FALSE;

  if (files->len == 0)
    return sm_fail (error, SM_ERROR_INPUT, "%s", (const gchar *) failures->warnings->pdata[0]);

  sm_report_merge (shared->report, failures, NULL);
  sm_report_note (shared->outcome,
                  ngettext ("Wrote %u character to “%s”.",
                            "Wrote %u characters in one palette to “%s”.", files->len),
                  files->len, place);

  return TRUE;
}
