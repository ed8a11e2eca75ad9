#include "art/buildings.h"

#include "art/parts.h"
#include "rules/layout.h"

const gso_vec3 chimney_top = {1.15f, 4.75f, -0.5f};
const gso_vec3 windmill_hub = {0.0f, 6.7f, 2.2f};

/* These two are set in a round wall of this radius. */
static void add_door(builder *mesh, float wall, uint32_t color)
{
    const part parts[] = {
        {BALL, {0, 0.55f, wall - 0.12f}, {0.78f, 1.2f, 0.24f}, BARK},
        {BALL, {0, 0.55f, wall - 0.03f}, {0.6f, 1.03f, 0.2f}, color},
        {BALL, {0.3f, 0.7f, wall + 0.15f}, {0.055f, 0.055f, 0.055f}, GOLD},
        {BALL, {0, 1.15f, wall + 0.11f}, {0.13f, 0.13f, 0.05f}, LAMPLIGHT, .glow = 1.3f},
        {BOX, {0, -0.1f, wall + 0.3f}, {1.3f, 0.44f, 0.8f}, STONE},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
}

static void add_window(builder *mesh, float wall, float heading, float height)
{
    static const ring frame[] = {
        {-0.15f, 0.42f}, {0.05f, 0.42f}, {0.1f, 0.37f}, {0.05f, 0.31f}, {0, 0.31f}};
    const part parts[] = {
        {TURNED, {0, 0, wall}, .color = BARK, .turn = {0, 0.5f * GSO_PI, 0}, RINGS(frame)},
        {BALL, {0, 0, wall}, {0.34f, 0.34f, 0.05f}, LAMPLIGHT, .glow = 1.3f},
        {BOX, {0, 0, wall + 0.05f}, {0.66f, 0.05f, 0.05f}, BARK},
        {BOX, {0, 0, wall + 0.05f}, {0.05f, 0.66f, 0.05f}, BARK},
    };
    builder_place(mesh, (gso_vec3){0, height, 0}, heading);
    add_parts(mesh, parts, GSO_COUNT(parts));
    builder_place(mesh, (gso_vec3){0}, 0.0f);
}

/* Rows of round shingles over a bell-shaped cone. */
static void add_roof(builder *mesh, float eaves, float radius, float height)
{
    const ring cone[] = {{0.05f, 0, BARK},
                         {0, 0.97f * radius},
                         {0.3f * height, 0.6f * radius},
                         {0.65f * height, 0.25f * radius},
                         {height, 0.03f}};
    const ring finial[] = {
        {-0.45f, 0.3f}, {-0.1f, 0.1f}, {0.1f, 0.05f, GOLD}, {0.22f, 0.13f, GOLD}, {0.36f, 0}};
    add_part(mesh, &(part){TURNED, {0, eaves, 0}, .color = 0xD0D0D0, RINGS(cone), .dyed = true});
    add_part(mesh,
             &(part){CURVED, {0, eaves + height, 0}, .color = WHITE, RINGS(finial), .dyed = true});
    uint32_t seed = 1;
    for (int row = 0; row < 7 && mesh->tolerance < 0.1f; row++) {
        const float share = 0.025f + 0.118f * (float)row;
        const float reach = radius * powf(1.0f - share, 1.32f) * 0.97f;
        const int count = (int)(FULL_TURN * reach / 0.5f) + 2;
        for (int shingle = 0; shingle < count; shingle++) {
            const float heading = FULL_TURN * ((float)shingle + 0.5f * (float)row) / (float)count;
            const uint32_t shade = 0x010101U * (uint32_t)random_between(&seed, 222.0f, 255.0f);
            const float pitch = atan2f(height, 1.32f * radius * powf(1.0f - share, 0.32f)) - 0.14f;
            add_part(mesh, &(part){BALL,
                                   at_height(step_along((gso_vec2){0}, heading, reach),
                                             eaves + 0.04f + share * height),
                                   {0.31f, 0.06f, 0.42f},
                                   shade,
                                   .turn = {heading, pitch, 0},
                                   .dyed = true});
        }
    }
}

void add_cottage(builder *mesh, int variant)
{
    static const ring wall[] = {{-0.8f, 2.05f, STONE}, {0.32f, 2.05f, STONE}, {0.42f, 1.95f},
                                {2.05f, 1.9f, BARK},   {2.05f, 1.97f, BARK},  {2.4f, 1.97f}};
    static const ring chimney[] = {{-1.9f, 0.34f},         {-0.25f, 0.24f, STONE},
                                   {-0.25f, 0.32f, STONE}, {0, 0.32f, STONE},
                                   {0, 0.2f, INK},         {-0.1f, 0}};
    static const ring barrel[] = {
        {0, 0.27f},     {0.15f, 0.33f, COCOA}, {0.21f, 0.34f}, {0.5f, 0.34f, COCOA},
        {0.56f, 0.33f}, {0.7f, 0.27f},         {0.68f, 0}};
    const part parts[] = {
        {TURNED, .color = PLASTER, RINGS(wall)},
        {TURNED, chimney_top, .color = PLASTER, RINGS(chimney)},
        {TURNED, {-1.35f, -0.05f, 1.85f}, .color = TIMBER, RINGS(barrel)},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
    add_roof(mesh, 2.25f, 2.55f, 2.9f);
    add_door(mesh, 1.95f, variant ? CORAL : TEAL);
    for (int index = 1; index < 6; index++) {
        const float heading = FULL_TURN * (float)index / 6.0f;
        add_window(mesh, 1.92f, heading, 1.3f);
    }
    for (int index = 0; index < 6; index++) {
        const gso_vec2 place =
            step_along((gso_vec2){0}, FULL_TURN * ((float)index + 0.5f) / 6.0f, 1.91f);
        add_rod(mesh, at_height(place, 0.3f), at_height(place, 2.2f), 0.09f, BARK);
    }
}

void add_windmill(builder *mesh, int variant)
{
    static const ring tower[] = {{-1.2f, 2.3f, STONE}, {0.6f, 2.2f, STONE}, {0.7f, 2.1f},
                                 {5.6f, 1.42f, BARK},  {5.6f, 1.52f, BARK}, {6.1f, 1.52f}};
    (void)variant;
    add_part(mesh, &(part){TURNED, .color = PLASTER, RINGS(tower)});
    add_roof(mesh, 6.0f, 1.85f, 2.7f);
    add_door(mesh, 2.15f, CORAL);
    add_window(mesh, 1.76f, 0.0f, 3.4f);
    add_window(mesh, 1.66f, 2.0f, 4.2f);
    add_window(mesh, 1.66f, -2.0f, 4.2f);
    add_rod(mesh, (gso_vec3){0, windmill_hub.y, 0}, windmill_hub, 0.16f, BARK);
}

void add_sails(builder *mesh, int variant)
{
    static const part sail[] = {
        {BOX, {0, 2.1f, 0.05f}, {0.13f, 4.2f, 0.13f}, BARK},
        {BOX, {0.52f, 2.6f, 0}, {0.95f, 3.0f, 0.04f}, CREAM},
        {BOX, {0.5f, 1.15f, 0.04f}, {1.1f, 0.07f, 0.07f}, BARK},
        {BOX, {0.5f, 2.1f, 0.04f}, {1.1f, 0.07f, 0.07f}, BARK},
        {BOX, {0.5f, 3.1f, 0.04f}, {1.1f, 0.07f, 0.07f}, BARK},
        {BOX, {0.5f, 4.05f, 0.04f}, {1.1f, 0.07f, 0.07f}, BARK},
    };
    (void)variant;
    add_part(mesh, &(part){BALL, .size = {0.3f, 0.3f, 0.3f}, .color = CORAL});
    for (int arm = 0; arm < 4; arm++) {
        mesh->frame.rotation = gso_quat_from_euler(0.0f, 0.0f, 0.25f * FULL_TURN * (float)arm);
        add_parts(mesh, sail, GSO_COUNT(sail));
    }
}

void add_beacon(builder *mesh, int variant)
{
    static const ring tower[] = {
        {-1.0f, 2.25f, STONE}, {0.7f, 2.15f, STONE}, {0.8f, 2.0f},  {2.6f, 1.8f, CORAL},
        {4.2f, 1.63f},         {5.8f, 1.48f, CORAL}, {7.3f, 1.36f}, {8.2f, 1.3f, STONE},
        {8.75f, 2.0f, STONE},  {9.0f, 2.0f, STONE},  {9.0f, 0}};
    static const ring bowl[] = {{9.0f, 0.7f},
                                {9.35f, 0.35f},
                                {9.6f, 0.8f},
                                {BEACON_HEIGHT, 1.15f, GOLD},
                                {BEACON_HEIGHT + 0.1f, 1.12f, INK},
                                {BEACON_HEIGHT - 0.15f, 0}};
    static const ring rail[] = {
        {9.66f, 1.82f}, {9.66f, 1.94f}, {9.76f, 1.94f}, {9.76f, 1.82f}, {9.66f, 1.82f}};
    const part parts[] = {
        {TURNED, .color = PLASTER, RINGS(tower)},
        {CURVED, .color = COCOA, RINGS(bowl)},
        {TURNED, .color = BARK, RINGS(rail)},
    };
    (void)variant;
    add_parts(mesh, parts, GSO_COUNT(parts));
    add_door(mesh, 2.1f, TEAL);
    for (int index = 0; index < 4; index++) {
        add_window(mesh, 1.73f - 0.3f * (float)(index % 2), 1.6f * (float)index - 0.5f,
                   3.4f + 3.15f * (float)(index % 2));
    }
    for (int post = 0; post < 14; post++) {
        const gso_vec2 place = step_along((gso_vec2){0}, FULL_TURN * (float)post / 14.0f, 1.88f);
        add_rod(mesh, at_height(place, 9.0f), at_height(place, 9.7f), 0.045f, BARK);
    }
}
