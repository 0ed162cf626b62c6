/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a result of Apply Skin records about how it was made. Paint Back uses this to tell strokes
 * from the sprite, even if the skin or the outfit has changed since. */

#pragma once

#include "core/dress/pipeline.h"
#include "core/io/json.h"
#include "plugin/gimp/documents/sheet-layers.h"

typedef struct
{
  const SmSheetLayers *layers;
  const SmPipeline    *pipeline;
  const SmRaster      *skin;
  guint                picture;
} SmSpriteMaking;

/* Takes the rows of a @sprite from the top down, before it is in its image. */
void sm_sprite_record_rows (GimpLayer            *sprite,
                            const SmSpriteMaking *making,
                            gint                  y,
                            const SmRaster       *rows);

typedef struct
{
  guint    frame; /* the tattoo of the map's layer */
  gboolean each_layer;
  gboolean pixel_art;
  gint     map_width;
  gint     map_height;
  SmRect   place; /* of the dressed map in the sprite's image now; empty if that is not known */

  /* Private */
  JsonObject   *object;
  GimpParasite *parasite;
} SmSpriteRecord;

/* NULL if it has none that can be read. */
SmSpriteRecord *sm_sprite_record_read (GimpDrawable *sprite);
void            sm_sprite_record_free (SmSpriteRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSpriteRecord, sm_sprite_record_free)

/* Gives the @options that are at their defaults the values that the sprite was made with. */
void sm_sprite_record_complete (const SmSpriteRecord *record, SmLookupOptions *options);

/* Makes @layers wear what the sprite wears. */
void sm_sprite_record_wear (const SmSpriteRecord *record, SmSheetLayers *layers);

/* Returns the sprite as it was made, at the size of its place. If the record holds the skin that
 * the sprite was made in instead, returns that and sets @is_skin. Returns NULL if it holds
 * neither. */
SmRaster *sm_sprite_record_unpack (const SmSpriteRecord *record, gboolean *is_skin);
