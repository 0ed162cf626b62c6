/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-skins.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "core/base/error.h"
#include "core/model/paintable/kept.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/documents/character-skin-layers.h"
#include "core/style/recipe-materials.h"
#include "plugin/gimp/documents/older-skin.h"

/* Marks a layer that was made of the model's own colors, and so follows them. */
#define COLORS_PARASITE "skinmap-model-colors"
#define COLORS_TAG      "skinmap-model-colors version=1"

/* Only the blocks of this size that differ are written, and kept for undo. */
static const gint block[2] = { 16, 1 };

/* All rasters are in 8-bit sRGB, and in the new layout. */
struct SmRefit
{
  const SmPaintable *layout;
  gboolean           moved;
  SmRaster          *shown;
  SmRaster          *added;      /* the model's colors on what is new; NULL if nothing is */
  SmRaster          *old_colors; /* those of the model as it was; NULL if they cannot differ */
};

/* Puts the colors of what is new wherever @pixels are clear. */
static void
add_new_colors (const SmRefit *refit, SmRaster *pixels)
{
  for (gsize i = 0; refit->added && i < sm_raster_size (pixels); i += 4)
    if (pixels->data[i + 3] == 0)
      memcpy (pixels->data + i, refit->added->data + i, 4);
}

/* Gives the texels that still have the old model's colors those of the new one. A mesh that is gone
 * keeps its own. Returns whether any has changed. */
static gboolean
follow_colors (const SmRefit *refit, SmRaster *pixels)
{
  const guint8 *now = sm_paintable_get_skin (refit->layout)->data;
  gboolean      changed = FALSE;

  for (gsize i = 0; refit->old_colors && i < sm_raster_size (pixels); i += 4)
    if (now[i + 3] > 0 && sm_pixels_look_equal (pixels->data + i, refit->old_colors->data + i))
      {
        changed |= ! sm_pixels_look_equal (pixels->data + i, now + i);
        memcpy (pixels->data + i, now + i, 4);
      }

  return changed;
}

/* The topmost one that shows in @item, which may be that itself; or NULL. */
static GimpItem *
find_colors_layer (GimpItem *item)
{
  g_autofree GimpItem **children = gimp_item_is_group (item) ? gimp_item_get_children (item) : NULL;
  g_autofree gchar     *tag = children ? NULL : sm_item_stored_text (item, COLORS_PARASITE);
  GimpItem             *found = tag ? item : NULL;

  for (gint i = 0; children && children[i] && ! found; i++)
    if (gimp_item_get_visible (children[i]))
      found = find_colors_layer (children[i]);

  return found;
}

static gboolean
has_lost_a_file (const SmBlueprint *old, const SmBlueprint *now)
{
  for (guint i = 0; i < old->files->len; i++)
    {
      const SmStoredFile *file = sm_blueprint_file (old, i);
      const SmStoredFile *heir =
          i == 0 ? sm_blueprint_file (now, 0) : sm_blueprint_find_file (now, file->name);

      if (! heir || ! g_str_equal (heir->checksum, file->checksum))
        return TRUE;
    }

  return FALSE;
}

/* Where the old source is damaged, nothing tells which texels the artist has left alone. */
static gboolean
find_old_colors (SmRefit *refit, SmCharacterImage *self, const SmStage *stage, GError **error)
{
  const SmPaintable *old;

  if (! (refit->moved || has_lost_a_file (self->blueprint, stage->maker.blueprint)) ||
      ! sm_character_image_wake (self, NULL, NULL))
    return TRUE;

  old = ((SmStage *) self->maker)->assembly->model->paintable;
  if (sm_paintable_prepare (old, NULL, error))
    refit->old_colors = sm_paintable_carry (refit->layout, sm_paintable_get_skin (old), error);

  return refit->old_colors != NULL;
}

static gboolean
find_added (SmRefit *refit, const SmRect *old, GError **error)
{
  const SmRaster *own = sm_paintable_get_skin (refit->layout);

  if (! refit->moved && own->width == old->width && own->height == old->height)
    return TRUE;

  refit->added = sm_paintable_cut_out_new (refit->layout, error);
  if (! refit->added)
    return FALSE;

  /* What the artist has erased in the old room stays erased. */
  for (gint y = 0; ! refit->moved && y < MIN (old->height, own->height); y++)
    memset (sm_raster_at (refit->added, 0, y), 0, (gsize) 4 * MIN (old->width, own->width));

  return TRUE;
}

static gboolean
foresee_shown (SmRefit *refit, const SmCharacterImage *self, GError **error)
{
  GimpDrawable        *skin = sm_skins_get_shown (GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]));
  g_autoptr (SmRaster) old = sm_character_image_read_skin (self, skin, error);

  refit->shown = old ? sm_paintable_carry (refit->layout, old, error) : NULL;
  if (! refit->shown)
    return FALSE;

  if (refit->old_colors && find_colors_layer (GIMP_ITEM (skin)))
    follow_colors (refit, refit->shown);
  add_new_colors (refit, refit->shown);

  return TRUE;
}

static SmRaster *
carry (gconstpointer layout, const SmRaster *skin, GError **error)
{
  return sm_paintable_carry (layout, skin, error);
}

SmRefit *
sm_refit_new (SmCharacterImage *self, const SmStage *stage, GError **error)
{
  g_autoptr (SmRefit) refit = g_new0 (SmRefit, 1);

  refit->layout = stage->assembly->model->paintable;
  refit->moved = sm_paintable_has_moved (refit->layout);
  if (! sm_paintable_prepare (refit->layout, NULL, error))
    return NULL;

  if (! self->layers[SM_LAYER_SKINS])
    refit->shown = sm_raster_ref (sm_paintable_get_skin (refit->layout));
  else if (! find_old_colors (refit, self, stage, error) ||
           ! find_added (refit, &self->skin, error) || ! foresee_shown (refit, self, error))
    return NULL;

  if (refit->moved && self->blueprint &&
      ! sm_recipe_carry_materials (stage->maker.blueprint->recipe, self->blueprint->measures.skin,
                                   carry, refit->layout, error))
    return NULL;

  return g_steal_pointer (&refit);
}

void
sm_refit_free (SmRefit *refit)
{
  g_clear_pointer (&refit->shown, sm_raster_unref);
  g_clear_pointer (&refit->added, sm_raster_unref);
  g_clear_pointer (&refit->old_colors, sm_raster_unref);
  g_free (refit);
}

SmRaster *
sm_refit_get_shown (const SmRefit *refit)
{
  return refit->shown;
}

static void
add_colors_layer (const SmCharacterImage *self,
                  const gchar            *name,
                  const SmRaster         *pixels,
                  gpointer                skin)
{
  g_autoptr (GBytes) tag = g_bytes_new_static (COLORS_TAG, sizeof COLORS_TAG);

  sm_item_store_bytes (
      GIMP_ITEM (sm_character_image_add_to_skins (self, name, pixels, skin, G_MAXINT)),
      COLORS_PARASITE, tag);
}

/* One change of all skins. */
typedef struct
{
  const SmRefit          *refit;
  const SmCharacterImage *self;
  SmCharacterImage        old; /* differs in the skin's rectangle */
  gboolean                recolored;
  GError                 *error; /* the first; only a want of memory can set it */
} Pass;

static GError **
first_error (Pass *pass)
{
  return pass->error ? NULL : &pass->error;
}

/* A layer's own pixels in a @rect of the image. */
static SmRaster *
read_layer (GimpItem *layer, const SmRect *rect, GError **error)
{
  SmRect               bounds = sm_drawable_bounds (GIMP_DRAWABLE (layer));
  g_autoptr (SmSource) source = sm_pixels_open_bytes (
      GIMP_DRAWABLE (layer),
      &(SmRect) { rect->x - bounds.x, rect->y - bounds.y, rect->width, rect->height });

  return sm_source_load (source, error);
}

static void
write_layer (const SmCharacterImage *self, GimpLayer *layer, SmRaster *pixels)
{
  g_autoptr (SmSource) source = sm_source_new_for_raster (pixels);

  sm_layer_rewrite (layer, self->skin.x, self->skin.y, source, block);
}

/* The least that holds the layer and the skin. Paint that moves is all within the skin. */
static SmRect
choose_bounds (const Pass *pass, GimpItem *layer)
{
  SmRect        bounds = sm_drawable_bounds (GIMP_DRAWABLE (layer));
  const SmRect *skin = &pass->self->skin;
  gint          left = MIN (bounds.x, skin->x), top = MIN (bounds.y, skin->y);

  if (pass->refit->moved)
    return *skin;

  return (SmRect) { left, top, MAX (bounds.x + bounds.width, skin->x + skin->width) - left,
                    MAX (bounds.y + bounds.height, skin->y + skin->height) - top };
}

/* The @base of a skin is the layer that takes the model's colors. */
static void
refit_layer (Pass *pass, GimpItem *layer, gboolean base)
{
  const SmRefit       *refit = pass->refit;
  SmRect               bounds = choose_bounds (pass, layer);
  g_autoptr (SmRaster) old =
      read_layer (layer, refit->moved ? &pass->old.skin : &pass->self->skin, first_error (pass));
  g_autoptr (SmRaster) pixels =
      old ? sm_paintable_carry (refit->layout, old, first_error (pass)) : NULL;

  if (! pixels)
    return;

  if (base && find_colors_layer (layer))
    pass->recolored |= follow_colors (refit, pixels);
  if (base)
    add_new_colors (refit, pixels);

  sm_layer_set_bounds (GIMP_LAYER (layer), &bounds);
  write_layer (pass->self, GIMP_LAYER (layer), pixels);
}

/* A layer that had the skin's rectangle keeps having it, so that the new room can be painted. */
static void
refit_layers (Pass *pass, GimpItem *item, GimpItem *base)
{
  g_autofree GimpItem **children = gimp_item_is_group (item) ? gimp_item_get_children (item) : NULL;
  SmRect                bounds = sm_drawable_bounds (GIMP_DRAWABLE (item));

  if (children)
    for (gint i = 0; children[i]; i++)
      refit_layers (pass, children[i], base);
  else if (pass->refit->moved || item == base)
    refit_layer (pass, item, item == base);
  else if (pass->refit->added && memcmp (&bounds, &pass->old.skin, sizeof bounds) == 0 &&
           ! gimp_item_is_text_layer (item))
    sm_layer_set_bounds (GIMP_LAYER (item), &pass->self->skin);
}

static gboolean
has_paint (const SmRaster *pixels)
{
  return pixels && ! (pixels->data[3] == 0 &&
                      sm_is_uniform (pixels->data, pixels->width * pixels->height, 4));
}

static void
refit_skin (Pass *pass, GimpItem *skin)
{
  GimpItem *base = find_colors_layer (skin);

  if (! base && ! gimp_item_is_group (skin) && pass->refit->added)
    base = skin;

  refit_layers (pass, skin, base);
  if (! base && has_paint (pass->refit->added))
    add_colors_layer (pass->self, _ ("Colors of new parts"), pass->refit->added, skin);
}

/* Masks and text would stay where they are while the paint moves. */
static gboolean
is_only_pixels (GimpItem *item)
{
  g_autofree GimpItem **children = gimp_item_is_group (item) ? gimp_item_get_children (item) : NULL;
  gboolean only = ! gimp_layer_get_mask (GIMP_LAYER (item)) && ! gimp_item_is_text_layer (item);

  for (gint i = 0; children && children[i] && only; i++)
    only = is_only_pixels (children[i]);

  return only;
}

/* Such a skin is completed whenever it is read, so it can stay as it is while the layout grows. */
static gboolean
is_older (const Pass *pass, GimpItem *skin)
{
  return sm_skin_is_older (GIMP_DRAWABLE (skin), &pass->old.skin, pass->old.maker);
}

/* Leaves what @skin was in the @attic. It keeps its layers if they can be carried one by one. */
static void
carry_skin (Pass *pass, GimpItem *skin, GimpItem *attic)
{
  const SmCharacterImage *self = pass->self;
  g_autofree gchar       *name = gimp_item_get_name (skin);
  g_autofree gchar       *old_name = g_strdup_printf (_ ("%s, before the change"), name);
  gint                    position = gimp_image_get_item_position (self->image, skin);
  g_autoptr (SmRaster)    old = NULL;
  g_autoptr (SmRaster)    carried = NULL;

  if (is_only_pixels (skin) && ! is_older (pass, skin))
    {
      GimpLayer *copy = gimp_layer_copy (GIMP_LAYER (skin));

      gimp_item_set_name (GIMP_ITEM (copy), old_name);
      gimp_image_insert_layer (self->image, copy, GIMP_LAYER (attic), G_MAXINT);
      refit_skin (pass, skin);
      return;
    }

  old = sm_character_image_read_skin (&pass->old, GIMP_DRAWABLE (skin), first_error (pass));
  carried = old ? sm_paintable_carry (pass->refit->layout, old, first_error (pass)) : NULL;
  if (! carried)
    return;

  add_new_colors (pass->refit, carried);
  gimp_item_set_name (skin, old_name);
  gimp_image_reorder_item (self->image, skin, attic, G_MAXINT);
  gimp_item_set_visible (GIMP_ITEM (sm_character_image_add_to_skins (
                             self, name, carried, self->layers[SM_LAYER_SKINS], position)),
                         gimp_item_get_visible (skin));
}

static void
describe (const Pass *pass, GimpItem *attic, SmReport *report)
{
  g_autoptr (GPtrArray) changed = sm_paintable_list_changed (pass->refit->layout);
  g_autofree gchar     *names = sm_join_names (changed);
  g_autofree gchar     *kept_in = attic ? gimp_item_get_name (attic) : NULL;

  if (attic && changed->len > 0)
    sm_report_warn (
        report,
        _ ("Meshes have changed, so their paint was carried over by its place on the model: "
           "%s. The old layers are kept in the hidden group “%s”."),
        names, kept_in);
  else if (attic)
    sm_report_warn (
        report,
        _ ("The skin is laid out anew, so the paint was carried over by its place on the "
           "model. The old layers are kept in the hidden group “%s”."),
        kept_in);
  else if (pass->refit->added)
    sm_report_note (report, _ ("The skin has grown to %d × %d, to make room for what is new."),
                    pass->self->skin.width, pass->self->skin.height);

  if (pass->recolored && ! attic)
    sm_report_note (
        report,
        _ ("The model has new colors. The skins follow them wherever you had left the old ones."));
  if (pass->error)
    sm_report_warn (report,
                    _ ("A skin could not be brought into the new layout. Undo this change. %s"),
                    pass->error->message);
}

static void
change_skins (const SmRefit          *refit,
              const SmCharacterImage *self,
              const SmRect           *old,
              SmReport               *report)
{
  g_autofree GimpItem **skins = gimp_item_get_children (GIMP_ITEM (self->layers[SM_LAYER_SKINS]));
  Pass                  pass = { refit, self, *self };
  GimpItem             *attic = NULL;

  pass.old.skin = *old;
  if (refit->moved)
    {
      attic = GIMP_ITEM (gimp_group_layer_new (self->image, _ ("Earlier skins")));
      sm_character_image_set_aside (self, GIMP_LAYER (attic));
    }

  for (gint i = 0; skins[i]; i++)
    {
      if (sm_drawable_is_result (GIMP_DRAWABLE (skins[i])))
        continue;

      if (attic)
        carry_skin (&pass, skins[i], attic);
      else if ((refit->added || refit->old_colors) && ! is_older (&pass, skins[i]))
        refit_skin (&pass, skins[i]);
    }

  describe (&pass, attic, report);
  g_clear_error (&pass.error);
}

GimpLayer *
sm_refit_apply (const SmRefit *refit, SmCharacterImage *self, SmReport *report)
{
  SmRect     old = sm_character_image_resize_skin (self, refit->shown);
  GimpLayer *paint = NULL;

  if (self->layers[SM_LAYER_SKINS])
    {
      change_skins (refit, self, &old, report);
    }
  else
    {
      paint = sm_character_image_add_skin (self, SM_FIRST_SKIN);
      add_colors_layer (self, _ ("Model’s colors"), refit->shown,
                        gimp_item_get_parent (GIMP_ITEM (paint)));
    }
  sm_character_image_write_guide (self, sm_paintable_get_guide (refit->layout));

  return paint;
}
