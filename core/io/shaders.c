/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/shaders.h"

#include "core/io/templates.h"

/* Leaves room for the longest ending within the 255 bytes that file systems allow. */
#define MAX_NAME_BYTES 200

struct _SmShaders
{
  const gchar *kind;
  GStrv        variants;
  GHashTable  *values;
};

typedef struct
{
  SmEngine     engine;
  const gchar *name; /* in the file's name and in conditions; NULL for none */
  const gchar *extension;
  const gchar *only_for; /* a kind, or NULL */
} Target;

static const Target targets[] = {
  { SM_ENGINE_UNITY, "unity", "shader" },
  { SM_ENGINE_GODOT, "godot3", "gdshader" },
  { SM_ENGINE_GODOT, "godot4", "gdshader" },
  { SM_ENGINE_GLSL, NULL, "vert" },
  { SM_ENGINE_GLSL, NULL, "frag" },
  { SM_ENGINE_WEB, "web", "js", "map" },
  { SM_ENGINE_ALL, NULL, "txt" },
};

typedef struct
{
  const SmShaders *shaders;
  const Target    *target;
  const GRegex    *directive;
} Expansion;

SmShaders *
sm_shaders_new (const gchar *kind, const gchar *variants, const gchar *name)
{
  SmShaders          *shaders = g_new (SmShaders, 1);
  g_autoptr (GString) identifier = g_string_new (NULL);

  *shaders =
      (SmShaders) { .kind = kind,
                    .variants = g_strsplit (variants ? variants : "", " ", -1),
                    .values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  for (const gchar *p = name; *p; p = g_utf8_next_char (p))
    g_string_append_unichar (identifier,
                             g_unichar_isalnum (g_utf8_get_char (p)) ? g_utf8_get_char (p) : '_');

  sm_shaders_set (shaders, "AT", "@");
  sm_shaders_set (shaders, "NAME", "%s", name);
  sm_shaders_set (shaders, "IDENTIFIER", "%s", identifier->str);

  return shaders;
}

void
sm_shaders_free (SmShaders *shaders)
{
  g_strfreev (shaders->variants);
  g_hash_table_unref (shaders->values);
  g_free (shaders);
}

void
sm_shaders_set (SmShaders *shaders, const gchar *key, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_hash_table_insert (shaders->values, g_strdup (key), g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
sm_shaders_set_numbers (SmShaders *shaders, const gchar *key, const gdouble *numbers, gint count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gint i = 0; i < count; i++)
    {
      gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

      /* Unity's properties take no exponents, and Godot's floats need their point. */
      g_string_append_printf (text, "%s%s", i ? ", " : "",
                              g_ascii_formatd (digits, sizeof digits, "%.10f", numbers[i]));
      while (g_str_has_suffix (text->str, "0") && ! g_str_has_suffix (text->str, ".0"))
        g_string_truncate (text, text->len - 1);
    }

  sm_shaders_set (shaders, key, "%s", text->str);
}

static gchar *expand (const Expansion *expansion, const gchar *text);

static gchar *
expand_file (const Expansion *expansion, const gchar *name)
{
  g_autofree gchar  *path = g_strconcat ("/org/skinmap/shaders/", name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (sm_templates_get_resource (), path,
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return expand (expansion, g_bytes_get_data (bytes, NULL));
}

/* Values are not expanded again, so the user's text stays text. */
static gboolean
replace (const GMatchInfo *match, GString *result, gpointer data)
{
  const Expansion  *expansion = data;
  g_autofree gchar *word = g_match_info_fetch (match, 1);
  g_autofree gchar *rest = g_match_info_fetch (match, 2);
  g_autofree gchar *key = g_match_info_fetch (match, 3);
  g_autofree gchar *text = NULL;

  if (! *word)
    text = g_strdup (g_hash_table_lookup (expansion->shaders->values, key));
  else if (g_str_equal (word, "include"))
    text = expand_file (expansion, g_strchomp (rest));
  else if (g_strv_contains ((const gchar *const *) expansion->shaders->variants, word) ||
           g_strcmp0 (word, expansion->target->name) == 0)
    text = expand (expansion, rest);
  else
    return FALSE;

  g_assert (text);
  g_string_append (result, text);

  return FALSE;
}

static gchar *
expand (const Expansion *expansion, const gchar *text)
{
  return g_regex_replace_eval (expansion->directive, text, -1, 0, 0, replace, (gpointer) expansion,
                               NULL);
}

static gchar *
expand_for (const SmShaders *shaders, const Target *target, const gchar *template)
{
  g_autoptr (GRegex) directive =
      g_regex_new ("^@([a-z0-9]+) ?(.*\\R)|@([A-Z_]+)@", G_REGEX_MULTILINE, 0, NULL);

  return expand_file (&(Expansion) { .shaders = shaders, .target = target, .directive = directive },
                      template);
}

gchar *
sm_shaders_fill (const SmShaders *shaders, const gchar *template)
{
  return expand_for (shaders, &(Target) { 0 }, template);
}

gchar *
sm_shaders_expand (const gchar *template, const gchar *variants)
{
  g_autoptr (SmShaders) shaders = sm_shaders_new ("", variants, "");

  return sm_shaders_fill (shaders, template);
}

static gboolean
serves (const Target *target, const gchar *kind, SmEngine engine)
{
  return (engine == SM_ENGINE_ALL || target->engine == SM_ENGINE_ALL || target->engine == engine) &&
         (! target->only_for || g_str_equal (target->only_for, kind));
}

static gchar *
ending_of (const gchar *kind, const Target *target)
{
  return g_strdup_printf ("_%s%s%s.%s", kind, target->name ? "_" : "",
                          target->name ? target->name : "", target->extension);
}

void
sm_shaders_list_endings (const gchar *kind, SmEngine engine, GPtrArray *endings)
{
  for (const Target *target = targets; target < targets + G_N_ELEMENTS (targets); target++)
    if (serves (target, kind, engine))
      g_ptr_array_add (endings, ending_of (kind, target));
}

gboolean
sm_shaders_write (const SmShaders *shaders, SmEngine engine, SmOutputSet *set, GError **error)
{
  for (const Target *target = targets; target < targets + G_N_ELEMENTS (targets); target++)
    if (serves (target, shaders->kind, engine))
      {
        g_autofree gchar *template = g_strconcat (shaders->kind, ".", target->extension, NULL);
        g_autofree gchar *text = expand_for (shaders, target, template);
        g_autofree gchar *ending = ending_of (shaders->kind, target);

        if (! sm_output_set_write (set, ending, text, strlen (text), error))
          return FALSE;
      }

  return TRUE;
}

gchar *
sm_engine_name (const gchar *text)
{
  gchar       *name = g_strndup (text, MAX_NAME_BYTES);
  const gchar *end;

  g_utf8_validate (name, -1, &end);
  name[end - name] = '\0';

  for (gchar *p = name; *p; p++)
    if (g_ascii_iscntrl (*p) || strchr ("/\\:*?\"<>|", *p) || (p == name && *p == '.'))
      *p = '_';

  return name;
}
