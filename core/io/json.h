/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JSON that comes from outside. Every reader takes NULL, and treats a value of the wrong type as
 * missing, so that a chain of them needs one check at its end. What they return is borrowed. */

#pragma once

#include <json-glib/json-glib.h>

/* The object that @text holds; the caller owns it. The error begins with @name, and gives the
 * line and column of a mistake in syntax. */
JsonObject *sm_json_parse (const gchar *text, gsize size, const gchar *name, GError **error);

/* A node of the wrong type gives NULL or NaN, which fails every test of range. */
JsonObject *sm_json_as_object (JsonNode *node);
gdouble     sm_json_as_number (JsonNode *node);

/* Members of an object. */
JsonNode    *sm_json_member (JsonObject *object, const gchar *name);
JsonObject  *sm_json_object (JsonObject *object, const gchar *name);
JsonArray   *sm_json_array (JsonObject *object, const gchar *name);
const gchar *sm_json_string (JsonObject *object, const gchar *name); /* "" if missing */
gboolean     sm_json_boolean (JsonObject *object, const gchar *name, gboolean fallback);
gdouble      sm_json_number (JsonObject *object, const gchar *name, gdouble fallback);

/* @fallback unless the member is a whole number, written 2 or 2.0. Beyond 32 bits it saturates:
 * that is past every limit, and keeps the product of two from overflowing. */
gint64 sm_json_int (JsonObject *object, const gchar *name, gint64 fallback);

/* Elements of an array. An @index out of range is missing. */
guint        sm_json_length (JsonArray *array);
JsonNode    *sm_json_element (JsonArray *array, gint64 index);
JsonObject  *sm_json_object_at (JsonArray *array, gint64 index);
const gchar *sm_json_string_at (JsonArray *array, gint64 index);
gint64       sm_json_int_at (JsonArray *array, gint64 index, gint64 fallback);

/* FALSE, with @numbers untouched, unless @array is exactly @count finite numbers. */
gboolean sm_json_read_numbers (JsonArray *array, guint count, gdouble *numbers);

/* For writing. These add a member and return it; its parent owns it. */
JsonObject *sm_json_add_object (JsonObject *parent, const gchar *name);
JsonArray  *sm_json_add_array (JsonObject *parent, const gchar *name);
JsonObject *sm_json_append_object (JsonArray *parent);

/* The object that is there already, or else a new one. */
JsonObject *sm_json_ensure_object (JsonObject *parent, const gchar *name);

/* A whole number is written without a fraction, which typed readers may insist on. */
void sm_json_set_number (JsonObject *object, const gchar *name, gdouble number);
void
sm_json_set_numbers (JsonObject *object, const gchar *name, const gdouble *numbers, guint count);

gchar *sm_json_to_string (JsonObject *object, gboolean pretty);
