/* Modes 1 and 2: triangles, by the edges and vertices that they share with recent ones, and other
 * indices as deltas. */
#include "gltf/geometry/meshopt.h"

enum {
    FIFO_SIZE = 16,
    TABLE_SIZE = 16,
    INDICES_TAIL_SIZE = 4,
    /* The halves of a triangle's code. */
    NEW_VERTEX = 0,
    BEFORE_LAST = 13,
    AFTER_LAST = 14,
    EXPLICIT = 15,
    NO_EDGE = 15
};

/* A triangle reads at most 16 bytes of data, and the table that follows has as many. So `data` need
 * only be checked between triangles. */
typedef struct triangle_reader {
    const unsigned char *data;
    uint32_t next;
    uint32_t last;
    uint32_t edge_count; /* ever pushed */
    uint32_t vertex_count;
    uint32_t edges[FIFO_SIZE][2];
    uint32_t vertices[FIFO_SIZE];
} triangle_reader;

/* Takes at most five bytes. */
static inline uint32_t read_varint(const unsigned char **at)
{
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const uint32_t byte = *(*at)++;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return value;
}

static uint32_t undo_zigzag(uint32_t value)
{
    return value >> 1 ^ (0U - (value & 1));
}

static inline void store_index(unsigned char *elements, size_t place, size_t stride, uint32_t index)
{
    if (stride == 2) {
        gso_meshopt_store(elements + 2 * place, index, 2);
    } else {
        gso_meshopt_store(elements + 4 * place, index, 4);
    }
}

static inline uint32_t explicit_vertex(triangle_reader *reader)
{
    reader->last += undo_zigzag(read_varint(&reader->data));
    return reader->last;
}

static inline uint32_t recent_vertex(const triangle_reader *reader, unsigned age)
{
    return reader->vertices[(reader->vertex_count - 1 - age) % FIFO_SIZE];
}

static inline void push_vertex(triangle_reader *reader, uint32_t vertex)
{
    reader->vertices[reader->vertex_count++ % FIFO_SIZE] = vertex;
}

static inline void push_edge(triangle_reader *reader, uint32_t from, uint32_t to)
{
    uint32_t *edge = reader->edges[reader->edge_count++ % FIFO_SIZE];
    edge[0] = from;
    edge[1] = to;
}

static inline void read_on_edge(triangle_reader *reader, unsigned age, unsigned third,
                                uint32_t corners[3])
{
    const uint32_t *edge = reader->edges[(reader->edge_count - 1 - age) % FIFO_SIZE];
    corners[0] = edge[0];
    corners[1] = edge[1];
    if (third != NEW_VERTEX && third < BEFORE_LAST) {
        corners[2] = recent_vertex(reader, third);
        return;
    }
    if (third == NEW_VERTEX) {
        corners[2] = reader->next++;
    } else if (third == EXPLICIT) {
        corners[2] = explicit_vertex(reader);
    } else {
        corners[2] = third == AFTER_LAST ? ++reader->last : --reader->last;
    }
    push_vertex(reader, corners[2]);
}

static inline void read_apart(triangle_reader *reader, unsigned code, const unsigned char *table,
                              uint32_t corners[3])
{
    const bool is_in_table = code < AFTER_LAST;
    const unsigned others = is_in_table ? table[code] : *reader->data++;
    if (!is_in_table && others == 0) {
        reader->next = 0;
    }
    const unsigned sources[3] = {code == EXPLICIT ? EXPLICIT : NEW_VERTEX, others >> 4,
                                 others & 15};
    for (int i = 0; i < 3; i++) {
        corners[i] = sources[i] == NEW_VERTEX ? reader->next++
                     : sources[i] == EXPLICIT ? explicit_vertex(reader)
                                              : recent_vertex(reader, sources[i] - 1);
    }
    for (int i = 0; i < 3; i++) {
        if (sources[i] == NEW_VERTEX || sources[i] == EXPLICIT) {
            push_vertex(reader, corners[i]);
        }
    }
    push_edge(reader, corners[1], corners[0]);
}

/* Version 0 is older than the specification, and is what meshoptimizer 0.18 writes by default. It
 * has no codes for the vertices beside the last. */
static inline void read_triangle(triangle_reader *reader, unsigned code, bool is_version_0,
                                 const unsigned char *table, uint32_t corners[3])
{
    const unsigned age = code >> 4;
    const unsigned third = code & 15;
    if (age == NO_EDGE) {
        read_apart(reader, third, table, corners);
    } else if (is_version_0 && (third == BEFORE_LAST || third == AFTER_LAST)) {
        read_on_edge(reader, age, 1, corners);
        corners[2] = recent_vertex(reader, third);
    } else {
        read_on_edge(reader, age, third, corners);
    }
    push_edge(reader, corners[2], corners[1]);
    push_edge(reader, corners[0], corners[2]);
}

bool gso_meshopt_decode_triangles(const gso_meshopt_stream *stream, unsigned char *elements)
{
    const gso_span bytes = stream->bytes;
    const size_t count = stream->count / 3;
    const size_t stride = stream->stride;
    if (bytes.size < 1 + count + TABLE_SIZE || (bytes.data[0] | 1) != 0xe1) {
        return false;
    }
    const bool is_version_0 = bytes.data[0] == 0xe0;
    const unsigned char *codes = bytes.data + 1;
    const unsigned char *table = bytes.data + bytes.size - TABLE_SIZE;
    /* What was never pushed is past any vertex. */
    triangle_reader reader = {codes + count};
    memset(reader.edges, 0xff, sizeof reader.edges);
    memset(reader.vertices, 0xff, sizeof reader.vertices);
    for (size_t triangle = 0; triangle < count && reader.data <= table; triangle++) {
        uint32_t corners[3];
        read_triangle(&reader, codes[triangle], is_version_0, table, corners);
        for (size_t i = 0; i < 3; i++) {
            store_index(elements, 3 * triangle + i, stride, corners[i]);
        }
    }
    return reader.data == table;
}

bool gso_meshopt_decode_indices(const gso_meshopt_stream *stream, unsigned char *elements)
{
    const gso_span bytes = stream->bytes;
    if (bytes.size < 1 + INDICES_TAIL_SIZE || (bytes.data[0] | 1) != 0xd1) {
        return false;
    }
    const unsigned char *at = bytes.data + 1;
    const unsigned char *end = bytes.data + bytes.size - INDICES_TAIL_SIZE;
    uint32_t baselines[2] = {0};
    size_t done = 0;
    for (; done < stream->count && at < end; done++) {
        const uint32_t code = read_varint(&at);
        baselines[code & 1] += undo_zigzag(code >> 1);
        store_index(elements, done, stream->stride, baselines[code & 1]);
    }
    return done == stream->count && at == end;
}
