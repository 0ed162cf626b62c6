/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/game-map.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/game-recipe.h"

/* In finished pixels. Where a texel shows in several places, those this near the first one count.
 */
#define SAME_PLACE 2

/* The part of the skin or of the character that one socket or box looks for. */
typedef struct
{
  SmRect       texels; /* empty for a whole piece */
  const gchar *piece;
  gboolean     is_box;

  /* What the cell at hand has of it, in the map's pixels from the cell's corner */
  SmRect  bounds;
  gint    first[2];
  gdouble sum[2];
  gint    count;
} Quarry;

static gboolean
check_needs_no_bones (JsonObject *recipe, const SmRecord *record, GError **error)
{
  JsonObject *sockets = sm_json_object (recipe, "sockets"),
             *boxes = sm_json_object (recipe, "boxes");
  g_autoptr (GPtrArray) socket_names = sm_recipe_list_members (sockets);
  g_autoptr (GPtrArray) box_names = sm_recipe_list_members (boxes);
  g_autoptr (GPtrArray) pieces = g_ptr_array_new ();

  for (guint i = 0; i < socket_names->len; i++)
    {
      JsonObject *socket = sm_json_object (sockets, socket_names->pdata[i]);

      if (sm_json_member (socket, "on") || sm_json_member (socket, "offset"))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The socket “%s” needs bones, and drawings have none. Give it only a "
                           "“texel”."),
                        (const gchar *) socket_names->pdata[i]);
    }

  for (guint i = 0; i < MAX (record->pieces->len, 1); i++)
    g_ptr_array_add (pieces, i > 0 ? record->pieces->pdata[i] : (gpointer) SM_BODY_PIECE);
  for (guint i = 0; i < box_names->len; i++)
    {
      const gchar      *name = box_names->pdata[i];
      const gchar      *on = sm_json_string (sm_json_object (boxes, name), "on");
      g_autofree gchar *key = g_strdup_printf ("boxes/%s/on", name);

      if (*on && ! g_ptr_array_find_with_equal_func (pieces, on, g_str_equal, NULL))
        return sm_recipe_fail_name (key, on, pieces, error);
    }

  return TRUE;
}

gboolean
sm_recipe_settle_for_map (JsonObject     *recipe,
                          const SmRecord *record,
                          JsonObject     *before,
                          GError        **error)
{
  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];
      JsonObject   *wanted = sm_json_object (sm_json_object (recipe, "clips"), clip->name);

      if (wanted && ! sm_clip_settle_events (clip, wanted, error))
        return FALSE;
    }

  if (! sm_json_object (recipe, "boxes"))
    json_object_set_string_member (
        sm_json_add_object (sm_json_add_object (recipe, "boxes"), "hurt"), "on", SM_BODY_PIECE);

  return sm_recipe_check_game_data (recipe, before, error) &&
         check_needs_no_bones (recipe, record, error);
}

/* Returns whether the pixel is covered. Its row is at hand. */
static gboolean
read_texel (const SmMaker *maker, const SmSource *map, gint x, gint y, gint texel[2])
{
  const gint *size = maker->blueprint->measures.skin;
  gfloat      rgba[4];

  sm_source_get (map, x, y, 1, rgba);
  for (gint axis = 0; axis < 2; axis++)
    texel[axis] = maker->record->addressing.encoding == SM_ENCODING_TEXEL
                      ? sm_round (255 * sm_saturate (rgba[axis]))
                      : MIN ((gint) (sm_saturate (rgba[axis]) * size[axis]), size[axis] - 1);

  return rgba[3] > 0;
}

/* Where a learned map has one, the texel of a key frame that belongs in the place of @texel. */
static void
find_origin (const SmMaker *maker, const gint texel[2], gint origin[2])
{
  gint width = maker->blueprint->measures.skin[0];
  gint index = maker->origins ? maker->origins[(gsize) texel[1] * width + texel[0]] : -1;

  origin[0] = index < 0 ? texel[0] : index % width;
  origin[1] = index < 0 ? texel[1] : index / width;
}

static gboolean
is_painted (const SmRaster *skin, const gint texel[2])
{
  gfloat rgba[4] = { 1, 1, 1, 1 };

  if (skin && texel[0] < skin->width && texel[1] < skin->height)
    sm_raster_get (skin, texel[0], texel[1], 1, rgba);

  return rgba[3] > 0;
}

/* The sockets, and then the boxes. */
static GArray *
list_quarries (JsonObject *recipe, const SmGameData *data)
{
  GArray *quarries = g_array_new (FALSE, FALSE, sizeof (Quarry));

  for (guint i = 0; i < data->sockets->len + data->boxes->len; i++)
    {
      gboolean    is_box = i >= data->sockets->len;
      JsonObject *wanted =
          sm_json_object (sm_json_object (recipe, is_box ? "boxes" : "sockets"),
                          is_box ? sm_fitting_at (data->boxes, i - data->sockets->len)->name
                                 : sm_fitting_at (data->sockets, i)->name);
      Quarry quarry = { sm_fitting_get_texels (wanted), sm_json_string (wanted, "on"), is_box };

      g_array_append_val (quarries, quarry);
    }

  return quarries;
}

static void
note_sample (Quarry *quarry, gint x, gint y, gint factor)
{
  if (quarry->count == 0)
    {
      quarry->first[0] = x;
      quarry->first[1] = y;
    }
  if (MAX (ABS (x - quarry->first[0]), ABS (y - quarry->first[1])) <= SAME_PLACE * factor)
    {
      quarry->sum[0] += x + 0.5;
      quarry->sum[1] += y + 0.5;
      quarry->count++;
    }
  sm_rect_include (&quarry->bounds, &(SmRect) { x, y, 1, 1 });
}

/* The map's rows are those of the cell, which starts at the column @left. */
static void
search_piece (const SmMaker  *maker,
              const SmPiece  *piece,
              const SmRaster *skin,
              gint            left,
              GArray         *quarries)
{
  const SmSheet *sheet = &maker->record->sheet;
  const gchar   *name = piece->number > 0 ? piece->name : SM_BODY_PIECE;
  gint           texel[2], origin[2];

  for (gint y = 0; y < sheet->frame_height; y++)
    for (gint x = 0; x < sheet->frame_width; x++)
      {
        if (! read_texel (maker, piece->surface.map, left + x, y, texel))
          continue;

        find_origin (maker, texel, origin);
        for (guint i = 0; i < quarries->len; i++)
          {
            Quarry *quarry = &g_array_index (quarries, Quarry, i);

            if ((sm_rect_holds (&quarry->texels, texel[0], texel[1]) ||
                 sm_rect_holds (&quarry->texels, origin[0], origin[1]) ||
                 g_str_equal (quarry->piece, name)) &&
                (! quarry->is_box || is_painted (skin, texel)))
              note_sample (quarry, x, y, MAX (sheet->supersample, 1));
          }
      }
}

static void
take_findings (const SmMaker *maker, GArray *quarries, gint cell, SmGameData *data)
{
  const gint *pivot = maker->blueprint->measures.pivot;
  gdouble     factor = MAX (maker->record->sheet.supersample, 1);

  for (guint i = 0; i < quarries->len; i++)
    {
      Quarry       *quarry = &g_array_index (quarries, Quarry, i);
      const SmRect *found = &quarry->bounds;

      if (quarry->count > 0 && i < data->sockets->len)
        *sm_game_data_socket (data, cell, i) =
            (SmSocket) { TRUE, TRUE, quarry->sum[0] / quarry->count / factor - pivot[0],
                         quarry->sum[1] / quarry->count / factor - pivot[1] };
      else if (quarry->count > 0)
        *sm_game_data_box (data, cell, i - data->sockets->len) =
            sm_rect_around (found->x / factor - pivot[0], found->y / factor - pivot[1],
                            (found->x + found->width) / factor - pivot[0],
                            (found->y + found->height) / factor - pivot[1]);

      *quarry = (Quarry) { quarry->texels, quarry->piece, quarry->is_box };
    }
}

/* The row of cells that holds @cell, with its maps at hand. */
static SmPasses *
open_row (const SmCharacter *character, gint cell, GError **error)
{
  const SmSheet       *sheet = &character->record->sheet;
  gint                 row = cell / (sheet->width / sheet->frame_width);
  SmRect               area = { 0, row * sheet->frame_height, sheet->width, sheet->frame_height };
  g_autoptr (SmPasses) passes = sm_character_open (character, &area, NULL, error);

  for (guint i = 0; passes && i < passes->pieces->len; i++)
    {
      SmSource *map = sm_passes_piece (passes, i)->surface.map;

      if (map && ! sm_source_fetch (map, 0, area.height, error))
        return NULL;
    }

  return g_steal_pointer (&passes);
}

/* A box that waits for an event also covers where it was in the frame before. */
static void
sweep_boxes (SmGameData *data, const SmClip *clip, gint direction)
{
  gint first = clip->first_cells[direction], last = sm_clip_last_cell (clip, direction);

  for (guint i = 0; i < data->boxes->len && first <= last; i++)
    {
      SmRect before = clip->loop ? *sm_game_data_box (data, last, i) : (SmRect) { 0 };

      for (gint cell = first; sm_fitting_at (data->boxes, i)->during && cell <= last; cell++)
        {
          SmRect *box = sm_game_data_box (data, cell, i), own = *box;

          if (sm_game_data_wants_box (data, cell, i))
            sm_rect_include (box, &before);
          else
            *box = (SmRect) { 0 };
          before = own;
        }
    }
}

static gboolean
search_run (const SmCharacter   *character,
            const SmClip        *clip,
            gint                 direction,
            const SmGameRequest *request,
            SmGameData          *data,
            GError             **error)
{
  const SmMaker       *maker = character->maker;
  gint                 width = maker->record->sheet.frame_width;
  gint                 columns = maker->record->sheet.width / width;
  g_autoptr (GArray)   quarries = list_quarries (maker->blueprint->recipe, data);
  g_autoptr (SmPasses) row = NULL;

  for (gint cell = clip->first_cells[direction]; sm_clip_holds (clip, direction, cell); cell++)
    {
      if (! row || cell % columns == 0)
        {
          g_clear_pointer (&row, sm_passes_free);
          row = open_row (character, cell, error);
        }
      if (! row)
        return FALSE;

      for (guint i = 0; i < row->pieces->len; i++)
        {
          const SmPiece *piece = sm_passes_piece (row, i);

          if (piece->surface.map && (request->all_gear || ! piece->hidden))
            search_piece (maker, piece, request->skin, cell % columns * width, quarries);
        }
      take_findings (maker, quarries, cell, data);
    }
  sweep_boxes (data, clip, direction);

  return TRUE;
}

SmGameData *
sm_map_new_game_data (SmMaker             *maker,
                      const SmGameRequest *request,
                      const SmProgress    *progress,
                      GError             **error)
{
  const SmRecord         *record = maker->record;
  g_autoptr (SmGameData)  data = sm_game_data_new (maker->blueprint->recipe, record, error);
  g_autoptr (SmCharacter) character = maker->new_character (maker, request->all_gear);

  for (guint i = 0; data && data->sockets->len + data->boxes->len > 0 && i < record->clips->len;
       i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      if (request->clip && ! g_str_equal (clip->name, request->clip->name))
        continue;

      for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
        if (! sm_progress_step (progress, (gdouble) i / record->clips->len, error) ||
            ! search_run (character, clip, direction, request, data, error))
          return NULL;
    }

  return g_steal_pointer (&data);
}

gboolean
sm_map_find_texel (SmMaker *maker, gint cell, gdouble x, gdouble y, gint texel[2], GError **error)
{
  const SmSheet          *sheet = &maker->record->sheet;
  const gint             *pivot = maker->blueprint->measures.pivot;
  gint                    factor = MAX (sheet->supersample, 1);
  gint                    column = floor ((x + pivot[0]) * factor);
  gint                    line = floor ((y + pivot[1]) * factor);
  g_autoptr (SmCharacter) character = maker->new_character (maker, FALSE);
  g_autoptr (SmPasses)    row = open_row (character, cell, error);
  gint64                  nearest = -1;

  texel[0] = texel[1] = -1;
  if (! row ||
      ! sm_rect_holds (&(SmRect) { 0, 0, sheet->frame_width, sheet->frame_height }, column, line))
    return row != NULL;

  column += cell % (sheet->width / sheet->frame_width) * sheet->frame_width;
  for (guint i = 0; i < row->pieces->len; i++)
    {
      const SmPiece   *piece = sm_passes_piece (row, i);
      const SmSurface *surface = &piece->surface;
      gint             own[2];

      if (piece->hidden || ! surface->map || ! read_texel (maker, surface->map, column, line, own))
        continue;
      if (surface->depth && ! sm_source_fetch (surface->depth, line, line + 1, error))
        return FALSE;

      if (sm_depth_at (surface->depth, column, line) >= nearest)
        {
          nearest = sm_depth_at (surface->depth, column, line);
          find_origin (maker, own, texel);
        }
    }

  return TRUE;
}
