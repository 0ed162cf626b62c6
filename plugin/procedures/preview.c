/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Live Preview */

#include <glib/gi18n-lib.h>

#include "plugin/choose.h"
#include "plugin/gimp/documents/frames.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/live/window.h"
#include "plugin/rules.h"

typedef struct
{
  SmLiveSettings live; /* first, for the window */
  GFile         *animation;
} Arguments;

#define FIELD(name) offsetof (Arguments, name)

static const SmOption layer_options[] = {
  { "map", N_ ("M_ap or character"), N_ ("The placement map, or the group of a character"),
    SM_OPTION_DRAWABLE, FIELD (live.inputs.picked.map) },
  { "skin", N_ ("S_kin"), N_ ("The skin that you are painting"), SM_OPTION_DRAWABLE,
    FIELD (live.inputs.picked.skin), .optional = TRUE },
  { NULL },
};

static const SmOption options[] = {
  { "frame-count", N_ ("Frames"),
    N_ ("How many cells of the sheet are in use. With 0, Skinmap counts them"), SM_OPTION_INT,
    FIELD (live.frame_count), .maximum = G_MAXINT },
  { "fps", N_ ("Frame rate"), N_ ("Frames per second. 0 uses what the map records, or 12"),
    SM_OPTION_DOUBLE, FIELD (live.fps), .maximum = SM_PREVIEW_MAX_FPS },
  { "each-layer", N_ ("Each layer is a frame"),
    N_ ("Play the map’s layer and those beside it, from the bottom up"), SM_OPTION_BOOLEAN,
    FIELD (live.inputs.picked.each_layer) },
  SM_FOLLOW_OPTION (FIELD (live.inputs.follow)),
  { "animation", N_ ("Animation"),
    N_ ("For scripts: the GIF or WebP file in which to save the animation"), SM_OPTION_FILE,
    FIELD (animation), .optional = TRUE },
  SM_SHADING_OPTION (FIELD (live.inputs)),
  SM_NORMALS_OPTION (FIELD (live.inputs)),
  { "clip", N_ ("Clip"),
    N_ ("The clip to play. A script that gives neither a clip nor a direction gets the whole "
        "sheet"),
    SM_OPTION_STRING, FIELD (live.clip) },
  { "direction", N_ ("Direction"),
    N_ ("The way that the character faces, such as “s” or “ne”, or “all” for every direction side "
        "by side"),
    SM_OPTION_STRING, FIELD (live.direction) },
  { NULL },
};

/* A layer of a rendered animation records that it is one frame. The last run's switch must not
 * turn a lone sheet into a still. */
static void
choose (SmCall *call)
{
  const SmInputs       *inputs = &((const Arguments *) call->arguments)->live.inputs;
  g_autoptr (GPtrArray) frames = NULL;
  gboolean              each_layer;
  g_autoptr (SmRecord)  record = NULL;

  sm_inputs_choose (call);
  sm_call_read_arguments (call);
  if (! inputs->picked.map || ! sm_drawable_exists (inputs->picked.map))
    return;

  record = sm_drawable_peek_record (inputs->picked.map);
  each_layer = inputs->picked.each_layer || record->sheet.frame_count == 1;
  if (each_layer && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    {
      frames =
          sm_frames_list (inputs->picked.map, inputs->picked.skin, inputs->picked.shading, NULL);
      each_layer = frames->len > 1 && record->sheet.frame_count <= 1;
    }
  g_object_set (call->config, "each-layer", each_layer, NULL);
}

static void
check_rules (SmCall *call, const SmLiveSprites *live)
{
  const SmLiveSettings  *asked = &((const Arguments *) call->arguments)->live;
  const SmLookupOptions *lookup = &asked->inputs.options.lookup;
  const gchar           *reason = _ ("The map’s size, layers or clips give other frames.");
  const SmRule           rules[] = {
    { lookup->frame_width != live->sheet.frame_width, "frame-width", reason },
    { lookup->frame_height != live->sheet.frame_height, "frame-height", reason },
    { asked->frame_count != live->playlist.frame_count, "frame-count", reason },
    { 0 },
  };

  sm_call_check_inputs (call, &asked->inputs, live->pipeline, FALSE);
  sm_call_check_rules (call, rules);
}

/* With no window, a call says what would play, and may save it. */
static gboolean
run_once (SmCall *call, SmLiveSprites *live, GError **error)
{
  const Arguments  *arguments = call->arguments;
  const SmSheet    *sheet = &live->sheet;
  const SmPlaylist *playlist = &live->playlist;
  SmClock           clock;

  sm_live_sprites_configure (live, &arguments->live);
  if (live->error)
    {
      g_propagate_error (error, g_error_copy (live->error));
      return FALSE;
    }

  sm_report_merge (call->report, live->report, NULL);
  check_rules (call, live);
  sm_report_note (call->report, _ ("Frames: %d. Frame size: %d × %d. Frame rate: %g."),
                  playlist->frame_count, sheet->frame_width, sheet->frame_height, playlist->fps);

  clock = sm_playlist_clock (playlist);

  return ! arguments->animation || sm_live_sprites_save (live, arguments->animation, &clock, error);
}

static gboolean
run (SmCall *call, GError **error)
{
  g_autoptr (SmLiveSprites) live = sm_live_sprites_new ();

  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    return run_once (call, live, error);

  sm_preview_window_run (call, live);

  return TRUE;
}

const SmProcedure sm_preview_procedure = {
  .name = "plug-in-skinmap-preview",
  .label = N_ ("_Live Preview…"),
  .blurb = N_ ("Play the animation while you paint its skin"),
  .help = N_ ("Leave this window open and paint. Space plays and pauses; Left and Right step; +, − "
              "and 0 zoom. Point at the sprite to see which pixel of the skin it shows there."),
  .image_use = SM_NEEDS_IMAGE,
  .arguments_size = sizeof (Arguments),
  .groups = { { layer_options },
              { sm_lookup_options, FIELD (live.inputs.options.lookup) },
              { options },
              { sm_style_options, FIELD (live.inputs.options.style) } },
  .choose = choose,
  .run = run,
};
