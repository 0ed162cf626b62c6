/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Export for Game Engine */

#include <glib/gi18n-lib.h>

#include "core/detect/advice.h"
#include "core/export/map.h"
#include "plugin/gimp/choose.h"
#include "plugin/gimp/inputs.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"

typedef struct
{
  SmInputs inputs;
  GFile   *output;
  SmEngine engine;
  gchar   *prefix;
} Arguments;

static const SmChoice engines[] = {
  { "all", N_ ("All") },
  { "unity", N_ ("Unity") },
  { "godot", N_ ("Godot") },
  { "glsl", N_ ("Plain GLSL") },
  { NULL },
};

static const SmOption options[] = {
  { "map", N_ ("_Map"), N_ ("The placement map to clean and export"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, inputs.map) },
  { "skin", N_ ("S_kin"), N_ ("A first skin. Others of the same layout can replace it in the game"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.skin) },
  { "output", N_ ("Output fol_der"), N_ ("Where the map, the skin and the shaders go"),
    SM_OPTION_FOLDER, offsetof (Arguments, output) },
  { "engine", N_ ("E_ngine"), N_ ("Whose shaders to write"), SM_OPTION_CHOICE,
    offsetof (Arguments, engine), engines },
  { "prefix", N_ ("N_ame"), N_ ("What the files’ names start with; the map’s name if empty"),
    SM_OPTION_STRING, offsetof (Arguments, prefix), .unset = N_ ("The map’s name") },
  { NULL },
};

static const SmOption late_options[] = {
  SM_SHADING_OPTION (offsetof (Arguments, inputs)),
  SM_EACH_LAYER_OPTION (offsetof (Arguments, inputs)),
  SM_FOLLOW_OPTION (offsetof (Arguments, inputs.follow)),
  { NULL },
};

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "skin", "shading", "output", "prefix",
                                         "engine", "each-layer", NULL));
  sm_dialog_add (dialog, sm_dialog_fold (dialog, sm_dialog_lookup_form (dialog)));

  return sm_dialog_run (dialog);
}

static SmSheet
describe_sheet (const SmPipeline *pipeline, const SmLookup *lookup, const SmRaster *map)
{
  SmSheet sheet = sm_pipeline_get_passes (pipeline)->record->sheet;
  sheet.width = map->width;
  sheet.height = map->height;
  sheet.frame_width = lookup->frame_width ? lookup->frame_width / lookup->downscale : map->width;
  sheet.frame_height =
      lookup->frame_height ? lookup->frame_height / lookup->downscale : map->height;
  sheet.supersample = 1;
  sheet.scaled = FALSE;

  return sheet;
}

static gboolean
write_files (SmCall            *call,
             SmPipeline        *pipeline,
             const SmLookup    *lookup,
             const SmSkinInput *input,
             GError           **error)
{
  const Arguments  *arguments = call->arguments;
  g_autofree gchar *name =
      *arguments->prefix ? g_strdup (arguments->prefix) : sm_drawable_stem (arguments->inputs.map);
  SmSource            *source = sm_pipeline_get_front (pipeline)->map;
  g_autoptr (SmRaster) map = sm_source_fetch (source, 0, source->height, error)
                                 ? sm_engine_clean_map (lookup, source->pixels, error)
                                 : NULL;
  g_autoptr (SmRaster) skin =
      map ? sm_pixels_to_srgb (input->pixels, input->space, SM_DEPTH_U8, error) : NULL;
  gboolean             lit = sm_pipeline_get_front (pipeline)->shading != NULL;
  g_autoptr (SmRaster) light = skin && lit ? sm_engine_light (pipeline, lookup, error) : NULL;
  g_autoptr (SmReport) written = sm_report_new ();
  SmSheet              sheet;

  if (! skin || (lit && ! light))
    return FALSE;

  sheet = describe_sheet (pipeline, lookup, map);
  if (! sm_engine_export_map (map, &sheet, skin, light, arguments->engine, arguments->output, name,
                              written, error))
    return FALSE;

  for (guint i = 0; i < written->notes->len; i++)
    sm_call_announce (call, "%s", (const gchar *) written->notes->pdata[i]);

  return TRUE;
}

static gboolean
run (SmCall *call, GError **error)
{
  SmInputs              *inputs = &((Arguments *) call->arguments)->inputs;
  g_autoptr (SmPipeline) pipeline = NULL;
  g_auto (SmSkinInput)   skin = { 0 };
  g_autofree gchar      *folder = NULL;
  SmLookup               lookup;

  sm_inputs_take_all_frames (inputs, call->report);
  pipeline = sm_inputs_open (inputs, call->report, &call->progress, error);
  if (! pipeline || ! sm_inputs_read_skin (inputs, pipeline, &skin, call->report, error))
    return FALSE;

  sm_pipeline_resolve (pipeline, skin.pixels, &lookup, call->report, NULL);

  if (! write_files (call, pipeline, &lookup, &skin, error))
    return FALSE;

  folder = g_file_get_parse_name (((const Arguments *) call->arguments)->output);
  sm_call_announce (call, _ ("The map, the skin and the shaders are in “%s”."), folder);

  return TRUE;
}

const SmProcedure sm_export_procedure = {
  .name = "plug-in-skinmap-export",
  .label = N_ ("_Export for Game Engine…"),
  .blurb = N_ ("Write a map, a skin and the shaders that swap skins as a game runs"),
  .help = N_ ("The map is cleaned first, so that the engine needs only one lookup a pixel. The "
              "folder also gets a note on how to import the files."),
  .activity = N_ ("Exporting"),
  .section = "Engines",
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_REPORT,
  .arguments_size = sizeof (Arguments),
  .groups = { { options },
              { sm_lookup_options, offsetof (Arguments, inputs.options.lookup) },
              { late_options } },
  .choose = sm_inputs_choose,
  .ask = ask,
  .run = run,
};
