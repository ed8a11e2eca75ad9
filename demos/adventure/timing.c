#include "timing.h"

#include <math.h>
#include <stdio.h>

#define SHORTEST_SECONDS 1e-5
#define BIN_RATIO 1.007

static void add_duration(durations *self, double seconds, int frame)
{
    const double bin = log(fmax(seconds / SHORTEST_SECONDS, 1.0)) / log(BIN_RATIO);
    self->bins[lround(fmin(bin, TIMING_BINS - 1))]++;
    if (seconds > self->longest) {
        self->longest = seconds;
        self->longest_frame = frame;
    }
}

void timing_add(timing *self, double cpu_seconds, double wall_seconds, gso_stats before,
                gso_stats after)
{
    self->frames++;
    add_duration(&self->cpu, cpu_seconds, self->frames);
    add_duration(&self->wall, wall_seconds, self->frames);
    self->draws += after.draws - before.draws;
    self->allocations += after.allocations - before.allocations;
    self->programs += after.programs_compiled + after.programs_from_cache -
                      before.programs_compiled - before.programs_from_cache;
}

static double percentile_milliseconds(const durations *self, int frames, double share)
{
    int bin = 0;
    for (int passed = self->bins[0]; passed < share * frames; passed += self->bins[bin]) {
        bin++;
    }
    return 1000.0 * SHORTEST_SECONDS * pow(BIN_RATIO, bin);
}

static void print_durations(const char *name, const durations *self, int frames)
{
    printf("%s ms a frame: median %.2f, 99th percentile %.2f, longest %.2f (frame %d)\n", name,
           percentile_milliseconds(self, frames, 0.5), percentile_milliseconds(self, frames, 0.99),
           1000.0 * self->longest, self->longest_frame);
}

void timing_print(const timing *self)
{
    print_durations("CPU", &self->cpu, self->frames);
    print_durations("wall", &self->wall, self->frames);
    printf("%.0f draws a frame; after loading, %.0f allocations and %.0f programs\n",
           (double)self->draws / fmax(self->frames, 1.0), (double)self->allocations,
           (double)self->programs);
}
