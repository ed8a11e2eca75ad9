#include "composite/shape.h"

#include <string.h>

const char *gso_member_texture_name(const gso_member_shape *member)
{
    static const char *const names[GSO_MAX_PASS_TEXTURES] = {
        "gso_texture0",  "gso_texture1",  "gso_texture2",  "gso_texture3",
        "gso_texture4",  "gso_texture5",  "gso_texture6",  "gso_texture7",
        "gso_texture8",  "gso_texture9",  "gso_texture10", "gso_texture11",
        "gso_texture12", "gso_texture13", "gso_texture14", "gso_texture15",
    };
    return names[member->texture - 1];
}

size_t gso_shape_size(const gso_pass_shape *shape)
{
    return offsetof(gso_pass_shape, members) + shape->member_count * sizeof(gso_member_shape);
}

uint8_t gso_pass_add_word(gso_parted_pass *pass, gso_word word)
{
    pass->words[pass->shape.word_count] = word;
    return (uint8_t)pass->shape.word_count++;
}

void gso_pass_add_binding(gso_parted_pass *pass, gso_binding binding)
{
    gso_resources *resources = pass->renderer->resources;
    resources->bindings.items[resources->bindings.count++] = binding;
}

static void add_texture(gso_parted_pass *pass, gso_member_shape *member, gso_texture texture)
{
    member->texture = ++pass->texture_count;
    gso_pass_add_binding(
        pass, gso_bind_texture(gso_member_texture_name(member), texture, (gso_sampler){0}));
}

static uint8_t encoding_of(gso_format format)
{
    switch (format) {
    case GSO_FORMAT_RGBA8:
        return GSO_TEXELS_BYTES;
    case GSO_FORMAT_RGBA16F:
        return GSO_TEXELS_HALVES;
    case GSO_FORMAT_RG32UI:
        return GSO_TEXELS_HALF_BITS;
    case GSO_FORMAT_RGBA32UI:
        return GSO_TEXELS_FLOAT_BITS;
    case GSO_FORMAT_RGBA16UI:
        return GSO_TEXELS_SHORTS;
    default:
        return gso_format_describe(format)->channel_count == 1 ? GSO_TEXELS_GREY : GSO_TEXELS_PLAIN;
    }
}

static gso_member_shape read_texture(gso_parted_pass *pass, gso_texture texture, gso_format format)
{
    gso_member_shape member = {.role = GSO_MEMBER_READS, .encoding = encoding_of(format)};
    add_texture(pass, &member, texture);
    return member;
}

static gso_member_shape read_lease(gso_parted_pass *pass, const gso_lease *lease, gso_rect area)
{
    gso_member_shape member = read_texture(pass, lease->texture, lease->format);
    member.role = GSO_MEMBER_READS_LEASE;
    member.first_word = gso_pass_add_word(pass, (gso_word){.ints = {area.x, area.y}});
    return member;
}

bool gso_node_uses_area(const gso_picture_node *node)
{
    const gso_operation *operation = node->operation;
    return operation->kind == GSO_OPERATION_GATHER ||
           (operation->reads && strchr(operation->code, '^') != NULL);
}

static gso_member_shape compute(gso_parted_pass *pass, int index)
{
    const gso_picture_node *node = &pass->renderer->nodes[index];
    const gso_node_plan *plans = pass->renderer->plans;
    const gso_node_plan *first_input = &plans[node->inputs[0]];
    const bool guards =
        node->operation->guarded_code && !first_input->stored && first_input->load.gathers > 0;
    gso_member_shape member = {
        .operation = node->operation,
        .variants = {node->variants[0], node->variants[1], node->variants[2]},
        .role = guards ? GSO_MEMBER_COMPUTES_GUARDED : GSO_MEMBER_COMPUTES,
        .first_word = (uint8_t)pass->shape.word_count,
    };
    for (int input = 0; input < GSO_MAX_NODE_INPUTS && node->inputs[input]; input++) {
        member.inputs[member.input_count++] = (uint8_t)plans[node->inputs[input]].member;
    }
    for (int word = 0; word < node->operation->word_count; word++) {
        gso_pass_add_word(pass, node->words[word]);
    }
    if (gso_node_uses_area(node)) {
        const gso_rect need = gso_input_need(pass->renderer, pass->plan->piece, index, 0);
        member.area_word =
            gso_pass_add_word(pass, (gso_word){.ints = {need.x, need.y, need.x + need.width - 1,
                                                        need.y + need.height - 1}});
    }
    if (node->texture.id) {
        add_texture(pass, &member, node->texture);
    }
    return member;
}

static gso_member_shape part_member(gso_parted_pass *pass, int index, bool omits_idle_nodes)
{
    const gso_picture_node *node = &pass->renderer->nodes[index];
    const gso_node_plan *plans = pass->renderer->plans;
    if (gso_is_lent(pass->renderer, pass->plan, index)) {
        return read_lease(pass, &plans[index].lease, plans[index].need);
    }
    if (node->operation->kind == GSO_OPERATION_TEXTURE) {
        return read_texture(pass, node->texture, node->format);
    }
    if (node->idle && omits_idle_nodes) {
        const int input = node->inputs[node->operation->chooses ? node->words[0].ints[0] : 0];
        return (gso_member_shape){.role = GSO_MEMBER_IS_INPUT,
                                  .inputs = {(uint8_t)plans[input].member}};
    }
    return compute(pass, index);
}

void gso_part_pass(gso_parted_pass *pass, bool omits_idle_nodes)
{
    const gso_pass_plan *plan = pass->plan;
    const bool is_last = plan->root == plan->piece->stage.root;
    const gso_rect need = pass->renderer->plans[plan->root].need;
    const gso_rect area = plan->surface.area;
    gso_pass_shape *shape = &pass->shape;
    memset(shape, 0, offsetof(gso_pass_shape, members));
    shape->encoding = encoding_of(plan->surface.format);
    shape->in_stretches = is_last && plan->piece->stage.stretch;
    shape->root = (uint8_t)(plan->member_count - 1);
    pass->texture_count = 0;
    for (int number = 0; number < plan->member_count; number++) {
        shape->members[shape->member_count++] =
            part_member(pass, plan->members[number], omits_idle_nodes);
    }
    if (is_last && plan->piece->continues) {
        shape->members[shape->member_count++] = read_lease(pass, &pass->renderer->partial, need);
    }
    shape->main_word =
        gso_pass_add_word(pass, (gso_word){.ints = {need.x - area.x, need.y - area.y}});
}
