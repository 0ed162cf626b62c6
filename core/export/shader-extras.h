/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Applies to an export of shaders the options that exported sprites have built in. */

#pragma once

#include "core/document/ranges.h"
#include "core/style/look.h"

/* A new raster of @skin in 8-bit sRGB, within the palette and the number of colors of @style, which
 * may be NULL. */
SmRaster *sm_shader_skin_new (const SmRaster *skin, const SmStyleOptions *style, GError **error);

gboolean sm_clip_options_are_set (const SmClipOptions *options);

/* Gives the @exported map's record the frames and clips of @named, which may be NULL. The exported
 * map is @downscale times smaller. */
void sm_shader_record_take_clips (SmRecord *exported, const SmRecord *named, gint downscale);

/* For the note: a line for each clip in each direction. */
gchar *sm_shader_list_clips (const SmRecord *record);
