/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/suggest.h"

#include "core/model/rig.h"

/* Matches whole words of a name in snake case or camel case, with their usual endings. Blender
 * names an action for its object, and "PickaxeAction" or "RuneAction" says nothing of the motion.
 */
#define WORDS(list)                                                                                \
  "(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:(?:" list ")(?:.?ing|e?d|s|up)?)(?![a-z])"
#define IDLE   WORDS ("idle")
#define STEADY WORDS ("idle|loop")
#define ONCE                                                                                       \
  WORDS ("attack|atk|hit|hurt|damage|death|dead|die|dying|punch|kick|slash|stab|chop|swing|"       \
         "shoot(?!ing)|throw|reload|jump|land|dodge|roll|pick|interact|use|spawn")
#define SWING  WORDS ("attack|atk|slash|slice|chop|swing|strike|cleave|melee")
#define MOVING WORDS ("walk|run|jog|sprint|crawl|swim|fly")

#define GEAR                                                                                       \
  WORDS ("helmet|helm|hat|hood|crown|cape|cloak|backpack|quiver|shield|weapon|sword|dagger|knife|" \
         "axe|mace|hammer|spear|staff|wand|bow|crossbow|gun|pistol|rifle|torch|mug|spellbook|"     \
         "throwable")

static const struct
{
  const gchar *name;
  const gchar *patterns[3]; /* each serves if those before it match nothing */
} basic_clips[] = {
  { "idle", { IDLE } },
  { "walk", { WORDS ("walk") } },
  { "run", { WORDS ("run|runn"), WORDS ("jog|sprint") } },
  { "attack",
    { WORDS ("slash|chop"), WORDS ("attack") ".*" WORDS ("melee"),
      WORDS ("attack|atk|punch|swing|shoot") } },
  { "hit", { WORDS ("hit|hurt|damage") } },
  { "death", { WORDS ("death|die|dying") } },
};

/* The longest side of a piece over that of its rival, at most: a dagger and a sword are rivals,
 * and the eyes in a helmet are not. */
#define RIVAL_SIZES 3

const SmMotion *
sm_suggest_motion (const SmModel *model)
{
  const SmMotion *idle = NULL, *moving = NULL;

  for (const SmMotion *motion = model->motions; motion < model->motions + model->n_motions;
       motion++)
    {
      if (g_regex_match_simple (IDLE, motion->name, 0, 0) &&
          (! idle || strlen (motion->name) < strlen (idle->name)))
        idle = motion;
      if (! moving && sm_motion_count_frames (motion, motion->fps) > 2)
        moving = motion;
    }

  return idle ? idle : moving ? moving : model->motions;
}

gboolean
sm_suggest_loop (const gchar *name, SmMotionEnding ending)
{
  if (g_regex_match_simple (STEADY, name, 0, 0))
    return TRUE;
  if (g_regex_match_simple (ONCE, name, 0, 0))
    return FALSE;

  return g_regex_match_simple (MOVING, name, 0, 0) || ending != SM_ENDING_ELSEWHERE;
}

gboolean
sm_suggest_swing (const gchar *name)
{
  return g_regex_match_simple (SWING, name, 0, 0) && ! g_regex_match_simple (STEADY, name, 0, 0);
}

const gchar *
sm_basic_clip_name (gint kind)
{
  return kind < (gint) G_N_ELEMENTS (basic_clips) ? basic_clips[kind].name : NULL;
}

/* Less is plainer. Props go in the right hand, so "left" counts as longer than "right". */
static gsize
measure_name (const gchar *name)
{
  return strlen (name) + (g_regex_match_simple (WORDS ("left"), name, 0, 0) ? 2 : 0);
}

gint
sm_suggest_basic_clip (gint kind, const GPtrArray *names)
{
  const gchar *const *patterns = basic_clips[kind].patterns;
  gint                best = -1;

  for (gsize p = 0; p < G_N_ELEMENTS (basic_clips[kind].patterns) && patterns[p] && best < 0; p++)
    for (guint i = 0; i < names->len; i++)
      if (g_regex_match_simple (patterns[p], names->pdata[i], 0, 0) &&
          (best < 0 || measure_name (names->pdata[i]) < measure_name (names->pdata[best])))
        best = i;

  return best;
}

gboolean
sm_suggest_gear (const gchar *name)
{
  return g_regex_match_simple (GEAR, name, 0, 0);
}

/* A mesh node, with its box in the axes of the node that it hangs on. */
typedef struct
{
  gint  bone; /* -1 unless it is rigid and hangs on a skeleton */
  SmBox box;
} Attachment;

/* For each node: whether it is a bone of some skin, or hangs on one. */
static gboolean *
find_skeleton (const SmRig *rig)
{
  gboolean *in_skeleton = g_new0 (gboolean, rig->nodes->len);

  for (guint i = 0; i < rig->bindings->len; i++)
    {
      const SmBinding *binding = &g_array_index (rig->bindings, SmBinding, i);

      for (gint bone = 0; bone < binding->n_bones; bone++)
        in_skeleton[binding->bones[bone].node] = TRUE;
    }

  for (guint i = 0; i < rig->nodes->len; i++)
    in_skeleton[i] |=
        sm_rig_node (rig, i)->parent >= 0 && in_skeleton[sm_rig_node (rig, i)->parent];

  return in_skeleton;
}

static GArray *
list_attachments (const SmModel *model)
{
  g_autofree gboolean *in_skeleton = find_skeleton (model->rig);
  GArray              *attachments = g_array_new (FALSE, FALSE, sizeof (Attachment));

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];
      const SmNode *node = sm_rig_node (model->rig, part->node);
      gint          parent = node->parent;
      gboolean      rigid = g_array_index (model->rig->bindings, SmBinding, i).n_bones == 0;
      Attachment    fresh = { .bone = rigid && parent >= 0 && in_skeleton[parent] ? parent : -1,
                              .box = SM_BOX_EMPTY };
      Attachment   *last;

      if (i == 0 || part->node != part[-1].node)
        g_array_append_val (attachments, fresh);

      last = &g_array_index (attachments, Attachment, attachments->len - 1);
      for (gint v = 0; v < part->n_vertices && fresh.bone >= 0; v++)
        sm_box_include (&last->box,
                        sm_matrix_apply (&node->rest, model->positions[part->first_vertex + v]));
    }

  return attachments;
}

static gboolean
are_rivals (const Attachment *a, const Attachment *b)
{
  gfloat   a_size = sm_vector_largest (sm_box_size (a->box));
  gfloat   b_size = sm_vector_largest (sm_box_size (b->box));
  gboolean overlap = sm_vector_largest (sm_vector_subtract (a->box.low, b->box.high)) <= 0 &&
                     sm_vector_largest (sm_vector_subtract (b->box.low, a->box.high)) <= 0;

  return a->bone == b->bone && overlap &&
         MAX (a_size, b_size) <= RIVAL_SIZES * MIN (a_size, b_size);
}

gint *
sm_suggest_rivals (const SmModel *model)
{
  g_autoptr (GArray) attachments = list_attachments (model);
  const Attachment  *all = &g_array_index (attachments, Attachment, 0);
  gint              *firsts = g_new (gint, attachments->len);

  for (gint i = 0; i < (gint) attachments->len; i++)
    {
      firsts[i] = i;
      for (gint earlier = 0; earlier < i && all[i].bone >= 0 && firsts[i] == i; earlier++)
        if (are_rivals (&all[earlier], &all[i]))
          firsts[i] = firsts[earlier];
    }

  return firsts;
}
