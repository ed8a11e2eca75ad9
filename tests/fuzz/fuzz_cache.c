/* An entry of the program cache, changed by the input: bytes to flip, and a length. Only the entry
 * that was written may reach the driver. */
#include "fuzz.h"

#include "base/file.h"
#include "core/shader/build.h"

#include <glob.h>

static struct {
    gso_context *ctx;
    gso_build build;
    glob_t entries;
    gso_bytes original;
} cache;

static void write_the_entry(void)
{
    const gso_program_desc program = {.fragment.code = "out vec4 c; void main() { c = vec4(1); }"};
    const gso_headless_desc headless = {.context.program_cache_folder = "program-cache"};
    gso_error error;
    cache.ctx = gso_headless_create(&headless, NULL);
    require(gso_program_create(cache.ctx, &program).id != 0);
    require(gso_build_preprocess(cache.ctx, &program, &cache.build, &error) == GSO_OK);
    require(glob("program-cache/*.program", 0, NULL, &cache.entries) == 0);
    gso_file_read(NULL, NULL, cache.entries.gl_pathv[0], SIZE_MAX / 2, &cache.original, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!cache.ctx) {
        write_the_entry();
    }
    size_t length = cache.original.size;
    unsigned char *entry = memcpy(malloc(length), cache.original.data, length);
    for (; size >= 3; data += 3, size -= 3) {
        entry[(size_t)(data[0] << 8 | data[1]) % length] ^= data[2];
    }
    length = size == 2 ? (size_t)(data[0] << 8 | data[1]) % length : length;
    require(gso_file_write(NULL, cache.entries.gl_pathv[0], entry, length, NULL) == GSO_OK);
    const bool intact =
        length == cache.original.size && memcmp(entry, cache.original.data, length) == 0;
    require(gso_program_cache_load(cache.ctx, &cache.build, "") == intact);
    gso_build_unlink(cache.ctx, &cache.build);
    free(entry);
    return 0;
}
