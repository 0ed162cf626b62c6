/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Touch-ups: the pixels that the artist has painted or erased on a character's sprites. */

#pragma once

#include "core/base/source.h"

#define SM_NO_SHADE      (-1)
#define SM_UNKNOWN_SHADE (-2) /* not yet compared with any ramps */

#define SM_MAX_TOUCH_UPS 8000000

typedef struct
{
  gint     x, y;     /* on the finished sheet */
  guint8   color[4]; /* as it was last shown, in sRGB; all 0 if it is erased */
  gboolean shown;    /* its piece was worn then, and nothing lay over it */

  /* The name of the piece under it, which is empty for the body. It is 0 until the touch-up is
   * settled. */
  GQuark piece;

  gint shade;    /* its slot in a material's ramp, SM_NO_SHADE or SM_UNKNOWN_SHADE */
  gint texel[2]; /* a texel that has that material */
} SmTouchUp;

/* A color of the sprites, and what it stands for. */
typedef struct
{
  guint32 rgb;
  guint32 material;
  guint32 slot;
} SmShade;

/* How the sheet was last dressed. The skin may have been painted since. */
typedef struct
{
  guint32 colors_digest; /* of the skin */
  guint32 cover_digest;  /* of the skin's alpha */
  guint32 sheet_digest;  /* see sm_sheet_digest_top(); 0 if it is not known */

  GArray *shades;    /* of SmShade; empty in the plain style */
  GBytes *materials; /* a byte for each texel; empty too in that style */
  gint    size[2];   /* of that skin */
} SmLastDressing;

/* Whoever makes it fills it in. Once it is shared, nobody changes it. */
typedef struct
{
  /* Of SmTouchUp, in reading order. Each piece has at most one at any position. */
  GArray *pixels;

  gint           skin_size[2]; /* of the skin that their texels refer to */
  SmLastDressing last;
} SmTouchUps;

/* Returns a set with no pixels. All other fields are copied from @model, which may be NULL. */
SmTouchUps *sm_touch_ups_new (const SmTouchUps *model);
SmTouchUps *sm_touch_ups_ref (SmTouchUps *self);
void        sm_touch_ups_unref (SmTouchUps *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTouchUps, sm_touch_ups_unref)

/* Brings the pixels into reading order. */
void sm_touch_ups_sort (SmTouchUps *self);

/* Returns the index of the first touch-up in row @y or below, or the number of touch-ups if there
 * is none. */
guint sm_touch_ups_find_row (const SmTouchUps *self, gint y);

/* Returns the touch-ups in @count rows from @top on, with their y counted from @top. */
SmTouchUps *sm_touch_ups_crop (const SmTouchUps *self, gint top, gint count);

/* Brings the @stored touch-ups up to date with what the artist has done since the sheet was last
 * dressed. @shown and @dressed are its rows from @top on, with and without touch-ups, in 8-bit
 * sRGB. New ones are not settled yet. */
SmTouchUps *sm_touch_ups_gather (const SmTouchUps *stored,
                                 SmSource         *shown,
                                 SmSource         *dressed,
                                 gint              top,
                                 GError          **error);

/* Draws the touch-ups that are shown onto 8-bit @rows, which start at row @top. */
void sm_touch_ups_draw (const SmTouchUps *self, SmRaster *rows, gint top);

/* touch-ups-store.c. All that are packed must be settled. Unpacking trusts nothing. */
GBytes     *sm_touch_ups_pack (const SmTouchUps *self);
SmTouchUps *sm_touch_ups_unpack (GBytes *bytes, const gint sheet_size[2], GError **error);

static inline SmTouchUp *
sm_touch_up_at (const SmTouchUps *touch_ups, guint index)
{
  return &g_array_index (touch_ups->pixels, SmTouchUp, index);
}

/* Whether two pixels look equal. Those that are not opaque may differ by one level, since
 * compositing can change their color by that much. */
static inline gboolean
sm_pixels_look_equal (const guint8 *a, const guint8 *b)
{
  gint slack = a[3] < G_MAXUINT8;

  return a[3] == b[3] && (a[3] == 0 || (ABS (a[0] - b[0]) <= slack && ABS (a[1] - b[1]) <= slack &&
                                        ABS (a[2] - b[2]) <= slack));
}
