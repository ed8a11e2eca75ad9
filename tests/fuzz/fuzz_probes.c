/* A file of bounce light. The input is its start, and the rest is as a file of one row has it. */
#include "fuzz.h"

#include "base/file.h"

enum {
    ONE_ROW_SIZE = 52 + 176 * (9 * 8 + 11 * 11 * 2)
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    static unsigned char file[ONE_ROW_SIZE];
    ctx = ctx ? ctx : gso_headless_create(&(gso_headless_desc){0}, NULL);
    memset(file, 0, sizeof file);
    memcpy(file, data, size < sizeof file ? size : sizeof file);
    require(gso_file_write(NULL, "input.probes", file, size % 4 ? size % sizeof file : sizeof file,
                           NULL) == GSO_OK);
    const gso_bounce_light light = gso_bounce_light_load(ctx, "input.probes");
    gso_bounce_light_info info;
    if (light.id) {
        require(gso_bounce_light_get_info(ctx, light, &info) == GSO_OK && info.spacing > 0);
        require(info.probe_counts[0] * info.probe_counts[1] * info.probe_counts[2] <= 176);
    }
    gso_bounce_light_destroy(ctx, light);
    return 0;
}
