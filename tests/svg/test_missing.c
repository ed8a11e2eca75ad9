/* A build without expat. */
#include "test.h"

static void loading_names_what_is_missing(void **state)
{
    gso_context *ctx = test_context(state);
    assert_false(gso_svg_is_supported());
    assert_not_created(ctx, gso_svg_load(ctx, "icon.svg"), GSO_ERROR_UNSUPPORTED, "expat");
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(loading_names_what_is_missing)};
    return RUN_GPU_TESTS(tests);
}
