/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lookup options, by which the user chooses how a map is read. */

#pragma once

#include "core/base/option.h"
#include "core/document/character.h"

/* The most that an 8-bit channel can address. */
#define SM_CODE_RANGE 256

#define SM_MAX_DOWNSCALE 8

typedef enum
{
  SM_COORDINATES_AUTO,
  SM_COORDINATES_TEXEL,
  SM_COORDINATES_SCALED,
} SmCoordinates;

typedef enum
{
  SM_SKIN_BOUNDS_AUTO,
  SM_SKIN_BOUNDS_LAYER,
  SM_SKIN_BOUNDS_CANVAS,
} SmSkinBounds;

typedef enum
{
  SM_ORIGIN_TOP_LEFT,
  SM_ORIGIN_BOTTOM_LEFT,
} SmOrigin;

typedef enum
{
  SM_COVERAGE_AUTO,
  SM_COVERAGE_BLUE,
  SM_COVERAGE_ALPHA,
  SM_COVERAGE_NONE,
} SmCoverage;

typedef enum
{
  SM_EDGES_AUTO,
  SM_EDGES_STRAIGHT,
  SM_EDGES_PREMULTIPLIED,
} SmEdges;

typedef enum
{
  SM_TRANSFER_AUTO,
  SM_TRANSFER_NONE,
  SM_TRANSFER_SRGB,       /* blended, then encoded: a Standard view on a Non-Color gradient */
  SM_TRANSFER_SRGB_EDGES, /* decoded, blended, encoded: a Standard view on an sRGB gradient */
  SM_TRANSFER_LINEARIZED, /* decoded, then blended: a Raw view on an sRGB gradient */
} SmTransfer;

typedef enum
{
  SM_REPAIR_AUTO,
  SM_REPAIR_ON,
  SM_REPAIR_OFF,
} SmRepair;

typedef enum
{
  SM_SAMPLING_AUTO,
  SM_SAMPLING_NEAREST,
  SM_SAMPLING_BILINEAR,
  SM_SAMPLING_ANISOTROPIC,
} SmSampling;

typedef enum
{
  SM_WRAP_TRANSPARENT,
  SM_WRAP_CLAMP,
  SM_WRAP_REPEAT,
  SM_WRAP_MIRROR,
} SmWrap;

typedef struct
{
  SmCoordinates coordinates;
  SmSkinBounds  skin_bounds;
  gint          gradient_width;
  gint          gradient_height;
  SmOrigin      origin;
  SmCoverage    coverage;
  SmEdges       edges;
  SmTransfer    transfer;
  SmRepair      repair;
  SmSampling    sampling;
  SmWrap        wrap;
  gint          downscale;   /* 0: as the map records, else 1 */
  gint          frame_width; /* 0: as the map records, else the map's width */
  gint          frame_height;
} SmLookupOptions;

extern const SmOption sm_lookup_options[];
extern const SmChoice sm_origin_choices[];

/* The defaults, for a map with no record. */
void sm_lookup_options_init (SmLookupOptions *options);

/* Fills in what @options leave to the character's record. */
void sm_lookup_options_complete (SmLookupOptions *options, const SmCharacter *character);
