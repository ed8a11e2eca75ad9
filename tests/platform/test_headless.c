#include "colors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t red[4] = {255, 0, 0, 255};
static const uint8_t blue[4] = {0, 0, 255, 255};

static gso_context *create(const char *device, gso_error *error)
{
    return gso_headless_create(device ? &(gso_headless_desc){.device = device} : NULL, error);
}

static void each_device_opens_by_its_index_and_no_other_does(void **state)
{
    (void)state;
    gso_device devices[16];
    int count = 0;
    gso_error error;
    assert_int_equal(gso_headless_list_devices(devices, 16, &count, &error), GSO_OK);
    assert_in_range(count, 1, 16);
    char index_text[16];
    bool has_kind[2] = {false, false};
    for (int index = 0; index < count; index++) {
        snprintf(index_text, sizeof index_text, "%d", index);
        gso_context *ctx = create(index_text, &error);
        assert_string_equal(gso_context_capabilities(ctx)->renderer, devices[index].name);
        assert_true(ctx ? gso_context_capabilities(ctx)->software == devices[index].software
                        : devices[index].problem[0] != '\0');
        has_kind[devices[index].software] |= ctx != NULL;
        gso_context_destroy(ctx);
    }
    snprintf(index_text, sizeof index_text, "%d", count);
    assert_null(create(index_text, &error));
    assert_error(&error, error.code, GSO_ERROR_PLATFORM, "there is no device");
    assert_null(create("fastest", &error));
    assert_error(&error, error.code, GSO_ERROR_INVALID_ARGUMENT, "\"fastest\"");

    for (int software = 0; software < 2; software++) {
        gso_context *ctx = create(software ? "software" : "hardware", &error);
        assert_int_equal(ctx != NULL, has_kind[software]);
        assert_true(ctx ? gso_context_capabilities(ctx)->software == software
                        : strstr(error.message, software ? "no software" : "no hardware") != NULL);
        gso_context_destroy(ctx);
    }
}

/* Creates a context with one environment variable changed. */
static gso_context *create_with(const char *name, const char *value, gso_headless_desc desc,
                                gso_error *error)
{
    char *before = getenv(name) ? strdup(getenv(name)) : NULL;
    setenv(name, value, 1);
    gso_context *ctx = gso_headless_create(&desc, error);
    setenv(name, before ? before : "", 1);
    free(before);
    return ctx;
}

static void the_environment_fills_in_what_the_desc_leaves(void **state)
{
    (void)state;
    gso_error error;
    const gso_headless_desc unset = {0};
    const char *const names[] = {"GESSO_PROFILE", "GESSO_DEVICE", "GESSO_MAX_TEXTURE_SIZE",
                                 "GESSO_RASTER"};
    for (int index = 0; index < GSO_COUNT(names); index++) {
        assert_null(create_with(names[index], "nonsense", unset, &error));
        assert_error(&error, error.code, GSO_ERROR_INVALID_ARGUMENT, "\"nonsense\"");
        const gso_headless_desc set = {"0",
                                       {.profile = test_floor_profile(),
                                        .max_texture_size = 99,
                                        .rasterizer = GSO_RASTERIZER_HARDWARE}};
        gso_context *ctx = create_with(names[index], "nonsense", set, &error);
        assert_string_equal(gso_profile_name(gso_context_capabilities(ctx)->profile),
                            gso_profile_name(set.context.profile));
        assert_false(gso_context_capabilities(ctx)->compute);
        gso_context_destroy(ctx);
    }
    gso_context *ctx = create_with("GESSO_MAX_TEXTURE_SIZE", "256", unset, &error);
    assert_int_equal(gso_context_capabilities(ctx)->max_texture_size, 256);
    gso_context_destroy(ctx);
}

static void the_rasterizer_can_be_asked_for(void **state)
{
    (void)state;
    gso_error error;
    const gso_headless_desc unset = {0};
    gso_context *ctx = create_with("GESSO_RASTER", "", unset, &error);
    const gso_capabilities chosen = *gso_context_capabilities(ctx);
    gso_context_destroy(ctx);
    assert_false(chosen.rasterizer_forced);
    assert_true(chosen.rasterizer == GSO_RASTERIZER_HARDWARE ||
                (chosen.compute && !chosen.software));

    for (gso_rasterizer asked = GSO_RASTERIZER_HARDWARE; asked <= GSO_RASTERIZER_COMPUTE; asked++) {
        ctx = create_with("GESSO_RASTER", gso_rasterizer_name(asked), unset, &error);
        if (asked == GSO_RASTERIZER_COMPUTE && !chosen.compute) {
            assert_null(ctx);
            assert_non_null(strstr(error.message, "GESSO_RASTER, needs the capability `compute`"));
            continue;
        }
        assert_int_equal(gso_context_capabilities(ctx)->rasterizer, asked);
        assert_true(gso_context_capabilities(ctx)->rasterizer_forced);
        gso_context_destroy(ctx);
    }
}

static void two_contexts_alternate_and_keep_to_their_own(void **state)
{
    (void)state;
    const color_job first = color_job_create(create(NULL, NULL), red);
    const color_job second = color_job_create(create(NULL, NULL), blue);
    assert_true(color_job_gives(&first, red));
    assert_true(color_job_gives(&second, blue));
    assert_true(color_job_gives(&first, red));
    assert_refused(second.ctx, gso_texture_destroy(second.ctx, first.texture),
                   GSO_ERROR_FOREIGN_HANDLE, "another context");
    gso_context_destroy(first.ctx);
    assert_true(color_job_gives(&second, blue));
    gso_context_destroy(second.ctx);
}

static void *fail_when_counted_down(void *user, void *memory, size_t size)
{
    int *countdown = user;
    return (*countdown)-- == 0 ? NULL : realloc(memory, size);
}

static void deallocate(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void creation_survives_each_failed_allocation(void **state)
{
    (void)state;
    gso_context *ctx = NULL;
    int countdown = 0;
    for (int index = 0; !ctx; index++) {
        countdown = index;
        gso_error error;
        const gso_allocator allocator = {fail_when_counted_down, deallocate, &countdown};
        ctx = gso_headless_create(&(gso_headless_desc){.context.allocator = allocator}, &error);
        assert_int_equal(error.code, ctx ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY);
    }
    gso_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_opens_by_its_index_and_no_other_does),
        cmocka_unit_test(the_environment_fills_in_what_the_desc_leaves),
        cmocka_unit_test(the_rasterizer_can_be_asked_for),
        cmocka_unit_test(two_contexts_alternate_and_keep_to_their_own),
        cmocka_unit_test(creation_survives_each_failed_allocation),
    };
    return RUN_GPU_TESTS(tests);
}
