/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An output set is a group of files that belong together and share the start of their names, such
 * as a bake or an export.
 *
 * All files are complete before any gets its final name. The set's note ends with a list of their
 * checksums, by which a later run recognizes its own files. No other file is ever replaced: if one
 * of the names is taken, the whole set gets another name. It also gets another name if the existing
 * files were made from a different source. */

#pragma once

#include "core/base/raster.h"
#include "core/base/report.h"
#include "core/io/draft.h"

typedef struct
{
  GFile       *folder;  /* made if need be */
  const gchar *name;    /* in UTF-8, and fit to start a file's name */
  const gchar *suffix;  /* such as "_baked": added to @name until that is free */
  const gchar *note;    /* the ending of the text file that holds the list */
  GPtrArray   *endings; /* of strings: all that may be written, besides the note */

  const gchar *source; /* see marks.h; may be NULL */

  /* The user typed the name, and so may replace a set that was made from another source. */
  gboolean name_is_typed;

  /* Further reasons to pass over a name; may be NULL. */
  gboolean (*is_taken) (const gchar *name, gconstpointer data);
  gconstpointer data;
} SmOutputPlan;

typedef struct _SmOutputSet SmOutputSet;

/* Chooses the set's name. @report must outlive the set. It is told if the name is not the one that
 * was asked for, and later if files from another or an unknown source were replaced. */
SmOutputSet *sm_output_set_new (const SmOutputPlan *plan, SmReport *report, GError **error);

/* Deletes whatever was not committed. */
void sm_output_set_free (SmOutputSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmOutputSet, sm_output_set_free)

const gchar *sm_output_set_get_name (const SmOutputSet *set);

/* Where the file with @ending will be; a new reference. */
GFile *sm_output_set_get_file (const SmOutputSet *set, const gchar *ending);

/* Any thread may call the next five. An @ending must be one of the plan's. */

/* The caller fills the draft, and then adds it or frees it. */
SmDraft *sm_output_set_begin (SmOutputSet *set, const gchar *ending, GError **error);

/* Takes @draft, even on failure. */
gboolean sm_output_set_add (SmOutputSet *set, SmDraft *draft, GError **error);

/* Begins, fills and adds. This is the only way to give the note its text. */
gboolean sm_output_set_write (SmOutputSet  *set,
                              const gchar  *ending,
                              gconstpointer data,
                              gsize         size,
                              GError      **error);

/* The same for a picture: EXR if @ending says so, and otherwise PNG. @comment may be NULL. */
gboolean sm_output_set_write_picture (SmOutputSet    *set,
                                      const gchar    *ending,
                                      const SmRaster *raster,
                                      const gchar    *comment,
                                      GError        **error);

/* Gives the files their names, notes those that it replaced, and warns of those that an earlier run
 * wrote and this one did not. */
gboolean sm_output_set_commit (SmOutputSet *set, SmReport *report, GError **error);
