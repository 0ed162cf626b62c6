/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows the skin in place of the preview, so that a box's region can be dragged over it. */

#include "core/document/game-recipe.h"
#include "ui/character-widgets.h"
#include "ui/game-overlay.h"

typedef struct
{
  SmEditor *editor;
  SmCanvas *canvas;
  SmRect    start;   /* the texel where the drag began; empty if there is no drag */
  SmRect    dragged; /* within the skin */
} Picker;

/* NULL unless a region is being picked. */
static const SmRaster *
get_skin (const Picker *picker)
{
  return sm_editor_get_preview_mode (picker->editor) == SM_PREVIEW_SKIN
             ? sm_editor_get_outcome (picker->editor)->skin
             : NULL;
}

static void
mark (const Picker *picker, SmRect region)
{
  sm_game_overlay_clear (picker->canvas);
  sm_game_overlay_add_region (picker->canvas, &region);
}

static void
show_skin (Picker *picker)
{
  if (! get_skin (picker))
    return;

  sm_canvas_set_raster (picker->canvas, get_skin (picker));
  mark (picker, sm_fitting_get_texels (sm_editor_get_selected (picker->editor, "boxes")));
}

static void
continue_drag (Picker *picker, gint x, gint y)
{
  const SmRaster *skin = get_skin (picker);
  SmRect          span = picker->start;

  if (! skin || span.width == 0)
    return;

  sm_rect_include (&span, &(SmRect) { x, y, 1, 1 });
  if (! sm_rect_intersect (&span, &(SmRect) { 0, 0, skin->width, skin->height }, &picker->dragged))
    picker->dragged = (SmRect) { 0 };
  mark (picker, picker->dragged);
}

static void
begin_drag (Picker *picker, gint x, gint y)
{
  picker->start = get_skin (picker) ? (SmRect) { x, y, 1, 1 } : (SmRect) { 0 };
  continue_drag (picker, x, y);
}

static gboolean
has_paint (const SmRaster *skin, const SmRect *region)
{
  for (gint y = region->y; y < MIN (region->y + region->height, skin->height); y++)
    for (gint x = region->x; x < MIN (region->x + region->width, skin->width); x++)
      if (((const guint8 *) sm_raster_at (skin, x, y))[3] > 0)
        return TRUE;

  return FALSE;
}

static void
store_region (SmEditor *editor, const SmRect *region)
{
  JsonArray *list = json_array_new ();
  JsonNode  *value = json_node_new (JSON_NODE_ARRAY);

  json_array_add_int_element (list, region->x);
  json_array_add_int_element (list, region->y);
  json_array_add_int_element (list, region->width);
  json_array_add_int_element (list, region->height);
  json_node_take_array (value, list);
  sm_editor_set (editor, "boxes", "region", value);
  sm_editor_set_preview_mode (editor, SM_PREVIEW_GAME);
}

static void
end_drag (Picker *picker)
{
  const SmRaster *skin = picker->start.width > 0 ? get_skin (picker) : NULL;

  picker->start = (SmRect) { 0 };
  if (! skin)
    return;

  if (has_paint (skin, &picker->dragged))
    {
      store_region (picker->editor, &picker->dragged);
    }
  else
    {
      gtk_widget_error_bell (GTK_WIDGET (picker->canvas));
      show_skin (picker);
    }
}

void
sm_canvas_pick_regions (SmCanvas *canvas, SmEditor *editor)
{
  Picker *picker = g_new (Picker, 1);

  *picker = (Picker) { editor, canvas };
  g_object_set_data_full (G_OBJECT (canvas), "skinmap-region-picker", picker, g_free);
  g_signal_connect_swapped (canvas, "pressed", G_CALLBACK (begin_drag), picker);
  g_signal_connect_swapped (canvas, "stroked", G_CALLBACK (continue_drag), picker);
  g_signal_connect_swapped (canvas, "released", G_CALLBACK (end_drag), picker);
  sm_editor_watch (editor, canvas, G_CALLBACK (show_skin), picker);
}
