/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OpenVAT's NAME-remap_info.json. A classic texture carries the same text in its comment. */

#pragma once

#include <gio/gio.h>

#include "core/vat/layout.h"

#define SM_SIDECAR_MAX_SIZE (1 << 20)

/* @name is the file's, for messages. */
SmVatLayout *sm_sidecar_parse (const gchar *text, gsize size, const gchar *name, GError **error);
SmVatLayout *sm_sidecar_load (GFile *file, GError **error);

gchar *sm_sidecar_to_string (const SmVatLayout *layout);
