/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows a changing skin on another thread, for looks that take too long to draw between two
 * frames. */

#pragma once

#include "core/dress/dresser.h"

typedef struct _SmRedresser SmRedresser;

/* Called from the main loop with either @sprites or @error. */
typedef void (*SmRedressedFunc) (const SmRaster *sprites, const GError *error, gpointer data);

SmRedresser *sm_redresser_new (SmRedressedFunc take, gpointer data);
void         sm_redresser_free (SmRedresser *self);

/* Replaces any request that has not been started. */
void sm_redresser_request (SmRedresser *self, SmDresser *dresser, SmRaster *skin);

/* Whether the sprites of the last request are yet to come. */
gboolean sm_redresser_is_busy (const SmRedresser *self);

/* Nothing more comes of earlier requests. */
void sm_redresser_cancel (SmRedresser *self);
