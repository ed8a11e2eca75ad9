/* What every test includes: CMocka, Gesso, and the fixtures and checks that the suites share.
 *
 *     static void clear_fills_the_target(void **state)
 *     {
 *         gso_context *ctx = test_context(state);
 *         ...
 *     }
 *
 *     int main(void)
 *     {
 *         const struct CMUnitTest tests[] = {GPU_TEST(clear_fills_the_target)};
 *         return RUN_GPU_TESTS(tests);
 *     }
 *
 * GESSO_PROFILE picks the profile, and GESSO_TEST a pattern of test names to run. */
#ifndef GESSO_TESTS_TEST_H
#define GESSO_TESTS_TEST_H

#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* These keep their meaning in CMocka 2, which deprecates one and drops the casts from both. */
#ifdef assert_uint_in_range
#undef assert_in_range
#undef assert_string_equal
#define assert_in_range(value, least, most)                                                        \
    _assert_uint_in_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), __FILE__,     \
                          __LINE__)
#define assert_string_equal(first, second)                                                         \
    _assert_string_equal((const char *)(first), (const char *)(second), __FILE__, __LINE__)
#endif

/* A GPU test gets a new headless context. It fails on any GL error, on a program that needs more
 * than a floor profile promises, and on any GL object or CPU memory that outlives the context. It
 * need not destroy what it creates. */
#define GPU_TEST(function) cmocka_unit_test_setup_teardown(function, test_set_up, test_tear_down)
#define RUN_GPU_TESTS(tests) test_run(__FILE__, tests, GSO_COUNT(tests), true)
#define RUN_CPU_TESTS(tests) test_run(__FILE__, tests, GSO_COUNT(tests), false)

int test_set_up(void **state);
int test_tear_down(void **state);
int test_run(const char *name, const struct CMUnitTest *tests, int count, bool needs_gpu);

gso_context *test_context(void **state);

/* Replaces the test's context with one made from `desc`, under the same checks. */
gso_context *test_recreate_context(void **state, gso_context_desc desc);

/* gl33 or gles30, for the API that GESSO_PROFILE names. A driver may lack the other API. */
gso_profile test_floor_profile(void);

/* Everything the test's context has logged, a message a line. */
const char *test_log(void **state);

/* Blocks of CPU memory that the context holds. */
long test_live_allocations(void **state);

/* Makes the context's nth allocation from now fail, counting from 0; -1 makes none fail. Returns
 * whether the failure set before it has happened. */
bool test_fail_allocation(void **state, int index);

/* Asks a function about each of the context's allocations; NULL stops that. */
void test_fail_allocations_when(void **state, bool (*should_fail)(void));

#define assert_ok(ctx, call) test_assert_ok(ctx, call, __FILE__, __LINE__)
#define assert_created(ctx, handle) test_assert_created(ctx, (handle).id, __FILE__, __LINE__)

/* The call must give `code`, with `text` somewhere in the message. */
#define assert_refused(ctx, call, code, text)                                                      \
    test_assert_error(call, gso_last_error(ctx), code, text, __FILE__, __LINE__)
#define assert_not_created(ctx, handle, code, text)                                                \
    test_assert_not_created(ctx, (handle).id, code, text, __FILE__, __LINE__)
#define assert_error(error, call, code, text)                                                      \
    test_assert_error(call, error, code, text, __FILE__, __LINE__)

/* Four bytes at `pixel` must each be within `tolerance`. */
#define assert_pixel(pixel, r, g, b, a, tolerance)                                                 \
    test_assert_pixel(pixel, (const int[]){r, g, b, a}, tolerance, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance)                                                   \
    test_assert_near(actual, expected, tolerance, __FILE__, __LINE__)

void test_assert_ok(gso_context *ctx, gso_result result, const char *file, int line);
void test_assert_created(gso_context *ctx, uint64_t id, const char *file, int line);
void test_assert_not_created(gso_context *ctx, uint64_t id, gso_result code, const char *text,
                             const char *file, int line);
void test_assert_error(gso_result result, const gso_error *error, gso_result code, const char *text,
                       const char *file, int line);
void test_assert_pixel(const uint8_t *pixel, const int expected[4], int tolerance, const char *file,
                       int line);
void test_assert_near(double actual, double expected, double tolerance, const char *file, int line);

/* A seeded generator: the next 32 bits, and the next float in [0, 1). */
uint32_t test_random(uint64_t *seed);
float test_random_float(uint64_t *seed);

/* Sets an environment variable, or with NULL removes it. */
void test_set_variable(const char *name, const char *value);

typedef struct test_path {
    char text[1024];
} test_path;

/* A file under GESSO_CORPUS. Skips the test, visibly, when that is not set. */
test_path test_corpus_path(const char *relative);

/* A path in a folder of this process's own, which is removed when its tests end. */
test_path test_temporary_path(const char *name);
test_path test_write_file(const char *name, const void *data, size_t size);

/* A file's bytes and a zero after them, to free(); NULL if there is no such file. */
char *test_read_file(const char *path, size_t *size);

/* Calls `visit` for each file with this ending in a folder of the corpus. Returns their number. */
int test_each_corpus_file(const char *folder, const char *ending,
                          void (*visit)(const char *path, const char *name));

/* An image file as RGBA8, and one of its pixels. */
gso_image test_load_image(const char *path);
const uint8_t *test_pixel_at(const gso_image *image, int x, int y);

#endif
