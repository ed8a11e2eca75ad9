#include "core/groups.h"

#include "core/context.h"

#include <stdio.h>

enum {
    FRAMES_IN_FLIGHT = 4,
    MAX_TIMINGS = 256 /* in one frame; later groups are not timed */
};

typedef struct timed_frame {
    int count;
    gso_timing timings[MAX_TIMINGS];
    uint32_t queries[MAX_TIMINGS][2];
} timed_frame;

typedef struct gso_timers {
    timed_frame frames[FRAMES_IN_FLIGHT];
    int recording;
    gso_timing arrived[MAX_TIMINGS];
    int arrived_count;
} gso_timers;

static int start_timing(gso_context *ctx, const char *label)
{
    gso_timers *timers = ctx->groups.timers;
    timed_frame *frame = timers ? &timers->frames[timers->recording] : NULL;
    if (!frame || frame->count == MAX_TIMINGS) {
        return -1;
    }
    gso_timing *timing = &frame->timings[frame->count];
    *timing = (gso_timing){.depth = ctx->groups.depth};
    snprintf(timing->label, sizeof timing->label, "%s", label);
    gso_gl_timestamp_record(ctx->gl, &frame->queries[frame->count][0]);
    return frame->count++;
}

gso_result gso_groups_open(gso_context *ctx, const char *label)
{
    gso_groups *groups = &ctx->groups;
    if (groups->depth == GSO_MAX_GROUP_DEPTH) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT, "group \"%s\": groups nest at most %d deep",
                                label, GSO_MAX_GROUP_DEPTH);
    }
    gso_gl_push_group(ctx->gl, label);
    groups->timing_of[groups->depth] = start_timing(ctx, label);
    groups->depth++;
    return GSO_OK;
}

void gso_groups_close(gso_context *ctx, int depth)
{
    gso_groups *groups = &ctx->groups;
    while (groups->depth > depth) {
        const int timing = groups->timing_of[--groups->depth];
        if (gso_gl_is_lost(ctx->gl)) {
            continue;
        }
        if (timing >= 0) {
            timed_frame *frame = &groups->timers->frames[groups->timers->recording];
            gso_gl_timestamp_record(ctx->gl, &frame->queries[timing][1]);
        }
        gso_gl_pop_group(ctx->gl);
    }
}

gso_result gso_group_begin(gso_context *ctx, const char *label)
{
    GSO_TRY(gso_context_check(ctx));
    return gso_groups_open(ctx, label ? label : "");
}

gso_result gso_group_end(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    if (ctx->groups.depth <= (ctx->pass.target ? ctx->pass.group_depth_inside : 0)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "no group %s is open",
                                ctx->pass.target ? "begun in this pass" : "at all");
    }
    gso_groups_close(ctx, ctx->groups.depth - 1);
    return GSO_OK;
}

static bool read_times(gso_context *ctx, timed_frame *frame)
{
    for (int index = 0; index < frame->count; index++) {
        uint64_t begin = 0;
        uint64_t end = 0;
        if (!gso_gl_timestamp_read(ctx->gl, frame->queries[index][1], &end) ||
            !gso_gl_timestamp_read(ctx->gl, frame->queries[index][0], &begin)) {
            return false;
        }
        frame->timings[index].milliseconds = end > begin ? (double)(end - begin) * 1e-6 : 0.0;
    }
    return true;
}

void gso_groups_end_frame(gso_context *ctx)
{
    gso_timers *timers = ctx->groups.timers;
    if (!timers) {
        return;
    }
    for (int age = 1; age <= FRAMES_IN_FLIGHT; age++) {
        timed_frame *frame = &timers->frames[(timers->recording + age) % FRAMES_IN_FLIGHT];
        if (frame->count > 0 && read_times(ctx, frame)) {
            for (int index = 0; index < frame->count; index++) {
                timers->arrived[index] = frame->timings[index];
            }
            timers->arrived_count = frame->count;
            frame->count = 0;
        }
    }
    timers->recording = (timers->recording + 1) % FRAMES_IN_FLIGHT;
    timers->frames[timers->recording].count = 0;
}

void gso_groups_forget_times(gso_context *ctx)
{
    gso_groups *groups = &ctx->groups;
    for (int depth = 0; depth < groups->depth; depth++) {
        groups->timing_of[depth] = -1;
    }
    for (int frame = 0; groups->timers && frame < FRAMES_IN_FLIGHT; frame++) {
        timed_frame *times = &groups->timers->frames[frame];
        times->count = 0;
        for (int index = 0; index < MAX_TIMINGS; index++) {
            gso_gl_timestamp_delete(ctx->gl, &times->queries[index][0]);
            gso_gl_timestamp_delete(ctx->gl, &times->queries[index][1]);
        }
    }
}

void gso_groups_release(gso_context *ctx)
{
    gso_groups_forget_times(ctx);
    gso_deallocate(&ctx->allocator, ctx->groups.timers);
    ctx->groups.timers = NULL;
}

gso_result gso_timers_enable(gso_context *ctx, bool enabled)
{
    GSO_TRY(gso_context_check(ctx));
    if (!enabled) {
        gso_groups_release(ctx);
        return GSO_OK;
    }
    if (!ctx->capabilities->timers) {
        return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                                "timing needs the timers capability, which this driver lacks");
    }
    if (!ctx->groups.timers) {
        ctx->groups.timers = gso_allocate_zeroed(&ctx->allocator, 1, sizeof(gso_timers));
    }
    return ctx->groups.timers
               ? GSO_OK
               : gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "timers: out of memory");
}

const gso_timing *gso_frame_timings(const gso_context *ctx, int *count)
{
    const gso_timers *timers = ctx ? ctx->groups.timers : NULL;
    if (count) {
        *count = timers ? timers->arrived_count : 0;
    }
    return timers ? timers->arrived : NULL;
}
