/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/key-picker.h"

#include <glib/gi18n-lib.h>

#include "core/paint/learn/guide.h"
#include "core/paint/learn/key-list.h"
#include "ui/canvas.h"
#include "ui/worker.h"
#include "core/document/game-data.h"

/* In screen pixels. */
#define LEAST_WIDTH  460
#define LEAST_HEIGHT 380

struct SmKeyPicker
{
  GObject   *config;
  GtkWidget *canvas;
  GtkWidget *caption;
  GArray    *keys; /* of gint, as they are marked; NULL while they are being chosen */

  /* The worker uses these while it is busy. */
  SmWorker       worker;
  SmExamples    *examples;
  SmLearnOptions options;
  GArray        *found;
};

static void
mark_keys (SmKeyPicker *self)
{
  g_autoptr (GArray)   none = g_array_new (FALSE, FALSE, sizeof (gint));
  g_autoptr (SmRaster) veil =
      sm_guide_draw_keys (&self->examples->sheet, self->keys ? self->keys : none, NULL);
  g_autofree gchar *count =
      g_strdup_printf (_ ("Keys: %u. Click a frame to add it or to take it away."),
                       self->keys ? self->keys->len : 0);

  if (veil)
    sm_canvas_set_raster (SM_CANVAS (self->canvas), veil);
  gtk_label_set_text (GTK_LABEL (self->caption), self->keys ? count : _ ("Choosing the keys…"));
}

static void
find_keys (gpointer data, const SmProgress *progress)
{
  SmKeyPicker *self = data;

  self->found = sm_learn_find_keys (self->examples, &self->options, progress, NULL);
}

/* Where the options are wrong, the status line says so, and a click starts a new list. */
static void
take_found (gpointer data, gboolean canceled)
{
  SmKeyPicker *self = data;

  self->keys =
      self->found ? g_steal_pointer (&self->found) : g_array_new (FALSE, FALSE, sizeof (gint));
  mark_keys (self);
}

static void
toggle_key (SmKeyPicker *self, gint x, gint y)
{
  const SmSheet    *sheet = self->keys ? &self->examples->sheet : NULL;
  g_autofree gchar *list = NULL;
  guint             at = 0;
  gint              cell;

  if (! sheet || ! sm_rect_holds (&(SmRect) { 0, 0, sheet->width, sheet->height }, x, y))
    return;

  cell = y / sheet->frame_height * (sheet->width / sheet->frame_width) + x / sheet->frame_width;
  if (! self->examples->items[0].drawn[cell])
    return;

  while (at < self->keys->len && g_array_index (self->keys, gint, at) < cell)
    at++;
  if (at < self->keys->len && g_array_index (self->keys, gint, at) == cell)
    g_array_remove_index (self->keys, at);
  else
    g_array_insert_val (self->keys, at, cell);

  mark_keys (self);
  list = sm_key_list_to_string (self->keys);
  g_object_set (self->config, "key-frames", list, "key-count", 0, NULL);
}

SmKeyPicker *
sm_key_picker_new (GimpProcedureConfig *config, GtkWidget *box)
{
  SmKeyPicker *self = g_new (SmKeyPicker, 1);

  *self = (SmKeyPicker) { .config = G_OBJECT (config),
                          .canvas = g_object_new (SM_TYPE_CANVAS, "expand", TRUE, NULL),
                          .caption = sm_label_new ("", NULL),
                          .worker = { find_keys, take_found, self } };
  gtk_widget_set_size_request (self->canvas, LEAST_WIDTH, LEAST_HEIGHT);
  sm_canvas_set_background (SM_CANVAS (self->canvas), &(GdkRGBA) { 0.75, 0.75, 0.75, 1 });
  sm_canvas_set_tool (SM_CANVAS (self->canvas), TRUE);
  g_signal_connect_swapped (self->canvas, "pressed", G_CALLBACK (toggle_key), self);
  gtk_container_add (GTK_CONTAINER (box), self->canvas);
  gtk_container_add (GTK_CONTAINER (box), self->caption);

  return self;
}

static void
forget (SmKeyPicker *self)
{
  sm_worker_stop (&self->worker);
  g_clear_pointer (&self->keys, g_array_unref);
  g_clear_pointer (&self->found, g_array_unref);
  g_clear_pointer (&self->examples, sm_examples_free);
  g_clear_pointer (&self->options.key_frames, g_free);
}

void
sm_key_picker_free (SmKeyPicker *self)
{
  g_signal_handlers_disconnect_by_data (self->canvas, self);
  forget (self);
  g_free (self);
}

void
sm_key_picker_show (SmKeyPicker *self, SmExamples *examples, const SmLearnOptions *options)
{
  g_autoptr (SmRaster) body = examples ? sm_guide_draw_body (examples, NULL) : NULL;
  g_autoptr (GArray)   given = examples ? sm_learn_check (examples, options, NULL) : NULL;

  forget (self);
  self->examples = examples;
  sm_canvas_set_backdrop (SM_CANVAS (self->canvas), body);
  if (! examples)
    {
      sm_canvas_set_message (SM_CANVAS (self->canvas), "");
      gtk_label_set_text (GTK_LABEL (self->caption), "");
      return;
    }

  if (! given || given->len > 0)
    {
      self->found = g_steal_pointer (&given);
      take_found (self, FALSE);
      return;
    }

  self->options = *options;
  self->options.key_frames = g_strdup (options->key_frames);
  mark_keys (self);
  sm_worker_start (&self->worker);
}
