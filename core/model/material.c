/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/material.h"

void
sm_material_clear (SmMaterial *material)
{
  g_free (material->name);
  g_clear_pointer (&material->texture, g_bytes_unref);
  g_clear_object (&material->texture_file);
  g_free (material->cutout);
}
