/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-form.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/document/recipe-keys.h"

#define ROWS_KEY  "skinmap-rows"
#define SHOWN_KEY "skinmap-shown"

#define DECIMALS          2
#define NUMBER_CHARACTERS 6
#define HINT_CHARACTERS   50
#define TEXT_CHARACTERS   12

typedef struct
{
  SmEditor      *editor;
  const gchar   *section;
  const SmField *field;
  const SmKey   *key;
  GtkWidget     *control;
  guint          element; /* of a list of numbers */
  SmStage       *listed;  /* whose names are offered */
  gboolean       showing; /* the control is being set, and its signals mean nothing */
} Binding;

JsonNode *
sm_json_new_string (const gchar *text)
{
  return json_node_init_string (json_node_alloc (), text);
}

GtkWidget *
sm_form_new (void)
{
  return g_object_new (GTK_TYPE_GRID, "row-spacing", SM_DIALOG_SPACING / 2, "column-spacing",
                       2 * SM_DIALOG_SPACING, NULL);
}

void
sm_form_add (GtkWidget *form, const gchar *text, GtkWidget *control)
{
  gint row = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (form), ROWS_KEY));

  g_object_set_data (G_OBJECT (form), ROWS_KEY, GINT_TO_POINTER (row + 1));
  gtk_widget_set_hexpand (control, TRUE);
  if (text)
    gtk_grid_attach (GTK_GRID (form), sm_label_new (text, control), 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (form), control, text ? 1 : 0, row, text ? 1 : 2, 1);
}

GtkWidget *
sm_hint_new (const gchar *text, gpointer control)
{
  GtkWidget *label = sm_label_new (text, control);

  g_object_set (label, "wrap", TRUE, "width-chars", HINT_CHARACTERS, "max-width-chars",
                HINT_CHARACTERS, NULL);

  return label;
}

GtkWidget *
sm_name_list_new (void)
{
  /* By default GTK disables an empty list, so one that is filled anew would lose the keyboard. */
  GtkWidget        *list = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "popup-fixed-width", FALSE,
                                         "button-sensitivity", GTK_SENSITIVITY_ON, NULL);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (list));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", TEXT_CHARACTERS,
                NULL);

  return list;
}

static gboolean
activate_on_leaving (GtkWidget *entry)
{
  g_signal_emit_by_name (entry, "activate");

  return GDK_EVENT_PROPAGATE;
}

void
sm_entry_on_commit (GtkWidget *entry, GCallback commit, gpointer data)
{
  g_signal_connect (entry, "activate", commit, data);
  g_signal_connect (entry, "focus-out-event", G_CALLBACK (activate_on_leaving), NULL);
}

void
sm_entry_show (GtkWidget *entry, const gchar *text)
{
  if (gtk_widget_has_focus (entry) &&
      g_strcmp0 (g_object_get_data (G_OBJECT (entry), SHOWN_KEY), text) == 0)
    return;

  g_object_set_data_full (G_OBJECT (entry), SHOWN_KEY, g_strdup (text), g_free);
  gtk_entry_set_text (GTK_ENTRY (entry), text);
}

void
sm_finish_typing (GtkWidget *widget)
{
  GtkWidget *window = gtk_widget_get_toplevel (widget);

  if (GTK_IS_WINDOW (window) && GTK_IS_ENTRY (gtk_window_get_focus (GTK_WINDOW (window))))
    gtk_widget_grab_focus (widget);
}

GSList *
sm_ask_for_files (GtkWidget *parent, const gchar *title)
{
  g_autoptr (GObject) chooser =
      G_OBJECT (gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_toplevel (parent)),
                                             GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), TRUE);

  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) == GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser))
             : NULL;
}

static JsonObject *
get_owner (const Binding *binding)
{
  return binding->section ? sm_editor_get_selected (binding->editor, binding->section)
                          : sm_editor_get_recipe (binding->editor);
}

static void
show_names (Binding *binding, const gchar *chosen)
{
  SmStage *stage = sm_editor_get_outcome (binding->editor)->stage;

  if (stage &&
      (! binding->listed || binding->listed->assembly->skeleton != stage->assembly->skeleton))
    {
      g_clear_pointer (&binding->listed, sm_stage_unref);
      binding->listed = sm_stage_ref (stage);
      gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (binding->control));
      binding->field->list_names (GTK_COMBO_BOX_TEXT (binding->control), stage->assembly);
    }

  if (! gtk_combo_box_set_active_id (GTK_COMBO_BOX (binding->control), chosen))
    gtk_combo_box_set_active (GTK_COMBO_BOX (binding->control), -1);
}

static void
show_number (const Binding *binding, JsonObject *owner)
{
  const SmKey   *key = binding->key;
  GtkSpinButton *button = GTK_SPIN_BUTTON (binding->control);
  gdouble        number =
      key->kind == SM_KEY_LIST
                 ? sm_json_as_number (sm_json_element (sm_json_array (owner, key->name), binding->element))
                 : sm_json_number (owner, key->name, binding->field->unset ? key->minimum : NAN);

  if (! isnan (number) && number != gtk_spin_button_get_value (button))
    gtk_spin_button_set_value (button, number);
}

static void
show_value (Binding *binding)
{
  JsonObject  *owner = get_owner (binding);
  const SmKey *key = binding->key;
  GtkWidget   *control = binding->control;

  binding->showing = TRUE;
  gtk_widget_set_sensitive (control, owner != NULL);
  if (key->kind == SM_KEY_BOOLEAN)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (control),
                                  sm_json_boolean (owner, key->name, FALSE));
  else if (key->kind == SM_KEY_CHOICE)
    gtk_combo_box_set_active_id (GTK_COMBO_BOX (control), sm_json_string (owner, key->name));
  else if (binding->field->list_names)
    show_names (binding, sm_json_string (owner, key->name));
  else if (key->kind == SM_KEY_TEXT)
    sm_entry_show (control, sm_json_string (owner, key->name));
  else
    show_number (binding, owner);
  binding->showing = FALSE;
}

static JsonNode *
read_number (const Binding *binding)
{
  gdouble               number = gtk_spin_button_get_value (GTK_SPIN_BUTTON (binding->control));
  JsonArray            *old = sm_json_array (get_owner (binding), binding->key->name);
  g_autoptr (JsonNode)  value = json_node_alloc ();
  g_autoptr (JsonArray) list = json_array_new ();

  if (binding->field->unset && number == binding->key->minimum)
    return NULL;

  if (number == round (number))
    json_node_init_int (value, number);
  else
    json_node_init_double (value, round (number * pow (10, DECIMALS)) / pow (10, DECIMALS));
  if (binding->key->kind != SM_KEY_LIST)
    return g_steal_pointer (&value);

  for (guint i = 0; i < binding->key->maximum; i++)
    if (i == binding->element || i < sm_json_length (old))
      json_array_add_element (
          list, json_node_copy (i == binding->element ? value : sm_json_element (old, i)));
    else
      json_array_add_int_element (list, 0);

  return json_node_init_array (json_node_alloc (), list);
}

/* NULL leaves the key open. */
static JsonNode *
read_control (const Binding *binding)
{
  GtkWidget   *control = binding->control;
  const gchar *text;

  if (GTK_IS_SPIN_BUTTON (control))
    return read_number (binding);
  if (GTK_IS_TOGGLE_BUTTON (control))
    return json_node_init_boolean (json_node_alloc (),
                                   gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (control)));

  text = GTK_IS_ENTRY (control) ? gtk_entry_get_text (GTK_ENTRY (control))
                                : gtk_combo_box_get_active_id (GTK_COMBO_BOX (control));

  return text && *text ? sm_json_new_string (text) : NULL;
}

static void
store_value (GtkWidget *control, Binding *binding)
{
  g_autoptr (JsonNode) value = binding->showing ? NULL : read_control (binding);
  JsonNode            *old = sm_json_member (get_owner (binding), binding->key->name);

  if (! binding->showing && (value && old ? ! json_node_equal (value, old) : value != old))
    sm_editor_set (binding->editor, binding->section, binding->key->name, g_steal_pointer (&value));
}

static gboolean
hide_unset (GtkSpinButton *button, Binding *binding)
{
  if (gtk_spin_button_get_value (button) != binding->key->minimum)
    return FALSE;

  gtk_entry_set_text (GTK_ENTRY (button), "");

  return TRUE;
}

static gint
read_unset (GtkSpinButton *button, gdouble *value, Binding *binding)
{
  *value = binding->key->minimum;

  return ! *gtk_entry_get_text (GTK_ENTRY (button));
}

static GtkWidget *
create_spin_button (Binding *binding)
{
  const SmField *field = binding->field;
  const SmKey   *range = binding->key->kind == SM_KEY_LIST ? binding->key->each : binding->key;
  gdouble        step = field->step > 0 ? field->step : 1;
  GtkWidget     *button = gtk_spin_button_new_with_range (range->minimum, range->maximum, step);

  g_object_set (button, "digits", step < 1 ? DECIMALS : 0, "width-chars", NUMBER_CHARACTERS,
                "max-width-chars", NUMBER_CHARACTERS, NULL);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (button), range->initial
                                                           ? g_ascii_strtod (range->initial, NULL)
                                                       : field->unset ? range->minimum
                                                                      : 0);
  g_signal_connect (button, "value-changed", G_CALLBACK (store_value), binding);
  if (field->unset)
    {
      gtk_entry_set_placeholder_text (GTK_ENTRY (button), _ (field->unset));
      g_signal_connect (button, "output", G_CALLBACK (hide_unset), binding);
      g_signal_connect (button, "input", G_CALLBACK (read_unset), binding);
    }

  return button;
}

static GtkWidget *
create_control (Binding *binding)
{
  GtkWidget *control;

  switch (binding->field->list_names ? SM_KEY_CHOICE : binding->key->kind)
    {
    case SM_KEY_BOOLEAN:
      control = gtk_check_button_new_with_mnemonic (_ (binding->field->label));
      g_signal_connect (control, "toggled", G_CALLBACK (store_value), binding);
      return control;
    case SM_KEY_CHOICE:
      control = sm_name_list_new ();
      for (const SmChoice *choice = binding->field->choices; choice && choice->nick; choice++)
        gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (control), choice->nick, _ (choice->label));
      g_signal_connect (control, "changed", G_CALLBACK (store_value), binding);
      return control;
    case SM_KEY_TEXT:
      control = g_object_new (GTK_TYPE_ENTRY, "width-chars", TEXT_CHARACTERS, NULL);
      sm_entry_on_commit (control, G_CALLBACK (store_value), binding);
      return control;
    default:
      return create_spin_button (binding);
    }
}

static void
free_binding (gpointer data)
{
  Binding *binding = data;

  g_clear_pointer (&binding->listed, sm_stage_unref);
  g_free (binding);
}

static GtkWidget *
bind_control (Binding wanted)
{
  Binding *binding = g_memdup2 (&wanted, sizeof wanted);

  binding->control = create_control (binding);
  g_object_set_data_full (G_OBJECT (binding->control), "skinmap-binding", binding, free_binding);
  gtk_widget_set_tooltip_text (binding->control, _ (binding->field->tooltip));
  sm_editor_watch (binding->editor, binding->control, G_CALLBACK (show_value), binding);

  return binding->control;
}

static GtkWidget *
bind_list (Binding wanted)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "spacing", SM_DIALOG_SPACING, "homogeneous", TRUE, NULL);

  for (; wanted.element < wanted.key->maximum; wanted.element++)
    {
      GtkWidget *control = bind_control (wanted);

      gtk_container_add (GTK_CONTAINER (row), control);
      if (wanted.element == 0)
        g_signal_connect_swapped (row, "mnemonic-activate",
                                  G_CALLBACK (gtk_widget_mnemonic_activate), control);
    }

  return row;
}

GtkWidget *
sm_form_add_fields (GtkWidget *form, SmEditor *editor, const gchar *section, const SmField *fields)
{
  const SmKey *keys = section ? sm_keys_find (sm_recipe_keys, section)->each->keys : sm_recipe_keys;

  for (const SmField *field = fields; field->key; field++)
    {
      Binding wanted = { editor, section, field, sm_keys_find (keys, field->key) };

      sm_form_add (form, wanted.key->kind == SM_KEY_BOOLEAN ? NULL : _ (field->label),
                   wanted.key->kind == SM_KEY_LIST ? bind_list (wanted) : bind_control (wanted));
    }

  return form;
}
