/* Decoding UTF-8, and where lines may break. */
#ifndef GESSO_CANVAS_UNICODE_H
#define GESSO_CANVAS_UNICODE_H

#include <gesso/base.h>

/* The character at `*offset`, which moves past it. The longest start of a valid sequence that is
 * then cut short, or else one byte, gives U+FFFD, as the Unicode standard recommends. */
uint32_t gso_utf8_next(const char *text, size_t length, size_t *offset);

bool gso_is_line_end(uint32_t character);

/* A space that a line may break after, and that is dropped there. */
bool gso_is_breaking_space(uint32_t character);

/* The commonest rules of Unicode's line breaking algorithm. */
bool gso_can_break_between(uint32_t before, uint32_t after);

#endif
