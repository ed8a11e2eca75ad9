/* The names of the profiles. */
#include "base/error.h"

#include <gesso/context.h>

#include <stdlib.h>
#include <string.h>

static const char *const names[] = {
    [GSO_PROFILE_DEFAULT] = "default", [GSO_PROFILE_GL] = "gl",         [GSO_PROFILE_GL33] = "gl33",
    [GSO_PROFILE_GLES] = "gles",       [GSO_PROFILE_GLES30] = "gles30",
};

const char *gso_profile_name(gso_profile profile)
{
    return (unsigned)profile < (unsigned)GSO_COUNT(names) ? names[profile] : "unknown";
}

gso_result gso_profile_parse(const char *name, gso_profile *profile, gso_error *error)
{
    if (!profile) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "the place for the profile is NULL");
    }
    const char *wanted = name && name[0] != '\0' ? name : names[GSO_PROFILE_DEFAULT];
    for (int index = 0; index < GSO_COUNT(names); index++) {
        if (strcmp(wanted, names[index]) == 0) {
            *profile = (gso_profile)index;
            return GSO_OK;
        }
    }
    return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                         "\"%s\" is not a profile: choose gl, gl33, gles or gles30", wanted);
}

gso_result gso_profile_resolve(gso_profile *profile, gso_error *error)
{
    if (!profile || (unsigned)*profile > GSO_PROFILE_GLES30) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "the profile is not a gso_profile");
    }
    gso_error cause;
    if (*profile == GSO_PROFILE_DEFAULT &&
        gso_profile_parse(getenv("GESSO_PROFILE"), profile, &cause) != GSO_OK) {
        return gso_error_set(error, cause.code, "GESSO_PROFILE: %s", cause.message);
    }
    return GSO_OK;
}
