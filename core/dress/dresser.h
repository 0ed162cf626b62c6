/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How the pipeline makes its dressers, whose public functions are in pipeline.h. */

#pragma once

#include "core/dress/pipeline.h"
#include "core/style/pixel-art.h"

/* What a dresser is compiled from. */
typedef struct
{
  const SmLook    *look;
  const SmLookup  *lookup;
  const SmRecord  *record;   /* or NULL */
  const SmSurface *surfaces; /* the nearest first */
  gint             n_surfaces;
} SmDresserSource;

SmDresser *
sm_dresser_new (const SmDresserSource *source, const SmProgress *progress, GError **error);

/* Whether it is the one that @source would give, where only the lookup or the look can differ. */
gboolean sm_dresser_serves (const SmDresser *dresser, const SmDresserSource *source);

const SmLookup *sm_dresser_get_lookup (const SmDresser *dresser);

/* What compiling found. */
const SmReport *sm_dresser_get_report (const SmDresser *dresser);

/* Streams a look that needs no finish, and otherwise draws the whole sheet first. */
gboolean sm_dresser_stream (const SmDresserSource *source,
                            const SmRaster        *skin,
                            SmWriteFunc            write,
                            gpointer               data,
                            SmReport              *report,
                            const SmProgress      *progress,
                            GError               **error);

/* For pixel art, see sm_pixel_art_take_apart() and sm_pixel_art_find_normals(). */
gboolean  sm_dresser_take_apart (const SmDresser *dresser,
                                 const SmRaster  *skin,
                                 SmSpriteParts   *parts,
                                 GError         **error);
SmRaster *sm_dresser_find_normals (const SmDresser *dresser, GError **error);

/* For the plain style, see sm_finish_map(). */
void sm_dresser_outline_map (const SmDresser *dresser, SmRaster *map);
