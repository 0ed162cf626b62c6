/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A layer in the wrong place of the stack looks as if it were part of the skin or of the sprites,
 * and yet it is in no export. */

#include "plugin/gimp/documents/character-image.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/older-skin.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

/* Text is taken for the artist's notes. */
static gboolean
shows_own_paint (GimpItem *layer)
{
  if (gimp_item_is_group (layer) || gimp_item_is_text_layer (layer) ||
      gimp_layer_is_floating_sel (GIMP_LAYER (layer)) ||
      sm_drawable_is_result (GIMP_DRAWABLE (layer)))
    return FALSE;

  while (layer && gimp_item_get_visible (layer))
    layer = gimp_item_get_parent (layer);

  return layer == NULL;
}

static gboolean
has_paint_over (GimpDrawable *layer, const SmRect *place)
{
  SmRect               bounds = sm_drawable_bounds (layer), shared;
  g_autoptr (SmSource) source = NULL;

  if (! sm_rect_intersect (&bounds, place, &shared))
    return FALSE;

  shared.x -= bounds.x;
  shared.y -= bounds.y;
  source = sm_pixels_open_bytes (layer, &shared);
  for (gint y = 0, rows = sm_source_strip_rows (source); y < shared.height; y++)
    {
      const guint8 *row;

      if (y % rows == 0 && ! sm_source_fetch (source, y, y + rows, NULL))
        return FALSE;

      row = sm_source_at (source, 0, y);
      for (gint x = 0; x < shared.width; x++)
        if (row[4 * x + 3] > 0)
          return TRUE;
    }

  return FALSE;
}

/* A whole skin that does not lie on the guide, as after Open as Layers. */
static gboolean
is_displaced_skin (const SmCharacterImage *self, GimpDrawable *layer)
{
  SmRect bounds = sm_drawable_bounds (layer);
  SmRect at_home = { bounds.x, bounds.y, self->skin.width, self->skin.height };

  return ! GIMP_IS_GROUP_LAYER (layer) &&
         gimp_item_get_parent (GIMP_ITEM (layer)) == GIMP_ITEM (self->layers[SM_LAYER_SKINS]) &&
         (bounds.x != self->skin.x || bounds.y != self->skin.y) &&
         ((bounds.width == at_home.width && bounds.height == at_home.height) ||
          sm_skin_is_older (layer, &at_home, self->maker));
}

static void
warn_of_displaced_skins (const SmCharacterImage *self, SmReport *report)
{
  g_autoptr (GPtrArray) skins = sm_character_image_list_skins (self);

  for (guint i = 0; i < skins->len; i++)
    if (is_displaced_skin (self, skins->pdata[i]))
      {
        g_autofree gchar *name = gimp_item_get_name (skins->pdata[i]);

        sm_report_warn (
            report,
            _ ("The skin “%s” does not lie where the other skins do, so its paint lands in the "
               "wrong places. In its Layer Attributes, set the offsets to %d and %d."),
            name, self->skin.x, self->skin.y);
      }
}

/* Returns the name of the topmost layer above @group that has paint over its @place, or NULL. */
static gchar *
find_stray (const SmCharacterImage *self, gpointer group, const SmRect *place)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (self->image);

  for (guint i = 0; i < layers->len && layers->pdata[i] != group; i++)
    if (shows_own_paint (layers->pdata[i]) && ! is_displaced_skin (self, layers->pdata[i]) &&
        has_paint_over (layers->pdata[i], place))
      return gimp_item_get_name (layers->pdata[i]);

  return NULL;
}

void
sm_character_image_warn_of_strays (const SmCharacterImage *self, SmReport *report)
{
  GimpLayer        *skins = self->layers[SM_LAYER_SKINS];
  g_autofree gchar *over_sheet = find_stray (self, self->group, &self->sheet);
  g_autofree gchar *over_skin = find_stray (self, skins, &self->skin);
  g_autofree gchar *group = gimp_item_get_name (GIMP_ITEM (self->group));
  g_autofree gchar *skin =
      gimp_item_get_name (GIMP_ITEM (sm_skins_get_shown (GIMP_DRAWABLE (skins))));

  warn_of_displaced_skins (self, report);
  if (over_sheet)
    sm_report_warn (
        report,
        _ ("The layer “%s” has paint over the sprites that no export will have. To make "
           "that a touch-up, move the layer into the group “%s”."),
        over_sheet, group);
  if (over_skin)
    sm_report_warn (report,
                    _ ("The layer “%s” has paint over the skin that the sprites do not get. To use "
                       "it, move the layer into the skin “%s”."),
                    over_skin, skin);
}
