/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/sheet-reader.h"

#include <glib/gi18n-lib.h>

#include "core/base/mosaic.h"
#include "core/document/renumber.h"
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
  SmReport            *report;

  /* Of the frame that was last checked: its record, its edits and its layer's bounds */
  SmRecord *record;
  SmEdits   edits;
  SmRect    checked;
} Opening;

static SmSource *
open_directly (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error)
{
  g_autoptr (SmRaster) shown = NULL;

  *bounds = sm_drawable_bounds (layer);
  if (! sm_pass_is_color (pass))
    return sm_pixels_open_stored (layer);
  if (! sm_snapshot_needs_twin (gimp_item_get_image (GIMP_ITEM (layer)), layer, SM_SHOWING_LAYER))
    return sm_pixels_open_color (layer, NULL, NULL);

  shown = sm_snapshot_read (layer, SM_SHOWING_LAYER,
                            &(SmRect) { 0, 0, bounds->width, bounds->height }, NULL, error);

  return shown ? sm_source_new_for_raster (shown) : NULL;
}

static guint
count_pieces (const SmSheetLayers *layers)
{
  guint count = 0;

  for (guint i = 0; layers->gear_group && i < layers->pieces->len; i++)
    count += i == 0 || sm_sheet_layers_piece (layers, i)->number !=
                           sm_sheet_layers_piece (layers, i - 1)->number;

  return count;
}

/* Gives @passes the record as far as the first piece's @map, at @bounds, bears it out. */
static gboolean
check_record (Opening      *opening,
              GimpDrawable *layer,
              SmSource     *map,
              const SmRect *bounds,
              SmPasses     *passes,
              GError      **error)
{
  const SmSheetLayers *layers = opening->layers;
  GimpDrawable        *witness = layers->gear_group ? layers->witness : layer;
  gsize                size = (gsize) map->width * map->height * sm_depth_pixel_size (map->depth);
  g_autoptr (SmSource) rows = NULL;

  /* Checking a record reads most tiles of a small frame, so small frames cross the wire only once.
   */
  if (opening->direct && layers->frames->len > 1 &&
      size <= SM_SOURCE_SMALL_BYTES / layers->frames->len &&
      ! sm_source_fetch (map, 0, map->height, error))
    return FALSE;

  /* The rows that the check reads go with this source. */
  opening->checked = *bounds;
  if (witness != layer && sm_drawable_exists (witness))
    rows = opening->reader->open (witness, SM_PASS_MAP, &opening->checked, opening->reader->data,
                                  NULL);
  if (! rows)
    {
      witness = layer;
      rows = sm_source_new_window (map, 0, map->height);
    }

  sm_record_unref (passes->record);
  passes->record = opening->record =
      sm_drawable_check_record (layers->gear_group ? layers->gear_group : layer, witness, rows,
                                count_pieces (layers), &opening->edits, opening->report);
  if (opening->downscale == 0)
    opening->downscale = MAX (passes->record->sheet.supersample, 1);

  return TRUE;
}

/* The frames of a character share one record. A reader is for showing a few frames of many, so it
 * has only the first checked too. */
static gboolean
take_record (Opening      *opening,
             GimpDrawable *layer,
             SmSource     *map,
             const SmRect *bounds,
             SmPasses     *passes,
             GError      **error)
{
  const SmRect *checked = &opening->checked;

  if (opening->record && (opening->layers->gear_group || ! opening->direct))
    {
      sm_record_unref (passes->record);
      passes->record = sm_record_ref (opening->record);
    }
  else if (! check_record (opening, layer, map, bounds, passes, error))
    {
      return FALSE;
    }

  /* Where nothing was edited, each frame is a sheet of its own size. */
  if (! opening->edits.any && ! opening->layers->gear_group)
    opening->edits = sm_edits_none (map);
  else if (bounds->width != checked->width || bounds->height != checked->height)
    bounds = checked;
  sm_passes_follow_edits (passes, &opening->edits, bounds);

  return TRUE;
}

/* Takes the @source of a @pass that lies at @place, and lays it on the sheet as it was made. */
static SmSource *
restore (const Opening  *opening,
         const SmPasses *passes,
         SmPass          pass,
         SmSource       *source,
         const SmRect   *place)
{
  const SmRect *sheet = &opening->edits.sheet;

  return sm_source_place (pass == SM_PASS_NORMALS && opening->layers->named_normals
                              ? source
                              : sm_edits_restore_values (&opening->edits, pass, source),
                          place->x, place->y,
                          &(SmRect) { passes->x, passes->y, sheet->width, sheet->height });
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
  SmRect     bounds;

  /* The shading was asked for by name; the others are trusted only as far as the record is. */
  if (pass != SM_PASS_SHADING && ! (pass == SM_PASS_NORMALS && opening->layers->named_normals) &&
      ! (passes->record->passes & 1u << pass))
    return TRUE;

  *place = opening->reader->open (layer, pass, &bounds, opening->reader->data, error);
  if (! *place)
    return FALSE;
  if (pass == SM_PASS_SHADING && passes->one_shading)
    return sm_check_shading_size (*place, map->width, map->height, opening->downscale, error) ||
           sm_drawable_prefix_error (layer, error);

  *place = restore (opening, passes, pass, *place,
                    bounds.width == map->width && bounds.height == map->height ? map : &bounds);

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
  SmRect        bounds;

  piece->number = layers->number;
  piece->hidden = layers->hidden;
  if (piece->hidden && ! first && ! opening->direct)
    return TRUE;

  piece->surface.map =
      opening->reader->open (layer, SM_PASS_MAP, &bounds, opening->reader->data, error);
  if (! piece->surface.map)
    return FALSE;

  if (first && ! take_record (opening, layer, piece->surface.map, &bounds, passes, error))
    return FALSE;

  piece->surface.map = restore (opening, passes, SM_PASS_MAP, piece->surface.map, &bounds);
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
  g_autofree gchar *name = gimp_item_get_name (layers->gear_group ? GIMP_ITEM (layers->gear_group)
                                                                  : layers->frames->pdata[frame]);
  g_autoptr (SmPasses) passes =
      sm_passes_new (name ? name : sm_sheet_layers_piece (layers, 0)->name, NULL);

  passes->one_shading = layers->one_shading;
  for (guint i = 0; i < layers->pieces->len; i++)
    if (! open_piece (opening, sm_sheet_layers_piece (layers, i), frame, passes, error))
      return NULL;

  sm_passes_place_shading (passes, opening->downscale);

  return g_steal_pointer (&passes);
}

/* Whether the map lies over other layers, and so may have come through Open as Layers. */
static gboolean
is_above_others (GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (map)));

  return layers->len > 0 && layers->pdata[layers->len - 1] != map;
}

/* Frames that do not say which they are can only be counted. A render in several directions has a
 * layer for each cell of its clips, and no more. */
static void
assign_clips (const SmSheetLayers *layers, SmRecord *record, SmReport *report)
{
  gint count = layers->frames->len;

  if (layers->cells)
    {
      sm_record_renumber (record, (const gint *) layers->cells->data, count, report);
    }
  else if (record->clips->len > 0 &&
           (! sm_record_clips_fit (record, count) ||
            (record->yaws->len > 1 && sm_record_clips_fit (record, count - 1))))
    {
      sm_report_warn (
          report,
          _ ("Frames were added or deleted, and this map is too old to tell which, so its clips "
             "are lost. Undo that, or render the model again."));
      g_ptr_array_set_size (record->clips, 0);
    }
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
  SmPasses             *joined;

  for (guint i = 0; i < layers->frames->len; i++)
    {
      SmPasses *frame = open_frame (&opening, i, error);
      SmPasses *first = i > 0 ? frames->pdata[0] : frame;

      if (! frame)
        return NULL;

      /* All frames are read as the first is. */
      if (frame->record->addressing.encoding != first->record->addressing.encoding)
        sm_passes_edit_record (first)->addressing.encoding = SM_ENCODING_UNKNOWN;
      if (i == 0 && ! reader && ! layers->gear_group)
        frame->maybe_converted = is_above_others (layers->frames->pdata[0]);
      g_ptr_array_add (frames, frame);
    }

  if (frames->len == 1)
    return g_ptr_array_steal_index (frames, 0);

  joined = sm_passes_join (frames, join, downscale, error);
  if (joined)
    assign_clips (layers, joined->record, report);

  return joined;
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
