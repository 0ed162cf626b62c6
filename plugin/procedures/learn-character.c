/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/learn-character.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/learn/guide.h"
#include "core/paint/learn/key-list.h"
#include "core/paint/strokes.h"
#include "plugin/gimp/documents/character-change.h"
#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/documents/character-skin-layers.h"
#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/pixels/layers.h"

/* In percent: enough that the keys stand out from the other frames. */
#define GUIDE_OPACITY 80

/* It ends up in the names of files, so it is not translated. */
#define FIRST_OUTFIT "outfit"

struct SmLesson
{
  SmCharacterImage *home;
  SmFlipbook       *flipbook; /* without any learned map, since that may be damaged */
  SmOutfitMap      *old_map;  /* or NULL */

  GimpDrawable *body_layer;
  SmRaster     *body;    /* without its background */
  GPtrArray    *outfits; /* the layers of the other skins, from the bottom up */
};

/* All that is worked out before the image is touched. */
typedef struct
{
  SmOutfitMap *map;
  GPtrArray   *new_keys; /* for each outfit, an SmRaster with the drafts of its new keys, or NULL */
  SmRaster    *guide;
  SmDressedSheet sheet;
  gboolean       adds_outfit;
} Result;

static void
result_clear (Result *result)
{
  g_clear_pointer (&result->map, sm_outfit_map_free);
  for (guint i = 0; i < result->new_keys->len; i++)
    g_clear_pointer (&result->new_keys->pdata[i], sm_raster_unref);
  g_ptr_array_unref (result->new_keys);
  g_clear_pointer (&result->guide, sm_raster_unref);
  sm_dressed_sheet_clear (&result->sheet);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, result_clear)

static SmRaster *
read_skin (const SmLesson *self, GimpDrawable *layer, GError **error)
{
  g_autoptr (SmRaster) skin = sm_character_image_read_skin (self->home, layer, error);

  return skin ? sm_flipbook_clear_background (self->flipbook, skin, error) : NULL;
}

/* A damaged map is no obstacle, since this is how it is mended. */
static gboolean
read_old_map (SmLesson *self, GError **error)
{
  const SmBlueprint *blueprint = self->home->blueprint;
  g_autoptr (GError) failure = NULL;

  if (blueprint->learned)
    self->old_map = sm_outfit_map_unpack (blueprint->layout, blueprint->measures.skin, &failure);
  if (! failure || g_error_matches (failure, SM_ERROR, SM_ERROR_INPUT))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&failure));

  return FALSE;
}

static void
list_outfits (SmLesson *self)
{
  g_autoptr (GPtrArray) skins = sm_character_image_list_skins (self->home);

  self->body_layer = sm_skins_get_first (GIMP_DRAWABLE (self->home->layers[SM_LAYER_SKINS]));
  for (guint i = skins->len; i-- > 0;)
    if (skins->pdata[i] != self->body_layer)
      g_ptr_array_add (self->outfits, skins->pdata[i]);
}

SmLesson *
sm_lesson_open (GimpDrawable *drawable, SmReport *report, GError **error)
{
  g_autoptr (SmLesson) self = g_new0 (SmLesson, 1);
  GimpDrawable        *group = sm_drawable_find_character (drawable);

  self->outfits = g_ptr_array_new ();
  self->home = sm_character_image_open (group, report, error);
  if (! self->home)
    return NULL;

  if (! sm_recipe_is_drawn (self->home->blueprint->recipe))
    sm_fail (error, SM_ERROR_INPUT,
             _ ("It is made from a model, so it needs no learned map. Paint its skin, and every "
                "frame follows."));
  else if (sm_character_read_files (group, self->home->blueprint, error) &&
           read_old_map (self, error))
    self->flipbook = sm_flipbook_open (self->home->blueprint, error);
  if (! self->flipbook)
    {
      sm_drawable_prefix_error (group, error);
      return NULL;
    }

  list_outfits (self);
  self->body = read_skin (self, self->body_layer, error);

  return self->body ? g_steal_pointer (&self) : NULL;
}

void
sm_lesson_free (SmLesson *self)
{
  g_ptr_array_unref (self->outfits);
  g_clear_pointer (&self->body, sm_raster_unref);
  g_clear_pointer (&self->old_map, sm_outfit_map_free);
  g_clear_pointer (&self->flipbook, sm_flipbook_unref);
  g_clear_pointer (&self->home, sm_character_image_free);
  g_free (self);
}

/* @new_keys may be NULL. */
static gboolean
add_outfit (const SmLesson *self,
            SmExamples     *examples,
            GimpDrawable   *layer,
            const SmRaster *new_keys,
            GError        **error)
{
  g_autofree gchar    *name = gimp_item_get_name (GIMP_ITEM (layer));
  g_autoptr (SmRaster) skin = read_skin (self, layer, error);
  g_autoptr (SmRaster) mended = NULL;

  if (skin)
    mended = self->old_map
                 ? sm_outfit_complete (self->old_map, self->body, skin, SM_OUTFIT_MENDED, error)
                 : sm_raster_ref (skin);
  if (mended && new_keys)
    sm_strokes_put_over (mended, new_keys);

  return mended && sm_art_sheet_add (examples, self->flipbook, name, mended, self->body, error);
}

/* Where there are too many outfits to learn from, the topmost count. @new_keys may be NULL. */
static SmExamples *
read_examples (const SmLesson *self, const GPtrArray *new_keys, SmReport *report, GError **error)
{
  g_autoptr (SmExamples) examples = sm_examples_new ();
  g_autofree gchar      *name = gimp_item_get_name (GIMP_ITEM (self->body_layer));
  SmRect                 frame = sm_flipbook_measure_frame (self->flipbook);
  gint                   count = (gint) self->outfits->len;

  if (! sm_art_sheet_add (examples, self->flipbook, name, self->body, NULL, error))
    return NULL;
  for (gint i = MAX (count - (SM_MAX_EXAMPLES - 1), 0); i < count; i++)
    if (! add_outfit (self, examples, self->outfits->pdata[i], new_keys ? new_keys->pdata[i] : NULL,
                      error))
      return NULL;

  return sm_examples_cut (examples, frame.width, frame.height, report, error)
             ? g_steal_pointer (&examples)
             : NULL;
}

SmExamples *
sm_lesson_read_examples (const SmLesson *self, SmReport *report, GError **error)
{
  return read_examples (self, NULL, report, error);
}

static gboolean
is_cut_as_before (const SmLesson *self)
{
  const GArray *cells = self->flipbook->cells;
  gboolean      same = self->old_map && self->old_map->cells->len == cells->len;

  for (guint i = 0; same && i < cells->len; i++)
    same = memcmp (sm_outfit_map_cell (self->old_map, i),
                   &g_array_index (cells, SmDrawnCell, i).place, sizeof (SmRect)) == 0;

  return same;
}

gchar *
sm_lesson_suggest_keys (const SmLesson *self)
{
  g_autoptr (SmReport)   unheard = sm_report_new ();
  g_autoptr (SmExamples) examples = NULL;
  gchar                 *keys;

  if (is_cut_as_before (self))
    return sm_key_list_to_string (self->old_map->keys);

  examples = self->outfits->len > 0 ? read_examples (self, NULL, unheard, NULL) : NULL;
  keys = examples ? sm_key_list_from_outfits (examples) : NULL;

  return keys ? keys : g_strdup ("");
}

gboolean
sm_lesson_mirrors (const SmLesson *self)
{
  return ! self->old_map || self->old_map->mirror;
}

/* An outfit would lose all that is drafted from a key that it does not have. So that key gets its
 * old draft, as paint. Sets @drafts to NULL if none needs one. */
static gboolean
draft_new_keys (const SmLesson *self,
                GimpDrawable   *layer,
                const GArray   *keys,
                gpointer       *drafts,
                GError        **error)
{
  g_autoptr (SmRaster) skin = read_skin (self, layer, error);
  g_autoptr (SmRaster) whole =
      skin ? sm_outfit_complete (self->old_map, self->body, skin, SM_OUTFIT_APART, error) : NULL;
  g_autoptr (SmRaster) added =
      whole ? sm_raster_new (whole->width, whole->height, SM_DEPTH_U8, error) : NULL;

  if (! added)
    return FALSE;

  for (guint i = 0; i < keys->len; i++)
    {
      SmRect place =
          g_array_index (self->flipbook->cells, SmDrawnCell, g_array_index (keys, gint, i)).place;

      for (gint y = place.y; y < place.y + place.height; y++)
        for (gint x = place.x; x < place.x + place.width; x++)
          if (! sm_pixels_look_equal (sm_raster_at (whole, x, y), sm_raster_at (skin, x, y)))
            memcpy (sm_raster_at (added, x, y), sm_raster_at (whole, x, y), 4);
    }
  *drafts = sm_strokes_are_clear (added) ? NULL : g_steal_pointer (&added);

  return TRUE;
}

/* The keys are settled first, since the outfits must have them before they can teach. */
static gboolean
learn (const SmLesson       *self,
       SmCall               *call,
       const SmLearnOptions *wanted,
       Result               *result,
       GError              **error)
{
  g_autoptr (SmExamples) examples = read_examples (self, NULL, call->report, error);
  g_autoptr (GArray) keys = examples ? sm_learn_find_keys (examples, wanted, NULL, error) : NULL;
  g_autofree gchar  *list = keys ? sm_key_list_to_string (keys) : NULL;
  g_auto (SmLearned) learned = { 0 };

  if (! keys)
    return FALSE;

  g_ptr_array_set_size (result->new_keys, (gint) self->outfits->len);
  if (self->old_map)
    {
      g_autoptr (SmReport) repeated = sm_report_new ();

      for (guint i = 0; i < self->outfits->len; i++)
        if (! draft_new_keys (self, self->outfits->pdata[i], keys, &result->new_keys->pdata[i],
                              error))
          return FALSE;
      sm_examples_free (examples);
      examples = read_examples (self, result->new_keys, repeated, error);
    }

  if (! examples ||
      ! sm_learn (&learned, examples,
                  &(SmLearnOptions) { list, .mirror = wanted->mirror, .pastes = TRUE },
                  call->report, &call->progress, error))
    return FALSE;

  result->map = sm_art_sheet_take_map (self->flipbook, &learned, error);
  if (result->map)
    result->map->mirror = wanted->mirror;

  return result->map != NULL;
}

static SmRaster *
foresee_shown (const SmLesson *self, const Result *result, GError **error)
{
  GimpDrawable *layer = sm_skins_get_shown (GIMP_DRAWABLE (self->home->layers[SM_LAYER_SKINS]));
  SmRaster     *shown;
  guint         index;

  if (result->adds_outfit)
    return sm_raster_new (self->body->width, self->body->height, SM_DEPTH_U8, error);

  shown = sm_character_image_read_skin (self->home, layer, error);
  if (shown && g_ptr_array_find (self->outfits, layer, &index) && result->new_keys->pdata[index])
    sm_strokes_put_over (shown, result->new_keys->pdata[index]);

  return shown;
}

/* The artist was free to change the image, or to close it, while the map was learned. */
static gboolean
check_unchanged (const SmLesson *self, GError **error)
{
  g_autoptr (SmCharacterImage) now = sm_drawable_exists (self->home->group)
                                         ? sm_character_image_open (self->home->group, NULL, NULL)
                                         : NULL;
  gboolean                     same = now && sm_drawable_exists (self->body_layer) &&
                  memcmp (now->layers, self->home->layers, sizeof now->layers) == 0;

  for (guint i = 0; same && i < self->outfits->len; i++)
    same = sm_drawable_exists (self->outfits->pdata[i]);

  return same || sm_fail (error, SM_ERROR_INPUT,
                          _ ("The character’s layers changed while they were read. Try again."));
}

/* The frames keep their places, so every touch-up still fits. */
static gboolean
dress (const SmLesson *self, Result *result, SmReport *report, GError **error)
{
  SmCharacterImage      *home = self->home;
  g_autoptr (SmTouchUps) touch_ups = sm_character_image_prepare (home, report, error);
  g_autoptr (GBytes)     stored = touch_ups ? sm_outfit_map_pack (result->map, error) : NULL;
  g_autoptr (SmRaster)   shown = stored ? foresee_shown (self, result, error) : NULL;

  if (! shown)
    return FALSE;

  g_clear_pointer (&home->maker, sm_maker_unref);
  sm_blueprint_set_learned (home->blueprint, stored, self->body);
  result->guide = sm_guide_draw_art_keys (result->map, error);

  return result->guide && sm_character_image_wake (home, NULL, error) &&
         sm_maker_dress_sheet (home->maker, touch_ups, shown, &result->sheet, report, NULL, error);
}

static void
add_new_keys (const SmLesson *self, const Result *result, SmReport *report)
{
  gboolean any = FALSE;

  for (guint i = 0; i < self->outfits->len; i++)
    if (result->new_keys->pdata[i])
      {
        sm_character_image_add_to_skins (
            self->home, _ ("New keys"), result->new_keys->pdata[i],
            sm_character_image_open_up_skin (self->home, self->outfits->pdata[i]), 0);
        any = TRUE;
      }

  if (any)
    sm_report_note (report, _ ("The outfits got their drafts of the new keys, on layers called "
                               "“New keys”. Correct them there."));
}

static void
commit (const SmLesson *self, const Result *result, SmReport *report)
{
  SmCharacterImage *home = self->home;
  SmRewrite         rewrite = sm_rewrite_begin (home->image);
  GimpLayer *paint = result->adds_outfit ? sm_character_image_add_skin (home, FIRST_OUTFIT) : NULL;

  add_new_keys (self, result, report);
  sm_character_image_write_guide (home, result->guide);
  if (! self->old_map)
    gimp_layer_set_opacity (home->layers[SM_LAYER_GUIDE], GUIDE_OPACITY);
  sm_character_image_write_sheet (home, &rewrite, &result->sheet, FALSE, report);
  sm_character_store_blueprint (home->group, home->blueprint);
  sm_rewrite_end (&rewrite);

  if (paint)
    {
      gimp_image_set_selected_layers (home->image, (const GimpLayer *[]) { paint, NULL });
      sm_report_note (report,
                      _ ("Draw on the marked frames in the new skin “%s”, and run Apply Skin."),
                      FIRST_OUTFIT);
    }
}

gboolean
sm_lesson_learn (SmLesson             *self,
                 SmCall               *call,
                 const SmLearnOptions *options,
                 gboolean              adds_outfit,
                 GError              **error)
{
  g_auto (Result) result = { .new_keys = g_ptr_array_new (),
                             .adds_outfit = adds_outfit && self->outfits->len == 0 };

  if (! learn (self, call, options, &result, error) || ! check_unchanged (self, error) ||
      ! dress (self, &result, call->report, error))
    return FALSE;

  commit (self, &result, call->report);
  call->layer = GIMP_LAYER (self->home->group);

  return TRUE;
}
