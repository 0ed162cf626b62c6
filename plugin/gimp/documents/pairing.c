/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/pairing.h"

#include "core/io/json.h"
#include "core/io/marks.h"
#include "plugin/gimp/documents/settings.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"

/* This holds JSON with its "version", the image's "token", and the latest "pairings" of "map",
 * "skin" and "shading". Each of those is named by "token", "tattoo" and "file", the SHA-256 of
 * its URI. */
#define PARASITE     "skinmap-pairings"
#define VERSION      2
#define MAX_PAIRINGS 16

/* A file is known again by a digest, since an XCF must not tell of its owner's folders. */
static gchar *
digest_uri (const gchar *uri)
{
  return *uri ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, uri, -1) : g_strdup ("");
}

/* Version 1 held each file's URI. */
static void
upgrade (JsonObject *root)
{
  static const gchar *const roles[] = { "map", "skin", "shading", "selected" };
  JsonArray                *entries = sm_json_array (root, "pairings");

  for (guint i = 0; i < sm_json_length (entries); i++)
    for (gsize role = 0; role < G_N_ELEMENTS (roles); role++)
      {
        JsonObject       *reference = sm_json_object (sm_json_object_at (entries, i), roles[role]);
        g_autofree gchar *digest = digest_uri (sm_json_string (reference, "file"));

        if (reference)
          json_object_set_string_member (reference, "file", digest);
      }
}

/* Empty for an image with none that can be read. */
static JsonObject *
read_document (GimpImage *image)
{
  g_autofree gchar      *text = sm_image_stored_text (image, PARASITE);
  g_autoptr (JsonObject) root = text ? sm_json_parse (text, strlen (text), PARASITE, NULL) : NULL;
  gint64                 version = sm_json_int (root, "version", 0);

  if (version == 1)
    upgrade (root);

  return version == 1 || version == VERSION ? g_steal_pointer (&root) : json_object_new ();
}

static void
write_document (GimpImage *image, JsonObject *root)
{
  g_autofree gchar *text = NULL;

  json_object_set_int_member (root, "version", VERSION);
  text = sm_json_to_string (root, FALSE);
  sm_image_store_text (image, PARASITE, text);
}

/* IDs do not outlive GIMP, and a new image has no file; its token goes into its XCF. */
static gchar *
ensure_token (GimpImage *image)
{
  g_autoptr (JsonObject) root = read_document (image);
  gchar                 *token;

  if (*sm_json_string (root, "token"))
    return g_strdup (sm_json_string (root, "token"));

  token = g_uuid_string_random ();
  json_object_set_string_member (root, "token", token);
  write_document (image, root);

  return token;
}

static gchar *
digest_file (GimpImage *image)
{
  g_autoptr (GFile) file = gimp_image_get_file (image);
  g_autofree gchar *uri = file ? g_file_get_uri (file) : g_strdup ("");

  return digest_uri (uri);
}

void
sm_layer_add_marks (GimpDrawable *layer, gboolean with_token, GString *source)
{
  GimpImage        *image = gimp_item_get_image (GIMP_ITEM (layer));
  g_autofree gchar *name = sm_drawable_stem (layer);
  g_autofree gchar *file = digest_file (image);
  g_autofree gchar *token = with_token || ! *file ? ensure_token (image) : NULL;

  if (*file)
    sm_marks_add (source, "file %s %s", file, name);
  if (token)
    sm_marks_add (source, "layer %s %u", token, gimp_item_get_tattoo (GIMP_ITEM (layer)));
}

static void
add_reference (JsonObject *entry, const gchar *role, GimpDrawable *layer)
{
  GimpImage        *image = layer ? gimp_item_get_image (GIMP_ITEM (layer)) : NULL;
  g_autofree gchar *token = image ? ensure_token (image) : NULL;
  g_autofree gchar *file = image ? digest_file (image) : NULL;
  JsonObject       *reference;

  if (! image)
    return;

  reference = sm_json_add_object (entry, role);
  json_object_set_string_member (reference, "token", token);
  json_object_set_int_member (reference, "id", gimp_image_get_id (image));
  json_object_set_string_member (reference, "file", file);
  json_object_set_int_member (reference, "tattoo", gimp_item_get_tattoo (GIMP_ITEM (layer)));
}

static gboolean
same_layer (JsonObject *entry, JsonObject *other, const gchar *role)
{
  JsonObject *a = sm_json_object (entry, role), *b = sm_json_object (other, role);

  return g_str_equal (sm_json_string (a, "token"), sm_json_string (b, "token")) &&
         sm_json_number (a, "tattoo", 0) == sm_json_number (b, "tattoo", 0);
}

static void
put_first (GimpImage *image, JsonObject *entry)
{
  g_autoptr (JsonObject) root = read_document (image);
  JsonArray             *old = sm_json_array (root, "pairings");
  JsonArray             *list = json_array_new ();

  json_array_add_object_element (list, json_object_ref (entry));
  for (guint i = 0; i < sm_json_length (old) && sm_json_length (list) < MAX_PAIRINGS; i++)
    {
      JsonObject *other = sm_json_object_at (old, i);

      if (other && ! (same_layer (entry, other, "map") && same_layer (entry, other, "skin")))
        json_array_add_object_element (list, json_object_ref (other));
    }

  json_object_set_array_member (root, "pairings", list);
  write_document (image, root);
  sm_image_drop_paths_from_settings (image);
}

void
sm_pairing_store (const SmPairing *pairing, GimpImage *result)
{
  g_autoptr (JsonObject) entry = json_object_new ();
  GimpImage             *of_map = gimp_item_get_image (GIMP_ITEM (pairing->map));
  GimpImage *of_skin = pairing->skin ? gimp_item_get_image (GIMP_ITEM (pairing->skin)) : of_map;

  add_reference (entry, "map", pairing->map);
  add_reference (entry, "skin", pairing->skin);
  add_reference (entry, "shading", pairing->shading);
  add_reference (entry, "selected", pairing->selected);
  json_object_set_boolean_member (entry, "whole-image", pairing->whole_image);
  json_object_set_boolean_member (entry, "shading-chosen", pairing->shading_chosen);

  put_first (of_map, entry);
  if (of_skin != of_map)
    put_first (of_skin, entry);
  if (result && result != of_map && result != of_skin)
    put_first (result, entry);
}

typedef struct
{
  GimpImage *image;
  gchar     *token;
  gchar     *file;
} OpenImage;

static void
clear_open_image (gpointer data)
{
  OpenImage *open = data;

  g_free (open->token);
  g_free (open->file);
}

static GArray *
list_open_images (void)
{
  g_autofree GimpImage **images = gimp_get_images ();
  GArray                *list = g_array_new (FALSE, FALSE, sizeof (OpenImage));

  g_array_set_clear_func (list, clear_open_image);
  for (gint i = 0; images[i]; i++)
    {
      g_autoptr (JsonObject) root = read_document (images[i]);
      OpenImage              open = { images[i], g_strdup (sm_json_string (root, "token")),
                                      digest_file (images[i]) };

      g_array_append_val (list, open);
    }

  return list;
}

/* A duplicate has its original's token, and means itself by it. A PNG has only its file. */
static GimpImage *
find_image (const GArray *images, GimpImage *home, JsonObject *reference)
{
  GimpImage *best = NULL;
  gint       best_score = 0;

  for (guint i = 0; i < images->len; i++)
    {
      const OpenImage *open = &g_array_index (images, OpenImage, i);
      gint score = *open->file && g_str_equal (open->file, sm_json_string (reference, "file"));

      if (*open->token && g_str_equal (open->token, sm_json_string (reference, "token")))
        score += open->image == home                                                   ? 6
                 : gimp_image_get_id (open->image) == sm_json_int (reference, "id", 0) ? 4
                                                                                       : 2;
      if (score > best_score)
        {
          best = open->image;
          best_score = score;
        }
    }

  return best;
}

/* With @any, the bottom layer stands in for one that is gone. */
static GimpDrawable *
find_layer (const GArray *images, GimpImage *home, JsonObject *reference, gboolean any)
{
  GimpImage            *image = find_image (images, home, reference);
  g_autoptr (GPtrArray) layers = image ? sm_image_list_layers (image) : NULL;

  for (guint i = 0; layers && i < layers->len; i++)
    if (gimp_item_get_tattoo (layers->pdata[i]) == sm_json_number (reference, "tattoo", 0) ||
        (any && i == layers->len - 1))
      return layers->pdata[i];

  return NULL;
}

GArray *
sm_image_list_pairings (GimpImage *image)
{
  g_autoptr (JsonObject) root = read_document (image);
  JsonArray             *entries = sm_json_array (root, "pairings");
  g_autoptr (GArray)     images = entries ? list_open_images () : NULL;
  GArray                *pairings = g_array_new (FALSE, FALSE, sizeof (SmPairing));

  for (guint i = 0; i < MIN (sm_json_length (entries), MAX_PAIRINGS); i++)
    {
      JsonObject *entry = sm_json_object_at (entries, i);
      gboolean    whole_image = sm_json_boolean (entry, "whole-image", FALSE);
      SmPairing   pairing = {
          .map = find_layer (images, image, sm_json_object (entry, "map"), FALSE),
          .skin = find_layer (images, image, sm_json_object (entry, "skin"), whole_image),
          .whole_image = whole_image,
          .shading = find_layer (images, image, sm_json_object (entry, "shading"), FALSE),
          .shading_chosen = sm_json_boolean (entry, "shading-chosen", FALSE),
          .selected = find_layer (images, image, sm_json_object (entry, "selected"), FALSE),
      };

      if (pairing.map)
        g_array_append_val (pairings, pairing);
    }

  return pairings;
}

gboolean
sm_image_served_as_skin (GimpImage *image)
{
  g_autoptr (JsonObject) root = read_document (image);
  JsonObject            *latest = sm_json_object_at (sm_json_array (root, "pairings"), 0);
  const gchar           *token = sm_json_string (root, "token");

  return *token && g_str_equal (token, sm_json_string (sm_json_object (latest, "skin"), "token")) &&
         ! g_str_equal (token, sm_json_string (sm_json_object (latest, "map"), "token"));
}
