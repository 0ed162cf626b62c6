/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Offers to reload the stored files that have changed where they came from. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/stored.h"
#include "ui/character-widgets.h"
#include "ui/worker.h"

typedef struct
{
  SmEditor  *editor;
  GtkWidget *bar;
  GtkWidget *label;
  SmWorker   worker;
  GPtrArray *changed; /* the names of stored files */
} Reload;

static gboolean
has_changed (const SmBlueprint *base, guint index, GFile *place, const SmProgress *progress)
{
  const SmStoredFile *file = sm_blueprint_file (base, index);
  gboolean            has_clips = sm_recipe_lists (base->recipe, "clip-files", file->name);
  SmLoadFlags flags = index == 0 ? 0 : SM_LOAD_ALONE | (has_clips ? SM_LOAD_MOTIONS_ONLY : 0);
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model = sm_model_load_to_store (place, flags, &bundle, NULL, progress, NULL);

  return model &&
         (! file->bundle || ! g_str_equal (file->checksum, sm_bundle_get_checksum (bundle)));
}

static void
compare_files (gpointer data, const SmProgress *progress)
{
  Reload                 *reload = data;
  const SmCharacterStart *start = sm_editor_get_start (reload->editor);

  for (guint i = 0; i < start->base->files->len; i++)
    {
      gchar *name = sm_blueprint_file (start->base, i)->name;
      GFile *place = g_hash_table_lookup (start->places, name);

      if (place && has_changed (start->base, i, place, progress))
        g_ptr_array_add (reload->changed, name);
    }
}

static void
offer (gpointer data, gboolean canceled)
{
  Reload           *reload = data;
  g_autofree gchar *names = sm_join_names (reload->changed);
  g_autofree gchar *text = g_strdup_printf (_ ("Changed on disk: %s"), names);

  gtk_label_set_text (GTK_LABEL (reload->label), text);
  gtk_widget_set_visible (reload->bar, reload->changed->len > 0);
}

static void
respond (Reload *reload, gint response)
{
  const SmCharacterStart *start = sm_editor_get_start (reload->editor);

  for (guint i = 0; response == GTK_RESPONSE_APPLY && i < reload->changed->len; i++)
    {
      const gchar *name = reload->changed->pdata[i];
      GFile       *place = g_hash_table_lookup (start->places, name);

      if (name == sm_blueprint_file (start->base, 0)->name)
        g_object_set (reload->editor, "source", place, NULL);
      else
        sm_editor_reload (reload->editor, name, place);
    }

  gtk_widget_hide (reload->bar);
}

static void
free_reload (Reload *reload)
{
  sm_worker_stop (&reload->worker);
  g_ptr_array_unref (reload->changed);
  g_free (reload);
}

GtkWidget *
sm_character_reload_bar_new (SmEditor *editor)
{
  const SmCharacterStart *start = sm_editor_get_start (editor);
  Reload                 *reload = g_new (Reload, 1);

  *reload = (Reload) {
    .editor = editor,
    .bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_QUESTION,
                         "show-close-button", TRUE, "no-show-all", TRUE, NULL),
    .label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "visible", TRUE, NULL),
    .worker = { compare_files, offer, reload },
    .changed = g_ptr_array_new (),
  };

  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (GTK_INFO_BAR (reload->bar))),
                     reload->label);
  gtk_info_bar_add_button (GTK_INFO_BAR (reload->bar), _ ("Re_load"), GTK_RESPONSE_APPLY);
  g_signal_connect_swapped (reload->bar, "response", G_CALLBACK (respond), reload);
  g_signal_connect_swapped (reload->bar, "destroy", G_CALLBACK (free_reload), reload);
  if (start->base && start->places && ! start->source)
    sm_worker_start (&reload->worker);

  return reload->bar;
}
