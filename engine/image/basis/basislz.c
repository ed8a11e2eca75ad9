#include "image/basis/basislz.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/basis/huffman.h"

enum {
    HEADER_SIZE = 20,
    IMAGE_DESC_SIZE = 20,
    FLAG_P_FRAME = 2,
    HISTORY_SIZE_BITS = 13,
    PREDICTION_RUN_SYMBOL = 256,
    LONG_RUN_SYMBOL = 63,
    SHORTEST_RUN = 3,
    MOST_BLOCKS_IN_A_ROW = 1 << 14
};

/* Where a block's endpoint comes from. */
enum {
    FROM_LEFT,
    FROM_ABOVE,
    FROM_CORNER_OR_FRAME, /* above left, or in a P-frame the whole block of the frame before */
    FROM_DELTA
};

/* The four tables of the slices. The codebooks borrow them first. */
enum {
    PREDICTIONS,
    ENDPOINT_DELTAS,
    SELECTORS,
    SELECTOR_RUNS,
    TABLE_COUNT
};

typedef struct decoder {
    gso_huffman tables[TABLE_COUNT];
    uint32_t endpoint_count;
    uint32_t selector_count;
    uint32_t history_size;
    uint16_t history[1 << HISTORY_SIZE_BITS]; /* recent selectors, the most used near the front */
    uint8_t predictions[MOST_BLOCKS_IN_A_ROW / 2]; /* for each 2x2 blocks of two rows */
} decoder;

typedef struct slice {
    gso_bit_stream stream;
    size_t columns;
    size_t rows;
    const gso_etc1s_block *frame_before; /* or NULL */
    uint32_t prediction;
    uint64_t prediction_run;
    uint64_t selector_run;
    uint32_t history_rover;
} slice;

static uint32_t count_at(const gso_ktx2_file *file, size_t offset)
{
    const gso_span data = file->global_data;
    return data.size >= HEADER_SIZE ? gso_read_little_endian(data.data + offset, 2) : 0;
}

size_t gso_basislz_codebooks_size(const gso_ktx2_file *file)
{
    return count_at(file, 0) * sizeof(gso_etc1s_endpoint) +
           count_at(file, 2) * sizeof(gso_etc1s_selector);
}

size_t gso_basislz_working_size(void)
{
    return sizeof(decoder);
}

static bool read_endpoints(decoder *state, gso_span bytes, gso_etc1s_endpoint *endpoints)
{
    gso_bit_stream stream = {bytes};
    for (int table = 0; table < TABLE_COUNT; table++) {
        gso_huffman_read(&stream, &state->tables[table]);
    }
    const bool grey = gso_stream_take(&stream, 1);
    uint8_t base[3] = {16, 16, 16};
    uint32_t intensity = 0;
    for (uint32_t i = 0; i < state->endpoint_count; i++) {
        intensity = (intensity + gso_huffman_decode(&stream, &state->tables[3])) & 7;
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t before = base[channel];
            const gso_huffman *table = &state->tables[(before > 9) + (before > 21)];
            base[channel] = grey && channel > 0
                                ? base[0]
                                : (uint8_t)((before + gso_huffman_decode(&stream, table)) & 31);
        }
        endpoints[i] = gso_etc1s_make_endpoint(base, intensity);
    }
    return gso_stream_is_sound(&stream);
}

static bool read_selectors(decoder *state, gso_span bytes, gso_etc1s_selector *selectors)
{
    gso_bit_stream stream = {bytes};
    stream.damaged = gso_stream_take(&stream, 2) != 0;
    const bool raw = gso_stream_take(&stream, 1);
    if (!raw) {
        gso_huffman_read(&stream, &state->tables[0]);
    }
    uint32_t indices = 0;
    for (uint32_t i = 0; i < state->selector_count; i++) {
        indices = raw ? 0 : indices;
        for (int row = 0; row < 4; row++) {
            const uint32_t change = raw || i == 0 ? gso_stream_take(&stream, 8)
                                                  : gso_huffman_decode(&stream, &state->tables[0]);
            indices ^= (change & 0xFF) << 8 * row;
        }
        selectors[i] = gso_etc1s_make_selector(indices);
    }
    return gso_stream_is_sound(&stream);
}

static bool read_slice_tables(decoder *state, gso_span bytes)
{
    gso_bit_stream stream = {bytes};
    for (int table = 0; table < TABLE_COUNT; table++) {
        gso_huffman_read(&stream, &state->tables[table]);
    }
    state->history_size = gso_stream_take(&stream, HISTORY_SIZE_BITS);
    return gso_stream_is_sound(&stream);
}

/* Chunks of `width` bits, lowest first, each followed by a bit that is set if more come. */
static GSO_IN_LINE uint64_t read_number(gso_bit_stream *stream, int width)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 32; shift += width) {
        number |= (uint64_t)gso_stream_take(stream, width) << shift;
        if (!gso_stream_take(stream, 1)) {
            return number;
        }
    }
    stream->damaged = true;
    return 0;
}

/* Two bits for each of 2x2 blocks. */
static GSO_IN_LINE uint8_t next_predictions(const decoder *state, slice *at)
{
    if (at->prediction_run > 0) {
        at->prediction_run--;
        return (uint8_t)at->prediction;
    }
    const uint32_t symbol = gso_huffman_decode(&at->stream, &state->tables[PREDICTIONS]);
    if (symbol == PREDICTION_RUN_SYMBOL) {
        at->prediction_run = read_number(&at->stream, 4) + SHORTEST_RUN - 1;
    } else {
        at->prediction = symbol;
    }
    return (uint8_t)at->prediction;
}

/* A symbol is a selector, or past those a place in the history, or past those a run of the
 * history's first. */
static GSO_IN_LINE uint16_t next_selector(decoder *state, slice *at)
{
    if (at->selector_run > 0) {
        at->selector_run--;
        return state->history[0];
    }
    const uint32_t symbol = gso_huffman_decode(&at->stream, &state->tables[SELECTORS]);
    if (symbol < state->selector_count) {
        state->history[at->history_rover++] = (uint16_t)symbol;
        if (at->history_rover >= state->history_size) {
            at->history_rover = state->history_size / 2;
        }
        return (uint16_t)symbol;
    }
    const uint32_t place = symbol - state->selector_count;
    if (place < state->history_size) {
        const uint16_t selector = state->history[place];
        state->history[place] = state->history[place / 2];
        state->history[place / 2] = selector;
        return selector;
    }
    at->stream.damaged |= place > state->history_size || state->history_size == 0;
    const uint32_t run = gso_huffman_decode(&at->stream, &state->tables[SELECTOR_RUNS]);
    at->selector_run =
        (run == LONG_RUN_SYMBOL ? read_number(&at->stream, 7) : run) + SHORTEST_RUN - 1;
    return state->history[0];
}

/* `before` is the endpoint of the block that was decoded last. */
static GSO_IN_LINE uint32_t next_endpoint(const decoder *state, slice *at,
                                          const gso_etc1s_block *block, int source, uint32_t before)
{
    if (source == FROM_DELTA) {
        const uint32_t sum =
            before + gso_huffman_decode(&at->stream, &state->tables[ENDPOINT_DELTAS]);
        const uint32_t endpoint = sum < state->endpoint_count ? sum : sum - state->endpoint_count;
        at->stream.damaged |= endpoint >= state->endpoint_count;
        return endpoint;
    }
    const size_t distance = source == FROM_LEFT ? 1 : at->columns + (source != FROM_ABOVE);
    return (block - distance)->endpoint;
}

static bool decode_slice(decoder *state, slice at, gso_etc1s_block *blocks)
{
    memset(state->history, 0, (state->history_size + 1) * sizeof *state->history);
    at.history_rover = state->history_size / 2;
    uint32_t endpoint = 0;
    for (size_t y = 0; y < at.rows && gso_stream_is_sound(&at.stream); y++) {
        for (size_t x = 0; x < at.columns; x++) {
            if (x % 2 == 0 && y % 2 == 0) {
                state->predictions[x / 2] = next_predictions(state, &at);
            }
            const int source = state->predictions[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
            gso_etc1s_block *block = &blocks[y * at.columns + x];
            if (at.frame_before && source == FROM_CORNER_OR_FRAME) {
                *block = at.frame_before[block - blocks];
                endpoint = block->endpoint;
                continue;
            }
            if ((x == 0 && source != FROM_DELTA && source != FROM_ABOVE) ||
                (y == 0 && source != FROM_DELTA && source != FROM_LEFT)) {
                return false;
            }
            endpoint = next_endpoint(state, &at, block, source, endpoint);
            *block = (gso_etc1s_block){(uint16_t)endpoint, next_selector(state, &at)};
        }
    }
    return gso_stream_is_sound(&at.stream);
}

/* `descs` has one for each layer. */
static bool decode_level(decoder *state, gso_span bytes, const unsigned char *descs,
                         gso_basis *basis, int level)
{
    const gso_texture_region whole = gso_ktx2_level(&basis->shape, level);
    slice at = {.columns = gso_divide_up((size_t)whole.width, 4),
                .rows = gso_divide_up((size_t)whole.height, 4)};
    const size_t block_count = at.columns * at.rows;
    const size_t slice_count = basis->stores_alpha ? 2 : 1;
    gso_etc1s_block *blocks = (void *)basis->levels[level];
    for (int layer = 0; layer < whole.depth; layer++, descs += IMAGE_DESC_SIZE) {
        const bool follows = gso_read_little_endian(descs, 4) & FLAG_P_FRAME;
        for (size_t i = 0; i < slice_count; i++, blocks += block_count) {
            const size_t offset = gso_read_little_endian(descs + 4 + 8 * i, 4);
            const size_t size = gso_read_little_endian(descs + 8 + 8 * i, 4);
            if (offset > bytes.size || size > bytes.size - offset || (follows && layer == 0)) {
                return false;
            }
            at.stream = (gso_bit_stream){{bytes.data + offset, size}};
            at.frame_before = follows ? blocks - slice_count * block_count : NULL;
            if (!decode_slice(state, at, blocks)) {
                return false;
            }
        }
    }
    return true;
}

/* The endpoints, the selectors and the slices' tables, which follow the images' descs. */
static bool find_sections(const gso_ktx2_file *file, gso_span sections[3])
{
    const gso_span data = file->global_data;
    uint64_t offset = HEADER_SIZE;
    for (int level = 0; level < file->stored_level_count; level++) {
        offset += (uint64_t)gso_ktx2_level(&file->shape, level).depth * IMAGE_DESC_SIZE;
    }
    for (int i = 0; i < 3 && offset <= data.size; i++) {
        sections[i] =
            (gso_span){data.data + offset, gso_read_little_endian(data.data + 4 + 4 * i, 4)};
        offset += sections[i].size;
    }
    return offset <= data.size;
}

static gso_result decode(decoder *state, const gso_ktx2_file *file, gso_basis *basis,
                         gso_error *error)
{
    state->endpoint_count = count_at(file, 0);
    state->selector_count = count_at(file, 2);
    basis->endpoints = basis->memory;
    basis->selectors = (void *)(basis->endpoints + state->endpoint_count);
    gso_span sections[3] = {{0}};
    if (!find_sections(file, sections) || state->endpoint_count == 0 ||
        state->selector_count == 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "its BasisLZ codebooks are missing or cut");
    }
    if (!read_endpoints(state, sections[0], basis->endpoints) ||
        !read_selectors(state, sections[1], basis->selectors) ||
        !read_slice_tables(state, sections[2])) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "its BasisLZ codebooks are damaged");
    }
    const unsigned char *descs = file->global_data.data + HEADER_SIZE;
    for (int level = 0; level < basis->stored_level_count; level++) {
        if (!decode_level(state, file->levels[level], descs, basis, level)) {
            return gso_error_set(error, GSO_ERROR_FORMAT, "level %d's BasisLZ data is damaged",
                                 level);
        }
        descs += (size_t)gso_ktx2_level(&file->shape, level).depth * IMAGE_DESC_SIZE;
    }
    return GSO_OK;
}

gso_result gso_basislz_decode(const gso_ktx2_file *file, const gso_allocator *allocator,
                              gso_basis *basis, gso_error *error)
{
    decoder *state = gso_allocate(allocator, 1, sizeof *state);
    if (!state) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for BasisLZ's tables");
    }
    const gso_result result = decode(state, file, basis, error);
    gso_deallocate(allocator, state);
    return result;
}
