/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout of a character's skin, which is stored with it and never moves. A mesh that is new
 * gets room of its own beyond the skin's old size, so every skin that was painted before still
 * fits. */

#pragma once

#include "core/model/paintable/paintable.h"

/* The settings for making a first layout. */
typedef struct
{
  gboolean paintable; /* otherwise it follows the model's own UVs */
  gint     side;
} SmLayoutWish;

/* A skin that would grow past this side is laid out anew. */
#define SM_PAINTABLE_MAX_GROWN_SIDE 8192

/* The side of a skin for a character that is @height pixels tall. */
gint sm_paintable_suggest_side (gint height);

/* As sm_model_make_paintable(), in the layout that was @stored. That is untrusted, and may be NULL
 * for a first one. */
SmModel *sm_model_keep_layout (SmModel            *model,
                               GBytes             *stored,
                               const SmLayoutWish *wish,
                               SmReport           *report,
                               const SmProgress   *progress,
                               GError            **error);

/* Whether @stored is NULL or cannot be read. A layout from a later version does not count as
 * lost. */
gboolean sm_paintable_is_lost (GBytes *stored);

/* The stored form; docs/formats.md describes it. */
GBytes *sm_paintable_store (const SmPaintable *self);

/* The skin's width and height. */
void sm_paintable_get_size (const SmPaintable *self, gint size[2]);

/* Whether some surface no longer lies where the stored layout had it, because its mesh has really
 * changed or another kind or size of layout was wished for. Skins must then be carried over. */
gboolean sm_paintable_has_moved (const SmPaintable *self);

/* Converts a @skin from the stored layout to this one. Paint is carried over by its position on the
 * model, and what is transparent stays so. Both skins are in 8-bit sRGB. */
SmRaster *sm_paintable_carry (const SmPaintable *self, const SmRaster *skin, GError **error);

/* The model's own colors for the meshes that the stored layout lacked, and clear elsewhere. */
SmRaster *sm_paintable_cut_out_new (const SmPaintable *self, GError **error);

/* The names of the meshes that have really changed. The caller frees the array but not the names.
 */
GPtrArray *sm_paintable_list_changed (const SmPaintable *self);

/* Whether the skin had this size before it grew, or has it now. A scaled copy counts too. */
gboolean sm_paintable_had_size (const SmPaintable *self, gint width, gint height);

/* If sm_paintable_had_size() accepts the size of @skin, returns a copy grown to the present size
 * with the model's own colors. Otherwise returns a new reference to @skin. It may have any
 * depth. */
SmRaster *sm_paintable_complete (const SmPaintable *self, const SmRaster *skin, GError **error);
