/* Basis Universal: textures that are stored once, and turned into whichever block format a GPU has.
 *
 * Unpacking undoes the entropy coding and finds any damage. It needs no device. Transcoding then
 * cannot fail, and takes any rows of blocks in any order. */
#ifndef GESSO_IMAGE_BASIS_BASIS_H
#define GESSO_IMAGE_BASIS_BASIS_H

#include "image/ktx2_file.h"

typedef struct gso_etc1s_endpoint gso_etc1s_endpoint;
typedef struct gso_etc1s_selector gso_etc1s_selector;

typedef struct gso_basis {
    gso_texture_desc shape; /* `level_count` is of the levels below */
    gso_ktx2_content content;
    bool stores_alpha;
    gso_swizzle swizzle;
    int stored_level_count;
    /* Layer after layer: UASTC blocks, or ETC1S's gso_etc1s_block for colour and then for alpha.
     * Those past the stored ones are RGBA8. */
    unsigned char *levels[GSO_KTX2_MAX_LEVELS];
    gso_etc1s_endpoint *endpoints;
    gso_etc1s_selector *selectors;
    void *memory; /* holds all of that, and is the caller's to free */
} gso_basis;

typedef struct gso_basis_desc {
    int level_count;        /* those that the file lacks are generated; a volume must lack none */
    bool srgb;              /* generated levels average light */
    bool hides_transparent; /* and leave out the colour of transparent texels */
    const gso_allocator *allocator;
} gso_basis_desc;

/* A texture with no levels yet, which is enough to choose a format for. */
gso_basis gso_basis_describe(const gso_ktx2_file *file, int level_count);

/* The most memory that unpacking holds at once. It reads only the file's headers. */
uint64_t gso_basis_unpacked_size(const gso_ktx2_file *file, int level_count);

/* On failure there is nothing to free. */
gso_result gso_basis_unpack(const gso_ktx2_file *file, const gso_basis_desc *desc, gso_basis *basis,
                            gso_error *error);

/* Writes whole rows of one layer, packed. `rows` has a level, y, z and height, and starts on a
 * block. The format is RGBA8, BC1_RGB, BC3, BC5, BC7, ETC2_RGB, ETC2_RGBA, EAC_RG11 or ASTC_4X4,
 * never its sRGB twin. It is slower and loses more if the swizzle moves channels, or from ETC1S to
 * ASTC. */
void gso_basis_transcode(const gso_basis *basis, gso_format format, const gso_texture_region *rows,
                         void *output);

/* For gso_basis_unpack(): fills the levels that are not stored. False if memory runs out. */
bool gso_basis_generate_levels(gso_basis *basis, const gso_basis_desc *desc);

#endif
