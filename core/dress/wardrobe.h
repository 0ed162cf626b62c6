/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A wardrobe holds the skins of one job, and depends on no character or frame. It hands them out in
 * rounds that fit in memory, so a folder may hold any number. */

#pragma once

#include "core/document/codec.h"
#include "core/dress/pipeline.h"
#include "core/io/json.h"

/* Reads a skin that does not come from a file. It is called on the thread that takes the rounds. */
typedef struct
{
  SmRaster *(*read) (gconstpointer owner, gpointer item, GError **error);
  gconstpointer owner;
  gpointer      item;
} SmSkinReader;

typedef struct
{
  gchar       *name;
  GFile       *file;    /* NULL for a layer */
  SmSkinReader reader;  /* for a layer that is not kept in memory */
  SmRaster    *pixels;  /* NULL unless it is kept in memory */
  gchar       *comment; /* of its file, once that has been loaded; or NULL */
  gboolean     broken;  /* it failed to load, and is passed over from then on */
  JsonObject  *variant; /* the dyes that turn the first skin into this one, or NULL */
} SmSkin;

typedef struct
{
  const SmCodec *codec;
  GArray        *skins; /* of SmSkin */
  gsize      budget;    /* the bytes of loaded skins that may still be kept for another character */
  SmDyeBath *bath;      /* NULL unless it has variants */
  GThread   *loader;    /* see sm_wardrobe_load_ahead() */
  gint       is_needed; /* tells the loader to stop */
} SmWardrobe;

SmWardrobe *sm_wardrobe_new (const SmCodec *codec, gboolean keeps_skins);
void        sm_wardrobe_free (SmWardrobe *wardrobe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmWardrobe, sm_wardrobe_free)

/* Both add a reference. @pixels have sRGB's primaries. */
void sm_wardrobe_add_pixels (SmWardrobe *wardrobe, const gchar *name, SmRaster *pixels);
void sm_wardrobe_add_file (SmWardrobe *wardrobe, GFile *file);

void sm_wardrobe_add_reader (SmWardrobe *wardrobe, const gchar *name, SmSkinReader reader);

/* Adds each variant in the recipe of @character. Variants are made from the wardrobe's first skin,
 * which must not be a file. The wardrobe can then serve only one pipeline. */
gboolean
sm_wardrobe_add_variants (SmWardrobe *wardrobe, const SmCharacter *character, GError **error);

/* Adds all the skins in a character's @file, and then the character's variants. */
gboolean sm_wardrobe_add_own (SmWardrobe *wardrobe, const SmCharacterFile *file, GError **error);

/* Decodes skins on another thread until the first round is taken, so that the caller can read its
 * map meanwhile. No skin may be added after this. */
void sm_wardrobe_load_ahead (SmWardrobe *wardrobe);

/* Which skins go in a round. */
typedef struct
{
  guint           next;     /* the first skin that has not had its turn */
  guint           most;     /* skins in a round, or 0 for as many as fit */
  gsize           bytes;    /* what the sink holds for each skin until the round is over */
  const gboolean *wanted;   /* for each skin; NULL for all */
  gboolean        stencils; /* the sink draws all variants in pixel art as one: see stencil.h */
} SmRounds;

/* Loads the next skins and fits them to @pipeline. Returns an array of SmCostume, which is empty
 * once all have had their turn. The costume of a skin that does not load has only an error. */
GPtrArray *
sm_wardrobe_take_round (SmWardrobe *wardrobe, const SmPipeline *pipeline, SmRounds *rounds);

static inline SmSkin *
sm_wardrobe_skin (const SmWardrobe *wardrobe, guint index)
{
  return &g_array_index (wardrobe->skins, SmSkin, index);
}
