/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-change.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/flipbook.h"
#include "core/style/recipe-materials.h"
#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/documents/character-skin-layers.h"
#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

#if SM_HAVE_MODELS
#include "plugin/gimp/documents/character-skins.h"
#endif

/* All that is worked out before the image is touched. */
typedef struct
{
  SmMaker        *maker;
  struct SmRefit *refit; /* for a model */
  SmRaster       *art;   /* for drawings that are new; borrowed */
  SmRaster       *shown; /* the skin that the sheet will be dressed in */
  SmTouchUps     *followed;
  SmTouchUps     *set_aside;
  SmDressedSheet  sheet;
} Change;

static void
change_clear (Change *change)
{
#if SM_HAVE_MODELS
  g_clear_pointer (&change->refit, sm_refit_free);
#endif
  g_clear_pointer (&change->shown, sm_raster_unref);
  g_clear_pointer (&change->followed, sm_touch_ups_unref);
  g_clear_pointer (&change->set_aside, sm_touch_ups_unref);
  sm_dressed_sheet_clear (&change->sheet);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Change, change_clear)

static gboolean
foresee_skins (Change *change, SmCharacterImage *self, GError **error)
{
#if SM_HAVE_MODELS
  if (! sm_recipe_is_drawn (change->maker->blueprint->recipe))
    {
      change->refit = sm_refit_new (self, (SmStage *) change->maker, error);
      change->shown = change->refit ? sm_raster_ref (sm_refit_get_shown (change->refit)) : NULL;
      return change->shown != NULL;
    }
#endif

  change->art = ((SmFlipbook *) change->maker)->drawings->art;
  change->shown =
      change->art ? sm_raster_ref (change->art) : sm_character_image_read_skin (self, NULL, error);

  return change->shown != NULL;
}

/* Returns the layer to paint on, for a first skin. */
static GimpLayer *
change_skins (const Change *change, SmCharacterImage *self, SmReport *report)
{
#if SM_HAVE_MODELS
  if (change->refit)
    return sm_refit_apply (change->refit, self, report);
#endif

  return sm_character_image_put_art (self, change->art, report);
}

/* An outfit has its colors on all frames, and the body's beside them, only once it is worn. */
static gboolean
pin_materials (const Change *change, GError **error)
{
  SmMaker             *maker = change->maker;
  g_autoptr (SmRaster) skin = maker->complete_outfit
                                  ? maker->complete_skin (maker, change->shown, error)
                                  : sm_raster_ref (change->shown);

  return skin && sm_recipe_pin_materials (maker->blueprint->recipe, maker, skin, error);
}

static gboolean
dress (Change           *change,
       SmCharacterImage *self,
       SmReport         *report,
       const SmProgress *progress,
       GError          **error)
{
  SmMaker *maker = change->maker;

  memcpy (change->followed->skin_size, maker->blueprint->measures.skin,
          sizeof change->followed->skin_size);

  /* Only now is the skin known, so this is the last that is settled in the new recipe. */
  return foresee_skins (change, self, error) && pin_materials (change, error) &&
         sm_maker_dress_sheet (maker, change->followed, change->shown, &change->sheet, report,
                               progress, error);
}

/* The size of the canvas that just holds the skin and the sheet. */
static SmRect
measure_canvas (const SmCharacterImage *self)
{
  return (SmRect) { 0, 0, MAX (self->sheet.x + self->sheet.width, self->skin.x + self->skin.width),
                    MAX (self->sheet.y + self->sheet.height, self->skin.y + self->skin.height) };
}

static gboolean
has_canvas (GimpImage *image, SmRect size)
{
  return gimp_image_get_width (image) == size.width && gimp_image_get_height (image) == size.height;
}

static gboolean
is_laid_out_alike (const SmBlueprint *a, const SmBlueprint *b)
{
  static const gchar *const keys[] = { "clips", "order", "directions", "yaw",
                                       "pitch", "frame", "margin",     "spacing" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (! sm_recipes_agree (a->recipe, b->recipe, keys[i]))
      return FALSE;

  return a->measures.scale == b->measures.scale &&
         memcmp (a->measures.cell, b->measures.cell, sizeof a->measures.cell) == 0 &&
         memcmp (a->measures.pivot, b->measures.pivot, sizeof a->measures.pivot) == 0;
}

/* Returns the layer to paint on, for a first skin. A canvas that the artist has resized is only
 * ever grown. */
static GimpLayer *
commit (const Change *change, SmCharacterImage *self, SmRewrite *rewrite, SmReport *report)
{
  g_autoptr (SmBlueprint) old = g_steal_pointer (&self->blueprint);
  gboolean                was_snug = has_canvas (self->image, measure_canvas (self));
  GimpLayer              *paint;

  self->blueprint = sm_blueprint_ref (change->maker->blueprint);
  if (old && ! g_str_equal (sm_blueprint_get_name (old), sm_blueprint_get_name (self->blueprint)))
    gimp_item_set_name (GIMP_ITEM (self->group), sm_blueprint_get_name (self->blueprint));

  paint = change_skins (change, self, report);
  if (self->sheet.x == self->skin.x + (old ? old->measures.skin[0] + SM_CHARACTER_GAP : 0))
    self->sheet.x = self->skin.x + self->skin.width + SM_CHARACTER_GAP;
  sm_character_image_write_sheet (self, rewrite, &change->sheet,
                                  ! old || ! is_laid_out_alike (old, self->blueprint), report);
  sm_character_store_blueprint (self->group, self->blueprint);

  if (was_snug && ! has_canvas (self->image, measure_canvas (self)))
    gimp_image_resize (self->image, measure_canvas (self).width, measure_canvas (self).height, 0,
                       0);

  return paint;
}

static void
describe (const SmMaker *maker, SmReport *report)
{
  const SmRecord   *record = maker->record;
  const SmMeasures *measures = &maker->blueprint->measures;

  sm_report_note (report, _ ("Clips: %u. Directions: %d. Frames of %d × %d."), record->clips->len,
                  sm_record_count_directions (record), measures->cell[0], measures->cell[1]);
}

GimpLayer *
sm_character_image_create (SmMaker          *maker,
                           SmReport         *report,
                           const SmProgress *progress,
                           GError          **error)
{
  const SmBlueprint           *blueprint = maker->blueprint;
  g_autoptr (SmCharacterImage) self = g_new0 (SmCharacterImage, 1);
  g_auto (Change)              change = { maker, .followed = sm_touch_ups_new (NULL) };
  GimpLayer                   *paint;
  SmRewrite                    rewrite;

  if (! dress (&change, self, report, progress, error))
    return NULL;

  self->image = sm_image_new (1, 1, SM_DEPTH_U8, FALSE);
  self->group =
      GIMP_DRAWABLE (gimp_group_layer_new (self->image, sm_blueprint_get_name (blueprint)));
  sm_layer_set_kind (GIMP_LAYER (self->group), SM_LAYER_CHARACTER, blueprint->id);
  gimp_image_insert_layer (self->image, GIMP_LAYER (self->group), NULL, 0);

  rewrite = sm_rewrite_begin (self->image);
  paint = commit (&change, self, &rewrite, report);
  sm_rewrite_end (&rewrite);
  gimp_image_set_selected_layers (self->image, (const GimpLayer *[]) { paint, NULL });
  describe (maker, report);

  return GIMP_LAYER (self->group);
}

SmTouchUps *
sm_character_image_prepare (SmCharacterImage *self, SmReport *report, GError **error)
{
  if (! sm_character_image_load (self, error))
    return NULL;

  if (! self->layers[SM_LAYER_DRESSED])
    sm_character_image_wake (self, NULL, NULL);
  sm_character_image_wake_for_older (self);

  return sm_character_image_gather (self, 0, self->sheet.height, report, error);
}

/* A file that was damaged, and has been chosen again, serves the old blueprint too. */
static void
mend_files (SmBlueprint *old, const SmBlueprint *now)
{
  for (guint i = 0; i < old->files->len; i++)
    for (guint j = 0; j < now->files->len; j++)
      {
        SmStoredFile       *file = sm_blueprint_file (old, i);
        const SmStoredFile *other = sm_blueprint_file (now, j);

        if (! file->bundle && other->bundle && g_str_equal (file->checksum, other->checksum))
          file->bundle = sm_bundle_ref (other->bundle);
      }
}

/* Where the old frames can no longer be made, nothing tells which of the new ones are the same. */
static gboolean
follow (Change *change, SmCharacterImage *self, SmTouchUps *touch_ups, GError **error)
{
  g_autoptr (SmPipeline) pipeline = NULL;
  g_autoptr (SmTouchUps) settled = NULL;
  SmCharacter           *character;

  mend_files (self->blueprint, change->maker->blueprint);
  if (touch_ups->pixels->len == 0 || ! sm_character_image_wake (self, NULL, NULL))
    {
      change->followed = sm_touch_ups_new (NULL);
      change->set_aside = sm_touch_ups_ref (touch_ups);
      return TRUE;
    }

  character = self->maker->new_character (self->maker, FALSE);
  character->touch_ups = sm_touch_ups_ref (touch_ups);
  pipeline = sm_pipeline_new (character, NULL, NULL, NULL, NULL, error);
  settled = pipeline ? sm_review_touch_ups (pipeline, NULL, NULL, NULL, NULL, error) : NULL;
  change->set_aside = sm_touch_ups_new (NULL);
  if (settled)
    change->followed = self->maker->follow_touch_ups (self->maker, change->maker, settled,
                                                      change->set_aside, error);

  return change->followed != NULL;
}

/* The cells that have any of @touch_ups, in their order. */
static GArray *
list_cells (const SmTouchUps *touch_ups, const SmMeasures *measures)
{
  gint               count = sm_measures_find_cell (measures, 0, measures->sheet[1]);
  g_autofree guint8 *touched = g_malloc0 (count);
  GArray            *cells = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < touch_ups->pixels->len; i++)
    touched[sm_measures_find_cell (measures, sm_touch_up_at (touch_ups, i)->x,
                                   sm_touch_up_at (touch_ups, i)->y)] = TRUE;
  for (gint cell = 0; cell < count; cell++)
    if (touched[cell])
      g_array_append_val (cells, cell);

  return cells;
}

/* Whole frames are kept, so that the artist sees what each stroke was for. Erasures show so too. */
static SmRaster *
draw_set_aside (const SmCharacterImage *self,
                const SmTouchUps       *touch_ups,
                const GArray           *cells,
                SmRect                 *bounds,
                GError                **error)
{
  const SmMeasures *measures = &self->blueprint->measures;
  SmRect last = sm_measures_get_cell (measures, g_array_index (cells, gint, cells->len - 1));
  gint   top = sm_measures_get_cell (measures, g_array_index (cells, gint, 0)).y;
  g_autoptr (SmRaster) frames =
      sm_raster_new (self->sheet.width, last.y + last.height - top, SM_DEPTH_U8, error);
  g_autoptr (SmSource) shown =
      frames && self->layers[SM_LAYER_SPRITES]
          ? sm_character_image_open_shown (self, top, frames->height, error)
          : NULL;

  if (! frames || (self->layers[SM_LAYER_SPRITES] && ! shown))
    return NULL;

  for (guint i = 0; shown && i < cells->len; i++)
    {
      SmRect cell = sm_measures_get_cell (measures, g_array_index (cells, gint, i));

      if (! sm_source_fetch (shown, cell.y - top, cell.y - top + cell.height, error))
        return NULL;
      for (gint y = cell.y - top; y < cell.y - top + cell.height; y++)
        memcpy (sm_raster_at (frames, cell.x, y), sm_source_at (shown, cell.x, y),
                (gsize) 4 * cell.width);
    }

  for (guint i = 0; i < touch_ups->pixels->len; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (touch_ups, i);

      memcpy (sm_raster_at (frames, touch_up->x, touch_up->y - top), touch_up->color, 4);
    }
  *bounds = (SmRect) { self->sheet.x, self->sheet.y + top, frames->width, frames->height };

  return g_steal_pointer (&frames);
}

static void
keep_set_aside (const SmCharacterImage *self,
                const SmRaster         *frames,
                const SmRect           *bounds,
                const GArray           *cells,
                SmReport               *report)
{
  GimpLayer *layer = sm_layer_new_color (self->image, _ ("Touch-ups set aside"), bounds->x,
                                         bounds->y, frames, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar     *listed = NULL;
  g_autofree gchar     *name = NULL;

  sm_character_image_set_aside (self, layer);
  for (guint i = 0; self->maker && i < cells->len; i++)
    g_ptr_array_add (names,
                     sm_record_name_cell (self->maker->record, g_array_index (cells, gint, i)));

  name = gimp_item_get_name (GIMP_ITEM (layer));
  listed = sm_join_names (names);
  sm_report_warn (report,
                  _ ("Some touch-ups no longer fit their frames, and were set aside on the hidden "
                     "layer “%s”. To have them back, undo this change. Their frames: %s"),
                  name, self->maker ? listed : _ ("all"));
}

gboolean
sm_character_image_change (SmCharacterImage *self,
                           SmTouchUps       *touch_ups,
                           SmMaker          *maker,
                           SmReport         *report,
                           const SmProgress *progress,
                           GError          **error)
{
  g_auto (Change)      change = { maker };
  g_autoptr (GArray)   cells = NULL;
  g_autoptr (SmRaster) frames = NULL;
  SmRect               bounds;
  SmRewrite            rewrite;

  if (! follow (&change, self, touch_ups, error) ||
      ! dress (&change, self, report, progress, error))
    return FALSE;

  cells = list_cells (change.set_aside, &self->blueprint->measures);
  frames = cells->len > 0 ? draw_set_aside (self, change.set_aside, cells, &bounds, error) : NULL;
  if (cells->len > 0 && ! frames)
    return FALSE;

  rewrite = sm_rewrite_begin (self->image);
  if (frames)
    keep_set_aside (self, frames, &bounds, cells, report);
  commit (&change, self, &rewrite, report);
  sm_rewrite_end (&rewrite);
  describe (maker, report);

  return TRUE;
}
