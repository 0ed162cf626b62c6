/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/codec.h"

#include "core/io/file.h"
#include "plugin/gimp/documents/map-file.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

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

  drawable = sm_image_merge_visible (image);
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
  .open_passes = sm_map_file_open,
  .save = save,
  .to_png_depth = to_png_depth,
};
