/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/tags.h"

#include <glib/gi18n-lib.h>

#include "core/io/json.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"

/* A pass's tag is JSON with its "version", the "sheet" (a record's id), the "piece" (its number)
 * and the "pass". A frame's tag ends in the number of its cell in the record. */
#define PASS_PARASITE  "skinmap-pass"
#define PASS_VERSION   1
#define FRAME_PARASITE "skinmap-frame"
#define FRAME_PREFIX   "skinmap-frame version=1 cell="

typedef struct
{
  gint   piece;
  SmPass pass;
} Tag;

/* With an @id, only that record's tags count. */
static gboolean
read_tag (GimpDrawable *layer, const gchar *id, Tag *tag)
{
  g_autofree gchar      *text = sm_item_stored_text (GIMP_ITEM (layer), PASS_PARASITE);
  g_autoptr (JsonObject) object = text ? sm_json_parse (text, strlen (text), "", NULL) : NULL;

  if (sm_json_int (object, "version", 0) != PASS_VERSION ||
      (id && ! g_str_equal (id, sm_json_string (object, "sheet"))))
    return FALSE;

  tag->piece = CLAMP (sm_json_int (object, "piece", 0), 0, G_MAXINT);
  for (tag->pass = 0; tag->pass < SM_N_PASSES; tag->pass++)
    if (g_str_equal (sm_json_string (object, "pass"), sm_pass_name (tag->pass)))
      return TRUE;

  return FALSE;
}

void
sm_drawable_set_pass (GimpDrawable *layer, const SmRecord *record, gint piece, SmPass pass)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree gchar      *text = NULL;

  g_return_if_fail (record->id != NULL);

  json_object_set_int_member (object, "version", PASS_VERSION);
  json_object_set_string_member (object, "sheet", record->id);
  json_object_set_int_member (object, "piece", piece);
  json_object_set_string_member (object, "pass", sm_pass_name (pass));
  text = sm_json_to_string (object, FALSE);
  sm_item_store_text (GIMP_ITEM (layer), PASS_PARASITE, text);
}

gboolean
sm_drawable_get_pass (GimpDrawable *layer, gint *piece, SmPass *pass)
{
  Tag tag;

  if (! read_tag (layer, NULL, &tag))
    return FALSE;

  if (piece)
    *piece = tag.piece;
  if (pass)
    *pass = tag.pass;

  return TRUE;
}

/* Searches the @taken items and all that they hold, but for @searched. */
static GimpDrawable *
find_among (GimpItem **taken, GimpItem *searched, const gchar *id, const Tag *wanted)
{
  g_autofree GimpItem **items = taken;
  GimpDrawable         *found = NULL;
  Tag                   tag;

  for (gint i = 0; items && items[i] && ! found; i++)
    if (items[i] == searched)
      continue;
    else if (read_tag (GIMP_DRAWABLE (items[i]), id, &tag) && tag.piece == wanted->piece &&
             tag.pass == wanted->pass)
      found = GIMP_DRAWABLE (items[i]);
    else if (GIMP_IS_GROUP_LAYER (items[i]))
      found = find_among (gimp_item_get_children (items[i]), NULL, id, wanted);

  return found;
}

GimpDrawable *
sm_drawable_find_pass (GimpDrawable *map, const SmRecord *record, gint piece, SmPass pass)
{
  Tag           wanted = { .piece = piece, .pass = pass };
  GimpItem     *item = GIMP_ITEM (map), **alone;
  GimpDrawable *found;

  if (! record->id || ! GIMP_IS_LAYER (map))
    return NULL;

  /* From the inside out, so that a duplicated character finds its own copies. */
  alone = g_new0 (GimpItem *, 2);
  alone[0] = item;
  found = find_among (alone, NULL, record->id, &wanted);
  for (; item && ! found; item = gimp_item_get_parent (item))
    found = find_among (sm_item_list_siblings (item), item, record->id, &wanted);

  return found;
}

void
sm_layer_set_cell (GimpDrawable *layer, gint cell)
{
  g_autofree gchar *text = g_strdup_printf (FRAME_PREFIX "%d", cell);

  sm_item_store_text (GIMP_ITEM (layer), FRAME_PARASITE, text);
}

gint
sm_layer_get_cell (GimpDrawable *layer)
{
  g_autofree gchar *text = sm_item_stored_text (GIMP_ITEM (layer), FRAME_PARASITE);
  gint64            cell = -1;

  if (text && g_str_has_prefix (text, FRAME_PREFIX))
    g_ascii_string_to_signed (text + strlen (FRAME_PREFIX), 10, 0, G_MAXINT - 1, &cell, NULL);

  return cell;
}

GimpDrawable *
sm_pass_find_witness (GimpDrawable *pass)
{
  g_autofree GimpItem **frames =
      GIMP_IS_GROUP_LAYER (pass) ? gimp_item_get_children (GIMP_ITEM (pass)) : NULL;

  for (gsize i = frames ? gimp_core_object_array_get_length ((GObject **) frames) : 0; i-- > 0;)
    if (i == 0 || sm_layer_get_cell (GIMP_DRAWABLE (frames[i])) == 0)
      return GIMP_DRAWABLE (frames[i]);

  return pass;
}

const gchar *
sm_pass_label (SmPass pass)
{
  static const gchar *const pass_labels[SM_N_PASSES] = {
    [SM_PASS_DEPTH] = N_ ("Depth"),
    [SM_PASS_NORMALS] = N_ ("Normals"),
    [SM_PASS_SHADING] = N_ ("Shading"),
    [SM_PASS_SHADOW] = N_ ("Shadow"),
  };

  return _ (pass_labels[pass]);
}
