/* A kernel of one's own places 4,000 copies of a mesh, saved as shoal.png. */
#include "example.h"

enum {
    FISH = 4000
};

/* The columns of the matrix are a copy's position and scale, its rotation, and its tint. */
static const char swim[] =
    "uniform float time;\n"
    "mat4 gso_element(uint index) {\n"
    "    vec3 own = fract(float(index) * vec3(0.8191725, 0.6710436, 0.5497005));\n"
    "    float angle = 6.2831853 * own.x + time * (1.2 - own.y);\n"
    "    float height = 3.0 * own.z + 0.25 * sin(2.0 * angle + time);\n"
    "    float radius = 0.6 + 0.5 * height + 1.1 * own.y;\n"
    "    vec3 position = vec3(radius * sin(angle), height, radius * cos(angle));\n"
    "    vec4 rotation = vec4(0.0, sin(0.5 * angle), 0.0, cos(0.5 * angle));\n"
    "    vec3 tint = mix(vec3(0.2, 0.6, 0.9), vec3(1.0, 0.6, 0.15), step(0.93, fract(own.x * "
    "97.0)));\n"
    "    return mat4(vec4(position, 0.16 + 0.1 * own.y), rotation, vec4(tint, 1.0), vec4(0.0));\n"
    "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.3f, 0.45f, 0.4f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {0.4f, -1, -0.3f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    const gso_node_desc fish = {
        .mesh = gso_mesh_create_shape(ctx,
                                      &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {1, 0.3f, 0.15f}, 8}),
        .material = example_matte(ctx, 1, 1, 1),
        .position.y = 0.5f,
    };
    const gso_node shoal = gso_node_create(ctx, scene, &fish);

    const gso_buffer copies =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = FISH * sizeof(gso_mat4)});
    const gso_instances_desc instances = {
        .count = FISH,
        .bounds = {{-3.5f, -0.5f, -3.5f}, {3.5f, 3.5f, 3.5f}},
        .positions = {copies},
        .rotations = {copies, sizeof(gso_vec4)},
        .tints = {copies, 2 * sizeof(gso_vec4)},
        .stride = sizeof(gso_mat4),
    };
    gso_node_set_instances(ctx, shoal, &instances);

    const gso_kernel kernel = gso_kernel_create(
        ctx, &(gso_kernel_desc){GSO_KERNEL_ELEMENTS, {swim}, .element = GSO_VALUE_MAT4});
    const gso_binding time = gso_bind_float("time", 2.5f);
    gso_kernel_run(ctx, kernel,
                   &(gso_run_desc){.buffer = {copies}, .bindings = &time, .binding_count = 1});

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 4.4f, 8}, .look_at = {0, 1.8f, 0}, .fov = 0.7f},
        .ambient = {{0.1f, 0.25f, 0.35f, 1}},
        .background_color = {0.01f, 0.335f, 0.475f, 1},
        .fog = &(gso_fog){{0.01f, 0.1f, 0.2f}, 0.07f},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "shoal.png");
}
