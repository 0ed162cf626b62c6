/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/settings.h"

#include "plugin/gimp/pixels/parasites.h"

#define PREFIX "GimpProcedureConfigRun-"

/* The line of an argument that is a file. */
#define FILE_LINE "^\\([-a-z]+ \"[a-z]+://.*\"\\)$"

/* A palette is stored with its name and its file, whose path is absolute outside GIMP's folders. */
#define OUTSIDE_PALETTE "\"GimpPalette\" \".*\" \"(external:|[A-Za-z]:|[/\\\\])"

gboolean
sm_image_has_settings (GimpImage *image, const gchar *procedure)
{
  g_autofree gchar *name = g_strconcat (PREFIX, procedure, "-last", NULL);
  g_autofree gchar *text = sm_image_stored_text (image, name);

  return text != NULL;
}

static void
drop_paths (GimpImage *image, const gchar *parasite)
{
  g_autoptr (GRegex) line = g_regex_new (FILE_LINE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree gchar  *text = sm_image_stored_text (image, parasite);
  g_autofree gchar  *kept = text ? g_regex_replace_literal (line, text, -1, 0, "", 0, NULL) : NULL;

  /* Without the parasite GIMP uses the profile's settings, so the palette stays chosen. */
  if (kept && g_regex_match_simple (OUTSIDE_PALETTE, kept, G_REGEX_RAW, 0))
    gimp_image_detach_parasite (image, parasite);
  else if (kept && ! g_str_equal (kept, text))
    sm_image_store_text (image, parasite, kept);
}

void
sm_image_drop_paths_from_settings (GimpImage *image)
{
  g_auto (GStrv) names = gimp_image_get_parasite_list (image);

  for (gint i = 0; names && names[i]; i++)
    if (g_str_has_prefix (names[i], PREFIX "plug-in-skinmap-"))
      drop_paths (image, names[i]);
}

/* A window that stayed open may have outlived its image. */
static void
on_run_ended (gpointer id)
{
  if (gimp_image_id_is_valid (GPOINTER_TO_INT (id)))
    sm_image_drop_paths_from_settings (gimp_image_get_by_id (GPOINTER_TO_INT (id)));
}

/* libgimp frees the config right after it has stored it. */
void
sm_image_drop_paths_after_run (GimpImage *image, GimpProcedureConfig *config)
{
  g_object_set_data_full (G_OBJECT (config), "skinmap-settings-image",
                          GINT_TO_POINTER (gimp_image_get_id (image)), on_run_ended);
}
