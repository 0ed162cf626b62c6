/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads Biovision's format for motion capture: a skeleton and one motion, and no mesh. */

#pragma once

#include "core/model/load/builder.h"

gboolean sm_bvh_read (SmBuilder *builder, GError **error);
