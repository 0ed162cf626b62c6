/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/drawn/folder.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/aseprite.h"
#include "core/drawn/grid-guess.h"
#include "core/io/file.h"
#include "core/io/listing.h"
#include "core/io/png.h"

#define MAX_FILE_SIZE (256 << 20)

/* Folders for the clips, and in those for the directions. */
#define MAX_DEPTH 2

/* A picture that is this many times as wide as it is high may be a strip, whatever its name. */
#define STRIP_SHAPE 2

#define SEPARATORS "-_ ."

/* A name's last number, and any word behind that. */
#define NUMBERED   "^(.*?)[-_ .(]*(?:frame)?[-_ .]*(\\d{1,9})\\)?((?:[-_ .]\\D*)?)$"
#define GAME_MAKER "^(.*)_strip([1-9]\\d{0,3})$"

typedef struct
{
  SmDrawings       *all;
  SmDrawingsFunc    read;
  gpointer          data;
  SmReport         *report;
  const SmProgress *progress;
} Reading;

typedef struct
{
  GFile *file;
  gchar *stem;
  gchar *family; /* the stem without its number, or NULL if it has none */
  gint   number;
} Entry;

static gboolean
is_picture_name (const gchar *name)
{
  return sm_has_image_extension (name) || sm_is_aseprite_name (name);
}

gboolean
sm_source_is_drawn (GFile *source)
{
  g_autofree gchar *name = sm_file_display_name (source);

  return is_picture_name (name) ||
         g_file_query_file_type (source, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY;
}

static SmDrawings *
read_aseprite (GFile *file, const gchar *name, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, NULL, error);
  g_autoptr (GBytes) bytes = NULL;

  if (info && g_file_info_get_size (info) > MAX_FILE_SIZE)
    sm_fail (error, SM_ERROR_LIMIT, _ ("“%s” is larger than the limit of %d MiB. Split it up."),
             name, MAX_FILE_SIZE >> 20);
  else if (info)
    bytes = g_file_load_bytes (file, NULL, NULL, error);

  return bytes ? sm_aseprite_read (name, bytes, error) : NULL;
}

static SmDrawings *
read_file (const Reading *reading, GFile *file, GError **error)
{
  g_autofree gchar       *name = sm_file_display_name (file);
  g_autoptr (SmPngReader) png = sm_png_detect (file) ? sm_png_reader_new (file, NULL) : NULL;
  const SmPngInfo        *info = png ? sm_png_reader_info (png) : NULL;
  g_autoptr (SmDrawings)  drawings = sm_drawings_new (name);
  g_autoptr (SmRaster)    pixels = NULL;

  if (sm_is_aseprite_name (name))
    return read_aseprite (file, name, error);
  if (info && ! sm_drawings_check_room (drawings, info->width, info->height, 1, error))
    return NULL;
  if (! info || info->depth != SM_DEPTH_U8)
    return reading->read (file, reading->data, error);

  /* Games show a PNG's stored values, whatever its color chunks say. */
  pixels = sm_png_reader_load (png, error);

  return pixels && sm_drawings_add (drawings, pixels, (SmDrawnPicture) { 0 }, error)
             ? g_steal_pointer (&drawings)
             : NULL;
}

/* GameMaker's names end in the number of frames. Returns the name without that. */
static gchar *
take_frame_count (SmDrawings *drawings, const gchar *stem)
{
  g_auto (GStrv)  parts = g_regex_split_simple (GAME_MAKER, stem, G_REGEX_CASELESS, 0);
  SmDrawnPicture *picture = sm_drawings_picture (drawings, 0);
  gint            count = g_strv_length (parts) > 2 ? g_ascii_strtoll (parts[2], NULL, 10) : 0;

  if (count == 0 || drawings->pictures->len > 1 || picture->place.width % count != 0)
    return g_strdup (stem);

  picture->frame[0] = picture->place.width / count;
  picture->frame[1] = picture->place.height;

  return g_strdup (parts[1]);
}

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_object_unref (entry->file);
  g_free (entry->stem);
  g_free (entry->family);
}

static gint
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;
  gint         order = strcmp (first->family ? first->family : first->stem,
                       second->family ? second->family : second->stem);

  order = order ? order : (first->family != NULL) - (second->family != NULL);
  order = order ? order : first->number - second->number;

  return order ? order : strcmp (first->stem, second->stem);
}

static Entry
make_entry (GFile *file, gboolean is_folder)
{
  Entry entry = { file, is_folder ? sm_file_display_name (file) : sm_file_display_stem (file) };
  g_auto (GStrv) parts = g_regex_split_simple (NUMBERED, entry.stem, G_REGEX_CASELESS, 0);

  if (! is_folder && g_strv_length (parts) > 2 &&
      ! g_regex_match_simple (GAME_MAKER, entry.stem, G_REGEX_CASELESS, 0))
    {
      entry.family = g_strconcat (parts[1], parts[3], NULL);
      entry.number = g_ascii_strtoll (parts[2], NULL, 10);
    }

  return entry;
}

static gboolean
is_strip (const SmDrawings *drawings)
{
  const SmRaster *pixels = drawings->pixels->pdata[0];
  SmGrid          grid = SM_GRID_UNKNOWN;

  return pixels->width >= STRIP_SHAPE * pixels->height &&
         sm_guess_grid (pixels, sm_guess_background (pixels), &grid) &&
         sm_grid_count_along (&grid, 0, pixels->width) > 1;
}

static gchar *
join_names (const gchar *outer, const gchar *inner)
{
  return *inner && *outer && ! g_str_has_prefix (inner, outer) ? g_strjoin ("_", outer, inner, NULL)
                                                               : g_strdup (*inner ? inner : outer);
}

/* Adds the @count files of one family, or one file. They are frames, unless they prove to be strips
 * such as "attack1" and "attack2". */
static gboolean
add_files (const Reading *reading,
           const Entry   *entries,
           guint          count,
           const gchar   *prefix,
           GError       **error)
{
  gint              first = reading->all->pictures->len;
  gboolean          are_frames = count > 1;
  g_autofree gchar *family = are_frames ? join_names (prefix, entries->family) : NULL;

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (SmDrawings) one = sm_progress_step (reading->progress, 0, error)
                                       ? read_file (reading, entries[i].file, error)
                                       : NULL;
      g_autofree gchar      *stem = one ? take_frame_count (one, entries[i].stem) : NULL;
      g_autofree gchar      *name = one ? join_names (prefix, stem) : NULL;

      if (! one)
        return FALSE;

      are_frames &= i > 0 || (one->pictures->len == 1 && ! is_strip (one));
      if (are_frames ? ! sm_drawings_add (reading->all, one->pixels->pdata[0],
                                          (SmDrawnPicture) { .is_frame = TRUE }, error)
                     : ! sm_drawings_add_all (reading->all, one, name, error))
        return FALSE;
    }

  if (are_frames)
    sm_drawings_add_run (reading->all, family, first, reading->all->pictures->len - 1);

  return TRUE;
}

static gboolean
list_entries (const Reading *reading, GFile *folder, GArray *files, GArray *folders, GError **error)
{
  g_autoptr (GPtrArray) infos = sm_file_list (folder, error);

  for (guint i = 0; infos && i < infos->len; i++)
    {
      const gchar *name = g_file_info_get_name (infos->pdata[i]);
      gboolean     is_folder = g_file_info_get_file_type (infos->pdata[i]) == G_FILE_TYPE_DIRECTORY;

      /* Archives from macOS bring files and a folder of their own. */
      if (name[0] == '.' || g_str_equal (name, "__MACOSX"))
        continue;

      if (is_folder ? folders != NULL : is_picture_name (name))
        g_array_append_vals (is_folder ? folders : files,
                             (Entry[]) { make_entry (g_file_get_child (folder, name), is_folder) },
                             1);
      else
        sm_report_note (reading->report, _ ("“%s” is not an image, and was skipped."),
                        g_file_info_get_display_name (infos->pdata[i]));
    }

  return infos != NULL;
}

static gboolean
add_folder (const Reading *reading, GFile *folder, const gchar *prefix, gint depth, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) folders = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (files, clear_entry);
  g_array_set_clear_func (folders, clear_entry);
  if (! list_entries (reading, folder, files, depth < MAX_DEPTH ? folders : NULL, error) ||
      ! sm_drawings_check_room (reading->all, 1, 1, files->len, error))
    return FALSE;

  g_array_sort (files, compare_entries);
  g_array_sort (folders, compare_entries);
  for (guint i = 0, end = 1; i < files->len; i = end++)
    {
      Entry *entry = &g_array_index (files, Entry, i);

      while (entry->family && end < files->len &&
             g_strcmp0 (entry->family, g_array_index (files, Entry, end).family) == 0)
        end++;

      /* The frames that fill a clip's own folder are named by that. */
      if (*prefix && end - i == files->len && end > 1)
        entry->family[0] = '\0';
      if (! add_files (reading, entry, end - i, prefix, error))
        return FALSE;
    }

  for (guint i = 0; i < folders->len; i++)
    {
      const Entry      *entry = &g_array_index (folders, Entry, i);
      g_autofree gchar *name = join_names (prefix, entry->stem);

      if (! add_folder (reading, entry->file, name, depth + 1, error))
        return FALSE;
    }

  return TRUE;
}

/* How many bytes all the runs' names share at their start or their end, up to a separator. */
static gsize
count_shared (const SmDrawings *all, gboolean at_end)
{
  const gchar *first = sm_drawings_run (all, 0)->name;
  gsize        shared = 0;

  for (gsize count = 1; count < strlen (first); count++)
    {
      gchar letter = first[at_end ? strlen (first) - count : count - 1];

      for (guint i = 1; i < all->runs->len; i++)
        {
          const gchar *name = sm_drawings_run (all, i)->name;

          if (count >= strlen (name) || name[at_end ? strlen (name) - count : count - 1] != letter)
            return shared;
        }
      shared = strchr (SEPARATORS, letter) ? count : shared;
    }

  return shared;
}

/* "hero_idle" and "hero_walk" become "idle" and "walk". "walk_left" and "walk_right" stay, since
 * what is left of those is no name for a clip. */
static void
shorten_names (SmDrawings *all)
{
  for (gint at_end = 0; at_end < 2 && all->runs->len > 1; at_end++)
    {
      gsize shared = count_shared (all, at_end);

      if (g_regex_match_simple (
              "^(up|down|left|right|front|back|side|north|south|east|west|[nsew]{1,2}|\\d+)$",
              sm_drawings_run (all, 0)->name + (at_end ? 0 : shared), G_REGEX_CASELESS, 0))
        continue;

      for (guint i = 0; i < all->runs->len; i++)
        {
          gchar *name = sm_drawings_run (all, i)->name;

          if (at_end)
            name[strlen (name) - shared] = '\0';
          else
            memmove (name, name + shared, strlen (name) - shared + 1);
        }
    }
}

SmDrawings *
sm_drawings_read (GFile            *source,
                  SmDrawingsFunc    read,
                  gpointer          data,
                  SmReport         *report,
                  const SmProgress *progress,
                  GError          **error)
{
  g_autofree gchar      *name = sm_file_display_name (source);
  g_autofree gchar      *stem = sm_file_display_stem (source);
  g_autoptr (SmDrawings) all = sm_drawings_new (name);
  GFileType              type = g_file_query_file_type (source, G_FILE_QUERY_INFO_NONE, NULL);
  Reading                reading = { all, read, data, report, progress };

  if (type == G_FILE_TYPE_REGULAR)
    {
      SmDrawings *one = read_file (&reading, source, error);

      if (one)
        g_free (take_frame_count (one, stem));
      return one;
    }

  if (type != G_FILE_TYPE_DIRECTORY)
    sm_fail (error, SM_ERROR_INPUT, _ ("There is no file or folder “%s”. Check the path."), name);
  if (type != G_FILE_TYPE_DIRECTORY || ! add_folder (&reading, source, "", 0, error))
    return NULL;

  if (all->pictures->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The folder “%s” holds no drawings. Choose one with strips or numbered frames, "
                  "or a model’s own file."),
               name);
      return NULL;
    }

  shorten_names (all);

  return g_steal_pointer (&all);
}
