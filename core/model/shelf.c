/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/shelf.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/model/model.h"
#include "core/model/search.h"

#define BUFFER_PADDING 3   /* bytes by which a glTF buffer may be longer than it says */
#define MAX_NAME       255 /* characters */

/* Assimp gives up on the whole model if a library has fewer than 8 bytes. */
#define EMPTY_LIBRARY "# No materials\n"

/* These numbers go into stored keys. */
typedef enum
{
  KIND_TEXTURE,
  KIND_LIBRARY,
  KIND_BUFFER,
} Kind;

struct SmShelf
{
  gchar *name;

  /* Either a bundle, or a file with its search. */
  const SmBundle *bundle;
  GFile          *file;
  SmSearch       *search;
  GBytes         *chosen;

  GHashTable *fetched[KIND_BUFFER + 1]; /* from a GFile to its GBytes */

  GArray     *kept;  /* of SmBundled; NULL unless the shelf keeps */
  GHashTable *index; /* from the identity of a kept or bundled file to its place + 1 */
  guint64     kept_size;
  GError     *refusal; /* why no bundle can be made */
};

/* A file that is referred to goes by its key, and any other by its name. */
static GBytes *
identify (const SmBundled *file)
{
  return file->role == SM_BUNDLED_REFERENCED ? g_bytes_new (file->key, sizeof file->key)
                                             : g_bytes_new (file->name, strlen (file->name) + 1);
}

static SmShelf *
new_shelf (gchar *name)
{
  SmShelf *shelf = g_new0 (SmShelf, 1);

  shelf->name = name;
  shelf->index =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (shelf->fetched); i++)
    shelf->fetched[i] = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal,
                                               g_object_unref, (GDestroyNotify) g_bytes_unref);

  return shelf;
}

SmShelf *
sm_shelf_new (GFile *file, gboolean keeps)
{
  SmShelf *shelf = new_shelf (g_file_get_basename (file));

  shelf->file = g_object_ref (file);
  shelf->search = sm_search_new (file);
  if (keeps)
    {
      shelf->kept = g_array_new (FALSE, FALSE, sizeof (SmBundled));
      g_array_set_clear_func (shelf->kept, (GDestroyNotify) sm_bundled_clear);
    }

  return shelf;
}

SmShelf *
sm_shelf_new_stored (const SmBundle *bundle)
{
  SmShelf         *shelf = new_shelf (g_strdup (sm_bundle_get_name (bundle)));
  guint            n_files;
  const SmBundled *files = sm_bundle_get_files (bundle, &n_files);

  shelf->bundle = bundle;
  for (guint i = n_files; i-- > 0;)
    g_hash_table_insert (shelf->index, identify (&files[i]), GUINT_TO_POINTER (i + 1));

  return shelf;
}

void
sm_shelf_free (SmShelf *shelf)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shelf->fetched); i++)
    g_hash_table_unref (shelf->fetched[i]);

  g_free (shelf->name);
  g_clear_object (&shelf->file);
  g_bytes_unref (shelf->chosen);
  g_clear_pointer (&shelf->search, sm_search_free);
  g_clear_pointer (&shelf->kept, g_array_unref);
  g_hash_table_unref (shelf->index);
  g_clear_error (&shelf->refusal);
  g_free (shelf);
}

const gchar *
sm_shelf_get_name (const SmShelf *shelf)
{
  return shelf->name;
}

GPtrArray *
sm_shelf_list (const SmShelf *shelf, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (shelf->bundle)
    {
      guint            n_files;
      const SmBundled *files = sm_bundle_get_files (shelf->bundle, &n_files);

      for (guint i = 0; i < n_files; i++)
        if (files[i].role != SM_BUNDLED_REFERENCED)
          g_ptr_array_add (names, g_strdup (files[i].name));
    }
  else
    {
      g_autoptr (GFile)     folder = g_file_get_parent (shelf->file);
      g_autoptr (GPtrArray) entries = sm_file_list (folder, error);

      if (! entries)
        return NULL;
      for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add (names, g_strdup (g_file_info_get_name (entries->pdata[i])));
    }

  return g_steal_pointer (&names);
}

/* The kept or bundled file with the identity of @wanted, or NULL. */
static const SmBundled *
look_up (const SmShelf *shelf, const SmBundled *wanted)
{
  g_autoptr (GBytes) identity = identify (wanted);
  guint              place = GPOINTER_TO_UINT (g_hash_table_lookup (shelf->index, identity));

  if (place == 0)
    return NULL;

  return shelf->bundle ? sm_bundle_get_files (shelf->bundle, &(guint) { 0 }) + place - 1
                       : &g_array_index (shelf->kept, SmBundled, place - 1);
}

/* @bytes may be NULL. */
static void
keep (SmShelf *shelf, const SmBundled *file, GBytes *bytes)
{
  SmBundled copy = *file;

  if (! shelf->kept || look_up (shelf, file))
    return;

  copy.name = g_utf8_substring (file->name, 0, MIN (g_utf8_strlen (file->name, -1), MAX_NAME));
  copy.bytes = bytes ? g_bytes_ref (bytes) : NULL;
  g_array_append_val (shelf->kept, copy);
  g_hash_table_insert (shelf->index, identify (file), GUINT_TO_POINTER (shelf->kept->len));
}

/* Goes by the size alone, so that a large file is refused before it is read. */
static gboolean
has_room (SmShelf *shelf, goffset size, GError **error)
{
  g_autofree gchar *name = g_filename_display_name (shelf->name);

  if (shelf->kept && ! shelf->refusal)
    sm_bundle_check_size (name, shelf->kept_size + size, &shelf->refusal);
  if (shelf->refusal)
    g_propagate_error (error, g_error_copy (shelf->refusal));

  return ! shelf->refusal;
}

static GBytes *
read_file (SmShelf *shelf, GFile *file, GError **error)
{
  g_autofree gchar     *name = sm_file_display_name (file);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, error);

  if (! info)
    return NULL;

  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is not a file. Choose the model’s own file."), name);
  else if (! has_room (shelf, g_file_info_get_size (info), error))
    return NULL;
  else if (g_file_info_get_size (info) > SM_MODEL_MAX_FILE_SIZE)
    sm_fail (error, SM_ERROR_LIMIT,
             _ ("“%s” is larger than the limit of %d MiB. Export fewer meshes or clips."), name,
             (gint) (SM_MODEL_MAX_FILE_SIZE >> 20));
  else
    return g_file_load_bytes (file, NULL, NULL, error);

  return NULL;
}

static GBytes *
hand_out (const SmBundled *file, const gchar *name, GError **error)
{
  if (file && file->bytes)
    return g_bytes_ref (file->bytes);

  sm_fail (error, SM_ERROR_INPUT,
           _ ("“%s” was missing or unreadable when the model was stored. Put it beside the model, "
              "and choose the model again."),
           name);

  return NULL;
}

GBytes *
sm_shelf_read (SmShelf *shelf, const gchar *name, GError **error)
{
  gboolean          is_chosen = g_str_equal (name, shelf->name);
  g_autofree gchar *shown = shelf->bundle ? g_strdup (name) : g_filename_display_name (name);
  SmBundled         entry = { is_chosen ? SM_BUNDLED_CHOSEN : SM_BUNDLED_FRAME, shown };
  const SmBundled  *known = look_up (shelf, &entry);
  g_autoptr (GFile) folder = NULL;
  g_autoptr (GFile) file = NULL;
  GBytes           *bytes;

  if (known || shelf->bundle)
    return hand_out (known, shown, error);

  folder = g_file_get_parent (shelf->file);
  file = is_chosen ? g_object_ref (shelf->file) : g_file_get_child (folder, name);
  bytes = read_file (shelf, file, error);
  if (bytes)
    {
      shelf->kept_size += g_bytes_get_size (bytes);
      keep (shelf, &entry, bytes);
      if (is_chosen && ! shelf->chosen)
        shelf->chosen = g_bytes_ref (bytes);
    }

  return bytes;
}

GBytes *
sm_shelf_get_chosen (const SmShelf *shelf)
{
  return shelf->chosen;
}

static gboolean
defines_a_material (GBytes *library)
{
  g_autoptr (GRegex) definition =
      g_regex_new ("^(\xef\xbb\xbf)?[ \t]*newmtl\\s", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  gsize        size;
  const gchar *text = g_bytes_get_data (library, &size);

  return size > 0 && g_regex_match_full (definition, text, size, 0, 0, NULL, NULL);
}

/* Any bytes pass for vertices. So a buffer must show two of three signs: the extension that glTF
 * gives buffers, a place in the model's own folder, and the @size that the model states. */
static gboolean
is_own_buffer (const SmShelf *shelf, GFile *file, GBytes *bytes, gint64 size)
{
  g_autoptr (GFile)     folder = g_file_get_parent (shelf->file);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET,
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  const gchar          *target =
      info ? g_file_info_get_attribute_byte_string (info, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET)
                    : NULL;
  g_autofree gchar *name = target ? g_strdup (target) : g_file_get_basename (file);
  gint64            excess = (gint64) g_bytes_get_size (bytes) - size;
  gboolean          is_named = sm_has_extension (name, "bin") || sm_has_extension (name, "glbin") ||
                      sm_has_extension (name, "glbuf");
  gboolean is_beside = ! target && name[0] != '.' && g_file_has_parent (file, folder);
  gboolean fits = excess >= 0 && excess <= BUFFER_PADDING;

  return is_named ? is_beside || fits : is_beside && fits;
}

/* What may be used of a @file's @bytes, or NULL. */
static GBytes *
vet (const SmShelf *shelf, Kind kind, GFile *file, GBytes *bytes, gint64 size, GError **error)
{
  if (kind == KIND_LIBRARY && ! defines_a_material (bytes))
    return g_bytes_new_static (EMPTY_LIBRARY, strlen (EMPTY_LIBRARY));

  if (shelf->kept && kind == KIND_TEXTURE)
    {
      g_autoptr (SmRaster) raster = sm_texture_decode (&(SmTexture) { .bytes = bytes }, error);

      if (! raster)
        return NULL;
    }

  if (shelf->kept && kind == KIND_BUFFER && ! is_own_buffer (shelf, file, bytes, size))
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("That does not look like the model’s own .bin file, so it is not copied into the "
                  "image. Export the model again, as GLB if you can."));
      return NULL;
    }

  return g_bytes_ref (bytes);
}

static GBytes *
fetch_file (SmShelf *shelf, Kind kind, GFile *file, gint64 size, GError **error)
{
  GBytes            *bytes = g_hash_table_lookup (shelf->fetched[kind], file);
  g_autoptr (GBytes) unvetted = NULL;

  if (bytes)
    return g_bytes_ref (bytes);

  unvetted = read_file (shelf, file, error);
  bytes = unvetted ? vet (shelf, kind, file, unvetted, size, error) : NULL;
  if (bytes)
    {
      shelf->kept_size += g_bytes_get_size (bytes);
      g_hash_table_insert (shelf->fetched[kind], g_object_ref (file), g_bytes_ref (bytes));
    }

  return bytes;
}

/* Another version of Assimp may spell a path differently, and then the name must do. */
static const SmBundled *
look_up_name (const SmBundle *bundle, const gchar *name)
{
  guint            n_files;
  const SmBundled *files = sm_bundle_get_files (bundle, &n_files);

  for (guint i = 0; i < n_files; i++)
    if (files[i].role == SM_BUNDLED_REFERENCED && files[i].bytes &&
        g_ascii_strcasecmp (files[i].name, name) == 0)
      return &files[i];

  return NULL;
}

static GBytes *
fetch (SmShelf *shelf, Kind kind, const gchar *path, gint64 size, GError **error)
{
  g_autofree gchar *name = sm_path_get_name (path);
  g_autofree gchar *reference = g_strdup_printf ("%d %s", kind, path);
  SmBundled         entry = { SM_BUNDLED_REFERENCED, name };
  g_autoptr (GFile) file = NULL;
  GBytes           *bytes;

  sm_bundled_set_key (&entry, reference);
  if (shelf->bundle)
    {
      const SmBundled *known = look_up (shelf, &entry);

      return hand_out (known ? known : look_up_name (shelf->bundle, name), name, error);
    }

  file = sm_search_find (shelf->search, path, kind == KIND_TEXTURE);
  bytes = fetch_file (shelf, kind, file, size, error);
  keep (shelf, &entry, bytes);

  return bytes;
}

GBytes *
sm_shelf_fetch_texture (SmShelf *shelf, const gchar *path, GError **error)
{
  return fetch (shelf, KIND_TEXTURE, path, 0, error);
}

GBytes *
sm_shelf_fetch_library (SmShelf *shelf, const gchar *path)
{
  return fetch (shelf, KIND_LIBRARY, path, 0, NULL);
}

GBytes *
sm_shelf_fetch_buffer (SmShelf *shelf, const gchar *path, gint64 size, GError **error)
{
  return fetch (shelf, KIND_BUFFER, path, size, error);
}

static gboolean
is_not_first (gpointer identity, gpointer place, gpointer data)
{
  return GPOINTER_TO_UINT (place) > 1;
}

void
sm_shelf_forget (SmShelf *shelf)
{
  if (! shelf->kept)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (shelf->fetched); i++)
    g_hash_table_remove_all (shelf->fetched[i]);

  g_hash_table_foreach_remove (shelf->index, is_not_first, NULL);
  g_array_set_size (shelf->kept, 1);
  shelf->kept_size = g_bytes_get_size (shelf->chosen);
  g_clear_error (&shelf->refusal);
}

SmBundle *
sm_shelf_make_bundle (const SmShelf *shelf, GError **error)
{
  if (shelf->refusal)
    {
      g_propagate_error (error, g_error_copy (shelf->refusal));
      return NULL;
    }

  return sm_bundle_new (&g_array_index (shelf->kept, SmBundled, 0), shelf->kept->len, error);
}
