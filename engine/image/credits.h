/* A picture's creator and copyright notice, in the places where files keep them. Nothing else is
 * taken from those places, or written to them. */
#ifndef GESSO_IMAGE_CREDITS_H
#define GESSO_IMAGE_CREDITS_H

#include "base/text.h"
#include "image/bytes.h"
#include "image/png_chunks.h"

/* In the order of their EXIF tags. */
typedef enum gso_credit {
    GSO_CREDIT_CREATOR,
    GSO_CREDIT_COPYRIGHT,
    GSO_CREDIT_COUNT
} gso_credit;

typedef struct gso_credits {
    gso_text texts[GSO_CREDIT_COUNT]; /* UTF-8 */
} gso_credits;

gso_credits gso_credits_begin(const gso_allocator *allocator);
void gso_credits_free(gso_credits *credits);
bool gso_credits_failed(const gso_credits *credits);
bool gso_credits_are_empty(const gso_credits *credits);

/* Takes the text unless there is one already. It is UTF-8, or else Latin-1. Zero bytes separate its
 * parts, such as several creators, of which blank ones are left out. */
void gso_credits_offer(gso_credits *credits, gso_credit credit, gso_span text);

/* These offer what they find, and pass over damage. `credits` is NULL if none are wanted. */
void gso_credits_read_exif(gso_credits *credits, gso_span exif);
void gso_credits_read_xmp(gso_credits *credits, gso_span xmp);
void gso_credits_read_photoshop(gso_credits *credits, gso_span resources);
void gso_credits_read_png(gso_credits *credits, const gso_png_chunk *chunk);

/* These append to `output`, and mark it as failed if memory runs out. */
void gso_credits_write_exif(const gso_credits *credits, gso_text *output);
void gso_credits_write_xmp(const gso_credits *credits, gso_text *output);
void gso_credits_write_png(const gso_credits *credits, gso_text *output);

#endif
