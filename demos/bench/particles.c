/* Particles: one emitter of very many, and many emitters of few. */
#include "cases.h"
#include "pictures.h"

#include <math.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    LIFETIME = 2,
    PARTICLES_IN_SMALL_EMITTER = 100
};

typedef struct effects_case {
    gso_scene scene;
    gso_render_desc render;
    gso_node *nodes;
    size_t node_count;
    size_t particle_count;
    bool nodes_move;
    int frame;
} effects_case;

static bool draw(bench *run, void *state)
{
    effects_case *data = state;
    gso_context *ctx = bench_context(run);
    const float angle = 0.01f * (float)data->frame++;
    for (size_t i = 0; data->nodes_move && i < data->node_count; i++) {
        const float own = 3.0f * angle + 2.4f * (float)i;
        const float radius = 4.0f * sqrtf((float)(i + 1) / (float)data->node_count);
        gso_node_set_position(ctx, data->nodes[i],
                              (gso_vec3){radius * sinf(own), 0, radius * cosf(own)});
    }
    data->render.camera = (gso_camera){{10 * sinf(angle), 4, 10 * cosf(angle)}, {0, 1.5f, 0}};
    return gso_scene_advance(ctx, data->scene, 1.0 / 60) == GSO_OK &&
           gso_scene_render(ctx, data->scene, &data->render) == GSO_OK;
}

/* All the particles must be alive and show, and a frame must allocate and compile nothing. */
static bool verify(bench *run, void *state)
{
    effects_case *data = state;
    gso_context *ctx = bench_context(run);
    if (gso_frame_end(ctx) != GSO_OK || !draw(run, state) || gso_frame_end(ctx) != GSO_OK) {
        return false;
    }
    const gso_stats frame = gso_frame_stats(ctx);
    bench_note_counts(run);
    bench_note(run, "dispatches", (double)frame.dispatches);
    double alive = 0;
    for (size_t i = 0; i < data->node_count; i++) {
        gso_emitter_info info = {0};
        gso_emitter_get_info(ctx, data->nodes[i], &info);
        alive += info.particle_count;
    }
    gso_image pictures[2];
    gso_render_desc blind = data->render;
    blind.camera.layers = 2;
    return picture_draw(run, data->scene, data->render, &pictures[0]) &&
           picture_draw(run, data->scene, blind, &pictures[1]) &&
           picture_differing_share(&pictures[0], &pictures[1]) > 0 &&
           alive >= 0.98 * (double)data->particle_count && frame.allocations == 0 &&
           frame.programs_compiled == 0;
}

static effects_case *open_case(bench *run, size_t node_count)
{
    gso_context *ctx = bench_context(run);
    effects_case *data = bench_allocate(run, 1, sizeof *data);
    gso_node *nodes = bench_allocate(run, node_count, sizeof *nodes);
    if (!data || !nodes) {
        return NULL;
    }
    const gso_target_desc target = {WIDTH, HEIGHT, .depth.format = GSO_FORMAT_DEPTH24};
    *data = (effects_case){
        gso_scene_create(ctx, NULL), {gso_target_create(ctx, &target)}, nodes, node_count};
    for (size_t i = 0; i < node_count; i++) {
        nodes[i] = gso_node_create(ctx, data->scene, NULL);
    }
    return gso_last_error(ctx)->code == GSO_OK ? data : NULL;
}

static bool measure(bench *run, effects_case *data)
{
    return gso_scene_prepare(bench_context(run), data->scene, &data->render, NULL) == GSO_OK &&
           bench_measure(run, &(bench_contest){data, {.frame = draw}, .verify = verify});
}

bool bench_particles(bench *run)
{
    effects_case *data = open_case(run, 1);
    if (!data) {
        return false;
    }
    data->particle_count = bench_count(run, 1000000, 20000);
    const gso_emitter_desc fountain = {
        .rate = {(float)data->particle_count / LIFETIME},
        .prewarm = LIFETIME,
        .lifetime = {LIFETIME},
        .spread = {0.6f},
        .speed = {3, 7},
        .gravity = {0, -4, 0},
        .drag = 0.3f,
        .turbulence = 0.8f,
        .size = {0.02f, 0.04f},
        .color = {{0.1f, 0.4f, 1, 0.6f}},
        .other_color = {{1, 0.6f, 0.2f, 0.6f}},
    };
    bench_describe(run, "%zu particles, sorted, with turbulence, at %d x %d", data->particle_count,
                   WIDTH, HEIGHT);
    return gso_node_set_emitter(bench_context(run), data->nodes[0], &fountain) == GSO_OK &&
           measure(run, data);
}

bool bench_emitters(bench *run)
{
    gso_context *ctx = bench_context(run);
    effects_case *data = open_case(run, bench_count(run, 30, 30));
    if (!data) {
        return false;
    }
    data->particle_count = data->node_count * PARTICLES_IN_SMALL_EMITTER;
    for (size_t i = 0; i < data->node_count; i++) {
        const gso_emitter_desc desc = {.rate = {(float)PARTICLES_IN_SMALL_EMITTER / LIFETIME},
                                       .prewarm = LIFETIME,
                                       .lifetime = {LIFETIME},
                                       .turbulence = 0.3f,
                                       .raggedness = 1,
                                       .additive = i % 2 == 0,
                                       .lit = i % 2 == 1};
        if (gso_node_set_emitter(ctx, data->nodes[i], &desc) != GSO_OK) {
            return false;
        }
    }
    for (int moving = 0; moving < 2; moving++) {
        data->nodes_move = moving;
        for (size_t i = 0; i < data->node_count; i++) {
            const gso_vec3 place = {(float)(i % 6) - 2.5f, 0, (float)(i % 5) - 2};
            gso_node_set_position(ctx, data->nodes[i], place);
        }
        bench_describe(run, "%zu %s emitters of %d particles, half of them sorted",
                       data->node_count, moving ? "moving" : "still", PARTICLES_IN_SMALL_EMITTER);
        if (!measure(run, data)) {
            return false;
        }
    }
    return true;
}
