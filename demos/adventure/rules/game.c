#include "rules/game.h"

#include "rules/crag.h"
#include "rules/menu.h"

#define REACH 2.2f
#define FIRST_HEADING (GSO_PI - 0.12f)

gso_vec3 ember_position(int ember)
{
    const gso_vec2 places[EMBER_COUNT] = {{-5.5f, 21.5f},
                                          stones_place,
                                          {jetty_ends[1].x + 1.0f, jetty_ends[1].y},
                                          cave_place,
                                          {islet_place.x + 0.5f, islet_place.y + 0.5f}};
    return at_height(places[ember], floor_height(places[ember]) + 1.0f);
}

gso_vec3 beacon_door(void)
{
    return on_ground(
        step_along(beacon_place, heading_to(beacon_place, (gso_vec2){-19, -25}), 2.4f));
}

game game_start(const layout *scenery)
{
    const gso_vec3 position = on_ground(start_place);
    return (game){
        .scenery = scenery,
        .hero = {.position = position, .heading = -0.3f},
        .camera = camera_behind(scenery, position, FIRST_HEADING),
        .crowd = crowd_gather(),
        .in_reach = NOTHING_IN_REACH,
    };
}

static void enter_phase(game *self, phase next)
{
    self->cuts += next == PHASE_ENDING || self->phase == PHASE_WON;
    self->phase = next;
    self->phase_seconds = 0.0f;
    self->choice = 0;
}

static int find_in_reach(const game *self)
{
    const gso_vec3 chest = raised(self->hero.position, 0.7f);
    for (int ember = 0; ember < EMBER_COUNT; ember++) {
        if (!self->taken[ember] && gso_vec3_distance(chest, ember_position(ember)) < REACH) {
            return ember;
        }
    }
    const bool can_light = self->taken_count == EMBER_COUNT && !self->beacon_is_lit;
    return can_light && gso_vec3_distance(chest, beacon_door()) < REACH ? BEACON_IN_REACH
                                                                        : NOTHING_IN_REACH;
}

static void use(game *self)
{
    if (self->in_reach == BEACON_IN_REACH) {
        self->beacon_is_lit = true;
        enter_phase(self, PHASE_ENDING);
    } else if (self->in_reach != NOTHING_IN_REACH) {
        self->taken[self->in_reach] = true;
        self->taken_count++;
    }
}

static gso_vec2 push_on_map(game_input input, float camera_heading)
{
    gso_vec2 push = step_along((gso_vec2){0}, camera_heading, (float)input.forward / FULL_PUSH);
    push = step_along(push, camera_heading - 0.5f * GSO_PI, (float)input.right / FULL_PUSH);
    return gso_vec2_scale(push, 1.0f / fmaxf(gso_vec2_length(push), 1.0f));
}

static void move_everyone(game *self, game_input input)
{
    const gso_vec2 look = {(float)input.look_right / LOOK_UNITS_PER_RADIAN,
                           (float)input.look_down / LOOK_UNITS_PER_RADIAN};
    crowd_tick(&self->crowd, self->hero.position, self->beacon_is_lit);
    hero_tick(&self->hero, self->scenery, push_on_map(input, self->camera.heading),
              crowd_shove(&self->crowd, on_map(self->hero.position), HERO_RADIUS),
              input.pressed & BUTTON_JUMP);
    camera_tick(&self->camera, self->scenery, self->hero.position, look);
}

static void play(game *self, game_input input)
{
    move_everyone(self, input);
    self->played_ticks += !self->beacon_is_lit;
    if (input.pressed & BUTTON_USE) {
        use(self);
    } else if (input.pressed & BUTTON_BACK) {
        enter_phase(self, PHASE_PAUSED);
    }
    self->in_reach = find_in_reach(self);
}

static void obey(game *self, menu_action action)
{
    if (action == MENU_RESTART) {
        const int cuts = self->cuts;
        *self = game_start(self->scenery);
        self->cuts = cuts + 1;
    }
    if (action == MENU_FULLSCREEN) {
        self->switches_screen = true;
    } else if (action != MENU_NOTHING) {
        enter_phase(self, action == MENU_QUIT ? PHASE_QUIT : PHASE_PLAYING);
    }
}

void game_tick(game *self, game_input input)
{
    self->switches_screen = false;
    self->phase_seconds += TICK_SECONDS;
    if (self->phase == PHASE_PLAYING) {
        play(self, input);
    } else if (self->phase == PHASE_PAUSED) {
        obey(self, menu_tick(self, input));
    } else {
        move_everyone(self, (game_input){0});
        obey(self, menu_tick(self, input));
    }
    if (self->beacon_is_lit && self->phase != PHASE_PAUSED) {
        const float before = self->lit_seconds;
        self->lit_seconds += TICK_SECONDS;
        self->cuts += before < BEACON_SHOT_SECONDS && self->lit_seconds >= BEACON_SHOT_SECONDS;
    }
    if (self->phase == PHASE_ENDING && self->phase_seconds >= ENDING_SECONDS) {
        enter_phase(self, PHASE_WON);
    }
}

game game_between(const game *earlier, const game *later, float amount)
{
    game moment = *later;
    if (earlier->cuts != later->cuts) {
        return moment;
    }
    moment.lit_seconds = mix(earlier->lit_seconds, later->lit_seconds, amount);
    moment.hero.position = gso_vec3_lerp(earlier->hero.position, later->hero.position, amount);
    moment.hero.heading = mix(earlier->hero.heading, later->hero.heading, amount);
    moment.camera.eye = gso_vec3_lerp(earlier->camera.eye, later->camera.eye, amount);
    moment.camera.look_at = gso_vec3_lerp(earlier->camera.look_at, later->camera.look_at, amount);
    for (int index = 0; index < CROWD_SIZE; index++) {
        gso_vec3 *position = &moment.crowd.members[index].position;
        *position = gso_vec3_lerp(earlier->crowd.members[index].position, *position, amount);
    }
    return moment;
}
