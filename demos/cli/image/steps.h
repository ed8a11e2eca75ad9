/* The steps of `gesso image`: read from the command line, and applied to each picture. */
#ifndef GESSO_CLI_IMAGE_STEPS_H
#define GESSO_CLI_IMAGE_STEPS_H

#include "svg.h"

#include <gesso/gesso.h>

enum {
    MAX_GROUP_DEPTH = 64
};

typedef enum step_kind {
    STEP_LAYER,
    STEP_GROUP,
    STEP_END_GROUP,
    STEP_MASK,
    STEP_RESIZE,
    STEP_FIT,
    STEP_FILL,
    STEP_THUMBNAIL,
    STEP_CROP,
    STEP_CANVAS,
    STEP_FLIP,
    STEP_ROTATE,
    STEP_WARP,
    STEP_BLUR,
    STEP_SHARPEN,
    STEP_CONVOLVE,
    STEP_SOBEL,
    STEP_DILATE,
    STEP_ERODE,
    STEP_SHADOW,
    STEP_BLOOM,
    STEP_LOW_PASS,
    STEP_HIGH_PASS,
    STEP_DISTANCE,
    STEP_BRIGHTNESS,
    STEP_CONTRAST,
    STEP_SATURATION,
    STEP_HUE,
    STEP_MATRIX,
    STEP_LUT,
    STEP_TONE_MAP,
    STEP_KERNEL,
    STEP_KIND_COUNT
} step_kind;

typedef struct step {
    step_kind kind;
    gso_color_space space;

    /* Its value is in those of these that its kind uses. */
    const char *path;
    float number;
    int choice;
    gso_rect area;
    float *numbers;

    /* From the options that follow it. Its position is in `area`. */
    gso_layer_mode mode;
    gso_layer_operator op;
    gso_optional_float opacity;
    gso_optional_float amount;
    gso_optional_float reach;
    gso_optional_color color;
    gso_affine transform;
    float threshold;
    float bias;
    int order;
    bool never_enlarge;
    bool anti_ringing;
    bool luminance;
    bool invert;
    bool keep_alpha;

    /* What `path` holds, once loaded. */
    gso_image image;
    gso_image_metadata metadata;
    gso_effect effect;
    gso_lut lut;
} step;

typedef struct step_list {
    step *steps;
    int count;
    gso_color_space space; /* of the steps to come */
    int open_groups;
    bool keep_profile; /* of inputs and layers */
} step_list;

/* Returns false if the current argument is neither a step nor an option of one. */
bool steps_read_argument(step_list *list, arguments *line);

/* Loads the files that the steps name. */
gso_result steps_load(step_list *list, gso_context *ctx, const svg_options *svg,
                      uint64_t max_pixels);

/* One input on its way to one output. */
typedef struct step_run {
    int step_count; /* the first so many are applied, and groups that are then open are closed */
    const gso_image_metadata *metadata; /* layers and colours are converted to its profile */
    /* For a thumbnail as the first step, the picture may be a file that was decoded at less than
     * its full size. Otherwise that size is 0x0. */
    int full_width;
    int full_height;
} step_run;

gso_picture steps_apply(const step_list *list, const step_run *run, gso_context *ctx,
                        gso_picture picture);

void steps_free(step_list *list);

#endif
