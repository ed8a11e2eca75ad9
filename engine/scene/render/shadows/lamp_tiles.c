#include "scene/render/shadows/lamp_tiles.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/renderer.h"

enum {
    LAST_LEVEL = 4, /* a tile of this level is one cell */
    LAYER_CELLS = 1 << 2 * LAST_LEVEL,
    SMALLEST_TILE = 16,
    SMALLEST_BY_CHOICE = 256, /* a tile is smaller only for want of room */
    CUBE_LAYERS = 4,          /* the most that cubes add to the atlas */
    PERIOD = 32               /* in views; a lamp's demand is remembered for one to two of them */
};

/* A tile grows only when it is this many times too small, and takes room from another only when it
 * is this many times more in need. */
#define HYSTERESIS 1.4f

/* What it costs to take a tile's place. */
enum {
    COST_OF_IDLE = 1,
    COST_OF_MOVING = LAYER_CELLS,
    COST_OF_SETTLED = LAYER_CELLS * LAYER_CELLS * 2
};

static int cells_at(int level)
{
    return LAYER_CELLS >> 2 * level;
}

static int coarsest_level(int resolution)
{
    int level = 0;
    while (level < LAST_LEVEL && resolution >> (level + 1) >= SMALLEST_TILE) {
        level++;
    }
    return level;
}

static int finest_level(int resolution, int face_count)
{
    return gso_min_int(face_count > 1, coarsest_level(resolution));
}

static int layers_for(int tile_count, int level)
{
    return (int)gso_divide_up((size_t)tile_count * (size_t)cells_at(level), LAYER_CELLS);
}

/* Whether it has been used of late, and could be again. */
static bool is_active(const gso_render_job *job, const gso_kept_lamp *lamp)
{
    const gso_node_data *node = &job->graph->nodes[lamp->slot];
    return lamp->last_use / PERIOD + 1 >= job->renderer->shadows.now / PERIOD && node->extras &&
           node->extras->light.shadows && node->extras->light.type >= GSO_LIGHT_POINT &&
           !(node->flags & GSO_NODE_UNSEEN) && (node->layers & lamp->layers);
}

/* A camera with other layers sees other casters, so its lamps have tiles of their own. */
int gso_lamp_tiles_layers(const gso_render_job *job, int resolution)
{
    const gso_lamp_tiles *lamps = &job->renderer->shadows.lamps;
    int spots = job->spot_shadow_count;
    int cubes = job->cube_shadow_count;
    for (size_t i = 0; i < lamps->count; i++) {
        const gso_kept_lamp *lamp = &lamps->items[i];
        if (lamp->layers != job->camera.layers && is_active(job, lamp)) {
            ++*(lamp->face_count > 1 ? &cubes : &spots);
        }
    }
    const int faces = GSO_MOST_LAMP_FACES * gso_min_int(cubes, GSO_MAX_SHADOWED_LAMPS);
    const int for_cubes =
        gso_max_int(gso_min_int(layers_for(faces, finest_level(resolution, faces)), CUBE_LAYERS),
                    layers_for(faces, coarsest_level(resolution)));
    return gso_min_int(spots + for_cubes, GSO_MAX_LAMP_LAYERS);
}

int gso_lamp_tiles_room(const gso_render_job *job)
{
    const int resolution = job->renderer->shadows.size.resolution;
    const int tiles = GSO_MAX_LAMP_LAYERS * LAYER_CELLS / cells_at(coarsest_level(resolution));
    return job->cube_shadow_count > 0 ? tiles / GSO_MOST_LAMP_FACES : tiles;
}

static void take_away_tile(gso_kept_lamp *lamp, int face)
{
    lamp->cells[face] = -1;
    lamp->faces[face].valid = false;
}

static void set_level(gso_kept_lamp *lamp, int level)
{
    for (int face = 0; face < GSO_MOST_LAMP_FACES; face++) {
        take_away_tile(lamp, face);
    }
    lamp->level = level;
}

/* The lamp's own item, or else a new one, or else the one that has been idle longest. */
static gso_result find_item(const gso_render_job *job, uint32_t slot, size_t *index)
{
    gso_lamp_tiles *lamps = &job->renderer->shadows.lamps;
    *index = 0;
    for (size_t i = 0; i < lamps->count; i++) {
        const gso_kept_lamp *lamp = &lamps->items[i];
        if (lamp->slot == slot && lamp->layers == job->camera.layers) {
            *index = i;
            return GSO_OK;
        }
        *index = lamp->last_use < lamps->items[*index].last_use ? i : *index;
    }
    if (lamps->count < GSO_MAX_KEPT_LAMPS) {
        GSO_TRY(GSO_GROW(job->ctx, lamps->items, lamps->capacity, lamps->count + 1));
        *index = lamps->count++;
        lamps->items[*index] = (gso_kept_lamp){0};
    }
    gso_kept_lamp *lamp = &lamps->items[*index];
    lamp->slot = slot;
    lamp->layers = job->camera.layers;
    lamp->face_count = 0;
    return GSO_OK;
}

/* The demand as of now. */
static void age_demands(const gso_kept_lamp *lamp, uint64_t now, float demands[2])
{
    const uint64_t periods = now / PERIOD - lamp->last_use / PERIOD;
    demands[1] = periods == 0 ? lamp->demands[1] : periods == 1 ? lamp->demands[0] : 0.0f;
    demands[0] = periods == 0 ? lamp->demands[0] : 0.0f;
}

gso_result gso_lamp_tiles_ask(const gso_render_job *job, gso_lamp_request request, size_t *index)
{
    gso_shadow_atlas *atlas = &job->renderer->shadows;
    GSO_TRY(find_item(job, request.slot, index));
    gso_kept_lamp *lamp = &atlas->lamps.items[*index];
    if (lamp->face_count != request.face_count) {
        lamp->face_count = request.face_count;
        lamp->demands[0] = lamp->demands[1] = 0.0f;
        set_level(lamp, -1);
    }
    age_demands(lamp, atlas->now, lamp->demands);
    lamp->demands[0] = fmaxf(lamp->demands[0], request.demand);
    lamp->takes_room = request.takes_room;
    lamp->last_use = atlas->now;
    return GSO_OK;
}

/* An active lamp, while the sizes are settled. */
typedef struct claim {
    gso_kept_lamp *lamp;
    float demand;
    int level;
} claim;

typedef struct arrangement {
    gso_shadow_atlas *atlas;
    int coarsest;
    int cell_count;
    claim claims[GSO_MAX_KEPT_LAMPS];
    int claim_count;
    bool claimed[GSO_MAX_KEPT_LAMPS]; /* by index among the items */
} arrangement;

/* The level that it would have with room to spare. It never shrinks by choice. */
static int preferred_level(const arrangement *work, const gso_kept_lamp *lamp, float demand)
{
    const int resolution = work->atlas->size.resolution;
    int level = finest_level(resolution, lamp->face_count);
    if (lamp->takes_room) {
        return level;
    }
    if (lamp->level >= 0) {
        demand /= HYSTERESIS;
    }
    const int coarsest = lamp->level >= 0 ? lamp->level : work->coarsest;
    while (level < coarsest &&
           (float)(resolution >> (level + 1)) >= fmaxf(demand, SMALLEST_BY_CHOICE)) {
        level++;
    }
    return level;
}

static void add_claim(arrangement *work, size_t index)
{
    gso_kept_lamp *lamp = &work->atlas->lamps.items[index];
    float demands[2];
    age_demands(lamp, work->atlas->now, demands);
    const float demand = fmaxf(fmaxf(demands[0], demands[1]), 1e-6f);
    work->claims[work->claim_count++] = (claim){lamp, demand, preferred_level(work, lamp, demand)};
    work->claimed[index] = true;
}

/* This view's lamps, and as many of the other active ones as could fit beside them. */
static void gather_claims(const gso_render_job *job, arrangement *work)
{
    const gso_lamp_tiles *lamps = &work->atlas->lamps;
    int tiles_left = work->cell_count / cells_at(work->coarsest);
    for (size_t i = 0; i < lamps->count; i++) {
        if (lamps->items[i].last_use == work->atlas->now) {
            tiles_left -= lamps->items[i].face_count;
            add_claim(work, i);
        }
    }
    assert(tiles_left >= 0);
    for (size_t i = 0; i < lamps->count; i++) {
        const gso_kept_lamp *lamp = &lamps->items[i];
        if (!work->claimed[i] && lamp->face_count <= tiles_left && is_active(job, lamp)) {
            tiles_left -= lamp->face_count;
            add_claim(work, i);
        }
    }
}

/* How well it could do with half the size. It is easier to forgo growing than to shrink. */
static float surplus_of(const arrangement *work, const claim *entry)
{
    if (entry->level == work->coarsest) {
        return 0.0f;
    }
    const float surplus = (float)(work->atlas->size.resolution >> entry->level) / entry->demand;
    return entry->level < entry->lamp->level ? HYSTERESIS * surplus : surplus;
}

static int excess_cells(const arrangement *work)
{
    int excess = -work->cell_count;
    for (int i = 0; i < work->claim_count; i++) {
        excess += work->claims[i].lamp->face_count * cells_at(work->claims[i].level);
    }
    return excess;
}

/* Where room is short, growing moves other tiles. So only the lamp most in need tries, by a step.
 */
static void ration_growth(arrangement *work)
{
    claim *neediest = NULL;
    float most_need = HYSTERESIS;
    for (int i = 0; i < work->claim_count; i++) {
        claim *entry = &work->claims[i];
        if (entry->level < entry->lamp->level) {
            entry->level = entry->lamp->level;
            const float need =
                entry->demand / (float)(work->atlas->size.resolution >> entry->level);
            neediest = need > most_need ? entry : neediest;
            most_need = fmaxf(need, most_need);
        }
    }
    if (neediest) {
        neediest->level--;
    }
}

static void shrink_to_fit(arrangement *work)
{
    float surpluses[GSO_MAX_KEPT_LAMPS] = {0};
    int excess = excess_cells(work);
    for (int i = 0; i < work->claim_count; i++) {
        surpluses[i] = surplus_of(work, &work->claims[i]);
    }
    while (excess > 0) {
        int richest = 0;
        for (int i = 1; i < work->claim_count; i++) {
            richest = surpluses[i] > surpluses[richest] ? i : richest;
        }
        claim *entry = &work->claims[richest];
        assert(entry->level < work->coarsest);
        entry->level++;
        excess -= 3 * entry->lamp->face_count * cells_at(entry->level);
        surpluses[richest] = surplus_of(work, entry);
    }
}

/* The first cell of the square of this level whose tiles are the least loss. Tiles are placed from
 * the largest down, so there is always one that holds only idle tiles and smaller ones. */
static int cheapest_square(const arrangement *work, int level)
{
    const gso_lamp_tiles *lamps = &work->atlas->lamps;
    const int cells = cells_at(level);
    const int square_count = work->cell_count / cells;
    int costs[GSO_MAX_LAMP_LAYERS * LAYER_CELLS];
    memset(costs, 0, (size_t)square_count * sizeof *costs);
    for (size_t i = 0; i < lamps->count; i++) {
        const gso_kept_lamp *lamp = &lamps->items[i];
        const int cost = !work->claimed[i]     ? COST_OF_IDLE
                         : lamp->level > level ? COST_OF_MOVING
                                               : COST_OF_SETTLED;
        for (int face = 0; face < lamp->face_count; face++) {
            const int first = lamp->cells[face];
            for (int cell = first; first >= 0 && cell < first + cells_at(lamp->level);
                 cell += cells) {
                costs[cell / cells] += cost;
            }
        }
    }
    int cheapest = 0;
    for (int square = 1; square < square_count; square++) {
        cheapest = costs[square] < costs[cheapest] ? square : cheapest;
    }
    assert(costs[cheapest] < COST_OF_SETTLED);
    return cheapest * cells;
}

static void evict(gso_lamp_tiles *lamps, int first_cell, int cell_count)
{
    for (size_t i = 0; i < lamps->count; i++) {
        gso_kept_lamp *lamp = &lamps->items[i];
        for (int face = 0; face < lamp->face_count; face++) {
            const int first = lamp->cells[face];
            if (first >= 0 && first < first_cell + cell_count &&
                first_cell < first + cells_at(lamp->level)) {
                take_away_tile(lamp, face);
            }
        }
    }
}

/* Cells are in Morton's order, so that a tile's are consecutive. */
static gso_shadow_square square_at(gso_shadow_atlas_size size, int cell, int level)
{
    int column = 0;
    int row = 0;
    for (int bit = 0; bit < LAST_LEVEL; bit++) {
        column |= (cell >> 2 * bit & 1) << bit;
        row |= (cell >> (2 * bit + 1) & 1) << bit;
    }
    return (gso_shadow_square){size.cascade_layers + cell / LAYER_CELLS,
                               column * size.resolution >> LAST_LEVEL,
                               row * size.resolution >> LAST_LEVEL, size.resolution >> level};
}

static void place_tiles(const arrangement *work, gso_kept_lamp *lamp)
{
    for (int face = 0; face < lamp->face_count; face++) {
        if (lamp->cells[face] < 0) {
            const int cell = cheapest_square(work, lamp->level);
            evict(&work->atlas->lamps, cell, cells_at(lamp->level));
            lamp->cells[face] = cell;
            lamp->faces[face].square = square_at(work->atlas->size, cell, lamp->level);
        }
    }
}

void gso_lamp_tiles_arrange(const gso_render_job *job)
{
    gso_shadow_atlas *atlas = &job->renderer->shadows;
    arrangement work = {atlas, coarsest_level(atlas->size.resolution),
                        atlas->size.lamp_layers * LAYER_CELLS};
    gather_claims(job, &work);
    if (excess_cells(&work) > 0) {
        ration_growth(&work);
        shrink_to_fit(&work);
    }
    for (int i = 0; i < work.claim_count; i++) {
        if (work.claims[i].level != work.claims[i].lamp->level) {
            set_level(work.claims[i].lamp, work.claims[i].level);
        }
    }
    for (int level = 0; level <= work.coarsest; level++) {
        for (int i = 0; i < work.claim_count; i++) {
            if (work.claims[i].level == level) {
                place_tiles(&work, work.claims[i].lamp);
            }
        }
    }
}

static bool boxes_meet(const gso_bounds *first, const gso_bounds *second)
{
    return first->min.x <= second->max.x && second->min.x <= first->max.x &&
           first->min.z <= second->max.z && second->min.z <= first->max.z &&
           first->min.y <= second->max.y && second->min.y <= first->max.y;
}

void gso_lamp_tiles_note_changes(gso_lamp_tiles *lamps, const gso_change_log *changes)
{
    for (size_t i = 0; i < lamps->count; i++) {
        gso_kept_lamp *lamp = &lamps->items[i];
        for (int box = 0; box < changes->count; box++) {
            const int near_faces =
                boxes_meet(&lamp->reach, &changes->boxes[box]) ? lamp->face_count : 0;
            for (int face = 0; face < near_faces; face++) {
                gso_shadow_tile_note_change(&lamp->faces[face], &changes->boxes[box]);
            }
        }
    }
}
