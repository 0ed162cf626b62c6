/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One frame of pixel art while it is being drawn, and the stages that draw it. */

#pragma once

#include "core/style/materials.h"
#include "core/style/samples.h"

/* Empty pixels around a frame, so that no stage needs to check for its edges. */
#define SM_FRAME_BORDER 3

#define SM_FRAME_SCRATCH 120

typedef enum
{
  SM_STROKE_FILL,
  SM_STROKE_DETAIL,  /* kept, although too small to have won its pixel's vote */
  SM_STROKE_STRING,  /* so thin that it would be nothing but outline */
  SM_STROKE_LINE,    /* between parts */
  SM_STROKE_OUTLINE, /* has the material and texel of a neighbor */
} SmStroke;

typedef struct
{
  guint32 texel;
  gint16  tone;  /* light and paint, in SM_LIGHT_UNITS */
  gint16  paint; /* the paint's part of that */
  guint16 depth;
  gint8   normal[2];
  guint8  material; /* 0 for an empty pixel */
  gint8   shade;    /* @tone as a band */
  guint8  stroke;   /* an SmStroke */

  /* Set for a line at a clear step in depth, and for an eye or trim that was drawn whole. */
  guint8 firm;
} SmPick;

typedef struct
{
  SmRect  cell;
  gint    stride;
  SmPick *picks; /* the border included */

  /* Laid out like @picks. Each entry has a bit for every material, including 0, that covers a fair
   * part of the pixel. */
  guint32 *present;

  gpointer scratch; /* for the stage at work: SM_FRAME_SCRATCH bytes for each pick */

  /* NULL unless the character has a recipe */
  SmArtTags     *tags; /* laid out as the picks */
  const SmHolds *holds;
} SmFrame;

/* What all frames of a sheet are drawn from. */
typedef struct
{
  const SmLook          *look;
  const SmArtSamples    *samples;
  const SmMaterialColor *materials;
  const SmPaint         *paints;    /* for each of the samples' texels */
  const guint32         *slots;     /* for each material, as the coloring has them; or NULL */
  gboolean               has_holes; /* some of the @paints are transparent */
} SmEasel;

static inline gsize
sm_frame_size (const SmFrame *frame)
{
  return (gsize) frame->stride * (frame->cell.height + 2 * SM_FRAME_BORDER);
}

static inline gsize
sm_frame_index (const SmFrame *frame, gint x, gint y)
{
  return (gsize) (y + SM_FRAME_BORDER) * frame->stride + x + SM_FRAME_BORDER;
}

/* Two samples count as one part if their depths are less than two pixels apart. */
static inline gboolean
sm_on_same_part (gint depth, gint other)
{
  return ABS (depth - other) < 2 * SM_DEPTH_UNITS;
}

/* Offsets of a pixel's neighbors: right, down, left and up, and then the four corners. */
#define SM_NEIGHBORS(stride)                                                                       \
  { 1, (stride), -1, -(stride), (stride) + 1, (stride) - 1, -(stride) - 1, -(stride) + 1 }

static inline gint
sm_pick_count_filled_sides (const SmPick *pick, const gint *around)
{
  gint count = 0;

  for (gint n = 0; n < 4; n++)
    count += pick[around[n]].material != 0;

  return count;
}

/* Whether there is nothing on two opposite sides. */
static inline gboolean
sm_pick_is_thin (const SmPick *pick, const gint *around)
{
  return ! (pick[around[0]].material | pick[around[2]].material) ||
         ! (pick[around[1]].material | pick[around[3]].material);
}

#define SM_MAX_CANDIDATES 4

/* The samples under a pixel vote for its material. A candidate is the mean of the samples of one
 * material on one part, and the largest comes first. */
typedef struct
{
  gfloat  cover;
  gint    count;
  gfloat  shares[SM_MAX_CANDIDATES]; /* of the pixel; 0 past @count */
  guint8  materials[SM_MAX_CANDIDATES];
  guint32 untraced; /* a bit for each material whose patch here is yet to be looked at */
  guint32 wide;     /* and for each whose patch is known to be neither a mark nor trim */
  SmPick *candidates;
} SmBallot;

/* Fills in @ballot from the samples of one pixel. The ballot must be zeroed, except that its
 * @candidates must point to room for them. */
void sm_ballot_count (SmBallot          *ballot,
                      const SmArtSample *sample,
                      const SmArtSample *end,
                      const SmEasel     *easel);

static inline gfloat
sm_ballot_share (const SmBallot *ballot, gint material)
{
  gfloat share = 0;

  for (gint i = 0; i < SM_MAX_CANDIDATES; i++)
    share += ballot->shares[i] * (gfloat) (ballot->materials[i] == material);

  return share;
}

/* The stages follow, in order. @before is the frame that plays before this one, of the same size,
 * or NULL. Where a choice is close, a stage decides as in @before. No stage lets colors decide
 * whether a pixel is empty, so all opaque skins have the same silhouette, and can share an atlas
 * and its normals. */

/* Gives each pixel the material that covers most of it, or that would otherwise be lost. */
void sm_frame_pick (SmFrame *frame, const SmFrame *before, const SmEasel *easel);

/* The last step of sm_frame_pick(), for a character with a recipe. It redraws each patch of a
 * material that is too small or too thin to fill a pixel well. An eye becomes a plain mark, and
 * trim becomes a line or is dropped. @open lists the @count pixels whose ballot was in doubt. */
void sm_frame_redraw_patches (SmFrame       *frame,
                              const SmFrame *before,
                              const SmEasel *easel,
                              SmBallot      *ballots,
                              const gsize   *open,
                              gsize          count);

/* Whether two picks differ enough in color for one to be a detail on the other. */
gboolean sm_pick_stands_out (const SmEasel *easel, const SmPick *pick, const SmPick *other);

/* Whether @pick belongs to an eye, or to a face behind a visor, which lines and shadows must not
 * cover. That is so if its material is rare, and contrasting materials lie close by on two opposite
 * sides. */
static inline gboolean
sm_pick_is_inset (const SmEasel *easel, const SmPick *pick, gssize stride)
{
  guint32 foils = easel->materials[pick->material].foils, left = 0, right = 0, up = 0, down = 0;

  for (gint step = 1; step <= SM_FRAME_BORDER && foils; step++)
    {
      left |= 1u << pick[-step].material;
      right |= 1u << pick[step].material;
      up |= 1u << pick[-step * stride].material;
      down |= 1u << pick[step * stride].material;
    }

  return ((left & foils) && (right & foils)) || ((up & foils) && (down & foils));
}

/* Turns tones into bands with clean edges. */
void sm_frame_shade (SmFrame *frame, const SmFrame *before, const SmEasel *easel);

void sm_frame_draw_lines (SmFrame *frame, const SmFrame *before, const SmEasel *easel);

/* These remove what an artist would. The first removes nubs, notches and stubs of lines, and the
 * second removes specks. */
void sm_frame_tidy_edges (SmFrame *frame);
void sm_frame_tidy_specks (SmFrame *frame, const SmEasel *easel);

/* For a character with a recipe: closes the gaps in thin lines and under a head, and marks the
 * pixels that are SM_STROKE_STRING. */
void sm_frames_mend_lines (SmFrame *frames, gint count);

void sm_frame_draw_outline (SmFrame *frame);

/* Draws the smear. This comes last, since a smear has no outline. */
void sm_frame_draw_smear (SmFrame *frame, const SmEasel *easel);

/* Returns the @other frame with its steady parts moved to where @frame has them. The result is
 * @other itself if nothing has moved. Otherwise it is drawn in @room, which must have picks of the
 * same size. Returns NULL if @other is NULL, or if the head has turned. */
const SmFrame *sm_frame_follow (const SmFrame *frame, const SmFrame *other, SmFrame *room);

/* In the last of @count @frames, gives each steady part the pixels that it had in the earlier
 * frames, except where something has come in front of it. */
void sm_frame_hold (SmFrame *frames, gint count, const SmEasel *easel);

typedef enum
{
  SM_STEADY_ROUGH,
  SM_STEADY_TIDIED,
  SM_STEADY_OUTLINE,
} SmSteadying;

/* Removes flicker: whatever shows in this frame only, and might as well not. In the turn after
 * tidying, a moving figure keeps its shape. A figure at rest, where nothing sweeps by, then loses
 * every pixel that blinks, unless that pixel is the last of a detail. */
void sm_frame_steady (SmFrame       *frame,
                      const SmFrame *before,
                      const SmFrame *after,
                      SmSteadying    turn,
                      const SmLook  *look);
