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

/* Called on the main thread when loading starts and when it ends. */
typedef void (*SmModelFunc) (const SmLoadedModel *loaded, gpointer data);

/* Follows the GFile property of that name. */
SmModelLoader *
sm_model_loader_new (GObject *config, const gchar *property, SmModelFunc changed, gpointer data);
void sm_model_loader_free (SmModelLoader *loader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmModelLoader, sm_model_loader_free)

const SmLoadedModel *sm_model_loader_get (const SmModelLoader *loader);
