/* A field of grass that a vertex function bends, in one draw, saved as wind.png. */
#include "../effects/example.h"

/* A node's data says how stiff its blade is. */
static const char wind[] =
    "void gso_vertex(inout gso_vertex_data vertex) {\n"
    "    float height = 1.0 - vertex.uv.y;\n"
    "    float gust = 0.6 + 0.4 * sin(dot(vertex.origin.xz, vec2(1.3, 0.5)) - 2.0 * vertex.time);\n"
    "    vertex.position.x *= 1.0 - height * height;\n"
    "    vertex.position.y += 0.5;\n"
    "    vertex.world_offset = vec3(1.0, -0.5 * gust, 0.0) * gust * height * height / "
    "vertex.data.x;\n"
    "    vertex.color.rgb *= mix(0.4, 1.0, height);\n"
    "    vertex.normal = vec3(0.0, 1.0, 0.3);\n"
    "}\n";

/* Both sides of a blade face the sky. */
static const char upward[] = "void gso_surface(inout gso_surface_data surface) {\n"
                             "    surface.normal.y = abs(surface.normal.y);\n"
                             "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.12f, 0.13f, 0.05f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {5}, .direction = {1, -1, -0.6f},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_mesh blade =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_QUAD, {0.07f, 1}, 3});
    const gso_material_desc grass = {GSO_SHADING_LAMBERT, .double_sided = true, .surface = {upward},
                                     .vertex = {wind}, .bounds_margin = 1.5f};
    const gso_material material = gso_material_create(ctx, &grass);
    for (int i = 0; i < 9000; i++) {
        const float distance = 0.05f * sqrtf((float)i);
        const float chance = 0.5f + 0.5f * sinf(12.9f * (float)i);
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = blade,
                                         .material = material,
                                         .position = {distance * sinf(2.4f * (float)i), 0,
                                                      distance * cosf(2.4f * (float)i)},
                                         .rotation = gso_quat_from_euler((float)i, 0, 0),
                                         .scale = {0.7f, 0.5f + 0.3f * chance, 0.7f},
                                         .tint = {{0.2f + 0.3f * chance, 0.5f, 0.06f, 1}},
                                         .data = {2 + chance}});
    }
    gso_scene_advance(ctx, scene, 1);

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 2.2f, 6.5f}, .look_at = {0, 0.3f, 1}, .fov = 0.55f},
        .ambient = {{0.3f, 0.36f, 0.45f, 1}},
        .background_color = {0.66f, 0.74f, 0.8f, 1},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "wind.png");
}
