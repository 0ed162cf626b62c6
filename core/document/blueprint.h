/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A blueprint is all that a character's frames are made from: its recipe, its source, the layout of
 * its skin, and what was measured of them. A character's image stores one; docs/formats.md has the
 * form. Its maker fills it in, and once it is shared nobody changes it. */

#pragma once

#include "core/document/bundle.h"
#include "core/document/recipe.h"
#include "core/base/raster.h"

#define SM_MAX_CELL_SIDE 4096

typedef struct
{
  gchar    *name; /* as the recipe calls it; unlike that of any other */
  gchar    *checksum;
  SmBundle *bundle; /* NULL if it is missing or damaged */
} SmStoredFile;

/* Sizes are in finished pixels. */
typedef struct
{
  gdouble scale;     /* pixels per unit */
  gdouble origin[3]; /* the point of the model that lands on the pivot */
  gint    cell[2];
  gint    pivot[2];
  gint    sheet[2];
  gint    skin[2];
} SmMeasures;

typedef struct
{
  gchar      *id;     /* random, and the same through every change */
  JsonObject *recipe; /* checked, with every default settled */
  GArray     *files;  /* of SmStoredFile: the source, and then those that the recipe names */
  GBytes     *layout; /* of the skin, or the learned map of drawings; NULL if it is missing */
  GStrv       meshes; /* all that the source had, by which new ones are told */
  SmMeasures  measures;
  GArray *lengths; /* of gdouble: the seconds of its motion that each clip spans, in their order */

  /* Only for drawings that have a learned map */
  gchar    *learned; /* the checksum of that */
  SmRaster *body;    /* the first skin, on which outfits are worn. Its layer stores it */
} SmBlueprint;

/* Has no files, recipe or layout yet. A NULL @id makes a new one. */
SmBlueprint *sm_blueprint_new (const gchar *id);
SmBlueprint *sm_blueprint_ref (SmBlueprint *blueprint);
void         sm_blueprint_unref (SmBlueprint *blueprint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmBlueprint, sm_blueprint_unref)

/* Adds a reference to the bundle, which may be NULL. */
void sm_blueprint_add_file (SmBlueprint *blueprint, const SmStoredFile *file);

/* Of those that the recipe may name, and the source last; or NULL. @blueprint may be NULL too. */
const SmStoredFile *sm_blueprint_find_file (const SmBlueprint *blueprint, const gchar *name);

/* Fails if @file is missing or damaged. */
gboolean sm_stored_file_check (const SmStoredFile *file, GError **error);

/* Unless its recipe has one, it takes the name of its source. */
void sm_blueprint_settle_name (SmBlueprint *blueprint);

/* For its record: see marks.h. */
gchar *sm_blueprint_mark_source (const SmBlueprint *blueprint);

/* Adds references. @map is as it is stored, and NULL if it is missing. */
void sm_blueprint_set_learned (SmBlueprint *blueprint, GBytes *map, SmRaster *body);

/* All but the bytes of the files, the layout and the body. */
gchar *sm_blueprint_to_string (const SmBlueprint *blueprint);

/* Trusts nothing in @text. The caller adds the bundles and the layout. */
SmBlueprint *sm_blueprint_parse (const gchar *text, GError **error);

/* The cell that holds a pixel of the sheet, and where a cell lies. */
static inline gint
sm_measures_find_cell (const SmMeasures *measures, gint x, gint y)
{
  return y / measures->cell[1] * (measures->sheet[0] / measures->cell[0]) + x / measures->cell[0];
}

static inline SmRect
sm_measures_get_cell (const SmMeasures *measures, gint cell)
{
  gint columns = measures->sheet[0] / measures->cell[0];

  return (SmRect) { cell % columns * measures->cell[0], cell / columns * measures->cell[1],
                    measures->cell[0], measures->cell[1] };
}

static inline SmStoredFile *
sm_blueprint_file (const SmBlueprint *blueprint, guint index)
{
  return &g_array_index (blueprint->files, SmStoredFile, index);
}

static inline const gchar *
sm_blueprint_get_name (const SmBlueprint *blueprint)
{
  return sm_json_string (blueprint->recipe, "name");
}
