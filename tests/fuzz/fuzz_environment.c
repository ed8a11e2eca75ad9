/* A saved environment. The input is its start, and the rest is as the smallest file has it. */
#include "fuzz.h"

enum {
    SMALLEST_SIZE = 60 + 6 * (2 + 1 + 6 * (16 * 16 + 8 * 8))
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    static gso_file file;
    ctx = ctx ? ctx
              : gso_headless_create(
                    &(gso_headless_desc){.context.files = {open_any, .user = &file}}, NULL);
    if (size < 8 || memcmp(data, "GSOENVIR", 8) != 0) {
        return 0; /* anything else is an image */
    }
    file.size = size % 4 ? size : SMALLEST_SIZE;
    unsigned char *bytes = calloc(file.size, 1);
    file.data = memcpy(bytes, data, size < file.size ? size : file.size);
    gso_environment_destroy(ctx,
                            gso_environment_create(ctx, &(gso_environment_desc){.path = "input"}));
    free(bytes);
    return 0;
}
