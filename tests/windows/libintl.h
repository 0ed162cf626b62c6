/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Debian has no gettext for MinGW. These declarations are enough to compile against. */

#pragma once

char *gettext (const char *message) __attribute__ ((format_arg (1)));
char *dgettext (const char *domain, const char *message) __attribute__ ((format_arg (2)));
char *ngettext (const char *one, const char *many, unsigned long count)
    __attribute__ ((format_arg (1), format_arg (2)));
char *dngettext (const char *domain, const char *one, const char *many, unsigned long count)
    __attribute__ ((format_arg (2), format_arg (3)));
