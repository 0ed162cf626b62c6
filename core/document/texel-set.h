/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Some of a skin's texels, in a form that a recipe or a record can hold. */

#pragma once

#include <glib.h>

#define SM_TEXEL_SET_MAX_SIDE 16384

typedef struct
{
  gint     width;
  gint     height;
  guint    n_edges;
  guint32 *edges; /* the indices, in reading order, at which runs of members begin and end */
} SmTexelSet;

/* The texels whose byte in @mask is not 0. */
SmTexelSet *sm_texel_set_new (const guint8 *mask, gint width, gint height);
void        sm_texel_set_free (SmTexelSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTexelSet, sm_texel_set_free)

/* Writes the width, the height, and then the lengths of the runs, which are alternately outside and
 * inside the set. */
gchar *sm_texel_set_to_string (const SmTexelSet *set);

/* NULL unless @text is in that form. */
SmTexelSet *sm_texel_set_parse (const gchar *text);

/* Whether the set has the texel at @x, @y, which may lie beyond the set's size. */
gboolean sm_texel_set_has (const SmTexelSet *set, gint x, gint y);
