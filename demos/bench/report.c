/* Results as a table or as JSON lines on standard output, and progress on standard error. */
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MEGABYTE (1024.0 * 1024.0)

void bench_reset_peak_memory(void)
{
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (file) {
        fputs("5", file); /* Linux's code for resetting the peak */
        fclose(file);
    }
}

static double peak_memory_megabytes(void)
{
    static const char key[] = "VmHWM:";
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    double kilobytes = (double)usage.ru_maxrss;
    FILE *file = fopen("/proc/self/status", "r");
    if (file) {
        char line[256];
        while (fgets(line, sizeof line, file)) {
            if (strncmp(line, key, strlen(key)) == 0) {
                kilobytes = strtod(line + strlen(key), NULL);
            }
        }
        fclose(file);
    }
    return kilobytes / 1024.0;
}

static double gpu_megabytes(const bench *run)
{
    return (double)gso_usage_total(run->ctx, NULL, NULL).gpu_bytes / MEGABYTE;
}

void bench_report_progress(const bench *run, const char *stage)
{
    if (isatty(STDERR_FILENO)) {
        fputs("\r\033[K", stderr);
        if (stage) {
            fprintf(stderr, "%s: %s", run->name, stage);
        }
    }
}

static void print_json_text(const char *separator, const char *key, const char *text)
{
    printf("%s\"%s\": \"", separator, key);
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        if (*next < ' ' || *next == '"' || *next == '\\') {
            printf("\\u%04x", *next);
        } else {
            putchar(*next);
        }
    }
    putchar('"');
}

static void print_json_number(const char *separator, const char *key, double value)
{
    if (isfinite(value)) {
        printf("%s\"%s\": %.6g", separator, key, value);
    } else {
        printf("%s\"%s\": null", separator, key);
    }
}

static void begin_json(const bench *run)
{
    const gso_capabilities *device = gso_context_capabilities(run->ctx);
    print_json_text("{", "case", run->name);
    print_json_text(", ", "renderer", device->renderer);
    print_json_text(", ", "profile", gso_profile_name(device->profile));
    printf(", \"software\": %s", device->software ? "true" : "false");
}

static void print_json_result(const bench *run)
{
    const bench_result *result = &run->result;
    begin_json(run);
    print_json_text(", ", "work", result->work);
    print_json_number(", ", "ms", result->milliseconds);
    printf(", \"baselines\": {");
    for (int index = 0; index < result->baseline_count; index++) {
        const bench_figure baseline = result->baselines[index];
        print_json_number(index > 0 ? ", " : "", baseline.name, baseline.value);
    }
    printf("}, \"verified\": %s", result->verified ? "true" : "false");
    print_json_number(", ", "cpu_ms", result->cpu_milliseconds);
    print_json_number(", ", "frames", result->frames);
    print_json_number(", ", "peak_memory_mib", peak_memory_megabytes());
    print_json_number(", ", "gpu_memory_mib", gpu_megabytes(run));
    for (int index = 0; index < result->note_count; index++) {
        print_json_number(", ", result->notes[index].name, result->notes[index].value);
    }
    puts("}");
}

void bench_report_heading(const bench_options *options, const gso_capabilities *device)
{
    if (options->json) {
        return;
    }
    printf("%s, profile %s\n", device->renderer, gso_profile_name(device->profile));
    if (device->software) {
        puts("This is a software renderer, so the workloads are reduced.");
    }
    puts("Times are medians, with the wait for the GPU. A ratio is Gesso's time over the "
         "baseline's.");
    printf("\n%-18s %10s %9s %9s %9s  %-8s  %s\n", "case", "ms", "CPU ms", "peak MiB", "GPU MiB",
           "verified", "work");
    fflush(stdout);
}

static void print_table_result(const bench *run)
{
    const bench_result *result = &run->result;
    printf("%-18s %10.3f %9.3f %9.0f %9.0f  %-8s  %s", run->name, result->milliseconds,
           result->cpu_milliseconds, peak_memory_megabytes(), gpu_megabytes(run),
           result->verified ? "yes" : "NO", result->work);
    for (int index = 0; index < result->note_count; index++) {
        printf("; %s %.5g", result->notes[index].name, result->notes[index].value);
    }
    putchar('\n');
    for (int index = 0; index < result->baseline_count; index++) {
        const bench_figure baseline = result->baselines[index];
        printf("  %-16s %10.3f   ratio %.3g\n", baseline.name, baseline.value,
               result->milliseconds / baseline.value);
    }
}

void bench_report_result(const bench *run)
{
    bench_report_progress(run, NULL);
    if (run->options->json) {
        print_json_result(run);
    } else {
        print_table_result(run);
    }
    fflush(stdout);
}

void bench_report_skip(const bench *run, const char *reason)
{
    bench_report_progress(run, NULL);
    if (run->options->json) {
        begin_json(run);
        print_json_text(", ", "skipped", reason);
        puts("}");
    } else {
        printf("%-18s skipped: %s\n", run->name, reason);
    }
    fflush(stdout);
}
