/* Sorting without allocating, which qsort() does not promise. */
#ifndef GESSO_SCENE_SORT_H
#define GESSO_SCENE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct gso_sort_item {
    uint32_t key;
    uint32_t index;
} gso_sort_item;

/* Stable and ascending. `items` has room for twice `count`, the second half being scratch. */
void gso_sort_items(gso_sort_item *items, size_t count);

/* A key that sorts as the number does. */
static inline uint32_t gso_sort_key_of_float(float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

#endif
