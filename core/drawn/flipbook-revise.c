/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Settles what the recipe of a drawn character leaves open. */

#include "core/drawn/flipbook.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/recipe-clips.h"
#include "core/style/recipe-style.h"
#include "core/document/game-map.h"

/* The run of all cells, for drawings that name none. */
#define WHOLE "default"

#define PLAYS_ONCE                                                                                 \
  "attack|slash|stab|thrust|shoot|cast|throw|punch|kick|death|(^|[^a-z])(die|dead|hit|hurt|jump|"  \
  "land)"

static const gchar *const grid_keys[] = { "frame", "margin", "spacing", "background", "pivot" };

/* One revision under way. */
typedef struct
{
  SmFlipbook     *flipbook;
  JsonObject     *recipe;
  JsonObject     *before; /* the base's recipe, or NULL */
  const SmRaster *art;
  gboolean        is_cut_anew; /* so cells have other numbers than before */
} Settling;

gboolean
sm_drawings_make_ready (SmDrawings *drawings, GError **error)
{
  return sm_drawings_join (drawings, error) && sm_drawings_find_odd_strips (drawings, error);
}

static SmRect
find_drawn (const Settling *settling, guint cell)
{
  return sm_art_find_drawn (settling->art,
                            &g_array_index (settling->flipbook->cells, SmDrawnCell, cell).place,
                            sm_recipe_get_background (settling->recipe));
}

/* Midway across, on the line where most frames stand. */
static void
settle_pivot (const Settling *settling)
{
  const GArray    *cells = settling->flipbook->cells;
  SmRect           frame = sm_flipbook_measure_frame (settling->flipbook);
  g_autofree gint *standing = g_new0 (gint, frame.height + 1);
  gint             x = frame.width / 2, y = frame.height;

  for (guint i = 0; i < cells->len; i++)
    {
      SmRect drawn = find_drawn (settling, i);
      gint   feet = frame.height - g_array_index (cells, SmDrawnCell, i).place.height + drawn.y +
                  drawn.height;

      if (drawn.height > 0 && ++standing[feet] > standing[y])
        y = feet;
    }

  sm_json_set_pair (settling->recipe, "pivot", (const gint[]) { x, y });
}

static const SmDrawnRun *
find_run (const SmDrawings *drawings, const gchar *name)
{
  for (guint i = 0; i < drawings->runs->len; i++)
    if (g_str_equal (sm_drawings_run (drawings, i)->name, name))
      return sm_drawings_run (drawings, i);

  return NULL;
}

/* Adds the cells of a @picture, or of all if that is negative. Empty ones at the end of a sheet are
 * left out. */
static void
add_cells (const Settling *settling, gint picture, JsonArray *list)
{
  const GArray *cells = settling->flipbook->cells;
  gint          first = -1, last = -1;

  for (guint i = 0; i < cells->len; i++)
    {
      gint own = g_array_index (cells, SmDrawnCell, i).picture;

      if (picture >= 0 && own != picture)
        continue;

      first = first < 0 ? (gint) i : first;
      if (last < 0 || sm_drawings_picture (settling->flipbook->drawings, own)->is_frame ||
          find_drawn (settling, i).width > 0)
        last = i;
    }

  for (gint i = first; i <= last; i++)
    json_array_add_int_element (list, i);
}

static gboolean
take_cells (const Settling *settling, const gchar *name, JsonObject *clip, GError **error)
{
  const SmDrawings *drawings = settling->flipbook->drawings;
  const gchar *source = *sm_json_string (clip, "source") ? sm_json_string (clip, "source") : name;
  const SmDrawnRun     *run = find_run (drawings, source);
  g_autoptr (GPtrArray) known = g_ptr_array_new ();
  g_autofree gchar     *key = g_strdup_printf ("clips/%s/source", name);
  JsonArray            *list;

  for (guint i = 0; i < drawings->runs->len; i++)
    g_ptr_array_add (known, sm_drawings_run (drawings, i)->name);
  if (known->len == 0 && ! sm_json_member (clip, "source"))
    source = WHOLE;
  if (! find_run (drawings, WHOLE))
    g_ptr_array_add (known, (gpointer) WHOLE);
  if (! run && ! g_str_equal (source, WHOLE))
    return sm_recipe_fail_name (key, source, known, error);

  list = sm_json_add_array (clip, "cells");
  for (guint i = 0; i < (run ? run->pictures->len : 1); i++)
    add_cells (settling, run ? g_array_index (run->pictures, gint, i) : -1, list);
  json_object_set_string_member (clip, "source", run ? run->name : WHOLE);

  return TRUE;
}

/* As the file has them, if it has one for each frame. */
static void
take_durations (const Settling *settling, JsonObject *clip)
{
  const GArray         *cells = settling->flipbook->cells;
  JsonObject           *sides = sm_json_object (clip, "cells");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (sides);
  JsonArray            *longest = sm_json_array (clip, "cells");
  g_autoptr (JsonArray) durations = json_array_new ();

  for (guint i = 0; i < names->len; i++)
    if (sm_json_length (sm_json_array (sides, names->pdata[i])) > sm_json_length (longest))
      longest = sm_json_array (sides, names->pdata[i]);

  for (guint i = 0; i < sm_json_length (longest); i++)
    {
      gint64 cell = sm_json_int_at (longest, i, 0);
      gint   milliseconds =
          cell < cells->len ? sm_drawings_picture (settling->flipbook->drawings,
                                                     g_array_index (cells, SmDrawnCell, cell).picture)
                                  ->milliseconds
                              : 0;

      if (milliseconds == 0)
        return;
      json_array_add_int_element (durations, milliseconds);
    }

  if (longest)
    json_object_set_array_member (clip, "durations", g_steal_pointer (&durations));
}

/* A clip takes its cells from its "source" until it is given others. */
static gboolean
settle_clip (const Settling *settling, const gchar *name, JsonObject *clip, GError **error)
{
  JsonObject       *old = sm_json_object (sm_json_object (settling->before, "clips"),
                                          g_hash_table_lookup (settling->flipbook->renames, name));
  gboolean          inherited = sm_recipes_agree (clip, old, "cells");
  const SmDrawnRun *run;

  if (inherited && sm_json_member (clip, "source") &&
      (settling->is_cut_anew || ! sm_recipes_agree (clip, old, "source")))
    {
      json_object_remove_member (clip, "cells");
      if (sm_recipes_agree (clip, old, "durations"))
        json_object_remove_member (clip, "durations");
    }

  if (sm_json_member (clip, "cells") && ! inherited)
    json_object_remove_member (clip, "source");
  if (! sm_json_member (clip, "cells") && ! take_cells (settling, name, clip, error))
    return FALSE;
  if (! sm_json_member (clip, "durations"))
    take_durations (settling, clip);

  /* Aseprite's tags loop unless they are told not to, which few artists do. */
  run = find_run (settling->flipbook->drawings, sm_json_string (clip, "source"));
  if (! sm_json_member (clip, "loop"))
    json_object_set_boolean_member (
        clip, "loop",
        ! (run && run->plays_once) &&
            ! g_regex_match_simple (PLAYS_ONCE, name, G_REGEX_CASELESS, 0));

  return TRUE;
}

static gboolean
settle_clips (const Settling *settling, GError **error)
{
  const SmDrawings     *drawings = settling->flipbook->drawings;
  JsonObject           *clips = sm_json_object (settling->recipe, "clips");
  g_autoptr (GPtrArray) names = NULL;

  if (! clips)
    {
      clips = sm_json_add_object (settling->recipe, "clips");
      for (guint i = 0; i < MAX (drawings->runs->len, 1); i++)
        sm_json_add_object (clips,
                            drawings->runs->len > 0 ? sm_drawings_run (drawings, i)->name : WHOLE);
    }

  if (! sm_recipe_take_renames (settling->recipe, settling->before, NULL,
                                settling->flipbook->renames, error) ||
      ! sm_recipe_settle_order (settling->recipe, settling->before, error))
    return FALSE;

  names = sm_recipe_list_members (clips);
  for (guint i = 0; i < names->len; i++)
    if (! settle_clip (settling, names->pdata[i], sm_json_object (clips, names->pdata[i]), error))
      return FALSE;

  return TRUE;
}

/* Gives @blueprint its source, and returns the drawings. Art of another size is cut afresh. */
static SmDrawings *
take_source (SmBlueprint *blueprint, const SmDrawnRevision *revision, GError **error)
{
  const SmBlueprint   *base = revision->base;
  g_autoptr (SmBundle) bundle = NULL;

  /* It has done its work once the source is read. */
  if (! revision->drawings && sm_json_member (blueprint->recipe, "layers-as-frames"))
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The recipe’s “layers-as-frames” says how to read the drawings. Choose them "
                  "again with it."));
      return NULL;
    }

  json_object_remove_member (blueprint->recipe, "layers-as-frames");
  if (! revision->drawings)
    {
      g_assert (base != NULL);
      sm_blueprint_add_file (blueprint, sm_blueprint_file (base, 0));
      if (revision->previous)
        return sm_drawings_ref (revision->previous->drawings);

      return sm_stored_file_check (sm_blueprint_file (base, 0), error)
                 ? sm_drawings_load (sm_blueprint_file (base, 0)->bundle, error)
                 : NULL;
    }

  bundle = sm_drawings_store (revision->drawings, error);
  if (! bundle)
    return NULL;

  sm_blueprint_add_file (blueprint,
                         &(SmStoredFile) { (gchar *) sm_bundle_get_name (bundle),
                                           (gchar *) sm_bundle_get_checksum (bundle), bundle });
  for (gsize i = 0; base && i < G_N_ELEMENTS (grid_keys); i++)
    if (memcmp (base->measures.skin, revision->drawings->size, sizeof base->measures.skin) != 0 &&
        sm_recipes_agree (blueprint->recipe, base->recipe, grid_keys[i]))
      json_object_remove_member (blueprint->recipe, grid_keys[i]);

  return sm_drawings_ref (revision->drawings);
}

/* New drawings of the same size are likely the old ones, reworked. */
static void
keep_learned (SmBlueprint *blueprint, const SmDrawnRevision *revision, SmReport *report)
{
  const SmBlueprint *base = revision->base;
  const SmDrawings  *drawings = revision->drawings;

  if (! base || ! base->learned || ! base->body)
    return;

  if (! drawings || memcmp (base->measures.skin, drawings->size, sizeof drawings->size) == 0)
    sm_blueprint_set_learned (blueprint, base->layout, drawings ? drawings->art : base->body);
  if (drawings)
    sm_report_warn (report, _ ("The map was learned from the old drawings. Run Learn Map again."));
}

static void
report_grid (const SmFlipbook *self, gboolean was_guessed, SmReport *report)
{
  JsonObject *recipe = self->maker.blueprint->recipe;
  JsonArray  *frame = sm_json_array (recipe, "frame");
  gint        width = sm_json_int_at (frame, 0, 0), height = sm_json_int_at (frame, 1, 0);

  if (self->is_unsure)
    sm_report_warn (
        report, _ ("The frames of “%s” may be %d × %d, but that guess is unsure. Check the grid."),
        self->drawings->name, width, height);
  if (was_guessed)
    sm_report_note (report, _ ("Cells: %u, of %d × %d. Margin: %d. Spacing: %d."), self->cells->len,
                    width, height, (gint) sm_json_int (recipe, "margin", 0),
                    (gint) sm_json_int (recipe, "spacing", 0));
  if (was_guessed && sm_recipe_get_background (recipe) != SM_NO_BACKGROUND)
    sm_report_note (report, _ ("The color %s is taken for the background, and is left clear."),
                    sm_json_string (recipe, "background"));
}

static gboolean
settle (Settling *settling, const SmDrawnRevision *revision, GError **error)
{
  SmBlueprint *blueprint = settling->flipbook->maker.blueprint;
  JsonObject  *recipe = settling->recipe;

  for (gsize i = 0; i < 3; i++)
    settling->is_cut_anew |=
        revision->drawings || ! sm_recipes_agree (recipe, settling->before, grid_keys[i]);

  /* A place in a frame of another size means nothing. */
  if (! sm_json_member (recipe, "pivot") ||
      (! sm_recipes_agree (recipe, settling->before, "frame") &&
       sm_recipes_agree (recipe, settling->before, "pivot")))
    settle_pivot (settling);
  if (! sm_json_member (recipe, "style"))
    json_object_set_string_member (recipe, "style", "plain");
  sm_blueprint_settle_name (blueprint);
  if (! settle_clips (settling, error))
    return FALSE;

  sm_recipe_fill (recipe);
  sm_recipe_settle_style (recipe);
  blueprint->meshes = g_new0 (gchar *, 1);
  g_array_set_size (blueprint->lengths, sm_json_length (sm_json_array (recipe, "order")));

  /* What is suggested may be past the limits too. */
  return sm_recipe_check (recipe, error) &&
         sm_flipbook_lay_out (settling->flipbook, &blueprint->measures, error);
}

static SmFlipbook *
revise (const SmDrawnRevision *revision, SmReport *report, GError **error)
{
  const SmBlueprint      *base = revision->base;
  g_autoptr (SmBlueprint) blueprint = sm_blueprint_new (base ? base->id : NULL);
  g_autoptr (SmDrawings)  drawings = NULL;
  g_autoptr (SmFlipbook)  self = NULL;
  Settling                settling = { .before = base ? base->recipe : NULL,
                                       .art = revision->drawings ? revision->drawings->art : revision->skin };
  gboolean                is_unsure = FALSE, was_guessed;

  settling.recipe = blueprint->recipe = sm_recipe_copy (revision->recipe);
  if (sm_recipe_check (blueprint->recipe, error) &&
      sm_recipe_check_source (blueprint->recipe, TRUE, error))
    drawings = take_source (blueprint, revision, error);
  if (! drawings)
    return NULL;

  /* The skin that shows may be an outfit, which has only a few frames. */
  if (! revision->drawings && base->body)
    settling.art = base->body;
  if (settling.art->width != drawings->size[0] || settling.art->height != drawings->size[1])
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The character’s stored “%s” is damaged. Open an earlier copy of the image."),
               "skin");
      return NULL;
    }

  keep_learned (blueprint, revision, report);
  was_guessed = ! sm_json_member (blueprint->recipe, "frame");
  if (sm_recipe_settle_grid (blueprint->recipe, drawings, settling.art, &is_unsure, error))
    settling.flipbook = self = sm_flipbook_begin (blueprint, drawings, error);
  if (! self || ! settle (&settling, revision, error) ||
      ! sm_recipe_settle_for_map (blueprint->recipe, self->maker.record, settling.before, error))
    return NULL;

  /* The mark is that of the recipe as it is stored. */
  g_free (self->maker.record->source);
  self->maker.record->source = sm_blueprint_mark_source (blueprint);

  self->is_unsure =
      is_unsure || (revision->previous && revision->previous->is_unsure && ! settling.is_cut_anew);
  report_grid (self, was_guessed, report);

  return g_steal_pointer (&self);
}

SmFlipbook *
sm_flipbook_revise (const SmDrawnRevision *revision, SmReport *report, GError **error)
{
  const SmFlipbook *previous = revision->previous;
  SmDrawnRevision   next = *revision;
  SmFlipbook       *self;
  GHashTableIter    each;
  gpointer          was;

  if (! previous)
    return revise (revision, report, error);

  next.base = previous->maker.blueprint;
  next.skin = previous->drawings->art ? previous->drawings->art : revision->skin;
  self = revise (&next, report, error);
  if (! self)
    return NULL;

  /* Touch-ups know their clips by the names that the base has for them. */
  g_hash_table_iter_init (&each, self->renames);
  while (g_hash_table_iter_next (&each, NULL, &was))
    if (g_hash_table_contains (previous->renames, was))
      g_hash_table_iter_replace (&each, g_strdup (g_hash_table_lookup (previous->renames, was)));

  return self;
}
