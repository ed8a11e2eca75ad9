#include "fuzz.h"

#include "kit/cube.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gso_cube cube = {0};
    gso_error error;
    if (gso_cube_parse((const char *)data, size, NULL, &cube, &error) == GSO_OK) {
        const size_t count =
            gso_cube_entry_count(&cube, GSO_CUBE_1D) + gso_cube_entry_count(&cube, GSO_CUBE_3D);
        for (size_t index = 0; index < count; index++) {
            require(isfinite(cube.entries[index].z));
        }
    }
    free(cube.entries);
    return 0;
}
