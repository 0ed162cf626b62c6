/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits the sockets of a bare map, by clicks on its skin. */

#pragma once

#include "core/base/raster.h"
#include "ui/dialog.h"

/* Opens over @parent, and on OK sets the argument "sockets" of its config. @skin is 8-bit sRGB. */
void sm_socket_dialog_run (SmDialog *parent, const SmRaster *skin);
