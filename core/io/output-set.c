/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/output-set.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/backup.h"
#include "core/io/exr.h"
#include "core/io/manifest.h"
#include "core/io/marks.h"
#include "core/io/png.h"

/* A set keeps its number after this many sets before it have been deleted. Each costs one look for
 * a file. */
#define MAX_DELETED_SETS 32

typedef struct
{
  SmDraft *draft;
  SmDigest digest;
} Added;

struct _SmOutputSet
{
  GFile      *folder;
  gchar      *name;
  gchar      *note_ending;
  gchar      *source;
  gboolean    name_is_typed;
  SmReport   *outcome;
  GHashTable *endings;  /* those that were found to be free */
  SmManifest *manifest; /* of what the folder holds */

  GMutex      mutex; /* guards the rest */
  gchar      *note;
  GHashTable *added; /* by the file's name */
};

static void
free_added (gpointer data)
{
  Added *added = data;

  sm_draft_free (added->draft);
  g_free (added);
}

const gchar *
sm_output_set_get_name (const SmOutputSet *set)
{
  return set->name;
}

GFile *
sm_output_set_get_file (const SmOutputSet *set, const gchar *ending)
{
  g_autofree gchar *name = g_strconcat (set->name, ending, NULL);

  return sm_file_get_child (set->folder, name);
}

static gboolean
is_foreign (const SmOutputSet *set, const gchar *name)
{
  g_autoptr (GFile) file = sm_file_get_child (set->folder, name);

  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) !=
             G_FILE_TYPE_UNKNOWN &&
         ! sm_manifest_vouches (set->manifest, name);
}

/* The name of a file that stands in the set's way, or NULL. */
static gchar *
find_obstacle (const SmOutputSet *set, const SmOutputPlan *plan)
{
  for (guint i = 0; i <= plan->endings->len; i++)
    {
      g_autofree gchar *name = g_strconcat (
          set->name, i < plan->endings->len ? plan->endings->pdata[i] : plan->note, NULL);

      if (is_foreign (set, name))
        return g_steal_pointer (&name);
    }

  return NULL;
}

static void
try_name (SmOutputSet *set, const gchar *stem, gint number)
{
  g_autoptr (GFile) note = NULL;

  g_free (set->name);
  set->name = number > 1 ? g_strdup_printf ("%s_%d", stem, number) : g_strdup (stem);
  note = sm_output_set_get_file (set, set->note_ending);
  g_clear_pointer (&set->manifest, sm_manifest_free);
  set->manifest = sm_manifest_load (note);
}

static gboolean
is_of_another_source (const SmOutputSet *set)
{
  const gchar *listed = sm_manifest_get_source (set->manifest);

  return listed && ! sm_marks_overlap (listed, set->source);
}

/* Of @stem, "@stem_2" and so on, settles on the one that this source has, or else the first that no
 * other has. Returns its number. */
static gint
find_own_number (SmOutputSet *set, const gchar *stem)
{
  gint vacant = 0;

  for (gint number = 1; ! vacant || number <= vacant + MAX_DELETED_SETS; number++)
    {
      try_name (set, stem, number);
      if (set->name_is_typed ||
          sm_marks_overlap (sm_manifest_get_source (set->manifest), set->source))
        return number;
      if (! vacant && ! is_of_another_source (set))
        vacant = number;
    }

  try_name (set, stem, vacant);

  return vacant;
}

/* "con" is a good start for "con_map.png", but not for "con.glb". */
static gchar *
avoid_reserved_names (const SmOutputPlan *plan)
{
  for (guint i = 0; i < plan->endings->len; i++)
    {
      g_autofree gchar *name = g_strconcat (plan->name, plan->endings->pdata[i], NULL);

      if (sm_file_name_is_reserved (name))
        return sm_file_name_make_usable (plan->name);
    }

  return g_strdup (plan->name);
}

static void
choose_name (SmOutputSet *set, const SmOutputPlan *plan)
{
  g_autofree gchar *wanted = avoid_reserved_names (plan);
  g_autofree gchar *stem = g_strdup (wanted);
  g_autofree gchar *first_obstacle = NULL;
  gint              number;

  for (;;)
    {
      g_autofree gchar *obstacle = NULL;

      number = find_own_number (set, stem);
      obstacle = find_obstacle (set, plan);
      if (! obstacle && ! (plan->is_taken && plan->is_taken (set->name, plan->data)))
        break;

      if (! first_obstacle)
        first_obstacle = g_steal_pointer (&obstacle);
      g_free (stem);
      stem = g_strconcat (set->name, plan->suffix, NULL);

      /* Nobody typed the longer name. */
      set->name_is_typed = FALSE;
    }

  if (first_obstacle)
    sm_report_note (set->outcome,
                    _ ("“%s” is yours, or was changed since Skinmap wrote it. It was kept, and the "
                       "new files are called “%s”."),
                    first_obstacle, set->name);
  else if (! g_str_equal (stem, wanted))
    sm_report_note (
        set->outcome,
        _ ("The folder holds files of yours called “%s”, so the new ones are called “%s”."), wanted,
        set->name);
  else if (number > 1)
    sm_report_note (set->outcome,
                    _ ("“%s” was taken by another model or map, so the new files are called “%s”."),
                    wanted, set->name);
  else if (! g_str_equal (wanted, plan->name))
    sm_report_note (set->outcome, _ ("Windows does not allow the name “%s”, so “%s” is used."),
                    plan->name, wanted);
}

/* One model may have sets that the user calls "hero" and "hero_2". The first must not take the
 * second for its own under a number. */
static gchar *
bind_source (const SmOutputPlan *plan)
{
  GString          *source = g_string_new (NULL);
  g_autofree gchar *key = sm_file_name_key (plan->name);

  sm_marks_add_named (source, plan->source, key);

  return g_string_free (source, source->len == 0);
}

SmOutputSet *
sm_output_set_new (const SmOutputPlan *plan, SmReport *report, GError **error)
{
  SmOutputSet *set;

  if (! sm_file_make_folder (plan->folder, error))
    return NULL;

  set = g_new0 (SmOutputSet, 1);
  set->folder = g_object_ref (plan->folder);
  set->note_ending = g_strdup (plan->note);
  set->source = bind_source (plan);
  set->name_is_typed = plan->name_is_typed;
  set->outcome = report;
  set->endings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  set->added = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_added);
  g_mutex_init (&set->mutex);

  for (guint i = 0; i < plan->endings->len; i++)
    g_hash_table_add (set->endings, g_strdup (plan->endings->pdata[i]));
  choose_name (set, plan);

  return set;
}

void
sm_output_set_free (SmOutputSet *set)
{
  g_hash_table_unref (set->added);
  g_hash_table_unref (set->endings);
  sm_manifest_free (set->manifest);
  g_mutex_clear (&set->mutex);
  g_object_unref (set->folder);
  g_free (set->note_ending);
  g_free (set->source);
  g_free (set->note);
  g_free (set->name);
  g_free (set);
}

SmDraft *
sm_output_set_begin (SmOutputSet *set, const gchar *ending, GError **error)
{
  g_autoptr (GFile) file = sm_output_set_get_file (set, ending);

  g_assert (g_hash_table_contains (set->endings, ending) &&
            ! g_str_equal (ending, set->note_ending));

  return sm_draft_new (file, error);
}

gboolean
sm_output_set_add (SmOutputSet *set, SmDraft *draft, GError **error)
{
  Added *added = g_new0 (Added, 1);

  added->draft = draft;
  if (! sm_draft_close (draft, error) ||
      ! sm_digest_file (sm_draft_get_file (draft), FALSE, &added->digest, error))
    {
      free_added (added);
      return FALSE;
    }

  g_mutex_lock (&set->mutex);
  g_hash_table_replace (set->added, sm_file_display_name (sm_draft_get_final (draft)), added);
  g_mutex_unlock (&set->mutex);

  return TRUE;
}

gboolean
sm_output_set_write (SmOutputSet  *set,
                     const gchar  *ending,
                     gconstpointer data,
                     gsize         size,
                     GError      **error)
{
  g_autoptr (SmDraft) draft = NULL;

  if (g_str_equal (ending, set->note_ending))
    {
      g_mutex_lock (&set->mutex);
      g_free (set->note);
      set->note = g_utf8_make_valid (data, (gssize) size);
      g_mutex_unlock (&set->mutex);

      return TRUE;
    }

  draft = sm_output_set_begin (set, ending, error);

  return draft && sm_draft_write (draft, data, size, error) &&
         sm_output_set_add (set, g_steal_pointer (&draft), error);
}

gboolean
sm_output_set_write_picture (SmOutputSet    *set,
                             const gchar    *ending,
                             const SmRaster *raster,
                             const gchar    *comment,
                             GError        **error)
{
  g_autoptr (SmDraft) draft = sm_output_set_begin (set, ending, error);

  return draft &&
         (sm_has_extension (ending, "exr")
              ? sm_exr_write_header (draft, raster->width, raster->height, error) &&
                    sm_exr_write_rows (draft, 0, raster, error)
              : sm_png_write (draft, raster, comment, error)) &&
         sm_output_set_add (set, g_steal_pointer (&draft), error);
}

/* Of the files listed earlier, returns those that will stay and are still ours. The list forgets
 * those that will stay and are not. */
static GPtrArray *
find_leftovers (SmOutputSet *set)
{
  g_autoptr (GHashTable) replaced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray)  listed = sm_manifest_list (set->manifest);
  GPtrArray             *leftovers = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter         iter;
  gpointer               name;

  for (g_hash_table_iter_init (&iter, set->added); g_hash_table_iter_next (&iter, &name, NULL);)
    g_hash_table_add (replaced, sm_file_name_key (name));

  for (guint i = 0; i < listed->len; i++)
    {
      g_autofree gchar *key = sm_file_name_key (listed->pdata[i]);

      if (g_hash_table_contains (replaced, key))
        continue;

      if (sm_manifest_vouches (set->manifest, listed->pdata[i]))
        g_ptr_array_add (leftovers, g_strdup (listed->pdata[i]));
      else
        sm_manifest_set (set->manifest, listed->pdata[i], NULL);
    }

  return leftovers;
}

/* The note as it will be once every file has its name. */
static SmDraft *
draft_note (const SmOutputSet *set, GFile *file, GError **error)
{
  g_autoptr (SmManifest) manifest = sm_manifest_copy (set->manifest);
  g_autoptr (SmDraft)    draft = sm_draft_new (file, error);
  g_autofree gchar      *note = NULL;
  GHashTableIter         iter;
  gpointer               name, added;

  for (g_hash_table_iter_init (&iter, set->added); g_hash_table_iter_next (&iter, &name, &added);)
    sm_manifest_set (manifest, name, &((Added *) added)->digest);
  note = sm_manifest_to_note (manifest, set->note ? set->note : "", set->source);

  return draft && sm_draft_write (draft, note, strlen (note), error) &&
                 sm_draft_close (draft, error)
             ? g_steal_pointer (&draft)
             : NULL;
}

static gboolean
commit_added (SmOutputSet *set, GError **error)
{
  GHashTableIter iter;
  gpointer       name, added;

  for (g_hash_table_iter_init (&iter, set->added); g_hash_table_iter_next (&iter, &name, &added);)
    {
      if (! sm_draft_commit (((Added *) added)->draft, error))
        return FALSE;

      sm_manifest_set (set->manifest, name, &((Added *) added)->digest);
    }

  return TRUE;
}

/* The names that files have already, in order. They are the manifest's. */
static GPtrArray *
find_replaced (const SmOutputSet *set, GPtrArray *leftovers)
{
  GPtrArray *names = sm_manifest_list (set->manifest);

  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (GFile) file = sm_file_get_child (set->folder, names->pdata[i]);

      if (! g_file_query_exists (file, NULL) ||
          g_ptr_array_find_with_equal_func (leftovers, names->pdata[i], g_str_equal, NULL))
        g_ptr_array_remove_index (names, i--);
    }

  return names;
}

/* A list of version 1 names no source. Its set is most likely this one's, but may be another's. */
static gboolean
back_up_if_unknown (const SmOutputSet *set, const GPtrArray *replaced, GError **error)
{
  if (set->name_is_typed || ! set->source || sm_manifest_get_source (set->manifest))
    return TRUE;

  for (guint i = 0; i < replaced->len; i++)
    {
      g_autoptr (GFile) file = sm_file_get_child (set->folder, replaced->pdata[i]);
      g_autoptr (GFile) copy = sm_file_back_up (file, error);
      g_autoptr (GFile) folder = copy ? g_file_get_parent (copy) : NULL;
      g_autofree gchar *place = folder ? g_file_get_parse_name (folder) : NULL;

      if (! copy)
        return FALSE;

      sm_report_note (set->outcome,
                      _ ("The earlier files called “%s” do not say what they were made from. "
                         "Copies are in “%s”."),
                      set->name, place);
    }

  return TRUE;
}

gboolean
sm_output_set_commit (SmOutputSet *set, SmReport *report, GError **error)
{
  g_autoptr (GPtrArray) leftovers = find_leftovers (set);
  g_autoptr (GFile)     file = sm_output_set_get_file (set, set->note_ending);
  g_autoptr (SmDraft)   note = draft_note (set, file, error);
  g_autoptr (GPtrArray) replaced = find_replaced (set, leftovers);
  g_autofree gchar     *names = replaced->len > 0 ? sm_join_names (replaced) : NULL;

  if (! note || ! back_up_if_unknown (set, replaced, error))
    return FALSE;

  /* Windows cannot replace a file that a game has open. The next try must know the others. */
  if (! commit_added (set, error))
    {
      g_autofree gchar *so_far =
          sm_manifest_to_note (set->manifest, set->note ? set->note : "", set->source);

      sm_file_replace (file, so_far, strlen (so_far), NULL);
      return FALSE;
    }

  if (names)
    sm_report_note (report, _ ("Replaced: %s."), names);
  if (names && is_of_another_source (set))
    sm_report_note (set->outcome,
                    _ ("The files called “%s” were from another model or map, and were replaced."),
                    set->name);

  for (guint i = 0; i < leftovers->len; i++)
    sm_report_warn (
        report,
        _ ("“%s” is left from an earlier bake or export and may not fit this one. Delete it."),
        (const gchar *) leftovers->pdata[i]);

  return sm_draft_commit (note, error);
}
