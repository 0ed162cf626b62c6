/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/model/puppet.h"

#include <glib/gstdio.h>

#include "core/dress/sheet.h"
#include "core/model/paintable/kept.h"

#define MAX_DRESSED (128 * 128) /* pixels; more would only slow the search */

#define RECIPE                                                                                     \
  "{'height': 8, 'directions': 2, 'skin-size': 32, 'parts': ['body'], 'gear': ['hat'],"            \
  " 'clips': {'walk': {'source': 'walk', 'frames': 2}}}"

#define MODEL                                                                                      \
  "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"                                      \
  " 'nodes': [{'name': 'body', 'mesh': 0, 'children': [1]},"                                       \
  "  {'name': 'hat', 'mesh': 0, 'translation': [0, 0.6, 0.1], 'scale': [0.5, 0.5, 0.5]}],"         \
  " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"                                \
  " 'animations': [{'name': 'walk', 'samplers': [{'input': 1, 'output': 2}],"                      \
  "  'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}],"                \
  " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"           \
  "  {'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 2, 'byteOffset': 72},"    \
  "  {'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 2, 'byteOffset': 80}],"     \
  " 'bufferViews': [{'buffer': 0, 'byteLength': 104}],"                                            \
  " 'buffers': [{'byteLength': 104, 'uri': 'data:application/octet-stream;base64,%s'}]}"

static SmStage *
make_puppet (void)
{
  /* A triangle and its back, two times, and the hat's place at each. */
  static const gfloat numbers[26] = { -0.5f, 0, 0, 0.5f, 0, 0, 0, 1, 0,    0.5f, 0,    0,    -0.5f,
                                      0,     0, 0, 1,    0, 0, 1, 0, 0.6f, 0.1f, 0.3f, 0.6f, 0.1f };
  g_autofree gchar   *buffer = g_base64_encode ((const guchar *) numbers, sizeof numbers);
  g_autofree gchar   *model = g_strdelimit (g_strdup_printf (MODEL, buffer), "'", '"');
  g_autofree gchar   *text = g_strdelimit (g_strdup (RECIPE), "'", '"');
  g_autofree gchar   *folder = g_dir_make_tmp ("skinmap-puppet-XXXXXX", NULL);
  g_autofree gchar   *path = g_build_filename (folder, "puppet.gltf", NULL);
  g_autoptr (GFile)   file = g_file_new_for_path (path);
  g_autoptr (JsonObject) recipe = sm_recipe_parse (text, NULL);
  g_autoptr (GError)     error = NULL;
  SmStage               *stage;

  g_file_set_contents (path, model, -1, NULL);
  stage = sm_stage_revise (&(SmRevision) { .recipe = recipe, .source = file }, NULL, NULL, &error);
  g_remove (path);
  g_rmdir (folder);
  g_assert_no_error (error);

  return stage;
}

SmStage *
puppet_get (void)
{
  static SmStage *stage;

  if (! stage)
    stage = make_puppet ();

  return stage;
}

/* Replaces the value that begins after the @nth colon or opening bracket, unless that holds others.
 */
static void
replace_value (GString *text, guint nth, const gchar *value)
{
  for (gsize i = 0; i < text->len; i++)
    if (strchr (":[", text->str[i]) && nth-- == 0)
      {
        gsize length = strcspn (text->str + i + 1, ",]}[{");

        if (! strchr ("[{", text->str[i + 1 + length]))
          g_string_insert (g_string_erase (text, i + 1, length), i + 1, value);
        return;
      }
}

gchar *
puppet_read_json (const guint8 *data, gsize size)
{
  static const gchar *const values[] = {
    "0",
    "1",
    "2",
    "3",
    "-1",
    "7",
    "16",
    "90",
    "-90",
    "255",
    "1024",
    "4096",
    "65536",
    "2147483647",
    "-2147483648",
    "0.01",
    "0.5",
    "1e-30",
    "1e30",
    "1e308",
    "-1e308",
    "null",
    "true",
    "false",
    "[]",
    "{}",
    "\"\"",
    "\"body\"",
    "\"hat\"",
    "\"walk\"",
    "\"model\"",
    "\"plain\"",
    "\"none\"",
    "\"full\"",
    "\"cast\"",
    "\"#ff0000\"",
    "\"puppet.gltf\"",
  };
  const guint8 *zero = size > 0 ? memchr (data, 0, size) : NULL;
  gsize         length = zero ? (gsize) (zero - data) : size;
  GString      *text = g_string_new_len ((const gchar *) data, length);

  for (gsize i = length + 1; i + 1 < size; i += 2)
    replace_value (text, data[i], values[data[i + 1] % G_N_ELEMENTS (values)]);

  return g_string_free (text, FALSE);
}

SmTouchUps *
puppet_dress (SmStage *stage, SmTouchUps *touch_ups)
{
  const SmMeasures       *measures = &stage->maker.blueprint->measures;
  g_autoptr (SmPipeline)  pipeline = NULL;
  g_auto (SmDressedSheet) sheet = { 0 };
  SmCharacter            *character;

  if (MAX (measures->sheet[0] * measures->sheet[1], measures->skin[0] * measures->skin[1]) >
      MAX_DRESSED)
    return NULL;

  character = stage->maker.new_character (&stage->maker, FALSE);
  character->touch_ups = touch_ups ? sm_touch_ups_ref (touch_ups) : sm_touch_ups_new (NULL);
  memcpy (character->touch_ups->skin_size, measures->skin, sizeof measures->skin);
  pipeline = sm_pipeline_new (character, NULL, NULL, NULL, NULL, NULL);

  return pipeline && sm_dress_sheet (pipeline,
                                     sm_paintable_get_skin (stage->assembly->model->paintable),
                                     &sheet, NULL, NULL, NULL)
             ? g_steal_pointer (&sheet.touch_ups)
             : NULL;
}
