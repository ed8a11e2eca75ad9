/* Passes, draws and dispatches: the work the GPU does. It runs in the order given, and Gesso places
 * the memory barriers between a shader's writes and whatever uses them next. */
#ifndef GESSO_PASS_H
#define GESSO_PASS_H

#include <gesso/binding.h>
#include <gesso/pipeline.h>
#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

typedef enum gso_load_action {
    GSO_LOAD_CLEAR = 0,
    GSO_LOAD_KEEP = 1,
    GSO_LOAD_DISCARD = 2 /* the pass will cover every pixel; they are kept until it draws */
} gso_load_action;

typedef enum gso_store_action {
    GSO_STORE_KEEP = 0,
    GSO_STORE_RESOLVE = 1, /* keeps the resolved pixels but not their samples; else as KEEP */
    GSO_STORE_DISCARD = 2
} gso_store_action;

/* Of several colours, one that is discarded at both ends is not drawn to, and needs no output. */
typedef struct gso_color_action {
    gso_load_action load;
    gso_store_action store;
    gso_color clear;            /* what a shader would output. Default: transparent black */
    uint32_t clear_integers[4]; /* used instead for integer formats */
} gso_color_action;

/* Applies to the stencil values too. */
typedef struct gso_depth_action {
    gso_load_action load;
    gso_store_action store;
    gso_optional_float clear; /* Default: 1, the farthest */
    int clear_stencil;
} gso_depth_action;

typedef struct gso_pass_desc {
    gso_target target;
    /* Confines the pass, clears included, and is the default viewport. Default: all the target. */
    gso_rect area;
    gso_color_action colors[GSO_MAX_COLOR_ATTACHMENTS];
    gso_depth_action depth;
    const char *label; /* names the pass in timings and in GPU debuggers */
    uint64_t reserved[7];
    /* If another pass is open, it waits until this one ends, and its textures can be neither
     * sampled nor drawn to. A tiled GPU has to store and load its pixels. One pass can wait at a
     * time. */
    bool interrupts;
    bool reserved_flags[7];
} gso_pass_desc;

/* Passes do not nest, except by `interrupts`. Any other call may be made inside one. */
GSO_API gso_result gso_pass_begin(gso_context *ctx, const gso_pass_desc *desc);
GSO_API gso_result gso_pass_end(gso_context *ctx);

typedef enum gso_index_type {
    GSO_INDEX_UINT32 = 0,
    GSO_INDEX_UINT16 = 1
} gso_index_type;

/* One range of a draw, laid out as GL's indexed indirect command. It draws nothing if `count` or
 * `instance_count` is 0. The fields mean what their namesakes in gso_draw_desc do. */
typedef struct gso_draw_command {
    uint32_t count;
    uint32_t instance_count;
    uint32_t first;
    int32_t base_vertex;
    uint32_t base_instance;
} gso_draw_command;

typedef struct gso_draw_desc {
    gso_pipeline pipeline;
    /* One for each layout of the pipeline. */
    gso_buffer_range vertex_buffers[GSO_MAX_VERTEX_BUFFERS];
    /* Optional. The indices themselves are not checked against the vertex buffers. */
    gso_buffer_range index_buffer;
    gso_index_type index_type;
    int first;          /* the first index, or without indices the first vertex */
    int count;          /* of indices or vertices; 0 draws nothing */
    int instance_count; /* Default: 1 */
    /* Optional, with the indirect capability: `command_count` packed commands that take the place
     * of first, count, instance_count and the two bases. An indexed draw has gso_draw_commands; any
     * other leaves base_vertex out of them. The GPU reads them unchecked, and base_instance in them
     * must be 0 without the base_instance capability. */
    gso_buffer_range indirect;
    const gso_binding *bindings;
    int binding_count;
    gso_rect viewport; /* Default: the area of the pass */
    gso_rect scissor;  /* all zeroes for none; any other empty rectangle draws nothing */
    int stencil_reference;
    uint64_t reserved[5];
    /* Added to each index, or without indices to `first`. An indexed draw needs the base_vertex
     * capability for one below 0. */
    int base_vertex;
    int base_instance; /* the first element that is read from per-instance vertex buffers */
    /* Optional, in CPU memory, on every profile: ranges that are drawn in order, in place of first,
     * count, instance_count and the two bases. With the multi_draw capability they are one GL call,
     * and otherwise one each. */
    const gso_draw_command *commands;
    int command_count; /* of `commands`; or in `indirect`, where the default is 1 */
} gso_draw_desc;

/* Draws into the open pass. A level that the pass draws into cannot be sampled at the same time,
 * so binding an attached texture is refused.
 *
 * gl_InstanceID starts at 0 in each command, whatever base_instance is. gl_VertexID includes
 * base_vertex, except in an indexed draw without the base_vertex capability, where it is the bare
 * index. Attributes are the same on every path, so a portable shader takes its ids from them. */
GSO_API gso_result gso_draw(gso_context *ctx, const gso_draw_desc *desc);

typedef struct gso_dispatch_desc {
    gso_program program;
    /* Work groups along each axis. A first count of 0 does nothing; the others default to 1. */
    uint32_t groups[3];
    gso_buffer_range indirect; /* optional: three uint32 group counts in place of `groups` */
    const gso_binding *bindings;
    int binding_count;
    const char *label; /* optional: names the dispatch in timings and in GPU debuggers */
    uint64_t reserved[7];
    /* It may sample and store to the textures that the open pass draws into, in order with the
     * draws. A tiled GPU has to store and load its pixels. */
    bool in_open_pass;
    bool reserved_flags[7];
} gso_dispatch_desc;

/* Runs a compute program. More groups than the device allows is an error; kernels take a problem
 * size instead, and have no such limit. */
GSO_API gso_result gso_dispatch(gso_context *ctx, const gso_dispatch_desc *desc);

GSO_END_DECLARATIONS

#endif
