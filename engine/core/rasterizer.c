/* The names of the rasterisers. */
#include "core/context.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[] = {
    [GSO_RASTERIZER_DEFAULT] = "default",
    [GSO_RASTERIZER_HARDWARE] = "hardware",
    [GSO_RASTERIZER_COMPUTE] = "compute",
};

const char *gso_rasterizer_name(gso_rasterizer rasterizer)
{
    return (unsigned)rasterizer < (unsigned)GSO_COUNT(names) ? names[rasterizer] : "unknown";
}

gso_result gso_rasterizer_resolve(gso_rasterizer *rasterizer, gso_error *error)
{
    if ((unsigned)*rasterizer >= (unsigned)GSO_COUNT(names)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "context: the rasterizer is not a gso_rasterizer");
    }
    const char *wanted = getenv("GESSO_RASTER");
    if (*rasterizer != GSO_RASTERIZER_DEFAULT || !wanted || wanted[0] == '\0') {
        return GSO_OK;
    }
    for (int index = 0; index < GSO_COUNT(names); index++) {
        if (strcmp(wanted, names[index]) == 0) {
            *rasterizer = (gso_rasterizer)index;
            return GSO_OK;
        }
    }
    return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                         "GESSO_RASTER: \"%s\" is not a rasterizer: choose hardware or compute",
                         wanted);
}
