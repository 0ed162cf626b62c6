/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/studio.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/documents/skin-paint.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "core/dress/layout-check.h"
#include "plugin/gimp/documents/character-layers.h"

static void
forget_skin (SmStudio *studio)
{
  g_clear_pointer (&studio->coloring, sm_coloring_free);
  g_clear_pointer (&studio->dyed, sm_coloring_free);
  g_clear_pointer (&studio->names, g_ptr_array_unref);
  g_clear_pointer (&studio->skin, sm_raster_unref);
}

void
sm_studio_clear (SmStudio *studio)
{
  forget_skin (studio);
  g_clear_pointer (&studio->maker, sm_maker_unref);
  g_clear_pointer (&studio->meshes, g_free);
  g_clear_pointer (&studio->mirrors, g_free);
}

void
sm_studio_update (SmStudio *studio)
{
  const SmLiveSprites *live = studio->live;
  const SmPipeline    *pipeline = live->sprites ? live->pipeline : NULL;
  SmMaker             *maker = pipeline ? pipeline->character->maker : NULL;
  JsonObject          *variant = sm_live_sprites_get_variant (live);

  forget_skin (studio);
  if (maker != studio->maker)
    sm_studio_clear (studio);
  studio->skin = maker && live->skin->pixels ? sm_raster_ref (live->skin->pixels) : NULL;
  if (studio->skin && sm_pipeline_complete_skin (pipeline, &studio->skin, NULL, NULL) &&
      studio->skin->width == live->lookup.skin_size[0] &&
      studio->skin->height == live->lookup.skin_size[1])
    studio->coloring =
        sm_coloring_new (&pipeline->look, pipeline->guide, studio->skin, pipeline->is_lit, NULL);
  if (! studio->coloring)
    {
      sm_studio_clear (studio);
      return;
    }

  studio->maker = studio->maker ? studio->maker : sm_maker_ref (maker);
  studio->names = sm_materials_list_names (&studio->coloring->found);
  if (variant)
    {
      SmDyes dyes = sm_variant_find_dyes (variant, &studio->coloring->found);

      studio->dyed = sm_coloring_new_dyed (studio->coloring, &pipeline->look, &dyes);
    }
}

gint
sm_studio_find_material (const SmStudio *studio, const gchar *name)
{
  guint material;

  return studio->names &&
                 g_ptr_array_find_with_equal_func (studio->names, name, g_str_equal, &material)
             ? (gint) material
             : 0;
}

static gsize
count_texels (const SmStudio *studio)
{
  return (gsize) studio->skin->width * studio->skin->height;
}

gint
sm_studio_get_material (const SmStudio *studio, gint texel)
{
  return sm_skin_reading_get_paint (&studio->coloring->found,
                                    studio->coloring->skin->data + 4 * (gsize) texel)
      .material;
}

guint8 *
sm_studio_mask_material (const SmStudio *studio, gint material)
{
  const SmMaterialGuide *guide = studio->coloring->found.guide;
  gint64                 width = studio->skin->width, height = studio->skin->height;
  guint8                *mask = g_malloc (count_texels (studio));

  for (gint64 i = 0; i < width * height; i++)
    mask[i] = sm_material_guide_uses (guide, i % width * guide->layout[0] / width,
                                      i / width * guide->layout[1] / height) &&
              sm_studio_get_material (studio, i) == material;

  return mask;
}

static gboolean
check_own_skin (const SmStudio *studio, GError **error)
{
  const gint   *size = studio->maker->blueprint->measures.skin;
  GimpDrawable *skin = studio->live->skin->drawable;

  /* A character that has lost its skins tells so when it is opened. */
  if (! studio->live->skin->home.in_character && sm_character_owns_skin (skin, skin))
    {
      g_autoptr (SmCharacterImage) home =
          sm_character_image_open (sm_drawable_find_character (skin), NULL, error);

      if (! home)
        return FALSE;
    }

  return (studio->live->skin->home.in_character && studio->skin->width == size[0] &&
          studio->skin->height == size[1]) ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” is not one of the character’s own skins. Move it into the group "
                     "“Skins”, or choose one that is there."),
                  studio->live->skin->name);
}

/* A character that has no meshes is all one part. */
static const gint32 *
find_meshes (SmStudio *studio, GError **error)
{
  if (! check_own_skin (studio, error))
    return NULL;

  if (! studio->meshes)
    studio->meshes = studio->maker->find_meshes
                         ? studio->maker->find_meshes (studio->maker, error)
                         : sm_try_alloc (count_texels (studio), sizeof (gint32), error);

  return studio->meshes;
}

guint8 *
sm_studio_mask_part (SmStudio *studio, gint texel, GError **error)
{
  const gint32 *meshes = find_meshes (studio, error);
  guint8       *mask = meshes ? g_malloc (count_texels (studio)) : NULL;

  /* Holes in the skin stay holes. */
  for (gsize i = 0; mask && i < count_texels (studio); i++)
    mask[i] = meshes[i] == meshes[texel] && (sm_studio_get_material (studio, i) > 0 ||
                                             sm_studio_get_material (studio, texel) == 0);

  return mask;
}

guint8 *
sm_studio_mask_stroke (SmStudio            *studio,
                       const SmTracedFrame *frame,
                       const guint8        *stroke,
                       gint                 first,
                       GError             **error)
{
  const gint32 *meshes = find_meshes (studio, error);

  return meshes ? sm_pencil_find_texels (frame, stroke, meshes, meshes[first], error) : NULL;
}

guint8 *
sm_studio_mask_selection (const SmStudio *studio)
{
  const SmLayerMonitor *skin = studio->live->skin;
  g_autoptr (SmSource)  source =
      gimp_selection_is_empty (skin->image)
           ? NULL
           : sm_pixels_open_bytes (GIMP_DRAWABLE (gimp_image_get_selection (skin->image)),
                                   &skin->bounds);
  g_autoptr (SmRaster) selected = source ? sm_source_load (source, NULL) : NULL;
  g_autofree guint8   *mask = g_malloc0 (count_texels (studio));
  gboolean             any = FALSE;

  if (! selected || sm_raster_size (selected) != 4 * count_texels (studio))
    return NULL;

  for (gsize i = 0; i < count_texels (studio); i++)
    any |= mask[i] = selected->data[4 * i] >= SM_HALF_ALPHA;

  return any ? g_steal_pointer (&mask) : NULL;
}

gboolean
sm_studio_mirror (SmStudio *studio, guint8 *mask, GError **error)
{
  g_autofree guint8 *before = g_memdup2 (mask, count_texels (studio));

  if (! check_own_skin (studio, error))
    return FALSE;
  if (! studio->mirrors)
    studio->mirrors = studio->maker->find_mirrors (studio->maker, error);

  for (gsize i = 0; studio->mirrors && i < count_texels (studio); i++)
    mask[i] |= studio->mirrors[i] >= 0 && before[studio->mirrors[i]];

  return studio->mirrors != NULL;
}

gboolean
sm_studio_paint (SmStudio *studio, const guint8 *mask, SmRgb color, GError **error)
{
  const SmLayerMonitor *skin = studio->live->skin;

  if (! sm_drawable_exists (skin->drawable))
    return sm_fail_as_gone (skin->image, skin->name, error);
  if (! check_own_skin (studio, error) ||
      ! sm_skin_paint (skin->drawable, &skin->bounds, studio->maker, mask, color, error))
    return FALSE;

  sm_live_sprites_catch_up (studio->live, FALSE);

  return TRUE;
}

static gboolean
dress_sheet (SmCharacterImage *home, GError **error)
{
  SmCharacter           *character = sm_character_image_read (home, FALSE, NULL, NULL, error);
  g_autoptr (SmPipeline) pipeline =
      character ? sm_pipeline_new (character, &(SmPipelineOptions) { 0 }, NULL, NULL, NULL, error)
                : NULL;

  return pipeline && sm_character_image_refresh (home, pipeline, NULL, NULL, NULL, error);
}

static SmCharacterImage *
open_home (const SmStudio *studio, GError **error)
{
  GimpDrawable *group = sm_character_monitor_get_group (studio->live->map->character);

  if (sm_drawable_exists (group))
    return sm_character_image_open (group, NULL, error);

  sm_fail_as_gone (NULL, sm_blueprint_get_name (studio->maker->blueprint), error);

  return NULL;
}

gboolean
sm_studio_update_sheet (SmStudio *studio, GError **error)
{
  g_autoptr (SmCharacterImage) home = open_home (studio, error);

  if (! home || ! dress_sheet (home, error))
    return FALSE;

  gimp_displays_flush ();
  sm_live_sprites_catch_up (studio->live, TRUE);

  return TRUE;
}

static void
take_member (JsonObject *to, JsonObject *from, const gchar *name)
{
  JsonObject *value = sm_json_object (from, name);

  if (value && json_object_get_size (value) > 0)
    json_object_set_object_member (to, name, json_object_ref (value));
  else
    json_object_remove_member (to, name);
}

gboolean
sm_studio_change (SmStudio *studio, JsonObject *recipe, gboolean redress, GError **error)
{
  g_autoptr (SmCharacterImage) home = open_home (studio, error);
  gboolean                     done;

  if (! home || ! sm_character_read_files (home->group, home->blueprint, error) ||
      ! sm_recipe_pin_materials (recipe, studio->maker, studio->skin, error) ||
      ! sm_recipe_check (recipe, error))
    return FALSE;

  take_member (home->blueprint->recipe, recipe, "materials");
  take_member (home->blueprint->recipe, recipe, "variants");
  gimp_image_undo_group_start (home->image);
  done = ! redress || dress_sheet (home, error);
  if (done)
    sm_character_store_blueprint (home->group, home->blueprint);
  gimp_image_undo_group_end (home->image);
  gimp_displays_flush ();
  sm_live_sprites_catch_up (studio->live, TRUE);

  return done;
}
