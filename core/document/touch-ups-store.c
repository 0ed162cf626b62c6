/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Touch-ups as an image stores them. The difference of two layers is not enough: it cannot hold
 * touch-ups on gear that is taken off, or the piece and shade of each.
 *
 * A Header of little-endian words is followed by a little-endian GVariant as zlib, which holds:
 *
 *   1. The CRC-32s of the skin that the sheet was last dressed in, of that skin's alpha, and of the
 *      silhouettes in the first row of cells. An outfit counts with its drafts and body.
 *   2. The skin's present size, and its size when the sheet was dressed.
 *   3. The pieces' names.
 *   4. The touch-ups. Each has x, y, RGBA, its piece, a texel of its material, its shade's slot in
 *      the ramp plus 2, and whether it shows.
 *   5. The ramps' shades, each as color, material and slot.
 *   6. Each texel's material. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/touch-ups.h"
#include "core/io/deflate.h"

#define VERSION 1

#define FORM       "(uuuqqqqasa(uuuqqqyy)a(uuu)ay)"
#define BUILT_FORM "(uuuqqqqasa(uuuqqqyy)a(uuu)@ay)"

typedef struct
{
  guint32 version;
  guint32 size; /* of what follows, once it is inflated */
} Header;

/* Takes @variant. */
static GVariant *
swap_unless_little_endian (GVariant *variant)
{
  g_autoptr (GVariant) taken = g_variant_ref_sink (variant);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (taken) : g_variant_byteswap (taken);
}

static GVariant *
build (const SmTouchUps *self)
{
  const SmLastDressing *last = &self->last;
  g_autoptr (GPtrArray) pieces = g_ptr_array_new ();
  GVariantBuilder       names, pixels, shades;

  g_variant_builder_init (&names, G_VARIANT_TYPE ("as"));
  g_variant_builder_init (&pixels, G_VARIANT_TYPE ("a(uuuqqqyy)"));
  g_variant_builder_init (&shades, G_VARIANT_TYPE ("a(uuu)"));

  for (guint i = 0; i < self->pixels->len; i++)
    {
      const SmTouchUp *pixel = sm_touch_up_at (self, i);
      const gchar     *name = g_quark_to_string (pixel->piece);
      guint            piece = pieces->len;
      guint32          color;

      if (! g_ptr_array_find (pieces, name, &piece))
        {
          g_ptr_array_add (pieces, (gpointer) name);
          g_variant_builder_add (&names, "s", name);
        }
      memcpy (&color, pixel->color, sizeof color);
      g_variant_builder_add (&pixels, "(uuuqqqyy)", pixel->x, pixel->y, GUINT32_FROM_BE (color),
                             piece, pixel->texel[0], pixel->texel[1],
                             pixel->shade - SM_UNKNOWN_SHADE, pixel->shown);
    }

  for (guint i = 0; i < last->shades->len; i++)
    {
      const SmShade *shade = &g_array_index (last->shades, SmShade, i);

      g_variant_builder_add (&shades, "(uuu)", shade->rgb, shade->material, shade->slot);
    }

  return g_variant_new (
      BUILT_FORM, last->colors_digest, last->cover_digest, last->sheet_digest, self->skin_size[0],
      self->skin_size[1], last->size[0], last->size[1], &names, &pixels, &shades,
      g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, last->materials, TRUE));
}

GBytes *
sm_touch_ups_pack (const SmTouchUps *self)
{
  g_autoptr (GVariant) variant = swap_unless_little_endian (build (self));
  gsize                size = g_variant_get_size (variant);
  g_autoptr (GBytes)   packed = sm_deflate (g_variant_get_data (variant), size);
  Header               header = { GUINT32_TO_LE (VERSION), GUINT32_TO_LE (size) };
  GByteArray          *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) &header, sizeof header);
  g_byte_array_append (bytes, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  return g_byte_array_free_to_bytes (bytes);
}

static GVariant *
inflate (const guint8 *packed, gsize packed_size, gsize size)
{
  g_autoptr (GBytes) bytes = sm_inflate (packed, packed_size, size);

  return bytes ? swap_unless_little_endian (
                     g_variant_new_from_bytes (G_VARIANT_TYPE (FORM), bytes, FALSE))
               : NULL;
}

static gboolean
read_pixels (SmTouchUps *self, GVariantIter *pixels, GStrv names, const gint sheet_size[2])
{
  guint   n_names = g_strv_length (names);
  guint32 x, y, color;
  guint16 piece, column, row;
  guint8  shade, shown;

  while (g_variant_iter_next (pixels, "(uuuqqqyy)", &x, &y, &color, &piece, &column, &row, &shade,
                              &shown))
    {
      SmTouchUp pixel = { .x = x,
                          .y = y,
                          .color = { color >> 24, color >> 16, color >> 8, color },
                          .shown = shown != 0,
                          .shade = shade + SM_UNKNOWN_SHADE,
                          .texel = { column, row } };

      if (x >= (guint) sheet_size[0] || y >= (guint) sheet_size[1] || piece >= n_names ||
          column >= self->skin_size[0] || row >= self->skin_size[1])
        return FALSE;

      pixel.piece = g_quark_from_string (names[piece]);
      g_array_append_val (self->pixels, pixel);
    }

  sm_touch_ups_sort (self);

  return TRUE;
}

static SmTouchUps *
read_variant (GVariant *variant, const gint sheet_size[2])
{
  g_autoptr (SmTouchUps)   self = sm_touch_ups_new (NULL);
  SmLastDressing          *last = &self->last;
  g_auto (GStrv)           names = NULL;
  g_autoptr (GVariantIter) pixels = NULL;
  g_autoptr (GVariantIter) shades = NULL;
  g_autoptr (GVariant)     materials = NULL;
  guint16                  sizes[4];
  SmShade                  shade;

  g_variant_get (variant, "(uuuqqqq^asa(uuuqqqyy)a(uuu)@ay)", &last->colors_digest,
                 &last->cover_digest, &last->sheet_digest, &sizes[0], &sizes[1], &sizes[2],
                 &sizes[3], &names, &pixels, &shades, &materials);
  for (gint i = 0; i < 2; i++)
    {
      self->skin_size[i] = sizes[i];
      last->size[i] = sizes[2 + i];
    }

  g_bytes_unref (last->materials);
  last->materials = g_variant_get_data_as_bytes (materials);
  while (g_variant_iter_next (shades, "(uuu)", &shade.rgb, &shade.material, &shade.slot))
    if (shade.material <= G_MAXUINT8 && shade.slot <= G_MAXINT8)
      g_array_append_val (last->shades, shade);

  if (g_bytes_get_size (last->materials) != (gsize) last->size[0] * last->size[1] ||
      g_bytes_get_size (last->materials) == 0)
    g_array_set_size (last->shades, 0);

  return read_pixels (self, pixels, names, sheet_size) ? g_steal_pointer (&self) : NULL;
}

SmTouchUps *
sm_touch_ups_unpack (GBytes *bytes, const gint sheet_size[2], GError **error)
{
  gsize                size;
  const guint8        *data = g_bytes_get_data (bytes, &size);
  Header               header = { 0 };
  g_autoptr (GVariant) variant = NULL;
  SmTouchUps          *self;

  if (size > sizeof header)
    memcpy (&header, data, sizeof header);
  if (GUINT32_FROM_LE (header.version) == VERSION)
    variant = inflate (data + sizeof header, size - sizeof header, GUINT32_FROM_LE (header.size));

  self = variant ? read_variant (variant, sheet_size) : NULL;
  if (GUINT32_FROM_LE (header.version) > VERSION && GUINT32_FROM_LE (header.version) <= G_MAXUINT8)
    sm_fail (
        error, SM_ERROR_VERSION,
        _ ("This character was made by a later version of Skinmap. Update Skinmap to use it."));
  else if (! self)
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The character’s list of touch-ups is damaged. Those that show are kept, but any "
                "on gear that is off are lost."));

  return self;
}
