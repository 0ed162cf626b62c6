/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/sheet-layers.h"

static void
free_piece (gpointer data)
{
  SmPieceLayers *piece = data;

  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    g_clear_pointer (&piece->passes[pass], g_ptr_array_unref);
  g_free (piece->name);
  g_free (piece);
}

SmSheetLayers *
sm_sheet_layers_new (GimpDrawable *map)
{
  SmSheetLayers *layers = g_new (SmSheetLayers, 1);

  *layers = (SmSheetLayers) { .map = map, .pieces = g_ptr_array_new_with_free_func (free_piece) };

  return layers;
}

static gpointer
copy_piece (gconstpointer original, gpointer data)
{
  SmPieceLayers *piece = g_memdup2 (original, sizeof (SmPieceLayers));

  piece->name = g_strdup (piece->name);
  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    if (piece->passes[pass])
      piece->passes[pass] = g_ptr_array_copy (piece->passes[pass], NULL, NULL);

  return piece;
}

SmSheetLayers *
sm_sheet_layers_copy (const SmSheetLayers *layers)
{
  SmSheetLayers *copy = g_memdup2 (layers, sizeof *layers);

  copy->frames = g_ptr_array_copy (layers->frames, NULL, NULL);
  copy->cells = layers->cells ? g_array_copy (layers->cells) : NULL;
  copy->pieces = g_ptr_array_copy (layers->pieces, copy_piece, NULL);

  return copy;
}

void
sm_sheet_layers_free (SmSheetLayers *layers)
{
  g_clear_pointer (&layers->frames, g_ptr_array_unref);
  g_clear_pointer (&layers->cells, g_array_unref);
  g_ptr_array_unref (layers->pieces);
  g_free (layers);
}

void
sm_sheet_layers_remove_frame (SmSheetLayers *layers, guint frame)
{
  g_ptr_array_remove_index (layers->frames, frame);
  if (layers->cells)
    g_array_remove_index (layers->cells, frame);
  for (guint i = 0; i < layers->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      if (sm_sheet_layers_piece (layers, i)->passes[pass])
        g_ptr_array_remove_index (sm_sheet_layers_piece (layers, i)->passes[pass], frame);
}

void
sm_sheet_layers_keep_frame (SmSheetLayers *layers, guint frame)
{
  for (guint i = layers->frames->len; i-- > 0;)
    if (i != frame)
      sm_sheet_layers_remove_frame (layers, i);
}

/* The character's own eye does not count: Apply Skin closes it. */
static gboolean
is_worn (GimpItem *item, GimpItem *character)
{
  while (item && item != character && gimp_item_get_visible (item))
    item = gimp_item_get_parent (item);

  return item == character;
}

gboolean
sm_sheet_layers_update_outfit (SmSheetLayers *layers)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < layers->pieces->len; i++)
    {
      SmPieceLayers *piece = sm_sheet_layers_piece (layers, i);
      gboolean       hidden = piece->eye
                                  ? ! is_worn (GIMP_ITEM (piece->eye), GIMP_ITEM (layers->gear_group))
                                  : piece->hidden;

      changed |= hidden != piece->hidden;
      piece->hidden = hidden;
    }

  return changed;
}
