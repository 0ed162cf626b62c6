/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Starts a Windows plug-in for a Linux GIMP. Wine passes on only the standard streams, and as
 * text, so GIMP's pipes come in as those and leave as the binary descriptors 3 and 4. */

#include <fcntl.h>
#include <io.h>
#include <process.h>

int
wmain (int argc, wchar_t **argv)
{
  if (argc < 2 || _setmode (0, _O_BINARY) < 0 || _setmode (1, _O_BINARY) < 0 || _dup2 (0, 3) < 0 ||
      _dup2 (1, 4) < 0 || _dup2 (2, 1) < 0)
    return 1;

  return (int) _wspawnv (_P_WAIT, argv[1], (const wchar_t *const *) argv + 1);
}
