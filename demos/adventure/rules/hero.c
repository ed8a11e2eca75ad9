#include "rules/hero.h"

#include "rules/crag.h"
#include "rules/input.h"

#define GRAVITY 18.0f
#define JUMP_SPEED 5.8f
#define HIGHEST_STEP 0.35f
#define LEAST_UPRIGHTNESS 0.7f /* of ground that can be walked on */
#define HEAD_HEIGHT 1.15f

static gso_vec2 push_out_of_rock(gso_vec2 place, float height)
{
    const float overlap = HERO_RADIUS - crag_distance(at_height(place, height));
    if (overlap <= 0.0f) {
        return place;
    }
    const gso_vec2 away = gso_vec2_normalize(on_map(crag_normal(at_height(place, height))));
    return gso_vec2_add(place, gso_vec2_scale(away, overlap));
}

static bool can_enter(const hero *self, gso_vec2 place)
{
    const float floor = floor_height(place);
    const bool on_deck = floor > ground_height(place);
    return floor > -WADING_DEPTH && floor < self->position.y + HIGHEST_STEP &&
           (on_deck || ground_normal(place).y > LEAST_UPRIGHTNESS);
}

/* Where the way is blocked it tries to either side, and so slides along a shore or a cliff. */
static gso_vec2 slide(const hero *self, const layout *scenery, gso_vec2 step)
{
    static const float turns[] = {0.0f, 0.6f, -0.6f, 1.2f, -1.2f};
    const gso_vec2 from = on_map(self->position);
    for (int index = 0; index < GSO_COUNT(turns); index++) {
        gso_vec2 place = step_along(from, atan2f(step.x, step.y) + turns[index],
                                    gso_vec2_length(step) * cosf(turns[index]));
        place = layout_push_out(scenery, place, HERO_RADIUS);
        place = push_out_of_rock(place, self->position.y + HERO_RADIUS);
        place = push_out_of_rock(place, self->position.y + HEAD_HEIGHT);
        if (can_enter(self, place)) {
            return place;
        }
    }
    return from;
}

static void rise_and_fall(hero *self, bool jumps)
{
    const float floor = floor_height(on_map(self->position));
    if (!self->airborne && (jumps || floor < self->position.y - HIGHEST_STEP)) {
        self->airborne = true;
        self->velocity.y = jumps ? JUMP_SPEED : 0.0f;
    }
    if (self->airborne) {
        self->velocity.y -= GRAVITY * TICK_SECONDS;
        const float height = self->position.y + self->velocity.y * TICK_SECONDS;
        const gso_vec3 head = at_height(on_map(self->position), height + HEAD_HEIGHT);
        if (self->velocity.y > 0.0f && crag_distance(head) < 0.8f * HERO_RADIUS) {
            self->velocity.y = 0.0f;
        } else {
            self->position.y = height;
        }
        self->airborne = self->position.y > floor;
    }
    if (!self->airborne) {
        self->position.y = floor;
        self->velocity.y = 0.0f;
    }
}

void hero_tick(hero *self, const layout *scenery, gso_vec2 push, gso_vec2 shove, bool jumps)
{
    const float top_speed = RUN_SPEED * mix(1.0f, 0.6f, smoothstep(0.0f, -0.3f, self->position.y));
    const gso_vec2 velocity =
        gso_vec2_lerp(on_map(self->velocity), gso_vec2_scale(push, top_speed),
                      gso_damping(self->airborne ? 0.25f : 0.09f, TICK_SECONDS));
    self->velocity = at_height(velocity, self->velocity.y);
    if (gso_vec2_length(push) > 0.0f) {
        const float turn = gso_angle_difference(self->heading, atan2f(push.x, push.y));
        self->heading += turn * gso_damping(0.06f, TICK_SECONDS);
    }

    const gso_vec2 place =
        slide(self, scenery, gso_vec2_add(gso_vec2_scale(velocity, TICK_SECONDS), shove));
    const float speed = gso_vec2_distance(place, on_map(self->position)) / TICK_SECONDS;
    self->speed = mix(self->speed, fminf(speed, RUN_SPEED), gso_damping(0.04f, TICK_SECONDS));
    self->position = at_height(place, self->position.y);
    rise_and_fall(self, jumps);
}
