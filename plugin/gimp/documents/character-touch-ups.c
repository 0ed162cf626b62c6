/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Touch-ups are the difference between what a character's group shows and its hidden copy. */

#include "plugin/gimp/documents/character-image.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/sheet.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* Rows of a private copy, which the artist cannot delete while it is read. */
typedef struct
{
  GimpImage *image;
  GimpLayer *loose; /* a layer that is not inserted in it, or NULL */
  SmSource  *pixels;
} Copy;

static gboolean
read_copy (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Copy *copy = data;

  return copy->pixels->read (copy->pixels->data, y, count, rows, error);
}

static void
free_copy (gpointer data)
{
  Copy *copy = data;

  g_clear_pointer (&copy->pixels, sm_source_free);
  if (copy->loose)
    gimp_item_delete (GIMP_ITEM (copy->loose));
  g_clear_pointer (&copy->image, sm_image_discard);
  g_free (copy);
}

/* Takes @copy. @layer is in it, or NULL if copying failed. @rect is in the image. */
static SmSource *
open_copy (Copy *copy, GimpDrawable *layer, SmRect rect, GError **error)
{
  SmRect bounds;

  if (! layer)
    {
      free_copy (copy);
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The character’s layers changed while they were read. Try again."));
      return NULL;
    }

  bounds = sm_drawable_bounds (layer);
  copy->pixels = sm_pixels_open_bytes (
      layer, &(SmRect) { rect.x - bounds.x, rect.y - bounds.y, rect.width, rect.height });

  return sm_source_new (rect.width, rect.height, SM_DEPTH_U8, read_copy, copy, free_copy);
}

static SmSource *
open_layer (const SmCharacterImage *self, SmLayerKind kind, SmRect rect, GError **error)
{
  Copy *copy = g_new0 (Copy, 1);

  copy->loose = sm_snapshot_take (&copy->image, self->image, GIMP_DRAWABLE (self->layers[kind]),
                                  SM_SHOWING_STORED);

  return open_copy (copy, GIMP_DRAWABLE (copy->loose), rect, error);
}

SmSource *
sm_character_image_open_dressed (const SmCharacterImage *self, gint top, gint count, GError **error)
{
  SmRect bounds = sm_drawable_bounds (GIMP_DRAWABLE (self->layers[SM_LAYER_DRESSED]));

  return open_layer (self, SM_LAYER_DRESSED,
                     (SmRect) { bounds.x, bounds.y + top, self->sheet.width, count }, error);
}

/* Whether any layer of the artist's shows in the group. */
static gboolean
has_own_layers (const SmCharacterImage *self)
{
  g_autofree GimpItem **children = gimp_item_get_children (GIMP_ITEM (self->group));

  for (gint i = 0; children && children[i]; i++)
    if (children[i] != GIMP_ITEM (self->layers[SM_LAYER_SPRITES]) &&
        children[i] != GIMP_ITEM (self->layers[SM_LAYER_DRESSED]) &&
        gimp_item_get_visible (children[i]))
      return TRUE;

  return FALSE;
}

/* Hiding or fading the sprites, to see a stroke better, does not erase them. */
static GimpDrawable *
compose_in_twin (const SmCharacterImage *self, GimpImage *twin)
{
  GimpDrawable *group = sm_twin_find_layer (twin, self->image, self->group);
  GimpLayer    *sprites = group ? sm_character_find_layer (group, SM_LAYER_SPRITES) : NULL;
  GimpLayer    *dressed = group ? sm_character_find_layer (group, SM_LAYER_DRESSED) : NULL;

  if (! sprites)
    return NULL;

  if (dressed)
    gimp_image_remove_layer (twin, dressed);
  if (! sm_item_holds (group, sprites))
    gimp_image_reorder_item (twin, GIMP_ITEM (sprites), GIMP_ITEM (group), G_MAXINT);

  for (GimpItem *item = GIMP_ITEM (sprites); item; item = gimp_item_get_parent (item))
    {
      gimp_item_set_lock_visibility (item, FALSE);
      gimp_item_set_visible (item, TRUE);
      gimp_layer_set_opacity (GIMP_LAYER (item), 100);
      gimp_layer_set_mode (GIMP_LAYER (item), GIMP_LAYER_MODE_NORMAL);
    }

  return group;
}

SmSource *
sm_character_image_open_shown (const SmCharacterImage *self, gint top, gint count, GError **error)
{
  GimpLayer *sprites = self->layers[SM_LAYER_SPRITES];
  SmRect     rect = { self->sheet.x, self->sheet.y + top, self->sheet.width, count };
  Copy      *copy;

  if (! has_own_layers (self) && ! gimp_layer_get_mask (sprites) &&
      ! sm_snapshot_needs_twin (self->image, GIMP_DRAWABLE (sprites), SM_SHOWING_LAYER))
    return open_layer (self, SM_LAYER_SPRITES, rect, error);

  copy = g_new0 (Copy, 1);
  copy->image = sm_twin_new (self->image);

  return open_copy (copy, copy->image ? compose_in_twin (self, copy->image) : NULL, rect, error);
}

/* A hidden copy that has been deleted can be made again, if the skin is still as it was. Otherwise
 * this returns NULL with no error. */
static SmRaster *
dress_again (const SmCharacterImage *self, GError **error)
{
  g_autoptr (SmRaster)    skin = sm_character_image_read_skin (self, NULL, error);
  g_autoptr (SmCharacter) character = self->maker->new_character (self->maker, FALSE);
  g_autoptr (SmPipeline)  pipeline = NULL;
  g_auto (SmDressedSheet) sheet = { 0 };

  character->touch_ups = sm_touch_ups_ref (self->stored);
  if (skin && sm_sheet_was_dressed_in (character, skin))
    pipeline = sm_pipeline_new (g_steal_pointer (&character), NULL, NULL, NULL, NULL, error);

  return pipeline && sm_dress_sheet (pipeline, skin, &sheet, NULL, NULL, error)
             ? g_steal_pointer (&sheet.sprites)
             : NULL;
}

static gboolean
check_is_upright (const SmCharacterImage *self, GError **error)
{
  guint32              expected = self->stored->last.sheet_digest;
  g_autoptr (SmSource) source =
      sm_character_image_open_dressed (self, 0, self->blueprint->measures.cell[1], error);
  g_autoptr (SmRaster) top = source ? sm_source_load (source, error) : NULL;

  if (! top || ! expected || sm_sheet_digest_top (top, top->height) == expected)
    return top != NULL;

  sm_fail (error, SM_ERROR_INPUT,
           _ ("The character has been flipped or turned, or its layer “As dressed” has been "
              "changed. Undo that."));

  return sm_drawable_prefix_error (self->group, error);
}

SmTouchUps *
sm_character_image_gather (const SmCharacterImage *self,
                           gint                    top,
                           gint                    count,
                           SmReport               *report,
                           GError                **error)
{
  GError              *failure = NULL;
  g_autoptr (SmRaster) again = NULL;
  g_autoptr (SmSource) whole = NULL;
  g_autoptr (SmSource) dressed = NULL;
  g_autoptr (SmSource) shown = NULL;

  if (self->layers[SM_LAYER_DRESSED] && ! check_is_upright (self, error))
    return NULL;
  if (! self->layers[SM_LAYER_SPRITES])
    {
      sm_report_warn (report,
                      _ ("The layer “Sprites” has been deleted, with any touch-ups made since the "
                         "skin was last applied. Undo that, or have Apply Skin make it again."));
      return sm_touch_ups_ref (self->stored);
    }

  again = self->layers[SM_LAYER_DRESSED] || ! self->maker ? NULL : dress_again (self, &failure);
  if (failure)
    {
      g_propagate_error (error, failure);
      return NULL;
    }
  if (! again && ! self->layers[SM_LAYER_DRESSED])
    {
      sm_report_warn (
          report,
          _ ("The layer “As dressed” has been deleted, so touch-ups made since the skin was last "
             "applied cannot be found. Undo that, or have Apply Skin make it again."));
      return sm_touch_ups_ref (self->stored);
    }

  whole = again ? sm_source_new_for_raster (again) : NULL;
  dressed = whole ? sm_source_new_window (whole, top, count)
                  : sm_character_image_open_dressed (self, top, count, error);
  shown = dressed ? sm_character_image_open_shown (self, top, count, error) : NULL;

  return shown ? sm_touch_ups_gather (self->stored, shown, dressed, top, error) : NULL;
}

gboolean
sm_character_image_review (const SmCharacterImage *self,
                           SmPipeline             *pipeline,
                           SmReport               *report,
                           GError                **error)
{
  g_autoptr (SmRaster)   skin = NULL;
  g_autoptr (SmSource)   dressed = NULL;
  g_autoptr (SmTouchUps) settled = NULL;

  if (pipeline->character->touch_ups->pixels->len == 0 || ! self->layers[SM_LAYER_DRESSED])
    return TRUE;

  skin = sm_character_image_read_skin (self, NULL, error);
  dressed = skin ? sm_character_image_open_dressed (self, 0, self->sheet.height, error) : NULL;
  settled = dressed ? sm_review_touch_ups (pipeline, skin, dressed, report, NULL, error) : NULL;

  return settled != NULL;
}
