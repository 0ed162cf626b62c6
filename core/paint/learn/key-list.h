/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Key frames as users write them: cells in reading order from 0, such as "0,9,72-80". */

#pragma once

#include "core/paint/learn/examples.h"

/* The cells, of gint, in rising order and each once; none for a blank @text. A range may pass over
 * empty cells. Fails for a key that @examples, which are cut, cannot supply. */
GArray *sm_key_list_parse (const gchar *text, const SmExamples *examples, GError **error);

/* @keys are in rising order. */
gchar *sm_key_list_to_string (const GArray *keys);

/* The frames that any outfit has, as such a list; NULL if those are none or all. */
gchar *sm_key_list_from_outfits (const SmExamples *examples);
