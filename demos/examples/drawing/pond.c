/* Water that reads the depth and the light behind it, for its colour, its ripples and the foam at
 * its edges, saved as pond.png. */
#include "../effects/example.h"

static const char water[] =
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    vec2 at = 5.0 * surface.position.xz + surface.time;\n"
    "    vec2 ripple = 0.06 * sin(at + 1.5 * sin(at.yx * vec2(0.7, 1.1)));\n"
    "    float gap = gso_depth_behind(surface.view_position) - surface.depth;\n"
    "    vec2 bent = surface.view_position + 0.1 * ripple * min(gap, 1.0);\n"
    "    bent = gso_depth_behind(bent) > surface.depth ? bent : surface.view_position;\n"
    "    vec3 passed = exp(-vec3(1.3, 0.4, 0.35) * gap);\n"
    "    float foam = smoothstep(0.16, 0.1, gap + 0.5 * ripple.x);\n"
    "    surface.emissive = gso_light_behind(bent) * passed * (1.0 - foam);\n"
    "    surface.base_color.rgb = mix(vec3(0.01, 0.12, 0.2) * (1.0 - passed), vec3(0.9), foam);\n"
    "    surface.normal = vec3(ripple.x, 1.0, ripple.y);\n"
    "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_mesh plane = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE, {40}});
    const gso_mesh ball = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE});
    gso_node_create(ctx, scene,
                    &(gso_node_desc){.mesh = plane,
                                     .material = example_matte(ctx, 0.7f, 0.56f, 0.35f),
                                     .position.y = -0.45f,
                                     .rotation = gso_quat_from_euler(0.5f, -0.16f, 0)});
    const gso_material stone = example_matte(ctx, 0.33f, 0.3f, 0.28f);
    for (int i = 0; i < 14; i++) {
        const float size = 0.9f + 0.5f * sinf(5.0f * (float)i);
        const float distance = 0.9f * sqrtf((float)i + 0.3f);
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = ball,
                                         .material = stone,
                                         .position = {distance * sinf(2.4f * (float)i), -0.3f,
                                                      distance * cosf(2.4f * (float)i)},
                                         .scale = {1.2f * size, 0.8f * size, size}});
    }
    const gso_material_desc pond = {.roughness = {0.08f}, .ior = {1.33f}, .surface = {water}};
    gso_node_create(ctx, scene,
                    &(gso_node_desc){.mesh = plane,
                                     .material = gso_material_create(ctx, &pond),
                                     .casts_no_shadow = true});

    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -0.3f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 4.5f, 7}, .look_at = {0, 0, 0.7f}, .fov = 0.55f},
        .environment = gso_environment_create(
            ctx, &(gso_environment_desc){.sky = &(gso_sky){.sun_direction = sun.direction}}),
        .environment_intensity = {0.6f},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "pond.png");
}
