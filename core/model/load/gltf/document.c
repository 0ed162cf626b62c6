/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/gltf/document.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define GLB_HEADER_SIZE   12
#define CHUNK_HEADER_SIZE 8
#define BINARY_CHUNK      0x004e4942

#define MAX_UNPACKED_MIB 2048

#define DRACO       "KHR_draco_mesh_compression"
#define MESHOPT     "EXT_meshopt_compression"
#define NEW_MESHOPT "KHR_meshopt_compression"

static guint32
word_at (GBytes *bytes, gsize offset)
{
  guint32 word;

  memcpy (&word, (const guint8 *) g_bytes_get_data (bytes, NULL) + offset, sizeof word);

  return GUINT32_FROM_LE (word);
}

/* The GLB chunk at @offset, which moves on to the next; NULL if the file ends first. */
static GBytes *
take_chunk (GBytes *file, gsize *offset, guint32 *type)
{
  gsize size = g_bytes_get_size (file), start = *offset + CHUNK_HEADER_SIZE;

  if (start > size || word_at (file, *offset) > size - start)
    return NULL;

  *type = word_at (file, *offset + 4);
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
parse (SmGltf *gltf, GBytes *text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize              size;
  const gchar       *data = g_bytes_get_data (text, &size);

  /* Some exporters pad the chunk with zeros instead of spaces. */
  while (size > 0 && data[size - 1] == '\0')
    size--;

  gltf->root = sm_json_parse (data, size, "JSON", &cause);
  if (! gltf->root)
    return sm_input_damaged (gltf->input, cause->message, error);

  return g_str_has_prefix (sm_json_string (sm_json_object (gltf->root, "asset"), "version"), "2") ||
         refuse_version (gltf, error);
}

static gboolean
parse_glb (SmGltf *gltf, GError **error)
{
  GBytes            *file = gltf->input->contents;
  gsize              offset = GLB_HEADER_SIZE;
  guint32            type = 0;
  g_autoptr (GBytes) text = take_chunk (file, &offset, &type);
  g_autoptr (GBytes) second = text ? take_chunk (file, &offset, &type) : NULL;

  if (g_bytes_get_size (file) >= GLB_HEADER_SIZE && word_at (file, 4) != 2)
    return refuse_version (gltf, error);
  if (! text)
    return sm_input_damaged (gltf->input, "JSON", error);

  if (type == BINARY_CHUNK)
    gltf->binary = g_steal_pointer (&second);

  return parse (gltf, text, error);
}

/* Either form turns up under the other's extension. */
static gboolean
parse_file (SmGltf *gltf, GError **error)
{
  gsize        size, first = 0;
  const gchar *data = g_bytes_get_data (gltf->input->contents, &size);

  if (size >= 4 && memcmp (data, "glTF", 4) == 0)
    return parse_glb (gltf, error);

  while (first < size && g_ascii_isspace (data[first]))
    first++;

  return first < size && data[first] == '{' ? parse (gltf, gltf->input->contents, error)
                                            : sm_input_misnamed (gltf->input, error);
}

static gboolean
can_do_without (const gchar *name)
{
  /* What these change is lighting, or a texture, whose loss the report names. */
  static const gchar *const harmless[] = {
    "KHR_materials_", "KHR_lights_",     "EXT_lights_",    "KHR_texture_", "EXT_texture_",
    "MSFT_texture_",  "KHR_techniques_", "KHR_technique_", "KHR_xmp",      "VRM"
  };
  static const gchar *const known[] = { "EXT_mesh_gpu_instancing", "KHR_animation_pointer",
                                        "KHR_mesh_quantization", "KHR_node_visibility", NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (harmless); i++)
    if (g_str_has_prefix (name, harmless[i]))
      return TRUE;

  if (g_str_equal (name, DRACO))
    return SM_HAVE_DRACO;
  if (g_str_equal (name, MESHOPT) || g_str_equal (name, NEW_MESHOPT))
    return SM_HAVE_MESHOPT;

  return g_strv_contains (known, name);
}

gboolean
sm_gltf_open (SmGltf *gltf, SmInput *input, GError **error)
{
  JsonArray *required;

  gltf->input = input;
  gltf->read = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  if (! parse_file (gltf, error))
    return FALSE;

  required = sm_json_array (gltf->root, "extensionsRequired");
  for (guint i = 0; i < sm_json_length (required); i++)
    if (! can_do_without (sm_json_string_at (required, i)))
      return sm_gltf_refuse_extension (gltf, sm_json_string_at (required, i), error);

  return TRUE;
}

void
sm_gltf_clear (SmGltf *gltf)
{
  g_clear_pointer (&gltf->root, json_object_unref);
  g_clear_pointer (&gltf->binary, g_bytes_unref);
  g_clear_pointer (&gltf->read, g_hash_table_unref);
}

JsonObject *
sm_gltf_item (const SmGltf *gltf, const gchar *list, gint64 index)
{
  return sm_json_object_at (sm_json_array (gltf->root, list), index);
}

JsonObject *
sm_gltf_follow (const SmGltf *gltf, JsonObject *owner, const gchar *member, const gchar *list)
{
  return sm_gltf_item (gltf, list, sm_json_int (owner, member, -1));
}

JsonObject *
sm_gltf_extension (JsonObject *owner, const gchar *name)
{
  return sm_json_object (sm_json_object (owner, "extensions"), name);
}

GBytes *
sm_gltf_decode_uri (const gchar *uri)
{
  const gchar *comma = g_ascii_strncasecmp (uri, "data:", 5) == 0 ? strchr (uri, ',') : NULL;
  guchar      *data;
  gsize        size;

  if (! comma)
    return NULL;

  data = g_base64_decode (comma + 1, &size);

  return g_bytes_new_take (data, size);
}

gchar *
sm_gltf_get_path (const gchar *uri)
{
  gchar *path = g_uri_unescape_string (uri, NULL);

  /* Not every exporter escapes a name such as "100%.bin". */
  return path ? path : g_strdup (uri);
}

static GBytes *
read_uri (const SmGltf *gltf, const gchar *uri, gint64 size, GError **error)
{
  GBytes           *bytes = sm_gltf_decode_uri (uri);
  g_autofree gchar *path = bytes ? NULL : sm_gltf_get_path (uri);

  if (path)
    bytes = sm_shelf_fetch_buffer (gltf->input->shelf, path, size, error);
  if (path && ! bytes)
    g_prefix_error (error, _ ("“%s” needs the file “%s” beside it. "), gltf->input->name, uri);

  return bytes;
}

static GBytes *
read_buffer (SmGltf *gltf, gint64 index, GError **error)
{
  JsonObject  *buffer = sm_gltf_item (gltf, "buffers", index);
  const gchar *uri = sm_json_string (buffer, "uri");
  GBytes      *bytes = g_hash_table_lookup (gltf->read, buffer);

  if (bytes)
    return bytes;

  if (*uri)
    bytes = read_uri (gltf, uri, sm_json_int (buffer, "byteLength", 0), error);
  else if (buffer && gltf->binary)
    bytes = g_bytes_ref (gltf->binary);
  else
    sm_gltf_damaged (gltf, "buffers", index, error);
  if (! bytes)
    return NULL;

  g_hash_table_insert (gltf->read, buffer, bytes);
  if ((gint64) g_bytes_get_size (bytes) >= sm_json_int (buffer, "byteLength", 0))
    return bytes;

  sm_input_damaged (gltf->input, *uri && ! g_str_has_prefix (uri, "data:") ? uri : "buffers",
                    error);

  return NULL;
}

/* The part of a buffer that @range, which belongs to the view at @index, names. */
static GBytes *
read_range (SmGltf *gltf, gint64 index, JsonObject *range, GError **error)
{
  gint64 offset = sm_json_int (range, "byteOffset", 0),
         length = sm_json_int (range, "byteLength", 0);
  GBytes *buffer = range ? read_buffer (gltf, sm_json_int (range, "buffer", -1), error) : NULL;

  if (buffer && offset >= 0 && length > 0 && offset + length <= (gint64) g_bytes_get_size (buffer))
    return g_bytes_new_from_bytes (buffer, offset, length);

  if (buffer || ! range)
    sm_gltf_damaged (gltf, "bufferViews", index, error);

  return NULL;
}

static GBytes *
decode_view (SmGltf *gltf, gint64 index, JsonObject *view, GError **error)
{
#if SM_HAVE_MESHOPT
  JsonObject *meshopt =
      sm_gltf_extension (view, sm_gltf_extension (view, MESHOPT) ? MESHOPT : NEW_MESHOPT);

  if (meshopt)
    {
      g_autoptr (GBytes) packed = read_range (gltf, index, meshopt, error);

      return packed ? sm_gltf_unpack_view (gltf, index, meshopt, packed, error) : NULL;
    }
#endif

  return read_range (gltf, index, view, error);
}

GBytes *
sm_gltf_read_view (SmGltf *gltf, gint64 index, GError **error)
{
  JsonObject *view = sm_gltf_item (gltf, "bufferViews", index);
  GBytes     *bytes = g_hash_table_lookup (gltf->read, view);

  if (bytes)
    return bytes;

  bytes = decode_view (gltf, index, view, error);
  if (bytes)
    g_hash_table_insert (gltf->read, view, bytes);

  return bytes;
}

gboolean
sm_gltf_charge (SmGltf *gltf, gint64 size, GError **error)
{
  gltf->n_unpacked_bytes += size;

  return gltf->n_unpacked_bytes >> 20 < MAX_UNPACKED_MIB ||
         sm_fail (
             error, SM_ERROR_LIMIT,
             _ ("“%s” unpacks to more than the limit of %d MiB. Export fewer meshes or clips."),
             gltf->input->name, MAX_UNPACKED_MIB);
}

gpointer
sm_gltf_alloc (SmGltf *gltf, gint64 size, GError **error)
{
  return sm_gltf_charge (gltf, size, error) ? sm_try_alloc (size, 1, error) : NULL;
}

gboolean
sm_gltf_damaged (const SmGltf *gltf, const gchar *list, gint64 index, GError **error)
{
  g_autofree gchar *place = g_strdup_printf ("%s[%d]", list, (gint) index);

  return sm_input_damaged (gltf->input, place, error);
}

gboolean
sm_gltf_refuse_extension (const SmGltf *gltf, const gchar *name, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” needs the glTF extension %s. Export it without that."),
                  gltf->input->name, name);
}
