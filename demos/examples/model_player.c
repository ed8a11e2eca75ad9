/* Plays a glTF model in a window. Space fades to its next animation, and a click names a node. */
#include <gesso/gesso.h>
#include <gesso/window.h>

#include <stdio.h>

static void name_node_under_mouse(gso_window *window, gso_scene scene, const gso_camera *camera)
{
    gso_context *ctx = gso_window_context(window);
    const gso_window_frame *frame = gso_window_get_frame(window);
    const gso_vec2 size = {(float)frame->width, (float)frame->height};
    gso_pick_desc search = {0};
    gso_pick pick = {0};
    gso_camera_ray(ctx, scene, camera, size, frame->mouse, &search.ray);
    gso_scene_pick(ctx, scene, &search, &pick);
    gso_node_info node;
    if (pick.node.id && gso_node_get_info(ctx, pick.node, &node) == GSO_OK) {
        printf("\"%s\", %g away\n", node.name, pick.distance);
    }
}

static bool play(gso_window *window, const char *path)
{
    gso_context *ctx = gso_window_context(window);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_model model = gso_model_load(ctx, path);
    if (!model.id) {
        return false;
    }
    const gso_node root = gso_model_instantiate(ctx, model, scene, NULL);
    gso_model_info info = {0};
    gso_bounds bounds = {0};
    gso_model_get_info(ctx, model, &info);
    gso_node_get_bounds(ctx, root, &bounds);
    const gso_render_desc render = {
        .target = gso_window_target(window),
        .camera = gso_camera_frame((gso_camera){.fov = 0.6f}, bounds, 1),
        .background_color = {0.2f, 0.2f, 0.25f, 1},
    };

    gso_prepare_progress progress = {0};
    while (!progress.done && gso_window_next_frame(window) &&
           gso_scene_prepare(ctx, scene, &render, &progress) == GSO_OK) {
        printf("compiled %d of %d\n", progress.ready, progress.total);
        gso_window_present(window);
    }

    int played = 0;
    while (gso_window_next_frame(window) && gso_last_error(ctx)->code == GSO_OK) {
        if (info.animation_count > 0 && (played == 0 || gso_window_key_pressed(window, ' '))) {
            const gso_animation next =
                gso_model_animation(ctx, model, played++ % info.animation_count);
            gso_node_play(ctx, root, &(gso_play_desc){.animation = next, .fade = 0.3});
        }
        if (gso_window_key_pressed(window, GSO_MOUSE_LEFT)) {
            name_node_under_mouse(window, scene, &render.camera);
        }
        gso_scene_advance(ctx, scene, gso_window_get_frame(window)->delta_time);
        gso_scene_render(ctx, scene, &render);
        gso_window_present(window);
    }
    return gso_last_error(ctx)->code == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_error error = {.message = "usage: model_player MODEL"};
    gso_window *window =
        argc == 2 ? gso_window_create(&(gso_window_desc){.samples = 4}, &error) : NULL;
    const bool played = window && play(window, argv[1]);
    if (!played) {
        fprintf(stderr, "%s\n",
                window ? gso_last_error(gso_window_context(window))->message : error.message);
    }
    gso_window_destroy(window);
    return played ? 0 : 1;
}
