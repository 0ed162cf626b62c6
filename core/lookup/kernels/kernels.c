/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the kernels and fills their tables, once. */

#include "core/lookup/kernels/kernels.h"

#include "core/base/raster.h"
#include "core/base/srgb.h"

static gpointer
choose_kernels (gpointer data)
{
  static SmKernels kernels;

  kernels = sm_kernels_c;
  if (! g_getenv ("SKINMAP_NO_SIMD"))
    sm_kernels_add_native (&kernels);

  return &kernels;
}

const SmKernels *
sm_kernels (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, choose_kernels, NULL);
}

static gpointer
fill_tables (gpointer data)
{
  static SmCurveTables tables;

  for (gint code = 0; code < 256; code++)
    {
      tables.decode[code] = sm_srgb_decode (code / 255.0f);
      tables.decode[256 + code] = code / 255.0f;
    }

  for (guint32 step = 0; step <= SM_ENCODE_STEPS; step++)
    {
      guint32 bits =
          SM_ENCODE_LOWEST_BITS + (step << SM_ENCODE_SHIFT) + (1 << (SM_ENCODE_SHIFT - 1));
      gfloat middle;

      memcpy (&middle, &bits, sizeof middle);
      tables.encode[step] = sm_round (255 * sm_saturate (sm_srgb_encode (middle)));
    }

  return &tables;
}

const SmCurveTables *
sm_curve_tables (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, fill_tables, NULL);
}
