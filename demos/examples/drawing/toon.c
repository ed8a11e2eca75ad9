/* Flat bands of light, from a material's own response to it, saved as toon.png. */
#include "../effects/example.h"

static const char bands[] =
    "vec3 gso_light(gso_surface_data surface, gso_light_data light) {\n"
    "    float lit = max(dot(surface.normal, light.direction), 0.0) * light.shadow;\n"
    "    float band = 0.6 * smoothstep(0.1, 0.13, lit) + 0.4 * smoothstep(0.6, 0.62, lit);\n"
    "    vec3 halfway = normalize(light.direction + surface.to_eye);\n"
    "    float glint = smoothstep(0.988, 0.99, dot(surface.normal, halfway)) * light.shadow;\n"
    "    return (surface.base_color.rgb * band + glint) * light.unshadowed / 3.14159;\n"
    "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.75f, 0.65f, 0.45f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {2.2f}, .direction = {1, -1, -0.6f},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_material toon =
        gso_material_create(ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, .light = {bands}});
    const gso_mesh_shape shapes[] = {GSO_MESH_SPHERE, GSO_MESH_TORUS, GSO_MESH_CAPSULE};
    const gso_color colors[] = {
        {0.9f, 0.15f, 0.1f, 1}, {0.1f, 0.45f, 0.9f, 1}, {0.2f, 0.7f, 0.2f, 1}};
    const gso_vec3 sizes[] = {{1.2f}, {1.4f, 0.45f}, {0.8f, 1.5f}};
    for (int i = 0; i < GSO_COUNT(shapes); i++) {
        gso_node_create(
            ctx, scene,
            &(gso_node_desc){
                .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){shapes[i], sizes[i]}),
                .material = toon,
                .position = {1.6f * (float)(i - 1), i == 0 ? 0.6f : 0.75f, 0},
                .rotation = gso_quat_from_euler(0, i == 1 ? 1.1f : 0, 0),
                .tint = {colors[i]}});
    }
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 2.4f, 5.5f}, .look_at = {0, 0.6f, 0}, .fov = 0.5f},
        .ambient = {{0.3f, 0.3f, 0.45f, 1}},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "toon.png");
}
