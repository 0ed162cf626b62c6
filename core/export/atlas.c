/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/atlas.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/export/pack.h"

/* What is known of one frame of one track, apart from any packing. */
typedef struct _SmAtlasStudy
{
  SmRect trim;   /* within the cell */
  gchar *digest; /* of what the trim holds */

  /* What some skin has shown */
  gboolean spills;
  gboolean differs;
} Study;

SmAtlas *
sm_atlas_new (const SmPuppet *puppet)
{
  SmAtlas *atlas = g_new0 (SmAtlas, 1);

  atlas->puppet = puppet;
  atlas->n_frames = puppet->n_frames * puppet->tracks->len;
  atlas->studies = g_new0 (Study, atlas->n_frames);
  atlas->frames = g_new0 (SmAtlasFrame, atlas->n_frames);
  atlas->pages = g_array_new (FALSE, FALSE, sizeof (SmRect));
  atlas->owners = g_array_new (FALSE, FALSE, sizeof (gint));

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

void
sm_atlas_study (SmAtlas *atlas, gint track, SmCutouts *const *passes, gint n_passes)
{
  for (gint i = 0; i < atlas->puppet->n_frames; i++)
    {
      Study                *study = &atlas->studies[track * atlas->puppet->n_frames + i];
      g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_MD5);

      study->trim = passes[0]->frames[i].trim;
      for (gint pass = 0; pass < n_passes; pass++)
        {
          const SmCutout *cutout = passes[pass] ? &passes[pass]->frames[i] : NULL;

          if (cutout && cutout->digest)
            g_checksum_update (digest, (const guchar *) cutout->digest, -1);
          else if (cutout && cutout->pixels)
            g_checksum_update (digest, cutout->pixels->data, sm_raster_size (cutout->pixels));
        }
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
      SmRect              whole = { .width = atlas->puppet->grid.frame_width,
                                    .height = atlas->puppet->grid.frame_height };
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

  while (sm_puppet_animation (puppet, i)->first_cells[0] > within)
    i--;

  return index - within + sm_puppet_animation (puppet, i)->first_cells[0];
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

static gboolean
holds (const SmAtlasFrame *frame, const SmRect *trim)
{
  return trim->width == 0 || (! frame->empty && trim->x >= frame->x && trim->y >= frame->y &&
                              trim->x + trim->width <= frame->x + frame->rect.width &&
                              trim->y + trim->height <= frame->y + frame->rect.height);
}

/* Whether two frames that share a slot would put the same pixels in it. */
static gboolean
are_twins (const SmAtlasFrame *a, const SmCutout *in_a, const SmAtlasFrame *b, const SmCutout *in_b)
{
  if (! in_a->pixels || ! in_b->pixels)
    return in_a->pixels == in_b->pixels;

  return in_a->trim.x - a->x == in_b->trim.x - b->x && in_a->trim.y - a->y == in_b->trim.y - b->y &&
         in_a->trim.width == in_b->trim.width && in_a->trim.height == in_b->trim.height &&
         memcmp (in_a->pixels->data, in_b->pixels->data, sm_raster_size (in_a->pixels)) == 0;
}

gboolean
sm_atlas_check (SmAtlas *atlas, gint track, const SmCutouts *sprites)
{
  gint     count = atlas->puppet->n_frames;
  gboolean serves = TRUE;

  for (gint i = track * count; i < (track + 1) * count; i++)
    {
      const SmAtlasFrame *frame = &atlas->frames[i];
      const SmCutout     *cutout = &sprites->frames[i % count];
      gint                owner = g_array_index (atlas->owners, gint, frame->slot);
      gboolean            differs =
          owner != i && ! frame->empty &&
          ! are_twins (frame, cutout, &atlas->frames[owner], &sprites->frames[owner % count]);

      atlas->studies[i].differs |= differs;
      atlas->studies[i].spills |= ! holds (frame, &cutout->trim);
      serves &= ! differs && holds (frame, &cutout->trim);
    }

  return serves;
}

static SmRaster *
new_canvas (const SmRect *size, const SmAtlasPicture *picture, GError **error)
{
  SmRaster *canvas = sm_raster_new (size->width, size->height, picture->depth, error);

  if (canvas && picture->background)
    sm_raster_fill (canvas, picture->background);

  return canvas;
}

/* Draws frame @index of all tracks with the corner of its rectangle at @x, @y. */
static void
draw_frame (const SmAtlas        *atlas,
            gint                  index,
            const SmAtlasPicture *picture,
            SmRaster             *canvas,
            gint                  x,
            gint                  y)
{
  const SmCutouts    *track = picture->tracks->pdata[index / atlas->puppet->n_frames];
  const SmCutout     *cutout = track ? &track->frames[index % atlas->puppet->n_frames] : NULL;
  const SmAtlasFrame *frame = &atlas->frames[index];

  if (cutout && cutout->pixels)
    sm_raster_paste (canvas, x + cutout->trim.x - frame->x, y + cutout->trim.y - frame->y,
                     cutout->pixels);
}

SmRaster *
sm_atlas_draw_page (const SmAtlas *atlas, gint page, const SmAtlasPicture *picture, GError **error)
{
  SmRaster *canvas = new_canvas (&g_array_index (atlas->pages, SmRect, page), picture, error);

  for (guint slot = 0; canvas && slot < atlas->owners->len; slot++)
    {
      gint                owner = g_array_index (atlas->owners, gint, slot);
      const SmAtlasFrame *frame = &atlas->frames[owner];

      if (frame->page == page)
        draw_frame (atlas, owner, picture, canvas, frame->rect.x, frame->rect.y);
    }

  return canvas;
}

SmRaster *
sm_atlas_draw_frame (const SmAtlas        *atlas,
                     const SmAtlasFrame   *frame,
                     const SmAtlasPicture *picture,
                     GError              **error)
{
  SmRaster *canvas = new_canvas (&frame->rect, picture, error);

  if (canvas)
    draw_frame (atlas, frame - atlas->frames, picture, canvas, 0, 0);

  return canvas;
}

const SmAtlasFrame *
sm_atlas_get_frames (const SmAtlas *atlas, gint track, const SmClip *animation)
{
  return &atlas->frames[track * atlas->puppet->n_frames + animation->first_cells[0]];
}
