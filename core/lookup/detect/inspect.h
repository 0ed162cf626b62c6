/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides from a map's pixels how it is to be read. Weak evidence never changes a value. */

#pragma once

#include "core/lookup/decode.h"
#include "core/lookup/detect/shown.h"
#include "core/lookup/detect/survey.h"

#define SM_INSPECTION_SAMPLES 2048

typedef enum
{
  SM_DAMAGE_NONE,
  SM_DAMAGE_EMPTY,
  SM_DAMAGE_GRAY,
  SM_DAMAGE_FAINT,
  SM_DAMAGE_SECOND_MAP,
  SM_DAMAGE_JPEG,
  SM_DAMAGE_TONE_MAPPED,
  SM_DAMAGE_MAYBE_TONE_MAPPED,
  SM_DAMAGE_COLOR_CONVERTED,
} SmDamage;

/* Which transfer curve the pixels suggest, regardless of the user's options. */
typedef struct
{
  SmTransfer likely;
  SmTransfer other;     /* one that they do not rule out, or "auto" if there is none */
  gboolean   unchecked; /* a render that shows too little of its layout to be measured */
} SmCurveVerdict;

/* What is true of a map with any skin. It is plain data, and may be copied freely. */
typedef struct
{
  SmAddressing addressing; /* as recorded */
  gboolean     scaled; /* recorded to span the skin, even where the encoding is no longer known */

  SmReading reading;
  gboolean  recorded; /* read as its record says: nothing was judged */
  gboolean  antialiased;
  gboolean  mostly_seams; /* so much is blended that mending and curve detection work poorly */
  gboolean  has_background;
  SmDamage  damage;
  gboolean  seamless; /* one unbroken surface, as a gradient or a warp of one is */

  SmCurveVerdict curve;
  gboolean       curve_given; /* by the user */

  gint    highest[2]; /* the red and green codes that all but a few pixels stay within */
  gint    n_samples;
  gfloat  samples[SM_INSPECTION_SAMPLES][2]; /* decoded coordinates from all over the sprite */
  SmShown shown;                             /* learned only where seams may be repaired */
} SmInspection;

/* If @record knows the encoding, only the depth, the step and the samples are taken from @survey.
 * @record may be NULL. */
void sm_inspect (const SmSurvey        *survey,
                 const SmRecord        *record,
                 const SmLookupOptions *options,
                 SmInspection          *inspection);

/* Whether the map's 8-bit codes could be the texel numbers of a skin of this size. */
gboolean sm_inspection_codes_fit (const SmInspection *inspection, gint width, gint height);
