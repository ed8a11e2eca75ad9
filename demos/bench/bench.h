/* What a benchmark case sees of the harness. A case is one function, listed in cases.c:
 *
 *     bool bench_clear(bench *run)
 *     {
 *         clear_state *state = bench_allocate(run, 1, sizeof *state);
 *         ... create its objects in bench_context(run), and after bench_raw_gl(run) in raw GL ...
 *         bench_describe(run, "%d x %d", width, height);
 *         return bench_measure(run, &(bench_contest){
 *             .state = state,
 *             .gesso = {.frame = clear_with_gesso},
 *             .baselines = {{"raw-gl", BENCH_RAW_GL, clear_with_gl}},
 *             .verify = pixels_match});
 *     }
 *
 * Each case gets new contexts, which are destroyed after it with all that is in them. A function
 * that returns false has failed; the cause is bench_fail()'s, or else the context's last error. */
#ifndef GESSO_BENCH_H
#define GESSO_BENCH_H

#include <gesso/gesso.h>
#include <gesso/headless.h>

enum {
    BENCH_MAX_BASELINES = 4
};

typedef struct bench bench;

gso_context *bench_context(const bench *run);

/* What the context was made from, for a case that needs more of them. */
const gso_headless_desc *bench_context_desc(const bench *run);

/* Makes a second context current for the calls of <glad/gl.h>. It is desktop GL 4.5 on the same
 * device, whatever the profile, and keeps its state. False if the driver has none: raw-GL
 * baselines are then left out. */
bool bench_raw_gl(bench *run);

/* Links a raw-GL program from a compute shader, or from the other two. 0 on failure. */
unsigned bench_raw_program(bench *run, const char *vertex, const char *fragment,
                           const char *compute);

/* The size of a workload: one of the two by the kind of renderer, times --scale, at least 1. */
size_t bench_count(const bench *run, size_t on_hardware, size_t on_software);

/* --scale, for a workload that is not one count. */
double bench_scale(const bench *run);

/* Zeroed memory that is freed after the case. NULL, with the cause noted, on failure. */
void *bench_allocate(bench *run, size_t count, size_t element_size);

/* The same sequence in every run of a case: 32 bits, and a float in [0, 1). */
uint32_t bench_random(bench *run);
float bench_random_float(bench *run);

/* Seconds on a steady clock. */
double bench_now(void);

/* Says what the next result measures, with its size. */
void bench_describe(bench *run, const char *format, ...) GSO_PRINTF(2, 3);

/* Adds a figure to the next result, such as "bytes_per_node". The key is not copied. */
void bench_note(bench *run, const char *key, double value);

/* Adds the draws, state changes and uploaded bytes of Gesso's latest frame. */
void bench_note_counts(bench *run);

/* Note why the case failed and return false, or why it cannot run here and return true. */
bool bench_fail(bench *run, const char *format, ...) GSO_PRINTF(2, 3);
bool bench_skip(bench *run, const char *format, ...) GSO_PRINTF(2, 3);

/* Which context is current during a frame, and is waited for at its end. */
typedef enum bench_side {
    BENCH_GESSO = 0, /* gso_frame_end() is called too */
    BENCH_RAW_GL = 1,
    BENCH_OTHER = 2 /* neither: the frame returns when its work is done */
} bench_side;

typedef bool (*bench_function)(bench *run, void *state);

typedef struct bench_contender {
    const char *name; /* of a baseline */
    bench_side side;
    bench_function frame;   /* timed; NULL leaves the contender out */
    bench_function prepare; /* optional: the application's own work before a frame, not timed */
} bench_contender;

typedef struct bench_contest {
    void *state;
    bench_contender gesso;
    bench_contender baselines[BENCH_MAX_BASELINES];
    /* Called after the last frames: whether the output is right. Contenders run different numbers
     * of frames, so a moving workload should draw one chosen frame again on each side. */
    bench_function verify;
    /* Optional: what Gesso's frame reads and writes, or computes, to be reported as a rate. */
    double bytes;
    double operations;
} bench_contest;

/* Times the contenders in turns, verifies and reports. A case may measure several times. */
bool bench_measure(bench *run, const bench_contest *contest);

/* A baseline that copies `size` bytes with a uvec4 compute shader: the device's bandwidth. */
bench_contender bench_copy_baseline(bench *run, size_t size);

#endif
