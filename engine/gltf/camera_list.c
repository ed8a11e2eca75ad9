/* Camera lists are no part of glTF, but share its reader of JSON. */
#include <gesso/camera_list.h>

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "gltf/parser.h"

#define LARGEST_FILE ((size_t)1 << 28)
#define RADIANS_IN_DEGREE (3.14159265358979 / 180.0)

enum {
    VERSION = 1,
    DEEPEST_JSON = 64,
    MOST_CAMERAS = 1 << 17
};

typedef struct owned_list {
    gso_camera_list list;
    gso_arena arena;
} owned_list;

/* A misspelt key would otherwise give a wrong picture and no word of why. */
static void check_keys(gso_json *json, gso_json_value entry)
{
    static const char *const keys[] = {"name",   "eye",        "target",     "direction",
                                       "up",     "fov",        "near",       "far",
                                       "view",   "projection", "time",       "width",
                                       "height", "extras",     "intrinsics", "orthographic_height"};
    for (int key = entry + 1; key < json->tokens[entry].next; key = json->tokens[key].next) {
        if (gso_json_find_word(json, key, NULL, keys, GSO_COUNT(keys)) == GSO_GLTF_NONE) {
            gso_json_fail(json, key + 1, NULL,
                          "a camera has no such key, but name, eye, target, direction, up, fov, "
                          "orthographic_height, near, far, view, projection, time and extras");
        }
    }
}

static bool read_vector(gso_json *json, gso_json_value entry, const char *key, gso_vec3 *vector)
{
    gso_json_floats(json, entry, key, vector, 3);
    return gso_json_member(json, entry, key) != GSO_GLTF_NONE;
}

static bool read_matrix(gso_json *json, gso_json_value entry, const char *key, gso_mat4 *matrix)
{
    const gso_json_value value = gso_json_member(json, entry, key);
    if (value == GSO_GLTF_NONE) {
        return false;
    }
    const gso_json_list rows = gso_json_array(json, value, NULL);
    gso_mat4 by_rows = {0};
    for (int row = 0; rows.count == 4 && row < 4; row++) {
        gso_json_floats(json, rows.items[row], NULL, (gso_vec4 *)(void *)&by_rows + row, 4);
    }
    if (gso_is_zeroed(&by_rows, sizeof by_rows)) {
        gso_json_fail(json, value, NULL, "expected a matrix, as 4 rows of 4 numbers");
    }
    *matrix = gso_mat4_transpose(by_rows);
    return true;
}

static void read_lens(gso_json *json, gso_json_value entry, gso_camera *camera)
{
    const float degrees = gso_json_float(json, entry, "fov", 0.0f);
    if (gso_json_member(json, entry, "fov") != GSO_GLTF_NONE &&
        !(degrees > 0.0f && degrees < 180.0f)) {
        gso_json_fail(json, entry, "fov", "expected degrees between 0 and 180");
    }
    camera->fov = (float)(degrees * RADIANS_IN_DEGREE);
    camera->orthographic_height = gso_json_positive(json, entry, "orthographic_height", 0.0f);
    camera->near_plane = gso_json_float(json, entry, "near", 0.0f);
    camera->far_plane = gso_json_float(json, entry, "far", 0.0f);
}

static void read_camera(gso_json *json, gso_arena *arena, gso_json_value entry,
                        gso_listed_camera *listed)
{
    gso_camera *camera = &listed->camera;
    check_keys(json, entry);
    listed->name = gso_json_string(json, arena, entry, "name");
    listed->has_eye = read_vector(json, entry, "eye", &camera->eye);
    listed->has_target = read_vector(json, entry, "target", &camera->look_at);
    listed->has_view = read_matrix(json, entry, "view", &camera->view);
    listed->has_projection = read_matrix(json, entry, "projection", &camera->projection);
    read_vector(json, entry, "up", &camera->up);
    if (!listed->has_projection) {
        read_lens(json, entry, camera);
    }
    if (read_vector(json, entry, "direction", &listed->direction) &&
        (listed->has_eye || listed->has_view || gso_vec3_length(listed->direction) == 0.0f)) {
        gso_json_fail(json, entry, "direction", "it needs a length, and no eye or view");
    }
    if (listed->has_eye && listed->has_target &&
        gso_vec3_distance(camera->eye, camera->look_at) == 0.0f) {
        gso_json_fail(json, entry, NULL, "its eye and target are the same point");
    }
    listed->time = (gso_optional_float){gso_json_positive(json, entry, "time", 0.0f),
                                        gso_json_member(json, entry, "time") != GSO_GLTF_NONE};
}

static gso_json_list find_entries(gso_json *json)
{
    if (json->tokens[GSO_JSON_ROOT].type == GSO_JSON_ARRAY) {
        return gso_json_array(json, GSO_JSON_ROOT, NULL);
    }
    const size_t version = gso_json_size(json, GSO_JSON_ROOT, "version", VERSION);
    if (version != VERSION) {
        gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, GSO_JSON_ROOT, "version",
                         "it is %zu, and this build reads %d", version, VERSION);
    }
    gso_json_require(json, GSO_JSON_ROOT, "cameras");
    return gso_json_array(json, GSO_JSON_ROOT, "cameras");
}

static gso_result read_list(gso_json *json, const gso_camera_list_desc *desc, owned_list *owned)
{
    gso_span text = {desc->data, desc->size};
    if (!desc->data) {
        gso_bytes bytes;
        GSO_TRY(gso_file_read(&desc->files, &desc->allocator, desc->path, LARGEST_FILE, &bytes,
                              json->error));
        GSO_TRY(gso_json_adopt(json, &json->scratch, bytes.data));
        text = (gso_span){bytes.data, bytes.size};
    }
    GSO_TRY(gso_json_tokenize(json, (const char *)text.data, text.size));
    const gso_json_list entries = find_entries(json);
    if (entries.count == 0) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL, "it has no cameras");
    }
    gso_listed_camera *cameras = gso_json_allocate(json, &owned->arena, GSO_GLTF_NONE,
                                                   (size_t)entries.count, sizeof *cameras);
    for (int i = 0; i < entries.count; i++) {
        if (gso_json_object(json, entries.items[i], NULL) != GSO_GLTF_NONE) {
            read_camera(json, &owned->arena, entries.items[i], &cameras[i]);
        }
    }
    owned->list = (gso_camera_list){cameras, entries.count};
    return json->result;
}

gso_camera_list *gso_camera_list_parse(const gso_camera_list_desc *desc, gso_error *error)
{
    if (!GSO_DESC_IS_VALID(desc) || (!desc->path && !desc->data)) {
        gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                      "gso_camera_list_parse needs an initialised desc with `path` or `data`");
        return NULL;
    }
    gso_json json = {
        .name = desc->path ? desc->path : "camera list",
        .limits = {.max_decoded_size = 4 * (uint64_t)LARGEST_FILE,
                   .max_json_depth = DEEPEST_JSON,
                   .max_elements = MOST_CAMERAS},
        .budget = 4 * (uint64_t)LARGEST_FILE,
        .scratch.allocator = desc->allocator,
        .error = error,
        .strict = true,
        .is_plain = true,
    };
    owned_list read = {.arena.allocator = desc->allocator};
    owned_list *owned = read_list(&json, desc, &read) == GSO_OK
                            ? gso_json_allocate(&json, &read.arena, GSO_GLTF_NONE, 1, sizeof read)
                            : NULL;
    gso_arena_free(&json.scratch);
    if (!owned) {
        gso_arena_free(&read.arena);
        return NULL;
    }
    *owned = read;
    return &owned->list;
}

void gso_camera_list_free(gso_camera_list *list)
{
    if (list) {
        gso_arena arena = ((owned_list *)(void *)list)->arena;
        gso_arena_free(&arena);
    }
}
