/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/sprite-record.h"

#include "core/dress/splitter.h"
#include "core/io/deflate.h"
#include "core/paint/stored-picture.h"
#include "plugin/gimp/pixels/layers.h"

/* This starts with JSON: its "version", the tattoos of its "frame" and "hidden" gear,
 * "each-layer", "pixel-art", "lookup", the rectangles "map", "layer", "canvas" and "dressed",
 * and the "width", "height", "bits" and "linear" of a "sprite" or "skin". A zero byte follows,
 * and then that picture's RGBA rows as zlib. */
#define PARASITE "skinmap-sprite"
#define VERSION  1

/* Packing this much takes a few milliseconds, beside the 150 that any call of a plug-in takes. */
#define SMALL_BYTES (4 << 20)

/* GIMP cannot load an XCF with a parasite over 256 MiB. */
#define MAX_BYTES (128 << 20)

/* A record while the rows of its sprite go by. */
typedef struct
{
  GByteArray *data;     /* JSON, a zero byte, and the packed picture */
  SmDeflater *deflater; /* NULL unless that picture is the sprite */
  gint        height;
} Draft;

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  g_clear_pointer (&draft->deflater, sm_deflater_free);
  g_byte_array_unref (draft->data);
  g_free (draft);
}

static void
set_rect (JsonObject *object, const gchar *name, const SmRect *rect)
{
  sm_json_set_numbers (object, name,
                       (const gdouble[]) { rect->x, rect->y, rect->width, rect->height }, 4);
}

static SmRect
get_rect (JsonObject *object, const gchar *name)
{
  gint values[4];

  for (gint i = 0; i < 4; i++)
    values[i] = CLAMP (sm_json_int_at (sm_json_array (object, name), i, 0), -GIMP_MAX_IMAGE_SIZE,
                       GIMP_MAX_IMAGE_SIZE);

  return (SmRect) { values[0], values[1], values[2], values[3] };
}

static void
describe_lookup (JsonObject *object, const SmLookupOptions *options)
{
  for (const SmOption *option = sm_lookup_options; option->name; option++)
    {
      gint value = G_STRUCT_MEMBER (gint, options, option->offset);

      if (option->kind == SM_OPTION_CHOICE && value != (gint) option->initial)
        json_object_set_string_member (object, option->name, option->choices[value].nick);
      else if (option->kind == SM_OPTION_INT && value != (gint) option->initial)
        json_object_set_int_member (object, option->name, value);
    }
}

void
sm_sprite_record_complete (const SmSpriteRecord *record, SmLookupOptions *options)
{
  JsonObject *object = sm_json_object (record->object, "lookup");

  for (const SmOption *option = sm_lookup_options; option->name; option++)
    {
      gint  *value = &G_STRUCT_MEMBER (gint, options, option->offset);
      gint64 number = sm_json_int (object, option->name, *value);

      if (*value != (gint) option->initial)
        continue;

      if (option->kind == SM_OPTION_INT)
        *value = CLAMP (number, (gint) option->minimum, (gint) option->maximum);
      for (gint i = 0; option->kind == SM_OPTION_CHOICE && option->choices[i].nick; i++)
        if (g_str_equal (option->choices[i].nick, sm_json_string (object, option->name)))
          *value = i;
    }
}

void
sm_sprite_record_wear (const SmSpriteRecord *record, SmSheetLayers *layers)
{
  JsonArray *hidden = sm_json_array (record->object, "hidden");

  for (guint i = 0; i < layers->pieces->len; i++)
    {
      SmPieceLayers *piece = sm_sheet_layers_piece (layers, i);
      guint          tattoo = piece->eye ? gimp_item_get_tattoo (GIMP_ITEM (piece->eye)) : 0;

      piece->hidden &= ! piece->eye;
      for (guint j = 0; piece->eye && j < sm_json_length (hidden); j++)
        piece->hidden |= sm_json_int_at (hidden, j, 0) == tattoo;
    }
}

static JsonObject *
describe (GimpLayer *sprite, const SmSpriteMaking *making, const SmRect *bounds)
{
  const SmSheetLayers *layers = making->layers;
  JsonObject          *object = json_object_new ();
  JsonArray           *hidden = sm_json_add_array (object, "hidden");
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (sprite));
  SmRect               map, grown,
      rect = sm_pipeline_get_picture (making->pipeline, making->picture, FALSE, &map);
  SmRect whole = sm_pipeline_get_picture (making->pipeline, making->picture, TRUE, &grown);

  json_object_set_int_member (object, "version", VERSION);
  json_object_set_int_member (object, "frame",
                              gimp_item_get_tattoo (layers->frames->pdata[making->picture]));
  json_object_set_boolean_member (object, "each-layer", layers->each_layer);
  json_object_set_boolean_member (object, "pixel-art", making->pipeline->look.pixel_art);
  set_rect (object, "map", &map);
  set_rect (object, "layer", bounds);
  set_rect (object, "canvas",
            &(SmRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) });
  set_rect (object, "dressed",
            &(SmRect) { rect.x - whole.x, rect.y - whole.y, rect.width, rect.height });
  describe_lookup (sm_json_add_object (object, "lookup"), &making->pipeline->options);

  for (guint i = 0; i < layers->pieces->len; i++)
    if (sm_sheet_layers_piece (layers, i)->eye && sm_sheet_layers_piece (layers, i)->hidden)
      json_array_add_int_element (
          hidden, gimp_item_get_tattoo (GIMP_ITEM (sm_sheet_layers_piece (layers, i)->eye)));

  return object;
}

/* A large sheet in the plain style is dressed about as fast as it could be packed. It keeps its
 * skin instead, from which Paint Back dresses it again. */
static gboolean
should_keep_skin (const SmSpriteMaking *making, gsize sprite_size)
{
  return sprite_size > MAX (SMALL_BYTES, sm_raster_size (making->skin)) &&
         ! making->layers->each_layer && sm_look_is_plain (&making->pipeline->look);
}

static Draft *
begin_draft (GimpLayer *sprite, const SmSpriteMaking *making, const SmRaster *rows)
{
  SmRect          bounds = sm_drawable_bounds (GIMP_DRAWABLE (sprite));
  SmRaster        whole = { bounds.width, bounds.height, rows->depth, rows->linear };
  const SmRaster *kept = should_keep_skin (making, sm_raster_size (&whole)) ? making->skin : &whole;
  g_autoptr (JsonObject) object = describe (sprite, making, &bounds);
  gboolean               fits = sm_raster_size (kept) <= MAX_BYTES;
  Draft                 *draft = g_new0 (Draft, 1);
  gchar                 *text;

  if (fits)
    sm_stored_picture_describe (sm_json_add_object (object, kept == &whole ? "sprite" : "skin"),
                                kept);
  text = sm_json_to_string (object, FALSE);
  draft->data = g_byte_array_new_take ((guint8 *) text, strlen (text) + 1);
  draft->height = bounds.height;
  draft->deflater = fits ? sm_deflater_new (FALSE) : NULL;
  if (fits && kept != &whole)
    {
      sm_deflater_add (draft->deflater, kept->data, sm_raster_size (kept), TRUE, draft->data);
      g_clear_pointer (&draft->deflater, sm_deflater_free);
    }

  return draft;
}

void
sm_sprite_record_rows (GimpLayer            *sprite,
                       const SmSpriteMaking *making,
                       gint                  y,
                       const SmRaster       *rows)
{
  Draft *draft =
      y == 0 ? begin_draft (sprite, making, rows) : g_object_get_data (G_OBJECT (sprite), PARASITE);
  gboolean last = y + rows->height == draft->height;

  if (y == 0)
    g_object_set_data_full (G_OBJECT (sprite), PARASITE, draft, free_draft);
  if (draft->deflater)
    sm_deflater_add (draft->deflater, rows->data, sm_raster_size (rows), last, draft->data);
  if (last)
    {
      GimpParasite *parasite = gimp_parasite_new (PARASITE, GIMP_PARASITE_PERSISTENT,
                                                  draft->data->len, draft->data->data);

      gimp_item_attach_parasite (GIMP_ITEM (sprite), parasite);
      gimp_parasite_free (parasite);
      g_object_set_data (G_OBJECT (sprite), PARASITE, NULL);
    }
}

static gboolean
has_size (const SmRect *rect, const SmRect *other)
{
  return rect->width == other->width && rect->height == other->height;
}

/* A layer that has kept its size may have been moved. One that was cropped, grown or merged has
 * left its pixels where they were. If the canvas has changed too, they may have been scaled. */
static SmRect
find_place (JsonObject *object, GimpDrawable *sprite)
{
  SmRect then = get_rect (object, "layer"), now = sm_drawable_bounds (sprite);
  SmRect canvas_then = get_rect (object, "canvas"), canvas = sm_drawable_canvas (sprite);
  SmRect place = get_rect (object, "dressed");

  place.x += has_size (&then, &now) ? now.x : then.x;
  place.y += has_size (&then, &now) ? now.y : then.y;

  return has_size (&then, &now) || has_size (&canvas_then, &canvas) ? place : (SmRect) { 0 };
}

SmSpriteRecord *
sm_sprite_record_read (GimpDrawable *sprite)
{
  g_autoptr (SmSpriteRecord) record = g_new0 (SmSpriteRecord, 1);
  const gchar               *text = NULL;
  guint32                    size = 0;

  record->parasite = gimp_item_get_parasite (GIMP_ITEM (sprite), PARASITE);
  if (record->parasite)
    text = gimp_parasite_get_data (record->parasite, &size);
  if (text && memchr (text, 0, size))
    record->object = sm_json_parse (text, strlen (text), PARASITE, NULL);
  if (sm_json_int (record->object, "version", 0) != VERSION)
    return NULL;

  record->frame = sm_json_int (record->object, "frame", 0);
  record->each_layer = sm_json_boolean (record->object, "each-layer", FALSE);
  record->pixel_art = sm_json_boolean (record->object, "pixel-art", FALSE);
  record->map_width = get_rect (record->object, "map").width;
  record->map_height = get_rect (record->object, "map").height;
  record->place = find_place (record->object, sprite);

  return g_steal_pointer (&record);
}

void
sm_sprite_record_free (SmSpriteRecord *record)
{
  g_clear_pointer (&record->object, json_object_unref);
  g_clear_pointer (&record->parasite, gimp_parasite_free);
  g_free (record);
}

SmRaster *
sm_sprite_record_unpack (const SmSpriteRecord *record, gboolean *is_skin)
{
  guint32              size;
  const guint8        *data = gimp_parasite_get_data (record->parasite, &size);
  gsize                start = strlen ((const gchar *) data) + 1;
  SmRect               dressed = get_rect (record->object, "dressed");
  g_autoptr (SmRaster) picture = NULL;

  *is_skin = sm_json_object (record->object, "skin") != NULL;
  picture = sm_stored_picture_unpack (sm_json_object (record->object, *is_skin ? "skin" : "sprite"),
                                      data + start, size - start);

  return picture && ! *is_skin ? sm_raster_crop (picture, &dressed, NULL)
                               : g_steal_pointer (&picture);
}
