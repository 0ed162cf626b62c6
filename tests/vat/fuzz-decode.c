/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for the sidecar reader, the decoder and the player. An input is a sidecar, a
 * zero byte, a Header and then texels. See docs/contributing.md to run it. */

#include <math.h>

#include "core/vat/play.h"
#include "core/vat/sidecar.h"

#define N_VERTICES 4
#define MAX_SIDE   16

typedef struct
{
  guint8 width, height, depth, flags;
  guint8 columns[N_VERTICES], rows[N_VERTICES];
  guint8 mode, start, end;
  gint8  speed;
  SmUv   stray; /* an anchor of any value */
} Header;

enum
{
  WITH_NORMALS = 1,
  WITH_STRAY = 2,
  WITH_CLIP = 4,
  WITH_EDIT = 8,
};

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static SmModel *
get_model (const Header *header, const SmRaster *texture)
{
  static SmVector points[N_VERTICES];
  static SmUv     anchors[N_VERTICES];
  static SmPart   part;
  static SmModel *model; /* kept for good, since it does not own its arrays */

  if (! model)
    {
      part = (SmPart) { .n_vertices = N_VERTICES,
                        .has_second_uvs = TRUE,
                        .transform = SM_MATRIX_IDENTITY };
      model = g_atomic_rc_box_new (SmModel);
      *model = (SmModel) { (gchar *) "mesh", .n_vertices = N_VERTICES,
                           points,           points,
                           anchors,          anchors,
                           .n_parts = 1,     .parts = &part };
    }

  for (gint v = 0; v < N_VERTICES; v++)
    anchors[v] = (SmUv) { (header->columns[v] % texture->width + 0.5f) / texture->width,
                          (header->rows[v] % texture->height + 0.5f) / texture->height };
  if (header->flags & WITH_STRAY)
    anchors[0] = header->stray;

  return model;
}

static void
play (SmVat *vat, const Header *header)
{
  gboolean      with_clip = (header->flags & WITH_CLIP) && vat->layout->clips->len > 0;
  SmPlayOptions options = {
    .clip = with_clip ? (gchar *) sm_vat_layout_clip (vat->layout, 0)->name : (gchar *) "",
    .start = header->start,
    .end = header->end,
    .mode = header->mode % 3,
    .speed = header->speed / 8.0,
    .scrub = header->mode / 255.0,
    .scale = 1,
  };
  g_autoptr (SmPlayback) playback = sm_playback_new (vat, &options, NULL);
  g_autoptr (SmPose)     pose = sm_pose_new (vat->model, NULL);
  SmFrames               frames;

  if (! playback || ! sm_playback_get_frames (playback, &frames, NULL))
    return;

  for (gint frame = 0; frame < frames.count; frame++)
    {
      frames.pose (frame, pose, frames.data);
      for (gint v = 0; v < N_VERTICES; v++)
        g_assert (isfinite (pose->positions[v].x + pose->positions[v].y + pose->positions[v].z));
    }
}

static void
decode (const SmVatLayout *layout, const guint8 *data, gsize size)
{
  g_autoptr (SmRaster) texture = NULL;
  g_autoptr (SmVat)    vat = NULL, edited = NULL;
  Header               header = { 0 };
  gsize                used = MIN (size, sizeof header);

  memcpy (&header, data, used);
  texture = sm_raster_new (header.width % MAX_SIDE + 1, header.height % MAX_SIDE + 1,
                           header.depth % 3, NULL);
  for (gsize i = 0; size > used && i < sm_raster_size (texture); i++)
    texture->data[i] = data[used + i % (size - used)];

  vat = sm_vat_new (get_model (&header, texture), layout, texture,
                    header.flags & WITH_NORMALS ? texture : NULL, "texture", NULL, NULL);
  if (vat && (header.flags & WITH_EDIT))
    edited = sm_vat_new_edited (vat, texture, "layer", NULL);
  if (vat)
    play (edited ? edited : vat, &header);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8           *zero = memchr (data, 0, size);
  gsize                   length = zero ? (gsize) (zero - data) : size;
  g_autoptr (SmVatLayout) layout = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  layout = sm_sidecar_parse ((const gchar *) data, length, "sidecar", NULL);
  if (layout)
    decode (layout, data + length + (zero != NULL), size - length - (zero != NULL));

  return 0;
}
