/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A material's ramp, from dark to light: its ink, its line and its shades. */

#pragma once

#include "core/style/color.h"
#include "core/style/look.h"

/* Shades go this many bands either way from a material's color. */
#define SM_MAX_SHADE 7

#define SM_INK_SLOT  0
#define SM_LINE_SLOT 1
#define SM_BASE_SLOT (2 + SM_MAX_SHADE)
#define SM_N_SLOTS   (SM_BASE_SLOT + SM_MAX_SHADE + 1)

/* How a material takes the light. */
typedef enum
{
  SM_SHEEN_MATTE,
  SM_SHEEN_FLAT,
  SM_SHEEN_SHINY,
  SM_SHEEN_GLOWING,
} SmSheen;

/* Some slots of a ramp, with their colors. */
typedef struct
{
  guint32 slots; /* a bit for each */
  SmRgb   colors[SM_N_SLOTS];
} SmShades;

/* The color that a @slot of @base would have with no palette. */
SmLab sm_ramp_mix (SmLab base, gint slot, SmSheen sheen, gboolean lit, const SmLook *look);
