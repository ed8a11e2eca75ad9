/* Paths, paints, clips and layers, for the tests of host state, context loss and failing
 * allocations. */
#include "workload.h"

enum {
    TARGET,
    IMAGE,
    STAR,
    BATCH
};

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 128};
    const gso_texture_desc image = {.width = 2, .height = 1, .data = texels, .keep_copy = true};
    const gso_path_desc star = {"M32 2 50 60Q20 50 2 22H62L14 60z"};
    const gso_gradient_stop stops[] = {{0, {1, 1, 0, 1}}, {1, {0, 1, 1, 0.5f}}};
    const float dashes[] = {9, 4};
    handles[TARGET] = gso_target_create(ctx, &(gso_target_desc){64, 64}).id;
    handles[IMAGE] = handles[TARGET] ? gso_texture_create(ctx, &image).id : 0;
    handles[STAR] = handles[IMAGE] ? gso_path_create(ctx, &star).id : 0;
    if (!handles[STAR] || gso_batch_begin(ctx, NULL) != GSO_OK) {
        return gso_last_error(ctx)->code;
    }
    gso_canvas_stroke(
        ctx, (gso_path){handles[STAR]}, &(gso_stroke){{5}, .dashes = dashes, .dash_count = 2},
        &(gso_paint){.kind = GSO_PAINT_RADIAL, .to_radius = 80, .stops = stops, .stop_count = 2});
    handles[BATCH] = gso_batch_end(ctx).id;
    return handles[BATCH] ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result draw(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    const gso_canvas_desc canvas = {{handles[TARGET]}, GSO_GIVEN_COLOR(0.1f, 0.2f, 0.3f, 1.0f)};
    const gso_path star = {handles[STAR]};
    const gso_paint stripes = {.kind = GSO_PAINT_IMAGE,
                               .spread = GSO_SPREAD_REPEAT,
                               .texture = {handles[IMAGE]},
                               .transform = {.a = 4, .d = 4}};
    if (gso_canvas_begin(ctx, &canvas) != GSO_OK) {
        return gso_last_error(ctx)->code;
    }
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.mode = GSO_MODE_SCREEN,
                                                         .shadow = {{1, 0, 1, 1}, {2, 2}, 2}});
    gso_canvas_clip_path(ctx, star);
    gso_canvas_translate(ctx, 3, 0);
    gso_canvas_clip_path(ctx, star);
    gso_canvas_fill(ctx, star, &stripes);
    gso_canvas_end_layer(ctx);
    gso_canvas_batch(ctx, (gso_batch){handles[BATCH]});
    return gso_canvas_end(ctx);
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    return workload_draw_until_settled(ctx, handles, draw, (gso_target){handles[TARGET]}, output);
}

const workload paths_workload = {"paths", create, run};
