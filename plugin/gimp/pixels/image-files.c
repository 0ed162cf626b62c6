/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/image-files.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/draft.h"
#include "core/io/truncation.h"
#include "plugin/gimp/pixels/snapshot.h"

/* One is left for transparency. */
#define GIF_COLORS 255

/* Returns the handler to put back. */
static GimpPDBErrorHandler
take_errors (void)
{
  GimpPDBErrorHandler usual = gimp_plug_in_get_pdb_error_handler (gimp_get_plug_in ());

  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);

  return usual;
}

GimpImage *
sm_image_load (GFile *file, GError **error)
{
  g_autofree gchar   *name = sm_file_display_name (file);
  GimpPDBErrorHandler usual;
  GimpImage          *image;

  if (sm_image_file_is_truncated (file))
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("GIMP cannot open “%s”: %s. Export or copy it again."),
               name, _ ("it is damaged, and ends too early"));
      return NULL;
    }

  usual = take_errors ();
  image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  if (! image)
    sm_fail (error, SM_ERROR_INPUT, _ ("GIMP cannot open “%s”: %s. Export or copy it again."), name,
             gimp_pdb_get_last_error (gimp_get_pdb ()));
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), usual);

  return image;
}

static GimpProcedure *
find_exporter (GFile *file, const gchar *extension)
{
  g_autofree gchar *name = sm_file_display_name (file);
  g_autofree gchar *procedure = g_strdup_printf ("file-%s-export", extension);

  return sm_has_extension (name, extension) ? gimp_pdb_lookup_procedure (gimp_get_pdb (), procedure)
                                            : NULL;
}

static gboolean
run_exporter (GimpImage *image, GFile *file, gboolean animated)
{
  GimpProcedure  *webp = find_exporter (file, "webp");
  GimpProcedure  *gif = animated ? find_exporter (file, "gif") : NULL;
  GimpValueArray *values;
  gboolean        done;

  if (webp)
    {
      values = gimp_procedure_run (webp, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image,
                                   "file", file, "lossless", TRUE, "include-thumbnail", FALSE,
                                   "animation", animated, "animation-loop", TRUE, NULL);
    }
  else if (gif)
    {
      gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_GENERATE,
                                  GIF_COLORS, FALSE, FALSE, "");
      values = gimp_procedure_run (gif, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file",
                                   file, "as-animation", TRUE, "loop", TRUE, NULL);
    }
  else
    {
      return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);
    }

  done = GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS;
  gimp_value_array_unref (values);

  return done;
}

gboolean
sm_image_export (GimpImage *image, GFile *file, gboolean animated, GError **error)
{
  g_autofree gchar   *name = sm_file_display_name (file);
  g_autoptr (SmDraft) draft = sm_draft_new (file, error);
  GimpPDBErrorHandler usual;
  gboolean            done;

  if (! draft)
    return FALSE;

  usual = take_errors ();
  done = run_exporter (image, sm_draft_get_file (draft), animated);
  if (! done)
    sm_fail (
        error, SM_ERROR_OUTPUT,
        _ ("GIMP cannot export “%s”: %s. Check the disk’s free space, or choose another format."),
        name, gimp_pdb_get_last_error (gimp_get_pdb ()));
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), usual);

  return done && sm_draft_check_image (draft, error) && sm_draft_commit (draft, error);
}

GimpDrawable *
sm_image_merge_visible (GimpImage *image)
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
