/* The harness's own side of a case: running it, and reporting its results. */
#ifndef GESSO_BENCH_HARNESS_H
#define GESSO_BENCH_HARNESS_H

#include "cases.h"

enum {
    BENCH_MAX_NOTES = 8
};

typedef struct bench_options {
    gso_headless_desc context;
    double scale;
    double seconds; /* to spend timing each contender */
    bool json;
    bool stages;
} bench_options;

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

typedef struct bench_result {
    char work[128];
    double milliseconds;
    double cpu_milliseconds; /* of those, before waiting for the GPU */
    int frames;
    bench_figure baselines[BENCH_MAX_BASELINES];
    int baseline_count;
    bench_figure notes[BENCH_MAX_NOTES];
    int note_count;
    bool verified;
} bench_result;

struct bench {
    const bench_options *options;
    const char *name;
    gso_context *ctx;
    gso_context *raw_gl;
    void *raw_display; /* its EGL objects */
    void *raw_context;
    bool raw_gl_tried;
    unsigned copy_program; /* these three are the copy baseline's */
    unsigned copy_buffers[2];
    size_t copy_size;

    struct bench_allocation *allocations;
    uint64_t seed;
    bench_result result; /* the next one */
    bool all_verified;
    char problem[GSO_ERROR_MESSAGE_SIZE];
};

typedef enum bench_outcome {
    BENCH_PASSED = 0,
    BENCH_WRONG = 1, /* some output was not verified */
    BENCH_FAILED = 2
} bench_outcome;

bench_outcome bench_run_case(const bench_case *entry, const bench_options *options);

/* Names the device and the columns. Nothing is printed for JSON. */
void bench_report_heading(const bench_options *options, const gso_capabilities *device);
void bench_report_result(const bench *run);
void bench_report_skip(const bench *run, const char *reason);

/* A line on a terminal, which the next one replaces. NULL removes it. */
void bench_report_progress(const bench *run, const char *stage);

/* Forgets the process's peak of resident memory, where the system allows that. */
void bench_reset_peak_memory(void);

#endif
