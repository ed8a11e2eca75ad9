/* Giving a program its bindings for one draw or dispatch. */
#ifndef GESSO_CORE_BINDER_H
#define GESSO_CORE_BINDER_H

#include "core/buffer.h"
#include "core/program.h"
#include "core/texture.h"

#include <gesso/binding.h>

/* Makes the linked program current, checks and applies each binding, and declares its accesses. */
gso_result gso_bind_all(gso_context *ctx, gso_program_data *program, const gso_binding *bindings,
                        int count);

/* Checks the `word_count` arguments of an indirect draw or dispatch, and declares that read. */
gso_result gso_bind_arguments(gso_context *ctx, gso_buffer_range range, uint64_t word_count,
                              uint32_t *name);

/* Follows the draw or dispatch. */
void gso_bind_done(gso_context *ctx);

enum {
    GSO_SLOT_NAME_SIZE = 48
};

/* What was at one position of a program's last list of bindings. Lists are much alike from one
 * draw to the next, so what is the same is neither looked up nor checked again. */
typedef struct gso_binding_slot {
    /* A copy, as a caller may write another name at the same address. Empty for one too long. */
    char name[GSO_SLOT_NAME_SIZE];
    int element;
    const gso_gl_input *input; /* NULL where the compiler dropped it */

    /* A sampled texture or a range of uniforms passed its checks under this gso_handles_epoch().
     * 0 for anything else. */
    uint64_t checked_in;
    gso_texture texture_handle;
    gso_sampler sampler_handle;
    gso_buffer_range range;
    gso_texture_data *texture;
    gso_buffer_data *buffer;
    uint32_t sampler;
} gso_binding_slot;

/* One binding, matched with its input. */
typedef struct gso_match {
    const gso_program_data *program;
    const gso_binding *binding;
    const gso_gl_input *input;
    gso_input_state *state;
    gso_binding_slot *slot;
} gso_match;

gso_result gso_bind_match(gso_context *ctx, const gso_match *match);

#endif
