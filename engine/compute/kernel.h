/* The kernel object, and the shaders it is lowered to. */
#ifndef GESSO_COMPUTE_KERNEL_H
#define GESSO_COMPUTE_KERNEL_H

#include "base/text.h"

#include <gesso/kernel.h>

/* All that a kernel's shader depends on. Fields that make no difference to it are zero. */
typedef struct gso_variant_key {
    gso_lowering lowering;
    gso_format image_format;
    gso_texture_kind image_kind;
    bool indirect;
} gso_variant_key;

typedef struct gso_variant {
    gso_variant_key key;
    gso_program program;
    gso_pipeline pipeline; /* of the fragment lowering, for `blend` */
    gso_blend_state blend;
} gso_variant;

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

    gso_variant *variants;
    size_t variant_count;
    size_t variant_capacity;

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

/* Finds a variant, or compiles it. It stays in place until another is compiled. */
gso_result gso_kernel_variant(gso_context *ctx, gso_kernel_data *kernel, gso_variant_key key,
                              gso_variant **variant);

#endif
