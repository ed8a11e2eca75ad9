/* Fades, which never jump however they overlap. */
#include "puppet.h"

static void each_fade_is_laid_over_those_before_it(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation clips[] = {puppet_slide(&figure, HIPS, 1, 20, 20),
                                   puppet_slide(&figure, HIPS, 1, 100, 100)};
    for (int started = 1; started < 30; started++) {
        puppet_play(&figure, (gso_play_desc){clips[started % 2], .fade = 0.5});
        double expected = 0;
        for (int i = 1; i <= started; i++) {
            expected += ((i % 2 ? 100 : 20) - expected) * fmin(0.1 * (started - i), 1);
        }
        assert_near(puppet_x(&figure, HIPS), expected, 1e-4);
        puppet_advance(&figure, 0.05);
    }
}

static gso_track_desc random_track(uint64_t *seed, const gso_animation clips[4],
                                   const gso_mask_joint *mask)
{
    const uint32_t bits = test_random(seed);
    return (gso_track_desc){
        .animation = clips[bits & 3],
        .weight = GSO_GIVEN((float)(bits >> 2 & 3) / 2),
        .time.given = bits >> 4 & 1,
        .fade = 1 + 3 * test_random_float(seed),
        .once = bits >> 5 & 1,
        .fade_out = bits >> 5 & 1,
        .blend = (gso_track_blend)(bits >> 6 & 1 ? bits >> 7 & 3 : 0),
        .mask = bits >> 9 & 1 ? mask : NULL,
        .mask_count = (int)(bits >> 9 & 1),
        .sync_group = (int)(bits >> 10 & 1),
    };
}

/* Far more fades overlap than a rig has room for. The animations are still, so that only a fade
 * moves anything. A tiny step after each call shows any change that was left for the next pose. */
static void no_call_with_a_fade_moves_a_joint(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation clips[] = {{0},
                                   puppet_slide(&figure, ARM, 2, 1, 1),
                                   puppet_slide(&figure, ARM, 3, -1, -1),
                                   puppet_turn(&figure, ARM, 0.3f, 0.3f)};
    const gso_mask_joint mask = {figure.joints[SPINE], GSO_GIVEN(0.5f)};
    uint64_t seed = 5;
    double travelled = 0;
    for (int call = 0; call < 4000; call++) {
        const float x = puppet_x(&figure, ARM);
        const double angle = puppet_angle(&figure, ARM);
        const gso_track_desc track = random_track(&seed, clips, &mask);
        if (call % 7 == 0) {
            puppet_play(&figure, (gso_play_desc){track.animation, .fade = track.fade,
                                                 .unless_playing = track.time.given});
        } else {
            puppet_track(&figure, (int)(test_random(&seed) % (call < 2000 ? 3 : GSO_MAX_TRACKS)),
                         track);
        }
        puppet_advance(&figure, 1e-9);
        assert_near(puppet_x(&figure, ARM), x, 1e-4);
        assert_near(puppet_angle(&figure, ARM), angle, 1e-4);
        puppet_advance(&figure, call / 250 % 2 ? 0.3 : 0.01);
        travelled += fabsf(puppet_x(&figure, ARM) - x);
    }
    assert_true(travelled > 100);
    for (int track = 0; track < GSO_MAX_TRACKS; track++) {
        puppet_track(&figure, track, (gso_track_desc){.fade = 1});
    }
    puppet_advance(&figure, 4);
    assert_near(puppet_x(&figure, ARM), 0, 0);
    assert_near(puppet_angle(&figure, ARM), 0, 0);
}

static void fades_past_the_rigs_room_stay_smooth(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation next = puppet_slide(&figure, HIPS, 1, 0, 0);
    puppet_play(&figure, (gso_play_desc){puppet_slide(&figure, HIPS, 1, 100, 100)});
    for (int i = 0; i < 100; i++) {
        puppet_play(&figure, (gso_play_desc){next, .fade = 1});
        assert_near(puppet_x(&figure, HIPS), 100, 1e-4);
    }
    for (int step = 1; step <= 30; step++) {
        puppet_advance(&figure, 0.01);
        assert_near(puppet_x(&figure, HIPS), fmax(100 - 4 * step, 0), 1e-3);
    }
}

static void weights_ease_and_tracks_fade_to_rest(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation clip = puppet_slide(&figure, HIPS, 1, 8, 8);
    for (int step = 1; step <= 4; step++) {
        puppet_track(&figure, 2, (gso_track_desc){clip, GSO_GIVEN(0.1f), .fade = 1});
        puppet_advance(&figure, 0.25);
        assert_near(puppet_x(&figure, HIPS), 2 * step, 1e-5);
    }
    for (int step = 3; step >= 0; step--) {
        puppet_track(&figure, 2, (gso_track_desc){clip, GSO_GIVEN(0), .fade = 1});
        puppet_advance(&figure, 0.25);
        assert_near(puppet_x(&figure, HIPS), 2 * step, 1e-5);
    }
    puppet_track(&figure, 2, (gso_track_desc){clip});
    for (int step = 3; step >= 0; step--) {
        puppet_track(&figure, 2, (gso_track_desc){.fade = 1});
        puppet_advance(&figure, 0.25);
        assert_near(puppet_x(&figure, HIPS), 2 * step, 1e-5);
    }
}

static void a_gesture_fades_out_and_can_be_made_again(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    puppet_play(&figure, (gso_play_desc){puppet_slide(&figure, ARM, 1, 2, 2)});
    const gso_track_desc gesture = {puppet_slide(&figure, ARM, 4, 10, 10),
                                    .speed = GSO_GIVEN(2),
                                    .fade = 0.5,
                                    .once = true,
                                    .fade_out = 1,
                                    .blend = GSO_TRACK_OVER};
    static const float expected[] = {6, 10, 10, 10, 8, 6, 4, 2};
    for (int step = 0; step < 2 * GSO_COUNT(expected); step++) {
        assert_int_equal(puppet_playback(&figure, 1).finished, step % GSO_COUNT(expected) == 0);
        puppet_track(&figure, 1, gesture);
        puppet_advance(&figure, 0.25);
        assert_near(puppet_x(&figure, ARM), expected[step % GSO_COUNT(expected)], 1e-5);
    }
}

static void play_can_be_asked_for_every_frame(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation walk = puppet_slide(&figure, HIPS, 1, 0, 8);
    const gso_animation other = puppet_slide(&figure, HIPS, 1, 4, 4);
    for (int step = 1; step <= 6; step++) {
        puppet_play(&figure,
                    (gso_play_desc){walk, .fade = 0.5, .once = true, .unless_playing = true});
        puppet_advance(&figure, 0.25);
        assert_near(puppet_x(&figure, HIPS), fmin(2 * step, 8) * fmin(step / 2.0, 1), 1e-6);
    }
    gso_playback playback;
    assert_ok(figure.ctx, gso_node_get_playback(figure.ctx, figure.root, &playback));
    assert_true(playback.animation.id == walk.id && playback.finished);

    /* It takes over from other mixed tracks, and keeps its time. */
    puppet_track(&figure, 5, (gso_track_desc){other});
    puppet_play(&figure, (gso_play_desc){walk, .fade = 1, .once = true, .unless_playing = true});
    puppet_advance(&figure, 0.5);
    assert_near(puppet_x(&figure, HIPS), 7, 1e-6);
    assert_int_equal(puppet_playback(&figure, 5).animation.id, 0);
    puppet_play(&figure, (gso_play_desc){other, .unless_playing = true});
    assert_int_equal(puppet_playback(&figure, 0).animation.id, other.id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_fade_is_laid_over_those_before_it),
        GPU_TEST(no_call_with_a_fade_moves_a_joint),
        GPU_TEST(fades_past_the_rigs_room_stay_smooth),
        GPU_TEST(weights_ease_and_tracks_fade_to_rest),
        GPU_TEST(a_gesture_fades_out_and_can_be_made_again),
        GPU_TEST(play_can_be_asked_for_every_frame),
    };
    return RUN_GPU_TESTS(tests);
}
