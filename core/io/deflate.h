/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fast compression and checksums: ISA-L's where the build has it, and otherwise zlib's. */

#pragma once

#include <glib.h>

/* @data as a zlib stream. */
GBytes *sm_deflate (gconstpointer data, gsize size);

/* Start with a @crc of 0. */
guint32 sm_crc32 (guint32 crc, gconstpointer data, gsize size);
