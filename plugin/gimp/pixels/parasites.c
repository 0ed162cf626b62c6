/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/parasites.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GimpParasite, gimp_parasite_free)

static GimpParasite *
wrap (const gchar *name, const gchar *text)
{
  return gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT, strlen (text) + 1, text);
}

static gchar *
unwrap (GimpParasite *taken)
{
  g_autoptr (GimpParasite) parasite = taken;
  guint32                  size = 0;
  const gchar             *data = parasite ? gimp_parasite_get_data (parasite, &size) : NULL;

  return g_strndup (data, size);
}

void
sm_item_store_text (GimpItem *item, const gchar *name, const gchar *text)
{
  g_autoptr (GimpParasite) parasite = wrap (name, text);

  gimp_item_attach_parasite (item, parasite);
}

void
sm_image_store_text (GimpImage *image, const gchar *name, const gchar *text)
{
  g_autoptr (GimpParasite) parasite = wrap (name, text);

  gimp_image_attach_parasite (image, parasite);
}

gchar *
sm_item_stored_text (GimpItem *item, const gchar *name)
{
  return unwrap (gimp_item_get_parasite (item, name));
}

gchar *
sm_image_stored_text (GimpImage *image, const gchar *name)
{
  return unwrap (gimp_image_get_parasite (image, name));
}

/* PNG export starts with every kind of metadata off, but prefers the settings that an image says it
 * was last exported with. */
void
sm_image_set_exported_comment (GimpImage *image, const gchar *text)
{
  sm_image_store_text (image, "gimp-comment", text);
  sm_image_store_text (image, "GimpProcedureConfigRun-file-png-export-last",
                       "(include-comment yes)\n(include-thumbnail no)\n");
}

void
sm_item_store_bytes (GimpItem *item, const gchar *name, GBytes *bytes)
{
  g_autoptr (GBytes)       old = sm_item_stored_bytes (item, name);
  g_autoptr (GimpParasite) parasite = NULL;

  if (old && g_bytes_equal (old, bytes))
    return;

  parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                                g_bytes_get_size (bytes), g_bytes_get_data (bytes, NULL));
  gimp_item_attach_parasite (item, parasite);
}

GBytes *
sm_item_stored_bytes (GimpItem *item, const gchar *name)
{
  GimpParasite *parasite = gimp_item_get_parasite (item, name);
  guint32       size = 0;
  gconstpointer data = parasite ? gimp_parasite_get_data (parasite, &size) : NULL;

  return parasite ? g_bytes_new_with_free_func (data, size, (GDestroyNotify) gimp_parasite_free,
                                                parasite)
                  : NULL;
}
