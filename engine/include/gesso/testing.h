/* Render tests: comparing what was drawn with a golden PNG, from any test framework.
 *
 *     const gso_headless_desc desc = {.device = gso_test_device()};
 *     gso_context *ctx = gso_headless_create(&desc, &error);
 *     ... draw into `target` ...
 *     if (gso_golden_check_target(ctx, target, &(gso_golden_desc){.name = "title"}) != GSO_OK) {
 *         fail_msg("%s", gso_last_error(ctx)->message);
 *     }
 *
 * GESSO_UPDATE_GOLDENS=1 makes each check that would fail write its golden instead. Threads and
 * processes may run checks side by side, into one report. docs/testing.md is the guide. */
#ifndef GESSO_TESTING_H
#define GESSO_TESTING_H

#include <gesso/texture_image.h>

GSO_BEGIN_DECLARATIONS

/* The device for a test's headless context: GESSO_DEVICE if that is set, and otherwise "software",
 * which draws the same on a laptop as in CI. */
GSO_API const char *gso_test_device(void);

/* All zeroes is exact. A pixel differs unless one of the first three fields lets it pass. */
typedef struct gso_tolerance {
    float channel; /* how far each straight sRGB channel, alpha included, may be off, out of 255 */
    /* How different a pixel may look, over black and over white, as a distance in Oklab: black to
     * white is 1, and 0.02 is about the least that is noticed. */
    float perceptual;
    /* Passes a pixel if, in each image, it is a mix of the colours that the other has within one
     * pixel of that place: an edge that was smoothed differently, or has moved by up to a pixel.
     * Where a third of the 9x9 pixels around it differ by over 16, those must also resemble the
     * other's under one such move, so that one fine pattern does not pass for another. */
    bool antialiasing;
    float share; /* of the pixels, from 0 to 1, that may differ */
    uint64_t reserved[3];
    /* Above 0, a further limit, which scattered differences keep to and a changed object does not.
     * In squares of 4, 8, 16 and 32 pixels, the mean of each premultiplied channel may be off by
     * this over the square's side. */
    float patch;
    bool premultiplied; /* `channel` counts colour only as far as its alpha shows it */
    bool reserved_flags[3];
} gso_tolerance;

/* Tolerances that hold between drivers, and still catch a missing object or a wrong colour.
 * docs/testing.md has the measurements. */
GSO_API gso_tolerance gso_tolerance_2d(void); /* for the canvas, text and SVG */
GSO_API gso_tolerance gso_tolerance_3d(void); /* for scenes */

typedef struct gso_compare_desc {
    const gso_image *actual;
    const gso_image *expected;
    gso_tolerance tolerance;
    /* Optional: receives a picture to free with gso_image_free(). It is a faded `expected`, red
     * where pixels differ, and yellow where they pass only by the tolerance. */
    gso_image *diff;
    uint64_t reserved[8];
} gso_compare_desc;

typedef struct gso_difference {
    uint64_t pixels;       /* those of either image */
    uint64_t differing;    /* pixels that only one image has are among these */
    uint64_t tolerated;    /* not equal, but within the tolerance */
    float largest_channel; /* these two are over all the pixels that both have */
    float largest_perceptual;
    gso_rect bounds; /* of the differing pixels */
    uint64_t reserved[3];
    float largest_patch; /* as `patch` measures it; 0 if the tolerance has none */
    uint32_t reserved_word;
} gso_difference;

/* GSO_OK if the images match, and GSO_ERROR_CHECK_FAILED with a summary if they do not, or have
 * different sizes. They are compared at the lesser of their two precisions. Colour is ignored where
 * alpha is 0. `difference` may be NULL. */
GSO_API gso_result gso_image_compare(const gso_compare_desc *desc, gso_difference *difference,
                                     gso_error *error);

typedef struct gso_golden_desc {
    const char *name;   /* the golden is `folder`/`name`.png; the name may have folders in it */
    const char *folder; /* Default: GESSO_GOLDEN_DIR, or "goldens" */
    gso_tolerance tolerance;
    const char *report_folder; /* Default: GESSO_REPORT_DIR, or "gesso-report" */
    /* What drew the picture, which a golden records. Default: the context's renderer and version */
    const char *renderer;
    /* Tells apart, in the report, checks against one golden. Default: the context's profile */
    const char *variant;
    uint64_t reserved[8];
} gso_golden_desc;

/* Compare a picture, as 8-bit straight sRGB, with its golden. A mismatch or a missing golden gives
 * GSO_ERROR_CHECK_FAILED and an entry in the report, which a later match takes out. The first two
 * read what gso_texture_to_image() and gso_target_to_image() do. */
GSO_API gso_result gso_golden_check_texture(gso_context *ctx, gso_texture texture,
                                            const gso_golden_desc *desc);
GSO_API gso_result gso_golden_check_target(gso_context *ctx, gso_target target,
                                           const gso_golden_desc *desc);
GSO_API gso_result gso_golden_check_image(const gso_image *image, const gso_golden_desc *desc,
                                          gso_error *error);

/* An entry in a report: index.html in its folder, with the images beside it. */
typedef struct gso_report_desc {
    const char *folder; /* created if missing. Default: as for a golden */
    const char *name;   /* any text. It replaces an entry of the same name */
    const char *message;
    const gso_image *actual; /* each of these three is optional */
    const gso_image *expected;
    const gso_image *diff;
    uint64_t reserved[8];
} gso_report_desc;

GSO_API gso_result gso_report_add(const gso_report_desc *desc, gso_error *error);

/* Removes the entry with the desc's folder and name, if there is one. */
GSO_API gso_result gso_report_remove(const gso_report_desc *desc, gso_error *error);

GSO_END_DECLARATIONS

#endif
