/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/follow.h"

#include "core/model/paintable/kept.h"
#include "core/stage/measure.h"
#include "core/document/recipe-clips.h"

#define SAME_TIME  1e-5 /* seconds */
#define SAME_ANGLE 1e-6 /* degrees */

/* In pixels. A mesh that has moved less covers nearly the same samples. */
#define SAME_PLACE 0.25

/* Where a mesh lies in a pose, however it is divided into vertices and triangles. */
typedef struct
{
  SmBox   box;
  gdouble moment[3]; /* the triangles' centers times their areas */
  gdouble area;
  gint    piece;
} Shape;

/* The frame of the new sheet that one of the old has become. */
typedef struct
{
  gint    cell;    /* -1 if there is none */
  GArray *changed; /* of GQuark: the pieces that no longer lie where they did */
} Heir;

static void
free_heir (gpointer data)
{
  g_array_unref (((Heir *) data)->changed);
  g_free (data);
}

static GQuark
name_piece (const SmStage *stage, gint piece)
{
  return g_quark_from_string (piece == SM_PIECE_BODY ? "" : stage->outfit->names[piece]);
}

static void
add_part (Shape         *shape,
          const SmModel *model,
          const SmPart  *part,
          const SmPose  *pose,
          SmVector       origin)
{
  for (gint i = part->first_triangle; i < part->first_triangle + part->n_triangles; i++)
    {
      gdouble area = sm_vector_length (sm_triangle_normal (pose->positions, model->triangles[i]));

      for (gint corner = 0; corner < 3; corner++)
        {
          SmVector point =
              sm_vector_subtract (pose->positions[model->triangles[i][corner]], origin);

          sm_box_include (&shape->box, point);
          shape->moment[0] += area * point.x;
          shape->moment[1] += area * point.y;
          shape->moment[2] += area * point.z;
          shape->area += area;
        }
    }
}

/* From the name of each mesh that is drawn to its Shape in a @frame of a @clip. */
static GHashTable *
find_shapes (const SmStage *stage, gint clip, gint frame, GError **error)
{
  const SmSubject   *subject = sm_reel_get_subject (stage->reel);
  const SmModel     *model = subject->frames.model;
  SmVector           origin = sm_measures_get_framing (&stage->maker.blueprint->measures).pivot;
  g_autoptr (SmPose) pose =
      sm_reel_prepare (stage->reel, clip, error) ? sm_pose_new (model, error) : NULL;
  GHashTable *shapes;

  if (! pose)
    return NULL;

  shapes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  subject->frames.pose (subject->clips[clip].first_cells[0] + frame, pose, subject->frames.data);
  for (gint i = 0; i < model->n_parts; i++)
    {
      gchar *name = model->parts[i].name;
      Shape  fresh = { SM_BOX_EMPTY, .piece = stage->outfit->pieces[i] };

      if (fresh.piece == SM_PIECE_OFF)
        continue;

      if (! g_hash_table_contains (shapes, name))
        g_hash_table_insert (shapes, name, g_memdup2 (&fresh, sizeof fresh));
      add_part (g_hash_table_lookup (shapes, name), model, &model->parts[i], pose, origin);
    }

  return shapes;
}

static gdouble
measure_shift (const Shape *a, const Shape *b)
{
  gdouble shift = MAX (sm_vector_length (sm_vector_subtract (a->box.low, b->box.low)),
                       sm_vector_length (sm_vector_subtract (a->box.high, b->box.high)));

  for (gint i = 0; i < 3 && a->area > 0 && b->area > 0; i++)
    shift = fmax (shift, fabs (a->moment[i] / a->area - b->moment[i] / b->area));

  return shift;
}

/* A body of which no mesh is left has changed too. */
static void
list_changed (Heir *heir, const SmStage *from, GHashTable *before, GHashTable *after)
{
  GQuark         body = name_piece (from, SM_PIECE_BODY);
  gboolean       has_body = FALSE;
  GHashTableIter iter;
  gpointer       name, value;

  g_hash_table_iter_init (&iter, before);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      const Shape *old = value, *now = g_hash_table_lookup (after, name);
      GQuark       piece = name_piece (from, old->piece);

      has_body |= now && piece == body;
      if (now && measure_shift (old, now) * from->maker.blueprint->measures.scale > SAME_PLACE)
        g_array_append_val (heir->changed, piece);
    }

  if (! has_body)
    g_array_append_val (heir->changed, body);
}

static gint
find_direction (const SmStage *to, gdouble yaw)
{
  const GArray *yaws = to->maker.record->yaws;

  for (guint i = 0; i < yaws->len; i++)
    if (fabs (remainder (g_array_index (yaws, gdouble, i) - yaw, 360)) < SAME_ANGLE)
      return i;

  return -1;
}

static gdouble
get_time (const SmStage *stage, gint clip, gint frame)
{
  return sm_reel_get_time (stage->reel,
                           sm_reel_get_subject (stage->reel)->clips[clip].first_cells[0] + frame);
}

/* Where several frames show one moment, that of the same number is meant. */
static gint
find_frame (const SmStage *to, gint clip, gdouble time, gint old_frame)
{
  gint found = -1;

  for (gint i = 0; i < sm_reel_get_subject (to->reel)->clips[clip].frame_count; i++)
    if (fabs (get_time (to, clip, i) - time) < SAME_TIME && (found < 0 || i == old_frame))
      found = i;

  return found;
}

static gboolean
find_heir (Heir *heir, const SmStage *from, const SmStage *to, gint cell, GError **error)
{
  const SmMeasures      *old_measures = &from->maker.blueprint->measures;
  gint                   direction, frame, clip, its_direction, its_frame;
  guint                  old_clip = 0;
  const SmClip          *old = sm_record_find_cell (from->maker.record, cell, &direction, &frame);
  g_autoptr (GHashTable) before = NULL;
  g_autoptr (GHashTable) after = NULL;

  /* Paint in an empty cell stays for as long as that is empty. */
  if (! old &&
      memcmp (old_measures->sheet, to->maker.blueprint->measures.sheet,
              sizeof old_measures->sheet) == 0 &&
      ! sm_record_find_cell (to->maker.record, cell, &direction, &frame) &&
      from->maker.record->sheet.frame_count == to->maker.record->sheet.frame_count)
    heir->cell = cell;

  clip = old ? sm_record_find_renamed (to->maker.record, to->renames, old->name) : -1;
  if (clip < 0)
    return TRUE;

  g_ptr_array_find (from->maker.record->clips, old, &old_clip);
  its_direction = find_direction (to, g_array_index (from->maker.record->yaws, gdouble, direction));
  its_frame = find_frame (to, clip, get_time (from, old_clip, frame), frame);
  if (its_direction < 0 || its_frame < 0)
    return TRUE;

  before = find_shapes (from, old_clip, frame, error);
  after = before ? find_shapes (to, clip, its_frame, error) : NULL;
  if (! after)
    return FALSE;

  heir->cell = ((const SmClip *) to->maker.record->clips->pdata[clip])->first_cells[its_direction] +
               its_frame;
  list_changed (heir, from, before, after);

  return TRUE;
}

static gboolean
has_same_camera (const SmBlueprint *a, const SmBlueprint *b)
{
  return a->measures.scale == b->measures.scale &&
         fabs (sm_json_number (a->recipe, "pitch", 0) - sm_json_number (b->recipe, "pitch", 0)) <
             SAME_ANGLE;
}

/* From the name of each mesh that is worn to the GQuark of its piece. */
static GHashTable *
list_worn (const SmStage *stage)
{
  const SmModel *model = stage->assembly->model;
  GHashTable    *worn = g_hash_table_new (g_str_hash, g_str_equal);

  for (gint i = 0; i < model->n_parts; i++)
    if (stage->outfit->pieces[i] != SM_PIECE_OFF &&
        ! stage->outfit->hidden[stage->outfit->pieces[i]])
      g_hash_table_insert (worn, model->parts[i].name,
                           GUINT_TO_POINTER (name_piece (stage, stage->outfit->pieces[i])));

  return worn;
}

/* Where a part has become gear or gear a part, what shows looks for its piece again. */
static void
follow_pieces (SmTouchUps *followed, const SmStage *from, const SmStage *to)
{
  g_autoptr (GHashTable) before = list_worn (from);
  g_autoptr (GHashTable) after = list_worn (to);
  gboolean               same_meshes = g_hash_table_size (before) == g_hash_table_size (after);
  gboolean               regrouped = FALSE;
  GQuark                 body = name_piece (to, SM_PIECE_BODY);
  GHashTableIter         iter;
  gpointer               name, piece;

  g_hash_table_iter_init (&iter, before);
  while (g_hash_table_iter_next (&iter, &name, &piece))
    {
      same_meshes &= g_hash_table_contains (after, name);
      regrouped |= g_hash_table_lookup (after, name) != piece;
    }

  for (guint i = 0; i < followed->pixels->len; i++)
    {
      SmTouchUp *touch_up = sm_touch_up_at (followed, i);

      if (GPOINTER_TO_UINT (g_hash_table_lookup (after, g_quark_to_string (touch_up->piece))) ==
          body)
        touch_up->piece = body;
      else if (same_meshes && regrouped && touch_up->shown)
        touch_up->piece = 0;
    }
}

/* Texels stay where they are unless the layout has moved. The shades are then found again by their
 * colors, once the sheet has been dressed. */
static void
follow_shades (SmTouchUps *followed, const SmStage *to)
{
  memcpy (followed->skin_size, to->maker.blueprint->measures.skin, sizeof followed->skin_size);
  g_array_unref (followed->last.shades);
  followed->last.shades = g_array_new (FALSE, FALSE, sizeof (SmShade));

  for (guint i = 0;
       sm_paintable_has_moved (to->assembly->model->paintable) && i < followed->pixels->len; i++)
    {
      SmTouchUp *touch_up = sm_touch_up_at (followed, i);

      touch_up->shade = SM_UNKNOWN_SHADE;
      touch_up->texel[0] = touch_up->texel[1] = 0;
    }
}

static gboolean
move_to_heir (SmTouchUp *touch_up, const Heir *heir, const SmMeasures *from, const SmMeasures *to)
{
  SmRect cell = sm_measures_get_cell (to, MAX (heir->cell, 0));
  gint   x = touch_up->x % from->cell[0] - from->pivot[0] + to->pivot[0];
  gint   y = touch_up->y % from->cell[1] - from->pivot[1] + to->pivot[1];

  for (guint i = 0; i < heir->changed->len; i++)
    if (g_array_index (heir->changed, GQuark, i) == touch_up->piece)
      return FALSE;
  if (heir->cell < 0 || x < 0 || y < 0 || x >= cell.width || y >= cell.height)
    return FALSE;

  touch_up->x = cell.x + x;
  touch_up->y = cell.y + y;

  return TRUE;
}

SmTouchUps *
sm_stage_follow_touch_ups (const SmStage    *from,
                           const SmStage    *to,
                           const SmTouchUps *touch_ups,
                           SmTouchUps       *set_aside,
                           GError          **error)
{
  const SmBlueprint     *old = from->maker.blueprint, *now = to->maker.blueprint;
  g_autoptr (SmTouchUps) followed = sm_touch_ups_new (touch_ups);
  g_autoptr (GHashTable) heirs = g_hash_table_new_full (NULL, NULL, NULL, free_heir);

  for (guint i = 0; i < touch_ups->pixels->len; i++)
    {
      SmTouchUp touch_up = *sm_touch_up_at (touch_ups, i);
      gint      cell = sm_measures_find_cell (&old->measures, touch_up.x, touch_up.y);
      Heir     *heir = g_hash_table_lookup (heirs, GINT_TO_POINTER (cell));
      gboolean  moved;

      if (! heir)
        {
          heir = g_new (Heir, 1);
          *heir = (Heir) { -1, g_array_new (FALSE, FALSE, sizeof (GQuark)) };
          g_hash_table_insert (heirs, GINT_TO_POINTER (cell), heir);
          if (has_same_camera (old, now) && ! find_heir (heir, from, to, cell, error))
            return NULL;
        }

      moved = move_to_heir (&touch_up, heir, &old->measures, &now->measures);
      g_array_append_val (moved ? followed->pixels : set_aside->pixels, touch_up);
    }

  sm_touch_ups_sort (followed);
  follow_pieces (followed, from, to);
  follow_shades (followed, to);

  return g_steal_pointer (&followed);
}
