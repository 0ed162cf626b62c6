/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An editor holds the recipe of the Character dialog. After each edit it makes the character anew,
 * on a thread. Widgets never talk to each other: they tell the editor, and show what it has when
 * that has changed.
 *
 * Properties:
 *   source  the GFile that takes the place of the stored source, or NULL
 *
 * Signals:
 *   changed (editor)  the recipe, the selection or the outcome has changed. It comes when idle.
 *   refused (editor, const gchar *reason)  a patch that was tried has been taken back
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/drawn/flipbook.h"
#include "core/stage/stage.h"

typedef struct
{
  const SmBlueprint *base;      /* of the character that is changed; NULL for a new one */
  const SmTouchUps  *touch_ups; /* on its sheet, or NULL */
  SmRaster   *skin;   /* the one that it shows, in 8-bit sRGB; NULL for the model's own colors */
  GHashTable *places; /* from a stored file's name to the GFile that it came from; or NULL */
  GFile      *source; /* given by the caller, or NULL */
  JsonObject *recipe; /* whole, as sm_recipe_apply() gives it */

  GimpDrawable *sheet; /* the drawings of a new character while it has no source; or NULL */

  /* Reads the @source, or the @sheet if that is NULL. It is called on the main thread. */
  SmDrawings *(*read_drawings) (GFile        *source,
                                GimpDrawable *sheet,
                                JsonObject   *recipe,
                                SmReport     *report,
                                GError      **error);
} SmCharacterStart;

/* What a recipe gives. */
typedef struct
{
  SmMaker    *maker;
  SmStage    *stage;     /* the maker, if it has a model; else NULL */
  SmFlipbook *flipbook;  /* the maker, if it has drawings; else NULL */
  SmRaster   *skin;      /* in the maker's layout */
  SmTouchUps *touch_ups; /* on the maker's sheet; or NULL */
} SmOutcome;

/* What the preview is used for. */
typedef enum
{
  SM_PREVIEW_PLAIN,
  SM_PREVIEW_GAME,    /* it shows sockets, boxes and events too */
  SM_PREVIEW_PICKING, /* and a click on it places the selected socket */
  SM_PREVIEW_SKIN,    /* it shows the skin, on which a drag gives the selected box its region */
} SmPreviewMode;

/* Adds references to all that @from has. */
void sm_outcome_copy (SmOutcome *outcome, const SmOutcome *from);
void sm_outcome_clear (SmOutcome *outcome);

#define SM_TYPE_EDITOR (sm_editor_get_type ())
G_DECLARE_FINAL_TYPE (SmEditor, sm_editor, SM, EDITOR, GObject)

/* @start must outlive it. */
SmEditor *sm_editor_new (const SmCharacterStart *start);

/* Calls @show with @data and the editor now, and after each change until @widget is destroyed. */
void sm_editor_watch (SmEditor *editor, gpointer widget, GCallback show, gpointer data);

const SmCharacterStart *sm_editor_get_start (SmEditor *editor);

/* Which kind of source it works on. For a new character this follows the source that is chosen. */
gboolean sm_editor_is_drawn (SmEditor *editor);

/* A path that is being typed passes through folders that may be huge, so a folder is not read until
 * it has been confirmed. sm_editor_confirm_folder() returns whether a folder was waiting. */
gboolean sm_editor_awaits_folder (SmEditor *editor);
gboolean sm_editor_confirm_folder (SmEditor *editor);

/* Returns the recipe with every edit so far. What it leaves open is filled in once its stage is
 * made. It is valid until the next edit or the next turn of the main loop. */
JsonObject *sm_editor_get_recipe (SmEditor *editor);

/* Returns the outcome of the last recipe that worked. Its maker is NULL if no recipe has worked
 * yet. */
const SmOutcome *sm_editor_get_outcome (SmEditor *editor);

/* While it is busy, the outcome, the report and the error are those of an earlier recipe. */
gboolean      sm_editor_is_busy (SmEditor *editor);
const GError *sm_editor_get_error (SmEditor *editor);

/* The report has what was found while making the stage. The cautions say what the user would lose
 * by accepting it. */
const SmReport *sm_editor_get_report (SmEditor *editor);
const SmReport *sm_editor_get_cautions (SmEditor *editor);

/* Applies a merge @patch to the recipe. Takes ownership of @patch. */
void sm_editor_patch (SmEditor *editor, JsonObject *patch);

/* The same for a patch that adds files. If the recipe then fails, the patch is undone. */
void sm_editor_try (SmEditor *editor, JsonObject *patch);

/* Sets @key to @value, and takes ownership of @value. NULL removes the key. The key belongs to the
 * selected member of a @section, such as "clips", or to the recipe itself if @section is NULL. */
void sm_editor_set (SmEditor *editor, const gchar *section, const gchar *key, JsonNode *value);

/* Puts @name at the end of the list at @key, or takes it out. */
void sm_editor_set_listed (SmEditor *editor, const gchar *key, const gchar *name, gboolean listed);

/* Reads the stored file of this @name from @file again. */
void sm_editor_reload (SmEditor *editor, const gchar *name, GFile *file);

/* A @section that has members has a selected one. Without any, both getters return NULL. */
void         sm_editor_select (SmEditor *editor, const gchar *section, const gchar *name);
const gchar *sm_editor_get_selected_name (SmEditor *editor, const gchar *section);
JsonObject  *sm_editor_get_selected (SmEditor *editor, const gchar *section);

/* Returns the selected clip from the outcome's record, or NULL if the clip is so new that the
 * outcome lacks it. */
const SmClip *sm_editor_get_clip (SmEditor *editor);

/* The names of the members of a @section, as they are listed. They last as long as the recipe. */
GPtrArray *sm_editor_list (SmEditor *editor, const gchar *section);

void          sm_editor_set_preview_mode (SmEditor *editor, SmPreviewMode mode);
SmPreviewMode sm_editor_get_preview_mode (SmEditor *editor);
