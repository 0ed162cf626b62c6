/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Play Vertex Animation shares with its dialog. */

#pragma once

#include "core/render/settings.h"
#include "core/vat/open.h"
#include "core/vat/play.h"
#include "plugin/procedure.h"

typedef struct
{
  SmPlayOptions    play;
  SmRenderSettings settings;
  GimpDrawable    *texture;
} SmPlayArguments;

/* Reads PNG itself, and any other format through GIMP. */
SmVat *sm_vat_play_open (const SmVatFileSet *set, SmReport *report, GError **error);

gboolean sm_vat_play_ask (SmCall *call, SmDialog *dialog);
