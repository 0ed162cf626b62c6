/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/file.h"

/* How far from a texel's center an anchor may lie, in texels. */
#define OFF_CENTER 0.25

/* Float textures may reach past 0..1, but a texel past this is damage, and moves nothing. */
#define MAX_TEXEL 1e6f

/* A share of the range's diagonal: a little over one step of an 8-bit texture. */
#define SAME_POSE 5e-3f

/* Which rows hold the first frame of a block of vertices. */
typedef struct
{
  gint count;
  gint last;    /* the lowest of them */
  gint spacing; /* the least distance between two */
} Blocks;

static gboolean
locate (gfloat coordinate, gint size, gint *texel)
{
  gdouble position = (gdouble) coordinate * size;

  if (! (position >= 0 && position < size))
    return FALSE;

  *texel = (gint) position;

  return fabs (position - *texel - 0.5) <= OFF_CENTER;
}

static gboolean
anchor_vertices (SmVat *vat, const gchar *name, SmReport *report, GError **error)
{
  const SmModel *model = vat->model;
  gboolean       any = FALSE;

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];

      any |= part->has_second_uvs;
      if (! part->has_second_uvs)
        sm_report_warn (report, _ ("“%s” has no second UV set, and stands still."), part->name);

      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
        {
          SmVatAnchor *anchor = &vat->anchors[v];
          SmUv         uv = model->second_uvs[v];

          *anchor = (SmVatAnchor) { -1, 0 };
          if (part->has_second_uvs &&
              (! locate (uv.u, vat->positions->width, &anchor->x) ||
               (! vat->layout->classic && ! locate (uv.v, vat->positions->height, &anchor->y))))
            return sm_fail (error, SM_ERROR_INPUT,
                            _ ("The second UV set of “%s” misses the texel centers of “%s”. The "
                               "texture was resized, or comes from another bake."),
                            model->name, name);
        }
    }

  return any || sm_fail (error, SM_ERROR_INPUT,
                         _ ("“%s” has no second UV set. Use the mesh that was baked with “%s”."),
                         model->name, name);
}

static Blocks
find_blocks (const SmVat *vat)
{
  g_autofree guint8 *used = g_malloc0 (vat->positions->height);
  Blocks             blocks = { 0, 0, G_MAXINT };

  for (gint v = 0; v < vat->model->n_vertices; v++)
    if (vat->anchors[v].x >= 0)
      used[vat->anchors[v].y] = TRUE;

  for (gint y = 0; y < vat->positions->height; y++)
    if (used[y])
      {
        if (blocks.count++ > 0)
          blocks.spacing = MIN (blocks.spacing, y - blocks.last);
        blocks.last = y;
      }

  return blocks;
}

/* Not a number where the texel is damaged. */
static SmVector
read_texel (const SmRaster *raster, gint x, gint y)
{
  gfloat rgba[4];

  sm_raster_get (raster, x, y, 1, rgba);
  if (! (fabsf (rgba[0]) + fabsf (rgba[1]) + fabsf (rgba[2]) < MAX_TEXEL))
    return (SmVector) { NAN, NAN, NAN };

  return (SmVector) { rgba[0], rgba[1], rgba[2] };
}

static SmVector
read_normal (const SmRaster *raster, gint x, gint y)
{
  return sm_vector_add_scaled ((SmVector) { -1, -1, -1 }, read_texel (raster, x, y), 2);
}

/* Tells packed normals from frames that the sidecar does not own up to. */
static gboolean
holds_normals (const SmVat *vat, gint top)
{
  gint votes = 0;

  for (gint v = 0; v < vat->model->n_vertices; v++)
    if (vat->anchors[v].x >= 0)
      {
        SmVector normal = read_normal (vat->positions, vat->anchors[v].x, vat->anchors[v].y + top);

        votes += fabsf (sm_vector_dot (normal, normal) - 1) < 0.1f ? 1 : -1;
      }

  return votes > 0;
}

static gboolean
check_rows (SmVat *vat, const gchar *name, SmReport *report, GError **error)
{
  Blocks   blocks = find_blocks (vat);
  gint     n_frames = vat->layout->n_frames;
  gint     height = vat->positions->height;
  gint     used = blocks.last + n_frames;
  gboolean has_normals = height % 2 == 0 && used <= height / 2 && holds_normals (vat, height / 2);

  /* "No Remap" ruins packed normals on an axis along which nothing moves. */
  gboolean packed = has_normals || (vat->no_remap && height == 2 * used);
  gint     room = packed ? height / 2 : height;
  gboolean padded = (room & (room - 1)) == 0;

  if (used > room || (used < room && ! padded) || (blocks.count > 1 && blocks.spacing != n_frames))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The sidecar’s “Frames” is %d, which does not fit the %d × %d texture “%s”. "
                       "Use the sidecar that was baked with it."),
                    n_frames, vat->positions->width, height, name);

  if (used < room)
    sm_report_warn (report,
                    _ ("The sidecar’s “Frames” leaves the rows of “%s” from %d on unused. They are "
                       "taken for padding."),
                    name, used);

  if (has_normals && ! vat->normals)
    {
      vat->normals = sm_raster_ref (vat->positions);
      vat->normals_top = room;
    }

  return TRUE;
}

static gboolean
read_classic (SmVat *vat, const gchar *name, GError **error)
{
  SmVatLayout *layout = vat->layout;

  if (vat->positions->width < 2 || vat->positions->height < 2)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“%s” is too small to hold a frame and its scale."),
                    name);

  /* Rows were added or cut, so the clips are no longer where they were. */
  if (layout->n_frames != vat->positions->height - 1)
    g_array_set_size (layout->clips, 0);

  layout->n_frames = vat->positions->height - 1;
  sm_vat_layout_set_scale (layout, sm_vat_read_scale (vat->positions));

  return TRUE;
}

static SmVat *
assemble (SmModel *model, const SmVatLayout *layout, SmRaster *positions, SmRaster *normals)
{
  SmVat *vat = g_atomic_rc_box_new0 (SmVat);

  vat->model = sm_model_ref (model);
  vat->positions = sm_raster_ref (positions);
  vat->normals = normals ? sm_raster_ref (normals) : NULL;
  vat->anchors = g_new0 (SmVatAnchor, model->n_vertices);

  vat->layout = sm_vat_layout_new ();
  *vat->layout = (SmVatLayout) { layout->min, layout->max, layout->n_frames, vat->layout->clips,
                                 layout->classic };
  for (guint i = 0; i < layout->clips->len; i++)
    sm_vat_layout_add_clip (vat->layout, sm_vat_layout_clip (layout, i));

  return vat;
}

static gboolean
read_openvat (SmVat *vat, const gchar *name, SmReport *report, GError **error)
{
  vat->no_remap = sm_vat_holds_plain_offsets (vat);
  if (vat->no_remap)
    {
      SmRaster *remapped = sm_vat_remap (vat->positions, vat->layout, error);

      if (! remapped)
        return FALSE;

      sm_raster_unref (vat->positions);
      vat->positions = remapped;
      sm_report_note (report, _ ("“%s” holds plain offsets, as OpenVAT’s “No Remap” writes them."),
                      name);
    }

  return check_rows (vat, name, report, error);
}

SmVat *
sm_vat_new (SmModel           *model,
            const SmVatLayout *layout,
            SmRaster          *positions,
            SmRaster          *normals,
            const gchar       *name,
            SmReport          *report,
            GError           **error)
{
  g_autoptr (SmVat) vat = NULL;

  if (normals && (normals->width != positions->width || normals->height != positions->height))
    {
      sm_report_warn (report, _ ("The normal texture differs in size from “%s”, and is ignored."),
                      name);
      normals = NULL;
    }

  vat = assemble (model, layout, positions, normals);
  if (! anchor_vertices (vat, name, report, error) ||
      ! (layout->classic ? read_classic (vat, name, error)
                         : read_openvat (vat, name, report, error)))
    return NULL;

  return g_steal_pointer (&vat);
}

SmVat *
sm_vat_new_edited (const SmVat *vat, SmRaster *positions, const gchar *name, GError **error)
{
  g_autoptr (SmRaster) remapped = NULL;
  SmVat               *edited;

  if (positions->width != vat->positions->width || positions->height != vat->positions->height)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The layer “%s” is %d × %d, but the baked texture is %d × %d. Choose a layer of "
                  "that size."),
               name, positions->width, positions->height, vat->positions->width,
               vat->positions->height);
      return NULL;
    }

  remapped = vat->no_remap ? sm_vat_remap (positions, vat->layout, error) : NULL;
  positions = vat->no_remap ? remapped : positions;
  if (! positions)
    return NULL;

  edited =
      assemble (vat->model, vat->layout, positions, vat->normals_top ? positions : vat->normals);
  edited->no_remap = vat->no_remap;
  edited->normals_top = vat->normals_top;
  memcpy (edited->anchors, vat->anchors, vat->model->n_vertices * sizeof (SmVatAnchor));
  if (edited->layout->classic)
    sm_vat_layout_set_scale (edited->layout, sm_vat_read_scale (positions));

  return edited;
}

SmVat *
sm_vat_ref (SmVat *vat)
{
  return g_atomic_rc_box_acquire (vat);
}

static void
clear_vat (gpointer data)
{
  SmVat *vat = data;

  g_clear_pointer (&vat->normals, sm_raster_unref);
  sm_raster_unref (vat->positions);
  sm_vat_layout_free (vat->layout);
  sm_model_unref (vat->model);
  g_free (vat->anchors);
}

void
sm_vat_unref (SmVat *vat)
{
  g_atomic_rc_box_release_full (vat, clear_vat);
}

static SmVector
offset_of (const SmVat *vat, SmVector texel)
{
  return sm_vat_layout_offset (vat->layout, (gfloat[]) { texel.x, texel.y, texel.z });
}

gboolean
sm_vat_frames_match (const SmVat *vat, gint a, gint b)
{
  SmVector range = sm_vector_subtract (vat->layout->max, vat->layout->min);

  for (gint v = 0; v < vat->model->n_vertices; v++)
    if (vat->anchors[v].x >= 0)
      {
        SmVatAnchor at = vat->anchors[v];
        SmVector    gap =
            sm_vector_subtract (offset_of (vat, read_texel (vat->positions, at.x, at.y + a)),
                                offset_of (vat, read_texel (vat->positions, at.x, at.y + b)));

        if (sm_vector_dot (gap, gap) > SAME_POSE * SAME_POSE * sm_vector_dot (range, range))
          return FALSE;
      }

  return TRUE;
}

/* Blender's FBX leaves the vertices Z up, under a node that turns them. Its glTF, and our own FBX,
 * turn the vertices themselves. */
static gboolean
is_z_up (const SmModel *model, const SmPart *part)
{
  const gdouble *up = part->transform.m[1];

  return sm_has_extension (model->name, "fbx") && fabs (up[1]) < hypot (up[0], up[2]);
}

static void
move_vertex (const SmVat *vat,
             SmVatAnchor  anchor,
             SmFrameBlend frames,
             gfloat       scale,
             gboolean     z_up,
             SmVector    *position,
             SmVector    *normal)
{
  gint     from = anchor.y + frames.from, to = anchor.y + frames.to;
  SmVector texel = sm_vector_mix (read_texel (vat->positions, anchor.x, from),
                                  read_texel (vat->positions, anchor.x, to), frames.blend);
  SmVector offset = offset_of (vat, texel);

  if (! isnan (texel.x))
    *position = sm_vector_add_scaled (*position, z_up ? offset : sm_vat_to_y_up (offset), scale);

  if (! vat->normals)
    return;

  texel = sm_vector_mix (read_normal (vat->normals, anchor.x, from + vat->normals_top),
                         read_normal (vat->normals, anchor.x, to + vat->normals_top), frames.blend);
  if (! isnan (texel.x))
    *normal = z_up ? texel : sm_vat_to_y_up (texel);
}

void
sm_vat_decode (const SmVat *vat, SmFrameBlend frames, gfloat scale, SmPose *pose)
{
  const SmModel *model = vat->model;

  g_assert (MIN (frames.from, frames.to) >= 0 &&
            MAX (frames.from, frames.to) < vat->layout->n_frames);

  if (frames.blend == 0 || ! sm_vat_layout_joins (vat->layout, frames.from, frames.to))
    frames.to = frames.from;

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];
      SmMatrix      for_normals = sm_matrix_for_normals (&part->transform);
      gboolean      z_up = is_z_up (model, part);

      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
        {
          SmVector position = model->positions[v], normal = model->normals[v];

          if (vat->anchors[v].x >= 0)
            move_vertex (vat, vat->anchors[v], frames, scale, z_up, &position, &normal);

          pose->positions[v] = sm_matrix_apply (&part->transform, position);
          pose->normals[v] = sm_vector_normalize (sm_matrix_apply (&for_normals, normal));
        }
    }
}
