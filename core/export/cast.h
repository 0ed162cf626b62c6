/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Exports a folder of characters in one palette. */

#pragma once

#include "core/export/export.h"

/* Of @shared, only the options, the reports and the progress are read. A character that cannot be
 * exported is left out, with a warning. Fails if none can. */
gboolean sm_export_cast (const SmExport          *shared,
                         const SmPipelineOptions *options,
                         const SmCodec           *codec,
                         GError                 **error);
