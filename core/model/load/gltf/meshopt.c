/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Buffer views that gltfpack has compressed. */

#include "core/model/load/gltf/document.h"

#if SM_HAVE_MESHOPT

#include <meshoptimizer.h>

#define MAX_STRIDE          256
#define UNSUPPORTED_VERSION (-1) /* what the decoders say of a header that they do not know */

typedef int (*DecodeFunc) (void                *destination,
                           size_t               count,
                           size_t               stride,
                           const unsigned char *packed,
                           size_t               size);
typedef void (*FilterFunc) (void *data, size_t count, size_t stride);

/* The library only asserts what it needs of counts and strides, so these check it. */
static DecodeFunc
choose_decoder (const gchar *mode, gint64 count, gint64 stride)
{
  if (g_str_equal (mode, "ATTRIBUTES"))
    return stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0 ? meshopt_decodeVertexBuffer
                                                                 : NULL;
  if (stride != 2 && stride != 4)
    return NULL;

  return g_str_equal (mode, "INDICES")                       ? meshopt_decodeIndexSequence
         : g_str_equal (mode, "TRIANGLES") && count % 3 == 0 ? meshopt_decodeIndexBuffer
                                                             : NULL;
}

static FilterFunc
choose_filter (const gchar *name, gint64 stride)
{
  return g_str_equal (name, "OCTAHEDRAL") && (stride == 4 || stride == 8) ? meshopt_decodeFilterOct
         : g_str_equal (name, "QUATERNION") && stride == 8                ? meshopt_decodeFilterQuat
         : g_str_equal (name, "EXPONENTIAL") && stride % 4 == 0           ? meshopt_decodeFilterExp
                                                                          : NULL;
}

GBytes *
sm_gltf_unpack_view (SmGltf     *gltf,
                     gint64      view,
                     JsonObject *extension,
                     GBytes     *packed,
                     GError    **error)
{
  gint64 count = sm_json_int (extension, "count", 0),
         stride = sm_json_int (extension, "byteStride", 0);
  const gchar       *filter_name = sm_json_string (extension, "filter");
  DecodeFunc         decode = choose_decoder (sm_json_string (extension, "mode"), count, stride);
  FilterFunc         filter = choose_filter (filter_name, stride);
  g_autofree guint8 *data = NULL;
  gint               status;

  if (! decode || count < 1)
    {
      sm_gltf_damaged (gltf, "bufferViews", view, error);
      return NULL;
    }

  data = sm_gltf_alloc (gltf, count * stride, error);
  if (! data)
    return NULL;

  /* The Khronos form of the extension adds a filter, and a codec that older libraries lack. */
  status = decode (data, count, stride, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  if (g_str_equal (filter_name, "COLOR") ||
      (status == UNSUPPORTED_VERSION && sm_input_mentions (gltf->input, "KHR_meshopt")))
    sm_gltf_refuse_extension (gltf, "KHR_meshopt_compression", error);
  else if (status != 0 || (! filter && *filter_name && ! g_str_equal (filter_name, "NONE")))
    sm_gltf_damaged (gltf, "bufferViews", view, error);
  else
    {
      if (filter)
        filter (data, count, stride);
      return g_bytes_new_take (g_steal_pointer (&data), count * stride);
    }

  return NULL;
}

#endif
