/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The style that a character's recipe asks for. */

#pragma once

#include "core/document/recipe.h"
#include "core/style/look.h"

/* Gives the @options that are left open the values of a checked @recipe. If they ask for another
 * style than the recipe's, only its palette and its number of colors carry over. */
void sm_style_options_complete (SmStyleOptions *options, JsonObject *recipe);

/* Writes into @recipe what its style would otherwise decide, so that no later default moves it. */
void sm_recipe_settle_style (JsonObject *recipe);
