/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/sheet-reader.h"

#include "core/base/mosaic.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

/* One call of sm_sheet_layers_open(). */
typedef struct
{
  const SmSheetLayers *layers;
  const SmLayerReader *reader;
  gboolean             direct; /* it reads the layers themselves */
  gint                 downscale;
  SmRecord *character; /* the first frame's record, which all share where there is gear */
  SmReport *report;
} Opening;

static SmSource *
open_directly (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error)
{
  g_autoptr (SmRaster) shown = NULL;

  *bounds = sm_drawable_bounds (layer);
  if (! sm_pass_is_color (pass))
    return sm_pixels_open_stored (layer);
  if (! GIMP_IS_LAYER (layer) || ! sm_drawable_has_filters (layer))
    return sm_pixels_open_color (layer, NULL, NULL);

  shown = sm_snapshot_read (layer, FALSE, &(SmRect) { 0, 0, bounds->width, bounds->height }, NULL,
                            error);

  return shown ? sm_source_new_for_raster (shown) : NULL;
}

/* Takes @source, which lies at @place, and returns what it shows within @sheet. */
static SmSource *
fit (SmSource *source, const SmRect *place, const SmRect *sheet)
{
  SmSource *mosaic;

  if (place->x == sheet->x && place->y == sheet->y && source->width == sheet->width &&
      source->height == sheet->height)
    return source;

  mosaic = sm_mosaic_new (sheet->width, sheet->height, source);
  sm_mosaic_add (mosaic, source, place->x - sheet->x, place->y - sheet->y);

  return mosaic;
}

static SmRecord *
read_character (const Opening *opening, GimpDrawable *layer, SmSource *map)
{
  const SmSheetLayers *layers = opening->layers;
  g_autoptr (SmSource) other = NULL;
  SmRect               bounds;

  if (layer != layers->witness)
    {
      if (layers->witness)
        other = opening->reader->open (layers->witness, SM_PASS_MAP, &bounds, opening->reader->data,
                                       NULL);
      map = other;
    }

  return map ? sm_drawable_read_record (layers->character, map, opening->report)
             : sm_drawable_peek_record (layers->character);
}

/* Gives @passes the record as far as the first piece's @map bears it out. */
static gboolean
read_record (Opening *opening, GimpDrawable *layer, SmSource *map, SmPasses *passes, GError **error)
{
  const SmSheetLayers *layers = opening->layers;
  gsize                size = (gsize) map->width * map->height * sm_depth_pixel_size (map->depth);
  g_autoptr (SmSource) rows = NULL;

  /* Checking a record reads most tiles of a small frame, so small frames cross the wire only once.
   */
  if (opening->direct && layers->frames->len > 1 &&
      size <= SM_SOURCE_SMALL_BYTES / layers->frames->len &&
      ! sm_source_fetch (map, 0, map->height, error))
    return FALSE;

  /* The rows that the check reads go with this window. */
  rows = sm_source_new_window (map, 0, map->height);

  sm_record_unref (passes->record);

  /* A reader is for showing a few frames of many, so only the first has its record checked. */
  passes->record = opening->character  ? sm_record_ref (opening->character)
                   : layers->character ? read_character (opening, layer, rows)
                   : ! opening->direct && layer != layers->frames->pdata[0]
                       ? sm_drawable_peek_record (layer)
                       : sm_drawable_read_record (layer, rows, opening->report);
  if (layers->character)
    opening->character = passes->record;
  if (opening->downscale == 0)
    opening->downscale = MAX (passes->record->sheet.supersample, 1);

  return TRUE;
}

/* A pass of its map's size goes wherever that was moved. */
static gboolean
open_pass (const Opening *opening,
           GimpDrawable  *layer,
           SmPass         pass,
           const SmRect  *map,
           SmPasses      *passes,
           GError       **error)
{
  SmSource **place = sm_piece_pass (sm_passes_piece (passes, passes->pieces->len - 1), pass);
  SmRect     sheet = sm_passes_get_bounds (passes), bounds;

  /* The shading was asked for by name; the others are trusted only as far as the record is. */
  if (pass != SM_PASS_SHADING && ! (pass == SM_PASS_NORMALS && opening->layers->named_normals) &&
      ! (passes->record->passes & 1u << pass))
    return TRUE;

  *place = opening->reader->open (layer, pass, &bounds, opening->reader->data, error);
  if (! *place)
    return FALSE;
  if (pass == SM_PASS_SHADING && passes->one_shading)
    return sm_check_shading_size (*place, sheet.width, sheet.height, opening->downscale, error) ||
           sm_drawable_prefix_error (layer, error);

  *place = fit (*place, bounds.width == map->width && bounds.height == map->height ? map : &bounds,
                &sheet);

  return TRUE;
}

static gboolean
open_piece (Opening             *opening,
            const SmPieceLayers *layers,
            guint                frame,
            SmPasses            *passes,
            GError             **error)
{
  GimpDrawable *layer = layers->passes[SM_PASS_MAP]->pdata[frame];
  gboolean      first = passes->pieces->len == 0;
  SmPiece      *piece = sm_passes_add (passes, layers->name);
  SmRect        bounds, sheet;

  piece->number = layers->number;
  piece->hidden = layers->hidden;
  if (piece->hidden && ! first && ! opening->direct)
    return TRUE;

  piece->surface.map =
      opening->reader->open (layer, SM_PASS_MAP, &bounds, opening->reader->data, error);
  if (! piece->surface.map)
    return FALSE;

  if (first)
    {
      passes->x = bounds.x;
      passes->y = bounds.y;
      if (! read_record (opening, layer, piece->surface.map, passes, error))
        return FALSE;
    }

  sheet = sm_passes_get_bounds (passes);
  piece->surface.map = fit (piece->surface.map, &bounds, &sheet);
  for (SmPass pass = SM_PASS_MAP + 1; pass < SM_N_PASSES; pass++)
    if (layers->passes[pass] &&
        ! open_pass (opening, layers->passes[pass]->pdata[frame], pass, &bounds, passes, error))
      return FALSE;

  return TRUE;
}

static SmPasses *
open_frame (Opening *opening, guint frame, GError **error)
{
  const SmSheetLayers *layers = opening->layers;
  g_autofree gchar    *name = gimp_item_get_name (layers->character ? GIMP_ITEM (layers->character)
                                                                    : layers->frames->pdata[frame]);
  g_autoptr (SmPasses) passes =
      sm_passes_new (name ? name : sm_sheet_layers_piece (layers, 0)->name, NULL);

  passes->one_shading = layers->one_shading;
  for (guint i = 0; i < layers->pieces->len; i++)
    if (! open_piece (opening, sm_sheet_layers_piece (layers, i), frame, passes, error))
      return NULL;

  return g_steal_pointer (&passes);
}

/* Whether the map lies over other layers, and so may have come through Open as Layers. */
static gboolean
is_above_others (GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (map)));

  return layers->len > 0 && layers->pdata[layers->len - 1] != map;
}

SmPasses *
sm_sheet_layers_open (const SmSheetLayers *layers,
                      SmJoin               join,
                      gint                 downscale,
                      const SmLayerReader *reader,
                      SmReport            *report,
                      GError             **error)
{
  static const SmLayerReader layer_reader = { .open = open_directly };
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_passes_free);
  Opening               opening = { .layers = layers,
                                    .reader = reader ? reader : &layer_reader,
                                    .direct = ! reader,
                                    .downscale = downscale,
                                    .report = report };

  for (guint i = 0; i < layers->frames->len; i++)
    {
      SmPasses *frame = open_frame (&opening, i, error);
      SmPasses *first = i > 0 ? frames->pdata[0] : frame;

      if (! frame)
        return NULL;

      /* All frames are read as the first is. */
      if (frame->record->addressing.encoding != first->record->addressing.encoding)
        sm_passes_edit_record (first)->addressing.encoding = SM_ENCODING_UNKNOWN;
      if (i == 0 && ! reader && ! layers->character)
        frame->maybe_converted = is_above_others (layers->frames->pdata[0]);
      g_ptr_array_add (frames, frame);
    }

  return frames->len == 1 ? g_ptr_array_steal_index (frames, 0)
                          : sm_passes_join (frames, join, downscale, error);
}

SmCharacter *
sm_sheet_layers_read (const SmSheetLayers *layers,
                      SmJoin               join,
                      gint                 downscale,
                      const SmLayerReader *reader,
                      SmReport            *report,
                      GError             **error)
{
  SmPasses *sheet = sm_sheet_layers_open (layers, join, downscale, reader, report, error);

  return sheet ? sm_character_new_for_sheet (sheet, downscale, error) : NULL;
}
