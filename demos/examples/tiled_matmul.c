/* A matrix product as a full kernel. Each group stages tiles of both factors in shared memory, so a
 * value is fetched once for a group and not once for each invocation. No size here is a multiple
 * of the tile: past the edges, invocations still help with the loads, and stage zeroes. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

enum {
    ROWS = 123,
    INNER = 77,
    COLUMNS = 201,
    TILE = 8
};

static const char product_code[] =
    "layout(std430, binding = 0) readonly buffer a_block { float a[]; };\n"
    "layout(std430, binding = 1) readonly buffer b_block { float b[]; };\n"
    "layout(std430, binding = 2) writeonly buffer c_block { float c[]; };\n"
    "uniform uint inner;\n"
    "const uint TILE = gl_WorkGroupSize.x;\n"
    "shared float a_tile[TILE][TILE];\n"
    "shared float b_tile[TILE][TILE];\n"
    "void gso_main(uvec3 id) {\n"
    "    uvec2 own = gl_LocalInvocationID.xy;\n"
    "    bvec2 inside = lessThan(id.xy, gso_size.xy);\n"
    "    float sum = 0.0;\n"
    "    for (uint start = 0u; start < inner; start += TILE) {\n"
    "        uvec2 k = start + own;\n"
    "        a_tile[own.y][own.x] = inside.y && k.x < inner ? a[id.y * inner + k.x] : 0.0;\n"
    "        b_tile[own.y][own.x] = inside.x && k.y < inner ? b[k.y * gso_size.x + id.x] : 0.0;\n"
    "        barrier();\n"
    "        for (uint term = 0u; term < TILE; term++) {\n"
    "            sum += a_tile[own.y][term] * b_tile[term][own.x];\n"
    "        }\n"
    "        barrier();\n"
    "    }\n"
    "    if (all(inside)) {\n"
    "        c[id.y * gso_size.x + id.x] = sum;\n"
    "    }\n"
    "}\n";

static float a[ROWS * INNER];
static float b[INNER * COLUMNS];
static float c[ROWS * COLUMNS];

static bool multiply(gso_context *ctx)
{
    const gso_kernel kernel = gso_kernel_create(ctx, &(gso_kernel_desc){.kind = GSO_KERNEL_FULL,
                                                                        .source.code = product_code,
                                                                        .group_size = {TILE, TILE},
                                                                        .whole_groups = true,
                                                                        .label = "product"});
    const gso_buffer left = gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof a, .data = a});
    const gso_buffer right =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof b, .data = b});
    const gso_buffer product = gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof c});
    const gso_binding bindings[] = {
        gso_bind_buffer("a_block", left, GSO_ACCESS_READ),
        gso_bind_buffer("b_block", right, GSO_ACCESS_READ),
        gso_bind_buffer("c_block", product, GSO_ACCESS_WRITE),
        gso_bind_uint("inner", INNER),
    };
    const gso_run_desc run = {.size = {COLUMNS, ROWS}, .bindings = bindings, .binding_count = 4};
    return kernel.id && gso_kernel_run(ctx, kernel, &run) == GSO_OK &&
           gso_buffer_read(ctx, product, 0, c, sizeof c) == GSO_OK;
}

/* The factors hold small whole numbers, so the sums are exact. */
static int count_wrong_entries(void)
{
    int wrong = 0;
    for (int entry = 0; entry < ROWS * COLUMNS; entry++) {
        float sum = 0.0f;
        for (int term = 0; term < INNER; term++) {
            sum += a[entry / COLUMNS * INNER + term] * b[term * COLUMNS + entry % COLUMNS];
        }
        wrong += c[entry] != sum;
    }
    return wrong;
}

int main(void)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int index = 0; index < GSO_COUNT(a); index++) {
        a[index] = (float)(index * index % 19 - 9);
    }
    for (int index = 0; index < GSO_COUNT(b); index++) {
        b[index] = (float)(index * index % 23 - 11);
    }
    const bool ok = multiply(ctx);
    gso_context_destroy(ctx);
    if (!ok) {
        return 1;
    }
    const int wrong = count_wrong_entries();
    printf("%d x %d times %d x %d: %d wrong entries.\n", ROWS, INNER, INNER, COLUMNS, wrong);
    return wrong == 0 ? 0 : 1;
}
