# SPDX-License-Identifier: GPL-3.0-or-later
"""Compiles the product for 64-bit Windows and looks at what it asks of the C library.

Debian has no GLib for MinGW, so its Linux headers serve, with Windows' sizes of integers.
Nothing is linked or run.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
COMPILER = "x86_64-w64-mingw32-gcc"

# ISO C that behaves alike everywhere. Functions that take a path are left out: on Windows they
# read it in the system's code page, while GLib's paths are UTF-8.
PORTABLE = re.compile(
    r"mem(chr|cmp|cpy|move|set)|str(n?cmp|r?chr|c?spn|len|pbrk|str|tou?ll?)|l{0,2}abs|qsort|bsearch"
    r"|abort|calloc|free|malloc|realloc|_?setjmp|longjmp|f(close|error|flush|read|write)"
    r"|d?n?gettext|(frexp|ldexp|modf|copysign|scalbn|__isnan|__fpclassify|__signbit)f?"
)
OPEN_PATHS_THEMSELVES = {
    "aiImportFile",
    "png_image_begin_read_from_file",
    "png_image_write_to_file",
}


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def variable(package, name):
    return Path(output_of("pkg-config", f"--variable={name}", package).strip())


def windows_glibconfig():
    text = (variable("glib-2.0", "libdir") / "glib-2.0/include/glibconfig.h").read_text()
    for pattern, replacement in (
        (r"signed long (g\w+);", r"signed long long \1;"),
        (r'(#define G_G\w+_(MODIFIER|FORMAT)\s+")l', r"\1ll"),
        (r"(val##U?)L", r"\1LL"),
        (r"\(glong\) \((p|i)\)", r"(gint64) (\1)"),
        (r"\(gulong\) \((p|u)\)", r"(guint64) (\1)"),
        (r"(G_M(AX|IN)SSIZE\s+G_M(AX|IN))LONG", r"\1INT64"),
        (r"(G_MAXSIZE\s+)G_MAXULONG", r"\1G_MAXUINT64"),
        (r"(GLIB_SIZEOF_LONG\s+)8", r"\g<1>4"),
        (r"#define G_OS_UNIX", "#define G_OS_WIN32\n#define G_PLATFORM_WIN32"),
    ):
        text, count = re.subn(pattern, replacement, text)
        assert count, pattern
    return text


@pytest.fixture(scope="module")
def headers(tmp_path_factory):
    """Stands in for /usr/include, whose C library must stay out of sight."""
    if not shutil.which(COMPILER):
        pytest.skip("MinGW is not installed")
    folder = tmp_path_factory.mktemp("include")
    (folder / "glibconfig.h").write_text(windows_glibconfig())
    (folder / "glib").mkdir()
    (folder / "glib/gwin32.h").touch()
    shutil.copy(HERE / "libintl.h", folder)
    for name in "assimp", "gexiv2", "isa-l", "meshoptimizer.h", "webp", "zlib.h", "zconf.h":
        (folder / name).symlink_to(variable("zlib", "includedir") / name)
    return folder


def unportable_calls(source, flags, headers, folder):
    """Compiles one file, which fails the test if it draws a warning."""
    compiled = headers / (re.sub(r"\W", "_", str(source)) + ".o")
    command = [COMPILER, "-isystem", headers, *flags, "-Werror", "-c", source, "-o", compiled]
    subprocess.run(command, cwd=folder, check=True)
    wanted = output_of("x86_64-w64-mingw32-nm", "--undefined-only", "-j", compiled)
    libc = output_of("cc", "-print-file-name=libc.so.6").strip()
    in_libc = re.findall(r"^\w+", output_of("nm", "-D", "--defined-only", "-j", libc), re.M)
    names = {name.removeprefix("__imp_") for name in wanted.split()}
    suspects = names & {*in_libc, *OPEN_PATHS_THEMSELVES}
    return {name for name in suspects if not PORTABLE.fullmatch(name)}


def test_product_compiles_and_calls_only_portable_functions(headers):
    build = Path(os.environ["SKINMAP_BUILD"]).resolve()
    commands = {
        entry["file"]: entry["command"]
        for entry in json.loads((build / "compile_commands.json").read_text())
        if entry["output"].startswith(("core/", "ui/", "plugin/"))
        and entry["file"].endswith(".c")  # the C++ that wraps Draco is left to the real build
        and build not in (build / entry["file"]).resolve().parents  # not generated
    }

    def check(source):
        kept = ("-I", "-isystem", "-D", "-m", "-std", "-W")
        flags = [flag for flag in shlex.split(commands[source]) if flag.startswith(kept)]
        return source, unportable_calls(source, flags, headers, build)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = dict(pool.map(check, commands))
    assert any(source.endswith("core/io/file.c") for source in found)
    assert {source: calls for source, calls in found.items() if calls} == {}


def test_posix_and_paths_are_noticed(headers, tmp_path):
    (tmp_path / "bad.c").write_text(
        "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
        'int f (char *s) { return isatty (1) + strlen (s) + ! fopen (s, "r"); }\n'
    )
    assert unportable_calls("bad.c", [], headers, tmp_path) == {"fopen", "isatty"}
