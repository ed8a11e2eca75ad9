/* Nodes: the small steps that public operations are built from, and that the planner sees. Each
 * becomes a GLSL function `vec4 f(ivec2 p)`, which is only ever called within the area that was
 * planned for it.
 *
 * Numbers must not decide which kernels a graph has, or an animation would compile in mid-play. So
 * an operation builds the same nodes for all its numbers. Work that only some of them need is
 * dormant for the rest: its kernels are compiled, and not run. */
#ifndef GESSO_COMPOSITE_NODE_H
#define GESSO_COMPOSITE_NODE_H

#include "base/numbers.h"

#include <gesso/effect.h>

enum {
    GSO_MAX_NODE_INPUTS = 2,
    GSO_MAX_NODE_WORDS = 5
};

/* What a node's values mean. */
typedef struct gso_form {
    gso_color_space space;
    bool premultiplied;
} gso_form;

/* One vector of a pass's uniforms. */
typedef union gso_word {
    float floats[4];
    int32_t ints[4];
} gso_word;

typedef enum gso_operation_kind {
    GSO_OPERATION_POINT = 0, /* reads one pixel of each input */
    GSO_OPERATION_LIGHT,     /* the same, and is cheaper to repeat than to store */
    GSO_OPERATION_GATHER,    /* reads many pixels through gso_input(); a pass holds one of these */
    GSO_OPERATION_TEXTURE,
    GSO_OPERATION_IMAGE
} gso_operation_kind;

typedef struct gso_picture_node gso_picture_node;

typedef struct gso_operation {
    const char *name;
    gso_operation_kind kind;
    const char *file; /* in shaders/composite */
    /* The function's body, in which these stand for something:
     *     @n  the function of input n             %n  variant n
     *     $n  word n, as a vec4                   #n  word n, as an ivec4
     *     ^0  the first and last pixel that input 0 may be asked for, as an ivec4
     *     ~0  the node's own texture */
    const char *code;
    const char *guarded_code; /* in place of `code`, where that would repeat a fused gather */
    const char *prologue;     /* what `file` expects to be defined, in the same notation */
    int word_count;
    const char *sampler_type; /* of the node's own texture */
    /* The pixels of an input that an area of the node reads, which may pass the input's edges.
     * NULL stands for the same area. */
    gso_rect (*reads)(const gso_picture_node *node, int input, gso_rect area);
    /* If set, the operation runs along the axis in #0.xy, and can take its input a stretch at a
     * time. This GLSL function joins the results. */
    const char *join;
    bool uses_spectrum; /* see frequency.h */
    bool magnifies;     /* many of its pixels may read the same one */
    bool chooses;       /* it is input #0.x, and the other is dormant */
} gso_operation;

/* An effect, with copies of what it was applied with. */
typedef struct gso_application {
    const struct gso_effect_data *effect;
    const gso_binding *bindings;
    int binding_count;
    int texture_count;
} gso_application;

struct gso_picture_node {
    const gso_operation *operation;
    int inputs[GSO_MAX_NODE_INPUTS]; /* earlier nodes, or 0 */
    int spare;                       /* an earlier node that is not read, and so is dormant; or 0 */
    int width;
    int height;
    gso_form form;
    bool bright;             /* colours may pass 1 */
    bool deep;               /* values need 32-bit floats */
    bool sensitive;          /* it magnifies errors, so all that it is made from needs them too */
    bool whole;              /* any of its pixels needs all of its input */
    bool stores_input;       /* it reads each pixel so often that even light work is not repeated */
    bool stored;             /* a pass ends in it */
    bool idle;               /* with these numbers it equals an input, so a pass may leave it out */
    bool isolated;           /* it is finished before anything is written to the output */
    int open_sums;           /* of a resample that can march: how many results a pixel is part of */
    const char *variants[3]; /* static; kernels are told apart by their addresses */
    gso_word words[GSO_MAX_NODE_WORDS];

    gso_texture texture;
    gso_format format;  /* of `texture` or `pixels` */
    const void *pixels; /* of an image */
    const gso_application *application;
};

static inline gso_rect gso_node_bounds(const gso_picture_node *node)
{
    return (gso_rect){0, 0, node->width, node->height};
}

/* The rectangle from one pixel to another, both included. */
static inline gso_rect gso_rect_between(int left, int top, int right, int bottom)
{
    return (gso_rect){left, top, right - left + 1, bottom - top + 1};
}

static inline gso_rect gso_rect_grow(gso_rect area, int x, int y)
{
    return (gso_rect){area.x - x, area.y - y, area.width + 2 * x, area.height + 2 * y};
}

/* The part of `area` within `bounds`; if there is none, the nearest pixels that are. */
static inline gso_rect gso_rect_clamp(gso_rect area, gso_rect bounds)
{
    const int right = bounds.x + bounds.width - 1;
    const int bottom = bounds.y + bounds.height - 1;
    return gso_rect_between(gso_clamp_int(area.x, bounds.x, right),
                            gso_clamp_int(area.y, bounds.y, bottom),
                            gso_clamp_int(area.x + area.width - 1, bounds.x, right),
                            gso_clamp_int(area.y + area.height - 1, bounds.y, bottom));
}

static inline gso_rect gso_rect_union(gso_rect first, gso_rect second)
{
    return gso_rect_between(gso_min_int(first.x, second.x), gso_min_int(first.y, second.y),
                            gso_max_int(first.x + first.width, second.x + second.width) - 1,
                            gso_max_int(first.y + first.height, second.y + second.height) - 1);
}

#endif
