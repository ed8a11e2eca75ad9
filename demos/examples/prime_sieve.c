/* Counts the primes below 100,000,000, or below the number given, on any profile.
 *
 * One long dispatch would freeze the desktop or trip the driver's watchdog, and could show no
 * progress. So the range is sieved in batches, and each is waited for. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LIMIT = 100000000,
    MAX_FACTOR = 10000, /* its square root */
    BLOCK_SIZE = 256,   /* numbers for an invocation */
    BATCH_BLOCKS = 8192
};

/* An invocation keeps its block's 128 odd numbers as bits, and returns how many are prime. */
static const char sieve_code[] =
    "uniform uint first;\n"
    "uniform uint limit;\n"
    "uint gso_element(uint index) {\n"
    "    uint start = first + index * 256u + 1u;\n"
    "    uvec4 crossed = uvec4(0u);\n"
    "    for (uint next = 0u; next < factors_count; next++) {\n"
    "        uint factor = factors(next);\n"
    "        if (factor * factor > start + 256u) {\n"
    "            break;\n"
    "        }\n"
    "        uint multiple = (max((start - 1u) / factor + 1u, factor) | 1u) * factor;\n"
    "        for (uint bit = (multiple - start) / 2u; bit < 128u; bit += factor) {\n"
    "            crossed |= uvec4(equal(uvec4(bit / 32u), uvec4(0, 1, 2, 3))) << (bit % 32u);\n"
    "        }\n"
    "    }\n"
    "    uint primes = 0u; // 1 is never crossed out, and is counted in place of 2\n"
    "    for (uint bit = 0u; bit < 128u && start + 2u * bit < limit; bit++) {\n"
    "        primes += ~crossed[bit / 32u] >> (bit % 32u) & 1u;\n"
    "    }\n"
    "    return primes;\n"
    "}\n";

/* The odd primes that can be the least factor of a number in range. */
static gso_buffer create_factors(gso_context *ctx)
{
    static bool crossed[MAX_FACTOR];
    static uint32_t factors[MAX_FACTOR];
    size_t count = 0;
    for (uint32_t number = 3; number < MAX_FACTOR; number += 2) {
        if (!crossed[number]) {
            factors[count++] = number;
        }
        for (uint32_t multiple = number * number; multiple < MAX_FACTOR; multiple += number) {
            crossed[multiple] = true;
        }
    }
    return gso_buffer_create(ctx, &(gso_buffer_desc){.size = count * 4, .data = factors});
}

static bool count_primes(gso_context *ctx, uint32_t limit)
{
    const gso_kernel_desc desc = {.kind = GSO_KERNEL_ELEMENTS,
                                  .source.code = sieve_code,
                                  .inputs = {{"factors", GSO_VALUE_UINT}},
                                  .element = GSO_VALUE_UINT};
    const gso_kernel sieve = gso_kernel_create(ctx, &desc);
    const gso_buffer factors = create_factors(ctx);
    const gso_buffer counts = gso_buffer_create(ctx, &(gso_buffer_desc){.size = BATCH_BLOCKS * 4});
    const gso_buffer sum = gso_buffer_create(ctx, &(gso_buffer_desc){.size = 4});

    uint32_t total = 0;
    for (uint32_t first = 0; first < limit; first += BATCH_BLOCKS * BLOCK_SIZE) {
        fprintf(stderr, "\r%3.0f%%  %u primes so far", 100.0 * first / limit, total);
        const gso_binding bindings[] = {gso_bind_buffer("factors", factors, GSO_ACCESS_READ),
                                        gso_bind_uint("first", first),
                                        gso_bind_uint("limit", limit)};
        const gso_run_desc run = {.buffer = {counts}, .bindings = bindings, .binding_count = 3};
        const gso_reduce_desc reduce = {.input = counts, .output = sum, .count = BATCH_BLOCKS};
        uint32_t found;
        if (gso_kernel_run(ctx, sieve, &run) || gso_reduce(ctx, &reduce) ||
            gso_buffer_read(ctx, sum, 0, &found, sizeof found)) {
            return false;
        }
        total += found;
    }
    fprintf(stderr, "\r%40s\r", "");
    printf("There are %u primes below %u.\n", total, limit);
    return true;
}

int main(int argc, char **argv)
{
    const long limit = argc > 1 ? strtol(argv[1], NULL, 10) : MAX_LIMIT;
    if (limit < 3 || limit > MAX_LIMIT) {
        fprintf(stderr, "Usage: prime-sieve [LIMIT], from 3 to %d\n", MAX_LIMIT);
        return 1;
    }
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const bool ok = count_primes(ctx, (uint32_t)limit);
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
