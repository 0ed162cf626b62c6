/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Maps with no 3D program. A key is a skin in which every texel has a color of its own, so frames
 * drawn in those colors say which texel goes where. Keys and frames are 8-bit. */

#pragma once

#include "core/base/raster.h"

#define SM_KEY_MAX_PIXELS 65536

/* A silhouette with more patches of flat color than this is taken for a painting. */
#define SM_KEY_MAX_PATCHES 32

typedef struct
{
  gint pixels;
  gint parts;
} SmKeyCounts;

/* Gives each pixel that is not wholly transparent a unique, opaque color, and each part a hue.
 * A part is a patch of one color, or in a painting a piece that touches no other. */
SmRaster *sm_key_generate (const SmRaster *silhouette, SmKeyCounts *counts, GError **error);

#define SM_FAULTS_LOCATED 5

/* Pixels that could not be used. */
typedef struct
{
  gint64    count;
  gint      at[SM_FAULTS_LOCATED][2]; /* the first few, in reading order */
  SmRaster *marks;                    /* a picture of all of them; NULL if there are none */
} SmFaults;

void sm_faults_clear (SmFaults *faults);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmFaults, sm_faults_clear)

/* A key's colors, for looking up. */
typedef struct
{
  GHashTable *texels;
  gint        width;
  gint        height;
  SmDepth     depth;      /* of its maps: 16-bit if it has a color past column or row 255 */
  SmFaults    duplicates; /* texels that share their color with another */
} SmKeyIndex;

SmKeyIndex *sm_key_index_new (const SmRaster *key, GError **error);
void        sm_key_index_free (SmKeyIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmKeyIndex, sm_key_index_free)

typedef struct
{
  gint64   matched;
  SmFaults unmatched; /* the key lacks their color */
  SmFaults ambiguous; /* the key has their color more than once */
} SmKeyMatch;

void sm_key_match_clear (SmKeyMatch *match);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmKeyMatch, sm_key_match_clear)

/* The placement map of @frames. Pixels that are empty or at fault are transparent in it. @match
 * must be zeroed. */
SmRaster *
sm_key_match (const SmKeyIndex *index, const SmRaster *frames, SmKeyMatch *match, GError **error);

/* Refuses a drawing that is too large to key or to learn from. */
gboolean sm_check_drawing_size (gint width, gint height, GError **error);
