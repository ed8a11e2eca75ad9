/* The first step of preprocessing GLSL: the same text, however it was saved. */
#ifndef GESSO_CORE_SHADER_GLSL_CLEAN_H
#define GESSO_CORE_SHADER_GLSL_CLEAN_H

#include "base/text.h"

/* Appends `source` without its byte-order mark and comments, with continued lines joined, and with
 * every line ended by one LF. Lines keep their numbers. Returns what is wrong with the source, and
 * the line, or else NULL. */
const char *gso_glsl_clean(const char *source, size_t size, gso_text *clean, int *line);

#endif
