/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/sheet-layers.h"

#include <glib/gi18n-lib.h>

#include "core/plan/plan.h"
#include "plugin/gimp/frames.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"
#include "plugin/gimp/record.h"

/* Maps of up to this many bytes in all stay in memory, so that they cross the wire once. */
#define HELD_BYTES (64 << 20)

static void
free_piece (gpointer data)
{
  SmPieceLayers *piece = data;

  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    g_clear_pointer (&piece->passes[pass], g_ptr_array_unref);
  g_free (piece->name);
  g_free (piece);
}

/* A group with a layer for each frame serves them one by one, and anything else serves all. */
static GPtrArray *
deal_out (GimpDrawable *pass, guint n_frames, gboolean each_layer)
{
  g_autofree GimpItem **children =
      each_layer && GIMP_IS_GROUP_LAYER (pass) ? gimp_item_get_children (GIMP_ITEM (pass)) : NULL;
  gboolean dealt =
      children && gimp_core_object_array_get_length ((GObject **) children) == n_frames;
  GPtrArray *layers = pass ? g_ptr_array_new () : NULL;

  for (guint i = 0; pass && i < n_frames; i++)
    g_ptr_array_add (layers, dealt ? (gpointer) children[n_frames - 1 - i] : pass);

  return layers;
}

SmSheetLayers *
sm_sheet_layers_find (GimpDrawable *map,
                      GimpDrawable *skin,
                      GimpDrawable *shading,
                      gboolean      each_layer,
                      SmReport     *report,
                      GError      **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (map));
  SmSheetLayers    *layers;
  SmPieceLayers    *piece;

  if (gimp_drawable_is_gray (map))
    {
      sm_fail_gray_map (name, error);
      return NULL;
    }

  layers = g_new (SmSheetLayers, 1);
  *layers = (SmSheetLayers) {
    .map = map,
    .frames = each_layer ? sm_frames_list (map, skin, shading, report) : deal_out (map, 1, FALSE),
    .pieces = g_ptr_array_new_with_free_func (free_piece),
  };

  piece = g_new0 (SmPieceLayers, 1);
  piece->name = g_steal_pointer (&name);
  piece->passes[SM_PASS_MAP] = g_ptr_array_copy (layers->frames, NULL, NULL);
  piece->passes[SM_PASS_SHADING] = deal_out (shading, layers->frames->len, each_layer);
  g_ptr_array_add (layers->pieces, piece);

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
  copy->pieces = g_ptr_array_copy (layers->pieces, copy_piece, NULL);

  return copy;
}

void
sm_sheet_layers_free (SmSheetLayers *layers)
{
  g_ptr_array_unref (layers->frames);
  g_ptr_array_unref (layers->pieces);
  g_free (layers);
}

void
sm_sheet_layers_remove_frame (SmSheetLayers *layers, guint frame)
{
  g_ptr_array_remove_index (layers->frames, frame);
  for (guint i = 0; i < layers->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        GPtrArray *frames = ((SmPieceLayers *) layers->pieces->pdata[i])->passes[pass];

        if (frames)
          g_ptr_array_remove_index (frames, frame);
      }
}

static SmSource *
open_directly (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error)
{
  *bounds = sm_drawable_bounds (layer);

  return sm_pass_is_color (pass) ? sm_pixels_open_color (layer, NULL, NULL)
                                 : sm_pixels_open_stored (layer);
}

/* One call of sm_sheet_layers_open(). */
typedef struct
{
  const SmSheetLayers *layers;
  const SmLayerReader *reader;
  gint                 downscale;
  SmReport            *report;
} Opening;

static gboolean
check_shading (const Opening  *opening,
               const SmPasses *passes,
               GimpDrawable   *layer,
               const SmSource *shading,
               GError        **error)
{
  SmRect            map = sm_passes_get_bounds (passes);
  g_autofree gchar *name = NULL;

  if (sm_plan_check_shading (shading, map.width, map.height, opening->downscale, error))
    return TRUE;

  name = gimp_item_get_name (GIMP_ITEM (layer));
  g_prefix_error (error, "%s: ", name ? name : "");

  return FALSE;
}

/* Adds the map of the first piece, and the record as far as that bears it out. */
static gboolean
open_map (Opening *opening, guint frame, SmPasses *passes, GError **error)
{
  const SmPieceLayers *body = opening->layers->pieces->pdata[0];
  const SmLayerReader *reader = opening->reader;
  SmRect               bounds;
  SmSource *map = reader->open (body->passes[SM_PASS_MAP]->pdata[frame], SM_PASS_MAP, &bounds,
                                reader->data, error);
  gboolean  small;

  if (! map)
    return FALSE;

  sm_passes_add (passes, body->name)->surface.map = map;
  passes->x = bounds.x;
  passes->y = bounds.y;

  small = (gsize) map->width * map->height * sm_depth_pixel_size (map->depth) <=
          HELD_BYTES / opening->layers->frames->len;
  if (small && ! sm_source_fetch (map, 0, map->height, error))
    return FALSE;

  sm_record_unref (passes->record);
  passes->record =
      sm_drawable_read_record (opening->layers->frames->pdata[frame], map, opening->report);
  sm_source_release (map);
  if (opening->downscale == 0)
    opening->downscale = MAX (passes->record->sheet.supersample, 1);

  return TRUE;
}

static SmPasses *
open_frame (Opening *opening, guint frame, GError **error)
{
  const SmPieceLayers *body = opening->layers->pieces->pdata[0];
  const GPtrArray     *shadings = body->passes[SM_PASS_SHADING];
  g_autofree gchar    *name = gimp_item_get_name (opening->layers->frames->pdata[frame]);
  g_autoptr (SmPasses) passes = sm_passes_new (name ? name : body->name, NULL);
  SmSurface           *surface;
  SmRect               bounds;

  if (! open_map (opening, frame, passes, error))
    return NULL;
  if (! shadings)
    return g_steal_pointer (&passes);

  surface = &sm_passes_piece (passes, 0)->surface;
  surface->shading = opening->reader->open (shadings->pdata[frame], SM_PASS_SHADING, &bounds,
                                            opening->reader->data, error);

  return surface->shading &&
                 check_shading (opening, passes, shadings->pdata[frame], surface->shading, error)
             ? g_steal_pointer (&passes)
             : NULL;
}

/* Whether the map lies over other layers, and so may have come through Open as Layers. */
static gboolean
is_above_others (GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (map)));

  return layers->len > 0 && layers->pdata[layers->len - 1] != map;
}

GPtrArray *
sm_sheet_layers_open (const SmSheetLayers *layers,
                      gint                 downscale,
                      const SmLayerReader *reader,
                      SmReport            *report,
                      GError             **error)
{
  static const SmLayerReader direct = { .open = open_directly };
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_passes_free);
  Opening               opening = {
                  .layers = layers, .reader = reader ? reader : &direct, .downscale = downscale, .report = report
  };

  for (guint i = 0; i < layers->frames->len; i++)
    {
      SmPasses *frame = open_frame (&opening, i, error);
      SmPasses *first = i > 0 ? frames->pdata[0] : frame;

      if (! frame)
        return NULL;

      /* All frames are read as the first is. */
      if (frame->record->encoding != first->record->encoding)
        sm_passes_edit_record (first)->encoding = SM_ENCODING_UNKNOWN;
      if (i == 0 && ! reader)
        frame->maybe_converted = is_above_others (layers->frames->pdata[0]);
      g_ptr_array_add (frames, frame);
    }

  return g_steal_pointer (&frames);
}

SmPasses *
sm_sheet_layers_open_joined (const SmSheetLayers *layers,
                             gint                 downscale,
                             const SmLayerReader *reader,
                             SmReport            *report,
                             GError             **error)
{
  g_autoptr (GPtrArray) frames = sm_sheet_layers_open (layers, downscale, reader, report, error);
  const SmPasses       *first = frames ? frames->pdata[0] : NULL;

  if (! frames)
    return NULL;
  if (frames->len == 1)
    return g_ptr_array_steal_index (frames, 0);

  return sm_passes_join (frames, downscale ? downscale : MAX (first->record->sheet.supersample, 1),
                         error);
}
