#include "art/critters.h"

#include "art/parts.h"
#include "art/skeleton.h"

typedef struct coat {
    uint32_t fur;
    uint32_t paws;
    uint32_t nose;
    uint32_t scarf;
} coat;

static void add_body(builder *mesh, coat colors)
{
    static const ring tunic[] = {
        {0.31f, 0, GOLD},         {0.27f, 0.185f, GOLD},     {0.31f, 0.195f},        {0.42f, 0.17f},
        {0.56f, 0.14f, 0, CHEST}, {0.65f, 0.105f, 0, CHEST}, {0.7f, 0.04f, 0, CHEST}};
    static const ring scarf[] = {{0.625f, 0.09f}, {0.645f, 0.14f}, {0.69f, 0.145f}, {0.73f, 0.09f}};
    static const ring sleeve[] = {{0.445f, 0, CREAM, LEFT_FOREARM, 0.24f},
                                  {0.44f, 0.055f, CREAM, LEFT_FOREARM, 0.24f},
                                  {0.465f, 0.056f, 0, LEFT_FOREARM, 0.228f},
                                  {0.55f, 0.055f, .x = 0.18f},
                                  {0.62f, 0.05f, .x = 0.125f},
                                  {0.655f, 0, .x = 0.08f}};
    const ring leg[] = {{0.04f, 0.042f, colors.paws, LEFT_FOOT},
                        {0.1f, 0.04f, colors.paws, LEFT_SHIN},
                        {0.18f, 0.046f, 0, LEFT_SHIN, .z = 0.012f},
                        {0.26f, 0.058f, .z = 0.01f},
                        {0.38f, 0.068f}};
    const part parts[] = {
        {CURVED, .color = WHITE, .joint = HIPS, RINGS(tunic), .dyed = true},
        {CURVED, .color = colors.scarf, .joint = CHEST, RINGS(scarf)},
        {BALL,
         {0.06f, 0.57f, 0.135f},
         {0.04f, 0.09f, 0.018f},
         colors.scarf,
         CHEST,
         {0.4f, -0.25f, 0.2f}},
        {CURVED, .color = WHITE, .joint = LEFT_ARM, RINGS(sleeve), .dyed = true, .mirrored = true},
        {BALL,
         {0.255f, 0.415f, 0},
         {0.046f, 0.052f, 0.046f},
         colors.paws,
         LEFT_FOREARM,
         .mirrored = true},
        {CURVED,
         {0.08f, 0, 0},
         .color = colors.fur,
         .joint = LEFT_THIGH,
         RINGS(leg),
         .mirrored = true},
        {BALL,
         {0.08f, 0.04f, 0.03f},
         {0.055f, 0.045f, 0.088f},
         colors.paws,
         LEFT_FOOT,
         .mirrored = true},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
}

static void add_head(builder *mesh, coat colors, float snout)
{
    const part parts[] = {
        {BALL, {0, 0.86f, 0}, {0.215f, 0.18f, 0.19f}, colors.fur, HEAD},
        {BALL, {0, 0.79f, 0.035f}, {0.2f, 0.105f, 0.16f}, CREAM, HEAD},
        {BALL, {0, 0.805f, 0.15f}, {0.075f, 0.055f, snout}, CREAM, HEAD},
        {BALL, {0, 0.828f, 0.14f + snout}, {0.027f, 0.02f, 0.02f}, colors.nose, HEAD},
        {BALL,
         {0.088f, 0.885f, 0.163f},
         {0.025f, 0.036f, 0.016f},
         INK,
         EYES,
         {0.42f, -0.15f},
         .mirrored = true},
        {BALL,
         {0.088f, 0.9f, 0.174f},
         {0.009f, 0.01f, 0.006f},
         WHITE,
         EYES,
         .glow = 0.6f,
         .mirrored = true},
        {BALL,
         {0.142f, 0.825f, 0.132f},
         {0.032f, 0.02f, 0.012f},
         ROSE,
         HEAD,
         {0.72f},
         .mirrored = true},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
}

/* An ear is 1 tall and 1 wide before `size`. */
static void add_ears(builder *mesh, const ring *rings, int count, part ear, uint32_t inner_color)
{
    ear.shape = CURVED;
    ear.rings = rings;
    ear.ring_count = count;
    ear.joint = LEFT_EAR;
    ear.mirrored = true;
    add_part(mesh, &ear);
    ear.at.z += 0.3f * ear.size.z;
    ear.size = gso_vec3_multiply(ear.size, (gso_vec3){0.62f, 0.8f, 0.55f});
    ear.color = inner_color;
    add_part(mesh, &ear);
}

static const ring round_ear[] = {{0, 0.2f}, {0.3f, 0.46f}, {0.65f, 0.5f}, {0.92f, 0.3f}, {1, 0}};

static void add_lantern(builder *mesh)
{
    static const ring pole[] = {{0.42f, 0.012f, .x = 0.02f, .z = -0.23f},
                                {0.82f, 0.012f, .x = -0.15f, .z = -0.25f},
                                {1.15f, 0.011f, .x = -0.32f, .z = -0.31f},
                                {1.245f, 0.016f, .x = -0.41f, .z = -0.37f},
                                {1.265f, 0, .x = -0.5f, .z = -0.43f}};
    static const ring lamp[] = {
        {-0.27f, 0, COCOA},      {-0.27f, 0.04f, COCOA},  {-0.25f, 0.045f},
        {-0.21f, 0.075f},        {-0.14f, 0.075f},        {-0.1f, 0.05f, COCOA},
        {-0.075f, 0.03f, COCOA}, {-0.06f, 0.006f, COCOA}, {0.01f, 0.005f}};
    const part parts[] = {
        {BALL, {0, 0.53f, -0.16f}, {0.115f, 0.115f, 0.08f}, TIMBER, CHEST},
        {BALL, {0, 0.58f, -0.175f}, {0.112f, 0.07f, 0.075f}, BARK, CHEST},
        {BALL, {0, 0.54f, -0.242f}, {0.018f, 0.018f, 0.01f}, GOLD, CHEST},
        {CURVED, .color = BARK, .joint = CHEST, RINGS(pole)},
        {CURVED, joint_position(LANTERN), .color = LAMPLIGHT, .joint = LANTERN, RINGS(lamp),
         .glow = 1.4f},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
}

static void add_fox(builder *mesh)
{
    static const ring ear[] = {
        {0, 0.5f}, {0.3f, 0.47f}, {0.62f, 0.3f, COCOA}, {0.88f, 0.12f, COCOA}, {1, 0}};
    static const ring tuft[] = {{0, 0.06f}, {0.06f, 0.045f}, {0.125f, 0}};
    static const ring tail[] = {{0, 0.03f},
                                {0.12f, 0.075f, .z = -0.01f},
                                {0.27f, 0.12f, 0, TAIL_TIP},
                                {0.42f, 0.11f, CREAM, TAIL_TIP, .z = 0.03f},
                                {0.53f, 0.06f, CREAM, TAIL_TIP, .z = 0.07f},
                                {0.6f, 0, 0, TAIL_TIP, .z = 0.12f}};
    const part parts[] = {
        {CURVED,
         {0.15f, 0.8f, 0.02f},
         .color = CREAM,
         .joint = HEAD,
         .turn = {0, 0, -1.75f},
         RINGS(tuft),
         .mirrored = true},
        {CURVED, joint_position(TAIL), .color = FOX, .joint = TAIL, .turn = {0, -1.45f, 0},
         RINGS(tail)},
    };
    add_parts(mesh, parts, GSO_COUNT(parts));
    add_ears(mesh, ear, GSO_COUNT(ear),
             (part){.at = {0.105f, 0.96f, 0}, {0.18f, 0.27f, 0.09f}, FOX, .turn = {0, 0, -0.33f}},
             CREAM);
    add_lantern(mesh);
}

static void add_villager(builder *mesh, species kind, uint32_t fur)
{
    static const ring pointed_ear[] = {{0, 0.5f}, {0.45f, 0.4f}, {0.85f, 0.15f}, {1, 0}};
    static const ring long_tail[] = {{0, 0.025f},
                                     {0.15f, 0.028f},
                                     {0.28f, 0.032f, 0, TAIL_TIP, .z = 0.06f},
                                     {0.36f, 0.035f, 0, TAIL_TIP, .z = 0.18f},
                                     {0.38f, 0, 0, TAIL_TIP, .z = 0.24f}};
    const part ears[] = {
        [SPECIES_RABBIT] = {.at = {0.075f, 0.98f, 0},
                            {0.115f, 0.37f, 0.06f},
                            fur,
                            .turn = {0, 0, -0.16f}},
        [SPECIES_BEAR] = {.at = {0.125f, 0.96f, 0},
                          {0.135f, 0.135f, 0.075f},
                          fur,
                          .turn = {0, 0, -0.6f}},
        [SPECIES_CAT] = {.at = {0.11f, 0.96f, 0},
                         {0.16f, 0.18f, 0.08f},
                         fur,
                         .turn = {0, 0, -0.42f}},
        [SPECIES_MOUSE] = {.at = {0.12f, 0.94f, 0},
                           {0.22f, 0.235f, 0.06f},
                           fur,
                           .turn = {0, 0, -0.75f}},
    };
    if (kind == SPECIES_CAT) {
        add_ears(mesh, pointed_ear, GSO_COUNT(pointed_ear), ears[kind], ROSE);
    } else {
        add_ears(mesh, round_ear, GSO_COUNT(round_ear), ears[kind], ROSE);
    }
    if (kind == SPECIES_CAT || kind == SPECIES_MOUSE) {
        add_part(mesh, &(part){CURVED, joint_position(TAIL), .color = fur, .joint = TAIL,
                               .turn = {0, -1.5f, 0}, RINGS(long_tail)});
    } else {
        add_part(mesh, &(part){BALL, {0, 0.36f, -0.21f}, {0.06f, 0.06f, 0.06f}, fur, TAIL});
    }
}

void add_critter(builder *mesh, int variant)
{
    static const coat coats[SPECIES_COUNT] = {
        [SPECIES_RABBIT] = {0xF4E7DA, 0xF4E7DA, ROSE, GOLD},
        [SPECIES_BEAR] = {0xA8734C, BARK, INK, CREAM},
        [SPECIES_CAT] = {0x958C98, CREAM, ROSE, CORAL},
        [SPECIES_MOUSE] = {0xD2B28E, ROSE, COCOA, TEAL},
        [SPECIES_FOX] = {FOX, COCOA, INK, CORAL},
    };
    mesh->first_paired_joint = LEFT_EAR;
    add_body(mesh, coats[variant]);
    add_head(mesh, coats[variant],
             variant == SPECIES_FOX || variant == SPECIES_MOUSE ? 0.105f : 0.07f);
    if (variant == SPECIES_FOX) {
        add_fox(mesh);
    } else {
        add_villager(mesh, (species)variant, coats[variant].fur);
    }
}
