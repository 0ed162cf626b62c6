/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Play Vertex Animation shares with its dialog. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"
#include "core/vat/open.h"
#include "core/vat/play.h"
#include "plugin/procedure.h"

typedef struct
{
  SmPlayOptions    play;
  SmRenderSettings settings;
  GimpDrawable    *texture;
} SmPlayArguments;

/* One period of @playback, as OK renders it. @subject points to @clip. */
gboolean sm_vat_play_get_subject (const SmPlayArguments *arguments,
                                  const SmPlayback      *playback,
                                  SmSubject             *subject,
                                  SmClip                *clip,
                                  GError               **error);

gboolean sm_vat_play_ask (SmCall *call, SmDialog *dialog);
