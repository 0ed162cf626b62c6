/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A mesh and the textures that move it. */

#pragma once

#include "core/model/pose.h"
#include "core/vat/layout.h"

typedef struct
{
  gint x, y; /* x is -1 for a vertex that has no second UV, and stands still */
} SmVatAnchor;

/* Reference-counted, and never changes. */
typedef struct
{
  SmModel     *model;
  SmVatLayout *layout;
  SmRaster    *positions;
  SmRaster    *normals;     /* NULL if there are none, and @positions if it holds them too */
  gint         normals_top; /* how much lower a normal lies than its position */
  SmVatAnchor *anchors;     /* each vertex's texel in the first frame */
  gboolean     no_remap;    /* its file holds plain offsets, from which @positions were made */
} SmVat;

/* Checks that the pieces fit each other, so that decoding needs no checks. A classic @layout takes
 * its range and its number of frames from @positions. @normals may be NULL. @name is the
 * position texture's, for messages. */
SmVat *sm_vat_new (SmModel           *model,
                   const SmVatLayout *layout,
                   SmRaster          *positions,
                   SmRaster          *normals,
                   const gchar       *name,
                   SmReport          *report,
                   GError           **error);

/* The same with an edited position texture, which must have kept its size. */
SmVat *sm_vat_new_edited (const SmVat *vat, SmRaster *positions, const gchar *name, GError **error);

SmVat *sm_vat_ref (SmVat *vat);
void   sm_vat_unref (SmVat *vat);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmVat, sm_vat_unref)

/* Whether the mesh has one pose in both frames, as far as the texture can tell. */
gboolean sm_vat_frames_match (const SmVat *vat, gint a, gint b);

/* Blends two frames, unless they lie in different clips. @scale multiplies the offsets. */
void sm_vat_decode (const SmVat *vat, SmFrameBlend frames, gfloat scale, SmPose *pose);

/* OpenVAT's "No Remap" option stores offsets as they are, in a float texture, and its sidecar does
 * not say so. */

/* Whether the texels that @vat's anchors reach span the sidecar's range, and not 0 to 1. */
gboolean sm_vat_holds_plain_offsets (const SmVat *vat);

/* The same texture as it would be without that option, packed normals included. */
SmRaster *sm_vat_remap (const SmRaster *offsets, const SmVatLayout *layout, GError **error);
