#ifndef GESSO_DEMOS_SYSTEM_FONT_H
#define GESSO_DEMOS_SYSTEM_FONT_H

/* The path of a plain sans-serif font that this system has, or else where Debian would have one. */
const char *system_font_path(void);

#endif
