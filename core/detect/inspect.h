/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides from a map's pixels how it is to be read. Weak evidence never changes a value. */

#pragma once

#include "core/base/report.h"
#include "core/plan/decode.h"
#include "core/detect/survey.h"

#define SM_INSPECTION_SAMPLES 2048

typedef enum
{
  SM_DAMAGE_NONE,
  SM_DAMAGE_EMPTY,
  SM_DAMAGE_GRAY,
  SM_DAMAGE_JPEG,
  SM_DAMAGE_TONE_MAPPED,
  SM_DAMAGE_MAYBE_TONE_MAPPED,
  SM_DAMAGE_COLOR_CONVERTED,
} SmDamage;

/* What holds of a map whatever the skin. Plain data, free to copy. */
typedef struct
{
  SmReading  reading;
  gboolean   antialiased;
  gboolean   mostly_seams; /* too much is blended to mend well, or to find a curve in */
  gboolean   has_background;
  SmDamage   damage;
  SmTransfer suspected; /* a curve that there are signs of, too weak to act on */

  gint   highest[2]; /* the red and green codes that all but a few pixels stay within */
  gint   n_samples;
  gfloat samples[SM_INSPECTION_SAMPLES][2]; /* decoded coordinates from all over the sprite */
} SmInspection;

void sm_inspect (const SmSurvey *survey, const SmLookupOptions *options, SmInspection *inspection);

/* Warns of damage and suspicions. @maybe_converted says that the map lies over other layers,
 * and so may have come through Open as Layers. */
void
sm_inspection_warn (const SmInspection *inspection, gboolean maybe_converted, SmReport *report);

#define SM_PROBABLY_MAP     0.5f
#define SM_PROBABLY_NOT_MAP 0.1f

/* How much a small sample of a layer looks like a map, from 0 to 1. */
gfloat sm_map_likeness (const SmRaster *pixels);
