/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/drawn-picks.h"

const gchar *const sm_side_names[] = { "s", "sw", "w", "nw", "n", "ne", "e", "se" };
const gchar *const sm_side_arrows[] = { "↓", "↙", "←", "↖", "↑", "↗", "→", "↘" };

#define CELL(run, index) g_array_index (run, gint, index)

gint
sm_side_from_name (const gchar *name)
{
  for (gint side = 0; side < SM_N_SIDES; side++)
    if (g_strcmp0 (name, sm_side_names[side]) == 0)
      return side;

  return SM_NO_SIDE;
}

static GArray *
read_run (JsonArray *list)
{
  GArray *run = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < sm_json_length (list); i++)
    g_array_append_vals (run, &(gint) { sm_json_int_at (list, i, 0) }, 1);

  return run;
}

SmPicks
sm_picks_read (JsonObject *clip)
{
  SmPicks picks = { .is_unpicked = g_str_equal (sm_json_string (clip, "source"), "default") };

  picks.runs[SM_ANY_SIDE] = read_run (sm_json_array (clip, "cells"));
  for (gint side = 0; side < SM_N_SIDES; side++)
    {
      picks.runs[side] =
          read_run (sm_json_array (sm_json_object (clip, "cells"), sm_side_names[side]));
      picks.originals[side] =
          sm_side_from_name (sm_json_string (sm_json_object (clip, "mirror"), sm_side_names[side]));
    }

  return picks;
}

void
sm_picks_clear (SmPicks *picks)
{
  for (gint side = 0; side <= SM_ANY_SIDE; side++)
    g_array_unref (picks->runs[side]);
}

guint
sm_picks_count_frames (const SmPicks *picks)
{
  guint most = 0;

  for (gint side = 0; side <= SM_ANY_SIDE; side++)
    most = MAX (most, picks->runs[side]->len);

  return most;
}

static void
empty (SmPicks *picks)
{
  for (gint side = 0; side <= SM_ANY_SIDE; side++)
    g_array_set_size (picks->runs[side], 0);
  picks->is_unpicked = FALSE;
}

/* The run that served all sides goes to those that are mirrored, or else to the south. */
static void
part_sides (SmPicks *picks)
{
  GArray  *common = picks->runs[SM_ANY_SIDE];
  gboolean is_mirrored = FALSE;

  for (gint side = 0; side < SM_N_SIDES; side++)
    if (picks->originals[side] != SM_NO_SIDE && picks->runs[picks->originals[side]]->len == 0)
      {
        g_array_append_vals (picks->runs[picks->originals[side]], common->data, common->len);
        is_mirrored = TRUE;
      }

  if (! is_mirrored)
    g_array_append_vals (picks->runs[0], common->data, common->len);
  g_array_set_size (common, 0);
}

GArray *
sm_picks_edit (SmPicks *picks, gint side)
{
  if (picks->is_unpicked || (side == SM_ANY_SIDE && picks->runs[side]->len == 0))
    empty (picks);
  if (side != SM_ANY_SIDE)
    {
      picks->originals[side] = SM_NO_SIDE;
      part_sides (picks);
    }

  return picks->runs[side];
}

void
sm_picks_mirror (SmPicks *picks, gint side, gint original)
{
  picks->originals[side] = original;
  if (original != SM_NO_SIDE)
    g_array_set_size (picks->runs[side], 0);
}

static gint
compare_starts (gconstpointer a, gconstpointer b, gpointer data)
{
  const SmPicks *picks = data;

  return CELL (picks->runs[*(const gint *) a], 0) - CELL (picks->runs[*(const gint *) b], 0);
}

static GArray *
list_sides (const SmPicks *picks)
{
  GArray *sides = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint side = 0; side <= SM_ANY_SIDE; side++)
    if (picks->runs[side]->len > 0)
      g_array_append_val (sides, side);
  g_array_sort_with_data (sides, compare_starts, (gpointer) picks);

  return sides;
}

GArray *
sm_picks_list_cells (const SmPicks *picks)
{
  g_autoptr (GArray) sides = list_sides (picks);
  GArray            *cells = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < sides->len; i++)
    {
      const GArray *run = picks->runs[g_array_index (sides, gint, i)];

      g_array_append_vals (cells, run->data, run->len);
    }

  return cells;
}

gchar *
sm_picks_name_order (const SmPicks *picks)
{
  g_autoptr (GArray) sides = list_sides (picks);
  const gchar       *names[SM_N_SIDES + 1] = { NULL };

  for (guint i = 0; i < sides->len && picks->runs[SM_ANY_SIDE]->len == 0; i++)
    names[i] = sm_side_names[g_array_index (sides, gint, i)];

  return g_strjoinv (" ", (gchar **) names);
}

void
sm_picks_deal (SmPicks *picks, const GPtrArray *runs, const gchar *order)
{
  g_auto (GStrv) names = g_strsplit (order, " ", -1);

  empty (picks);
  for (guint i = 0; i < runs->len && names[i]; i++)
    {
      const GArray *run = runs->pdata[i];

      g_array_append_vals (picks->runs[sm_side_from_name (names[i])], run->data, run->len);
    }

  for (gint side = 0; side < SM_N_SIDES; side++)
    {
      gint opposite = (SM_N_SIDES - side) % SM_N_SIDES;

      picks->originals[side] =
          picks->runs[side]->len == 0 && picks->runs[opposite]->len > 0 ? opposite : SM_NO_SIDE;
    }
}

void
sm_picks_go_and_return (SmPicks *picks)
{
  for (gint side = 0; side <= SM_ANY_SIDE; side++)
    for (gint i = (gint) picks->runs[side]->len - 2; i > 0; i--)
      g_array_append_vals (picks->runs[side], &(gint) { CELL (picks->runs[side], i) }, 1);
  picks->is_unpicked = FALSE;
}

/* An empty run removes the key. */
static void
write_run (JsonObject *patch, const gchar *key, const GArray *run)
{
  JsonArray *list = run->len > 0 ? sm_json_add_array (patch, key) : NULL;

  if (! list)
    json_object_set_null_member (patch, key);
  for (guint i = 0; i < run->len; i++)
    json_array_add_int_element (list, CELL (run, i));
}

/* A mirror goes with its original. */
static void
write_mirrors (JsonObject *patch, const SmPicks *picks)
{
  JsonObject *mirrors = sm_json_add_object (patch, "mirror");
  gboolean    has_any = FALSE;

  for (gint side = 0; side < SM_N_SIDES; side++)
    {
      gint original = picks->originals[side];

      json_object_set_null_member (mirrors, sm_side_names[side]);
      if (original == SM_NO_SIDE || picks->runs[original]->len + picks->runs[SM_ANY_SIDE]->len == 0)
        continue;

      json_object_set_string_member (mirrors, sm_side_names[side], sm_side_names[original]);
      has_any = TRUE;
    }

  if (! has_any)
    json_object_set_null_member (patch, "mirror");
}

/* Other cells would drop them. A file's own belong to its frames, and so are left to be found anew.
 */
static void
keep_durations (JsonObject *patch, SmEditor *editor, guint count, gboolean has_same_cells)
{
  const SmFlipbook  *flipbook = sm_editor_get_outcome (editor)->flipbook;
  g_autoptr (GArray) kept =
      read_run (sm_json_array (sm_editor_get_selected (editor, "clips"), "durations"));

  if (kept->len == 0 || (! has_same_cells && flipbook &&
                         sm_drawings_picture (flipbook->drawings, 0)->milliseconds > 0))
    return;

  while (kept->len < count)
    g_array_append_vals (kept, &(gint) { CELL (kept, kept->len - 1) }, 1);
  write_run (patch, "durations", g_array_set_size (kept, count));
}

static gboolean
are_equal (const GArray *a, const GArray *b)
{
  return a->len == b->len &&
         (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (gint)) == 0);
}

void
sm_picks_store (const SmPicks *picks, SmEditor *editor)
{
  const gchar       *name = sm_editor_get_selected_name (editor, "clips");
  g_auto (SmPicks)   old = sm_picks_read (sm_editor_get_selected (editor, "clips"));
  g_autoptr (GArray) cells = sm_picks_list_cells (picks);
  g_autoptr (GArray) old_cells = sm_picks_list_cells (&old);
  JsonObject        *patch, *clip, *sides;

  if (! name)
    return;

  patch = json_object_new ();
  clip = sm_json_add_object (sm_json_add_object (patch, "clips"), name);
  write_run (clip, "cells", picks->runs[SM_ANY_SIDE]);
  if (cells->len > picks->runs[SM_ANY_SIDE]->len)
    {
      sides = sm_json_add_object (clip, "cells");
      for (gint side = 0; side < SM_N_SIDES; side++)
        write_run (sides, sm_side_names[side], picks->runs[side]);
    }

  /* A clip cannot be without cells, so it then shows them all. */
  if (cells->len == 0 || picks->is_unpicked)
    json_object_set_string_member (clip, "source", "default");
  else
    json_object_set_null_member (clip, "source");
  write_mirrors (clip, picks);
  keep_durations (clip, editor, sm_picks_count_frames (picks), are_equal (cells, old_cells));
  sm_editor_patch (editor, patch);
}

static const SmRect *
get_place (const SmOutcome *outcome, gint cell)
{
  return &g_array_index (outcome->flipbook->cells, SmDrawnCell, cell).place;
}

static gint
compare_lines (gconstpointer a, gconstpointer b)
{
  return GPOINTER_TO_INT (a) - GPOINTER_TO_INT (b);
}

GPtrArray *
sm_split_cells (const SmOutcome *outcome, const GArray *cells, GtkOrientation along)
{
  GPtrArray        *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GTree) lines = g_tree_new (compare_lines);

  for (guint i = 0; i < cells->len; i++)
    if ((guint) CELL (cells, i) < outcome->flipbook->cells->len)
      {
        const SmRect *place = get_place (outcome, CELL (cells, i));
        gpointer line = GINT_TO_POINTER (along == GTK_ORIENTATION_HORIZONTAL ? place->y : place->x);

        if (! g_tree_lookup (lines, line))
          g_tree_insert (lines, line, g_array_new (FALSE, FALSE, sizeof (gint)));
        g_array_append_val (g_tree_lookup (lines, line), CELL (cells, i));
      }

  for (GTreeNode *line = g_tree_node_first (lines); line; line = g_tree_node_next (line))
    {
      g_autoptr (GArray) run = g_tree_node_value (line);

      while (run->len > 0 &&
             sm_art_find_drawn (outcome->skin, get_place (outcome, CELL (run, run->len - 1)),
                                SM_NO_BACKGROUND)
                     .width == 0)
        g_array_set_size (run, run->len - 1);
      if (run->len > 0)
        g_ptr_array_add (runs, g_steal_pointer (&run));
    }

  return runs;
}
