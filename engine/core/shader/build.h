/* A build is one version of a program: its preprocessed text, and what the driver made of it. */
#ifndef GESSO_CORE_SHADER_BUILD_H
#define GESSO_CORE_SHADER_BUILD_H

#include "core/shader/preprocessor.h"
#include "core/stream.h"
#include "gl/program.h"

/* What was last given to one input, so that an unchanged binding costs no GL call. */
typedef struct gso_input_state {
    uint64_t bound_elements; /* a bit for each, while a list is checked for gaps */
    unsigned char *bytes;    /* of a value or a uniform block */
    size_t size;
    gso_stream_place place; /* where the block's bytes went, */
    uint64_t epoch;         /* under this epoch of the uniform stream */
} gso_input_state;

typedef struct gso_build {
    gso_preprocessed stages[GSO_STAGE_COUNT];
    uint64_t hash; /* of the text */
    gso_gl_program gl;
    bool may_discard;
    bool from_cache;
    bool linked;

    gso_input_state *states;        /* one for each input, once linked */
    struct gso_binding_slot *slots; /* one for each position in the longest list of bindings yet */
    size_t slot_count;
    size_t slot_capacity;
    int complete_count; /* of the first slots, if they are known to bind every input; or else -1 */
    gso_text dropped_names;
} gso_build;

/* The three steps, in order. A build is to be freed whatever their outcome. */
gso_result gso_build_preprocess(gso_context *ctx, const gso_program_desc *desc, gso_build *build,
                                gso_error *error);
gso_result gso_build_start(gso_context *ctx, gso_build *build, const char *label, gso_error *error);
gso_result gso_build_finish(gso_context *ctx, gso_build *build, gso_error *error);

/* Back to where preprocessing left it. */
void gso_build_unlink(gso_context *ctx, gso_build *build);
void gso_build_free(gso_context *ctx, gso_build *build);

static inline bool gso_build_is_compute(const gso_build *build)
{
    return build->stages[GSO_STAGE_COMPUTE].code.length > 0;
}

/* The cache of program binaries on disk. Any failure is just a miss. */
bool gso_program_cache_load(gso_context *ctx, gso_build *build, const char *label);
void gso_program_cache_store(gso_context *ctx, const gso_build *build);

#endif
