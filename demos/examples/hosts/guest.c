#include "guest.h"

#include <stdio.h>

bool guest_create(guest *self, gso_get_proc_address_fn get_proc_address)
{
    gso_error error;
    const gso_context_desc desc = {.get_proc_address = get_proc_address,
                                   .logger = gso_logger_stderr()};
    gso_context *ctx = gso_context_create(&desc, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    self->ctx = ctx;

    gso_context_enter(ctx);
    const gso_mesh_shape_desc torus = {.shape = GSO_MESH_TORUS, .size = {1.6f, 0.3f, 1.6f}};
    const gso_node_desc ring = {.mesh = gso_mesh_create_shape(ctx, &torus),
                                .tint = {{0.9f, 0.25f, 0.05f, 1}}};
    self->scene = gso_scene_create(ctx, NULL);
    self->ring = gso_node_create(ctx, self->scene, &ring);
    self->window = gso_target_wrap(ctx, &(gso_host_target_desc){.name = 0});
    gso_context_leave(ctx);
    return gso_last_error(ctx)->code == GSO_OK;
}

bool guest_draw(const guest *self, int width, int height, double time)
{
    gso_context *ctx = self->ctx;
    const gso_render_desc over_the_host = {
        .target = self->window,
        .camera = {.eye = {0, 0, 3}, .orthographic_height = 2, .near_plane = 1, .far_plane = 5},
        .background = GSO_BACKGROUND_KEEP,
        .keep_depth = true,
    };
    gso_context_enter(ctx);
    gso_target_rewrap(ctx, self->window, &(gso_host_target_desc){.width = width, .height = height});
    gso_node_set_rotation(ctx, self->ring, gso_quat_from_euler(0, 0.9f + (float)time, 0));
    const gso_result result = gso_scene_render(ctx, self->scene, &over_the_host);
    gso_frame_end(ctx);
    gso_context_leave(ctx);
    return result == GSO_OK;
}

bool guest_save_frame(const guest *self, const char *path)
{
    gso_context_enter(self->ctx);
    const gso_result result = gso_target_save(self->ctx, self->window, path);
    gso_context_leave(self->ctx);
    return result == GSO_OK;
}
