/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows a character in its image: its recipe, and the touch-ups on the rows that play. */

#pragma once

#include "plugin/gimp/documents/character-image.h"

typedef struct SmCharacterMonitor SmCharacterMonitor;

SmCharacterMonitor *sm_character_monitor_new (GimpDrawable *group);
void                sm_character_monitor_free (SmCharacterMonitor *self);

GimpDrawable *sm_character_monitor_get_group (const SmCharacterMonitor *self);

/* The whole character, with no touch-ups yet. Its source is loaded again only after a change. */
SmCharacter *sm_character_monitor_open (SmCharacterMonitor *self, SmReport *report, GError **error);

/* Gives that @character the touch-ups in an @area of its map, and follows those from now on. */
gboolean sm_character_monitor_focus (SmCharacterMonitor *self,
                                     SmCharacter        *character,
                                     const SmRect       *area,
                                     SmReport           *report,
                                     GError            **error);

/* Returns whether the character may have changed since it was opened. */
gboolean sm_character_monitor_poll (SmCharacterMonitor *self);
