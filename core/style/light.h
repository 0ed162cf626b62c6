/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Light, measured in bands: 0 leaves a color as it is, 1 is the first band brighter. */

#pragma once

#include "core/base/source.h"
#include "core/style/look.h"

/* These return the darkest band, the brightest band, and the size of one band in the steps of
 * sm_color_shade(). */
gint   sm_light_lowest (const SmLook *look);
gint   sm_light_highest (const SmLook *look);
gfloat sm_light_band_steps (const SmLook *look);

/* Returns the light in bands for @stored, which is a pixel of the normals. The result is not
 * rounded, but always rounds to a valid band. */
gfloat sm_light_of_normal (const SmLook *look, const gfloat *stored);

/* The same for a pixel of a shading layer, whose color is @linear or sRGB. */
gfloat sm_light_of_shading (const SmLook *look, const gfloat *color, gboolean linear);

/* Whether the light comes from @normals and not from @shading. Either may be NULL. */
gboolean
sm_light_uses_normals (const SmLook *look, const SmSource *normals, const SmSource *shading);

/* The shading that the plain style's lookup multiplies by, or NULL for none. It reads from the two
 * sources, which must outlive it. */
SmSource *sm_light_source_new (const SmLook *look, SmSource *normals, SmSource *shading);
