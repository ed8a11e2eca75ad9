/* Giving a program its bindings for one draw or dispatch. */
#ifndef GESSO_CORE_BINDER_H
#define GESSO_CORE_BINDER_H

#include "core/program.h"

#include <gesso/binding.h>

/* Makes the linked program current, checks and applies each binding, and declares its accesses. */
gso_result gso_bind_all(gso_context *ctx, gso_program_data *program, const gso_binding *bindings,
                        int count);

/* Checks the `word_count` arguments of an indirect draw or dispatch, and declares that read. */
gso_result gso_bind_arguments(gso_context *ctx, gso_buffer_range range, uint64_t word_count,
                              uint32_t *name);

/* Follows the draw or dispatch. */
gso_result gso_bind_done(gso_context *ctx);

/* One binding, matched with its input. */
typedef struct gso_match {
    const gso_program_data *program;
    const gso_binding *binding;
    const gso_gl_input *input;
    gso_input_state *state;
} gso_match;

gso_result gso_bind_match(gso_context *ctx, const gso_match *match);

#endif
