/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/layer-picker.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#define NO_LAYER (-1)

typedef struct
{
  GimpIntComboBox *combo;
  GObject         *config;
  const SmOption  *option;
} Binding;

static Binding *
binding_of (gpointer combo)
{
  return g_object_get_data (combo, "skinmap-binding");
}

static void
on_picked (GimpIntComboBox *combo)
{
  const Binding      *binding = binding_of (combo);
  g_autoptr (GObject) current = NULL;
  GimpDrawable       *picked = NULL;
  gint                id;

  if (gimp_int_combo_box_get_active (combo, &id) && id != NO_LAYER)
    picked = gimp_drawable_get_by_id (id);

  g_object_get (binding->config, binding->option->name, &current, NULL);
  if (current != (GObject *) picked)
    g_object_set (binding->config, binding->option->name, picked, NULL);
}

static void
show_current (GimpIntComboBox *combo)
{
  const Binding      *binding = binding_of (combo);
  g_autoptr (GObject) current = NULL;

  g_object_get (binding->config, binding->option->name, &current, NULL);

  /* Reset and Load Saved Settings clear layer arguments; a required one keeps its layer. */
  if (current || binding->option->optional)
    gimp_int_combo_box_set_active (combo,
                                   current ? gimp_item_get_id (GIMP_ITEM (current)) : NO_LAYER);
  on_picked (combo);
}

GtkWidget *
sm_layer_picker_new (GObject *config, const SmOption *option)
{
  GtkWidget        *combo = gimp_layer_combo_box_new (NULL, NULL, NULL);
  g_autofree gchar *notify = g_strconcat ("notify::", option->name, NULL);
  Binding           binding = { GIMP_INT_COMBO_BOX (combo), config, option };

  g_object_set (combo, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  g_object_set_data_full (G_OBJECT (combo), "skinmap-binding", g_memdup2 (&binding, sizeof binding),
                          g_free);
  if (option->optional)
    gimp_int_combo_box_prepend (binding.combo, GIMP_INT_STORE_VALUE, NO_LAYER, GIMP_INT_STORE_LABEL,
                                _ ("None"), -1);

  show_current (binding.combo);
  g_signal_connect (combo, "changed", G_CALLBACK (on_picked), NULL);
  g_signal_connect_object (config, notify, G_CALLBACK (show_current), combo, G_CONNECT_SWAPPED);

  return combo;
}
