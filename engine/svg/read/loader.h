/* What all the stages of loading share: memory, limits, warnings and the first failure. After a
 * failure they find nothing more to do, so few calls need a check. */
#ifndef GESSO_SVG_READ_LOADER_H
#define GESSO_SVG_READ_LOADER_H

#include "svg/drawing.h"

typedef struct gso_svg_loader {
    gso_context *ctx;
    const gso_svg_desc *desc;
    gso_svg_limits limits; /* with their defaults */
    gso_svg_drawing *drawing;
    gso_arena scratch; /* lasts until loading ends */
    gso_error error;
    uint64_t steps;
    uint64_t image_pixels;
    int line; /* of the element in hand, for messages; 0 before the first */
} gso_svg_loader;

static inline bool gso_svg_ok(const gso_svg_loader *loader)
{
    return loader->error.code == GSO_OK;
}

/* Keeps the first failure. Returns false. */
bool gso_svg_fail(gso_svg_loader *loader, gso_result code, const char *format, ...)
    GSO_PRINTF(3, 4);

/* Unless `succeeded`, these fail with the context's last error, or for want of memory. */
bool gso_svg_check(gso_svg_loader *loader, bool succeeded);
bool gso_svg_check_memory(gso_svg_loader *loader, bool succeeded);

/* Each different warning is given once. */
void gso_svg_warn(gso_svg_loader *loader, const char *format, ...) GSO_PRINTF(2, 3);

/* Counts work that reuse can multiply: about a step for each byte that is read or stored. Returns
 * whether to go on. */
bool gso_svg_spend(gso_svg_loader *loader, uint64_t steps);

#define GSO_SVG_STEPS_PER_ELEMENT 256

/* Zeroed memory that lasts until loading ends, or as long as the drawing. NULL on failure. */
void *gso_svg_scratch(gso_svg_loader *loader, size_t count, size_t element_size);
void *gso_svg_keep(gso_svg_loader *loader, const void *data, size_t size); /* a copy, if given */

/* A terminated copy, in scratch memory. */
char *gso_svg_copy_text(gso_svg_loader *loader, const char *start, size_t length);

/* Makes room in a growing array from the context's allocator. */
#define GSO_SVG_RESERVE(loader, items, capacity, needed)                                           \
    gso_svg_check_memory(                                                                          \
        loader, GSO_RESERVE(gso_context_allocator((loader)->ctx), items, capacity, needed))

/* An empty path that the drawing owns, or the null handle. */
gso_path gso_svg_new_path(gso_svg_loader *loader, gso_fill_rule rule);

/* Counts the work of measuring or copying a path. Returns whether to go on. */
bool gso_svg_spend_on_path(gso_svg_loader *loader, gso_path path);

/* Counts them against the limit. Returns whether to go on. */
bool gso_svg_spend_pixels(gso_svg_loader *loader, int width, int height);

/* A premultiplied texture that the drawing owns, or the null handle. */
gso_texture gso_svg_new_texture(gso_svg_loader *loader, const gso_image *image);

#endif
