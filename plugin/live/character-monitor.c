/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/character-monitor.h"

#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/live/layer-monitor.h"

/* Between looks. Each ends in a flush, at which GIMP updates its menus. */
#define WAIT (G_TIME_SPAN_SECOND / 4)

struct SmCharacterMonitor
{
  GimpDrawable *group;
  GimpImage    *image;
  gchar        *name;

  SmCharacterImage *home; /* NULL if it could not be opened */
  SmMaker          *maker;
  gchar            *blueprint; /* the text that was last seen, or NULL */
  SmLayerMonitor   *rows;
  gint64            due;
};

SmCharacterMonitor *
sm_character_monitor_new (GimpDrawable *group)
{
  SmCharacterMonitor *self = g_new (SmCharacterMonitor, 1);

  *self = (SmCharacterMonitor) { group, gimp_item_get_image (GIMP_ITEM (group)),
                                 gimp_item_get_name (GIMP_ITEM (group)) };

  return self;
}

void
sm_character_monitor_free (SmCharacterMonitor *self)
{
  g_clear_pointer (&self->rows, sm_layer_monitor_free);
  g_clear_pointer (&self->home, sm_character_image_free);
  g_clear_pointer (&self->maker, sm_maker_unref);
  g_free (self->blueprint);
  g_free (self->name);
  g_free (self);
}

GimpDrawable *
sm_character_monitor_get_group (const SmCharacterMonitor *self)
{
  return self->group;
}

static gchar *
peek (const SmCharacterMonitor *self)
{
  return sm_drawable_exists (self->group) ? sm_character_peek_blueprint (self->group) : NULL;
}

SmCharacter *
sm_character_monitor_open (SmCharacterMonitor *self, SmReport *report, GError **error)
{
  g_autofree gchar *old = g_steal_pointer (&self->blueprint);

  self->blueprint = peek (self);
  g_clear_pointer (&self->rows, sm_layer_monitor_free);
  g_clear_pointer (&self->home, sm_character_image_free);

  /* The body under a character's outfits may have been painted. */
  if (g_strcmp0 (old, self->blueprint) != 0 || (self->maker && self->maker->blueprint->body))
    g_clear_pointer (&self->maker, sm_maker_unref);
  if (! sm_drawable_exists (self->group))
    {
      sm_fail_as_gone (self->image, self->name, error);
      return NULL;
    }

  self->home = sm_character_image_open (self->group, report, error);
  if (self->home && self->maker)
    self->home->maker = sm_maker_ref (self->maker);
  if (! self->home || ! sm_character_image_wake (self->home, NULL, error))
    return NULL;

  if (! self->maker)
    self->maker = sm_maker_ref (self->home->maker);

  return self->maker->new_character (self->maker, FALSE);
}

gboolean
sm_character_monitor_focus (SmCharacterMonitor *self,
                            SmCharacter        *character,
                            const SmRect       *area,
                            SmReport           *report,
                            GError            **error)
{
  gint    factor = character->record->sheet.supersample;
  gint    top = area->y / factor, count = area->height / factor;
  SmRect  bounds = sm_drawable_bounds (self->group);
  gdouble first = self->home->sheet.y + top - bounds.y, height = MAX (bounds.height, 1);

  self->rows = sm_layer_monitor_new_for_pass (self->group, CLAMP (first / height, 0, 1),
                                              CLAMP ((first + count) / height, 0, 1));
  character->touch_ups = sm_character_image_gather (self->home, top, count, report, error);

  return character->touch_ups != NULL;
}

/* A character that could not be opened waits for any change that may mend it. */
static gboolean
is_mended (const SmCharacterMonitor *self)
{
  g_autoptr (SmCharacterImage) home = ! self->home && sm_drawable_exists (self->group)
                                          ? sm_character_image_open (self->group, NULL, NULL)
                                          : NULL;

  return home != NULL;
}

gboolean
sm_character_monitor_poll (SmCharacterMonitor *self)
{
  g_autofree gchar *blueprint = NULL;
  gboolean          changed;

  if (g_get_monotonic_time () < self->due)
    return FALSE;

  self->due = g_get_monotonic_time () + WAIT;
  blueprint = peek (self);
  changed = g_strcmp0 (blueprint, self->blueprint) != 0 || is_mended (self) ||
            (self->rows && sm_layer_monitor_look_at_pass (self->rows));
  sm_canvases_catch_up ();

  return changed;
}
