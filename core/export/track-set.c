/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/track-set.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/export/draw-order.h"
#include "core/export/engine-map.h"

/* What Aseprite's format holds. */
#define MAX_FRAMES 65535

/* The share of the time that goes into cutting the pieces by the body. */
#define CUTTING_SHARE 0.3

static void
clear_sheets (gpointer data)
{
  SmTrackSheets *sheets = data;

  g_clear_pointer (&sheets->shadow, sm_raster_unref);
  g_clear_pointer (&sheets->normals, sm_raster_unref);
  g_clear_pointer (&sheets->map, sm_raster_unref);
  g_clear_pointer (&sheets->light, sm_raster_unref);
}

void
sm_track_set_free (SmTrackSet *tracks)
{
  g_clear_pointer (&tracks->atlas, sm_atlas_free);
  sm_puppet_free (tracks->puppet);
  g_array_unref (tracks->sheets);
  g_ptr_array_unref (tracks->pieces);
  g_free (tracks);
}

static void
add_track (SmTrackSet   *tracks,
           SmTrackKind   kind,
           const gchar  *name,
           gboolean      hidden,
           SmTrackSheets sheets)
{
  sm_puppet_add_track (tracks->puppet, kind, name, hidden);
  g_array_append_val (tracks->sheets, sheets);
}

static gboolean
add_tracks (SmTrackSet *tracks, const SmExport *export, const SmProgress *progress, GError **error)
{
  const SmPasses *passes = sm_pipeline_get_passes (export->pipeline);
  gboolean        separate = export->options->gear == SM_GEAR_SEPARATE && passes->pieces->len > 1;
  GError         *failure = NULL;
  SmRaster       *shadow;

  if (! separate)
    add_track (tracks, SM_TRACK_BODY, "body", FALSE,
               (SmTrackSheets) { .pipeline = export->pipeline });

  for (guint i = 0; separate && i < passes->pieces->len; i++)
    {
      const SmPiece *piece = sm_passes_piece (passes, i);
      SmPipeline    *pipeline = sm_pipeline_new_for_piece (export->pipeline, i, error);

      if (! pipeline)
        return FALSE;
      g_ptr_array_add (tracks->pieces, pipeline);
      add_track (tracks, i == 0 ? SM_TRACK_BODY : SM_TRACK_GEAR, piece->name, piece->hidden,
                 (SmTrackSheets) { .pipeline = pipeline });
      if (! sm_progress_step (progress, CUTTING_SHARE * (i + 1) / passes->pieces->len, error))
        return FALSE;
    }

  shadow = sm_pipeline_run_shadow (export->pipeline, &failure);
  if (failure)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (shadow)
    add_track (tracks, SM_TRACK_SHADOW, "shadow", FALSE, (SmTrackSheets) { .shadow = shadow });

  sm_puppet_add_animations (tracks->puppet, export->record);
  if (tracks->puppet->n_frames > MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The clips have %d frames, and the limit is %d. Check the frame size."),
                    tracks->puppet->n_frames, MAX_FRAMES);

  return ! separate || sm_puppet_order_gear (tracks->puppet, passes, &export->record->sheet, error);
}

SmRaster *
sm_track_set_dress (SmPipeline     *pipeline,
                    const SmLookup *lookup,
                    const SmRaster *skin,
                    SmReport       *report,
                    GError        **error)
{
  SmRect               size = sm_pipeline_get_bounds (pipeline);
  gboolean             compiles = sm_pipeline_can_compile (pipeline, lookup);
  g_autoptr (SmRaster) sprites = compiles
                                     ? sm_pipeline_run (pipeline, lookup, skin, report, NULL, error)
                                     : sm_raster_new (size.width, size.height, skin->depth, error);

  if (! sprites ||
      (! compiles && ! sm_pipeline_stream (pipeline, lookup, skin, sm_engine_collect_rows, sprites,
                                           report, NULL, error)))
    return NULL;

  sprites->linear = skin->linear;

  return sm_export_to_eight_bits (sprites, error);
}

/* A skin that covers all that any can, and in which no two places look alike. */
static SmRaster *
make_noise (const SmLookup *lookup, GError **error)
{
  SmRaster *noise = sm_raster_new (lookup->skin_size[0], lookup->skin_size[1], SM_DEPTH_U8, error);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; noise && i < sm_raster_size (noise); i++)
    noise->data[i] = i % 4 == 3 ? 255 : g_rand_int (random);

  return noise;
}

static gboolean
make_map (SmTrackSheets *sheets, const SmLookup *lookup, const SmRaster *skin, GError **error)
{
  SmRect   size = sm_pipeline_get_bounds (sheets->pipeline);
  gboolean lit = sm_engine_map_is_lit (sheets->pipeline);

  sheets->map = sm_raster_new (size.width, size.height,
                               sm_engine_map_depth (sheets->pipeline, lookup), error);
  if (sheets->map && lit)
    sheets->light = sm_raster_new (size.width, size.height, SM_DEPTH_U8, error);

  return sheets->map && (sheets->light || ! lit) &&
         sm_engine_map_stream (sheets->pipeline, lookup, skin,
                               &(SmEngineMapSink) { .write = sm_engine_collect_rows,
                                                    .map = sheets->map,
                                                    .light = sheets->light },
                               NULL, error);
}

static gboolean
study (SmTrackSet     *tracks,
       gint            track,
       const SmLookup *lookup,
       const SmRaster *noise,
       GError        **error)
{
  SmTrackSheets       *sheets = sm_track_set_get (tracks, track);
  g_autoptr (SmRaster) sprites =
      sheets->shadow ? sm_raster_ref (sheets->shadow)
                     : sm_track_set_dress (sheets->pipeline, lookup, noise, NULL, error);
  GError *failure = NULL;

  if (! sprites)
    return FALSE;

  sheets->normals = sheets->pipeline ? sm_pipeline_run_normals (sheets->pipeline, &failure) : NULL;
  if (failure)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }

  sm_atlas_study (tracks->atlas, track, sprites,
                  (const SmRaster *[]) { sheets->normals, sheets->map, sheets->light }, 3);

  return TRUE;
}

SmTrackSet *
sm_track_set_new (const SmExport *export,
                  const SmLookup   *lookup,
                  const SmRaster   *skin,
                  const SmProgress *progress,
                  GError          **error)
{
  g_autoptr (SmTrackSet) tracks = g_new0 (SmTrackSet, 1);
  g_autoptr (SmRaster)   noise = make_noise (lookup, error);

  tracks->puppet = sm_puppet_new (export->record, lookup->downscale);
  tracks->sheets = g_array_new (FALSE, FALSE, sizeof (SmTrackSheets));
  tracks->pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_pipeline_free);
  g_array_set_clear_func (tracks->sheets, clear_sheets);
  if (! noise || ! add_tracks (tracks, export, progress, error))
    return NULL;

  tracks->atlas = sm_atlas_new (tracks->puppet);
  for (guint i = 0; i < tracks->sheets->len; i++)
    {
      SmTrackSheets *sheets = sm_track_set_get (tracks, i);
      gdouble        share = (1 - CUTTING_SHARE) / tracks->sheets->len;
      gboolean       mapped = sheets->pipeline && export->options->contents == SM_CONTENTS_BOTH;

      if ((mapped && ! make_map (sheets, lookup, skin, error)) ||
          ! study (tracks, i, lookup, noise, error) ||
          ! sm_progress_step (progress, CUTTING_SHARE + share * (i + 1), error))
        return NULL;
    }

  return g_steal_pointer (&tracks);
}
