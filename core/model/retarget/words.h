/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads what the name of a bone means, in the naming habits of any tool or artist. */

#pragma once

#include <glib.h>

typedef enum
{
  SM_WORD_NONE,
  SM_WORD_HELPER, /* a control, a twist bone or the marker of an end */
  SM_WORD_HIPS,   /* with a side, it is the joint of a leg */
  SM_WORD_SPINE,
  SM_WORD_NECK,
  SM_WORD_HEAD,
  SM_WORD_COLLAR,
  SM_WORD_SHOULDER, /* the collarbone, unless nothing else is the upper arm */
  SM_WORD_ARM,      /* any part of it */
  SM_WORD_UPPER_ARM,
  SM_WORD_LOWER_ARM,
  SM_WORD_HAND,
  SM_WORD_GRIP,
  SM_WORD_LEG, /* any part of it */
  SM_WORD_UPPER_LEG,
  SM_WORD_LOWER_LEG,
  SM_WORD_FOOT,
  SM_WORD_TOES,
  SM_WORD_THUMB,
  SM_WORD_INDEX,
  SM_WORD_MIDDLE,
  SM_WORD_RING,
  SM_WORD_LITTLE,
} SmBoneWord;

#define SM_NO_SIDE (-1)

typedef struct
{
  SmBoneWord word;
  gint       side;    /* an SmBodySide, or SM_NO_SIDE */
  gint       n_other; /* words in the name that mean nothing here, as in "Left leg armor" */
} SmBoneName;

SmBoneName sm_bone_name_read (const gchar *name);

/* The words of @name in lower case, cut at capitals, digits and signs: "l", "upper", "arm", "01".
 */
GPtrArray *sm_name_split (const gchar *name);

/* Whether one of those words is in @list, which has a space on both sides of each. */
gboolean sm_name_has_word (const gchar *name, const gchar *list);
