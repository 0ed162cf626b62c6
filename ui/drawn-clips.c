/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page on which the clips of a drawn character are picked from its cells. */

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"
#include "ui/drawn-art.h"
#include "ui/drawn-picks.h"

#define ENTRY_CHARACTERS 22

/* The rows of the list of layouts */
typedef enum
{
  ONE_DIRECTION,
  ROWS,
  COLUMNS,
} Layout;

static const gchar *const side_labels[SM_N_SIDES] = {
  N_ ("Down"), N_ ("Down and left"), N_ ("Left"),  N_ ("Up and left"),
  N_ ("Up"),   N_ ("Up and right"),  N_ ("Right"), N_ ("Down and right"),
};

/* The orders in which sheets have their directions. The first of each length is the most common. */
static const struct
{
  const gchar *sides;
  const gchar *known_from;
} orders[] = {
  { "s w e n", "RPG Maker" },
  { "n w s e", "LPC" },
  { "s n w e" },
  { "s n e w" },
  { "s e n w" },
  { "s w n e" },
  { "s e w n" },
  { "n e s w" },
  { "e w" },
  { "w e" },
  { "s e n" },
  { "s w n" },
  { "s n e" },
  { "s se e ne n" },
  { "s sw w nw n" },
  { "s se e ne n nw" },
  { "s se e ne n nw w" },
  { "s se e ne n nw w sw" },
  { "s sw w nw n ne e se" },
  { "n ne e se s sw w nw" },
  { "w nw n ne e se s sw" },
  { "e se s sw w nw n ne" },
  { "e ne n nw w sw s se" },
};

static const SmField speed_fields[] = {
  { "speed", N_ ("S_peed"), N_ ("2 plays the clip twice as fast as its durations say"),
    .step = 0.1 },
  { NULL },
};

typedef struct
{
  SmEditor    *editor;
  SmArtView   *view;
  GtkWidget   *form;
  GtkComboBox *layout;
  GtkComboBox *order;
  GtkComboBox *facing;
  GtkComboBox *mirror;
  GtkWidget   *cells;
  GtkWidget   *durations;
  gchar       *shown;   /* the name of the clip that the lists were last set for */
  gboolean     showing; /* the controls are being set, and their signals mean nothing */
} Page;

static SmPicks
read_picks (const Page *page)
{
  return sm_picks_read (sm_editor_get_selected (page->editor, "clips"));
}

static gint
get_side (const Page *page)
{
  gint side = sm_side_from_name (gtk_combo_box_get_active_id (page->facing));

  return side == SM_NO_SIDE ? SM_ANY_SIDE : side;
}

static guint
count_sides (const gchar *order)
{
  g_auto (GStrv) names = g_strsplit (order, " ", -1);

  return g_strv_length (names);
}

/* The chosen order if it has this @count of sides, or else the most common that has; or NULL. */
static const gchar *
find_order (const Page *page, guint count)
{
  if (count_sides (gtk_combo_box_get_active_id (page->order)) == count)
    return gtk_combo_box_get_active_id (page->order);

  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    if (count_sides (orders[i].sides) == count)
      return orders[i].sides;

  return NULL;
}

/* Makes the lists say how a clip that has several directions lies on the art. */
static void
show_layout (Page *page, const SmPicks *picks)
{
  g_autofree gchar     *order = sm_picks_name_order (picks);
  g_auto (GStrv)        sides = g_strsplit (order, " ", -1);
  const SmOutcome      *outcome = sm_editor_get_outcome (page->editor);
  gint                  side = get_side (page);
  g_autoptr (GPtrArray) rows = NULL;

  page->showing = TRUE;
  if (! sides[0] || side == SM_ANY_SIDE || picks->runs[side]->len == 0)
    gtk_combo_box_set_active_id (page->facing, sides[0] ? sides[0] : "");
  if (outcome->flipbook && gtk_combo_box_set_active_id (page->order, order))
    {
      rows = sm_split_cells (outcome, picks->runs[sm_side_from_name (sides[0])],
                             GTK_ORIENTATION_HORIZONTAL);
      gtk_combo_box_set_active (page->layout, rows->len > 1 ? COLUMNS : ROWS);
    }
  page->showing = FALSE;
}

/* Gives each row or column of the @cells to a direction, if that is the layout and there are
 * several. Returns whether it has. */
static gboolean
deal (Page *page, SmPicks *picks, const GArray *cells)
{
  Layout                layout = gtk_combo_box_get_active (page->layout);
  g_autoptr (GPtrArray) runs =
      sm_split_cells (sm_editor_get_outcome (page->editor), cells,
                      layout == ROWS ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  const gchar *order = find_order (page, runs->len);

  if (layout == ONE_DIRECTION || ! order)
    return FALSE;

  sm_picks_deal (picks, runs, order);
  page->showing = TRUE;
  gtk_combo_box_set_active_id (page->order, order);
  if (get_side (page) == SM_ANY_SIDE || picks->runs[get_side (page)]->len == 0)
    {
      g_auto (GStrv) sides = g_strsplit (order, " ", -1);

      gtk_combo_box_set_active_id (page->facing, sides[0]);
    }
  page->showing = FALSE;

  return TRUE;
}

/* A clip that is picked already follows the lists. One direction only changes what drags do. */
static void
deal_again (Page *page)
{
  g_auto (SmPicks)   picks = read_picks (page);
  g_autoptr (GArray) cells = sm_picks_list_cells (&picks);

  gtk_widget_set_sensitive (GTK_WIDGET (page->order),
                            gtk_combo_box_get_active (page->layout) != ONE_DIRECTION);
  if (! page->showing && sm_editor_get_outcome (page->editor)->flipbook &&
      deal (page, &picks, cells))
    sm_picks_store (&picks, page->editor);
}

/* The last use of a @cell in a @run, if it has any. */
static gboolean
take_out (GArray *run, gint cell)
{
  for (guint i = run->len; i-- > 0;)
    if (g_array_index (run, gint, i) == cell)
      return g_array_remove_index (run, i) != NULL;

  return FALSE;
}

static void
sweep (const Page *page, GArray *run, const SmGesture *gesture)
{
  g_autoptr (GPtrArray) rows = sm_split_cells (sm_editor_get_outcome (page->editor), gesture->cells,
                                               GTK_ORIENTATION_HORIZONTAL);

  if (! gesture->extends && rows->len > 0)
    g_array_set_size (run, 0);
  for (guint i = 0; i < rows->len; i++)
    g_array_append_vals (run, ((GArray *) rows->pdata[i])->data, ((GArray *) rows->pdata[i])->len);
}

static void
act (gpointer data, const SmGesture *gesture)
{
  Page            *page = data;
  const GArray    *cells = gesture->cells;
  g_auto (SmPicks) picks = read_picks (page);

  if (gesture->is_secondary)
    for (guint i = 0; i < cells->len; i++)
      {
        gint     cell = g_array_index (cells, gint, i);
        gboolean found = take_out (picks.runs[get_side (page)], cell);

        for (gint side = 0; ! found && side <= SM_ANY_SIDE; side++)
          found = take_out (picks.runs[side], cell);
        picks.is_unpicked &= ! found;
      }
  else if (cells->len == 1)
    g_array_append_vals (sm_picks_edit (&picks, get_side (page)), cells->data, 1);
  else if (gesture->extends || ! deal (page, &picks, cells))
    sweep (page, sm_picks_edit (&picks, get_side (page)), gesture);

  sm_picks_store (&picks, page->editor);
}

static void
draw (gpointer data, cairo_t *cr)
{
  const Page      *page = data;
  g_auto (SmPicks) picks = read_picks (page);

  for (gint side = 0; side <= SM_ANY_SIDE && ! picks.is_unpicked; side++)
    for (guint i = 0; i < picks.runs[side]->len; i++)
      sm_art_view_mark (page->view, cr, g_array_index (picks.runs[side], gint, i),
                        side == get_side (page) || side == SM_ANY_SIDE,
                        i == 0 && side != SM_ANY_SIDE ? sm_side_arrows[side] : NULL);
}

static const SmArtTool tool = { N_ ("Drag over the clip’s frames, or click them in the order in "
                                    "which they play. A right-click takes one out."),
                                act, draw };

/* The numbers in @text, or NULL if it holds anything else or one is out of range. */
static GArray *
parse_numbers (const gchar *text, gint minimum, gint maximum)
{
  g_auto (GStrv)     words = g_strsplit_set (text, " ,;", -1);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (gint));
  gint64             number;

  for (gint i = 0; words[i]; i++)
    if (g_ascii_string_to_signed (words[i], 10, minimum, maximum, &number, NULL))
      g_array_append_vals (numbers, &(gint) { number }, 1);
    else if (*words[i])
      return NULL;

  return g_steal_pointer (&numbers);
}

static gchar *
describe_cells (const Page *page)
{
  g_auto (SmPicks) picks = read_picks (page);
  const GArray    *run = picks.runs[get_side (page)];
  GString         *text = g_string_new (NULL);

  for (guint i = 0; i < run->len; i++)
    g_string_append_printf (text, i > 0 ? " %d" : "%d", g_array_index (run, gint, i));

  return g_string_free (text, FALSE);
}

/* One number stands for all, if they are equal. */
static gchar *
describe_durations (const Page *page)
{
  JsonArray *given = sm_json_array (sm_editor_get_selected (page->editor, "clips"), "durations");
  GString   *text = g_string_new (NULL);
  gboolean   are_equal = TRUE;

  for (guint i = 0; i < sm_json_length (given); i++)
    are_equal &= sm_json_int_at (given, i, 0) == sm_json_int_at (given, 0, 0);
  for (guint i = 0; i < sm_json_length (given) && (i == 0 || ! are_equal); i++)
    g_string_append_printf (text, i > 0 ? " %d" : "%d", (gint) sm_json_int_at (given, i, 0));

  return g_string_free (text, FALSE);
}

/* The numbers that were typed in place of the @old text; NULL if none were, or they make no sense.
 */
static GArray *
take_typed (GtkEntry *entry, const gchar *old, gint minimum, gint maximum)
{
  GArray *numbers;

  if (g_str_equal (gtk_entry_get_text (entry), old))
    return NULL;

  numbers = parse_numbers (gtk_entry_get_text (entry), minimum, maximum);
  if (! numbers)
    {
      gtk_widget_error_bell (GTK_WIDGET (entry));
      gtk_entry_set_text (entry, old);
    }

  return numbers;
}

static void
store_cells (GtkEntry *entry, Page *page)
{
  g_autofree gchar  *old = describe_cells (page);
  g_autoptr (GArray) typed = take_typed (entry, old, 0, SM_MAX_DRAWN_CELLS - 1);
  g_auto (SmPicks)   picks = read_picks (page);

  if (! typed)
    return;

  g_array_append_vals (g_array_set_size (sm_picks_edit (&picks, get_side (page)), 0), typed->data,
                       typed->len);
  sm_picks_store (&picks, page->editor);
}

static void
go_and_return (Page *page)
{
  g_auto (SmPicks) picks = { 0 };

  sm_finish_typing (page->cells);
  picks = read_picks (page);
  sm_picks_go_and_return (&picks);
  sm_picks_store (&picks, page->editor);
}

/* The last number goes for the rest of the frames. */
static void
store_durations (GtkEntry *entry, Page *page)
{
  g_autofree gchar     *old = describe_durations (page);
  g_autoptr (GArray)    typed = take_typed (entry, old, 1, SM_MAX_MILLISECONDS);
  g_auto (SmPicks)      picks = read_picks (page);
  g_autoptr (JsonArray) list = json_array_new ();

  if (! typed)
    return;

  for (guint i = 0; typed->len > 0 && i < sm_picks_count_frames (&picks); i++)
    json_array_add_int_element (list, g_array_index (typed, gint, MIN (i, typed->len - 1)));
  sm_editor_set (page->editor, "clips", "durations",
                 json_array_get_length (list) > 0 ? json_node_init_array (json_node_alloc (), list)
                                                  : NULL);
}

static void
store_mirror (Page *page)
{
  g_auto (SmPicks) picks = read_picks (page);

  if (page->showing || get_side (page) == SM_ANY_SIDE)
    return;

  sm_picks_mirror (&picks, get_side (page),
                   sm_side_from_name (gtk_combo_box_get_active_id (page->mirror)));
  sm_picks_store (&picks, page->editor);
}

/* Only a side that has cells can be mirrored. */
static void
offer_original (GtkCellLayout   *list,
                GtkCellRenderer *cell,
                GtkTreeModel    *store,
                GtkTreeIter     *row,
                gpointer         data)
{
  g_auto (SmPicks)  picks = read_picks (data);
  g_autofree gchar *name = NULL;
  gint              side;

  gtk_tree_model_get (store, row, gtk_combo_box_get_id_column (((Page *) data)->mirror), &name, -1);
  side = sm_side_from_name (name);
  gtk_cell_renderer_set_sensitive (
      cell, side == SM_NO_SIDE || (side != get_side (data) &&
                                   picks.runs[side]->len + picks.runs[SM_ANY_SIDE]->len > 0));
}

static void
show_side (Page *page)
{
  g_auto (SmPicks)  picks = read_picks (page);
  g_autofree gchar *cells = describe_cells (page);
  gint side = get_side (page), original = side == SM_ANY_SIDE ? SM_NO_SIDE : picks.originals[side];
  gboolean was_showing = page->showing;

  page->showing = TRUE;
  sm_entry_show (page->cells, cells);
  gtk_widget_set_sensitive (GTK_WIDGET (page->mirror), side != SM_ANY_SIDE);
  gtk_combo_box_set_active_id (page->mirror, original == SM_NO_SIDE ? "" : sm_side_names[original]);
  page->showing = was_showing;
  gtk_widget_queue_draw (GTK_WIDGET (page->view));
}

static void
follow_editor (Page *page)
{
  gboolean          has_art = sm_editor_get_outcome (page->editor)->flipbook != NULL;
  const gchar      *name = has_art ? sm_editor_get_selected_name (page->editor, "clips") : NULL;
  g_auto (SmPicks)  picks = read_picks (page);
  g_autofree gchar *durations = describe_durations (page);

  if (g_strcmp0 (name, page->shown) != 0)
    show_layout (page, &picks);
  g_free (page->shown);
  page->shown = g_strdup (name);

  gtk_widget_set_sensitive (page->form, name != NULL);
  sm_entry_show (page->durations, durations);
  show_side (page);
}

/* It shows all cells until some are picked. Its name is ready to be typed over. */
static void
add_clip (Page *page)
{
  g_autofree gchar *name = NULL;
  JsonObject       *patch = json_object_new ();
  GtkWidget        *entry = gtk_grid_get_child_at (GTK_GRID (page->form), 1, 0);
  gint              number = 1;

  sm_finish_typing (GTK_WIDGET (page->layout));
  while (! name ||
         sm_json_member (sm_json_object (sm_editor_get_recipe (page->editor), "clips"), name))
    {
      g_free (name);
      name = g_strdup_printf ("clip-%d", number++);
    }

  json_object_set_string_member (sm_json_add_object (sm_json_add_object (patch, "clips"), name),
                                 "source", "default");
  sm_editor_patch (page->editor, patch);
  sm_editor_select (page->editor, "clips", name);
  sm_entry_show (entry, name);
  gtk_widget_set_sensitive (page->form, TRUE);
  gtk_widget_set_sensitive (entry, TRUE);
  gtk_widget_grab_focus (entry);
}

static gboolean
click_at_once (GtkButton *button)
{
  gtk_button_clicked (button);

  return GDK_EVENT_STOP;
}

/* GTK would show it pressed for a moment, and drop the keys that are typed meanwhile. */
static GtkWidget *
build_button (Page *page, const gchar *label, GCallback clicked)
{
  GtkWidget *button = sm_button_new (label, clicked, page);

  g_signal_connect (button, "mnemonic-activate", G_CALLBACK (click_at_once), NULL);

  return button;
}

static GtkComboBox *
add_list (Page *page, const gchar *label, const gchar *tooltip, GCallback changed)
{
  GtkWidget *list = sm_name_list_new ();

  gtk_widget_set_tooltip_text (list, tooltip);
  sm_form_add (page->form, label, list);
  g_signal_connect_swapped (list, "changed", changed, page);

  return GTK_COMBO_BOX (list);
}

static GtkWidget *
add_entry (Page *page, const gchar *label, const gchar *tooltip, GCallback commit)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", ENTRY_CHARACTERS, "tooltip-text", tooltip, NULL);

  sm_form_add (page->form, label, entry);
  sm_entry_on_commit (entry, commit, page);

  return entry;
}

static void
list_sides (GtkComboBox *list, const gchar *none)
{
  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), "", none);
  for (gint side = 0; side < SM_N_SIDES; side++)
    {
      g_autofree gchar *label = g_strdup_printf ("%s %s (%s)", sm_side_arrows[side],
                                                 _ (side_labels[side]), sm_side_names[side]);

      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), sm_side_names[side], label);
    }

  gtk_combo_box_set_active (list, 0);
}

static void
list_layouts (const Page *page)
{
  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_auto (GStrv)      sides = g_strsplit (orders[i].sides, " ", -1);
      g_autoptr (GString) label = g_string_new (NULL);

      for (gint j = 0; sides[j]; j++)
        g_string_append_printf (label, "%s ", sm_side_arrows[sm_side_from_name (sides[j])]);
      g_string_append (label, orders[i].known_from ? orders[i].known_from : "");
      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (page->order), orders[i].sides, label->str);
    }

  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (page->layout), _ ("One at a time"));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (page->layout), _ ("One in each row"));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (page->layout), _ ("One in each column"));
  gtk_combo_box_set_active (page->order, 0);
  gtk_combo_box_set_active (page->layout, ROWS);
}

static void
build_form (Page *page)
{
  g_autoptr (GList) renderers = NULL;
  GtkWidget        *there_and_back =
      build_button (page, _ ("There and _Back"), G_CALLBACK (go_and_return));

  sm_form_add_clip_name (page->form, page->editor);
  page->layout =
      add_list (page, _ ("_Directions"),
                _ ("How the frames that you drag over are shared out among up to eight directions"),
                G_CALLBACK (deal_again));
  page->order =
      add_list (page, _ ("Direction ord_er"),
                _ ("The way that each row or column faces, from the top or from the left"),
                G_CALLBACK (deal_again));
  page->facing = add_list (page, _ ("_Facing"), _ ("The direction whose frames you pick"),
                           G_CALLBACK (show_side));
  page->cells =
      add_entry (page, _ ("Ce_lls"),
                 _ ("The numbers of the cells in the order in which they play, such as 0 1 2 1"),
                 G_CALLBACK (store_cells));
  sm_form_add (page->form, NULL, there_and_back);
  gtk_widget_set_tooltip_text (there_and_back,
                               _ ("In every direction, add the way back: 0 1 2 becomes 0 1 2 1"));
  page->mirror = add_list (page, _ ("M_irror of"),
                           _ ("Show another direction’s frames, flipped about the pivot"),
                           G_CALLBACK (store_mirror));
  page->durations = add_entry (
      page, _ ("D_urations (ms)"),
      _ ("How long each frame shows, such as 200 80 80. The last number goes for the rest"),
      G_CALLBACK (store_durations));
  sm_form_add_fields (page->form, page->editor, "clips", speed_fields);

  page->showing = TRUE;
  list_layouts (page);
  list_sides (page->mirror, _ ("None"));
  list_sides (page->facing, _ ("Any direction"));
  page->showing = FALSE;

  gtk_entry_set_placeholder_text (GTK_ENTRY (page->durations), G_STRINGIFY (SM_USUAL_MILLISECONDS));
  renderers = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (page->mirror));
  gtk_cell_layout_set_cell_data_func (GTK_CELL_LAYOUT (page->mirror), renderers->data,
                                      offer_original, page, NULL);
}

static void
free_page (gpointer data)
{
  g_free (((Page *) data)->shown);
  g_free (data);
}

/* The lists say that they have changed as they are taken down. */
static void
fall_silent (Page *page)
{
  GtkComboBox *lists[] = { page->layout, page->order, page->facing, page->mirror };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_signal_handlers_disconnect_by_data (lists[i], page);
}

GtkWidget *
sm_drawn_clips_new (SmEditor *editor, SmArtView *view)
{
  Page      *page = g_new (Page, 1);
  GtkWidget *box =
      sm_character_clip_list_new (editor, build_button (page, _ ("_Add"), G_CALLBACK (add_clip)));

  *page = (Page) { editor, view, sm_form_new () };
  g_object_set_data_full (G_OBJECT (box), "skinmap-page", page, free_page);
  build_form (page);
  gtk_container_add (GTK_CONTAINER (box), page->form);

  g_signal_connect_swapped (box, "destroy", G_CALLBACK (fall_silent), page);
  sm_art_view_add_tool (view, box, &tool, page);
  sm_editor_watch (editor, box, G_CALLBACK (follow_editor), page);

  return box;
}
