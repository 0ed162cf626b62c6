/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The user's options for an export. */

#pragma once

#include "core/document/ranges.h"
#include "core/io/shaders.h"
#include "core/style/look.h"

typedef enum
{
  SM_CONTENTS_AUTO, /* must be settled before the export starts */
  SM_CONTENTS_SHADERS,
  SM_CONTENTS_SPRITES,
  SM_CONTENTS_BOTH,
  SM_CONTENTS_SHEET,
} SmContents;

typedef enum
{
  SM_GEAR_WORN,
  SM_GEAR_SEPARATE,
} SmGear;

typedef struct
{
  GFile        *output;
  SmEngine      engine;
  gchar        *prefix;
  SmContents    contents;
  GFile        *cast;  /* a folder of characters; may be NULL */
  GFile        *skins; /* a file or a folder; may be NULL */
  SmClipOptions clips;
  GStrv         sockets; /* see map-sockets.h; may be NULL */
  SmGear        gear;
  gint          page_size;

  const SmStyleOptions *style; /* not an option: the style that the user gave, or NULL */
} SmExportOptions;

static inline gboolean
sm_export_is_for (const SmExportOptions *options, SmEngine engine)
{
  return (options->engine == SM_ENGINE_ALL && engine != SM_ENGINE_STRIPS) ||
         options->engine == engine;
}

static inline gboolean
sm_export_has_sockets (const SmExportOptions *options)
{
  return options->sockets && options->sockets[0];
}
