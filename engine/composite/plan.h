/* One render of a picture. It is cut up three times:
 *
 * - into stages, which hand whole pictures to each other in CPU memory. There is just one unless
 *   an operation reaches farther than tiles can;
 * - each stage into pieces: tiles, and for a very wide filter stretches of a tile's input too;
 * - each piece into passes, which hand textures to each other. A pass is one generated kernel. */
#ifndef GESSO_COMPOSITE_PLAN_H
#define GESSO_COMPOSITE_PLAN_H

#include "composite/node.h"
#include "composite/resources.h"

enum {
    GSO_MAX_PASS_NODES = 64,
    GSO_MAX_PASS_WORDS = 144, /* of the 224 vectors that ES 3.0 has, which leaves effects some */
    GSO_MAX_PASS_TEXTURES = 16
};

/* What a node and all that is fused into it take of a pass. */
typedef struct gso_load {
    int nodes;
    int textures;
    int gathers;
    int words;
} gso_load;

typedef struct gso_node_plan {
    /* For the whole render: */
    gso_rect extent; /* all that is needed of it */
    int uses;
    gso_load load;
    bool precise;
    bool light;          /* it and all that is fused into it are cheap to repeat */
    bool stored;         /* a pass ends in it */
    int staged_for;      /* the root of the last stage that reads it from CPU memory, or 0 */
    void *staged_pixels; /* its extent */

    /* For the piece in hand, if `walk` is the renderer's: */
    uint64_t walk;
    gso_rect need;
    bool dormant;  /* none of its pixels is needed, and `need` is a stand-in */
    int cause;     /* the nearest later node that reads other pixels than it makes, or 0 */
    int last_pass; /* the root of the last pass that reads it */
    gso_lease lease;

    /* For the pass in hand, if `pass` is the renderer's: */
    uint64_t pass;
    int member;
} gso_node_plan;

typedef struct gso_stage_plan {
    int root;
    int tile_width;
    int tile_height;
    int stretch; /* how much of its input's axis the root takes at a time; 0 for all */
} gso_stage_plan;

typedef struct gso_piece_plan {
    gso_stage_plan stage;
    gso_rect tile;
    int stretch_start;
    bool continues; /* an earlier stretch has begun the tile */
    bool finishes;
} gso_piece_plan;

/* Where a pass writes. */
typedef struct gso_surface {
    gso_texture texture; /* a target that is one plain texture has both */
    gso_target target;
    gso_format format;
    gso_rect area;
    bool blend;
    bool is_scratch; /* so what is outside the area does not matter */
    gso_lowering lowering;
} gso_surface;

typedef struct gso_renderer {
    gso_context *ctx;
    gso_resources *resources;
    const gso_picture_node *nodes;
    gso_node_plan *plans;
    int root;

    const gso_output_desc *desc;
    gso_surface surface; /* without a texture or a target, the output is `image` */
    gso_image image;
    bool can_march; /* see shaders/composite/march.glsl */
    int max_size;
    uint64_t max_bytes;

    bool out_of_sight; /* no pixel lands on the output, so every node is dormant */
    bool dry;          /* counts the work in `totals` without doing it */
    gso_plan totals;
    uint64_t lent_bytes;
    gso_lease partial; /* the tile as the stretches so far have left it */
    uint64_t walk;
    uint64_t pass;
} gso_renderer;

typedef struct gso_pass_plan {
    const gso_piece_plan *piece;
    int root;
    int members[GSO_MAX_PASS_NODES]; /* each after its inputs */
    int member_count;
    int gather; /* the member that is one, or 0 */
    bool has_idle_members;
    gso_surface surface;
} gso_pass_plan;

static inline bool gso_is_staged(const gso_renderer *renderer, const gso_piece_plan *piece,
                                 int node)
{
    return node != piece->stage.root && piece->stage.root <= renderer->plans[node].staged_for;
}

static inline bool gso_is_uploaded(const gso_renderer *renderer, const gso_piece_plan *piece,
                                   int node)
{
    return gso_is_staged(renderer, piece, node) ||
           renderer->nodes[node].operation->kind == GSO_OPERATION_IMAGE;
}

static inline bool gso_is_pass(const gso_renderer *renderer, const gso_piece_plan *piece, int node)
{
    return node == piece->stage.root ||
           (renderer->plans[node].stored && !gso_is_staged(renderer, piece, node));
}

/* Whether a pass reads the node from a lent texture. */
static inline bool gso_is_lent(const gso_renderer *renderer, const gso_pass_plan *pass, int node)
{
    return node != pass->root &&
           (renderer->plans[node].stored || gso_is_uploaded(renderer, pass->piece, node));
}

/* needs.c */

/* What a node reads of one of its inputs, for the area that is needed of it. */
gso_rect gso_input_need(const gso_renderer *renderer, const gso_piece_plan *piece, int node,
                        int input);

typedef bool (*gso_walk_fn)(const gso_renderer *renderer, const gso_piece_plan *piece, int node,
                            void *user);

/* Works out what a piece needs of each node, and lists them in resources->order, last first. Stops
 * at the node for which `stop`, if given, returns true, and returns that node; otherwise 0. */
int gso_walk_needs(gso_renderer *renderer, const gso_piece_plan *piece, gso_walk_fn stop,
                   void *user);

/* Moves on to a stage's next piece, or returns false. Start with only `stage` filled in. */
bool gso_next_piece(const gso_renderer *renderer, gso_piece_plan *piece);

/* fusion.c */

/* Decides each node's extent and precision, and where passes end. */
void gso_plan_passes(gso_renderer *renderer, gso_rect area);

void gso_list_members(gso_renderer *renderer, gso_pass_plan *pass);

/* tiling.c */

/* Lists the stages in resources->stages, last first, and adds up their work in `totals`. */
gso_result gso_plan_stages(gso_renderer *renderer);

/* piece.c */

/* The format of the texture that a node is uploaded or stored to. */
gso_format gso_lease_format(const gso_renderer *renderer, const gso_piece_plan *piece, int node);

/* The format in which a node is staged. */
gso_format gso_staged_format(const gso_renderer *renderer, int node);

/* Does a piece whose needs have just been walked. */
gso_result gso_run_piece(gso_renderer *renderer, const gso_piece_plan *piece);

/* shape.c */

/* Whether a node's code takes a word for the area of its input. */
bool gso_node_uses_area(const gso_picture_node *node);

/* pass.c */

gso_result gso_run_pass(gso_renderer *renderer, const gso_pass_plan *pass);

#endif
