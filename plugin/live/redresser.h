/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows a changing skin on another thread, for looks that take too long to draw between two
 * frames. */

#pragma once

#include "core/dress/dresser.h"

/* Called from the main loop with either @sprites or @error. */
typedef void (*SmRedressedFunc) (const SmRaster *sprites, const GError *error, gpointer data);

typedef struct
{
  SmDresser *dresser;
  SmCostume *costume;
} SmRedressing;

typedef struct
{
  SmRedressedFunc take;
  gpointer        data;

  SmRedressing *waiting; /* or NULL */
  GCancellable *drawing; /* set while the sprites of a request are yet to come */
} SmRedresser;

/* Replaces any request that has not been started. Takes @costume. */
void sm_redresser_request (SmRedresser *self, SmDresser *dresser, SmCostume *costume);

/* Cancels all earlier requests, so that @take is not called for them. */
void sm_redresser_cancel (SmRedresser *self);
