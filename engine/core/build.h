/* A build is one version of a program: its preprocessed text, and what the driver made of it. */
#ifndef GESSO_CORE_BUILD_H
#define GESSO_CORE_BUILD_H

#include "core/preprocessor.h"
#include "gl/program.h"

#include <gesso/buffer.h>

/* What was last given to one input, so that an unchanged binding costs no GL call. */
typedef struct gso_input_state {
    uint64_t bound_in;       /* the number of the last draw or dispatch that bound it */
    uint64_t bound_elements; /* in that one, a bit for each element of an array of textures */
    unsigned char *bytes;    /* of a value or a uniform block */
    size_t size;
    gso_buffer_range range; /* where the block's bytes went, */
    uint64_t epoch;         /* under this epoch of the uniform stream */
} gso_input_state;

enum {
    GSO_BINDING_HINTS = 64
};

typedef struct gso_build {
    gso_preprocessed stages[GSO_STAGE_COUNT];
    uint64_t hash; /* of the text */
    gso_gl_program gl;
    bool from_cache;
    bool linked;

    gso_input_state *states; /* one for each input, once linked */
    uint64_t bind_count;
    /* For each place in a list of bindings, what it named last time: an input's index, or less than
     * 0 for an offset into `dropped_names`. */
    int hints[GSO_BINDING_HINTS];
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
