/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/drawn/flipbook.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/game-map.h"

#define N_DIRECTIONS 8
#define MAX_COLUMNS  32

/* The most texels along a side that an 8-bit map can tell apart. */
#define MAX_EIGHT_BIT_SIDE 256

/* By their yaw, in steps of 45 degrees. */
static const gchar *const compass[N_DIRECTIONS] = { "s", "sw", "w", "nw", "n", "ne", "e", "se" };

/* The cells of one clip in one direction. */
typedef struct
{
  JsonArray *cells; /* NULL if the clip lacks that direction */
  gboolean   mirrored;
} Run;

static void
clear_flipbook (gpointer data)
{
  SmFlipbook *flipbook = data;

  g_clear_pointer (&flipbook->maker.record, sm_record_unref);
  sm_blueprint_unref (flipbook->maker.blueprint);
  sm_drawings_unref (flipbook->drawings);
  g_clear_pointer (&flipbook->cells, g_array_unref);
  g_clear_pointer (&flipbook->outfit_map, sm_outfit_map_free);
  g_clear_pointer (&flipbook->body, sm_raster_unref);
  g_array_unref (flipbook->leaves);
  g_hash_table_unref (flipbook->renames);
}

static SmDepth
get_depth (const SmFlipbook *flipbook)
{
  return MAX (flipbook->drawings->size[0], flipbook->drawings->size[1]) <= MAX_EIGHT_BIT_SIDE
             ? SM_DEPTH_U8
             : SM_DEPTH_U16;
}

static guint16
scale_texel (gint texel, gint side)
{
  return lround ((texel + 0.5) / side * G_MAXUINT16);
}

static void
draw_leaf (const SmFlipbook *flipbook, const SmLeaf *leaf, SmRaster *map, gint left, gint top)
{
  const gint *size = flipbook->drawings->size;

  for (gint y = 0; y < leaf->source.height; y++)
    for (gint x = 0; x < leaf->source.width; x++)
      {
        gint column = leaf->source.x + (leaf->mirrored ? leaf->source.width - 1 - x : x),
             row = leaf->source.y + y;
        gpointer pixel = sm_raster_at (map, left + leaf->x + x, top + leaf->y + y);

        if (map->depth == SM_DEPTH_U8)
          memcpy (pixel, (const guint8[]) { column, row, G_MAXUINT8, G_MAXUINT8 }, 4);
        else
          memcpy (pixel,
                  (const guint16[]) { scale_texel (column, size[0]), scale_texel (row, size[1]),
                                      G_MAXUINT16, G_MAXUINT16 },
                  8);
      }
}

static SmPasses *
list_pieces (const SmFlipbook *flipbook)
{
  SmPasses *passes =
      sm_passes_new (sm_blueprint_get_name (flipbook->maker.blueprint), flipbook->maker.record);

  sm_passes_add (passes, passes->name);

  return passes;
}

static SmPasses *
open_area (gpointer data, const SmRect *area, const SmProgress *progress, GError **error)
{
  const SmFlipbook    *flipbook = data;
  const SmMeasures    *measures = &flipbook->maker.blueprint->measures;
  g_autoptr (SmRaster) map =
      sm_raster_new (measures->sheet[0], area->height, get_depth (flipbook), error);
  gint      end = sm_measures_find_cell (measures, 0, area->y + area->height);
  SmPasses *passes;

  if (! map)
    return NULL;

  for (gint i = sm_measures_find_cell (measures, 0, area->y);
       i < MIN (end, (gint) flipbook->leaves->len); i++)
    {
      SmRect cell = sm_measures_get_cell (measures, i);

      draw_leaf (flipbook, &g_array_index (flipbook->leaves, SmLeaf, i), map, cell.x,
                 cell.y - area->y);
    }

  passes = list_pieces (flipbook);
  sm_passes_piece (passes, 0)->surface.map = sm_source_new_for_raster (map);

  return passes;
}

static SmCharacter *
new_specimen (SmMaker *maker, GError **error)
{
  const SmFlipbook    *flipbook = (SmFlipbook *) maker;
  const gint          *sheet = maker->blueprint->measures.sheet;
  g_autoptr (SmPasses) pieces = list_pieces (flipbook);

  return sm_character_new (
      pieces, &(SmRect) { 0, 0, sheet[0], sheet[1] }, get_depth (flipbook),
      (SmFrameSource) { open_area, sm_maker_ref (maker), (GDestroyNotify) sm_maker_unref });
}

static SmCharacter *
new_character (SmMaker *maker, gboolean all_gear)
{
  SmCharacter *character = new_specimen (maker, NULL);

  character->maker = sm_maker_ref (maker);

  return character;
}

SmFlipbook *
sm_flipbook_begin (SmBlueprint *blueprint, SmDrawings *drawings, GError **error)
{
  g_autoptr (SmFlipbook) flipbook = g_atomic_rc_box_new (SmFlipbook);

  *flipbook = (SmFlipbook) {
    .maker = { .blueprint = sm_blueprint_ref (blueprint),
               .new_character = new_character,
               .new_specimen = new_specimen,
               .follow_touch_ups = sm_flipbook_follow_touch_ups,
               .new_game_data = sm_map_new_game_data,
               .clear = clear_flipbook },
    .drawings = sm_drawings_ref (drawings),
    .cells = sm_drawings_cut (drawings, blueprint->recipe, error),
    .leaves = g_array_new (FALSE, TRUE, sizeof (SmLeaf)),
    .renames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };

  return flipbook->cells && sm_flipbook_prepare_skins (flipbook, error)
             ? g_steal_pointer (&flipbook)
             : NULL;
}

SmRect
sm_flipbook_measure_frame (const SmFlipbook *flipbook)
{
  SmRect frame = { 0 };

  for (guint i = 0; i < flipbook->cells->len; i++)
    {
      frame.width = MAX (frame.width, g_array_index (flipbook->cells, SmDrawnCell, i).place.width);
      frame.height =
          MAX (frame.height, g_array_index (flipbook->cells, SmDrawnCell, i).place.height);
    }

  return frame;
}

/* A clip with one list of cells looks the same from every side. */
static Run
find_run (JsonObject *clip, gint direction)
{
  const gchar *original = sm_json_string (sm_json_object (clip, "mirror"), compass[direction]);
  JsonArray   *only = sm_json_array (clip, "cells");

  return (Run) { only ? only
                      : sm_json_array (sm_json_object (clip, "cells"),
                                       *original ? original : compass[direction]),
                 *original != '\0' };
}

/* The directions that any clip names, as a bit for each. Sets whether any is mirrored. */
static guint
find_directions (JsonObject *clips, gboolean *mirrors)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  guint                 found = 0;

  for (guint i = 0; i < names->len; i++)
    for (gint direction = 0; direction < N_DIRECTIONS; direction++)
      {
        JsonObject  *clip = sm_json_object (clips, names->pdata[i]);
        const gchar *original =
            sm_json_string (sm_json_object (clip, "mirror"), compass[direction]);

        if (*original || sm_json_member (sm_json_object (clip, "cells"), compass[direction]))
          found |= 1u << direction;
        for (gint other = 0; *original && other < N_DIRECTIONS; other++)
          found |= (guint) g_str_equal (original, compass[other]) << other;
        *mirrors |= *original != '\0';
      }

  return found ? found : 1;
}

/* A mirrored frame turns about the pivot, so the cell reaches as far from that on both sides. */
static void
measure_cell (SmMeasures *measures, const SmFlipbook *flipbook, gboolean mirrors)
{
  JsonArray *pivot = sm_json_array (flipbook->maker.blueprint->recipe, "pivot");
  SmRect     frame = sm_flipbook_measure_frame (flipbook);
  gint       x = CLAMP (sm_json_int_at (pivot, 0, 0), 0, frame.width);
  gboolean   widens = mirrors && ABS (2 * x - frame.width) > 1;

  *measures =
      (SmMeasures) { .scale = 1,
                     .cell = { widens ? 2 * MAX (x, frame.width - x) : frame.width, frame.height },
                     .pivot = { widens ? MAX (x, frame.width - x) : x,
                                CLAMP (sm_json_int_at (pivot, 1, 0), 0, frame.height) },
                     .skin = { flipbook->drawings->size[0], flipbook->drawings->size[1] } };
}

static gboolean
add_leaves (SmFlipbook       *flipbook,
            const gchar      *name,
            Run               run,
            const SmMeasures *measures,
            GError          **error)
{
  SmRect frame = sm_flipbook_measure_frame (flipbook);
  gint   left =
      measures->pivot[0] -
      CLAMP (sm_json_int_at (sm_json_array (flipbook->maker.blueprint->recipe, "pivot"), 0, 0), 0,
             frame.width);

  for (guint i = 0; i < sm_json_length (run.cells); i++)
    {
      gint64 number = sm_json_int_at (run.cells, i, -1);
      SmLeaf leaf = { .mirrored = run.mirrored };

      if (number < 0 || number >= flipbook->cells->len)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The recipe’s “clips/%s/cells” has %d, but the cells go from 0 to %u. "
                           "Check it, and the size of the frame."),
                        name, (gint) number, flipbook->cells->len - 1);

      leaf.source = g_array_index (flipbook->cells, SmDrawnCell, number).place;
      leaf.x = left + (frame.width - leaf.source.width) / 2;
      leaf.x = leaf.mirrored ? measures->cell[0] - leaf.x - leaf.source.width : leaf.x;
      leaf.y = frame.height - leaf.source.height;
      g_array_append_val (flipbook->leaves, leaf);
    }

  return TRUE;
}

static gboolean
set_timing (SmClip *clip, JsonObject *wanted, GError **error)
{
  JsonArray       *given = sm_json_array (wanted, "durations");
  g_autofree gint *durations = g_new0 (gint, clip->frame_count);
  gboolean         are_equal = TRUE;

  if (given && (gint) sm_json_length (given) != clip->frame_count)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The recipe’s “clips/%s/durations” has %u entries. Give one for each of the "
                       "clip’s %d frames."),
                    clip->name, sm_json_length (given), clip->frame_count);

  for (gint i = 0; i < clip->frame_count; i++)
    {
      gdouble milliseconds =
          sm_json_int_at (given, i, SM_USUAL_MILLISECONDS) / sm_json_number (wanted, "speed", 1);

      durations[i] = CLAMP (round (milliseconds), 1, SM_MAX_MILLISECONDS);
      are_equal &= durations[i] == durations[0];
    }

  if (are_equal)
    clip->fps = 1000.0 / durations[0];
  else
    sm_clip_set_durations (clip, durations);

  return TRUE;
}

static gint
count_frames (JsonObject *clip)
{
  guint most = 0;

  for (gint direction = 0; direction < N_DIRECTIONS; direction++)
    most = MAX (most, sm_json_length (find_run (clip, direction).cells));

  return most;
}

static gboolean
add_clip (SmFlipbook       *flipbook,
          const gchar      *name,
          guint             directions,
          gint              columns,
          const SmMeasures *measures,
          GError          **error)
{
  JsonObject *wanted =
      sm_json_object (sm_json_object (flipbook->maker.blueprint->recipe, "clips"), name);
  SmClip *clip;

  if (count_frames (wanted) == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The clip “%s” has no “cells”. Give it at least one."), name);

  clip = sm_record_add_clip (flipbook->maker.record, name, 1,
                             sm_json_boolean (wanted, "loop", TRUE), count_frames (wanted), 0, 0);
  for (gint direction = 0, index = 0; direction < N_DIRECTIONS; direction++)
    {
      Run run = find_run (wanted, direction);

      if (! (directions & 1u << direction))
        continue;
      if (run.mirrored && ! run.cells)
        return sm_fail (
            error, SM_ERROR_INPUT,
            _ ("The clip “%s” mirrors “%s” from a direction that has no “cells”. Give it some."),
            name, compass[direction]);

      /* Each run starts a row. */
      if (run.cells)
        g_array_set_size (flipbook->leaves,
                          (flipbook->leaves->len + columns - 1) / columns * columns);
      clip->first_cells[index] = run.cells ? flipbook->leaves->len : 0;
      clip->missing[index++] = clip->frame_count - sm_json_length (run.cells);
      if (! add_leaves (flipbook, name, run, measures, error))
        return FALSE;
      if (flipbook->leaves->len > SM_MAX_DRAWN_CELLS ||
          (gint64) flipbook->leaves->len * measures->cell[0] * measures->cell[1] >
              SM_DRAWINGS_MAX_PIXELS)
        return sm_fail (
            error, SM_ERROR_LIMIT,
            _ ("The clips have more than %d frames or %d million pixels. Leave some out."),
            SM_MAX_DRAWN_CELLS, SM_DRAWINGS_MAX_PIXELS >> 20);
    }

  return set_timing (clip, wanted, error);
}

/* A lone run keeps the rows of the sheet that it was drawn on. */
static gint
choose_columns (const SmFlipbook *flipbook, guint directions)
{
  JsonObject           *clips = sm_json_object (flipbook->maker.blueprint->recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  const SmDrawnCell    *cells = &g_array_index (flipbook->cells, SmDrawnCell, 0);
  gint                  longest = 1, in_row = 1;

  for (guint i = 0; i < names->len; i++)
    longest = MAX (longest, count_frames (sm_json_object (clips, names->pdata[i])));
  while (in_row < (gint) flipbook->cells->len && cells[in_row].place.y == cells[0].place.y)
    in_row++;

  return MIN (longest, names->len == 1 && (directions & (directions - 1)) == 0 && in_row > 1
                           ? in_row
                           : MAX_COLUMNS);
}

static void
describe (SmRecord *record, const SmFlipbook *flipbook, const SmMeasures *measures)
{
  record->sheet = (SmSheet) { measures->sheet[0],
                              measures->sheet[1],
                              measures->cell[0],
                              measures->cell[1],
                              flipbook->leaves->len,
                              1,
                              ((const SmClip *) record->clips->pdata[0])->fps,
                              get_depth (flipbook) != SM_DEPTH_U8 };
  record->addressing =
      (SmAddressing) { record->sheet.scaled ? SM_ENCODING_SCALED : SM_ENCODING_TEXEL,
                       { measures->skin[0], measures->skin[1] },
                       TRUE,
                       TRUE };
  record->has_pivot = TRUE;
  record->pivot_x = measures->pivot[0];
  record->pivot_y = measures->pivot[1];
  record->source = sm_blueprint_mark_source (flipbook->maker.blueprint);
}

gboolean
sm_flipbook_lay_out (SmFlipbook *flipbook, SmMeasures *measures, GError **error)
{
  JsonObject    *recipe = flipbook->maker.blueprint->recipe;
  g_auto (GStrv) order = sm_recipe_get_names (recipe, "order");
  gboolean       mirrors = FALSE;
  guint          directions = find_directions (sm_json_object (recipe, "clips"), &mirrors);
  gint           columns = choose_columns (flipbook, directions);

  measure_cell (measures, flipbook, mirrors);
  if (MAX (measures->cell[0], measures->cell[1]) > SM_MAX_CELL_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The frames of “%s” would be more than %d pixels wide or high. Give the "
                       "size of a “frame”."),
                    flipbook->drawings->name, SM_MAX_CELL_SIDE);

  flipbook->maker.record = sm_record_new (NULL);
  for (gint direction = 0; direction < N_DIRECTIONS; direction++)
    if (directions & 1u << direction)
      g_array_append_vals (flipbook->maker.record->yaws,
                           &(gdouble) { 360.0 / N_DIRECTIONS * direction }, 1);
  for (gint i = 0; order[i]; i++)
    if (! add_clip (flipbook, order[i], directions, columns, measures, error))
      return FALSE;

  measures->sheet[0] = columns * measures->cell[0];
  measures->sheet[1] = (flipbook->leaves->len + columns - 1) / columns * measures->cell[1];
  describe (flipbook->maker.record, flipbook, measures);

  return TRUE;
}

SmFlipbook *
sm_flipbook_open (SmBlueprint *blueprint, GError **error)
{
  const SmStoredFile    *source = sm_blueprint_file (blueprint, 0);
  const SmMeasures      *stored = &blueprint->measures;
  g_autoptr (SmDrawings) drawings =
      sm_stored_file_check (source, error) ? sm_drawings_load (source->bundle, error) : NULL;
  g_autoptr (SmFlipbook) flipbook =
      drawings ? sm_flipbook_begin (blueprint, drawings, error) : NULL;
  SmMeasures measures;

  if (! flipbook || ! sm_flipbook_lay_out (flipbook, &measures, error))
    return NULL;

  for (gint i = 0; i < 2; i++)
    if (measures.cell[i] != stored->cell[i] || measures.sheet[i] != stored->sheet[i] ||
        measures.skin[i] != stored->skin[i])
      {
        sm_fail (error, SM_ERROR_INPUT,
                 _ ("The character’s stored “%s” is damaged. Open an earlier copy of the image."),
                 "sheet");
        return NULL;
      }

  return g_steal_pointer (&flipbook);
}
