/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Copies of files that are about to be replaced, and may hold somebody's work. */

#pragma once

#include <gio/gio.h>

/* Copies @file into a folder beside it, which shell wildcards and game engines ignore. It never
 * replaces an earlier backup, and never makes the same backup twice. Returns the copy. */
GFile *sm_file_back_up (GFile *file, GError **error);
