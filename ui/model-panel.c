/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-panel.h"

#include <glib/gi18n-lib.h>

#include "core/render/layout.h"
#include "ui/model-skin.h"

#define SPACING 6

struct _SmModelPanel
{
  SmDialog    *dialog;
  GtkWidget   *column;
  SmModelView *view;

  /* Decoding textures is slow, so the skin stays while these two do. */
  SmModel    *model;
  SmMaterials materials;
  SmRaster   *skin;
  SmReport   *skin_report;
};

SmModelPanel *
sm_model_panel_new (SmDialog *dialog, gboolean blends)
{
  SmModelPanel *panel = g_new (SmModelPanel, 1);

  *panel = (SmModelPanel) {
    .dialog = dialog,
    .column = gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING),
    .view = SM_MODEL_VIEW (sm_model_view_new (G_OBJECT (dialog->config), blends)),
  };
  sm_transport_set_playing (sm_model_panel_get_transport (panel), TRUE);
  gtk_container_add (GTK_CONTAINER (panel->column), GTK_WIDGET (panel->view));
  gtk_container_add (GTK_CONTAINER (panel->column), sm_dialog_status (dialog));

  return panel;
}

static void
forget_skin (SmModelPanel *panel)
{
  g_clear_pointer (&panel->model, sm_model_unref);
  g_clear_pointer (&panel->skin, sm_raster_unref);
  g_clear_pointer (&panel->skin_report, sm_report_free);
}

void
sm_model_panel_free (SmModelPanel *panel)
{
  sm_model_view_show_message (panel->view, "");
  forget_skin (panel);
  g_free (panel);
}

GtkWidget *
sm_model_panel_get_widget (const SmModelPanel *panel)
{
  return panel->column;
}

SmModelView *
sm_model_panel_get_view (const SmModelPanel *panel)
{
  return panel->view;
}

SmTransport *
sm_model_panel_get_transport (const SmModelPanel *panel)
{
  return sm_model_view_get_transport (panel->view);
}

static gboolean
prepare_skin (SmModelPanel *panel, const SmModel *model, SmMaterials materials, GError **error)
{
  if (panel->skin && panel->model == model && panel->materials == materials)
    return TRUE;

  forget_skin (panel);
  panel->model = sm_model_ref ((SmModel *) model);
  panel->materials = materials;
  panel->skin_report = sm_report_new ();
  panel->skin = sm_model_skin_new (model, materials, panel->skin_report, error);

  return panel->skin != NULL;
}

static gboolean
has_texture (const SmModel *model)
{
  for (gint i = 0; i < model->n_materials; i++)
    if (model->colors || sm_material_has_texture (&model->materials[i]))
      return TRUE;

  return FALSE;
}

gboolean
sm_model_panel_play (SmModelPanel           *panel,
                     const SmSubject        *subject,
                     gint                    clip,
                     const SmRenderSettings *settings,
                     SmReport               *report,
                     GError                **error)
{
  const SmModel   *model = subject->frames.model;
  SmRenderSettings shown = *settings;

  if (! prepare_skin (panel, model, settings->materials, error))
    return FALSE;

  sm_report_merge (report, panel->skin_report, NULL);

  /* Flat colors alone would show no shape. */
  shown.shading |= ! has_texture (model) && settings->style == SM_RENDER_STYLE_PLAIN;
  sm_model_view_show (panel->view, subject, clip, &shown, panel->skin);

  return TRUE;
}

static gchar *
describe_size (const SmSubject *subject, const SmSheet *sheet)
{
  const SmFrames *frames = &subject->frames;

  if (subject->n_clips > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%d clip, %d frames in all. The map will be %d × %d.",
                     "%d clips, %d frames in all. The map will be %d × %d.", subject->n_clips),
        subject->n_clips, frames->count, sheet->width, sheet->height);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d frame at %g a second. The map will be %d × %d.",
                   "%d frames at %g a second. The map will be %d × %d.", frames->count),
      frames->count, frames->fps, sheet->width, sheet->height);
}

void
sm_model_panel_describe (SmModelPanel           *panel,
                         const SmSubject        *subject,
                         const SmRenderSettings *settings,
                         const SmReport         *report)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRecord) layout = sm_render_lay_out (subject, settings, &error);
  g_autofree gchar    *size = layout ? describe_size (subject, &layout->sheet) : NULL;

  if (layout)
    sm_dialog_show_report (panel->dialog, size, report);
  else
    sm_dialog_show_error (panel->dialog, error);
}

void
sm_model_panel_clear (SmModelPanel *panel,
                      const GError *error,
                      gboolean      loading,
                      const gchar  *prompt)
{
  sm_model_view_show_message (panel->view, error     ? error->message
                                           : loading ? _ ("Loading…")
                                                     : prompt);

  /* OK need not wait: the run then loads the file itself. */
  sm_dialog_show_hint (panel->dialog, "", loading);
}
