/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/codec.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/batch/listing.h"
#include "core/map/lookup.h"
#include "plugin/destination.h"
#include "plugin/layers.h"
#include "plugin/pixels.h"

/* Failures come back to us, and are not each shown by GIMP. */
static void
take_errors (gboolean take)
{
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), take ? GIMP_PDB_ERROR_HANDLER_PLUGIN
                                                                : GIMP_PDB_ERROR_HANDLER_INTERNAL);
}

/* What the image shows. A lone layer is read as it is, since compositing loses hidden color. */
static GimpDrawable *
visible_drawable (GimpImage *image)
{
  g_autofree GimpLayer          **layers = gimp_image_get_layers (image);
  g_autofree GimpDrawableFilter **filters = NULL;
  GimpLayer                      *layer = NULL;
  gint                            n_visible = 0;

  for (gint i = 0; layers[i]; i++)
    if (gimp_item_get_visible (GIMP_ITEM (layers[i])))
      {
        layer = layers[i];
        n_visible++;
      }

  filters = layer ? gimp_drawable_get_filters (GIMP_DRAWABLE (layer)) : NULL;
  if (n_visible == 1 && ! (filters && filters[0]))
    return GIMP_DRAWABLE (layer);

  layer = gimp_layer_new_from_visible (image, image, NULL);
  gimp_image_insert_layer (image, layer, NULL, 0);

  return GIMP_DRAWABLE (layer);
}

/* Loads stored values if @sheet is given, and color otherwise. */
static SmRaster *
load (GFile *file, SmSheet *sheet, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  SmRaster         *raster = NULL;
  GimpDrawable     *drawable;
  GimpImage        *image;
  SmRect            canvas;

  take_errors (TRUE);
  image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  if (! image)
    sm_fail (error, SM_ERROR_INPUT, _ ("GIMP cannot open “%s”: %s. Export or copy it again."), name,
             gimp_pdb_get_last_error (gimp_get_pdb ()));
  take_errors (FALSE);
  if (! image)
    return NULL;

  drawable = visible_drawable (image);
  canvas = sm_drawable_canvas (drawable);

  if (! sheet)
    raster = sm_pixels_read_color (drawable, &canvas, NULL, error);
  else if (gimp_drawable_is_gray (drawable))
    sm_fail_gray_map (name, error);
  else
    raster = sm_pixels_read_stored (drawable, &canvas, error);

  if (sheet)
    sm_drawable_get_sheet (drawable, sheet);
  gimp_image_delete (image);

  return raster;
}

static SmRaster *
load_color (GFile *file, GError **error)
{
  return load (file, NULL, error);
}

/* GIMP's default for WebP is lossy. */
static gboolean
export_webp (GimpImage *image, GFile *file)
{
  GimpProcedure  *procedure = gimp_pdb_lookup_procedure (gimp_get_pdb (), "file-webp-export");
  GimpValueArray *values =
      procedure
          ? gimp_procedure_run (procedure, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image,
                                "file", file, "lossless", TRUE, "include-thumbnail", FALSE, NULL)
          : NULL;
  gboolean done = values && GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS;

  g_clear_pointer (&values, gimp_value_array_unref);

  return done;
}

static gboolean
save (GFile *file, SmRaster *color, GError **error)
{
  g_autofree gchar   *name = sm_file_display_name (file);
  g_autoptr (SmDraft) draft = sm_draft_new (file, error);
  GimpImage          *image;
  GimpLayer          *layer;
  gboolean            done;

  if (! draft)
    return FALSE;

  image = sm_image_new (color->width, color->height, color->depth, color->linear);
  layer = sm_layer_new (image, name, &(SmRect) { 0, 0, color->width, color->height });
  sm_pixels_write_color (GIMP_DRAWABLE (layer), color, NULL);
  gimp_image_insert_layer (image, layer, NULL, 0);

  take_errors (TRUE);
  done = sm_has_extension (name, "webp")
             ? export_webp (image, sm_draft_get_file (draft))
             : gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, sm_draft_get_file (draft), NULL);
  if (! done)
    sm_fail (
        error, SM_ERROR_OUTPUT,
        _ ("GIMP cannot export “%s”: %s. Check the disk’s free space, or choose another format."),
        name, gimp_pdb_get_last_error (gimp_get_pdb ()));
  take_errors (FALSE);
  gimp_image_delete (image);

  return done && sm_draft_commit (draft, error);
}

static SmRaster *
to_png_depth (const SmRaster *color, GError **error)
{
  return sm_pixels_to_srgb (color, NULL, SM_DEPTH_U16, error);
}

const SmCodec sm_gimp_codec = { load, load_color, save, to_png_depth };
