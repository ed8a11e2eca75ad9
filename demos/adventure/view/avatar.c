#include "view/avatar.h"

#include "art/critters.h"
#include "art/effects.h"

#define SCALE 1.12f
#define EYE_HEIGHT 1.0f
#define INTEREST_DISTANCE 6.0f
#define MOST_CROUCH 0.12f

enum {
    IDLE_TRACK,
    WALK_TRACK,
    RUN_TRACK,
    LEAP_TRACK,
    CHEER_TRACK
};

void avatar_create(avatar *self, const stage *set, const gso_animation *clips)
{
    self->clips = clips;
    self->body =
        stage_add(set, &(gso_node_desc){.mesh = stage_model(set, (recipe){"hero", add_critter,
                                                                          0.0005f, SPECIES_FOX}),
                                        .material = set->materials.paint,
                                        .data = dye(TEAL),
                                        .layers = LAYER_SCENERY | LAYER_HERO});
    skeleton_attach(set->ctx, self->body, self->joints);
    self->lamp =
        stage_add(set, &(gso_node_desc){self->joints[LANTERN], .position = {0, -0.17f, -0.1f},
                                        .light = {GSO_LIGHT_POINT}, .layers = LAYER_DETAIL});
    self->dust = stage_add_emitter(set, (gso_node){0}, (gso_vec3){0}, dust_effect());
    self->splashes = stage_add_emitter(set, (gso_node){0}, (gso_vec3){0}, splash_effect());
}

static gso_vec3 position_of(gso_context *ctx, gso_node node)
{
    gso_node_info info = {0};
    gso_node_get_info(ctx, node, &info);
    return info.world_position;
}

gso_vec3 avatar_lantern(const avatar *self, gso_context *ctx)
{
    return position_of(ctx, self->lamp);
}

/* Walking and running share a sync group, so that their feet agree at any blend. */
static void blend_gaits(const avatar *self, gso_context *ctx, float speed)
{
    const float moving = clamp(speed / WALK_SPEED, 0.0f, 1.0f);
    const float running = clamp((speed - WALK_SPEED) / (RUN_SPEED - WALK_SPEED), 0.0f, 1.0f);
    gso_track_desc track = {self->clips[CLIP_IDLE], GSO_GIVEN(1.0f - moving)};
    gso_node_set_track(ctx, self->body, IDLE_TRACK, &track);
    track = (gso_track_desc){self->clips[CLIP_WALK], GSO_GIVEN(moving - running), .sync_group = 1};
    gso_node_set_track(ctx, self->body, WALK_TRACK, &track);
    track = (gso_track_desc){self->clips[CLIP_RUN], GSO_GIVEN(running), .sync_group = 1};
    gso_node_set_track(ctx, self->body, RUN_TRACK, &track);
}

void avatar_animate(avatar *self, gso_context *ctx, const game *state, float seconds)
{
    const hero *wick = &state->hero;
    const bool celebrates = state->phase == PHASE_ENDING || state->phase == PHASE_WON;
    self->leaping = mix(self->leaping, wick->airborne, gso_damping(0.04f, seconds));
    blend_gaits(self, ctx, wick->speed);
    gso_node_set_track(ctx, self->body, LEAP_TRACK,
                       &(gso_track_desc){self->clips[CLIP_LEAP], GSO_GIVEN(self->leaping),
                                         .blend = GSO_TRACK_OVER});
    gso_node_set_track(
        ctx, self->body, CHEER_TRACK,
        &(gso_track_desc){self->clips[CLIP_CHEER], GSO_GIVEN(celebrates), .blend = GSO_TRACK_OVER});
    gso_node_set_transform(
        ctx, self->body,
        (gso_transform){wick->position, facing(wick->heading), {SCALE, SCALE, SCALE}});

    const gso_light lamp = {GSO_LIGHT_POINT,
                            {{1.0f, 0.6f, 0.26f, 1.0f}},
                            {0.12f + 0.04f * (float)state->taken_count},
                            .range = 5.0f};
    gso_node_set_light(ctx, self->lamp, &lamp);
}

/* The clips are for level ground. The body sinks for the lower foot, and each leg then reaches. */
static void plant_feet(const avatar *self, gso_context *ctx, const hero *wick)
{
    const float grounded = 1.0f - self->leaping;
    gso_vec3 targets[2];
    float crouch = 0.0f;
    for (int side = 0; side < 2; side++) {
        const gso_vec3 foot = position_of(ctx, self->joints[LEFT_FOOT + side]);
        const float rise = grounded * clamp(floor_height(on_map(foot)) - wick->position.y,
                                            -MOST_CROUCH, MOST_CROUCH);
        targets[side] = raised(foot, rise);
        crouch = fmaxf(crouch, -rise);
    }
    gso_node_set_position(ctx, self->body, raised(wick->position, -crouch));
    for (int side = 0; side < 2; side++) {
        gso_node_reach(ctx, self->body,
                       &(gso_reach_desc){self->joints[LEFT_FOOT + side], targets[side],
                                         .keep_orientation = true});
    }
}

/* The nearest ember or speaker ahead, as an offset from the head; zero if none is near. */
static gso_vec3 find_interest(const game *state)
{
    const gso_vec3 head = raised(state->hero.position, EYE_HEIGHT);
    const gso_vec3 ahead = at_height(step_along((gso_vec2){0}, state->hero.heading, 1.0f), 0.0f);
    gso_vec3 interest = {0};
    float nearest = INTEREST_DISTANCE;
    for (int index = 0; index < EMBER_COUNT + CROWD_SIZE; index++) {
        const villager *other =
            index < EMBER_COUNT ? NULL : &state->crowd.members[index - EMBER_COUNT];
        if (other ? !other->name : state->taken[index]) {
            continue;
        }
        const gso_vec3 offset =
            gso_vec3_subtract(other ? raised(other->position, 0.9f) : ember_position(index), head);
        if (gso_vec3_length(offset) < nearest && gso_vec3_dot(offset, ahead) > -0.2f) {
            nearest = gso_vec3_length(offset);
            interest = offset;
        }
    }
    return interest;
}

static void turn_head(avatar *self, gso_context *ctx, const game *state, float seconds)
{
    const gso_vec3 interest = find_interest(state);
    const bool is_interested = gso_vec3_length(interest) > 0.0f;
    self->attention = mix(self->attention, is_interested, gso_damping(0.12f, seconds));
    self->gaze =
        gso_vec3_lerp(self->gaze, interest, is_interested ? gso_damping(0.1f, seconds) : 0.0f);
    const gso_vec3 target = gso_vec3_add(position_of(ctx, self->joints[HEAD]), self->gaze);
    gso_node_look_at(ctx, self->body,
                     &(gso_look_desc){self->joints[HEAD], target,
                                      .weight = GSO_GIVEN(self->attention), .max_angle = 1.0f});
}

static void mark_step(const avatar *self, gso_context *ctx, const hero *wick, joint foot,
                      decals *marks)
{
    const gso_vec2 place = on_map(position_of(ctx, self->joints[foot]));
    const gso_vec3 ground = on_ground(place);
    if (wick->position.y < 0.0f) {
        const gso_vec3 surface = at_height(place, 0.02f);
        gso_emitter_burst(ctx, self->splashes, &(gso_burst_desc){18, &surface});
    } else if (floor_height(place) <= ground.y &&
               (ground.y < 0.7f || path_distance(place) < 0.0f)) {
        const gso_vec3 puff = raised(ground, 0.08f);
        gso_emitter_burst(ctx, self->dust,
                          &(gso_burst_desc){wick->speed > 2.0f * WALK_SPEED ? 3 : 1, &puff});
        decals_leave_print(marks, ctx, ground, wick->heading);
    }
}

void avatar_adjust(avatar *self, gso_context *ctx, const game *state, decals *marks, float seconds)
{
    const hero *wick = &state->hero;
    plant_feet(self, ctx, wick);
    turn_head(self, ctx, state, seconds);

    gso_track_event events[4];
    int count = 0;
    gso_node_get_events(ctx, self->body, events, GSO_COUNT(events), &count);
    for (int index = 0; index < count && index < GSO_COUNT(events); index++) {
        if (!wick->airborne && events[index].weight > 0.25f) {
            mark_step(self, ctx, wick, (joint)events[index].value, marks);
        }
    }
    if (self->was_airborne && !wick->airborne) {
        mark_step(self, ctx, wick, LEFT_FOOT, marks);
        mark_step(self, ctx, wick, RIGHT_FOOT, marks);
    }
    self->was_airborne = wick->airborne;
}
