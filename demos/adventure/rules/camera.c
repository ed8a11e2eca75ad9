#include "rules/camera.h"

#include "rules/crag.h"
#include "rules/input.h"

#define PIVOT_HEIGHT 1.1f
#define OUTDOOR_BOOM 5.0f
#define CAVE_BOOM 3.6f
#define CLEARANCE 0.3f  /* more than the corners of the near plane reach */
#define LOWEST_EYE 1.4f /* above the ground, where flowers and the brow of a hill hide little */

/* Steps along a ray by the room that there is, which cannot pass through anything. */
static float free_length(const layout *scenery, gso_vec3 from, gso_vec3 direction, float most)
{
    float length = 0.0f;
    while (length < most) {
        const gso_vec3 position = gso_vec3_add_scaled(from, direction, length);
        const float room = layout_clearance(scenery, position) - CLEARANCE;
        if (room < 0.005f) {
            return length;
        }
        length += 0.6f * room;
    }
    return most;
}

void camera_tick(camera *self, const layout *scenery, gso_vec3 hero_position, gso_vec2 look)
{
    self->heading = gso_angle_difference(0.0f, self->heading - look.x);
    self->pitch = clamp(self->pitch + look.y, -0.35f, 1.2f);
    self->pivot_height = mix(self->pivot_height, hero_position.y, gso_damping(0.1f, TICK_SECONDS));

    const gso_vec2 place = on_map(hero_position);
    const gso_vec3 pivot = at_height(place, self->pivot_height + PIVOT_HEIGHT);
    const float longest = mix(OUTDOOR_BOOM, CAVE_BOOM, cave_shelter(place));
    const gso_vec2 behind = step_along(place, self->heading, -longest * cosf(self->pitch));
    /* A slope behind lifts the boom, which is calmer than shortening it. */
    const float lowest = clamp(ground_height(behind), 0.0f, pivot.y + 2.0f) + LOWEST_EYE;
    const float height = smooth_max(pivot.y + longest * sinf(self->pitch), lowest, 0.5f);
    const gso_vec3 back = gso_vec3_normalize(gso_vec3_subtract(at_height(behind, height), pivot));

    const float allowed = free_length(scenery, pivot, back, longest);
    self->boom = fminf(allowed, mix(self->boom, allowed, gso_damping(0.25f, TICK_SECONDS)));
    self->eye = gso_vec3_add_scaled(pivot, back, self->boom);
    /* It aims over the hero's head, and upward if that was asked for and the ground forbade it. */
    const float aim = 0.075f + fmaxf(-self->pitch, 0.0f);
    self->look_at = raised(gso_vec3_add_scaled(self->eye, back, -longest), aim * longest);
}

camera camera_behind(const layout *scenery, gso_vec3 hero_position, float heading)
{
    camera self = {
        .heading = heading, .pitch = 0.22f, .boom = OUTDOOR_BOOM, .pivot_height = hero_position.y};
    camera_tick(&self, scenery, hero_position, (gso_vec2){0});
    return self;
}
