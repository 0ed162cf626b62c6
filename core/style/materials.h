/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a skin as a pixel artist would: as a few materials, each one color in several shades. A
 * gradient that was painted into the skin becomes shades of its material, as light does. */

#pragma once

#include "core/style/material-guide.h"

/* Material 0 stands for nothing. A set of materials fits into 32 bits. */
#define SM_MAX_MATERIALS 32

typedef struct
{
  SmLab    color;
  SmRgb    rgb;
  gboolean rare;  /* it may be an eye or a face */
  guint32  foils; /* a bit for each material that a rare one stands out from */

  gfloat step;   /* of painted lightness, from one shade to the next */
  gint   origin; /* its family in the guide's own book, or -1 for paint */
  gint   whole;  /* the material that it was split off from, or 0 */

  const SmMaterialRule *rule;      /* NULL unless the artist has changed it */
  gboolean              repainted; /* it no longer has the colors of that rule */
} SmMaterialColor;

typedef struct
{
  gint16 material; /* 0 for a clear texel */
  gint16 tone;     /* from the material's color, in SM_LIGHT_UNITS */
} SmPaint;

typedef enum
{
  SM_BOOK_OWN, /* the guide's, or NULL */
  SM_BOOK_PAINTED,
  SM_N_BOOKS,
} SmBookKind;

typedef struct
{
  SmRaster        *skin;  /* in 8-bit sRGB */
  SmMaterialGuide *guide; /* or NULL */
  SmSwatchBook    *books[SM_N_BOOKS];
  SmPaint          paints[SM_N_BOOKS][SM_MAX_SWATCHES];

  gint            count; /* material 0 included */
  SmMaterialColor materials[SM_MAX_MATERIALS];
  guint8          ruled[SM_MAX_RULES]; /* the material that each rule stands for, or 0 */
  guint32         split;               /* a bit for each material that others were split off from */
} SmSkinReading;

/* @self starts zeroed, and is to be cleared even on failure. @skin is in 8-bit sRGB, and @guide may
 * be NULL. */
gboolean sm_skin_reading_init (SmSkinReading   *self,
                               const SmLook    *look,
                               SmMaterialGuide *guide,
                               SmRaster        *skin,
                               gboolean         lit,
                               GError         **error);

/* The reading of the guide's own look, with no rule applied. Material n is family n - 1. */
void sm_skin_reading_init_own (SmSkinReading         *self,
                               const SmLook          *look,
                               const SmMaterialGuide *guide,
                               gboolean               lit);
void sm_skin_reading_init_copy (SmSkinReading *self, const SmSkinReading *other);
void sm_skin_reading_clear (SmSkinReading *self);

/* @texel must point into the reading's skin. */
SmPaint sm_skin_reading_get_paint (const SmSkinReading *self, const guint8 *texel);

/* The material that has a shade like @color, or 0. */
gint sm_skin_reading_find_color (const SmSkinReading *self, SmRgb color);

/* If @material is a fold or a seam on another material, returns that one. Otherwise returns 0. */
gint sm_skin_reading_find_leader (const SmSkinReading *self, gint material);

/* material-rules.c: merges and splits the materials that were found, as the guide's rules say. */
void sm_skin_reading_follow_rules (SmSkinReading *self);
