/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Exports sprites. Skins are dressed in rounds. The atlas is packed after the first, and if a later
 * one needs another packing, all start again. */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>

#include "core/export/atlas-files.h"
#include "core/export/names.h"

/* The share of a round's time that goes into dressing, and not into writing. */
#define DRESSING_SHARE 0.8

typedef struct
{
  const SmExport *export;
  SmTrackSet   *tracks;
  SmAtlasOutput output; /* has no set until the atlas is packed */
  GPtrArray    *stems;  /* by skin */
  gboolean      fits;   /* the packing has served every skin so far */

  /* The round at hand */
  GPtrArray *costumes;
  GPtrArray *sprites;
} Run;

static void
name_skins (Run *run, GPtrArray *endings)
{
  const SmWardrobe     *wardrobe = run->export->wardrobe;
  g_auto (SmNames)      names = { .for_files = TRUE };
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);

  /* GameMaker names a sprite after its file, and its code must spell that name. */
  gboolean as_words = sm_export_is_for (run->export->options, SM_ENGINE_STRIPS);

  sm_atlas_list_skin_endings (&run->output, "", own);
  g_ptr_array_add (own, NULL);
  for (guint i = 0; i < wardrobe->skins->len; i++)
    {
      g_autofree gchar *name = sm_export_file_name (sm_wardrobe_skin (wardrobe, i)->name);
      g_autofree gchar *word = sm_to_ascii_word (name);
      g_autofree gchar *wanted =
          as_words ? g_strconcat ("_", word, NULL) : g_strconcat ("-", name, NULL);

      g_ptr_array_add (run->stems,
                       sm_names_claim (&names, wanted, (const gchar *const *) own->pdata));
      sm_atlas_list_skin_endings (&run->output, run->stems->pdata[i], endings);
    }
}

/* Whether the packing serves every skin of the round. If not, the next one will. */
static gboolean
check_round (const Run *run)
{
  gboolean fits = TRUE;

  for (guint i = 0; i < run->sprites->len; i++)
    {
      const GPtrArray *tracks = run->sprites->pdata[i];

      for (guint track = 0; track < tracks->len; track++)
        fits &= sm_atlas_check (run->tracks->atlas, track, tracks->pdata[track]);
    }

  return fits;
}

/* The files' names depend on the number of pages. */
static gboolean
pack_and_name (Run *run, GError **error)
{
  const SmExport *export = run->export;
  g_autofree gchar     *name = sm_export_file_name (export->name);
  g_autoptr (GPtrArray) endings = g_ptr_array_new_with_free_func (g_free);

  do
    if (! sm_atlas_pack (run->tracks->atlas, export->options->page_size, error))
      return FALSE;
  while (! check_round (run));

  name_skins (run, endings);
  sm_atlas_list_shared_endings (&run->output, endings);
  run->output.set = sm_export_begin (export, name, endings, error);

  return run->output.set != NULL;
}

static void
write_skin (gint index, gpointer data)
{
  const Run            *run = data;
  SmCostume            *costume = run->costumes->pdata[index];
  g_autoptr (GPtrArray) sprites =
      sm_track_set_color (run->tracks, costume, run->sprites->pdata[index], &costume->error);

  if (sprites)
    sm_atlas_write_skin (&run->output, run->stems->pdata[costume->number], sprites,
                         &costume->error);
}

static gboolean
take_first_error (GPtrArray *costumes, GError **error)
{
  for (guint i = 0; i < costumes->len; i++)
    {
      SmCostume *costume = costumes->pdata[i];

      if (costume->error)
        {
          g_propagate_error (error, g_steal_pointer (&costume->error));
          return FALSE;
        }
    }

  return TRUE;
}

static gboolean
play_round (Run *run, GPtrArray *costumes, const SmProgress *progress, GError **error)
{
  const SmExport *export = run->export;
  SmProgressPart        part;
  g_autoptr (GPtrArray) sprites = sm_track_set_dress (
      run->tracks, costumes, sm_progress_part (&part, progress, 0, DRESSING_SHARE), error);

  if (! sprites || ! take_first_error (costumes, error))
    return FALSE;

  /* Findings are the map's and are said once; a warning is about its skin too. */
  for (guint i = 0; i < costumes->len; i++)
    {
      const SmCostume *costume = costumes->pdata[i];

      sm_report_merge_apart (export->report, costume->report, NULL,
                             sm_wardrobe_skin (export->wardrobe, costume->number)->name);
    }

  run->costumes = costumes;
  run->sprites = sprites;
  if (run->output.set)
    run->fits &= check_round (run);
  else if (! pack_and_name (run, error))
    return FALSE;

  if (run->fits)
    sm_parallel_for (costumes->len, write_skin, run);

  return take_first_error (costumes, error);
}

static gboolean
dress_all (Run *run, GError **error)
{
  const SmExport *export = run->export;
  const SmCells *cells = &export->pipeline->cells;
  gdouble        count = export->wardrobe->skins->len;

  /* Trimmed frames seldom cover more than half of their sheet. */
  SmRounds rounds = { .bytes = (gsize) 2 * cells->width * cells->height, .stencils = TRUE };

  while (rounds.next < export->wardrobe->skins->len)
    {
      guint                 first = rounds.next;
      g_autoptr (GPtrArray) costumes = sm_export_take_round (export, &rounds, export->report);
      SmProgressPart        part;

      if (costumes->len > 0 &&
          ! play_round (run, costumes,
                        sm_progress_part (&part, export->progress, first / count,
                                          (rounds.next - first) / count),
                        error))
        return FALSE;
    }

  return TRUE;
}

static void
describe (const Run *run)
{
  const SmExport *export = run->export;
  const SmAtlas    *atlas = run->tracks->atlas;
  const SmPuppet   *puppet = run->tracks->puppet;
  g_autofree gchar *place = g_file_get_parse_name (export->options->output);
  gint              count = 0;

  for (guint i = 0; i < export->wardrobe->skins->len; i++)
    count += ! sm_wardrobe_skin (export->wardrobe, i)->broken;

  sm_report_note (export->report, _ ("Animations: %u. Frames: %d, of %d × %d. Pages: %d."),
                  puppet->animations->len, puppet->n_frames, puppet->grid.frame_width,
                  puppet->grid.frame_height, (gint) atlas->pages->len);
  sm_report_note (
      export->outcome,
      ngettext ("Wrote sprites in %d skin to “%s”. “%s_map.txt” tells how to use them.",
                "Wrote sprites in %d skins to “%s”. “%s_map.txt” tells how to use them.", count),
      count, place, sm_output_set_get_name (run->output.set));

  if (atlas->pages->len > 1 && run->output.format->lit &&
      (sm_export_is_for (export->options, SM_ENGINE_UNITY) ||
       sm_export_is_for (export->options, SM_ENGINE_GLSL)))
    sm_report_warn (export->report,
                    _ ("The map needs more than one page. In Unity and plain GLSL, the game must "
                       "give its shader each page’s light. Raise the page size to avoid that."));
}

gboolean
sm_export_sprites (const SmExport *export, GError **error)
{
  g_autoptr (SmCostume)  first = sm_export_take_first_skin (export, error);
  g_autoptr (SmTrackSet) tracks = first ? sm_track_set_new (export, first, error) : NULL;
  SmMapFormat            format = { .options = export->options };

  if (! tracks)
    return FALSE;

  export->pipeline->n_skins = export->wardrobe->skins->len;
  format.atlas = tracks->atlas;
  format.depth = tracks->engine_map.depth;
  format.lit = tracks->engine_map.lit && export->options->contents == SM_CONTENTS_BOTH;
  for (;;)
    {
      g_autoptr (GPtrArray)   stems = g_ptr_array_new_with_free_func (g_free);
      Run                     run = { export, tracks, { &format, tracks }, stems, .fits = TRUE };
      gboolean                dressed = dress_all (&run, error);
      g_autoptr (SmOutputSet) set = run.output.set;

      if (! dressed)
        return FALSE;

      if (! run.fits)
        continue;

      format.skin_stem = stems->pdata[first->number];
      if (! sm_atlas_write_shared (&run.output, error) ||
          ! sm_map_format_write_shaders (&format, set, &tracks->puppet->grid, first->skin, error) ||
          ! sm_output_set_commit (set, export->report, error))
        return FALSE;

      describe (&run);
      return TRUE;
    }
}
