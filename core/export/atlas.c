/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/atlas.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/grid.h"
#include "core/export/pack.h"

/* What is known of one frame of one track, apart from any packing. */
typedef struct
{
  SmRect cell;
  SmRect trim;   /* within the cell */
  gchar *digest; /* of what the trim holds */

  /* What some skin has shown; atomic */
  gint spills;
  gint differs;
} Study;

struct _SmAtlas
{
  const SmPuppet *puppet;
  gint            n_frames; /* of all tracks, one track after another */
  Study          *studies;
  SmAtlasFrame   *frames;
  GArray         *pages;  /* of SmRect */
  GArray         *owners; /* of gint: for each slot, the first frame that lies in it */
  gboolean        splits;
};

SmAtlas *
sm_atlas_new (const SmPuppet *puppet)
{
  SmAtlas *atlas = g_new0 (SmAtlas, 1);
  Study   *study;

  atlas->puppet = puppet;
  atlas->n_frames = puppet->n_frames * puppet->tracks->len;
  atlas->studies = study = g_new0 (Study, atlas->n_frames);
  atlas->frames = g_new0 (SmAtlasFrame, atlas->n_frames);
  atlas->pages = g_array_new (FALSE, FALSE, sizeof (SmRect));
  atlas->owners = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint track = 0; track < puppet->tracks->len; track++)
    for (guint i = 0; i < puppet->animations->len; i++)
      for (gint frame = 0; frame < sm_puppet_animation (puppet, i)->frame_count; frame++)
        (study++)->cell =
            sm_grid_frame (&puppet->grid, sm_puppet_animation (puppet, i)->first_cell + frame, 1);

  return atlas;
}

void
sm_atlas_free (SmAtlas *atlas)
{
  for (gint i = 0; i < atlas->n_frames; i++)
    g_free (atlas->studies[i].digest);
  g_free (atlas->studies);
  g_free (atlas->frames);
  g_array_unref (atlas->pages);
  g_array_unref (atlas->owners);
  g_free (atlas);
}

/* All zero for a cell that shows nothing. */
static SmRect
find_trim (const SmRaster *sprites, const SmRect *cell)
{
  gint left = cell->width, right = 0, top = -1, bottom = 0;

  for (gint y = 0; y < cell->height; y++)
    {
      const guint8 *alpha = (const guint8 *) sm_raster_at (sprites, cell->x, cell->y + y) + 3;
      gint          first = 0, end = cell->width;

      while (first < end && ! alpha[4 * first])
        first++;
      while (end > first && ! alpha[4 * (end - 1)])
        end--;
      if (first == end)
        continue;

      left = MIN (left, first);
      right = MAX (right, end);
      top = top < 0 ? y : top;
      bottom = y + 1;
    }

  return top < 0 ? (SmRect) { 0 } : (SmRect) { left, top, right - left, bottom - top };
}

static void
add_to_digest (GChecksum *digest, const SmRaster *sheet, const Study *study)
{
  for (gint y = 0; sheet && y < study->trim.height; y++)
    g_checksum_update (
        digest,
        sm_raster_at (sheet, study->cell.x + study->trim.x, study->cell.y + study->trim.y + y),
        study->trim.width * sm_depth_pixel_size (sheet->depth));
}

void
sm_atlas_study (SmAtlas               *atlas,
                gint                   track,
                const SmRaster        *sprites,
                const SmRaster *const *others,
                gint                   n_others)
{
  for (gint i = 0; i < atlas->puppet->n_frames; i++)
    {
      Study                *study = &atlas->studies[track * atlas->puppet->n_frames + i];
      g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_MD5);

      study->trim = find_trim (sprites, &study->cell);
      add_to_digest (digest, sprites, study);
      for (gint other = 0; other < n_others; other++)
        add_to_digest (digest, others[other], study);
      study->digest =
          g_strdup_printf ("%d %d %s", track, study->trim.width, g_checksum_get_string (digest));
    }
}

/* Gives the frames from @first to @end their slots, as if they were all of a page. Returns the
 * sizes of those slots, and adds their owners to @owners if that is not NULL. */
static GArray *
assign_slots (SmAtlas *atlas, gint first, gint end, GArray *owners)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GArray                *rects = g_array_new (FALSE, FALSE, sizeof (SmRect));

  for (gint i = first; i < end; i++)
    {
      const Study        *study = &atlas->studies[i];
      SmRect              whole = { .width = study->cell.width, .height = study->cell.height };
      SmRect              trim = study->spills ? whole : study->trim;
      gboolean            shares = ! study->spills && ! study->differs;
      const SmAtlasFrame *twin = shares ? g_hash_table_lookup (seen, study->digest) : NULL;
      SmAtlasFrame       *frame = &atlas->frames[i];

      *frame =
          (SmAtlasFrame) { .rect = { .width = MAX (trim.width, 1), .height = MAX (trim.height, 1) },
                           .x = trim.x,
                           .y = trim.y,
                           .slot = twin ? twin->slot : (gint) rects->len,
                           .empty = trim.width == 0 };
      if (twin)
        continue;

      g_array_append_val (rects, frame->rect);
      if (shares)
        g_hash_table_insert (seen, study->digest, frame);
      if (owners)
        g_array_append_val (owners, i);
    }

  return rects;
}

static gboolean
fit_on_page (SmAtlas *atlas, gint first, gint end, gint max_side)
{
  g_autoptr (GArray) rects = assign_slots (atlas, first, end, NULL);

  return sm_pack_fits (&g_array_index (rects, SmRect, 0), rects->len, max_side);
}

/* The frame that begins the animation in which frame @index lies. */
static gint
animation_start (const SmAtlas *atlas, gint index)
{
  const SmPuppet *puppet = atlas->puppet;
  gint            within = index % puppet->n_frames;
  guint           i = puppet->animations->len - 1;

  while (sm_puppet_animation (puppet, i)->first_frame > within)
    i--;

  return index - within + sm_puppet_animation (puppet, i)->first_frame;
}

/* Where the page that begins with frame @first ends; @first if even that does not fit. */
static gint
find_page_end (SmAtlas *atlas, gint first, gint max_side)
{
  gint fits = first, overflows = atlas->n_frames, whole;

  if (fit_on_page (atlas, first, atlas->n_frames, max_side))
    return atlas->n_frames;

  while (overflows - fits > 1)
    {
      gint middle = fits + (overflows - fits) / 2;

      *(fit_on_page (atlas, first, middle, max_side) ? &fits : &overflows) = middle;
    }

  /* Fewer frames nearly always fit too, but packing gives no such promise. */
  for (whole = animation_start (atlas, fits); whole > first;
       whole = animation_start (atlas, whole - 1))
    if (fit_on_page (atlas, first, whole, max_side))
      return whole;

  atlas->splits = TRUE;

  return fits;
}

static void
add_page (SmAtlas *atlas, gint first, gint end, gint max_side)
{
  gint               earlier = atlas->owners->len;
  g_autoptr (GArray) rects = assign_slots (atlas, first, end, atlas->owners);
  SmRect             page = sm_pack (&g_array_index (rects, SmRect, 0), rects->len, max_side);

  for (SmAtlasFrame *frame = atlas->frames + first; frame < atlas->frames + end; frame++)
    {
      frame->page = atlas->pages->len;
      frame->rect = g_array_index (rects, SmRect, frame->slot);
      frame->slot += earlier;
    }
  g_array_append_val (atlas->pages, page);
}

gboolean
sm_atlas_pack (SmAtlas *atlas, gint max_side, GError **error)
{
  g_array_set_size (atlas->pages, 0);
  g_array_set_size (atlas->owners, 0);
  atlas->splits = FALSE;

  for (gint first = 0, end; first < atlas->n_frames; first = end)
    {
      end = find_page_end (atlas, first, max_side);
      if (end == first)
        return sm_fail (error, SM_ERROR_LIMIT,
                        _ ("A frame of %d × %d does not fit on a page of %d pixels a side. Raise "
                           "the page size, or set the frame size."),
                        atlas->frames[first].rect.width, atlas->frames[first].rect.height,
                        max_side);
      add_page (atlas, first, end, max_side);
    }

  return TRUE;
}

static gconstpointer
frame_row (const SmAtlas *atlas, gint index, const SmRaster *sheet, gint y)
{
  const SmRect *cell = &atlas->studies[index].cell;

  return sm_raster_at (sheet, cell->x + atlas->frames[index].x,
                       cell->y + atlas->frames[index].y + y);
}

static gboolean
holds (const SmAtlasFrame *frame, const SmRect *trim)
{
  return trim->width == 0 || (! frame->empty && trim->x >= frame->x && trim->y >= frame->y &&
                              trim->x + trim->width <= frame->x + frame->rect.width &&
                              trim->y + trim->height <= frame->y + frame->rect.height);
}

gboolean
sm_atlas_check (SmAtlas *atlas, gint track, const SmRaster *sprites)
{
  gint     count = atlas->puppet->n_frames;
  gboolean serves = TRUE;

  for (gint i = track * count; i < (track + 1) * count; i++)
    {
      const SmAtlasFrame *frame = &atlas->frames[i];
      gint                owner = g_array_index (atlas->owners, gint, frame->slot);
      SmRect              trim = find_trim (sprites, &atlas->studies[i].cell);
      gboolean            differs = FALSE;

      for (gint y = 0; owner != i && ! frame->empty && ! differs && y < frame->rect.height; y++)
        differs = memcmp (frame_row (atlas, i, sprites, y), frame_row (atlas, owner, sprites, y),
                          4 * (gsize) frame->rect.width) != 0;

      if (differs)
        g_atomic_int_set (&atlas->studies[i].differs, TRUE);
      if (! holds (frame, &trim))
        g_atomic_int_set (&atlas->studies[i].spills, TRUE);
      serves &= ! differs && holds (frame, &trim);
    }

  return serves;
}

GPtrArray *
sm_atlas_new_pages (const SmAtlas *atlas, SmDepth depth, GError **error)
{
  g_autoptr (GPtrArray) pages = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_raster_unref);

  for (guint i = 0; i < atlas->pages->len; i++)
    {
      SmRect    size = sm_atlas_get_page (atlas, i);
      SmRaster *page = sm_raster_new (size.width, size.height, depth, error);

      if (! page)
        return NULL;
      g_ptr_array_add (pages, page);
    }

  return g_steal_pointer (&pages);
}

void
sm_atlas_draw (const SmAtlas *atlas, gint track, const SmRaster *sheet, GPtrArray *pages)
{
  for (guint slot = 0; slot < atlas->owners->len; slot++)
    {
      gint                owner = g_array_index (atlas->owners, gint, slot);
      const SmAtlasFrame *frame = &atlas->frames[owner];

      if (owner / atlas->puppet->n_frames != track || frame->empty)
        continue;

      for (gint y = 0; y < frame->rect.height; y++)
        memcpy (sm_raster_at (pages->pdata[frame->page], frame->rect.x, frame->rect.y + y),
                frame_row (atlas, owner, sheet, y),
                frame->rect.width * sm_depth_pixel_size (sheet->depth));
    }
}

gint
sm_atlas_count_pages (const SmAtlas *atlas)
{
  return atlas->pages->len;
}

gint
sm_atlas_count_slots (const SmAtlas *atlas)
{
  return atlas->owners->len;
}

SmRect
sm_atlas_get_page (const SmAtlas *atlas, gint page)
{
  return g_array_index (atlas->pages, SmRect, page);
}

gboolean
sm_atlas_splits_animations (const SmAtlas *atlas)
{
  return atlas->splits;
}

const SmAtlasFrame *
sm_atlas_get_frames (const SmAtlas *atlas, gint track, const SmAnimation *animation)
{
  return &atlas->frames[track * atlas->puppet->n_frames + animation->first_frame];
}
