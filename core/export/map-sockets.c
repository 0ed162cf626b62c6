/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/map-sockets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/game-recipe.h"
#include "core/lookup/plan/clean.h"

/* A pixel that is covered less than this is more background than figure. */
#define LEAST_COVERAGE 0.25

/* In pixels from a pixel's middle. It is a little over a half, since the neighbors' slopes differ,
 * and no texel should fall between two pixels. */
#define REACH 0.75

/* In typical steps of the map. Neighbors that are farther apart on the skin lie across a seam. */
#define LONGEST_STEP 4

/* In texels. The typical step of a drawn map is 1, and a map with a longer one shrinks its skin. */
#define DRAWN_STEP 1.25

/* In pixels. A texel may show in several places, as on two mirrored arms. Pixels that are farther
 * than this from the first place belong to another. */
#define SAME_PLACE 2

/* One frame of the map. */
typedef struct
{
  const SmRaster *clean; /* see sm_map_clean() */
  SmRect          area;
  const SmLookup *lookup;
} Frame;

void
sm_map_sockets_set (JsonObject *sockets, const gchar *name, gint column, gint row)
{
  sm_json_set_pair (sm_json_add_object (sockets, name), "texel", (const gint[]) { column, row });
}

JsonObject *
sm_map_sockets_parse (const gchar *const *texts, GError **error)
{
  g_autoptr (JsonObject) sockets = json_object_new ();

  for (; texts && *texts; texts++)
    {
      g_auto (GStrv) parts =
          g_regex_split_simple ("^\\s*(\\S.*?)\\s*=\\s*([0-9]{1,9})\\s*,\\s*([0-9]{1,9})\\s*$",
                                *texts, G_REGEX_DOTALL, 0);

      if (g_strv_length (parts) < 4)
        {
          sm_fail (error, SM_ERROR_INPUT,
                   _ ("“%s” is not a socket. Give a name, then a column and a row of the skin, as "
                      "in “hand=40,12”."),
                   *texts);
          return NULL;
        }
      if (sm_json_member (sockets, parts[1]) || json_object_get_size (sockets) >= SM_MAX_GAME_NAMES)
        {
          sm_fail (error, SM_ERROR_INPUT,
                   _ ("The socket “%s” is one too many. Give at most %d, each with a name of its "
                      "own."),
                   parts[1], SM_MAX_GAME_NAMES);
          return NULL;
        }

      sm_map_sockets_set (sockets, parts[1], (gint) g_ascii_strtoll (parts[2], NULL, 10),
                          (gint) g_ascii_strtoll (parts[3], NULL, 10));
    }

  return g_steal_pointer (&sockets);
}

GStrv
sm_map_sockets_to_strings (JsonObject *sockets)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (sockets);
  GStrv                 texts = g_new0 (gchar *, names->len + 1);

  for (guint i = 0; i < names->len; i++)
    {
      SmRect texel = sm_fitting_get_texels (sm_json_object (sockets, names->pdata[i]));

      texts[i] = g_strdup_printf ("%s=%d,%d", (const gchar *) names->pdata[i], texel.x, texel.y);
    }

  return texts;
}

/* Sets the @place on the skin that a pixel shows, in texels. Returns FALSE if it shows none. */
static gboolean
read_place (const Frame *frame, gint x, gint y, gdouble place[2])
{
  const gfloat *pixel =
      sm_rect_holds (&frame->area, x, y) ? sm_raster_at (frame->clean, x, y) : NULL;

  if (! pixel || pixel[2] < LEAST_COVERAGE)
    return FALSE;

  place[0] = (gdouble) pixel[0] * frame->lookup->skin_size[0];
  place[1] = (gdouble) pixel[1] * frame->lookup->skin_size[1];

  return TRUE;
}

/* In texels, from a pixel to the next. */
static gdouble
get_typical_step (const SmLookup *lookup)
{
  return lookup->reading.step * fmaxf (fabsf (lookup->scale[0]), fabsf (lookup->scale[1]));
}

/* How the @place of a pixel changes along an @axis of the frame. Of the two neighbors, it takes the
 * one that is nearer on the skin, since the other may lie across a seam. */
static gboolean
find_slope (const Frame *frame, gint x, gint y, const gdouble place[2], gint axis, gdouble slope[2])
{
  gdouble  least = LONGEST_STEP * get_typical_step (frame->lookup), other[2];
  gboolean found = FALSE;

  for (gint way = -1; way <= 1; way += 2)
    if (read_place (frame, x + way * (axis == 0), y + way * (axis == 1), other) &&
        hypot (other[0] - place[0], other[1] - place[1]) < least)
      {
        slope[0] = way * (other[0] - place[0]);
        slope[1] = way * (other[1] - place[1]);
        least = hypot (slope[0], slope[1]);
        found = TRUE;
      }

  return found;
}

/* The middle of the pixels that take one of the @texels. */
static gboolean
find_copies (const Frame *frame, const SmRect *texels, gdouble found[2])
{
  const SmRect *area = &frame->area;
  SmRect        near = { 0 };
  gdouble       sum[2] = { 0 }, place[2];
  gint          count = 0;

  for (gint y = area->y; y < area->y + area->height; y++)
    for (gint x = area->x; x < area->x + area->width; x++)
      if (read_place (frame, x, y, place) && sm_rect_holds (texels, place[0], place[1]) &&
          (count == 0 || sm_rect_holds (&near, x, y)))
        {
          sm_rect_include (&near, &(SmRect) { x - SAME_PLACE, y - SAME_PLACE, 2 * SAME_PLACE + 1,
                                              2 * SAME_PLACE + 1 });
          sum[0] += x + 0.5;
          sum[1] += y + 0.5;
          count++;
        }

  found[0] = sum[0] / MAX (count, 1);
  found[1] = sum[1] / MAX (count, 1);

  return count > 0;
}

/* A render that shrinks its skin takes few texels, and the others lie between its pixels. */
static gboolean
find_between (const Frame *frame, const SmRect *texel, gdouble found[2])
{
  const SmRect *area = &frame->area;
  gdouble farthest = 2 * REACH * LONGEST_STEP * get_typical_step (frame->lookup), least = REACH;

  for (gint y = area->y; y < area->y + area->height; y++)
    for (gint x = area->x; x < area->x + area->width; x++)
      {
        gdouble place[2], across[2], down[2], du, dv, determinant, dx, dy;

        if (! read_place (frame, x, y, place))
          continue;

        du = texel->x + 0.5 - place[0];
        dv = texel->y + 0.5 - place[1];
        if (fabs (du) > farthest || fabs (dv) > farthest ||
            ! find_slope (frame, x, y, place, 0, across) ||
            ! find_slope (frame, x, y, place, 1, down))
          continue;

        determinant = across[0] * down[1] - across[1] * down[0];
        if (determinant == 0)
          continue;

        dx = (du * down[1] - dv * down[0]) / determinant;
        dy = (dv * across[0] - du * across[1]) / determinant;
        if (fmax (fabs (dx), fabs (dy)) < least)
          {
            least = fmax (fabs (dx), fabs (dy));
            found[0] = x + 0.5 + dx;
            found[1] = y + 0.5 + dy;
          }
      }

  return least < REACH;
}

/* Sets where @texel shows, in the pixels of the frame's raster. */
static gboolean
find_texel (const Frame *frame, const SmRect *texel, gdouble found[2])
{
  gboolean shrinks = get_typical_step (frame->lookup) >= DRAWN_STEP;

  if (find_copies (frame, texel, found))
    return TRUE;

  /* A map that was drawn by hand leaves texels out on purpose. */
  if (! shrinks && frame->lookup->sampling == SM_SAMPLING_NEAREST)
    return FALSE;

  /* The slopes of an 8-bit map are rough, so the texels next to it may have to stand in. */
  return find_between (frame, texel, found) ||
         (shrinks && find_copies (frame, &(SmRect) { texel->x - 1, texel->y - 1, 3, 3 }, found));
}

typedef struct
{
  const SmLookup *lookup;
  const SmSheet  *sheet;
  const SmPuppet *puppet;
  JsonObject     *sockets;
  SmGameData     *data;
} Search;

static SmRect
get_texel (const Search *search, guint socket)
{
  return sm_fitting_get_texels (
      sm_json_object (search->sockets, sm_fitting_at (search->data->sockets, socket)->name));
}

/* Searches the @row of cells that starts at @top of @map. */
static gboolean
search_row (const Search *search, SmSource *map, gint top, gint row, GError **error)
{
  gint                 width = search->sheet->frame_width, height = search->sheet->frame_height;
  gint                 columns = search->sheet->width / width;
  gdouble              downscale = search->lookup->downscale;
  g_autoptr (SmRaster) clean = sm_map_clean_rows (search->lookup, map, top, top + height, error);

  for (gint column = 0; clean && column < columns; column++)
    for (guint i = 0; i < search->data->sockets->len; i++)
      {
        Frame   frame = { clean, { column * width, 0, width, height }, search->lookup };
        SmRect  texel = get_texel (search, i);
        gint    cell = row * columns + column;
        gdouble found[2];

        if (cell < search->data->n_cells && find_texel (&frame, &texel, found))
          *sm_game_data_socket (search->data, cell, i) =
              (SmSocket) { TRUE, TRUE,
                           (found[0] - frame.area.x) / downscale - search->puppet->pivot_x,
                           found[1] / downscale - search->puppet->pivot_y };
      }

  return clean != NULL;
}

static gboolean
search_sheet (const Search *search, SmPipeline *pipeline, GError **error)
{
  g_autoptr (GArray) areas = sm_pipeline_divide (pipeline);
  gint               height = search->sheet->frame_height;

  for (guint i = 0; i < areas->len; i++)
    {
      const SmRect *area = &g_array_index (areas, SmRect, i);
      SmBlock      *block = sm_pipeline_open (pipeline, area, SM_ALL_WORN, NULL, error);

      if (! block)
        return FALSE;

      for (gint top = 0; top + height <= area->height; top += height)
        if (! search_row (search, block->surfaces->map, top, (area->y + top) / height, error))
          return FALSE;
    }

  return TRUE;
}

static gboolean
check_texels (const Search *search, GError **error)
{
  const gint *size = search->lookup->skin_size;

  for (guint i = 0; i < search->data->sockets->len; i++)
    if (get_texel (search, i).x >= size[0] || get_texel (search, i).y >= size[1])
      return sm_fail (error, SM_ERROR_INPUT,
                      _ ("The socket “%s” lies outside the skin of %d × %d. Place it again."),
                      sm_fitting_at (search->data->sockets, i)->name, size[0], size[1]);

  return TRUE;
}

static void
warn_of_unseen (const SmGameData *data, SmReport *report)
{
  for (guint i = 0; i < data->sockets->len; i++)
    {
      gboolean is_seen = FALSE;

      for (gint cell = 0; cell < data->n_cells; cell++)
        is_seen |= sm_game_data_socket (data, cell, i)->present;
      if (! is_seen)
        sm_report_warn (report,
                        _ ("No frame shows the spot of the skin that the socket “%s” is on. Place "
                           "it again."),
                        sm_fitting_at (data->sockets, i)->name);
    }
}

SmGameData *
sm_map_sockets_place (const SmExport *export,
                      const SmLookup *lookup,
                      const SmPuppet *puppet,
                      GError        **error)
{
  JsonObject *sockets =
      sm_map_sockets_parse ((const gchar *const *) export->options->sockets, error);
  g_autoptr (JsonObject) recipe = json_object_new ();
  g_autoptr (SmGameData) data = NULL;
  Search                 search = { lookup, &export->record->sheet, puppet, sockets };

  if (! sockets)
    return NULL;

  json_object_set_object_member (recipe, "sockets", sockets);
  search.data = data = sm_game_data_new (recipe, export->record, error);
  if (! data || ! check_texels (&search, error) ||
      ! search_sheet (&search, export->pipeline, error))
    return NULL;

  warn_of_unseen (data, export->report);

  return g_steal_pointer (&data);
}
