/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A patch is a connected area of one material that is too small or too thin to fill a pixel well:
 * an eye, a mouth or trim. It is measured and drawn as a whole. */

#pragma once

#include "core/style/frame.h"

/* The least share of a pixel that counts as a part of a patch. */
#define SM_PATCH_TRACE 0.1f

/* It starts zeroed, but for its @material. */
typedef struct
{
  gint   material;
  SmPick pick;   /* its color */
  SmPick ground; /* what it mostly lies on */
  gfloat area;   /* in pixels */
  SmRect bounds; /* among the frame's picks, border included */

  gfloat fullest;                   /* the share of the pixel that @pick is from, up to a half */
  gfloat grounds[SM_MAX_MATERIALS]; /* how much of each material shares its pixels */
} SmPatchSum;

/* Adds a pixel, of which the patch has this @share. */
void sm_patch_add (SmPatchSum *patch, const SmBallot *ballot, gint x, gint y, gfloat share);

gboolean sm_patch_stands_out (const SmPatchSum *patch, const SmEasel *easel);

/* If @pick shows the patch, it shows what else is on its @ballot instead. */
void sm_patch_rub_out (const SmPatchSum *patch, const SmBallot *ballot, SmPick *pick);

/* The largest candidate that is of @material, or that is not; or NULL. */
const SmPick *sm_ballot_find (const SmBallot *ballot, gint material, gboolean of_it);

/* Gives a filled @pick a candidate of its @own, or if that is NULL, the @stand_in. */
void sm_pick_repaint (SmPick *pick, const SmPick *own, const SmPick *stand_in, SmStroke stroke);

/* A small patch on a steady head. */
typedef struct
{
  SmPatchSum patch;

  /* Across and down, in pixels. The middle counts from the corner of the patch's bounds, so that it
   * rounds the same way wherever the head is. The spread is a variance. */
  gfloat middle[2], spread[2];
  gfloat slimness; /* its length over its width, whichever way it runs */

  gboolean is_eye;
  SmPick   glint;  /* a lighter mark that lay in it; or empty */
  guint32  merged; /* a bit for the material of each smaller mark that lay in it */
} SmFaceMark;

/* marks.c: returns an array of SmFaceMark, and takes them off what the @ballots have untraced. */
GArray *sm_frame_find_marks (const SmFrame *frame, const SmEasel *easel, SmBallot *ballots);

/* face.c: draws those marks as plain rectangles that do not touch. */
void sm_frame_draw_face (SmFrame *frame, const SmEasel *easel, SmBallot *ballots);
