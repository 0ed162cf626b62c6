/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stamp is stored in opaque pixels that have no coverage. Each holds one byte, with the high
 * four bits as its 8-bit red and the low four as its green. With gear, they are on the body's
 * layer.
 *
 * Each cell starts with 14 bytes: SIGNATURE, VERSION, the supersampling and the flags. Its
 * column, row, width and height and the low half of their CRC-32 follow, in two bytes each, high
 * first. A cell that is too narrow, or whose corner is covered, has no stamp. If a map with no
 * stamps is cropped, its fingerprint shows where.
 *
 * The whole record is stored likewise: its CRC-32 as eight hexadecimal digits, its text, and
 * END. */

#include "core/document/stamp.h"

#include "core/base/srgb.h"
#include "core/document/grid.h"
#include "core/io/deflate.h"

#define SIGNATURE 0xa5
#define VERSION   0x51 /* 1, in the green */
#define END       0xff /* of the record, which is ASCII */

/* A pixel holds a byte: one half in red and one in green, which leaves it all but black. */
#define MAX_CODE 15

/* Every foreign map is searched in vain, so only so many rows with anything in them are. That is a
 * row of the largest cells in common use. */
#define SEARCHED_ROWS 512
#define STRIP_ROWS    64

/* In 16-bit steps. A float misses a value by far less, and 16 linear bits by up to six. */
#define EXACT 0.25f

enum
{
  FLAG_PIXEL_ART = 1,
  FLAG_ALONE = 2,
  FLAG_DEEP = 4,
};

static void
draw_bytes (const guint8 *bytes, gsize count, guint8 *pixels)
{
  for (gsize i = 0; i < count; i++)
    memcpy (pixels + 4 * i, (guint8[]) { bytes[i] >> 4, bytes[i] & MAX_CODE, 0, G_MAXUINT8 }, 4);
}

/* Returns -1 for a pixel that holds none. */
static gint
read_byte (const gfloat *pixel, SmStamp *stamp)
{
  gint byte = 0;

  if (pixel[2] != 0 || pixel[3] != 1)
    return -1;

  for (gint channel = 0; channel < 2; channel++)
    {
      gfloat code = 255 * (stamp->linearized ? sm_srgb_encode (pixel[channel]) : pixel[channel]);

      if (! (code >= 0 && code < MAX_CODE + 0.5f))
        return -1;

      byte = byte << 4 | sm_round (code);
      stamp->exact &= fabsf (remainderf (code, 1)) * (G_MAXUINT16 / 255.0f) < EXACT;
    }

  return byte;
}

static gint
word_at (const guint8 *bytes)
{
  return bytes[0] << 8 | bytes[1];
}

gboolean
sm_stamp_draw (const SmRecord *record, gint cell, SmDepth depth, guint8 *pixels)
{
  const SmSheet *sheet = &record->sheet;
  SmRect         rect = sm_grid_frame (sheet, cell, 1);
  gint           words[] = { rect.x / rect.width, rect.y / rect.height, rect.width, rect.height };
  guint8         bytes[SM_STAMP_LENGTH] = { SIGNATURE, VERSION, sheet->supersample };
  guint16        sum;

  bytes[3] = (record->style ? FLAG_PIXEL_ART : 0) | (sheet->frame_count == 1 ? FLAG_ALONE : 0) |
             (depth == SM_DEPTH_U8 ? 0 : FLAG_DEEP);
  for (gint i = 0; i < 4; i++)
    memcpy (bytes + 4 + 2 * i, &(guint16) { GUINT16_TO_BE (words[i]) }, 2);
  sum = GUINT16_TO_BE (sm_crc32 (0, bytes, SM_STAMP_LENGTH - 2));
  memcpy (bytes + SM_STAMP_LENGTH - 2, &sum, 2);
  draw_bytes (bytes, SM_STAMP_LENGTH, pixels);

  return rect.width >= SM_STAMP_LENGTH && rect.height > 1 &&
         MAX (words[0], words[1]) <= G_MAXUINT16;
}

static gboolean
read_stamp (const gfloat *pixels, gint step, gint x, gint y, gboolean linearized, SmStamp *stamp)
{
  guint8 bytes[SM_STAMP_LENGTH];
  gint64 left, top;

  *stamp = (SmStamp) { .linearized = linearized, .exact = TRUE };
  for (gint i = 0; i < SM_STAMP_LENGTH; i++)
    {
      gint byte = read_byte (pixels + 4 * i * step, stamp);

      if (byte < 0 || (i == 0 && byte != SIGNATURE) || (i == 1 && byte != VERSION))
        return FALSE;
      bytes[i] = byte;
    }

  stamp->supersample = bytes[2];
  stamp->pixel_art = (bytes[3] & FLAG_PIXEL_ART) != 0;
  stamp->alone = (bytes[3] & FLAG_ALONE) != 0;
  stamp->depth = bytes[3] & FLAG_DEEP ? SM_DEPTH_U16 : SM_DEPTH_U8;
  stamp->frame_width = word_at (bytes + 8);
  stamp->frame_height = word_at (bytes + 10);
  left = (gint64) word_at (bytes + 4) * stamp->frame_width;
  top = (gint64) word_at (bytes + 6) * stamp->frame_height;
  stamp->x = x - left;
  stamp->y = y - top;

  return (guint16) sm_crc32 (0, bytes, SM_STAMP_LENGTH - 2) ==
             word_at (bytes + SM_STAMP_LENGTH - 2) &&
         MAX (left, top) < SM_MAX_MAP_SIDE && stamp->frame_width > 0 && stamp->frame_height > 0 &&
         stamp->supersample > 0 && stamp->supersample <= SM_MAX_SUPERSAMPLE;
}

static gboolean
has_foot (SmSource *map, gint x, gint y, const SmStamp *stamp)
{
  gfloat pixel[4] = { 0 };

  if (y + 1 < map->height && sm_source_fetch (map, y + 1, y + 2, NULL))
    sm_source_get (map, x, y + 1, 1, pixel);

  return pixel[2] == 0 &&
         sm_round (255 * sm_saturate (stamp->linearized ? sm_srgb_encode (pixel[0]) : pixel[0])) ==
             SM_STAMP_FOOT;
}

/* Reads the stamp that starts at @x in a @row, to the right or mirrored. */
static gboolean
read_any_way (SmSource *map, const gfloat *row, gint x, gint y, SmStamp *stamp)
{
  for (gint way = 0; way < 4; way++)
    {
      gint step = way < 2 ? 1 : -1, last = x + step * (SM_STAMP_LENGTH - 1);

      if (last >= 0 && last < map->width && read_stamp (row + 4 * x, step, x, y, way % 2, stamp))
        {
          stamp->flipped = step < 0 || ! has_foot (map, x, y, stamp);
          return TRUE;
        }
    }

  return FALSE;
}

gboolean
sm_stamp_find (SmSource *map, SmStamp *stamp)
{
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) map->width);

  for (gint y = 0, searched = 0; y < map->height && searched < SEARCHED_ROWS; y++)
    {
      if (y % STRIP_ROWS == 0 && ! sm_source_fetch (map, y, y + STRIP_ROWS, NULL))
        return FALSE;
      if (sm_is_uniform (sm_source_at (map, 0, y), map->width, sm_depth_pixel_size (map->depth)))
        continue;

      searched++;
      sm_source_get (map, 0, y, map->width, row);
      for (gint x = 0; x < map->width; x++)
        if (row[4 * x + 2] == 0 && row[4 * x] > 0 && row[4 * x] < (gfloat) SM_STAMP_FOOT / 255 &&
            read_any_way (map, row, x, y, stamp))
          return TRUE;
    }

  return FALSE;
}

SmRect
sm_stamp_find_extent (SmSource *map, const SmStamp *found)
{
  gint    width = found->frame_width, height = found->frame_height;
  gint    left = map->width, top = map->height, right = 0, bottom = 0;
  gfloat  pixels[4 * SM_STAMP_LENGTH];
  SmStamp stamp;
  SmRect  extent;

  for (gint y = (found->y % height + height) % height;
       y < map->height && sm_source_fetch (map, y, y + 1, NULL); y += height)
    for (gint x = (found->x % width + width) % width; x <= map->width - SM_STAMP_LENGTH; x += width)
      {
        sm_source_get (map, x, y, SM_STAMP_LENGTH, pixels);
        if (! read_stamp (pixels, 1, x, y, found->linearized, &stamp))
          continue;

        /* A cell that the map's edge cuts has lost its stamp. */
        left = MIN (left, x < width ? 0 : x);
        top = MIN (top, y < height ? 0 : y);
        right = MAX (right, x + width);
        bottom = y + height;
      }

  sm_rect_intersect (&(SmRect) { left, top, right - left, bottom - top },
                     &(SmRect) { 0, 0, map->width, map->height }, &extent);

  return extent;
}

/* The text follows its checksum, which takes eight digits. */
static gchar *
seal (const gchar *text)
{
  return g_strdup_printf ("%08x%s", sm_crc32 (0, text, strlen (text)), text);
}

/* The id ties only layers together, and would give each render of a model other pixels. */
static gchar *
describe (const SmRecord *record)
{
  g_autoptr (SmRecord) anonymous = sm_record_copy (record);

  g_clear_pointer (&anonymous->id, g_free);

  return sm_record_to_string (anonymous);
}

SmRaster *
sm_stamp_draw_record (const SmRecord *record)
{
  g_autofree gchar *text = describe (record);
  g_autofree gchar *sealed = seal (text);
  gint              length = strlen (sealed);
  SmRaster         *pixels = sm_raster_new (length + 1, 1, SM_DEPTH_U8, NULL);

  sealed[length] = (gchar) END;
  if (pixels)
    draw_bytes ((const guint8 *) sealed, length + 1, pixels->data);

  return pixels;
}

SmRecord *
sm_stamp_read_record (SmSource *map, const SmStamp *found, SmReport *report)
{
  g_autofree gfloat  *row = g_new (gfloat, 4 * (gsize) map->width);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree gchar   *sealed = NULL;
  SmStamp             stamp = *found;
  gint                byte = 0, bottom = MIN (stamp.y + stamp.frame_height, map->height);

  for (gint y = stamp.y + 1; y >= 0 && y < bottom && byte != END; y++)
    {
      if (! sm_source_fetch (map, y, y + 1, NULL))
        return NULL;

      sm_source_get (map, 0, y, map->width, row);
      for (gint x = 0; x < map->width && (byte = read_byte (row + 4 * x, &stamp)) != END; x++)
        if (byte > 0)
          g_string_append_c (text, (gchar) byte);
    }

  sealed = text->len > 8 ? seal (text->str + 8) : NULL;

  return g_strcmp0 (sealed, text->str) == 0 ? sm_record_parse (sealed, report) : NULL;
}
