/* Textures from KTX2 files, with mipmaps, layers and faces: compressed blocks, plain pixels, or
 * Basis Universal (ETC1S and UASTC LDR), which becomes a block format that the device has.
 * Zstandard needs libzstd. zlib is refused by name, and so is a format that the driver lacks.
 * docs/textures.md has more. */
#ifndef GESSO_KTX2_H
#define GESSO_KTX2_H

#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

/* What Basis Universal is turned into. One that the device lacks, or that cannot hold the texture,
 * counts as the default. The texture's info tells which format it got. */
typedef enum gso_basis_target {
    GSO_BASIS_DEFAULT = 0, /* the best that the device keeps compressed, or else RGBA8 */
    GSO_BASIS_RGBA8 = 1,   /* the same on every device, in four to eight times the memory */
    GSO_BASIS_BC7 = 2,
    GSO_BASIS_ASTC = 3, /* from UASTC only */
    GSO_BASIS_ETC2 = 4,
    GSO_BASIS_BC1_BC3 = 5 /* BC1 takes half the memory of BC7; with alpha it is BC3 */
} gso_basis_target;

typedef struct gso_ktx2_desc {
    const char *path; /* read through the context's hooks; with `data` it only names the file */
    const void *data;
    size_t size;
    size_t max_file_size;        /* Default: 2 GiB less a byte */
    gso_color_space color_space; /* in place of the file's: data for a normal map */
    bool keep_copy;              /* as in gso_texture_desc */
    const char *label;           /* Default: the path */
    bool internal;
    uint64_t reserved[6];
    /* Of the CPU and GPU memory that a file with Basis or Zstandard takes. Default: 4 GiB */
    uint64_t max_decoded_size;
    gso_basis_target basis_target;
    bool reserved_flags[4];
} gso_ktx2_desc;

/* A file that asks for its mipmaps to be generated gets them, where its format allows. */
GSO_API gso_texture gso_texture_load_ktx2(gso_context *ctx, const gso_ktx2_desc *desc);

GSO_END_DECLARATIONS

#endif
