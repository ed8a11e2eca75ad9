#include "drawing.h"
#include "gl_spy.h"

#include <stdlib.h>
#include <string.h>

static void bytes_come_back_as_written(void **state)
{
    gso_context *ctx = test_context(state);
    const unsigned usages[] = {0, GSO_BUFFER_VERTEX, GSO_BUFFER_INDEX, GSO_BUFFER_UNIFORM,
                               GSO_BUFFER_STORAGE};
    for (int index = 0; index < GSO_COUNT(usages); index++) {
        const gso_buffer buffer = create_buffer(ctx, usages[index], "abcdefghijk", 11);
        char read[12] = "";
        assert_ok(ctx, gso_buffer_write(ctx, buffer, 3, "XYZ", 3));
        assert_ok(ctx, gso_buffer_read(ctx, buffer, 1, read, 9));
        assert_string_equal(read, "bcXYZghij");
        assert_ok(ctx, gso_buffer_write(ctx, buffer, 0, "0123456789A", 11));
        assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, read, 11));
        assert_string_equal(read, "0123456789A");
    }
}

static void a_buffer_without_data_is_zero(void **state)
{
    gso_context *ctx = test_context(state);
    const size_t size = (17 << 20) + 3; /* past one slice of a read */
    unsigned char *bytes = test_malloc(size);
    memset(bytes, 0xAB, size);
    assert_ok(ctx, gso_buffer_destroy(ctx, create_buffer(ctx, 0, bytes, size)));
    const gso_buffer buffer = create_buffer(ctx, 0, NULL, size);
    assert_ok(ctx, gso_buffer_write(ctx, buffer, size - 1, "z", 1));
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, bytes, size));
    assert_int_equal(bytes[0], 0);
    assert_int_equal(memcmp(bytes, bytes + 1, size - 2), 0);
    assert_int_equal(bytes[size - 1], 'z');
    test_free(bytes);
}

enum {
    ROW_BYTES = 4096
};

static gso_texture create_rows(gso_context *ctx, int count, const void *data)
{
    const gso_texture_desc desc = {
        .format = GSO_FORMAT_RGBA8, .width = ROW_BYTES / 4, .height = count, .data = data};
    return gso_texture_create(ctx, &desc);
}

static void assert_buffer_takes_write(gso_context *ctx, gso_buffer buffer, size_t offset)
{
    char read[8];
    assert_ok(ctx, gso_buffer_write(ctx, buffer, offset, "abcdefgh", sizeof read));
    assert_ok(ctx, gso_context_finish(ctx));
    assert_ok(ctx, gso_buffer_read(ctx, buffer, offset, read, sizeof read));
    assert_memory_equal(read, "abcdefgh", sizeof read);
}

static void assert_texture_takes_write(gso_context *ctx, gso_texture texture, int row)
{
    const gso_texture_region pair = {.x = ROW_BYTES / 4 - 2, .y = row, .width = 2, .height = 1};
    char read[8];
    assert_ok(ctx, gso_texture_write_region(ctx, texture, &pair, "abcdefgh", sizeof read));
    assert_ok(ctx, gso_context_finish(ctx));
    assert_ok(ctx, gso_texture_read_region(ctx, texture, &pair, read, sizeof read));
    assert_memory_equal(read, "abcdefgh", sizeof read);
}

/* A driver may give large copies to another engine of the GPU than small writes. */
static void a_small_write_lands_after_any_large_copy(void **state)
{
    gso_context *ctx = test_context(state);
    for (int rows = 4; rows <= 1024; rows *= 4) {
        const size_t size = (size_t)rows * ROW_BYTES;
        void *zeroes = test_calloc(1, size);
        const gso_buffer buffers[] = {create_buffer(ctx, 0, zeroes, size),
                                      create_buffer(ctx, 0, zeroes, size)};
        const gso_texture textures[] = {create_rows(ctx, rows, zeroes),
                                        create_rows(ctx, rows, zeroes)};
        test_free(zeroes);
        assert_ok(ctx, gso_buffer_copy(ctx, buffers[1], 0, (gso_buffer_range){buffers[0]}));
        assert_buffer_takes_write(ctx, buffers[1], size - 8);
        assert_ok(ctx, gso_buffer_clear(ctx, (gso_buffer_range){buffers[1]}));
        assert_buffer_takes_write(ctx, buffers[1], size - 8);
        assert_ok(ctx, gso_texture_copy_to_buffer(ctx, textures[0], NULL, buffers[1], 0));
        assert_buffer_takes_write(ctx, buffers[1], size - 8);
        assert_ok(ctx, gso_texture_copy(ctx, textures[1], NULL, textures[0], NULL));
        assert_texture_takes_write(ctx, textures[1], rows - 1);
        assert_ok(ctx, gso_texture_copy_from_buffer(ctx, textures[1], NULL, buffers[0], 0));
        assert_texture_takes_write(ctx, textures[1], rows - 1);
    }
}

/* Some drivers reorder a write and the work that was given just before it. */
static void a_write_lands_after_the_zeroes_that_came_before_it(void **state)
{
    gso_context *ctx = test_context(state);
    for (size_t round = 0; round < 200; round++) {
        const size_t size = (size_t)16 << round % 12;
        const size_t length = 1 + round % 8;
        const gso_buffer buffer = gso_buffer_create(ctx, &(gso_buffer_desc){.size = size});
        assert_ok(ctx, gso_buffer_write(ctx, buffer, size - 8, "abcdefgh", length));
        char read[8];
        assert_ok(ctx, gso_buffer_read(ctx, buffer, size - 8, read, length));
        assert_memory_equal(read, "abcdefgh", length);
        assert_ok(ctx, gso_buffer_destroy(ctx, buffer));
    }
}

static void ranges_are_cleared_and_copied(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer first = create_buffer(ctx, 0, "abcdefgh", 8);
    const gso_buffer second = create_buffer(ctx, 0, "ABCDEFGH", 8);
    assert_ok(ctx, gso_buffer_copy(ctx, second, 1, (gso_buffer_range){first, 5}));
    assert_ok(ctx, gso_buffer_clear(ctx, (gso_buffer_range){second, 5, 2}));
    char read[8];
    assert_ok(ctx, gso_buffer_read(ctx, second, 0, read, 8));
    assert_memory_equal(read, "AfghE\0\0H", 8);
    assert_refused(ctx, gso_buffer_copy(ctx, first, 2, (gso_buffer_range){first, 0, 4}),
                   GSO_ERROR_INVALID_ARGUMENT, "overlaps");
}

static void a_refusal_gives_the_label_and_the_numbers(void **state)
{
    gso_context *ctx = test_context(state);
    static const char bytes[4096] = {1};
    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = 65536, .label = "terrain"});
    assert_refused(
        ctx, gso_buffer_write(ctx, buffer, 65000, bytes, 4096), GSO_ERROR_INVALID_ARGUMENT,
        "buffer \"terrain\": write of 4096 bytes at offset 65000 passes its size of 65536");
    assert_refused(ctx, gso_buffer_write(ctx, buffer, SIZE_MAX, bytes, 2),
                   GSO_ERROR_INVALID_ARGUMENT, "passes its size");
    assert_refused(ctx, gso_buffer_read(ctx, buffer, 0, NULL, 4), GSO_ERROR_INVALID_ARGUMENT,
                   "NULL");
    char first = 9;
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 65000, &first, 1));
    assert_int_equal(first, 0);

    assert_not_created(ctx, gso_buffer_create(ctx, &(gso_buffer_desc){.label = "none"}),
                       GSO_ERROR_INVALID_ARGUMENT, "\"none\": its size is 0");
    assert_not_created(ctx, gso_buffer_create(ctx, &(gso_buffer_desc){.size = SIZE_MAX}),
                       GSO_ERROR_LIMIT, "limit");
    assert_not_created(ctx, gso_buffer_create(ctx, &(gso_buffer_desc){.size = 4, .reserved = {1}}),
                       GSO_ERROR_INVALID_ARGUMENT, "reserved");
    assert_not_created(ctx, gso_buffer_create(ctx, NULL), GSO_ERROR_INVALID_ARGUMENT, "NULL");
}

static void indices_stand_alone_where_they_must(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer_desc desc = {.usage = GSO_BUFFER_INDEX | GSO_BUFFER_VERTEX, .size = 4};
    if (gso_context_capabilities(ctx)->shared_index_buffers) {
        assert_created(ctx, gso_buffer_create(ctx, &desc));
        return;
    }
    assert_not_created(ctx, gso_buffer_create(ctx, &desc), GSO_ERROR_UNSUPPORTED,
                       "shared_index_buffers");
    const gso_buffer_range other = {create_buffer(ctx, 0, NULL, 4)};
    assert_refused(ctx,
                   gso_buffer_copy(ctx, create_buffer(ctx, GSO_BUFFER_INDEX, NULL, 4), 0, other),
                   GSO_ERROR_UNSUPPORTED, "shared_index_buffers");
}

static void a_readback_holds_the_contents_as_they_were(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer buffer = create_buffer(ctx, 0, "before", 7);
    const gso_readback readback = gso_readback_create(ctx, &(gso_readback_desc){0});
    char read[7] = "";
    assert_refused(ctx, gso_readback_collect(ctx, readback, read, 7), GSO_ERROR_INVALID_STATE,
                   "no transfer");
    assert_ok(ctx, gso_readback_start_buffer(ctx, readback, (gso_buffer_range){buffer}));
    assert_ok(ctx, gso_buffer_write(ctx, buffer, 0, "after", 6));
    assert_ok(ctx, gso_context_finish(ctx));
    assert_true(gso_readback_is_ready(ctx, readback));
    assert_refused(ctx, gso_readback_collect(ctx, readback, read, 6), GSO_ERROR_INVALID_ARGUMENT,
                   "holds 7 bytes");
    assert_ok(ctx, gso_readback_collect(ctx, readback, read, 7));
    assert_string_equal(read, "before");

    assert_ok(ctx, gso_readback_start_buffer(ctx, readback, (gso_buffer_range){buffer, 2, 4}));
    size_t size = 0;
    assert_string_equal(gso_readback_view(ctx, readback, &size), "ter");
    assert_int_equal(size, 4);
    assert_ok(ctx, gso_readback_destroy(ctx, readback));
}

/* Where each buffer has been written since it last got new storage. */
typedef struct upload_trace {
    size_t written_until[64];
    int overwrites;
} upload_trace;

static void trace_upload(void *user, unsigned buffer, size_t offset, size_t size, bool orphans)
{
    upload_trace *trace = user;
    size_t *until = &trace->written_until[buffer % 64];
    trace->overwrites += !orphans && offset < *until;
    *until = orphans ? 0 : offset + size;
}

static gso_pipeline create_point_pipeline(gso_context *ctx)
{
    return create_pipeline(
        ctx,
        "in uvec2 item;\n"
        "out vec4 tint;\n"
        "void main() {\n"
        "    vec2 at = (vec2(item.x % 40u, item.x / 40u) + 0.5) / vec2(40, 25);\n"
        "    gl_Position = gso_clip_position(\n"
        "        vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0));\n"
        "    gl_PointSize = 1.0;\n"
        "    tint = vec4(item.y % 256u, item.y / 256u, 0, 255) / 255.0;\n"
        "}",
        "in vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }",
        (gso_pipeline_desc){.attributes = {{"item", GSO_VERTEX_UINT32, 2}},
                            .primitive = GSO_PRIMITIVE_POINTS});
}

static void each_of_1000_streamed_draws_sees_its_own_data(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 40, 25);
    const gso_stream stream =
        gso_stream_create(ctx, &(gso_stream_desc){.chunk_size = 256, .max_size = 1024});
    gso_draw_desc draw = {.pipeline = create_point_pipeline(ctx), .count = 1};
    upload_trace trace = {0};
    gl_spy_watch_uploads(trace_upload, &trace);
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    for (uint32_t index = 0; index < 1000; index++) {
        uint32_t *item = gso_stream_map(ctx, stream, 64, &draw.vertex_buffers[0]);
        assert_non_null(item);
        item[0] = index;
        item[1] = 7 * index;
        assert_ok(ctx, gso_stream_commit(ctx, stream, 8));
        assert_ok(ctx, gso_draw(ctx, &draw));
        assert_ok(ctx, gso_stream_advance(ctx, stream));
    }
    assert_ok(ctx, gso_pass_end(ctx));
    gl_spy_watch_uploads(NULL, NULL);

    uint8_t pixels[1000][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    for (int index = 0; index < 1000; index++) {
        assert_pixel(pixels[index], 7 * index % 256, 7 * index / 256, 0, 255, 0);
    }
    assert_int_equal(trace.overwrites, 0);
    assert_in_range(gso_usage_total(ctx, "buffer", NULL).gpu_bytes, 256, 1024 + 256);
}

static void ranges_stay_valid_until_the_stream_advances(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_stream stream = gso_stream_create(
        ctx, &(gso_stream_desc){.usage = GSO_BUFFER_UNIFORM, .chunk_size = 16, .max_size = 16});
    gso_buffer_range ranges[20];
    for (int index = 0; index < GSO_COUNT(ranges); index++) {
        assert_ok(ctx, gso_stream_write(ctx, stream, &index, sizeof index, &ranges[index]));
    }
    for (int index = 0; index < GSO_COUNT(ranges); index++) {
        int value = -1;
        assert_ok(ctx, gso_buffer_read(ctx, ranges[index].buffer, ranges[index].offset, &value, 4));
        assert_int_equal(value, index);
    }
    assert_refused(ctx, gso_buffer_write(ctx, ranges[0].buffer, 0, "a", 1),
                   GSO_ERROR_INVALID_ARGUMENT, "belongs to a stream");
    assert_ok(ctx, gso_stream_advance(ctx, stream));
    assert_ok(ctx, gso_context_trim(ctx));
    assert_int_equal(gso_usage_total(ctx, "buffer", NULL).count, 0);
}

/* Three frames of a chunk each, which begin in the middle of one. */
static void an_internal_stream_starts_with_room_for_the_frames_in_flight(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_stream stream =
        gso_stream_create(ctx, &(gso_stream_desc){.chunk_size = 64, .internal = true});
    const char half_a_chunk[32] = {0};
    gso_buffer_range range;
    assert_ok(ctx, gso_stream_write(ctx, stream, half_a_chunk, sizeof half_a_chunk, &range));
    const uint64_t buffers = gso_usage_total(ctx, "buffer", NULL).count;
    for (int half = 0; half < 6; half++) {
        assert_ok(ctx, gso_stream_write(ctx, stream, half_a_chunk, sizeof half_a_chunk, &range));
    }
    assert_int_equal(gso_usage_total(ctx, "buffer", NULL).count, buffers);
    assert_ok(ctx, gso_stream_destroy(ctx, stream));
}

static void a_stream_maps_one_range_at_a_time(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_stream stream = gso_stream_create(ctx, &(gso_stream_desc){0});
    gso_buffer_range range;
    assert_refused(ctx, gso_stream_commit(ctx, stream, 0), GSO_ERROR_INVALID_STATE, "not mapped");
    assert_non_null(gso_stream_map(ctx, stream, 32, &range));
    assert_null(gso_stream_map(ctx, stream, 32, &range));
    assert_refused(ctx, gso_stream_commit(ctx, stream, 33), GSO_ERROR_INVALID_ARGUMENT, "33 bytes");
    assert_ok(ctx, gso_stream_commit(ctx, stream, 0));
    assert_ok(ctx, gso_stream_destroy(ctx, stream));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(bytes_come_back_as_written),
        GPU_TEST(a_buffer_without_data_is_zero),
        GPU_TEST(a_write_lands_after_the_zeroes_that_came_before_it),
        GPU_TEST(a_small_write_lands_after_any_large_copy),
        GPU_TEST(ranges_are_cleared_and_copied),
        GPU_TEST(a_refusal_gives_the_label_and_the_numbers),
        GPU_TEST(indices_stand_alone_where_they_must),
        GPU_TEST(a_readback_holds_the_contents_as_they_were),
        GPU_TEST(each_of_1000_streamed_draws_sees_its_own_data),
        GPU_TEST(ranges_stay_valid_until_the_stream_advances),
        GPU_TEST(an_internal_stream_starts_with_room_for_the_frames_in_flight),
        GPU_TEST(a_stream_maps_one_range_at_a_time),
    };
    return RUN_GPU_TESTS(tests);
}
