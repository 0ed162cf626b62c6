/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/model.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/rig.h"

SmModel *
sm_model_ref (SmModel *model)
{
  return g_atomic_rc_box_acquire (model);
}

static void
clear_model (gpointer data)
{
  SmModel *model = data;

  if (model->owner)
    {
      if (model->free_paintable)
        model->free_paintable (model->paintable);
      if (model->rig != model->owner->rig)
        sm_rig_free (model->rig);
      sm_model_unref (model->owner);
      return;
    }

  for (gint i = 0; i < model->n_parts; i++)
    g_free (model->parts[i].name);

  for (gint i = 0; i < model->n_motions; i++)
    sm_motion_clear (&model->motions[i]);

  for (gint i = 0; i < model->n_materials; i++)
    sm_material_clear (&model->materials[i]);

  g_free (model->name);
  g_free (model->source);
  g_free (model->positions);
  g_free (model->normals);
  g_free (model->uvs);
  g_free (model->second_uvs);
  g_free (model->colors);
  g_free (model->why_still);
  g_free (model->triangles);
  g_free (model->parts);
  g_free (model->materials);
  g_free (model->motions);
  sm_rig_free (model->rig);
}

void
sm_model_unref (SmModel *model)
{
  g_atomic_rc_box_release_full (model, clear_model);
}

static gboolean
leaves_unit_square (const SmModel *model)
{
  for (gint v = 0; v < model->n_vertices; v++)
    if (fabsf (model->uvs[v].u - 0.5f) > 0.51f || fabsf (model->uvs[v].v - 0.5f) > 0.51f)
      return TRUE;

  return FALSE;
}

void
sm_model_report_uvs (const SmModel *model, SmReport *report)
{
  const SmPart *first_bare = NULL;
  gint          n_bare = 0;

  for (gint i = model->n_parts - 1; i >= 0; i--)
    if (! model->parts[i].has_uvs)
      {
        first_bare = &model->parts[i];
        n_bare++;
      }

  if (first_bare)
    sm_report_warn (report,
                    g_dngettext (GETTEXT_PACKAGE,
                                 "%d mesh, “%s”, has no UV coordinates and gets one flat color. "
                                 "The paintable layout gives it room on the skin.",
                                 "%d meshes, such as “%s”, have no UV coordinates and get one flat "
                                 "color. The paintable layout gives them room on the skin.",
                                 n_bare),
                    n_bare, first_bare->name);
  if (leaves_unit_square (model))
    sm_report_note (report, _ ("Some UVs lie outside 0 to 1; the skin repeats there."));
}

static gchar *
make_unique_name (const SmModel *model, const gchar *wish)
{
  g_autofree gchar *valid = g_utf8_make_valid (wish, -1);

  /* Not translated, because scripts ask for clips by name. */
  gchar *name = *valid ? g_strdup (valid) : g_strdup_printf ("Clip %d", model->n_motions + 1);

  for (gint i = 0; i < model->n_motions; i++)
    if (g_str_equal (name, model->motions[i].name))
      {
        g_autofree gchar *taken = name;

        name = g_strdup_printf ("%s (%d)", taken, model->n_motions + 1);
      }

  return name;
}

void
sm_model_add_motion (SmModel *model, const SmMotion *motion)
{
  g_autofree gchar *wish = motion->name;
  SmMotion          added = *motion;

  added.name = make_unique_name (model, wish);
  model->motions = g_renew (SmMotion, model->motions, model->n_motions + 1);
  model->motions[model->n_motions++] = added;
}

void
sm_motion_clear (SmMotion *motion)
{
  g_free (motion->name);
  g_free (motion->file_stem);
  g_array_unref (motion->tracks);
}

const SmMotion *
sm_model_find_motion (const SmModel *model, const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *listed = NULL;

  for (gint i = 0; i < model->n_motions; i++)
    if (! *name || g_str_equal (name, model->motions[i].name))
      return &model->motions[i];

  for (gint i = 0; i < model->n_motions; i++)
    {
      if (g_strcmp0 (name, model->motions[i].file_stem) == 0)
        return &model->motions[i];

      g_ptr_array_add (names, model->motions[i].name);
    }

  listed = sm_join_names (names);
  if (model->n_motions > 0)
    sm_fail (error, SM_ERROR_INPUT, _ ("“%s” has no clip named “%s”. Its clips are: %s"),
             model->name, name, listed);
  else if (model->why_still)
    sm_fail (error, SM_ERROR_INPUT, "%s", model->why_still);
  else
    sm_fail (error, SM_ERROR_INPUT,
             _ ("“%s” has no animation. Export it with its clips, or as numbered OBJ files."),
             model->name);

  return NULL;
}

GPtrArray *
sm_model_find_motions (const SmModel *model, GStrv names, GError **error)
{
  g_autoptr (GPtrArray) motions = g_ptr_array_new ();

  for (; names && *names; names++)
    if (**names)
      {
        const SmMotion *motion = sm_model_find_motion (model, *names, error);

        if (! motion)
          return NULL;
        if (! g_ptr_array_find (motions, motion, NULL))
          g_ptr_array_add (motions, (gpointer) motion);
      }

  return g_steal_pointer (&motions);
}

gint
sm_motion_count_frames (const SmMotion *motion, gdouble fps)
{
  /* The slack keeps a last key that rounding has put just before its frame. */
  gdouble intervals = floor (motion->duration * (motion->untimed ? motion->fps : fps) + 0.01);

  return MIN (intervals + 1, G_MAXINT);
}

gdouble
sm_motion_frame_time (const SmMotion *motion, gint frame, gdouble fps)
{
  return frame / (motion->untimed ? motion->fps : fps);
}

gboolean
sm_model_is_pixelated (const SmModel *model)
{
  gint n_textured = 0, n_pixelated = 0;

  for (gint i = 0; i < model->n_materials; i++)
    if (sm_material_has_texture (&model->materials[i]))
      {
        n_textured++;
        n_pixelated += model->materials[i].pixelated;
      }

  return n_pixelated > 0 && 2 * n_pixelated >= n_textured;
}
