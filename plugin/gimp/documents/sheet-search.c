/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Searches an image for the layers of a sheet. */

#include "plugin/gimp/documents/sheet-layers.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/renumber.h"
#include "core/lookup/plan/lookup.h"
#include "plugin/gimp/documents/frames.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/gimp/documents/character-layers.h"

/* A layer, or a group of frames, that says whose pass it is. */
typedef struct
{
  GimpDrawable *layer;
  gint          piece;
  SmPass        pass;
} Tagged;

typedef struct
{
  SmSheetLayers *layers;
  SmRecord      *record;
  GArray        *tagged; /* all that lie in the character's group */
  SmReport      *report;

  /* Where one frame of an animation is taken alone: which, and of how many. */
  guint position;
  guint length;

  gboolean by_cell; /* every frame says which it is */
} Search;

/* From the bottom, where an animation starts. A layer that is no group gives itself. */
static GPtrArray *
list_children (GimpDrawable *layer)
{
  g_autofree GimpItem **children =
      GIMP_IS_GROUP_LAYER (layer) ? gimp_item_get_children (GIMP_ITEM (layer)) : NULL;
  GPtrArray *list = g_ptr_array_new ();

  for (gint i = 0; children && children[i]; i++)
    g_ptr_array_insert (list, 0, children[i]);
  if (list->len == 0)
    g_ptr_array_add (list, layer);

  return list;
}

/* Puts the frames of each run together, wherever their layers were dragged. */
static void
sort_frames (Search *search)
{
  SmSheetLayers        *layers = search->layers;
  g_autoptr (GPtrArray) stacked = g_ptr_array_copy (layers->frames, NULL, NULL);
  g_autofree gint      *cells = g_new (gint, stacked->len);
  g_autofree guint     *order = NULL;
  guint                 known = 0;

  for (guint i = 0; i < stacked->len; i++)
    {
      cells[i] = sm_layer_get_cell (stacked->pdata[i]);
      known += cells[i] >= 0;
    }
  if (known == 0)
    return;

  search->by_cell = known == stacked->len;
  order = sm_record_group_frames (search->record, cells, stacked->len);
  layers->cells = g_array_new (FALSE, FALSE, sizeof (gint));
  for (guint i = 0; i < stacked->len; i++)
    {
      layers->frames->pdata[i] = stacked->pdata[order[i]];
      g_array_append_val (layers->cells, cells[order[i]]);
    }
}

/* For each frame, the one of the @children that has its cell; or NULL if one has none. Copies of a
 * frame take the copies in turn. */
static GPtrArray *
match_cells (const GArray *cells, const GPtrArray *children)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  g_autoptr (GPtrArray) matched = g_ptr_array_new ();

  for (guint i = 0; i < children->len; i++)
    {
      gpointer cell = GINT_TO_POINTER (sm_layer_get_cell (children->pdata[i]));

      if (! g_hash_table_contains (waiting, cell))
        g_hash_table_insert (waiting, cell, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (waiting, cell), children->pdata[i]);
    }

  for (guint i = 0; i < cells->len; i++)
    {
      GQueue *copies =
          g_hash_table_lookup (waiting, GINT_TO_POINTER (g_array_index (cells, gint, i)));

      if (! copies)
        return NULL;
      g_ptr_array_add (matched,
                       copies->length > 1 ? g_queue_pop_head (copies) : g_queue_peek_head (copies));
    }

  return g_steal_pointer (&matched);
}

/* A group with a layer for each frame serves them one by one, and anything else serves all. A
 * @rendered pass with another number of frames is of no use. */
static GPtrArray *
deal_out (const Search *search, GimpDrawable *pass, gboolean rendered)
{
  guint                 count = search->layers->frames->len;
  g_autoptr (GPtrArray) children = list_children (pass);
  gboolean              dealt = children->len == search->length;
  GPtrArray *list = search->by_cell ? match_cells (search->layers->cells, children) : NULL;

  if (list)
    return list;

  /* Frames that say which they are must not be taken for others. */
  dealt &= ! search->by_cell || sm_layer_get_cell (children->pdata[0]) < 0;
  if (rendered && ! dealt && search->length > 0)
    {
      g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (pass));

      sm_report_warn (search->report,
                      _ ("“%s” was left out, because it does not have the same frames as the map. "
                         "Add or delete "
                         "the same frames in both."),
                      name);
      return NULL;
    }

  list = g_ptr_array_new ();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (list, dealt ? children->pdata[search->position + i] : pass);

  return list;
}

static void
collect_tagged (Search *search, GimpItem *group)
{
  g_autofree GimpItem **items = gimp_item_get_children (group);

  for (gint i = 0; items && items[i]; i++)
    {
      Tagged tagged = { .layer = GIMP_DRAWABLE (items[i]) };

      if (sm_drawable_get_pass (tagged.layer, &tagged.piece, &tagged.pass))
        {
          g_array_prepend_val (search->tagged, tagged);
        }
      else if (GIMP_IS_GROUP_LAYER (items[i]))
        {
          collect_tagged (search, items[i]);
        }
      else
        {
          g_autofree gchar *name = gimp_item_get_name (items[i]);

          sm_report_note (search->report,
                          _ ("“%s” is not a piece of the character, and was skipped."), name);
        }
    }
}

static GimpDrawable *
find_pass (const Search *search, gint piece, SmPass pass)
{
  const SmSheetLayers *layers = search->layers;

  if (! (search->record->passes & 1u << pass))
    return NULL;

  for (guint i = 0; i < search->tagged->len; i++)
    {
      const Tagged *tagged = &g_array_index (search->tagged, Tagged, i);

      if (tagged->piece == piece && tagged->pass == pass)
        return tagged->layer;
    }

  return sm_drawable_find_pass (layers->gear_group ? layers->gear_group : layers->frames->pdata[0],
                                search->record, piece, pass);
}

/* Takes @maps. */
static SmPieceLayers *
add_piece (const Search *search, GimpDrawable *layer, gint number, GPtrArray *maps, gboolean lit)
{
  SmPieceLayers *piece = g_new0 (SmPieceLayers, 1);

  piece->name = gimp_item_get_name (GIMP_ITEM (layer));
  piece->number = number;
  piece->passes[SM_PASS_MAP] = maps;
  g_ptr_array_add (search->layers->pieces, piece);

  for (SmPass pass = SM_PASS_MAP + 1; pass < SM_N_PASSES; pass++)
    {
      GimpDrawable *found =
          pass != SM_PASS_SHADING || lit ? find_pass (search, number, pass) : NULL;

      piece->passes[pass] = found ? deal_out (search, found, TRUE) : NULL;
    }

  return piece;
}

static void
find_plain (Search *search, GimpDrawable *skin, GimpDrawable *shading)
{
  SmSheetLayers        *layers = search->layers;
  g_autoptr (GPtrArray) all = NULL;

  layers->frames = layers->each_layer ? sm_frames_list (layers->map, skin, shading, search->report)
                                      : g_ptr_array_new ();
  if (! layers->each_layer)
    g_ptr_array_add (layers->frames, layers->map);

  search->record = sm_drawable_peek_record (layers->frames->pdata[0]);
  sort_frames (search);
  if (layers->each_layer)
    {
      search->length = layers->frames->len;
    }
  else if (search->record->sheet.frame_count == 1 && (search->record->passes || shading))
    {
      all = sm_frames_list (layers->map, skin, shading, NULL);
      if (g_ptr_array_find (all, layers->map, &search->position) && all->len > 1)
        search->length = all->len;
    }

  add_piece (search, layers->map, 0, g_ptr_array_copy (layers->frames, NULL, NULL), FALSE);
}

static gint
compare_pieces (gconstpointer a, gconstpointer b)
{
  return ((const Tagged *) a)->piece - ((const Tagged *) b)->piece;
}

/* If the user chooses one of the map's own shading layers, each piece gets its own shading. */
static gboolean
is_own_shading (const Search *search, GimpDrawable *shading)
{
  for (guint i = 0; shading && i < search->tagged->len; i++)
    {
      const Tagged *tagged = &g_array_index (search->tagged, Tagged, i);

      if (tagged->pass == SM_PASS_SHADING && sm_item_holds (shading, tagged->layer))
        return TRUE;
    }

  return shading && shading == find_pass (search, 0, SM_PASS_SHADING);
}

/* A copy of a piece's layer is one more piece, with the passes of the original. */
static void
add_gear (Search *search, const Tagged *tagged, gboolean lit)
{
  SmSheetLayers *layers = search->layers;
  gboolean       alone = layers->map != layers->gear_group;
  SmPieceLayers *piece;
  GPtrArray     *maps;

  if (! layers->frames)
    {
      layers->frames = list_children (tagged->layer);
      layers->each_layer = GIMP_IS_GROUP_LAYER (tagged->layer);
      layers->witness = sm_pass_find_witness (tagged->layer);
      search->length = layers->each_layer ? layers->frames->len : 0;
      sort_frames (search);
      if (tagged->piece != 0)
        sm_report_warn (search->report,
                        _ ("The character has lost its piece “%s”, by which Skinmap tells how the "
                           "map was edited. "
                           "Undo that, and turn the piece off with its eye icon."),
                        (const gchar *) search->record->pieces->pdata[0]);
    }

  maps = deal_out (search, tagged->layer, TRUE);
  if (! maps)
    return;

  piece = add_piece (search, tagged->layer, tagged->piece, maps, lit);
  piece->eye = alone ? NULL : tagged->layer;
  piece->hidden = alone && ! sm_item_holds (layers->map, tagged->layer) &&
                  ! sm_item_holds (tagged->layer, layers->map);
  if (! piece->passes[SM_PASS_DEPTH])
    sm_report_warn (
        search->report,
        _ ("“%s” has lost its depth layer, so it is drawn in front of the other pieces. "
           "Render the model again."),
        piece->name);
}

/* Whoever deletes a pass of every piece wants none. */
static void
warn_of_lost_passes (const SmSheetLayers *layers, SmReport *report)
{
  for (SmPass pass = SM_PASS_NORMALS; pass < SM_N_PASSES; pass++)
    {
      gboolean any = FALSE;

      for (guint i = 0; i < layers->pieces->len; i++)
        any |= sm_sheet_layers_piece (layers, i)->passes[pass] != NULL;

      for (guint i = 0; any && i < layers->pieces->len; i++)
        if (! sm_sheet_layers_piece (layers, i)->passes[pass])
          sm_report_warn (report,
                          _ ("“%s” has lost its layer “%s”, which the other pieces have. Undo "
                             "that, or render the model again."),
                          sm_sheet_layers_piece (layers, i)->name, sm_pass_label (pass));
    }
}

/* Returns whether @shading was dealt with. */
static gboolean
find_gear (Search *search, GimpDrawable *shading)
{
  gboolean lit;

  search->record = sm_drawable_peek_record (search->layers->gear_group);
  collect_tagged (search, GIMP_ITEM (search->layers->gear_group));
  g_array_sort (search->tagged, compare_pieces);
  lit = is_own_shading (search, shading);

  for (guint i = 0; i < search->tagged->len; i++)
    if (g_array_index (search->tagged, Tagged, i).pass == SM_PASS_MAP)
      add_gear (search, &g_array_index (search->tagged, Tagged, i), lit);
  sm_sheet_layers_update_outfit (search->layers);
  warn_of_lost_passes (search->layers, search->report);

  return lit;
}

static void
warn_of_misreading (GimpDrawable *map, SmReport *report)
{
  gboolean filtered = GIMP_IS_LAYER (map) && sm_drawable_has_filters (map);

  /* GIMP 3.2's type, which 3.0's headers lack. */
  gboolean          linked = g_str_equal (G_OBJECT_TYPE_NAME (map), "GimpLinkLayer");
  g_autofree gchar *name = filtered || linked ? gimp_item_get_name (GIMP_ITEM (map)) : NULL;

  if (filtered)
    sm_report_warn (report,
                    _ ("The filters on the map “%s” were ignored. Merge them if they are meant to "
                       "change it, or put them on the skin."),
                    name);
  if (linked)
    sm_report_warn (
        report,
        _ ("The map “%s” is a link layer, which GIMP converts to this image’s precision "
           "and profile. Open its file as an image of its own."),
        name);
}

/* A group has a layer for each frame, the first at the bottom. */
static gboolean
add_normals (SmSheetLayers *layers, GimpDrawable *normals, GError **error)
{
  GPtrArray **list = &sm_sheet_layers_piece (layers, 0)->passes[SM_PASS_NORMALS];
  gboolean    fits;

  g_clear_pointer (list, g_ptr_array_unref);
  *list = layers->each_layer ? list_children (normals) : g_ptr_array_new ();
  if (! layers->each_layer)
    g_ptr_array_add (*list, normals);
  layers->named_normals = TRUE;
  fits = (*list)->len == layers->frames->len && ! layers->gear_group;
  for (guint i = 0; fits && i < (*list)->len; i++)
    {
      GimpDrawable *frame = (*list)->pdata[i];
      SmRect own = sm_drawable_bounds (frame), map = sm_drawable_bounds (layers->frames->pdata[i]);

      fits = own.width == map.width && own.height == map.height && ! gimp_drawable_is_gray (frame);
    }
  if (fits)
    return TRUE;

  sm_fail (
      error, SM_ERROR_INPUT,
      _ ("These normals do not fit the map. They must be in color and of its size, with a "
         "layer in a group for each of its layers. A character with gear takes only its own."));

  return sm_drawable_prefix_error (normals, error);
}

void
sm_picked_take_all_frames (SmPicked *picked, SmReport *report)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (picked->map));
  SmFramesKind      kind =
      sm_drawable_find_gear_group (picked->map) || sm_drawable_find_character (picked->map)
               ? SM_FRAMES_NOT_LAYERS
           : picked->each_layer ? SM_FRAMES_LAYERS
                                : sm_frames_are_layers (picked->map, picked->skin, picked->shading);

  picked->each_layer = kind == SM_FRAMES_LAYERS;
  if (kind == SM_FRAMES_MAYBE_LAYERS)
    sm_report_warn (report,
                    _ ("Only “%s” was used. If the maps beside it are more frames, turn on “Each "
                       "layer is a frame”."),
                    name);
}

SmSheetLayers *
sm_sheet_layers_find (const SmPicked *picked, SmReport *report, GError **error)
{
  GimpDrawable             *map = picked->map, *shading = picked->shading;
  g_autofree gchar         *name = gimp_item_get_name (GIMP_ITEM (map));
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_new (map);
  g_autoptr (GArray)        tagged = g_array_new (FALSE, FALSE, sizeof (Tagged));
  Search                    search = { .layers = layers, .tagged = tagged, .report = report };
  gboolean                  lit = FALSE;

  layers->gear_group = sm_drawable_find_gear_group (map);
  layers->each_layer = picked->each_layer;
  if (gimp_drawable_is_gray (map))
    {
      sm_fail_gray_map (name, error);
      return NULL;
    }

  if (layers->gear_group)
    lit = find_gear (&search, shading);
  else
    find_plain (&search, picked->skin, shading);
  sm_record_unref (search.record);

  if (layers->pieces->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("All the pieces of “%s” have been deleted or moved out of it. Undo that, or "
                  "render the model again."),
               name);
      return NULL;
    }

  layers->one_shading = shading && ! lit;
  if (layers->one_shading)
    sm_sheet_layers_piece (layers, 0)->passes[SM_PASS_SHADING] = deal_out (&search, shading, FALSE);

  if (picked->normals && sm_drawable_exists (picked->normals) &&
      ! add_normals (layers, picked->normals, error))
    return NULL;

  warn_of_misreading (map, report);
  for (guint i = 0; report && i < layers->pieces->len; i++)
    if (sm_sheet_layers_piece (layers, i)->eye)
      warn_of_misreading (sm_sheet_layers_piece (layers, i)->eye, report);
  for (guint i = 0; report && layers->each_layer && i < layers->frames->len; i++)
    warn_of_misreading (layers->frames->pdata[i], report);

  return g_steal_pointer (&layers);
}
