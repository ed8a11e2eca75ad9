/* A pass, parted into its shape and its numbers. The GLSL is made from the shape alone, and an
 * array of uniforms holds the numbers. So the shape is the key under which the kernel is cached,
 * and a frame that compiles nothing writes no GLSL. */
#ifndef GESSO_COMPOSITE_SHAPE_H
#define GESSO_COMPOSITE_SHAPE_H

#include "base/text.h"
#include "composite/plan.h"

#include <assert.h>

/* How a texture's texels hold colours. forms.glsl has functions that load and store each. */
typedef enum gso_texel_encoding {
    GSO_TEXELS_PLAIN = 0,
    GSO_TEXELS_GREY,
    GSO_TEXELS_BYTES,
    GSO_TEXELS_HALVES,
    GSO_TEXELS_HALF_BITS, /* from here on, the texels are integers */
    GSO_TEXELS_FLOAT_BITS,
    GSO_TEXELS_SHORTS
} gso_texel_encoding;

typedef enum gso_member_role {
    GSO_MEMBER_COMPUTES = 0,
    GSO_MEMBER_COMPUTES_GUARDED, /* by its operation's `guarded_code` */
    GSO_MEMBER_READS,
    GSO_MEMBER_READS_LEASE, /* a texture whose first pixel stands at the first word */
    GSO_MEMBER_IS_INPUT
} gso_member_role;

/* Fields that make no difference to a member's role are zero. */
typedef struct gso_member_shape {
    const gso_operation *operation;
    const char *variants[3];
    uint8_t role;
    uint8_t input_count;
    uint8_t inputs[GSO_MAX_NODE_INPUTS]; /* earlier members */
    uint8_t first_word;
    uint8_t area_word;
    uint8_t texture; /* counting from 1 */
    uint8_t encoding;
} gso_member_shape;

typedef struct gso_pass_shape {
    uint64_t effect;
    uint8_t kind;     /* a gso_kernel_kind */
    uint8_t lowering; /* a gso_lowering */
    uint8_t encoding;
    uint8_t marched_format; /* these two are of a full kernel, which marches */
    uint8_t open_sums;
    bool in_stretches;
    uint8_t root;      /* a member after it holds what the earlier stretches left */
    uint8_t main_word; /* a march's words follow it */
    uint32_t word_count;
    uint32_t member_count;
    gso_member_shape members[GSO_MAX_PASS_NODES + 1];
} gso_pass_shape;

static_assert(sizeof(gso_member_shape) == 4 * sizeof(void *) + 8 &&
                  offsetof(gso_pass_shape, members) == 24,
              "they are hashed, so they have no padding");

typedef struct gso_parted_pass {
    gso_renderer *renderer;
    const gso_pass_plan *plan;
    gso_pass_shape shape;
    gso_word words[GSO_MAX_PASS_WORDS + 8]; /* those of its nodes, and a few of its own */
    uint8_t texture_count;
} gso_parted_pass;

/* shape.c */

/* Starts the shape and the words afresh, as far as gso_pixel(), and binds the textures. */
void gso_part_pass(gso_parted_pass *pass, bool omits_idle_nodes);

/* Returns the word's index. */
uint8_t gso_pass_add_word(gso_parted_pass *pass, gso_word word);

/* Adds to resources->bindings, which must have room. */
void gso_pass_add_binding(gso_parted_pass *pass, gso_binding binding);

/* The bytes at the start of a shape that are in use. */
size_t gso_shape_size(const gso_pass_shape *shape);

const char *gso_member_texture_name(const gso_member_shape *member);

/* source.c */

void gso_write_pass_source(gso_text *text, const gso_pass_shape *shape);

#endif
