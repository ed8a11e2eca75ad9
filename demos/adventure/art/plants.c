#include "art/plants.h"

#include "art/parts.h"

typedef struct bough {
    gso_vec3 center;
    float radius;
} bough;

static gso_color grey(float value)
{
    return (gso_color){value, value, value, 1.0f};
}

/*  `look` has all but its shape. */
static void add_leaf(builder *mesh, vertex look, gso_vec3 length, gso_vec3 width)
{
    const gso_vec3 center = look.position;
    const gso_vec2 corners[] = {{-1, 0}, {-0.55f, 0.9f}, {0.3f, 0.9f},
                                {1, 0},  {0.3f, -0.9f},  {-0.55f, -0.9f}};
    const int first = mesh->vertex_count;
    const int first_index = mesh->index_count;
    for (int corner = 0; corner < GSO_COUNT(corners); corner++) {
        look.position = gso_vec3_add_scaled(gso_vec3_add_scaled(center, length, corners[corner].x),
                                            width, corners[corner].y);
        look.uv1.x = corner == 0 ? 0.0f : fminf(0.35f * gso_vec3_length(length), 0.05f);
        builder_add_vertex(mesh, &look);
    }
    builder_add_quad(mesh, first, first + 1, first + 2, first + 3);
    builder_add_quad(mesh, first, first + 3, first + 4, first + 5);
    builder_add_backs(mesh, first_index);
}

void add_loose_leaf(builder *mesh, int variant)
{
    (void)variant;
    add_leaf(mesh, (vertex){.normal = {0, 1, 0}, .color = grey(1.0f), .uv = {0.3f}},
             (gso_vec3){0.07f, 0, 0}, (gso_vec3){0, 0, 0.04f});
}

/* Leaves take the normal of the crown and not their own, so that it is shaded as one soft shape. */
static void add_bough(builder *mesh, bough shape, gso_vec3 heart, float leaf_size, uint32_t seed)
{
    const bool has_leaves = leaf_size < 0.55f * shape.radius;
    const float core = (has_leaves ? 0.8f : 1.05f) * shape.radius;
    const float tolerance = mesh->tolerance;
    mesh->tolerance = (has_leaves ? 0.09f : 0.06f) * shape.radius;
    add_part(mesh, &(part){BALL,
                           shape.center,
                           {core, 0.85f * core, core},
                           has_leaves ? 0xB0B0B0 : 0xE0E0E0,
                           .dyed = true});
    mesh->tolerance = tolerance;

    const int count = (int)(6.5f * shape.radius * shape.radius / (leaf_size * leaf_size));
    for (int leaf = 0; has_leaves && leaf < count; leaf++) {
        const gso_vec3 out = random_direction(&seed);
        const float reach = (shape.radius - 0.5f * leaf_size) * random_between(&seed, 0.88f, 1.12f);
        const gso_vec3 position =
            gso_vec3_add_scaled(shape.center, (gso_vec3){out.x, 0.85f * out.y, out.z}, reach);
        const gso_vec3 from_heart = gso_vec3_normalize(gso_vec3_subtract(position, heart));
        const gso_vec3 facing = gso_vec3_add_scaled(out, random_direction(&seed), 0.8f);
        const gso_vec3 across = gso_vec3_normalize(gso_vec3_cross(facing, random_direction(&seed)));
        const gso_vec3 along = gso_vec3_normalize(gso_vec3_cross(facing, across));
        const float shade = (0.7f + 0.27f * out.y) * random_between(&seed, 0.8f, 1.15f);
        if (gso_vec3_dot(out, gso_vec3_normalize(gso_vec3_subtract(shape.center, heart))) > -0.6f) {
            add_leaf(mesh,
                     (vertex){position,
                              gso_vec3_add_scaled(gso_vec3_add(out, from_heart), facing, 0.4f),
                              grey(shade),
                              {0, 1}},
                     gso_vec3_scale(along, leaf_size), gso_vec3_scale(across, 0.7f * leaf_size));
        }
    }
}

void add_broadleaf(builder *mesh, int variant)
{
    static const ring trunk[] = {{-0.4f, 0.55f},
                                 {0.1f, 0.36f},
                                 {0.7f, 0.25f, .x = 0.04f},
                                 {1.8f, 0.21f, .x = 0.18f},
                                 {3.0f, 0.18f, .x = 0.05f},
                                 {4.6f, 0.08f}};
    const gso_vec3 heart = {0, 4.2f, 0};
    const float leaf_size = 1.6f * sqrtf(mesh->tolerance);
    uint32_t seed = 11 + (uint32_t)variant;
    add_part(mesh, &(part){CURVED, .color = BARK, RINGS(trunk)});
    add_bough(mesh, (bough){{0, 5.3f, 0}, 1.55f}, heart, leaf_size, seed);
    for (int index = 0; index < 6; index++) {
        const gso_vec2 place =
            step_along((gso_vec2){0}, 1.05f * (float)index, random_between(&seed, 1.3f, 1.8f));
        const gso_vec3 center = at_height(place, random_between(&seed, 3.6f, 4.7f));
        add_rod(mesh, (gso_vec3){0.12f, 1.9f + 0.15f * (float)index, 0}, center, 0.075f, BARK);
        const float radius = random_between(&seed, 0.95f, 1.3f);
        add_bough(mesh, (bough){center, radius}, heart, leaf_size, seed);
    }
}

void add_bush(builder *mesh, int variant)
{
    static const bough boughs[] = {
        {{0, 0.4f, 0}, 0.62f}, {{0.55f, 0.25f, 0.15f}, 0.45f}, {{-0.35f, 0.22f, 0.4f}, 0.42f}};
    for (int index = 0; index < GSO_COUNT(boughs); index++) {
        add_bough(mesh, boughs[index], (gso_vec3){0}, 1.15f * sqrtf(mesh->tolerance),
                  (uint32_t)(variant + index));
    }
}

/* A drooping cone with a scalloped hem. */
static void add_pine_tier(builder *mesh, float height, float radius, int points)
{
    const int first_index = mesh->index_count;
    const int apex = builder_add_vertex(
        mesh, &(vertex){{0, height + 0.75f + 0.6f * radius, 0}, {0, 1, 0}, grey(0.45f), {0, 1}});
    const int sides = 2 * points;
    for (int side = 0; side < sides; side++) {
        const float heading = FULL_TURN * (float)side / (float)sides + 3.0f * height;
        const bool is_tip = side % 2 == 0;
        const float reach = radius * (is_tip ? 1.0f + 0.1f * sinf(7.0f * heading) : 0.8f);
        const gso_vec3 normal = at_height(step_along((gso_vec2){0}, heading, 1.0f), 0.7f);
        builder_add_vertex(mesh,
                           &(vertex){at_height(step_along((gso_vec2){0}, heading, 0.5f * radius),
                                               height + 0.25f + 0.3f * radius),
                                     normal,
                                     grey(0.65f),
                                     {0, 1}});
        builder_add_vertex(mesh, &(vertex){at_height(step_along((gso_vec2){0}, heading, reach),
                                                     height - (is_tip ? 0.12f : 0.0f)),
                                           normal,
                                           grey(is_tip ? 1.0f : 0.8f),
                                           {0, 1},
                                           {0.04f}});
        const int here = apex + 1 + 2 * side;
        const int next = apex + 1 + 2 * ((side + 1) % sides);
        builder_add_triangle(mesh, apex, here, next);
        builder_add_quad(mesh, here, here + 1, next + 1, next);
    }
    builder_add_backs(mesh, first_index);
}

void add_pine(builder *mesh, int variant)
{
    static const ring trunk[] = {{-0.5f, 0.3f}, {0.5f, 0.18f}, {3.0f, 0.12f}};
    const int tiers = 7 + variant;
    add_part(mesh, &(part){TURNED, .color = BARK, RINGS(trunk)});
    for (int tier = 0; tier < tiers; tier++) {
        const float share = (float)tier / (float)(tiers - 1);
        add_pine_tier(mesh, mix(1.1f, 5.6f, share), mix(1.75f, 0.42f, share),
                      (int)clamp(1.3f / sqrtf(mesh->tolerance), 5.0f, 13.0f));
    }
}

/* Whorls of florets up a stem, or from afar a spindle. */
static void add_flower_spike(builder *mesh, float height)
{
    const ring spindle[] = {{0.0f, 0.012f, 0x4E7F3C},
                            {0.55f * height, 0.008f},
                            {0.62f * height, 0.04f},
                            {height, 0.004f}};
    add_part(mesh, &(part){TURNED, .color = 0xD8D8D8, RINGS(spindle), .dyed = true});
    for (int floret = 0; mesh->tolerance < 0.01f && floret < 44; floret++) {
        const float share = (float)floret / 44.0f;
        const gso_vec3 out = at_height(step_along((gso_vec2){0}, 2.4f * (float)floret, 1.0f), 0.4f);
        const float size = mix(0.032f, 0.014f, share);
        const gso_vec3 position =
            raised(gso_vec3_scale(out, 1.7f * size), height * mix(0.57f, 1.0f, share));
        add_leaf(mesh, (vertex){position, out, grey(mix(0.85f, 1.5f, share)), {0, 1}},
                 gso_vec3_scale((gso_vec3){0.6f * out.x, -0.8f, 0.6f * out.z}, size),
                 gso_vec3_scale((gso_vec3){out.z, 0, -out.x}, 0.8f * size));
    }
}

void add_lupins(builder *mesh, int variant)
{
    uint32_t seed = (uint32_t)variant;
    for (int stem = 0; stem < 6; stem++) {
        const float heading = 2.4f * (float)stem;
        mesh->frame.position =
            at_height(step_along((gso_vec2){0}, heading, 0.07f * (float)stem), -0.1f);
        mesh->frame.rotation = gso_quat_from_euler(heading, 0.04f * (float)stem, 0.0f);
        add_flower_spike(mesh, random_between(&seed, 0.75f, 1.15f));
    }
}

void add_toadstools(builder *mesh, int variant)
{
    static const ring toadstool[] = {{-0.2f, 0.09f, CREAM}, {0.3f, 0.06f, CREAM}, {0.29f, 0.22f},
                                     {0.38f, 0.19f},        {0.45f, 0.1f},        {0.47f, 0}};
    (void)variant;
    for (int index = 0; index < 3; index++) {
        const float size = 1.0f - 0.27f * (float)index;
        mesh->frame = (gso_transform){
            at_height(step_along((gso_vec2){0}, 2.0f * (float)index, index ? 0.3f : 0.0f), 0.0f),
            gso_quat_from_euler(2.0f * (float)index, 0.2f, 0.0f),
            {size, size, size}};
        add_part(mesh, &(part){TURNED, .color = CORAL, RINGS(toadstool)});
        for (int spot = 0; spot < 5; spot++) {
            const float heading = 1.26f * (float)spot;
            add_part(mesh, &(part){BALL,
                                   at_height(step_along((gso_vec2){0}, heading, 0.145f), 0.415f),
                                   {0.03f, 0.008f, 0.03f},
                                   CREAM,
                                   .turn = {heading, 0.66f}});
        }
    }
}
