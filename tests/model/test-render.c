/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rasterizer, the framing and the choice of frames, on OBJ files written here. */

#include <glib/gstdio.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/grid.h"
#include "core/render/layout.h"
#include "core/render/rasterize.h"
#include "core/render/render.h"
#include "core/render/timeline.h"

#define SQUARE_UVS "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define SQUARE     "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n" SQUARE_UVS
#define FACE       "f 1/1 2/2 3/3 4/4\n"

typedef struct
{
  SmRenderSettings settings;
  SmRaster        *map;
  SmRaster        *shading;
} Picture;

static void
clear_picture (Picture *picture)
{
  g_clear_pointer (&picture->map, sm_raster_unref);
  g_clear_pointer (&picture->shading, sm_raster_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, clear_picture)

static SmModel *
load_text (const gchar *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *path = g_build_filename (g_get_user_cache_dir (), "model.obj", NULL);
  g_autoptr (GFile)  file = g_file_new_for_path (path);
  SmModel           *model;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  model = sm_model_load (file, 0, NULL, NULL, &error);
  g_assert_no_error (error);

  return model;
}

static Picture
new_picture (gint size)
{
  Picture picture = { 0 };

  sm_options_init (sm_render_options, &picture.settings);
  picture.settings.width = picture.settings.height = size;

  return picture;
}

/* The unit square fills the frame, unless @fit is set. */
static void
draw (Picture *picture, const gchar *text, gboolean fit, gint direction)
{
  g_autoptr (SmModel)    model = load_text (text);
  g_autoptr (SmTimeline) timeline = sm_timeline_new (
      model, NULL, &(SmTimelineOptions) { .frame_count = 1 }, SM_FIT_CLIP, NULL, NULL);
  g_autoptr (SmPose)       pose = sm_pose_new (model, NULL);
  g_autoptr (SmRasterizer) rasterizer = NULL;
  g_autoptr (SmDrawing)    drawing = NULL;
  const SmSubject         *subject = sm_timeline_get_subject (timeline);
  SmFraming framing = { .y = picture->settings.height, .scale = picture->settings.width };

  if (fit)
    g_assert_true (sm_framing_fit (&framing, subject, &picture->settings, FALSE, NULL, NULL, NULL));

  rasterizer = sm_rasterizer_new (model, NULL, &picture->settings, &framing, NULL);
  subject->frames.pose (0, pose, subject->frames.data);
  drawing = sm_rasterizer_draw (rasterizer, pose, direction, SM_PIECE_BODY, NULL);

  clear_picture (picture);
  picture->map = g_steal_pointer (&drawing->passes[SM_PASS_MAP].pixels);
  picture->shading = g_steal_pointer (&drawing->passes[SM_PASS_SHADING].pixels);
}

static void
assert_pixel (const Picture *picture, gint x, gint y, gdouble u, gdouble v, gdouble coverage)
{
  const guint16 *pixel = sm_raster_at (picture->map, x, y);

  g_assert_cmpfloat_with_epsilon (pixel[0], u * 65535, 0.51);
  g_assert_cmpfloat_with_epsilon (pixel[1], v * 65535, 0.51);
  g_assert_cmpfloat (pixel[2], ==, coverage * 65535);
  g_assert_cmpint (pixel[3], ==, 65535);
}

static gboolean
is_covered (const Picture *picture, gint x, gint y)
{
  return ((const guint16 *) sm_raster_at (picture->map, x, y))[2] > 0;
}

static void
test_square_is_a_gradient (void)
{
  g_auto (Picture) picture = new_picture (128);

  picture.settings.supersample = 4;
  draw (&picture, SQUARE FACE, FALSE, 0);
  for (gint y = 0; y < 512; y++)
    for (gint x = 0; x < 512; x++)
      assert_pixel (&picture, x, y, (x + 0.5) / 512, (y + 0.5) / 512, 1);

  picture.settings.supersample = 2;
  picture.settings.depth = SM_RENDER_DEPTH_8;
  draw (&picture, SQUARE FACE, FALSE, 0);
  for (gint y = 0; y < 256; y++)
    for (gint x = 0; x < 256; x++)
      g_assert_cmpmem (sm_raster_at (picture.map, x, y), 4, ((guint8[]) { x, y, 255, 255 }), 4);
}

/* Corners on half pixels put many centers exactly on edges and corners. */
static void
test_watertight (void)
{
  const gint size = 16;

  for (gint trial = 0; trial < 40; trial++)
    {
      g_auto (Picture) picture = new_picture (size);
      gint             hits[16][16] = { 0 };
      gint x = g_test_rand_int_range (1, 2 * size), y = g_test_rand_int_range (1, 2 * size);

      for (gint side = 0; side < 4; side++)
        {
          gint              a = side + 1, b = (side + 1) % 4 + 1;
          gboolean          flip = g_test_rand_bit ();
          g_autofree gchar *text =
              g_strdup_printf (SQUARE "v %g %g 0\nf 5/1 %d/1 %d/1\n", x / 2.0 / size,
                               y / 2.0 / size, flip ? a : b, flip ? b : a);

          draw (&picture, text, FALSE, 0);
          for (gint i = 0; i < size * size; i++)
            hits[i / size][i % size] += is_covered (&picture, i % size, i / size);
        }

      for (gint i = 0; i < size * size; i++)
        g_assert_cmpint (hits[i / size][i % size], ==, 1);
    }
}

static void
test_nearest_surface_wins (void)
{
  g_auto (Picture) picture = new_picture (4);

  /* The second square passes through the first, and is in front on the right. */
  draw (&picture,
        SQUARE FACE "v 0 0 -1\nv 1 0 1\nv 1 1 1\nv 0 1 -1\nvt 0.25 0.25\nf 5/5 6/5 7/5 8/5\n",
        FALSE, 0);
  assert_pixel (&picture, 1, 0, 0.375, 0.125, 1);
  assert_pixel (&picture, 2, 0, 0.25, 0.75, 1);
}

static void
test_camera (void)
{
  /* A tetrahedron whose faces towards +Z, +X and +Y have U = 0.25, 0.5 and 0.75. */
  const gchar *corner =
      "v 1 1 1\nv 0 1 1\nv 1 0 1\nv 1 1 0\nvt 0.25 0.5\nvt 0.5 0.5\nvt 0.75 0.5\nvt 0.125 0.5\n"
      "f 1/1 2/1 3/1\nf 1/2 3/2 4/2\nf 1/3 4/3 2/3\nf 2/4 4/4 3/4\n";
  g_auto (Picture) picture = new_picture (10);

  picture.settings.directions = 4;
  draw (&picture, corner, TRUE, 0);
  assert_pixel (&picture, 8, 1, 0.25, 0.5, 1);
  assert_pixel (&picture, 9, 1, 0, 0, 0);
  assert_pixel (&picture, 8, 0, 0, 0, 0);
  assert_pixel (&picture, 2, 7, 0, 0, 0);

  draw (&picture, corner, TRUE, 1);
  assert_pixel (&picture, 1, 1, 0.5, 0.5, 1);
  assert_pixel (&picture, 7, 7, 0, 0, 0);

  picture.settings.directions = 1;
  picture.settings.pitch = 90;
  draw (&picture, corner, TRUE, 0);
  assert_pixel (&picture, 8, 8, 0.75, 0.5, 1);
  assert_pixel (&picture, 2, 2, 0, 0, 0);
}

static void
test_materials_get_regions (void)
{
  const gchar     *text = SQUARE "usemtl A\nf 1/1 2/2 3/3\nusemtl B\nf 1/1 3/3 4/4\n";
  g_auto (Picture) picture = new_picture (4);

  draw (&picture, text, FALSE, 0);
  assert_pixel (&picture, 3, 3, 0.875 / 2, 0.875, 1);
  assert_pixel (&picture, 0, 0, 0.5 + 0.125 / 2, 0.125, 1);

  picture.settings.materials = SM_MATERIALS_SHARED;
  draw (&picture, text, FALSE, 0);
  assert_pixel (&picture, 0, 0, 0.125, 0.125, 1);
}

static void
test_uvs_repeat (void)
{
  g_auto (Picture) picture = new_picture (4);

  draw (&picture, SQUARE "vt -1 0\nvt -1 1\nf 1/5 2/2 3/3 4/6\n", FALSE, 0);
  for (gint x = 0; x < 4; x++)
    assert_pixel (&picture, x, 0, x % 2 ? 0.75 : 0.25, 0.125, 1);
}

static void
test_shading (void)
{
  g_auto (Picture) picture = new_picture (4);

  /* 0.3 + 0.7 cos 45° is 0.795, or 230 in sRGB. The back of a surface is lit like its front. */
  picture.settings.shading = TRUE;
  for (gint i = 0; i < 2; i++)
    {
      draw (&picture, i ? SQUARE "f 1/1 2/2 3/3\n" : SQUARE "f 3/3 2/2 1/1\n", FALSE, 0);
      g_assert_cmpmem (sm_raster_at (picture.shading, 3, 3), 4, ((guint8[]) { 230, 230, 230, 255 }),
                       4);
      g_assert_cmpmem (sm_raster_at (picture.shading, 0, 0), 4, ((guint8[]) { 255, 255, 255, 255 }),
                       4);
    }
}

/* A second clip is left out if it has no frames. */
static SmRecord *
lay_out (const SmRenderSettings *settings, gint first_count, gint second_count, GError **error)
{
  SmClip clips[] = {
    { .name = "A", .frame_count = first_count, .fps = 24 },
    { .name = "B", .first_cells = { first_count }, .frame_count = second_count, .fps = 8 }
  };
  SmSubject subject = { .frames.count = first_count + second_count,
                        .clips = clips,
                        .n_clips = second_count ? 2 : 1 };

  return sm_render_lay_out (&subject, settings, error);
}

static void
test_sheet (void)
{
  g_autoptr (GError)   error = NULL;
  SmRenderSettings     settings = { .width = 100, .height = 50, .directions = 8, .supersample = 2 };
  g_autoptr (SmRecord) one = lay_out (&settings, 3, 0, NULL), two = lay_out (&settings, 3, 2, NULL);
  g_autoptr (SmRecord) wrapped = NULL;
  SmRect               cell = sm_grid_frame (&one->sheet, 5, 1);
  const SmClip        *second = two->clips->pdata[1];

  g_assert_cmpmem (&cell, sizeof cell, (&(SmRect) { 400, 100, 200, 100 }), sizeof cell);
  g_assert_true (one->sheet.width == 600 && one->sheet.height == 800 &&
                 one->sheet.frame_count == 24);

  /* The shorter clip leaves the end of each of its rows empty. */
  g_assert_true (two->sheet.width == 600 && two->sheet.height == 1600 &&
                 two->sheet.frame_count == 47);
  g_assert_true (second->first_cells[0] == 24 && second->first_cells[7] == 45);

  /* 81 frames fit 8192 pixels. */
  settings.directions = 1;
  wrapped = lay_out (&settings, 82, 0, NULL);
  g_assert_true (wrapped->sheet.width == 16200 && wrapped->sheet.height == 200 &&
                 wrapped->sheet.frame_count == 82);

  settings.directions = 16;
  g_assert_null (lay_out (&settings, 16000, 0, &error));
  g_assert_error (error, SM_ERROR, SM_ERROR_LIMIT);
}

typedef struct
{
  GString      *seen;
  gint          last_cell;
  GCancellable *cancellable;
} Taker;

/* The unit square, one unit further right in each frame. */
static void
slide (gint frame, SmPose *pose, gconstpointer data)
{
  const SmFrames *still = data;

  still->pose (0, pose, still->data);
  for (gint v = 0; v < pose->n_vertices; v++)
    pose->positions[v].x += frame;
}

static void
note_cell (gint cell, gint piece, const SmDrawing *drawing, gpointer data)
{
  Taker          *taker = data;
  const SmRaster *map = drawing->passes[SM_PASS_MAP].pixels;

  for (gint x = 0; x < map->width; x++)
    if (((const guint16 *) sm_raster_at (map, x, 0))[2] > 0)
      g_string_append_printf (taker->seen, "%d at %d, ", cell, x);

  if (cell == taker->last_cell)
    g_cancellable_cancel (taker->cancellable);
}

/* Four frames from the front and from behind, on a row of eight pixels about the origin. */
static gchar *
relay_cells (gint last_cell, GError **error)
{
  g_autoptr (SmModel)    model = load_text (SQUARE FACE);
  g_autoptr (SmTimeline) timeline = sm_timeline_new (
      model, NULL, &(SmTimelineOptions) { .frame_count = 1 }, SM_FIT_CLIP, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Taker                    taker = { g_string_new (NULL), last_cell, cancellable };
  SmRenderSettings settings = { .width = 8, .height = 1, .directions = 2, .supersample = 1 };
  SmSubject        subject = {
           .frames = { .model = model,
                       .count = 4,
                       .pose = slide,
                       .data = &sm_timeline_get_subject (timeline)->frames },
           .clips = &(SmClip) { .name = "", .frame_count = 4 },
           .n_clips = 1,
  };
  g_autoptr (SmRecord) layout = sm_render_lay_out (&subject, &settings, NULL);

  sm_render_cells (
      &(SmShoot) { &subject, &settings, &(SmFraming) { .x = 4, .y = 1, .scale = 1 }, layout }, 0,
      G_MAXINT, note_cell, &taker, &(SmProgress) { cancellable }, error);

  return g_string_free (taker.seen, FALSE);
}

static void
test_each_cell_has_its_pose (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *seen = relay_cells (-1, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (seen, ==, "0 at 4, 4 at 3, 1 at 5, 5 at 2, 2 at 6, 6 at 1, 3 at 7, 7 at 0, ");
}

static void
test_cancel (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *seen = relay_cells (4, &error);

  g_assert_error (error, SM_ERROR, SM_ERROR_CANCELLED);
  g_assert_cmpstr (seen, ==, "0 at 4, 4 at 3, ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  g_test_add_func ("/render/square-is-a-gradient", test_square_is_a_gradient);
  g_test_add_func ("/render/watertight", test_watertight);
  g_test_add_func ("/render/nearest-surface-wins", test_nearest_surface_wins);
  g_test_add_func ("/render/camera", test_camera);
  g_test_add_func ("/render/materials-get-regions", test_materials_get_regions);
  g_test_add_func ("/render/uvs-repeat", test_uvs_repeat);
  g_test_add_func ("/render/shading", test_shading);
  g_test_add_func ("/render/sheet", test_sheet);
  g_test_add_func ("/render/each-cell-has-its-pose", test_each_cell_has_its_pose);
  g_test_add_func ("/render/cancel", test_cancel);

  return g_test_run ();
}
