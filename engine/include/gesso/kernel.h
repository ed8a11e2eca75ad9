/* Kernels: GLSL functions that the GPU calls once for each pixel, element or point of a problem.
 *
 *     uniform sampler2D picture;
 *
 *     vec4 gso_pixel(ivec2 p) {
 *         vec4 color = texelFetch(picture, p, 0);
 *         return vec4(color.a - color.rgb, color.a);
 *     }
 *
 * A map kernel returns one value and reads what it likes, except its own output. It runs on every
 * profile, lowered to a compute or a fragment shader. A full kernel writes where it likes, and
 * needs the compute capability. Runs see the results of all earlier work: there are no barriers to
 * place. docs/compute.md is the guide.
 *
 * Every kernel can use:
 *
 *     uvec3 gso_size          the size of the region, the count of elements, or the problem's size
 *     gso_assert(condition)   these two do nothing, and evaluate nothing, without `debug`
 *     gso_log(value)          a scalar or vector */
#ifndef GESSO_KERNEL_H
#define GESSO_KERNEL_H

#include <gesso/binding.h>
#include <gesso/context.h>
#include <gesso/pipeline.h>
#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_KERNEL_INPUTS 8

typedef struct gso_kernel {
    uint64_t id;
} gso_kernel;

/* Which function the source defines. */
typedef enum gso_kernel_kind {
    /* `vec4 gso_pixel(ivec2 p)`, or `uvec4` or `ivec4` for integer formats. `p` counts from the top
     * left of the texture or target, not of the region. The value is stored as it is, except that
     * an `srgb` format encodes it. */
    GSO_KERNEL_PIXELS = 0,
    /* `vec4 gso_voxel(ivec3 p)`: the same for the slices, layers or faces of a texture. */
    GSO_KERNEL_VOXELS = 1,
    /* `TYPE gso_element(uint index)`, for a buffer of packed values of the type `element`. */
    GSO_KERNEL_ELEMENTS = 2,
    /* `void gso_main(uvec3 id)`, with storage blocks, images, atomics and shared memory of its own.
     * `uvec3 gso_group` takes the place of gl_WorkGroupID, and `id` of gl_GlobalInvocationID. */
    GSO_KERNEL_FULL = 3
} gso_kernel_kind;

typedef enum gso_lowering {
    GSO_LOWERING_AUTOMATIC = 0, /* compute wherever it can write the output */
    GSO_LOWERING_COMPUTE = 1,
    GSO_LOWERING_FRAGMENT = 2
} gso_lowering;

/* "automatic", "compute" or "fragment". */
GSO_API const char *gso_lowering_name(gso_lowering lowering);

/* A buffer of packed values that a map kernel reads, on every profile. `{"mass", GSO_VALUE_FLOAT}`
 * declares `float mass(uint index)`, which is zero past the end, and `uint mass_count`. A run gives
 * it with gso_bind_buffer() or gso_bind_range().
 *
 * The type is a scalar, a vector or mat4. The buffer needs GSO_BUFFER_STORAGE. An offset into it is
 * a multiple of 4, of 8 for two components, and of 16 for four or more. */
typedef struct gso_kernel_input {
    const char *name; /* NULL ends the list */
    gso_value_type type;
} gso_kernel_input;

typedef struct gso_kernel_desc {
    gso_kernel_kind kind;
    gso_shader_source source; /* errors give its path, or else the label, and the line */
    const gso_define *defines;
    int define_count;
    const gso_shader_include *includes;
    int include_count;
    gso_kernel_input inputs[GSO_MAX_KERNEL_INPUTS];
    gso_value_type element; /* what gso_element() returns, as for an input. Default: float */
    /* The format that pixels or voxels are expected to go to. Its shader is compiled at once, and
     * that of any other format with the same type of value on first use. Default: RGBA8 */
    gso_format format;
    gso_lowering lowering; /* for runs that do not ask for one */
    /* Invocations in a work group; an axis left at 0 is 1. Default: 16 x 8 for pixels and voxels,
     * otherwise 128, which every device with compute allows. */
    int group_size[3];
    /* Calls gso_main() for every invocation of a group, even those with an `id` past gso_size. A
     * kernel needs this to call barrier(). */
    bool whole_groups;
    /* Compiles gso_assert() and gso_log() in. Each run then waits for the GPU. They need the
     * compute lowering: a run that cannot have it is refused. */
    bool debug;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_kernel_desc;

GSO_API gso_kernel gso_kernel_create(gso_context *ctx, const gso_kernel_desc *desc);
GSO_API gso_result gso_kernel_destroy(gso_context *ctx, gso_kernel kernel);

/* A second, internal handle to the same kernel, for an object that must keep it alive. */
GSO_API gso_kernel gso_kernel_share(gso_context *ctx, gso_kernel kernel);

/* Give the one output that suits the kernel's kind, or for a full kernel a size. */
typedef struct gso_run_desc {
    gso_texture texture; /* pixels or voxels, of any colour format that can be stored or drawn to */
    gso_target target;   /* pixels, to its first colour attachment: a window, for one */
    /* The part of either that is written; the rest is kept. Pixels go to the one layer `z`.
     * Default: all of level 0. */
    gso_texture_region region;
    gso_blend_state blend; /* combines with what is there, through the fragment lowering */

    gso_buffer_range buffer; /* elements: as many as fit. The rules are those of an input */

    /* Invocations of a full kernel along each axis, with no limit of the device's. A first size of
     * 0 does nothing; the others default to 1. */
    uint32_t size[3];
    /* In place of `size`: a range of one, two or three uint32 that hold it, for work that an
     * earlier kernel measured. The buffer needs GSO_BUFFER_STORAGE. */
    gso_buffer_range indirect;

    const gso_binding *bindings; /* the inputs, and all else that the source declares */
    int binding_count;
    gso_lowering lowering; /* one that cannot be had is refused. Default: the kernel's */
    const char *label;     /* optional: names the run in timings and in GPU debuggers */
    uint64_t reserved[7];
    /* What is outside `region`, in the layers that it is in, may be lost. A tiled GPU then need not
     * load the output first. */
    bool discards_rest;
    bool reserved_flags[7];
} gso_run_desc;

/* Gives the work to the GPU and returns. Inside a pass it cannot use the pass's textures, and
 * costs a tiled GPU a store and a load. With `debug`, a failed assertion gives
 * GSO_ERROR_CHECK_FAILED, and logged values go to the logger at GSO_LOG_INFO. */
GSO_API gso_result gso_kernel_run(gso_context *ctx, gso_kernel kernel, const gso_run_desc *desc);

/* A failed gso_assert(), or a call of gso_log(). */
typedef struct gso_kernel_record {
    gso_source_location location;
    uint32_t invocation[3]; /* the pixel, voxel, index or id */
    gso_value_type type;    /* GSO_VALUE_NONE for an assertion */
    union {
        float floats[4];
        int32_t ints[4];
        uint32_t uints[4];
    } value;
    uint64_t reserved[2];
} gso_kernel_record;

/* A run keeps this many failed assertions, and as many logged values. */
#define GSO_MAX_KERNEL_RECORDS 1024

typedef struct gso_kernel_info {
    gso_kernel_kind kind;
    int group_size[3];
    gso_lowering lowering; /* what the latest run used; automatic before the first */
    /* Of the latest run with `debug`: all that happened, and the records that were kept, ordered
     * by invocation. They are valid until the kernel is run again, reloaded or destroyed. */
    uint32_t failed_assertions;
    uint32_t logged_values;
    const gso_kernel_record *records;
    int record_count;
    const char *label;
    uint64_t reserved[8];
} gso_kernel_info;

GSO_API gso_result gso_kernel_get_info(gso_context *ctx, gso_kernel kernel, gso_kernel_info *info);

GSO_END_DECLARATIONS

#endif
