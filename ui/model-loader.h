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
} SmLoadedModel;

typedef struct _SmModelLoader SmModelLoader;

/* Called on the main thread when loading starts and when it ends. @loaded is the loader's. */
typedef void (*SmModelFunc) (const SmLoadedModel *loaded, gpointer data);

/* Follows the property "model", and "animations" and "sequence" where @config has them. */
SmModelLoader *sm_model_loader_new (GObject *config, SmModelFunc changed, gpointer data);
void           sm_model_loader_free (SmModelLoader *loader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmModelLoader, sm_model_loader_free)
