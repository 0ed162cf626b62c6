/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the layer that the artist painted on to the frame under it, and to the strokes on it. */

#pragma once

#include "plugin/gimp/documents/paint-history.h"
#include "plugin/gimp/documents/sprite-record.h"
#include "plugin/gimp/inputs/inputs.h"

typedef struct
{
  GimpDrawable   *layer;
  GimpDrawable   *sprite; /* the result of Apply Skin that it is or lies over, or NULL */
  SmSpriteRecord *record; /* that sprite's, or NULL */
  SmRect          rect;   /* where the dressed map lies, relative to the layer */
  SmRect          sheet;  /* the same relative to the sprite, which may show only a part of it */
} SmPainting;

void sm_painting_clear (SmPainting *painting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmPainting, sm_painting_clear)

/* Finds the sprite, and completes the lookup options of @inputs. Returns the painted frame of the
 * character in the sprite's outfit, unshaded. */
SmCharacter *sm_painting_open (SmPainting   *painting,
                               GimpDrawable *layer,
                               SmInputs     *inputs,
                               SmReport     *report,
                               GError      **error);

/* Clears every pixel of @pixels that is not a new stroke. Returns the raster to pass to
 * sm_paint_history_add(). @plain is a pipeline for the character that sm_painting_open()
 * returned. */
SmRaster *sm_painting_keep_new (const SmPainting *painting,
                                SmRaster         *pixels,
                                const SmInputs   *inputs,
                                const SmPaintRun *run,
                                SmPipeline       *plain,
                                SmReport         *report,
                                const SmProgress *progress,
                                GError          **error);

gboolean sm_painting_is_pixel_art (const SmPainting  *painting,
                                   const SmInputs    *inputs,
                                   const SmCharacter *character);
