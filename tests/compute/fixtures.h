/* Buffers of seeded numbers, and the sizes at which primitives are tested. */
#ifndef GESSO_TESTS_COMPUTE_FIXTURES_H
#define GESSO_TESTS_COMPUTE_FIXTURES_H

#include "test.h"

typedef union number {
    uint32_t u;
    int32_t i;
    float f;
} number;

/* 0, 1, primes, and each side of a texel, a pyramid's run, a group, a tile and a texture's row. */
extern const size_t edge_counts[];
extern const int edge_count_total;

enum {
    LARGE_COUNT = (1 << 20) + 7,
    GUARD_COUNT = 5
};

#define GUARD_WORD 0xdeadbeefu

/* Random bits, or floats of both signs and many magnitudes. The caller frees them. */
number *random_numbers(gso_scalar_type type, size_t count, uint64_t seed);

/* A buffer of `count` words, from `data` or else garbage, followed by guard words. */
gso_buffer guarded_buffer(gso_context *ctx, const void *data, size_t count);

/* Reads a guarded buffer, checks its guard and destroys it. The caller frees the words. */
number *take_numbers(gso_context *ctx, gso_buffer buffer, size_t count);

/* The same, and the words must be `expected`. */
void assert_buffer_holds(gso_context *ctx, gso_buffer buffer, const void *expected, size_t count);

gso_kernel create_kernel(gso_context *ctx, gso_kernel_desc desc);
gso_kernel_info kernel_info(gso_context *ctx, gso_kernel kernel);

/* The lowerings that the context has, as a list that ends with GSO_LOWERING_AUTOMATIC. */
const gso_lowering *lowerings(const gso_context *ctx);

#define FOR_EACH_LOWERING(ctx, name)                                                               \
    for (const gso_lowering *(name) = lowerings(ctx); *(name); (name)++)

/* The fields of a gso_run_desc for a list of bindings. */
#define BINDINGS(...)                                                                              \
    .bindings = (const gso_binding[]){__VA_ARGS__},                                                \
    .binding_count = GSO_COUNT(((const gso_binding[]){__VA_ARGS__}))

/* Without compute, checks that a full kernel is refused by name, and returns false. */
bool has_compute(gso_context *ctx);

#endif
