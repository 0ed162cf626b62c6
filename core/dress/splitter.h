/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Splits the rows of a dressed sheet among the pictures (layers or files) that the character's
 * frames came from. */

#pragma once

#include "core/dress/pipeline.h"

/* Takes rows of one of the character's pictures, which count from that picture's top. */
typedef gboolean (
    *SmPictureFunc) (gpointer data, guint picture, gint y, SmRaster *rows, GError **error);

/* Returns where a picture lies among the sprites. @place is as for sm_character_get_picture(). With
 * @grows, a picture gets room for an outline that reaches beyond it. */
SmRect
sm_pipeline_get_picture (const SmPipeline *pipeline, guint index, gboolean grows, SmRect *place);

/* @rows start at row @y of the sprites. */
gboolean sm_pipeline_split_rows (const SmPipeline *pipeline,
                                 gboolean          grows,
                                 gint              y,
                                 SmRaster         *rows,
                                 SmPictureFunc     take,
                                 gpointer          data,
                                 GError          **error);
