/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/save.h"

#include <glib/gi18n-lib.h>

#include "core/io/exr.h"
#include "core/io/file.h"
#include "core/io/png.h"
#include "core/export/shaders.h"
#include "core/vat/file-set.h"
#include "core/vat/sidecar.h"

/* The files of a set, all complete before any takes its name: a bake that fails halfway does not
 * leave a new texture beside an old sidecar. */
typedef struct
{
  GFile   *files[SM_VAT_N_FILES]; /* NULL for those that the bake does not have */
  SmDraft *drafts[SM_VAT_N_FILES];
} Drafts;

static void
drafts_clear (Drafts *drafts)
{
  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    {
      g_clear_object (&drafts->files[role]);
      g_clear_pointer (&drafts->drafts[role], sm_draft_free);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Drafts, drafts_clear)

/* An earlier bake may be replaced, but never a model of the user's. */
static gboolean
is_free (const SmBakeOptions *options, const gchar *name)
{
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_list (options->output, name);
  g_autofree gchar        *source = sm_file_identity (options->model);

  for (guint i = 0; i < set->members->len; i++)
    {
      g_autofree gchar *member = sm_file_identity (set->members->pdata[i]);

      if (g_strcmp0 (member, source) == 0)
        return FALSE;
    }

  return ! set->files[SM_VAT_FILE_MESH] || set->files[SM_VAT_FILE_POSITIONS];
}

static gchar *
choose_name (const SmBakeOptions *options, SmReport *report)
{
  g_autofree gchar *stem = sm_file_display_stem (options->model);
  g_autofree gchar *wanted = sm_engine_name (stem);
  GString          *name = g_string_new (wanted);

  while (! is_free (options, name->str))
    g_string_append (name, "_baked");

  if (! g_str_equal (name->str, wanted))
    sm_report_note (report, _ ("The folder holds a model called “%s”, so the bake is called “%s”."),
                    wanted, name->str);

  return g_string_free (name, FALSE);
}

static void
name_files (Drafts *drafts, const SmBake *bake, const SmBakeOptions *options, const gchar *name)
{
  gboolean          exr = options->format == SM_VAT_EXR;
  gchar             scale[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree gchar *classic = g_strdup_printf (
      "_vat_scale%s.png", g_ascii_formatd (scale, sizeof scale, "%.6f", bake->layout->max.x));
  const gchar *endings[SM_VAT_N_FILES] = {
    [SM_VAT_FILE_MESH] = options->mesh_format == SM_MESH_FBX ? ".fbx" : ".glb",
    [SM_VAT_FILE_POSITIONS] = bake->layout->classic ? classic
                              : exr                 ? "_vat.exr"
                                                    : "_vat.png",
    [SM_VAT_FILE_NORMALS] = ! bake->normals ? NULL
                            : exr           ? "_vnrm.exr"
                                            : "_vnrm.png",
    [SM_VAT_FILE_SIDECAR] = bake->layout->classic ? NULL : "-remap_info.json",
  };

  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    if (endings[role])
      drafts->files[role] = sm_engine_file (options->output, name, endings[role]);
}

static gboolean
save_texture (SmDraft *draft, const SmRaster *texture, const gchar *comment, GError **error)
{
  return texture->depth == SM_DEPTH_FLOAT ? sm_exr_write (draft, texture, error)
                                          : sm_png_write (draft, texture, comment, error);
}

/* Each role has a thread of its own. Only the mesh's adds to the report. */
typedef struct
{
  const SmBake  *bake;
  const SmModel *model;
  const gchar   *name;
  SmMeshFormat   mesh_format;
  SmReport      *report;
  SmDraft      **drafts;
  GError        *errors[SM_VAT_N_FILES];
} Writing;

static void
write_draft (gint role, gpointer data)
{
  Writing           *writing = data;
  const SmBake      *bake = writing->bake;
  SmDraft           *draft = writing->drafts[role];
  GError           **error = &writing->errors[role];
  g_autofree gchar  *sidecar = sm_sidecar_to_string (bake->layout);
  g_autoptr (GBytes) mesh = NULL;

  if (! draft)
    return;

  switch (role)
    {
    case SM_VAT_FILE_MESH:
      mesh = sm_model_export (writing->model, bake->rest, bake->anchors, writing->name,
                              writing->mesh_format, writing->report, error);
      if (mesh)
        sm_draft_write (draft, g_bytes_get_data (mesh, NULL), g_bytes_get_size (mesh), error);
      break;
    case SM_VAT_FILE_POSITIONS:
      save_texture (draft, bake->positions, bake->layout->classic ? sidecar : NULL, error);
      break;
    case SM_VAT_FILE_NORMALS:
      save_texture (draft, bake->normals, NULL, error);
      break;
    default:
      sm_draft_write (draft, sidecar, strlen (sidecar), error);
    }
}

static gboolean
write_files (Drafts *set, Writing *writing, GError **error)
{
  gboolean done = TRUE;

  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    {
      set->drafts[role] = set->files[role] ? sm_draft_new (set->files[role], error) : NULL;
      if (set->files[role] && ! set->drafts[role])
        return FALSE;
    }

  sm_parallel_for (SM_VAT_N_FILES, write_draft, writing);
  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    if (writing->errors[role])
      {
        g_propagate_error (done ? error : NULL, writing->errors[role]);
        done = FALSE;
      }

  for (gint role = 0; role < SM_VAT_N_FILES && done; role++)
    done = ! set->drafts[role] || sm_draft_commit (set->drafts[role], error);

  return done;
}

static void
set_vector (SmShaders *shaders, const gchar *key, SmVector vector)
{
  sm_shaders_set_numbers (shaders, key, (gdouble[]) { vector.x, vector.y, vector.z }, 3);
}

static gboolean
write_shaders (const SmBake *bake, GFile *folder, const gchar *name, GError **error)
{
  const SmVatLayout    *layout = bake->layout;
  g_autoptr (SmShaders) shaders =
      sm_shaders_new ("vat", layout->classic ? "classic" : "openvat", name);
  g_autoptr (GString) number = g_string_new ("0.0");
  g_autoptr (GString) table = g_string_new ("Start    End   Rate  Cycle  Clip\n");

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmVatClip *clip = sm_vat_layout_clip (layout, i);

      if (i > 0)
        g_string_append_printf (number, " + step(%d.0, frame)", clip->first);
      g_string_append_printf (table, "%5d  %5d  %5g  %-5s  %s\n", clip->first,
                              clip->first + clip->count - 1, clip->fps,
                              clip->looping ? "yes" : "no", clip->name);
    }

  sm_shaders_set (shaders, "CLIP_NUMBER", "%s", number->str);
  sm_shaders_set (shaders, "CLIPS", "%s", table->str);
  sm_shaders_set (shaders, "FRAME_COUNT", "%d", layout->n_frames);
  sm_shaders_set (shaders, "USE_NORMALS", "%s", bake->normals ? "true" : "false");
  sm_shaders_set (shaders, "USE_NORMALS_NUMBER", "%d", bake->normals != NULL);
  sm_shaders_set_numbers (shaders, "FRAME_RATE", &sm_vat_layout_clip (layout, 0)->fps, 1);
  set_vector (shaders, "MIN", layout->min);
  set_vector (shaders, "MAX", layout->max);

  return sm_shaders_write (shaders, SM_ENGINE_ALL, folder, error);
}

static void
warn_of_leftovers (const Drafts *drafts, GFile *folder, const gchar *name, SmReport *report)
{
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_list (folder, name);

  for (guint i = 0; i < set->members->len; i++)
    {
      g_autofree gchar *shown = sm_file_display_name (set->members->pdata[i]);
      gboolean          written = FALSE;

      for (gint role = 0; role < SM_VAT_N_FILES; role++)
        written |=
            drafts->files[role] && g_file_equal (drafts->files[role], set->members->pdata[i]);

      if (! written)
        sm_report_warn (
            report, _ ("“%s” is left from an earlier bake and may not fit this one. Delete it."),
            shown);
    }
}

static void
describe (const SmBake *bake, GFile *texture, SmReport *report)
{
  g_autofree gchar *path = g_file_get_parse_name (texture);

  sm_report_note (report, _ ("Wrote “%s”, %d × %d, with its mesh and shaders."), path, bake->width,
                  bake->height);

  for (guint i = 0; i < bake->layout->clips->len; i++)
    {
      const SmVatClip *clip = sm_vat_layout_clip (bake->layout, i);

      sm_report_note (report, _ ("Clip “%s”: frames %d to %d, at %g a second."), clip->name,
                      clip->first, clip->first + clip->count - 1, clip->fps);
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
  g_autoptr (SmBake) bake = sm_bake_new (model, options, error);
  g_autofree gchar  *name = NULL;
  g_auto (Drafts)    drafts = { 0 };

  if (! bake || ! sm_file_make_folder (options->output, error) ||
      ! sm_bake_sample (bake, model, options, progress, error))
    return NULL;

  name = choose_name (options, report);
  name_files (&drafts, bake, options, name);
  if (! write_files (&drafts,
                     &(Writing) { bake, model, name, options->mesh_format, report, drafts.drafts },
                     error) ||
      ! write_shaders (bake, options->output, name, error))
    return NULL;

  describe (bake, drafts.files[SM_VAT_FILE_POSITIONS], report);
  warn_of_leftovers (&drafts, options->output, name, report);

  return g_object_ref (drafts.files[SM_VAT_FILE_POSITIONS]);
}
