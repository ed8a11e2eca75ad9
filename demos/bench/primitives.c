/* The copy, reduce, scan and sort cases: random uint32, checked against the CPU. */
#include "cases.h"

#include <string.h>

typedef struct numbers {
    size_t count;
    uint32_t *values;
    uint32_t *spare;
    gso_buffer input;
    gso_buffer output;
    gso_kernel copy;
} numbers;

static const gso_kernel_desc copy_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source.code = "uvec4 gso_element(uint index) { return source(index); }",
    .inputs = {{"source", GSO_VALUE_UVEC4}},
    .element = GSO_VALUE_UVEC4,
    .label = "copy",
};

static size_t size_of(const numbers *data)
{
    return data->count * sizeof(uint32_t);
}

static bool create_numbers(bench *run, numbers *data)
{
    gso_context *ctx = bench_context(run);
    const size_t limit = gso_context_capabilities(ctx)->max_element_count;
    data->count = (bench_count(run, 1 << 26, 1 << 22) + 3) / 4 * 4;
    if (data->count > limit) {
        return bench_fail(run, "%zu elements pass this device's limit of %zu", data->count, limit);
    }
    data->values = bench_allocate(run, data->count, sizeof(uint32_t));
    data->spare = bench_allocate(run, data->count, sizeof(uint32_t));
    if (!data->values || !data->spare) {
        return false;
    }
    for (size_t index = 0; index < data->count; index++) {
        data->values[index] = bench_random(run);
    }
    gso_buffer_desc desc = {.usage = GSO_BUFFER_STORAGE, .size = size_of(data)};
    data->output = gso_buffer_create(ctx, &desc);
    desc.data = data->values;
    data->input = gso_buffer_create(ctx, &desc);
    data->copy = gso_kernel_create(ctx, &copy_kernel);
    bench_describe(run, "%zu uint32", data->count);
    return data->input.id && data->output.id && data->copy.id;
}

/* Measures against a copy of as many bytes. Each is read or written `visits` times at the least. */
static bool measure(bench *run, bench_contest contest, const char *baseline, int visits)
{
    numbers data = {0};
    if (!create_numbers(run, &data)) {
        return false;
    }
    contest.state = &data;
    contest.baselines[0] = bench_copy_baseline(run, size_of(&data));
    contest.baselines[0].name = baseline;
    contest.bytes = (double)size_of(&data) * visits;
    return bench_measure(run, &contest);
}

/* Whether the first `count` outputs are the first of `values`. */
static bool output_matches(bench *run, numbers *data, size_t count)
{
    const size_t size = count * sizeof(uint32_t);
    return gso_buffer_read(bench_context(run), data->output, 0, data->spare, size) == GSO_OK &&
           memcmp(data->spare, data->values, size) == 0;
}

static bool copy_frame(bench *run, void *state)
{
    const numbers *data = state;
    const gso_binding source = gso_bind_buffer("source", data->input, GSO_ACCESS_READ);
    const gso_run_desc desc = {.buffer = {data->output}, .bindings = &source, .binding_count = 1};
    return gso_kernel_run(bench_context(run), data->copy, &desc) == GSO_OK;
}

static bool verify_copy(bench *run, void *state)
{
    numbers *data = state;
    return output_matches(run, data, data->count);
}

bool bench_copy(bench *run)
{
    const bench_contest contest = {.gesso.frame = copy_frame, .verify = verify_copy};
    return measure(run, contest, "raw-gl", 2);
}

static bool reduce_frame(bench *run, void *state)
{
    const numbers *data = state;
    const gso_reduce_desc desc = {
        .input = data->input, .output = data->output, .count = data->count};
    return gso_reduce(bench_context(run), &desc) == GSO_OK;
}

static bool verify_reduce(bench *run, void *state)
{
    numbers *data = state;
    for (size_t index = 1; index < data->count; index++) {
        data->values[0] += data->values[index];
    }
    return output_matches(run, data, 1);
}

bool bench_reduce(bench *run)
{
    const bench_contest contest = {.gesso.frame = reduce_frame, .verify = verify_reduce};
    return measure(run, contest, "copy", 1);
}

static bool scan_frame(bench *run, void *state)
{
    const numbers *data = state;
    const gso_scan_desc desc = {.input = data->input, .output = data->output, .count = data->count};
    return gso_scan(bench_context(run), &desc) == GSO_OK;
}

static bool verify_scan(bench *run, void *state)
{
    numbers *data = state;
    uint32_t sum = 0;
    for (size_t index = 0; index < data->count; index++) {
        const uint32_t value = data->values[index];
        data->values[index] = sum;
        sum += value;
    }
    return output_matches(run, data, data->count);
}

bool bench_scan(bench *run)
{
    const bench_contest contest = {.gesso.frame = scan_frame, .verify = verify_scan};
    return measure(run, contest, "copy", 2);
}

static bool sort_frame(bench *run, void *state)
{
    const numbers *data = state;
    const gso_sort_desc desc = {.keys = data->output, .count = data->count};
    return gso_sort(bench_context(run), &desc) == GSO_OK;
}

/* A pass of a counting sort, since qsort() would take longer than the whole benchmark. */
static void sort_by_byte(const uint32_t *from, uint32_t *to, size_t count, int shift)
{
    size_t starts[257] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[((from[index] >> shift) & 0xff) + 1]++;
    }
    for (int byte = 1; byte < 256; byte++) {
        starts[byte] += starts[byte - 1];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[(from[index] >> shift) & 0xff]++] = from[index];
    }
}

static bool verify_sort(bench *run, void *state)
{
    numbers *data = state;
    for (int shift = 0; shift < 32; shift += 16) {
        sort_by_byte(data->values, data->spare, data->count, shift);
        sort_by_byte(data->spare, data->values, data->count, shift + 8);
    }
    return output_matches(run, data, data->count);
}

/* Every frame sorts the same random keys afresh. */
bool bench_sort(bench *run)
{
    const bench_contest contest = {.gesso = {.frame = sort_frame, .prepare = copy_frame},
                                   .verify = verify_sort};
    return measure(run, contest, "copy", 0);
}
