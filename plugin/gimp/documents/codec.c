/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/codec.h"

#include "core/io/file.h"
#include "plugin/gimp/documents/map-file.h"
#include "plugin/gimp/documents/skin-mark.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/gimp/documents/character-image.h"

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

/* As a picture, a character's image is the skin that it shows. */
static SmSource *
open_shown (GimpImage *image, GError **error)
{
  SmRect        canvas = { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
  GimpDrawable *character = sm_image_find_character (image);
  g_autoptr (SmCharacterImage) home =
      character ? sm_character_image_open (character, NULL, error) : NULL;

  if (! character)
    return sm_snapshot_open (image, NULL, SM_SHOWING_IMAGE, &canvas, NULL, error);

  return home ? sm_snapshot_open (image,
                                  sm_skins_get_shown (GIMP_DRAWABLE (home->layers[SM_LAYER_SKINS])),
                                  SM_SHOWING_SKIN, &home->skin, NULL, error)
              : NULL;
}

static SmSource *
open_file (GFile *file, gboolean color, GError **error)
{
  GimpImage *image = sm_image_load (file, error);
  SmSource  *pixels, *source;

  sm_pixels_init ();
  if (! image)
    return NULL;

  pixels =
      color ? open_shown (image, error) : sm_pixels_open_stored (sm_image_merge_visible (image));
  if (! pixels)
    {
      sm_image_discard (image);
      return NULL;
    }

  source = sm_source_new (pixels->width, pixels->height, pixels->depth, read_rows,
                          g_memdup2 (&(OpenFile) { image, pixels }, sizeof (OpenFile)), close_file);
  source->linear = pixels->linear;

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

static SmSource *
open_skin (GFile *file, gchar **comment, GError **error)
{
  SmSource *source = open_color (file, error);

  if (source)
    *comment = sm_image_get_skin_mark (((const OpenFile *) source->data)->image);

  return source;
}

static SmPasses *
open_passes (GFile *file, SmCharacterFile *found, SmReport *report, GError **error)
{
  sm_pixels_init ();

  return sm_map_file_open (file, found, report, error);
}

static gboolean
save (GFile *file, SmRaster *color, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  GimpImage        *image = sm_image_new (color->width, color->height, color->depth, color->linear);
  gboolean          done;

  sm_pixels_init ();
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
  .open_skin = open_skin,
  .open_passes = open_passes,
  .save = save,
  .to_png_depth = to_png_depth,
};
