/* The context that each GPU test gets, and the checks made after it. */
#include "gl_spy.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SKIPPED_STATUS = 77
};

typedef struct fixture {
    gso_context *ctx;
    long live_allocations;
    int allocations_until_failure;
    bool (*should_fail)(void);
    bool allocation_failed;
    int driver_errors;
    size_t log_length;
    char log[1 << 16];
} fixture;

static void *reallocate(void *user, void *memory, size_t size)
{
    fixture *test = user;
    if ((test->allocations_until_failure >= 0 && test->allocations_until_failure-- == 0) ||
        (test->should_fail && test->should_fail())) {
        test->allocation_failed = true;
        return NULL;
    }
    void *moved = realloc(memory, size);
    test->live_allocations += moved && !memory;
    return moved;
}

static void deallocate(void *user, void *memory)
{
    fixture *test = user;
    test->live_allocations--;
    free(memory);
}

static void write_log(void *user, gso_log_level level, const char *message)
{
    fixture *test = user;
    if (level == GSO_LOG_ERROR && strncmp(message, "driver: ", strlen("driver: ")) == 0) {
        print_error("%s\n", message);
        test->driver_errors++;
    }
    const size_t room = sizeof test->log - test->log_length;
    if (level > GSO_LOG_DEBUG && strlen(message) + 2 <= room) {
        test->log_length += (size_t)snprintf(test->log + test->log_length, room, "%s\n", message);
    }
}

static gso_context *create_context(fixture *test, gso_context_desc desc, gso_error *error)
{
    desc.get_proc_address = gl_spy_get_proc_address;
    desc.debug = true;
    desc.allocator = (gso_allocator){reallocate, deallocate, test};
    desc.logger = (gso_logger){write_log, test};
    test->allocations_until_failure = -1;
    gl_spy_reset();
    test->ctx = gso_headless_create(&(gso_headless_desc){.context = desc}, error);
    return test->ctx;
}

/* Returns whether it ended cleanly. */
static bool destroy_context(fixture *test)
{
    test->allocations_until_failure = -1;
    test->should_fail = NULL;
    gl_spy_stop_faults();
    const bool lost = gso_context_is_lost(test->ctx);
    unsigned pending_error = 0;
    if (test->ctx && !lost && gso_context_check(test->ctx) == GSO_OK) {
        pending_error = gl_spy_take_error();
    }
    gso_context_destroy(test->ctx);
    test->ctx = NULL;
    const char *excess = gl_spy_take_excess();
    if (excess) {
        print_error("%s\n", excess);
    }
    const int objects = lost ? 0 : gl_spy_live_objects();
    if (pending_error || test->driver_errors || objects || test->live_allocations) {
        print_error(
            "GL error 0x%X pending, %d reported; %d GL objects and %ld allocations leaked\n",
            pending_error, test->driver_errors, objects, test->live_allocations);
        return false;
    }
    return !excess;
}

int test_set_up(void **state)
{
    fixture *test = calloc(1, sizeof *test);
    gso_error error;
    if (!create_context(test, (gso_context_desc){0}, &error)) {
        print_error("%s\n", error.message);
        free(test);
        return -1;
    }
    *state = test;
    return 0;
}

int test_tear_down(void **state)
{
    const bool clean = destroy_context(*state);
    gl_spy_hide_extension(NULL);
    free(*state);
    return clean ? 0 : -1;
}

gso_context *test_context(void **state)
{
    return ((fixture *)*state)->ctx;
}

gso_profile test_floor_profile(void)
{
    gso_profile profile = GSO_PROFILE_DEFAULT;
    assert_int_equal(gso_profile_resolve(&profile, NULL), GSO_OK);
    return profile >= GSO_PROFILE_GLES ? GSO_PROFILE_GLES30 : GSO_PROFILE_GL33;
}

gso_context *test_recreate_context(void **state, gso_context_desc desc)
{
    assert_true(destroy_context(*state));
    gso_error error;
    if (!create_context(*state, desc, &error)) {
        fail_msg("%s", error.message);
    }
    return test_context(state);
}

const char *test_log(void **state)
{
    return ((fixture *)*state)->log;
}

long test_live_allocations(void **state)
{
    return ((fixture *)*state)->live_allocations;
}

bool test_fail_allocation(void **state, int index)
{
    fixture *test = *state;
    const bool happened = test->allocation_failed;
    test->allocation_failed = false;
    test->allocations_until_failure = index;
    return happened;
}

void test_fail_allocations_when(void **state, bool (*should_fail)(void))
{
    ((fixture *)*state)->should_fail = should_fail;
}

int test_run(const char *name, const struct CMUnitTest *tests, int count, bool needs_gpu)
{
    gso_error error = {GSO_OK};
    gso_context_destroy(needs_gpu ? gso_headless_create(&(gso_headless_desc){0}, &error) : NULL);
    if (error.code != GSO_OK) {
        const char *continuous_integration = getenv("CI");
        const bool required = continuous_integration && continuous_integration[0] != '\0';
        print_message("%s: %s\n", required ? "FAILED, as CI is set" : "SKIPPED", error.message);
        return required ? EXIT_FAILURE : SKIPPED_STATUS;
    }
    if (getenv("GESSO_TEST")) {
        cmocka_set_test_filter(getenv("GESSO_TEST"));
    }
    const int failures = _cmocka_run_group_tests(name, tests, (size_t)count, NULL, NULL);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
