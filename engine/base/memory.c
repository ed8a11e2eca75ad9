#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_custom(const gso_allocator *allocator)
{
    return allocator && allocator->reallocate && allocator->deallocate;
}

bool gso_multiply_sizes(size_t first, size_t second, size_t *product)
{
    if (second != 0 && first > (size_t)PTRDIFF_MAX / second) {
        return false;
    }
    *product = first * second;
    return true;
}

void *gso_reallocate(const gso_allocator *allocator, void *memory, size_t count,
                     size_t element_size)
{
    size_t size = 0;
    if (!gso_multiply_sizes(count, element_size, &size)) {
        return NULL;
    }
    if (size == 0) {
        size = 1;
    }
    if (is_custom(allocator)) {
        return allocator->reallocate(allocator->user, memory, size);
    }
    return realloc(memory, size);
}

void *gso_allocate(const gso_allocator *allocator, size_t count, size_t element_size)
{
    return gso_reallocate(allocator, NULL, count, element_size);
}

void *gso_allocate_zeroed(const gso_allocator *allocator, size_t count, size_t element_size)
{
    void *memory = gso_allocate(allocator, count, element_size);
    if (memory) {
        memset(memory, 0, count * element_size);
    }
    return memory;
}

void gso_deallocate(const gso_allocator *allocator, const void *memory)
{
    if (!memory) {
        return;
    }
    if (is_custom(allocator)) {
        allocator->deallocate(allocator->user, (void *)memory);
    } else {
        free((void *)memory);
    }
}

void *gso_duplicate(const gso_allocator *allocator, const void *data, size_t size)
{
    void *copy = gso_allocate(allocator, size, 1);
    if (copy && size > 0) {
        memcpy(copy, data, size);
    }
    return copy;
}

char *gso_duplicate_span(const gso_allocator *allocator, const char *start, size_t length)
{
    char *copy = gso_allocate(allocator, length + 1, 1);
    if (!copy) {
        return NULL;
    }
    if (length > 0) {
        memcpy(copy, start, length);
    }
    copy[length] = '\0';
    return copy;
}

char *gso_duplicate_string(const gso_allocator *allocator, const char *string)
{
    return gso_duplicate_span(allocator, string, string ? strlen(string) : 0);
}

bool gso_reserve(const gso_allocator *allocator, void *items_address, size_t *capacity,
                 size_t needed, size_t element_size)
{
    if (needed <= *capacity) {
        return true;
    }
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < needed) {
        grown = needed;
    }
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = gso_reallocate(allocator, items, grown, element_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

bool gso_is_zeroed(const void *memory, size_t size)
{
    const unsigned char *bytes = memory;
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}
