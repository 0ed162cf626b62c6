/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The style that a character's recipe asks for. */

#pragma once

#include "core/document/recipe.h"
#include "core/style/look.h"

/* Gives the @options that are left open the values of a checked @recipe. If they ask for another
 * style than the recipe's, only its palette and its number of colors carry over. */
void sm_style_options_complete (SmStyleOptions *options, JsonObject *recipe);

/* Writes the defaults of the recipe's style into @recipe, so that a later change of the defaults
 * does not change the character. */
void sm_recipe_settle_style (JsonObject *recipe);
