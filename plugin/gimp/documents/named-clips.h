/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the clips that a user has named on a map. */

#pragma once

#include "plugin/gimp/documents/sheet-layers.h"

/* @named is the record of the character that the @layers make, with the new clips. Ranges would
 * cost a render its directions, so a map that has several is left as it is. */
void sm_sheet_layers_store_clips (const SmSheetLayers *layers, const SmRecord *named);
