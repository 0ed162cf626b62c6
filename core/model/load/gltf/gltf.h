/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads glTF 2 and GLB, as the Khronos specification and its extensions describe them. */

#pragma once

#include "core/model/load/builder.h"

gboolean sm_gltf_read (SmBuilder *builder, GError **error);
