/* Finding a rig's nodes by their handles and by their names, at a cost that its size leaves alone.
 */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

static uint64_t key_of(const gso_rig *rig, const uint32_t *table, size_t index)
{
    return table == rig->lookup.by_id ? rig->node_ids[index] : rig->joints[index].name;
}

/* The slot that has a key, or else the free one that would. */
static uint32_t *slot_for(const gso_rig *rig, uint32_t *table, uint64_t key)
{
    for (uint64_t place = gso_hash(&key, sizeof key, 0);; place++) {
        uint32_t *slot = &table[place & (rig->lookup.slot_count - 1)];
        if (*slot == rig->node_count || key_of(rig, table, *slot) == key) {
            return slot;
        }
    }
}

gso_result gso_rig_lookup_create(gso_context *ctx, gso_rig *rig)
{
    size_t slot_count = 2;
    while (slot_count < 2 * rig->node_count) {
        slot_count *= 2;
    }
    uint32_t *slots = gso_allocate(gso_context_allocator(ctx), 2 * slot_count, sizeof *slots);
    if (!slots) {
        return gso_scene_out_of_memory(ctx);
    }
    rig->lookup = (gso_rig_lookup){slots, slots + slot_count, slot_count};
    for (size_t i = 0; i < 2 * slot_count; i++) {
        slots[i] = (uint32_t)rig->node_count;
    }
    for (size_t index = rig->node_count; index-- > 0;) {
        if (rig->node_ids[index] && index < rig->first_value) {
            *slot_for(rig, rig->lookup.by_id, rig->node_ids[index]) = (uint32_t)index;
        }
        if (rig->node_ids[index] && rig->joints[index].name) {
            *slot_for(rig, rig->lookup.by_name, rig->joints[index].name) = (uint32_t)index;
        }
    }
    return GSO_OK;
}

size_t gso_rig_index_of_name(const gso_rig *rig, uint64_t name)
{
    return *slot_for(rig, rig->lookup.by_name, name);
}

size_t gso_rig_index_of(const gso_rig *rig, uint32_t slot)
{
    return *slot_for(rig, rig->lookup.by_id, gso_scene_graph_node(rig->graph, slot).id);
}

gso_result gso_rig_find_joint(gso_context *ctx, const gso_rig *rig, gso_node joint,
                              const char *field, size_t *index)
{
    GSO_TRY(joint.id ? gso_scene_graph_check_node(ctx, rig->graph, joint) : GSO_OK);
    *index = joint.id ? gso_rig_index_of(rig, gso_handle_slot(joint.id)) : rig->node_count;
    if (*index == rig->node_count) {
        gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT, "`%s` is %s", field,
                        joint.id ? "not a node of the owner's rig" : "the null node");
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    return GSO_OK;
}
