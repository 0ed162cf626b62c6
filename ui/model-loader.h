/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loads the model that a dialog names, off the main thread, as the name is typed or changed. */

#pragma once

#include "core/model/model.h"

typedef struct
{
  SmModel  *model; /* NULL with no file, while loading, and after an error */
  SmReport *report;
  GError   *error;
  gboolean  loading;

  /* The model in the layout that was asked for, once that is made; or why it cannot be. */
  SmModel  *paintable;
  SmReport *paintable_report;
  GError   *paintable_error;
} SmLoadedModel;

typedef struct _SmModelLoader SmModelLoader;

/* Called on the main thread when loading starts, when it ends, and when a layout is made. @loaded
 * is the loader's. */
typedef void (*SmModelFunc) (const SmLoadedModel *loaded, gpointer data);

/* Follows the property "model", and "animations" and "sequence" where @config has them. */
SmModelLoader *sm_model_loader_new (GObject *config, SmModelFunc changed, gpointer data);
void           sm_model_loader_free (SmModelLoader *loader);

/* Asks for the loaded model to be laid out on a paintable skin of that @side. 0 asks for no
 * layout. */
void sm_model_loader_want_paintable (SmModelLoader *loader, gint side);
