/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/unlisted.h"

#include "core/io/file.h"

/* It wrote the note last. A file that is younger by more than a copy of the folder could take was
 * changed since. */
#define COPYING_TIME G_TIME_SPAN_MINUTE

/* Every mark lies this near the start, unless it is in a mesh. */
#define START_SIZE      (1 << 20)
#define MESH_START_SIZE (256 << 20)

#define SHADERS "(?:\\.vert|\\.frag|_unity\\.shader|_godot[34]\\.gdshader)"

static const struct
{
  const gchar *note;    /* its first line, and its last */
  const gchar *endings; /* of the names in its set */
} kinds[] = {
  { "^.*: a vertex animation texture, baked by Skinmap\n(?s:.*)free for any use\\.\n\\z",
    "^(?:\\.glb|\\.fbx|-remap_info\\.json|_v(?:at|nrm)\\.(?:exr|png)|_vat_scale[0-9.]+\\.png|_"
    "vat" SHADERS ")$" },
  { "^.*: a placement map and a skin, exported by Skinmap\n(?s:.*)free for any use\\.\n\\z",
    "^(?:_map\\.(?:exr|png)|_skin\\.png|_map" SHADERS ")$" },
};

/* What the bytes of a file match, by its extension; the last is for the shaders. */
static const struct
{
  const gchar *extension;
  const gchar *mark;
  gsize        size;
} marks[] = {
  /* RGBA with no chunk but a comment of ours, compressed at zlib's fastest level. */
  { "png",
    "^\\x89PNG.{8}IHDR.{9}\\x06\\x00{3}.{8}(?:tEXtComment\\x00[^\\x00]*skinmap-[^\\x00]*.{4,8}?)?"
    "IDAT.[\\x00-\\x1f]",
    START_SIZE },
  /* Uncompressed floats in B, G and R, with the required attributes and no other. */
  { "exr",
    "^v/1\\x01.{4}channels\\x00chlist\\x00.{4}(?:[BGR]\\x00\\x02.{15}){3}\\x00"
    "compression\\x00compression\\x00.{4}\\x00dataWindow.{27}displayWindow.{27}lineOrder.{16}"
    "pixelAspectRatio.{15}screenWindowCenter.{17}screenWindowWidth.{15}\\x00",
    START_SIZE },
  /* As JSON-GLib spaces it. */
  { "json", "^\\{\\s+\"os-remap\" : \\{\\s+\"Min\" : ", START_SIZE },
  /* From Assimp, with a second UV set and no animation. */
  { "glb",
    "^glTF(?=.*?\"generator\":\"Open Asset Import "
    "Library)(?=.*?\"TEXCOORD_1\")(?!.*?\"animations\")",
    MESH_START_SIZE },
  { "fbx",
    "^Kaydara(?=.*?Open Asset Import "
    "Library)(?=.*?LayerElementUV.*?LayerElementUV.*?LayerElementUV)(?!.*?KeyValueFloat)",
    MESH_START_SIZE },
  { NULL, "^.{0,100}Made by Skinmap; CC0 1\\.0", START_SIZE },
};

static gboolean
bears_mark (GFile *file, const gchar *name)
{
  guint              i = 0;
  g_autoptr (GRegex) mark = NULL;
  g_autoptr (GBytes) bytes = NULL;

  while (marks[i].extension && ! sm_has_extension (name, marks[i].extension))
    i++;

  mark = g_regex_new (marks[i].mark, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  bytes = sm_file_read_start (file, marks[i].size);

  return g_bytes_get_size (bytes) > 0 &&
         g_regex_match_full (mark, g_bytes_get_data (bytes, NULL),
                             (gssize) g_bytes_get_size (bytes), 0, 0, NULL, NULL);
}

static GPtrArray *
find_files (GFile *note, const gchar *name, const gchar *endings)
{
  g_autoptr (GFile) folder = g_file_get_parent (note);
  g_autoptr (GDir)  entries = g_dir_open (g_file_peek_path (folder), 0, NULL);
  g_autofree gchar *prefix = sm_file_name_key (name);
  gint64            latest = sm_file_modified (note) + COPYING_TIME;
  GPtrArray        *files = g_ptr_array_new_with_free_func (g_object_unref);
  const gchar      *entry;

  while (entries && (entry = g_dir_read_name (entries)))
    {
      g_autoptr (GFile) file = g_file_get_child (folder, entry);
      g_autofree gchar *shown = sm_file_display_name (file);
      g_autofree gchar *key = sm_file_name_key (shown);

      if (g_str_has_prefix (key, prefix) &&
          g_regex_match_simple (endings, key + strlen (prefix), 0, 0) &&
          sm_file_modified (file) <= latest && bears_mark (file, key))
        g_ptr_array_add (files, g_steal_pointer (&file));
    }

  return files;
}

GPtrArray *
sm_unlisted_find (GFile *note, const gchar *text, const gchar *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_regex_match_simple (kinds[i].note, text, G_REGEX_RAW, 0))
      return find_files (note, name, kinds[i].endings);

  return NULL;
}
