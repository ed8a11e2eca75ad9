/* Compiled programs on disk. An entry is a header and the driver's bytes, in a file named by the
 * hash of the driver's identity and the source. Entries are disposable. */
#include "base/file.h"
#include "base/hash.h"
#include "core/context.h"
#include "core/shader/build.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    MAX_ENTRY_SIZE = 64 << 20
};

typedef struct entry_header {
    char magic[8];
    uint64_t second_key; /* another hash of what the name is a hash of */
    uint64_t format;
    uint64_t checksum; /* of the format and the bytes */
} entry_header;

static_assert(sizeof(entry_header) == 32, "it is stored as bytes, so it may have no padding");

static const char magic[8] = "GSOPRG1";

static uint64_t hash_identity(const gso_context *ctx, const gso_build *build, uint64_t seed)
{
    const gso_capabilities *capabilities = ctx->capabilities;
    const char *const parts[] = {
        capabilities->vendor,
        capabilities->renderer,
        capabilities->version,
        gso_text_string(&build->stages[GSO_STAGE_VERTEX].code),
        gso_text_string(&build->stages[GSO_STAGE_FRAGMENT].code),
        gso_text_string(&build->stages[GSO_STAGE_COMPUTE].code),
    };
    for (int index = 0; index < GSO_COUNT(parts); index++) {
        seed = gso_hash(parts[index], strlen(parts[index]) + 1, seed);
    }
    return seed;
}

/* False where there is no cache. The path is to be freed either way. */
static bool find_entry(const gso_context *ctx, const gso_build *build, gso_text *path)
{
    if (ctx->program_cache_folder[0] == '\0' || !ctx->capabilities->program_binaries) {
        return false;
    }
    gso_text_format(path, "%s/%016" PRIx64 ".program", ctx->program_cache_folder,
                    hash_identity(ctx, build, 1));
    return !path->failed;
}

static bool load_entry(gso_context *ctx, gso_build *build, gso_bytes entry, const char *label)
{
    entry_header header;
    if (entry.size <= sizeof header) {
        return false;
    }
    memcpy(&header, entry.data, sizeof header);
    const unsigned char *binary = entry.data + sizeof header;
    const size_t size = entry.size - sizeof header;
    return memcmp(header.magic, magic, sizeof magic) == 0 &&
           header.second_key == hash_identity(ctx, build, 2) &&
           header.checksum == gso_hash(binary, size, header.format) &&
           gso_gl_program_load(ctx->gl, &build->gl, binary, size, (uint32_t)header.format, label);
}

bool gso_program_cache_load(gso_context *ctx, gso_build *build, const char *label)
{
    gso_text path = {.allocator = &ctx->allocator};
    gso_bytes entry = {0};
    const bool loaded =
        find_entry(ctx, build, &path) &&
        gso_file_read(NULL, &ctx->allocator, path.data, MAX_ENTRY_SIZE, &entry, NULL) == GSO_OK &&
        load_entry(ctx, build, entry, label);
    gso_deallocate(&ctx->allocator, entry.data);
    gso_text_free(&path);
    return loaded;
}

static void write_entry(gso_context *ctx, const gso_build *build, const char *path, gso_text *entry)
{
    entry_header header = {.second_key = hash_identity(ctx, build, 2)};
    uint32_t format = 0;
    gso_text_append_span(entry, &header, sizeof header);
    if (!gso_gl_program_save(ctx->gl, &build->gl, entry, &format)) {
        return;
    }
    memcpy(header.magic, magic, sizeof magic);
    header.format = format;
    header.checksum = gso_hash(entry->data + sizeof header, entry->length - sizeof header, format);
    memcpy(entry->data, &header, sizeof header);

    gso_error error;
    if (gso_folder_create(&ctx->allocator, ctx->program_cache_folder, &error) != GSO_OK ||
        gso_file_write(&ctx->allocator, path, entry->data, entry->length, &error) != GSO_OK) {
        gso_context_log(ctx, GSO_LOG_WARNING, "a program was not cached: %s", error.message);
    }
}

void gso_program_cache_store(gso_context *ctx, const gso_build *build)
{
    gso_text path = {.allocator = &ctx->allocator};
    gso_text entry = {.allocator = &ctx->allocator};
    if (find_entry(ctx, build, &path)) {
        write_entry(ctx, build, path.data, &entry);
    }
    gso_text_free(&entry);
    gso_text_free(&path);
}
