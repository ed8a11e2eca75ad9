/* The chunks that a PNG file is made of. */
#ifndef GESSO_IMAGE_PNG_CHUNKS_H
#define GESSO_IMAGE_PNG_CHUNKS_H

#include "base/text.h"
#include "image/bytes.h"

enum {
    GSO_PNG_SIGNATURE_SIZE = 8
};

typedef struct gso_png_chunk {
    gso_span tagged; /* the type and the body, which is what the checksum covers */
    gso_span body;
} gso_png_chunk;

/* Takes the next chunk off `rest`. False if the file ends inside it. */
bool gso_png_next_chunk(gso_span *rest, gso_png_chunk *next);

void gso_png_append_chunk(gso_text *output, const char *type, const void *body, size_t size);

/* Appends the text that a file has under a keyword, if any. The file may be anything. */
void gso_png_read_text(gso_span file, const char *keyword, gso_text *text);

/* Appends a copy of a valid file, with a text added. */
void gso_png_add_text(gso_span file, const char *keyword, const char *text, gso_text *output);

#endif
