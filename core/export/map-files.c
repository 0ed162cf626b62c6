/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/map-files.h"

#include <math.h>

#include "core/export/formats.h"
#include "core/export/shader-extras.h"
#include "core/io/exr.h"
#include "core/io/json.h"
#include "core/io/png.h"

/* Godot and browsers cut a PNG to 8 bits, so each gets a 16-bit map in a form of its own. */
typedef enum
{
  AS_IT_IS,
  AS_EXR,
  HIGH_BYTES,
  LOW_BYTES,
  N_FORMS,
} Form;

static const gchar *const form_endings[N_FORMS] = { ".png", ".exr", "_high.png", "_low.png" };

/* Each is a template, and with "_" before it the ending of a file. */
static const gchar *const modules[] = { "pixi.js", "phaser.js" };

struct _SmMapWriter
{
  SmOutputSet *set;
  gint         height;
  SmDraft     *drafts[N_FORMS]; /* NULL for a form that is not wanted */
  SmPngWriter *pngs[N_FORMS];
};

static gboolean
has_form (const SmMapFormat *format, Form form)
{
  return form == AS_IT_IS ||
         (format && format->depth != SM_DEPTH_U8 &&
          sm_export_is_for (format->options, form == AS_EXR ? SM_ENGINE_GODOT : SM_ENGINE_WEB));
}

const gchar *
sm_map_format_ending (const SmMapFormat *format, SmEngine engine)
{
  Form form = engine == SM_ENGINE_GODOT ? AS_EXR : HIGH_BYTES;

  return form_endings[has_form (format, form) ? form : AS_IT_IS];
}

const gchar *
sm_map_format_low_ending (const SmMapFormat *format)
{
  return has_form (format, LOW_BYTES) ? form_endings[LOW_BYTES] : NULL;
}

void
sm_map_format_list_endings (const SmMapFormat *format, gint n_pages, GPtrArray *endings)
{
  for (gint page = 0; page < n_pages; page++)
    {
      for (Form form = 0; form < N_FORMS; form++)
        if (has_form (format, form))
          g_ptr_array_add (endings, sm_page_name ("_map", page, form_endings[form]));
      if (format->lit)
        g_ptr_array_add (endings, sm_page_name ("_light", page, ".png"));
    }

  g_ptr_array_add (endings, g_strdup ("_skin.png"));
  sm_shaders_list_endings ("map", format->options->engine, endings);
}

static gboolean
has_modules (const SmMapFormat *format)
{
  return format->atlas && sm_export_is_for (format->options, SM_ENGINE_WEB);
}

void
sm_map_format_list_modules (const SmMapFormat *format, GPtrArray *endings)
{
  for (gsize i = 0; has_modules (format) && i < G_N_ELEMENTS (modules); i++)
    g_ptr_array_add (endings, g_strconcat ("_", modules[i], NULL));
}

SmMapWriter *
sm_map_writer_new (const SmMapFormat *format,
                   SmOutputSet       *set,
                   gint               page,
                   const SmRect      *size,
                   const gchar       *comment,
                   GError           **error)
{
  g_autoptr (SmMapWriter) writer = g_new0 (SmMapWriter, 1);
  SmDepth                 depth = format ? format->depth : SM_DEPTH_U8;

  writer->set = set;
  writer->height = size->height;
  for (Form form = 0; form < N_FORMS; form++)
    {
      g_autofree gchar *ending =
          sm_page_name (format ? "_map" : "_light", page, form_endings[form]);
      SmDraft *draft;

      if (! has_form (format, form))
        continue;

      writer->drafts[form] = draft = sm_output_set_begin (set, ending, error);
      if (draft && form != AS_EXR)
        writer->pngs[form] = sm_png_writer_new (draft, size->width, size->height,
                                                form == AS_IT_IS ? depth : SM_DEPTH_U8, FALSE,
                                                form == AS_IT_IS ? comment : NULL, error);
      if (! draft ||
          (form == AS_EXR ? ! sm_exr_write_header (draft, size->width, size->height, error)
                          : ! writer->pngs[form]))
        return NULL;
    }

  return g_steal_pointer (&writer);
}

void
sm_map_writer_free (SmMapWriter *writer)
{
  for (Form form = 0; form < N_FORMS; form++)
    {
      g_clear_pointer (&writer->pngs[form], sm_png_writer_free);
      g_clear_pointer (&writer->drafts[form], sm_draft_free);
    }
  g_free (writer);
}

static gboolean
write_form (const SmMapWriter *writer, Form form, gint y, const SmRaster *rows, GError **error)
{
  const guint16       *values = sm_raster_at (rows, 0, 0);
  gint                 shift = form == HIGH_BYTES ? 8 : 0;
  g_autoptr (SmRaster) bytes = NULL;

  if (form == AS_EXR)
    return sm_exr_write_rows (writer->drafts[form], y, rows, error);
  if (form == AS_IT_IS)
    return sm_png_writer_write (writer->pngs[form], rows, error);

  bytes = sm_raster_new (rows->width, rows->height, SM_DEPTH_U8, error);
  for (gsize i = 0; bytes && i < sm_raster_size (bytes); i++)
    bytes->data[i] = values[i] >> shift;

  return bytes && sm_png_writer_write (writer->pngs[form], bytes, error);
}

gboolean
sm_map_writer_write (gpointer data, gint y, SmRaster *rows, GError **error)
{
  SmMapWriter *writer = data;

  for (Form form = 0; form < N_FORMS; form++)
    if (writer->drafts[form] &&
        (! write_form (writer, form, y, rows, error) ||
         (y + rows->height == writer->height &&
          ! sm_output_set_add (writer->set, g_steal_pointer (&writer->drafts[form]), error))))
      return FALSE;

  return TRUE;
}

/* The conditions that hold in the templates. */
static gchar *
list_variants (const SmMapFormat *format)
{
  const SmExportOptions *options = format->options;
  gboolean               sprites = options->contents != SM_CONTENTS_SHADERS;

  return g_strjoin (" ", format->lit ? "lit" : "", format->depth != SM_DEPTH_U8 ? "wide" : "narrow",
                    sm_export_is_for (options, SM_ENGINE_STRIPS) ? "strips"
                    : sprites                                    ? "sprites"
                                                                 : "grid",
                    sprites && format->atlas->puppet->game ? "game" : "",
                    sprites && format->atlas->puppet->tracks->len > 1 ? "stacked" : "",
                    sprites && format->lit && format->atlas->pages->len > 1 ? "paged" : "",
                    format->record && format->record->clips->len > 0 ? "clips" : "",
                    options->contents != SM_CONTENTS_SPRITES ? "shaders" : "",
                    sm_export_is_for (options, SM_ENGINE_GODOT) ? "forgodot" : "",
                    sm_export_is_for (options, SM_ENGINE_UNITY) ? "forunity" : "",
                    sm_export_is_for (options, SM_ENGINE_WEB) ? "forweb" : "", NULL);
}

/* The examples name a real skin and a real animation, so that they run as they stand. */
static void
set_examples (SmShaders *shaders, const SmMapFormat *format, const gchar *name)
{
  const SmPuppet      *puppet = format->atlas->puppet;
  g_autoptr (JsonNode) animation =
      json_node_init_string (json_node_alloc (), sm_puppet_animation (puppet, 0)->name);
  g_autofree gchar *quoted = json_to_string (animation, FALSE);

  /* Unity counts from the bottom left. Six places tell apart the pixels of any frame. */
  gdouble x = round (1e6 * puppet->pivot_x / puppet->grid.frame_width) / 1e6;
  gdouble y = round (1e6 * (1 - puppet->pivot_y / puppet->grid.frame_height)) / 1e6;

  sm_shaders_set (shaders, "STEM", "%s%s", name, format->skin_stem);
  sm_shaders_set (shaders, "ANIMATION", "%s", quoted);
  sm_shaders_set_numbers (shaders, "PIVOT_X", &x, 1);
  sm_shaders_set_numbers (shaders, "PIVOT_Y", &y, 1);
}

static gboolean
write_modules (const SmMapFormat *format,
               const SmShaders   *shaders,
               SmOutputSet       *set,
               GError           **error)
{
  for (gsize i = 0; has_modules (format) && i < G_N_ELEMENTS (modules); i++)
    {
      g_autofree gchar *text = sm_shaders_fill (shaders, modules[i]);
      g_autofree gchar *ending = g_strconcat ("_", modules[i], NULL);

      if (! sm_output_set_write (set, ending, text, strlen (text), error))
        return FALSE;
    }

  return TRUE;
}

gboolean
sm_map_format_write_shaders (const SmMapFormat *format,
                             SmOutputSet       *set,
                             const SmSheet     *grid,
                             SmRaster          *skin,
                             GError           **error)
{
  g_autofree gchar     *variants = list_variants (format);
  g_autoptr (SmShaders) shaders = sm_shaders_new ("map", variants, sm_output_set_get_name (set));
  g_autofree gchar     *url = g_uri_escape_string (sm_output_set_get_name (set), NULL, TRUE);
  g_autofree gchar     *clips = format->record ? sm_shader_list_clips (format->record) : NULL;
  g_autoptr (SmRaster)  picture = NULL;
  gdouble               scale[2] = { 1, 1 }, offset[2] = { 0, 0 };

  for (gint axis = 0; axis < 2 && format->depth == SM_DEPTH_U8; axis++)
    {
      scale[axis] = 255.0 / (axis ? skin->height : skin->width);
      offset[axis] = 0.5 / (axis ? skin->height : skin->width);
    }

  sm_shaders_set_numbers (shaders, "SCALE", scale, 2);
  sm_shaders_set_numbers (shaders, "OFFSET", offset, 2);
  sm_shaders_set (shaders, "FRAME_WIDTH", "%d", grid->frame_width);
  sm_shaders_set (shaders, "FRAME_HEIGHT", "%d", grid->frame_height);
  sm_shaders_set (shaders, "URL", "%s", url);
  sm_shaders_set (shaders, "CLIPS", "%s", clips ? clips : "");
  if (format->atlas)
    set_examples (shaders, format, sm_output_set_get_name (set));

  if (! write_modules (format, shaders, set, error))
    return FALSE;
  if (format->options->contents == SM_CONTENTS_SPRITES)
    return sm_shaders_write (shaders, SM_ENGINE_NONE, set, error);

  picture = sm_shader_skin_new (skin, format->options->style, error);

  return picture && sm_output_set_write_picture (set, "_skin.png", picture, NULL, error) &&
         sm_shaders_write (shaders, format->options->engine, set, error);
}
