/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What all procedures share. Each describes itself with an SmProcedure in a file of its own, and
 * is listed in main.c. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/parallel.h"
#include "core/base/report.h"
#include "ui/dialog.h"

#define SM_MAX_OPTION_GROUPS 8

typedef struct _SmProcedure SmProcedure;

/* One run of a procedure. */
typedef struct
{
  const SmProcedure   *description;
  GimpProcedure       *procedure;
  GimpProcedureConfig *config;
  GimpRunMode          run_mode;
  GimpImage           *image;     /* or NULL */
  GimpDrawable        *selected;  /* the first selected drawable, or NULL */
  gpointer             arguments; /* the struct that the description's option groups lay out */
  SmProgress           progress;  /* see wait.h */

  gboolean inputs_recalled; /* the caller gave no layers, so any layers are the last run's */

  GimpDrawable *chosen_map; /* what sm_inputs_choose() last settled on */
  GimpDrawable *chosen_skin;

  /* What the run hands back */
  SmReport  *report;
  GimpLayer *layer;
  GimpImage *front; /* what comes to the front, if not the layer's image */
  gint       written;
  GString   *outcome;      /* see sm_call_announce() */
  gchar     *seen_warning; /* what the user last saw in the dialog, which no message repeats */
} SmCall;

typedef enum
{
  SM_NEEDS_NO_IMAGE, /* takes no image or drawables */
  SM_TAKES_IMAGE,    /* takes them, but runs with none */
  SM_NEEDS_IMAGE,
} SmImageUse;

typedef enum
{
  SM_RETURNS_REPORT,
  SM_RETURNS_LAYER,
  SM_RETURNS_WRITTEN,
} SmReturns;

struct _SmProcedure
{
  const gchar  *name;
  const gchar  *label; /* the menu entry. This and the next three are marked with N_(). */
  const gchar  *blurb;
  const gchar  *help;     /* also what the dialog's Help button shows */
  const gchar  *activity; /* the progress bar's text, or NULL for no bar */
  SmImageUse    image_use;
  gboolean      creates_image; /* also goes under File > Create */
  gboolean      only_files;    /* GEGL starts only if sm_gimp_codec is used, which PNGs skip */
  SmReturns     returns;
  gsize         arguments_size;
  SmOptionGroup groups[SM_MAX_OPTION_GROUPS + 1];

  /* Optional. Sets inputs on the config that the caller left out or that the open images
   * suggest. Runs first, in every run mode, after the last run's layers have been recalled. */
  void (*choose) (SmCall *call);

  /* Optional. Fills the dialog, runs it with sm_dialog_run(), and returns FALSE if canceled. */
  gboolean (*ask) (SmCall *call, SmDialog *dialog);

  /* Every argument that is not optional is present, and every layer is in an image. */
  gboolean (*run) (SmCall *call, GError **error);
};

GimpProcedure *
sm_procedure_create (GimpPlugIn *plug_in, const SmProcedure *description, const gchar *menu_path);

/* Refreshes call->arguments from the config, as a preview must after each change. */
void sm_call_read_arguments (SmCall *call);

/* The same, and fails for a required one that is missing and for a layer that has been deleted. */
gboolean sm_call_check_arguments (SmCall *call, GError **error);

/* Adds a note to the report that the user also gets as a message: what was written, and where. */
void sm_call_announce (SmCall *call, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Opens a display for a new image, except in batch mode. */
void sm_call_show_image (const SmCall *call, GimpImage *image);

/* Hands the user an image that sm_image_new() made. */
void sm_call_commit_image (const SmCall *call, GimpImage *image);
