/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for the BVH reader, and for playing whatever skeleton it finds on itself. */

#include "core/model/load/bvh.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes)  contents = g_bytes_new (data, size);
  g_autoptr (SmModel) model = NULL, source = NULL;
  SmInput             input = { .name = (gchar *) "a.bvh",
                                .format = SM_FORMAT_BVH,
                                .flags = SM_LOAD_MOTIONS_ONLY,
                                .contents = contents };

  if (size == 0) /* refused before any reader sees it */
    return 0;

  model = sm_model_build (&input, sm_bvh_read, NULL, NULL);
  source = sm_model_build (&input, sm_bvh_read, NULL, NULL);
  if (model && sm_model_adopt_motions (model, source, "a", NULL, NULL))
    g_assert (model->n_motions == 2 * source->n_motions);

  return 0;
}
