/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An option is declared once: a struct field and a row of a table, which ends in a row with no
 * name. The plug-in registers arguments, builds widgets and fills the struct from the rows. */

#pragma once

#include <glib.h>

/* The comment on each kind gives the type of its field. Fields own their strings and files. The
 * kinds that are inputs come last. */
typedef enum
{
  SM_OPTION_CHOICE,         /* an enum that counts from 0; the first choice is the default */
  SM_OPTION_INT,            /* gint */
  SM_OPTION_DOUBLE,         /* gdouble */
  SM_OPTION_ANGLE,          /* SmAngle; as an argument, degrees or -1 */
  SM_OPTION_BOOLEAN,        /* gboolean */
  SM_OPTION_STRING,         /* gchar *, never NULL */
  SM_OPTION_STRINGS,        /* GStrv, may be NULL */
  SM_OPTION_PALETTE,        /* const gchar *: "rrggbb" for each color, interned; or NULL */
  SM_OPTION_FILE,           /* GFile *, to read */
  SM_OPTION_FILE_OR_FOLDER, /* GFile *, to read */
  SM_OPTION_FOLDER,         /* GFile *, to write into */
  SM_OPTION_DRAWABLE,       /* GimpDrawable * */
} SmOptionKind;

typedef struct
{
  gboolean given;
  gdouble  degrees;
} SmAngle;

typedef struct
{
  const gchar *nick;
  const gchar *label; /* marked with N_() */
} SmChoice;

typedef struct
{
  const gchar    *name;
  const gchar    *label; /* marked with N_(), and holding a mnemonic */
  const gchar    *blurb; /* marked with N_(); also the tooltip */
  SmOptionKind    kind;
  gsize           offset;
  const SmChoice *choices; /* ends in a choice with no nick */
  gdouble         minimum;
  gdouble         maximum;
  gdouble         initial; /* the default of a number or a boolean */
  const gchar    *initial_text;
  const gchar    *unset;    /* marked with N_(): what a field shows in place of 0 or no text */
  gboolean        optional; /* a file or drawable that a call may leave out */
} SmOption;

/* An option table, and the offset of its struct within a larger struct. A list of groups ends in
 * one with no table. */
typedef struct
{
  const SmOption *table;
  gsize           offset;
} SmOptionGroup;

/* The option must exist. */
const SmOption *sm_option_find (const SmOptionGroup *groups, const gchar *name);

/* Both take as @values the struct that @table describes. */
void sm_options_init (const SmOption *table, gpointer values);
void sm_options_clear (const SmOption *table, gpointer values);
