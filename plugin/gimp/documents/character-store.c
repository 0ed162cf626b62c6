/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each parasite is checked when it is read, and one of a later version is refused. Their forms
 * are described where they are packed:
 *
 *   BLUEPRINT      core/document/blueprint.c
 *   LAYOUT         core/model/paintable/store.c, or core/drawn/outfit-map.c for drawings
 *   TOUCH_UPS      core/document/touch-ups-store.c
 *   SOURCE_PREFIX  core/document/bundle.c, and core/drawn/drawings.c for drawings */

#include "plugin/gimp/documents/character-store.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/parasites.h"

#define BLUEPRINT     "skinmap-character"
#define LAYOUT        "skinmap-layout"
#define TOUCH_UPS     "skinmap-touch-ups"
#define SOURCE_PREFIX "skinmap-source-" /* and then the checksum */

gchar *
sm_character_peek_blueprint (GimpDrawable *group)
{
  return sm_item_stored_text (GIMP_ITEM (group), BLUEPRINT);
}

SmBlueprint *
sm_character_read_blueprint (GimpDrawable *group, GError **error)
{
  g_autofree gchar *text = sm_character_peek_blueprint (group);

  if (! text)
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The character has lost its recipe. Open an earlier copy of the image."));

  return text ? sm_blueprint_parse (text, error) : NULL;
}

static gchar *
name_parasite (const SmStoredFile *file)
{
  return g_strconcat (SOURCE_PREFIX, file->checksum, NULL);
}

gboolean
sm_character_read_files (GimpDrawable *group, SmBlueprint *blueprint, GError **error)
{
  for (guint i = 0; i < blueprint->files->len; i++)
    {
      SmStoredFile      *file = sm_blueprint_file (blueprint, i);
      g_autofree gchar  *name = name_parasite (file);
      g_autoptr (GBytes) bytes =
          file->bundle ? NULL : sm_item_stored_bytes (GIMP_ITEM (group), name);
      g_autoptr (GError) failure = NULL;

      if (bytes)
        file->bundle = sm_bundle_unpack (bytes, &failure);
      if (g_error_matches (failure, SM_ERROR, SM_ERROR_VERSION))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      if (file->bundle && ! g_str_equal (sm_bundle_get_checksum (file->bundle), file->checksum))
        g_clear_pointer (&file->bundle, sm_bundle_unref);
    }

  if (! blueprint->layout)
    blueprint->layout = sm_item_stored_bytes (GIMP_ITEM (group), LAYOUT);

  return TRUE;
}

SmTouchUps *
sm_character_read_touch_ups (GimpDrawable      *group,
                             const SmBlueprint *blueprint,
                             SmReport          *report,
                             GError           **error)
{
  g_autoptr (GBytes) bytes = sm_item_stored_bytes (GIMP_ITEM (group), TOUCH_UPS);
  g_autoptr (GError) failure = NULL;
  SmTouchUps        *touch_ups;

  if (! bytes)
    bytes = g_bytes_new (NULL, 0);
  touch_ups = sm_touch_ups_unpack (bytes, blueprint->measures.sheet, &failure);
  if (g_error_matches (failure, SM_ERROR, SM_ERROR_VERSION))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  if (! touch_ups)
    {
      sm_report_warn (report, "%s", failure->message);
      touch_ups = sm_touch_ups_new (NULL);
    }
  memcpy (touch_ups->skin_size, blueprint->measures.skin, sizeof touch_ups->skin_size);

  return touch_ups;
}

static void
store_and_unref (GimpDrawable *group, const gchar *name, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  sm_item_store_bytes (GIMP_ITEM (group), name, bytes);
}

void
sm_character_store_blueprint (GimpDrawable *group, const SmBlueprint *blueprint)
{
  g_auto (GStrv)         stored = gimp_item_get_parasite_list (GIMP_ITEM (group));
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gchar                 *text = sm_blueprint_to_string (blueprint);

  store_and_unref (group, BLUEPRINT, g_bytes_new_take (text, strlen (text) + 1));
  if (blueprint->layout)
    sm_item_store_bytes (GIMP_ITEM (group), LAYOUT, blueprint->layout);
  for (guint i = 0; i < blueprint->files->len; i++)
    {
      const SmStoredFile *file = sm_blueprint_file (blueprint, i);
      gchar              *name = name_parasite (file);

      if (file->bundle)
        store_and_unref (group, name, sm_bundle_pack (file->bundle));
      g_hash_table_add (used, name);
    }

  for (gint i = 0; stored && stored[i]; i++)
    if (g_str_has_prefix (stored[i], SOURCE_PREFIX) && ! g_hash_table_contains (used, stored[i]))
      gimp_item_detach_parasite (GIMP_ITEM (group), stored[i]);
}

void
sm_character_store_touch_ups (GimpDrawable *group, const SmTouchUps *touch_ups)
{
  store_and_unref (group, TOUCH_UPS, sm_touch_ups_pack (touch_ups));
}
