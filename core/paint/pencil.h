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

/* Returns the texel of one @sample of a pixel of the sprite. The number of samples in a pixel is
 * the square of the downscale. */
gint sm_traced_frame_get_sample (const SmTracedFrame *frame, gint x, gint y, gint sample);

/* Returns the share of a sprite's pixel that comes from the texels whose byte in @mask is set. */
gfloat sm_traced_frame_measure (const SmTracedFrame *frame, gint x, gint y, const guint8 *mask);

/* @stroke has a byte for each pixel of the sprite. The result has a byte for each texel, which is
 * set if the frame shows that texel mostly under the stroke, and its entry in @parts is @part. */
guint8 *sm_pencil_find_texels (const SmTracedFrame *frame,
                               const guint8        *stroke,
                               const gint32        *parts,
                               gint                 part,
                               GError             **error);
