/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's own look as an image to paint over. */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/model.h"
#include "core/render/settings.h"

/* The skin, as the bottom layer of a new image that the caller commits or deletes. For a paintable
 * layout it is a group with a layer for each part, under a guide. */
GimpLayer *sm_skin_image_new (const SmModel *model,
                              SmMaterials    materials,
                              const gchar   *name,
                              SmReport      *report,
                              GError       **error);
