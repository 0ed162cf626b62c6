/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/assembly.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/paintable/kept.h"
#include "core/model/rig.h"
#include "core/model/stored.h"

static void
clear_offer (gpointer data)
{
  SmOffer *offer = data;

  g_free (offer->file);
  g_free (offer->name);
}

static void
clear_assembly (gpointer data)
{
  SmAssembly *assembly = data;

  g_clear_pointer (&assembly->model, sm_model_unref);
  if (assembly->unadjusted)
    {
      sm_assembly_unref (assembly->unadjusted);
      return;
    }

  g_clear_pointer (&assembly->rigging, sm_rigging_free);
  g_array_unref (assembly->offers);
  sm_report_free (assembly->report);
  g_free (assembly->key);
}

SmAssembly *
sm_assembly_ref (SmAssembly *assembly)
{
  return g_atomic_rc_box_acquire (assembly);
}

void
sm_assembly_unref (SmAssembly *assembly)
{
  g_atomic_rc_box_release_full (assembly, clear_assembly);
}

/* The SmStoredFiles to take clips from. */
static GPtrArray *
list_clip_files (const SmBlueprint *blueprint, gboolean all_offers)
{
  JsonObject           *clips = sm_json_object (blueprint->recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  GPtrArray            *files = g_ptr_array_new ();

  for (guint i = 1; i < blueprint->files->len; i++)
    {
      SmStoredFile *file = sm_blueprint_file (blueprint, i);
      gboolean      wanted = all_offers && file->bundle &&
                        sm_recipe_lists (blueprint->recipe, "clip-files", file->name);

      for (guint j = 0; j < names->len && ! wanted; j++)
        wanted = g_str_equal (sm_json_string (sm_json_object (clips, names->pdata[j]), "file"),
                              file->name);
      if (wanted)
        g_ptr_array_add (files, file);
    }

  return files;
}

static SmLayoutWish
read_wish (JsonObject *recipe)
{
  return (SmLayoutWish) { .paintable =
                              g_str_equal (sm_json_string (recipe, "skin-layout"), "paintable"),
                          .side = sm_json_int (recipe, "skin-size", 0) };
}

static gchar *
make_key (const SmBlueprint *blueprint, const GPtrArray *clip_files)
{
  SmLayoutWish wish = read_wish (blueprint->recipe);
  GString     *key = g_string_new (sm_blueprint_file (blueprint, 0)->checksum);

  g_string_append_printf (key, " %d %d %u", wish.paintable, wish.side,
                          blueprint->layout ? g_bytes_hash (blueprint->layout) : 0);
  for (guint i = 0; i < clip_files->len; i++)
    {
      const SmStoredFile *file = clip_files->pdata[i];

      g_string_append_printf (key, "/%s %s", file->checksum, file->name);
    }

  sm_rigging_describe (blueprint, key);

  return g_string_free (key, FALSE);
}

/* The motions of @source are the model's from @first on. */
static void
add_offers (SmAssembly *assembly, const gchar *file, const SmModel *source, gint first)
{
  for (gint i = 0; i < source->n_motions; i++)
    g_array_append_vals (
        assembly->offers,
        &(SmOffer) { g_strdup (file), g_strdup (source->motions[i].name), first + i }, 1);
}

static gboolean
adopt_clips (SmAssembly *assembly, SmModel *model, const SmStoredFile *file, GError **error)
{
  g_autoptr (SmReport) own = sm_report_new ();
  g_autoptr (SmModel)  source =
      sm_stored_file_check (file, error)
           ? sm_model_load_stored (file->bundle, SM_LOAD_MOTIONS_ONLY | SM_LOAD_ALONE, own, NULL,
                                   error)
           : NULL;
  g_autofree gchar *stem = g_strndup (file->name, strcspn (file->name, "."));
  gint              first = model->n_motions;

  if (! source || ! sm_model_adopt_motions (model, source, stem, assembly->report, error))
    return FALSE;

  add_offers (assembly, file->name, source, first);
  sm_report_merge (assembly->report, own, file->name);

  return TRUE;
}

static SmAssembly *
adjust (SmAssembly *assembly, JsonObject *recipe)
{
  SmAssembly *plain = assembly->unadjusted ? assembly->unadjusted : assembly, *adjusted;

  if (plain->rigging->mounts->len == 0)
    return sm_assembly_ref (plain);

  adjusted = g_atomic_rc_box_dup (sizeof *plain, plain);
  adjusted->unadjusted = sm_assembly_ref (plain);
  adjusted->model = sm_rigging_adjust (plain->rigging, plain->model, recipe);

  return adjusted;
}

SmAssembly *
sm_assembly_new (const SmBlueprint *blueprint,
                 gboolean           all_offers,
                 SmAssembly        *previous,
                 const SmProgress  *progress,
                 GError           **error)
{
  g_autoptr (SmAssembly) assembly = g_atomic_rc_box_new0 (SmAssembly);
  g_autoptr (GPtrArray)  clip_files = list_clip_files (blueprint, all_offers);
  g_autoptr (SmModel)    model = NULL;
  const SmStoredFile    *source = sm_blueprint_file (blueprint, 0);
  SmLayoutWish           wish = read_wish (blueprint->recipe);

  assembly->offers = g_array_new (FALSE, FALSE, sizeof (SmOffer));
  assembly->report = sm_report_new ();
  assembly->key = make_key (blueprint, clip_files);
  g_array_set_clear_func (assembly->offers, clear_offer);
  if (previous && g_str_equal (previous->key, assembly->key) &&
      sm_rigging_serves (previous->rigging, blueprint->recipe))
    return adjust (previous, blueprint->recipe);

  if (sm_stored_file_check (source, error))
    model = sm_model_load_stored (source->bundle, 0, assembly->report, progress, error);
  if (! model || ! sm_rigging_choose_bones (model, blueprint->recipe, error))
    return NULL;

  add_offers (assembly, "", model, 0);
  for (guint i = 0; i < clip_files->len; i++)
    if (! adopt_clips (assembly, model, clip_files->pdata[i], error))
      return NULL;

  assembly->rigging = sm_rigging_new (model, blueprint, assembly->report, error);
  if (! assembly->rigging)
    return NULL;

  assembly->skeleton = assembly->rigging->skeleton;
  assembly->model =
      sm_model_keep_layout (model, blueprint->layout, &wish, assembly->report, progress, error);

  return assembly->model ? adjust (assembly, blueprint->recipe) : NULL;
}

gboolean
sm_assembly_find_offer (const SmAssembly *assembly,
                        const gchar      *name,
                        JsonObject       *clip,
                        const SmOffer   **offer,
                        GError          **error)
{
  const gchar *file = sm_json_string (clip, "file"), *source = sm_json_string (clip, "source");
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *key = g_strdup_printf ("clips/%s/source", name);
  const SmOffer        *last = NULL, *alike = NULL;

  for (guint i = 0; i < assembly->offers->len; i++)
    {
      *offer = sm_assembly_offer (assembly, i);
      if (! g_str_equal ((*offer)->file, file))
        continue;
      if (g_str_equal ((*offer)->name, *source ? source : name))
        return TRUE;

      last = *offer;
      alike = g_ascii_strcasecmp (last->name, name) == 0 ? last : alike;
      g_ptr_array_add (names, last->name);
    }

  /* With no source given, a clip plays the one of its name, or the only one of its file. */
  *offer = *file && names->len == 1 ? last : alike;
  if (! *source && (*offer || names->len == 0))
    return TRUE;
  if (names->len == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The recipe’s “%s” names a clip, but “%s” has no animation. Give the “file” "
                       "that has it."),
                    key, assembly->model->name);

  return sm_recipe_fail_name (key, *source ? source : name, names, error);
}
