/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The style options, by which the user chooses how sprites look. */

#pragma once

#include "core/base/option.h"
#include "core/document/record.h"

#define SM_MAX_BANDS  8
#define SM_MAX_COLORS 256

/* The default light, in degrees. It comes from the upper left, and far enough from the front that a
 * face is lit. */
#define SM_LIGHT_ANGLE  130
#define SM_LIGHT_HEIGHT 50

typedef enum
{
  SM_STYLE_AUTO,
  SM_STYLE_PLAIN,
  SM_STYLE_PIXEL_ART,
} SmStyle;

typedef enum
{
  SM_OUTLINE_AUTO,
  SM_OUTLINE_NONE,
  SM_OUTLINE_OUTER,
  SM_OUTLINE_FULL,
} SmOutline;

/* Plain data, free to copy. A zeroed one asks for nothing but what the map records. */
typedef struct
{
  SmStyle   style;
  SmOutline outline;

  /* 0 is the style's default, which for the plain style is smooth light. 1 means unlit. */
  gint bands;

  SmAngle      light_angle;
  SmAngle      light_height;
  const gchar *palette; /* see SM_OPTION_PALETTE */
  gint         colors;  /* 0 for the style's default */

  /* Not an option: the palette that a cast of characters shares, in the form of @palette, or
   * NULL. */
  const gchar *cast;
} SmStyleOptions;

extern const SmOption sm_style_options[];
extern const SmChoice sm_style_choices[];

/* The look: the style options with every default and automatic choice settled. */
typedef struct
{
  gboolean     pixel_art;
  SmOutline    outline;  /* never automatic */
  gint         bands;    /* 0 for smooth light */
  gboolean     lit;      /* by normals, where there are any */
  gboolean     aimed;    /* the user aimed the light, so normals come before a shading layer */
  gfloat       light[3]; /* toward the light: x right, y up, z to the viewer */
  const gchar *palette;  /* or NULL */
  gint         colors;   /* 0 for as many as the style needs */
  const gchar *cast;     /* pixel art ends with the nearest of these colors; or NULL */
} SmLook;

/* @record may be NULL. */
SmLook sm_style_settle (const SmStyleOptions *options, const SmRecord *record);

/* Whether every pixel is what the lookup alone makes it. Other looks need the whole animation at
 * once, and cannot be streamed. */
gboolean sm_look_is_plain (const SmLook *look);
