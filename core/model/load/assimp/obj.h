/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OBJ files, alone and in numbered sequences. */

#pragma once

#include "core/model/load/assimp/loader.h"

/* Refuses a file that is past the limits before Assimp spends time on it, and warns of one that
 * may be cut short. Counts the vertices as the file lists them. */
gboolean sm_obj_check (const SmInput *input, gint64 *n_vertices, SmReport *report, GError **error);

/* The files that differ from @file only in the last number of their names, in that number's order.
 * For a name with no number, @file alone. */
GPtrArray *sm_obj_list_sequence (GFile *file, GError **error);

/* Says that @files were taken for frames, and warns of a gap in their numbers. */
void sm_obj_report_sequence (const GPtrArray *files, const SmInput *chosen, SmReport *report);

/* Fails unless all @files have the same number of vertices. This is far quicker than loading. */
gboolean sm_obj_check_sequence (const GPtrArray *files, const SmProgress *progress, GError **error);

/* Adds the shape of @frame to @model, which holds the first of @n_frames files. */
gboolean sm_obj_add_frame (SmModel       *model,
                           const SmModel *frame,
                           guint          n_frames,
                           SmReport      *report,
                           GError       **error);

/* Makes the frames one motion, named for what their files' names share. */
void sm_obj_add_motion (SmModel *model);

/* mtl.c: the offset and scale of a material's texture, where its library gives them. */
void sm_obj_read_placement (const SmInput *input,
                            const gchar   *material,
                            gdouble        offset[2],
                            gdouble        scale[2]);

/* Reports a library that Assimp looked for in vain. */
void sm_obj_check_library (const SmInput *input, SmReport *report);
