/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Models that are stored as bundles, and loaded from them after their files are gone. */

#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/model/pose.h"
#include "core/model/stored.h"

#define FOLDER "private-folder"
#define SECRET "The password is swordfish, as always."

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n"

/* One triangle. Its blanks are the paths of its buffer and of its texture. */
#define GLTF                                                                                       \
  "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"                                          \
  " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"                 \
  " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"          \
  " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"                                             \
  " 'buffers': [{'uri': '%s', 'byteLength': 36}],"                                                 \
  " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"                  \
  " 'textures': [{'source': 0}], 'images': [{'uri': '%s'}]}"

static const gfloat corners[9] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };

/* A PNG of one red pixel. */
static const guint8 red[] = { 137, 80,  78,  71,  13,  10, 26, 10, 0,  0,   0,  13,  73,  72,
                              68,  82,  0,   0,   0,   1,  0,  0,  0,  1,   8,  2,   0,   0,
                              0,   144, 119, 83,  222, 0,  0,  0,  12, 73,  68, 65,  84,  120,
                              156, 99,  248, 207, 192, 0,  0,  3,  1,  1,   0,  201, 254, 146,
                              239, 0,   0,   0,   0,   73, 69, 78, 68, 174, 66, 96,  130 };

static gchar *
path_of (const gchar *name)
{
  return g_build_filename (g_get_user_cache_dir (), FOLDER, name, NULL);
}

/* A @size of -1 stands for the length of a text. */
static void
write_file (const gchar *name, gconstpointer data, gssize size)
{
  g_autofree gchar *path = path_of (name);
  g_autofree gchar *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
write_gltf (const gchar *buffer, const gchar *texture)
{
  g_autofree gchar *text = g_strdelimit (g_strdup_printf (GLTF, buffer, texture), "'", '"');

  write_file ("a.gltf", text, -1);
}

static void
copy_own_file (const gchar *name, const gchar *copy)
{
  g_autofree gchar *path = g_test_build_filename (G_TEST_DIST, "tests", "model", name, NULL);
  g_autofree gchar *data = NULL;
  gsize             size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  write_file (copy, data, size);
}

static SmModel *
store (const gchar *name, SmBundle **bundle, GError **error)
{
  g_autofree gchar *path = path_of (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return sm_model_load_to_store (file, 0, bundle, NULL, NULL, error);
}

static gboolean
holds (const SmBundle *bundle, const gchar *text)
{
  g_autoptr (GBytes) packed = sm_bundle_pack (bundle);
  gsize              size;
  const gchar       *data = g_bytes_get_data (packed, &size);

  for (gsize i = 0; i + strlen (text) <= size; i++)
    if (memcmp (data + i, text, strlen (text)) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_red (const SmModel *model)
{
  g_autoptr (SmRaster) look = sm_material_paint (&model->materials[0], NULL, NULL);

  return memcmp (look->data, "\xff\0\0\xff", 4) == 0;
}

static void
assert_same (const SmModel *a, const SmModel *b)
{
  g_autoptr (SmPose) a_pose = sm_pose_new (a, NULL);
  g_autoptr (SmPose) b_pose = sm_pose_new (b, NULL);

  g_assert_cmpstr (a->name, ==, b->name);
  g_assert_cmpstr (a->source, ==, b->source);
  g_assert_cmpmem (a->uvs, a->n_vertices * sizeof (SmUv), b->uvs, b->n_vertices * sizeof (SmUv));
  g_assert_cmpint (a->n_motions, ==, b->n_motions);
  for (gint i = -1; i < a->n_motions; i++)
    {
      gdouble time = i < 0 ? 0 : 0.7 * a->motions[i].duration;

      sm_pose_evaluate (a_pose, a, i < 0 ? NULL : &a->motions[i], time);
      sm_pose_evaluate (b_pose, b, i < 0 ? NULL : &b->motions[i], time);
      g_assert_cmpmem (a_pose->positions, a->n_vertices * sizeof (SmVector), b_pose->positions,
                       b->n_vertices * sizeof (SmVector));
    }

  g_assert_cmpint (a->n_materials, ==, b->n_materials);
  for (gint i = 0; i < a->n_materials; i++)
    {
      g_autoptr (SmRaster) a_look = sm_material_paint (&a->materials[i], NULL, NULL);
      g_autoptr (SmRaster) b_look = sm_material_paint (&b->materials[i], NULL, NULL);

      g_assert_cmpmem (a_look->data, sm_raster_size (a_look), b_look->data,
                       sm_raster_size (b_look));
    }
}

/* Stores a model, takes its folder away, and returns the model as it loads from the stored form. */
static SmModel *
travel (const gchar *name, SmBundle **unpacked)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  original = store (name, &bundle, &error);
  g_autoptr (GBytes)   packed = NULL;
  g_autofree gchar    *folder = path_of (NULL);
  g_autofree gchar    *elsewhere = g_strconcat (folder, "-gone", NULL);
  SmModel             *model;

  g_assert_no_error (error);
  g_assert_cmpint (g_rename (folder, elsewhere), ==, 0);

  packed = sm_bundle_pack (bundle);
  *unpacked = sm_bundle_unpack (packed, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sm_bundle_get_name (*unpacked), ==, name);
  g_assert_cmpstr (sm_bundle_get_checksum (*unpacked), ==, sm_bundle_get_checksum (bundle));
  g_assert_false (holds (bundle, FOLDER));

  model = sm_model_load_stored (*unpacked, 0, NULL, NULL, &error);
  g_assert_no_error (error);
  assert_same (original, model);

  return model;
}

static void
test_own_file (gconstpointer path)
{
  g_autofree gchar    *name = g_path_get_basename (path);
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = NULL;

  copy_own_file (path, name);
  model = travel (name, &bundle);
  g_assert_cmpint (model->n_motions, >, 0);
}

static void
test_gltf_with_its_files (void)
{
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = NULL;

  write_gltf ("data/a.bin", "C:/art/Skin.psd");
  write_file ("data/a.bin", corners, sizeof corners);
  write_file ("Textures/skin.png", red, sizeof red);
  model = travel ("a.gltf", &bundle);
  g_assert_true (is_red (model));
}

static void
test_sequence (void)
{
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = NULL;
  g_autoptr (SmModel)  alone = NULL;

  write_file ("flag1.obj", "mtllib flag.mtl\n" TRIANGLE, -1);
  write_file ("flag2.obj", "mtllib flag.mtl\nv 0 0 5\n#" TRIANGLE, -1);
  write_file ("flag.mtl", "newmtl paint\nmap_Kd red.png\n", -1);
  write_file ("red.png", red, sizeof red);
  model = travel ("flag2.obj", &bundle);
  g_assert_cmpint (model->n_motions, ==, 1);
  g_assert_true (is_red (model));

  alone = sm_model_load_stored (bundle, SM_LOAD_ALONE, NULL, NULL, NULL);
  g_assert_cmpint (alone->n_motions, ==, 0);
  g_assert_cmpfloat (alone->positions[0].z, ==, 5);
}

static void
test_variants_stay_out (void)
{
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = NULL;

  write_file ("tree1.obj", "# " SECRET "\nv 2 2 2\n" TRIANGLE, -1);
  write_file ("tree2.obj", TRIANGLE, -1);
  model = travel ("tree2.obj", &bundle);
  g_assert_cmpint (model->n_motions, ==, 0);
  g_assert_false (holds (bundle, SECRET));
}

static void
test_unrelated_files_stay_out (void)
{
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = NULL;

  write_file ("../notes.txt", SECRET, -1);
  write_file ("../notes.png", SECRET, -1);
  write_file ("a.obj", "mtllib ../notes.txt\nmtllib a.mtl\n" TRIANGLE, -1);
  write_file ("a.mtl", "newmtl paint\nmap_Kd ../notes.png\n", -1);
  model = travel ("a.obj", &bundle);
  g_assert_false (is_red (model));
  g_assert_true (holds (bundle, "map_Kd"));
  g_assert_false (holds (bundle, SECRET));
}

static void
test_unrelated_buffer_is_refused (void)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmBundle) bundle = NULL;

  write_file ("../notes.txt", SECRET, -1);
  write_gltf ("../notes.txt", "");
  g_assert_null (store ("a.gltf", &bundle, &error));
  g_assert_null (bundle);
  g_assert_nonnull (strstr (error->message, "notes.txt"));
  g_assert_nonnull (strstr (error->message, "not copied"));
}

static void
test_paths_are_not_followed (void)
{
  g_autofree gchar    *texture = g_strdelimit (path_of ("red.png"), "\\", '/');
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  original = NULL;
  g_autoptr (SmModel)  model = NULL;

  write_gltf ("a.bin", texture);
  write_file ("a.bin", corners, sizeof corners);
  original = store ("a.gltf", &bundle, NULL);
  g_assert_false (is_red (original));

  write_file ("red.png", red, sizeof red);
  model = sm_model_load_stored (bundle, 0, NULL, NULL, NULL);
  g_assert_false (is_red (model));
}

static void
test_too_large (void)
{
  g_autofree gchar         *path = path_of ("red.png");
  g_autoptr (GFile)         file = g_file_new_for_path (path);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GError)        error = NULL;
  g_autoptr (SmBundle)      bundle = NULL;

  write_gltf ("a.bin", "red.png");
  write_file ("a.bin", corners, sizeof corners);
  write_file ("red.png", red, sizeof red);
  stream = g_file_open_readwrite (file, NULL, NULL);
  g_assert_true (g_seekable_truncate (G_SEEKABLE (stream), 256 << 20, NULL, NULL));
  g_io_stream_close (G_IO_STREAM (stream), NULL, NULL);

  g_assert_null (store ("a.gltf", &bundle, &error));
  g_assert_error (error, SM_ERROR, SM_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "a.gltf"));
}

static SmBundle *
bundle_twice (const gchar *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  SmBundled          files[] = { { SM_BUNDLED_CHOSEN, (gchar *) "a1.obj", bytes },
                                 { SM_BUNDLED_FRAME, (gchar *) "a2.obj", bytes } };

  return sm_bundle_new (files, G_N_ELEMENTS (files), NULL);
}

static void
test_stored_form (void)
{
  g_autoptr (SmBundle) bundle = bundle_twice ("abc");
  g_autoptr (GBytes)   packed = sm_bundle_pack (bundle);
  g_autoptr (SmBundle) unpacked = sm_bundle_unpack (packed, NULL);
  const guint8 *end = (const guint8 *) g_bytes_get_data (packed, NULL) + g_bytes_get_size (packed);

  /* The header, two rows, the table's CRC, and the bytes once. */
  g_assert_cmpuint (g_bytes_get_size (packed), ==, 16 + 2 * (76 + 6) + 4 + 3);
  g_assert_true (g_bytes_get_data (sm_bundle_get_files (unpacked, &(guint) { 0 })[1].bytes, NULL) ==
                 end - 3);

  /* From Python's hashlib. */
  g_assert_cmpstr (sm_bundle_get_checksum (unpacked), ==,
                   "39a90dfaa2081c29f3db025c55f236df95ac85a85897e719ab0ad0b588006355");
}

static void
test_every_damage_is_found (void)
{
  g_autoptr (SmBundle) bundle = bundle_twice (TRIANGLE);
  g_autoptr (GBytes)   packed = sm_bundle_pack (bundle);
  gsize                size = g_bytes_get_size (packed);

  for (gsize i = 0; i < size; i++)
    {
      guint8            *data = g_memdup2 (g_bytes_get_data (packed, NULL), size);
      g_autoptr (GBytes) changed = g_bytes_new_take (data, size);
      g_autoptr (GBytes) cut = g_bytes_new (data, i);
      g_autoptr (GError) error = NULL;

      data[i] ^= 2;
      g_assert_null (sm_bundle_unpack (cut, NULL));
      g_assert_null (sm_bundle_unpack (changed, &error));
      g_assert_nonnull (strstr (error->message, i >= 8 && i < 12                ? "later version"
                                                : i >= size - strlen (TRIANGLE) ? "a1.obj"
                                                                                : "damaged"));
    }
}

int
main (int argc, char **argv)
{
  /* GdkPixbuf tells formats by the system's MIME database, which isolation would hide. */
  g_content_type_set_mime_dirs (NULL);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  g_test_add_data_func ("/stored/glb", "../../sample/walker.glb", test_own_file);
  g_test_add_data_func ("/stored/collada", "slide-and-turn.dae", test_own_file);
  g_test_add_data_func ("/stored/fbx", "fuzz-seeds/fbx/text.fbx", test_own_file);
  g_test_add_func ("/stored/gltf-with-its-files", test_gltf_with_its_files);
  g_test_add_func ("/stored/sequence", test_sequence);
  g_test_add_func ("/stored/variants-stay-out", test_variants_stay_out);
  g_test_add_func ("/stored/unrelated-files-stay-out", test_unrelated_files_stay_out);
  g_test_add_func ("/stored/unrelated-buffer-is-refused", test_unrelated_buffer_is_refused);
  g_test_add_func ("/stored/paths-are-not-followed", test_paths_are_not_followed);
  g_test_add_func ("/stored/too-large", test_too_large);
  g_test_add_func ("/stored/form", test_stored_form);
  g_test_add_func ("/stored/every-damage-is-found", test_every_damage_is_found);

  return g_test_run ();
}
