/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files of a map that shaders dress, and the note and the code that go with every export. */

#pragma once

#include "core/export/atlas.h"
#include "core/export/options.h"

typedef struct
{
  const SmExportOptions *options;
  SmDepth                depth; /* see engine-map.h */
  gboolean               lit;

  /* For sprites: what the note's examples play */
  const SmAtlas  *atlas;
  const gchar    *skin_stem; /* after the set's name */
  const SmRecord *record;    /* of a map that keeps its grid, for the note; or NULL */
} SmMapFormat;

/* The end of the name of the picture that @engine should take as the map. */
const gchar *sm_map_format_ending (const SmMapFormat *format, SmEngine engine);

/* The same for the low bytes that browsers need beside it, or NULL. */
const gchar *sm_map_format_low_ending (const SmMapFormat *format);

/* Adds the endings of the pictures of @n_pages, the skin and the shaders, which the array frees. */
void sm_map_format_list_endings (const SmMapFormat *format, gint n_pages, GPtrArray *endings);

/* Likewise for the modules that play sprites. */
void sm_map_format_list_modules (const SmMapFormat *format, GPtrArray *endings);

/* Takes one page of the map, or of its light, from the top down. */
typedef struct _SmMapWriter SmMapWriter;

/* With no @format it writes the light, which has one form. @comment may be NULL. */
SmMapWriter *sm_map_writer_new (const SmMapFormat *format,
                                SmOutputSet       *set,
                                gint               page,
                                const SmRect      *size,
                                const gchar       *comment,
                                GError           **error);
void         sm_map_writer_free (SmMapWriter *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmMapWriter, sm_map_writer_free)

/* An SmWriteFunc. The last row adds the files to their set. */
gboolean sm_map_writer_write (gpointer data, gint y, SmRaster *rows, GError **error);

/* Writes the note and any modules, and unless the export is of sprites alone, the @skin and the
 * shaders. */
gboolean sm_map_format_write_shaders (const SmMapFormat *format,
                                      SmOutputSet       *set,
                                      const SmSheet     *grid,
                                      SmRaster          *skin,
                                      GError           **error);
