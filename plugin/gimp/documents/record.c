/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/record.h"

#include "core/document/fingerprint.h"
#include "core/io/json.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"

#define RECORD_PARASITE  "skinmap-sheet"
#define PASS_PARASITE    "skinmap-pass"
#define COMMENT_PARASITE "gimp-comment"
#define PASS_VERSION     1

/* PNG export starts with every kind of metadata off, but prefers the settings that an image says it
 * was last exported with. */
#define PNG_SETTINGS_PARASITE "GimpProcedureConfigRun-file-png-export-last"
#define PNG_SETTINGS          "(include-comment yes)\n(include-thumbnail no)\n"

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

/* The layer whose pixels stand for the sheet: what a group shows changes with every eye icon. */
static SmSource *
open_witness (GimpDrawable *map, const SmRecord *record)
{
  GimpDrawable *body =
      GIMP_IS_GROUP_LAYER (map) ? sm_drawable_find_pass (map, record, 0, SM_PASS_MAP) : NULL;
  GimpDrawable *witness = body ? body : map;

  while (body && GIMP_IS_GROUP_LAYER (witness))
    {
      g_autofree GimpItem **frames = gimp_item_get_children (GIMP_ITEM (witness));

      if (! frames || ! frames[0])
        break;
      witness = GIMP_DRAWABLE (frames[0]);
    }

  return sm_pixels_open_stored (witness);
}

/* @map's own record, or else the one that its image's file brought. */
static SmRecord *
parse_stored (GimpDrawable *map, gboolean *own, SmReport *report)
{
  g_autofree gchar *text = sm_item_stored_text (GIMP_ITEM (map), RECORD_PARASITE);
  SmRecord         *record;

  *own = text != NULL;
  if (! *own)
    text = sm_image_stored_text (gimp_item_get_image (GIMP_ITEM (map)), COMMENT_PARASITE);
  record = sm_record_parse (text, report);

  /* Gear does not outlast flattening. */
  if (record && ! *own)
    g_ptr_array_set_size (record->pieces, 0);

  return record;
}

static gboolean
has_size (const SmRecord *record, GimpDrawable *map)
{
  return record->sheet.width == gimp_drawable_get_width (map) &&
         record->sheet.height == gimp_drawable_get_height (map);
}

/* An image's record is about the layer that its file became, or any with the same shapes. */
static gboolean
is_about (const SmRecord *record, GimpDrawable *map, SmSource *stored)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (map)));
  SmFit                 fit = SM_FIT_MOVED;

  if (layers->len == 1)
    return TRUE;

  if (has_size (record, map))
    sm_fingerprint_compare (record->fingerprint, stored, &fit, NULL);

  return fit != SM_FIT_MOVED;
}

SmRecord *
sm_drawable_peek_record (GimpDrawable *map)
{
  gboolean             own;
  g_autoptr (SmRecord) record = parse_stored (map, &own, NULL);

  return record && (record->pieces->len > 0 || has_size (record, map)) ? g_steal_pointer (&record)
                                                                       : sm_record_new (NULL);
}

gboolean
sm_drawable_carries_record (GimpDrawable *drawable)
{
  gboolean              own;
  g_autoptr (SmRecord)  record = parse_stored (drawable, &own, NULL);
  g_autoptr (GPtrArray) layers = NULL;

  if (! record || own)
    return record != NULL;

  layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (drawable)));

  return has_size (record, drawable) && layers->pdata[layers->len - 1] == drawable;
}

SmRecord *
sm_drawable_read_record (GimpDrawable *map, SmSource *stored, SmReport *report)
{
  gboolean             own;
  g_autoptr (SmRecord) record = parse_stored (map, &own, report);
  g_autoptr (SmSource) opened = record && ! stored ? open_witness (map, record) : NULL;

  if (! record || (! own && ! is_about (record, map, stored ? stored : opened)))
    return sm_record_new (NULL);

  return sm_record_check (record, stored ? stored : opened, report);
}

/* Returns the text that it stored. */
static gchar *
attach (GimpDrawable *map, const SmRecord *record)
{
  g_autoptr (SmRecord) tied = sm_record_copy (record);
  g_autoptr (SmSource) pixels = open_witness (map, record);
  gchar               *text;

  /* This fails only for want of memory for one row, and the record is then as it was. */
  sm_record_take_fingerprint (tied, pixels, NULL);
  text = sm_record_to_string (tied);
  sm_item_store_text (GIMP_ITEM (map), RECORD_PARASITE, text);

  return text;
}

void
sm_drawable_attach_record (GimpDrawable *map, const SmRecord *record)
{
  g_autofree gchar    *text = attach (map, record);
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (map));
  g_autofree gchar    *comment = sm_image_stored_text (image, COMMENT_PARASITE);
  g_autoptr (SmRecord) exported = sm_record_parse (comment, NULL);

  /* A comment that is this record and nothing else must not fall behind it. */
  if (exported && exported->id && g_strcmp0 (exported->id, record->id) == 0 &&
      g_str_has_prefix (comment, "skinmap-sheet ") && g_str_has_suffix (comment, "}"))
    sm_image_store_text (image, COMMENT_PARASITE, text);
}

void
sm_drawable_set_record (GimpDrawable *map, const SmRecord *record)
{
  g_autofree gchar *text = attach (map, record);
  GimpImage        *image = gimp_item_get_image (GIMP_ITEM (map));

  sm_image_store_text (image, COMMENT_PARASITE, text);
  sm_image_store_text (image, PNG_SETTINGS_PARASITE, PNG_SETTINGS);
}
