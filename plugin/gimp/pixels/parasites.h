/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All that Skinmap stores in an XCF lies in persistent parasites. */

#pragma once

#include <libgimp/gimp.h>

void sm_item_store_text (GimpItem *item, const gchar *name, const gchar *text);
void sm_image_store_text (GimpImage *image, const gchar *name, const gchar *text);

/* NULL where there is no such parasite. */
gchar *sm_item_stored_text (GimpItem *item, const gchar *name);
gchar *sm_image_stored_text (GimpImage *image, const gchar *name);

/* Sets the comment of an image that Skinmap made, and presets PNG export to include the comment. */
void sm_image_set_exported_comment (GimpImage *image, const gchar *text);

/* Unlike the functions above, this can be undone. Nothing happens if the item has these @bytes
 * already. */
void sm_item_store_bytes (GimpItem *item, const gchar *name, GBytes *bytes);

/* NULL where there is no such parasite. */
GBytes *sm_item_stored_bytes (GimpItem *item, const gchar *name);
