/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-editor.h"

#include <glib/gi18n-lib.h>
#include <gtk/gtk.h>

#include "core/base/error.h"
#include "core/drawn/folder.h"
#include "ui/character-job.h"
#include "ui/worker.h"

/* Edits are gathered for this long. It also waits out the typing of a path. */
#define DELAY_MS 150

/* What a new character's recipe says of its source means nothing for another. */
static const gchar *const source_keys[] = {
  "parts",   "gear",  "gear-off", "clips",  "order",   "clip-files", "bones", "props",
  "sockets", "boxes", "frame",    "margin", "spacing", "background", "pivot", "layers-as-frames"
};

/* A new character has these suggested anew each time, until the user sets them. */
static const gchar *const open_keys[] = { "name", "skin-size" };

struct _SmEditor
{
  GObject parent;

  const SmCharacterStart *start;
  JsonObject             *recipe;
  GPtrArray              *patches;  /* made since the job began */
  JsonObject             *fallback; /* the recipe before a patch that is on trial */
  GHashTable             *selected; /* from a section to the name of its member */
  SmPreviewMode           preview_mode;
  gboolean                is_open[G_N_ELEMENTS (open_keys)];

  GFile      *source;
  gboolean    has_source; /* the outcome was made from it */
  gboolean    is_confirmed;
  gboolean    is_drawn;
  GHashTable *reloads; /* that the stage has not read yet */

  SmOutcome outcome;
  SmReport *report;
  SmReport *cautions;
  GError   *error;

  SmWorker    worker;
  SmEditorJob job;
  gboolean    stale; /* an edit awaits a job */
  guint       timeout;
  guint       idle;
};

G_DEFINE_FINAL_TYPE (SmEditor, sm_editor, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static gboolean
emit_changed (gpointer data)
{
  SmEditor *editor = data;

  editor->idle = 0;
  g_signal_emit (editor, changed_signal, 0);

  return G_SOURCE_REMOVE;
}

/* Before the next input, which may depend on what the widgets show. */
static void
announce (SmEditor *editor)
{
  if (! editor->idle)
    editor->idle = g_idle_add_full (G_PRIORITY_HIGH, emit_changed, editor, NULL);
}

static void
take_recipe (SmEditor *editor, JsonObject *recipe)
{
  g_clear_pointer (&editor->recipe, json_object_unref);
  editor->recipe = recipe;
}

static gboolean
has_input (const SmEditor *editor)
{
  return editor->source || editor->start->base || editor->start->sheet;
}

/* A path that is half typed says nothing yet. */
static gboolean
source_is_drawn (const SmEditor *editor)
{
  return editor->source && g_file_query_exists (editor->source, NULL)
             ? sm_source_is_drawn (editor->source)
             : editor->is_drawn;
}

static gboolean
needs_drawings (const SmEditor *editor)
{
  const SmCharacterStart *start = editor->start;

  if (start->base)
    return sm_recipe_is_drawn (start->base->recipe);

  return ! SM_HAVE_MODELS || (editor->source ? source_is_drawn (editor) : start->sheet != NULL);
}

/* Of what was set for the other kind of source, only the name is of use. */
static void
change_kind (SmEditor *editor)
{
  JsonObject *given = editor->start->recipe, *recipe;

  editor->is_drawn = ! editor->is_drawn;
  recipe = sm_recipe_copy (sm_recipe_check (given, NULL) &&
                                   sm_recipe_check_source (given, editor->is_drawn, NULL)
                               ? given
                               : NULL);
  if (sm_json_member (editor->recipe, "name"))
    json_object_set_string_member (recipe, "name", sm_json_string (editor->recipe, "name"));
  if (! editor->is_drawn)
    sm_recipe_fill (recipe);
  take_recipe (editor, recipe);
}

/* Drawings are read through GIMP, which the job's thread must not call. */
static void
read_source (SmEditor *editor)
{
  const SmCharacterStart *start = editor->start;
  SmEditorJob            *job = &editor->job;

  if (editor->has_source && ! sm_json_member (job->recipe, "layers-as-frames"))
    return;

  g_clear_pointer (&job->reading, sm_report_free);
  job->reading = sm_report_new ();
  if (start->base && source_is_drawn (editor) != editor->is_drawn)
    sm_fail (&job->error, SM_ERROR_INPUT,
             _ ("A model cannot take the place of drawings, nor drawings that of a model. "
                "Make a new character."));
  else if (editor->is_drawn && (editor->source || start->sheet))
    job->drawings =
        start->read_drawings (editor->source, start->sheet, job->recipe, job->reading, &job->error);
}

static void
begin_job (SmEditor *editor)
{
  SmEditorJob *job = &editor->job;

  if (! editor->stale || editor->timeout || sm_worker_is_busy (&editor->worker))
    return;

  editor->stale = FALSE;
  announce (editor);
  if (sm_editor_awaits_folder (editor))
    return;
  if (needs_drawings (editor) != editor->is_drawn)
    change_kind (editor);

  g_ptr_array_set_size (editor->patches, 0);
  job->recipe = sm_recipe_copy (editor->recipe);
  job->is_drawn = editor->is_drawn;
  job->previous = editor->outcome.maker ? sm_maker_ref (editor->outcome.maker) : NULL;
  job->source = editor->source && ! editor->has_source ? g_object_ref (editor->source) : NULL;
  job->reloads = g_hash_table_ref (editor->reloads);
  for (gsize i = 0; i < G_N_ELEMENTS (open_keys); i++)
    if (editor->is_open[i])
      json_object_remove_member (job->recipe, open_keys[i]);

  /* A new model may have none of the old one's clips, and cannot offer its own until it works. */
  if (job->source && sm_json_object (job->recipe, "clips") &&
      json_object_get_size (sm_json_object (job->recipe, "clips")) == 0)
    json_object_remove_member (job->recipe, "clips");

  read_source (editor);
  sm_worker_start (&editor->worker);
}

static gboolean
end_delay (gpointer data)
{
  SmEditor *editor = data;

  editor->timeout = 0;
  begin_job (editor);

  return G_SOURCE_REMOVE;
}

static void
note_edit (SmEditor *editor)
{
  editor->stale = has_input (editor);
  if (! editor->timeout)
    editor->timeout = g_timeout_add (DELAY_MS, end_delay, editor);
  announce (editor);
}

/* What a clip "was" must be a clip of the stage, however often it has been renamed since. */
static void
apply_patch (SmEditor *editor, JsonObject *patch)
{
  JsonObject           *recipe = sm_recipe_apply (editor->recipe, patch);
  JsonObject           *patched = sm_json_object (patch, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (patched);
  const SmBlueprint    *made =
      editor->outcome.maker ? editor->outcome.maker->blueprint : editor->start->base;

  for (guint i = 0; i < names->len; i++)
    {
      const gchar *was = sm_json_string (sm_json_object (patched, names->pdata[i]), "was");
      JsonObject  *old = sm_json_object (sm_json_object (editor->recipe, "clips"), was);
      JsonObject  *clip = sm_json_object (sm_json_object (recipe, "clips"), names->pdata[i]);

      if (old && sm_json_member (old, "was"))
        json_object_set_string_member (clip, "was", sm_json_string (old, "was"));
      else if (old && ! (made && sm_json_member (sm_json_object (made->recipe, "clips"), was)))
        json_object_remove_member (clip, "was");
    }

  take_recipe (editor, recipe);
}

static void
adopt_outcome (SmEditor *editor)
{
  SmEditorJob *job = &editor->job;

  sm_outcome_clear (&editor->outcome);
  sm_outcome_copy (&editor->outcome, &job->outcome);
  sm_report_free (editor->report);
  sm_report_free (editor->cautions);
  editor->report = g_steal_pointer (&job->report);
  editor->cautions = g_steal_pointer (&job->cautions);
  editor->has_source = TRUE;
  g_hash_table_remove_all (job->reloads);

  take_recipe (editor, sm_recipe_copy (editor->outcome.maker->blueprint->recipe));
  for (guint i = 0; i < editor->patches->len; i++)
    apply_patch (editor, editor->patches->pdata[i]);
}

static void
end_trial (SmEditor *editor)
{
  g_autoptr (JsonObject) fallback = g_steal_pointer (&editor->fallback);
  g_autoptr (GError)     error = g_steal_pointer (&editor->error);

  if (! error)
    return;

  take_recipe (editor, g_steal_pointer (&fallback));
  note_edit (editor);
  g_signal_emit (editor, refused_signal, 0, error->message);
}

static void
run_job (gpointer data, const SmProgress *progress)
{
  sm_editor_job_run (&SM_EDITOR (data)->job, progress);
}

static void
finish_job (gpointer data, gboolean canceled)
{
  SmEditor *editor = data;

  g_clear_error (&editor->error);
  if (! canceled && editor->job.error)
    editor->error = g_steal_pointer (&editor->job.error);
  else if (! canceled)
    adopt_outcome (editor);

  sm_editor_job_reset (&editor->job);
  begin_job (editor);
  announce (editor);
  if (editor->fallback && ! sm_editor_is_busy (editor))
    end_trial (editor);
}

static void
forget_outcome (SmEditor *editor)
{
  if (editor->outcome.maker && editor->start->base)
    take_recipe (editor, sm_recipe_copy (editor->start->recipe));
  else if (editor->outcome.maker)
    for (gsize i = 0; i < G_N_ELEMENTS (source_keys); i++)
      json_object_remove_member (editor->recipe, source_keys[i]);

  sm_outcome_clear (&editor->outcome);
}

static void
set_source (SmEditor *editor, GFile *source)
{
  const SmBlueprint *base = editor->start->base;
  const SmMaker     *maker = editor->outcome.maker;

  /* A maker hands its source on, so the stored one comes back only with a fresh start. */
  if (! base ||
      (! source && maker &&
       (editor->is_drawn || ! g_str_equal (sm_blueprint_file (base, 0)->checksum,
                                           sm_blueprint_file (maker->blueprint, 0)->checksum))))
    forget_outcome (editor);

  g_set_object (&editor->source, source);
  g_clear_error (&editor->error);
  g_clear_pointer (&editor->fallback, json_object_unref);
  editor->has_source = editor->is_confirmed = FALSE;
  sm_worker_cancel (&editor->worker);
  g_clear_handle_id (&editor->timeout, g_source_remove);
  note_edit (editor);
}

static void
sm_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  set_source (SM_EDITOR (object), g_value_get_object (value));
}

static void
sm_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, SM_EDITOR (object)->source);
}

static void
sm_editor_finalize (GObject *object)
{
  SmEditor *editor = SM_EDITOR (object);

  sm_worker_stop (&editor->worker);
  sm_editor_job_clear (&editor->job);
  g_clear_handle_id (&editor->timeout, g_source_remove);
  g_clear_handle_id (&editor->idle, g_source_remove);
  json_object_unref (editor->recipe);
  g_clear_pointer (&editor->fallback, json_object_unref);
  g_ptr_array_unref (editor->patches);
  g_hash_table_unref (editor->selected);
  g_hash_table_unref (editor->reloads);
  g_clear_object (&editor->source);
  sm_outcome_clear (&editor->outcome);
  sm_report_free (editor->report);
  sm_report_free (editor->cautions);
  g_clear_error (&editor->error);

  G_OBJECT_CLASS (sm_editor_parent_class)->finalize (object);
}

static void
sm_editor_class_init (SmEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = sm_editor_set_property;
  object_class->get_property = sm_editor_get_property;
  object_class->finalize = sm_editor_finalize;
  g_object_class_install_property (
      object_class, 1, g_param_spec_object ("source", NULL, NULL, G_TYPE_FILE, G_PARAM_READWRITE));
  changed_signal = g_signal_new ("changed", SM_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  refused_signal = g_signal_new ("refused", SM_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static GHashTable *
new_reloads (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void
sm_editor_init (SmEditor *editor)
{
  editor->patches = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  editor->selected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  editor->reloads = new_reloads ();
  editor->report = sm_report_new ();
  editor->cautions = sm_report_new ();
  editor->worker = (SmWorker) { run_job, finish_job, editor };
}

SmEditor *
sm_editor_new (const SmCharacterStart *start)
{
  SmEditor *editor = g_object_new (SM_TYPE_EDITOR, NULL);

  editor->start = editor->job.start = start;
  editor->recipe = sm_recipe_copy (start->recipe);
  for (gsize i = 0; i < G_N_ELEMENTS (open_keys); i++)
    editor->is_open[i] = ! start->base && ! sm_json_member (start->recipe, open_keys[i]);

  g_set_object (&editor->source, start->source);
  editor->is_confirmed = TRUE;
  editor->is_drawn = needs_drawings (editor);
  if (sm_recipe_check (editor->recipe, &editor->error) && ! editor->is_drawn)
    sm_recipe_fill (editor->recipe);

  editor->stale = has_input (editor);
  begin_job (editor);

  return editor;
}

void
sm_editor_watch (SmEditor *editor, gpointer widget, GCallback show, gpointer data)
{
  GClosure *closure = g_cclosure_new_swap (show, data, NULL);

  g_signal_connect_closure (editor, "changed", closure, FALSE);
  g_signal_connect_data (widget, "destroy", G_CALLBACK (g_closure_invalidate),
                         g_closure_ref (closure), (GClosureNotify) (GCallback) g_closure_unref,
                         G_CONNECT_SWAPPED);
  ((void (*) (gpointer, SmEditor *)) show) (data, editor);
}

const SmCharacterStart *
sm_editor_get_start (SmEditor *editor)
{
  return editor->start;
}

gboolean
sm_editor_is_drawn (SmEditor *editor)
{
  return editor->is_drawn;
}

gboolean
sm_editor_awaits_folder (SmEditor *editor)
{
  return editor->source && ! editor->is_confirmed &&
         g_file_query_file_type (editor->source, G_FILE_QUERY_INFO_NONE, NULL) ==
             G_FILE_TYPE_DIRECTORY;
}

gboolean
sm_editor_confirm_folder (SmEditor *editor)
{
  if (! sm_editor_awaits_folder (editor))
    return FALSE;

  editor->is_confirmed = TRUE;
  note_edit (editor);

  return TRUE;
}

JsonObject *
sm_editor_get_recipe (SmEditor *editor)
{
  return editor->recipe;
}

const SmOutcome *
sm_editor_get_outcome (SmEditor *editor)
{
  return &editor->outcome;
}

gboolean
sm_editor_is_busy (SmEditor *editor)
{
  return editor->stale || sm_worker_is_busy (&editor->worker);
}

const GError *
sm_editor_get_error (SmEditor *editor)
{
  return editor->error;
}

const SmReport *
sm_editor_get_report (SmEditor *editor)
{
  return editor->report;
}

const SmReport *
sm_editor_get_cautions (SmEditor *editor)
{
  return editor->cautions;
}

void
sm_editor_patch (SmEditor *editor, JsonObject *patch)
{
  for (gsize i = 0; i < G_N_ELEMENTS (open_keys); i++)
    if (sm_json_member (patch, open_keys[i]))
      editor->is_open[i] =
          ! editor->start->base && json_object_get_null_member (patch, open_keys[i]);

  apply_patch (editor, patch);
  g_ptr_array_add (editor->patches, patch);
  note_edit (editor);
}

void
sm_editor_try (SmEditor *editor, JsonObject *patch)
{
  if (! editor->fallback)
    editor->fallback = json_object_ref (editor->recipe);
  sm_editor_patch (editor, patch);
}

void
sm_editor_set (SmEditor *editor, const gchar *section, const gchar *key, JsonNode *value)
{
  g_autoptr (JsonObject) patch = json_object_new ();
  const gchar           *name = section ? sm_editor_get_selected_name (editor, section) : NULL;
  JsonObject *owner = name ? sm_json_add_object (sm_json_add_object (patch, section), name) : patch;

  json_object_set_member (owner, key, value ? value : json_node_new (JSON_NODE_NULL));
  if (name || ! section)
    sm_editor_patch (editor, g_steal_pointer (&patch));
}

void
sm_editor_set_listed (SmEditor *editor, const gchar *key, const gchar *name, gboolean listed)
{
  g_auto (GStrv)        old = sm_recipe_get_names (editor->recipe, key);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  JsonObject           *patch;

  if (sm_recipe_lists (editor->recipe, key, name) == listed)
    return;

  for (gint i = 0; old[i]; i++)
    if (! g_str_equal (old[i], name))
      g_ptr_array_add (names, old[i]);
  if (listed)
    g_ptr_array_add (names, (gpointer) name);

  patch = json_object_new ();
  sm_recipe_set_names (patch, key, names);
  sm_editor_patch (editor, patch);
}

void
sm_editor_reload (SmEditor *editor, const gchar *name, GFile *file)
{
  g_autoptr (GHashTable) old = g_steal_pointer (&editor->reloads);
  GHashTableIter         each;
  gpointer               old_name, old_file;

  /* A job may be reading the old table. */
  editor->reloads = new_reloads ();
  g_hash_table_iter_init (&each, old);
  while (g_hash_table_iter_next (&each, &old_name, &old_file))
    g_hash_table_insert (editor->reloads, g_strdup (old_name), g_object_ref (old_file));

  g_hash_table_insert (editor->reloads, g_strdup (name), g_object_ref (file));
  note_edit (editor);
}

GPtrArray *
sm_editor_list (SmEditor *editor, const gchar *section)
{
  JsonObject *members = sm_json_object (editor->recipe, section);
  JsonArray  *order =
      g_str_equal (section, "clips") ? sm_json_array (editor->recipe, "order") : NULL;
  g_autoptr (GPtrArray) all = sm_recipe_list_members (members);
  GPtrArray            *names = g_ptr_array_new ();

  for (guint i = 0, count = sm_json_length (order); i < count + all->len; i++)
    {
      const gchar *name = i < count ? sm_json_string_at (order, i) : all->pdata[i - count];

      if (sm_json_object (members, name) &&
          ! g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, (gpointer) name);
    }

  return names;
}

void
sm_editor_select (SmEditor *editor, const gchar *section, const gchar *name)
{
  g_hash_table_insert (editor->selected, g_strdup (section), g_strdup (name));
  announce (editor);
}

const gchar *
sm_editor_get_selected_name (SmEditor *editor, const gchar *section)
{
  const gchar          *name = g_hash_table_lookup (editor->selected, section);
  g_autoptr (GPtrArray) names = NULL;

  if (name && sm_json_object (sm_json_object (editor->recipe, section), name))
    return name;

  names = sm_editor_list (editor, section);

  return names->len > 0 ? names->pdata[0] : NULL;
}

const SmClip *
sm_editor_get_clip (SmEditor *editor)
{
  const gchar     *name = sm_editor_get_selected_name (editor, "clips");
  const GPtrArray *clips = editor->outcome.maker ? editor->outcome.maker->record->clips : NULL;

  for (guint i = 0; clips && i < clips->len; i++)
    if (g_strcmp0 (((const SmClip *) clips->pdata[i])->name, name) == 0)
      return clips->pdata[i];

  return NULL;
}

JsonObject *
sm_editor_get_selected (SmEditor *editor, const gchar *section)
{
  const gchar *name = sm_editor_get_selected_name (editor, section);

  return name ? sm_json_object (sm_json_object (editor->recipe, section), name) : NULL;
}

void
sm_editor_set_preview_mode (SmEditor *editor, SmPreviewMode mode)
{
  editor->preview_mode = mode;
  announce (editor);
}

SmPreviewMode
sm_editor_get_preview_mode (SmEditor *editor)
{
  return editor->preview_mode;
}
