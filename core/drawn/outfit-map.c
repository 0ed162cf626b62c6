/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An outfit map is stored as little-endian words: a Header, and then a zlib stream. That starts
 * with each cell's words. The three planes follow, which give each texel's distance to its
 * origin in reading order. The first is the map itself. The second shows every frame as one
 * whole key other than itself. The third shows up to 24 keys, each pieced together from the
 * other keys. */

#include "core/drawn/outfit-map.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/cut.h"
#include "core/io/deflate.h"

#define VERSION 1

/* The origins, the pasted and the retraced. */
#define PLANES 3

/* In words: x, y, width, height, and whether it is a key. */
#define CELL_WORDS 5

/* Stands for SM_NO_ORIGIN among the distances from texels to their origins. */
#define NO_DISTANCE ((guint32) 1 << 31)

typedef struct
{
  guint32 version;
  guint32 size[2];
  guint32 mirror;
  guint32 n_cells;
} Header;

static gsize
count_texels (const SmOutfitMap *map)
{
  return (gsize) map->size[0] * map->size[1];
}

SmOutfitMap *
sm_outfit_map_new (const gint size[2], GError **error)
{
  g_autoptr (SmOutfitMap) map = g_new (SmOutfitMap, 1);

  *map = (SmOutfitMap) { .size = { size[0], size[1] },
                         .cells = g_array_new (FALSE, FALSE, sizeof (SmRect)),
                         .keys = g_array_new (FALSE, FALSE, sizeof (gint)) };
  map->origins = sm_try_alloc (PLANES * count_texels (map), sizeof *map->origins, error);
  if (! map->origins)
    return NULL;

  map->pasted = map->origins + count_texels (map);
  map->retraced = map->pasted + count_texels (map);
  for (gsize i = 0; i < PLANES * count_texels (map); i++)
    map->origins[i] = SM_NO_ORIGIN;

  return g_steal_pointer (&map);
}

void
sm_outfit_map_free (SmOutfitMap *map)
{
  g_array_unref (map->cells);
  g_array_unref (map->keys);
  g_free (map->origins);
  g_free (map);
}

/* A patch moves as a whole, so distances repeat where origins would not. */
GBytes *
sm_outfit_map_pack (const SmOutfitMap *map, GError **error)
{
  gsize               count = (gsize) CELL_WORDS * map->cells->len + PLANES * count_texels (map);
  g_autofree guint32 *words = sm_try_alloc (count, sizeof *words, error);
  g_autoptr (GBytes)  packed = NULL;
  Header              header = { GUINT32_TO_LE (VERSION),
                                 { GUINT32_TO_LE (map->size[0]), GUINT32_TO_LE (map->size[1]) },
                                 GUINT32_TO_LE (map->mirror),
                                 GUINT32_TO_LE (map->cells->len) };
  guint32            *next = words;
  GByteArray         *bytes;

  if (! words)
    return NULL;

  for (guint i = 0, key = 0; i < map->cells->len; i++)
    {
      const SmRect *cell = sm_outfit_map_cell (map, i);
      gboolean is_key = key < map->keys->len && g_array_index (map->keys, gint, key) == (gint) i;
      guint32  own[CELL_WORDS] = { cell->x, cell->y, cell->width, cell->height, is_key };

      for (gint word = 0; word < CELL_WORDS; word++)
        *next++ = GUINT32_TO_LE (own[word]);
      key += is_key;
    }
  for (gsize plane = 0; plane < PLANES; plane++)
    {
      const gint32 *origins = map->origins + plane * count_texels (map);

      for (gsize i = 0; i < count_texels (map); i++)
        *next++ = GUINT32_TO_LE (origins[i] == SM_NO_ORIGIN ? NO_DISTANCE
                                                            : (guint32) origins[i] - (guint32) i);
    }

  packed = sm_deflate (words, count * sizeof *words);
  bytes = g_byte_array_new ();
  g_byte_array_append (bytes, (const guint8 *) &header, sizeof header);
  g_byte_array_append (bytes, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  return g_byte_array_free_to_bytes (bytes);
}

/* Cells do not overlap, so together they are no larger than the art. That bounds all work. */
static gboolean
read_cells (SmOutfitMap *map, const guint32 *words, gint count)
{
  gint64 room = (gint64) count_texels (map);

  for (gint i = 0; i < count; i++, words += CELL_WORDS)
    {
      gint64 x = GUINT32_FROM_LE (words[0]), y = GUINT32_FROM_LE (words[1]);
      gint64 width = GUINT32_FROM_LE (words[2]), height = GUINT32_FROM_LE (words[3]);

      if (width == 0 || height == 0 || x + width > map->size[0] || y + height > map->size[1] ||
          width * height > room)
        return FALSE;

      room -= width * height;
      g_array_append_vals (map->cells, &(SmRect) { x, y, width, height }, 1);
      if (words[4])
        g_array_append_val (map->keys, i);
    }

  return map->keys->len > 0;
}

static gboolean
read_origins (SmOutfitMap *map, const guint32 *words)
{
  gsize count = count_texels (map);

  for (gsize first = 0; first < PLANES * count; first += count)
    for (gsize i = 0; i < count; i++)
      {
        guint32 distance = GUINT32_FROM_LE (words[first + i]), origin = (guint32) i + distance;

        if (distance == NO_DISTANCE)
          continue;
        if (origin >= count)
          return FALSE;
        map->origins[first + i] = (gint32) origin;
      }

  return TRUE;
}

static gboolean
read_words (SmOutfitMap *map, const Header *header, const guint8 *packed, gsize length)
{
  gsize              n_cells = GUINT32_FROM_LE (header->n_cells);
  g_autoptr (GBytes) bytes = NULL;
  const guint32     *words;

  if (header->version == 0 || n_cells > SM_MAX_DRAWN_CELLS ||
      GUINT32_FROM_LE (header->size[0]) != (guint32) map->size[0] ||
      GUINT32_FROM_LE (header->size[1]) != (guint32) map->size[1])
    return FALSE;

  bytes = sm_inflate (packed, length,
                      (CELL_WORDS * n_cells + PLANES * count_texels (map)) * sizeof *words);
  words = bytes ? g_bytes_get_data (bytes, NULL) : NULL;
  map->mirror = header->mirror != 0;

  return words && read_cells (map, words, (gint) n_cells) &&
         read_origins (map, words + CELL_WORDS * n_cells);
}

SmOutfitMap *
sm_outfit_map_unpack (GBytes *bytes, const gint size[2], GError **error)
{
  g_autoptr (SmOutfitMap) map = sm_outfit_map_new (size, error);
  gsize                   length = 0;
  const guint8           *data = bytes ? g_bytes_get_data (bytes, &length) : NULL;
  Header                  header = { 0 };

  if (! map)
    return NULL;
  if (length > sizeof header)
    memcpy (&header, data, sizeof header);

  if (GUINT32_FROM_LE (header.version) > VERSION)
    sm_fail (
        error, SM_ERROR_VERSION,
        _ ("This character was made by a later version of Skinmap. Update Skinmap to use it."));
  else if (length <= sizeof header ||
           ! read_words (map, &header, data + sizeof header, length - sizeof header))
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The character’s learned map is missing or damaged. Run Learn Map on it again."));
  else
    return g_steal_pointer (&map);

  return NULL;
}
