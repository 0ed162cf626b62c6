/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One clip as it is played. It owns nothing. */

#pragma once

#include "core/render/outfit.h"

typedef struct
{
  const SmModel  *model;
  const SmOutfit *outfit;
  const SmMotion *motion; /* NULL for the rest pose */
  gdouble         length; /* in seconds */
  gboolean        loop;

  /* Once the body has been measured */
  gdouble  scale;  /* finished pixels per unit */
  SmVector origin; /* the point that lands on the pivot */
  gdouble  size;   /* of the body at rest, in units */
} SmPlayed;
