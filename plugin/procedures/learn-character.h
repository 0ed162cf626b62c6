/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Learn Map on a drawn character. Its first skin is the body, the others are its outfits, and the
 * map goes into its own image. */

#pragma once

#include "core/paint/learn/art-sheet.h"
#include "plugin/gimp/documents/character-image.h"
#include "plugin/procedure.h"

typedef struct SmLesson SmLesson;

/* Reads the character that @drawable is or belongs to. Fails for one that has a model. */
SmLesson *sm_lesson_open (GimpDrawable *drawable, SmReport *report, GError **error);
void      sm_lesson_free (SmLesson *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmLesson, sm_lesson_free)

/* Its skins as they are drawn, cut into frames. */
SmExamples *sm_lesson_read_examples (const SmLesson *self, SmReport *report, GError **error);

/* The keys that its outfits are drawn on, as for SmLearnOptions; empty if it has none yet. */
gchar   *sm_lesson_suggest_keys (const SmLesson *self);
gboolean sm_lesson_mirrors (const SmLesson *self);

/* Learns the map and changes the image, in one undo step. With @adds_outfit, a character that has
 * no outfit gets an empty one. Sets the call's layer to the character's group. */
gboolean sm_lesson_learn (SmLesson             *self,
                          SmCall               *call,
                          const SmLearnOptions *options,
                          gboolean              adds_outfit,
                          GError              **error);
