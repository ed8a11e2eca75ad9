/* A pipeline of the program's own within a scene's render: a scanner's sheet, which glows where it
 * meets the scene. Saved as custom_draw.png. */
#include "../effects/example.h"

static const char vertex[] =
    "#include <gesso/scene/custom.glsl>\n"
    "out vec3 corner;\n"
    "out float depth;\n"
    "void main() {\n"
    "    corner = vec3(gl_VertexID & 1, 0, gl_VertexID >> 1) * 4.0 - vec3(2, -0.6, 2);\n"
    "    depth = gso_scene_depth_of(corner);\n"
    "    gl_Position = gso_scene_clip_position(corner);\n"
    "}\n";

static const char fragment[] =
    "#include <gesso/scene/custom.glsl>\n"
    "in vec3 corner;\n"
    "in float depth;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec2 lines = abs(fract(2.0 * corner.xz + 0.5) - 0.5) / fwidth(2.0 * corner.xz);\n"
    "    float grid = 0.4 * max(1.0 - min(lines.x, lines.y), 0.0);\n"
    "    float contact = exp(-10.0 * max(gso_scene_depth() - depth, 0.0));\n"
    "    color = gso_scene_output(vec3(0.1, 1.0, 1.5), min(0.1 + grid + contact, 1.0));\n"
    "}\n";

static gso_result draw_sheet(gso_context *ctx, const gso_custom_view *view, void *user)
{
    const gso_pipeline *sheet = user;
    return gso_draw(ctx, &(gso_draw_desc){.pipeline = *sheet,
                                          .count = 4,
                                          .bindings = view->bindings,
                                          .binding_count = view->binding_count});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.06f, 0.07f, 0.09f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {1.2f}, .direction = {1, -1, -0.6f},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    for (gso_mesh_shape shape = GSO_MESH_BOX; shape <= GSO_MESH_SPHERE; shape++) {
        gso_node_create(
            ctx, scene,
            &(gso_node_desc){.mesh =
                                 gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){shape, {1.2f}}),
                             .position = {shape == GSO_MESH_BOX ? -0.9f : 0.9f, 0.6f, 0}});
    }

    const gso_program program = gso_program_create(ctx, &(gso_program_desc){{vertex}, {fragment}});
    gso_pipeline sheet =
        gso_pipeline_create(ctx, &(gso_pipeline_desc){.program = program,
                                                      .primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
                                                      .depth_test = GSO_COMPARE_LESS,
                                                      .depth_read_only = true,
                                                      .blend = gso_blend_state_premultiplied()});
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {2.5f, 3.2f, 6}, .look_at = {0, 0.4f, 0}, .fov = 0.5f},
        .ambient = {{0.1f, 0.12f, 0.15f, 1}},
        .samples = 4,
        .custom_draws =
            &(gso_custom_draws){.after_blended = draw_sheet, .user = &sheet, .reads_depth = true},
    };
    return example_finish(ctx, scene, &render, "custom_draw.png");
}
