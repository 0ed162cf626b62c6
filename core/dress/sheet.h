/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character's own sheet, as its image holds it: the sprites, and the touch-ups beside them. */

#pragma once

#include "core/dress/pipeline.h"

typedef struct
{
  SmRaster   *sprites;   /* in 8-bit sRGB, without the touch-ups */
  SmRaster   *shadow;    /* likewise; or NULL */
  SmTouchUps *touch_ups; /* settled, in the colors of this skin */
} SmDressedSheet;

void sm_dressed_sheet_clear (SmDressedSheet *sheet);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmDressedSheet, sm_dressed_sheet_clear)

/* Returns a digest of the silhouettes in the first @count rows of 8-bit @sprites. It tells whether
 * a sheet has been flipped or turned since it was dressed. */
guint32 sm_sheet_digest_top (const SmRaster *sprites, gint count);

/* In all that follow, the pipeline's character has a maker and touch-ups, and @skin is in 8-bit
 * sRGB. */
gboolean sm_dress_sheet (SmPipeline       *pipeline,
                         SmRaster         *skin,
                         SmDressedSheet   *sheet,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error);

/* Whether the sheet was last dressed in this very @skin. */
gboolean sm_sheet_was_dressed_in (const SmCharacter *character, const SmRaster *skin);

/* Returns the character's touch-ups, all of them settled. Only the clips that have some are drawn.
 *
 * With a @skin, it also warns of touched-up frames that are no longer drawn as they are in
 * @dressed, which is the sheet as it was last dressed. Both may be NULL. */
SmTouchUps *sm_review_touch_ups (SmPipeline       *pipeline,
                                 SmRaster         *skin,
                                 SmSource         *dressed,
                                 SmReport         *report,
                                 const SmProgress *progress,
                                 GError          **error);
