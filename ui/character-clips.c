/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of clips: those that the character has, and the settings of the selected one. */

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"

static void
list_meshes (GtkComboBoxText *list, const SmAssembly *assembly)
{
  g_autoptr (GPtrArray) names = sm_model_list_mesh_nodes (assembly->model);

  gtk_combo_box_text_append (list, "", _ ("None"));
  for (guint i = 0; i < names->len; i++)
    gtk_combo_box_text_append (list, names->pdata[i], names->pdata[i]);
}

static const SmChoice timings[] = { { "even", N_ ("Even") },
                                    { "key-poses", N_ ("Key poses") },
                                    { NULL } };

static const SmField clip_fields[] = {
  { "frames", N_ ("_Frames"), N_ ("How many poses are drawn of the clip") },
  { "speed", N_ ("S_peed"), N_ ("2 plays the clip twice as fast as in its file"), .step = 0.1 },
  { "timing", N_ ("Timing"),
    N_ ("Key poses are the moments that matter, each with its own duration"), timings },
  { "smear", N_ ("Smear"),
    N_ ("A part, such as a sword, that leaves a streak behind it when it swings fast"),
    .list_names = list_meshes },
  { NULL },
};

static void
show_source (GtkWidget *label, SmEditor *editor)
{
  JsonObject       *clip = sm_editor_get_selected (editor, "clips");
  g_autofree gchar *text =
      sm_describe_offer (sm_json_string (clip, "source"), sm_json_string (clip, "file"));

  gtk_label_set_text (GTK_LABEL (label), text);
}

static GtkWidget *
build_source (SmEditor *editor)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", 1, NULL);

  sm_editor_watch (editor, label, G_CALLBACK (show_source), label);

  return label;
}

GtkWidget *
sm_character_clips_new (SmEditor *editor)
{
  GtkWidget *list = sm_character_clip_list_new (editor, NULL);
  GtkWidget *form = sm_form_new ();

  sm_form_add (form, _ ("Name in the file"), build_source (editor));
  sm_form_add_clip_name (form, editor);
  sm_form_add_fields (form, editor, "clips", clip_fields);
  gtk_container_add (GTK_CONTAINER (list), form);

  return sm_box_new (GTK_ORIENTATION_HORIZONTAL, 2 * SM_DIALOG_SPACING,
                     sm_character_offers_new (editor), list, NULL);
}
