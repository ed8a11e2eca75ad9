#include "effects_yard.h"

#include <math.h>

#define TRY_CREATE(handle)                                                                         \
    if (!(handle).id) {                                                                            \
        return gso_last_error(ctx)->code;                                                          \
    }

enum {
    LEVELLED = 7,
    COPIED = 8,
    PAINTED = 9
};

static const gso_material_desc materials[YARD_EXHIBITS] = {
    {GSO_SHADING_LAMBERT,
     .vertex = {"void gso_vertex(inout gso_vertex_data vertex) {"
                "    vertex.position.x += vertex.data.x * sin(vertex.time) * vertex.position.y; }"},
     .bounds_margin = 0.5f},
    {GSO_SHADING_UNLIT,
     .surface = {"void gso_surface(inout gso_surface_data surface) {"
                 "    surface.base_color.rgb = 0.5 * gso_light_behind(surface.view_position); }"}},
    {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND, .billboard = GSO_BILLBOARD_FLAT,
     .soft_distance = 9},
    {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_ADD},
    {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MULTIPLY},
    {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_DITHER},
    {GSO_SHADING_UNLIT, .no_tone_map = true},
    [LEVELLED] = {GSO_SHADING_UNLIT},
    [COPIED] = {GSO_SHADING_UNLIT},
    [PAINTED] = {GSO_SHADING_LAMBERT},
};

static gso_result add_copies(gso_context *ctx, gso_node node)
{
    const gso_vec4 places[] = {{0, 0, 0, 1}, {0, 1, 0, 0.5f}};
    const gso_buffer buffer = gso_buffer_create(ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX,
                                                                        .data = places,
                                                                        .size = sizeof places,
                                                                        .keep_copy = true});
    TRY_CREATE(buffer)
    return gso_node_set_instances(ctx, node,
                                  &(gso_instances_desc){2, {{-1, -1, -1}, {1, 2, 1}}, {buffer}});
}

static gso_result add_paint_and_lamp(gso_context *ctx, gso_node node)
{
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 255, 128};
    const gso_texture texture = gso_texture_create(
        ctx, &(gso_texture_desc){.width = 2, .height = 1, .data = texels, .keep_copy = true});
    TRY_CREATE(texture)
    const gso_light lamp = {GSO_LIGHT_POINT, .range = 1.5f, .shadows = true};
    TRY_CREATE(gso_node_create(ctx, node.scene,
                               &(gso_node_desc){.parent = node, .position.z = 1, .light = lamp}))
    return gso_node_set_decal(ctx, node, &(gso_decal){{0.8f, 0.8f, 2}, texture});
}

gso_result effects_yard_build(gso_context *ctx, gso_scene scene, gso_node nodes[YARD_EXHIBITS])
{
    const gso_mesh box = gso_mesh_create_shape(ctx, NULL);
    TRY_CREATE(box)
    const gso_mesh ball =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .segments = 8});
    TRY_CREATE(ball)
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {0.3f, -1, 0.2f}, .shadows = true};
    TRY_CREATE(gso_node_create(ctx, scene, &(gso_node_desc){.light = sun}))
    for (int i = 0; i < YARD_EXHIBITS; i++) {
        const float angle = 6.2831853f * (float)i / YARD_EXHIBITS;
        const gso_node_desc exhibit = {
            .mesh = i == LEVELLED ? ball : box,
            .material = gso_material_create(ctx, &materials[i]),
            .position = {-4 * sinf(angle), 0, -4 * cosf(angle)},
            .rotation = gso_quat_from_euler(angle, 0, 0),
            .tint = GSO_GIVEN_COLOR(0.9f, 0.1f * (float)i, 0.3f, 0.6f),
            .data = {0.5f},
        };
        TRY_CREATE(exhibit.material)
        nodes[i] = gso_node_create(ctx, scene, &exhibit);
        TRY_CREATE(nodes[i])
    }
    gso_result result = gso_mesh_set_lods(ctx, ball, &(gso_lod){box, .pixels = 20}, 1);
    result = result == GSO_OK ? add_copies(ctx, nodes[COPIED]) : result;
    return result == GSO_OK ? add_paint_and_lamp(ctx, nodes[PAINTED]) : result;
}
