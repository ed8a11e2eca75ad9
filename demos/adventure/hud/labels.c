#include "hud/labels.h"

#include "hud/widgets.h"

#define NAME_DISTANCE 12.0f
#define SPEECH_DISTANCE 4.5f

typedef struct labeller {
    gso_context *ctx;
    const typeface *face;
    const gso_camera *shot;
    gso_scene scene;
} labeller;

/* It stands on a position in the world, and grows from there as `presence` rises to 1. */
static void draw_label(const labeller *self, gso_vec3 position, lettering words, gso_color plate,
                       float presence)
{
    gso_context *ctx = self->ctx;
    gso_vec3 point = {0};
    if (presence <= 0.0f ||
        gso_camera_project(ctx, self->scene, self->shot, gso_canvas_size(ctx), position, &point) !=
            GSO_OK ||
        point.z < 0.5f) {
        return;
    }
    const float tip = 0.55f * words.height;
    const gso_vec2 pointer[] = {{0.0f, 0.0f}, {-tip, -tip}, {tip, -tip}};
    words.anchor = 0.5f;
    words.position.y = -tip - 0.35f * words.height - lettering_size(self->face, &words).y;
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, point.x, point.y);
    gso_canvas_scale(ctx, presence, presence);
    gso_canvas_polygon(ctx, &(gso_polygon){pointer, GSO_COUNT(pointer), {plate}});
    draw_plate(ctx, self->face, &words, plate);
    gso_canvas_restore(ctx);
}

static bool is_in_sight(const game *state, gso_vec3 eye, gso_vec3 position)
{
    for (int step = 1; step < 8; step++) {
        if (layout_clearance(state->scenery, gso_vec3_lerp(eye, position, (float)step / 8.0f)) <
            0.0f) {
            return false;
        }
    }
    return true;
}

static void label_villager(const labeller *self, const game *state, const villager *speaker)
{
    const gso_vec3 overhead = raised(speaker->position, 1.45f);
    const float distance = gso_vec3_distance(speaker->position, state->hero.position);
    if (distance > NAME_DISTANCE ||
        !is_in_sight(state, self->shot->eye, raised(speaker->position, 0.8f))) {
        return;
    }
    const float speaks = smoothstep(SPEECH_DISTANCE, SPEECH_DISTANCE - 0.5f, distance);
    const float named = smoothstep(NAME_DISTANCE, NAME_DISTANCE - 1.0f, distance) *
                        smoothstep(SPEECH_DISTANCE, SPEECH_DISTANCE + 0.5f, distance);
    const char *speech = state->beacon_is_lit ? "Well done, Wick!" : speaker->greeting;
    draw_label(self, overhead,
               (lettering){speaker->name, .height = 8.0f, .color = srgb(CREAM, 1.0f)},
               srgb(INK, 0.7f), named);
    draw_label(self, overhead, (lettering){speech, .height = 10.0f, .color = srgb(COCOA, 1.0f)},
               srgb(CREAM, 1.0f), speaks);
}

void labels_draw(gso_context *ctx, const typeface *face, const game *state, const gso_camera *shot,
                 gso_scene scene)
{
    const labeller self = {ctx, face, shot, scene};
    for (int index = 0; index < CROWD_SIZE; index++) {
        if (state->crowd.members[index].name) {
            label_villager(&self, state, &state->crowd.members[index]);
        }
    }
    if (state->in_reach != NOTHING_IN_REACH) {
        const bool is_beacon = state->in_reach == BEACON_IN_REACH;
        const lettering prompt = {is_beacon ? "E  Light the beacon" : "E  Take the ember",
                                  .height = 10.0f, .color = srgb(INK, 1.0f)};
        draw_label(&self,
                   is_beacon ? raised(beacon_door(), 1.8f)
                             : raised(ember_position(state->in_reach), 0.5f),
                   prompt, srgb(GOLD, 1.0f), 1.0f);
    }
}
