/* shaders/lib/pack.glsl, over every 16-bit pattern. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

enum {
    PATTERNS = 1 << 16
};

static number *run_over_patterns(gso_context *ctx, const char *code)
{
    const gso_kernel kernel = create_kernel(
        ctx, (gso_kernel_desc){GSO_KERNEL_ELEMENTS, {code}, .element = GSO_VALUE_UVEC2});
    const gso_run_desc run = {.buffer = {guarded_buffer(ctx, NULL, 2 * PATTERNS), 0, 8 * PATTERNS}};
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
    return take_numbers(ctx, run.buffer.buffer, 2 * PATTERNS);
}

static void every_half_unpacks_to_its_value_and_packs_back(void **state)
{
    number *results =
        run_over_patterns(test_context(state),
                          "#include <gesso/lib/pack.glsl>\n"
                          "uvec2 gso_element(uint bits) {\n"
                          "    vec2 value = gso_unpack_half2(bits << 16);\n"
                          "    return uvec2(floatBitsToUint(value.y), gso_pack_half2(value.yx));\n"
                          "}\n");
    for (uint32_t bits = 0; bits < PATTERNS; bits++) {
        const float value = gso_half_to_float((uint16_t)bits);
        if (isnan(value)) {
            assert_true(isnan(results[2 * bits].f));
        } else {
            assert_true(results[2 * bits].f == value);
            assert_int_equal(results[2 * bits + 1].u, bits);
        }
    }
    free(results);
}

static void every_unorm_packs_back(void **state)
{
    number *results =
        run_over_patterns(test_context(state),
                          "#include <gesso/lib/pack.glsl>\n"
                          "uvec2 gso_element(uint bits) {\n"
                          "    return uvec2(gso_pack_unorm2x16(gso_unpack_unorm2x16(bits).yx),\n"
                          "                 gso_pack_unorm4x8(gso_unpack_unorm4x8(bits).zwxy));\n"
                          "}\n");
    for (uint32_t index = 0; index < 2 * PATTERNS; index++) {
        assert_int_equal(results[index].u, index / 2 << 16);
    }
    free(results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_half_unpacks_to_its_value_and_packs_back),
        GPU_TEST(every_unorm_packs_back),
    };
    return RUN_GPU_TESTS(tests);
}
