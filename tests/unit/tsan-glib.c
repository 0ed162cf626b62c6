/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GLib's locks are futexes inside a library that is not instrumented, so ThreadSanitizer cannot
 * see the order that they impose. The linker sends the core's calls through here, to tell it. */

#include <glib.h>

void     __tsan_acquire (void *address);
void     __tsan_release (void *address);
void     AnnotateIgnoreWritesBegin (const char *file, int line);
void     AnnotateIgnoreWritesEnd (const char *file, int line);
void     __real_g_mutex_lock (GMutex *mutex);
void     __real_g_mutex_unlock (GMutex *mutex);
void     __wrap_g_mutex_lock (GMutex *mutex);
void     __wrap_g_mutex_unlock (GMutex *mutex);
gpointer __wrap_g_once_impl (GOnce *once, GThreadFunc func, gpointer data);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

gpointer
__wrap_g_once_impl (GOnce *once, GThreadFunc func, gpointer data)
{
  static GMutex lock;

  __wrap_g_mutex_lock (&lock);
  if (once->status != G_ONCE_STATUS_READY)
    {
      once->retval = func (data);
      __atomic_store_n (&once->status, G_ONCE_STATUS_READY, __ATOMIC_RELEASE);
    }
  __wrap_g_mutex_unlock (&lock);

  return once->retval;
}

/* A queue hands each item from one thread to another. Its own links are GLib's affair. */
#define WRAP_PUSH(name)                                                                            \
  void __real_##name (GAsyncQueue *queue, gpointer item);                                          \
  void __wrap_##name (GAsyncQueue *queue, gpointer item);                                          \
  void __wrap_##name (GAsyncQueue *queue, gpointer item)                                           \
  {                                                                                                \
    __tsan_release (item);                                                                         \
    AnnotateIgnoreWritesBegin (__FILE__, __LINE__);                                                \
    __real_##name (queue, item);                                                                   \
    AnnotateIgnoreWritesEnd (__FILE__, __LINE__);                                                  \
  }

#define WRAP_POP(name)                                                                             \
  gpointer __real_##name (GAsyncQueue *queue);                                                     \
  gpointer __wrap_##name (GAsyncQueue *queue);                                                     \
  gpointer __wrap_##name (GAsyncQueue *queue)                                                      \
  {                                                                                                \
    gpointer item;                                                                                 \
                                                                                                   \
    AnnotateIgnoreWritesBegin (__FILE__, __LINE__);                                                \
    item = __real_##name (queue);                                                                  \
    AnnotateIgnoreWritesEnd (__FILE__, __LINE__);                                                  \
    if (item)                                                                                      \
      __tsan_acquire (item);                                                                       \
                                                                                                   \
    return item;                                                                                   \
  }

WRAP_PUSH (g_async_queue_push)
WRAP_PUSH (g_async_queue_push_front)
WRAP_POP (g_async_queue_pop)
WRAP_POP (g_async_queue_try_pop)
