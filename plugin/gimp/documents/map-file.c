/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/map-file.h"

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "plugin/gimp/documents/frames.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/sheet-reader.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/documents/character-image.h"
#include "core/base/error.h"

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
find_gear_group (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpDrawable         *found = NULL;

  for (guint i = layers->len; i-- > 0;)
    if (GIMP_IS_GROUP_LAYER (layers->pdata[i]) &&
        sm_drawable_find_gear_group (layers->pdata[i]) == layers->pdata[i] &&
        (! found || gimp_item_get_visible (layers->pdata[i]) ||
         ! gimp_item_get_visible (GIMP_ITEM (found))))
      found = layers->pdata[i];

  return found;
}

/* The map that was rendered into the image, even if Apply Skin has since hidden it, or one of its
 * frames. Of several such maps, what shows is meant. */
static GimpDrawable *
find_rendered_map (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpDrawable         *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      GimpDrawable *layer = layers->pdata[i];

      if (! sm_drawable_carries_record (layer) || sm_drawable_get_pass (layer, NULL, NULL) ||
          sm_drawable_as_map (layer) != layer)
        continue;

      if (sm_frames_are_layers (layer, NULL, NULL) == SM_FRAMES_LAYERS)
        return layer;
      if (found)
        return NULL;
      found = layer;
    }

  return found;
}

static gboolean
read_character (GimpDrawable *group, SmCharacterFile *found, SmReport *report, GError **error)
{
  g_autoptr (SmCharacterImage) home = found ? sm_character_image_open (group, report, error) : NULL;
  g_autoptr (SmWardrobe)       own = sm_wardrobe_new (NULL, FALSE);

  if (! found)
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("It holds a whole character, and not one frame or pass. Give it as a map of its own."));
  if (! home)
    return FALSE;

  found->skins = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_raster_unref);
  found->names = g_ptr_array_new_with_free_func (g_free);
  sm_character_image_add_skins (home, own);
  for (guint i = 0; i < own->skins->len; i++)
    {
      const SmSkin *skin = sm_wardrobe_skin (own, i);
      SmRaster     *pixels = skin->reader.read (skin->reader.owner, skin->reader.item, error);

      if (! pixels)
        return FALSE;
      g_ptr_array_add (found->skins, pixels);
      g_ptr_array_add (found->names, g_strdup (skin->name));
    }

  found->character = sm_character_image_read (home, FALSE, report, NULL, error);

  return found->character != NULL;
}

SmPasses *
sm_map_file_open (GFile *file, SmCharacterFile *found, SmReport *report, GError **error)
{
  g_autofree gchar         *name = sm_file_display_name (file);
  GimpImage                *image = sm_image_load (file, error);
  g_autoptr (SmSheetLayers) layers = NULL;
  SmPasses                 *passes;
  GimpDrawable             *map;
  SmPicked                  picked;

  if (! image)
    return NULL;

  map = sm_image_find_character (image);
  if (map)
    {
      if (! read_character (map, found, report, error))
        g_prefix_error (error, "“%s”: ", name);
      sm_image_discard (image);
      return NULL;
    }

  map = find_gear_group (image);
  if (! map)
    map = find_rendered_map (image);
  if (! map)
    map = sm_image_merge_visible (image);
  picked = (SmPicked) { .map = map };
  sm_picked_take_all_frames (&picked, NULL);
  if (! picked.each_layer)
    fit_to_canvas (map);
  gimp_item_set_name (GIMP_ITEM (map), name);

  picked.shading = sm_map_find_shading (map);
  layers = sm_sheet_layers_find (&picked, report, error);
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
