/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/listing.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/png.h"

/* libgimp cannot ask a load procedure for its extensions. A file with one of these that does not
 * load is broken; any other is a stray. */
static const gchar *const extensions[] = {
  "ani",  "apng",    "avif",   "bmp",    "bw",     "cel",      "cur",   "dcm",  "dcx",  "dds",
  "dib",  "exr",     "ff",     "fit",    "fits",   "flc",      "fli",   "gbr",  "gif",  "gih",
  "hdr",  "heic",    "heif",   "icb",    "icns",   "ico",      "iff",   "ilbm", "im1",  "im24",
  "im32", "im8",     "j2c",    "j2k",    "jp2",    "jpc",      "jpe",   "jpeg", "jpg",  "jxl",
  "lbm",  "ora",     "pam",    "pat",    "pbm",    "pcc",      "pcx",   "pfm",  "pgm",  "png",
  "pnm",  "ppm",     "psb",    "psd",    "psp",    "pspimage", "qoi",   "ras",  "rgb",  "rgba",
  "sgi",  "svg",     "tga",    "tif",    "tiff",   "vda",      "vst",   "wbmp", "webp", "xbm",
  "xcf",  "xcf.bz2", "xcf.gz", "xcf.xz", "xcfbz2", "xcfgz",    "xcfxz", "xpm",  "xwd",
};

gboolean
sm_has_image_extension (const gchar *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (sm_has_extension (name, extensions[i]))
      return TRUE;

  return FALSE;
}

static gint
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path (*(GFile **) a), g_file_peek_path (*(GFile **) b));
}

static gboolean
list_folder (GFile *folder, GPtrArray *images, SmReport *report, GError **error)
{
  g_autoptr (GPtrArray) entries = sm_file_list (folder, error);

  for (guint i = 0; entries && i < entries->len; i++)
    {
      GFileInfo        *info = entries->pdata[i];
      GFileType         type = g_file_info_get_file_type (info);
      g_autoptr (GFile) file = g_file_get_child (folder, g_file_info_get_name (info));

      /* Names with a leading dot include macOS's "._name.png", which is no picture. */
      if (g_file_info_get_name (info)[0] != '.' &&
          (type == G_FILE_TYPE_REGULAR || type == G_FILE_TYPE_SYMBOLIC_LINK) &&
          (sm_has_image_extension (g_file_info_get_name (info)) || sm_png_detect (file)))
        g_ptr_array_add (images, g_object_ref (file));
      else
        sm_report_note (report, _ ("“%s” is not an image, and was skipped."),
                        g_file_info_get_display_name (info));
    }

  return entries != NULL;
}

GPtrArray *
sm_list_images (GFile *input, SmReport *report, GError **error)
{
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree gchar     *name = g_file_get_parse_name (input);
  GFileType             type = g_file_query_file_type (input, G_FILE_QUERY_INFO_NONE, NULL);

  if (type == G_FILE_TYPE_REGULAR)
    g_ptr_array_add (images, g_object_ref (input));
  else if (type == G_FILE_TYPE_DIRECTORY && ! list_folder (input, images, report, error))
    return NULL;

  if (images->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               type == G_FILE_TYPE_DIRECTORY
                   ? _ ("The folder “%s” holds no image. Subfolders are not searched.")
                   : _ ("There is no file or folder “%s”. Check the path."),
               name);
      return NULL;
    }

  g_ptr_array_sort (images, compare_files);

  return g_steal_pointer (&images);
}
