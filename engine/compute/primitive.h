/* What the primitives share: checking their arguments, and the pieces that several are made of. */
#ifndef GESSO_COMPUTE_PRIMITIVE_H
#define GESSO_COMPUTE_PRIMITIVE_H

#include "base/memory.h"
#include "compute/step.h"
#include "compute/subgroups.h"

#include <gesso/primitives.h>

/* The context can work, and a desc is there and has nothing in its reserved space. */
#define GSO_CHECK_CALL(ctx, name, desc) gso_check_call(ctx, name, GSO_DESC_IS_VALID(desc))
gso_result gso_check_call(gso_context *ctx, const char *name, bool desc_is_valid);

typedef struct gso_operand {
    const char *field; /* NULL ends the list */
    gso_buffer buffer;
    size_t words;
    bool exclusive; /* no other operand may be the same buffer */
} gso_operand;

typedef struct gso_primitive_call {
    const char *name;
    gso_scalar_type type;
    gso_reduction operation;
    gso_lowering lowering;
    gso_operand operands[4];
} gso_primitive_call;

/* Checks a call and begins its job. On failure there is no job to end. */
gso_result gso_primitive_begin(gso_context *ctx, const gso_primitive_call *call, gso_job *job);

/* The uniform of shaders/compute/order.glsl. */
gso_binding gso_bind_order(gso_scalar_type type, bool descending);

/* Every `stride`th word of `source` from `first` on, to a buffer. */
void gso_pick_words(gso_job *job, gso_array source, size_t first, size_t stride, gso_buffer buffer,
                    size_t count);

/* The operation of shaders/compute/operator.glsl. */
typedef struct gso_operator {
    gso_scalar_type type;
    gso_reduction operation;
    uint32_t counted_bits; /* of an integer sum: count the elements with any of these instead */
} gso_operator;

/* Runs a step that includes operator.glsl. */
void gso_run_with_operator(gso_job *job, gso_step step, gso_operator combining);

/* A scratch array of zeroes. */
gso_array gso_zeroed_scratch(gso_job *job, size_t words);

/* Elements that a pyramid joins at each level. */
enum {
    GSO_PYRAMID_FAN = 16
};

/* Which shape of tile suits a device. */
typedef enum gso_tile_class {
    GSO_TILES_NARROW = 0, /* within the limits of every device */
    GSO_TILES_SOFTWARE,   /* the same, with the fewest barriers and trips through shared memory */
    GSO_TILES_WIDE,       /* tuned on discrete GPUs */
    GSO_TILE_CLASS_COUNT
} gso_tile_class;

gso_tile_class gso_job_tile_class(const gso_job *job);

/* A full kernel whose groups each take so many elements. */
typedef struct gso_tile_kernel {
    gso_kernel_desc desc;
    size_t tile_size;
} gso_tile_kernel;

/* Each invocation takes `rows` times `run` elements. */
#define GSO_TILE_KERNEL(file, invocations, rows, run, name)                                        \
    {                                                                                              \
        {.kind = GSO_KERNEL_FULL,                                                                  \
         .source = GSO_STEP_SOURCE(file),                                                          \
         .defines = (const gso_define[]){{"TILE_ROWS", #rows}, {"TILE_RUN", #run}},                \
         .define_count = 2,                                                                        \
         .group_size = {invocations},                                                              \
         .whole_groups = true,                                                                     \
         .label = (name)},                                                                         \
            (size_t)(invocations) * (rows) * (run)                                                 \
    }

/* An array as a block of uvec4. One that is too short for that is never used so. */
gso_binding gso_bind_quads(gso_job *job, const char *name, gso_array array, gso_access access);

/* Reduces each run of a pyramid's level to one word. */
gso_array gso_reduce_runs(gso_job *job, gso_array input, gso_operator combining);

/* `input` is not empty. Under the compute lowering it may be the output too. */
void gso_scan_array(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                    bool inclusive);

/* Sorts by merging, with map kernels only, until the sorted runs are at least `run_length` items
 * long: a power of two, or all of them. Returns the keys, or with `values` each key followed by its
 * value, filled up to a whole uvec4 with keys that sort last. */
gso_array gso_merge_sort(gso_job *job, gso_array keys, const gso_array *values, gso_binding order,
                         size_t run_length);

#endif
