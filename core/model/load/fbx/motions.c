/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each animation stack becomes a motion. FBX keys Euler angles and pivots along curves, so the
 * tracks are samples of those. */

#include <glib/gi18n-lib.h>

#include "core/model/load/fbx/curve.h"
#include "core/model/load/fbx/placement.h"
#include "core/model/load/fbx/reader.h"

/* Ticks a second. A file since FBX 2019.5 says which it uses. */
#define OLD_TICKS     46186158000.0
#define NEW_TICKS     141120000.0
#define OLD_TIME_CODE 127

#define CUSTOM_TIME_MODE 14
#define SAME_VALUE       1e-4 /* in the file's units or in degrees, where floats have rounded */

typedef struct
{
  SmFbxReader  *reader;
  SmFbxTimeline timeline;
  GHashTable   *drivers; /* from an object to an array of this stack's curve nodes for it */
  GArray       *tracks;
  gboolean      moves; /* whether any key differs from the rest pose, or lasts */
} Take;

/* 0 if the file does not say. */
static gdouble
read_fps (const SmFbxObject *settings)
{
  static const gdouble rates[] = { 0,          120,        100,        60, 50, 48,         30, 30,
                                   30 / 1.001, 30 / 1.001, 25,         24, 0,  24 / 1.001, 0,  96,
                                   72,         60 / 1.001, 120 / 1.001 };
  gdouble              mode = sm_fbx_get (settings, "TimeMode", 0);
  gdouble              fps = mode == CUSTOM_TIME_MODE ? sm_fbx_get (settings, "CustomFrameRate", 0)
                             : mode >= 0 && mode < G_N_ELEMENTS (rates) ? rates[(gint) mode]
                                                                        : 0;

  return fps >= SM_MIN_FPS && fps <= SM_MAX_FPS ? fps : 0;
}

static SmFbxTimeline
read_timeline (const SmFbxScene *scene, const SmFbxObject *stack)
{
  const SmFbxNode *header = sm_fbx_child (scene->tree->root, "FBXHeaderExtension");
  const SmFbxNode *code = sm_fbx_child (sm_fbx_child (header, "OtherFlags"), "TCDefinition");
  gdouble ticks = sm_fbx_number (code, 0, OLD_TIME_CODE) == OLD_TIME_CODE ? OLD_TICKS : NEW_TICKS;
  gdouble start = sm_fbx_get (stack, "LocalStart", 0) / ticks;
  gdouble stop = sm_fbx_get (stack, "LocalStop", 0) / ticks;
  gdouble fps = read_fps (scene->settings);

  return (SmFbxTimeline) { ticks, fps > 0 ? fps : SM_DEFAULT_FPS, stop > start ? start : -INFINITY,
                           stop > start ? stop : INFINITY };
}

/* The lowest layer's curve node for that @property, or NULL. */
static const SmFbxObject *
find_driver (const Take *take, const SmFbxObject *object, const gchar *property)
{
  const GPtrArray *drivers = g_hash_table_lookup (take->drivers, object);

  for (guint i = 0; drivers && i < drivers->len; i++)
    {
      const SmFbxObject *driver = drivers->pdata[i];

      if (g_str_equal (driver->target.property, property))
        return driver;
    }

  return NULL;
}

/* A @driver of NULL leaves the value at @rest. */
static SmFbxCurve
read_curve (Take *take, const SmFbxObject *driver, const gchar *component, gdouble rest)
{
  const SmFbxObject *object = driver ? sm_fbx_find (driver, component, "AnimationCurve") : NULL;
  SmFbxCurve         curve = { rest };

  if (driver && sm_fbx_has (driver, component))
    curve.constant = sm_fbx_get (driver, component, rest);
  if (object)
    sm_fbx_curve_read (&curve, take->reader->tree, object, &take->timeline);

  take->moves |=
      curve.n_keys > 1 || (curve.n_keys == 1 && fabs (curve.keys[0].value - rest) > SAME_VALUE);

  return curve;
}

static void
add_key (const Take *take, guint index, const SmFbxSample *sample, const gdouble *value)
{
  SmTrack *track = &g_array_index (take->tracks, SmTrack, index);
  gdouble  time = sample->time - (isfinite (take->timeline.start) ? take->timeline.start : 0);

  g_array_append_val (track->times, time);
  for (gint i = 0; i < sm_property_size (track->property); i++)
    g_array_append_vals (track->values, &(gfloat) { value[i] }, 1);
}

/* Leaves one key of a track that never changes. */
static void
shorten_if_still (SmTrack *track)
{
  const gfloat *values = (const gfloat *) track->values->data;
  guint         size = sm_property_size (track->property);

  for (guint i = size; i < track->values->len; i++)
    if (values[i] != values[i - size])
      return;

  g_array_set_size (track->times, 1);
  g_array_set_size (track->values, size);
}

static void
sample_placement (Take *take, gint node, SmFbxPlacement placement, const SmFbxCurve curves[9])
{
  g_autoptr (GArray) samples = sm_fbx_list_samples (take->reader->tree, curves, 9, &take->timeline);
  guint              first = take->tracks->len;

  for (SmProperty property = 0; property < SM_PROPERTY_WEIGHT; property++)
    sm_tracks_add (take->tracks, property, node, SM_CURVE_LINEAR);

  for (guint i = 0; i < samples->len && ! take->reader->tree->fault; i++)
    {
      const SmFbxSample *sample = &g_array_index (samples, SmFbxSample, i);
      gdouble            properties[3][4];

      for (gint j = 0; j < 9; j++)
        placement.stated[j / 3][j % 3] = sm_fbx_curve_evaluate (&curves[j], sample->shown);
      sm_fbx_place (&placement, properties);
      for (gint j = 0; j < 3; j++)
        add_key (take, first + j, sample, properties[j]);
    }

  /* A track that has keys of its own keeps them, since they say how long a pose is held. */
  for (gsize j = 0; j < 3 && ! take->reader->tree->fault; j++)
    if (curves[3 * j].n_keys + curves[3 * j + 1].n_keys + curves[3 * j + 2].n_keys == 0)
      shorten_if_still (&g_array_index (take->tracks, SmTrack, first + j));
}

static void
add_placement (Take *take, const SmFbxPlace *place)
{
  static const gchar *const axes[] = { "d|X", "d|Y", "d|Z" };
  SmFbxPlacement            placement = sm_fbx_read_placement (place->model);
  SmFbxCurve                curves[9];
  gboolean                  is_driven = FALSE;

  for (gint i = 0; i < 9; i++)
    {
      const SmFbxObject *driver =
          find_driver (take, place->model, sm_fbx_placing_properties[i / 3]);
      gdouble rest = placement.stated[i / 3][i % 3];

      curves[i] = read_curve (take, driver, axes[i % 3], rest);
      is_driven |= curves[i].n_keys > 0 || fabs (curves[i].constant - rest) > SAME_VALUE;
    }

  if (is_driven)
    sample_placement (take, place->node, placement, curves);
  for (gint i = 0; i < 9; i++)
    sm_fbx_curve_clear (&curves[i]);
}

static void
add_visibility (Take *take, const SmFbxPlace *place, const SmFbxObject *driver)
{
  SmFbxCurve curve =
      read_curve (take, driver, "d|Visibility", sm_fbx_get (place->model, "Visibility", 1));
  g_autoptr (GArray) samples = sm_fbx_list_samples (take->reader->tree, &curve, 1, &take->timeline);

  sm_tracks_add (take->tracks, SM_PROPERTY_WEIGHT, place->visibility, SM_CURVE_STEP);
  for (guint i = 0; i < samples->len; i++)
    {
      const SmFbxSample *sample = &g_array_index (samples, SmFbxSample, i);

      add_key (take, take->tracks->len - 1, sample,
               &(gdouble) { sm_fbx_curve_evaluate (&curve, sample->shown) > SAME_VALUE });
    }

  sm_fbx_curve_clear (&curve);
}

static void
add_slider (Take *take, const SmFbxSlider *slider, const SmFbxObject *driver)
{
  SmFbxTree         *tree = take->reader->tree;
  SmFbxCurve         curve = read_curve (take, driver, "d|DeformPercent",
                                         sm_fbx_get (slider->channel, "DeformPercent", 0));
  g_autoptr (GArray) samples = sm_fbx_list_samples (tree, &curve, 1, &take->timeline);

  for (guint shape = 0;
       shape < slider->shapes->len && sm_fbx_spend (tree, samples->len * sizeof (SmFbxSample));
       shape++)
    {
      sm_tracks_add (take->tracks, SM_PROPERTY_WEIGHT, slider->first_weight + shape,
                     SM_CURVE_LINEAR);
      for (guint i = 0; i < samples->len; i++)
        {
          const SmFbxSample *sample = &g_array_index (samples, SmFbxSample, i);
          gdouble            percent = sm_fbx_curve_evaluate (&curve, sample->shown);

          add_key (take, take->tracks->len - 1, sample,
                   &(gdouble) { sm_fbx_weigh_shape (slider, shape, percent) });
        }
    }

  sm_fbx_curve_clear (&curve);
}

static void
add_driver (Take *take, SmFbxObject *driver)
{
  SmFbxLink  target = driver->target;
  GPtrArray *drivers = g_hash_table_lookup (take->drivers, target.object);

  if (find_driver (take, target.object, target.property))
    {
      sm_report_warn (take->reader->builder->report,
                      _ ("Animation layers are not blended. Bake the animation on export."));
      return;
    }

  if (! drivers)
    {
      drivers = g_ptr_array_new ();
      g_hash_table_insert (take->drivers, target.object, drivers);
    }
  g_ptr_array_add (drivers, driver);
}

static void
find_drivers (Take *take, const SmFbxObject *stack)
{
  g_autoptr (GPtrArray) layers = sm_fbx_list (stack, "AnimationLayer", NULL);

  for (guint i = 0; i < layers->len && ! take->reader->tree->fault; i++)
    {
      g_autoptr (GPtrArray) drivers = sm_fbx_list (layers->pdata[i], "AnimationCurveNode", NULL);

      if (sm_fbx_get (layers->pdata[i], "Mute", 0) != 0)
        continue;

      for (guint j = 0; j < drivers->len && sm_fbx_spend (take->reader->tree, sizeof (SmTrack));
           j++)
        if (((SmFbxObject *) drivers->pdata[j])->target.object)
          add_driver (take, drivers->pdata[j]);
    }
}

static void
add_motion (SmFbxReader *reader, const SmFbxObject *stack)
{
  g_autoptr (GHashTable) drivers =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GArray) tracks = sm_tracks_new ();
  g_autofree gchar  *name = g_utf8_make_valid (stack->name, -1);
  Take               take = { reader, read_timeline (reader->scene, stack), drivers, tracks };

  find_drivers (&take, stack);
  for (guint i = 0; i < reader->places->len && sm_fbx_spend (reader->tree, sizeof (gpointer)); i++)
    {
      const SmFbxPlace  *place = &g_array_index (reader->places, SmFbxPlace, i);
      const SmFbxObject *driver = find_driver (&take, place->model, "Visibility");

      if (g_hash_table_contains (drivers, place->model))
        add_placement (&take, place);
      if (driver && place->visibility >= 0)
        add_visibility (&take, place, driver);
    }

  for (guint i = 0; i < reader->sliders->len && sm_fbx_spend (reader->tree, sizeof (gpointer)); i++)
    {
      const SmFbxSlider *slider = &g_array_index (reader->sliders, SmFbxSlider, i);
      const SmFbxObject *driver = find_driver (&take, slider->channel, "DeformPercent");

      if (driver)
        add_slider (&take, slider, driver);
    }

  if (take.moves && ! reader->tree->fault)
    sm_builder_add_motion (reader->builder, name, g_steal_pointer (&tracks),
                           read_fps (reader->scene->settings));
}

void
sm_fbx_read_motions (SmFbxReader *reader)
{
  for (guint i = 0; i < reader->scene->objects->len && ! reader->tree->fault; i++)
    if (sm_fbx_is (reader->scene->objects->pdata[i], "AnimationStack", NULL))
      add_motion (reader, reader->scene->objects->pdata[i]);
}
