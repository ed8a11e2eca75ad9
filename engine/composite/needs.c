/* Which pixels of each node a piece of the output is made from. */
#include "composite/plan.h"

static gso_rect whole_need(const gso_renderer *renderer, int index, int input, gso_rect area)
{
    const gso_picture_node *node = &renderer->nodes[index];
    const gso_rect bounds = gso_node_bounds(&renderer->nodes[node->inputs[input]]);
    if (node->whole) {
        return bounds;
    }
    return gso_rect_clamp(node->operation->reads ? node->operation->reads(node, input, area) : area,
                          bounds);
}

static bool is_vertical(const gso_renderer *renderer, int node)
{
    return renderer->nodes[node].words[0].ints[1] != 0;
}

gso_rect gso_input_need(const gso_renderer *renderer, const gso_piece_plan *piece, int node,
                        int input)
{
    const gso_rect need = whole_need(renderer, node, input, renderer->plans[node].need);
    if (node != piece->stage.root || piece->stage.stretch == 0) {
        return need;
    }
    gso_rect stretch = need;
    const bool vertical = is_vertical(renderer, node);
    *(vertical ? &stretch.y : &stretch.x) += piece->stretch_start;
    *(vertical ? &stretch.height : &stretch.width) = piece->stage.stretch;
    return gso_rect_clamp(stretch, need);
}

/* Returns whether this walk meets the node for the first time. It is dormant until it is read. */
static bool meet(const gso_renderer *renderer, gso_node_plan *plan)
{
    if (plan->walk == renderer->walk) {
        return false;
    }
    plan->walk = renderer->walk;
    plan->need = (gso_rect){0, 0, 1, 1};
    plan->dormant = true;
    plan->cause = 0;
    plan->last_pass = 0;
    return true;
}

/* Returns how many nodes were met for the first time. */
static int pass_need_on(gso_renderer *renderer, const gso_piece_plan *piece, int index)
{
    const gso_picture_node *node = &renderer->nodes[index];
    const gso_node_plan *plan = &renderer->plans[index];
    const int cause = node->operation->reads || node->whole ? index : plan->cause;
    const int last_pass = gso_is_pass(renderer, piece, index) ? index : plan->last_pass;
    int met = node->spare && meet(renderer, &renderer->plans[node->spare]);
    for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
        gso_node_plan *earlier = &renderer->plans[node->inputs[input]];
        met += meet(renderer, earlier);
        earlier->last_pass = gso_max_int(earlier->last_pass, last_pass);
        const bool is_read =
            !plan->dormant && (!node->operation->chooses || node->words[0].ints[0] == input);
        /* A cause is set for a dormant node too, since it decides whether a pass marches. */
        if (earlier->dormant ||
            (is_read && cause && (cause != piece->stage.root || !earlier->cause))) {
            earlier->cause = cause;
        }
        if (is_read) {
            const gso_rect need = gso_input_need(renderer, piece, index, input);
            earlier->need = earlier->dormant ? need : gso_rect_union(earlier->need, need);
            earlier->dormant = false;
        }
    }
    return met;
}

int gso_walk_needs(gso_renderer *renderer, const gso_piece_plan *piece, gso_walk_fn stop,
                   void *user)
{
    gso_resources *resources = renderer->resources;
    gso_node_plan *root = &renderer->plans[piece->stage.root];
    root->walk = ++renderer->walk;
    root->need = piece->tile;
    root->dormant = renderer->out_of_sight;
    root->cause = 0;
    resources->order.count = 0;
    for (int node = piece->stage.root, waiting = 1; waiting > 0; node--) {
        if (renderer->plans[node].walk != renderer->walk) {
            continue;
        }
        if (stop && stop(renderer, piece, node, user)) {
            return node;
        }
        resources->order.items[resources->order.count++] = node;
        waiting--;
        if (!gso_is_staged(renderer, piece, node)) {
            waiting += pass_need_on(renderer, piece, node);
        }
    }
    return 0;
}

/* False after the last. Tiles go row by row. */
static bool next_tile(gso_rect extent, const gso_stage_plan *stage, gso_rect *tile)
{
    const int right = extent.x + extent.width;
    const int bottom = extent.y + extent.height;
    if (tile->width == 0) {
        *tile = extent;
    } else if (tile->x + tile->width < right) {
        tile->x += tile->width;
    } else {
        *tile = (gso_rect){extent.x, tile->y + tile->height};
    }
    tile->width = gso_min_int(stage->tile_width, right - tile->x);
    tile->height = gso_min_int(stage->tile_height, bottom - tile->y);
    return tile->y < bottom;
}

bool gso_next_piece(const gso_renderer *renderer, gso_piece_plan *piece)
{
    const gso_stage_plan *stage = &piece->stage;
    piece->continues = piece->tile.width > 0 && !piece->finishes;
    piece->stretch_start = piece->continues ? piece->stretch_start + stage->stretch : 0;
    if (!piece->continues && !next_tile(renderer->plans[stage->root].extent, stage, &piece->tile)) {
        return false;
    }
    piece->finishes = true;
    if (stage->stretch > 0) {
        const gso_rect need = whole_need(renderer, stage->root, 0, piece->tile);
        const int length = is_vertical(renderer, stage->root) ? need.height : need.width;
        piece->finishes = piece->stretch_start + stage->stretch >= length;
    }
    return true;
}
