/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/save.h"

#include <glib/gi18n-lib.h>

#include "core/io/shaders.h"
#include "core/vat/file-set.h"
#include "core/vat/sidecar.h"

/* The player takes all files that start with one name for a set, so a model of the user's must not
 * have the bake's name even where no file of the bake would replace it. */
static gboolean
names_a_model (const gchar *name, gconstpointer data)
{
  const SmBakeOptions     *options = data;
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_list (options->output, name);
  g_autofree gchar        *source = sm_file_identity (options->model);

  for (guint i = 0; i < set->members->len; i++)
    {
      g_autofree gchar *member = sm_file_identity (set->members->pdata[i]);

      if (g_strcmp0 (member, source) == 0)
        return TRUE;
    }

  return set->files[SM_VAT_FILE_MESH] && ! set->files[SM_VAT_FILE_POSITIONS];
}

/* NULL for a file that the bake does not have. */
static gchar *
ending_of (SmVatFile role, const SmBake *bake, const SmBakeOptions *options)
{
  const gchar *extension = options->format == SM_VAT_EXR ? ".exr" : ".png";
  gchar        scale[G_ASCII_DTOSTR_BUF_SIZE];

  switch (role)
    {
    case SM_VAT_FILE_MESH:
      return g_strdup (options->mesh_format == SM_MESH_FBX ? ".fbx" : ".glb");
    case SM_VAT_FILE_POSITIONS:
      g_ascii_formatd (scale, sizeof scale, "%.6f", bake->layout->max.x);
      return bake->layout->classic ? g_strconcat ("_vat_scale", scale, extension, NULL)
                                   : g_strconcat ("_vat", extension, NULL);
    case SM_VAT_FILE_NORMALS:
      return bake->normals ? g_strconcat ("_vnrm", extension, NULL) : NULL;
    default:
      return bake->layout->classic ? NULL : g_strdup ("-remap_info.json");
    }
}

static SmOutputSet *
begin_set (const SmBake        *bake,
           const SmModel       *model,
           const SmBakeOptions *options,
           SmReport            *report,
           GError             **error)
{
  g_autofree gchar     *stem = sm_file_display_stem (options->model);
  g_autofree gchar     *name = sm_engine_name (stem);
  g_autoptr (GPtrArray) endings = g_ptr_array_new_with_free_func (g_free);

  for (SmVatFile role = 0; role < SM_VAT_N_FILES; role++)
    {
      gchar *ending = ending_of (role, bake, options);

      if (ending)
        g_ptr_array_add (endings, ending);
    }
  sm_shaders_list_endings ("vat", SM_ENGINE_ALL, endings);

  return sm_output_set_new (&(SmOutputPlan) { .folder = options->output,
                                              .name = name,
                                              .suffix = "_baked",
                                              .note = SM_VAT_NOTE,
                                              .endings = endings,
                                              .source = model->source,
                                              .is_taken = names_a_model,
                                              .data = options },
                            report, error);
}

/* Each role has a thread of its own. Only the mesh's adds to the report. */
typedef struct
{
  const SmBake        *bake;
  const SmModel       *model;
  const SmBakeOptions *options;
  SmOutputSet         *set;
  SmReport            *report;
  GError              *errors[SM_VAT_N_FILES];
} Writing;

static void
write_file (gint role, gpointer data)
{
  Writing           *writing = data;
  const SmBake      *bake = writing->bake;
  SmOutputSet       *set = writing->set;
  GError           **error = &writing->errors[role];
  g_autofree gchar  *ending = ending_of (role, bake, writing->options);
  g_autofree gchar  *sidecar = sm_sidecar_to_string (bake->layout);
  g_autoptr (GBytes) mesh = NULL;

  if (! ending)
    return;

  switch (role)
    {
    case SM_VAT_FILE_MESH:
      mesh =
          sm_model_export (writing->model, bake->rest, bake->anchors, sm_output_set_get_name (set),
                           writing->options->mesh_format, writing->report, error);
      if (mesh)
        sm_output_set_write (set, ending, g_bytes_get_data (mesh, NULL), g_bytes_get_size (mesh),
                             error);
      break;
    case SM_VAT_FILE_POSITIONS:
      sm_output_set_write_picture (set, ending, bake->positions,
                                   bake->layout->classic ? sidecar : NULL, error);
      break;
    case SM_VAT_FILE_NORMALS:
      sm_output_set_write_picture (set, ending, bake->normals, NULL, error);
      break;
    default:
      sm_output_set_write (set, ending, sidecar, strlen (sidecar), error);
    }
}

static gboolean
write_files (Writing *writing, GError **error)
{
  gboolean done = TRUE;

  sm_parallel_for (SM_VAT_N_FILES, write_file, writing);
  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    if (writing->errors[role])
      {
        g_propagate_error (done ? error : NULL, writing->errors[role]);
        done = FALSE;
      }

  return done;
}

static void
set_vector (SmShaders *shaders, const gchar *key, SmVector vector)
{
  sm_shaders_set_numbers (shaders, key, (gdouble[]) { vector.x, vector.y, vector.z }, 3);
}

static gboolean
write_shaders (const SmBake *bake, SmOutputSet *set, GError **error)
{
  const SmVatLayout    *layout = bake->layout;
  g_autoptr (SmShaders) shaders =
      sm_shaders_new ("vat", layout->classic ? "classic" : "openvat", sm_output_set_get_name (set));
  g_autoptr (GString) number = g_string_new ("0.0");
  g_autoptr (GString) cycles = g_string_new ("false");
  g_autoptr (GString) table = g_string_new ("Start    End   Rate  Cycle  Clip\n");

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (layout, i);

      if (i > 0)
        g_string_append_printf (number, " + step(%d.0, frame)", clip->first_cells[0]);
      if (clip->loop && clip->frame_count >= SM_VAT_MIN_CYCLE)
        g_string_append_printf (cycles, " || (first == %d.0 && last == %d.0)", clip->first_cells[0],
                                sm_clip_last_cell (clip, 0));
      g_string_append_printf (table, "%5d  %5d  %5g  %-5s  %s\n", clip->first_cells[0],
                              sm_clip_last_cell (clip, 0), clip->fps, clip->loop ? "yes" : "no",
                              clip->name);
    }

  sm_shaders_set (shaders, "CLIP_NUMBER", "%s", number->str);
  sm_shaders_set (shaders, "CYCLES", "%s", cycles->str);
  sm_shaders_set (shaders, "CLIPS", "%s", table->str);
  sm_shaders_set (shaders, "FRAME_COUNT", "%d", layout->n_frames);
  sm_shaders_set (shaders, "USE_NORMALS", "%s", bake->normals ? "true" : "false");
  sm_shaders_set (shaders, "USE_NORMALS_NUMBER", "%d", bake->normals != NULL);
  sm_shaders_set_numbers (shaders, "FRAME_RATE", &sm_vat_layout_clip (layout, 0)->fps, 1);
  set_vector (shaders, "MIN", layout->min);
  set_vector (shaders, "MAX", layout->max);

  return sm_shaders_write (shaders, SM_ENGINE_ALL, set, error);
}

static void
describe (const SmBake *bake, GFile *texture, SmReport *report)
{
  g_autofree gchar *path = g_file_get_parse_name (texture);

  sm_report_note (report, _ ("Wrote “%s”, %d × %d, with its mesh and shaders."), path, bake->width,
                  bake->height);

  for (guint i = 0; i < bake->layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (bake->layout, i);

      sm_report_note (report, _ ("Clip “%s”: frames %d to %d, at %g a second."), clip->name,
                      clip->first_cells[0], sm_clip_last_cell (clip, 0), clip->fps);
    }

  sm_report_note (report, _ ("Worst position error: %.3g model units."), bake->worst_error);
}

GFile *
sm_vat_bake_files (const SmModel       *model,
                   const SmBakeOptions *options,
                   SmReport            *report,
                   const SmProgress    *progress,
                   GError             **error)
{
  g_autoptr (SmBake)      bake = sm_bake_new (model, options, error);
  g_autoptr (SmOutputSet) set = NULL;
  g_autofree gchar       *ending = NULL;
  GFile                  *texture;

  if (! bake || ! sm_file_make_folder (options->output, error) ||
      ! sm_bake_sample (bake, model, options, progress, error))
    return NULL;

  set = begin_set (bake, model, options, report, error);
  if (! set ||
      ! write_files (
          &(Writing) {
              .bake = bake, .model = model, .options = options, .set = set, .report = report },
          error) ||
      ! write_shaders (bake, set, error) || ! sm_output_set_commit (set, report, error))
    return NULL;

  ending = ending_of (SM_VAT_FILE_POSITIONS, bake, options);
  texture = sm_output_set_get_file (set, ending);
  describe (bake, texture, report);

  return texture;
}
