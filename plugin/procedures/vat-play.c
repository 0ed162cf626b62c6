/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Play Vertex Animation */

#include "plugin/procedures/vat-play.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/codec.h"
#include "plugin/gimp/documents/map-image.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/rules.h"

static const SmOption options[] = {
  { "texture", N_ ("Follow l_ayer"),
    N_ ("A layer to play in place of the texture’s file, as you edit it"), SM_OPTION_DRAWABLE,
    offsetof (SmPlayArguments, texture), .optional = TRUE },
  { NULL },
};

static SmVat *
replace_texture (const SmVat *vat, GimpDrawable *texture, SmReport *report, GError **error)
{
  g_autofree gchar    *name = gimp_item_get_name (GIMP_ITEM (texture));
  g_autoptr (SmRaster) pixels = sm_pixels_read_stored (texture, NULL, error);

  sm_report_note (report, _ ("The layer “%s” is played in place of the texture."), name);

  return pixels ? sm_vat_new_edited (vat, pixels, name, error) : NULL;
}

gboolean
sm_vat_play_get_subject (const SmPlayArguments *arguments,
                         const SmPlayback      *playback,
                         SmSubject             *subject,
                         SmClip                *clip,
                         GError               **error)
{
  *subject = (SmSubject) { .fitted = playback->fitted, .clips = clip, .n_clips = 1 };
  if (! sm_playback_get_frames (playback, &subject->frames, error))
    return FALSE;

  *clip = (SmClip) {
    .name = arguments->play.clip,
    .frame_count = subject->frames.count,
    .fps = subject->frames.fps,
    .loop = arguments->play.mode != SM_PLAY_SCRUB,
  };

  return TRUE;
}

/* The dialog's slider sets the position, and its speed stays for the next time that it plays. */
static void
check_rules (SmCall *call)
{
  gboolean     holds = ((const SmPlayArguments *) call->arguments)->play.mode == SM_PLAY_SCRUB;
  gboolean     scripted = sm_call_is_scripted (call);
  const SmRule rules[] = {
    { scripted && holds, "speed", _ ("Scrub holds one position.") },
    { scripted && ! holds, "scrub", _ ("It is for the play mode Scrub.") },
    { 0 },
  };

  sm_call_check_rules (call, rules);
}

static gboolean
run (SmCall *call, GError **error)
{
  const SmPlayArguments   *arguments = call->arguments;
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_find (arguments->play.vat, error);
  g_autoptr (SmVat) stored = set ? sm_vat_open (set, &sm_gimp_codec, call->report, error) : NULL;
  g_autoptr (SmVat) vat = NULL;
  g_autoptr (SmPlayback) playback = NULL;
  g_autofree gchar      *name = NULL;
  SmClip                 clip;
  SmSubject              subject;

  if (! stored)
    return FALSE;

  vat = arguments->texture ? replace_texture (stored, arguments->texture, call->report, error)
                           : sm_vat_ref (stored);
  playback = vat ? sm_playback_new (vat, &arguments->play, error) : NULL;
  if (! playback || ! sm_vat_play_get_subject (arguments, playback, &subject, &clip, error))
    return FALSE;

  check_rules (call);
  name = g_strjoin (" ", set->name, *arguments->play.clip ? arguments->play.clip : NULL, NULL);

  call->layer = sm_map_image_render (&subject, &arguments->settings, name, call->report,
                                     &call->progress, error);
  if (call->layer)
    sm_call_commit_image (call, gimp_item_get_image (GIMP_ITEM (call->layer)));

  return call->layer != NULL;
}

const SmProcedure sm_vat_play_procedure = {
  .name = "plug-in-skinmap-vat-play",
  .label = N_ ("Pla_y Vertex Animation…"),
  .blurb = N_ ("Play a vertex animation texture, and make a placement map of it"),
  .help = N_ ("Choose any file of a baked set, from Skinmap or from OpenVAT. Drag the picture to "
              "turn it. If the texture is open in GIMP, the mesh follows your edits. OK renders "
              "the frames played as a placement map, which Apply Skin dresses like any other."),
  .activity = N_ ("Rendering the animation"),
  .image_use = SM_NEEDS_NO_IMAGE,
  .creates_image = TRUE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (SmPlayArguments),
  .groups = { { sm_play_options, offsetof (SmPlayArguments, play) },
              { sm_render_options, offsetof (SmPlayArguments, settings) },
              { options } },
  .ask = sm_vat_play_ask,
  .run = run,
};
