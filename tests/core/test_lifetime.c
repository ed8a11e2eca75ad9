/* Handles, scopes, accounting, and objects of a program's own types. */
#include "drawing.h"

#include <stdio.h>
#include <string.h>

static gso_buffer labelled(gso_context *ctx, const char *label, size_t size)
{
    return gso_buffer_create(ctx, &(gso_buffer_desc){.size = size, .label = label});
}

static void stale_null_and_mistyped_handles_are_caught(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer old = labelled(ctx, "old", 4);
    assert_ok(ctx, gso_buffer_destroy(ctx, old));
    const gso_buffer in_its_slot = labelled(ctx, "new", 4);
    assert_refused(ctx, gso_buffer_write(ctx, old, 0, "a", 1), GSO_ERROR_STALE_HANDLE, "buffer");
    assert_refused(ctx, gso_buffer_destroy(ctx, old), GSO_ERROR_STALE_HANDLE, "stale");
    assert_refused(ctx, gso_buffer_write(ctx, (gso_buffer){0}, 0, "a", 1),
                   GSO_ERROR_INVALID_ARGUMENT, "null");
    assert_refused(ctx, gso_texture_destroy(ctx, (gso_texture){in_its_slot.id}),
                   GSO_ERROR_INVALID_ARGUMENT, "where a texture is needed");
    assert_ok(ctx, gso_buffer_destroy(ctx, (gso_buffer){0}));
    assert_true(gso_object_is_alive(ctx, in_its_slot.id));
    assert_int_equal(gso_buffer_write(NULL, in_its_slot, 0, "a", 1), GSO_ERROR_INVALID_ARGUMENT);
    assert_string_equal(gso_last_error(NULL)->message, "the context is NULL");
}

static void a_scope_frees_what_was_made_in_it(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer outside = labelled(ctx, "outside", 4);
    const gso_scope level = gso_scope_create(ctx, &(gso_scope_desc){"level"});
    assert_ok(ctx, gso_scope_use(ctx, level));
    const gso_buffer first = labelled(ctx, "first", 4);
    const gso_buffer middle = labelled(ctx, "middle", 4);
    const gso_scope room = gso_scope_create(ctx, &(gso_scope_desc){"room"});
    assert_ok(ctx, gso_scope_use(ctx, room));
    const gso_buffer nested = labelled(ctx, "nested", 4);
    assert_ok(ctx, gso_buffer_destroy(ctx, middle));

    assert_ok(ctx, gso_scope_destroy(ctx, level));
    assert_int_equal(gso_scope_current(ctx).id, 0);
    assert_false(gso_object_is_alive(ctx, first.id) || gso_object_is_alive(ctx, nested.id));
    assert_refused(ctx, gso_scope_use(ctx, room), GSO_ERROR_STALE_HANDLE, "scope");
    assert_ok(ctx, gso_buffer_write(ctx, outside, 0, "a", 1));
    assert_int_equal(gso_usage_total(ctx, NULL, NULL).count, 1);
}

static void storage_outlives_its_handle_while_it_is_used(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
    assert_ok(ctx, gso_scope_use(ctx, scope));
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = "abcd"});
    const gso_buffer shared = gso_buffer_share(ctx, create_buffer(ctx, 0, "x", 1));
    assert_ok(ctx, gso_scope_use(ctx, (gso_scope){0}));
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){.colors = {{texture}}});
    assert_ok(ctx, gso_scope_destroy(ctx, scope));

    assert_false(gso_object_is_alive(ctx, texture.id));
    assert_color(read_pixel(ctx, target, 0, 0), 'a', 'b', 'c', 'd');
    gso_buffer_info info;
    assert_ok(ctx, gso_buffer_get_info(ctx, shared, &info));
    assert_int_equal(info.size, 1);
    assert_ok(ctx, gso_target_destroy(ctx, target));
    assert_int_equal(gso_usage_total(ctx, "texture", NULL).count, 0);
}

static void append_usage(void *user, const gso_usage *usage)
{
    char *text = user;
    snprintf(text + strlen(text), 64, "%s/%s %d %d; ", usage->kind, usage->label, (int)usage->count,
             (int)usage->gpu_bytes);
}

static void memory_is_counted_by_kind_and_label(void **state)
{
    gso_context *ctx = test_context(state);
    labelled(ctx, "trees", 100);
    gso_texture_create(
        ctx, &(gso_texture_desc){.width = 4, .height = 4, .level_count = 3, .label = "bark"});
    labelled(ctx, "rocks", 7);
    labelled(ctx, "trees", 20);
    char text[256] = "";
    assert_ok(ctx, gso_usage_visit(ctx, append_usage, text));
    assert_string_equal(text, "buffer/rocks 1 7; buffer/trees 2 120; texture/bark 1 84; ");
    assert_int_equal(gso_usage_total(ctx, NULL, "trees").gpu_bytes, 120);

    test_recreate_context(state, (gso_context_desc){0});
    assert_non_null(
        strstr(test_log(state), "still alive as the context ends: texture \"bark\" (84 bytes)"));
}

static void a_budget_refuses_until_memory_is_freed(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.memory_budget = 1000});
    const gso_buffer most = labelled(ctx, "most", 900);
    const gso_target_desc desc = {6, 6, .label = "view"};
    assert_not_created(ctx, gso_target_create(ctx, &desc), GSO_ERROR_LIMIT,
                       "\"view\": 144 bytes, with 900 in use, pass the memory budget of 1000");
    assert_created(ctx, labelled(ctx, "rest", 100));
    assert_ok(ctx, gso_buffer_destroy(ctx, most));
    assert_created(ctx, gso_target_create(ctx, &desc));
}

typedef struct widget {
    int *events;
    gso_buffer buffer;
} widget;

static void destroy_widget(gso_context *ctx, void *data)
{
    const widget *self = data;
    *self->events = *self->events * 10 + 1;
    gso_buffer_destroy(ctx, self->buffer);
}

static void trim_widget(gso_context *ctx, void *data)
{
    (void)ctx;
    const widget *self = data;
    *self->events = *self->events * 10 + 2;
}

static void a_program_can_add_a_type_of_its_own(void **state)
{
    static const gso_object_type type = {"widget", sizeof(widget), destroy_widget,
                                         .trim = trim_widget};
    gso_context *ctx = test_context(state);
    int events = 0;
    uint64_t id = 0;
    widget *created = gso_object_create(ctx, &type, "knob", false, &id);
    *created =
        (widget){&events, gso_buffer_create(ctx, &(gso_buffer_desc){.size = 4, .internal = true})};
    assert_refused(ctx, gso_object_fail(ctx, created, GSO_ERROR_LIMIT, "%d turns", 3),
                   GSO_ERROR_LIMIT, "widget \"knob\": 3 turns");

    const uint64_t shared = gso_object_share(ctx, &type, id);
    assert_ok(ctx, gso_object_destroy(ctx, &type, id));
    assert_ptr_equal(gso_object_get(ctx, &type, shared), created);
    assert_ok(ctx, gso_context_trim(ctx));
    assert_int_equal(events, 2);

    widget *singleton = gso_object_singleton(ctx, &type);
    singleton->events = &events;
    assert_ptr_equal(gso_object_singleton(ctx, &type), singleton);
    test_recreate_context(state, (gso_context_desc){0});
    assert_int_equal(events, 211);
}

static void groups_and_passes_are_timed(void **state)
{
    gso_context *ctx = test_context(state);
    assert_refused(ctx, gso_group_end(ctx), GSO_ERROR_INVALID_STATE, "no group");
    if (!gso_context_capabilities(ctx)->timers) {
        assert_refused(ctx, gso_timers_enable(ctx, true), GSO_ERROR_UNSUPPORTED,
                       "timers capability");
        return;
    }
    const gso_pass_desc pass = {create_target(ctx, 8, 8), .label = "shadows"};
    assert_ok(ctx, gso_timers_enable(ctx, true));
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(ctx, gso_group_begin(ctx, "world"));
        assert_ok(ctx, gso_pass_begin(ctx, &pass));
        assert_refused(ctx, gso_group_end(ctx), GSO_ERROR_INVALID_STATE, "in this pass");
        assert_ok(ctx, gso_pass_end(ctx));
        assert_refused(ctx, gso_frame_end(ctx), GSO_ERROR_INVALID_STATE, "inside a group");
        assert_ok(ctx, gso_group_end(ctx));
        assert_ok(ctx, gso_context_finish(ctx));
        assert_ok(ctx, gso_frame_end(ctx));
    }
    int count = 0;
    const gso_timing *timings = gso_frame_timings(ctx, &count);
    assert_int_equal(count, 2);
    assert_string_equal(timings[0].label, "world");
    assert_string_equal(timings[1].label, "shadows");
    assert_int_equal(timings[1].depth, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(stale_null_and_mistyped_handles_are_caught),
        GPU_TEST(a_scope_frees_what_was_made_in_it),
        GPU_TEST(storage_outlives_its_handle_while_it_is_used),
        GPU_TEST(memory_is_counted_by_kind_and_label),
        GPU_TEST(a_budget_refuses_until_memory_is_freed),
        GPU_TEST(a_program_can_add_a_type_of_its_own),
        GPU_TEST(groups_and_passes_are_timed),
    };
    return RUN_GPU_TESTS(tests);
}
