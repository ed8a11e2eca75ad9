#include "art/furniture.h"

#include "art/parts.h"
#include "rules/island.h"

static const ring paper_lantern[] = {
    {-0.2f, 0, COCOA}, {-0.2f, 0.07f, COCOA}, {-0.17f, 0.1f},        {-0.08f, 0.17f},
    {0.08f, 0.17f},    {0.17f, 0.1f, COCOA},  {0.21f, 0.07f, COCOA}, {0.22f, 0}};

void add_bonfire(builder *mesh, int variant)
{
    uint32_t seed = (uint32_t)variant;
    for (int index = 0; index < 13; index++) {
        const float heading = FULL_TURN * (float)index / 13.0f;
        const float size = random_between(&seed, 0.24f, 0.32f);
        add_part(mesh, &(part){BALL,
                               at_height(step_along((gso_vec2){0}, heading, 1.1f), 0.06f),
                               {size, 0.7f * size, 0.8f * size},
                               STONE,
                               .turn = {heading}});
    }
    for (int index = 0; index < 7; index++) {
        const float heading = FULL_TURN * (float)index / 7.0f;
        add_rod(mesh, at_height(step_along((gso_vec2){0}, heading, 0.75f), 0.0f),
                at_height(step_along((gso_vec2){0}, heading + 1.2f, 0.14f), 0.95f), 0.085f, COCOA);
    }
    add_part(mesh, &(part){BALL, .size = {0.65f, 0.16f, 0.65f}, .color = 0xFF5A14, .glow = 2.5f});
}

void add_torch(builder *mesh, int variant)
{
    static const ring pole[] = {{-0.3f, 0.055f},
                                {TORCH_HEIGHT - 0.25f, 0.04f, COCOA},
                                {TORCH_HEIGHT - 0.02f, 0.12f, COCOA},
                                {TORCH_HEIGHT, 0}};
    (void)variant;
    add_part(mesh, &(part){TURNED, .color = BARK, RINGS(pole)});
    add_part(mesh,
             &(part){BALL, {0, TORCH_HEIGHT, 0}, {0.09f, 0.05f, 0.09f}, 0xFF7A24, .glow = 4.0f});
}

/* A pointed prism, with flat faces that glow unevenly. */
static void add_gem(builder *mesh, float radius, float height, uint32_t color, float glow)
{
    enum {
        SIDES = 6
    };
    const gso_vec2 profile[] = {{0.0f, -0.5f * height},
                                {0.8f * radius, -0.2f * height},
                                {radius, 0.22f * height},
                                {0.0f, 0.5f * height}};
    for (int face = 0; face < 3 * SIDES; face++) {
        const gso_vec2 *ends = &profile[face / SIDES];
        const float heading = FULL_TURN * (float)face / SIDES;
        const gso_vec3 normal = at_height(step_along((gso_vec2){0}, heading, ends[1].y - ends[0].y),
                                          ends[0].x - ends[1].x);
        const int first = mesh->vertex_count;
        for (int corner = 0; corner < 4; corner++) {
            const gso_vec2 end = ends[corner / 2];
            const float around =
                heading + (corner == 1 || corner == 2 ? 0.5f : -0.5f) * FULL_TURN / SIDES;
            const float share = (0.65f + end.y / height) * (0.7f + 0.3f * sinf(2.1f * (float)face));
            builder_add_vertex(mesh,
                               &(vertex){at_height(step_along((gso_vec2){0}, around, end.x), end.y),
                                         normal,
                                         linear(color),
                                         {glow * share}});
        }
        builder_add_quad(mesh, first, first + 1, first + 2, first + 3);
    }
}

void add_crystals(builder *mesh, int variant)
{
    uint32_t seed = (uint32_t)variant;
    for (int index = 0; index < 7; index++) {
        const float height = index == 0 ? 1.5f : random_between(&seed, 0.6f, 1.1f);
        const gso_quat lean = gso_quat_from_euler(
            1.05f * (float)index, index == 0 ? 0.1f : random_between(&seed, 0.45f, 0.9f), 0.0f);
        mesh->frame = (gso_transform){
            gso_quat_rotate(lean, (gso_vec3){0, 0.3f * height, 0}), lean, {1, 1, 1}};
        add_gem(mesh, 0.12f * height, height, CRYSTAL, 0.95f);
    }
}

void add_ember(builder *mesh, int variant)
{
    (void)variant;
    add_gem(mesh, 0.2f, 0.58f, 0xFFA818, 2.0f);
}

void add_sky_lantern(builder *mesh, int variant)
{
    static const ring paper[] = {
        {-0.3f, 0}, {-0.32f, 0.15f}, {0, 0.24f}, {0.25f, 0.25f}, {0.36f, 0}};
    (void)variant;
    add_part(mesh, &(part){CURVED, .color = 0xFF9A30, RINGS(paper), .glow = 1.5f});
}

void add_boat(builder *mesh, int variant)
{
    static const ring hull[] = {
        {-0.3f, 0},           {-0.2f, 0.6f},          {0.1f, 0.92f},         {0.38f, 1.0f, CREAM},
        {0.48f, 1.0f, CREAM}, {0.48f, 0.88f, TIMBER}, {0.2f, 0.75f, TIMBER}, {0.16f, 0}};
    static const ring sail[] = {{0, 0},
                                {0.03f, 0.85f},
                                {1.0f, 0.66f, CORAL, .z = 0.2f},
                                {1.4f, 0.52f, .z = 0.34f},
                                {2.6f, 0, .z = 0.85f}};
    const part parts[] = {
        {TURNED, .size = {0.8f, 1, 1.9f}, .color = WHITE, RINGS(hull), .dyed = true},
        {BOX, {0, 0.36f, -0.7f}, {1.3f, 0.06f, 0.35f}, BARK},
        {TURNED, {0, 0.95f, -0.4f}, {0.07f, 1, 1}, CREAM, RINGS(sail)},
    };
    (void)variant;
    add_parts(mesh, parts, GSO_COUNT(parts));
    add_rod(mesh, (gso_vec3){0, 0.1f, 0.5f}, (gso_vec3){0, 3.8f, 0.5f}, 0.05f, BARK);
}

void add_gull(builder *mesh, int variant)
{
    static const part parts[] = {
        {BALL, {0, 0, 0}, {0.09f, 0.12f, 0.3f}, WHITE},
        {BALL,
         {0.27f, 0.16f, 0.03f},
         {0.3f, 0.025f, 0.13f},
         WHITE,
         .turn = {0, 0, 0.55f},
         .mirrored = true},
        {BALL,
         {0.7f, 0.31f, -0.04f},
         {0.27f, 0.02f, 0.08f},
         0xD8D4DC,
         .turn = {0.35f, 0, 0.05f},
         .mirrored = true},
    };
    (void)variant;
    add_parts(mesh, parts, GSO_COUNT(parts));
}

void add_jetty(builder *mesh, int variant)
{
    static const uint32_t woods[] = {TIMBER, 0xA9794F, 0xC09266};
    const float length = jetty_ends[0].x - jetty_ends[1].x;
    const int planks = (int)(length / 0.36f);
    uint32_t seed = (uint32_t)variant;
    builder_place(mesh, at_height(jetty_ends[1], JETTY_HEIGHT), 0.0f);
    for (int plank = 0; plank <= planks; plank++) {
        const gso_vec2 slip = random_place(&seed, 0.06f);
        add_part(mesh, &(part){BOX,
                               {length * (float)plank / (float)planks, -0.045f, slip.x},
                               {0.33f, 0.09f, 2.0f * JETTY_HALF_WIDTH + 0.3f},
                               woods[(plank * plank + plank / 2) % 3],
                               .turn = {0.25f * slip.y}});
    }
    for (int post = 0; post < 10; post++) {
        const int pair = post / 2;
        const gso_vec2 place = {0.1f + 2.7f * (float)pair,
                                (post % 2 ? 1.0f : -1.0f) * (JETTY_HALF_WIDTH + 0.2f)};
        add_rod(mesh, at_height(place, -4.0f), at_height(place, pair % 2 ? 0.45f : 1.3f), 0.11f,
                BARK);
        if (pair % 2 == 0) {
            add_part(mesh, &(part){CURVED, at_height(place, 1.53f), .color = LAMPLIGHT,
                                   RINGS(paper_lantern), .glow = 1.25f});
        }
    }
}

static gso_vec3 along_string(gso_vec3 from, gso_vec3 to, float share)
{
    return raised(gso_vec3_lerp(from, to, share), -2.6f * share * (1.0f - share));
}

static void add_pennant(builder *mesh, gso_vec3 left, gso_vec3 right, uint32_t color)
{
    vertex corner = {left, {-0.5f, 1, 0}, linear(color)};
    const int first_index = mesh->index_count;
    const int first = builder_add_vertex(mesh, &corner);
    corner.position = right;
    builder_add_vertex(mesh, &corner);
    corner.position = raised(gso_vec3_lerp(left, right, 0.5f), -0.45f);
    corner.uv1.x = 0.14f;
    builder_add_triangle(mesh, first, first + 1, builder_add_vertex(mesh, &corner));
    builder_add_backs(mesh, first_index);
}

static void add_string(builder *mesh, gso_vec3 from, gso_vec3 to)
{
    static const uint32_t colors[] = {CORAL, GOLD, TEAL, CREAM};
    const int count = (int)(gso_vec3_distance(from, to) / 0.45f);
    for (int index = 0; index < count; index++) {
        const gso_vec3 left = along_string(from, to, (float)index / (float)count);
        const gso_vec3 right = along_string(from, to, (float)(index + 1) / (float)count);
        add_rod(mesh, left, right, 0.012f, COCOA);
        if (index % 5 == 2) {
            add_part(mesh, &(part){CURVED, raised(gso_vec3_lerp(left, right, 0.5f), -0.22f),
                                   .color = index % 2 ? LAMPLIGHT : 0xFF7038, RINGS(paper_lantern),
                                   .glow = 1.25f});
        } else {
            add_pennant(mesh, left, gso_vec3_lerp(left, right, 0.85f),
                        colors[index % GSO_COUNT(colors)]);
        }
    }
}

void add_bunting(builder *mesh, int variant)
{
    static const float headings[] = {0.2f, 1.4f, 2.05f, 2.7f, 3.35f, 4.2f, 4.85f, 5.75f};
    const float height = 3.9f;
    (void)variant;
    for (int index = 0; index < GSO_COUNT(headings); index++) {
        const gso_vec3 foot =
            on_ground(step_along(plaza_place, headings[index], PLAZA_RADIUS + 0.5f));
        const gso_vec3 next = on_ground(step_along(
            plaza_place, headings[(index + 1) % GSO_COUNT(headings)], PLAZA_RADIUS + 0.5f));
        add_rod(mesh, raised(foot, -0.2f), raised(foot, height + 0.1f), 0.065f, BARK);
        add_part(mesh, &(part){BALL, raised(foot, height + 0.18f), {0.11f, 0.11f, 0.11f}, GOLD});
        add_string(mesh, raised(foot, height), raised(next, height));
    }
}
