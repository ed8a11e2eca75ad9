/* From process start to a first lit frame, with Gesso. Its arguments are a device and a profile. */
#include "first_frame.h"

#include <gesso/gesso.h>
#include <gesso/headless.h>

static bool draw(gso_context *ctx, first_frame_report *report)
{
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_node_desc node = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX}),
        .material = gso_material_create(ctx, &(gso_material_desc){GSO_SHADING_LAMBERT}),
        .light = {GSO_LIGHT_DIRECTIONAL, .direction = {0.0f, -0.6f, -0.8f}},
    };
    const gso_target_desc target = {FIRST_FRAME_WIDTH, FIRST_FRAME_HEIGHT,
                                    .depth.format = GSO_FORMAT_DEPTH24};
    const gso_render_desc render = {
        .target = gso_target_create(ctx, &target),
        .camera = {.eye.z = 2.0f, .orthographic_height = 2.0f},
        .tone_map = GSO_TONE_MAP_NONE,
    };
    const gso_texture_region center = {
        .x = FIRST_FRAME_WIDTH / 2, .y = FIRST_FRAME_HEIGHT / 2, .width = 1, .height = 1};
    return gso_node_create(ctx, scene, &node).id &&
           gso_scene_render(ctx, scene, &render) == GSO_OK &&
           gso_texture_read_region(ctx, gso_target_texture(ctx, render.target), &center,
                                   report->center, sizeof report->center) == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_headless_desc desc = {0};
    if (argc != 3 || gso_profile_parse(argv[2], &desc.context.profile, NULL) != GSO_OK) {
        fprintf(stderr, "This program is run by `gesso-bench startup`.\n");
        return 2;
    }
    desc.device = argv[1];
    gso_error error;
    gso_context *ctx = gso_headless_create(&desc, &error);
    first_frame_report report = {0};
    int status = 2;
    if (ctx && draw(ctx, &report)) {
        status = first_frame_send(&report, gso_context_capabilities(ctx)->renderer);
    } else {
        fprintf(stderr, "%s\n", ctx ? gso_last_error(ctx)->message : error.message);
    }
    gso_context_destroy(ctx);
    return status;
}
