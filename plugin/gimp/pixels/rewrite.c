/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/rewrite.h"

#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

static gboolean
get_lock_alpha (GimpItem *item)
{
  return gimp_layer_get_lock_alpha (GIMP_LAYER (item));
}

static gboolean
set_lock_alpha (GimpItem *item, gboolean locked)
{
  return gimp_layer_set_lock_alpha (GIMP_LAYER (item), locked);
}

static const struct
{
  gboolean (*get) (GimpItem *item);
  gboolean (*set) (GimpItem *item, gboolean locked);
} locks[] = {
  { gimp_item_get_lock_content, gimp_item_set_lock_content },
  { gimp_item_get_lock_position, gimp_item_set_lock_position },
  { gimp_item_get_lock_visibility, gimp_item_set_lock_visibility },
  { get_lock_alpha, set_lock_alpha },
};

static const GimpChannelType components[] = { GIMP_CHANNEL_RED, GIMP_CHANNEL_GREEN,
                                              GIMP_CHANNEL_BLUE, GIMP_CHANNEL_ALPHA };

SmRewrite
sm_rewrite_begin (GimpImage *image)
{
  SmRewrite             rewrite = { image };
  GimpLayer            *floating = gimp_image_get_floating_sel (image);
  g_autoptr (GPtrArray) layers = NULL;

  gimp_context_push ();
  gimp_context_set_feather (FALSE);
  gimp_image_undo_group_start (image);
  if (floating)
    gimp_floating_sel_anchor (floating);

  rewrite.selected = gimp_image_get_selected_layers (image);
  rewrite.selection =
      gimp_selection_is_empty (image) ? NULL : GIMP_CHANNEL (gimp_selection_save (image));
  if (rewrite.selection)
    gimp_selection_none (image);

  layers = sm_image_list_layers (image);
  for (gsize lock = 0; lock < G_N_ELEMENTS (locks); lock++)
    {
      rewrite.locked[lock] = g_ptr_array_new ();
      for (guint i = 0; i < layers->len; i++)
        if (locks[lock].get (layers->pdata[i]) && locks[lock].set (layers->pdata[i], FALSE))
          g_ptr_array_add (rewrite.locked[lock], layers->pdata[i]);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (components); i++)
    {
      rewrite.components[i] = gimp_image_get_component_active (image, components[i]);
      gimp_image_set_component_active (image, components[i], TRUE);
    }

  return rewrite;
}

static void
select_again (const SmRewrite *rewrite)
{
  gint count = 0;

  for (gint i = 0; rewrite->selected[i]; i++)
    if (sm_drawable_exists (GIMP_DRAWABLE (rewrite->selected[i])))
      rewrite->selected[count++] = rewrite->selected[i];

  rewrite->selected[count] = NULL;
  if (count > 0)
    gimp_image_set_selected_layers (rewrite->image, (const GimpLayer **) rewrite->selected);
}

void
sm_rewrite_end (SmRewrite *rewrite)
{
  for (gsize i = 0; i < G_N_ELEMENTS (components); i++)
    gimp_image_set_component_active (rewrite->image, components[i], rewrite->components[i]);

  for (gsize lock = 0; lock < G_N_ELEMENTS (locks); lock++)
    {
      for (guint i = 0; i < rewrite->locked[lock]->len; i++)
        if (sm_drawable_exists (rewrite->locked[lock]->pdata[i]))
          locks[lock].set (rewrite->locked[lock]->pdata[i], TRUE);
      g_ptr_array_unref (rewrite->locked[lock]);
    }

  if (rewrite->selection)
    {
      gimp_image_select_item (rewrite->image, GIMP_CHANNEL_OP_REPLACE,
                              GIMP_ITEM (rewrite->selection));
      gimp_image_remove_channel (rewrite->image, rewrite->selection);
    }

  select_again (rewrite);
  g_free (rewrite->selected);
  gimp_image_undo_group_end (rewrite->image);
  gimp_context_pop ();
}

SmRect
sm_image_make_room (GimpImage *image, const SmRect *rect)
{
  gint   width = gimp_image_get_width (image), height = gimp_image_get_height (image);
  SmRect room = { MAX (-rect->x, 0), MAX (-rect->y, 0) };

  room.width = room.x + MAX (width, rect->x + rect->width);
  room.height = room.y + MAX (height, rect->y + rect->height);
  if (room.width > width || room.height > height)
    gimp_image_resize (image, room.width, room.height, room.x, room.y);

  return room;
}

void
sm_layer_set_bounds (GimpLayer *layer, const SmRect *bounds)
{
  SmRect old = sm_drawable_bounds (GIMP_DRAWABLE (layer));

  if (! gimp_drawable_has_alpha (GIMP_DRAWABLE (layer)))
    gimp_layer_add_alpha (layer);
  if (memcmp (&old, bounds, sizeof old) != 0)
    gimp_layer_resize (layer, bounds->width, bounds->height, old.x - bounds->x, old.y - bounds->y);
}

/* Around the blocks that differ in the row of them that starts at @top. Both have it at hand. */
static SmRect
find_difference (const SmSource *old, const SmSource *now, gint top, const gint cell[2])
{
  gint left = G_MAXINT, right = 0, bottom = MIN (top + cell[1], now->height);

  for (gint y = top; y < bottom; y++)
    for (gint x = 0; x < now->width; x += cell[0])
      {
        gint end = MIN (x + cell[0], now->width);

        if (memcmp (sm_source_at (old, x, y), sm_source_at (now, x, y), (gsize) 4 * (end - x)) != 0)
          {
            left = MIN (left, x);
            right = MAX (right, end);
          }
      }

  return right > 0 ? (SmRect) { left, top, right - left, bottom - top } : (SmRect) { 0 };
}

/* Rows that follow each other make one run, since each run costs several calls. */
static void
add_to_runs (GArray *runs, const SmRect *rect)
{
  SmRect *last = runs->len > 0 ? &g_array_index (runs, SmRect, runs->len - 1) : NULL;

  if (! last || last->y + last->height < rect->y)
    {
      g_array_append_vals (runs, rect, 1);
      return;
    }

  last->width = MAX (last->x + last->width, rect->x + rect->width) - MIN (last->x, rect->x);
  last->x = MIN (last->x, rect->x);
  last->height += rect->height;
}

/* Fills the layer's shadow buffer where @pixels differ from its @area, and returns those SmRects.
 */
static GArray *
write_shadow (GimpDrawable *layer, const SmRect *area, SmSource *pixels, const gint cell[2])
{
  g_autoptr (SmSource) old = sm_pixels_open_bytes (layer, area);
  GeglBuffer          *shadow = gimp_drawable_get_shadow_buffer (layer);
  GArray              *runs = g_array_new (FALSE, FALSE, sizeof (SmRect));

  for (gint y = 0; y < area->height && sm_source_fetch (old, y, y + cell[1], NULL) &&
                   sm_source_fetch (pixels, y, y + cell[1], NULL);
       y += cell[1])
    {
      SmRect changed = find_difference (old, pixels, y, cell);

      if (changed.width == 0)
        continue;

      gegl_buffer_set (shadow, GEGL_RECTANGLE (area->x, area->y + y, area->width, changed.height),
                       0, babl_format ("R'G'B'A u8"), sm_source_at (pixels, 0, y),
                       GEGL_AUTO_ROWSTRIDE);
      add_to_runs (runs, &changed);
    }

  gegl_buffer_flush (shadow);
  g_object_unref (shadow);

  return runs;
}

void
sm_layer_rewrite (GimpLayer *layer, gint x, gint y, SmSource *pixels, const gint cell[2])
{
  GimpDrawable      *drawable = GIMP_DRAWABLE (layer);
  GimpImage         *image = gimp_item_get_image (GIMP_ITEM (layer));
  SmRect             bounds = sm_drawable_bounds (drawable);
  SmRect             area = { x - bounds.x, y - bounds.y, pixels->width, pixels->height };
  g_autoptr (GArray) runs = write_shadow (drawable, &area, pixels, cell);

  if (runs->len == 0)
    return;

  for (guint i = 0; i < runs->len; i++)
    {
      const SmRect *run = &g_array_index (runs, SmRect, i);

      gimp_image_select_rectangle (image, GIMP_CHANNEL_OP_REPLACE, x + run->x, y + run->y,
                                   run->width, run->height);
      gimp_drawable_merge_shadow (drawable, TRUE);
      gimp_drawable_update (drawable, area.x + run->x, area.y + run->y, run->width, run->height);
    }

  gimp_selection_none (image);
  gimp_drawable_free_shadow (drawable);
}
