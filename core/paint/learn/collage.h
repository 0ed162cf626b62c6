/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Builds a frame as an artist would: from a few pieces of the keys, each moved as a whole. */

#pragma once

#include "core/paint/learn/comparison.h"

/* A move for each place of the comparison's area, row by row. The caller frees them. */
SmMove *sm_collage_find (const SmComparison *comparison);
