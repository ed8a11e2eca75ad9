#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct bench_allocation {
    struct bench_allocation *next;
    max_align_t memory[];
} bench_allocation;

gso_context *bench_context(const bench *run)
{
    return run->ctx;
}

const gso_headless_desc *bench_context_desc(const bench *run)
{
    return &run->options->context;
}

double bench_scale(const bench *run)
{
    return run->options->scale;
}

size_t bench_count(const bench *run, size_t on_hardware, size_t on_software)
{
    const size_t count = gso_context_capabilities(run->ctx)->software ? on_software : on_hardware;
    return (size_t)fmax(round((double)count * run->options->scale), 1.0);
}

void *bench_allocate(bench *run, size_t count, size_t element_size)
{
    bench_allocation *allocation = NULL;
    if (count <= (SIZE_MAX - sizeof *allocation) / element_size) {
        allocation = calloc(1, sizeof *allocation + count * element_size);
    }
    if (!allocation) {
        bench_fail(run, "no memory for %zu elements of %zu bytes", count, element_size);
        return NULL;
    }
    allocation->next = run->allocations;
    run->allocations = allocation;
    return allocation->memory;
}

/* The high half of a 64-bit linear congruential generator, with Knuth's constants. */
uint32_t bench_random(bench *run)
{
    run->seed = run->seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(run->seed >> 32);
}

float bench_random_float(bench *run)
{
    return (float)(bench_random(run) >> 8) / (float)(1 << 24);
}

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void bench_describe(bench *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->result.work, sizeof run->result.work, format, arguments);
    va_end(arguments);
}

void bench_note(bench *run, const char *key, double value)
{
    if (run->result.note_count < BENCH_MAX_NOTES) {
        run->result.notes[run->result.note_count++] = (bench_figure){key, value};
    }
}

void bench_note_counts(bench *run)
{
    const gso_stats stats = gso_frame_stats(run->ctx);
    bench_note(run, "draws", (double)stats.draws);
    bench_note(run, "state_changes", (double)stats.state_changes);
    bench_note(run, "bytes_uploaded", (double)stats.bytes_uploaded);
}

bool bench_fail(bench *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->problem, sizeof run->problem, format, arguments);
    va_end(arguments);
    return false;
}

bool bench_skip(bench *run, const char *format, ...)
{
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    bench_report_skip(run, reason);
    return true;
}

bench_outcome bench_run_case(const bench_case *entry, const bench_options *options)
{
    bench run = {.options = options, .name = entry->name, .seed = 1, .all_verified = true};
    bench_reset_peak_memory();
    bench_report_progress(&run, "setting up");
    gso_error error;
    run.ctx = gso_headless_create(&options->context, &error);
    const bool finished = run.ctx ? entry->run(&run) : bench_fail(&run, "%s", error.message);
    bench_report_progress(&run, NULL);
    if (!finished || run.problem[0]) {
        fprintf(stderr, "gesso-bench: %s: %s\n", entry->name,
                run.problem[0] ? run.problem : gso_last_error(run.ctx)->message);
    }

    gso_context_destroy(run.raw_gl);
    gso_context_destroy(run.ctx);
    while (run.allocations) {
        bench_allocation *next = run.allocations->next;
        free(run.allocations);
        run.allocations = next;
    }
    if (!finished || (run.all_verified && run.problem[0])) {
        return BENCH_FAILED;
    }
    return run.all_verified ? BENCH_PASSED : BENCH_WRONG;
}
