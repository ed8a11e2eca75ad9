/* The growth case: each feature at ten times its usual size, beside the usual size. */
#include "../cases.h"
#include "growth.h"

enum {
    GROWTH = 10
};

typedef struct growth_case {
    const growth_feature *feature;
    growth_world worlds[2]; /* the large one and the usual one */
} growth_case;

static bool draw_frame(bench *run, const growth_feature *feature, growth_world *world)
{
    growth_frame(feature, world);
    const gso_error *error = gso_last_error(world->ctx);
    return error->code == GSO_OK || bench_fail(run, "%s: %s", feature->name, error->message);
}

static bool large_frame(bench *run, void *state)
{
    growth_case *data = state;
    return draw_frame(run, data->feature, &data->worlds[0]);
}

static bool usual_frame(bench *run, void *state)
{
    growth_case *data = state;
    return draw_frame(run, data->feature, &data->worlds[1]);
}

/* A feature that has a picture must have drawn something in it. */
static bool verify(bench *run, void *state)
{
    (void)run;
    const growth_case *data = state;
    const gso_stats frame = gso_frame_stats(data->worlds[0].ctx);
    return data->feature->picture == GROWTH_NO_PICTURE || frame.draws + frame.dispatches > 0;
}

/* Returns the milliseconds that building it took, or a negative number with the cause noted. */
static double build(bench *run, growth_case *data, int count, growth_world *world)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(bench_context_desc(run), &error);
    if (!ctx) {
        bench_fail(run, "%s", error.message);
        return -1.0;
    }
    const double start = bench_now();
    growth_build(data->feature, ctx, count, world);
    const double milliseconds = 1000.0 * (bench_now() - start);
    growth_frame(data->feature, world);
    return milliseconds;
}

static bool compare_sizes(bench *run, growth_case *data)
{
    const size_t usual = (size_t)data->feature->usual_count;
    const int count = (int)bench_count(run, usual, usual);
    const double usual_build = build(run, data, count, &data->worlds[1]);
    const double large_build = build(run, data, GROWTH * count, &data->worlds[0]);
    if (usual_build < 0.0 || large_build < 0.0) {
        return false;
    }
    const gso_error *error = gso_last_error(data->worlds[1].ctx);
    if (error->code == GSO_ERROR_UNSUPPORTED) {
        return bench_skip(run, "%s: %s", data->feature->name, error->message);
    }
    bench_describe(run, "%d %s", GROWTH * count, data->feature->name);
    bench_note(run, "build_ms", large_build);
    bench_note(run, "a_tenth_build_ms", usual_build);
    return bench_measure(run, &(bench_contest){
                                  .state = data,
                                  .gesso = {NULL, BENCH_OTHER, large_frame},
                                  .baselines = {{"a-tenth", BENCH_OTHER, usual_frame}},
                                  .verify = verify,
                              });
}

bool bench_growth(bench *run)
{
    const growth_feature *const lists[] = {growth_scene_features, growth_animation_features,
                                           growth_canvas_features, growth_file_features};
    bool passed = true;
    for (int list = 0; list < GSO_COUNT(lists); list++) {
        for (const growth_feature *feature = lists[list]; passed && feature->name; feature++) {
            growth_case data = {feature};
            passed = compare_sizes(run, &data);
            growth_free(&data.worlds[0]);
            growth_free(&data.worlds[1]);
        }
    }
    return passed;
}
