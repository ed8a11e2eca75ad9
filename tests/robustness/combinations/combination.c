#include "combination.h"

#include <ctype.h>
#include <string.h>

#define FEATURE_ROW(name, percentage) {#name, percentage},
static const struct {
    const char *name;
    uint32_t percentage;
} features[] = {ALL_FEATURES(FEATURE_ROW)};

/* It goes by the name, so that a new feature leaves the others of a seed as they were. */
static uint64_t seed_of(uint64_t seed, feature which)
{
    for (const char *letter = features[which].name; *letter; letter++) {
        seed = seed * 131 + test_random(&(uint64_t){seed + (uint64_t)*letter});
    }
    return seed;
}

int combination_pick(const combination *mix, feature which, int limit)
{
    return (int)(test_random(&(uint64_t){~seed_of(mix->seed, which)}) % (uint32_t)limit);
}

void combination_settle(combination *mix)
{
    static const feature needs[][2] = {
        {WITH_DISPERSION, WITH_GLASS},        {WITH_SOFT_SHADOWS, WITH_SHADOWS},
        {WITH_FADING_SHADOWS, WITH_SHADOWS},  {WITH_KEEP_DEPTH, WITH_TARGET_DEPTH},
        {WITH_DRAW_AFTER, WITH_TARGET_DEPTH}, {WITH_TAA, WITH_HISTORY},
        {WITH_LAYER_MODE, WITH_LAYER},        {WITH_LAYER_BLUR, WITH_LAYER},
        {WITH_LAYER_MASK, WITH_LAYER},        {WITH_EYE_INSIDE, WITH_ORTHOGRAPHIC},
    };
    static const feature gives_way[][2] = {
        {WITH_ACCUMULATION, WITH_TAA},
        {WITH_DISCARD_DEPTH, WITH_DRAW_AFTER},
        {WITH_STRAIGHT_TARGET, WITH_CANVAS},
        {WITH_FLOAT_TARGET, WITH_TARGET_SAMPLES},
    };
    for (int index = 0; index < GSO_COUNT(needs); index++) {
        mix->has[needs[index][0]] &= mix->has[needs[index][1]];
    }
    for (int index = 0; index < GSO_COUNT(gives_way); index++) {
        mix->has[gives_way[index][0]] &= !mix->has[gives_way[index][1]];
    }
    for (int which = WITH_CANVAS; which < FEATURE_COUNT; which++) {
        mix->has[which] &= mix->has[WITH_CANVAS];
    }
}

combination combination_from_seed(uint64_t seed)
{
    combination mix = {seed};
    for (feature which = 0; which < FEATURE_COUNT; which++) {
        const uint32_t roll = test_random(&(uint64_t){seed_of(seed, which)}) % 100;
        mix.has[which] = roll < features[which].percentage;
    }
    combination_settle(&mix);
    return mix;
}

static bool is_part_of_name(char letter)
{
    return isupper((unsigned char)letter) || letter == '_';
}

static bool is_named(const char *names, const char *name)
{
    for (const char *at = strstr(names, name); at; at = strstr(at + 1, name)) {
        if ((at == names || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

combination combination_from_names(uint64_t seed, const char *names)
{
    combination mix = {seed};
    for (feature which = 0; which < FEATURE_COUNT; which++) {
        mix.has[which] = is_named(names, features[which].name);
    }
    combination_settle(&mix);
    return mix;
}

combination combination_with_other_view(const combination *first, uint64_t seed)
{
    combination mix = combination_from_seed(seed);
    memcpy(mix.has, first->has, WITH_ORTHOGRAPHIC * sizeof *mix.has);
    return mix;
}

void combination_print(const combination *mix)
{
    print_message("GESSO_SEEDS=%llu GESSO_FEATURES=", (unsigned long long)mix->seed);
    for (feature which = 0; which < FEATURE_COUNT; which++) {
        if (mix->has[which]) {
            print_message("%s,", features[which].name);
        }
    }
    print_message("\n");
}
