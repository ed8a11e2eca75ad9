/* Where lines may break. */
#ifndef GESSO_CANVAS_TEXT_UNICODE_H
#define GESSO_CANVAS_TEXT_UNICODE_H

#include <gesso/base.h>

bool gso_is_line_end(uint32_t character);

/* A space that a line may break after, and that is dropped there. */
bool gso_is_breaking_space(uint32_t character);

/* The commonest rules of Unicode's line breaking algorithm. */
bool gso_can_break_between(uint32_t before, uint32_t after);

#endif
