/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A costume is a skin that has been fitted to one character. It keeps what all blocks share. */

#pragma once

#include "core/lookup/plan/plan.h"
#include "core/style/coloring.h"
#include "core/style/finish.h"

typedef struct SmDyeBath SmDyeBath;

typedef struct
{
  SmRaster *skin; /* NULL if it could not be loaded */
  SmLookup  lookup;
  SmTally   tally;  /* of the blocks that it has dressed */
  SmReport *report; /* how the skin is looked up, and what seems wrong */
  GError   *error;  /* once this is set, the costume is passed over */

  gboolean keeps_colors; /* the plain style applies no palette to it */
  gboolean untouched;    /* the character's touch-ups are left off */

  SmDyeBath *bath; /* of a variant in pixel art, or NULL: see dye-bath.h */

  /* For a variant in the plain style: maps the SmRgb of a touch-up to its new color. */
  GHashTable *swaps;

  guint    number; /* of the skin in its wardrobe */
  gpointer data;   /* the sink's */

  /* Made when they are first needed */
  SmTexels      texels;
  SmColoring   *coloring; /* for pixel art */
  SmColorCount *colors;   /* for the plain style */
} SmCostume;

/* Adds a reference to @skin. Both that and @lookup may be NULL, for the caller to fill in. */
SmCostume *sm_costume_new (SmRaster *skin, const SmLookup *lookup);

/* The same with an opaque white skin, which shows the figures' outlines and their light. */
SmCostume *sm_costume_new_white (const SmLookup *lookup, SmDepth depth, GError **error);
void       sm_costume_free (SmCostume *costume);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmCostume, sm_costume_free)
