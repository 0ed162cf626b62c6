/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the renderer of a character with a recipe tells the style, beside its passes: which samples
 * are of a smear or of a steady part, and where each such part has moved. None of it is stored. */

#pragma once

#include <glib.h>

#define SM_MAX_HOLDS 48

/* Of a rendered shadow. At 40%, the ground still shows its color. */
#define SM_SHADOW_ALPHA 102

/* The alpha of a sample's depth is 255 less its tag. */
typedef enum
{
  SM_TAG_NONE,
  SM_TAG_SMEAR,
  SM_TAG_SMEAR_EDGE, /* along the path of the tip */
  SM_TAG_FIRST_HOLD, /* and one more for each further steady part */
  SM_TAG_HEAD = SM_TAG_FIRST_HOLD,
} SmTag;

static inline gboolean
sm_tag_is_smear (SmTag tag)
{
  return tag == SM_TAG_SMEAR || tag == SM_TAG_SMEAR_EDGE;
}

/* A steady part in one frame. Frames of a run in which it has the same look have the same samples
 * of it, whole pixels apart. */
typedef struct
{
  gint look;     /* from 1; 0 while the part moves freely */
  gint shift[3]; /* in finished pixels: right, down, and toward the viewer */
} SmHold;

typedef struct
{
  SmHold parts[SM_MAX_HOLDS];
} SmHolds;
