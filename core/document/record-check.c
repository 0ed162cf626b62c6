/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/record-check.h"

#include <glib/gi18n-lib.h>

#include "core/base/mosaic.h"
#include "core/document/fingerprint.h"
#include "core/document/renumber.h"
#include "core/document/stamp.h"

/* The share of probes that may differ after touch-ups. Repainting one frame of four stays within
 * it, and a flip changes nearly every covered probe. */
#define TOUCHED_SHARE 0.3

/* Gear that was merged onto the body may hide any probe, but empties none. This share is room for
 * touch-ups; a flip empties about half. */
#define ERASED_SHARE 0.1

typedef enum
{
  FIT_SAME,      /* but for touch-ups */
  FIT_OVERLAID,  /* the same, with gear on it */
  FIT_ROUNDED,   /* the same, with fewer bits */
  FIT_RECOLORED, /* the same shapes with other values */
  FIT_MOVED,     /* flipped, turned, scaled or painted over */
} Fit;

typedef struct
{
  const SmRecord *record;
  SmSource       *map;
  SmEdits        *edits;
  gboolean        merged;  /* gear may have been merged onto the map */
  gint            x, y;    /* where the record's sheet starts on the map */
  gboolean        flipped; /* a stamp says so, and that the values are whole */
  SmRect          extent;  /* the part of the map that may be left of that sheet */
} Check;

gboolean
sm_record_take_fingerprint (SmRecord *record, SmSource *map, GError **error)
{
  GArray *probes = sm_fingerprint_take (map, error);

  if (! probes)
    return FALSE;

  g_array_unref (record->fingerprint);
  record->fingerprint = probes;
  record->sheet.width = map->width;
  record->sheet.height = map->height;

  return TRUE;
}

static gboolean
has_recorded_size (const Check *check)
{
  return check->record->sheet.width == check->map->width &&
         check->record->sheet.height == check->map->height;
}

static SmSource *
open_restored (const Check *check)
{
  SmSource *whole = sm_source_new_window (check->map, 0, check->map->height);

  return sm_edits_restore_values (check->edits, SM_PASS_MAP,
                                  sm_source_place (whole, 0, 0, &check->extent));
}

static SmAgreement
compare (const Check *check)
{
  g_autoptr (SmSource) restored = open_restored (check);

  return sm_fingerprint_compare (check->record->fingerprint, restored, check->x - check->extent.x,
                                 check->y - check->extent.y);
}

static Fit
judge (const Check *check)
{
  SmAgreement probes = compare (check);

  if (probes.changed <= TOUCHED_SHARE * probes.covered)
    return FIT_SAME;
  if (check->merged && probes.lost <= ERASED_SHARE * probes.covered)
    return FIT_OVERLAID;

  return probes.lost + probes.filled <= TOUCHED_SHARE * probes.covered ? FIT_RECOLORED : FIT_MOVED;
}

/* A stamp tells exactly what has become of the place and the values. */
static Fit
fit_by_stamp (Check *check, const SmStamp *stamp)
{
  gboolean rounded =
      stamp->depth != SM_DEPTH_U8 && (! stamp->exact || check->map->depth == SM_DEPTH_U8);
  Fit fit;

  check->flipped = stamp->flipped;
  check->edits->linearized = stamp->linearized;
  check->edits->depth = MIN (stamp->depth, check->map->depth);
  if (stamp->flipped)
    return FIT_MOVED;

  check->x = stamp->x;
  check->y = stamp->y;
  if (! has_recorded_size (check) || check->x != 0 || check->y != 0)
    check->extent = sm_stamp_find_extent (check->map, stamp);

  /* With the place and the values known, only merged gear can hide the body's probes. */
  check->merged |= check->record->pieces->len > 0 && check->map->depth != SM_DEPTH_FLOAT;
  fit = judge (check);

  /* Half floats happen to hold a stamp's values, though few others. */
  rounded |= fit == FIT_RECOLORED && check->map->depth == SM_DEPTH_FLOAT;

  return rounded && fit != FIT_MOVED ? FIT_ROUNDED : fit;
}

/* Tries each change of precision that loses nothing, in the old place and then anywhere. */
static Fit
fit_by_probes (Check *check)
{
  const struct
  {
    gboolean linearized;
    SmDepth  depth;
  } ways[] = { { FALSE, check->map->depth },
               { TRUE, SM_DEPTH_U16 },
               { TRUE, SM_DEPTH_U8 },
               { FALSE, SM_DEPTH_U8 } };
  gint n_ways = check->map->depth == SM_DEPTH_U8 ? 1 : G_N_ELEMENTS (ways);

  /* Where gear or touch-ups hide the probes, a map that had stamps would still have them. */
  check->merged &= ! check->record->stamped;

  for (gint i = has_recorded_size (check) ? 0 : n_ways; i < 2 * n_ways; i++)
    {
      g_autoptr (SmSource) restored = NULL;

      check->edits->linearized = ways[i % n_ways].linearized;
      check->edits->depth = ways[i % n_ways].depth;
      restored = open_restored (check);
      if ((i < n_ways ? check->record->fingerprint->len > 0
                      : sm_fingerprint_locate (check->record->fingerprint, restored, &check->x,
                                               &check->y)) &&
          judge (check) == FIT_SAME)
        return FIT_SAME;
    }

  check->x = check->y = 0;
  check->edits->linearized = FALSE;
  check->edits->depth = check->map->depth;

  return has_recorded_size (check) && check->record->fingerprint->len > 0 ? judge (check)
                                                                          : FIT_MOVED;
}

/* What no flip or turn of the whole sheet can have changed. */
static SmSheet
grid_after_move (const SmSheet *sheet)
{
  SmSheet  grid = *sheet;
  gboolean tiles = grid.frame_width > 0 && grid.width % grid.frame_width == 0 &&
                   grid.frame_height > 0 && grid.height % grid.frame_height == 0;

  grid.frame_count = 0;
  if (! tiles || (grid.width == grid.height && grid.frame_width != grid.frame_height))
    grid.frame_width = grid.frame_height = 0;

  return grid;
}

/* The supersampling, the style and the pieces hold whatever is done to the pixels. So do the clips
 * of frames that are layers. */
static void
forget_places (SmRecord *record, const Check *check, SmReport *report)
{
  gboolean alone = record->sheet.frame_count == 1;

  if (check->flipped || has_recorded_size (check))
    sm_report_warn (
        report, _ ("The map was flipped, turned or redrawn, so its clips, directions, pivot and "
                   "normals may no longer be right, and are not used. Undo that, and flip or turn "
                   "the sprites instead."));
  else
    sm_report_warn (
        report,
        _ ("The map was scaled, turned or cut from %d × %d, so its frame size, clips, pivot and "
           "normals are lost. Undo that, and crop it only between frames."),
        record->sheet.width, record->sheet.height);

  if (has_recorded_size (check))
    record->sheet = grid_after_move (&record->sheet);
  else
    record->sheet.frame_width = record->sheet.frame_height = 0;
  record->sheet.width = check->map->width;
  record->sheet.height = check->map->height;
  record->sheet.frame_count = alone;
  if (! check->flipped)
    record->addressing.encoding = SM_ENCODING_UNKNOWN;
  record->has_pivot = record->stamped = FALSE;
  record->passes &= record->pieces->len > 0 ? 1u << SM_PASS_DEPTH : 0;
  g_array_set_size (record->key_frames, 0);
  g_array_set_size (record->fingerprint, 0);
  if (! alone)
    {
      g_ptr_array_set_size (record->clips, 0);
      g_array_set_size (record->yaws, 0);
    }
}

/* The whole record if its pixels are there, and otherwise what the one stamp knows. */
static SmRecord *
recover (SmSource *map, SmStamp *stamp, SmReport *report)
{
  SmRecord *record = stamp->flipped ? NULL : sm_stamp_read_record (map, stamp, report);

  if (record)
    return record;

  if (! stamp->alone && ! stamp->flipped)
    sm_report_warn (
        report,
        _ ("The map has lost its clips, directions and pivot, because it was cropped and its file "
           "has no comment. Crop its XCF instead, and export that with “Save comment” on."));

  stamp->x %= stamp->frame_width;
  stamp->y %= stamp->frame_height;
  record = sm_record_new (&(SmSheet) { .width = stamp->flipped ? map->width : stamp->frame_width,
                                       .height = stamp->flipped ? map->height : stamp->frame_height,
                                       .frame_width = stamp->frame_width,
                                       .frame_height = stamp->frame_height,
                                       .frame_count = stamp->alone,
                                       .supersample = stamp->supersample,
                                       .scaled = TRUE });
  record->addressing.encoding = SM_ENCODING_SCALED;
  record->style = stamp->pixel_art ? g_strdup ("pixel-art") : NULL;

  return record;
}

static gboolean
is_untouched (const Check *check)
{
  const SmRecord *record = check->record;
  SmAgreement     probes;

  if (! has_recorded_size (check) || (record->stamped && record->fingerprint->len == 0))
    return FALSE;

  probes = compare (check);

  return MAX (probes.changed, probes.filled) <= TOUCHED_SHARE * probes.covered;
}

static SmRecord *
keep_what_fits (const Check *check, Fit fit, gboolean flat, SmReport *report)
{
  SmRecord *kept = sm_record_copy (check->record);

  if (flat)
    {
      sm_report_warn (
          report,
          _ ("The character’s pieces were merged into one picture, as flattening and PNG export "
             "do. Their depth, normals and shadows are lost, so gear may cover the body where it "
             "should not. Use the XCF with its layers."));
      g_ptr_array_set_size (kept->pieces, 0);
      kept->passes = 0;
    }
  else if (fit == FIT_OVERLAID)
    {
      sm_report_warn (
          report,
          _ ("Gear was merged onto the body, and has lost its depth and normals. Undo that: "
             "pieces are put on and taken off with their eye icons."));
    }

  if (fit == FIT_ROUNDED)
    sm_report_warn (
        report,
        _ ("The map was converted to a precision that cannot hold its values, so the skin may "
           "look coarse. Undo that, or render it again."));
  if (fit == FIT_RECOLORED)
    {
      sm_report_warn (
          report,
          _ ("The map’s values have changed since it was made, so the skin may be misplaced. "
             "Undo any change of its precision, profile or colors."));
      kept->addressing.encoding = SM_ENCODING_UNKNOWN;
    }

  if (fit == FIT_MOVED)
    forget_places (kept, check, report);
  else if (check->x != 0 || check->y != 0 || ! has_recorded_size (check))
    check->edits->sheet = sm_record_reframe (kept, check->x, check->y, check->map->width,
                                             check->map->height, &check->extent, report);

  return kept;
}

SmRecord *
sm_record_check (SmRecord *record, SmSource *map, guint n_apart, SmEdits *edits, SmReport *report)
{
  g_autoptr (SmRecord) recovered = NULL;
  Check                check = { record, map, edits, .extent = { 0, 0, map->width, map->height } };
  SmStamp              stamp;
  gboolean             stamped, flat;

  *edits = sm_edits_none (map);
  if (record && (n_apart > 0 || record->pieces->len == 0) && is_untouched (&check))
    return sm_record_ref (record);

  stamped = (! record || record->stamped) && sm_stamp_find (map, &stamp);
  if (! record && ! stamped)
    return sm_record_new (NULL);

  recovered = record ? NULL : recover (map, &stamp, report);
  check.record = record ? record : recovered;
  edits->any = TRUE;
  check.merged = n_apart < check.record->pieces->len;
  flat = check.merged && n_apart == 0;
  sm_edits_find_background (edits, map);

  return keep_what_fits (&check, stamped ? fit_by_stamp (&check, &stamp) : fit_by_probes (&check),
                         flat, report);
}

gboolean
sm_record_has_shapes (const SmRecord *record, SmSource *map)
{
  SmEdits edits = sm_edits_none (map);

  return judge (&(Check) { record, map, &edits, record->pieces->len > 0, .extent = edits.sheet }) !=
         FIT_MOVED;
}
