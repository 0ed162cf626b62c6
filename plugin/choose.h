/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Choosing inputs among the open layers. */

#pragma once

#include "plugin/procedure.h"

/* Serves as the "choose" function of an SmProcedure. It sets the argument "map" and, if the
 * procedure has them, "skin", "follow" and "shading" to the layers that belong to the current
 * image. A script's skin and shading are left alone, but a character needs no skin. */
void sm_inputs_choose (SmCall *call);

/* Notes that the call's inputs, if it has a map, belong together. */
void sm_inputs_remember (const SmCall *call);
