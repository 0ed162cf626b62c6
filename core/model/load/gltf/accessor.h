/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A typed array in a glTF file. */

#pragma once

#include "core/model/load/gltf/document.h"

typedef enum
{
  SM_COMPONENT_I8 = 5120,
  SM_COMPONENT_U8,
  SM_COMPONENT_I16,
  SM_COMPONENT_U16,
  SM_COMPONENT_U32 = 5125,
  SM_COMPONENT_FLOAT,
} SmComponent;

typedef struct
{
  gint64      count; /* 0 for one that the file does not have */
  gint        width; /* components in an element */
  SmComponent type;
  gdouble     unit; /* the stored value that stands for 1 */

  const guint8 *data; /* NULL where all is zero */
  gint64        stride;
  guint8       *owned;
} SmAccessor;

/* Reads the accessor whose index is @owner's @member, if there is such a member. It must have at
 * least @min_width components. With @fractions, whole numbers count as normalized. */
gboolean sm_accessor_open (SmAccessor  *accessor,
                           SmGltf      *gltf,
                           JsonObject  *owner,
                           const gchar *member,
                           gint         min_width,
                           gboolean     fractions,
                           GError     **error);

/* The same, but sets only the count, the width, the type and the unit. */
gboolean sm_accessor_describe (SmAccessor   *accessor,
                               const SmGltf *gltf,
                               JsonObject   *owner,
                               const gchar  *member,
                               gint          min_width,
                               gboolean      fractions,
                               GError      **error);

void sm_accessor_clear (SmAccessor *accessor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmAccessor, sm_accessor_clear)

gdouble sm_accessor_get (const SmAccessor *accessor, gint64 element, gint component);

static inline SmVector
sm_accessor_vector (const SmAccessor *accessor, gint64 element)
{
  return (SmVector) { sm_accessor_get (accessor, element, 0),
                      sm_accessor_get (accessor, element, 1),
                      sm_accessor_get (accessor, element, 2) };
}

static inline SmUv
sm_accessor_uv (const SmAccessor *accessor, gint64 element)
{
  return (SmUv) { sm_accessor_get (accessor, element, 0), sm_accessor_get (accessor, element, 1) };
}
