/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/bvh.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/turn.h"

#define MAX_JOINTS   4096
#define MAX_CHANNELS 6 /* of one joint */
#define MAX_WORD     256

/* Some libraries put a T pose before the captured frames. A first frame is such a pose if the step
 * from it is this many times the next, and at least this many degrees in all channels together. */
#define POSE_JUMP     10
#define MIN_POSE_JUMP 90

/* The channels of one joint, in the file's order: 0 to 2 move it along an axis, and 3 to 5 turn it.
 */
typedef struct
{
  gint count;
  gint kinds[MAX_CHANNELS];
} Channels;

typedef struct
{
  SmBuilder   *builder;
  const gchar *at, *end;
  gchar        word[MAX_WORD]; /* the last that was read; empty at the end of the file */
  GArray      *channels;       /* of Channels, for each node */
  gsize        n_channels;     /* of all nodes */
} Reader;

static gboolean
is_brace (gchar letter)
{
  return letter == '{' || letter == '}';
}

/* With @whole_line, it takes in spaces, as names may. */
static const gchar *
read_word (Reader *reader, gboolean whole_line)
{
  gsize length = 0;

  while (reader->at < reader->end && g_ascii_isspace (*reader->at) &&
         ! (whole_line && *reader->at == '\n'))
    reader->at++;

  for (; reader->at < reader->end; reader->at++)
    {
      gchar letter = *reader->at;

      if (letter == '\n' || letter == '\r' || (! whole_line && g_ascii_isspace (letter)) ||
          (is_brace (letter) && (length > 0 || whole_line)) ||
          (length > 0 && is_brace (reader->word[0])))
        break;
      if (length + 1 < MAX_WORD)
        reader->word[length++] = letter;
    }
  reader->word[length] = '\0';

  return g_strchomp (reader->word);
}

static gboolean
is_word (const Reader *reader, const gchar *word)
{
  return g_ascii_strcasecmp (reader->word, word) == 0;
}

static gboolean
fail (const Reader *reader, const gchar *expected, GError **error)
{
  g_autofree gchar *detail =
      g_strdup_printf ("BVH: expected %s, found \"%.40s\"", expected, reader->word);

  return sm_input_damaged (reader->builder->input, detail, error);
}

static gboolean
expect (Reader *reader, const gchar *word, GError **error)
{
  read_word (reader, FALSE);

  return is_word (reader, word) || fail (reader, word, error);
}

static gboolean
read_numbers (Reader *reader, gdouble *numbers, gsize count, GError **error)
{
  for (gsize i = 0; i < count; i++)
    {
      gchar *end;

      numbers[i] = g_ascii_strtod (read_word (reader, FALSE), &end);
      if (end == reader->word || *end || ! (fabs (numbers[i]) < G_MAXINT))
        return fail (reader, "a number", error);
    }

  return TRUE;
}

static gboolean
read_channels (Reader *reader, Channels *channels, GError **error)
{
  static const gchar *const names[] = { "Xposition", "Yposition", "Zposition",
                                        "Xrotation", "Yrotation", "Zrotation" };
  gdouble                   count = 0;

  if (! read_numbers (reader, &count, 1, error))
    return FALSE;
  if (count < 0 || count > MAX_CHANNELS || channels->count > 0)
    return fail (reader, "up to 6 channels", error);

  for (; channels->count < count; channels->count++, reader->n_channels++)
    {
      gint *kind = &channels->kinds[channels->count];

      read_word (reader, FALSE);
      while (*kind < MAX_CHANNELS && ! is_word (reader, names[*kind]))
        (*kind)++;
      if (*kind == MAX_CHANNELS)
        return fail (reader, "a channel", error);
    }

  return TRUE;
}

/* Reads from the name to the offset. */
static gboolean
begin_joint (Reader *reader, gint parent, GError **error)
{
  SmRig   *rig = reader->builder->model->rig;
  gboolean is_end = is_word (reader, "End");
  SmNode   node = SM_PLAIN_NODE;
  SmNode  *added;

  if (rig->nodes->len == MAX_JOINTS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("“%s” has more joints than the limit of %d. Export one skeleton alone."),
                    reader->builder->input->name, MAX_JOINTS);

  read_word (reader, TRUE);
  node.parent = parent;
  node.name = is_end ? g_strconcat (sm_rig_node (rig, parent)->name, "_end", NULL)
                     : g_utf8_make_valid (reader->word, -1);
  g_array_append_val (rig->nodes, node);
  g_array_set_size (reader->channels, rig->nodes->len);

  added = sm_rig_node (rig, rig->nodes->len - 1);
  if (! expect (reader, "{", error) || ! expect (reader, "OFFSET", error) ||
      ! read_numbers (reader, added->defaults[SM_PROPERTY_TRANSLATION], 3, error))
    return FALSE;

  for (gint axis = 0; axis < 3; axis++)
    added->rest.m[axis][3] = added->defaults[SM_PROPERTY_TRANSLATION][axis];
  if (is_end)
    return expect (reader, "}", error);

  return expect (reader, "CHANNELS", error) &&
         read_channels (reader, &g_array_index (reader->channels, Channels, rig->nodes->len - 1),
                        error);
}

static gboolean
read_hierarchy (Reader *reader, GError **error)
{
  SmRig *rig = reader->builder->model->rig;
  gint   open = -1;

  for (read_word (reader, FALSE); open >= 0 || ! is_word (reader, "MOTION");
       read_word (reader, FALSE))
    {
      gboolean opens = is_word (reader, open < 0 ? "ROOT" : "JOINT");

      if (open >= 0 && is_word (reader, "}"))
        open = sm_rig_node (rig, open)->parent;
      else if (! opens && ! (open >= 0 && is_word (reader, "End")))
        return fail (reader, "a joint", error);
      else if (! begin_joint (reader, open, error))
        return FALSE;
      else if (opens)
        open = rig->nodes->len - 1;
    }

  return reader->n_channels > 0 || fail (reader, "a joint", error);
}

static gdouble
measure_step (const gdouble *frame, gsize n_channels)
{
  gdouble sum = 0;

  for (gsize i = 0; i < n_channels; i++)
    sum += fabs (remainder (frame[n_channels + i] - frame[i], 360));

  return sum;
}

static gboolean
starts_with_pose (const gdouble *values, gsize n_channels, gint n_frames)
{
  return n_frames > POSE_JUMP &&
         measure_step (values, n_channels) >
             MAX (MIN_POSE_JUMP, POSE_JUMP * measure_step (values + n_channels, n_channels));
}

/* Channels that move a joint take the place of its offset. */
static void
add_key (SmTrack        *track,
         const SmNode   *node,
         const Channels *channels,
         const gdouble  *values,
         gdouble         time)
{
  const SmVector axes[] = { SM_AXIS_X, SM_AXIS_Y, SM_AXIS_Z };
  SmMatrix       turn = SM_MATRIX_IDENTITY;
  gdouble        key[4];

  memcpy (key, node->defaults[SM_PROPERTY_TRANSLATION], sizeof key);
  for (gint i = 0; i < channels->count; i++)
    if (channels->kinds[i] < 3)
      key[channels->kinds[i]] = values[i];
    else
      turn = sm_turn_after (turn,
                            sm_turn_about (axes[channels->kinds[i] - 3], values[i] * G_PI / 180));
  if (track->property == SM_PROPERTY_ROTATION)
    sm_turn_to_quaternion (&turn, key);

  sm_track_add_key (track, time, key);
}

static GArray *
make_tracks (const Reader *reader, const gdouble *values, gint n_frames, gdouble frame_time)
{
  const SmRig *rig = reader->builder->model->rig;
  GArray      *tracks = sm_tracks_new ();

  for (guint node = 0; node < rig->nodes->len; node++)
    {
      const Channels *channels = &g_array_index (reader->channels, Channels, node);
      gboolean        has[2] = { FALSE, FALSE };

      for (gint i = 0; i < channels->count; i++)
        has[channels->kinds[i] < 3 ? SM_PROPERTY_TRANSLATION : SM_PROPERTY_ROTATION] = TRUE;

      for (SmProperty property = SM_PROPERTY_TRANSLATION; property <= SM_PROPERTY_ROTATION;
           property++)
        {
          SmTrack *track =
              has[property] ? sm_tracks_add (tracks, property, node, SM_CURVE_LINEAR) : NULL;

          for (gint frame = 0; track && frame < n_frames; frame++)
            add_key (track, sm_rig_node (rig, node), channels, values + frame * reader->n_channels,
                     frame * frame_time);
        }
      values += channels->count;
    }

  return tracks;
}

static gboolean
read_motion (Reader *reader, GError **error)
{
  g_autofree gdouble *values = NULL;
  gdouble             n_frames = 0, frame_time = 0, fps;
  gint                skipped;

  if (! expect (reader, "Frames:", error) || ! read_numbers (reader, &n_frames, 1, error) ||
      ! expect (reader, "Frame", error) || ! expect (reader, "Time:", error) ||
      ! read_numbers (reader, &frame_time, 1, error))
    return FALSE;
  if (n_frames > SM_MODEL_MAX_FRAMES)
    return sm_fail (
        error, SM_ERROR_LIMIT,
        _ ("“%s” has more frames than the limit of %d. Cut out the part that you need."),
        reader->builder->input->name, SM_MODEL_MAX_FRAMES);

  /* Each number takes at least two bytes. */
  n_frames = floor (n_frames);
  if (n_frames < 1 || frame_time < 1.0 / G_MAXINT16 ||
      2 * n_frames * reader->n_channels > reader->end - reader->at)
    return fail (reader, "as many frames as it counts", error);

  values = sm_try_alloc ((gsize) n_frames * reader->n_channels, sizeof *values, error);
  if (! values || ! read_numbers (reader, values, (gsize) n_frames * reader->n_channels, error))
    return FALSE;

  /* The time is written with few digits, as 0.0333 for a thirtieth. */
  fps = round (1 / frame_time);
  if (fabs (fps * frame_time - 1) < 0.005)
    frame_time = 1 / fps;

  skipped = starts_with_pose (values, reader->n_channels, n_frames);
  sm_builder_add_motion (
      reader->builder, "Take",
      make_tracks (reader, values + skipped * reader->n_channels, n_frames - skipped, frame_time),
      0);
  reader->builder->model->captured = TRUE;

  return TRUE;
}

gboolean
sm_bvh_read (SmBuilder *builder, GError **error)
{
  g_autoptr (GArray) channels = g_array_new (FALSE, TRUE, sizeof (Channels));
  gsize              size;
  const gchar       *text = g_bytes_get_data (builder->input->contents, &size);
  Reader reader = { .builder = builder, .at = text, .end = text + size, .channels = channels };

  read_word (&reader, FALSE);
  if (! is_word (&reader, "HIERARCHY"))
    return sm_input_misnamed (builder->input, error);

  return read_hierarchy (&reader, error) && read_motion (&reader, error);
}
