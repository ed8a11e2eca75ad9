#include "scene/particles/births.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/particles/fields.h"
#include "scene/storage.h"

enum {
    MOST_COHORTS = 2048,
    /* Steps shorter than a lifetime over this share a cohort, so that the ring holds any path. */
    PATH_STEPS = 256
};

/* Of a particle or a repeat. It makes sixty steps of a sixtieth as long as a second. */
#define ROUNDING_SLACK 1e-6

gso_result gso_births_init(gso_context *ctx, gso_births *births, const gso_emitter_desc *desc)
{
    *births = (gso_births){
        .desc = desc,
        .cohort_capacity = (uint32_t)gso_min_int(desc->max_particles, MOST_COHORTS),
        .running = !desc->stopped,
        .rate = desc->rate.value,
    };
    births->cohorts =
        gso_allocate(gso_context_allocator(ctx), births->cohort_capacity, sizeof(gso_cohort));
    return births->cohorts ? GSO_OK : gso_scene_out_of_memory(ctx);
}

void gso_births_free(gso_context *ctx, gso_births *births)
{
    gso_scene_free(ctx, births->cohorts);
}

static void drop_from_cohort(gso_cohort *cohort, uint32_t count)
{
    const double share = (double)count / (cohort->count - 1);
    cohort->first = gso_placement_mix(&cohort->first, &cohort->last, share);
    cohort->first_time += cohort->interval * count;
    cohort->count -= count;
    cohort->launch_is_known = false;
}

static void drop_oldest(gso_births *births, uint32_t count)
{
    births->particle_count -= count;
    births->first_number += count;
    while (count > 0) {
        gso_cohort *cohort = gso_births_cohort(births, 0);
        if (count < cohort->count) {
            drop_from_cohort(cohort, count);
            return;
        }
        count -= cohort->count;
        births->oldest = (births->oldest + 1) % births->cohort_capacity;
        births->cohort_count--;
    }
}

static void drop_expired(gso_births *births)
{
    const double cutoff = births->time - births->desc->lifetime.max;
    while (births->cohort_count > 0 && gso_births_cohort(births, 0)->first_time <= cutoff) {
        const gso_cohort *cohort = gso_births_cohort(births, 0);
        if (gso_cohort_last_time(cohort) > cutoff) {
            const double expired = floor((cutoff - cohort->first_time) / cohort->interval) + 1.0;
            drop_oldest(births, (uint32_t)fmin(expired, cohort->count));
            return;
        }
        drop_oldest(births, cohort->count);
    }
}

void gso_births_clear(gso_births *births)
{
    drop_oldest(births, births->particle_count);
}

/* Returns how many of `count` more particles fit. The rest are the first of them, and are numbered
 * as if they had been born and had gone. */
static uint32_t make_room(gso_births *births, double count)
{
    const uint32_t capacity = (uint32_t)births->desc->max_particles;
    const uint32_t kept = (uint32_t)fmin(count, capacity);
    if (births->particle_count + kept > capacity) {
        drop_oldest(births, births->particle_count + kept - capacity);
    }
    births->first_number += (uint32_t)fmod(count - kept, 4294967296.0);
    return kept;
}

static bool continues_in_place(const gso_cohort *earlier, const gso_cohort *later)
{
    const double gap = later->first_time - gso_cohort_last_time(earlier);
    return earlier->interval == later->interval && fabs(gap / later->interval - 1.0) < 0.01 &&
           gso_placements_match(&earlier->first, &later->last) &&
           gso_placements_match(&earlier->last, &later->first) &&
           gso_placements_match(&later->first, &later->last) &&
           glms_vec3_eqv(earlier->velocity, later->velocity);
}

static bool try_joining(const gso_births *births, gso_cohort *earlier, const gso_cohort *later)
{
    if (!earlier->from_rate || !later->from_rate) {
        return false;
    }
    if (!continues_in_place(earlier, later)) {
        const double span = gso_cohort_last_time(later) - earlier->first_time;
        if (span * PATH_STEPS > births->desc->lifetime.max) {
            return false;
        }
        earlier->interval = span / (earlier->count + later->count - 1);
        earlier->last = later->last;
    }
    earlier->count += later->count;
    earlier->launch_is_known = false;
    return true;
}

static void add_cohort(gso_births *births, const gso_cohort *cohort)
{
    const uint32_t count = births->cohort_count;
    if (count == 0 || !try_joining(births, gso_births_cohort(births, count - 1), cohort)) {
        if (count == births->cohort_capacity) {
            drop_oldest(births, gso_births_cohort(births, 0)->count);
        }
        *gso_births_cohort(births, births->cohort_count++) = *cohort;
    }
    births->particle_count += cohort->count;
}

void gso_births_add_burst(gso_births *births, int count, const gso_placement *placement,
                          vec3s velocity, gso_color tint)
{
    if (count > 0) {
        add_cohort(births, &(gso_cohort){.count = make_room(births, count),
                                         .first_time = births->time,
                                         .first = *placement,
                                         .last = *placement,
                                         .velocity = velocity,
                                         .tint = tint});
    }
}

static gso_placement placement_at(const gso_stride *stride, double end_time, double time)
{
    const double before_end = stride->seconds > 0.0 ? (end_time - time) / stride->seconds : 0.0;
    return gso_placement_mix(&stride->to, &stride->from, fmin(fmax(before_end, 0.0), 1.0));
}

/* Moves the clock to `until`, within a stride that ends at `end_time`. */
static void emit_at_rate(gso_births *births, const gso_stride *stride, double end_time,
                         double until)
{
    births->owed += births->rate * fmax(until - births->time, 0.0);
    births->time = fmax(until, births->time);
    const double due = floor(births->owed + ROUNDING_SLACK);
    if (due < 1.0 || births->rate == 0.0f) {
        return;
    }
    births->owed -= due;
    gso_cohort cohort = {.count = make_room(births, due),
                         .from_rate = true,
                         .interval = 1.0 / births->rate,
                         .velocity = stride->velocity,
                         .tint = GSO_WHITE};
    const double last_time = births->time - births->owed * cohort.interval;
    cohort.first_time = last_time - cohort.interval * (cohort.count - 1);
    cohort.first = placement_at(stride, end_time, cohort.first_time);
    cohort.last = placement_at(stride, end_time, last_time);
    add_cohort(births, &cohort);
}

/* Infinite if it will not come again. One that would repeat just as the duration ends does not. */
static double next_time_of(const gso_births *births, int index)
{
    const gso_timed_burst *burst = &births->desc->bursts[index];
    const double done = births->repeats_done[index];
    const double after_start = burst->time + burst->interval * done;
    const double duration = births->desc->duration;
    const bool is_late = duration > 0.0 && after_start > duration * (1.0 - ROUNDING_SLACK);
    const bool is_over = burst->count == 0 || (done > 0.0 && burst->interval == 0.0f) || is_late;
    return is_over ? INFINITY : births->start_time + after_start;
}

static int next_burst(const gso_births *births)
{
    int soonest = 0;
    for (int index = 1; index < GSO_MAX_BURSTS; index++) {
        soonest = next_time_of(births, index) < next_time_of(births, soonest) ? index : soonest;
    }
    return soonest;
}

/* Returns how many bursts the step can hold at most, having passed over those that the ring would
 * not keep. So a step of any length takes a bounded time. */
static uint32_t skip_lost_repeats(gso_births *births, double until)
{
    for (int index = 0; index < GSO_MAX_BURSTS; index++) {
        const double interval = births->desc->bursts[index].interval;
        const double waiting = until - next_time_of(births, index);
        if (interval > 0.0 && waiting > interval * births->cohort_capacity) {
            births->repeats_done[index] += floor(waiting / interval) - births->cohort_capacity;
        }
    }
    return GSO_MAX_BURSTS * (births->cohort_capacity + 2);
}

static void emit(gso_births *births, const gso_stride *stride, double end_time)
{
    const double duration = births->desc->duration;
    const double stop_time = duration > 0.0 ? births->start_time + duration : INFINITY;
    const double until = fmin(end_time, stop_time);
    for (uint32_t left = skip_lost_repeats(births, until); left > 0; left--) {
        const int index = next_burst(births);
        const double time = next_time_of(births, index);
        if (time > until + ROUNDING_SLACK) {
            break;
        }
        emit_at_rate(births, stride, end_time, fmin(time, until));
        const gso_placement placement = placement_at(stride, end_time, time);
        gso_births_add_burst(births, births->desc->bursts[index].count, &placement,
                             stride->velocity, GSO_WHITE);
        births->repeats_done[index]++;
    }
    emit_at_rate(births, stride, end_time, until);
    births->running = end_time < stop_time;
}

void gso_births_advance(gso_births *births, const gso_stride *stride)
{
    const double end_time = births->time + stride->seconds;
    if (births->running) {
        emit(births, stride, end_time);
    }
    births->time = end_time;
    drop_expired(births);
}

void gso_births_start(gso_births *births)
{
    births->running = true;
    births->start_time = births->time;
    births->owed = 0.0;
    memset(births->repeats_done, 0, sizeof births->repeats_done);
}

bool gso_births_will_continue(const gso_births *births)
{
    return births->running &&
           (births->rate > 0.0f || isfinite(next_time_of(births, next_burst(births))));
}
