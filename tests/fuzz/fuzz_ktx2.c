#include "fuzz.h"

#include "image/ktx2_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    ctx = ctx ? ctx
              : gso_headless_create(&(gso_headless_desc){.context.memory_budget = 1 << 24}, NULL);
    gso_ktx2_file file;
    gso_error error;
    if (gso_ktx2_parse((gso_span){data, size}, &file, &error) == GSO_OK) {
        for (int level = 0; level < file.stored_level_count; level++) {
            require(file.levels[level].data >= data &&
                    file.levels[level].data + file.levels[level].size <= data + size);
        }
        /* The type's size is not read, so it can choose what Basis becomes. */
        const gso_ktx2_desc desc = {NULL, data, size, .max_decoded_size = 1 << 22,
                                    .basis_target = (gso_basis_target)(data[16] % 6)};
        gso_texture_destroy(ctx, gso_texture_load_ktx2(ctx, &desc));
    }
    return 0;
}
