#include "stage.h"

#include <math.h>

#define HAS(name) self->mix.has[WITH_##name]

enum {
    TEXTURE_SIDE = 16
};

gso_node stage_add(const stage *self, gso_node_desc desc)
{
    desc.parent = desc.parent.id ? desc.parent : self->root;
    gso_node node;
    INSIST_ON(self->ctx, node, gso_node_create(self->ctx, self->scene, &desc));
    return node;
}

static void create_textures(stage *self)
{
    uint8_t paint[TEXTURE_SIDE * TEXTURE_SIDE][4];
    uint8_t bumps[TEXTURE_SIDE * TEXTURE_SIDE][4];
    for (int index = 0; index < GSO_COUNT(paint); index++) {
        const int x = index % TEXTURE_SIDE;
        const int y = index / TEXTURE_SIDE;
        const uint8_t wave = (uint8_t)(128 + 40 * sinf(GSO_PI * (float)x / 4));
        for (int channel = 0; channel < 4; channel++) {
            paint[index][channel] =
                (uint8_t[]){255, (uint8_t)(255 - 9 * y), wave, y / 3 == 2 ? 0 : 255}[channel];
            bumps[index][channel] = (uint8_t[]){wave, 140, 240, 255}[channel];
        }
    }
    gso_texture_desc desc = {.width = TEXTURE_SIDE,
                             .height = TEXTURE_SIDE,
                             .level_count = GSO_ALL_LEVELS,
                             .data = paint,
                             .keep_copy = true};
    INSIST_ON(self->ctx, self->paint, gso_texture_create(self->ctx, &desc));
    desc.data = bumps;
    desc.color_space = GSO_COLOR_SPACE_DATA;
    INSIST_ON(self->ctx, self->bumps, gso_texture_create(self->ctx, &desc));
}

static void add_floor(const stage *self)
{
    gso_context *ctx = self->ctx;
    const gso_material_desc look = {HAS(GLOSSY_FLOOR) ? GSO_SHADING_PBR : GSO_SHADING_LAMBERT,
                                    .base_color = {{0.6f, 0.6f, 0.5f, 1}}, .metallic = 0.6f,
                                    .roughness = {0.15f}};
    gso_node_desc floor = {.position.y = -0.1f, .scale = {5.5f, 0.2f, 4.5f}};
    floor.scale = HAS(WIDE_GROUND) ? (gso_vec3){300, 0.2f, 300} : floor.scale;
    INSIST_ON(ctx, floor.mesh, gso_mesh_create_shape(ctx, NULL));
    INSIST_ON(ctx, floor.material, gso_material_create(ctx, &look));
    stage_add(self, floor);
    if (HAS(DECAL)) {
        const gso_node mark =
            stage_add(self, (gso_node_desc){.position = {0.5f, 0.3f, 1},
                                            .rotation = gso_quat_facing((gso_vec3){0, -1, -0.4f})});
        const gso_decal decal = {
            {2, 2, 2}, self->paint, .normal_map = self->bumps, .roughness = {0.7f}};
        INSIST(ctx, gso_node_set_decal(ctx, mark, &decal));
    }
}

static void add_lights(const stage *self)
{
    const gso_node_desc lights[] = {
        {.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {2}, .direction = {0.7f, -1, -0.3f}}},
        {.light = {GSO_LIGHT_POINT, .intensity = {9}, .range = 7}, .position = {1, 2.2f, 1.8f}},
        {.light = {GSO_LIGHT_SPOT, .intensity = {20}, .direction = {1, -1.5f, 0.4f}},
         .position = {-2, 3, -0.5f}},
    };
    for (int index = 0; index < GSO_COUNT(lights); index++) {
        gso_node_desc desc = lights[index];
        desc.light.shadows = HAS(SHADOWS);
        desc.light.size = HAS(SOFT_SHADOWS) ? 0.1f : 0;
        if (self->mix.has[WITH_SUN + index]) {
            stage_add(self, desc);
        }
    }
    for (int index = 0; HAS(MANY_LAMPS) && index < 20; index++) {
        const float angle = GSO_PI * (float)index / 10;
        const gso_light lamp = {GSO_LIGHT_POINT,
                                GSO_GIVEN_COLOR(1, (float)(index % 2), 0.5f, 1),
                                {0.4f},
                                .range = 1.5f,
                                .shadows = HAS(SHADOWS) && index % 4 == 0};
        stage_add(self, (gso_node_desc){.position = {2.4f * sinf(angle), 0.5f, 2 * cosf(angle)},
                                        .light = lamp});
    }
}

static void add_emitters(const stage *self)
{
    const gso_emitter_desc kinds[] = {
        {.rate = {6}, .prewarm = 2, .size = {0.9f}, .raggedness = 0.5f, .lit = HAS(LIT_EFFECTS)},
        {.rate = {8}, .prewarm = 2, .color = {{4, 2, 0.5f, 1}}, .stretch = 0.3f, .additive = true},
    };
    for (int index = 0; index < GSO_COUNT(kinds); index++) {
        if (self->mix.has[WITH_SMOKE + index]) {
            const gso_node node =
                stage_add(self, (gso_node_desc){.position = {2 * (float)index - 1, 0, 1.3f}});
            INSIST(self->ctx, gso_node_set_emitter(self->ctx, node, &kinds[index]));
        }
    }
}

static void add_lines(const stage *self)
{
    static const gso_vec3 points[] = {{-2, 0.3f, 1.5f}, {-0.4f, 1.7f, 0}, {2, 0.4f, 1}};
    gso_context *ctx = self->ctx;
    const gso_polyline_desc kinds[] = {
        {points, 3, .width = 0.25f, .lit = HAS(LIT_EFFECTS), .texture = self->paint},
        {points, 3, .width = 3, .in_pixels = true, .transparency = GSO_TRANSPARENCY_BLEND},
    };
    for (int index = 0; index < GSO_COUNT(kinds); index++) {
        if (self->mix.has[WITH_LINE + index]) {
            const gso_node node = stage_add(self, (gso_node_desc){.position.z = -(float)index});
            INSIST(ctx, gso_node_set_polyline(ctx, node, &kinds[index]));
        }
    }
    if (HAS(DEBUG_LINES)) {
        const gso_vec3 from = gso_vec3_add(self->origin, points[0]);
        const gso_vec3 to = gso_vec3_add(self->origin, (gso_vec3){2, 1.1f, -1});
        INSIST(ctx, gso_scene_add_line(ctx, self->scene, from, to, (gso_color){1, 1, 0, 1}));
    }
}

/* Time passes only here, so that every frame can be drawn again. */
static void let_time_pass(const stage *self)
{
    gso_context *ctx = self->ctx;
    const gso_node runner = stage_add(self, (gso_node_desc){0});
    if (HAS(TRAIL)) {
        const gso_trail_desc trail = {.width = 0.5f, .lit = HAS(LIT_EFFECTS)};
        INSIST(ctx, gso_node_set_trail(ctx, runner, &trail));
    }
    for (int step = 0; step < 4; step++) {
        const gso_vec3 place = {(float)step - 1.5f, 0.3f + 0.15f * (float)(step * step), 1.4f};
        INSIST(ctx, gso_node_set_position(ctx, runner, place));
        INSIST(ctx, gso_scene_advance(ctx, self->scene, 0.2));
    }
}

stage stage_build(gso_context *ctx, const combination *mix)
{
    stage self = {ctx, *mix};
    self.origin = mix->has[WITH_FAR_AWAY] ? (gso_vec3){2000, 300, -1000} : (gso_vec3){0};
    INSIST_ON(ctx, self.scene, gso_scene_create(ctx, NULL));
    self.root = stage_add(&self, (gso_node_desc){.position = self.origin});
    create_textures(&self);
    add_floor(&self);
    add_lights(&self);
    for (int actor = 0; actor < ACTOR_COUNT; actor++) {
        self.actors[actor] = actor_create(&self, actor);
    }
    add_emitters(&self);
    add_lines(&self);
    let_time_pass(&self);
    return self;
}

gso_result stage_pose(const stage *self, int frame)
{
    gso_result result = GSO_OK;
    for (int actor = 0; actor < ACTOR_COUNT && result == GSO_OK; actor++) {
        result = actor_pose(self, actor, frame);
    }
    return result;
}
