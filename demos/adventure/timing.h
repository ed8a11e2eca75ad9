/* The times of a replay's frames, and their report. */
#ifndef WICK_TIMING_H
#define WICK_TIMING_H

#include <gesso/inspect.h>

/* Times are counted in bins, so that a replay of any length needs no more memory. */
#define TIMING_BINS 2048

typedef struct durations {
    int bins[TIMING_BINS];
    double longest;
    int longest_frame;
} durations;

typedef struct timing {
    durations cpu;  /* until a frame has been given to the driver */
    durations wall; /* until the GPU has finished it */
    int frames;
    uint64_t draws;
    uint64_t allocations;
    uint64_t programs;
} timing;

void timing_add(timing *self, double cpu_seconds, double wall_seconds, gso_stats before,
                gso_stats after);
void timing_print(const timing *self);

#endif
