/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pixels of all keys, sorted by the color that one example has there. It finds a pixel of a
 * color that the keys near a frame lack. */

#pragma once

#include "core/paint/learn/extras.h"

typedef struct _SmStock SmStock;

/* @keys is of gint. With @extras, it holds only the pixels that they cover. */
SmStock *sm_stock_new (const SmExamples *examples,
                       gint              example,
                       const GArray     *keys,
                       const SmExtras   *extras,
                       GError          **error);
void     sm_stock_free (SmStock *stock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmStock, sm_stock_free)

/* Sets @found to the pixel that has the color of @x, @y of the sheet and is most like it in the
 * @wanted examples, which have a bit each. Returns FALSE if no key has that color. */
gboolean sm_stock_find (const SmStock *stock, guint wanted, gint x, gint y, gint found[2]);
