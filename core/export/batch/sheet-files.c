/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/batch/batch-private.h"

#include "core/dress/dress.h"
#include "core/dress/pictures.h"
#include "core/dress/splitter.h"
#include "core/io/file.h"

/* What a PNG that is being written holds, besides its rows. */
#define WRITER_BYTES (1 << 20)

typedef struct
{
  SmBatch             *batch;
  SmPipeline          *pipeline;
  GFile *const *const *outputs;
  guint                n_pictures;
} Job;

/* Pixel art has few colors, however they were found. */
static gboolean
is_smooth (const SmPipeline *pipeline, const SmLookup *lookup)
{
  return ! sm_pipeline_only_gathers (pipeline, lookup) && ! pipeline->look.pixel_art &&
         ! pipeline->look.palette && pipeline->look.colors == 0;
}

/* The costume's data is a writer for each picture, or NULL where none is wanted. */
static void
begin_files (const Job *job, SmCostume *costume)
{
  SmPictureWriter **writers = costume->data = g_new0 (SmPictureWriter *, job->n_pictures);

  for (guint i = 0; costume->skin && i < job->n_pictures; i++)
    {
      GFile             *file = job->outputs[i][costume->number];
      SmRect             place, rect = sm_pipeline_get_picture (job->pipeline, i, FALSE, &place);
      g_autoptr (GError) error = NULL;

      if (file && sm_ledger_make_way (job->batch->ledger, file, job->batch->report, &error))
        writers[i] = sm_picture_writer_new (job->batch->wardrobe->codec, file, rect.height,
                                            is_smooth (job->pipeline, &costume->lookup));
      else if (file)
        sm_report_note (job->batch->failures, "%s", error->message);
    }
}

static gboolean
write_picture (gpointer data, guint picture, gint y, SmRaster *rows, GError **error)
{
  SmPictureWriter **writers = data;

  return ! writers[picture] || sm_picture_writer_write (writers[picture], y, rows, error);
}

static gboolean
write_rows (gpointer data, SmCostume *costume, gint piece, gint y, SmRaster *rows, GError **error)
{
  const Job *job = data;

  return sm_pipeline_split_rows (job->pipeline, FALSE, y, rows, write_picture, costume->data,
                                 error);
}

static void
end_files (const Job *job, SmCostume *costume, gboolean dressed)
{
  SmBatch          *batch = job->batch;
  const gchar      *map = job->pipeline->character->name;
  SmPictureWriter **writers = costume->data;
  const SmSkin     *worn = sm_wardrobe_skin (batch->wardrobe, costume->number);
  g_autofree gchar *skin = worn->file ? sm_file_display_name (worn->file) : g_strdup (worn->name);
  g_autofree gchar *pair = g_strconcat (map, " + ", skin, NULL);

  for (guint i = 0; i < job->n_pictures; i++)
    if (writers[i])
      {
        if (dressed && ! costume->error && sm_picture_writer_finish (writers[i], &costume->error))
          {
            sm_ledger_add (batch->ledger, job->outputs[i][costume->number]);
            batch->written++;
          }
        sm_picture_writer_free (writers[i]);
      }
  g_free (writers);

  if (costume->error)
    sm_report_note (batch->failures, "%s", costume->error->message);

  /* Findings are the map's and are said once; a warning is about this skin too. */
  sm_report_merge_apart (batch->report, costume->report, map, pair);
}

/* Any format but PNG is held whole until its round is over. */
static gsize
count_bytes (const Job *job, const gboolean *wanted)
{
  const SmCells *cells = &job->pipeline->cells;

  for (guint i = 0; i < job->batch->wardrobe->skins->len; i++)
    {
      g_autofree gchar *name = job->outputs[0][i] ? g_file_get_basename (job->outputs[0][i]) : NULL;

      if (wanted[i] && ! (name && sm_has_extension (name, "png")))
        return (gsize) 4 * cells->width * cells->height;
    }

  return WRITER_BYTES;
}

gboolean
sm_batch_write_sheets (SmBatch             *batch,
                       SmPipeline          *pipeline,
                       GFile *const *const *outputs,
                       const SmProgress    *progress,
                       GError             **error)
{
  guint count = batch->wardrobe->skins->len;
  Job   job = { batch, pipeline, outputs, sm_character_count_pictures (pipeline->character) };
  g_autofree gboolean *wanted = g_new0 (gboolean, count);
  SmSink               sink = { .write = write_rows, .data = &job };
  SmRounds             rounds = { .wanted = wanted };
  gboolean             dressed = TRUE;

  for (guint i = 0; i < job.n_pictures * count; i++)
    wanted[i % count] |= outputs[i / count][i % count] != NULL;
  pipeline->n_skins = count;
  rounds.bytes = count_bytes (&job, wanted);

  while (dressed && rounds.next < count)
    {
      gdouble               first = rounds.next;
      g_autoptr (GPtrArray) costumes = sm_wardrobe_take_round (batch->wardrobe, pipeline, &rounds);
      SmProgressPart        part;

      if (costumes->len == 0)
        break;

      for (guint i = 0; i < costumes->len; i++)
        begin_files (&job, costumes->pdata[i]);
      dressed = sm_dress (
          pipeline, (SmCostume **) costumes->pdata, costumes->len, &sink,
          sm_progress_part (&part, progress, first / count, (rounds.next - first) / count), error);
      for (guint i = 0; i < costumes->len; i++)
        end_files (&job, costumes->pdata[i], dressed);
    }

  return dressed;
}
