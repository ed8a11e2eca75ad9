/* Textures from KTX2 files: compressed blocks or plain pixels, with mipmaps, layers and faces.
 * A supercompressed file (Basis Universal, Zstandard, zlib) is refused by name, and so is a format
 * that the driver lacks. */
#ifndef GESSO_KTX2_H
#define GESSO_KTX2_H

#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_ktx2_desc {
    const char *path; /* read through the context's hooks; with `data` it only names the file */
    const void *data;
    size_t size;
    size_t max_file_size;        /* Default: 2 GiB less a byte */
    gso_color_space color_space; /* in place of the file's: data for a normal map */
    bool keep_copy;              /* as in gso_texture_desc */
    const char *label;           /* Default: the path */
    bool internal;
    uint64_t reserved[8];
} gso_ktx2_desc;

/* A file that asks for its mipmaps to be generated gets them, where its format allows. */
GSO_API gso_texture gso_texture_load_ktx2(gso_context *ctx, const gso_ktx2_desc *desc);

GSO_END_DECLARATIONS

#endif
