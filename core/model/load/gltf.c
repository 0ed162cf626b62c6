/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/gltf.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define GLB_HEADER_SIZE   12
#define CHUNK_HEADER_SIZE 8
#define MODE_TRIANGLES    4

static guint32
word_at (GBytes *bytes, gsize offset)
{
  guint32 word;

  memcpy (&word, (const guint8 *) g_bytes_get_data (bytes, NULL) + offset, sizeof word);

  return GUINT32_FROM_LE (word);
}

/* The GLB chunk at @offset, which moves on to the next; NULL if the file ends first. */
static GBytes *
take_chunk (GBytes *file, gsize *offset)
{
  gsize size = g_bytes_get_size (file), start = *offset + CHUNK_HEADER_SIZE;

  if (start > size || word_at (file, *offset) > size - start)
    return NULL;

  *offset = start + word_at (file, *offset);

  return g_bytes_new_from_bytes (file, start, *offset - start);
}

static gboolean
refuse_version (const SmGltf *gltf, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is not glTF 2. Export it again as glTF 2.0."),
                  gltf->input->name);
}

static gboolean
parse (SmGltf *gltf, GBytes **binary, GError **error)
{
  GBytes            *file = gltf->input->contents;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (GError) cause = NULL;
  gsize              offset = GLB_HEADER_SIZE;

  if (g_bytes_get_size (file) >= GLB_HEADER_SIZE &&
      memcmp (g_bytes_get_data (file, NULL), "glTF", 4) == 0)
    {
      if (word_at (file, 4) != 2)
        return refuse_version (gltf, error);

      text = take_chunk (file, &offset);
      *binary = take_chunk (file, &offset);
    }
  else
    {
      text = g_bytes_ref (file);
    }

  if (! text)
    return sm_input_damaged (gltf->input, "JSON", error);

  gltf->document =
      sm_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), "JSON", &cause);
  if (! gltf->document)
    return sm_input_damaged (gltf->input, cause->message, error);

  return g_str_has_prefix (sm_json_string (sm_json_object (gltf->document, "asset"), "version"),
                           "2") ||
         refuse_version (gltf, error);
}

/* Assimp would read compressed or quantized meshes as garbage. Debian's can read Draco. */
static gboolean
check_extensions (const SmGltf *gltf, GError **error)
{
  JsonArray *required = sm_json_array (gltf->document, "extensionsRequired");

  for (guint i = 0; i < sm_json_length (required); i++)
    {
      const gchar *name = sm_json_string_at (required, i);

      if (strstr (name, "meshopt") || strstr (name, "quantization") || strstr (name, "instancing"))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("“%s” needs the glTF extension %s. Export it without that."),
                        gltf->input->name, name);
    }

  return TRUE;
}

static GBytes *
read_buffer (const SmGltf *gltf, const gchar *uri, GError **error)
{
  g_autofree gchar *path = NULL;
  g_autoptr (GFile) file = NULL;
  GBytes           *bytes;

  if (g_str_has_prefix (uri, "data:") && strchr (uri, ','))
    {
      gsize   size;
      guchar *data = g_base64_decode (strchr (uri, ',') + 1, &size);

      return g_bytes_new_take (data, size);
    }

  path = g_uri_unescape_string (uri, NULL);
  file = sm_input_resolve (gltf->input, path ? path : uri);
  bytes = sm_input_read (file, error);
  if (! bytes)
    g_prefix_error (error, _ ("“%s” needs the file “%s” beside it. "), gltf->input->name, uri);

  return bytes;
}

/* Assimp gets each buffer under a plain name, from the bytes that the clips are read from. */
static gboolean
serve_buffers (SmGltf *gltf, GBytes *binary, GError **error)
{
  JsonObject *buffer;

  for (gint i = 0; (buffer = sm_gltf_item (gltf, "buffers", i)); i++)
    {
      const gchar *uri = sm_json_string (buffer, "uri");
      GBytes      *bytes;
      gchar       *name;

      if (*uri)
        bytes = read_buffer (gltf, uri, error);
      else
        bytes = binary ? g_bytes_ref (binary) : g_bytes_new (NULL, 0);
      if (! bytes)
        return FALSE;

      g_ptr_array_add (gltf->buffers, bytes);
      if ((gint64) g_bytes_get_size (bytes) < sm_json_index (buffer, "byteLength", 0))
        return sm_input_damaged (
            gltf->input, *uri && ! g_str_has_prefix (uri, "data:") ? uri : "buffers", error);

      name = g_strdup_printf ("buffer-%d.bin", i);
      json_object_set_string_member (buffer, "uri", name);
      g_hash_table_insert (gltf->input->served, name, g_bytes_ref (bytes));
    }

  return TRUE;
}

static void
name_nodes_uniquely (const SmGltf *gltf)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  JsonObject            *node;

  /* Assimp's name for the root that it adds. */
  g_hash_table_add (taken, g_strdup ("ROOT"));

  for (gint i = 0; (node = sm_gltf_item (gltf, "nodes", i)); i++)
    {
      const gchar *given = sm_json_string (node, "name");
      GString     *name = g_string_new (strlen (given) < AI_MAXLEN / 2 ? given : "");

      while (name->len == 0 || g_hash_table_contains (taken, name->str))
        g_string_append_printf (name, "#%d", i);

      json_object_set_string_member (node, "name", name->str);
      g_hash_table_add (taken, g_string_free (name, FALSE));
    }
}

/* An accessor with no data means zeros, which Blender writes and Assimp refuses. */
static void
drop_empty_targets (const SmGltf *gltf, JsonArray *targets)
{
  static const gchar *const attributes[] = { "POSITION", "NORMAL", "TANGENT" };
  JsonObject               *target;

  for (gint i = 0; (target = sm_json_object_at (targets, i)); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (attributes); j++)
      {
        JsonObject *accessor =
            sm_gltf_item (gltf, "accessors", sm_json_index (target, attributes[j], -1));

        if (accessor && ! json_object_has_member (accessor, "bufferView") &&
            ! json_object_has_member (accessor, "sparse"))
          json_object_remove_member (target, attributes[j]);
      }
}

static gint64
count_elements (const SmGltf *gltf, JsonObject *owner, const gchar *name, gint64 fallback)
{
  return sm_json_index (sm_gltf_item (gltf, "accessors", sm_json_index (owner, name, -1)), "count",
                        fallback);
}

static gboolean
prepare_meshes (const SmGltf *gltf, GError **error)
{
  gint64      n_triangles = 0, n_vertices = 0;
  JsonObject *mesh, *primitive;

  for (gint i = 0; (mesh = sm_gltf_item (gltf, "meshes", i)); i++)
    for (gint j = 0; (primitive = sm_json_object_at (sm_json_array (mesh, "primitives"), j)); j++)
      {
        gint64 count =
            count_elements (gltf, sm_json_object (primitive, "attributes"), "POSITION", 0);

        /* Primitives may share one long list of vertices. */
        n_vertices = MAX (n_vertices, count);
        if (sm_json_index (primitive, "mode", MODE_TRIANGLES) >= MODE_TRIANGLES)
          n_triangles += count_elements (gltf, primitive, "indices", count) / 3;
        drop_empty_targets (gltf, sm_json_array (primitive, "targets"));
      }

  return sm_input_check_size (gltf->input, n_triangles, n_vertices, error);
}

/* The format lets a skin leave its matrices out, but Assimp crashes on that. */
static gboolean
check_skins (const SmGltf *gltf, GError **error)
{
  JsonObject *skin;

  for (gint i = 0; (skin = sm_gltf_item (gltf, "skins", i)); i++)
    if (count_elements (gltf, skin, "inverseBindMatrices", -1) <
        sm_json_length (sm_json_array (skin, "joints")))
      return sm_fail (error, SM_ERROR_INPUT,
                      _ ("“%s” has a skeleton without inverse bind matrices. Export it with them."),
                      gltf->input->name);

  return TRUE;
}

SmGltf *
sm_gltf_open (SmInput *input, GError **error)
{
  g_autoptr (SmGltf) gltf = g_new0 (SmGltf, 1);
  g_autoptr (GBytes) binary = NULL;
  gchar             *text;

  gltf->input = input;
  gltf->buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (! parse (gltf, &binary, error) || ! check_extensions (gltf, error) ||
      ! prepare_meshes (gltf, error) || ! check_skins (gltf, error) ||
      ! serve_buffers (gltf, binary, error))
    return NULL;

  name_nodes_uniquely (gltf);

  gltf->animations = sm_json_array (gltf->document, "animations");
  if (gltf->animations)
    {
      json_array_ref (gltf->animations);
      json_object_remove_member (gltf->document, "animations");
    }

  text = sm_json_to_string (gltf->document, FALSE);
  g_free (input->entry);
  input->entry = g_strdup ("model.gltf");
  g_hash_table_insert (input->served, g_strdup (input->entry),
                       g_bytes_new_take (text, strlen (text)));

  return g_steal_pointer (&gltf);
}

void
sm_gltf_free (SmGltf *gltf)
{
  g_clear_pointer (&gltf->document, json_object_unref);
  g_clear_pointer (&gltf->animations, json_array_unref);
  g_ptr_array_unref (gltf->buffers);
  g_free (gltf);
}
