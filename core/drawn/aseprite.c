/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/drawn/aseprite.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/deflate.h"
#include "core/io/file.h"

#define FILE_MAGIC  0xA5E0
#define FRAME_MAGIC 0xF1FA
#define HEADER_SIZE 128

#define MAX_TAGS 1000

/* The pixels of all cels together, however often a small file has them unpacked or linked. */
#define MAX_WORK ((gint64) 8 * SM_DRAWINGS_MAX_PIXELS)

enum
{
  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_TAGS = 0x2018,
  CHUNK_PALETTE = 0x2019,
};
enum
{
  FILE_HAS_OPACITY = 1,
  FILE_HAS_GROUP_OPACITY = 2,
};
enum
{
  LAYER_VISIBLE = 1,
  LAYER_BACKGROUND = 8,
  LAYER_REFERENCE = 64,
};
enum
{
  TYPE_GROUP = 1,
};
enum
{
  CEL_RAW,
  CEL_LINKED,
  CEL_PACKED,
};
enum
{
  TAG_REVERSE = 1,
  TAG_PING_PONG = 2,
};
enum
{
  BLEND_NORMAL,
  BLEND_MULTIPLY,
  BLEND_SCREEN,
  BLEND_OVERLAY,
  BLEND_DARKEN,
  BLEND_LIGHTEN,
  BLEND_DIFFERENCE = 10,
  BLEND_ADDITION = 16,
  BLEND_SUBTRACT,
};

/* Reading past its end gives zeros, and marks it as broken. */
typedef struct
{
  const guint8 *data;
  gsize         left;
  gboolean      broken;
} Cursor;

typedef struct
{
  gchar   *name;
  gint     level;
  gint     blend;
  gfloat   opacity; /* with that of its groups */
  gboolean shows;   /* and so do its groups */
  gboolean is_background;
} Layer;

typedef struct
{
  gint   layer, order; /* the latter counts the cel's own z-index in */
  gint   x, y, opacity;
  gint   type, width, height;
  Cursor pixels;
} Cel;

typedef struct
{
  SmDrawings *drawings;
  gint        width, height, bytes_per_pixel, n_frames;
  guint       flags, clear_index;
  guint8      palette[256][4];
  gboolean    has_new_palette;
  GArray     *layers;
  GPtrArray  *frames; /* of a GArray of Cel */
  gint64      work;
} Reader;

gboolean
sm_is_aseprite_name (const gchar *name)
{
  return sm_has_extension (name, "aseprite") || sm_has_extension (name, "ase");
}

static Cursor
take (Cursor *cursor, gsize size)
{
  Cursor part = { cursor->data, MIN (size, cursor->left), size > cursor->left };

  cursor->data += part.left;
  cursor->left -= part.left;
  cursor->broken |= part.broken;

  return part;
}

static guint32
take_number (Cursor *cursor, gsize size)
{
  Cursor  part = take (cursor, size);
  guint32 number = 0;

  for (gsize i = 0; i < part.left; i++)
    number |= (guint32) part.data[i] << 8 * i;

  return number;
}

/* A frame or a chunk, which starts with its whole size. */
static Cursor
take_sized (Cursor *cursor)
{
  guint32 size = take_number (cursor, 4);

  return take (cursor, MAX (size, 4) - 4);
}

static gchar *
take_text (Cursor *cursor)
{
  Cursor            part = take (cursor, take_number (cursor, 2));
  g_autofree gchar *text = g_strndup ((const gchar *) part.data, part.left);

  return g_utf8_make_valid (text, -1);
}

static gboolean
fail_as_damaged (const Reader *reader, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” is damaged, or is not an Aseprite file. Save it again in Aseprite."),
                  reader->drawings->name);
}

static void
clear_layer (gpointer layer)
{
  g_free (((Layer *) layer)->name);
}

static void
read_layer (Reader *reader, Cursor *chunk)
{
  guint flags = take_number (chunk, 2), type = take_number (chunk, 2), opacity;
  Layer layer = { .level = take_number (chunk, 2), .opacity = 1 };

  take (chunk, 4);
  layer.blend = take_number (chunk, 2);
  opacity = take_number (chunk, 1);
  take (chunk, 3);
  layer.name = take_text (chunk);
  layer.shows = flags & LAYER_VISIBLE && ! (flags & LAYER_REFERENCE);
  layer.is_background = (flags & LAYER_BACKGROUND) != 0;
  if (reader->flags & (type == TYPE_GROUP ? FILE_HAS_GROUP_OPACITY : FILE_HAS_OPACITY) &&
      ! layer.is_background)
    layer.opacity = opacity / 255.0f;

  /* Its group is the last layer of a lower level. */
  for (guint i = reader->layers->len; layer.level > 0 && i-- > 0;)
    {
      const Layer *group = &g_array_index (reader->layers, Layer, i);

      if (group->level < layer.level)
        {
          layer.shows &= group->shows;
          layer.opacity *= group->opacity;
          break;
        }
    }

  g_array_append_val (reader->layers, layer);
  chunk->broken |= reader->layers->len > SM_DRAWINGS_MAX_PICTURES;
}

/* A linked cel shares all but its z-index with one of an earlier frame. */
static gboolean
follow_link (const Reader *reader, Cel *cel, guint frame)
{
  const GArray *cels = frame + 1 < reader->frames->len ? reader->frames->pdata[frame] : NULL;

  for (guint i = 0; cels && i < cels->len; i++)
    if (g_array_index (cels, Cel, i).layer == cel->layer)
      {
        gint order = cel->order;

        *cel = g_array_index (cels, Cel, i);
        cel->order = order;
        return TRUE;
      }

  return FALSE;
}

static void
read_cel (Reader *reader, Cursor *chunk)
{
  GArray *cels = reader->frames->pdata[reader->frames->len - 1];
  Cel     cel = { .layer = take_number (chunk, 2) };

  cel.x = (gint16) take_number (chunk, 2);
  cel.y = (gint16) take_number (chunk, 2);
  cel.opacity = take_number (chunk, 1);
  cel.type = take_number (chunk, 2);
  cel.order = cel.layer + (gint16) take_number (chunk, 2);
  take (chunk, 5);
  if (cel.type == CEL_LINKED)
    {
      chunk->broken |= ! follow_link (reader, &cel, take_number (chunk, 2));
    }
  else
    {
      cel.width = take_number (chunk, 2);
      cel.height = take_number (chunk, 2);
      cel.pixels = *chunk;
    }

  chunk->broken |= (guint) cel.layer >= reader->layers->len || cels->len >= reader->layers->len;
  g_array_append_val (cels, cel);
}

static void
read_palette (Reader *reader, Cursor *chunk)
{
  guint32 first, last;

  take (chunk, 4);
  first = take_number (chunk, 4);
  last = take_number (chunk, 4);
  take (chunk, 8);
  reader->has_new_palette = TRUE;
  for (guint32 i = first; i <= MIN (last, G_MAXUINT8); i++)
    {
      gboolean has_name = take_number (chunk, 2) & 1;

      for (gint c = 0; c < 4; c++)
        reader->palette[i][c] = take_number (chunk, 1);
      if (has_name)
        take (chunk, take_number (chunk, 2));
    }
}

static void
read_old_palette (Reader *reader, Cursor *chunk)
{
  for (guint packets = take_number (chunk, 2), index = 0; packets > 0 && ! chunk->broken; packets--)
    {
      guint count;

      index += take_number (chunk, 1);
      count = take_number (chunk, 1);
      for (guint end = index + (count ? count : 256); index < end && index <= G_MAXUINT8; index++)
        for (gint c = 0; c < 4; c++)
          reader->palette[index][c] = c < 3 ? take_number (chunk, 1) : G_MAXUINT8;
    }
}

static void
read_tag (Reader *reader, Cursor *chunk)
{
  gint              first = take_number (chunk, 2), last = take_number (chunk, 2);
  guint             direction = take_number (chunk, 1), repeat = take_number (chunk, 2);
  g_autofree gchar *name = NULL;
  SmDrawnRun       *run;

  take (chunk, 10);
  name = take_text (chunk);
  last = MIN (last, reader->n_frames - 1);
  if (first > last)
    return;

  run = sm_drawings_add_run (reader->drawings, name, 0, -1);
  run->plays_once = repeat > 0;
  for (gint i = 0, count = last - first + 1;
       i < (direction & TAG_PING_PONG && repeat != 1 ? MAX (2 * count - 2 + run->plays_once, 1)
                                                     : count);
       i++)
    {
      gint step = i < count ? i : 2 * (count - 1) - i;

      g_array_append_vals (run->pictures,
                           &(gint) { direction & TAG_REVERSE ? last - step : first + step }, 1);
    }
}

static void
read_chunk (Reader *reader, guint type, Cursor *chunk)
{
  if (type == CHUNK_LAYER)
    read_layer (reader, chunk);
  else if (type == CHUNK_CEL)
    read_cel (reader, chunk);
  else if (type == CHUNK_PALETTE)
    read_palette (reader, chunk);
  else if (type == CHUNK_OLD_PALETTE && ! reader->has_new_palette)
    read_old_palette (reader, chunk);
  else if (type == CHUNK_TAGS)
    {
      guint count = take_number (chunk, 2);

      take (chunk, 8);
      for (guint i = 0; i < count && ! chunk->broken && reader->drawings->runs->len < MAX_TAGS; i++)
        read_tag (reader, chunk);
    }
}

/* Negative for a mode that is not known here. */
static gfloat
blend (gint mode, gfloat under, gfloat over)
{
  switch (mode)
    {
    case BLEND_NORMAL:
      return over;
    case BLEND_MULTIPLY:
      return under * over;
    case BLEND_SCREEN:
      return under + over - under * over;
    case BLEND_OVERLAY:
      return under < 0.5f ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    case BLEND_DARKEN:
      return MIN (under, over);
    case BLEND_LIGHTEN:
      return MAX (under, over);
    case BLEND_DIFFERENCE:
      return ABS (under - over);
    case BLEND_ADDITION:
      return MIN (under + over, 1);
    case BLEND_SUBTRACT:
      return MAX (under - over, 0);
    default:
      return -1;
    }
}

/* Aseprite mixes the stored values, and not light. */
static void
lay_over (guint8 *under, const guint8 *over, gfloat opacity, gint mode)
{
  gfloat below = under[3] / 255.0f, above = over[3] / 255.0f * opacity;
  gfloat alpha = above + below * (1 - above);

  for (gint c = 0; above > 0 && c < 3; c++)
    {
      gfloat mixed =
          over[c] * (1 - below) + 255 * below * blend (mode, under[c] / 255.0f, over[c] / 255.0f);

      under[c] = sm_round ((mixed * above + under[c] * below * (1 - above)) / alpha);
    }
  under[3] = sm_round (255 * alpha);
}

static void
read_pixel (const Reader *reader, const Layer *layer, const guint8 *stored, guint8 color[4])
{
  if (reader->bytes_per_pixel == 4)
    memcpy (color, stored, 4);
  else if (reader->bytes_per_pixel == 2)
    memcpy (color, (const guint8[]) { stored[0], stored[0], stored[0], stored[1] }, 4);
  else if (stored[0] != reader->clear_index || layer->is_background)
    memcpy (color, reader->palette[stored[0]], 4);
  else
    memset (color, 0, 4);
}

static gboolean
draw_cel (Reader *reader, const Cel *cel, SmRaster *frame, GError **error)
{
  const Layer       *layer = &g_array_index (reader->layers, Layer, cel->layer);
  gint64             count = (gint64) cel->width * cel->height;
  gsize              size = count * reader->bytes_per_pixel;
  g_autoptr (GBytes) unpacked = NULL;
  const guint8      *pixels = cel->pixels.data;

  if (! layer->shows || count == 0)
    return TRUE;
  if (cel->type > CEL_PACKED || blend (layer->blend, 0, 0) < 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("In “%s”, the layer “%s” is a tilemap or has a blend mode that Skinmap "
                       "cannot draw. Merge it down in Aseprite, or export a sheet."),
                    reader->drawings->name, layer->name);

  reader->work += count;
  if (reader->work > MAX_WORK || count > SM_DRAWINGS_MAX_PIXELS)
    return sm_drawings_check_room (reader->drawings, G_MAXINT, 1, 1, error);

  unpacked = cel->type == CEL_PACKED ? sm_inflate (pixels, cel->pixels.left, size) : NULL;
  if (cel->type == CEL_PACKED ? ! unpacked : cel->pixels.left < size)
    return fail_as_damaged (reader, error);

  pixels = unpacked ? g_bytes_get_data (unpacked, NULL) : pixels;
  for (gint y = MAX (-cel->y, 0); y < MIN (cel->height, frame->height - cel->y); y++)
    for (gint x = MAX (-cel->x, 0); x < MIN (cel->width, frame->width - cel->x); x++)
      {
        guint8 color[4];

        read_pixel (reader, layer, pixels + ((gsize) y * cel->width + x) * reader->bytes_per_pixel,
                    color);
        lay_over (sm_raster_at (frame, cel->x + x, cel->y + y), color,
                  layer->opacity * cel->opacity / 255, layer->blend);
      }

  return TRUE;
}

/* Of two in one place, the one that its z-index has raised is on top. */
static gint
compare_cels (gconstpointer a, gconstpointer b)
{
  const Cel *first = a, *second = b;

  return first->order != second->order ? first->order - second->order
                                       : second->layer - first->layer;
}

static gboolean
read_frame (Reader *reader, Cursor *file, gint usual_milliseconds, GError **error)
{
  Cursor               frame = take_sized (file);
  guint                magic = take_number (&frame, 2), old_count = take_number (&frame, 2);
  gint                 milliseconds = take_number (&frame, 2);
  GArray              *cels = g_array_new (FALSE, FALSE, sizeof (Cel));
  g_autoptr (SmRaster) pixels = NULL;
  guint32              count;

  take (&frame, 2);
  count = take_number (&frame, 4);
  g_ptr_array_add (reader->frames, cels);
  for (guint32 i = 0; i < (count ? count : old_count) && ! frame.broken; i++)
    {
      Cursor chunk = take_sized (&frame);

      read_chunk (reader, take_number (&chunk, 2), &chunk);
      frame.broken |= chunk.broken;
    }
  if (frame.broken || magic != FRAME_MAGIC)
    return fail_as_damaged (reader, error);

  pixels = sm_raster_new (reader->width, reader->height, SM_DEPTH_U8, error);
  g_array_sort (cels, compare_cels);
  for (guint i = 0; pixels && i < cels->len; i++)
    if (! draw_cel (reader, &g_array_index (cels, Cel, i), pixels, error))
      return FALSE;

  /* A file of one frame may hold a whole sheet. */
  return pixels &&
         sm_drawings_add (
             reader->drawings, pixels,
             (SmDrawnPicture) { .is_frame = reader->n_frames > 1,
                                .milliseconds = milliseconds ? milliseconds : usual_milliseconds },
             error);
}

SmDrawings *
sm_aseprite_read (const gchar *name, GBytes *bytes, GError **error)
{
  g_autoptr (SmDrawings) drawings = sm_drawings_new (name);
  g_autoptr (GArray)     layers = g_array_new (FALSE, FALSE, sizeof (Layer));
  g_autoptr (GPtrArray)  frames = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Reader                 reader = { drawings, .layers = layers, .frames = frames };
  Cursor file = { g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                  g_bytes_get_size (bytes) };
  Cursor header = take (&file, HEADER_SIZE);
  guint  magic, bits, milliseconds;

  g_array_set_clear_func (layers, clear_layer);
  take (&header, 4);
  magic = take_number (&header, 2);
  reader.n_frames = take_number (&header, 2);
  reader.width = take_number (&header, 2);
  reader.height = take_number (&header, 2);
  bits = take_number (&header, 2);
  reader.bytes_per_pixel = bits / 8;
  reader.flags = take_number (&header, 4);
  milliseconds = take_number (&header, 2);
  take (&header, 8);
  reader.clear_index = take_number (&header, 1);

  if (file.broken || magic != FILE_MAGIC || (bits != 8 && bits != 16 && bits != 32) ||
      MIN (reader.n_frames, MIN (reader.width, reader.height)) == 0)
    {
      fail_as_damaged (&reader, error);
      return NULL;
    }
  if (! sm_drawings_check_room (drawings, reader.width, reader.height, reader.n_frames, error))
    return NULL;

  for (gint i = 0; i < reader.n_frames; i++)
    if (! read_frame (&reader, &file, milliseconds, error))
      return NULL;

  return g_steal_pointer (&drawings);
}
