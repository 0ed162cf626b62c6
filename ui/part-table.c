/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/part-table.h"

#include <glib/gi18n-lib.h>

#include "core/render/outfit.h"
#include "core/render/suggest.h"
#include "ui/table.h"

#define USE_KEY "skinmap-use"

typedef enum
{
  USE_OFF,
  USE_WORN,
  USE_GEAR,
  N_USES,
} Use;

typedef struct
{
  Use      use;
  gboolean taken_off; /* for gear */
  gboolean suggested; /* the user has not chosen its use */
} Part;

struct _SmPartTable
{
  GObject     *config;
  GtkWidget   *box;
  GtkTreeView *view;

  /* For each mesh node; NULL with no model. */
  GPtrArray *names;
  gint      *first_rivals;
  Part      *parts;
};

static gboolean
get_tick (gint index, gint tick, gpointer data)
{
  const SmPartTable *table = data;

  return table->parts[index].use == (Use) tick;
}

/* "parts" names the gear too, since an empty list would mean all. */
static void
store_choice (SmPartTable *table)
{
  g_autoptr (GPtrArray) drawn = g_ptr_array_new ();
  g_autoptr (GPtrArray) gear = g_ptr_array_new ();
  g_autoptr (GPtrArray) taken_off = g_ptr_array_new ();

  for (guint i = 0; i < table->names->len; i++)
    {
      const Part *part = &table->parts[i];

      if (part->use != USE_OFF)
        g_ptr_array_add (drawn, table->names->pdata[i]);
      if (part->use == USE_GEAR)
        g_ptr_array_add (gear, table->names->pdata[i]);
      if (part->use == USE_GEAR && part->taken_off)
        g_ptr_array_add (taken_off, table->names->pdata[i]);
    }

  sm_config_set_names (table->config, "parts", drawn);
  sm_config_set_names (table->config, "gear", gear);
  sm_config_set_names (table->config, "gear-off", taken_off);
  sm_table_update_ticks (table->view, get_tick, table);
}

static gboolean
names_only_these (const SmPartTable *table, const gchar *property, gboolean may_be_empty)
{
  g_autoptr (GHashTable) named = sm_config_get_names (table->config, property);
  guint                  found = 0;

  for (guint i = 0; i < table->names->len; i++)
    found += g_hash_table_contains (named, table->names->pdata[i]);

  return found == g_hash_table_size (named) && (found > 0 || may_be_empty);
}

void
sm_part_table_sync (SmPartTable *table)
{
  g_autoptr (GHashTable) drawn = sm_config_get_names (table->config, "parts");
  g_autoptr (GHashTable) gear = sm_config_get_names (table->config, "gear");
  g_autoptr (GHashTable) taken_off = sm_config_get_names (table->config, "gear-off");
  gboolean               fit;

  if (! table->names)
    return;

  fit = names_only_these (table, "parts", FALSE) && names_only_these (table, "gear", TRUE);
  for (gint i = 0; i < (gint) table->names->len; i++)
    {
      const gchar *name = table->names->pdata[i];
      Part        *part = &table->parts[i];
      gboolean     worn = fit ? g_hash_table_contains (drawn, name) : table->first_rivals[i] == i;

      part->use = fit && g_hash_table_contains (gear, name) ? USE_GEAR : worn ? USE_WORN : USE_OFF;
      part->taken_off = g_hash_table_contains (taken_off, name);
      part->suggested |= ! fit;
    }

  store_choice (table);
}

/* A rival that was only suggested makes way. One that the user chose to wear stays. */
static void
put_on (SmPartTable *table, gint index)
{
  for (gint i = 0; i < (gint) table->names->len; i++)
    if (table->first_rivals[i] == table->first_rivals[index])
      {
        table->parts[i].taken_off = i != index;
        if (table->parts[i].suggested && i != index)
          table->parts[i].use = USE_OFF;
      }
}

static void
set_use (SmPartTable *table, gint index, Use use)
{
  gint others = 0, spare = -1;

  for (gint i = 0; i < (gint) table->names->len; i++)
    {
      others += i != index && table->parts[i].use != USE_OFF;
      if (i != index && table->parts[i].use == USE_GEAR &&
          table->first_rivals[i] == table->first_rivals[index])
        spare = i;
    }

  if (use == USE_OFF && others == 0)
    return;

  table->parts[index].use = use;
  table->parts[index].suggested = FALSE;
  if (use != USE_OFF || (spare >= 0 && ! table->parts[index].taken_off))
    put_on (table, use != USE_OFF ? index : spare);
  store_choice (table);
}

static void
choose_use (GtkCellRenderer *cell, const gchar *path, SmPartTable *table)
{
  set_use (table, sm_table_get_index (table->view, path),
           GPOINTER_TO_INT (g_object_get_data (G_OBJECT (cell), USE_KEY)));
}

static void
cycle_use (SmPartTable *table)
{
  gint index = sm_table_get_current (table->view);

  if (index >= 0)
    set_use (table, index, (table->parts[index].use + 1) % N_USES);
}

static void
try_on (SmPartTable *table)
{
  gint index = table->names ? sm_table_get_current (table->view) : -1;

  if (index >= 0 && table->parts[index].use == USE_GEAR)
    set_use (table, index, USE_GEAR);
}

SmPartTable *
sm_part_table_new (SmDialog *dialog, GtkWidget *parent)
{
  const gchar *titles[N_USES] = { C_ ("part", "Off"), C_ ("part", "Worn"), C_ ("part", "Gear") };
  SmPartTable *table = g_new (SmPartTable, 1);

  *table = (SmPartTable) {
    .config = G_OBJECT (dialog->config),
    .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2),
    .view = sm_table_new (N_USES),
  };

  gtk_tree_sortable_set_sort_column_id (GTK_TREE_SORTABLE (gtk_tree_view_get_model (table->view)),
                                        SM_TABLE_NAME, GTK_SORT_ASCENDING);
  sm_table_add_name (table->view, _ ("Part"));
  for (Use use = 0; use < N_USES; use++)
    {
      GtkCellRenderer *cell = sm_table_add_ticks (table->view, titles[use], use, TRUE);

      g_object_set_data (G_OBJECT (cell), USE_KEY, GINT_TO_POINTER (use));
      g_signal_connect (cell, "toggled", G_CALLBACK (choose_use), table);
    }

  g_signal_connect_swapped (table->view, "row-activated", G_CALLBACK (cycle_use), table);
  g_signal_connect_swapped (table->view, "cursor-changed", G_CALLBACK (try_on), table);
  gtk_container_add (
      GTK_CONTAINER (table->box),
      sm_label_new (_ ("P_arts. Gear gets a layer, to put on and take off."), table->view));
  gtk_container_add (GTK_CONTAINER (table->box), sm_table_frame (table->view));
  gtk_container_add (GTK_CONTAINER (parent), table->box);

  return table;
}

void
sm_part_table_free (SmPartTable *table)
{
  sm_part_table_set_model (table, NULL);
  g_signal_handlers_disconnect_by_data (table->view, table);
  g_free (table);
}

void
sm_part_table_set_model (SmPartTable *table, const SmModel *model)
{
  GtkListStore *store = GTK_LIST_STORE (gtk_tree_view_get_model (table->view));

  g_clear_pointer (&table->names, g_ptr_array_unref);
  g_clear_pointer (&table->first_rivals, g_free);
  g_clear_pointer (&table->parts, g_free);
  gtk_list_store_clear (store);
  gtk_widget_set_sensitive (table->box, model != NULL);
  if (! model)
    return;

  table->names = sm_model_list_mesh_nodes (model);
  table->first_rivals = sm_suggest_rivals (model);
  table->parts = g_new0 (Part, table->names->len);
  for (guint i = 0; i < table->names->len; i++)
    gtk_list_store_insert_with_values (store, NULL, -1, SM_TABLE_INDEX, i, SM_TABLE_NAME,
                                       table->names->pdata[i], -1);
}
