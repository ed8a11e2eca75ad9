/* How the values in a kernel's buffers are stored, and the GLSL that reads them. */
#ifndef GESSO_COMPUTE_ELEMENT_TYPE_H
#define GESSO_COMPUTE_ELEMENT_TYPE_H

#include "base/text.h"

#include <gesso/kernel.h>

#define GSO_WORD_SIZE ((size_t)4)

/* An element is loaded and stored as one or more pieces, each a uint, uvec2 or uvec4. */
typedef struct gso_element_type {
    const char *piece; /* the GLSL type */
    size_t piece_words;
    size_t pieces;
    size_t words;
    bool is_float;
} gso_element_type;

/* `words` is 0 for a type that cannot be an element. */
gso_element_type gso_element_type_of(gso_value_type type);

/* Appends the declarations of the input in `slot`, for either lowering. */
void gso_declare_input(gso_text *text, gso_kernel_input input, int slot);

/* The names those declarations give to its storage, and to its first piece and element count. */
const char *gso_input_storage_name(int slot);
const char *gso_input_span_name(int slot);

#endif
