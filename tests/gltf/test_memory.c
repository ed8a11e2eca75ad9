/* Small files that ask for much. Under the least max_decoded_size that lets one through, parsing,
 * the model and an instance in use take no more than that, nor far less. */
#include "samples.h"
#include "uastc_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 1 << 20,
    HEADER_SIZE = 32
};

/* Accessors: 0 three positions; 1 joints that are all 65535; 2 weights of 1; 3 joints that are 0;
 * 4 many positions; 5 and 6 many times and rotations; 7 matrices; 8 many indices; 9 one number. */
#define START                                                                                      \
    "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 24, 'uri': "                         \
    "'data:;base64,////////////////////////////////'}], "                                          \
    "'bufferViews': [{'buffer': 0, 'byteLength': 24}], 'accessors': ["                             \
    "{'componentType': 5126, 'count': 3, 'type': 'VEC3'},"                                         \
    "{'bufferView': 0, 'componentType': 5123, 'count': 3, 'type': 'VEC4'},"                        \
    "{'bufferView': 0, 'componentType': 5123, 'normalized': true, 'count': 3, 'type': 'VEC4'},"    \
    "{'componentType': 5123, 'count': 3, 'type': 'VEC4'},"                                         \
    "{'componentType': 5126, 'count': 3000, 'type': 'VEC3'},"                                      \
    "{'componentType': 5126, 'count': 3000, 'type': 'SCALAR'},"                                    \
    "{'componentType': 5126, 'count': 9000, 'type': 'VEC4'},"                                      \
    "{'componentType': 5126, 'count': 300, 'type': 'MAT4'},"                                       \
    "{'componentType': 5125, 'count': 30000, 'type': 'SCALAR'},"                                   \
    "{'componentType': 5126, 'count': 1, 'type': 'SCALAR'}], "

#define TRIANGLE "{'attributes': {'POSITION': 0}}"
#define SKINNED "{'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 2}}"
#define ONE_NODE "'nodes': [{'mesh': 0}], "
#define COPIES "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 4}}}"

/* What any scene takes once it is drawn, which is no file's doing. */
static const char plainest[] = START ONE_NODE "'meshes': [{'primitives': [" TRIANGLE "]}]}";

/* In a pattern, <12 text> stands for twelve of the text with commas between, and # in it for the
 * number of each. */
static const char *const patterns[] = {
    ONE_NODE "'meshes': [{'primitives': [<20 {'attributes': {'POSITION': 0, 'JOINTS_0': 1, "
             "'WEIGHTS_0': 2}}>]}]",
    ONE_NODE "'meshes': [{'primitives': [<2100 " TRIANGLE ">]}]",
    ONE_NODE "'meshes': [{'name': '<10000 a>', 'primitives': [<200 " SKINNED ">]}]",
    ONE_NODE "'meshes': [{'primitives': [<65 {'attributes': {'POSITION': 4, 'NORMAL': 4}}>]}]",
    ONE_NODE "'meshes': [{'primitives': [<33 {'attributes': {'POSITION': 0}, 'indices': 8}>]}]",
    ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 4}, 'targets': [{'TANGENT': "
             "4}, <50 {}>]}]}]",
    "'nodes': [<11 {'mesh': 0, " COPIES "}>], 'meshes': [{'primitives': [" TRIANGLE "]}]",
    "'nodes': [{'mesh': 0, " COPIES "}], 'meshes': [{'weights': [<100 1>], 'primitives': "
    "[{'attributes': {'POSITION': 0}, 'targets': [<100 {}>]}]}]",
    "'nodes': [<4100 {'name': '#', 'mesh': 0, 'camera': 0, 'extensions': {'KHR_lights_punctual': "
    "{'light': 0}}}>], "
    "'cameras': [{'type': 'perspective', 'perspective': {}}], "
    "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'range': 1}]}}, "
    "'meshes': [{'primitives': [" TRIANGLE "]}]",
    "'nodes': [<100 {'mesh': 0, 'skin': #}>], 'meshes': [{'primitives': [" SKINNED "]}], "
    "'skins': [<100 {'inverseBindMatrices': 7, 'joints': [<300 0>]}>]",
    "'materials': [<2100 {}>]",
    "'samplers': [<2100 {}>], 'animations': [<2100 {}>]",
    "'nodes': [<50 {}>], 'animations': [{'samplers': [{'input': 5, 'output': 6, 'interpolation': "
    "'CUBICSPLINE'}], "
    "'channels': [<50 {'sampler': 0, 'target': {'node': #, 'path': 'rotation'}}>]}]",
    "'nodes': [<4100 {'name': '#'}>], 'animations': [{}]",
    ("'images': [<40 {'uri': 'flat.png'}>], 'textures': [<40 {'source': #}>], "
     "'materials': [<40 {'normalTexture': {'index': #}, 'emissiveTexture': {'index': #}}>]"),
    ("'images': [<40 {'uri': 'flat.ktx2'}>], 'textures': [<40 {'source': #}>], "
     "'materials': [<40 {'normalTexture': {'index': #}, 'emissiveTexture': {'index': #}}>]"),
    ("'nodes': [<500 {'mesh': #}>], 'materials': [<500 {}>], "
     "'meshes': [<500 {'primitives': [{'attributes': {'POSITION': 0}, 'material': #}]}>], "
     "'animations': [{'samplers': [{'input': 9, 'output': 9}], 'channels': [<500 {'sampler': 0, "
     "'target': {'path': 'pointer', 'extensions': {'KHR_animation_pointer': "
     "{'pointer': '/materials/#/pbrMetallicRoughness/metallicFactor'}}}}>]}]"),
};

typedef struct meter {
    size_t used;
    size_t peak;
} meter;

static void *reallocate(void *user, void *memory, size_t size)
{
    meter *bytes = user;
    size_t *block = memory ? (size_t *)(void *)((char *)memory - HEADER_SIZE) : NULL;
    bytes->used += size - (block ? *block : 0);
    bytes->peak = bytes->used > bytes->peak ? bytes->used : bytes->peak;
    block = realloc(block, size + HEADER_SIZE);
    assert_non_null(block);
    *block = size;
    return (char *)block + HEADER_SIZE;
}

static void deallocate(void *user, void *memory)
{
    size_t *block = (size_t *)(void *)((char *)memory - HEADER_SIZE);
    ((meter *)user)->used -= *block;
    free(block);
}

/* Writes a pattern up to its end or a closing bracket, and returns where that is. */
static const char *expand(const char *pattern, long number, char **next)
{
    for (; *pattern && *pattern != '>'; pattern++) {
        if (*pattern == '#') {
            *next += snprintf(*next, 16, "%ld", number);
        } else if (*pattern == '<') {
            char *item = NULL;
            const long count = strtol(pattern + 1, &item, 10);
            for (long index = 0; index < count; index++) {
                *next += snprintf(*next, 2, "%s", index > 0 ? "," : "");
                pattern = expand(item, index, next);
            }
        } else {
            *(*next)++ = *pattern;
        }
    }
    return pattern;
}

static bool open_image(void *user, const char *path, gso_file *file)
{
    static uastc_file basis;
    const gso_encoded_image *png = user;
    uastc_open(&basis, 128, 128);
    *file =
        strstr(path, ".ktx2") ? (gso_file){&basis, sizeof basis} : (gso_file){png->data, png->size};
    return true;
}

static gso_encoded_image encode_flat_png(void)
{
    gso_image image;
    gso_encoded_image png;
    assert_int_equal(gso_image_create(&(gso_image_desc){.width = 256, .height = 256}, &image, NULL),
                     GSO_OK);
    assert_int_equal(
        gso_image_encode(&image, &(gso_image_save_desc){.codec = GSO_CODEC_PNG}, &png, NULL),
        GSO_OK);
    gso_image_free(&image);
    return png;
}

static gso_gltf_desc describe(const char *pattern, gso_encoded_image *png, meter *bytes)
{
    static char text[TEXT_SIZE];
    char *next = text;
    expand(pattern, 0, &next);
    *next = '\0';
    sample_requote(text);
    return (gso_gltf_desc){.path = "model.gltf",
                           .data = text,
                           .size = strlen(text),
                           .allocator = {reallocate, deallocate, bytes},
                           .files = {open_image, NULL, png}};
}

/* To within a 256th of a MiB. */
static uint64_t least_limit(gso_gltf_desc desc)
{
    uint64_t limit = 1 << 28;
    for (uint64_t step = limit / 2; step >= 1 << 12; step /= 2) {
        desc.limits.max_decoded_size = limit - step;
        gso_error error;
        gso_gltf *gltf = gso_gltf_parse(&desc, &error);
        if (!gltf) {
            assert_error(&error, error.code, GSO_ERROR_LIMIT, "");
        }
        limit -= gltf ? step : 0;
        gso_gltf_free(gltf);
    }
    return limit;
}

/* Returns the GPU's bytes. */
static uint64_t use_model(gso_context *ctx, const gso_gltf *gltf, gso_target target)
{
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_node root = gso_model_instantiate(ctx, model, scene, NULL);
    assert_created(ctx, root);
    gso_model_info info;
    assert_ok(ctx, gso_model_get_info(ctx, model, &info));
    if (info.animation_count == 1) {
        assert_ok(ctx,
                  gso_node_play(ctx, root, &(gso_play_desc){gso_model_animation(ctx, model, 0)}));
    }
    gso_pick pick;
    assert_ok(ctx, gso_scene_pick(ctx, scene, &(gso_pick_desc){{{0, 0, 5}, {0, 0, -1}}}, &pick));
    assert_ok(ctx, gso_scene_render(ctx, scene, &(gso_render_desc){target}));
    const uint64_t gpu_bytes = gso_usage_total(ctx, NULL, NULL).gpu_bytes;
    gso_scene_destroy(ctx, scene);
    gso_model_destroy(ctx, model);
    return gpu_bytes;
}

/* The first use leaves the context with what any scene needs, such as programs and streams. */
static uint64_t bytes_taken(gso_context *ctx, const gso_gltf_desc *desc, gso_target target,
                            meter *bytes)
{
    uint64_t taken = 0;
    for (int use = 0; use < 2; use++) {
        const uint64_t before = bytes->used + gso_usage_total(ctx, NULL, NULL).gpu_bytes;
        bytes->peak = bytes->used;
        gso_gltf *gltf = gso_gltf_parse(desc, NULL);
        assert_non_null(gltf);
        const uint64_t gpu_bytes = use_model(ctx, gltf, target);
        taken = bytes->peak + gpu_bytes - before;
        gso_gltf_free(gltf);
    }
    return taken;
}

static void a_file_takes_no_more_than_its_limit(void **state)
{
    (void)state;
    static meter bytes;
    gso_context *ctx = gso_headless_create(
        &(gso_headless_desc){.context.allocator = {reallocate, deallocate, &bytes}}, NULL);
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){4, 4, .depth.format = GSO_FORMAT_DEPTH24});
    gso_encoded_image png = encode_flat_png();
    gso_gltf_desc desc = describe(plainest, &png, &bytes);
    const uint64_t floor = bytes_taken(ctx, &desc, target, &bytes);
    for (int index = 0; index < GSO_COUNT(patterns); index++) {
        char pattern[2048];
        snprintf(pattern, sizeof pattern, START "%s}", patterns[index]);
        desc = describe(pattern, &png, &bytes);
        const uint64_t limit = least_limit(desc);
        desc.limits.max_decoded_size = limit;
        const uint64_t taken = bytes_taken(ctx, &desc, target, &bytes) - floor;
        if (taken > limit || taken < limit / 8) {
            fail_msg("pattern %d took %llu bytes under a limit of %llu", index,
                     (unsigned long long)taken, (unsigned long long)limit);
        }
    }
    gso_encoded_image_free(&png);
    gso_context_destroy(ctx);
}

static void sizes_are_added_up_before_anything_is_decoded(void **state)
{
    (void)state;
#define LARGE(type)                                                                                \
    "'accessors': [<200 {'componentType': 5126, 'count': 4000000, 'type': '" type "'}>], "
    static const struct {
        const char *pattern;
        uint64_t limit;
    } cases[] = {
        {LARGE("VEC3") "'meshes': [{'primitives': [<200 {'attributes': {'POSITION': #}}>]}]"},
        {LARGE("VEC3") "'meshes': [{'primitives': [<60 {'attributes': {'POSITION': #}}>]}]"},
        {LARGE("VEC3") "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': "
                       "[<200 {}>]}]}]"},
        {LARGE("MAT4") "'nodes': [{}], 'skins': [<200 {'inverseBindMatrices': #, 'joints': [0]}>]"},
        {LARGE("SCALAR") "'nodes': [{}], 'animations': [<200 {'samplers': [{'input': #, 'output': "
                         "#}], "
                         "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}>]"},
        {"'images': [<100 {'uri': 'flat.png'}>], 'textures': [<100 {'source': #}>], "
         "'materials': [<100 {'normalTexture': {'index': #}}>]",
         32 << 20},
        {"'accessors': [{'componentType': 5126, 'count': 3, 'type': 'VEC3'}, {'componentType': "
         "5126, 'count': 1, 'type': 'SCALAR'}, {'componentType': 5126, 'count': 500, 'type': "
         "'SCALAR'}], " ONE_NODE
         "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [<500 {}>]}]}], "
         "'animations': [{'samplers': [{'input': 1, 'output': 1}], 'channels': [{'sampler': 0, "
         "'target': {'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': "
         "'/nodes/0/weights/0'}}}}]}, "
         "<220 {'samplers': [{'input': 1, 'output': 2}], 'channels': [{'sampler': 0, 'target': "
         "{'node': 0, 'path': 'weights'}}]}>]",
         32 << 20},
    };
    gso_encoded_image png = encode_flat_png();
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        char pattern[1024];
        snprintf(pattern, sizeof pattern, "{'asset': {'version': '2.0'}, %s}",
                 cases[index].pattern);
        meter bytes = {0};
        gso_gltf_desc desc = describe(pattern, &png, &bytes);
        desc.limits.max_decoded_size = cases[index].limit;
        gso_error error;
        assert_null(gso_gltf_parse(&desc, &error));
        assert_error(&error, error.code, GSO_ERROR_LIMIT, "max_decoded_size");
        assert_true(bytes.peak < 1 << 20);
    }
    gso_encoded_image_free(&png);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_takes_no_more_than_its_limit),
        cmocka_unit_test(sizes_are_added_up_before_anything_is_decoded),
    };
    return RUN_GPU_TESTS(tests);
}
