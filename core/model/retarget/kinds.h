/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a thing that is worn or carried is, as far as its name tells. */

#pragma once

#include <glib.h>

typedef enum
{
  SM_KIND_UNKNOWN,
  SM_KIND_KNIFE,
  SM_KIND_SWORD,
  SM_KIND_TOOL, /* a head on a handle */
  SM_KIND_POLE,
  SM_KIND_BOW,
  SM_KIND_GUN,
  SM_KIND_SHIELD,
  SM_KIND_HAT,
  SM_KIND_HELMET,
  SM_KIND_QUIVER,
  SM_KIND_PACK,
  SM_KIND_CAPE,
  SM_N_KINDS,
} SmItemKind;

/* From the name of a mesh or a file. */
SmItemKind sm_item_kind_read (const gchar *name);
