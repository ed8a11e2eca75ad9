/* The distance between every two of 2,000 points, and the least of them. A square launch would
 * waste half its invocations, so the pairs are numbered along the rows of a triangle. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <math.h>
#include <stdio.h>

enum {
    POINT_COUNT = 2000,
    PAIR_COUNT = POINT_COUNT * (POINT_COUNT - 1) / 2
};

/* Row r holds the r pairs (r, 0) to (r, r - 1). The square root can be one off, which integers
 * then put right. */
static const char distance_code[] =
    "uint row_start(uint row) {\n"
    "    return row * (row - 1u) / 2u;\n"
    "}\n"
    "float gso_element(uint pair) {\n"
    "    uint row = uint(0.5 + sqrt(0.25 + 2.0 * float(pair)));\n"
    "    row -= uint(row_start(row) > pair);\n"
    "    row += uint(row_start(row + 1u) <= pair);\n"
    "    return distance(points(row), points(pair - row_start(row)));\n"
    "}\n";

static bool least_distance_on_gpu(gso_context *ctx, const gso_vec2 *points, float *least)
{
    const gso_kernel kernel =
        gso_kernel_create(ctx, &(gso_kernel_desc){.kind = GSO_KERNEL_ELEMENTS,
                                                  .source.code = distance_code,
                                                  .inputs = {{"points", GSO_VALUE_VEC2}},
                                                  .element = GSO_VALUE_FLOAT});
    const gso_buffer input = gso_buffer_create(
        ctx, &(gso_buffer_desc){.size = POINT_COUNT * sizeof *points, .data = points});
    const gso_buffer distances =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = PAIR_COUNT * sizeof(float)});
    const gso_buffer result = gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof(float)});

    const gso_binding binding = gso_bind_buffer("points", input, GSO_ACCESS_READ);
    const gso_run_desc run = {.buffer = {distances}, .bindings = &binding, .binding_count = 1};
    const gso_reduce_desc reduce = {.input = distances,
                                    .output = result,
                                    .type = GSO_SCALAR_F32,
                                    .count = PAIR_COUNT,
                                    .operation = GSO_REDUCE_MIN};
    return gso_kernel_run(ctx, kernel, &run) == GSO_OK && gso_reduce(ctx, &reduce) == GSO_OK &&
           gso_buffer_read(ctx, result, 0, least, sizeof *least) == GSO_OK;
}

static float least_distance_on_cpu(const gso_vec2 *points)
{
    float least = INFINITY;
    for (int row = 1; row < POINT_COUNT; row++) {
        for (int column = 0; column < row; column++) {
            least = fminf(
                least, hypotf(points[row].x - points[column].x, points[row].y - points[column].y));
        }
    }
    return least;
}

int main(void)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    static gso_vec2 points[POINT_COUNT];
    for (int index = 0; index < POINT_COUNT; index++) {
        points[index] = (gso_vec2){sinf((float)(index * index)), cosf((float)index * 0.7f)};
    }
    float least = NAN;
    const bool ok = least_distance_on_gpu(ctx, points, &least);
    gso_context_destroy(ctx);

    const float expected = least_distance_on_cpu(points);
    printf("The closest of %d pairs is %g apart; the CPU says %g.\n", PAIR_COUNT, (double)least,
           (double)expected);
    return ok && fabsf(least - expected) <= expected * 1e-5f ? 0 : 1;
}
