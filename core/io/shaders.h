/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes shaders for game engines from the templates in shaders/.
 *
 * In a template, @KEY@ stands for a value (@AT@ for the sign itself), "@include FILE" for another
 * template, and a line that starts with "@word " is kept only for a variant or the engine of that
 * name. */

#pragma once

#include "core/io/output-set.h"

typedef enum
{
  SM_ENGINE_ALL,
  SM_ENGINE_UNITY,
  SM_ENGINE_GODOT,
  SM_ENGINE_GLSL,
  SM_ENGINE_WEB,
  SM_ENGINE_STRIPS, /* which "all" leaves out */
  SM_ENGINE_NONE,
} SmEngine;

typedef struct _SmShaders SmShaders;

/* @kind is "map" or "vat", and @variants are words with spaces between, or NULL. Sets NAME to
 * @name, and IDENTIFIER to a form of it that is safe in code. */
SmShaders *sm_shaders_new (const gchar *kind, const gchar *variants, const gchar *name);
void       sm_shaders_free (SmShaders *shaders);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmShaders, sm_shaders_free)

void sm_shaders_set (SmShaders *shaders, const gchar *key, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Sets @key to the @numbers, written as floating-point literals with commas between them, whatever
 * the locale. */
void
sm_shaders_set_numbers (SmShaders *shaders, const gchar *key, const gdouble *numbers, gint count);

/* Adds the endings of the files of @engine's shaders, as strings that the array must free. */
void sm_shaders_list_endings (const gchar *kind, SmEngine engine, GPtrArray *endings);

/* Writes the engine's shaders and the note NAME_KIND.txt. */
gboolean
sm_shaders_write (const SmShaders *shaders, SmEngine engine, SmOutputSet *set, GError **error);

/* Fills in one @template that is not for any particular engine. */
gchar *sm_shaders_fill (const SmShaders *shaders, const gchar *template);

/* Expands a @template that has no values to fill in, keeping the lines for @variants. */
gchar *sm_shaders_expand (const gchar *template, const gchar *variants);

/* The user's @text as the start of a file name that is safe on every system. */
gchar *sm_engine_name (const gchar *text);
