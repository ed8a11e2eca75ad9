#include "image/basis/basis.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/basis/basislz.h"

#include <assert.h>

enum {
    UASTC_BLOCK_SIZE = 16
};

static bool stores_alpha(const gso_ktx2_file *file)
{
    return file->channel_count % 2 == 0;
}

static size_t unpacked_level_size(const gso_ktx2_file *file, int level)
{
    if (level >= file->stored_level_count) {
        return gso_ktx2_level_size(&file->shape, GSO_FORMAT_RGBA8, level);
    }
    const size_t blocks =
        gso_ktx2_level_size(&file->shape, GSO_FORMAT_ASTC_4X4, level) / UASTC_BLOCK_SIZE;
    return blocks * (file->content == GSO_KTX2_UASTC
                         ? UASTC_BLOCK_SIZE
                         : sizeof(gso_etc1s_block) * (stores_alpha(file) ? 2 : 1));
}

static size_t codebooks_size(const gso_ktx2_file *file)
{
    return file->content == GSO_KTX2_ETC1S ? gso_basislz_codebooks_size(file) : 0;
}

static uint64_t kept_size(const gso_ktx2_file *file, int level_count)
{
    uint64_t size = codebooks_size(file);
    for (int level = 0; level < level_count; level++) {
        size += unpacked_level_size(file, level);
    }
    return size;
}

gso_basis gso_basis_describe(const gso_ktx2_file *file, int level_count)
{
    gso_basis basis = {
        .shape = file->shape,
        .content = file->content,
        .stores_alpha = stores_alpha(file),
        .swizzle = file->swizzle,
        .stored_level_count = gso_min_int(file->stored_level_count, level_count),
    };
    basis.shape.level_count = level_count;
    return basis;
}

uint64_t gso_basis_unpacked_size(const gso_ktx2_file *file, int level_count)
{
    /* Generating starts from one layer of the last stored level. */
    const gso_texture_region last = gso_ktx2_level(&file->shape, file->stored_level_count - 1);
    const size_t generating = level_count > file->stored_level_count
                                  ? gso_format_size(GSO_FORMAT_RGBA8, last.width, last.height, 1)
                                  : 0;
    const size_t decoding = file->content == GSO_KTX2_ETC1S ? gso_basislz_working_size() : 0;
    return kept_size(file, level_count) + gso_max_size(generating, decoding);
}

static gso_result fill(const gso_ktx2_file *file, const gso_basis_desc *desc, gso_basis *basis,
                       gso_error *error)
{
    if (file->content == GSO_KTX2_ETC1S) {
        GSO_TRY(gso_basislz_decode(file, desc->allocator, basis, error));
    }
    for (int level = 0; file->content == GSO_KTX2_UASTC && level < basis->stored_level_count;
         level++) {
        GSO_TRY(gso_ktx2_read_level(file, level, basis->levels[level],
                                    unpacked_level_size(file, level), error));
    }
    return desc->level_count == basis->stored_level_count || gso_basis_generate_levels(basis, desc)
               ? GSO_OK
               : gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for its mipmaps");
}

gso_result gso_basis_unpack(const gso_ktx2_file *file, const gso_basis_desc *desc, gso_basis *basis,
                            gso_error *error)
{
    assert(file->content != GSO_KTX2_GPU_FORMAT && desc->level_count > 0);
    const uint64_t size = kept_size(file, desc->level_count);
    *basis = gso_basis_describe(file, desc->level_count);
    basis->memory = size == (size_t)size ? gso_allocate(desc->allocator, (size_t)size, 1) : NULL;
    if (!basis->memory) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for its %llu bytes",
                             (unsigned long long)size);
    }
    unsigned char *next = (unsigned char *)basis->memory + codebooks_size(file);
    for (int level = 0; level < desc->level_count; level++) {
        basis->levels[level] = next;
        next += unpacked_level_size(file, level);
    }
    const gso_result result = fill(file, desc, basis, error);
    if (result != GSO_OK) {
        gso_deallocate(desc->allocator, basis->memory);
        *basis = (gso_basis){0};
    }
    return result;
}
