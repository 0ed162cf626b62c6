/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Controls that are bound to keys of an editor's recipe. recipe-keys.c gives their kinds and
 * ranges.
 */

#pragma once

#include "core/base/option.h"
#include "ui/character-editor.h"
#include "ui/dialog.h"

typedef struct
{
  const gchar    *key;
  const gchar    *label; /* this and the tooltip are marked with N_() */
  const gchar    *tooltip;
  const SmChoice *choices;
  gdouble         step;  /* of a number; 0 means 1. A step below 1 shows decimals */
  const gchar    *unset; /* marked with N_(): what shows in place of a number's lowest value */

  /* If set, a text key is shown as a choice among names. The function appends each name to @list,
   * as the id of a row. */
  void (*list_names) (GtkComboBoxText *list, const SmAssembly *assembly);
} SmField;

/* An empty grid for rows of a label and a control. */
GtkWidget *sm_form_new (void);

/* Appends a row. @text may have a mnemonic. */
void sm_form_add (GtkWidget *form, const gchar *text, GtkWidget *control);

/* Appends a row for each of the @fields, which end in one with no key. Their keys are those of the
 * selected member of a @section, or of the recipe itself if that is NULL. A list of numbers gets a
 * field for each. Returns @form. */
GtkWidget *
sm_form_add_fields (GtkWidget *form, SmEditor *editor, const gchar *section, const SmField *fields);

/* As sm_label_new(), for a sentence that wraps. */
GtkWidget *sm_hint_new (const gchar *text, gpointer control);

/* A drop-down list that stays narrow, however long its names are. */
GtkWidget *sm_name_list_new (void);

/* Calls @commit with @entry and @data once the user has finished typing in it. */
void sm_entry_on_commit (GtkWidget *entry, GCallback commit, gpointer data);

/* Shows @text in @entry. While the entry has the focus, what the user has typed is kept, unless
 * @text differs from that of the last call. */
void sm_entry_show (GtkWidget *entry, const gchar *text);

/* Commits what is being typed in the window of @widget, before the selection changes under it. */
void sm_finish_typing (GtkWidget *widget);

/* Asks for files, and returns them as a list of GFile. */
GSList *sm_ask_for_files (GtkWidget *parent, const gchar *title);

JsonNode *sm_json_new_string (const gchar *text);
