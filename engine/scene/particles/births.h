/* When and where an emitter's particles were born, which is all that is kept of them.
 *
 * They are numbered in order of birth, and kept as cohorts: runs that were born at even intervals
 * along a straight path. An emitter that stands still has one, and one that moves has one for each
 * step, so the CPU's work does not grow with the number of particles. */
#ifndef GESSO_SCENE_PARTICLES_BIRTHS_H
#define GESSO_SCENE_PARTICLES_BIRTHS_H

#include "scene/particles/placement.h"

#include <gesso/particles.h>

/* Around where some particles start and how fast, along the world's axes. */
typedef struct gso_launch_bounds {
    gso_bounds positions; /* relative to the emitter at the last birth */
    gso_bounds velocities;
    float scale;
} gso_launch_bounds;

typedef struct gso_cohort {
    uint32_t count;
    bool from_rate;
    double first_time;
    double interval;
    gso_placement first; /* of the emitter, at the first birth and at the last */
    gso_placement last;
    vec3s velocity; /* that they inherit */
    gso_color tint;
    bool launch_is_known; /* emitter_bounds.c keeps it until the cohort changes */
    gso_launch_bounds launch;
} gso_cohort;

typedef struct gso_births {
    const gso_emitter_desc *desc; /* with its defaults filled in */
    gso_cohort *cohorts;          /* a ring */
    uint32_t cohort_capacity;
    uint32_t oldest;
    uint32_t cohort_count;
    uint32_t particle_count;
    uint32_t first_number; /* of the oldest particle; it wraps around */

    double time;
    double start_time;
    bool running;
    float rate;
    double owed;                         /* the fraction of a particle that the rate has built up */
    double repeats_done[GSO_MAX_BURSTS]; /* since the start */
} gso_births;

/* The emitter's movement during a step. */
typedef struct gso_stride {
    gso_placement from;
    gso_placement to;
    vec3s velocity;
    double seconds;
} gso_stride;

/* `desc` is kept. */
gso_result gso_births_init(gso_context *ctx, gso_births *births, const gso_emitter_desc *desc);
void gso_births_free(gso_context *ctx, gso_births *births);

void gso_births_start(gso_births *births);
void gso_births_clear(gso_births *births);
void gso_births_advance(gso_births *births, const gso_stride *stride);

/* They are born now. */
void gso_births_add_burst(gso_births *births, int count, const gso_placement *placement,
                          vec3s velocity, gso_color tint);

/* Whether it is running, with a rate or a burst to come. */
bool gso_births_will_continue(const gso_births *births);

/* 0 is the oldest. */
static inline gso_cohort *gso_births_cohort(const gso_births *births, uint32_t index)
{
    return &births->cohorts[(births->oldest + index) % births->cohort_capacity];
}

static inline double gso_cohort_last_time(const gso_cohort *cohort)
{
    return cohort->first_time + cohort->interval * (cohort->count - 1);
}

#endif
