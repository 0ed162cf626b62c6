/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#define SM_MAX_BATCH_OUTPUTS 1000000

/* The output for each map and skin, at index map * skins->len + skin. Fails for a bad @pattern,
 * for two outputs of one name, and for an output that is one of @all_inputs. */
GPtrArray *sm_name_outputs (GFile       *folder,
                            const gchar *pattern,
                            GPtrArray   *maps,
                            GPtrArray   *skins,
                            GPtrArray   *all_inputs,
                            GError     **error);
