#include "canvas/shelves.h"

#include "base/memory.h"

/* The lowest row that has room, or NULL. */
static gso_rect *find_row(gso_shelves *shelves, int side, gso_rect place)
{
    gso_rect *best = NULL;
    for (size_t index = 0; index < shelves->count; index++) {
        gso_rect *row = &shelves->rows[index];
        const bool fits = row->height >= place.height && place.width <= side - row->width;
        if (fits && (!best || row->height < best->height)) {
            best = row;
        }
    }
    return best;
}

gso_result gso_shelves_place(gso_shelves *shelves, const gso_allocator *allocator, int side,
                             gso_rect *place)
{
    gso_rect *row = find_row(shelves, side, *place);
    const gso_rect last = shelves->count > 0 ? shelves->rows[shelves->count - 1] : (gso_rect){0};
    const int top = last.y + last.height;
    const bool can_add_row = place->width <= side && place->height <= side - top;
    const bool wastes_row = row && row->height - place->height > place->height / 2;
    if (can_add_row && (!row || wastes_row)) {
        if (!GSO_RESERVE(allocator, shelves->rows, shelves->capacity, shelves->count + 1)) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        row = &shelves->rows[shelves->count++];
        *row = (gso_rect){.y = top, .height = place->height};
    }
    if (!row) {
        return GSO_ERROR_LIMIT;
    }
    place->x = row->width;
    place->y = row->y;
    row->width += place->width;
    return GSO_OK;
}
