/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/record.h"

#include "core/document/record-check.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"

#define RECORD_PARASITE  "skinmap-sheet"
#define COMMENT_PARASITE "gimp-comment"

/* The layer whose pixels stand for the sheet: what a group shows changes with every eye icon. */
static GimpDrawable *
find_witness (GimpDrawable *map, const SmRecord *record)
{
  GimpDrawable *body = record && GIMP_IS_GROUP_LAYER (map)
                           ? sm_drawable_find_pass (map, record, 0, SM_PASS_MAP)
                           : NULL;

  return body ? sm_pass_find_witness (body) : map;
}

/* Whether the fingerprint of a character's record was taken of @layer. */
static gboolean
is_witness (GimpDrawable *layer)
{
  gint piece = 0;

  if (! sm_drawable_get_pass (layer, &piece, NULL))
    sm_drawable_get_pass (GIMP_DRAWABLE (gimp_item_get_parent (GIMP_ITEM (layer))), &piece, NULL);

  return piece == 0 && sm_layer_get_cell (layer) <= 0;
}

/* @map's own record, or else the one that its image's file brought. */
static SmRecord *
parse_stored (GimpDrawable *map, gboolean *own, SmReport *report)
{
  g_autofree gchar *text = sm_item_stored_text (GIMP_ITEM (map), RECORD_PARASITE);

  *own = text != NULL;
  if (! *own)
    text = sm_image_stored_text (gimp_item_get_image (GIMP_ITEM (map)), COMMENT_PARASITE);

  return sm_record_parse (text, report);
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

  return layers->len == 1 || (has_size (record, map) && sm_record_has_shapes (record, stored));
}

SmRecord *
sm_drawable_peek_record (GimpDrawable *map)
{
  gboolean             own;
  g_autoptr (SmRecord) record = parse_stored (map, &own, NULL);

  if (! record || (! own && ! has_size (record, map)))
    return sm_record_new (NULL);

  /* Gear does not outlast flattening. */
  if (! own || ! GIMP_IS_GROUP_LAYER (map))
    g_ptr_array_set_size (record->pieces, 0);

  if (record->pieces->len == 0 && record->sheet.frame_count != 1 && ! has_size (record, map))
    {
      record->sheet = (SmSheet) { .frame_count = record->sheet.frame_count,
                                  .supersample = record->sheet.supersample,
                                  .fps = record->sheet.fps };
      g_ptr_array_set_size (record->clips, 0);
      g_array_set_size (record->key_frames, 0);
    }

  return g_steal_pointer (&record);
}

SmRecord *
sm_drawable_get_own_record (GimpDrawable *map)
{
  g_autofree gchar *text = sm_item_stored_text (GIMP_ITEM (map), RECORD_PARASITE);

  return sm_record_parse (text, NULL);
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
sm_drawable_check_record (GimpDrawable *map,
                          GimpDrawable *witness,
                          SmSource     *stored,
                          guint         n_apart,
                          SmEdits      *edits,
                          SmReport     *report)
{
  gboolean             own;
  g_autoptr (SmRecord) record = parse_stored (map, &own, report);

  if (record && ! own && ! is_about (record, map, stored))
    g_clear_pointer (&record, sm_record_unref);

  /* Only the body has stamps. */
  if (record && witness != map && ! is_witness (witness))
    {
      g_array_set_size (record->fingerprint, 0);
      record->stamped &= sm_drawable_find_pass (map, record, 0, SM_PASS_MAP) != NULL;
    }

  return sm_record_check (record, stored, n_apart, edits, report);
}

static SmRecord *
check_witness (GimpDrawable *map, SmSource **stored, SmEdits *edits)
{
  g_autoptr (SmRecord) own = sm_drawable_get_own_record (map);
  GimpDrawable        *witness = find_witness (map, own);

  *stored = sm_pixels_open_stored (witness);

  return sm_drawable_check_record (map, witness, *stored, witness == map ? 0 : G_MAXUINT, edits,
                                   NULL);
}

SmRecord *
sm_drawable_read_record (GimpDrawable *map)
{
  g_autoptr (SmSource) stored = NULL;
  SmEdits              edits;

  return check_witness (map, &stored, &edits);
}

/* A record that comes from sm_drawable_read_record() describes the map with its edits undone. */
static SmRecord *
tie (GimpDrawable *map, const SmRecord *record, gboolean is_new)
{
  SmRecord            *tied = sm_record_copy (record);
  g_autoptr (SmSource) pixels = NULL;
  SmEdits              edits;

  if (is_new)
    {
      pixels = sm_pixels_open_stored (find_witness (map, record));
    }
  else
    {
      sm_record_unref (check_witness (map, &pixels, &edits));
      pixels = sm_edits_restore_map (&edits, pixels);
    }

  /* This fails only for want of memory for one row, and the record is then as it was. */
  sm_record_take_fingerprint (tied, pixels, NULL);

  return tied;
}

void
sm_drawable_store_record (GimpDrawable *map, const SmRecord *record)
{
  g_autofree gchar    *text = sm_record_to_string (record);
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (map));
  g_autofree gchar    *comment = sm_image_stored_text (image, COMMENT_PARASITE);
  g_autoptr (SmRecord) exported = sm_record_parse (comment, NULL);

  sm_item_store_text (GIMP_ITEM (map), RECORD_PARASITE, text);

  /* A comment that is this record and nothing else must not fall behind it. */
  if (exported && exported->id && g_strcmp0 (exported->id, record->id) == 0 &&
      g_str_has_prefix (comment, "skinmap-sheet ") && g_str_has_suffix (comment, "}"))
    sm_image_store_text (image, COMMENT_PARASITE, text);
}

void
sm_drawable_attach_record (GimpDrawable *map, const SmRecord *record)
{
  g_autoptr (SmRecord) tied = tie (map, record, TRUE);

  sm_drawable_store_record (map, tied);
}

void
sm_drawable_revise_record (GimpDrawable *map, const SmRecord *record)
{
  g_autoptr (SmRecord) tied = tie (map, record, FALSE);

  sm_drawable_store_record (map, tied);
}

void
sm_drawable_set_record (GimpDrawable *map, const SmRecord *record)
{
  g_autoptr (SmRecord) tied = tie (map, record, TRUE);
  g_autofree gchar    *text = sm_record_to_string (tied);
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (map));

  sm_item_store_text (GIMP_ITEM (map), RECORD_PARASITE, text);
  sm_image_set_exported_comment (image, text);
}
