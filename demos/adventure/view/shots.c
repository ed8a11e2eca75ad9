#include "view/shots.h"

#define OPENING_SECONDS 1.2f

static gso_camera shot(gso_vec3 eye, gso_vec3 look_at)
{
    return (gso_camera){eye, look_at, .fov = 0.88f, .near_plane = 0.15f, .far_plane = 2200.0f};
}

static gso_camera beacon_shot(float seconds)
{
    const gso_vec3 foot = on_ground(beacon_place);
    const gso_vec2 place =
        step_along(beacon_place, 1.32f - 0.04f * seconds, 10.0f + 2.0f * seconds);
    return shot(at_height(place, foot.y + 2.2f + 1.4f * seconds),
                raised(foot, 3.0f + 7.0f * smoothstep(0.2f, 2.6f, seconds)));
}

static gso_camera village_shot(float seconds)
{
    const float drift = 1.0f - expf(-0.12f * seconds);
    const gso_vec2 place = step_along(plaza_place, 0.62f - 0.15f * drift, 7.6f + 0.9f * drift);
    return shot(raised(on_ground(place), 1.5f + 0.6f * drift),
                at_height((gso_vec2){-38.0f, -24.0f}, 9.0f));
}

gso_camera shot_of(const game *state)
{
    if (state->phase == PHASE_ENDING || state->phase == PHASE_WON) {
        return state->lit_seconds < BEACON_SHOT_SECONDS
                   ? beacon_shot(state->lit_seconds)
                   : village_shot(state->lit_seconds - BEACON_SHOT_SECONDS);
    }
    /* The title's view glides into the player's. */
    const gso_vec3 eye = gso_vec3_add(on_ground(start_place), (gso_vec3){-1.0f, 1.5f, 3.2f});
    const gso_vec3 look_at = gso_vec3_add(eye, (gso_vec3){-0.45f, -0.6f, -5.0f});
    const float share =
        smoothstep(0.0f, OPENING_SECONDS, (float)state->played_ticks * TICK_SECONDS);
    return shot(gso_vec3_lerp(eye, state->camera.eye, share),
                gso_vec3_lerp(look_at, state->camera.look_at, share));
}
