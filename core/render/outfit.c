/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/outfit.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define FIELD(name) G_STRUCT_OFFSET (SmOutfitOptions, name)

const SmOption sm_outfit_options[] = {
  { "parts", N_ ("Parts"), N_ ("The parts of the model that are drawn. If none is named, all are"),
    SM_OPTION_STRINGS, FIELD (parts) },
  { "gear", N_ ("Gear"),
    N_ ("Parts of the model that each get a layer of their own, to put on and take off"),
    SM_OPTION_STRINGS, FIELD (gear) },
  { "gear-off", N_ ("Gear taken off"), N_ ("Gear whose layers start hidden"), SM_OPTION_STRINGS,
    FIELD (gear_off) },
  { NULL },
};

GPtrArray *
sm_model_list_mesh_nodes (const SmModel *model)
{
  GPtrArray *names = g_ptr_array_new ();

  for (gint i = 0; i < model->n_parts; i++)
    if (i == 0 || model->parts[i].node != model->parts[i - 1].node)
      g_ptr_array_add (names, model->parts[i].name);

  return names;
}

/* Empty names count for nothing, since a script's empty list may arrive as one. */
static GHashTable *
gather_names (const SmModel *model, GStrv names, GError **error)
{
  g_autoptr (GPtrArray)  nodes = sm_model_list_mesh_nodes (model);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) gathered = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (known, nodes->pdata[i]);

  for (; names && *names; names++)
    if (g_hash_table_contains (known, *names))
      {
        g_hash_table_add (gathered, *names);
      }
    else if (**names)
      {
        g_autofree gchar *listed = sm_join_names (nodes);

        sm_fail (error, SM_ERROR_INPUT, _ ("“%s” has no part named “%s”. Its parts are: %s"),
                 model->name, *names, listed);
        return NULL;
      }

  return g_steal_pointer (&gathered);
}

static SmOutfit *
allocate (const SmModel *model)
{
  SmOutfit *outfit = g_new0 (SmOutfit, 1);

  outfit->pieces = g_new (gint, model->n_parts);
  outfit->n_pieces = 1;

  return outfit;
}

SmOutfit *
sm_outfit_new (const SmModel *model, const SmOutfitOptions *options, GError **error)
{
  g_autoptr (GHashTable) parts = gather_names (model, options->parts, error);
  g_autoptr (GHashTable) gear = parts ? gather_names (model, options->gear, error) : NULL;
  g_autoptr (GHashTable) off = gear ? gather_names (model, options->gear_off, error) : NULL;
  SmOutfit              *outfit;

  if (! off)
    return NULL;
  if (g_hash_table_size (gear) > SM_MAX_GEAR)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("A character can have at most %d pieces of gear. Make fewer parts gear."),
               SM_MAX_GEAR);
      return NULL;
    }

  outfit = allocate (model);
  for (gint i = 0; i < model->n_parts; i++)
    {
      const gchar *name = model->parts[i].name;

      if (g_hash_table_contains (gear, name))
        {
          if (g_strcmp0 (name, outfit->names[outfit->n_pieces - 1]) != 0)
            outfit->names[outfit->n_pieces++] = name;
          outfit->pieces[i] = outfit->n_pieces - 1;
          outfit->hidden[outfit->pieces[i]] = g_hash_table_contains (off, name);
        }
      else
        {
          gboolean drawn = g_hash_table_size (parts) == 0 || g_hash_table_contains (parts, name);

          outfit->pieces[i] = drawn ? SM_PIECE_BODY : SM_PIECE_OFF;
        }
    }

  return outfit;
}

void
sm_outfit_free (SmOutfit *outfit)
{
  g_free (outfit->pieces);
  g_free (outfit);
}

SmOutfit *
sm_outfit_merge (const SmOutfit *outfit, const SmModel *model)
{
  SmOutfit *merged = allocate (model);

  for (gint i = 0; i < model->n_parts; i++)
    {
      gint piece = sm_outfit_get_piece (outfit, i);

      merged->pieces[i] =
          piece == SM_PIECE_OFF || (outfit && outfit->hidden[piece]) ? SM_PIECE_OFF : SM_PIECE_BODY;
    }

  return merged;
}
