/* gesso-bench: times Gesso against hand-written baselines, and checks the results. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: gesso-bench [CASE...] [OPTION...]\n"
    "Times Gesso against baselines and verifies the output. With no case, runs them all.\n"
    "\n"
    "  --json           one JSON object a line\n"
    "  --stages         also print the GPU's time for each named stage, on standard error\n"
    "  --scale FACTOR   multiplies the size of each workload (default 1)\n"
    "  --seconds TIME   to spend timing each contender (default 0.5)\n"
    "  --profile NAME   gl, gl33, gles or gles30\n"
    "  --device DEVICE  an index in the device list, software or hardware\n"
    "  --help\n"
    "\n"
    "Exit status: 0 all verified, 1 an output was wrong, 2 error.\n"
    "\n"
    "Cases:\n";

static void print_help(void)
{
    fputs(usage, stdout);
    for (int index = 0; index < bench_case_count; index++) {
        printf("  %-16s %s\n", bench_cases[index].name, bench_cases[index].summary);
    }
}

static const bench_case *find_case(const char *name)
{
    for (int index = 0; index < bench_case_count; index++) {
        if (strcmp(bench_cases[index].name, name) == 0) {
            return &bench_cases[index];
        }
    }
    return NULL;
}

static bool parse_positive(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return *end == '\0' && *number > 0.0 && *number <= 1000.0;
}

static bool parse_option(const char *name, const char *value, bench_options *options)
{
    if (strcmp(name, "--scale") == 0) {
        return parse_positive(value, &options->scale);
    }
    if (strcmp(name, "--seconds") == 0) {
        return parse_positive(value, &options->seconds);
    }
    if (strcmp(name, "--profile") == 0) {
        return gso_profile_parse(value, &options->context.context.profile, NULL) == GSO_OK;
    }
    options->context.device = value;
    return strcmp(name, "--device") == 0;
}

/* Opens the device once, so that a bad one is one error and not one for each case. */
static bool introduce_device(const bench_options *options)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&options->context, &error);
    if (!ctx) {
        fprintf(stderr, "gesso-bench: %s\n", error.message);
        return false;
    }
    bench_report_heading(options, gso_context_capabilities(ctx));
    gso_context_destroy(ctx);
    return true;
}

static bench_outcome run_cases(char **names, int name_count, const bench_options *options)
{
    if (!introduce_device(options)) {
        return BENCH_FAILED;
    }
    bench_outcome worst = BENCH_PASSED;
    for (int index = 0; index < (name_count > 0 ? name_count : bench_case_count); index++) {
        const bench_case *entry = name_count > 0 ? find_case(names[index]) : &bench_cases[index];
        const bench_outcome outcome = bench_run_case(entry, options);
        worst = outcome > worst ? outcome : worst;
    }
    return worst;
}

int main(int argc, char **argv)
{
    bench_options options = {.scale = 1.0, .seconds = 0.5};
    int name_count = 0;
    for (int index = 1; index < argc; index++) {
        const char *argument = argv[index];
        if (strcmp(argument, "--help") == 0) {
            print_help();
            return 0;
        }
        if (strcmp(argument, "--json") == 0) {
            options.json = true;
        } else if (strcmp(argument, "--stages") == 0) {
            options.stages = true;
        } else if (find_case(argument)) {
            argv[name_count++] = argv[index];
        } else if (index + 1 == argc || !parse_option(argument, argv[++index], &options)) {
            fprintf(stderr, "gesso-bench: bad argument \"%s\"; see --help\n", argument);
            return BENCH_FAILED;
        }
    }
    return (int)run_cases(argv, name_count, &options);
}
