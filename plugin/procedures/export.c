/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Export for Game Engine */

#include "plugin/procedures/export.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/export/cast.h"
#include "core/export/shader-extras.h"
#include "core/io/deflate.h"
#include "core/io/file.h"
#include "core/io/listing.h"
#include "core/io/marks.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/codec.h"
#include "plugin/gimp/documents/named-clips.h"
#include "plugin/gimp/documents/pairing.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/procedures/rules.h"
#include "plugin/gimp/documents/character-image.h"
#include "plugin/arguments.h"
#include "plugin/rules.h"

#define FIELD(name) offsetof (SmExportArguments, name)

static const SmChoice engines[] = {
  { "all", N_ ("All") },
  { "unity", N_ ("Unity") },
  { "godot", N_ ("Godot") },
  { "glsl", N_ ("Plain GLSL") },
  { "web", N_ ("Web: Phaser and PixiJS") },
  { "strips", N_ ("Strips, as for GameMaker") },
  { NULL },
};

static const SmChoice contents[] = {
  { "auto", N_ ("Automatic") },
  { "shaders", N_ ("Shaders that swap skins in the game") },
  { "sprites", N_ ("Finished sprites") },
  { "both", N_ ("Sprites and shaders") },
  { "sheet", N_ ("The plain sheet, as one picture") },
  { NULL },
};

static const SmChoice gear[] = {
  { "worn", N_ ("As it is worn") },
  { "separate", N_ ("Each piece apart, for the game to stack") },
  { NULL },
};

static const SmOption options[] = {
  { "map", N_ ("_Map or character"), N_ ("The placement map, or the group of a character"),
    SM_OPTION_DRAWABLE, FIELD (inputs.picked.map), .optional = TRUE },
  { "cast", N_ ("Whole cast"),
    N_ ("A folder of characters’ XCF files, in place of the map. All are exported in one palette"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (export.cast), .optional = TRUE },
  { "skin", N_ ("S_kin"),
    N_ ("A first skin. Others of the same layout can replace it in the game. A character takes all "
        "of its own"),
    SM_OPTION_DRAWABLE, FIELD (inputs.picked.skin), .optional = TRUE },
  { "output", N_ ("Output fol_der"), N_ ("Where the files go; it is made if need be"),
    SM_OPTION_FOLDER, FIELD (export.output) },
  { "engine", N_ ("E_ngine"), N_ ("The game engine that the files are for"), SM_OPTION_CHOICE,
    FIELD (export.engine), engines },
  { "prefix", N_ ("Name"),
    N_ ("What the files’ names start with; the map’s name if empty. A name that is given may "
        "replace another character’s export"),
    SM_OPTION_STRING, FIELD (export.prefix), .unset = N_ ("The map’s name") },
  SM_SHADING_OPTION (FIELD (inputs)),
  SM_NORMALS_OPTION (FIELD (inputs)),
  SM_EACH_LAYER_OPTION (FIELD (inputs)),
  SM_FOLLOW_OPTION (FIELD (inputs.follow)),
  { "contents", N_ ("_Write"),
    N_ ("Sprites are an atlas for each skin, with its clips. Shaders dress the map as the game "
        "runs. Automatic writes sprites for a character or where clips, sockets or more skins are "
        "given, "
        "and otherwise shaders"),
    SM_OPTION_CHOICE, FIELD (export.contents), contents },
  { "skins", N_ ("More sk_ins"),
    N_ ("A skin, or a folder of them, besides the layer or instead of it"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (export.skins), .optional = TRUE },
  { "clips", N_ ("Clips"),
    N_ ("A name and a range of cells for each clip, such as walk=0-7. Cells count from 0, row by "
        "row. If empty, the map’s own clips are used"),
    SM_OPTION_STRINGS, FIELD (export.clips.ranges) },
  { "fps", N_ ("_Frames per second"),
    N_ ("The frame rate of every clip. 0 uses what the map records, or 12"), SM_OPTION_DOUBLE,
    FIELD (export.clips.fps), .maximum = 1000, .unset = N_ ("As recorded") },
  { "play-once", N_ ("Play once"),
    N_ ("The clips that do not loop. If empty, the map’s own settings are used"), SM_OPTION_STRINGS,
    FIELD (export.clips.play_once) },
  { "sockets", N_ ("Sockets"),
    N_ ("Spots of the skin that the game can find in each frame, for a map that is not a "
        "character. Give each a name, a column and a row, as in hand=40,12"),
    SM_OPTION_STRINGS, FIELD (export.sockets) },
  { "gear", N_ ("_Gear"),
    N_ ("Flatten the pieces that are visible, or export every piece by itself. The outfits of a "
        "drawn character then come without its body"),
    SM_OPTION_CHOICE, FIELD (export.gear), gear },
  { "page-size", N_ ("Largest page"),
    N_ ("An atlas that would be wider or higher gets further pages"), SM_OPTION_INT,
    FIELD (export.page_size), .minimum = 16, .maximum = 16384, .initial = 4096 },
  { NULL },
};

SmContents
sm_export_settle_contents (const SmExportArguments *arguments)
{
  const SmExportOptions *wanted = &arguments->export;

  if (wanted->contents != SM_CONTENTS_AUTO)
    return wanted->contents;

  return wanted->cast || sm_drawable_find_character (arguments->inputs.picked.map) ||
                 wanted->skins || wanted->engine == SM_ENGINE_STRIPS ||
                 sm_export_has_sockets (wanted) || (wanted->clips.ranges && wanted->clips.ranges[0])
             ? SM_CONTENTS_SPRITES
             : SM_CONTENTS_SHADERS;
}

SmCharacter *
sm_export_read_character (SmExportArguments *arguments,
                          SmRecord         **grid,
                          SmReport          *report,
                          GError           **error)
{
  SmInputs               *inputs = &arguments->inputs;
  g_autoptr (SmCharacter) character = NULL;

  /* Shaders get the sheet as one texture. */
  sm_picked_take_all_frames (&inputs->picked, report);
  character =
      sm_inputs_read_character (inputs, grid ? SM_JOIN_COLUMN : SM_JOIN_GRID, report, error);

  /* A game plays each layer as one frame. */
  if (character && character->pictures)
    inputs->options.lookup.frame_width = inputs->options.lookup.frame_height = 0;
  if (! character || ! grid)
    return g_steal_pointer (&character);

  *grid = sm_export_find_grid (character, &inputs->options.lookup, error);

  return *grid ? g_steal_pointer (&character) : NULL;
}

/* The file that the skin's layer shows all of, or NULL. */
static GFile *
get_skin_file (const SmInputs *inputs)
{
  GimpImage             *image = gimp_item_get_image (GIMP_ITEM (inputs->picked.skin));
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  return ! layers[1] || sm_follows_image (inputs->follow, inputs->picked.skin, inputs->picked.map)
             ? gimp_image_get_file (image)
             : NULL;
}

/* Files are named for the map and then the skin, so "hero skin" on "hero" is just "skin". */
static gchar *
name_skin (const SmInputs *inputs, GFile *file)
{
  g_autofree gchar *map = sm_drawable_stem (inputs->picked.map);
  g_autofree gchar *repeated = g_strconcat (map, " ", NULL);
  g_autofree gchar *name = NULL;

  if (file && sm_follows_image (inputs->follow, inputs->picked.skin, inputs->picked.map))
    return sm_file_display_stem (file);

  name = sm_drawable_stem (inputs->picked.skin);

  return g_str_has_prefix (name, repeated) && name[strlen (repeated)]
             ? g_strdup (name + strlen (repeated))
             : g_steal_pointer (&name);
}

static gboolean
list_skins (const SmCall           *call,
            const SmCharacterImage *home,
            const SmPipeline       *pipeline,
            SmWardrobe             *wardrobe,
            GError                **error)
{
  const SmExportArguments *arguments = call->arguments;
  const SmInputs          *inputs = &arguments->inputs;
  GFile                   *more = arguments->export.skins;
  g_autoptr (GFile)        file = inputs->picked.skin ? get_skin_file (inputs) : NULL;
  g_auto (SmSkinInput)     skin = { 0 };
  g_autoptr (GPtrArray)    files = NULL;

  if (more && g_file_equal (more, arguments->export.output))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The output folder is the skins’ folder, where the atlases would be "
                       "mistaken for skins next time. Choose another."));

  if (home && inputs->picked.skin == sm_character_get_skins (home->group))
    {
      sm_character_image_add_skins (home, wardrobe);
      if (! sm_wardrobe_add_variants (wardrobe, pipeline->character, error))
        return FALSE;
    }
  else if (inputs->picked.skin)
    {
      g_autofree gchar    *name = name_skin (inputs, file);
      g_autoptr (SmRaster) pixels = NULL;

      /* The wardrobe completes an outfit, and that must happen only once. */
      if (! sm_inputs_read_skin (inputs, home && home->blueprint->learned ? NULL : pipeline, &skin,
                                 call->report, error))
        return FALSE;

      pixels = skin.space && skin.space != babl_space ("sRGB")
                   ? sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U16, error)
                   : sm_raster_ref (skin.pixels);
      if (! pixels)
        return FALSE;
      sm_wardrobe_add_pixels (wardrobe, name, pixels);
    }

  /* The layer stands for its own file. */
  files = more ? sm_list_images (more, call->report, error) : NULL;
  for (guint i = 0; files && i < files->len; i++)
    if (! file || ! g_file_equal (file, files->pdata[i]))
      sm_wardrobe_add_file (wardrobe, files->pdata[i]);

  return files || ! more;
}

static void
keep_clips (const SmInputs *inputs, const SmRecord *named)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (&inputs->picked, NULL, NULL);

  sm_sheet_layers_store_clips (layers, named);
}

/* A map that knows of no model is known by its pixels, its file and its layer. A script's export of
 * a file gets no random token, so that it writes the same bytes each time. */
static gchar *
find_source (const SmCall *call, const SmCharacter *character, GError **error)
{
  const SmExportArguments *arguments = call->arguments;
  g_autoptr (GString)      source = g_string_new (NULL);
  g_autoptr (SmPasses)     passes = NULL;
  SmSource                *map;
  guint32                  crc = 0;

  if (character->record->source)
    return g_strdup (character->record->source);

  passes = sm_character_open (character, NULL, NULL, error);
  if (! passes)
    return NULL;

  map = sm_passes_piece (passes, 0)->surface.map;
  for (gint y = 0; y < map->height; y++)
    {
      if (y % sm_source_strip_rows (map) == 0 &&
          ! sm_source_fetch (map, y, y + sm_source_strip_rows (map), error))
        return NULL;
      crc = sm_crc32 (crc, sm_source_at (map, 0, y), map->width * sm_depth_pixel_size (map->depth));
    }

  sm_marks_add (source, "map %d %u", map->width, crc);
  sm_layer_add_marks (arguments->inputs.picked.map, call->run_mode != GIMP_RUN_NONINTERACTIVE,
                      source);

  return g_strdup (source->str);
}

/* Sets @home if the map is a character, and @grid as sm_export_read_character() does. */
static SmCharacter *
read_map (const SmCall *call, SmCharacterImage **home, SmRecord **grid, GError **error)
{
  SmExportArguments *arguments = call->arguments;
  GimpDrawable      *group = sm_drawable_find_character (arguments->inputs.picked.map);

  if (! group)
    return sm_export_read_character (arguments, grid, call->report, error);

  *home = sm_character_image_open (group, call->report, error);

  return *home ? sm_character_image_read (*home, arguments->export.gear == SM_GEAR_SEPARATE,
                                          call->report, NULL, error)
               : NULL;
}

static gboolean
run_on_map (SmCall *call, GError **error)
{
  SmExportArguments           *arguments = call->arguments;
  const SmExportOptions       *wanted = &arguments->export;
  SmContents                   settled = sm_export_settle_contents (arguments);
  gboolean                     sprites = settled != SM_CONTENTS_SHADERS;
  g_autoptr (SmRecord)         grid = NULL;
  g_autoptr (SmRecord)         record = NULL;
  g_autoptr (SmPipeline)       pipeline = NULL;
  g_autoptr (SmWardrobe)       wardrobe = sm_wardrobe_new (&sm_gimp_codec, FALSE);
  g_autoptr (SmReport)         outcome = sm_report_new ();
  g_autofree gchar            *source = NULL;
  g_autofree gchar            *stem = sm_drawable_stem (arguments->inputs.picked.map);
  g_autoptr (SmCharacterImage) home = NULL;
  SmCharacter                 *character = read_map (call, &home, sprites ? &grid : NULL, error);
  SmExport export = { .options = wanted,
                      .name = *wanted->prefix ? wanted->prefix
                              : home          ? sm_blueprint_get_name (home->blueprint)
                                              : stem,
                      .wardrobe = wardrobe,
                      .report = call->report,
                      .outcome = outcome,
                      .progress = &call->progress };

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sm_export_remember (call);
  if (! character)
    return FALSE;

  arguments->export.contents = settled;
  arguments->export.style = &arguments->inputs.options.style;

  export.pipeline = pipeline =
      sm_pipeline_new (character, &arguments->inputs.options, NULL, call->report, NULL, error);
  if (! pipeline || ! list_skins (call, home, pipeline, wardrobe, error))
    return FALSE;
  if (home && sm_call_has_default_look (call) &&
      ! sm_character_image_review (home, pipeline, call->report, error))
    return FALSE;
  if (home)
    sm_character_image_warn_of_strays (home, call->report);
  pipeline->outfits_apart =
      wanted->gear == SM_GEAR_SEPARATE && sprites && settled != SM_CONTENTS_SHEET;
  sm_export_check_rules (call, pipeline, wardrobe->skins->len);
  export.source = source = find_source (call, character, error);
  if (! source)
    return FALSE;
  if (sprites || sm_clip_options_are_set (&wanted->clips))
    {
      grid =
          grid ? grid : sm_export_find_grid (character, &arguments->inputs.options.lookup, error);
      export.record = record = grid ? sm_record_with_clips (grid, &wanted->clips, error) : NULL;
      if (! record)
        return FALSE;
    }
  if (! sm_export_write (&export, error))
    return FALSE;

  if (! home && wanted->clips.ranges && wanted->clips.ranges[0])
    keep_clips (&arguments->inputs, record);
  for (guint i = 0; i < outcome->notes->len; i++)
    sm_call_announce (call, "%s", (const gchar *) outcome->notes->pdata[i]);

  return TRUE;
}

static gboolean
run_on_cast (SmCall *call, GError **error)
{
  SmExportArguments   *arguments = call->arguments;
  g_autoptr (SmReport) outcome = sm_report_new ();
  SmExport export = { .options = &arguments->export,
                      .report = call->report,
                      .outcome = outcome,
                      .progress = &call->progress };
  const gchar *own = _ ("Each character of a cast has its own.");
  gboolean     scripted = sm_call_is_scripted (call);

  arguments->export.contents = sm_export_settle_contents (arguments);
  arguments->export.style = &arguments->inputs.options.style;
  sm_call_check_rules (call,
                       (const SmRule[]) { { TRUE, "prefix skins clips play-once sockets", own },
                                          { scripted, "map skin shading normals each-layer", own },
                                          { 0 } });
  arguments->export.prefix[0] = '\0';

  /* GIMP would offer them again for a single character. */
  if (! scripted)
    g_object_set (call->config, "cast", NULL, "output", NULL, NULL);
  if (! sm_export_cast (&export, &arguments->inputs.options, &sm_gimp_codec, error))
    return FALSE;

  sm_call_announce (call, "%s", (const gchar *) outcome->notes->pdata[0]);

  return TRUE;
}

static gboolean
run (SmCall *call, GError **error)
{
  const SmExportArguments *arguments = call->arguments;

  if (arguments->export.cast)
    return run_on_cast (call, error);
  if (! call->image && sm_call_is_scripted (call))
    return sm_fail (error, SM_ERROR_INPUT, _ ("No image was given. Open the map first."));
  if (! arguments->inputs.picked.map)
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("The “%s” input is missing. Choose one in the dialog, or pass it in the call."), "map");

  return run_on_map (call, error);
}

/* Clips belong to a map, whose record keeps them, and not to the last run. */
static void
choose (SmCall *call)
{
  if (! ((const SmExportArguments *) call->arguments)->export.cast || ! sm_call_is_scripted (call))
    sm_inputs_choose (call);
  if (call->run_mode == GIMP_RUN_WITH_LAST_VALS)
    g_object_set (call->config, "clips", NULL, "play-once", NULL, NULL);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sm_export_recall (call);
}

const SmProcedure sm_export_procedure = {
  .name = "plug-in-skinmap-export",
  .label = N_ ("_Export for Game Engine…"),
  .blurb = N_ ("Write sprites that play in a game, or shaders that swap skins as it runs"),
  .help = N_ ("Each skin gets an atlas with its clips and pivot, and the files that Godot, Unity, "
              "Phaser and PixiJS load. The folder also gets a note on how to use them."),
  .activity = N_ ("Exporting"),
  .image_use = SM_TAKES_IMAGE,
  .returns = SM_RETURNS_REPORT,
  .arguments_size = sizeof (SmExportArguments),
  .groups = { { options },
              { sm_lookup_options, FIELD (inputs.options.lookup) },
              { sm_style_options, FIELD (inputs.options.style) } },
  .choose = choose,
  .ask = sm_export_ask,
  .run = run,
};
