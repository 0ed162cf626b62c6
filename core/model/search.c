/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/search.h"

#include "core/io/file.h"

/* How many of the folders that a path names are tried below a folder near the model. */
#define MAX_DEPTH 6

/* Packs have up to two folders between their root, which holds the textures, and a model. */
#define MAX_CLIMB 2

/* Those that can be decoded, the lossless first. */
static const gchar *const image_extensions[] = { "png",  "tga", "tif",  "tiff", "bmp",
                                                 "webp", "jpg", "jpeg", "gif" };

static const gchar *const texture_folders[] = { "textures", "texture", "tex",
                                                "images",   "maps",    "materials" };

struct SmSearch
{
  GFile      *folder;
  gchar      *media_folder; /* the name of the one into which FBX tools unpack textures */
  GHashTable *listings;     /* from a folder to a table from sm_file_name_key() to a name on disk */
};

SmSearch *
sm_search_new (GFile *model)
{
  SmSearch         *search = g_new (SmSearch, 1);
  g_autofree gchar *stem = sm_file_display_stem (model);

  search->folder =
      g_file_has_parent (model, NULL) ? g_file_get_parent (model) : g_object_ref (model);
  search->media_folder = g_strconcat (stem, ".fbm", NULL);
  search->listings = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref,
                                            (GDestroyNotify) g_hash_table_unref);

  return search;
}

void
sm_search_free (SmSearch *search)
{
  g_object_unref (search->folder);
  g_free (search->media_folder);
  g_hash_table_unref (search->listings);
  g_free (search);
}

/* MTL files put quotes around a path, or leave a space after it. */
static gchar *
tidy_path (const gchar *path)
{
  g_autofree gchar *tidy = g_strstrip (g_strdelimit (g_strdup (path), "\\", '/'));
  gsize             length = strlen (tidy);

  if (length >= 2 && strchr ("\"'", tidy[0]) && tidy[length - 1] == tidy[0])
    return g_strndup (tidy + 1, length - 2);

  return g_steal_pointer (&tidy);
}

gchar *
sm_path_get_name (const gchar *path)
{
  g_autofree gchar *tidy = tidy_path (path);
  const gchar      *slash = strrchr (tidy, '/');

  return g_utf8_make_valid (slash ? slash + 1 : tidy, -1);
}

static GHashTable *
list_folder (SmSearch *search, GFile *folder)
{
  GHashTable           *listing = g_hash_table_lookup (search->listings, folder);
  g_autoptr (GPtrArray) entries = NULL;

  if (listing)
    return listing;

  listing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  entries = sm_file_list (folder, NULL);
  for (guint i = 0; entries && i < entries->len; i++)
    {
      const gchar      *name = g_file_info_get_name (entries->pdata[i]);
      g_autofree gchar *key = sm_file_name_key (g_file_info_get_display_name (entries->pdata[i]));
      const gchar      *rival = g_hash_table_lookup (listing, key);

      /* The order of a listing must not decide between names that differ in case. */
      if (! rival || strcmp (name, rival) < 0)
        g_hash_table_insert (listing, g_steal_pointer (&key), g_strdup (name));
    }
  g_hash_table_insert (search->listings, g_object_ref (folder), listing);

  return listing;
}

/* The entry of @folder with that @name in any letter case, or NULL. */
static GFile *
find_entry (SmSearch *search, GFile *folder, const gchar *name)
{
  g_autofree gchar *key = sm_file_name_key (name);
  const gchar      *listed = g_hash_table_lookup (list_folder (search, folder), key);
  g_autoptr (GFile) exact = listed ? sm_file_get_child (folder, name) : NULL;

  if (! listed || g_file_query_exists (exact, NULL))
    return g_steal_pointer (&exact);

  return g_file_get_child (folder, listed);
}

/* Adds the folder that @count @names lead to from @start, if there is one. */
static void
add_folder (SmSearch           *search,
            GPtrArray          *folders,
            GFile              *start,
            const gchar *const *names,
            guint               count)
{
  GFile *at = g_object_ref (start);

  for (guint i = 0; at && i < count; i++)
    {
      g_autoptr (GFile) above = at;

      at = find_entry (search, above, names[i]);
    }

  if (at)
    g_ptr_array_add (folders, at);
}

/* The folders in which to look, the likeliest first. @names are the folders that the path names. */
static GPtrArray *
list_places (SmSearch           *search,
             GFile              *stated,
             const gchar *const *names,
             guint               count,
             gboolean            is_texture)
{
  GPtrArray        *folders = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFile) at = g_object_ref (search->folder);

  if (g_file_has_parent (stated, NULL))
    g_ptr_array_add (folders, g_file_get_parent (stated));

  for (gint climb = 0; at && climb <= (is_texture ? MAX_CLIMB : 0); climb++)
    {
      g_autoptr (GFile) here = at;

      for (guint depth = MIN (count, MAX_DEPTH); depth > 0; depth--)
        add_folder (search, folders, here, names + count - depth, depth);
      if (climb == 0)
        {
          g_ptr_array_add (folders, g_object_ref (here));
          add_folder (search, folders, here, (const gchar *[]) { search->media_folder }, 1);
        }
      for (gsize i = 0; i < G_N_ELEMENTS (texture_folders); i++)
        add_folder (search, folders, here, &texture_folders[i], 1);

      at = g_file_get_parent (here);
    }

  if (is_texture && g_file_has_parent (search->folder, NULL))
    g_ptr_array_add (folders, g_file_get_parent (search->folder));

  return folders;
}

static gboolean
is_file (GFile *file)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
}

static GFile *
find_file (SmSearch *search, const GPtrArray *folders, const gchar *name)
{
  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (GFile) file = find_entry (search, folders->pdata[i], name);

      if (file && is_file (file))
        return g_steal_pointer (&file);
    }

  return NULL;
}

static GFile *
find_converted (SmSearch *search, const GPtrArray *folders, const gchar *name)
{
  const gchar      *dot = strrchr (name, '.');
  g_autofree gchar *stem = g_strndup (name, dot ? (gsize) (dot - name) : strlen (name));
  GFile            *file = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (image_extensions) && ! file; i++)
    {
      g_autofree gchar *other = g_strconcat (stem, ".", image_extensions[i], NULL);

      file = find_file (search, folders, other);
    }

  return file;
}

static gboolean
has_image_extension (const gchar *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (image_extensions); i++)
    if (sm_has_extension (name, image_extensions[i]))
      return TRUE;

  return FALSE;
}

GFile *
sm_search_find (SmSearch *search, const gchar *path, gboolean is_texture)
{
  g_autofree gchar     *tidy = tidy_path (path);
  g_autofree gchar     *valid = g_utf8_make_valid (tidy, -1);
  g_auto (GStrv)        names = g_strsplit (valid, "/", -1);
  g_autoptr (GFile)     stated = g_file_resolve_relative_path (search->folder, tidy);
  g_autoptr (GPtrArray) folders = NULL;
  guint                 count = g_strv_length (names);
  const gchar          *name = count > 0 ? names[count - 1] : "";
  gboolean              is_usable = ! is_texture || has_image_extension (name);
  GFile                *found = NULL;

  if (! *name || (is_usable && is_file (stated)))
    return g_steal_pointer (&stated);

  folders = list_places (search, stated, (const gchar *const *) names, count - 1, is_texture);
  if (is_usable)
    found = find_file (search, folders, name);
  if (! found && is_texture)
    found = find_converted (search, folders, name);
  if (! found && ! is_file (stated))
    found = find_file (search, folders, name);

  return found ? found : g_steal_pointer (&stated);
}
