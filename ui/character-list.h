/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A list of the members of a section of an editor's recipe, such as its clips. Its cursor is the
 * editor's selection. */

#pragma once

#include "ui/character-form.h"

/* Sets up a @cell for a @member of the section. */
typedef void (*SmCellFunc) (GtkCellRenderer *cell, JsonObject *member);

/* Its first column has the members' names under @title. */
GtkTreeView *sm_member_list_new (SmEditor *editor, const gchar *section, const gchar *title);

void sm_member_list_add_column (GtkTreeView     *list,
                                const gchar     *title,
                                GtkCellRenderer *cell,
                                SmCellFunc       func);

/* Selects the member in the row at @path, as "toggled" gives it. */
void sm_member_list_select (GtkTreeView *list, const gchar *path);

/* A small button that shows an @icon. @clicked gets @data as its first argument. */
GtkWidget *
sm_icon_button_new (const gchar *icon, const gchar *tooltip, GCallback clicked, gpointer data);
