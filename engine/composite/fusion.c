/* Fusion: every node is computed inside the pass that reads it, unless that would repeat real work
 * or pass what one shader can hold. */
#include "composite/plan.h"

#include <gesso/capabilities.h>

enum {
    MAX_LIGHT_NODES = 6
};

static bool is_source(const gso_picture_node *node)
{
    const gso_operation_kind kind = node->operation->kind;
    return kind == GSO_OPERATION_TEXTURE || kind == GSO_OPERATION_IMAGE;
}

/* Any input may turn out to be staged, so each counts as a texture at the least. */
static gso_load load_of_input(const gso_node_plan *input)
{
    gso_load load = input->stored ? (gso_load){.nodes = 1, .words = 1} : input->load;
    load.textures = gso_max_int(load.textures, 1);
    return load;
}

static gso_load load_of(const gso_renderer *renderer, const gso_picture_node *node)
{
    gso_load load = {
        .nodes = 1,
        .textures = is_source(node) || node->texture.id || node->operation->uses_spectrum,
        .gathers = node->operation->kind == GSO_OPERATION_GATHER,
        .words = node->operation->word_count + (is_source(node) || gso_node_uses_area(node)),
    };
    load.textures += node->application ? node->application->texture_count : 0;
    for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
        const gso_load more = load_of_input(&renderer->plans[node->inputs[input]]);
        load.nodes += more.nodes;
        load.textures += more.textures;
        load.gathers += more.gathers;
        load.words += more.words;
    }
    return load;
}

/* The input to store if a node's load is too much: the one that has most of what is short. */
static int input_to_store(const gso_renderer *renderer, const gso_picture_node *node, gso_load load)
{
    const int max_textures = gso_min_int(
        gso_context_capabilities(renderer->ctx)->max_textures_per_stage, GSO_MAX_PASS_TEXTURES);
    if (load.nodes <= GSO_MAX_PASS_NODES && load.textures <= max_textures && load.gathers <= 1 &&
        load.words <= GSO_MAX_PASS_WORDS) {
        return 0;
    }
    if (!node->inputs[1]) {
        return node->inputs[0];
    }
    const gso_load first = load_of_input(&renderer->plans[node->inputs[0]]);
    const gso_load second = load_of_input(&renderer->plans[node->inputs[1]]);
    const bool second_has_more = load.textures > max_textures ? second.textures > first.textures
                                                              : second.nodes > first.nodes;
    return node->inputs[second_has_more];
}

/* Whether a node would compute its input's pixels so often that they are better stored. */
static bool repeats_work(const gso_renderer *renderer, const gso_picture_node *node, int input)
{
    const gso_picture_node *earlier = &renderer->nodes[input];
    const gso_node_plan *plan = &renderer->plans[input];
    if (node->operation->kind == GSO_OPERATION_GATHER) {
        const bool rereads = node->stores_input && !(node->open_sums && renderer->can_march);
        return !is_source(earlier) && (rereads || !plan->light);
    }
    return plan->load.gathers > 0 && node->operation->magnifies;
}

static void fuse(gso_renderer *renderer, int index)
{
    const gso_picture_node *node = &renderer->nodes[index];
    gso_node_plan *plan = &renderer->plans[index];
    plan->light = is_source(node) || node->operation->kind == GSO_OPERATION_LIGHT;
    for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
        gso_node_plan *earlier = &renderer->plans[node->inputs[input]];
        earlier->stored = earlier->stored || repeats_work(renderer, node, node->inputs[input]);
        plan->light = plan->light && (earlier->stored || earlier->light);
    }
    plan->load = load_of(renderer, node);
    for (int input; (input = input_to_store(renderer, node, plan->load)) != 0;) {
        renderer->plans[input].stored = true;
        plan->load = load_of(renderer, node);
    }
    plan->light = plan->light && plan->load.nodes <= MAX_LIGHT_NODES;
    plan->stored = node->stored || node->isolated || (plan->uses > 1 && !plan->light);
}

void gso_plan_passes(gso_renderer *renderer, gso_rect area)
{
    const gso_piece_plan everything = {.stage.root = renderer->root, .tile = area};
    gso_walk_needs(renderer, &everything, NULL, NULL);
    const int *order = renderer->resources->order.items;
    const size_t count = renderer->resources->order.count;
    for (size_t place = 0; place < count; place++) {
        const gso_picture_node *node = &renderer->nodes[order[place]];
        gso_node_plan *plan = &renderer->plans[order[place]];
        plan->extent = plan->need;
        for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
            gso_node_plan *earlier = &renderer->plans[node->inputs[input]];
            earlier->uses++;
            earlier->precise = earlier->precise || plan->precise || node->sensitive;
        }
        if (node->spare) {
            renderer->plans[node->spare].precise = plan->precise;
        }
        plan->precise = plan->precise || node->deep;
    }
    for (size_t place = count; place-- > 0;) {
        fuse(renderer, order[place]);
    }
}

/* The depth is within GSO_MAX_PASS_NODES. */
static void add_member(gso_renderer *renderer, gso_pass_plan *pass, int index)
{
    const gso_picture_node *node = &renderer->nodes[index];
    gso_node_plan *plan = &renderer->plans[index];
    if (plan->pass == renderer->pass) {
        return;
    }
    if (!gso_is_lent(renderer, pass, index)) {
        for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
            add_member(renderer, pass, node->inputs[input]);
        }
        pass->gather = node->operation->kind == GSO_OPERATION_GATHER ? index : pass->gather;
        pass->has_idle_members = pass->has_idle_members || node->idle;
    }
    plan->pass = renderer->pass;
    plan->member = pass->member_count;
    pass->members[pass->member_count++] = index;
}

void gso_list_members(gso_renderer *renderer, gso_pass_plan *pass)
{
    renderer->pass++;
    add_member(renderer, pass, pass->root);
}
