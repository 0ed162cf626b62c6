/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sliders of blend shapes, as weights of the rig. */

#include "core/model/load/fbx/reader.h"

#define WHOLE      100.0 /* percent */
#define SHAPE_SIZE 256   /* bytes that a weight and its name take, roughly */

gdouble
sm_fbx_weigh_shape (const SmFbxSlider *slider, guint shape, gdouble percent)
{
  const gdouble *peaks = slider->peaks;
  guint          last = slider->shapes->len - 1;
  gdouble        start = shape > 0 ? peaks[shape - 1] : 0;

  /* The first and the last shape go on past the ends of the slider. */
  if (percent > peaks[shape] && shape < last)
    {
      gdouble weight = (peaks[shape + 1] - percent) / (peaks[shape + 1] - peaks[shape]);

      return shape + 1 < last ? fmax (weight, 0) : weight;
    }

  return percent < start && shape > 0 ? 0 : (percent - start) / (peaks[shape] - start);
}

/* Blender writes a weight for each point in place of the peaks; see deform.c. */
static gdouble *
read_peaks (SmFbxReader *reader, const SmFbxObject *channel, guint n_shapes)
{
  SmFbxNumbers stated = sm_fbx_numbers (reader->tree, channel->node, "FullWeights");
  gboolean     are_sound = stated.length == n_shapes && ! reader->scene->is_from_blender;
  gdouble     *peaks = g_new (gdouble, n_shapes);

  for (guint i = 0; i < n_shapes && are_sound; i++)
    are_sound = isfinite (stated.at[i]) && stated.at[i] > (i > 0 ? stated.at[i - 1] : 0);
  for (guint i = 0; i < n_shapes; i++)
    peaks[i] = are_sound ? stated.at[i] : WHOLE * (i + 1) / n_shapes;

  return peaks;
}

/* Maya puts the name of the deformer first, as in “blendShape1.Smile”. */
static gchar *
name_shape (const SmFbxSlider *slider, const SmFbxObject *deformer, guint shape)
{
  const gchar *name = slider->channel->name;
  gsize        length = strlen (deformer->name);

  if (g_str_has_prefix (name, deformer->name) && name[length] == '.')
    name += length + 1;

  return shape + 1 == slider->shapes->len ? g_strdup (name)
                                          : g_strdup_printf ("%s %u", name, shape + 1);
}

static void
add_slider (SmFbxReader *reader, const SmFbxObject *deformer, const SmFbxObject *channel, gint node)
{
  SmRig                *rig = reader->builder->model->rig;
  g_autoptr (GPtrArray) shapes = sm_fbx_list (channel, "Geometry", "Shape");
  gdouble     percent = sm_fbx_number (sm_fbx_child (channel->node, "DeformPercent"), 0, 0);
  SmFbxSlider slider;

  if (! sm_fbx_spend (reader->tree, (guint64) (shapes->len + 1) * SHAPE_SIZE) || shapes->len == 0)
    return;

  if (sm_fbx_has (channel, "DeformPercent"))
    percent = sm_fbx_get (channel, "DeformPercent", percent);

  slider = (SmFbxSlider) { channel, g_ptr_array_ref (shapes),
                           read_peaks (reader, channel, shapes->len), rig->weights->len };
  g_array_append_val (reader->sliders, slider);
  for (guint i = 0; i < shapes->len; i++)
    {
      g_autofree gchar *name = name_shape (&slider, deformer, i);

      sm_rig_add_shape (rig, node, name, sm_fbx_weigh_shape (&slider, i, percent));
    }
}

void
sm_fbx_read_sliders (SmFbxReader *reader)
{
  for (guint i = 0; i < reader->meshes->len && ! reader->tree->fault; i++)
    {
      SmFbxMesh            *mesh = &g_array_index (reader->meshes, SmFbxMesh, i);
      g_autoptr (GPtrArray) deformers = sm_fbx_list (mesh->geometry, "Deformer", "BlendShape");

      mesh->first_slider = reader->sliders->len;
      for (guint j = 0; j < deformers->len; j++)
        {
          g_autoptr (GPtrArray) channels =
              sm_fbx_list (deformers->pdata[j], "Deformer", "BlendShapeChannel");

          for (guint k = 0; k < channels->len && ! reader->tree->fault; k++)
            add_slider (reader, deformers->pdata[j], channels->pdata[k], mesh->place.mesh_node);
        }
      mesh->n_sliders = reader->sliders->len - mesh->first_slider;
    }
}
