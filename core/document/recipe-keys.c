/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/recipe-keys.h"

#include "core/document/clip.h"
#include "core/document/game-data.h"

#define MAX_NAMES     100000
#define MAX_CLIPS     1000
#define MAX_PROPS     32
#define MAX_CELLS     65536
#define MAX_MATERIALS 64
#define MAX_SWAPS     256
#define MAX_VARIANTS  1000

static const SmKey text = { .kind = SM_KEY_TEXT };
static const SmKey node_or_none = { .kind = SM_KEY_TEXT, .may_be_empty = TRUE };
static const SmKey color = { .kind = SM_KEY_COLOR };
static const SmKey moment = { .kind = SM_KEY_NUMBER, .maximum = 1 };
static const SmKey duration = { .kind = SM_KEY_WHOLE_NUMBER,
                                .minimum = 1,
                                .maximum = SM_MAX_MILLISECONDS };
static const SmKey clip_file = { .kind = SM_KEY_FILE, .use = SM_FILE_OF_CLIPS };

static const SmKey pixels = { .kind = SM_KEY_WHOLE_NUMBER, .maximum = 4096 };
static const SmKey side = { .kind = SM_KEY_WHOLE_NUMBER, .minimum = 1, .maximum = 16384 };
static const SmKey cell = { .kind = SM_KEY_WHOLE_NUMBER, .maximum = G_MAXUINT16 };

#define COMPASS "s sw w nw n ne e se"

/* A key for each point of the compass. */
#define FOR_EACH_SIDE(...)                                                                         \
  { "s", __VA_ARGS__ }, { "sw", __VA_ARGS__ }, { "w", __VA_ARGS__ }, { "nw", __VA_ARGS__ },        \
      { "n", __VA_ARGS__ }, { "ne", __VA_ARGS__ }, { "e", __VA_ARGS__ },                           \
  {                                                                                                \
    "se", __VA_ARGS__                                                                              \
  }

static const SmKey side_cells[] = { FOR_EACH_SIDE (SM_KEY_LIST, 1, MAX_CELLS, .each = &cell),
                                    { NULL } };
static const SmKey side_mirrors[] = { FOR_EACH_SIDE (SM_KEY_CHOICE, .choices = COMPASS), { NULL } };
static const SmKey cells_by_side = { .kind = SM_KEY_GROUP, .keys = side_cells };

static const SmKey event_frame = { .kind = SM_KEY_WHOLE_NUMBER, .maximum = G_MAXUINT16 };
static const SmKey event_frames = { .kind = SM_KEY_LIST, .maximum = 1024, .each = &event_frame };
static const SmKey event_moments = { .kind = SM_KEY_LIST, .maximum = 1024, .each = &moment };

static const SmKey clip_keys[] = {
  { "source", SM_KEY_TEXT },
  { "file", SM_KEY_FILE, .use = SM_FILE_OF_CLIPS },
  { "frames", SM_KEY_WHOLE_NUMBER, 1, 1024 },
  { "loop", SM_KEY_BOOLEAN },
  { "speed", SM_KEY_NUMBER, 0.01, 100, .initial = "1" },
  { "timing", SM_KEY_CHOICE, .choices = "even key-poses", .follows = "loop" },
  { "poses", SM_KEY_LIST, 1, 1024, .each = &moment, .follows = "source file frames loop timing" },
  { "durations", SM_KEY_LIST, 1, MAX_CELLS, .each = &duration,
    .follows = "source file frames loop timing poses cells" },
  { "smear", SM_KEY_TEXT },
  { "cells", SM_KEY_LIST, 1, MAX_CELLS, .each = &cell, .otherwise = &cells_by_side },
  { "mirror", SM_KEY_GROUP, .keys = side_mirrors },
  { "events", SM_KEY_NAMED, 0, SM_MAX_GAME_NAMES, .each = &event_frames },
  { "moments", SM_KEY_NAMED, 0, SM_MAX_GAME_NAMES, .each = &event_moments,
    .follows = "source file" },
  { "was", SM_KEY_TEXT },
  { NULL },
};

static const SmKey clip = { .kind = SM_KEY_GROUP, .keys = clip_keys };

static const SmKey percent = { .kind = SM_KEY_NUMBER, .minimum = -200, .maximum = 200 };
static const SmKey degrees = { .kind = SM_KEY_NUMBER, .minimum = -360, .maximum = 360 };

static const SmKey prop_keys[] = {
  { "file", SM_KEY_FILE, .use = SM_FILE_OF_MESHES },
  { "on", SM_KEY_TEXT },
  { "offset", SM_KEY_LIST, 3, 3, .each = &percent, .initial = "[0, 0, 0]" },
  { "turn", SM_KEY_LIST, 3, 3, .each = &degrees, .initial = "[0, 0, 0]" },
  { "scale", SM_KEY_NUMBER, 0.01, 100, .initial = "1" },
  { NULL },
};

static const SmKey prop = { .kind = SM_KEY_GROUP, .keys = prop_keys };

static const SmKey shade_keys[] = {
  { "outline", SM_KEY_COLOR }, { "line", SM_KEY_COLOR }, { "-7", SM_KEY_COLOR },
  { "-6", SM_KEY_COLOR },      { "-5", SM_KEY_COLOR },   { "-4", SM_KEY_COLOR },
  { "-3", SM_KEY_COLOR },      { "-2", SM_KEY_COLOR },   { "-1", SM_KEY_COLOR },
  { "0", SM_KEY_COLOR },       { "1", SM_KEY_COLOR },    { "2", SM_KEY_COLOR },
  { "3", SM_KEY_COLOR },       { "4", SM_KEY_COLOR },    { "5", SM_KEY_COLOR },
  { "6", SM_KEY_COLOR },       { "7", SM_KEY_COLOR },    { NULL },
};

static const SmKey material_keys[] = {
  { "colors", SM_KEY_LIST, 1, MAX_MATERIALS, .each = &color },
  { "texels", SM_KEY_TEXT },
  { "split", SM_KEY_BOOLEAN },
  { "finish", SM_KEY_CHOICE, .choices = "matte flat shiny glowing" },
  { "shades", SM_KEY_GROUP, .keys = shade_keys },
  { NULL },
};

static const SmKey material = { .kind = SM_KEY_GROUP, .keys = material_keys };
static const SmKey variant = { .kind = SM_KEY_NAMED, .maximum = MAX_SWAPS, .each = &color };

static const SmKey skin_place = { .kind = SM_KEY_WHOLE_NUMBER, .maximum = 16384 };
static const SmKey socket_offset = { .kind = SM_KEY_NUMBER, .minimum = -200, .maximum = 200 };

static const SmKey socket_keys[] = {
  { "on", SM_KEY_TEXT },
  { "at", SM_KEY_CHOICE, .choices = "origin tip" },
  { "offset", SM_KEY_LIST, 3, 3, .each = &socket_offset },
  { "texel", SM_KEY_LIST, 2, 2, .each = &skin_place },
  { NULL },
};

static const SmKey box_keys[] = {
  { "on", SM_KEY_TEXT },
  { "region", SM_KEY_LIST, 4, 4, .each = &skin_place },
  { "during", SM_KEY_TEXT },
  { NULL },
};

static const SmKey one_socket = { .kind = SM_KEY_GROUP, .keys = socket_keys };
static const SmKey one_box = { .kind = SM_KEY_GROUP, .keys = box_keys };

const SmKey sm_recipe_keys[] = {
  { "name", SM_KEY_TEXT },

  { "height", SM_KEY_WHOLE_NUMBER, 4, 1024, .initial = "48" },
  { "pixels-per-unit", SM_KEY_NUMBER, 0, 100000 },
  { "directions", SM_KEY_WHOLE_NUMBER, 1, SM_MAX_DIRECTIONS, .initial = "8" },
  { "pitch", SM_KEY_NUMBER, -90, 90, .initial = "30" },
  { "yaw", SM_KEY_NUMBER, -360, 360, .initial = "0" },

  { "parts", SM_KEY_LIST, 0, MAX_NAMES, .each = &text },
  { "gear", SM_KEY_LIST, 0, MAX_NAMES, .each = &text },
  { "gear-off", SM_KEY_LIST, 0, MAX_NAMES, .each = &text },
  { "bones", SM_KEY_NAMED, 0, MAX_NAMES, .each = &node_or_none },
  { "props", SM_KEY_NAMED, 0, MAX_PROPS, .each = &prop },
  { "skin-layout", SM_KEY_CHOICE, .choices = "paintable model", .initial = "\"paintable\"" },
  { "skin-size", SM_KEY_WHOLE_NUMBER, 0, 4096 },

  { "style", SM_KEY_CHOICE, .choices = "pixel-art plain", .initial = "\"pixel-art\"" },
  { "outline", SM_KEY_CHOICE, .choices = "auto none outer full", .follows = "style" },
  { "bands", SM_KEY_WHOLE_NUMBER, 0, 8, .follows = "style" },
  { "light-angle", SM_KEY_NUMBER, -1, 360, .follows = "style" },
  { "light-height", SM_KEY_NUMBER, -1, 90, .follows = "style" },
  { "colors", SM_KEY_WHOLE_NUMBER, 0, 256, .initial = "0" },
  { "palette", SM_KEY_LIST, 1, 4096, .each = &color },
  { "materials", SM_KEY_NAMED, 0, MAX_MATERIALS, .each = &material },
  { "variants", SM_KEY_NAMED, 0, MAX_VARIANTS, .each = &variant },
  { "shadow", SM_KEY_CHOICE, .choices = "none oval cast", .initial = "\"none\"" },
  { "steady", SM_KEY_BOOLEAN, .follows = "style" },

  { "frame", SM_KEY_LIST, 2, 2, .each = &side },
  { "margin", SM_KEY_WHOLE_NUMBER, 0, 4096, .follows = "frame" },
  { "spacing", SM_KEY_WHOLE_NUMBER, 0, 4096, .follows = "frame" },
  { "background", SM_KEY_COLOR, .choices = "none" },
  { "pivot", SM_KEY_LIST, 2, 2, .each = &pixels, .follows = "frame" },
  { "layers-as-frames", SM_KEY_BOOLEAN },

  { "sockets", SM_KEY_NAMED, 0, SM_MAX_GAME_NAMES, .each = &one_socket },
  { "boxes", SM_KEY_NAMED, 0, SM_MAX_GAME_NAMES, .each = &one_box },

  { "in-place", SM_KEY_BOOLEAN, .initial = "true" },
  { "clip-files", SM_KEY_LIST, 0, MAX_CLIPS, .each = &clip_file },
  { "clips", SM_KEY_NAMED, 0, MAX_CLIPS, .each = &clip },
  { "order", SM_KEY_LIST, 0, MAX_CLIPS, .each = &text },
  { NULL },
};

const SmKey *
sm_keys_find (const SmKey *keys, const gchar *name)
{
  while (keys->name && ! g_str_equal (keys->name, name))
    keys++;

  return keys->name ? keys : NULL;
}

gboolean
sm_key_suits_source (const gchar *name, gboolean is_drawn)
{
  static const gchar *const of_drawings[] = { "frame",      "margin", "spacing",
                                              "background", "pivot",  "layers-as-frames",
                                              "cells",      "mirror", NULL };
  static const gchar *const of_both[] = {
    "name",   "style",   "outline",   "bands",    "light-angle", "light-height",
    "colors", "palette", "materials", "variants", "sockets",     "boxes",
    "clips",  "order",   "source",    "loop",     "speed",       "durations",
    "events", "moments", "was",       NULL
  };

  return g_strv_contains (of_both, name) || g_strv_contains (of_drawings, name) == is_drawn;
}
