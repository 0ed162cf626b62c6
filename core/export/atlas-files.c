/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/atlas-files.h"

#include "core/export/formats.h"

#define MAP_STEM     "_map"
#define NORMALS_STEM "_normal"

/* Other engines have formats of their own. */
static gboolean
wants_json (const SmAtlasOutput *output, const gchar *stem)
{
  const SmExportOptions *options = output->format->options;

  /* Unity's importer would take the map for color. */
  return sm_export_is_for (options, SM_ENGINE_WEB) || sm_export_is_for (options, SM_ENGINE_GLSL) ||
         (sm_export_is_for (options, SM_ENGINE_UNITY) && g_str_equal (stem, MAP_STEM));
}

static gboolean
has_normals (const SmAtlasOutput *output)
{
  return sm_track_set_get (output->tracks, 0)->normals != NULL;
}

static gboolean
has_map (const SmAtlasOutput *output)
{
  return sm_track_set_get (output->tracks, 0)->map != NULL;
}

static gchar *
godot_ending (const gchar *stem, gint version, const gchar *extension)
{
  return g_strdup_printf ("%s_godot%d.%s", stem, version, extension);
}

static void
list_pages (const SmAtlasOutput *output, const gchar *stem, const gchar *ending, GPtrArray *endings)
{
  for (gint page = 0; page < sm_atlas_count_pages (output->tracks->atlas); page++)
    g_ptr_array_add (endings, sm_page_name (stem, page, ending));
}

static void
list_descriptions (const SmAtlasOutput *output, const gchar *stem, GPtrArray *endings)
{
  if (wants_json (output, stem))
    list_pages (output, stem, ".json", endings);

  for (gint version = 3;
       sm_export_is_for (output->format->options, SM_ENGINE_GODOT) && version <= 4; version++)
    {
      g_ptr_array_add (endings, godot_ending (stem, version, "tres"));
      g_ptr_array_add (endings, godot_ending (stem, version, "tscn"));
    }
}

void
sm_atlas_list_skin_endings (const SmAtlasOutput *output, const gchar *stem, GPtrArray *endings)
{
  list_pages (output, stem, ".png", endings);
  list_descriptions (output, stem, endings);
  if (sm_export_is_for (output->format->options, SM_ENGINE_UNITY))
    g_ptr_array_add (endings, g_strconcat (stem, ".aseprite", NULL));
}

void
sm_atlas_list_shared_endings (const SmAtlasOutput *output, GPtrArray *endings)
{
  if (has_normals (output))
    list_pages (output, NORMALS_STEM, ".png", endings);
  if (has_normals (output) && sm_export_is_for (output->format->options, SM_ENGINE_GODOT))
    list_pages (output, NORMALS_STEM, SM_GODOT_3_NORMALS, endings);
  if (! has_map (output))
    return;

  sm_map_format_list_endings (output->format, sm_atlas_count_pages (output->tracks->atlas),
                              endings);
  list_descriptions (output, MAP_STEM, endings);
}

/* Takes @ending and @text. */
static gboolean
write_text (const SmAtlasOutput *output, gchar *ending, gchar *text, GError **error)
{
  gboolean written = sm_output_set_write (output->set, ending, text, strlen (text), error);

  g_free (ending);
  g_free (text);

  return written;
}

static gboolean
write_descriptions (const SmAtlasOutput *output, const gchar *stem, GError **error)
{
  const gchar      *name = sm_output_set_get_name (output->set);
  gboolean          is_map = g_str_equal (stem, MAP_STEM);
  g_autofree gchar *whole_stem = g_strconcat (name, stem, NULL);
  g_autofree gchar *normals = g_strconcat (name, NORMALS_STEM, NULL);
  g_autofree gchar *skin = g_strconcat (name, "_skin.png", NULL);
  g_autofree gchar *light = g_strconcat (name, "_light.png", NULL);
  SmAtlasFiles      files = {
         .puppet = output->tracks->puppet,
         .atlas = output->tracks->atlas,
         .stem = whole_stem,
         .image_ending = is_map ? sm_map_format_ending (output->format, SM_ENGINE_WEB) : ".png",
         .normals_stem = has_normals (output) ? normals : NULL,
         .skin_file = is_map ? skin : NULL,
         .light_file = is_map && output->format->lit ? light : NULL,
  };

  for (gint page = 0; wants_json (output, stem) && page < sm_atlas_count_pages (files.atlas);
       page++)
    if (! write_text (output, sm_page_name (stem, page, ".json"),
                      sm_web_describe_page (&files, page), error))
      return FALSE;

  if (is_map)
    files.image_ending = sm_map_format_ending (output->format, SM_ENGINE_GODOT);
  for (gint version = 3;
       sm_export_is_for (output->format->options, SM_ENGINE_GODOT) && version <= 4; version++)
    if (! write_text (output, godot_ending (stem, version, "tres"),
                      sm_godot_describe_frames (&files, version), error) ||
        ! write_text (output, godot_ending (stem, version, "tscn"),
                      sm_godot_describe_scene (&files, version), error))
      return FALSE;

  return TRUE;
}

static gboolean
write_pages (const SmAtlasOutput *output,
             const gchar         *stem,
             const gchar         *kind,
             GPtrArray           *pages,
             GError             **error)
{
  for (guint page = 0; page < pages->len; page++)
    {
      g_autofree gchar *ending = sm_page_name (stem, page, kind);

      if (! sm_output_set_write_picture (output->set, ending, pages->pdata[page], NULL, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
write_aseprite (const SmAtlasOutput *output, const gchar *stem, GPtrArray *pages, GError **error)
{
  g_autofree gchar  *ending = g_strconcat (stem, ".aseprite", NULL);
  g_autoptr (GBytes) bytes =
      sm_aseprite_encode (output->tracks->puppet, output->tracks->atlas, pages, error);

  return bytes && sm_output_set_write (output->set, ending, g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), error);
}

gboolean
sm_atlas_write_skin (const SmAtlasOutput *output,
                     const gchar         *stem,
                     GPtrArray           *pages,
                     GError             **error)
{
  return write_pages (output, stem, ".png", pages, error) &&
         write_descriptions (output, stem, error) &&
         (! sm_export_is_for (output->format->options, SM_ENGINE_UNITY) ||
          write_aseprite (output, stem, pages, error));
}

/* Pages of the sheet at @offset in each track's SmTrackSheets, and of @background elsewhere. */
static GPtrArray *
draw_shared (const SmTrackSet *tracks, gsize offset, const gfloat *background, GError **error)
{
  const SmRaster *model = G_STRUCT_MEMBER (SmRaster *, sm_track_set_get (tracks, 0), offset);
  GPtrArray      *pages = sm_atlas_new_pages (tracks->atlas, model->depth, error);

  for (guint i = 0; pages && i < pages->len; i++)
    sm_raster_fill (pages->pdata[i], background);

  for (guint i = 0; pages && i < tracks->sheets->len; i++)
    {
      const SmRaster *sheet = G_STRUCT_MEMBER (SmRaster *, sm_track_set_get (tracks, i), offset);

      if (sheet)
        sm_atlas_draw (tracks->atlas, i, sheet, pages);
    }

  return pages;
}

static gboolean
write_normals (const SmAtlasOutput *output, GError **error)
{
  g_autoptr (GPtrArray) pages = draw_shared (output->tracks, offsetof (SmTrackSheets, normals),
                                             (gfloat[]) { 0.5f, 0.5f, 1, 0 }, error);

  if (! pages || ! write_pages (output, NORMALS_STEM, ".png", pages, error))
    return FALSE;
  if (! sm_export_is_for (output->format->options, SM_ENGINE_GODOT))
    return TRUE;

  for (guint i = 0; i < pages->len; i++)
    {
      SmRaster *page = pages->pdata[i];

      for (gsize green = 1; green < sm_raster_size (page); green += 4)
        page->data[green] = 255 - page->data[green];
    }

  return write_pages (output, NORMALS_STEM, SM_GODOT_3_NORMALS, pages, error);
}

static gboolean
write_map (const SmAtlasOutput *output, gboolean light, GError **error)
{
  g_autoptr (GPtrArray) pages = draw_shared (
      output->tracks, light ? offsetof (SmTrackSheets, light) : offsetof (SmTrackSheets, map),
      (gfloat[]) { 0, 0, 0, 1 }, error);

  for (guint page = 0; pages && page < pages->len; page++)
    {
      SmRect                  size = sm_atlas_get_page (output->tracks->atlas, page);
      g_autoptr (SmMapWriter) writer =
          light ? sm_map_writer_new_light (output->set, page, &size, error)
                : sm_map_writer_new (output->format, output->set, page, &size, NULL, error);

      if (! writer || ! sm_map_writer_write (writer, 0, pages->pdata[page], error))
        return FALSE;
    }

  return pages != NULL;
}

gboolean
sm_atlas_write_shared (const SmAtlasOutput *output, GError **error)
{
  if (has_normals (output) && ! write_normals (output, error))
    return FALSE;

  return ! has_map (output) || (write_map (output, FALSE, error) &&
                                (! output->format->lit || write_map (output, TRUE, error)) &&
                                write_descriptions (output, MAP_STEM, error));
}
