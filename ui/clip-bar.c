/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/clip-bar.h"

#include <glib/gi18n-lib.h>

#include "ui/dialog.h"

typedef struct
{
  GtkWidget *label;
  GtkWidget *combo;
} Picker;

struct _SmClipBar
{
  GtkBox   parent;
  Picker   clips;
  Picker   directions;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (SmClipBar, sm_clip_bar, GTK_TYPE_BOX)

static guint chosen_signal;

static void
on_changed (SmClipBar *bar)
{
  g_autofree gchar *clip =
      g_strdup (gtk_combo_box_get_active_id (GTK_COMBO_BOX (bar->clips.combo)));
  g_autofree gchar *direction =
      g_strdup (gtk_combo_box_get_active_id (GTK_COMBO_BOX (bar->directions.combo)));

  if (! bar->showing && clip && direction)
    g_signal_emit (bar, chosen_signal, 0, clip, direction);
}

static void
add_picker (SmClipBar *bar, Picker *picker, const gchar *text, gboolean wide)
{
  g_autoptr (GList) cells = NULL;

  picker->combo = gtk_combo_box_text_new ();
  picker->label = sm_label_new (text, picker->combo);
  cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (picker->combo));
  if (wide)
    g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_combo_box_set_popup_fixed_width (GTK_COMBO_BOX (picker->combo), FALSE);

  /* The arrow keys stay the player's. */
  gtk_widget_set_focus_on_click (picker->combo, FALSE);
  gtk_container_add (GTK_CONTAINER (bar), picker->label);
  gtk_box_pack_start (GTK_BOX (bar), picker->combo, wide, TRUE, 0);
  g_signal_connect_swapped (picker->combo, "changed", G_CALLBACK (on_changed), bar);
}

static void
sm_clip_bar_init (SmClipBar *bar)
{
  add_picker (bar, &bar->clips, _ ("Cl_ip"), TRUE);
  add_picker (bar, &bar->directions, _ ("Facin_g"), FALSE);
}

static void
sm_clip_bar_class_init (SmClipBarClass *class)
{
  chosen_signal = g_signal_new ("chosen", SM_TYPE_CLIP_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

GtkWidget *
sm_clip_bar_new (void)
{
  return g_object_new (SM_TYPE_CLIP_BAR, "spacing", SM_DIALOG_SPACING, "no-show-all", TRUE, NULL);
}

static const gchar *
label_direction (const gchar *name)
{
  static const gchar *const labels[][2] = {
    { "s", N_ ("South (front)") },
    { "sw", N_ ("Southwest") },
    { "w", N_ ("West (left)") },
    { "nw", N_ ("Northwest") },
    { "n", N_ ("North (back)") },
    { "ne", N_ ("Northeast") },
    { "e", N_ ("East (right)") },
    { "se", N_ ("Southeast") },
    { SM_ALL_DIRECTIONS, N_ ("All directions") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_str_equal (name, labels[i][0]))
      return _ (labels[i][1]);

  return name;
}

static void
fill (Picker *picker, GStrv names, gboolean directions, gint active, gboolean shown)
{
  g_autofree gchar *listed = g_strjoinv ("\n", names);

  /* The list remembers its names, so that an open one is not filled anew. */
  if (g_strcmp0 (g_object_get_data (G_OBJECT (picker->combo), "listed"), listed) != 0)
    {
      g_object_set_data_full (G_OBJECT (picker->combo), "listed", g_steal_pointer (&listed),
                              g_free);
      gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (picker->combo));
      for (gint i = 0; names[i]; i++)
        gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (picker->combo), names[i],
                                   directions ? label_direction (names[i]) : names[i]);
    }

  gtk_combo_box_set_active (GTK_COMBO_BOX (picker->combo), active);
  gtk_widget_set_visible (picker->label, shown);
  gtk_widget_set_visible (picker->combo, shown);
}

void
sm_clip_bar_show (SmClipBar *bar, const SmRecord *record, const SmPlaylist *playlist)
{
  gint               count = sm_record_count_directions (record);
  g_autofree gchar **clips = g_new0 (gchar *, record->clips->len + 1);
  g_auto (GStrv)     directions = g_new0 (gchar *, count + 2);
  guint              active = 0;

  gtk_widget_set_visible (GTK_WIDGET (bar),
                          playlist->clip && (record->clips->len > 1 || count > 1));
  if (! playlist->clip)
    return;

  for (guint i = 0; i < record->clips->len; i++)
    clips[i] = (gchar *) ((SmClip *) record->clips->pdata[i])->name;
  for (gint i = 0; i < count; i++)
    directions[i] = sm_record_direction_name (record, i);
  directions[count] = g_strdup (SM_ALL_DIRECTIONS);
  g_ptr_array_find (record->clips, playlist->clip, &active);

  bar->showing = TRUE;
  fill (&bar->clips, clips, FALSE, active, record->clips->len > 1);
  fill (&bar->directions, directions, TRUE, playlist->n_views > 1 ? count : playlist->direction,
        count > 1);
  bar->showing = FALSE;
}
