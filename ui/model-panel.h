/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The half of a dialog that shows what OK will render: the model moving in its own skin, the size
 * of the map, and what stands in the way. It also turns OK on and off. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"
#include "ui/dialog.h"
#include "ui/model-view.h"

typedef struct _SmModelPanel SmModelPanel;

/* If it @blends, vertices move between frames too. Free it before @dialog. */
SmModelPanel *sm_model_panel_new (SmDialog *dialog, gboolean blends);
void          sm_model_panel_free (SmModelPanel *panel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmModelPanel, sm_model_panel_free)

GtkWidget   *sm_model_panel_get_widget (const SmModelPanel *panel);
SmModelView *sm_model_panel_get_view (const SmModelPanel *panel);
SmTransport *sm_model_panel_get_transport (const SmModelPanel *panel);

/* Plays one @clip of @subject. That is copied, but what it points to must last until the next call
 * of this or of sm_model_panel_clear(), or until the panel is freed. Adds what is wrong with the
 * model's textures to @report. */
gboolean sm_model_panel_play (SmModelPanel           *panel,
                              const SmSubject        *subject,
                              gint                    clip,
                              const SmRenderSettings *settings,
                              SmReport               *report,
                              GError                **error);

/* Tells what rendering @subject will make, or why it cannot. */
void sm_model_panel_describe (SmModelPanel           *panel,
                              const SmSubject        *subject,
                              const SmRenderSettings *settings,
                              const SmReport         *report);

/* Lets go of the subject, and shows @error, or that a file is @loading, or else @prompt. */
void sm_model_panel_clear (SmModelPanel *panel,
                           const GError *error,
                           gboolean      loading,
                           const gchar  *prompt);
