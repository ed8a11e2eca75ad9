/* Hands out ids that carry an owner, a slot and a generation, so that stale and foreign ids are
 * caught. The pool stores no data: its user keeps arrays indexed by slot. */
#ifndef GESSO_BASE_HANDLE_POOL_H
#define GESSO_BASE_HANDLE_POOL_H

#include <gesso/base.h>

enum {
    GSO_HANDLE_SLOT_BITS = 24,
    GSO_HANDLE_GENERATION_BITS = 18,
    GSO_HANDLE_OWNER_BITS = 22
};

typedef struct gso_handle_pool {
    const gso_allocator *allocator;
    uint32_t owner;
    uint32_t slot_count; /* every slot is below this */
    uint32_t live_count;
    uint32_t first_free;
    size_t capacity;
    struct gso_handle_slot {
        uint32_t generation; /* odd while the slot is in use */
        uint32_t next_free;
    } * slots;
} gso_handle_pool;

/* Takes a new owner number. Safe on any thread. */
void gso_handle_pool_init(gso_handle_pool *pool, const gso_allocator *allocator);
void gso_handle_pool_free(gso_handle_pool *pool);

/* A new id, or 0 when memory or slots run out. Its slot is at most the old `slot_count`. */
uint64_t gso_handle_acquire(gso_handle_pool *pool);

/* `id` must be live. */
void gso_handle_release(gso_handle_pool *pool, uint64_t id);

/* The live id in a slot, or 0. */
uint64_t gso_handle_at(const gso_handle_pool *pool, uint32_t slot);

static inline uint32_t gso_handle_slot(uint64_t id)
{
    return (uint32_t)id & ((1U << GSO_HANDLE_SLOT_BITS) - 1);
}

/* GSO_OK, GSO_ERROR_INVALID_ARGUMENT for 0, or GSO_ERROR_FOREIGN_HANDLE or _STALE_HANDLE. */
static inline gso_result gso_handle_check(const gso_handle_pool *pool, uint64_t id)
{
    if (id >> (GSO_HANDLE_SLOT_BITS + GSO_HANDLE_GENERATION_BITS) != pool->owner) {
        return id == 0 ? GSO_ERROR_INVALID_ARGUMENT : GSO_ERROR_FOREIGN_HANDLE;
    }
    const uint32_t slot = gso_handle_slot(id);
    const uint32_t generation =
        (uint32_t)(id >> GSO_HANDLE_SLOT_BITS) & ((1U << GSO_HANDLE_GENERATION_BITS) - 1);
    const bool live =
        slot < pool->slot_count && pool->slots[slot].generation == generation && (generation & 1);
    return live ? GSO_OK : GSO_ERROR_STALE_HANDLE;
}

#endif
