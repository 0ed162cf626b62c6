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
  gchar    *name; /* as the recipe calls it; unique among the stored files */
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

  /* The names of all meshes that the source had, by which new meshes are recognized. */
  GStrv meshes;

  SmMeasures measures;

  /* For each clip in order, a gdouble: how many seconds of its motion the clip spans. */
  GArray *lengths;

  /* Only for drawings that have a learned map */
  gchar    *learned; /* the checksum of the learned map */
  SmRaster *body;    /* the first skin, on which outfits are worn. Its layer stores it */
} SmBlueprint;

/* Returns a blueprint with no files, recipe or layout yet. If @id is NULL, a new id is made. */
SmBlueprint *sm_blueprint_new (const gchar *id);
SmBlueprint *sm_blueprint_ref (SmBlueprint *blueprint);
void         sm_blueprint_unref (SmBlueprint *blueprint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmBlueprint, sm_blueprint_unref)

/* Adds a reference to the bundle, which may be NULL. */
void sm_blueprint_add_file (SmBlueprint *blueprint, const SmStoredFile *file);

/* Returns the stored file called @name, or NULL. The source is searched last, after the files that
 * the recipe may name. @blueprint may be NULL. */
const SmStoredFile *sm_blueprint_find_file (const SmBlueprint *blueprint, const gchar *name);

/* Fails if @file is missing or damaged. */
gboolean sm_stored_file_check (const SmStoredFile *file, GError **error);

/* Names the character after its source, unless the recipe gives a name. */
void sm_blueprint_settle_name (SmBlueprint *blueprint);

/* Returns the marks that identify this blueprint as the source of a record: see marks.h. */
gchar *sm_blueprint_mark_source (const SmBlueprint *blueprint);

/* Adds a reference to @map and to @body. @map is the learned map in its stored form, or NULL if it
 * is missing. */
void sm_blueprint_set_learned (SmBlueprint *blueprint, GBytes *map, SmRaster *body);

/* Writes out everything except the bytes of the files, the layout and the body. */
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
