/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout that a character stores, on OBJ files of boxes that are written here and on the
 * sample. */

#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/document/skin-layout.h"
#include "core/model/face.h"
#include "core/model/paintable/kept.h"
#include "core/model/rig.h"

#define SIDE 128

typedef struct
{
  const gchar *name;
  const gchar *material;
  SmVector     low, size;
  gint         cuts;     /* along each edge, plus one */
  gboolean     shuffled; /* its faces are listed backwards, each from another corner */
  gfloat       u;        /* of the left of each side on the texture, of which it takes a half */
} Box;

static const Box torso = { "torso", "red", { -1, 0, -0.5f }, { 2, 3, 1 }, 2 };
static const Box head = { "head", "green", { -0.5f, 3, -0.4f }, { 1, 1, 0.8f }, 2 };
static const Box buckle = { "buckle", "green", { -0.3f, 1, 0.5f }, { 0.6f, 0.6f, 0.1f }, 1 };
static const Box staff = { "staff", "blue", { 2, 0, 0 }, { 0.3f, 4, 0.3f }, 1 };

static const guint8 red[4] = { 255, 0, 0, 255 }, green[4] = { 0, 255, 0, 255 },
                    blue[4] = { 0, 0, 255, 255 }, clear[4] = { 0 };

static const SmLayoutWish paintable = { TRUE, SIDE }, own_uvs = { FALSE, SIDE };

static void
write_square (GString *text, const Box *box, gint side, gint column, gint row)
{
  static const gint steps[4][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

  for (gint i = 0; i < 4; i++)
    {
      const gint *step = steps[side < 3 ? i : 3 - i];
      gfloat a = (gfloat) (column + step[0]) / box->cuts, b = (gfloat) (row + step[1]) / box->cuts;
      gfloat p[3];

      p[side % 3] = side < 3;
      p[(side + 1) % 3] = a;
      p[(side + 2) % 3] = b;
      g_string_append_printf (text, "v %f %f %f\nvt %f %f\n", box->low.x + p[0] * box->size.x,
                              box->low.y + p[1] * box->size.y, box->low.z + p[2] * box->size.z,
                              box->u + a / 2, b);
    }

  g_string_append (text, box->shuffled ? "f -1/-1 -4/-4 -2/-2\nf -3/-3 -2/-2 -4/-4\n"
                                       : "f -4/-4 -3/-3 -2/-2\nf -4/-4 -2/-2 -1/-1\n");
}

static SmModel *
load (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile)  file = g_file_new_for_path (path);
  SmModel           *model = sm_model_load (file, 0, NULL, NULL, &error);

  g_assert_no_error (error);

  return model;
}

/* The list ends with a box that has no name. */
static SmModel *
load_boxes (const Box *boxes)
{
  g_autoptr (GString) text = g_string_new ("mtllib boxes.mtl\n");
  g_autofree gchar   *path = g_build_filename (g_get_user_cache_dir (), "boxes.obj", NULL);
  g_autofree gchar   *library = g_build_filename (g_get_user_cache_dir (), "boxes.mtl", NULL);

  for (const Box *box = boxes; box->name; box++)
    {
      gint per_side = box->cuts * box->cuts;

      g_string_append_printf (text, "o %s\nusemtl %s\n", box->name, box->material);
      for (gint i = 0; i < 6 * per_side; i++)
        {
          gint square = box->shuffled ? 6 * per_side - 1 - i : i;

          write_square (text, box, square / per_side, square % box->cuts,
                        square % per_side / box->cuts);
        }
    }

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (
      g_file_set_contents_full (path, text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true (g_file_set_contents_full (
      library, "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl blue\nKd 0 0 1\n", -1,
      G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  return load (path);
}

/* Takes @model. */
static SmModel *
keep (SmModel *model, const SmModel *before, const SmLayoutWish *wish)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) stored = before ? sm_paintable_store (before->paintable) : NULL;
  SmModel           *kept = sm_model_keep_layout (model, stored, wish, NULL, NULL, &error);

  g_assert_no_error (error);
  sm_model_unref (model);

  return kept;
}

#define KEEP(before, wish, ...)                                                                    \
  keep (load_boxes ((const Box[]) { __VA_ARGS__, { 0 } }), before, wish)

static SmRect
get_size (const SmModel *model)
{
  gint size[2];

  sm_paintable_get_size (model->paintable, size);

  return (SmRect) { 0, 0, size[0], size[1] };
}

typedef struct
{
  SmVector position;
  SmVector normal;
  gint     x, y; /* its texel, as a 16-bit map gives it */
} Sample;

/* The same points of each triangle, whichever corner it begins with. */
static GArray *
sample (const SmModel *model, const gchar *name)
{
  static const gdouble weights[][2] = { { 0.613, 0.1935 }, { 0.1935, 0.613 }, { 0.1935, 0.1935 } };
  GArray              *samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  SmRect               size = get_size (model);

  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    for (gint i = 0; i < 3 * part->n_triangles && g_str_equal (part->name, name); i++)
      {
        SmFace         face = sm_face_new (model, part, part->first_triangle + i / 3);
        const guint32 *corners = model->triangles[face.triangle];
        gdouble        s = weights[i % 3][0], t = weights[i % 3][1], u, v;
        Sample         found = { .normal =
                                     sm_vector_normalize (sm_triangle_normal (model->positions, corners)) };

        for (gint j = 0; j < 3; j++)
          found.position = sm_vector_add_scaled (found.position, model->positions[corners[j]],
                                                 j == 0   ? 1 - s - t
                                                 : j == 1 ? s
                                                          : t);
        g_assert_true (sm_face_locate (&face, s, t, &u, &v));
        found.x = sm_texel_at (round (u * G_MAXUINT16) / G_MAXUINT16, size.width);
        found.y = sm_texel_at (round (v * G_MAXUINT16) / G_MAXUINT16, size.height);
        g_array_append_val (samples, found);
      }

  g_assert_cmpuint (samples->len, >, 0);

  return samples;
}

static const Sample *
begin (const GArray *samples)
{
  return (const Sample *) samples->data;
}

static void
assert_stays (const SmModel *before, const gchar *was, const SmModel *after, const gchar *name)
{
  g_autoptr (GArray) old = sample (before, was);
  g_autoptr (GArray) now = sample (after, name);

  for (const Sample *a = begin (old); a < begin (old) + old->len; a++)
    {
      gboolean found = FALSE;

      for (const Sample *b = begin (now); b < begin (now) + now->len; b++)
        found |= sm_vector_length (sm_vector_subtract (a->position, b->position)) < 1e-3 &&
                 a->x == b->x && a->y == b->y;
      g_assert_true (found);
    }
}

static void
assert_wears (const SmModel *model, const gchar *name, const SmRaster *skin, const guint8 color[4])
{
  g_autoptr (GArray) samples = sample (model, name);

  for (const Sample *each = begin (samples); each < begin (samples) + samples->len; each++)
    g_assert_cmpmem (sm_raster_at (skin, each->x, each->y), 4, color, 4);
}

static void
assert_same_pixels (const SmRaster *a, const SmRaster *b)
{
  g_assert_cmpmem (a->data, sm_raster_size (a), b->data, sm_raster_size (b));
}

static SmSkinLayoutMark
get_mark (const SmModel *model)
{
  SmSkinLayoutMark mark;

  g_assert_true (sm_skin_layout_parse (&mark, sm_paintable_describe (model->paintable)));

  return mark;
}

static void
test_restored (gconstpointer wish)
{
  g_autofree gchar   *path = g_test_build_filename (G_TEST_DIST, "sample", "hero.glb", NULL);
  g_autoptr (SmModel) first = keep (load (path), NULL, wish);
  g_autoptr (SmModel) again = keep (load (path), first, wish);
  g_autoptr (GBytes)  stored = sm_paintable_store (first->paintable);
  g_autoptr (GBytes)  stored_again = sm_paintable_store (again->paintable);

  for (const SmPart *part = first->parts; part < first->parts + first->n_parts; part++)
    for (gint i = 0; i < 16 * part->n_triangles; i++)
      {
        SmFace  a = sm_face_new (first, part, part->first_triangle + i / 16);
        SmFace  b = sm_face_new (again, part, a.triangle);
        gdouble s = i % 4 / 3.0, t = (1 - s) * (i >> 2 & 3) / 3, places[2][2];

        sm_face_locate (&a, s, t, &places[0][0], &places[0][1]);
        sm_face_locate (&b, s, t, &places[1][0], &places[1][1]);
        g_assert_cmpmem (places[0], sizeof places[0], places[1], sizeof places[1]);
      }

  assert_same_pixels (sm_paintable_get_skin (first->paintable),
                      sm_paintable_get_skin (again->paintable));
  assert_same_pixels (sm_paintable_get_guide (first->paintable),
                      sm_paintable_get_guide (again->paintable));
  g_assert_cmpstr (sm_paintable_describe (first->paintable), ==,
                   sm_paintable_describe (again->paintable));
  g_assert_true (g_bytes_equal (stored, stored_again));
  g_assert_false (sm_paintable_has_moved (again->paintable));
}

static void
test_first_is_render_models (void)
{
  g_autoptr (SmModel) kept = KEEP (NULL, &paintable, torso, head, buckle);
  g_autoptr (SmModel) made = sm_model_make_paintable (kept->owner, SIDE, NULL, NULL, NULL);

  assert_same_pixels (sm_paintable_get_skin (kept->paintable),
                      sm_paintable_get_skin (made->paintable));
  g_assert_cmpstr (sm_paintable_describe (kept->paintable), ==,
                   sm_paintable_describe (made->paintable));
}

static void
test_reordered (gconstpointer wish)
{
  g_autoptr (SmModel) first = KEEP (NULL, wish, torso, head, buckle);
  g_autoptr (SmModel) again = NULL;
  Box                 shuffled = torso, renamed = head;

  shuffled.shuffled = TRUE;
  shuffled.low.x += 2e-6f;
  renamed.name = "skull";
  again = KEEP (first, wish, buckle, renamed, shuffled);

  g_assert_false (sm_paintable_has_moved (again->paintable));
  g_assert_cmpint (get_size (again).height, ==, get_size (first).height);
  assert_stays (first, "torso", again, "torso");
  assert_stays (first, "head", again, "skull");
  assert_stays (first, "buckle", again, "buckle");
  assert_wears (again, "torso", sm_paintable_get_skin (again->paintable), red);
  assert_wears (again, "skull", sm_paintable_get_skin (again->paintable), green);
}

static void
test_grown (gconstpointer wish)
{
  g_autoptr (SmModel)  first = KEEP (NULL, wish, torso, head);
  g_autoptr (SmModel)  grown = KEEP (first, wish, staff, torso, head);
  g_autoptr (SmModel)  again = KEEP (grown, wish, staff, torso, head);
  g_autoptr (GArray)   added = sample (grown, "staff");
  SmRect               old = get_size (first), now = get_size (grown);
  g_autoptr (SmRaster) skin = sm_raster_new (old.width, old.height, SM_DEPTH_U8, NULL);
  g_autoptr (SmRaster) whole = NULL;
  g_autoptr (SmRaster) piece = sm_paintable_cut_out_new (grown->paintable, NULL);

  g_assert_false (sm_paintable_has_moved (grown->paintable));
  assert_stays (first, "torso", grown, "torso");
  assert_stays (first, "head", grown, "head");
  assert_stays (grown, "staff", again, "staff");
  for (const Sample *each = begin (added); each < begin (added) + added->len; each++)
    g_assert_cmpint (each->y, >=, old.height);

  g_assert_true (sm_paintable_had_size (again->paintable, old.width, old.height));
  g_assert_true (sm_paintable_had_size (again->paintable, now.width, now.height));
  g_assert_false (sm_paintable_had_size (again->paintable, old.width, old.height + 1));
  g_assert_cmpuint (get_mark (again).places, ==, get_mark (first).places);
  g_assert_cmpint (get_mark (again).n_sizes, ==, 2);

  sm_raster_fill (skin, (const gfloat[]) { 0, 1, 0, 1 });
  whole = sm_paintable_complete (again->paintable, skin, NULL);
  assert_wears (again, "torso", whole, green);
  assert_wears (again, "staff", whole, blue);
  assert_wears (grown, "torso", piece, clear);
  assert_wears (grown, "staff", piece, blue);
}

static void
test_scaled_skin_completed (void)
{
  g_autoptr (SmModel)  first = KEEP (NULL, &paintable, torso, head);
  g_autoptr (SmModel)  grown = KEEP (first, &paintable, torso, head, staff);
  g_autoptr (GArray)   added = sample (grown, "staff");
  g_autoptr (SmRaster) skin = sm_raster_new (2 * SIDE, 2 * SIDE, SM_DEPTH_FLOAT, NULL);
  g_autoptr (SmRaster) whole = sm_paintable_complete (grown->paintable, skin, NULL);

  g_assert_cmpint (whole->height / 2, ==, get_size (grown).height);
  for (const Sample *each = begin (added); each < begin (added) + added->len; each++)
    {
      const gfloat *texel = sm_raster_at (whole, 2 * each->x, 2 * each->y);

      g_assert_true (texel[0] == 0 && texel[2] == 1 && texel[3] == 1);
    }
}

static void
test_returning (gconstpointer wish)
{
  g_autoptr (SmModel) first = KEEP (NULL, wish, torso, head);
  g_autoptr (SmModel) without = KEEP (first, wish, torso);
  g_autoptr (SmModel) other = KEEP (without, wish, torso, staff);
  g_autoptr (SmModel) back = KEEP (other, wish, torso, head, staff);

  g_assert_false (sm_paintable_has_moved (back->paintable));
  g_assert_cmpint (get_size (back).height, ==, get_size (other).height);
  assert_stays (first, "head", back, "head");
  assert_stays (other, "staff", back, "staff");
}

/* Scales the first part where it is, as a prop is scaled on its bone. */
static void
test_scaled_on_its_node (void)
{
  g_autoptr (SmModel) first = KEEP (NULL, &paintable, staff, torso);
  g_autoptr (SmModel) again = NULL;
  SmModel            *model = load_boxes ((const Box[]) { staff, torso, { 0 } });

  g_array_index (model->rig->nodes, SmNode, model->parts[0].node).rest.m[1][1] = 3;
  model->parts[0].transform.m[1][1] = 3;
  again = keep (model, first, &paintable);

  g_assert_false (sm_paintable_has_moved (again->paintable));
  assert_stays (first, "staff", again, "staff");
}

/* Each texel holds its own column and row. */
static SmRaster *
make_numbered_skin (const SmModel *model)
{
  SmRaster *skin =
      sm_raster_new (get_size (model).width, get_size (model).height, SM_DEPTH_U8, NULL);

  for (gint y = 0; y < skin->height; y++)
    for (gint x = 0; x < skin->width; x++)
      memcpy (sm_raster_at (skin, x, y), (const guint8[]) { x, y, 0, 255 }, 4);

  return skin;
}

/* Each point of @name that the two models share shows the texel that it showed, or one near it. */
static void
assert_carried (const SmModel *before, const SmModel *after, const gchar *name, gint slack)
{
  g_autoptr (SmRaster) skin = make_numbered_skin (before);
  g_autoptr (SmRaster) carried = sm_paintable_carry (after->paintable, skin, NULL);
  g_autoptr (GArray)   old = sample (before, name);
  g_autoptr (GArray)   now = sample (after, name);
  gint                 n_shared = 0;

  g_assert_cmpint (carried->height, ==, get_size (after).height);
  for (const Sample *a = begin (old); a < begin (old) + old->len; a++)
    for (const Sample *b = begin (now); b < begin (now) + now->len; b++)
      if (sm_vector_length (sm_vector_subtract (a->position, b->position)) < 1e-3)
        {
          const guint8 *texel = sm_raster_at (carried, b->x, b->y);

          g_assert_cmpint (texel[3], ==, 255);
          g_assert_cmpint (ABS (texel[0] - a->x), <=, slack);
          g_assert_cmpint (ABS (texel[1] - a->y), <=, slack);
          n_shared++;
        }

  g_assert_cmpint (n_shared, >, 0);
}

/* A skin whose texels say which way their surface faces. */
static SmRaster *
paint_by_facing (const SmModel *model, const gchar *name)
{
  SmRaster *skin =
      sm_raster_new (get_size (model).width, get_size (model).height, SM_DEPTH_U8, NULL);

  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    for (gint t = part->first_triangle; t < part->first_triangle + part->n_triangles; t++)
      for (gint i = 0; i < 64 * 64 && g_str_equal (part->name, name); i++)
        {
          SmFace  face = sm_face_new (model, part, t);
          gdouble s = i % 64 / 63.0, u, v;

          sm_face_locate (&face, s, (1 - s) * (i >> 6) / 63, &u, &v);
          memcpy (sm_raster_at (skin, sm_texel_at (u, skin->width), sm_texel_at (v, skin->height)),
                  sm_triangle_normal (model->positions, model->triangles[t]).z > 0 ? red : blue, 4);
        }

  return skin;
}

static void
assert_faces (const SmModel *before, const SmModel *after, const gchar *name)
{
  g_autoptr (SmRaster) skin = paint_by_facing (before, name);
  g_autoptr (SmRaster) carried = sm_paintable_carry (after->paintable, skin, NULL);
  g_autoptr (GArray)   samples = sample (after, name);

  for (const Sample *each = begin (samples); each < begin (samples) + samples->len; each++)
    if (fabsf (each->normal.z) > 0.5f)
      g_assert_cmpmem (sm_raster_at (carried, each->x, each->y), 4, each->normal.z > 0 ? red : blue,
                       4);
  assert_wears (after, "torso", carried, clear);
}

static void
test_changed (void)
{
  g_autoptr (SmModel)   first = KEEP (NULL, &paintable, torso, head, buckle);
  g_autoptr (SmModel)   changed = NULL;
  g_autoptr (SmModel)   again = NULL;
  g_autoptr (GPtrArray) names = NULL;
  Box                   edited = head;

  edited.cuts = 3;
  edited.size.x = 1.1f;
  changed = KEEP (first, &paintable, torso, edited, buckle);
  again = KEEP (changed, &paintable, torso, edited, buckle);
  names = sm_paintable_list_changed (changed->paintable);

  g_assert_true (sm_paintable_has_moved (changed->paintable));
  g_assert_false (sm_paintable_has_moved (again->paintable));
  g_assert_cmpuint (names->len, ==, 1);
  g_assert_cmpstr (names->pdata[0], ==, "head");
  g_assert_cmpuint (get_mark (changed).places, !=, get_mark (first).places);
  assert_stays (first, "torso", changed, "torso");
  assert_stays (first, "buckle", changed, "buckle");
  assert_stays (changed, "head", again, "head");
  assert_carried (first, changed, "torso", 0);
  assert_faces (first, changed, "head");
  assert_wears (again, "head", sm_paintable_get_skin (again->paintable), green);
  assert_wears (again, "torso", sm_paintable_get_skin (again->paintable), red);
}

/* By position alone, the left of the narrow head would take the paint of the wide one's middle. */
static void
test_only_vertices_moved (void)
{
  g_autoptr (SmModel)  first = KEEP (NULL, &paintable, torso, head);
  g_autoptr (SmRaster) skin = make_numbered_skin (first);
  g_autoptr (GArray)   old = sample (first, "head");
  g_autoptr (SmModel)  changed = NULL;
  g_autoptr (SmRaster) carried = NULL;
  g_autoptr (GArray)   now = NULL;
  Box                  edited = head;

  edited.low.x += 0.3f;
  edited.size.x -= 0.3f;
  changed = KEEP (first, &paintable, torso, edited);
  carried = sm_paintable_carry (changed->paintable, skin, NULL);
  now = sample (changed, "head");

  for (guint i = 0; i < now->len; i++)
    {
      const guint8 *texel = sm_raster_at (carried, begin (now)[i].x, begin (now)[i].y);

      g_assert_cmpint (ABS (texel[0] - begin (old)[i].x), <=, 1);
      g_assert_cmpint (ABS (texel[1] - begin (old)[i].y), <=, 1);
    }
}

static void
test_edited_often (void)
{
  g_autoptr (SmModel) model = KEEP (NULL, &paintable, torso, head, buckle);
  Box                 edited = torso;

  for (edited.cuts = 3; edited.cuts < 9; edited.cuts++)
    {
      g_autoptr (SmModel) before = model;

      model = KEEP (before, &paintable, edited, head, buckle);
      assert_stays (before, "buckle", model, "buckle");
      assert_wears (model, "torso", sm_paintable_get_skin (model->paintable), red);
    }

  g_assert_cmpint (get_mark (model).n_sizes, <=, 2);
}

/* As when a model is exported in other units. */
static void
test_outgrown (void)
{
  g_autoptr (SmModel) first = KEEP (NULL, &paintable, torso, head);
  g_autoptr (SmModel) changed = NULL;
  Box                 huge = head;

  huge.size = (SmVector) { 100, 100, 80 };
  changed = KEEP (first, &paintable, torso, huge);

  assert_stays (first, "torso", changed, "torso");
  assert_faces (first, changed, "head");
  g_assert_cmpint (get_size (changed).height, <=, 2 * SIDE + SIDE / 8);
}

static void
test_another_wish (void)
{
  g_autoptr (SmModel) first = KEEP (NULL, &paintable, torso, head);
  g_autoptr (SmModel) larger = KEEP (first, (&(SmLayoutWish) { TRUE, 2 * SIDE }), torso, head);
  g_autoptr (SmModel) own = KEEP (NULL, &own_uvs, torso, head);
  g_autoptr (SmModel) sheet = KEEP (own, &paintable, torso, head);

  g_assert_true (sm_paintable_has_moved (larger->paintable));
  g_assert_cmpint (get_size (larger).width, ==, 2 * (gint64) SIDE);
  assert_carried (first, larger, "torso", 1);
  assert_carried (first, larger, "head", 1);

  /* A side of one unit has 256 texels on the texture, and about 16 on the sheet. */
  assert_carried (own, sheet, "torso", 16);
}

static void
test_another_model (void)
{
  g_autoptr (SmModel)  first = KEEP (NULL, &paintable, torso, head);
  g_autoptr (SmModel)  other = KEEP (first, &paintable, staff);
  g_autoptr (SmRaster) piece = sm_paintable_cut_out_new (other->paintable, NULL);

  g_assert_true (sm_paintable_has_moved (other->paintable));
  g_assert_cmpint (get_size (other).height, ==, SIDE);
  assert_wears (other, "staff", piece, blue);
}

/* Two plain materials share a skin of 256 × 256 side by side. */
static void
test_own_uvs (void)
{
  g_autoptr (SmModel) model = KEEP (NULL, &own_uvs, torso, head);
  const SmPart       *part = &model->parts[1];
  SmFace              face = sm_face_new (model, part, part->first_triangle);
  gdouble             u, v;

  face.uvs[0] = (SmUv) { 0.3f, 0.7f };
  sm_face_locate (&face, 0, 0, &u, &v);
  g_assert_cmpint (get_size (model).width, ==, 256);
  g_assert_cmpfloat_with_epsilon (u, 0.65, 1e-6);
  g_assert_cmpfloat_with_epsilon (v, 0.7, 1e-6);
}

static void
test_own_uvs_changed (void)
{
  g_autoptr (SmModel) first = KEEP (NULL, &own_uvs, torso, head);
  g_autoptr (SmModel) reshaped = NULL;
  g_autoptr (SmModel) unwrapped = NULL;
  Box                 wider = head, shifted = head;

  wider.size.x = 1.2f;
  shifted.u = 0.5f;
  reshaped = KEEP (first, &own_uvs, torso, wider);
  unwrapped = KEEP (first, &own_uvs, torso, shifted);

  g_assert_false (sm_paintable_has_moved (reshaped->paintable));
  g_assert_true (sm_paintable_has_moved (unwrapped->paintable));
  assert_carried (first, unwrapped, "torso", 0);
  assert_carried (first, unwrapped, "head", 1);
}

static void
assert_refused (SmModel *model, gconstpointer data, gsize size, SmError code)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) stored = g_bytes_new (data, size);

  g_assert_null (sm_model_keep_layout (model, stored, &paintable, NULL, NULL, &error));
  g_assert_error (error, SM_ERROR, (gint) code);
}

static void
test_refused (void)
{
  g_autoptr (SmModel) model = KEEP (NULL, &paintable, torso, head);
  gsize               size;
  g_autofree guint8  *data = g_bytes_unref_to_data (sm_paintable_store (model->paintable), &size);

  for (gsize length = 0; length < size; length++)
    assert_refused (model->owner, data, length, SM_ERROR_INPUT);

  data[size / 2] ^= 1;
  assert_refused (model->owner, data, size, SM_ERROR_INPUT);
  data[4] = 2;
  assert_refused (model->owner, data, size, SM_ERROR_VERSION);
}

static void
test_suggested_side (void)
{
  g_assert_cmpint (sm_paintable_suggest_side (16), ==, 256);
  g_assert_cmpint (sm_paintable_suggest_side (64), ==, 512);
  g_assert_cmpint (sm_paintable_suggest_side (65), ==, 1024);
  g_assert_cmpint (sm_paintable_suggest_side (4000), ==, 2048);
}

static void
add_for_both (const gchar *name, GTestDataFunc test)
{
  g_autofree gchar *of_paintable = g_strconcat ("/layout/paintable/", name, NULL);
  g_autofree gchar *of_own = g_strconcat ("/layout/own-uvs/", name, NULL);

  g_test_add_data_func (of_paintable, &paintable, test);
  g_test_add_data_func (of_own, &own_uvs, test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add_for_both ("restored", test_restored);
  add_for_both ("reordered", test_reordered);
  add_for_both ("grown", test_grown);
  add_for_both ("returning", test_returning);
  g_test_add_func ("/layout/paintable/first-is-render-models", test_first_is_render_models);
  g_test_add_func ("/layout/paintable/scaled-on-its-node", test_scaled_on_its_node);
  g_test_add_func ("/layout/paintable/scaled-skin-completed", test_scaled_skin_completed);
  g_test_add_func ("/layout/paintable/changed", test_changed);
  g_test_add_func ("/layout/paintable/only-vertices-moved", test_only_vertices_moved);
  g_test_add_func ("/layout/paintable/edited-often", test_edited_often);
  g_test_add_func ("/layout/paintable/outgrown", test_outgrown);
  g_test_add_func ("/layout/paintable/another-model", test_another_model);
  g_test_add_func ("/layout/own-uvs/places", test_own_uvs);
  g_test_add_func ("/layout/own-uvs/changed", test_own_uvs_changed);
  g_test_add_func ("/layout/another-wish", test_another_wish);
  g_test_add_func ("/layout/refused", test_refused);
  g_test_add_func ("/layout/suggested-side", test_suggested_side);

  return g_test_run ();
}
