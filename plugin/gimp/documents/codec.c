/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/codec.h"

#include "core/io/file.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/sheet-reader.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* What the image shows. A lone layer is read as it is, since compositing loses hidden color. */
static GimpDrawable *
visible_drawable (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpLayer             *layer = NULL;
  gint                   n_visible = 0;

  for (gint i = 0; layers[i]; i++)
    if (gimp_item_get_visible (GIMP_ITEM (layers[i])))
      {
        layer = layers[i];
        n_visible++;
      }

  if (n_visible == 1 && ! sm_drawable_has_filters (GIMP_DRAWABLE (layer)))
    return GIMP_DRAWABLE (layer);

  layer = gimp_layer_new_from_visible (image, image, NULL);
  gimp_image_insert_layer (image, layer, NULL, 0);

  return GIMP_DRAWABLE (layer);
}

/* A source that keeps the image of its file open. */
typedef struct
{
  GimpImage *image;
  SmSource  *pixels;
} OpenFile;

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const OpenFile *file = data;

  return file->pixels->read (file->pixels->data, y, count, rows, error);
}

static void
close_file (gpointer data)
{
  OpenFile *file = data;

  sm_source_free (file->pixels);
  sm_image_discard (file->image);
  g_free (file);
}

static SmSource *
open_file (GFile *file, gboolean color, GError **error)
{
  GimpImage    *image = sm_image_load (file, error);
  GimpDrawable *drawable;
  OpenFile     *open;
  SmSource     *source;
  SmRect        canvas;

  if (! image)
    return NULL;

  drawable = visible_drawable (image);
  canvas = sm_drawable_canvas (drawable);
  open = g_new (OpenFile, 1);
  open->image = image;
  open->pixels =
      color ? sm_pixels_open_color (drawable, &canvas, NULL) : sm_pixels_open_stored (drawable);

  source = sm_source_new (open->pixels->width, open->pixels->height, open->pixels->depth, read_rows,
                          open, close_file);
  source->linear = open->pixels->linear;

  return source;
}

static SmSource *
open_stored (GFile *file, GError **error)
{
  return open_file (file, FALSE, error);
}

static SmSource *
open_color (GFile *file, GError **error)
{
  return open_file (file, TRUE, error);
}

/* A file's map is its canvas, whatever the size of its layer. */
static void
fit_to_canvas (GimpDrawable *map)
{
  SmRect canvas = sm_drawable_canvas (map);

  if (GIMP_IS_GROUP_LAYER (map) ||
      (canvas.x == 0 && canvas.y == 0 && canvas.width == gimp_drawable_get_width (map) &&
       canvas.height == gimp_drawable_get_height (map)))
    return;

  gimp_layer_add_alpha (GIMP_LAYER (map));
  gimp_layer_resize_to_image_size (GIMP_LAYER (map));
}

/* The top one that shows; failing that the top one, since Apply Skin hides its map. */
static GimpDrawable *
find_character (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpDrawable         *found = NULL;

  for (guint i = layers->len; i-- > 0;)
    if (GIMP_IS_GROUP_LAYER (layers->pdata[i]) &&
        sm_drawable_find_character (layers->pdata[i]) == layers->pdata[i] &&
        (! found || gimp_item_get_visible (layers->pdata[i]) ||
         ! gimp_item_get_visible (GIMP_ITEM (found))))
      found = layers->pdata[i];

  return found;
}

/* The map that was rendered into the image, even if Apply Skin has since hidden it; unless that is
 * one of several, such as frames. */
static GimpDrawable *
find_rendered_map (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpDrawable         *found = NULL;
  gint                  count = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      GimpDrawable        *layer = layers->pdata[i];
      g_autoptr (SmRecord) record = sm_drawable_peek_record (layer);

      if (record->sheet.width > 0 && ! sm_drawable_get_pass (layer, NULL, NULL) &&
          sm_drawable_as_map (layer) == layer)
        {
          found = layer;
          count++;
        }
    }

  return count == 1 ? found : NULL;
}

static SmPasses *
open_passes (GFile *file, SmReport *report, GError **error)
{
  g_autofree gchar         *name = sm_file_display_name (file);
  GimpImage                *image = sm_image_load (file, error);
  g_autoptr (SmSheetLayers) layers = NULL;
  SmPasses                 *passes;
  GimpDrawable             *map;

  if (! image)
    return NULL;

  map = find_character (image);
  if (! map)
    map = find_rendered_map (image);
  if (! map)
    map = visible_drawable (image);
  fit_to_canvas (map);
  gimp_item_set_name (GIMP_ITEM (map), name);

  layers = sm_sheet_layers_find (&(SmPicked) { .map = map, .shading = sm_map_find_shading (map) },
                                 report, error);
  passes = layers ? sm_sheet_layers_open (layers, SM_JOIN_GRID, 0, NULL, report, error) : NULL;
  if (! passes)
    {
      gimp_image_delete (image);
      return NULL;
    }

  /* One file gives one sheet. */
  g_clear_pointer (&passes->pictures, g_array_unref);
  passes->maybe_converted = FALSE;
  passes->origin = image;
  passes->close = (GDestroyNotify) sm_image_discard;

  return passes;
}

static gboolean
save (GFile *file, SmRaster *color, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  GimpImage        *image = sm_image_new (color->width, color->height, color->depth, color->linear);
  gboolean          done;

  gimp_image_insert_layer (image, sm_layer_new_color (image, name, 0, 0, color, NULL), NULL, 0);
  done = sm_image_export (image, file, FALSE, error);
  gimp_image_delete (image);

  return done;
}

static SmRaster *
to_png_depth (const SmRaster *color, GError **error)
{
  return sm_pixels_to_srgb (color, NULL, SM_DEPTH_U16, error);
}

const SmCodec sm_gimp_codec = {
  .open_stored = open_stored,
  .open_color = open_color,
  .open_passes = open_passes,
  .save = save,
  .to_png_depth = to_png_depth,
};
