/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frame and the rows that all dialogs share. Widgets follow the config both ways. */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "core/base/option.h"
#include "core/base/report.h"

#define SM_DIALOG_SPACING 6

/* Which layers a picker lists, besides the one that is chosen. */
typedef gboolean (*SmLayerFilter) (GimpDrawable *layer, const gchar *argument);

typedef struct
{
  GtkWidget           *window; /* a GimpDialog */
  GimpProcedureConfig *config;
  const SmOptionGroup *groups;
  SmLayerFilter        filter;
  GtkWidget           *content; /* a vertical box */
  GtkSizeGroup *labels; /* lines up the forms that are made next; clear it to start a column */

  /* Private */
  GtkWidget     *status_icon;
  GtkWidget     *status_label;
  GtkWidget     *details_button;
  GtkTextBuffer *details;
  gboolean       ready;
  gboolean       holding_ok;
  gboolean       ok_held; /* whether OK was pressed meanwhile */
  guint          repeating;
  void (*check) (gpointer data);
  gpointer check_data;
  void (*prepare_ok) (gpointer data);
  gpointer ok_data;
  guint    check_timeout;
} SmDialog;

/* OK is enabled while every required input is chosen, unless the status line has disabled it since
 * the last change. */
SmDialog *
sm_dialog_new (GimpProcedureConfig *config, const SmOptionGroup *groups, SmLayerFilter filter);

/* A window that stays open beside the canvas. It has no button but Help. */
SmDialog *sm_dialog_new_modeless (GimpProcedureConfig *config,
                                  const SmOptionGroup *groups,
                                  SmLayerFilter        filter);

/* A dialog that edits none of the arguments, and so has no buttons to reset or save them. Each
 * press of OK first calls @prepare_ok, which may delay the press with sm_dialog_hold_ok(). */
SmDialog *sm_dialog_new_unbound (GimpProcedureConfig *config,
                                 void (*prepare_ok) (gpointer data),
                                 gpointer data);

/* Adds a button beside Help. @clicked gets @data as its first argument. */
GtkWidget *
sm_dialog_add_button (SmDialog *dialog, const gchar *text, GCallback clicked, gpointer data);

void sm_dialog_free (SmDialog *dialog);

/* A box with these children in it. */
GtkWidget *
sm_box_new (GtkOrientation orientation, gint spacing, gpointer child, ...) G_GNUC_NULL_TERMINATED;

/* The @text of both may have a mnemonic. @clicked gets @data as its first argument. */
GtkWidget *sm_label_new (const gchar *text, gpointer control);
GtkWidget *sm_button_new (const gchar *text, GCallback clicked, gpointer data);

/* A grid with a labeled row for each named argument; layers get a picker, files an entry. */
GtkWidget *sm_dialog_form (SmDialog *dialog, const gchar *name, ...) G_GNUC_NULL_TERMINATED;

/* Inserts a row that is not bound to an argument into a grid from sm_dialog_form(). @text has a
 * mnemonic. */
void sm_dialog_insert_row (SmDialog    *dialog,
                           GtkWidget   *form,
                           gint         row,
                           const gchar *text,
                           GtkWidget   *control);

/* Returns a form with the options that refine "style". "style" itself is not in it, since it goes
 * in a row of its own that is not folded away. */
GtkWidget *sm_dialog_style_form (SmDialog *dialog);

GtkWidget *sm_form_with_heading (const gchar *heading, GtkWidget *form);

/* Every lookup option, in two columns with a heading each. */
GtkWidget *sm_dialog_lookup_form (SmDialog *dialog);

/* Whether @config has this option, and not at its default. */
gboolean sm_config_is_set (GObject *config, const SmOption *option);

/* Folds @child away behind "More Options". It starts open if the last run left a lookup or style
 * option set, which would otherwise act unseen. */
GtkWidget *sm_dialog_fold (SmDialog *dialog, GtkWidget *child);

/* Like sm_dialog_fold(), for a dialog that is tall already: it appends the fold, and @child opens
 * beside the rest. */
void sm_dialog_add_side_fold (SmDialog *dialog, GtkWidget *child);

/* The dialog's one status line, which says whether all is well, and what to do if not. Its Details
 * button opens the whole report. */
GtkWidget *sm_dialog_status (SmDialog *dialog);

/* Each sets the status line, and turns OK on or off. The first shows @summary and the first warning
 * of @report, either of which may be NULL; with neither, it says that all is well. */
void sm_dialog_show_report (SmDialog *dialog, const gchar *summary, const SmReport *report);
void sm_dialog_show_error (SmDialog *dialog, const GError *error);

/* Shows a neutral status that says what to do next, or nothing for "". */
void sm_dialog_show_hint (SmDialog *dialog, const gchar *hint, gboolean ready);

/* Call this for work that OK must wait for. OK stays enabled, but a press takes effect only when
 * the status line next enables OK. The press is dropped if the status line disables OK instead. */
void sm_dialog_hold_ok (SmDialog *dialog);

/* The same, with a @hint that says what the work is. */
void sm_dialog_show_busy (SmDialog *dialog, const gchar *hint);

/* Shows a message over the dialog, and waits until it is closed. */
void
sm_dialog_tell (SmDialog *dialog, GtkMessageType type, const gchar *heading, const gchar *text);

/* Appends @widget; it takes spare height if it has vexpand set. */
void sm_dialog_add (SmDialog *dialog, GtkWidget *widget);

/* Returns whether the user pressed OK. */
gboolean sm_dialog_run (SmDialog *dialog);

/* The same, and has @check set the status line: at once, and soon after each change. */
gboolean sm_dialog_run_checking (SmDialog *dialog, void (*check) (gpointer data), gpointer data);
