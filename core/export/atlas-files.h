/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes an atlas's files for the engines that were asked for. Any thread may call these.
 *
 * A @stem is what follows the set's name, such as "-ranger". */

#pragma once

#include "core/export/map-files.h"
#include "core/export/track-set.h"

typedef struct
{
  const SmMapFormat *format;
  const SmTrackSet  *tracks;
  SmOutputSet       *set; /* may be NULL for listing endings */
} SmAtlasOutput;

/* Both add the endings of files, as strings that the array must free. */
void
sm_atlas_list_skin_endings (const SmAtlasOutput *output, const gchar *stem, GPtrArray *endings);
void sm_atlas_list_shared_endings (const SmAtlasOutput *output, GPtrArray *endings);

/* @sprites has the SmCutouts of every track. */
gboolean sm_atlas_write_skin (const SmAtlasOutput *output,
                              const gchar         *stem,
                              GPtrArray           *sprites,
                              GError             **error);

/* The normals and, if there is one, the map. */
gboolean sm_atlas_write_shared (const SmAtlasOutput *output, GError **error);
