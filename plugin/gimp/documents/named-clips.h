/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the clips that a user has named on a map. */

#pragma once

#include "plugin/gimp/documents/sheet-layers.h"

/* @named is the record of the character that the @layers make, with the new clips. A map with
 * several directions is left as it is, because ranges would make it lose them. */
void sm_sheet_layers_store_clips (const SmSheetLayers *layers, const SmRecord *named);
