/* Kernels and primitives, for the tests of host state, context loss and failing allocations. */
#include "workload.h"

enum {
    SIDE = 64,
    COUNT = SIDE * SIDE - 1
};

enum {
    SCRAMBLE,
    SHOW,
    KEYS,
    PICTURE
};

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    const gso_kernel_desc scramble = {
        .kind = GSO_KERNEL_ELEMENTS,
        .source.code = "uint gso_element(uint index) { return index * 2654435769u; }",
        .element = GSO_VALUE_UINT};
    const gso_kernel_desc show = {
        .source.code = "#include <gesso/lib/pack.glsl>\n"
                       "vec4 gso_pixel(ivec2 p) {\n"
                       "    return gso_unpack_unorm4x8(keys(uint(p.y * 64 + p.x)));\n"
                       "}\n",
        .inputs = {{"keys", GSO_VALUE_UINT}}};
    const gso_texture_desc picture = {.width = SIDE, .height = SIDE};
    handles[SCRAMBLE] = gso_kernel_create(ctx, &scramble).id;
    handles[SHOW] = handles[SCRAMBLE] ? gso_kernel_create(ctx, &show).id : 0;
    handles[KEYS] =
        handles[SHOW] ? gso_buffer_create(ctx, &(gso_buffer_desc){.size = COUNT * 4}).id : 0;
    handles[PICTURE] = handles[KEYS] ? gso_texture_create(ctx, &picture).id : 0;
    return handles[PICTURE] ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_buffer keys = {handles[KEYS]};
    const gso_binding binding = gso_bind_buffer("keys", keys, GSO_ACCESS_READ);
    const gso_run_desc show = {
        .texture = {handles[PICTURE]}, .bindings = &binding, .binding_count = 1};
    const bool failed =
        gso_kernel_run(ctx, (gso_kernel){handles[SCRAMBLE]}, &(gso_run_desc){.buffer = {keys}}) ||
        gso_scan(ctx, &(gso_scan_desc){.input = keys, .output = keys, .count = COUNT}) ||
        gso_reduce(ctx, &(gso_reduce_desc){.input = keys, .output = keys, .count = COUNT}) ||
        gso_kernel_run(ctx, (gso_kernel){handles[SHOW]}, &show) ||
        gso_texture_read(ctx, show.texture, output, WORKLOAD_OUTPUT_SIZE);
    return failed ? gso_last_error(ctx)->code : GSO_OK;
}

const workload compute_workload = {"compute", create, run};
