/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-sheet.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/gimp/documents/roles.h"

gboolean
sm_maker_dress_sheet (SmMaker          *maker,
                      SmTouchUps       *touch_ups,
                      SmRaster         *skin,
                      SmDressedSheet   *sheet,
                      SmReport         *report,
                      const SmProgress *progress,
                      GError          **error)
{
  SmCharacter           *character = maker->new_character (maker, FALSE);
  g_autoptr (SmPipeline) pipeline = NULL;

  character->touch_ups = sm_touch_ups_ref (touch_ups);
  pipeline = sm_pipeline_new (character, NULL, NULL, report, NULL, error);

  return pipeline && sm_dress_sheet (pipeline, skin, sheet, report, progress, error);
}

void
sm_character_image_set_aside (const SmCharacterImage *self, GimpLayer *layer)
{
  GimpItem *group = GIMP_ITEM (self->group), *parent = gimp_item_get_parent (group);

  gimp_item_set_visible (GIMP_ITEM (layer), FALSE);
  if (sm_drawable_exists (GIMP_DRAWABLE (layer)))
    gimp_image_reorder_item (self->image, GIMP_ITEM (layer), parent,
                             gimp_image_get_item_position (self->image, group));
  else
    sm_image_insert_above (self->image, layer, self->group);
}

/* Paint that could not be told from the sprites must not be lost when they are written over. */
static void
keep_old_sprites (const SmCharacterImage *self, SmReport *report)
{
  GimpLayer *copy = gimp_layer_copy (self->layers[SM_LAYER_SPRITES]);

  sm_layer_drop_kind (copy);
  gimp_item_set_name (GIMP_ITEM (copy), _ ("Earlier sprites"));
  sm_character_image_set_aside (self, copy);
  sm_report_note (report, _ ("The layer “As dressed” was made again. The sprites as they were are "
                             "kept on a hidden layer."));
}

static void
move_out (const SmCharacterImage *self, SmRewrite *rewrite, GimpItem *own, SmReport *report)
{
  g_autofree gchar *name = gimp_item_get_name (own);

  if (! gimp_item_get_visible (own) || ! self->layers[SM_LAYER_SPRITES])
    sm_report_warn (report,
                    _ ("The layer “%s” is not among the touch-ups, and may no longer lie over its "
                       "frames. It was moved out of the character’s group, and is hidden."),
                    name);
  else
    sm_report_note (report,
                    _ ("The layer “%s” was merged into the sprites. It is kept, hidden, above the "
                       "character’s group."),
                    name);

  for (gint i = 0; rewrite->selected[i]; i++)
    if (self->layers[SM_LAYER_SPRITES] && sm_item_holds (own, rewrite->selected[i]))
      rewrite->selected[i] = self->layers[SM_LAYER_SPRITES];
  sm_layer_drop_kind (GIMP_LAYER (own));
  sm_character_image_set_aside (self, GIMP_LAYER (own));
}

static void
clear_group (const SmCharacterImage *self,
             SmRewrite              *rewrite,
             gboolean                hidden_too,
             SmReport               *report)
{
  GimpItem             *group = GIMP_ITEM (self->group);
  g_autofree GimpItem **children = NULL;

  for (SmLayerKind kind = SM_LAYER_SPRITES; kind <= SM_LAYER_DRESSED; kind++)
    if (self->layers[kind] && gimp_item_get_parent (GIMP_ITEM (self->layers[kind])) != group)
      gimp_image_reorder_item (self->image, GIMP_ITEM (self->layers[kind]), group, 0);

  children = gimp_item_get_children (group);
  for (gint i = 0; children[i]; i++)
    if (children[i] != GIMP_ITEM (self->layers[SM_LAYER_SPRITES]) &&
        children[i] != GIMP_ITEM (self->layers[SM_LAYER_DRESSED]) &&
        (hidden_too || gimp_item_get_visible (children[i])))
      move_out (self, rewrite, children[i], report);
}

/* What its mask and its filters did is part of the touch-ups too. */
static void
bare_sprites (GimpLayer *sprites)
{
  if (sm_drawable_has_filters (GIMP_DRAWABLE (sprites)))
    gimp_drawable_merge_filters (GIMP_DRAWABLE (sprites));
  if (gimp_layer_get_mask (sprites) && gimp_layer_get_apply_mask (sprites))
    gimp_layer_remove_mask (sprites, GIMP_MASK_APPLY);
  if (! gimp_item_get_visible (GIMP_ITEM (sprites)))
    gimp_item_set_visible (GIMP_ITEM (sprites), TRUE);
}

static void
add_layer (SmCharacterImage *self, SmLayerKind kind)
{
  const gchar *name = kind == SM_LAYER_SPRITES   ? _ ("Sprites")
                      : kind == SM_LAYER_DRESSED ? _ ("As dressed")
                                                 : _ ("Shadow");
  GimpLayer   *layer = self->layers[kind] = sm_layer_new (self->image, name, &self->sheet);
  GimpItem    *group = GIMP_ITEM (self->group);

  sm_layer_set_kind (layer, kind, self->blueprint->id);
  gimp_item_set_visible (GIMP_ITEM (layer), kind != SM_LAYER_DRESSED);
  if (kind == SM_LAYER_SHADOW)
    gimp_image_insert_layer (self->image, layer, (GimpLayer *) gimp_item_get_parent (group),
                             gimp_image_get_item_position (self->image, group) + 1);
  else
    gimp_image_insert_layer (self->image, layer, GIMP_LAYER (group),
                             kind == SM_LAYER_SPRITES ? 0 : G_MAXINT);
}

static void
write_layer (SmCharacterImage *self, SmLayerKind kind, SmSource *taken)
{
  g_autoptr (SmSource) pixels = taken;
  gboolean             is_new = ! self->layers[kind];
  GimpLayer           *layer;

  if (is_new)
    add_layer (self, kind);

  layer = self->layers[kind];
  sm_layer_set_bounds (layer, &self->sheet);
  sm_layer_rewrite (layer, self->sheet.x, self->sheet.y, pixels, self->blueprint->measures.cell);
  if (is_new && kind != SM_LAYER_SPRITES)
    gimp_item_set_lock_content (GIMP_ITEM (layer), TRUE);
}

static gboolean
read_touched_up (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const SmDressedSheet *sheet = data;
  SmRaster              view = { sheet->sprites->width, count, SM_DEPTH_U8, .data = rows };

  memcpy (rows, sm_raster_at (sheet->sprites, 0, y), sm_raster_size (&view));
  sm_touch_ups_draw (sheet->touch_ups, &view, y);

  return TRUE;
}

static void
place_sheet (SmCharacterImage *self, const SmRaster *sprites)
{
  SmRect shared, moved;

  self->sheet.width = sprites->width;
  self->sheet.height = sprites->height;
  if (sm_rect_intersect (&self->sheet, &self->skin, &shared))
    self->sheet.x = self->skin.x + self->skin.width + SM_CHARACTER_GAP;

  moved = sm_image_make_room (self->image, &self->sheet);
  self->sheet.x += moved.x;
  self->sheet.y += moved.y;
  self->skin.x += moved.x;
  self->skin.y += moved.y;
}

void
sm_character_image_write_sheet (SmCharacterImage     *self,
                                SmRewrite            *rewrite,
                                const SmDressedSheet *sheet,
                                gboolean              laid_out_anew,
                                SmReport             *report)
{
  const gint *cell = self->blueprint->measures.cell;

  if (self->layers[SM_LAYER_SPRITES] && ! self->layers[SM_LAYER_DRESSED])
    keep_old_sprites (self, report);
  clear_group (self, rewrite, laid_out_anew, report);
  if (self->layers[SM_LAYER_SPRITES])
    bare_sprites (self->layers[SM_LAYER_SPRITES]);

  place_sheet (self, sheet->sprites);
  write_layer (self, SM_LAYER_DRESSED, sm_source_new_for_raster (sheet->sprites));
  write_layer (self, SM_LAYER_SPRITES,
               sm_source_new (self->sheet.width, self->sheet.height, SM_DEPTH_U8, read_touched_up,
                              (gpointer) sheet, NULL));
  if (sheet->shadow)
    write_layer (self, SM_LAYER_SHADOW, sm_source_new_for_raster (sheet->shadow));
  else if (self->layers[SM_LAYER_SHADOW])
    gimp_image_remove_layer (self->image, g_steal_pointer (&self->layers[SM_LAYER_SHADOW]));
  sm_character_store_touch_ups (self->group, sheet->touch_ups);

  /* View > Show Grid then shows the cells. */
  if (laid_out_anew)
    {
      gimp_image_grid_set_spacing (self->image, cell[0], cell[1]);
      gimp_image_grid_set_offset (self->image, self->sheet.x % cell[0], self->sheet.y % cell[1]);
    }
}

gboolean
sm_character_image_refresh (SmCharacterImage *self,
                            SmPipeline       *pipeline,
                            GimpDrawable     *skin,
                            SmReport         *report,
                            const SmProgress *progress,
                            GError          **error)
{
  g_autoptr (SmRaster)    pixels = sm_character_image_read_skin (self, skin, error);
  g_auto (SmDressedSheet) sheet = { 0 };
  SmRewrite               rewrite;

  if (! pixels || ! sm_dress_sheet (pipeline, pixels, &sheet, report, progress, error))
    return FALSE;

  rewrite = sm_rewrite_begin (self->image);
  sm_character_image_write_sheet (self, &rewrite, &sheet, FALSE, report);
  sm_rewrite_end (&rewrite);

  return TRUE;
}
