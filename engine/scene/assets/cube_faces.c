#include "scene/assets/cube_faces.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/storage.h"

enum {
    LARGEST_FACE = GSO_WIDEST_PANORAMA / 4,
    MOST_SAMPLES = 2
};

static const struct face_view {
    const char *name;
    gso_vec3 forward;
    gso_vec3 up;
    gso_vec3 right;
} views[GSO_CUBE_FACES] = {
    {"right", {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {"left", {-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    {"top", {0, 1, 0}, {0, 0, 1}, {1, 0, 0}},    {"bottom", {0, -1, 0}, {0, 0, -1}, {1, 0, 0}},
    {"front", {0, 0, -1}, {0, 1, 0}, {1, 0, 0}}, {"back", {0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
};

vec3s gso_cube_face_forward(int face)
{
    return gso_vec3s(views[face].forward);
}

vec3s gso_cube_face_up(int face)
{
    return gso_vec3s(views[face].up);
}

static int face_toward(vec3s direction)
{
    const vec3s size = glms_vec3_abs(direction);
    if (size.x >= size.y && size.x >= size.z) {
        return direction.x < 0.0f;
    }
    return size.y >= size.z ? 2 + (direction.y < 0.0f) : 4 + (direction.z > 0.0f);
}

static vec3s read_faces(const gso_panorama faces[GSO_CUBE_FACES], vec3s direction)
{
    const int face = face_toward(direction);
    const int size = faces[face].width;
    const float half = 0.5f * (float)size;
    const float scale = half / glms_vec3_dot(direction, gso_cube_face_forward(face));
    const float last = (float)(size - 1);
    const float x = glm_clamp(
        half - 0.5f + scale * glms_vec3_dot(direction, gso_vec3s(views[face].right)), 0.0f, last);
    const float y = glm_clamp(
        half - 0.5f - scale * glms_vec3_dot(direction, gso_cube_face_up(face)), 0.0f, last);
    vec3s light = GLMS_VEC3_ZERO;
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)x + corner % 2;
        const int row = (int)y + corner / 2;
        const float weight = (1.0f - fabsf(x - (float)column)) * (1.0f - fabsf(y - (float)row));
        const gso_color texel =
            faces[face].pixels[gso_min_int(row, size - 1) * size + gso_min_int(column, size - 1)];
        light = glms_vec3_muladds((vec3s){{texel.r, texel.g, texel.b}}, weight, light);
    }
    return light;
}

/* Adds one row of samples to the row of the panorama that holds it. */
static void unfold_row(const gso_panorama faces[GSO_CUBE_FACES], const gso_vec2 *bearings,
                       int samples, int row, const gso_panorama *panorama)
{
    const float down = GLM_PIf * ((float)row + 0.5f) / (float)(panorama->height * samples);
    const float radius = sinf(down);
    const float height = cosf(down);
    const float share = 1.0f / (float)(samples * samples);
    gso_color *pixels = panorama->pixels + (size_t)(row / samples) * (size_t)panorama->width;
    for (int i = 0; i < panorama->width * samples; i++) {
        const vec3s light =
            read_faces(faces, (vec3s){{radius * bearings[i].x, height, radius * bearings[i].y}});
        gso_color *pixel = &pixels[i / samples];
        *pixel = (gso_color){pixel->r + light.x * share, pixel->g + light.y * share,
                             pixel->b + light.z * share, 1.0f};
    }
}

gso_result gso_cube_faces_unfold(gso_context *ctx, const gso_panorama faces[GSO_CUBE_FACES],
                                 int samples, gso_panorama *panorama)
{
    const int size = faces[0].width;
    const int columns = 4 * size * samples;
    GSO_TRY(gso_panorama_allocate(ctx, 4 * size, 2 * size, panorama));
    gso_vec2 *bearings =
        gso_allocate(gso_context_allocator(ctx), (size_t)columns, sizeof *bearings);
    if (!bearings) {
        return gso_scene_out_of_memory(ctx);
    }
    for (int i = 0; i < columns; i++) {
        const float around = 2.0f * GLM_PIf * (((float)i + 0.5f) / (float)columns - 0.5f);
        bearings[i] = (gso_vec2){cosf(around), sinf(around)};
    }
    for (int row = 0; row < panorama->height * samples; row++) {
        unfold_row(faces, bearings, samples, row, panorama);
    }
    gso_scene_free(ctx, bearings);
    return GSO_OK;
}

/* Each new pixel is the mean of the old ones that start within it, which keeps the total light. */
static gso_result shrink_face(gso_context *ctx, gso_panorama *face)
{
    gso_panorama small;
    const int large = face->width;
    const int size = large / ((large + LARGEST_FACE - 1) / LARGEST_FACE);
    GSO_TRY(gso_panorama_allocate(ctx, size, size, &small));
    for (int64_t y = 0; y < large; y++) {
        gso_color *row = small.pixels + y * size / large * size;
        for (int64_t x = 0; x < large; x++) {
            const gso_color pixel = face->pixels[y * large + x];
            gso_color *sum = &row[x * size / large];
            *sum = (gso_color){sum->r + pixel.r, sum->g + pixel.g, sum->b + pixel.b, sum->a + 1.0f};
        }
    }
    for (gso_color *sum = small.pixels; sum < small.pixels + (size_t)size * (size_t)size; sum++) {
        *sum = (gso_color){sum->r / sum->a, sum->g / sum->a, sum->b / sum->a, 1.0f};
    }
    gso_scene_free(ctx, face->pixels);
    *face = small;
    return GSO_OK;
}

static gso_result read_each(gso_context *ctx, const gso_environment_faces *desc,
                            gso_panorama faces[GSO_CUBE_FACES])
{
    int size = 0;
    for (int i = 0; i < GSO_CUBE_FACES; i++) {
        if (!desc->paths[i] == !desc->images[i]) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "an environment's %s face needs either a path or an image",
                                    views[i].name);
        }
        const gso_environment_desc picture = {desc->paths[i], desc->images[i]};
        GSO_TRY(gso_panorama_create(ctx, &picture, (gso_span){0}, &faces[i]));
        size = i == 0 ? faces[0].width : size;
        if (faces[i].width != size || faces[i].height != size) {
            return gso_context_fail(
                ctx, desc->paths[i] ? GSO_ERROR_FORMAT : GSO_ERROR_INVALID_ARGUMENT,
                "%s: the %s face is %dx%d, and all six must be squares of one size, here %d",
                desc->paths[i] ? desc->paths[i] : "an environment", views[i].name, faces[i].width,
                faces[i].height, size);
        }
        if (size > LARGEST_FACE) {
            GSO_TRY(shrink_face(ctx, &faces[i]));
        }
    }
    return GSO_OK;
}

gso_result gso_cube_faces_read(gso_context *ctx, const gso_environment_faces *desc,
                               gso_panorama *panorama)
{
    gso_panorama faces[GSO_CUBE_FACES] = {0};
    gso_result result = read_each(ctx, desc, faces);
    if (result == GSO_OK) {
        /* On a small face the sun is a single texel, which one sample a pixel could miss. */
        const int samples = faces[0].width <= LARGEST_FACE / 2 ? MOST_SAMPLES : 1;
        result = gso_cube_faces_unfold(ctx, faces, samples, panorama);
    }
    for (int i = 0; i < GSO_CUBE_FACES; i++) {
        gso_scene_free(ctx, faces[i].pixels);
    }
    return result;
}
