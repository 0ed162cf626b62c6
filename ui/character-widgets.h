/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pieces of the Character dialog. Each works on an editor, which must outlive it. */

#pragma once

#include "ui/canvas.h"
#include "ui/character-form.h"
#include "ui/transport.h"

/* character-view.c: plays the selected clip as it will be after OK. */
GtkWidget *sm_character_view_new (SmEditor *editor);

/* character-timing.c: the selected clip's poses along its length, and how long each shows. */
GtkWidget *sm_character_timing_new (SmEditor *editor, SmTransport *transport);

/* character-basics.c: the source, the name, and a model's size and camera. A file that is dropped
 * on
 * @window becomes the source. */
GtkWidget *sm_character_basics_new (SmEditor *editor, GtkWidget *window);

/* character-reload.c: a bar that shows once it finds that stored files have changed on disk. */
GtkWidget *sm_character_reload_bar_new (SmEditor *editor);

/* character-offers.c: the clips that the files have, to be ticked. */
GtkWidget *sm_character_offers_new (SmEditor *editor);
gchar     *sm_describe_offer (const gchar *name, const gchar *file);

/* character-events.c: shows the selected clip's frames, on which a click sets an event. It is
 * hidden while the preview mode is SM_PREVIEW_PLAIN. */
GtkWidget *sm_character_events_new (SmEditor *editor, SmTransport *transport);

/* character-events.c: selects a clip while the list of clips is out of sight. It is hidden alike.
 */
GtkWidget *sm_character_clip_chooser_new (SmEditor *editor);

/* character-events.c: makes @names the rows of @list that follow its @first rows. Rows that are
 * already right are kept, since emptying a list makes it lose the keyboard focus and close its
 * menu. */
void sm_list_show_events (GtkComboBoxText *list, gint first, const GPtrArray *names);

/* The pages */
GtkWidget *sm_character_clips_new (SmEditor *editor);
GtkWidget *sm_character_parts_new (SmEditor *editor);
GtkWidget *sm_character_props_new (SmEditor *editor);
GtkWidget *sm_character_bones_new (SmEditor *editor);
GtkWidget *sm_character_look_new (SmEditor *editor);
GtkWidget *sm_character_game_new (SmEditor *editor);
GtkWidget *sm_character_rare_settings_new (SmEditor *editor);

/* character-clip-list.c: returns a vertical box with the list of clips. A @button, if given, is
 * added to the buttons above the list. */
GtkWidget *sm_character_clip_list_new (SmEditor *editor, GtkWidget *button);

/* How many frames a @clip of a recipe asks for; 0 if it does not say yet. */
gint sm_count_wanted_frames (JsonObject *clip);

/* Appends a row that renames the selected clip. */
void sm_form_add_clip_name (GtkWidget *form, SmEditor *editor);

/* Takes out the clip of this @name, and selects its neighbor. */
void sm_editor_remove_clip (SmEditor *editor, const gchar *name);

/* character-game.c: puts the selected socket on a @texel, and ends the picking. */
void sm_editor_place_socket (SmEditor *editor, const gint texel[2]);

/* character-region.c: makes @canvas serve the mode SM_PREVIEW_SKIN. */
void sm_canvas_pick_regions (SmCanvas *canvas, SmEditor *editor);
