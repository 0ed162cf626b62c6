/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/choose.h"

#include "plugin/gimp/documents/pairing.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/settings.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/documents/character-layers.h"
#include "plugin/arguments.h"

/* What speaks for a map and a skin that were never used together, in places of the order in which
 * the images were opened. Names that share fewer letters than a short word share nothing. */
#define SCORE_SURELY_A_MAP 1000
#define SCORE_PER_LETTER   20
#define MIN_SHARED_LETTERS 3
#define SCORE_SAME_FOLDER  30
#define SCORE_UNPAIRED     10

static GimpImage *
image_of (GimpDrawable *layer)
{
  return layer ? gimp_item_get_image (GIMP_ITEM (layer)) : NULL;
}

static gboolean
has_argument (const SmCall *call, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (call->config), name) != NULL;
}

/* NULL also where the procedure has no such argument, or the layer is gone. */
static GimpDrawable *
get_input (const SmCall *call, const gchar *name)
{
  GParamSpec         *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (call->config), name);
  g_autoptr (GObject) drawable = NULL;

  if (spec && spec->value_type == GIMP_TYPE_DRAWABLE)
    g_object_get (call->config, name, &drawable, NULL);

  return drawable && sm_drawable_exists (GIMP_DRAWABLE (drawable)) ? GIMP_DRAWABLE (drawable)
                                                                   : NULL;
}

static void
set_skin (const SmCall *call, GimpDrawable *skin, gboolean whole_image)
{
  g_object_set (call->config, "skin", skin, "follow",
                sm_follow_choices[whole_image ? SM_FOLLOW_IMAGE : SM_FOLLOW_LAYER].nick, NULL);
}

/* The latest pairing in @image of @map that has a skin, or of any map if @map is NULL. */
static SmPairing
recall (GimpImage *image, GimpDrawable *map)
{
  g_autoptr (GArray) pairings = sm_image_list_pairings (image);

  for (guint i = 0; i < pairings->len; i++)
    {
      const SmPairing *pairing = &g_array_index (pairings, SmPairing, i);

      if (! map || (pairing->map == map && pairing->skin))
        return *pairing;
    }

  return (SmPairing) { 0 };
}

static gchar *
telling_name (GimpDrawable *layer)
{
  g_autoptr (GFile) file = gimp_image_get_file (image_of (layer));
  g_autofree gchar *base = file ? g_file_get_basename (file) : NULL;
  g_autofree gchar *name = base ? g_filename_display_name (base) : sm_drawable_stem (layer);

  return g_utf8_casefold (name, -1);
}

static gint
rate_match (GimpDrawable *map, GimpDrawable *skin)
{

  g_autoptr (GFile) map_file = gimp_image_get_file (image_of (map));
  g_autoptr (GFile) skin_file = gimp_image_get_file (image_of (skin));
  g_autoptr (GFile) folder = map_file ? g_file_get_parent (map_file) : NULL;
  g_autofree gchar *map_name = telling_name (map), *skin_name = telling_name (skin);

  gint shared = 0;

  while (map_name[shared] && map_name[shared] == skin_name[shared])
    shared++;

  return SCORE_PER_LETTER * (shared >= MIN_SHARED_LETTERS ? shared : 0) +
         SCORE_SAME_FOLDER * (folder && skin_file && g_file_has_prefix (skin_file, folder)) +
         SCORE_UNPAIRED *
             (! recall (image_of (map), NULL).map + ! recall (image_of (skin), NULL).map);
}

/* The best skin in another image for @map or, if that is NULL, the best map for @skin. */
static GimpDrawable *
find_partner (GimpDrawable *map, GimpDrawable *skin)
{
  g_autofree GimpImage **images = gimp_get_images ();
  g_autoptr (GPtrArray)  candidates = g_ptr_array_new ();
  GimpImage             *home = image_of (map ? map : skin);
  GimpDrawable          *best = NULL;
  gint                   best_score = G_MININT, n_alike = 0, place = 0;

  for (gint i = 0; images[i]; i++)
    {
      GimpDrawable *its_map = sm_image_find_map (images[i]);
      GimpDrawable *its_skin = sm_image_find_skin (images[i]);

      if (images[i] == home)
        place = n_alike;
      else if (map ? its_skin : its_map)
        g_ptr_array_add (candidates, map ? its_skin : its_map);
      else if (map ? its_map : its_skin)
        n_alike++;
    }

  for (gint i = 0; i < (gint) candidates->len; i++)
    {
      GimpDrawable *candidate = candidates->pdata[i];
      gint          score =
          (map ? rate_match (map, candidate) : rate_match (candidate, skin)) - ABS (i - place);

      /* A layer that only faintly looks like a map is the last resort. */
      if (! map && ! sm_drawable_as_map (candidate))
        score -= SCORE_SURELY_A_MAP;
      if (score > best_score)
        {
          best = candidate;
          best_score = score;
        }
    }

  return best;
}

static GimpDrawable *
choose_map (const SmCall *call)
{
  SmPairing     latest = recall (call->image, NULL);
  GimpDrawable *selected = call->selected == get_input (call, "painting") ? NULL : call->selected;
  GimpDrawable *map = sm_item_holds (latest.skin, selected) ? NULL : sm_drawable_as_map (selected);
  GimpDrawable *own, *skin;

  /* In a character's image, that character comes before any other that has worn its skin. */
  if (! map && sm_drawable_find_character (latest.map) && sm_image_find_character (call->image))
    return sm_drawable_find_character (selected) ? sm_drawable_find_character (selected)
                                                 : sm_image_find_character (call->image);
  if (map || latest.map)
    return map ? map : latest.map;

  own = sm_image_find_map (call->image);
  if (! sm_drawable_as_map (own) && sm_image_served_as_skin (call->image))
    own = NULL;
  skin = sm_drawable_as_map (own) ? NULL : sm_image_find_skin (call->image);
  map = skin ? find_partner (NULL, skin) : NULL;

  return map && (! own || sm_drawable_as_map (map)) ? map : own;
}

static void
choose_skin (const SmCall *call, GimpDrawable *map)
{
  SmPairing     paired = map ? recall (image_of (map), map) : (SmPairing) { 0 };
  SmPairing     here = recall (call->image, map);
  GimpDrawable *own = sm_image_find_skin (call->image);
  GimpDrawable *selected = call->selected;
  gboolean      with_map = image_of (map) == call->image;

  if (! sm_drawable_could_be_skin (selected) || sm_item_holds (selected, map) ||
      selected == get_input (call, "painting") || selected == paired.shading)
    selected = NULL;
  if (own == get_input (call, "painting") || sm_item_holds (own, map))
    own = NULL;

  if (here.skin &&
      (! selected || selected == here.selected || sm_item_holds (here.skin, selected) ||
       (here.whole_image && image_of (here.skin) == call->image)))
    set_skin (call, here.skin, here.whole_image);
  else if (selected && (with_map || image_of (here.skin) == call->image))
    set_skin (call, selected, FALSE);
  else if (own && ! (with_map && paired.skin))
    set_skin (call, own, ! with_map && ! sm_image_find_map (call->image));
  else if (paired.skin)
    set_skin (call, paired.skin, paired.whole_image);
  else
    {
      GimpDrawable *partner = map ? find_partner (map, NULL) : NULL;

      set_skin (call, partner, partner && ! sm_image_find_map (image_of (partner)));
    }
}

static void
choose_shading (const SmCall *call, GimpDrawable *map)
{
  g_autoptr (GArray) pairings = NULL;

  if (! map || ! has_argument (call, "shading"))
    return;

  pairings = sm_image_list_pairings (image_of (map));
  for (guint i = 0; i < pairings->len; i++)
    {
      const SmPairing *pairing = &g_array_index (pairings, SmPairing, i);

      if (pairing->map == map && pairing->shading_chosen)
        {
          g_object_set (call->config, "shading", pairing->shading, NULL);
          return;
        }
    }

  g_object_set (call->config, "shading", sm_map_find_shading (map), NULL);
}

/* A character brings its own skins and its own look. A skin of the user's choice stays. */
static void
follow_character (SmCall *call, gboolean keeps_skin)
{
  GimpDrawable *character = sm_drawable_find_character (get_input (call, "map"));

  if (! character)
    return;

  if (has_argument (call, "skin") && ! (keeps_skin && get_input (call, "skin")))
    set_skin (call, call->chosen_skin = sm_character_get_skins (character), FALSE);
  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    return;

  sm_call_reset_look (call);
  if (has_argument (call, "each-layer"))
    g_object_set (call->config, "each-layer", FALSE, NULL);
}

/* Another map brings its own shading, and its own skin unless the user has chosen one. */
static void
on_input_changed (SmCall *call, GParamSpec *spec)
{
  GimpDrawable *map = get_input (call, "map");
  GimpDrawable *skin = get_input (call, "skin");

  if (spec->value_type != GIMP_TYPE_DRAWABLE && ! g_str_equal (spec->name, "follow"))
    return;

  if (map && map != call->chosen_map)
    {
      SmPairing paired = recall (image_of (map), map);

      /* Until its skin has followed, the new map must not be remembered with the old one. */
      g_signal_handlers_block_by_func (call->config, on_input_changed, call);
      call->chosen_map = map;
      choose_shading (call, map);
      if (paired.skin && skin == call->chosen_skin && has_argument (call, "skin") &&
          (image_of (skin) != call->image || recall (call->image, NULL).map))
        set_skin (call, call->chosen_skin = paired.skin, paired.whole_image);
      follow_character (call, skin != call->chosen_skin && ! sm_drawable_find_character (skin));
      g_signal_handlers_unblock_by_func (call->config, on_input_changed, call);
    }

  /* A window that stays open has no OK to wait for. */
  if (! call->description->ask)
    sm_inputs_remember (call);
}

/* Repeat keeps the skin, and takes the selected map. */
static void
choose_to_repeat (SmCall *call)
{
  GimpDrawable *last = get_input (call, "map");
  GimpDrawable *map =
      call->selected == get_input (call, "skin") ? NULL : sm_drawable_as_map (call->selected);

  if (call->inputs_recalled && map && map != last)
    {
      g_object_set (call->config, "map", map, NULL);
      choose_shading (call, map);
    }
}

/* Whether the selected layer is taken for the map although it does not look like one. A damaged map
 * does not, so it is taken where another image holds a skin for it. */
static gboolean
may_be_map (const SmCall *call)
{
  /* Only a dialog can start without a map. */
  if (call->run_mode == GIMP_RUN_NONINTERACTIVE || ! call->description->ask || ! call->selected ||
      sm_drawable_as_map (call->selected))
    return TRUE;

  return ! sm_image_served_as_skin (call->image) &&
         (call->run_mode != GIMP_RUN_INTERACTIVE || find_partner (call->selected, NULL));
}

void
sm_inputs_choose (SmCall *call)
{
  gboolean            interactive = call->run_mode == GIMP_RUN_INTERACTIVE;
  g_autoptr (GObject) given = NULL;
  GimpDrawable       *last = get_input (call, "map");
  GimpDrawable       *map, *character;
  gboolean            at_home;

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE && call->image)
    sm_image_drop_paths_after_run (call->image, call->config);
  if (call->run_mode == GIMP_RUN_WITH_LAST_VALS)
    choose_to_repeat (call);

  g_object_get (call->config, "map", &given, NULL);
  map = (GimpDrawable *) given;
  if (interactive && (! map || call->inputs_recalled))
    map = choose_map (call);
  if (! map && call->image && sm_image_find_character (call->image))
    map = sm_drawable_as_map (call->selected) ? call->selected
                                              : sm_image_find_character (call->image);
  character = sm_drawable_find_character (map);
  g_object_set (call->config, "map",
                character                    ? character
                : ! map && may_be_map (call) ? call->selected
                                             : map,
                NULL);
  if (call->inputs_recalled && map != last && has_argument (call, "normals"))
    g_object_set (call->config, "normals", NULL, NULL);

  /* In a character's image, the last run's skin means nothing. */
  at_home = character && image_of (character) == call->image;
  if (interactive && ! at_home && has_argument (call, "skin") &&
      (! get_input (call, "skin") || call->inputs_recalled))
    choose_skin (call, map);
  follow_character (call, ! (call->inputs_recalled && at_home));
  if (! interactive)
    return;

  if (! get_input (call, "shading") || call->inputs_recalled)
    choose_shading (call, map);

  call->chosen_map = get_input (call, "map");
  call->chosen_skin = get_input (call, "skin");
  g_signal_connect_swapped (call->config, "notify", G_CALLBACK (on_input_changed), call);
  if (! call->description->ask)
    sm_inputs_remember (call);
}

/* Guides and results do not count. */
static gboolean
is_only_layer (GimpDrawable *layer)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image_of (layer));

  for (gint i = 0; layers[i]; i++)
    if (GIMP_DRAWABLE (layers[i]) != layer && ! sm_drawable_is_result (GIMP_DRAWABLE (layers[i])))
      return FALSE;

  return TRUE;
}

void
sm_inputs_remember (const SmCall *call)
{
  gboolean   scripted = call->run_mode == GIMP_RUN_NONINTERACTIVE;
  GimpImage *result = image_of (GIMP_DRAWABLE (call->layer));
  SmPairing  pairing = {
     .map = get_input (call, "map"),
     .skin = get_input (call, "skin"),
     .shading = get_input (call, "shading"),
     .selected =
        ! scripted && call->selected && sm_drawable_exists (call->selected) ? call->selected : NULL,
  };

  /* A character knows its own skins. */
  if (! pairing.map || (sm_character_owns_skin (pairing.map, pairing.skin) &&
                        (! result || result == image_of (pairing.map))))
    return;

  /* A script that passes no shading has not turned the map's down. */
  pairing.shading_chosen = pairing.shading || (has_argument (call, "shading") && ! scripted);

  if (! has_argument (call, "skin"))
    {
      pairing.skin = result ? sm_image_find_skin (result) : NULL;
      pairing.whole_image = result != image_of (pairing.map);
    }
  else if (pairing.skin)
    {
      SmFollow follow = gimp_procedure_config_get_choice_id (call->config, "follow");

      /* As in the picker, an image's only layer stands for it, so that later layers count too. */
      if (scripted && is_only_layer (pairing.skin))
        follow = SM_FOLLOW_AUTO;
      pairing.whole_image = sm_follows_image (follow, pairing.skin, pairing.map);
    }

  /* A command without shading must not forget the choice that another made. */
  if (! pairing.shading_chosen)
    {
      SmPairing before = recall (image_of (pairing.map), pairing.map);

      pairing.shading = before.shading;
      pairing.shading_chosen = before.shading_chosen;
    }

  sm_pairing_store (&pairing, result);
}
