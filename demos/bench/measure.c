/* Timing. Contenders take turns, so that a change in clocks or load hits them all alike. */
#include "harness.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 5,
    MAX_FRAMES_IN_TURN = 1000,
    MAX_FRAMES = ROUNDS * MAX_FRAMES_IN_TURN
};

/* Frames feel the switch between contexts, and the clocks that a GPU has lowered while a slow
 * baseline ran. So a turn starts with frames that are not counted, unless one would outlast that
 * time. */
#define WARM_UP_SECONDS 0.08
#define WARM_UP_SHARE_OF_IDLING 0.25

typedef struct samples {
    const bench_contender *contender;
    double total[MAX_FRAMES];
    double cpu[MAX_FRAMES];
    int count;
} samples;

static bool enter_side(bench *run, bench_side side)
{
    if (side == BENCH_RAW_GL) {
        return bench_raw_gl(run);
    }
    return side == BENCH_OTHER || gso_context_check(run->ctx) == GSO_OK;
}

static bool wait_for_side(bench *run, bench_side side)
{
    if (side == BENCH_RAW_GL) {
        glFinish();
        const GLenum error = glGetError();
        return error == GL_NO_ERROR || bench_fail(run, "a baseline caused GL error 0x%x", error);
    }
    return side == BENCH_OTHER || gso_context_finish(run->ctx) == GSO_OK;
}

/* Runs a frame, and puts its times after the samples without counting them. */
static bool time_frame(bench *run, void *state, samples *times)
{
    const bench_contender *contender = times->contender;
    if (contender->prepare &&
        !(contender->prepare(run, state) && wait_for_side(run, contender->side))) {
        return false;
    }
    const double start = bench_now();
    if (!contender->frame(run, state) ||
        (contender->side == BENCH_GESSO && gso_frame_end(run->ctx) != GSO_OK)) {
        return false;
    }
    const double given = bench_now();
    if (!wait_for_side(run, contender->side)) {
        return false;
    }
    times->total[times->count] = (bench_now() - start) * 1000.0;
    times->cpu[times->count] = (given - start) * 1000.0;
    return true;
}

static bool take_turn(bench *run, void *state, samples *times, double warm_up_seconds)
{
    if (!enter_side(run, times->contender->side)) {
        return false;
    }
    const bool warms_up =
        times->count == 0 || times->total[times->count - 1] < 1000.0 * warm_up_seconds;
    for (const double warm_at = bench_now() + warm_up_seconds; warms_up && bench_now() < warm_at;) {
        if (!time_frame(run, state, times)) {
            return false;
        }
    }
    const double deadline = bench_now() + run->options->seconds / ROUNDS;
    int frames = 0;
    do {
        if (!time_frame(run, state, times)) {
            return false;
        }
        times->count++;
    } while (++frames < MAX_FRAMES_IN_TURN && bench_now() < deadline);
    return true;
}

static int compare_times(const void *first, const void *second)
{
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0.0) - (difference < 0.0);
}

static double median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2.0;
}

/* Gesso comes first. Returns how many there are. */
static int list_contenders(bench *run, const bench_contest *contest, samples *all)
{
    int count = 0;
    all[count++].contender = &contest->gesso;
    for (int index = 0; index < BENCH_MAX_BASELINES; index++) {
        const bench_contender *baseline = &contest->baselines[index];
        if (baseline->frame && (baseline->side != BENCH_RAW_GL || bench_raw_gl(run))) {
            all[count++].contender = baseline;
        }
    }
    return count;
}

static void summarize(bench *run, const bench_contest *contest, samples *all, int count)
{
    bench_result *result = &run->result;
    result->milliseconds = median(all[0].total, all[0].count);
    result->cpu_milliseconds = median(all[0].cpu, all[0].count);
    result->frames = all[0].count;
    for (int index = 1; index < count; index++) {
        result->baselines[result->baseline_count++] =
            (bench_figure){all[index].contender->name, median(all[index].total, all[index].count)};
        if (strcmp(all[index].contender->name, "raw-gl") == 0) {
            bench_note(run, "raw_gl_cpu_ms", median(all[index].cpu, all[index].count));
        }
    }
    if (contest->bytes > 0.0) {
        bench_note(run, "gb_per_s", contest->bytes / result->milliseconds * 1e-6);
    }
    if (contest->operations > 0.0) {
        bench_note(run, "gflops", contest->operations / result->milliseconds * 1e-6);
    }
}

static void print_stages(const gso_timing *timings, int count)
{
    for (int first = 0; first < count; first++) {
        double milliseconds = 0.0;
        int times = 0;
        bool is_new = true;
        for (int index = 0; index < count; index++) {
            const bool same = strcmp(timings[index].label, timings[first].label) == 0 &&
                              timings[index].depth == timings[first].depth;
            is_new = is_new && !(same && index < first);
            milliseconds += same ? timings[index].milliseconds : 0.0;
            times += same;
        }
        if (is_new) {
            fprintf(stderr, "%9.3f ms %*s%s (%d)\n", milliseconds, 2 * timings[first].depth, "",
                    timings[first].label, times);
        }
    }
}

/* Of one frame, after the timed ones, since timers slow it. Stages of one name are added up. */
static bool report_stages(bench *run, void *state, const bench_contender *gesso)
{
    const int frames = 8;
    bool timed = enter_side(run, BENCH_GESSO) && gso_timers_enable(run->ctx, true) == GSO_OK;
    for (int frame = 0; timed && frame < frames; frame++) {
        timed = (!gesso->prepare || gesso->prepare(run, state)) &&
                gso_group_begin(run->ctx, "frame") == GSO_OK && gesso->frame(run, state) &&
                gso_group_end(run->ctx) == GSO_OK && gso_frame_end(run->ctx) == GSO_OK &&
                wait_for_side(run, BENCH_GESSO);
    }
    int count = 0;
    const gso_timing *timings = gso_frame_timings(run->ctx, &count);
    print_stages(timings, count);
    return timed && gso_timers_enable(run->ctx, false) == GSO_OK;
}

bool bench_measure(bench *run, const bench_contest *contest)
{
    samples *all = bench_allocate(run, 1 + BENCH_MAX_BASELINES, sizeof *all);
    if (!all) {
        return false;
    }
    const int count = list_contenders(run, contest, all);
    double idle_seconds = 0.0;
    for (int round = 0; round < ROUNDS; round++) {
        char stage[32];
        snprintf(stage, sizeof stage, "round %d of %d", round + 1, ROUNDS);
        bench_report_progress(run, stage);
        for (int index = 0; index < count; index++) {
            const double start = bench_now();
            const double warm_up = WARM_UP_SECONDS + WARM_UP_SHARE_OF_IDLING * idle_seconds;
            if (!take_turn(run, contest->state, &all[index], warm_up)) {
                return false;
            }
            idle_seconds = all[index].contender->side == BENCH_OTHER ? bench_now() - start : 0.0;
        }
    }
    summarize(run, contest, all, count);
    if (run->options->stages && !report_stages(run, contest->state, &contest->gesso)) {
        return false;
    }

    bench_report_progress(run, "verifying");
    run->result.verified = contest->verify && contest->verify(run, contest->state);
    run->all_verified = run->all_verified && run->result.verified;
    bench_report_result(run);
    run->result = (bench_result){0};
    return true;
}
