/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The clips that a character's files have to offer. A tick puts one in the sheet. */

#include <glib/gi18n-lib.h>

#include "core/stage/settle.h"
#include "ui/character-widgets.h"
#include "ui/table.h"

#define MIN_WIDTH 230

typedef struct
{
  SmEditor    *editor;
  GtkWidget   *box;
  GtkEntry    *search;
  GtkTreeView *table;
  SmAssembly  *assembly; /* whose offers are listed, or NULL */
} Offers;

gchar *
sm_describe_offer (const gchar *name, const gchar *file)
{
  return *file ? g_strdup_printf ("%s (%s)", name, file) : g_strdup (name);
}

/* The name of the first clip that plays @offer, or NULL. */
static const gchar *
find_clip (SmEditor *editor, const SmOffer *offer)
{
  JsonObject           *clips = sm_json_object (sm_editor_get_recipe (editor), "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *clip = sm_json_object (clips, names->pdata[i]);

      if (g_str_equal (sm_json_string (clip, "source"), offer->name) &&
          g_str_equal (sm_json_string (clip, "file"), offer->file))
        return names->pdata[i];
    }

  return NULL;
}

static gboolean
is_ticked (gint index, gint tick, gpointer data)
{
  const Offers *offers = data;

  return find_clip (offers->editor, sm_assembly_offer (offers->assembly, index)) != NULL;
}

static void
add_row (Offers *offers, guint index, const gchar *wanted)
{
  const SmOffer    *offer = sm_assembly_offer (offers->assembly, index);
  g_autofree gchar *label = sm_describe_offer (offer->name, offer->file);
  g_autofree gchar *folded = g_utf8_casefold (label, -1);

  /* A whole name comes first, since Enter ticks the first row. */
  if (strstr (folded, wanted))
    gtk_list_store_insert_with_values (GTK_LIST_STORE (gtk_tree_view_get_model (offers->table)),
                                       NULL, g_str_equal (folded, wanted) ? 0 : -1, SM_TABLE_INDEX,
                                       index, SM_TABLE_NAME, label, -1);
}

/* The file that was added last comes first, since the user is about to choose from it. */
static void
fill (Offers *offers)
{
  g_autofree gchar *wanted = g_utf8_casefold (gtk_entry_get_text (offers->search), -1);
  guint             end = offers->assembly ? offers->assembly->offers->len : 0;

  gtk_list_store_clear (GTK_LIST_STORE (gtk_tree_view_get_model (offers->table)));
  for (guint first = end; first-- > 0;)
    if (first == 0 || ! g_str_equal (sm_assembly_offer (offers->assembly, first - 1)->file,
                                     sm_assembly_offer (offers->assembly, first)->file))
      {
        for (guint i = first; i < end; i++)
          add_row (offers, i, wanted);
        end = first;
      }

  sm_table_update_ticks (offers->table, is_ticked, offers);
}

static void
add_clip (SmEditor *editor, const SmOffer *offer)
{
  g_autofree gchar *name =
      sm_suggest_clip_name (offer, sm_json_object (sm_editor_get_recipe (editor), "clips"));
  JsonObject *patch = json_object_new ();
  JsonObject *clip = sm_json_add_object (sm_json_add_object (patch, "clips"), name);

  json_object_set_string_member (clip, "source", offer->name);
  if (*offer->file)
    json_object_set_string_member (clip, "file", offer->file);
  sm_suggest_smear (sm_editor_get_outcome (editor)->stage, clip);
  sm_editor_patch (editor, patch);
  sm_editor_select (editor, "clips", name);
}

/* A file that has one clip was added for that one. */
static void
add_lone_clips (Offers *offers, const SmAssembly *before)
{
  const SmAssembly      *assembly = offers->assembly;
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < before->offers->len; i++)
    g_hash_table_add (known, sm_assembly_offer (before, i)->file);

  for (guint i = 0; i < assembly->offers->len; i++)
    {
      const SmOffer *offer = sm_assembly_offer (assembly, i);
      gboolean       is_last =
          i + 1 == assembly->offers->len || ! g_str_equal (offer[1].file, offer->file);

      if (g_hash_table_add (known, offer->file) && is_last && *offer->file &&
          ! find_clip (offers->editor, offer))
        add_clip (offers->editor, offer);
    }
}

static void
follow_editor (Offers *offers)
{
  const SmStage         *stage = sm_editor_get_outcome (offers->editor)->stage;
  g_autoptr (SmAssembly) before = offers->assembly;

  offers->assembly = stage ? sm_assembly_ref (stage->assembly) : NULL;
  if (offers->assembly && before && offers->assembly->offers == before->offers)
    g_clear_pointer (&before, sm_assembly_unref);
  else if (offers->assembly || before)
    fill (offers);
  if (offers->assembly && before)
    add_lone_clips (offers, before);

  sm_table_update_ticks (offers->table, is_ticked, offers);
  gtk_widget_set_sensitive (offers->box, stage != NULL);
}

static void
toggle (Offers *offers, const gchar *path)
{
  gint           index = sm_table_get_index (offers->table, path);
  const SmOffer *offer = index >= 0 ? sm_assembly_offer (offers->assembly, index) : NULL;
  const gchar   *name;

  sm_finish_typing (GTK_WIDGET (offers->search));
  if (offer && ! find_clip (offers->editor, offer))
    add_clip (offers->editor, offer);
  else
    while (offer && (name = find_clip (offers->editor, offer)))
      sm_editor_remove_clip (offers->editor, name);
}

static void
toggle_first (Offers *offers)
{
  if (! *gtk_entry_get_text (offers->search))
    return;

  toggle (offers, "0");
  gtk_entry_set_text (offers->search, "");
}

static void
add_files (Offers *offers)
{
  g_autoslist (GFile) files = sm_ask_for_files (offers->box, _ ("Choose Files with Clips"));
  g_auto (GStrv) old = sm_recipe_get_names (sm_editor_get_recipe (offers->editor), "clip-files");
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  JsonObject           *patch;

  if (! files)
    return;

  for (gint i = 0; old[i]; i++)
    g_ptr_array_add (names, g_strdup (old[i]));
  for (const GSList *file = files; file; file = file->next)
    g_ptr_array_add (names, g_file_get_parse_name (file->data));

  patch = json_object_new ();
  sm_recipe_set_names (patch, "clip-files", names);
  sm_editor_try (offers->editor, patch);
}

static void
free_offers (Offers *offers)
{
  g_signal_handlers_disconnect_by_data (offers->search, offers);
  g_clear_pointer (&offers->assembly, sm_assembly_unref);
  g_free (offers);
}

GtkWidget *
sm_character_offers_new (SmEditor *editor)
{
  Offers    *offers = g_new (Offers, 1);
  GtkWidget *frame,
      *add = sm_button_new (_ ("_Add Clips from Files…"), G_CALLBACK (add_files), offers);

  *offers = (Offers) {
    .editor = editor,
    .search = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Search"), "hexpand", TRUE,
                            "width-chars", 1, "tooltip-text",
                            _ ("Enter ticks the first clip found"), NULL),
    .table = sm_table_new (1),
  };

  g_signal_connect_swapped (sm_table_add_ticks (offers->table, "", 0, FALSE), "toggled",
                            G_CALLBACK (toggle), offers);

  /* A row that is too long loses its file's name, and keeps the clip's. */
  g_object_set (sm_table_add_name (offers->table, ""), "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_tree_view_set_headers_visible (offers->table, FALSE);
  g_signal_connect_swapped (offers->search, "changed", G_CALLBACK (fill), offers);
  g_signal_connect_swapped (offers->search, "activate", G_CALLBACK (toggle_first), offers);
  gtk_widget_set_tooltip_text (add,
                               _ ("Take clips from other models, or from a library of animations"));

  frame = sm_table_frame (offers->table);
  gtk_scrolled_window_set_min_content_width (GTK_SCROLLED_WINDOW (frame), MIN_WIDTH);
  offers->box = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2,
                            sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING,
                                        sm_label_new (_ ("F_ind clips"), offers->search),
                                        offers->search, NULL),
                            frame, add, NULL);
  sm_editor_watch (editor, offers->box, G_CALLBACK (follow_editor), offers);
  g_signal_connect_swapped (offers->box, "destroy", G_CALLBACK (free_offers), offers);

  return offers->box;
}
