/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/retarget/words.h"

#include "core/model/retarget/skeleton.h"

/* Names are short; this bounds the work on one that is not. */
#define MAX_WORDS 16

/* Each entry is written without its breaks, and has a space on both sides. */
static const gchar *const spellings[] = {
  [SM_WORD_HELPER] =
      (" ik mch ctrl ctl control pole target twist roll end nub leaf tip top tweak meta metacarpal"
       " inhand share adj sec "),
  [SM_WORD_HIPS] = " hips hip pelvis ",
  [SM_WORD_SPINE] = " spine chest torso abdomen back thorax waist ",
  [SM_WORD_NECK] = " neck ",
  [SM_WORD_HEAD] = " head ",
  [SM_WORD_COLLAR] = " clavicle collar collarbone scapula ",
  [SM_WORD_SHOULDER] = " shoulder shldr ",
  [SM_WORD_ARM] = " arm ",
  [SM_WORD_UPPER_ARM] = " upperarm uparm armupper armup humerus bicep ",
  [SM_WORD_LOWER_ARM] = " forearm lowerarm lowarm loarm armlower armlow elbow radius ",
  [SM_WORD_HAND] = " hand wrist fist ",
  [SM_WORD_GRIP] = " handslot slot grip weapon socket prop item ",
  [SM_WORD_LEG] = " leg ",
  [SM_WORD_UPPER_LEG] = " thigh upleg upperleg legupper legup femur ",
  [SM_WORD_LOWER_LEG] = " shin calf knee lowerleg lowleg loleg leglower leglow tibia ",
  [SM_WORD_FOOT] = " foot ankle ",
  [SM_WORD_TOES] = " toe toes toebase ball ",
  [SM_WORD_THUMB] = " thumb ",
  [SM_WORD_INDEX] = " index ",
  [SM_WORD_MIDDLE] = " middle mid ",
  [SM_WORD_RING] = " ring ",
  [SM_WORD_LITTLE] = " little pinky ",
};

static gboolean
starts_word (const gchar *letter)
{
  if (g_ascii_isdigit (letter[-1]) != g_ascii_isdigit (letter[0]))
    return TRUE;

  return g_ascii_isupper (letter[0]) &&
         (g_ascii_islower (letter[-1]) || g_ascii_islower (letter[1]));
}

GPtrArray *
sm_name_split (const gchar *name)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  while (*name && words->len < MAX_WORDS)
    {
      gssize length = 1;

      if (g_ascii_isalnum (*name))
        {
          while (g_ascii_isalnum (name[length]) && ! starts_word (name + length))
            length++;
          g_ptr_array_add (words, g_ascii_strdown (name, length));
        }
      name += length;
    }

  return words;
}

static SmBoneWord
look_up (const gchar *first, const gchar *second)
{
  g_autofree gchar *entry = g_strconcat (" ", first, second, " ", NULL);

  for (gsize word = SM_WORD_HELPER; word < G_N_ELEMENTS (spellings); word++)
    if (strstr (spellings[word], entry))
      return word;

  return SM_WORD_NONE;
}

/* Takes the side out of @word, where it stands alone or is joined on, as in "lfemur". */
static gint
take_side (gchar *word)
{
  static const gchar *const sides[] = { "left", "right", "lft", "rgt", "lf", "rt", "l", "r" };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    if (g_str_has_prefix (word, sides[i]))
      {
        const gchar *rest = word + strlen (sides[i]);

        if (! *rest || look_up (rest, "") != SM_WORD_NONE)
          {
            memmove (word, rest, strlen (rest) + 1);
            return i % SM_N_BODY_SIDES;
          }
      }

  return SM_NO_SIDE;
}

SmBoneName
sm_bone_name_read (const gchar *name)
{
  const gchar          *colon = strrchr (name, ':'), *bar = strrchr (colon ? colon : name, '|');
  g_autoptr (GPtrArray) words = sm_name_split (bar ? bar : colon ? colon : name);
  SmBoneName            read = { .side = SM_NO_SIDE };

  for (guint i = words->len; i-- > 0;)
    {
      gchar *word = words->pdata[i];
      gint   side = take_side (word);

      read.side = side == SM_NO_SIDE ? read.side : side;
      if (! g_ascii_isalpha (*word))
        g_ptr_array_remove_index (words, i);
    }

  /* The last word that is known decides: "LeftHandIndex1" is a finger. */
  for (guint i = 0; i < words->len && read.word != SM_WORD_HELPER; i++)
    {
      SmBoneWord word =
          i + 1 < words->len ? look_up (words->pdata[i], words->pdata[i + 1]) : SM_WORD_NONE;

      if (word != SM_WORD_NONE)
        i++;
      else
        word = look_up (words->pdata[i], "");

      read.n_other += word == SM_WORD_NONE;
      if (word != SM_WORD_NONE && (read.word != SM_WORD_GRIP || word == SM_WORD_HELPER))
        read.word = word;
    }

  return read;
}

gboolean
sm_name_has_word (const gchar *name, const gchar *list)
{
  g_autoptr (GPtrArray) words = sm_name_split (name);

  for (guint i = 0; i < words->len; i++)
    {
      g_autofree gchar *entry = g_strconcat (" ", words->pdata[i], " ", NULL);

      if (strstr (list, entry))
        return TRUE;
    }

  return FALSE;
}
