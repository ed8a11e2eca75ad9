#include "svg/compile/nodes.h"

#include "base/memory.h"
#include "base/numbers.h"

#define COMMANDS_PER_ELEMENT 16
#define LAYER_COST 64

/* An element makes up to this many levels of nodes, as a rule. */
#define LEVELS_PER_ELEMENT 4

static const gso_svg_node *keep(gso_svg_loader *loader, const gso_svg_node *node)
{
    const gso_svg_limits *limits = &loader->limits;
    if (node->cost > (uint64_t)limits->max_elements) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT, "with reuse, it draws more than max_elements of %d",
                     limits->max_elements);
    } else if (node->depth / LEVELS_PER_ELEMENT > limits->max_depth) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT, "its effects are nested past max_depth of %d",
                     limits->max_depth);
    }
    return gso_extent_has_area(node->bounds) ? gso_svg_keep(loader, node, sizeof *node) : NULL;
}

/* Counts in a node that is drawn as part of another. */
static void depend_on(gso_svg_node *node, const gso_svg_node *part)
{
    node->depth = gso_max_int(node->depth, part->depth + 1);
    node->cost += part->cost;
}

static gso_svg_node parent_of(gso_svg_node_kind kind, const gso_svg_node *child)
{
    return (gso_svg_node){kind,          child->depth + 1,  child->cost, child->bounds,
                          child->blends, child->has_pixels, child};
}

static const gso_svg_node *group_of(gso_svg_loader *loader, const gso_svg_node *const *nodes,
                                    size_t count)
{
    if (count < 2) {
        return count ? nodes[0] : NULL;
    }
    gso_svg_node group = {GSO_SVG_GROUP, .bounds = GSO_SVG_NOWHERE};
    for (size_t index = 0; index < count; index++) {
        depend_on(&group, nodes[index]);
        group.bounds = gso_extent_union(group.bounds, nodes[index]->bounds);
        group.blends |= nodes[index]->blends;
        group.has_pixels |= nodes[index]->has_pixels;
    }
    group.group.nodes = gso_svg_keep(loader, (const void *)nodes, count * sizeof(gso_svg_node *));
    group.group.count = count;
    return keep(loader, &group);
}

void gso_svg_nodes_add(gso_svg_loader *loader, gso_svg_nodes *nodes, const gso_svg_node *node)
{
    if (node && gso_svg_check_memory(loader, gso_reserve(gso_context_allocator(loader->ctx),
                                                         (void *)&nodes->items, &nodes->capacity,
                                                         nodes->count + 1, sizeof(void *)))) {
        nodes->items[nodes->count++] = node;
    }
}

const gso_svg_node *gso_svg_nodes_end(gso_svg_loader *loader, gso_svg_nodes *nodes)
{
    const gso_svg_node *group = group_of(loader, nodes->items, nodes->count);
    gso_deallocate(gso_context_allocator(loader->ctx), (const void *)nodes->items);
    *nodes = (gso_svg_nodes){0};
    return group;
}

const gso_svg_node *gso_svg_over(gso_svg_loader *loader, const gso_svg_node *top,
                                 const gso_svg_node *bottom)
{
    if (!top || !bottom) {
        return top ? top : bottom;
    }
    return group_of(loader, (const gso_svg_node *const[]){bottom, top}, 2);
}

const gso_svg_node *gso_svg_mark_node(gso_svg_loader *loader, const gso_svg_mark *mark,
                                      gso_extent bounds)
{
    size_t count = 0;
    if (!(mark->color.value.a > 0.0f) || !gso_svg_ok(loader) ||
        !gso_svg_check(loader,
                       gso_path_get_commands(loader->ctx, mark->path, NULL, 0, &count) == GSO_OK)) {
        return NULL;
    }
    const gso_svg_server *server = mark->server;
    gso_svg_node node = {GSO_SVG_MARK, .cost = 1 + count / COMMANDS_PER_ELEMENT, .bounds = bounds,
                         .mark = *mark};
    if (mark->stroke) {
        node.cost += (uint64_t)mark->stroke->dash_count / COMMANDS_PER_ELEMENT;
    }
    if (server) {
        node.has_pixels = server->tile || server->paint.kind == GSO_PAINT_IMAGE;
        node.cost += (uint64_t)server->paint.stop_count / COMMANDS_PER_ELEMENT;
    }
    if (server && server->tile) {
        depend_on(&node, server->tile->content);
    }
    return keep(loader, &node);
}

const gso_svg_node *gso_svg_rectangle_node(gso_svg_loader *loader, gso_svg_mark mark,
                                           gso_extent extent)
{
    mark.path = gso_svg_new_path(loader, GSO_FILL_NONZERO);
    mark.is_rectangle = true;
    if (mark.path.id) {
        gso_path_add_rectangle(loader->ctx, mark.path, gso_box_of_extent(extent), (gso_vec2){0});
    }
    return gso_svg_mark_node(loader, &mark, extent);
}

const gso_svg_node *gso_svg_transformed(gso_svg_loader *loader, const gso_svg_node *node,
                                        gso_affine transform)
{
    if (!node || gso_svg_is_identity(transform)) {
        return node;
    }
    if (node->kind == GSO_SVG_TRANSFORM) {
        return gso_svg_transformed(loader, node->child,
                                   gso_affine_multiply(transform, node->transform));
    }
    gso_svg_node moved = parent_of(GSO_SVG_TRANSFORM, node);
    moved.transform = transform;
    moved.bounds = gso_svg_map_extent(transform, node->bounds);
    moved.cost++;
    return gso_svg_is_invertible(transform) ? keep(loader, &moved) : NULL;
}

const gso_svg_node *gso_svg_clipped_to_box(gso_svg_loader *loader, const gso_svg_node *node,
                                           gso_extent box, gso_svg_edges edges)
{
    if (!node) {
        return NULL;
    }
    /* Editors round their numbers, so a shape often passes its frame by a hair. */
    const gso_box size = gso_box_of_extent(gso_extent_intersect(box, node->bounds));
    if (gso_svg_contains(gso_extent_grow(box, 5e-5f * size.width, 5e-5f * size.height),
                         node->bounds)) {
        return node;
    }
    gso_svg_node clipped = parent_of(GSO_SVG_CLIP_BOX, node);
    clipped.box.extent = box;
    clipped.box.edges = edges;
    clipped.bounds = gso_extent_intersect(box, node->bounds);
    clipped.cost++;
    return keep(loader, &clipped);
}

static gso_path transformed_path(gso_svg_loader *loader, const gso_svg_node *fill,
                                 gso_affine transform)
{
    if (gso_svg_is_identity(transform) ||
        !gso_svg_spend(loader, fill->cost * GSO_SVG_STEPS_PER_ELEMENT)) {
        return fill->mark.path;
    }
    const gso_path path = gso_svg_new_path(loader, fill->mark.fill_rule);
    if (path.id) {
        gso_svg_check(loader,
                      gso_path_add_path(loader->ctx, path, fill->mark.path, transform) == GSO_OK);
    }
    return path;
}

const gso_svg_node *gso_svg_clipped(gso_svg_loader *loader, const gso_svg_node *node,
                                    const gso_svg_node *shape)
{
    if (!node || !shape) {
        return NULL;
    }
    const bool is_moved = shape->kind == GSO_SVG_TRANSFORM;
    const gso_affine transform = is_moved ? shape->transform : GSO_AFFINE_IDENTITY;
    const gso_svg_node *fill = is_moved ? shape->child : shape;
    if (fill->kind != GSO_SVG_MARK) {
        return gso_svg_masked(loader, node, shape, GSO_MASK_ALPHA);
    }
    if (fill->mark.is_rectangle && gso_svg_is_upright(transform)) {
        return gso_svg_clipped_to_box(loader, node, shape->bounds,
                                      fill->mark.is_aliased ? GSO_SVG_NEAREST_PIXEL
                                                            : GSO_SVG_SMOOTH);
    }
    gso_svg_node clipped = parent_of(GSO_SVG_CLIP_PATH, node);
    clipped.clip_path = transformed_path(loader, fill, transform);
    clipped.bounds = gso_extent_intersect(shape->bounds, node->bounds);
    depend_on(&clipped, shape);
    return keep(loader, &clipped);
}

static gso_extent spread(gso_extent extent, gso_vec2 offset, gso_vec2 blur)
{
    return gso_extent_grow(gso_svg_map_extent(gso_svg_translation(offset.x, offset.y), extent),
                           GSO_BLUR_REACH * blur.x, GSO_BLUR_REACH * blur.y);
}

static const gso_svg_node *layer_of(gso_svg_loader *loader, const gso_svg_node *child,
                                    const gso_svg_layer *layer)
{
    gso_svg_node node = parent_of(GSO_SVG_LAYER, child);
    node.layer = gso_svg_keep(loader, layer, sizeof *layer);
    node.cost += LAYER_COST;
    node.blends = layer->mode != GSO_MODE_NORMAL || layer->blend != GSO_CANVAS_NORMAL;
    node.has_pixels |= layer->mode != GSO_MODE_NORMAL;
    node.bounds = spread(child->bounds, (gso_vec2){0}, layer->blur);
    if (layer->shadow_color.value.a > 0.0f) {
        node.bounds = gso_extent_union(
            node.bounds, spread(node.bounds, layer->shadow_offset, layer->shadow_blur));
    }
    if (layer->mask) {
        node.bounds = gso_extent_intersect(node.bounds, layer->mask->bounds);
        depend_on(&node, layer->mask);
    }
    return keep(loader, &node);
}

/* The layer to add a later step to: the node's own if `can_share`, and otherwise a new one. */
static gso_svg_layer open_layer(const gso_svg_node **node, bool can_share)
{
    if ((*node)->kind != GSO_SVG_LAYER || (*node)->blends || !can_share) {
        return (gso_svg_layer){.opacity = 1.0f};
    }
    const gso_svg_layer layer = *(*node)->layer;
    *node = (*node)->child;
    return layer;
}

const gso_svg_node *gso_svg_isolated(gso_svg_loader *loader, const gso_svg_node *node)
{
    return node && node->blends ? layer_of(loader, node, &(gso_svg_layer){.opacity = 1.0f}) : node;
}

enum {
    MAX_SEPARATE_MARKS = 8
};

static bool has_separate_marks(const gso_svg_node *node)
{
    if (node->kind != GSO_SVG_GROUP || node->group.count > MAX_SEPARATE_MARKS) {
        return false;
    }
    for (size_t index = 0; index < node->group.count; index++) {
        const gso_svg_node *mark = node->group.nodes[index];
        for (size_t other = 0; other < index; other++) {
            if (gso_extents_meet(mark->bounds, node->group.nodes[other]->bounds)) {
                return false;
            }
        }
        if (mark->kind != GSO_SVG_MARK) {
            return false;
        }
    }
    return true;
}

const gso_svg_node *gso_svg_faded(gso_svg_loader *loader, const gso_svg_node *node, float opacity)
{
    if (!node || opacity >= 1.0f || !(opacity > 0.0f)) {
        return opacity >= 1.0f ? node : NULL;
    }
    gso_svg_node copy = *node;
    if (node->kind == GSO_SVG_MARK) {
        copy.mark.color.value.a *= opacity;
        return keep(loader, &copy);
    }
    if (has_separate_marks(node)) {
        gso_svg_nodes marks = {0};
        for (size_t index = 0; index < node->group.count; index++) {
            gso_svg_nodes_add(loader, &marks,
                              gso_svg_faded(loader, node->group.nodes[index], opacity));
        }
        return gso_svg_nodes_end(loader, &marks);
    }
    const bool has_gain = node->kind == GSO_SVG_RECOLOR && node->recoloring->alpha_gain > 1.0f;
    if (node->child && node->kind != GSO_SVG_LAYER && !has_gain) {
        copy.child = gso_svg_faded(loader, node->child, opacity);
        if (!copy.child) {
            return NULL;
        }
        copy.cost += copy.child->cost - node->child->cost;
        copy.depth += copy.child->depth - node->child->depth;
        copy.blends = false;
        return keep(loader, &copy);
    }
    gso_svg_layer layer = open_layer(&node, true);
    layer.opacity *= opacity;
    return layer_of(loader, node, &layer);
}

const gso_svg_node *gso_svg_masked(gso_svg_loader *loader, const gso_svg_node *node,
                                   const gso_svg_node *mask, gso_mask_kind kind)
{
    if (!node || !mask) {
        return NULL;
    }
    gso_svg_layer layer = open_layer(&node, node->kind == GSO_SVG_LAYER && !node->layer->mask);
    layer.mask = mask;
    layer.mask_kind = kind;
    return layer_of(loader, node, &layer);
}

const gso_svg_node *gso_svg_blended(gso_svg_loader *loader, const gso_svg_node *node,
                                    gso_layer_mode mode, gso_canvas_blend blend)
{
    if (!node || (mode == GSO_MODE_NORMAL && blend == GSO_CANVAS_NORMAL)) {
        return node;
    }
    gso_svg_layer layer = open_layer(&node, true);
    layer.mode = mode;
    layer.blend = blend;
    return layer_of(loader, node, &layer);
}

const gso_svg_node *gso_svg_blurred(gso_svg_loader *loader, const gso_svg_node *node, gso_vec2 blur)
{
    if (!node || (blur.x == 0.0f && blur.y == 0.0f)) {
        return node;
    }
    return layer_of(loader, node, &(gso_svg_layer){.opacity = 1.0f, .blur = blur});
}

const gso_svg_node *gso_svg_shadowed(gso_svg_loader *loader, const gso_svg_node *node,
                                     gso_svg_color color, gso_vec2 offset, gso_vec2 blur)
{
    if (!node || !(color.value.a > 0.0f)) {
        return node;
    }
    const gso_svg_layer layer = {
        .opacity = 1.0f, .shadow_color = color, .shadow_offset = offset, .shadow_blur = blur};
    return layer_of(loader, node, &layer);
}

const gso_svg_node *gso_svg_recolored(gso_svg_loader *loader, const gso_svg_node *node,
                                      const gso_svg_recoloring *recoloring)
{
    if (!node) {
        return NULL;
    }
    gso_svg_node recolored = parent_of(GSO_SVG_RECOLOR, node);
    recolored.recoloring = gso_svg_keep(loader, recoloring, sizeof *recoloring);
    recolored.cost += node->cost / 8 + 1;
    return keep(loader, &recolored);
}

const gso_svg_node *gso_svg_tinted(gso_svg_loader *loader, const gso_svg_node *node,
                                   gso_svg_color color)
{
    if (node && (node->has_pixels || color.is_current)) {
        const gso_box size = gso_box_of_extent(node->bounds);
        const gso_extent around = gso_extent_grow(node->bounds, size.width, size.height);
        const gso_svg_node *flood =
            gso_svg_rectangle_node(loader, (gso_svg_mark){.color = color}, around);
        return gso_svg_masked(loader, flood, node, GSO_MASK_ALPHA);
    }
    const gso_color value = color.value;
    const gso_svg_recoloring constant = {
        {{0, 0, 0, value.r}, {0, 0, 0, value.g}, {0, 0, 0, value.b}}, 1.0f};
    return gso_svg_faded(loader, gso_svg_recolored(loader, node, &constant), value.a);
}
