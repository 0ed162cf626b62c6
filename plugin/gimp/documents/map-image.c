/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rasterizer's cells are taken as they come, without forming blocks. Nothing is dressed
 * here, and this way drawing overlaps with handing pixels to GIMP. */

#include "plugin/gimp/documents/map-image.h"

#include <glib/gi18n-lib.h>

#include "core/document/grid.h"
#include "core/render/layout.h"
#include "core/render/regions.h"
#include "core/render/render.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/stamper.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/pixels.h"

/* One pass of one piece. */
typedef struct
{
  gchar         *name;
  GPtrArray     *layers; /* the sheet, or one for each cell; NULL for a pass that is not drawn */
  SmPixelWriter *writer; /* of the layer that was last written */
} Pass;

typedef struct
{
  const SmSubject *subject;
  const SmRecord  *record;
  gboolean         each_layer;
  gint             n_pieces;
  SmDepth          depth;
  GimpImage       *image;
  Pass             passes[1 + SM_MAX_GEAR][SM_N_PASSES];
  gboolean         covered;
  gboolean         unstamped; /* some cell had no room for its stamp */
} Target;

static void
clear_target (Target *target)
{
  for (gint piece = 0; piece < target->n_pieces; piece++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        g_free (target->passes[piece][pass].name);
        g_clear_pointer (&target->passes[piece][pass].layers, g_ptr_array_unref);
      }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Target, clear_target)

static void
add_layer (const Target *target, Pass *pass, const gchar *name)
{
  SmRect bounds = { 0, 0, target->record->sheet.width, target->record->sheet.height };

  g_ptr_array_add (pass->layers, sm_layer_new (target->image, name, &bounds));
}

/* GIMP's playback and its GIF export read the tags in parentheses. */
static void
add_frame_layers (const Target *target, Pass *pass, const SmClip *clip)
{
  const SmRecord   *record = target->record;
  g_autofree gchar *stem =
      g_strjoin (" ", pass->name, record->clips->len > 1 ? clip->name : NULL, NULL);

  for (guint direction = 0; direction < record->yaws->len; direction++)
    for (gint frame = 0; frame < clip->frame_count; frame++)
      {
        g_autofree gchar *angle =
            g_strdup_printf (" %g°", g_array_index (record->yaws, gdouble, direction));
        g_autofree gchar *name =
            g_strdup_printf ("%s%s %03d (%.0fms) (replace)", stem,
                             record->yaws->len > 1 ? angle : "", frame, 1000 / clip->fps);

        add_layer (target, pass, name);
      }
}

static gchar *
name_pass (const Target *target, gint piece, SmPass pass, const gchar *map_name)
{
  const gchar *piece_name = target->n_pieces > 1 ? target->record->pieces->pdata[piece] : NULL;

  if (pass == SM_PASS_MAP)
    return g_strdup (piece_name ? piece_name : map_name);

  return piece_name ? g_strdup_printf ("%s: %s", piece_name, sm_pass_label (pass))
                    : g_strdup (sm_pass_label (pass));
}

static void
create_layers (Target *target, const gchar *name)
{
  for (gint piece = 0; piece < target->n_pieces; piece++)
    for (SmPass kind = 0; kind < SM_N_PASSES; kind++)
      if (kind == SM_PASS_MAP || target->record->passes & 1u << kind)
        {
          Pass *pass = &target->passes[piece][kind];

          pass->name = name_pass (target, piece, kind, name);
          pass->layers = g_ptr_array_new ();
          if (! target->each_layer)
            add_layer (target, pass, pass->name);
          for (guint i = 0; i < target->record->clips->len && target->each_layer; i++)
            add_frame_layers (target, pass, target->record->clips->pdata[i]);
        }
}

/* Left to babl, widening 8 bits to 16 takes a second and 345 MiB before its first pixel. */
static void
write_patch (const Target *target, const Pass *pass, const SmDrawnPass *patch, const SmRect *cell)
{
  const SmRaster      *pixels = patch->pixels;
  g_autoptr (SmRaster) wide =
      pixels->depth < target->depth
          ? sm_raster_new (pixels->width, pixels->height, SM_DEPTH_U16, NULL)
          : NULL;

  for (gsize i = 0, count = wide ? sm_raster_size (pixels) : 0; i < count; i++)
    ((guint16 *) wide->data)[i] = pixels->data[i] * (G_MAXUINT16 / G_MAXUINT8);

  sm_pixel_writer_write_at (pass->writer, cell->x + patch->x, cell->y + patch->y,
                            wide ? wide : pixels);
}

/* What is not written stays transparent, and takes no memory in GIMP. */
static void
take_cell (gint cell, gint piece, const SmDrawing *drawing, gpointer data)
{
  Target *target = data;
  SmRect  rect = sm_grid_frame (&target->record->sheet, target->each_layer ? 0 : cell, 1);

  target->covered |= drawing->covered;
  for (SmPass kind = 0; kind < SM_N_PASSES; kind++)
    {
      const SmDrawnPass *patch = &drawing->passes[kind];
      Pass              *pass = &target->passes[piece][kind];
      gboolean           stamps =
          piece == SM_PIECE_BODY && kind == SM_PASS_MAP && sm_record_needs_stamps (target->record);

      if (! patch->pixels && ! stamps)
        continue;

      if (! pass->writer)
        pass->writer =
            sm_pixel_writer_new_stored (pass->layers->pdata[target->each_layer ? cell : 0]);
      if (patch->pixels)
        write_patch (target, pass, patch, &rect);
      if (stamps)
        target->unstamped |= ! sm_stamp_cell (pass->writer, target->record,
                                              target->each_layer ? 0 : cell, target->depth, patch);
      if (target->each_layer)
        g_clear_pointer (&pass->writer, sm_pixel_writer_free);
    }
}

static void
finish_writing (Target *target)
{
  for (gint piece = 0; piece < target->n_pieces; piece++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      g_clear_pointer (&target->passes[piece][pass].writer, sm_pixel_writer_free);
}

static void
stamp_record (const Target *target)
{
  g_autoptr (GPtrArray) maps = g_ptr_array_new ();

  for (gint piece = 0; piece < target->n_pieces; piece++)
    g_ptr_array_add (maps, target->passes[piece][SM_PASS_MAP].layers->pdata[0]);
  sm_stamp_record (maps, target->record);
}

static GimpLayer *
insert_group (const Target *target, const gchar *name, GimpLayer *parent, gboolean visible)
{
  GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (target->image, name));

  gimp_item_set_visible (GIMP_ITEM (group), visible);
  gimp_item_set_expanded (GIMP_ITEM (group), FALSE);
  gimp_image_insert_layer (target->image, group, parent, 0);

  return group;
}

/* The first frame ends up at the bottom, where GIMP's playback starts. */
static void
insert_frames (const Target *target, const Pass *pass, GimpLayer *parent)
{
  for (guint i = 0; i < pass->layers->len; i++)
    {
      if (target->each_layer)
        sm_layer_set_cell (pass->layers->pdata[i], i);
      gimp_image_insert_layer (target->image, pass->layers->pdata[i], parent, 0);
    }
}

/* As one layer, or one group of frames. */
static void
insert_pass (const Target *target, gint piece, SmPass kind, GimpLayer *parent, gboolean visible)
{
  const Pass *pass = &target->passes[piece][kind];
  gboolean    alone = pass->layers->len == 1;
  GimpLayer  *item =
      alone ? pass->layers->pdata[0] : insert_group (target, pass->name, parent, visible);

  gimp_item_set_visible (GIMP_ITEM (item), visible);
  insert_frames (target, pass, alone ? parent : item);
  sm_drawable_set_pass (GIMP_DRAWABLE (item), target->record, piece, kind);
}

static void
insert_other_passes (const Target *target, gint piece, GimpLayer *parent)
{
  for (SmPass pass = SM_N_PASSES - 1; pass > SM_PASS_MAP; pass--)
    if (target->passes[piece][pass].layers)
      insert_pass (target, piece, pass, parent, FALSE);
}

static GimpLayer *
insert_map (const Target *target)
{
  const Pass *map = &target->passes[SM_PIECE_BODY][SM_PASS_MAP];

  insert_other_passes (target, SM_PIECE_BODY, NULL);
  insert_frames (target, map, NULL);
  for (guint i = 0; i < map->layers->len; i++)
    sm_drawable_set_record (map->layers->pdata[i], target->record);

  return map->layers->pdata[0];
}

/* The group is named last, since GIMP would number a piece whose name it had taken. */
static GimpLayer *
insert_character (const Target *target, const gchar *name)
{
  GimpLayer *character = insert_group (target, "…", NULL, TRUE);
  GimpLayer *passes = insert_group (target, _ ("Passes"), character, FALSE);

  for (gint piece = 0; piece < target->n_pieces; piece++)
    {
      insert_pass (target, piece, SM_PASS_MAP, character, ! target->subject->outfit->hidden[piece]);
      insert_other_passes (target, piece, passes);
    }

  gimp_item_set_name (GIMP_ITEM (character), name);
  gimp_item_set_expanded (GIMP_ITEM (character), TRUE);
  gimp_image_set_selected_layers (target->image, (const GimpLayer *[]) { character, NULL });
  sm_drawable_set_record (GIMP_DRAWABLE (character), target->record);

  return character;
}

static void
describe (const Target           *target,
          const SmRenderSettings *settings,
          const SmFraming        *framing,
          SmReport               *report)
{
  const SmFrames *frames = &target->subject->frames;
  SmMatrix        rotation = sm_camera_rotation (settings->yaw, settings->pitch);
  SmVector        pivot = sm_matrix_apply (&rotation, framing->pivot);

  sm_report_note (report, _ ("Frames: %d. Directions: %d. Each is %d × %d, supersampled %d×."),
                  frames->count, settings->directions, settings->width, settings->height,
                  settings->supersample);
  sm_report_note (
      report, _ ("One unit is %.6g pixels. In the first direction, the origin is at %.3f, %.3f."),
      framing->scale, framing->x - framing->scale * pivot.x, framing->y + framing->scale * pivot.y);
  sm_regions_report (sm_regions_new (frames->model, settings->materials), frames->model, report);

  if (! target->covered)
    sm_report_warn (
        report,
        _ ("The map is empty: “%s” covers no pixel. It may be flat and seen edge on or "
           "from behind, or too small. Turn the camera, or check the parts and the scale."),
        frames->model->name);
}

GimpLayer *
sm_map_image_render (const SmSubject        *subject,
                     const SmRenderSettings *settings,
                     const gchar            *name,
                     SmReport               *report,
                     const SmProgress       *progress,
                     GError                **error)
{
  g_autoptr (SmRecord) record = sm_render_lay_out (subject, settings, error);
  g_auto (Target)      target = {
         .subject = subject,
         .record = record,
         .each_layer = settings->layout == SM_LAYOUT_LAYERS,
         .n_pieces = sm_outfit_count_pieces (subject->outfit),
  };
  SmFraming framing;
  gboolean  rendered;

  if (! record || ! sm_framing_fit (&framing, subject, settings, FALSE, report, progress, error))
    return NULL;

  sm_framing_record (&framing, record);
  target.depth = settings->depth == SM_RENDER_DEPTH_8 ? SM_DEPTH_U8 : SM_DEPTH_U16;
  target.image = sm_image_new (record->sheet.width, record->sheet.height, target.depth, FALSE);
  create_layers (&target, name);
  rendered = sm_render_cells (&(SmShoot) { subject, settings, &framing, record }, 0, G_MAXINT,
                              take_cell, &target, progress, error);
  finish_writing (&target);
  if (! rendered)
    {
      gimp_image_delete (target.image);
      return NULL;
    }

  record->stamped = sm_record_needs_stamps (record) && ! target.unstamped;
  if (record->stamped && ! target.each_layer)
    stamp_record (&target);
  describe (&target, settings, &framing, report);

  return target.n_pieces > 1 ? insert_character (&target, name) : insert_map (&target);
}
