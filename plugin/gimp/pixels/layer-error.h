/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* Puts the layer's name before the message of @error, and returns FALSE. */
gboolean sm_drawable_prefix_error (GimpDrawable *drawable, GError **error);
