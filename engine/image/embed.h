/* Putting a profile and credits into the files that the encoders write. */
#ifndef GESSO_IMAGE_EMBED_H
#define GESSO_IMAGE_EMBED_H

#include "image/credits.h"
#include "image/gamut.h"

#define GSO_JPEG_XMP_NAME "http://ns.adobe.com/xap/1.0/\0"

/* Any of these may be empty. */
typedef struct gso_embedding {
    gso_gamut gamut;
    gso_credits credits;
    gso_text exif; /* these two hold the credits */
    gso_text xmp;
} gso_embedding;

/* Checks the desc's metadata. Free the result even after a failure. */
gso_result gso_embedding_prepare(const gso_image_save_desc *desc, gso_embedding *embedding,
                                 gso_error *error);
void gso_embedding_free(gso_embedding *embedding);

/* Replaces a PNG, JPEG or WebP file of `image` with one that has the metadata. Others stay. */
void gso_embed(const gso_embedding *embedding, gso_image_codec codec, const gso_image *image,
               gso_text *file);

#endif
