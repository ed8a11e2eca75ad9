#include "view.h"

#include "hud.h"

#include <cglm/cglm.h>

#include <string.h>

bool view_create(gso_context *ctx, gso_font font, view *screen)
{
    *screen = (view){ctx, font, gso_graph_create(ctx, &(gso_graph_desc){.label = "bloom"})};
    return screen->graph.id && sparks_create(ctx, &screen->swarm);
}

bool view_tick(view *screen, const game *state)
{
    spark_burst burst = {0};
    if (state->phase == PHASE_PAUSED) {
        return true;
    }
    if (state->struck_brick >= 0) {
        const gso_vec2 center = brick_center(state->struck_brick);
        burst =
            (spark_burst){220, {center.x, 0.6f, center.y}, 4.5f, brick_color(state->struck_brick)};
    } else if (state->phase == PHASE_PLAYING && !state->ball_is_held) {
        burst =
            (spark_burst){2, {state->ball.x, BALL_HEIGHT, state->ball.y}, 0.6f, {1.0f, 0.6f, 0.2f}};
    }
    return sparks_tick(screen->ctx, &screen->swarm, burst);
}

/* The sparks need the matrices too, so they are made here and handed to the scene. A narrow window
 * widens the view, so that the whole field stays in it. */
static gso_camera place_camera(const game *state, float aspect)
{
    const float sway = 0.08f * state->paddle;
    const float half_height = 0.36f * fmaxf(1.0f, 1.3f / aspect);
    mat4 view_matrix;
    mat4 projection;
    glm_lookat((vec3){sway, 15.5f, 14.5f}, (vec3){0.0f, 0.0f, 0.9f}, GLM_YUP, view_matrix);
    glm_perspective(2.0f * atanf(half_height), aspect, 8.0f, 36.0f, projection);
    gso_camera camera = {0};
    memcpy(&camera.view, view_matrix, sizeof camera.view);
    memcpy(&camera.projection, projection, sizeof camera.projection);
    return camera;
}

static bool has_bright_light(const view *screen)
{
    return gso_context_capabilities(screen->ctx)->half_float_targets;
}

static bool fit_light(view *screen, int width, int height)
{
    if (screen->width != width || screen->height != height) {
        const gso_capabilities *device = gso_context_capabilities(screen->ctx);
        const gso_format format =
            has_bright_light(screen) ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8_SRGB;
        const bool is_smooth = !device->software &&
                               gso_format_supports(screen->ctx, format, GSO_FORMAT_CAN_MULTISAMPLE);
        const gso_target_desc desc = {width,
                                      height,
                                      {{.format = format}},
                                      .depth.format = GSO_FORMAT_DEPTH24,
                                      .samples = is_smooth ? 4 : 1,
                                      .label = "light"};
        gso_target_destroy(screen->ctx, screen->light);
        screen->light = gso_target_create(screen->ctx, &desc);
        screen->width = width;
        screen->height = height;
    }
    return screen->light.id != 0;
}

static bool draw_light(view *screen, const game *state)
{
    const gso_render_desc desc = {
        .target = screen->light,
        .camera = place_camera(state, (float)screen->width / (float)screen->height),
        .ambient.value = {0.2f, 0.22f, 0.32f, 1.0f},
        .shadows = {.resolution = 1024, .cascade_count = 1},
        .background_color = {0.1f, 0.11f, 0.17f, 1.0f},
        .tone_map = GSO_TONE_MAP_NONE,
    };
    return stage_update(screen->ctx, &screen->set, state) &&
           gso_scene_render(screen->ctx, screen->set.scene, &desc) == GSO_OK &&
           sparks_draw(screen->ctx, &screen->swarm, screen->light, &desc.camera);
}

static bool add_bloom(const view *screen, gso_target target)
{
    gso_context *ctx = screen->ctx;
    const gso_bloom_desc bloom = {.threshold = {has_bright_light(screen) ? 1.0f : 0.7f},
                                  .intensity = {0.8f}};
    gso_picture picture =
        gso_picture_from_texture(ctx, screen->graph, gso_target_texture(ctx, screen->light));
    picture = gso_picture_tone_map(ctx, gso_picture_bloom(ctx, picture, &bloom), NULL);
    const gso_result result =
        gso_picture_render(ctx, picture, &(gso_output_desc){.target = target});
    return gso_graph_clear(ctx, screen->graph) == GSO_OK && result == GSO_OK;
}

bool view_draw(view *screen, const game *state, gso_target target)
{
    gso_target_info info;
    if (gso_target_get_info(screen->ctx, target, &info) != GSO_OK) {
        return false;
    }
    if (info.width == 0 || info.height == 0) {
        return true;
    }
    return fit_light(screen, info.width, info.height) && draw_light(screen, state) &&
           add_bloom(screen, target) && hud_draw(screen->ctx, screen->font, state, target);
}
