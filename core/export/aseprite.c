/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Aseprite's own format, as its docs/ase-file-specs.md gives it. */

#include "core/export/formats.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/deflate.h"
#include "core/export/names.h"

#define FILE_MAGIC  0xA5E0
#define FRAME_MAGIC 0xF1FA
#define HEADER_SIZE 128

#define LAYER_CHUNK   0x2004
#define CEL_CHUNK     0x2005
#define PROFILE_CHUNK 0x2007
#define TAGS_CHUNK    0x2018
#define USER_CHUNK    0x2020
#define SLICE_CHUNK   0x2022

#define HAS_LAYER_OPACITY 1
#define LAYER_VISIBLE     1
#define LAYER_EDITABLE    2
#define COMPRESSED_CEL    2
#define USER_HAS_TEXT     1
#define SRGB_PROFILE      1
#define SLICE_HAS_PIVOT   2

typedef struct
{
  const SmPuppet       *puppet;
  const SmAtlas        *atlas;
  const SmAtlasPicture *sprites;
  GByteArray           *bytes;
  GPtrArray            *compressed;  /* of GBytes, by slot; NULL until it is needed */
  guint                 n_chunks;    /* of the frame at hand */
  GPtrArray            *event_texts; /* for each event, as Unity's importer reads it */
} Writer;

/* Little-endian, in up to four bytes. */
static void
add (Writer *writer, gint size, guint32 value)
{
  value = GUINT32_TO_LE (value);
  g_byte_array_append (writer->bytes, (const guint8 *) &value, size);
}

static void
add_zeros (Writer *writer, gint count)
{
  while (count-- > 0)
    add (writer, 1, 0);
}

static void
add_string (Writer *writer, const gchar *text)
{
  const gchar *end;

  g_utf8_validate_len (text, MIN (strlen (text), G_MAXUINT16), &end);
  add (writer, 2, end - text);
  g_byte_array_append (writer->bytes, (const guint8 *) text, end - text);
}

static void
fill_in (Writer *writer, guint at, gint size, guint32 value)
{
  value = GUINT32_TO_LE (value);
  memcpy (writer->bytes->data + at, &value, size);
}

/* The file, a frame and a chunk all begin with their size and their kind. */
static guint
begin_block (Writer *writer, guint kind)
{
  guint start = writer->bytes->len;

  add (writer, 4, 0);
  add (writer, 2, kind);

  return start;
}

static void
end_block (Writer *writer, guint start)
{
  fill_in (writer, start, 4, writer->bytes->len - start);
  writer->n_chunks++;
}

static void
add_profile (Writer *writer)
{
  guint start = begin_block (writer, PROFILE_CHUNK);

  add (writer, 2, SRGB_PROFILE);
  add_zeros (writer, 14);
  end_block (writer, start);
}

static void
add_layer (Writer *writer, const SmSpriteTrack *track)
{
  guint start = begin_block (writer, LAYER_CHUNK);

  add (writer, 2, LAYER_EDITABLE | (track->hidden ? 0 : LAYER_VISIBLE));
  add_zeros (writer, 10); /* an image at the top level, blended normally */
  add (writer, 1, 255);
  add_zeros (writer, 3);
  add_string (writer, track->name);
  end_block (writer, start);
}

static void
add_tags (Writer *writer)
{
  guint start = begin_block (writer, TAGS_CHUNK);

  add (writer, 2, writer->puppet->animations->len);
  add_zeros (writer, 8);
  for (guint i = 0; i < writer->puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (writer->puppet, i);

      add (writer, 2, animation->first_cells[0]);
      add (writer, 2, animation->first_cells[0] + animation->frame_count - 1);
      add (writer, 1, 0);                       /* forward */
      add (writer, 2, animation->loop ? 0 : 1); /* times to play */
      add_zeros (writer, 10);
      add_string (writer, animation->name);
    }
  end_block (writer, start);
}

static void
add_pivot (Writer *writer)
{
  const SmPuppet *puppet = writer->puppet;
  guint           start = begin_block (writer, SLICE_CHUNK);

  add (writer, 4, 1);
  add (writer, 4, SLICE_HAS_PIVOT);
  add (writer, 4, 0);
  add_string (writer, "pivot");
  add_zeros (writer, 12); /* from frame 0, at 0, 0 */
  add (writer, 4, puppet->grid.frame_width);
  add (writer, 4, puppet->grid.frame_height);
  add (writer, 4, (gint) CLAMP (round (puppet->pivot_x), G_MININT16, G_MAXINT16));
  add (writer, 4, (gint) CLAMP (round (puppet->pivot_y), G_MININT16, G_MAXINT16));
  end_block (writer, start);
}

/* A socket is a slice of one pixel. Where either is absent, its slice is empty. */
static SmRect
find_slice (const SmPuppet *puppet, guint fitting, gint frame)
{
  const SmGameData *game = puppet->game;
  gint              cell = g_array_index (puppet->cells, gint, frame);
  const SmSocket   *socket;
  SmRect            box;

  if (fitting < game->sockets->len)
    {
      socket = sm_game_data_socket (game, cell, fitting);
      box = socket->present ? (SmRect) { floorf (socket->x), floorf (socket->y), 1, 1 }
                            : (SmRect) { 0 };
    }
  else
    {
      box = *sm_game_data_box (game, cell, fitting - game->sockets->len);
    }

  if (box.width > 0)
    {
      box.x += (gint) round (puppet->pivot_x);
      box.y += (gint) round (puppet->pivot_y);
    }

  return box;
}

/* A key holds until the next one, also from one tag to the next. */
static void
add_slice (Writer *writer, guint fitting, const gchar *name)
{
  guint  start = begin_block (writer, SLICE_CHUNK), n_keys = 0;
  SmRect before = { .width = -1 };

  add_zeros (writer, 12);
  add_string (writer, name);
  for (gint frame = 0; frame < writer->puppet->n_frames; frame++)
    {
      SmRect slice = find_slice (writer->puppet, fitting, frame);

      if (memcmp (&slice, &before, sizeof slice) == 0)
        continue;

      add (writer, 4, frame);
      add (writer, 4, slice.x);
      add (writer, 4, slice.y);
      add (writer, 4, slice.width);
      add (writer, 4, slice.height);
      before = slice;
      n_keys++;
    }
  fill_in (writer, start + 6, 4, n_keys);
  end_block (writer, start);
}

static void
add_slices (Writer *writer)
{
  const SmGameData *game = writer->puppet->game;
  g_auto (SmNames)  names = { .for_files = FALSE };

  add_pivot (writer);
  g_free (sm_names_claim (&names, "pivot", NULL));
  for (guint i = 0; game && i < game->sockets->len + game->boxes->len; i++)
    {
      const SmFitting  *fitting = i < game->sockets->len
                                      ? sm_fitting_at (game->sockets, i)
                                      : sm_fitting_at (game->boxes, i - game->sockets->len);
      g_autofree gchar *name = sm_names_claim (&names, fitting->name, NULL);

      add_slice (writer, i, name);
    }
}

/* Unity calls a method of each event's name. */
static GPtrArray *
list_event_texts (const SmGameData *game)
{
  GPtrArray       *texts = g_ptr_array_new_with_free_func (g_free);
  g_auto (SmNames) names = { .for_files = FALSE };

  for (guint i = 0; game && i < game->events->len; i++)
    {
      g_autofree gchar *word = sm_to_ascii_word (game->events->pdata[i]);
      g_autofree gchar *wanted =
          g_strconcat ("event:", g_ascii_isdigit (*word) ? "_" : "", word, NULL);

      g_ptr_array_add (texts, sm_names_claim (&names, wanted, NULL));
    }

  return texts;
}

/* A cel carries one event, so there are as many hidden layers as any frame has events. */
static void
add_event_layers (Writer *writer)
{
  const SmPuppet *puppet = writer->puppet;
  gint            n_layers = 0;

  for (gint frame = 0; frame < puppet->n_frames; frame++)
    {
      gint count = 0;

      for (guint i = 0; i < writer->event_texts->len; i++)
        count +=
            sm_game_data_has_event (puppet->game, g_array_index (puppet->cells, gint, frame), i);
      while (n_layers < count)
        {
          g_autofree gchar *name =
              n_layers++ > 0 ? g_strdup_printf ("Events %d", n_layers) : g_strdup ("Events");

          add_layer (writer, &(SmSpriteTrack) { .name = name, .hidden = TRUE });
        }
    }
}

static void
write_cel (Writer *writer, gint layer, const SmRect *place, gint z_index, GBytes *pixels)
{
  guint start = begin_block (writer, CEL_CHUNK);

  add (writer, 2, layer);
  add (writer, 2, place->x);
  add (writer, 2, place->y);
  add (writer, 1, 255);
  add (writer, 2, COMPRESSED_CEL);
  add (writer, 2, z_index);
  add_zeros (writer, 5);
  add (writer, 2, place->width);
  add (writer, 2, place->height);
  g_byte_array_append (writer->bytes, g_bytes_get_data (pixels, NULL), g_bytes_get_size (pixels));
  end_block (writer, start);
}

static void
add_events (Writer *writer, gint cell)
{
  gint layer = writer->puppet->tracks->len;

  for (guint i = 0; i < writer->event_texts->len; i++)
    if (sm_game_data_has_event (writer->puppet->game, cell, i))
      {
        g_autoptr (GBytes) clear = sm_deflate ((const guint8[4]) { 0 }, 4);
        guint              start;

        write_cel (writer, layer++, &(SmRect) { 0, 0, 1, 1 }, 0, clear);
        start = begin_block (writer, USER_CHUNK);
        add (writer, 4, USER_HAS_TEXT);
        add_string (writer, writer->event_texts->pdata[i]);
        end_block (writer, start);
      }
}

/* The layers are stacked as the first animation wants them. A cel's z-index moves it from there. */
static gboolean
add_cel (Writer *writer, const SmAtlasFrame *frame, gint track, gint depth, GError **error)
{
  const GArray *layers = writer->puppet->orders->pdata[0];
  GBytes      **pixels = (GBytes **) &writer->compressed->pdata[frame->slot];
  gint          layer = 0;

  if (! *pixels)
    {
      g_autoptr (SmRaster) cel = sm_atlas_draw_frame (writer->atlas, frame, writer->sprites, error);

      if (! cel)
        return FALSE;
      *pixels = sm_deflate (cel->data, sm_raster_size (cel));
    }

  while (g_array_index (layers, gint, layer) != track)
    layer++;
  write_cel (writer, layer, &(SmRect) { frame->x, frame->y, frame->rect.width, frame->rect.height },
             depth - layer, *pixels);

  return TRUE;
}

static gboolean
add_frame (Writer *writer, const SmClip *animation, gint index, GError **error)
{
  const GArray *order = sm_puppet_order (writer->puppet, animation);
  guint         start = begin_block (writer, FRAME_MAGIC);

  add (writer, 2, 0);
  add (writer, 2, sm_clip_milliseconds (animation, index));
  add_zeros (writer, 6);
  writer->n_chunks = 0;

  if (animation->first_cells[0] + index == 0)
    {
      add_profile (writer);
      for (guint i = 0; i < order->len; i++)
        add_layer (writer, sm_puppet_track (writer->puppet, g_array_index (order, gint, i)));
      add_event_layers (writer);
      add_tags (writer);
      add_slices (writer);
    }

  for (guint depth = 0; depth < order->len; depth++)
    {
      gint                track = g_array_index (order, gint, depth);
      const SmAtlasFrame *frame = sm_atlas_get_frames (writer->atlas, track, animation) + index;

      if (! frame->empty && ! add_cel (writer, frame, track, depth, error))
        return FALSE;
    }
  add_events (writer, sm_puppet_cell (writer->puppet, animation, index));

  /* The count has an old field and a new one. */
  fill_in (writer, start + 6, 2, MIN (writer->n_chunks, G_MAXUINT16));
  fill_in (writer, start + 12, 4, writer->n_chunks);
  end_block (writer, start);

  return TRUE;
}

gboolean
sm_aseprite_write (SmOutputSet          *set,
                   const gchar          *ending,
                   const SmAtlas        *atlas,
                   const SmAtlasPicture *sprites,
                   GError              **error)
{
  const SmPuppet        *puppet = atlas->puppet;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (GPtrArray)  compressed =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) event_texts = list_event_texts (puppet->game);
  Writer                writer = { .puppet = puppet,
                                   .atlas = atlas,
                                   .sprites = sprites,
                                   .bytes = bytes,
                                   .compressed = compressed,
                                   .event_texts = event_texts };

  if (MAX (puppet->grid.frame_width, puppet->grid.frame_height) > G_MAXINT16)
    return sm_fail (
        error, SM_ERROR_LIMIT,
        _ ("An Aseprite frame can be at most %d pixels wide or high. Set the frame size."),
        G_MAXINT16);

  g_ptr_array_set_size (compressed, atlas->owners->len);
  begin_block (&writer, FILE_MAGIC);
  add (&writer, 2, puppet->n_frames);
  add (&writer, 2, puppet->grid.frame_width);
  add (&writer, 2, puppet->grid.frame_height);
  add (&writer, 2, 32);
  add (&writer, 4, HAS_LAYER_OPACITY);
  add (&writer, 2, sm_clip_milliseconds (sm_puppet_animation (puppet, 0), 0));
  add_zeros (&writer, 14);
  add (&writer, 2, 0x0101); /* square pixels */
  add_zeros (&writer, HEADER_SIZE - bytes->len);

  for (guint i = 0; i < puppet->animations->len; i++)
    for (gint frame = 0; frame < sm_puppet_animation (puppet, i)->frame_count; frame++)
      if (! add_frame (&writer, sm_puppet_animation (puppet, i), frame, error))
        return FALSE;
  end_block (&writer, 0);

  return sm_output_set_write (set, ending, bytes->data, bytes->len, error);
}
