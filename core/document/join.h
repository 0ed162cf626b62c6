/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes one sheet of frames that are pictures of their own, such as layers or files. */

#pragma once

#include "core/document/passes.h"

typedef enum
{
  SM_JOIN_COLUMN, /* a frame to a row, so that any clip can be read without the others */
  SM_JOIN_GRID,   /* in as many columns as keep it within a texture's height */
} SmJoin;

/* Joins the @frames, which must have the same pieces and keep their positions relative to each
 * other. Takes ownership of their sources. A @downscale of 0 means the one in the first frame's
 * record. */
SmPasses *sm_passes_join (GPtrArray *frames, SmJoin join, gint downscale, GError **error);
