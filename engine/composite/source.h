/* The GLSL of a pass. It holds the shape of the pass's nodes, and an array of uniforms holds their
 * numbers, so the source is also the key under which the kernel is cached. */
#ifndef GESSO_COMPOSITE_SOURCE_H
#define GESSO_COMPOSITE_SOURCE_H

#include "composite/plan.h"

typedef struct gso_pass_source {
    gso_renderer *renderer;
    const gso_pass_plan *pass;
    gso_text *text;
    bool omits_idle_nodes;
    gso_word words[GSO_MAX_PASS_WORDS + 8]; /* those of its nodes, and a few of its own */
    int word_count;
    int texture_count;
} gso_pass_source;

/* Knows only %s, and %d without a sign. It runs in every frame, and printf() is too slow. */
void gso_source_print(gso_pass_source *out, const char *format, ...) GSO_PRINTF(2, 3);

/* Returns the word's index. */
int gso_source_add_word(gso_pass_source *out, gso_word word);

/* Adds to resources->bindings, which must have room. */
void gso_source_add_binding(gso_pass_source *out, gso_binding binding);

/* Writes all as far as gso_pixel(), and binds the textures. */
void gso_source_write(gso_pass_source *out);

#endif
