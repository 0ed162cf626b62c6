/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/track-set.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/flat-passes.h"
#include "core/dress/stencil.h"
#include "core/style/encoding.h"
#include "core/document/maker.h"
#include "core/export/map-sockets.h"

/* What Aseprite's format holds. */
#define MAX_FRAMES 65535

static gboolean
is_apart (const SmExport *export)
{
  return export->options->gear == SM_GEAR_SEPARATE && export->pipeline->character->pieces->len > 1;
}

/* With a place for each track. */
static GPtrArray *
new_cutout_list (const SmTrackSet *tracks)
{
  GPtrArray *list = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_cutouts_unref);

  g_ptr_array_set_size (list, tracks->puppet->tracks->len);

  return list;
}

/* Games name the body in their code, so neither its layer's name nor GIMP's language may show. It
 * makes way only for gear of that name, whose animations are called after it. */
static const gchar *
name_body (const SmCharacter *character, gboolean apart)
{
  for (guint i = 1; apart && i < character->pieces->len; i++)
    if (g_str_equal (sm_character_piece (character, i)->name, SM_BODY_PIECE))
      return "Other parts";

  return SM_BODY_PIECE;
}

static void
add_tracks (SmTrackSet *tracks)
{
  const SmCharacter *character = tracks->export->pipeline->character;
  gboolean           apart = is_apart (tracks->export);

  sm_puppet_add_track (tracks->puppet, SM_TRACK_BODY, name_body (character, apart),
                       apart && sm_character_piece (character, 0)->hidden);
  for (guint i = 1; apart && i < character->pieces->len; i++)
    sm_puppet_add_track (tracks->puppet, SM_TRACK_GEAR, sm_character_piece (character, i)->name,
                         sm_character_piece (character, i)->hidden);

  tracks->n_dressed = tracks->puppet->tracks->len;
  if (tracks->export->pipeline->has_shadow)
    sm_puppet_add_track (tracks->puppet, SM_TRACK_SHADOW, "shadow", FALSE);
}

static gboolean
check_frame_count (const SmRecord *record, GError **error)
{
  gint64 count = 0;

  for (guint i = 0; i < record->clips->len; i++)
    count += (gint64) ((const SmClip *) record->clips->pdata[i])->frame_count *
             sm_record_count_directions (record);

  return count <= MAX_FRAMES ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("The clips have %d frames, and the limit is %d. Check the frame size."),
                  (gint) MIN (count, G_MAXINT), MAX_FRAMES);
}

static gboolean
add_game_data (const SmTrackSet *tracks, const SmCostume *first, GError **error)
{
  SmMaker    *maker = tracks->export->pipeline->character->maker;
  SmGameData *game;

  if (! maker && ! sm_export_has_sockets (tracks->export->options))
    return TRUE;

  game = maker ? maker->new_game_data (
                     maker, &(SmGameRequest) { NULL, is_apart (tracks->export), first->skin }, NULL,
                     error)
               : sm_map_sockets_place (tracks->export, &first->lookup, tracks->puppet, error);
  if (! game)
    return FALSE;

  if (maker)
    sm_game_data_scale (game, (gdouble) MAX (maker->record->sheet.supersample, 1) /
                                  first->lookup.downscale);
  sm_puppet_set_game_data (tracks->puppet, game);

  return TRUE;
}

SmTrackSet *
sm_track_set_new (const SmExport *export, SmCostume *first, GError **error)
{
  g_autoptr (SmTrackSet) tracks = NULL;

  if (! check_frame_count (export->record, error))
    return NULL;

  tracks = g_new0 (SmTrackSet, 1);
  tracks->export = export;
  tracks->engine_map = sm_engine_map_new (export->pipeline, first);
  tracks->puppet = sm_puppet_new (export->record, first->lookup.downscale);
  add_tracks (tracks);
  sm_puppet_add_animations (tracks->puppet, export->record);

  tracks->atlas = sm_atlas_new (tracks->puppet);
  tracks->normals = new_cutout_list (tracks);
  tracks->map = new_cutout_list (tracks);
  tracks->light = new_cutout_list (tracks);
  if (export->pipeline->has_shadow)
    tracks->shadow = sm_cutouts_new (tracks->puppet, NULL);

  /* One piece of gear can lie only over the body. */
  if (tracks->n_dressed > 2)
    tracks->overlaps = sm_overlaps_new (tracks->puppet, tracks->n_dressed, &export->record->sheet);

  return add_game_data (tracks, first, error) ? g_steal_pointer (&tracks) : NULL;
}

void
sm_track_set_free (SmTrackSet *tracks)
{
  if (tracks->stencil)
    g_ptr_array_unref (tracks->stencil->data);
  g_clear_pointer (&tracks->stencil, sm_costume_free);
  g_free (tracks->overlaps);
  g_clear_pointer (&tracks->outlines, g_ptr_array_unref);
  sm_cutouts_unref (tracks->shadow);
  g_ptr_array_unref (tracks->normals);
  g_ptr_array_unref (tracks->map);
  g_ptr_array_unref (tracks->light);
  sm_engine_map_clear (&tracks->engine_map);
  sm_atlas_free (tracks->atlas);
  sm_puppet_free (tracks->puppet);
  g_free (tracks);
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

/* A drawn or learned map covers its whole frames, so only the skins tell what is drawn. */
static void
trim_noise (SmRaster *noise, const GPtrArray *costumes)
{
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) noise->width);

  for (gsize i = 3; i < sm_raster_size (noise); i += 4)
    noise->data[i] = 0;

  for (guint i = 0; i < costumes->len; i++)
    {
      const SmRaster *skin = ((const SmCostume *) costumes->pdata[i])->skin;
      gint            width = MIN (skin->width, noise->width);

      for (gint y = 0; y < MIN (skin->height, noise->height); y++)
        {
          sm_raster_get (skin, 0, y, width, row);
          for (gint x = 0; x < width; x++)
            ((guint8 *) sm_raster_at (noise, x, y))[3] |= row[4 * x + 3] > 0 ? G_MAXUINT8 : 0;
        }
    }
}

static GPtrArray *
begin_sprites (const SmTrackSet *tracks, gboolean digests)
{
  GPtrArray *list = new_cutout_list (tracks);

  for (guint i = 0; i < tracks->n_dressed; i++)
    {
      SmCutouts *cutouts = list->pdata[i] = sm_cutouts_new (tracks->puppet, NULL);

      cutouts->keeps_digests = digests;
    }
  if (tracks->shadow)
    list->pdata[tracks->n_dressed] = g_rc_box_acquire (tracks->shadow);

  return list;
}

static gboolean
cut_sprites (gpointer data, SmCostume *costume, gint piece, gint y, SmRaster *rows, GError **error)
{
  const GPtrArray     *sprites = costume->data;
  g_autoptr (SmRaster) encoded = sm_raster_encode (rows, error);

  return encoded && sm_cutouts_write (sprites->pdata[MAX (piece, 0)], y, encoded, error);
}

/* The cutouts of @track in @list, which are trimmed as its sprites are. */
static SmCutouts *
get_pass (const SmTrackSet *tracks, GPtrArray *list, gint track)
{
  if (! list->pdata[track])
    list->pdata[track] = sm_cutouts_new (tracks->puppet, tracks->outlines->pdata[track]);

  return list->pdata[track];
}

/* Takes @rows, which are NULL if drawing them failed. */
static gboolean
cut_pass (SmCutouts *cutouts, const SmBlock *block, SmRaster *rows, GError **error)
{
  g_autoptr (SmRaster) taken = rows;

  return taken && sm_cutouts_write (cutouts, block->rect.y, taken, error);
}

static gboolean
cut_passes (gpointer data, SmBlock *block, gint piece, GError **error)
{
  SmTrackSet  *tracks = data;
  SmEngineMap *map = &tracks->engine_map;
  gint         track = MAX (piece, 0);

  if (block->surfaces->normals &&
      ! cut_pass (get_pass (tracks, tracks->normals, track), block,
                  sm_block_draw_normals (block, &map->costume->lookup, error), error))
    return FALSE;

  if (tracks->export->options->contents == SM_CONTENTS_BOTH &&
      ! sm_engine_map_write (map, block, sm_cutouts_write, get_pass (tracks, tracks->map, track),
                             map->lit ? get_pass (tracks, tracks->light, track) : NULL, error))
    return FALSE;

  /* The rest is of all pieces together, so it is done once for each block. */
  if (track + 1 < (gint) tracks->n_dressed)
    return TRUE;

  return (! tracks->shadow ||
          cut_pass (tracks->shadow, block, sm_block_draw_shadow (block, error), error)) &&
         (! tracks->overlaps || sm_overlaps_add (tracks->overlaps, block, error));
}

/* Dresses the @costumes, which are the first, and with them the noise from which the atlas is
 * packed. */
static gboolean
study (SmTrackSet       *tracks,
       GPtrArray        *costumes,
       SmSink            sink,
       const SmProgress *progress,
       GError          **error)
{
  const SmLookup       *lookup = &tracks->engine_map.costume->lookup;
  g_autoptr (SmRaster)  skin = make_noise (lookup, error);
  g_autoptr (SmCostume) noise = sm_costume_new (skin, lookup);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  /* Shaders may be given any skin as the game runs. */
  if (skin && tracks->export->record->addressing.never_stretch &&
      tracks->export->options->contents == SM_CONTENTS_SPRITES)
    trim_noise (skin, costumes);

  noise->data = tracks->outlines = begin_sprites (tracks, TRUE);
  g_ptr_array_add (all, noise);
  g_ptr_array_extend (all, costumes, NULL, NULL);
  sink.visit = cut_passes;
  if (! skin || ! sm_dress (tracks->export->pipeline, (SmCostume **) all->pdata, all->len, &sink,
                            progress, error))
    return FALSE;

  if (noise->error)
    {
      g_propagate_error (error, g_steal_pointer (&noise->error));
      return FALSE;
    }

  for (guint i = 0; i < tracks->outlines->len; i++)
    sm_atlas_study (tracks->atlas, i,
                    (SmCutouts *[]) { tracks->outlines->pdata[i], tracks->normals->pdata[i],
                                      tracks->map->pdata[i], tracks->light->pdata[i] },
                    4);
  if (tracks->overlaps)
    sm_overlaps_order_gear (tracks->overlaps);

  return TRUE;
}

/* The costume in which @costume is drawn. It is added to those that are to be @drawn. */
static SmCostume *
find_stand_in (SmTrackSet *tracks, SmCostume *costume, GPtrArray *drawn)
{
  if (costume->bath && tracks->stencil)
    return tracks->stencil;
  if (costume->bath)
    tracks->stencil = sm_stencil_new (costume, tracks->export->pipeline->character->touch_ups);
  if (costume->bath && tracks->stencil)
    costume = tracks->stencil;

  costume->data = begin_sprites (tracks, FALSE);
  g_ptr_array_add (drawn, costume);

  return costume;
}

GPtrArray *
sm_track_set_dress (SmTrackSet       *tracks,
                    GPtrArray        *costumes,
                    const SmProgress *progress,
                    GError          **error)
{
  const SmExport *export = tracks->export;
  g_autoptr (GPtrArray) sprites =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) drawn = g_ptr_array_new ();
  SmSink                sink = { .write = cut_sprites, .data = tracks, .apart = is_apart (export) };

  for (guint i = 0; i < costumes->len; i++)
    {
      SmCostume *stand_in = find_stand_in (tracks, costumes->pdata[i], drawn);

      g_ptr_array_add (sprites, stand_in == tracks->stencil ? g_ptr_array_ref (stand_in->data)
                                                            : stand_in->data);
    }

  if (drawn->len > 0 &&
      (tracks->outlines ? ! sm_dress (export->pipeline, (SmCostume **) drawn->pdata, drawn->len,
                                      &sink, progress, error)
                        : ! study (tracks, drawn, sink, progress, error)))
    return NULL;
  if (tracks->stencil && tracks->stencil->error)
    {
      g_propagate_error (error, g_steal_pointer (&tracks->stencil->error));
      return NULL;
    }

  return g_steal_pointer (&sprites);
}

GPtrArray *
sm_track_set_color (const SmTrackSet *tracks,
                    const SmCostume  *costume,
                    GPtrArray        *sprites,
                    GError          **error)
{
  g_autoptr (GPtrArray) colored = NULL;

  if (! tracks->stencil || sprites != tracks->stencil->data)
    return g_ptr_array_ref (sprites);

  colored = begin_sprites (tracks, FALSE);
  for (guint track = 0; track < tracks->n_dressed; track++)
    for (gint i = 0; i < tracks->puppet->n_frames; i++)
      {
        const SmCutout *from = &((const SmCutouts *) sprites->pdata[track])->frames[i];
        SmCutout       *to = &((SmCutouts *) colored->pdata[track])->frames[i];

        if (! from->pixels)
          continue;

        to->trim = from->trim;
        to->pixels = sm_raster_crop (from->pixels,
                                     &(SmRect) { 0, 0, to->trim.width, to->trim.height }, error);
        if (! to->pixels)
          return NULL;

        sm_stencil_fill (tracks->stencil, costume, to->pixels);
      }

  return g_steal_pointer (&colored);
}
