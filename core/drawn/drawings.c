/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drawings become the art as they were saved, margins and background included. A new grid then
 * changes only the map, and any other sheet in the same layout can be a skin.
 *
 * The character's bundle has one JSON file, which says where they lie:
 *
 *   version        VERSION
 *   size           the art's width and height
 *   digest         the CRC-32 of the art's pixels as they were read
 *   pictures       for each: x, y, width and height; 1 for a frame or 0 for a sheet; a strip's own
 *                  frame size, or 0, 0; milliseconds, or 0
 *   runs           the clips that the source names: "name", "plays-once" and the numbers of its
 *                  "pictures" */

#include "core/drawn/drawings.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/clip.h"
#include "core/io/deflate.h"
#include "core/io/json.h"

#define VERSION 1

/* Frames are wrapped at this width, or at what makes the art square if that is more. */
#define USUAL_WIDTH 1024

static void
clear_run (gpointer data)
{
  SmDrawnRun *run = data;

  g_free (run->name);
  g_array_unref (run->pictures);
}

SmDrawings *
sm_drawings_new (const gchar *name)
{
  SmDrawings *drawings = g_atomic_rc_box_new0 (SmDrawings);

  drawings->name = g_utf8_make_valid (name, -1);
  drawings->pictures = g_array_new (FALSE, FALSE, sizeof (SmDrawnPicture));
  drawings->runs = g_array_new (FALSE, FALSE, sizeof (SmDrawnRun));
  drawings->pixels = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_raster_unref);
  g_array_set_clear_func (drawings->runs, clear_run);

  return drawings;
}

SmDrawings *
sm_drawings_ref (SmDrawings *drawings)
{
  return g_atomic_rc_box_acquire (drawings);
}

static void
clear_drawings (gpointer data)
{
  SmDrawings *drawings = data;

  g_free (drawings->name);
  g_array_unref (drawings->pictures);
  g_array_unref (drawings->runs);
  g_ptr_array_unref (drawings->pixels);
  g_clear_pointer (&drawings->art, sm_raster_unref);
}

void
sm_drawings_unref (SmDrawings *drawings)
{
  g_atomic_rc_box_release_full (drawings, clear_drawings);
}

static gboolean
fail_as_too_large (const SmDrawings *drawings, GError **error)
{
  return sm_fail (error, SM_ERROR_LIMIT,
                  _ ("“%s” is too large for one character. The limits are %d pictures, %d million "
                     "pixels, and %d pixels across or down. Split it up."),
                  drawings->name, SM_DRAWINGS_MAX_PICTURES, SM_DRAWINGS_MAX_PIXELS >> 20,
                  SM_DRAWINGS_MAX_SIDE);
}

gboolean
sm_drawings_check_room (const SmDrawings *drawings,
                        gint64            width,
                        gint64            height,
                        gint64            count,
                        GError          **error)
{
  return (MAX (width, height) <= SM_DRAWINGS_MAX_SIDE &&
          drawings->pictures->len + count <= SM_DRAWINGS_MAX_PICTURES &&
          drawings->n_pixels + width * height * count <= SM_DRAWINGS_MAX_PIXELS) ||
         fail_as_too_large (drawings, error);
}

gboolean
sm_drawings_add (SmDrawings *drawings, SmRaster *pixels, SmDrawnPicture picture, GError **error)
{
  if (! sm_drawings_check_room (drawings, pixels->width, pixels->height, 1, error))
    return FALSE;

  picture.place = (SmRect) { 0, 0, pixels->width, pixels->height };
  picture.milliseconds = CLAMP (picture.milliseconds, 0, SM_MAX_MILLISECONDS);
  drawings->n_pixels += (gint64) pixels->width * pixels->height;
  g_array_append_val (drawings->pictures, picture);
  g_ptr_array_add (drawings->pixels, sm_raster_ref (pixels));

  return TRUE;
}

static gboolean
has_run (const SmDrawings *drawings, const gchar *name)
{
  for (guint i = 0; i < drawings->runs->len; i++)
    if (g_str_equal (sm_drawings_run (drawings, i)->name, name))
      return TRUE;

  return FALSE;
}

SmDrawnRun *
sm_drawings_add_run (SmDrawings *drawings, const gchar *name, gint first, gint last)
{
  g_autofree gchar *valid = g_utf8_make_valid (*name ? name : "default", -1);
  SmDrawnRun        run = { g_strdup (valid), g_array_new (FALSE, FALSE, sizeof (gint)) };

  for (gint number = 2; has_run (drawings, run.name);
       number = MAX (number + 1, (gint) drawings->runs->len))
    {
      g_free (run.name);
      run.name = g_strdup_printf ("%s_%d", valid, number);
    }

  for (gint i = first; i <= last; i++)
    g_array_append_val (run.pictures, i);
  g_array_append_val (drawings->runs, run);

  return sm_drawings_run (drawings, drawings->runs->len - 1);
}

gboolean
sm_drawings_add_all (SmDrawings       *drawings,
                     const SmDrawings *other,
                     const gchar      *name,
                     GError          **error)
{
  gint first = drawings->pictures->len;

  for (guint i = 0; i < other->pictures->len; i++)
    if (! sm_drawings_add (drawings, other->pixels->pdata[i], *sm_drawings_picture (other, i),
                           error))
      return FALSE;

  if (other->runs->len == 0)
    sm_drawings_add_run (drawings, name, first, drawings->pictures->len - 1);
  for (guint i = 0; i < other->runs->len; i++)
    {
      const SmDrawnRun *run = sm_drawings_run (other, i);
      SmDrawnRun       *copy = sm_drawings_add_run (drawings, run->name, 0, -1);

      copy->plays_once = run->plays_once;
      for (guint j = 0; j < run->pictures->len; j++)
        g_array_append_vals (copy->pictures,
                             &(gint) { first + g_array_index (run->pictures, gint, j) }, 1);
    }

  return TRUE;
}

/* Each sheet and each run starts a row, so that the art reads like a sheet. */
static void
place_pictures (SmDrawings *drawings)
{
  g_autofree guint8 *starts_row = g_malloc0 (drawings->pictures->len + 1);
  gint               most = MAX (USUAL_WIDTH, sqrt (drawings->n_pixels)), x = 0, y = 0;

  for (guint i = 0; i < drawings->runs->len; i++)
    {
      const GArray *run = sm_drawings_run (drawings, i)->pictures;

      starts_row[MIN (g_array_index (run, gint, 0), g_array_index (run, gint, run->len - 1))] =
          TRUE;
    }

  for (guint i = 0; i < drawings->pictures->len && y <= SM_DRAWINGS_MAX_SIDE; i++)
    {
      SmDrawnPicture *picture = sm_drawings_picture (drawings, i);

      if (starts_row[i] || ! picture->is_frame || x + picture->place.width > most)
        {
          x = 0;
          y = drawings->size[1];
        }

      picture->place.x = x;
      picture->place.y = y;
      x += picture->place.width;
      starts_row[i + 1] |= ! picture->is_frame;
      drawings->size[0] = MAX (drawings->size[0], x);
      drawings->size[1] = MAX (drawings->size[1], y + picture->place.height);
    }
}

gboolean
sm_drawings_join (SmDrawings *drawings, GError **error)
{
  place_pictures (drawings);
  if (drawings->size[1] > SM_DRAWINGS_MAX_SIDE ||
      (gint64) drawings->size[0] * drawings->size[1] > (gint64) 2 * SM_DRAWINGS_MAX_PIXELS)
    return fail_as_too_large (drawings, error);

  drawings->art = sm_raster_new (drawings->size[0], drawings->size[1], SM_DEPTH_U8, error);
  for (guint i = 0; drawings->art && i < drawings->pictures->len; i++)
    sm_raster_paste (drawings->art, sm_drawings_picture (drawings, i)->place.x,
                     sm_drawings_picture (drawings, i)->place.y, drawings->pixels->pdata[i]);
  g_ptr_array_set_size (drawings->pixels, 0);

  return drawings->art != NULL;
}

static JsonArray *
to_list (const gint *numbers, guint count)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < count; i++)
    json_array_add_int_element (list, numbers[i]);

  return list;
}

SmBundle *
sm_drawings_store (const SmDrawings *drawings, GError **error)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autofree gchar      *name = g_strdelimit (
      g_utf8_substring (drawings->name, 0, MIN (g_utf8_strlen (drawings->name, -1), 200)), "/",
      '_');
  g_autoptr (GBytes) bytes = NULL;
  JsonArray         *list;
  gchar             *text;

  json_object_set_int_member (root, "version", VERSION);
  json_object_set_int_member (root, "digest",
                              sm_crc32 (0, drawings->art->data, sm_raster_size (drawings->art)));
  json_object_set_array_member (root, "size", to_list (drawings->size, 2));

  list = sm_json_add_array (root, "pictures");
  for (guint i = 0; i < drawings->pictures->len; i++)
    {
      const SmDrawnPicture *picture = sm_drawings_picture (drawings, i);
      const SmRect         *place = &picture->place;

      json_array_add_array_element (
          list, to_list ((const gint[]) { place->x, place->y, place->width, place->height,
                                          picture->is_frame, picture->frame[0], picture->frame[1],
                                          picture->milliseconds },
                         8));
    }

  list = sm_json_add_array (root, "runs");
  for (guint i = 0; i < drawings->runs->len; i++)
    {
      const SmDrawnRun *run = sm_drawings_run (drawings, i);
      JsonObject       *entry = sm_json_append_object (list);

      json_object_set_string_member (entry, "name", run->name);
      json_object_set_boolean_member (entry, "plays-once", run->plays_once);
      json_object_set_array_member (
          entry, "pictures", to_list (&g_array_index (run->pictures, gint, 0), run->pictures->len));
    }

  text = sm_json_to_string (root, FALSE);
  bytes = g_bytes_new_take (text, strlen (text));

  return sm_bundle_new (
      &(SmBundled) { SM_BUNDLED_CHOSEN, *name ? name : (gchar *) "drawings", bytes }, 1, error);
}

static gboolean
load_picture (SmDrawings *drawings, JsonNode *node)
{
  JsonArray     *list = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  gint           numbers[8];
  SmDrawnPicture picture;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      gint64 number = sm_json_int_at (list, i, -1);

      if (number < 0 || number > SM_MAX_MILLISECONDS)
        return FALSE;
      numbers[i] = number;
    }

  picture = (SmDrawnPicture) { { numbers[0], numbers[1], numbers[2], numbers[3] },
                               numbers[4] != 0,
                               { numbers[5], numbers[6] },
                               numbers[7] };
  g_array_append_val (drawings->pictures, picture);

  return picture.place.width > 0 && picture.place.x + picture.place.width <= drawings->size[0] &&
         picture.place.height > 0 && picture.place.y + picture.place.height <= drawings->size[1] &&
         (picture.frame[0] > 0) == (picture.frame[1] > 0);
}

static gboolean
load_run (SmDrawings *drawings, JsonObject *entry)
{
  JsonArray  *list = sm_json_array (entry, "pictures");
  SmDrawnRun *run = sm_drawings_add_run (drawings, sm_json_string (entry, "name"), 0, -1);

  run->plays_once = sm_json_boolean (entry, "plays-once", FALSE);
  for (guint i = 0; i < sm_json_length (list); i++)
    {
      gint64 picture = sm_json_int_at (list, i, -1);

      if (picture < 0 || picture >= drawings->pictures->len)
        return FALSE;
      g_array_append_vals (run->pictures, &(gint) { picture }, 1);
    }

  return run->pictures->len > 0;
}

static gboolean
load_members (SmDrawings *drawings, JsonObject *root)
{
  JsonArray *pictures = sm_json_array (root, "pictures"), *runs = sm_json_array (root, "runs");
  gboolean   sound =
      sm_json_int (root, "version", 0) == VERSION && sm_json_length (pictures) > 0 &&
      MAX (sm_json_length (pictures), sm_json_length (runs)) <= SM_DRAWINGS_MAX_PICTURES;

  for (gint i = 0; i < 2; i++)
    drawings->size[i] =
        CLAMP (sm_json_int_at (sm_json_array (root, "size"), i, 0), 0, SM_DRAWINGS_MAX_SIDE);
  for (guint i = 0; sound && i < sm_json_length (pictures); i++)
    sound = load_picture (drawings, sm_json_element (pictures, i));
  for (guint i = 0; sound && i < sm_json_length (runs); i++)
    sound = load_run (drawings, sm_json_object_at (runs, i));

  return sound;
}

SmDrawings *
sm_drawings_load (const SmBundle *bundle, GError **error)
{
  g_autoptr (SmDrawings) drawings = sm_drawings_new (sm_bundle_get_name (bundle));
  GBytes                *bytes = sm_bundle_get_files (bundle, &(guint) { 0 })->bytes;
  g_autoptr (JsonObject) root = g_bytes_get_size (bytes) > 0
                                    ? sm_json_parse (g_bytes_get_data (bytes, NULL),
                                                     g_bytes_get_size (bytes), drawings->name, NULL)
                                    : NULL;

  if (sm_json_int (root, "version", 0) > VERSION)
    sm_fail (
        error, SM_ERROR_VERSION,
        _ ("This character was made by a later version of Skinmap. Update Skinmap to use it."));
  else if (! load_members (drawings, root))
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The character’s copy of “%s” is missing or damaged. Run Character… and choose "
                "that file again."),
             drawings->name);
  else
    return g_steal_pointer (&drawings);

  return NULL;
}
