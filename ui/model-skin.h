/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's own textures as a skin. */

#pragma once

#include "core/model/model.h"
#include "core/render/settings.h"

/* 8-bit sRGB. Each material's region holds its texture, or its color where it has none or that
 * cannot be read, which is then a warning. A paintable layout brings its own skin. Any thread may
 * call this. */
SmRaster *
sm_model_skin_new (const SmModel *model, SmMaterials materials, SmReport *report, GError **error);
