#include "scene/particles/stock.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "kit/table.h"
#include "scene/particles/clouds.h"
#include "scene/storage.h"

#include <stdio.h>

enum {
    ARC_STEPS = 4,                        /* in a quarter turn at most */
    SIDE_VERTICES = ARC_STEPS + 1,        /* of one side of one end */
    END_VERTICES = 1 + 2 * SIDE_VERTICES, /* the point itself comes first */
    SEGMENT_INDICES = 2 * 3 * (2 + 2 * ARC_STEPS)
};

typedef struct stock {
    gso_kernel kernels[GSO_PARTICLE_KERNEL_COUNT];
    gso_mesh quad;
    gso_mesh segment;
    gso_texture clouds;
    gso_sampler samplers[GSO_SAMPLING_COUNT];
    gso_buffer nothing;
    gso_buffer unmoved_copies;
    size_t unmoved_count;
} stock;

static void destroy_stock(gso_context *ctx, void *data)
{
    const stock *held = data;
    for (int index = 0; index < GSO_PARTICLE_KERNEL_COUNT; index++) {
        gso_kernel_destroy(ctx, held->kernels[index]);
    }
    gso_mesh_destroy(ctx, held->quad);
    gso_mesh_destroy(ctx, held->segment);
    gso_texture_destroy(ctx, held->clouds);
    for (int index = 0; index < GSO_SAMPLING_COUNT; index++) {
        gso_sampler_destroy(ctx, held->samplers[index]);
    }
    gso_buffer_destroy(ctx, held->nothing);
    gso_buffer_destroy(ctx, held->unmoved_copies);
}

static stock *stock_of(gso_context *ctx)
{
    static const gso_object_type type = {
        .name = "particle stock", .size = sizeof(stock), .destroy = destroy_stock};
    return gso_object_singleton(ctx, &type);
}

static gso_kernel create_kernel(gso_context *ctx, gso_particle_kernel which)
{
    static const gso_kernel_desc descs[] = {
        [GSO_PARTICLE_KEYS] = {.source = {"#include <gesso/scene/particles/keys.glsl>"},
                               .element = GSO_VALUE_UINT,
                               .label = "particle keys"},
        [GSO_PARTICLE_RANK] = {.source = {"#include <gesso/scene/particles/rank.glsl>"},
                               .inputs = {{"numbers", GSO_VALUE_UVEC4}},
                               .element = GSO_VALUE_UINT,
                               .label = "rank particles"},
        [GSO_PARTICLE_SLOTS] = {.source = {"#include <gesso/scene/particles/slots.glsl>"},
                                .element = GSO_VALUE_UVEC4,
                                .label = "number particles"},
        [GSO_PARTICLE_PLACE] = {.source = {"#include <gesso/scene/particles/place.glsl>"},
                                .inputs = {{"order", GSO_VALUE_UINT}},
                                .element = GSO_VALUE_MAT4,
                                .label = "place particles"},
    };
    char shift[16];
    snprintf(shift, sizeof shift, "%d", gso_table_shift(ctx));
    gso_kernel_desc desc = descs[which];
    desc.kind = GSO_KERNEL_ELEMENTS;
    desc.defines = &(gso_define){"GSO_TABLE_SHIFT", shift};
    desc.define_count = 1;
    desc.internal = true;
    return gso_kernel_create(ctx, &desc);
}

gso_result gso_stock_kernel(gso_context *ctx, gso_particle_kernel which, gso_kernel *kernel)
{
    stock *held = stock_of(ctx);
    if (held && !held->kernels[which].id) {
        held->kernels[which] = create_kernel(ctx, which);
    }
    *kernel = held ? held->kernels[which] : (gso_kernel){0};
    return gso_scene_created(ctx, kernel->id);
}

gso_result gso_stock_quad(gso_context *ctx, gso_mesh *quad)
{
    static const gso_vec3 corners[] = {
        {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}};
    static const gso_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const gso_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    stock *held = stock_of(ctx);
    if (held && !held->quad.id) {
        held->quad = gso_mesh_create(ctx, &(gso_mesh_desc){.vertex_count = GSO_COUNT(corners),
                                                           .positions = corners,
                                                           .normals = normals,
                                                           .uvs = {uvs},
                                                           .indices = indices,
                                                           .index_count = GSO_COUNT(indices),
                                                           .label = "particle",
                                                           .internal = true});
    }
    *quad = held ? held->quad : (gso_mesh){0};
    return gso_scene_created(ctx, quad->id);
}

static uint32_t *add_triangle(uint32_t *indices, uint32_t first, uint32_t second, uint32_t third)
{
    indices[0] = first;
    indices[1] = second;
    indices[2] = third;
    return indices + 3;
}

static gso_mesh create_segment(gso_context *ctx)
{
    const gso_vec3 positions[2 * END_VERTICES] = {{0}};
    gso_vec3 normals[2 * END_VERTICES];
    gso_vec2 ends_and_sides[2 * END_VERTICES];
    gso_vec2 arcs[2 * END_VERTICES];
    for (int vertex = 0; vertex < 2 * END_VERTICES; vertex++) {
        const int on_rim = vertex % END_VERTICES - 1;
        const float side = on_rim < SIDE_VERTICES ? -1.0f : 1.0f;
        normals[vertex] = (gso_vec3){0, 0, 1};
        ends_and_sides[vertex] = (gso_vec2){vertex < END_VERTICES ? 0 : 1, on_rim < 0 ? 0 : side};
        arcs[vertex] = (gso_vec2){(float)(gso_max_int(on_rim, 0) % SIDE_VERTICES) / ARC_STEPS, 0};
    }
    uint32_t indices[SEGMENT_INDICES];
    uint32_t *next = indices;
    for (uint32_t edge = 1; edge < END_VERTICES; edge += SIDE_VERTICES) {
        next = add_triangle(next, 0, edge, END_VERTICES + edge);
        next = add_triangle(next, 0, END_VERTICES + edge, END_VERTICES);
        for (uint32_t rim = edge; rim < edge + ARC_STEPS; rim++) {
            next = add_triangle(next, 0, rim, rim + 1);
            next = add_triangle(next, END_VERTICES, END_VERTICES + rim, END_VERTICES + rim + 1);
        }
    }
    return gso_mesh_create(ctx, &(gso_mesh_desc){.vertex_count = GSO_COUNT(positions),
                                                 .positions = positions,
                                                 .normals = normals,
                                                 .uvs = {ends_and_sides, arcs},
                                                 .indices = indices,
                                                 .index_count = GSO_COUNT(indices),
                                                 .label = "ribbon segment",
                                                 .internal = true});
}

gso_result gso_stock_segment(gso_context *ctx, gso_mesh *segment)
{
    stock *held = stock_of(ctx);
    if (held && !held->segment.id) {
        held->segment = create_segment(ctx);
    }
    *segment = held ? held->segment : (gso_mesh){0};
    return gso_scene_created(ctx, segment->id);
}

gso_result gso_stock_clouds(gso_context *ctx, gso_texture *clouds)
{
    stock *held = stock_of(ctx);
    if (held && !held->clouds.id) {
        held->clouds = gso_clouds_create(ctx);
    }
    *clouds = held ? held->clouds : (gso_texture){0};
    return gso_scene_created(ctx, clouds->id);
}

gso_result gso_stock_sampler(gso_context *ctx, gso_stock_sampling which, gso_sampler *sampler)
{
    static const gso_sampler_desc descs[] = {
        [GSO_SAMPLING_TILED] = {.wrap_u = GSO_WRAP_REPEAT,
                                .wrap_v = GSO_WRAP_REPEAT,
                                .internal = true},
        [GSO_SAMPLING_STRIP] = {.wrap_u = GSO_WRAP_REPEAT, .internal = true},
    };
    stock *held = stock_of(ctx);
    if (held && !held->samplers[which].id) {
        held->samplers[which] = gso_sampler_create(ctx, &descs[which]);
    }
    *sampler = held ? held->samplers[which] : (gso_sampler){0};
    return gso_scene_created(ctx, sampler->id);
}

static gso_buffer create_copies(gso_context *ctx, const gso_vec4 *vectors, size_t count)
{
    return gso_buffer_create(ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX,
                                                     .size = count * sizeof *vectors,
                                                     .data = vectors,
                                                     .keep_copy = true,
                                                     .label = "effect copies",
                                                     .internal = true});
}

gso_result gso_stock_nothing(gso_context *ctx, gso_buffer *buffer)
{
    static const gso_vec4 zeroes[4];
    stock *held = stock_of(ctx);
    if (held && !held->nothing.id) {
        held->nothing = create_copies(ctx, zeroes, GSO_COUNT(zeroes));
    }
    *buffer = held ? held->nothing : (gso_buffer){0};
    return gso_scene_created(ctx, buffer->id);
}

static gso_result grow_unmoved_copies(gso_context *ctx, stock *held, size_t count)
{
    gso_vec4 *positions = gso_allocate(gso_context_allocator(ctx), count, sizeof *positions);
    if (!positions) {
        return gso_scene_out_of_memory(ctx);
    }
    for (size_t index = 0; index < count; index++) {
        positions[index] = (gso_vec4){0, 0, 0, 1};
    }
    const gso_buffer buffer = create_copies(ctx, positions, count);
    gso_scene_free(ctx, positions);
    if (buffer.id) {
        gso_buffer_destroy(ctx, held->unmoved_copies);
        held->unmoved_copies = buffer;
        held->unmoved_count = count;
    }
    return gso_scene_created(ctx, buffer.id);
}

gso_result gso_stock_unmoved_copies(gso_context *ctx, size_t count, gso_buffer *buffer)
{
    stock *held = stock_of(ctx);
    if (!held) {
        return gso_scene_last_result(ctx);
    }
    if (count > held->unmoved_count) {
        GSO_TRY(grow_unmoved_copies(ctx, held, gso_max_size(count, 2 * held->unmoved_count)));
    }
    *buffer = held->unmoved_copies;
    return GSO_OK;
}
