/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What tells one paintable layout from another. A map's record and a skin's comment both hold it as
 * text; docs/formats.md has the stored form. */

#pragma once

#include <glib.h>

/* A layout records whether it uses the skin at each point of a grid. This is the number of points
 * along each side of that grid. */
#define SM_LAYOUT_POINTS 32

#define SM_LAYOUT_MAX_SIZES 64

typedef struct
{
  gint    side;
  gint    n_parts;
  gint    n_triangles;
  guint32 places; /* a digest of where the views and patches lie */
  guint8  used[SM_LAYOUT_POINTS][SM_LAYOUT_POINTS]; /* of the skin at its first size */

  /* Each width and height that the skin has had, from the first to the present. */
  gint n_sizes;
  gint sizes[SM_LAYOUT_MAX_SIZES][2];
} SmSkinLayoutMark;

gchar *sm_skin_layout_to_string (const SmSkinLayoutMark *layout);

/* Returns whether @text, which may be NULL, holds a whole layout of a version that is known. */
gboolean sm_skin_layout_parse (SmSkinLayoutMark *layout, const gchar *text);

/* Returns the index of the layout's size that equals this one, or else of the last size that the
 * skin could have been scaled from, or else -1. */
gint sm_skin_layout_find_size (const SmSkinLayoutMark *layout, gint width, gint height);

/* The texel of a point, along a skin's side of @length. */
static inline gint
sm_skin_layout_texel (gint point, gint length)
{
  return (2 * point + 1) * length / (2 * SM_LAYOUT_POINTS);
}
