/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for bundles. An input is first taken for a stored bundle. Few changes get past
 * its digests, so the input is also cut at each form feed into a glTF file and the files "1", "2"
 * and so on, which are bundled, unpacked and loaded. */

#include "core/io/file.h"
#include "core/model/stored.h"

#define MAX_FILES 8

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
load (const SmBundle *bundle)
{
  g_autoptr (GError)  error = NULL;
  g_autoptr (SmModel) model = NULL;

  /* The other formats would put Assimp to the test. */
  if (! sm_has_extension (sm_bundle_get_name (bundle), "gltf"))
    return;

  model = sm_model_load_stored (bundle, 0, NULL, NULL, &error);
  g_assert (! model != ! error);
}

static void
try_as_bundle (GBytes *bytes)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmBundle) bundle = sm_bundle_unpack (bytes, &error);

  g_assert (! bundle != ! error);
  if (bundle)
    load (bundle);
}

static guint
cut_into_files (const guint8 *data, gsize size, SmBundled *files)
{
  guint count = 0;

  for (gsize start = 0; start < size && count < MAX_FILES; count++)
    {
      const guint8 *feed = memchr (data + start, '\f', size - start);
      gsize         length = feed ? (gsize) (feed - data) - start : size - start;

      files[count] = (SmBundled) { count > 0 ? SM_BUNDLED_REFERENCED : SM_BUNDLED_CHOSEN,
                                   count > 0 ? g_strdup_printf ("%u", count) : g_strdup ("a.gltf"),
                                   g_bytes_new (data + start, length) };
      start += length + 1;
    }

  return count;
}

static void
try_as_files (const SmBundled *files, guint count)
{
  g_autoptr (SmBundle) bundle = sm_bundle_new (files, count, NULL);
  g_autoptr (GBytes)   packed = sm_bundle_pack (bundle);
  g_autoptr (SmBundle) unpacked = sm_bundle_unpack (packed, NULL);
  guint                n_back;
  const SmBundled     *back = sm_bundle_get_files (unpacked, &n_back);

  g_assert (n_back == count);
  for (guint i = 0; i < count; i++)
    g_assert (g_bytes_equal (back[i].bytes, files[i].bytes));
  load (unpacked);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  SmBundled          files[MAX_FILES];
  guint              count = cut_into_files (data, size, files);

  try_as_bundle (bytes);
  if (count > 0)
    try_as_files (files, count);

  for (guint i = 0; i < count; i++)
    sm_bundled_clear (&files[i]);

  return 0;
}
