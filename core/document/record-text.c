/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stored forms of a record. docs/formats.md lists the keys that other programs can use.
 * These are for Skinmap's own checks:
 *
 *   source       the marks of its model: see core/io/marks.h
 *   layout       that of the paintable skins that it takes: see skin-layout.c
 *   footprint    the part that the model uses of a texture that it shares: see texel-set.h
 *   fingerprint  x, y and a digest of up to 72 pixels
 *   stamped      whether every cell has a stamp */

#include "core/document/record.h"

#include <glib/gi18n-lib.h>

#include "core/document/fingerprint.h"
#include "core/document/grid.h"
#include "core/io/json.h"

#define SIGNATURE "skinmap-sheet "
#define VERSION_1 SIGNATURE "version=1 "
#define VERSION   2
#define MAX_FPS   1000
#define MAX_TEXT  (1 << 20)

/* GIMP's export dialogs grow as wide as the comment's longest line. A line that begins with a space
 * continues the one before. */
#define LINE_LENGTH 64
#define FOLD        "\n "

static const gchar *const encoding_names[] = { "unknown", "texel", "scaled" };
static const gchar *const pass_names[SM_N_PASSES] = { "map", "depth", "normals", "shading",
                                                      "shadow" };

const gchar *
sm_pass_name (SmPass pass)
{
  return pass_names[pass];
}

static void
write_ints (JsonObject *object, const gchar *name, const gint *values, guint count)
{
  JsonArray *array = count > 0 ? sm_json_add_array (object, name) : NULL;

  for (guint i = 0; i < count; i++)
    json_array_add_int_element (array, values[i]);
}

static void
write_known (JsonObject *object, const gchar *name, gdouble number)
{
  if (number > 0)
    sm_json_set_number (object, name, number);
}

static void
write_flag (JsonObject *object, const gchar *name, gboolean flag)
{
  if (flag)
    json_object_set_boolean_member (object, name, TRUE);
}

static void
write_text (JsonObject *object, const gchar *name, const gchar *text)
{
  g_autofree gchar *valid = text ? g_utf8_make_valid (text, -1) : NULL;

  if (valid)
    json_object_set_string_member (object, name, valid);
}

static void
write_animation (JsonObject *root, const SmRecord *record)
{
  JsonArray *clips = record->clips->len > 0 ? sm_json_add_array (root, "clips") : NULL;

  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];
      JsonObject   *object = sm_json_append_object (clips);

      write_text (object, "name", clip->name);
      write_known (object, "fps", clip->fps);
      write_flag (object, "loop", clip->loop);
      write_known (object, "frame-count", clip->frame_count);
      write_ints (object, "durations", clip->durations, clip->durations ? clip->frame_count : 0);
      write_ints (object, "first-cells", clip->first_cells, sm_record_count_directions (record));
      if (! sm_is_uniform (clip->missing, sm_record_count_directions (record), sizeof (gint)))
        write_ints (object, "missing", clip->missing, sm_record_count_directions (record));
    }

  if (record->yaws->len > 0)
    sm_json_set_numbers (root, "yaws", (const gdouble *) record->yaws->data, record->yaws->len);
  if (record->has_pivot)
    sm_json_set_numbers (root, "pivot", (gdouble[]) { record->pivot_x, record->pivot_y }, 2);
  write_known (root, "pixels-per-unit", record->pixels_per_unit);
  write_ints (root, "key-frames", (const gint *) record->key_frames->data, record->key_frames->len);
}

static void
write_passes (JsonObject *root, const SmRecord *record)
{
  JsonArray *pieces = record->pieces->len > 0 ? sm_json_add_array (root, "pieces") : NULL;
  JsonArray *passes = record->passes ? sm_json_add_array (root, "passes") : NULL;

  for (guint i = 0; i < record->pieces->len; i++)
    {
      g_autofree gchar *name = g_utf8_make_valid (record->pieces->pdata[i], -1);

      json_array_add_string_element (pieces, name);
    }

  for (gint pass = 0; pass < SM_N_PASSES; pass++)
    if (record->passes & 1u << pass)
      json_array_add_string_element (passes, pass_names[pass]);
  write_known (root, "depth-range", record->depth_range);
}

/* GIMP passes a PNG's comment through Latin-1 and the locale, which only ASCII survives. */
static void
append_as_ascii (GString *text, const gchar *json)
{
  g_autofree gunichar2 *units = g_utf8_to_utf16 (json, -1, NULL, NULL, NULL);

  for (const gunichar2 *unit = units; *unit; unit++)
    if (*unit < 0x80 && g_ascii_isprint (*unit))
      g_string_append_c (text, (gchar) *unit);
    else
      g_string_append_printf (text, "\\u%04x", *unit);
}

gchar *
sm_record_to_string (const SmRecord *record)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autofree gchar      *json = NULL;
  const SmSheet         *sheet = &record->sheet;
  GString               *text = g_string_new (SIGNATURE);

  write_known (root, "version", VERSION);
  write_text (root, "id", record->id);
  write_text (root, "source", record->source);
  write_text (root, "layout", record->layout);
  write_text (root, "footprint", record->footprint);
  write_known (root, "width", sheet->width);
  write_known (root, "height", sheet->height);
  write_known (root, "frame-width", sheet->frame_width);
  write_known (root, "frame-height", sheet->frame_height);
  write_known (root, "frame-count", sheet->frame_count);
  write_known (root, "supersample", sheet->supersample);
  write_known (root, "fps", sheet->fps);
  write_flag (root, "scaled", sheet->scaled);
  write_text (root, "encoding", encoding_names[record->addressing.encoding]);
  write_known (root, "skin-width", record->addressing.skin_size[0]);
  write_known (root, "skin-height", record->addressing.skin_size[1]);
  write_flag (root, "whole-texels", record->addressing.whole_texels);
  write_flag (root, "never-stretch", record->addressing.never_stretch);
  write_animation (root, record);
  write_passes (root, record);
  write_text (root, "style", record->style);
  write_flag (root, "stamped", record->stamped);
  write_ints (root, "fingerprint", (const gint *) record->fingerprint->data,
              3 * record->fingerprint->len);

  json = sm_json_to_string (root, FALSE);
  append_as_ascii (text, json);
  for (gsize at = LINE_LENGTH; at < text->len; at += LINE_LENGTH + strlen (FOLD))
    g_string_insert (text, at, FOLD);

  return g_string_free (text, FALSE);
}

/* The number after @key, or 0 if it is absent or out of range. */
static gdouble
field (const gchar *line, const gchar *key, gdouble maximum)
{
  const gchar *found = strstr (line, key);
  gdouble      value = found ? g_ascii_strtod (found + strlen (key), NULL) : 0;

  return value > 0 && value <= maximum ? value : 0;
}

static SmRecord *
parse_version_1 (const gchar *line)
{
  SmSheet sheet = { .width = field (line, " width=", SM_MAX_MAP_SIDE),
                    .height = field (line, " height=", SM_MAX_MAP_SIDE),
                    .frame_count = field (line, " frame-count=", G_MAXINT),
                    .supersample = field (line, " supersample=", SM_MAX_SUPERSAMPLE),
                    .fps = field (line, " fps=", MAX_FPS),
                    .scaled = field (line, " scaled=", 1) > 0 };

  sheet.frame_width = field (line, " frame-width=", sheet.width);
  sheet.frame_height = field (line, " frame-height=", sheet.height);

  return sheet.width > 0 && sheet.height > 0 ? sm_record_new (&sheet) : NULL;
}

/* One bad value spoils the record, so the readers below only note it. */
typedef struct
{
  SmRecord *record;
  gboolean  damaged;
} Reader;

static gdouble
within (Reader *reader, gdouble value, gdouble minimum, gdouble maximum)
{
  if (value >= minimum && value <= maximum)
    return value;

  reader->damaged = TRUE;

  return minimum;
}

/* 0 if it is absent. */
static gdouble
read_number (Reader *reader, JsonObject *object, const gchar *name, gdouble maximum)
{
  JsonNode *node = sm_json_member (object, name);

  return node ? within (reader, sm_json_as_number (node), 0, maximum) : 0;
}

static JsonArray *
read_array (Reader *reader, JsonObject *object, const gchar *name)
{
  JsonArray *array = sm_json_array (object, name);

  reader->damaged |= ! array && sm_json_member (object, name);

  return array;
}

static gchar *
read_text (JsonObject *object, const gchar *name)
{
  const gchar *text = sm_json_string (object, name);

  return *text ? g_utf8_make_valid (text, -1) : NULL;
}

static gint
count_cells (const SmSheet *sheet)
{
  gint cells = sheet->frame_width && sheet->frame_height ? sm_grid_count_cells (sheet) : 1;

  /* Where each layer is a frame, the layers are the cells. */
  return cells > 1 ? cells : G_MAXINT;
}

static void
read_sheet (Reader *reader, JsonObject *root)
{
  SmSheet *sheet = &reader->record->sheet;

  sheet->width = within (reader, sm_json_int (root, "width", 0), 1, SM_MAX_MAP_SIDE);
  sheet->height = within (reader, sm_json_int (root, "height", 0), 1, SM_MAX_MAP_SIDE);
  sheet->frame_width = read_number (reader, root, "frame-width", sheet->width);
  sheet->frame_height = read_number (reader, root, "frame-height", sheet->height);
  sheet->frame_count = read_number (reader, root, "frame-count", count_cells (sheet));
  sheet->supersample = read_number (reader, root, "supersample", SM_MAX_SUPERSAMPLE);
  sheet->fps = read_number (reader, root, "fps", G_MAXFLOAT);
  sheet->scaled = sm_json_boolean (root, "scaled", FALSE);
}

/* The clip keeps its recorded rate, which may have stretched them. */
static void
read_durations (Reader *reader, JsonArray *array, SmClip *clip)
{
  gint *durations;

  reader->damaged |= sm_json_length (array) != (guint) clip->frame_count || clip->fps == 0;
  if (reader->damaged)
    return;

  clip->durations = durations = g_new (gint, clip->frame_count);
  for (gint i = 0; i < clip->frame_count; i++)
    durations[i] = within (reader, sm_json_int_at (array, i, 0), 1, SM_MAX_MILLISECONDS);
}

static void
read_clip (Reader *reader, JsonObject *object)
{
  SmRecord         *record = reader->record;
  g_autofree gchar *name = g_utf8_make_valid (sm_json_string (object, "name"), -1);
  JsonArray        *firsts = sm_json_array (object, "first-cells");
  gint              cells = count_cells (&record->sheet);
  gint              count = within (reader, sm_json_int (object, "frame-count", 0), 1, cells);
  SmClip *clip = sm_record_add_clip (record, name, read_number (reader, object, "fps", G_MAXFLOAT),
                                     sm_json_boolean (object, "loop", FALSE), count, 0, 0);
  gint    fewest = count;

  for (gint i = 0; i < sm_record_count_directions (record); i++)
    {
      clip->missing[i] =
          within (reader, sm_json_int_at (sm_json_array (object, "missing"), i, 0), 0, count);
      clip->first_cells[i] = within (reader, sm_json_int_at (firsts, i, -1), 0,
                                     cells - sm_clip_count_frames (clip, i));
      fewest = MIN (fewest, clip->missing[i]);
    }
  reader->damaged |= fewest > 0;
  if (sm_json_member (object, "durations"))
    read_durations (reader, read_array (reader, object, "durations"), clip);
}

static void
read_animation (Reader *reader, JsonObject *root)
{
  SmRecord  *record = reader->record;
  JsonArray *yaws = read_array (reader, root, "yaws");
  JsonArray *clips = read_array (reader, root, "clips");
  JsonArray *keys = read_array (reader, root, "key-frames");
  gdouble    pivot[2] = { 0 };

  g_array_set_size (record->yaws, within (reader, sm_json_length (yaws), 0, SM_MAX_DIRECTIONS));
  if (record->yaws->len > 0)
    reader->damaged |=
        ! sm_json_read_numbers (yaws, record->yaws->len, (gdouble *) record->yaws->data);

  for (guint i = 0; i < sm_json_length (clips) && ! reader->damaged; i++)
    read_clip (reader, sm_json_object_at (clips, i));

  for (guint i = 0; i < sm_json_length (keys); i++)
    {
      gint cell =
          within (reader, sm_json_int_at (keys, i, -1), 0, count_cells (&record->sheet) - 1);

      g_array_append_val (record->key_frames, cell);
    }

  record->has_pivot = sm_json_read_numbers (sm_json_array (root, "pivot"), 2, pivot);
  reader->damaged |= ! record->has_pivot && sm_json_member (root, "pivot");
  record->pivot_x = pivot[0];
  record->pivot_y = pivot[1];
  record->pixels_per_unit = read_number (reader, root, "pixels-per-unit", G_MAXFLOAT);
}

static void
read_passes (Reader *reader, JsonObject *root)
{
  SmRecord  *record = reader->record;
  JsonArray *pieces = read_array (reader, root, "pieces");
  JsonArray *passes = read_array (reader, root, "passes");

  for (guint i = 0; i < sm_json_length (pieces); i++)
    g_ptr_array_add (record->pieces, g_utf8_make_valid (sm_json_string_at (pieces, i), -1));

  for (guint i = 0; i < sm_json_length (passes); i++)
    for (gint pass = 0; pass < SM_N_PASSES; pass++)
      if (g_str_equal (sm_json_string_at (passes, i), pass_names[pass]))
        record->passes |= 1u << pass;
  record->depth_range = read_number (reader, root, "depth-range", G_MAXFLOAT);
}

static void
read_fingerprint (Reader *reader, JsonObject *root)
{
  const SmSheet *sheet = &reader->record->sheet;
  JsonArray     *numbers = read_array (reader, root, "fingerprint");
  SmProbe        probe = { 0 };

  for (guint i = 0; i < sm_json_length (numbers); i += 3)
    {
      probe.x = within (reader, sm_json_int_at (numbers, i, -1), 0, sheet->width - 1);
      probe.y = within (reader, sm_json_int_at (numbers, i + 1, -1), probe.y, sheet->height - 1);
      probe.value = within (reader, sm_json_int_at (numbers, i + 2, -1), 0, G_MAXINT);
      g_array_append_val (reader->record->fingerprint, probe);
    }
}

static SmRecord *
parse_version_2 (JsonObject *root)
{
  g_autoptr (SmRecord) record = sm_record_new (NULL);
  Reader               reader = { .record = record };

  g_free (record->id);
  record->id = read_text (root, "id");
  record->source = read_text (root, "source");
  record->layout = read_text (root, "layout");
  record->footprint = read_text (root, "footprint");
  read_sheet (&reader, root);
  for (guint i = 0; i < G_N_ELEMENTS (encoding_names); i++)
    if (g_str_equal (sm_json_string (root, "encoding"), encoding_names[i]))
      record->addressing.encoding = i;
  record->addressing.skin_size[0] = read_number (&reader, root, "skin-width", SM_MAX_MAP_SIDE);
  record->addressing.skin_size[1] = read_number (&reader, root, "skin-height", SM_MAX_MAP_SIDE);
  record->addressing.whole_texels = sm_json_boolean (root, "whole-texels", FALSE);
  record->addressing.never_stretch = sm_json_boolean (root, "never-stretch", FALSE);
  read_animation (&reader, root);
  read_passes (&reader, root);
  record->style = read_text (root, "style");
  record->stamped = sm_json_boolean (root, "stamped", FALSE);
  read_fingerprint (&reader, root);

  return reader.damaged ? NULL : g_steal_pointer (&record);
}

/* What follows the last folded line is the user's own comment. */
static JsonObject *
parse_folded (const gchar *text)
{
  g_autoptr (GString) json = g_string_new (NULL);

  do
    {
      gsize length = strcspn (text, "\r\n");

      g_string_append_len (json, text, length);
      text += length + strspn (text + length, "\r\n");
    }
  while (*text++ == ' ');

  return json->len <= MAX_TEXT ? sm_json_parse (json->str, json->len, "", NULL) : NULL;
}

SmRecord *
sm_record_parse (const gchar *text, SmReport *report)
{
  const gchar           *start = text ? strstr (text, SIGNATURE) : NULL;
  g_autoptr (JsonObject) root = NULL;
  SmRecord              *record = NULL;
  gint64                 version;

  if (! start)
    return NULL;

  if (g_str_has_prefix (start, SIGNATURE "{"))
    root = parse_folded (start + strlen (SIGNATURE));
  version = root ? sm_json_int (root, "version", 0) : field (start, SIGNATURE "version=", G_MAXINT);

  if (g_str_has_prefix (start, VERSION_1))
    record = parse_version_1 (start);
  else if (root && version == VERSION)
    record = parse_version_2 (root);

  if (! record && version > VERSION)
    sm_report_warn (report, _ ("This map was made by a later version of Skinmap, so its frames and "
                               "clips are not known. Update Skinmap to use them."));
  else if (! record)
    sm_report_warn (report, _ ("The map's record of its frames and clips is damaged, and was "
                               "ignored. Make the map again to restore it."));

  return record;
}
