/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a character holds, and which of its hands strikes. Below, @recipe has its clips. */

#pragma once

#include "core/stage/assembly.h"

typedef struct
{
  const SmAssembly *assembly;
  JsonObject       *recipe;

  gboolean swings[SM_N_BODY_SIDES]; /* in some blow. Both do if there is none */
  gboolean only_shoots;
  gboolean wields_two;
} SmHands;

/* The result borrows both arguments. */
SmHands sm_hands_study (const SmAssembly *assembly, JsonObject *recipe);

/* Whether the mesh of this @name is in a hand that takes no part in any blow. */
gboolean sm_hands_keep_still (const SmHands *hands, const gchar *name);

/* How well the weapon of this @name suits the attacks. More is better, and the least is 0. */
gint sm_hands_rate_weapon (const SmHands *hands, const gchar *name);

/* Returns, for each of the model's @meshes, whether it should be off at first. Of @rivals, as
 * sm_suggest_rivals() gives them, at most one is worn. Where the model offers a choice of arms, it
 * holds the weapon that suits its attacks best, and no weapon in its other hand. */
gboolean *sm_hands_find_spares (const SmHands *hands, const GPtrArray *meshes, const gint *rivals);

/* These judge a mesh by its @name. A bow is a weapon, but cannot strike. */
gboolean sm_is_weapon (const gchar *name);
gboolean sm_can_strike (const gchar *name);
