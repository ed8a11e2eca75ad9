#include "scene/sort.h"

#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_COUNT = 1 << DIGIT_BITS,
    FEWEST_FOR_RADIX = 48
};

static void sort_by_insertion(gso_sort_item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const gso_sort_item item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static void sort_by_digit(const gso_sort_item *from, gso_sort_item *to, size_t count, int shift)
{
    uint32_t starts[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGIT_COUNT + 1]++;
    }
    for (int digit = 0; digit < DIGIT_COUNT; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGIT_COUNT]++] = from[i];
    }
}

void gso_sort_items(gso_sort_item *items, size_t count)
{
    if (count < FEWEST_FOR_RADIX) {
        sort_by_insertion(items, count);
        return;
    }
    uint32_t varying_bits = 0;
    for (size_t i = 0; i < count; i++) {
        varying_bits |= items[i].key ^ items[0].key;
    }
    gso_sort_item *from = items;
    gso_sort_item *to = items + count;
    for (int shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((varying_bits >> shift) % DIGIT_COUNT != 0) {
            gso_sort_item *sorted = to;
            sort_by_digit(from, sorted, count, shift);
            to = from;
            from = sorted;
        }
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}
