/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JSON files in GIMP's profile. They only hold conveniences, so a failure is not reported. */

#pragma once

#include "core/io/json.h"

/* NULL unless the file can be read and has that @version. */
JsonObject *sm_profile_load (const gchar *name, gint version);

void sm_profile_save (const gchar *name, JsonObject *root);
