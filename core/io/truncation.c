/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each function walks one format as far as its last byte of pixels, and decodes none. */

#include "core/io/truncation.h"

#include "core/io/file.h"

/* Past the end, all reads as zero and @ran_out is set. */
typedef struct
{
  const guint8 *data;
  guint64       size;
  guint64       at;
  gboolean      big_endian;
  gboolean      ran_out;
} Walk;

static void
go_to (Walk *walk, guint64 offset)
{
  walk->ran_out |= offset > walk->size;
  walk->at = MIN (offset, walk->size);
}

static void
skip (Walk *walk, guint64 count)
{
  go_to (walk, walk->at + MIN (count, walk->size + 1));
}

static guint64
take (Walk *walk, guint count)
{
  guint64 start = walk->at, value = 0;

  skip (walk, count);
  for (guint i = 0; i < count && ! walk->ran_out; i++)
    value |= (guint64) walk->data[start + i] << 8 * (walk->big_endian ? count - 1 - i : i);

  return value;
}

static guint64
take_at (Walk *walk, guint64 offset, guint count)
{
  go_to (walk, offset);

  return take (walk, count);
}

/* Returns "" at the end of the file. */
static const gchar *
take_string (Walk *walk)
{
  guint64 start = walk->at;

  while (take (walk, 1) != 0)
    continue;

  return walk->ran_out ? "" : (const gchar *) walk->data + start;
}

static void
walk_bmp (Walk *walk)
{
  enum
  {
    OLDEST_HEADER = 12,
    PLAIN = 0,
    BIT_FIELDS = 3
  };
  guint64 pixels = take_at (walk, 10, 4);
  guint   side = take (walk, 4) == OLDEST_HEADER ? 2 : 4;
  guint64 width = take (walk, side);
  gint64  height = (gint32) take (walk, side);
  guint64 bits = take_at (walk, walk->at + 2, 2);
  guint64 compression = side == 4 ? take (walk, 4) : PLAIN;
  guint64 packed_size = side == 4 ? take (walk, 4) : 0;
  guint64 row = (width * bits + 7) / 8;

  /* Some writers leave out the last row's padding. */
  go_to (walk, pixels);
  if (compression != PLAIN && compression != BIT_FIELDS)
    skip (walk, packed_size);
  else if (height != 0)
    skip (walk, (row + 3) / 4 * 4 * (ABS (height) - 1) + row);
}

/* The first picture, without its mip levels. */
static void
walk_dds (Walk *walk)
{
  enum
  {
    HEADER = 128,
    HAS_FOUR_CC = 4,
    FEWEST_BITS = 4
  };
  guint64  height = take_at (walk, 12, 4), width = take (walk, 4);
  gboolean compressed = (take_at (walk, 80, 4) & HAS_FOUR_CC) != 0;
  guint64  four_cc = take (walk, 4), bits = take (walk, 4);
  gboolean has_alpha_block = four_cc == 0x33545844 || four_cc == 0x35545844; /* DXT3, DXT5 */

  go_to (walk, HEADER);
  skip (walk, width * height * (compressed ? (guint64) FEWEST_BITS << has_alpha_block : bits) / 8);
}

/* The table of offsets is written last. It ends where the first block begins. */
static void
walk_exr (Walk *walk)
{
  enum
  {
    TILED = 0x200,
    DEEP_OR_PARTS = 0x1800
  };
  guint64 flags = take_at (walk, 4, 4), first = G_MAXUINT64, last = 0;

  if (flags & DEEP_OR_PARTS)
    return;

  while (*take_string (walk))
    {
      take_string (walk);
      skip (walk, take (walk, 4));
    }

  while (walk->at < first && ! walk->ran_out)
    {
      guint64 offset = take (walk, 8);

      walk->ran_out |= offset == 0;
      first = MIN (first, offset);
      last = MAX (last, offset);
    }

  go_to (walk, last);
  skip (walk, flags & TILED ? 16 : 4);
  skip (walk, take (walk, 4));
}

static void
skip_gif_palette (Walk *walk, guint64 flags)
{
  skip (walk, flags & 0x80 ? 6u << (flags & 7) : 0);
}

static void
walk_gif (Walk *walk)
{
  guint64  flags = take_at (walk, 10, 1), kind;
  gboolean has_picture = FALSE;

  skip (walk, 2);
  skip_gif_palette (walk, flags);

  /* Some writers leave out the byte that ends the file. */
  while (! (has_picture && walk->at == walk->size) &&
         ((kind = take (walk, 1)) == '!' || kind == ','))
    {
      guint64 size;

      has_picture = kind == ',';
      if (has_picture)
        skip_gif_palette (walk, take_at (walk, walk->at + 8, 1));
      skip (walk, 1);
      while ((size = take (walk, 1)) > 0)
        skip (walk, size);
    }
}

/* Segments are skipped by their length, since a thumbnail in one has an end of its own. */
static void
walk_jpeg (Walk *walk)
{
  enum
  {
    MARK = 0xff,
    FIRST_SEGMENT = 0xc0,
    FIRST_RESTART = 0xd0,
    END = 0xd9
  };
  guint64 previous = 0;

  for (go_to (walk, 2); ! walk->ran_out;)
    {
      guint64 byte = take (walk, 1);

      if (previous == MARK && byte == END)
        return;

      if (previous == MARK && byte >= FIRST_SEGMENT && byte != MARK &&
          (byte < FIRST_RESTART || byte > END))
        {
          guint64 length = take (walk, 2);

          skip (walk, MAX (length, 2) - 2);
        }
      previous = byte;
    }
}

static void
walk_png (Walk *walk)
{
  enum
  {
    IEND = 0x49454e44
  };

  for (go_to (walk, 8); ! walk->ran_out;)
    {
      guint64 size = take (walk, 4);

      if (take (walk, 4) == IEND)
        return;
      skip (walk, size + 4);
    }
}

static void
walk_qoi (Walk *walk)
{
  enum
  {
    RUN = 3,
    LUMA = 2,
    RGB = 0xfe,
    END_SIZE = 8
  };
  guint64 width = take_at (walk, 4, 4), left = width * take (walk, 4);

  for (skip (walk, 2); left > 0 && ! walk->ran_out;)
    {
      guint64 code = take (walk, 1);
      guint64 count = code < RGB && code >> 6 == RUN ? (code & 0x3f) + 1 : 1;

      skip (walk, code >= RGB ? 3 + code - RGB : code >> 6 == LUMA);
      left -= MIN (count, left);
    }
  skip (walk, END_SIZE);
}

static void
walk_tga (Walk *walk)
{
  enum
  {
    HEADER = 18,
    RUN_LENGTH = 8,
    IS_RUN = 0x80
  };
  guint64 id_size = take (walk, 1), has_palette = take (walk, 1), type = take (walk, 1);
  guint64 n_colors = take_at (walk, 5, 2), color_size = (take (walk, 1) + 7) / 8;
  guint64 width = take_at (walk, 12, 2), left = width * take (walk, 2);
  guint64 pixel_size = (take (walk, 1) + 7) / 8;

  /* The format has no mark, so this may be another under a wrong name. */
  if (has_palette > 1 || (type & ~RUN_LENGTH) < 1 || (type & ~RUN_LENGTH) > 3)
    return;

  go_to (walk, HEADER + id_size + has_palette * n_colors * color_size);
  if (! (type & RUN_LENGTH))
    skip (walk, left * pixel_size);

  while ((type & RUN_LENGTH) && left > 0 && ! walk->ran_out)
    {
      guint64 code = take (walk, 1), count = MIN ((code & ~IS_RUN) + 1, left);

      skip (walk, (code & IS_RUN ? 1 : count) * pixel_size);
      left -= count;
    }
}

/* Reads a directory's entry after its tag, and returns the last of its numbers. */
static guint64
take_last_tiff_value (Walk *walk)
{
  enum
  {
    SHORT = 3
  };
  guint   size = take (walk, 2) == SHORT ? 2 : 4;
  guint64 count = take (walk, 4);

  if (count * size > 4)
    go_to (walk, take (walk, 4));

  return count > 0 ? take_at (walk, walk->at + (count - 1) * size, size) : 0;
}

/* The last strip or tile of the first page. */
static void
walk_tiff (Walk *walk)
{
  enum
  {
    ENTRY = 12,
    STRIP_OFFSETS = 273,
    STRIP_SIZES = 279,
    TILE_OFFSETS = 324,
    TILE_SIZES = 325
  };
  guint64 directory = take_at (walk, 4, 4), n_entries = take_at (walk, directory, 2);
  guint64 offset = 0, size = 0;

  /* libtiff fills this in last. */
  walk->ran_out |= directory == 0;

  for (guint64 i = 0; i < n_entries; i++)
    {
      guint64 tag = take_at (walk, directory + 2 + i * ENTRY, 2);

      if (tag == STRIP_OFFSETS || tag == TILE_OFFSETS)
        offset = take_last_tiff_value (walk);
      else if (tag == STRIP_SIZES || tag == TILE_SIZES)
        size = take_last_tiff_value (walk);
    }
  go_to (walk, offset + size);
}

static void
walk_riff (Walk *walk)
{
  skip (walk, take_at (walk, 4, 4));
}

static void
skip_xcf_properties (Walk *walk)
{
  for (gboolean more = TRUE; more;)
    {
      more = take (walk, 4) != 0;
      skip (walk, take (walk, 4));
    }
}

/* Reads a list of pointers that ends with 0, and returns the last. */
static guint64
take_last_pointer (Walk *walk, guint size)
{
  guint64 last = 0, next;

  while ((next = take (walk, size)) != 0)
    last = next;

  return last;
}

/* Layers and channels lie in order, so the last is followed to its last level. */
static void
walk_xcf (Walk *walk)
{
  guint64 version =
      take_at (walk, 9, 1) == 'v' ? g_ascii_strtoull (take_string (walk), NULL, 10) : 0;
  guint   pointer = version >= 11 ? 8 : 4;
  guint64 layer, channel;

  go_to (walk, version >= 4 ? 30 : 26);
  skip_xcf_properties (walk);
  layer = take_last_pointer (walk, pointer);
  channel = take_last_pointer (walk, pointer);
  if (! layer && ! channel)
    return;

  go_to (walk, channel ? channel : layer);
  skip (walk, channel ? 8 : 12);
  skip (walk, take (walk, 4));
  skip_xcf_properties (walk);

  /* Its levels; all but the first are empty, and follow the first's tiles. */
  go_to (walk, take (walk, pointer));
  skip (walk, 12);
  go_to (walk, take_last_pointer (walk, pointer));
  skip (walk, 12);
}

static const struct
{
  const gchar *mark;
  gsize        mark_size;
  void (*walk) (Walk *walk);
  gboolean big_endian;
} formats[] = {
  { "BM", 2, walk_bmp },
  { "DDS ", 4, walk_dds },
  { "v/1\x01", 4, walk_exr },
  { "GIF8", 4, walk_gif },
  { "\xff\xd8\xff", 3, walk_jpeg, TRUE },
  { "\x89PNG", 4, walk_png, TRUE },
  { "qoif", 4, walk_qoi, TRUE },
  { "II*\0", 4, walk_tiff },
  { "MM\0*", 4, walk_tiff, TRUE },
  { "RIFF", 4, walk_riff },
  { "gimp xcf ", 9, walk_xcf, TRUE },
};

gboolean
sm_image_is_truncated (GBytes *image, const gchar *name)
{
  Walk walk = { .data = g_bytes_get_data (image, NULL), .size = g_bytes_get_size (image) };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (walk.size >= formats[i].mark_size &&
        memcmp (walk.data, formats[i].mark, formats[i].mark_size) == 0)
      {
        walk.big_endian = formats[i].big_endian;
        formats[i].walk (&walk);

        return walk.ran_out;
      }

  if (name && sm_has_extension (name, "tga"))
    walk_tga (&walk);

  return walk.ran_out || walk.size == 0;
}

gboolean
sm_image_file_is_truncated (GFile *file)
{
  g_autoptr (GBytes) bytes = sm_file_map (file);

  return bytes && sm_image_is_truncated (bytes, g_file_peek_path (file));
}
