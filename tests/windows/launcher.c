/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Starts a Windows plug-in for a Linux GIMP. Wine passes on only the standard streams, and GLib
 * cannot tell that those are readable. So the plug-in gets pipes of Windows' own, as descriptors 3
 * and 4, and two threads join them to GIMP's. */

#include <fcntl.h>
#include <io.h>
#include <process.h>

#define BLOCK_SIZE 65536

enum
{
  PLUG_IN_READS = 3,
  PLUG_IN_WRITES = 4,
};

typedef struct
{
  int from, to;
} Relay;

static void
run_relay (void *data)
{
  const Relay *relay = data;
  char         block[BLOCK_SIZE];
  int          size;

  while ((size = _read (relay->from, block, sizeof block)) > 0)
    if (_write (relay->to, block, size) != size)
      break;
  _close (relay->to);
}

/* Makes a pipe whose @end is the inherited @descriptor, and returns its other end, or -1. */
static int
make_pipe (int end, int descriptor)
{
  int ends[2];

  if (_pipe (ends, BLOCK_SIZE, _O_BINARY | _O_NOINHERIT) < 0 || _dup2 (ends[end], descriptor) < 0)
    return -1;
  _close (ends[end]);

  return ends[! end];
}

int
wmain (int argc, wchar_t **argv)
{
  static Relay to_plug_in;
  Relay        to_gimp;

  /* The two descriptors are held, so that no other takes their numbers. */
  if (argc < 2 || _setmode (0, _O_BINARY) < 0 || _setmode (1, _O_BINARY) < 0 ||
      _dup2 (2, PLUG_IN_READS) < 0 || _dup2 (2, PLUG_IN_WRITES) < 0)
    return 1;

  to_plug_in = (Relay) { 0, make_pipe (0, PLUG_IN_READS) };
  to_gimp = (Relay) { make_pipe (1, PLUG_IN_WRITES), _dup (1) };
  if (to_plug_in.to < 0 || to_gimp.from < 0 || to_gimp.to < 0 || _dup2 (2, 1) < 0 ||
      _wspawnv (_P_NOWAIT, argv[1], (const wchar_t *const *) argv + 1) < 0)
    return 1;

  _close (PLUG_IN_READS);
  _close (PLUG_IN_WRITES);
  _beginthread (run_relay, 0, &to_plug_in);
  run_relay (&to_gimp);

  return 0;
}
