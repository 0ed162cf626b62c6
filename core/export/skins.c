/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/skins.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/dress/pictures.h"
#include "core/io/file.h"
#include "core/io/listing.h"

static void
clear_skin (gpointer data)
{
  SmExportSkin *skin = data;

  g_free (skin->name);
  g_clear_object (&skin->file);
  g_clear_pointer (&skin->pixels, sm_raster_unref);
}

SmExportSkins *
sm_export_skins_new (const SmCodec *codec)
{
  SmExportSkins *skins = g_new (SmExportSkins, 1);

  *skins = (SmExportSkins) { .codec = codec,
                             .skins = g_array_new (FALSE, FALSE, sizeof (SmExportSkin)) };
  g_array_set_clear_func (skins->skins, clear_skin);

  return skins;
}

void
sm_export_skins_free (SmExportSkins *skins)
{
  g_array_unref (skins->skins);
  g_free (skins);
}

void
sm_export_skins_add (SmExportSkins *skins, const gchar *name, SmRaster *pixels)
{
  SmExportSkin skin = { .name = g_strdup (name), .pixels = sm_raster_ref (pixels) };

  g_array_append_val (skins->skins, skin);
}

gboolean
sm_export_skins_add_files (SmExportSkins *skins,
                           GFile         *input,
                           GFile         *open,
                           SmReport      *report,
                           GError       **error)
{
  g_autoptr (GPtrArray) files = sm_list_images (input, report, error);

  for (guint i = 0; files && i < files->len; i++)
    if (! open || ! g_file_equal (open, files->pdata[i]))
      {
        SmExportSkin skin = { .name = sm_file_display_stem (files->pdata[i]),
                              .file = g_object_ref (files->pdata[i]) };

        g_array_append_val (skins->skins, skin);
      }

  return files != NULL;
}

SmRaster *
sm_export_skins_load (SmExportSkins *skins, guint index, SmReport *report)
{
  SmExportSkin      *skin = &g_array_index (skins->skins, SmExportSkin, index);
  g_autoptr (GError) error = NULL;
  SmRaster          *pixels;

  if (skin->pixels || skin->broken)
    return skin->pixels ? sm_raster_ref (skin->pixels) : NULL;

  pixels = sm_picture_load_skin (sm_picture_is_plain_png (skin->file, NULL) ? NULL : skins->codec,
                                 skin->file, &error);
  skin->broken = ! pixels;
  if (skin->broken)
    sm_report_warn (report, _ ("A skin was left out: %s"), error->message);

  return pixels;
}

SmRaster *
sm_export_skins_load_first (SmExportSkins *skins, SmReport *report, GError **error)
{
  g_autoptr (SmReport) failures = sm_report_new ();

  for (guint i = 0; i < skins->skins->len; i++)
    {
      SmExportSkin *skin = &g_array_index (skins->skins, SmExportSkin, i);

      if (! skin->pixels)
        skin->pixels = sm_export_skins_load (skins, i, failures);
      if (skin->pixels)
        {
          sm_report_merge (report, failures, NULL);
          return skin->pixels;
        }
    }

  sm_fail (error, SM_ERROR_INPUT, "%s",
           failures->warnings->len > 0
               ? (const gchar *) failures->warnings->pdata[0]
               : _ ("No skin was given. Choose a layer, or a file or folder of skins."));

  return NULL;
}

SmRaster *
sm_export_to_eight_bits (SmRaster *color, GError **error)
{
  g_autofree gfloat *row = NULL;
  SmRaster          *result;

  if (color->depth == SM_DEPTH_U8 && ! color->linear)
    return sm_raster_ref (color);

  row = g_new (gfloat, 4 * (gsize) color->width);
  result = sm_raster_new (color->width, color->height, SM_DEPTH_U8, error);
  for (gint y = 0; result && y < color->height; y++)
    {
      sm_raster_get (color, 0, y, color->width, row);
      for (gint i = 0; color->linear && i < 4 * color->width; i++)
        row[i] = i % 4 == 3 ? row[i] : sm_srgb_encode (row[i]);
      sm_raster_set (result, 0, y, color->width, row);
    }

  return result;
}
