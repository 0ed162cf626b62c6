/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OBJ files, alone and in numbered sequences. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/assimp/loader.h"

#define MAX_SEQUENCE_MIB 4096 /* of memory */

/* A name cut around its last number. */
typedef struct
{
  gsize   start; /* of the digits */
  gsize   end;   /* 0 if there are none */
  guint64 value;
} Number;

static Number
find_number (const gchar *name)
{
  gsize start, end = strlen (name);

  while (end > 0 && ! g_ascii_isdigit (name[end - 1]))
    end--;
  start = end;
  while (start > 0 && g_ascii_isdigit (name[start - 1]))
    start--;

  return (Number) { start, end, g_ascii_strtoull (name + start, NULL, 10) };
}

static gint64
count_words (const gchar *text, const gchar *end)
{
  gint64 count = 0;

  for (const gchar *at = text + 1; at < end; at++)
    count += g_ascii_isspace (at[-1]) && ! g_ascii_isspace (*at);

  return count;
}

gboolean
sm_obj_check (const SmInput *input, gint64 *n_vertices, SmReport *report, GError **error)
{
  gsize        size;
  const gchar *line = g_bytes_get_data (input->contents, &size);
  const gchar *end = line + size;
  gint64       n_triangles = 0;

  *n_vertices = 0;
  while (line < end)
    {
      const gchar *newline = memchr (line, '\n', end - line);
      const gchar *line_end = newline ? newline : end;
      gboolean     one_letter = line_end - line > 1 && g_ascii_isspace (line[1]);

      if (one_letter && line[0] == 'v')
        (*n_vertices)++;
      else if (one_letter && line[0] == 'f')
        n_triangles += count_words (line, line_end) - 2;

      /* The format has no end mark, so this is the only sign. */
      if (! newline && one_letter)
        sm_report_warn (report, _ ("“%s” ends in the middle of a line, and may be truncated."),
                        input->name);

      line = newline ? newline + 1 : end;
    }

  return sm_input_check_size (input, n_triangles, *n_vertices, error);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  guint64 x = find_number (a).value, y = find_number (b).value;

  return x == y ? strcmp (a, b) : x < y ? -1 : 1;
}

void
sm_obj_report_sequence (const GPtrArray *files, const SmInput *chosen, SmReport *report)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint64               step = G_MAXUINT64;

  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add (names, g_filename_display_name (files->pdata[i]));

  sm_report_note (report,
                  _ ("The files from “%s” to “%s” are taken for the frames of one clip. Turn off "
                     "the sequence to use “%s” alone."),
                  (gchar *) names->pdata[0], (gchar *) names->pdata[names->len - 1], chosen->name);

  for (guint i = 1; i < names->len; i++)
    step =
        MIN (step, find_number (names->pdata[i]).value - find_number (names->pdata[i - 1]).value);

  for (guint i = 1; i < names->len; i++)
    if (find_number (names->pdata[i]).value - find_number (names->pdata[i - 1]).value != step)
      {
        sm_report_warn (report, _ ("The numbering has a gap before “%s”. Each file is one frame."),
                        (gchar *) names->pdata[i]);
        return;
      }
}

GPtrArray *
sm_obj_list_sequence (const SmShelf *shelf, GError **error)
{
  const gchar          *name = sm_shelf_get_name (shelf);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) entries = NULL;
  Number                number = find_number (name);

  entries = number.end > 0 ? sm_shelf_list (shelf, error) : NULL;
  if (number.end > 0 && ! entries)
    return NULL;

  for (guint i = 0; entries && i < entries->len; i++)
    {
      const gchar *other = entries->pdata[i];
      Number       its = find_number (other);

      if (its.end > 0 && its.start == number.start && strncmp (other, name, its.start) == 0 &&
          g_ascii_strcasecmp (other + its.end, name + number.end) == 0)
        g_ptr_array_add (files, g_strdup (other));
    }

  g_ptr_array_sort_values (files, compare_names);
  if (files->len == 0)
    g_ptr_array_add (files, g_strdup (name));

  return g_steal_pointer (&files);
}

gboolean
sm_obj_check_sequence (SmShelf          *shelf,
                       const GPtrArray  *files,
                       const SmProgress *progress,
                       GError          **error)
{
  g_autofree gchar *first = g_filename_display_name (files->pdata[0]);
  gint64            expected = 0;

  if (files->len > SM_MODEL_MAX_FRAMES)
    return sm_fail (
        error, SM_ERROR_LIMIT,
        _ ("The sequence of “%s” has more files than the limit of %d. Export fewer frames."), first,
        SM_MODEL_MAX_FRAMES);

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (SmInput) input = sm_input_open (shelf, files->pdata[i], 0, error);
      gint64              count;

      if (! input || ! sm_obj_check (input, &count, NULL, error) ||
          ! sm_progress_step (progress, 0, error))
        return FALSE;

      if (i > 0 && count != expected)
        return sm_fail (
            error, SM_ERROR_INPUT,
            _ ("The vertex count changes from %d in “%s” to %d in “%s”. Every file of a "
               "sequence needs the same mesh: export without remeshing."),
            (gint) expected, first, (gint) count, input->name);
      expected = count;
    }

  return TRUE;
}

gboolean
sm_obj_add_frame (SmModel       *model,
                  const SmModel *frame,
                  guint          n_frames,
                  SmReport      *report,
                  GError       **error)
{
  gsize     size = model->n_vertices * sizeof (SmVector);
  SmVector *snapshot;

  if ((guint64) 2 * size * n_frames >> 20 > MAX_SEQUENCE_MIB)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The sequence of “%s” needs more memory than the limit of %d MiB. "
                       "Export fewer frames or a lighter mesh."),
                    model->name, MAX_SEQUENCE_MIB);

  if (frame->n_vertices != model->n_vertices || frame->n_triangles != model->n_triangles)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The faces of “%s” differ from those of “%s”. Every file of a sequence "
                       "needs the same mesh."),
                    frame->name, model->name);

  if (memcmp (frame->uvs, model->uvs, model->n_vertices * sizeof (SmUv)) != 0)
    sm_report_warn (report, _ ("UVs change during the sequence. Those of “%s” serve every frame."),
                    model->name);

  snapshot = sm_try_alloc (2, size, error);
  if (! snapshot)
    return FALSE;

  memcpy (snapshot, frame->positions, size);
  memcpy (snapshot + model->n_vertices, frame->normals, size);
  g_ptr_array_add (model->rig->snapshots, snapshot);

  return TRUE;
}

void
sm_obj_add_motion (SmModel *model)
{
  Number number = find_number (model->name);

  while (number.start > 0 && strchr (" ._-(", model->name[number.start - 1]))
    number.start--;

  sm_model_add_motion (
      model, &(SmMotion) { .name = g_strndup (model->name, number.start),
                           .duration = (model->rig->snapshots->len - 1.0) / SM_DEFAULT_FPS,
                           .fps = SM_DEFAULT_FPS,
                           .untimed = TRUE,
                           .tracks = sm_tracks_new () });
}
