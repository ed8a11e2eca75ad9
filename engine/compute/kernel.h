/* The kernel object, and the shaders it is lowered to. */
#ifndef GESSO_COMPUTE_KERNEL_H
#define GESSO_COMPUTE_KERNEL_H

#include "base/text.h"
#include "kit/programs.h"

#include <gesso/kernel.h>

#include <assert.h>

/* All that a kernel's shader depends on. Fields that make no difference to it are zero. */
typedef struct gso_variant_key {
    gso_lowering lowering;
    gso_format image_format;
    gso_texture_kind image_kind;
    int indirect;
} gso_variant_key;

static_assert(sizeof(gso_variant_key) == 4 * sizeof(int), "it is hashed, so it has no padding");

/* What the latest run with `debug` reported. */
typedef struct gso_kernel_report {
    gso_buffer buffer;
    gso_kernel_record *records;
    int record_count;
    uint32_t failed_assertions;
    uint32_t logged_values;
} gso_kernel_report;

typedef struct gso_kernel_data {
    gso_kernel_desc desc; /* with its defaults filled in, pointing at the copies below */
    gso_define *defines;
    gso_shader_include *includes;
    char **strings;
    size_t string_count;
    size_t string_capacity;
    int input_count;

    gso_variant_cache programs;
    gso_variant_cache pipelines; /* of the fragment lowering */

    gso_binding *bindings; /* of the run being put together */
    size_t binding_count;
    size_t binding_capacity;

    gso_lowering last_lowering;
    gso_kernel_report report;
} gso_kernel_data;

/* NULL, with the error set, for a bad handle. */
gso_kernel_data *gso_kernel_get(gso_context *ctx, gso_kernel kernel);

/* Picks between the two lowerings, or refuses. `obstacle` says why compute cannot write the output
 * at hand, and is NULL if it can. */
gso_result gso_kernel_choose_lowering(gso_context *ctx, const gso_kernel_data *kernel,
                                      gso_lowering asked, const char *obstacle,
                                      gso_lowering *chosen);

/* The type that gso_pixel() returns for a format, or NULL if kernels cannot write the format. */
const char *gso_pixel_type_name(gso_format format);

/* The key of a pixel or voxel kernel that writes this kind of texture. */
gso_variant_key gso_variant_key_for_pixels(gso_lowering lowering, gso_format format,
                                           gso_texture_kind kind);

/* Find or compile. The kernel keeps what they give. */
gso_result gso_kernel_program(gso_context *ctx, gso_kernel_data *kernel, gso_variant_key key,
                              gso_program *program);
gso_result gso_kernel_pipeline(gso_context *ctx, gso_kernel_data *kernel, gso_program program,
                               const gso_blend_state *blend, gso_pipeline *pipeline);

#endif
