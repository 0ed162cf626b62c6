/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the texels under a stroke that is drawn on one frame of the sprites. */

#pragma once

#include "core/paint/trace.h"

typedef struct
{
  const SmTrace *trace;
  SmRect         cell;      /* of the frame, in the trace's pixels */
  gint           downscale; /* those pixels to one of the sprite */
} SmTracedFrame;

/* The texel that is nearest to the middle of a pixel of the sprite, or SM_NO_TEXEL. */
gint sm_traced_frame_find_texel (const SmTracedFrame *frame, gint x, gint y);

/* The texel of each of that pixel's samples, of which it has the square of the downscale. */
gint sm_traced_frame_get_sample (const SmTracedFrame *frame, gint x, gint y, gint sample);

/* The texels whose byte in @mask is set have this share of what a pixel of the sprite shows. */
gfloat sm_traced_frame_measure (const SmTracedFrame *frame, gint x, gint y, const guint8 *mask);

/* @stroke has a byte for each pixel of the sprite, and the result one for each texel. That is set
 * where the frame shows the texel mostly under the stroke, and @parts has @part for it. */
guint8 *sm_pencil_find_texels (const SmTracedFrame *frame,
                               const guint8        *stroke,
                               const gint32        *parts,
                               gint                 part,
                               GError             **error);
