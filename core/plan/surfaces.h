/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rectangle of the map, decoded and mended: what each pixel shows of the skin. */

#pragma once

#include "core/plan/lookup.h"

/* How far a pixel's outcome depends on its neighbors: three stages of two pixels each. */
#define SM_FIELD_MARGIN 6

#define SM_MAX_INGREDIENTS 8

/* A point of a surface, with the change of its coordinates per pixel along x and along y. */
typedef struct
{
  gfloat u, v;
  gfloat du[2];
  gfloat dv[2];
} SmPatch;

typedef struct
{
  SmPatch patch;
  gfloat  weight;
} SmIngredient;

typedef struct
{
  const SmLookup *lookup;
  SmRect          rect; /* of @cells, margin included */
  SmCell         *cells;
  SmPatch        *patches; /* for sound cells; NULL if the lookup needs no neighbors */
} SmField;

/* The margin that @lookup needs: those rows of the map must be at hand too. */
gint sm_field_margin (const SmLookup *lookup);

/* Nothing outside @frame is looked at. */
void sm_field_init (SmField        *field,
                    const SmLookup *lookup,
                    const SmSource *map,
                    const SmRect   *area,
                    const SmRect   *frame);
void sm_field_clear (SmField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmField, sm_field_clear)

static inline gsize
sm_field_index (const SmField *field, gint x, gint y)
{
  return (gsize) (y - field->rect.y) * field->rect.width + (x - field->rect.x);
}

/* What a covered pixel is made of, the likeliest first; the weights add up to 1. */
gint sm_field_ingredients (const SmField *field, gsize index, SmIngredient *ingredients);

/* For a suspect pixel, the sound neighbors that it is a mixture of; 0 if it has none. */
gint sm_field_unmix (const SmField *field, gsize index, SmIngredient *ingredients);
