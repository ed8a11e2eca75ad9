#include "base/handle_pool.h"

#include "base/memory.h"

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <stdatomic.h>
#endif

#define NO_SLOT UINT32_MAX

static uint32_t count_owner(void)
{
#ifdef _MSC_VER
    static volatile long owners;
    return (uint32_t)_InterlockedIncrement(&owners);
#else
    static atomic_uint owners;
    return atomic_fetch_add(&owners, 1) + 1;
#endif
}

void gso_handle_pool_init(gso_handle_pool *pool, const gso_allocator *allocator)
{
    *pool = (gso_handle_pool){.allocator = allocator, .first_free = NO_SLOT};
    while (pool->owner == 0) {
        pool->owner = count_owner() & ((1U << GSO_HANDLE_OWNER_BITS) - 1);
    }
}

void gso_handle_pool_free(gso_handle_pool *pool)
{
    gso_deallocate(pool->allocator, pool->slots);
    *pool = (gso_handle_pool){.allocator = pool->allocator, .first_free = NO_SLOT};
}

uint64_t gso_handle_at(const gso_handle_pool *pool, uint32_t slot)
{
    if (slot >= pool->slot_count || !(pool->slots[slot].generation & 1)) {
        return 0;
    }
    const uint64_t owner = (uint64_t)pool->owner << GSO_HANDLE_GENERATION_BITS;
    return (owner | pool->slots[slot].generation) << GSO_HANDLE_SLOT_BITS | slot;
}

uint64_t gso_handle_acquire(gso_handle_pool *pool)
{
    uint32_t slot = pool->first_free;
    if (slot != NO_SLOT) {
        pool->first_free = pool->slots[slot].next_free;
    } else {
        slot = pool->slot_count;
        if (slot >= 1U << GSO_HANDLE_SLOT_BITS ||
            !GSO_RESERVE(pool->allocator, pool->slots, pool->capacity, (size_t)slot + 1)) {
            return 0;
        }
        pool->slots[slot].generation = 0;
        pool->slot_count++;
    }
    pool->slots[slot].generation++;
    pool->live_count++;
    return gso_handle_at(pool, slot);
}

void gso_handle_release(gso_handle_pool *pool, uint64_t id)
{
    const uint32_t slot = gso_handle_slot(id);
    pool->slots[slot].generation++;
    pool->live_count--;
    /* A slot whose generation would wrap is retired, so that no old id can match it again. */
    if (pool->slots[slot].generation < 1U << GSO_HANDLE_GENERATION_BITS) {
        pool->slots[slot].next_free = pool->first_free;
        pool->first_free = slot;
    }
}
