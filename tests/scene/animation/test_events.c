/* Events: each is heard once a lap, whatever the steps are. */
#include "puppet.h"

typedef struct heard {
    gso_track_event events[12];
    int count;
    char initials[13];
} heard;

static heard listen_to(const puppet *figure)
{
    heard result = {0};
    assert_ok(figure->ctx, gso_node_get_events(figure->ctx, figure->root, result.events,
                                               GSO_COUNT(result.events), &result.count));
    for (int i = 0; i < result.count; i++) {
        result.initials[i] = result.events[i].name[0];
    }
    return result;
}

static void expect(const puppet *figure, double seconds, const char *initials)
{
    puppet_advance(figure, seconds);
    const heard result = listen_to(figure);
    assert_string_equal(result.initials, initials);
}

/* With events at its start, its middle and its end. */
static gso_animation eventful(const puppet *figure, float duration)
{
    const gso_animation clip = puppet_slide(figure, HIPS, duration, 0, 1);
    const gso_animation_event events[] = {
        {duration, "end"}, {0, "start"}, {duration / 2, "middle", 7}};
    assert_ok(figure->ctx, gso_animation_set_events(figure->ctx, clip, events, 3));
    return clip;
}

static void events_come_in_order_both_ways(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation clip = eventful(&figure, 2);
    puppet_play(&figure, (gso_play_desc){clip});
    expect(&figure, 0, "");
    expect(&figure, 0.5, "s");
    expect(&figure, 0.5, "m");
    expect(&figure, 0.5, "");
    expect(&figure, 4, "esmesm");
    const heard result = listen_to(&figure);
    assert_near(result.events[2].seconds_ago, 2.5, 1e-9);
    assert_true(result.events[2].value == 7 && result.events[2].animation.id == clip.id);
    expect(&figure, -2, "mse");
    expect(&figure, 1e15, "esmesmesmesm");

    puppet_play(&figure, (gso_play_desc){clip, 0.5, .once = true});
    expect(&figure, 9, "me");
    expect(&figure, 9, "");
    puppet_track(&figure, 0, (gso_track_desc){0});
    puppet_track(&figure, 4, (gso_track_desc){clip, .speed = GSO_GIVEN(-2), .once = true});
    expect(&figure, 9, "ems");
    assert_int_equal(listen_to(&figure).events[0].track, 4);
}

static void no_step_loses_or_repeats_an_event(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    puppet_play(&figure, (gso_play_desc){eventful(&figure, 0.7f)});
    uint64_t seed = 3;
    double time = 0;
    int count = 0;
    for (int step = 0; step < 3000; step++) {
        const double seconds = step < 1000 ? 0.7f / 4 : test_random_float(&seed);
        puppet_advance(&figure, seconds);
        time += seconds;
        const heard result = listen_to(&figure);
        for (int i = 0; i < result.count; i++) {
            assert_int_equal(result.initials[i], "sme"[count++ % 3]);
        }
    }
    assert_int_equal(count, 3 * (int)(time / 0.7f) + 1 + (fmod(time, 0.7f) >= 0.35f));
}

static void only_what_is_playing_is_heard(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation walk = eventful(&figure, 2);
    const gso_animation run = eventful(&figure, 1);
    puppet_track(&figure, 0, (gso_track_desc){walk, GSO_GIVEN(1), .sync_group = 1});
    puppet_track(&figure, 1, (gso_track_desc){run, GSO_GIVEN(3), .sync_group = 1});
    puppet_track(&figure, 2, (gso_track_desc){run, GSO_GIVEN(0)});
    expect(&figure, 1, "sm");
    assert_int_equal(listen_to(&figure).events[1].animation.id, run.id);
    assert_near(listen_to(&figure).events[1].weight, 0.75, 1e-6);

    /* They can still be read after their animation is replaced, but it gives no more. */
    puppet_play(&figure, (gso_play_desc){0});
    assert_int_equal(listen_to(&figure).count, 2);
    expect(&figure, 1, "");

    puppet_track(&figure, 1, (gso_track_desc){run, .fade = 0.1, .once = true, .fade_out = 0.1});
    puppet_track(&figure, 2, (gso_track_desc){walk, .time = GSO_GIVEN(0.3f)});
    expect(&figure, 1.5, "smme");
    expect(&figure, 0.1, "");
}

static void bad_events_are_refused(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_animation clip = eventful(&figure, 2);
    assert_refused(ctx, gso_animation_set_events(ctx, clip, &(gso_animation_event){2.5f}, 1),
                   GSO_ERROR_INVALID_ARGUMENT, "events[0] is at 2.5 seconds");
    assert_refused(ctx, gso_animation_set_events(ctx, clip, &(gso_animation_event){NAN}, 1),
                   GSO_ERROR_INVALID_ARGUMENT, "events[0]");
    assert_refused(ctx, gso_animation_set_events(ctx, clip, NULL, 1), GSO_ERROR_INVALID_ARGUMENT,
                   "events");
    assert_refused(ctx, gso_node_get_events(ctx, figure.root, &(gso_track_event){0}, 1, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "count");
    test_fail_allocation(state, 0);
    assert_int_equal(gso_animation_set_events(ctx, clip, &(gso_animation_event){1}, 1),
                     GSO_ERROR_OUT_OF_MEMORY);
    puppet_play(&figure, (gso_play_desc){clip});
    expect(&figure, 1, "sm");
    assert_ok(ctx, gso_animation_set_events(ctx, clip, NULL, 0));
    expect(&figure, 5, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(events_come_in_order_both_ways),
        GPU_TEST(no_step_loses_or_repeats_an_event),
        GPU_TEST(only_what_is_playing_is_heard),
        GPU_TEST(bad_events_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
