/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/character.h"

#include "core/base/mosaic.h"
#include "core/document/grid.h"
#include "core/document/maker.h"

SmCharacter *
sm_character_new (const SmPasses *model, const SmRect *bounds, SmDepth depth, SmFrameSource frames)
{
  g_autoptr (SmPasses) bare = sm_passes_new_like (model);
  SmCharacter         *character = g_new (SmCharacter, 1);

  *character = (SmCharacter) { .name = g_strdup (model->name),
                               .record = sm_record_ref (model->record),
                               .pieces = g_array_ref (bare->pieces),
                               .bounds = *bounds,
                               .depth = depth,
                               .shown = model->shown,
                               .maybe_converted = model->maybe_converted,
                               .pictures = model->pictures ? g_array_ref (model->pictures) : NULL,
                               .frames = frames };

  return character;
}

void
sm_character_free (SmCharacter *character)
{
  character->frames.destroy (character->frames.data);
  g_clear_pointer (&character->maker, sm_maker_unref);
  g_clear_pointer (&character->touch_ups, sm_touch_ups_unref);
  g_clear_pointer (&character->pictures, g_array_unref);
  g_array_unref (character->pieces);
  sm_record_unref (character->record);
  g_free (character->name);
  g_free (character);
}

SmPasses *
sm_character_open (const SmCharacter *character,
                   const SmRect      *area,
                   const SmProgress  *progress,
                   GError           **error)
{
  SmRect whole = { .width = character->bounds.width, .height = character->bounds.height };

  return character->frames.open (character->frames.data, area ? area : &whole, progress, error);
}

typedef struct
{
  SmPasses *passes;
  gint      downscale;
} Sheet;

static SmPasses *
open_rows (gpointer data, const SmRect *area, const SmProgress *progress, GError **error)
{
  const Sheet *sheet = data;
  SmPasses    *rows = sm_passes_new_like (sheet->passes);

  for (guint i = 0; i < rows->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        SmSource *whole = *sm_piece_pass (sm_passes_piece (sheet->passes, i), pass);
        gint factor = whole ? sm_passes_get_reduction (sheet->passes, whole, sheet->downscale) : 0;

        if (whole)
          *sm_piece_pass (sm_passes_piece (rows, i), pass) =
              sm_source_new_window (whole, area->y / factor, sm_result_size (area->height, factor));
      }

  return rows;
}

static void
free_sheet (gpointer sheet)
{
  sm_passes_free (((Sheet *) sheet)->passes);
  g_free (sheet);
}

SmCharacter *
sm_character_new_for_sheet (SmPasses *sheet, gint downscale, GError **error)
{
  const SmSurface *first = &sm_passes_piece (sheet, 0)->surface;
  SmRect           bounds = sm_passes_get_bounds (sheet);
  Sheet source = { sheet, downscale ? downscale : MAX (sheet->record->sheet.supersample, 1) };

  sm_passes_place_shading (sheet, source.downscale);
  if (first->shading && ! sm_check_shading_size (first->shading, bounds.width, bounds.height,
                                                 source.downscale, error))
    {
      g_prefix_error (error, "%s: ", sheet->name);
      sm_passes_free (sheet);
      return NULL;
    }

  return sm_character_new (
      sheet, &bounds, first->map->depth,
      (SmFrameSource) { open_rows, g_memdup2 (&source, sizeof source), free_sheet });
}

/* The map goes last, since the other passes are measured against it. */
static void
keep_columns (SmPasses *passes, gint width, gint downscale)
{
  for (guint i = passes->pieces->len; i-- > 0;)
    for (SmPass pass = SM_N_PASSES; pass-- > 0;)
      {
        SmSource **source = sm_piece_pass (sm_passes_piece (passes, i), pass);
        SmSource  *whole = *source;

        if (! whole)
          continue;

        *source = sm_mosaic_new (
            sm_result_size (width, sm_passes_get_reduction (passes, whole, downscale)),
            whole->height, whole);
        sm_mosaic_add (*source, whole, 0, 0);
      }
}

/* Each direction of a clip becomes a clip of its own, since @area may hold only some. */
static void
keep_clips (SmRecord *kept, const SmRecord *record, const SmRect *area)
{
  const SmSheet *sheet = &record->sheet;
  gint           columns = sheet->frame_width ? sheet->width / sheet->frame_width : 0;
  gint           first = sheet->frame_height ? area->y / sheet->frame_height * columns : 0;
  gint           count = sheet->frame_height ? area->height / sheet->frame_height * columns : 0;

  g_ptr_array_set_size (kept->clips, 0);
  g_array_set_size (kept->yaws, 0);
  kept->sheet.width = area->width;
  kept->sheet.height = area->height;
  kept->sheet.frame_count = 0;

  for (guint i = 0; area->width == sheet->width && i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      {
        const SmClip *clip = record->clips->pdata[i];
        gint          start = clip->first_cells[direction] - first;
        gint          frames = sm_clip_count_frames (clip, direction);

        if (start >= 0 && frames > 0 && start <= count - frames)
          sm_clip_copy_durations (
              sm_record_add_clip (kept, clip->name, clip->fps, clip->loop, frames, start, 0), clip);
      }
}

SmCharacter *
sm_character_hold (const SmCharacter *character,
                   const SmRect      *area,
                   gint               downscale,
                   const SmProgress  *progress,
                   GError           **error)
{
  SmRect               rows = { 0, area->y, character->bounds.width, area->height };
  g_autoptr (SmPasses) passes = sm_character_open (character, &rows, progress, error);
  gint                 factor = MAX (character->record->sheet.supersample, 1);
  SmCharacter         *held = NULL;

  if (! passes)
    return NULL;

  if (area->width < rows.width)
    keep_columns (passes, area->width, downscale);
  keep_clips (sm_passes_edit_record (passes), character->record, area);

  if (sm_passes_hold (passes, progress, error))
    held = sm_character_new_for_sheet (g_steal_pointer (&passes), downscale, error);
  if (held && character->maker)
    held->maker = sm_maker_ref (character->maker);
  if (held && character->touch_ups)
    held->touch_ups =
        sm_touch_ups_crop (character->touch_ups, area->y / factor, area->height / factor);

  return held;
}

guint
sm_character_count_pictures (const SmCharacter *character)
{
  return character->pictures ? character->pictures->len : 1;
}

SmRect
sm_character_get_picture (const SmCharacter *character,
                          guint              index,
                          gboolean           whole_cell,
                          SmRect            *place)
{
  const SmRect *origin = &character->bounds;
  SmRect        cell = character->pictures ? sm_grid_frame (&character->record->sheet, index, 1)
                                           : (SmRect) { .width = origin->width, .height = origin->height };
  SmRect        shown =
      character->shown.width > 0 ? character->shown : (SmRect) { 0, 0, cell.width, cell.height };

  *place = character->pictures && ! whole_cell
               ? g_array_index (character->pictures, SmRect, index)
               : (SmRect) { origin->x + shown.x, origin->y + shown.y, shown.width, shown.height };

  return (SmRect) { cell.x + place->x - origin->x, cell.y + place->y - origin->y, place->width,
                    place->height };
}
