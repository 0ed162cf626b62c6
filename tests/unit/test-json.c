/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "core/io/json.h"

static JsonObject *
parse (const gchar *text, GError **error)
{
  return sm_json_parse (text, strlen (text), "a.json", error);
}

static void
test_wrong_types_are_missing (void)
{
  g_autoptr (JsonObject) root =
      parse ("\xef\xbb\xbf{\"null\": null, \"text\": \"7\", \"half\": 0.5,"
             " \"two\": 2.0, \"huge\": 1e30, \"list\": [1, 2.5, true]}",
             NULL);
  gdouble numbers[3] = { 9 };

  g_assert_null (sm_json_object (sm_json_object (root, "null"), "deeper"));
  g_assert_null (sm_json_object_at (sm_json_array (root, "list"), -1));
  g_assert_cmpstr (sm_json_string (root, "two"), ==, "");
  g_assert_cmpint (sm_json_int (root, "text", -1), ==, -1);
  g_assert_cmpint (sm_json_int (root, "half", -1), ==, -1);
  g_assert_cmpint (sm_json_int (root, "two", -1), ==, 2);
  g_assert_cmpint (sm_json_int (root, "huge", -1), ==, G_MAXINT32);
  g_assert_true (isnan (sm_json_as_number (sm_json_element (sm_json_array (root, "list"), 2))));
  g_assert_false (sm_json_read_numbers (sm_json_array (root, "list"), 3, numbers));
  g_assert_cmpfloat (numbers[0], ==, 9);
}

static void
test_errors_name_the_text (void)
{
  g_autofree gchar *deep = g_strnfill (100000, '[');
  const gchar      *texts[] = { "", " ", "[]", "{\"a\": ", "{\"a\": \"\xff\"}", deep };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (texts[i], &error));
      g_assert_true (g_str_has_prefix (error->message, "a.json:"));
    }
}

static void
test_writing (void)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject            *entry = sm_json_append_object (sm_json_add_array (root, "a\"b"));
  g_autofree gchar      *text = NULL;

  sm_json_set_number (entry, "whole", 24);
  sm_json_set_number (entry, "part", 0.5);
  text = sm_json_to_string (root, FALSE);
  g_assert_cmpstr (text, ==, "{\"a\\\"b\":[{\"whole\":24,\"part\":0.5}]}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/wrong-types-are-missing", test_wrong_types_are_missing);
  g_test_add_func ("/json/errors-name-the-text", test_errors_name_the_text);
  g_test_add_func ("/json/writing", test_writing);

  return g_test_run ();
}
