/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/paint-history.h"

#include "core/io/deflate.h"
#include "core/paint/stored-picture.h"
#include "core/paint/strokes.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/parasites.h"

/* Both hold JSON with a "version" and "runs", each with an "id". A run that was sent has the
 * tattoos of its "painting" and "sprite", a picture's size, and its "pixels" as zlib in Base64.
 * A run that was received has the tattoos of its "skin" and "layer", and "probes" of texels with
 * their earlier colors. Its strokes count as new again if that layer is deleted or hidden. */
#define SENT_PARASITE     "skinmap-strokes-sent"
#define RECEIVED_PARASITE "skinmap-strokes-received"
#define VERSION           1

/* The latest run of a painting holds all its strokes, so older ones serve only after an undo. */
#define MAX_RUNS       64
#define MAX_SENT_BYTES (16 << 20)

/* Enough texels to tell a layer that was deleted from one that was merged. */
#define MAX_PROBES 32

/* The latest comes first. Never NULL. */
static JsonArray *
read_runs (GimpImage *image, const gchar *name)
{
  g_autofree gchar      *text = sm_image_stored_text (image, name);
  g_autoptr (JsonObject) root = text ? sm_json_parse (text, strlen (text), name, NULL) : NULL;
  JsonArray             *runs =
      sm_json_int (root, "version", 0) == VERSION ? sm_json_array (root, "runs") : NULL;

  return runs ? json_array_ref (runs) : json_array_new ();
}

static void
put_first (GimpImage *image, const gchar *name, guint flags, JsonObject *run)
{
  g_autoptr (JsonArray)  old = read_runs (image, name);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray             *runs = sm_json_add_array (root, "runs");
  g_autofree gchar      *text = NULL;
  GimpParasite          *parasite;
  gsize                  size = 0;

  json_object_set_int_member (root, "version", VERSION);
  for (guint i = 0; i < MAX_RUNS; i++)
    {
      JsonObject *next = i == 0 ? run : sm_json_object_at (old, i - 1);

      size += strlen (sm_json_string (next, "pixels"));
      if (next && size <= MAX_SENT_BYTES)
        json_array_add_object_element (runs, json_object_ref (next));
    }

  text = sm_json_to_string (root, FALSE);
  parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | flags, strlen (text) + 1, text);
  gimp_image_attach_parasite (image, parasite);
  gimp_parasite_free (parasite);
}

static gint64
tattoo_of (gpointer item)
{
  return item ? gimp_item_get_tattoo (item) : 0;
}

/* A number for the color of a texel, or -1 outside the skin. */
static gint64
probe (const SmRaster *skin, gint64 texel)
{
  gfloat rgba[4];
  gint64 color = 0;

  if (texel < 0 || texel >= (gint64) skin->width * skin->height)
    return -1;

  sm_raster_get (skin, texel % skin->width, texel / skin->width, 1, rgba);
  for (gint c = 0; c < 4 && rgba[3] > 0; c++)
    color = color << 7 | sm_round (127 * sm_saturate (rgba[c]));

  return color;
}

/* Pairs of a texel under the @strokes and its color before them. */
static void
add_probes (JsonArray *probes, const SmRaster *strokes, const SmRaster *skin)
{
  g_autoptr (GArray) painted = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint texel = 0; texel < strokes->width * strokes->height; texel++)
    if (probe (strokes, texel) > 0)
      g_array_append_val (painted, texel);

  for (guint i = 0; i < painted->len; i += painted->len / MAX_PROBES + 1)
    {
      json_array_add_int_element (probes, g_array_index (painted, gint, i));
      json_array_add_int_element (probes, probe (skin, g_array_index (painted, gint, i)));
    }
}

static GimpItem *
find_layer (GimpImage *image, JsonObject *run, const gchar *role)
{
  gint64 tattoo = sm_json_int (run, role, 0);

  return tattoo > 0 ? (GimpItem *) gimp_image_get_layer_by_tattoo (image, tattoo) : NULL;
}

/* Strokes count while their layer shows, and once it is merged, even if they are painted over. */
static gboolean
is_on_skin (const SmPaintRun *run, JsonObject *received)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (run->skin));
  GimpItem  *skin = find_layer (image, received, "skin"),
           *layer = find_layer (image, received, "layer");
  JsonArray *probes = sm_json_array (received, "probes");
  guint      count = sm_json_length (probes) / 2, changed = 0;

  if (skin && ! run->whole_image && ! sm_item_holds (run->skin, skin))
    return FALSE;
  if (layer && gimp_item_get_visible (layer))
    return TRUE;

  for (gint64 i = 0; i < count; i++)
    changed += probe (run->texels, sm_json_int_at (probes, 2 * i, -1)) !=
               sm_json_int_at (probes, 2 * i + 1, -1);

  return 2 * changed > count;
}

/* Strokes that were on a layer over the sprite may have been merged into it since. */
static gboolean
is_of_painting (const SmPaintRun *run, JsonObject *sent)
{
  return sm_json_int (sent, "painting", 0) == tattoo_of (run->painting) ||
         sm_json_int (sent, "sprite", 0) == tattoo_of (run->painting);
}

static JsonObject *
find_run (JsonArray *runs, const gchar *id)
{
  for (guint i = 0; i < sm_json_length (runs); i++)
    if (g_str_equal (sm_json_string (sm_json_object_at (runs, i), "id"), id))
      return sm_json_object_at (runs, i);

  return NULL;
}

gboolean
sm_paint_history_recall (const SmPaintRun *run, SmRaster *seen)
{
  g_autoptr (JsonArray) sent =
      read_runs (gimp_item_get_image (GIMP_ITEM (run->painting)), SENT_PARASITE);
  g_autoptr (JsonArray) received =
      read_runs (gimp_item_get_image (GIMP_ITEM (run->skin)), RECEIVED_PARASITE);
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < MIN (sm_json_length (sent), MAX_RUNS); i++)
    {
      JsonObject          *entry = sm_json_object_at (sent, i);
      JsonObject          *receipt = find_run (received, sm_json_string (entry, "id"));
      gpointer             painting = GINT_TO_POINTER ((gint) sm_json_int (entry, "painting", 0));
      g_autofree guint8   *packed = NULL;
      g_autoptr (SmRaster) pixels = NULL;
      gsize                size;

      if (! receipt || g_hash_table_contains (done, painting) || ! is_of_painting (run, entry) ||
          ! is_on_skin (run, receipt))
        continue;

      packed = g_base64_decode (sm_json_string (entry, "pixels"), &size);
      pixels = sm_stored_picture_unpack (entry, packed, size);
      if (pixels && pixels->width == seen->width && pixels->height == seen->height)
        {
          sm_strokes_put_under (seen, pixels);
          g_hash_table_add (done, painting);
        }
    }

  return g_hash_table_size (done) > 0;
}

void
sm_paint_history_add (const SmPaintRun *run,
                      const SmRaster   *seen,
                      const SmRaster   *strokes,
                      GimpLayer        *layer)
{
  g_autoptr (JsonObject) sent = json_object_new ();
  g_autoptr (JsonObject) received = json_object_new ();
  g_autofree gchar      *id = g_uuid_string_random ();
  g_autoptr (GBytes)     packed = sm_deflate (seen->data, sm_raster_size (seen));
  g_autofree gchar      *pixels =
      g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  json_object_set_string_member (sent, "id", id);
  json_object_set_int_member (sent, "painting", tattoo_of (run->painting));
  json_object_set_int_member (sent, "sprite", tattoo_of (run->sprite));
  sm_stored_picture_describe (sent, seen);
  json_object_set_string_member (sent, "pixels", pixels);
  put_first (gimp_item_get_image (GIMP_ITEM (run->painting)), SENT_PARASITE, 0, sent);

  json_object_set_string_member (received, "id", id);
  json_object_set_int_member (received, "skin", tattoo_of (run->skin));
  json_object_set_int_member (received, "layer", tattoo_of (layer));
  add_probes (sm_json_add_array (received, "probes"), strokes, run->texels);
  put_first (gimp_item_get_image (GIMP_ITEM (run->skin)), RECEIVED_PARASITE, GIMP_PARASITE_UNDOABLE,
             received);
}

gboolean
sm_paint_history_has_layer (GimpItem *layer)
{
  g_autoptr (JsonArray) received = read_runs (gimp_item_get_image (layer), RECEIVED_PARASITE);
  gint64                tattoo = tattoo_of (layer);

  for (guint i = 0; i < sm_json_length (received); i++)
    if (sm_json_int (sm_json_object_at (received, i), "layer", 0) == tattoo)
      return TRUE;

  return FALSE;
}
