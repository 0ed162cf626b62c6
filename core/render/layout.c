/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/layout.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/paintable/paintable.h"
#include "core/model/footprint.h"

/* Finer than the swatches of a texture that a cast shares, and short enough for a comment. */
#define FOOTPRINT_SIDE 32

#define MAX_SIDE       524288 /* GIMP's own limit */
#define MAX_MEGAPIXELS 1024
#define MAX_FRAME_SIDE 16384 /* supersampled */
#define MAX_LAYERS     4096
#define WRAP_WIDTH     8192 /* before supersampling; the widest texture that most engines take */

typedef struct
{
  gint64 frame_width;
  gint64 frame_height;
  gint64 columns; /* 1 for a map of layers, which leaves no cell out */
  gint64 rows;
} Grid;

/* The cells that one direction of a clip takes up: whole rows. */
static gint64
count_cells (const Grid *grid, const SmClip *clip)
{
  return (clip->frame_count + grid->columns - 1) / grid->columns * grid->columns;
}

static Grid
measure_grid (const SmSubject *subject, const SmRenderSettings *settings)
{
  Grid grid = { .frame_width = (gint64) settings->width * settings->supersample,
                .frame_height = (gint64) settings->height * settings->supersample,
                .columns = 1 };

  for (gint i = 0; i < subject->n_clips && settings->layout == SM_LAYOUT_SHEET; i++)
    grid.columns = MAX (grid.columns, subject->clips[i].frame_count);
  if (settings->directions == 1)
    grid.columns = MIN (grid.columns, WRAP_WIDTH / settings->width);

  for (gint i = 0; i < subject->n_clips; i++)
    grid.rows += count_cells (&grid, &subject->clips[i]) / grid.columns * settings->directions;

  return grid;
}

static gboolean
check_limits (const Grid             *grid,
              const SmSubject        *subject,
              const SmRenderSettings *settings,
              GError                **error)
{
  gboolean layers = settings->layout == SM_LAYOUT_LAYERS;
  gdouble  cells = subject->n_clips > 1 ? (gdouble) grid->columns * grid->rows
                                        : (gdouble) subject->frames.count * settings->directions;
  gdouble  megapixels = cells * grid->frame_width * grid->frame_height / (1 << 20);

  if (MAX (grid->frame_width, grid->frame_height) > MAX_FRAME_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("A supersampled frame can be at most %d pixels wide or high. "
                       "Lower the size or the supersampling."),
                    MAX_FRAME_SIDE);
  if (megapixels > MAX_MEGAPIXELS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The map would have %.0f megapixels, and the limit is %d. "
                       "Lower the size, supersampling, directions, clips or frames."),
                    megapixels, MAX_MEGAPIXELS);
  if (layers && cells * sm_outfit_count_pieces (subject->outfit) > MAX_LAYERS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The map would pass the limit of %d layers. "
                       "Render a sheet, or fewer directions or frames."),
                    MAX_LAYERS);
  if (! layers &&
      MAX (grid->columns * grid->frame_width, grid->rows * grid->frame_height) > MAX_SIDE)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The sheet would pass GIMP’s limit of %d pixels a side. "
                       "Lower the size, supersampling, clips or frames."),
                    MAX_SIDE);

  return TRUE;
}

/* Returns how many cells there are up to the last one in use. */
static gint
add_clips (SmRecord *record, const Grid *grid, const SmSubject *subject)
{
  gint next = 0, used = 0;

  for (const SmClip *clip = subject->clips; clip < subject->clips + subject->n_clips; clip++)
    {
      gint step = count_cells (grid, clip);

      sm_clip_copy_durations (sm_record_add_clip (record, clip->name, clip->fps, clip->loop,
                                                  clip->frame_count, next, step),
                              clip);
      next += step * sm_record_count_directions (record);
      used = next - step + clip->frame_count;
    }

  return used;
}

/* The body makes way for gear that has its name. Recipes and games use that, so it is English. */
static void
add_pieces (SmRecord *record, const SmOutfit *outfit)
{
  gboolean taken;

  for (gint piece = 1; piece < outfit->n_pieces; piece++)
    g_ptr_array_add (record->pieces, g_strdup (outfit->names[piece]));

  taken = g_ptr_array_find_with_equal_func (record->pieces, "Body", g_str_equal, NULL);
  g_ptr_array_insert (record->pieces, SM_PIECE_BODY, g_strdup (taken ? "Other parts" : "Body"));
}

static gchar *
describe_footprint (const SmModel *model)
{
  g_autoptr (SmTexelSet) footprint =
      ! model->paintable || sm_paintable_follows_uvs (model->paintable)
          ? sm_model_find_footprint (model, FOOTPRINT_SIDE)
          : NULL;

  return footprint ? sm_texel_set_to_string (footprint) : NULL;
}

SmRecord *
sm_render_lay_out (const SmSubject *subject, const SmRenderSettings *settings, GError **error)
{
  Grid      grid = measure_grid (subject, settings);
  gboolean  layers = settings->layout == SM_LAYOUT_LAYERS;
  gint      n_pieces = sm_outfit_count_pieces (subject->outfit);
  SmRecord *record;
  gint      used;

  if (! check_limits (&grid, subject, settings, error))
    return NULL;

  record = sm_record_new (NULL);
  record->source = subject->frames.model ? g_strdup (subject->frames.model->source) : NULL;
  for (gint direction = 0; direction < settings->directions; direction++)
    g_array_append_vals (record->yaws, &(gdouble) { sm_render_settings_yaw (settings, direction) },
                         1);
  used = add_clips (record, &grid, subject);

  record->sheet = (SmSheet) {
    .width = grid.columns * grid.frame_width,
    .height = (layers ? 1 : grid.rows) * grid.frame_height,
    .frame_width = grid.frame_width,
    .frame_height = grid.frame_height,
    .frame_count = layers ? 1 : used,
    .supersample = settings->supersample,
    .fps = subject->clips[0].fps,
    .scaled = TRUE,
  };
  record->addressing.encoding = SM_ENCODING_SCALED;
  record->addressing.whole_texels =
      subject->frames.model && sm_model_is_pixelated (subject->frames.model);
  if (subject->frames.model && subject->frames.model->paintable)
    record->layout = g_strdup (sm_paintable_describe (subject->frames.model->paintable));
  if (subject->frames.model)
    record->footprint = describe_footprint (subject->frames.model);
  record->passes = sm_render_settings_passes (settings, n_pieces);
  record->style = settings->style == SM_RENDER_STYLE_PIXEL_ART ? g_strdup ("pixel-art") : NULL;

  if (n_pieces > 1)
    add_pieces (record, subject->outfit);

  return record;
}
