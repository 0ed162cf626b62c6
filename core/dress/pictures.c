/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/pictures.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/record-check.h"
#include "core/io/png.h"
#include "core/lookup/plan/lookup.h"

typedef struct
{
  GFile       *file;
  SmPngReader *reader;
  SmPngInfo    info;
  gint         next_row;
} PngStream;

struct _SmPictureWriter
{
  const SmCodec *codec;
  GFile         *file;
  gint           height;
  gboolean       smooth;
  SmDraft       *draft;
  SmPngWriter   *png;
  SmRaster      *whole; /* for the codec */
};

static gboolean
read_png_rows (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  PngStream *stream = data;

  if (y < stream->next_row)
    {
      g_autofree gchar *name = sm_file_display_name (stream->file);
      const SmPngInfo  *info;

      g_clear_pointer (&stream->reader, sm_png_reader_free);
      stream->reader = sm_png_reader_new (stream->file, error);
      if (! stream->reader)
        return FALSE;

      info = sm_png_reader_info (stream->reader);
      if (info->width != stream->info.width || info->depth != stream->info.depth ||
          info->interlaced)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("“%s” changed while it was being read. Run the batch again."), name);
      stream->next_row = 0;
    }

  for (; stream->next_row < y; stream->next_row++)
    if (! sm_png_reader_read (stream->reader, 1, rows, error))
      return FALSE;
  stream->next_row = y + count;

  return sm_png_reader_read (stream->reader, count, rows, error);
}

static void
free_png_stream (gpointer data)
{
  PngStream *stream = data;

  g_clear_pointer (&stream->reader, sm_png_reader_free);
  g_object_unref (stream->file);
  g_free (stream);
}

/* With a @map_name, the file must be fit to be a map. */
static SmSource *
open_png (GFile *file, const gchar *map_name, GError **error)
{
  g_autoptr (SmPngReader) reader = sm_png_reader_new (file, error);
  g_autoptr (SmSource)    source = NULL;
  SmPngInfo               info;
  PngStream              *stream;

  if (! reader)
    return NULL;

  info = *sm_png_reader_info (reader);
  if (map_name && info.gray)
    {
      sm_fail_gray_map (map_name, error);
      return NULL;
    }

  if (info.interlaced)
    {
      g_autoptr (SmRaster) whole = sm_png_reader_load (reader, error);

      return whole ? sm_source_new_for_raster (whole) : NULL;
    }

  stream = g_new (PngStream, 1);
  *stream = (PngStream) { g_object_ref (file), g_steal_pointer (&reader), info };
  source =
      sm_source_new (info.width, info.height, info.depth, read_png_rows, stream, free_png_stream);

  return sm_source_hold_if_small (source, error) ? g_steal_pointer (&source) : NULL;
}

SmPasses *
sm_picture_open_map (const SmCodec   *codec,
                     GFile           *file,
                     SmCharacterFile *found,
                     SmReport        *report,
                     GError         **error)
{
  g_autofree gchar    *name = sm_file_display_name (file);
  g_autofree gchar    *comment = NULL;
  g_autoptr (SmRecord) stored = NULL;
  g_autoptr (SmRecord) record = NULL;
  SmEdits              edits;
  SmPasses            *passes;
  SmSource            *map;

  if (! sm_png_detect (file))
    return codec->open_passes (file, found, report, error);

  map = open_png (file, name, error);
  if (! map)
    return NULL;

  comment = sm_png_read_comment (file);
  stored = sm_record_parse (comment, report);
  record = sm_record_check (stored, map, 0, &edits, report);
  passes = sm_passes_new (name, record);
  sm_passes_follow_edits (passes, &edits, &(SmRect) { 0, 0, map->width, map->height });
  sm_passes_add (passes, name)->surface.map = sm_edits_restore_map (&edits, map);

  return passes;
}

gboolean
sm_picture_is_plain_png (GFile *file, SmRaster *size)
{
  g_autoptr (SmPngReader) reader = sm_png_reader_new (file, NULL);
  const SmPngInfo        *info = reader ? sm_png_reader_info (reader) : NULL;

  if (size && info)
    *size = (SmRaster) { .width = info->width, .height = info->height, .depth = info->depth };

  /* A broken PNG counts, because libpng says best what is wrong with it. */
  return info ? ! info->color_managed : sm_png_detect (file);
}

SmSource *
sm_picture_open_color (const SmCodec *codec, GFile *file, GError **error)
{
  return sm_picture_is_plain_png (file, NULL) ? open_png (file, NULL, error)
                                              : codec->open_color (file, error);
}

SmRaster *
sm_picture_load_skin (const SmCodec *codec, GFile *file, gchar **comment, GError **error)
{
  g_autofree gchar       *name = sm_file_display_name (file);
  g_autoptr (SmPngReader) reader = NULL;
  g_autoptr (SmSource)    skin = NULL;

  g_clear_pointer (comment, g_free);
  if (codec)
    {
      skin = codec->open_skin (file, comment, error);
      return skin && sm_check_skin_size (name, skin->width, skin->height, error)
                 ? sm_source_load (skin, error)
                 : NULL;
    }

  reader = sm_png_reader_new (file, error);
  if (! reader || ! sm_check_skin_size (name, sm_png_reader_info (reader)->width,
                                        sm_png_reader_info (reader)->height, error))
    return NULL;

  *comment = sm_png_read_comment (file);

  return sm_png_reader_load (reader, error);
}

SmPictureWriter *
sm_picture_writer_new (const SmCodec *codec, GFile *file, gint height, gboolean smooth)
{
  return g_memdup2 (&(SmPictureWriter) { codec, file, height, smooth }, sizeof (SmPictureWriter));
}

static gboolean
collect_rows (SmPictureWriter *writer, gint y, SmRaster *rows, GError **error)
{
  if (! writer->whole)
    writer->whole = sm_raster_new (rows->width, writer->height, rows->depth, error);
  if (! writer->whole)
    return FALSE;

  writer->whole->linear = rows->linear;

  return sm_collect_rows (writer->whole, y, rows, error);
}

static gboolean
write_png_rows (SmPictureWriter *writer, gint y, const SmRaster *rows, GError **error)
{
  if (y == 0)
    {
      writer->draft = sm_draft_new (writer->file, error);
      writer->png = writer->draft ? sm_png_writer_new (writer->draft, rows->width, writer->height,
                                                       rows->depth, writer->smooth, NULL, error)
                                  : NULL;
    }

  if (writer->png)
    sm_png_writer_seal (writer->png);
  if (! writer->png || ! sm_png_writer_write (writer->png, rows, error))
    return FALSE;

  if (y + rows->height < writer->height)
    return TRUE;

  g_clear_pointer (&writer->png, sm_png_writer_free);

  return sm_draft_commit (writer->draft, error);
}

gboolean
sm_picture_writer_write (gpointer data, gint y, SmRaster *rows, GError **error)
{
  SmPictureWriter     *writer = data;
  g_autofree gchar    *name = g_file_get_basename (writer->file);
  g_autoptr (SmRaster) storable = NULL;

  if (! sm_has_extension (name, "png"))
    return collect_rows (writer, y, rows, error);

  storable = rows->linear || rows->depth == SM_DEPTH_FLOAT
                 ? writer->codec->to_png_depth (rows, error)
                 : sm_raster_ref (rows);

  return storable && write_png_rows (writer, y, storable, error);
}

gboolean
sm_picture_writer_finish (SmPictureWriter *writer, GError **error)
{
  return ! writer->whole || writer->codec->save (writer->file, writer->whole, error);
}

void
sm_picture_writer_free (SmPictureWriter *writer)
{
  g_clear_pointer (&writer->png, sm_png_writer_free);
  g_clear_pointer (&writer->draft, sm_draft_free);
  g_clear_pointer (&writer->whole, sm_raster_unref);
  g_free (writer);
}
