/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rasterizer as a source of frames. */

#include "core/render/render.h"

#include "core/base/mosaic.h"
#include "core/document/grid.h"

/* Passes that are being rendered into memory. Each is a mosaic of what was drawn. */
typedef struct
{
  SmPasses     *passes;
  const SmRect *area;
  gint          first_cell;
} Target;

static SmPasses *
list_pieces (const SmShoot *shoot)
{
  const SmOutfit *outfit = shoot->subject->outfit;
  SmPasses       *passes = sm_passes_new (shoot->subject->frames.model->name, shoot->layout);

  for (gint i = 0; i < sm_outfit_count_pieces (outfit); i++)
    sm_passes_add (passes,
                   shoot->layout->pieces->len > 0 ? shoot->layout->pieces->pdata[i] : passes->name)
        ->hidden = outfit && outfit->hidden[i];

  return passes;
}

static void
take_cell (gint cell, gint piece, const SmDrawing *drawing, gpointer data)
{
  const Target *target = data;
  SmRect        place = sm_grid_frame (&target->passes->record->sheet, cell, 1);

  target->passes->oval |= drawing->oval;
  if (target->passes->holds)
    g_array_index (target->passes->holds, SmHolds, cell - target->first_cell) = drawing->holds;

  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    {
      const SmDrawnPass *drawn = &drawing->passes[pass];

      if (drawn->pixels)
        sm_mosaic_add (*sm_piece_pass (sm_passes_piece (target->passes, piece), pass),
                       sm_source_new_for_raster (drawn->pixels), place.x + drawn->x,
                       place.y - target->area->y + drawn->y);
    }
}

static SmPasses *
render_area (gpointer data, const SmRect *area, const SmProgress *progress, GError **error)
{
  const SmShoot       *shoot = data;
  const SmSheet       *sheet = &shoot->layout->sheet;
  g_autoptr (SmPasses) passes = list_pieces (shoot);
  gint                 columns = sheet->width / sheet->frame_width;
  gint                 first = area->y / sheet->frame_height * columns;
  gint                 count = area->height / sheet->frame_height * columns;

  passes->body_size = shoot->subject->body_size * shoot->framing->scale;
  if (shoot->subject->arrange)
    passes->holds = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (SmHolds)), count);

  for (guint i = 0; i < passes->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      if (pass == SM_PASS_MAP || shoot->layout->passes & 1u << pass)
        *sm_piece_pass (sm_passes_piece (passes, i), pass) = sm_mosaic_new (
            area->width, area->height,
            &(SmSource) { .depth = sm_render_settings_depth (shoot->settings, pass) });

  return sm_render_cells (shoot, first, first + count - 1, take_cell,
                          &(Target) { passes, area, first }, progress, error)
             ? g_steal_pointer (&passes)
             : NULL;
}

SmCharacter *
sm_render_character_new (const SmShoot *shoot)
{
  const SmSheet       *sheet = &shoot->layout->sheet;
  g_autoptr (SmPasses) pieces = list_pieces (shoot);

  return sm_character_new (
      pieces, &(SmRect) { 0, 0, sheet->width, sheet->height },
      sm_render_settings_depth (shoot->settings, SM_PASS_MAP),
      (SmFrameSource) { render_area, g_memdup2 (shoot, sizeof *shoot), g_free });
}
