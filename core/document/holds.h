/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the renderer of a character with a recipe tells the style, in addition to the passes: which
 * samples belong to a smear or to a steady part, and where each steady part has moved. None of it
 * is stored. */

#pragma once

#include <glib.h>

#define SM_MAX_HOLDS 48

/* The alpha of a rendered shadow. At 40%, the ground still shows its color. */
#define SM_SHADOW_ALPHA 102

/* A sample's tag is stored in the depth pass, whose alpha is 255 minus the tag. */
typedef enum
{
  SM_TAG_NONE,
  SM_TAG_SMEAR,
  SM_TAG_SMEAR_EDGE, /* along the path of the tip */
  SM_TAG_FIRST_HOLD, /* and one more for each further steady part */
  SM_TAG_HEAD = SM_TAG_FIRST_HOLD,
  SM_TAG_TRUNK,
} SmTag;

static inline gboolean
sm_tag_is_smear (SmTag tag)
{
  return tag == SM_TAG_SMEAR || tag == SM_TAG_SMEAR_EDGE;
}

/* A steady part in one frame. Within a run, frames with the same @look have the same samples of the
 * part, shifted by whole pixels. */
typedef struct
{
  gint look;     /* from 1; 0 while the part moves freely */
  gint shift[3]; /* in finished pixels: right, down, and toward the viewer */
} SmHold;

typedef struct
{
  SmHold parts[SM_MAX_HOLDS];
} SmHolds;
