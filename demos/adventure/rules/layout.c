#include "rules/layout.h"

#include "rules/crag.h"

/* An upright cylinder stands for each, at a scale of 1. */
static const struct {
    float foot_radius;
    float view_radius; /* 0 lets the camera through */
    float view_bottom;
    float view_top;
} sizes[PROP_KIND_COUNT] = {
    [PROP_COTTAGE] = {2.15f, 2.3f, 0.0f, 4.6f},
    [PROP_WINDMILL] = {2.3f, 2.3f, 0.0f, 8.0f},
    [PROP_BEACON] = {2.2f, 2.1f, 0.0f, BEACON_HEIGHT},
    [PROP_BONFIRE] = {1.35f},
    [PROP_STANDING_STONE] = {0.55f, 0.4f, 0.0f, 2.4f},
    [PROP_BOULDER] = {0.9f},
    [PROP_CRYSTALS] = {0.4f},
    [PROP_BROADLEAF] = {0.35f, 2.3f, 3.0f, 6.5f},
    [PROP_PINE] = {0.9f, 1.3f, 1.0f, 5.0f},
    [PROP_BUSH] = {0.6f},
};

float prop_radius(const prop *self)
{
    return sizes[self->kind].foot_radius * self->scale;
}

static void add(layout *self, prop_kind kind, gso_vec3 position, float heading, float scale)
{
    if (self->count < MAX_PROPS) {
        self->props[self->count++] = (prop){kind, position, heading, scale};
    }
}

static void add_buildings(layout *self)
{
    static const gso_vec2 cottages[] = {{9.5f, 10.5f},  {17, -2},    {5.5f, -14}, {-6.5f, -7},
                                        {16.5f, 12.5f}, {2, -20.5f}, {23, 1.5f}};
    for (int index = 0; index < GSO_COUNT(cottages); index++) {
        add(self, PROP_COTTAGE, on_ground(cottages[index]),
            heading_to(cottages[index], plaza_place), 0.95f + 0.1f * (float)(index % 3));
    }
    add(self, PROP_WINDMILL, on_ground((gso_vec2){-11.5f, -17.5f}), -0.35f, 1.0f);
    add(self, PROP_BEACON, on_ground(beacon_place), heading_to(beacon_place, (gso_vec2){-19, -25}),
        1.0f);
    add(self, PROP_BONFIRE, on_ground(plaza_place), 0.0f, 1.0f);
}

static void add_landmarks(layout *self, uint32_t *seed)
{
    static const float stone_headings[] = {-0.7f, 0.2f, 1.1f, 2.0f, 2.9f, -1.95f};
    static const float crystal_headings[] = {0.1f, 0.55f, 1.2f, 1.4f, 2.9f, 3.3f, -1.55f};
    for (int index = 0; index < GSO_COUNT(stone_headings); index++) {
        add(self, PROP_STANDING_STONE,
            on_ground(step_along(stones_place, stone_headings[index], 4.4f)), stone_headings[index],
            random_between(seed, 0.85f, 1.25f));
    }
    for (int index = 0; index < GSO_COUNT(crystal_headings); index++) {
        const float heading = crystal_headings[index];
        const gso_vec2 wall = on_map(cave_wall(cave_place, heading, 0.3f));
        add(self, PROP_CRYSTALS, on_ground(step_along(wall, heading, -0.5f)), 5.0f * heading,
            random_between(seed, 0.7f, 1.5f));
    }
    for (int index = 1; index < CRAG_PILLAR_COUNT; index++) {
        const crag_pillar *pillar = &crag_pillars[index];
        for (int tree = 0; tree < 1 + index % 2; tree++) {
            const gso_vec2 place = step_along(pillar->place, (float)(index + 3 * tree), 1.8f);
            const gso_vec3 foot = at_height(place, pillar->top - 0.6f);
            const float scale = random_between(seed, 0.55f, 0.95f);
            if (crag_distance(raised(foot, 2.5f)) > 0.9f) {
                add(self, PROP_PINE, foot, 0.0f, scale);
            }
        }
    }
    add(self, PROP_BROADLEAF, on_ground((gso_vec2){-4.5f, 29.5f}), 1.0f, 1.2f);
    add(self, PROP_BROADLEAF, on_ground((gso_vec2){-4.8f, -51.8f}), 2.0f, 0.85f);
}

static bool has_room(const layout *self, gso_vec2 place, float room)
{
    const gso_vec2 way_to_islet[] = {{0, -28}, islet_place};
    if (path_distance(place) < room || gso_vec2_distance(place, stones_place) < 6.0f + room ||
        distance_to_line(place, way_to_islet, 2) < 1.5f + room ||
        distance_to_line(place, jetty_ends, 2) < 1.5f + room ||
        crag_distance(raised(on_ground(place), 1.0f)) < 0.4f * room || cave_shelter(place) > 0.0f) {
        return false;
    }
    return gso_vec2_distance(layout_push_out(self, place, room), place) == 0.0f;
}

typedef struct scattering {
    prop_kind kind;
    int count;
    gso_vec2 center;
    float reach;
    float least_scale, most_scale;
    float lowest_ground;
    float room; /* that it needs around it, at a scale of 1 */
} scattering;

static void scatter(layout *self, const scattering *rule, uint32_t *seed)
{
    const gso_vec2 vista[] = {{-14, 39}, {-12, 22}, {-4, 9}}; /* the first view is kept open */
    const int goal = self->count + rule->count;
    for (int attempt = 0; attempt < 40 * rule->count && self->count < goal; attempt++) {
        const gso_vec2 place = gso_vec2_add(rule->center, random_place(seed, rule->reach));
        const float scale = random_between(seed, rule->least_scale, rule->most_scale);
        const float height = ground_height(place);
        const float open_ground = rule->room > 2.0f ? 9.0f : (rule->room > 0.8f ? 5.0f : 0.0f);
        if (height > rule->lowest_ground && (rule->lowest_ground > 0.0f || height < 0.7f) &&
            ground_normal(place).y > 0.8f && distance_to_line(place, vista, 3) > open_ground &&
            has_room(self, place, rule->room * scale)) {
            add(self, rule->kind, at_height(place, height), random_between(seed, 0.0f, FULL_TURN),
                scale);
        }
    }
}

void layout_create(layout *self)
{
    static const scattering rules[] = {
        {PROP_BROADLEAF, 20, {27, 15}, 17, 0.9f, 1.35f, 1.0f, 3.4f},
        {PROP_BROADLEAF, 22, {0, 0}, 46, 0.8f, 1.25f, 1.1f, 3.6f},
        {PROP_PINE, 16, {26, -22}, 22, 0.8f, 1.4f, 1.0f, 2.1f},
        {PROP_PINE, 6, {-14, -27}, 10, 0.7f, 1.1f, 1.2f, 3.0f},
        {PROP_BOULDER, 40, {0, 0}, 56, 0.5f, 2.0f, -0.9f, 0.9f},
        {PROP_BOULDER, 16, {0, 0}, 48, 0.4f, 1.2f, 1.0f, 1.6f},
        {PROP_BUSH, 60, {0, 0}, 48, 0.7f, 1.3f, 1.0f, 1.2f},
        {PROP_LUPINS, 14, {-13, 29}, 5.5f, 0.7f, 1.0f, 1.2f, 0.7f},
        {PROP_LUPINS, 70, {0, 5}, 36, 0.8f, 1.2f, 1.2f, 0.6f},
        {PROP_TOADSTOOLS, 36, {20, 8}, 24, 0.8f, 1.7f, 1.2f, 0.2f},
    };
    uint32_t seed = 7;
    self->count = 0;
    add_buildings(self);
    add_landmarks(self, &seed);
    for (int index = 0; index < GSO_COUNT(rules); index++) {
        scatter(self, &rules[index], &seed);
    }
}

static bool is_in_the_way(const prop *self)
{
    const bool stands_on_the_crag =
        self->kind == PROP_PINE && cave_shelter(on_map(self->position)) > 0.0f;
    return prop_radius(self) > 0.0f && !stands_on_the_crag;
}

gso_vec2 layout_push_out(const layout *self, gso_vec2 place, float radius)
{
    for (const prop *next = self->props; next < self->props + self->count; next++) {
        const gso_vec2 offset = {place.x - next->position.x, place.y - next->position.z};
        const float least = prop_radius(next) + radius;
        if (offset.x * offset.x + offset.y * offset.y < least * least && is_in_the_way(next)) {
            place = step_along(on_map(next->position), atan2f(offset.x, offset.y), least);
        }
    }
    return place;
}

float layout_clearance(const layout *self, gso_vec3 position)
{
    const float above_floor = position.y - fmaxf(floor_height(on_map(position)), 0.0f);
    float clearance = fminf(above_floor, crag_distance(position));
    for (const prop *next = self->props; next < self->props + self->count; next++) {
        const float x = position.x - next->position.x;
        const float z = position.z - next->position.z;
        const float radius = sizes[next->kind].view_radius * next->scale;
        if (radius > 0.0f && x * x + z * z < (radius + clearance) * (radius + clearance)) {
            const float y = position.y - next->position.y;
            const float past_ends = fmaxf(sizes[next->kind].view_bottom * next->scale - y,
                                          y - sizes[next->kind].view_top * next->scale);
            clearance = fminf(clearance, fmaxf(sqrtf(x * x + z * z) - radius, past_ends));
        }
    }
    return clearance;
}
