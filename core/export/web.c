/* SPDX-License-Identifier: GPL-3.0-or-later */

/* TexturePacker's hash of frames, with PixiJS's "animations", Phaser's "anims" and Aseprite's
 * "frameTags". Both engines keep frames or animations in one cache for the whole game, so those
 * names begin with the file's. */

#include "core/export/formats.h"

#include "core/io/json.h"
#include "core/export/game-json.h"

typedef struct
{
  const SmAtlasFiles *files;
  gint                page;
  JsonObject         *frames;
  JsonObject         *animations;
  JsonArray          *anims;
  JsonArray          *tags;
} Page;

static void
set_pair (JsonObject *object, const gchar *first, gdouble x, const gchar *second, gdouble y)
{
  sm_json_set_number (object, first, x);
  sm_json_set_number (object, second, y);
}

static void
set_rect (JsonObject *object, gint x, gint y, const SmRect *size)
{
  set_pair (object, "x", x, "y", y);
  set_pair (object, "w", size->width, "h", size->height);
}

static JsonObject *
add_frame (const Page *page, const gchar *key, const SmAtlasFrame *frame, gint milliseconds)
{
  const SmPuppet *puppet = page->files->puppet;
  gint            width = puppet->grid.frame_width, height = puppet->grid.frame_height;
  JsonObject     *object = sm_json_add_object (page->frames, key);

  set_rect (sm_json_add_object (object, "frame"), frame->rect.x, frame->rect.y, &frame->rect);
  json_object_set_boolean_member (object, "rotated", FALSE);
  json_object_set_boolean_member (object, "trimmed",
                                  frame->rect.width < width || frame->rect.height < height);
  set_rect (sm_json_add_object (object, "spriteSourceSize"), frame->x, frame->y, &frame->rect);
  set_pair (sm_json_add_object (object, "sourceSize"), "w", width, "h", height);
  sm_json_set_number (object, "duration", milliseconds);
  set_pair (sm_json_add_object (object, "anchor"), "x", puppet->pivot_x / width, "y",
            puppet->pivot_y / height);

  return object;
}

/* It names each frame's texture, so it may reach on to later pages. */
static void
add_phaser_animation (const Page         *page,
                      const gchar        *name,
                      const SmClip       *animation,
                      const SmAtlasFrame *frames)
{
  JsonObject       *object = sm_json_append_object (page->anims);
  g_autofree gchar *key = g_strdup_printf ("%s/%s", page->files->stem, name);
  JsonArray        *list;

  json_object_set_string_member (object, "key", key);
  json_object_set_string_member (object, "type", "frame");
  sm_json_set_number (object, "repeat", animation->loop ? -1 : 0);
  sm_json_set_number (object, "frameRate", animation->fps);

  list = sm_json_add_array (object, "frames");
  for (gint i = 0; i < animation->frame_count; i++)
    {
      JsonObject       *entry = sm_json_append_object (list);
      g_autofree gchar *texture = sm_page_name (page->files->stem, frames[i].page, "");
      g_autofree gchar *frame = g_strdup_printf ("%s/%d", key, i);

      json_object_set_string_member (entry, "key", texture);
      json_object_set_string_member (entry, "frame", frame);
      sm_json_set_number (entry, "duration", sm_clip_milliseconds (animation, i));
    }
}

static void
add_animation (const Page *page, gint track, const SmClip *animation)
{
  const SmAtlasFiles *files = page->files;
  const SmAtlasFrame *frames = sm_atlas_get_frames (files->atlas, track, animation);
  g_autofree gchar   *name =
      g_strconcat (sm_puppet_track (files->puppet, track)->prefix, animation->name, NULL);
  gint        first = json_object_get_size (page->frames);
  JsonArray  *keys;
  JsonObject *tag;

  if (page->page < frames[0].page || page->page > frames[animation->frame_count - 1].page)
    return;

  keys = sm_json_add_array (page->animations, name);
  for (gint i = 0; i < animation->frame_count; i++)
    if (frames[i].page == page->page)
      {
        g_autofree gchar *key = g_strdup_printf ("%s/%s/%d", files->stem, name, i);
        JsonObject *entry = add_frame (page, key, &frames[i], sm_clip_milliseconds (animation, i));

        if (track == 0)
          sm_game_json_add_frame (entry, files->puppet, animation, i);
        json_array_add_string_element (keys, key);
      }

  tag = sm_json_append_object (page->tags);
  json_object_set_string_member (tag, "name", name);
  set_pair (tag, "from", first, "to", json_object_get_size (page->frames) - 1);
  json_object_set_string_member (tag, "direction", "forward");
  if (! animation->loop)
    json_object_set_string_member (tag, "repeat", "1");

  if (frames[0].page == page->page)
    add_phaser_animation (page, name, animation, frames);
}

static void
add_stacking (JsonObject *meta, const SmAtlasFiles *files)
{
  static const gchar *const kinds[] = {
    [SM_TRACK_BODY] = "body", [SM_TRACK_GEAR] = "gear", [SM_TRACK_SHADOW] = "shadow"
  };
  const SmPuppet *puppet = files->puppet;
  JsonArray      *layers = sm_json_add_array (meta, "layers");
  JsonObject     *orders = sm_json_add_object (meta, "drawOrder");

  for (guint i = 0; i < puppet->tracks->len; i++)
    if (sm_atlas_files_have_track (files, i))
      {
        JsonObject          *layer = sm_json_append_object (layers);
        const SmSpriteTrack *track = sm_puppet_track (puppet, i);

        json_object_set_string_member (layer, "name", track->name);
        json_object_set_string_member (layer, "kind", kinds[track->kind]);
        json_object_set_string_member (layer, "prefix", track->prefix);
        json_object_set_boolean_member (layer, "visible", ! track->hidden);
      }

  for (guint i = 0; i < puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (puppet, i);
      const GArray *tracks = sm_puppet_order (puppet, animation);
      JsonArray    *order = sm_json_add_array (orders, animation->name);

      for (guint j = 0; j < tracks->len; j++)
        if (sm_atlas_files_have_track (files, g_array_index (tracks, gint, j)))
          json_array_add_string_element (
              order, sm_puppet_track (puppet, g_array_index (tracks, gint, j))->name);
    }
}

/* Does nothing without a @stem or an @ending. */
static void
set_page_file (JsonObject  *meta,
               const gchar *key,
               const gchar *stem,
               gint         page,
               const gchar *ending)
{
  g_autofree gchar *name = stem && ending ? sm_page_name (stem, page, ending) : NULL;

  if (name)
    json_object_set_string_member (meta, key, name);
}

static void
describe_images (JsonObject *meta, const SmAtlasFiles *files, gint page)
{
  SmRect     size = g_array_index (files->atlas->pages, SmRect, page);
  gint       n_pages = files->atlas->pages->len;
  JsonArray *others =
      page == 0 && n_pages > 1 ? sm_json_add_array (meta, "related_multi_packs") : NULL;

  json_object_set_string_member (meta, "app", "Skinmap");
  json_object_set_string_member (meta, "version", "1");
  set_page_file (meta, "image", files->stem, page, files->image_ending);
  set_page_file (meta, "normalMap", files->normals_stem, page, ".png");
  set_page_file (meta, "light", files->light_stem, page, ".png");
  set_page_file (meta, "low", files->stem, page, files->low_ending);
  if (files->skin_file)
    json_object_set_string_member (meta, "skin", files->skin_file);
  json_object_set_string_member (meta, "format", "RGBA8888");
  set_pair (sm_json_add_object (meta, "size"), "w", size.width, "h", size.height);
  json_object_set_string_member (meta, "scale", "1");

  for (gint i = 1; others && i < n_pages; i++)
    {
      g_autofree gchar *name = sm_page_name (files->stem, i, ".json");

      json_array_add_string_element (others, name);
    }
}

gchar *
sm_web_describe_page (const SmAtlasFiles *files, gint number)
{
  const SmPuppet        *puppet = files->puppet;
  g_autoptr (JsonObject) root = json_object_new ();
  Page                   page = { .files = files, .page = number };
  JsonObject            *meta;

  page.frames = sm_json_add_object (root, "frames");
  page.animations = sm_json_add_object (root, "animations");
  page.anims = sm_json_add_array (root, "anims");
  meta = sm_json_add_object (root, "meta");
  describe_images (meta, files, number);
  page.tags = sm_json_add_array (meta, "frameTags");
  add_stacking (meta, files);
  sm_game_json_add_names (meta, puppet);

  for (guint track = 0; track < puppet->tracks->len; track++)
    for (guint i = 0; sm_atlas_files_have_track (files, track) && i < puppet->animations->len; i++)
      add_animation (&page, track, sm_puppet_animation (puppet, i));

  return sm_json_to_string (root, FALSE);
}
