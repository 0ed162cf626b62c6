/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds this processor's kernels against the portable ones, at every small width and misaligned.
 * It needs no library but libc, so that it also builds for other processors and runs in QEMU. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/lookup/kernels/kernels.h"

#define SEED      20260101U
#define MAX_WIDTH 67
#define SIDE      16
#define MAX_TAPS  5
#define SKIPPED   77

static guint32 state = SEED;

static guint32
random_below (guint32 limit)
{
  state = state * 1664525U + 1013904223U;

  return (state >> 8) % limit;
}

static gfloat
random_unit (void)
{
  return random_below (1 << 16) / 65535.0f;
}

static void
expect (gboolean condition, const gchar *kernel, gint width)
{
  if (condition)
    return;

  printf ("%s differs from C at width %d (seed %u)\n", kernel, width, SEED);
  exit (EXIT_FAILURE);
}

/* Outputs are filled alike beforehand and compared whole, which also catches a stray write. */
static void
check_gather (const SmKernels *kernels, const guint8 *texels, gint width)
{
  guint32 indices[MAX_WIDTH + 1];
  guint16 coverage[MAX_WIDTH + 1];
  guint8  expected[4 * MAX_WIDTH + 40] = { 0 }, actual[4 * MAX_WIDTH + 40] = { 0 };

  for (gint i = 0; i <= MAX_WIDTH; i++)
    {
      indices[i] = random_below (SIDE * SIDE);
      coverage[i] = width % 3 == 0 ? G_MAXUINT16 : random_below (1 << 16);
    }

  sm_kernels_c.gather (texels, indices + 1, coverage + 1, width, expected + 4);
  kernels->gather (texels, indices + 1, coverage + 1, width, actual + 4);
  expect (memcmp (expected, actual, sizeof actual) == 0, "gather", width);
}

static void
check_stream (const SmKernels *kernels, const guint8 *bytes, gint width)
{
  guint8 expected[5 * MAX_WIDTH + 40] = { 0 }, actual[5 * MAX_WIDTH + 40] = { 0 };

  sm_kernels_c.stream (expected + width, bytes + 1, 4 * width);
  kernels->stream (actual + width, bytes + 1, 4 * width);
  expect (memcmp (expected, actual, sizeof actual) == 0, "stream", width);
}

static void
check_blends (const SmKernels     *kernels,
              const guint8        *bytes,
              const gfloat        *floats,
              const SmCurveTables *tables,
              gint                 width)
{
  SmTap   taps[MAX_WIDTH * MAX_TAPS];
  guint16 counts[MAX_WIDTH];
  gfloat  expected[2][4 * MAX_WIDTH + 9] = { 0 }, actual[2][4 * MAX_WIDTH + 9] = { 0 };

  for (gint i = 0; i < MAX_WIDTH; i++)
    counts[i] = random_below (MAX_TAPS + 1);
  for (gint i = 0; i < MAX_WIDTH * MAX_TAPS; i++)
    taps[i] = (SmTap) { random_below (SIDE - 1) * SIDE + random_below (SIDE - 1),
                        { random_unit (), random_unit (), random_unit (), random_unit () } };

  expect (sm_kernels_c.blend (floats, SIDE, taps, counts, width, expected[0] + 1) ==
              kernels->blend (floats, SIDE, taps, counts, width, actual[0] + 1),
          "blend", width);
  expect (sm_kernels_c.blend_u8 (bytes, SIDE, tables, taps, counts, width, expected[1] + 1) ==
              kernels->blend_u8 (bytes, SIDE, tables, taps, counts, width, actual[1] + 1),
          "blend_u8", width);

  for (gsize i = 0; i < G_N_ELEMENTS (actual[0]); i++)
    {
      expect (fabsf (expected[0][i] - actual[0][i]) < 1e-5f, "blend", width);
      expect (fabsf (expected[1][i] - actual[1][i]) < 1e-5f, "blend_u8", width);
    }
}

static void
check_encode (const SmKernels *kernels, const SmCurveTables *tables, gint width)
{
  const gfloat odd[] = { 0, -1, 2, 1e-30f, 1e30f };
  gfloat       pixels[4 * MAX_WIDTH + 1];
  guint8       expected[4 * MAX_WIDTH + 40] = { 0 }, actual[4 * MAX_WIDTH + 40] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (pixels); i++)
    pixels[i] = random_below (8) ? random_unit () : odd[random_below (G_N_ELEMENTS (odd))];

  sm_kernels_c.encode_u8 (pixels + 1, tables, width, expected + 4);
  kernels->encode_u8 (pixels + 1, tables, width, actual + 4);
  expect (memcmp (expected, actual, sizeof actual) == 0, "encode_u8", width);
}

int
main (void)
{
  static SmCurveTables tables;
  SmKernels            kernels = sm_kernels_c;
  guint8               bytes[4 * SIDE * SIDE];
  gfloat               floats[4 * SIDE * SIDE];

  if (! sm_kernels_add_native (&kernels))
    return getenv ("CI") ? EXIT_FAILURE : SKIPPED;

  for (gsize i = 0; i < G_N_ELEMENTS (bytes); i++)
    {
      bytes[i] = random_below (256);
      floats[i] = random_unit ();
    }
  for (gsize i = 0; i < G_N_ELEMENTS (tables.decode); i++)
    tables.decode[i] = random_unit ();
  for (gsize i = 0; i < G_N_ELEMENTS (tables.encode); i++)
    tables.encode[i] = random_below (256);

  for (gint width = 0; width <= MAX_WIDTH; width++)
    {
      check_gather (&kernels, bytes, width);
      check_stream (&kernels, bytes, width);
      check_blends (&kernels, bytes, floats, &tables, width);
      check_encode (&kernels, &tables, width);
    }

  printf ("The kernels agree at widths 0 to %d (seed %u)\n", MAX_WIDTH, SEED);

  return EXIT_SUCCESS;
}
