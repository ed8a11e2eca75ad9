/* Which GL versions to ask a driver for. */
#ifndef GESSO_PLATFORM_VERSIONS_H
#define GESSO_PLATFORM_VERSIONS_H

#include <gesso/context.h>

typedef struct platform_version {
    bool es;
    int major;
    int minor;
} platform_version;

/* The versions that suit a profile, best first, since some drivers give exactly what is asked.
 * Returns how many there are. */
static inline int platform_versions(gso_profile profile, const platform_version **first)
{
    static const platform_version all[] = {
        {false, 4, 6}, {false, 4, 5}, {false, 4, 4}, {false, 4, 3}, {false, 4, 2}, {false, 4, 1},
        {false, 4, 0}, {false, 3, 3}, {true, 3, 2},  {true, 3, 1},  {true, 3, 0},
    };
    static const struct {
        int start;
        int count;
    } spans[] = {
        [GSO_PROFILE_DEFAULT] = {0, 11}, [GSO_PROFILE_GL] = {0, 8},
        [GSO_PROFILE_GL33] = {7, 1},     [GSO_PROFILE_GLES] = {8, 3},
        [GSO_PROFILE_GLES30] = {10, 1},
    };
    *first = &all[spans[profile].start];
    return spans[profile].count;
}

static inline const char *platform_version_wanted(gso_profile profile)
{
    if (profile == GSO_PROFILE_DEFAULT) {
        return "OpenGL 3.3 or OpenGL ES 3.0";
    }
    return profile <= GSO_PROFILE_GL33 ? "OpenGL 3.3" : "OpenGL ES 3.0";
}

#endif
