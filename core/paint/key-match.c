/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/options.h"
#include "core/paint/key.h"

/* In the index, a color's value is its texel's number plus one, or this. */
#define DUPLICATE (-1)

static const guint8 unmatched_mark[] = { 255, 0, 255, 255 };
static const guint8 duplicate_mark[] = { 0, 255, 255, 255 };

void
sm_faults_clear (SmFaults *faults)
{
  g_clear_pointer (&faults->marks, sm_raster_unref);
}

static gboolean
add_fault (SmFaults *faults, const SmRaster *in, gint x, gint y, const guint8 *mark, GError **error)
{
  if (! faults->marks)
    faults->marks = sm_raster_new (in->width, in->height, SM_DEPTH_U8, error);
  if (! faults->marks)
    return FALSE;

  if (faults->count < SM_FAULTS_LOCATED)
    {
      faults->at[faults->count][0] = x;
      faults->at[faults->count][1] = y;
    }
  faults->count++;
  memcpy (sm_raster_at (faults->marks, x, y), mark, 4);

  return TRUE;
}

/* All four bytes as a hash key; NULL for an empty pixel, whatever color hides in it. */
static gpointer
color_at (const SmRaster *raster, gint x, gint y)
{
  const guint8 *rgba = sm_raster_at (raster, x, y);

  return rgba[3] ? GUINT_TO_POINTER (*(const guint32 *) rgba) : NULL;
}

static gint
look_up (const SmKeyIndex *index, gpointer color)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (index->texels, color));
}

SmKeyIndex *
sm_key_index_new (const SmRaster *key, GError **error)
{
  g_autoptr (SmKeyIndex) index = g_new0 (SmKeyIndex, 1);

  *index = (SmKeyIndex) { g_hash_table_new (NULL, NULL), key->width, key->height, SM_DEPTH_U8 };

  for (gint y = 0; y < key->height; y++)
    for (gint x = 0; x < key->width; x++)
      {
        gpointer color = color_at (key, x, y);

        if (! color)
          continue;
        if (MAX (x, y) >= SM_CODE_RANGE)
          index->depth = SM_DEPTH_U16;
        g_hash_table_insert (
            index->texels, color,
            GINT_TO_POINTER (look_up (index, color) ? DUPLICATE : y * key->width + x + 1));
      }

  if (g_hash_table_size (index->texels) == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("It is empty. Make a key with Color Key first."));
      return NULL;
    }

  for (gint y = 0; y < key->height; y++)
    for (gint x = 0; x < key->width; x++)
      if (look_up (index, color_at (key, x, y)) == DUPLICATE &&
          ! add_fault (&index->duplicates, key, x, y, duplicate_mark, error))
        return NULL;

  return g_steal_pointer (&index);
}

void
sm_key_index_free (SmKeyIndex *index)
{
  g_hash_table_unref (index->texels);
  sm_faults_clear (&index->duplicates);
  g_free (index);
}

void
sm_key_match_clear (SmKeyMatch *match)
{
  sm_faults_clear (&match->unmatched);
  sm_faults_clear (&match->ambiguous);
}

static void
place (const SmKeyIndex *index, gint texel, SmRaster *map, gint x, gint y)
{
  gint column = texel % index->width;
  gint row = texel / index->width;

  if (map->depth == SM_DEPTH_U8)
    memcpy (sm_raster_at (map, x, y), (guint8[]) { column, row, 255, 255 }, 4);
  else
    sm_raster_set (
        map, x, y, 1,
        (gfloat[]) { (column + 0.5f) / index->width, (row + 0.5f) / index->height, 1, 1 });
}

SmRaster *
sm_key_match (const SmKeyIndex *index, const SmRaster *frames, SmKeyMatch *match, GError **error)
{
  g_autoptr (SmRaster) map = sm_raster_new (frames->width, frames->height, index->depth, error);

  for (gint y = 0; map && y < frames->height; y++)
    for (gint x = 0; x < frames->width; x++)
      {
        gpointer color = color_at (frames, x, y);
        gint     found;

        if (! color)
          continue;

        found = look_up (index, color);
        if (found > 0)
          {
            place (index, found - 1, map, x, y);
            match->matched++;
          }
        else if (! add_fault (found ? &match->ambiguous : &match->unmatched, frames, x, y,
                              found ? duplicate_mark : unmatched_mark, error))
          {
            return NULL;
          }
      }

  return g_steal_pointer (&map);
}
