/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/layout-check.h"

#include <glib/gi18n-lib.h>

#include "core/document/skin-layout.h"
#include "core/lookup/plan/painted.h"
#include "core/document/maker.h"

/* Of the points that a layout uses: so many holes, and as many strays, tell of another layout.
 * Three characters at three sizes differ by 2.9% to 12.9%. A skin of the map's own size is likelier
 * to have been erased and painted over, and so needs more. */
#define MIN_MISPLACED             0.015
#define MIN_MISPLACED_AT_ONE_SIZE 0.04

/* A layout fills its skin about as well as any other. A skin with less paint than this share of
 * the layout's, or more than its inverse, was painted freely. */
#define MIN_FILL_RATIO 0.6

/* Of a map's pixels. On a whole skin of its own layout, none lands on an empty texel. */
#define MAX_EMPTY_SHARE 0.02f

typedef struct
{
  gint used;
  gint holes;  /* used, but not painted */
  gint strays; /* painted, but not used */
} Comparison;

/* Flattening fills what no surface uses with one color, and the last texel is a margin's. */
static SmPainted
find_paint (const SmRaster *skin)
{
  return sm_painted_find (skin, sm_raster_at (skin, skin->width - 1, skin->height - 1));
}

/* Looks at what the skin had before it grew. A guide that was exported with it is faint, and so
 * counts for nothing. */
static Comparison
compare (const SmSkinLayoutMark *layout, const SmRaster *skin)
{
  SmPainted   paint = find_paint (skin);
  Comparison  found = { 0 };
  const gint *first = layout->sizes[0];
  const gint *size =
      layout->sizes[MAX (sm_skin_layout_find_size (layout, skin->width, skin->height), 0)];
  gint width = (gint64) skin->width * MIN (first[0], size[0]) / size[0];
  gint height = (gint64) skin->height * MIN (first[1], size[1]) / size[1];

  for (gint row = 0; row < SM_LAYOUT_POINTS; row++)
    for (gint column = 0; column < SM_LAYOUT_POINTS; column++)
      {
        gint     x = sm_skin_layout_texel (column, width);
        gint     y = sm_skin_layout_texel (row, height);
        gboolean used = layout->used[row][column], painted;
        gfloat   texel[4];

        sm_raster_get (skin, x, y, 1, texel);
        painted = sm_painted_at (&paint, x, y) && (used || texel[3] > 0.5f);
        found.used += used;
        found.holes += used && ! painted;
        found.strays += painted && ! used;
      }

  return found;
}

/* Of two marks that began alike: whether the skin has gained no room that the map lacks. */
static gboolean
has_grown_alike (const SmSkinLayoutMark *map, const SmSkinLayoutMark *skin)
{
  return skin->n_sizes <= map->n_sizes &&
         memcmp (skin->sizes, map->sizes, skin->n_sizes * sizeof *skin->sizes) == 0;
}

static void
compare_marks (const SmSkinLayoutMark *map,
               const SmSkinLayoutMark *skin,
               gboolean                of_character,
               SmReport               *report)
{
  if (map->side == skin->side && map->places == skin->places && has_grown_alike (map, skin))
    return;

  if (of_character)
    sm_report_warn (
        report,
        _ ("The skin is laid out for another character, or for this one with other meshes or "
           "another Skin size, so the paint may land in the wrong places. Skins in the "
           "character’s own image follow such changes."));
  else if (map->side != skin->side && map->n_parts == skin->n_parts &&
           map->n_triangles == skin->n_triangles)
    sm_report_warn (
        report,
        _ ("The skin is laid out for a Skin size of %d, and the map for %d, so the paint "
           "lands in the wrong places. Render the model again with Skin size %d."),
        skin->side, map->side, skin->side);
  else
    sm_report_warn (
        report,
        _ ("The skin is laid out for another shape of model (parts: %d, triangles: %d, Skin size: "
           "%d) than the map (parts: %d, triangles: %d, Skin size: %d), so the paint lands in the "
           "wrong places. Render the model as it was, or open a new skin with this one."),
        skin->n_parts, skin->n_triangles, skin->side, map->n_parts, map->n_triangles, map->side);
}

/* For a skin that has lost its comment, or never had one. */
static void
check_unmarked_skin (const SmSkinLayoutMark *map, const SmRaster *skin, SmReport *report)
{
  Comparison found = compare (map, skin);
  gint       painted = found.used - found.holes + found.strays;
  gdouble    least = skin->width == map->side ? MIN_MISPLACED_AT_ONE_SIZE : MIN_MISPLACED;

  if (sm_skin_layout_find_size (map, skin->width, skin->height) < 0 ||
      MIN (found.holes, found.strays) <= least * found.used ||
      MIN (painted, found.used) < MIN_FILL_RATIO * MAX (painted, found.used))
    return;

  if (skin->width != map->side)
    sm_report_warn (
        report,
        _ ("The skin seems to be laid out for a Skin size of %d, and the map is for %d. "
           "If so, render the model again with Skin size %d."),
        skin->width, map->side, skin->width);
  else
    sm_report_warn (
        report,
        _ ("The skin seems to be laid out for another shape of model than the map (parts: %d, "
           "triangles: %d). If so, render the model as it was, or open a new skin with this one."),
        map->n_parts, map->n_triangles);
}

/* For a map that records no layout. Its holes say nothing where the skin has been erased. */
static void
check_unmarked_map (const SmPipeline       *pipeline,
                    const SmSkinLayoutMark *layout,
                    const SmRaster         *skin,
                    SmReport               *report)
{
  SmPainted paint = find_paint (skin);

  if (compare (layout, skin).holes == 0 && ! pipeline->inspection.antialiased &&
      sm_painted_empty_share (&pipeline->inspection, &pipeline->options, &paint,
                              &(SmRect) { 0, 0, skin->width, skin->height }) > MAX_EMPTY_SHARE)
    sm_report_warn (
        report,
        _ ("The skin is laid out for a Skin size of %d, and the map seems to have another "
           "layout. Render the model again as Paintable, with Skin size %d."),
        layout->side, layout->side);
}

static gboolean
is_outgrown (const SmSkinLayoutMark *layout, const SmRaster *skin)
{
  gint size = sm_skin_layout_find_size (layout, skin->width, skin->height);

  return size >= 0 && size < layout->n_sizes - 1;
}

gboolean
sm_pipeline_complete_skin (const SmPipeline *pipeline,
                           SmRaster        **skin,
                           SmReport         *report,
                           GError          **error)
{
  SmMaker             *maker = pipeline->character->maker;
  g_autoptr (SmRaster) given = *skin;

  if (maker && maker->complete_outfit && pipeline->outfits_apart)
    *skin = maker->complete_outfit (maker, given, error);
  else
    *skin = maker ? maker->complete_skin (maker, given, error) : sm_raster_ref (given);
  if (*skin && sm_raster_size (*skin) > sm_raster_size (given))
    sm_report_note (report, _ ("The skin is from before the character gained meshes. Those have "
                               "the model’s own colors."));

  return *skin != NULL;
}

void
sm_pipeline_check_layout (const SmPipeline *pipeline,
                          const SmRaster   *skin,
                          const gchar      *comment,
                          SmReport         *report)
{
  SmSkinLayoutMark of_map, of_skin;
  gboolean         map_marked = sm_skin_layout_parse (&of_map, pipeline->character->record->layout);
  gboolean         skin_marked = sm_skin_layout_parse (&of_skin, comment);

  if (map_marked && is_outgrown (&of_map, skin))
    sm_report_warn (report,
                    _ ("The skin is from before the character’s skin grew to %d × %d, so the paint "
                       "lands in the wrong places. Use the character’s own image as the map."),
                    of_map.sizes[of_map.n_sizes - 1][0], of_map.sizes[of_map.n_sizes - 1][1]);
  else if (map_marked && skin_marked)
    compare_marks (&of_map, &of_skin, pipeline->character->maker != NULL, report);
  else if (map_marked)
    check_unmarked_skin (&of_map, skin, report);
  else if (skin_marked)
    check_unmarked_map (pipeline, &of_skin, skin, report);
}
