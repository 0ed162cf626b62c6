/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A list of a skin's materials with their ramps. Materials are numbered as in the coloring.
 *
 * Signals:
 *   pointed (list, gint material)                 the one under the pointer, or 0
 *   shade-chosen (list, gint material, gint slot)
 */

#pragma once

#include <gtk/gtk.h>

#include "core/style/coloring.h"

#define SM_TYPE_MATERIAL_LIST (sm_material_list_get_type ())
G_DECLARE_FINAL_TYPE (SmMaterialList, sm_material_list, SM, MATERIAL_LIST, GtkListBox)

/* Without @ramps, each material shows only its own color. Materials that were selected stay
 * selected, matched by name. */
void sm_material_list_show (SmMaterialList   *list,
                            const SmColoring *coloring,
                            const GPtrArray  *names,
                            gboolean          ramps);

/* A bit for each material that is selected. */
guint32 sm_material_list_get_selected (SmMaterialList *list);

/* Selects the one of that @name alone, and scrolls to it. */
void sm_material_list_select (SmMaterialList *list, const gchar *name);
