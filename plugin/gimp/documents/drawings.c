/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/drawings.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/flipbook.h"
#include "core/drawn/folder.h"
#include "core/io/file.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* How GIMP names the layers of an animation. */
#define DURATION "\\((\\d{1,6}) ?ms\\)"
#define FRAME    "(?i)(^|\\W)frame[ _-]*\\d|" DURATION

typedef struct
{
  JsonObject *recipe;
  SmReport   *report;
} Wishes;

/* The layers of an image or of a group. */
typedef struct
{
  GimpImage    *image;
  GimpDrawable *group; /* NULL for the image */
  SmRect        rect;
  gboolean      combines; /* each frame lies over the last, unless its name says otherwise */
  SmDrawings   *drawings;
} Stack;

static GimpItem **
list_children (const Stack *stack, GimpDrawable *group)
{
  if (! group)
    return (GimpItem **) gimp_image_get_layers (stack->image);

  return GIMP_IS_GROUP_LAYER (group) ? gimp_item_get_children (GIMP_ITEM (group))
                                     : g_new0 (GimpItem *, 1);
}

static gboolean
are_named_like (GimpItem **layers, const gchar *pattern)
{
  gsize count = gimp_core_object_array_get_length ((GObject **) layers), named = 0;

  for (gsize i = 0; i < count; i++)
    {
      g_autofree gchar *name = gimp_item_get_name (layers[i]);

      named += g_regex_match_simple (pattern, name, 0, 0);
    }

  /* The bottom one may be a background. */
  return count > 1 && named + 1 >= MAX (count, 3);
}

static SmRaster *
read_merged (const Stack *stack, GError **error)
{
  g_autoptr (SmSource) source = sm_snapshot_open (
      stack->image, stack->group, stack->group ? SM_SHOWING_LAYER : SM_SHOWING_IMAGE, &stack->rect,
      NULL, error);
  g_autoptr (SmRaster) pixels = source ? sm_source_load (source, error) : NULL;

  return pixels ? sm_pixels_to_srgb (pixels, NULL, SM_DEPTH_U8, error) : NULL;
}

static void
put_under (SmRaster *frame, const SmRaster *last)
{
  for (gsize i = 0; i < sm_raster_size (frame); i += 4)
    if (frame->data[i + 3] == 0)
      memcpy (frame->data + i, last->data + i, 4);
}

/* A frame counts in full, even if it is hidden or faded to see the next. */
static gboolean
add_frame (const Stack *stack, GimpDrawable *layer, GError **error)
{
  const GPtrArray  *earlier = stack->drawings->pixels;
  SmRect            bounds = sm_drawable_bounds (layer);
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));
  g_auto (GStrv)    timed = g_regex_split_simple (DURATION, name, 0, 0);
  gint milliseconds = g_strv_length (timed) > 1 ? g_ascii_strtoll (timed[1], NULL, 10) : 0;
  g_autoptr (SmSource) source =
      sm_pixels_open_bytes (layer, &(SmRect) { stack->rect.x - bounds.x, stack->rect.y - bounds.y,
                                               stack->rect.width, stack->rect.height });
  g_autoptr (SmRaster) frame = sm_source_load (source, error);

  if (! frame)
    return FALSE;

  /* A solid layer at the bottom is a backdrop. */
  if (earlier->len == 0 && milliseconds == 0 && ! stack->combines && frame->data[3] > 0 &&
      sm_is_uniform (frame->data, frame->width * frame->height, 4))
    return TRUE;
  if (earlier->len > 0 &&
      (strstr (name, "(combine)") || (stack->combines && ! strstr (name, "(replace)"))))
    put_under (frame, earlier->pdata[earlier->len - 1]);

  return sm_drawings_add (stack->drawings, frame,
                          (SmDrawnPicture) { .is_frame = TRUE, .milliseconds = milliseconds },
                          error);
}

/* From the bottom up. A group of numbered layers is a clip, and any other group is one frame. */
static gboolean
add_frames (const Stack *stack, GimpItem **layers, GError **error)
{
  for (gsize i = gimp_core_object_array_get_length ((GObject **) layers); i-- > 0;)
    {
      g_autofree GimpItem **inner = list_children (stack, GIMP_DRAWABLE (layers[i]));
      g_autofree gchar     *name = gimp_item_get_name (layers[i]);
      gint                  first = stack->drawings->pictures->len;
      gboolean              is_clip =
          ! g_regex_match_simple (FRAME, name, 0, 0) && are_named_like (inner, "\\d");

      if (is_clip ? ! add_frames (stack, inner, error)
                  : ! add_frame (stack, GIMP_DRAWABLE (layers[i]), error))
        return FALSE;
      if (is_clip && first < (gint) stack->drawings->pictures->len)
        sm_drawings_add_run (stack->drawings, name, first, stack->drawings->pictures->len - 1);
    }

  return TRUE;
}

static gboolean
has_several_cells (const SmRaster *picture)
{
  SmGrid grid = SM_GRID_UNKNOWN;

  return sm_guess_grid (picture, sm_guess_background (picture), &grid) &&
         sm_grid_count_along (&grid, 0, picture->width) *
                 sm_grid_count_along (&grid, 1, picture->height) >
             1;
}

/* Layers are frames if they are named so, or if together they show no sheet. */
static gboolean
read_stack (const Stack *stack, const Wishes *wishes, GError **error)
{
  g_autofree GimpItem **layers = list_children (stack, stack->group);
  gboolean              has_several = layers[0] && (layers[1] || GIMP_IS_GROUP_LAYER (layers[0]));
  g_autoptr (SmRaster)  merged =
      sm_drawings_check_room (stack->drawings, stack->rect.width, stack->rect.height, 1, error)
           ? read_merged (stack, error)
           : NULL;
  gboolean is_named = has_several && (stack->combines || are_named_like (layers, FRAME));

  if (! merged)
    return FALSE;
  if (! has_several || ! sm_json_boolean (wishes->recipe, "layers-as-frames",
                                          is_named || ! has_several_cells (merged)))
    return sm_drawings_add (stack->drawings, merged, (SmDrawnPicture) { 0 }, error);

  if (! is_named)
    sm_report_note (wishes->report,
                    _ ("The layers of “%s” are taken for frames, from the bottom up."),
                    stack->drawings->name);

  return add_frames (stack, layers, error) &&
         (stack->drawings->pictures->len > 0 ||
          sm_drawings_add (stack->drawings, merged, (SmDrawnPicture) { 0 }, error));
}

static SmDrawings *
read_file (GFile *file, gpointer wishes, GError **error)
{
  g_autofree gchar      *name = sm_file_display_name (file);
  g_autoptr (SmDrawings) drawings = sm_drawings_new (name);
  GimpImage             *image = sm_image_load (file, error);
  gboolean               done;

  if (! image)
    return NULL;

  done =
      read_stack (&(Stack) { image,
                             NULL,
                             { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) },
                             sm_has_extension (name, "gif"),
                             drawings },
                  wishes, error);
  sm_image_discard (image);

  return done ? g_steal_pointer (&drawings) : NULL;
}

SmDrawings *
sm_drawings_open_source (GFile            *source,
                         JsonObject       *recipe,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error)
{
  g_autoptr (SmDrawings) drawings =
      sm_drawings_read (source, read_file, &(Wishes) { recipe, report }, report, progress, error);

  return drawings && sm_drawings_make_ready (drawings, error) ? g_steal_pointer (&drawings) : NULL;
}

/* A layer that has been cropped to its content still lies on the grid of its canvas. */
static SmRect
find_rect (GimpDrawable *sheet)
{
  SmRect bounds = sm_drawable_bounds (sheet), canvas = sm_drawable_canvas (sheet), shared;

  canvas.x = canvas.y = 0;
  sm_rect_intersect (&bounds, &canvas, &shared);

  return memcmp (&shared, &bounds, sizeof bounds) == 0 ? canvas : bounds;
}

SmDrawings *
sm_drawings_open_layer (GimpDrawable *sheet, JsonObject *recipe, SmReport *report, GError **error)
{
  g_autofree gchar      *name = gimp_item_get_name (GIMP_ITEM (sheet));
  g_autoptr (SmDrawings) drawings = sm_drawings_new (name);
  Stack                 stack = { gimp_item_get_image (GIMP_ITEM (sheet)), sheet, find_rect (sheet),
                                  .drawings = drawings };
  g_autofree GimpItem **siblings =
      GIMP_IS_LAYER (sheet) ? sm_item_list_siblings (GIMP_ITEM (sheet)) : NULL;

  /* One frame of an animation that is open stands for all of it. */
  if (siblings && ! GIMP_IS_GROUP_LAYER (sheet) &&
      sm_json_boolean (recipe, "layers-as-frames", are_named_like (siblings, FRAME)))
    stack.group = GIMP_DRAWABLE (gimp_item_get_parent (GIMP_ITEM (sheet)));

  return read_stack (&stack, &(Wishes) { recipe, report }, error) &&
                 sm_drawings_make_ready (drawings, error)
             ? g_steal_pointer (&drawings)
             : NULL;
}
