/* The usual shapes. Each is made of patches: grids of quads, either flat or swept about Y. */
#include "scene/assets/mesh.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/geometry.h"

enum {
    DEFAULT_SEGMENTS = 48,
    MOST_SEGMENTS = 4096
};

/* With NULL arrays it only counts. */
typedef struct shape_builder {
    vec3s size;
    int segments;
    gso_vec3 *positions;
    gso_vec3 *normals;
    gso_vec2 *uvs;
    uint32_t *indices;
    int vertex_count;
    int index_count;
} shape_builder;

/* A point of an outline that is swept about Y: x is the distance from the axis. */
typedef struct outline_point {
    gso_vec2 position;
    gso_vec2 normal;
    float v;
} outline_point;

static void add_vertex(shape_builder *builder, vec3s position, vec3s normal, gso_vec2 uv)
{
    if (builder->positions) {
        builder->positions[builder->vertex_count] = gso_from_vec3s(position);
        builder->normals[builder->vertex_count] = gso_from_vec3s(gso_normalize(normal));
        builder->uvs[builder->vertex_count] = uv;
    }
    builder->vertex_count++;
}

/* Joins the last two rows of vertices. Seen from outside, rows run rightward and follow downward.
 */
static void join_rows(shape_builder *builder, int columns)
{
    const int row_length = columns + 1;
    const int corners[] = {0, row_length, 1, 1, row_length, row_length + 1};
    for (int column = 0; column < columns; column++) {
        const int top_left = builder->vertex_count - 2 * row_length + column;
        for (int i = 0; builder->indices && i < GSO_COUNT(corners); i++) {
            builder->indices[builder->index_count + i] = (uint32_t)(top_left + corners[i]);
        }
        builder->index_count += GSO_COUNT(corners);
    }
}

static void add_face(shape_builder *builder, vec3s normal, vec3s down, int divisions)
{
    const vec3s right = glms_vec3_cross(normal, down);
    for (int row = 0; row <= divisions; row++) {
        for (int column = 0; column <= divisions; column++) {
            const gso_vec2 uv = {(float)column / (float)divisions, (float)row / (float)divisions};
            vec3s point = glms_vec3_scale(normal, 0.5f);
            point = glms_vec3_muladds(right, uv.x - 0.5f, point);
            point = glms_vec3_muladds(down, uv.y - 0.5f, point);
            add_vertex(builder, glms_vec3_mul(point, builder->size), normal, uv);
        }
        if (row > 0) {
            join_rows(builder, divisions);
        }
    }
}

static void add_box(shape_builder *builder)
{
    for (int face = 0; face < 6; face++) {
        vec3s normal = GLMS_VEC3_ZERO;
        normal.raw[face / 2] = face % 2 ? -1.0f : 1.0f;
        const vec3s down = {{0.0f, normal.y == 0.0f ? -1.0f : 0.0f, normal.y}};
        add_face(builder, normal, down, 1);
    }
}

/* Outlines run from the top down, and are drawn for size.x: the sweep stretches them along Z. */
static void add_ring(shape_builder *builder, outline_point point, bool joined)
{
    const float stretch = builder->size.z / builder->size.x;
    for (int column = 0; column <= builder->segments; column++) {
        const float turn = (float)(column % builder->segments) / (float)builder->segments;
        const float x = -sinf(2.0f * GLM_PIf * turn);
        const float z = -cosf(2.0f * GLM_PIf * turn);
        const vec3s position = {
            {point.position.x * x, point.position.y, point.position.x * z * stretch}};
        const vec3s normal = {{point.normal.x * x, point.normal.y, point.normal.x * z / stretch}};
        add_vertex(builder, position, normal,
                   (gso_vec2){(float)column / (float)builder->segments, point.v});
    }
    if (joined) {
        join_rows(builder, builder->segments);
    }
}

static void add_straight(shape_builder *builder, gso_vec2 from, gso_vec2 to)
{
    const gso_vec2 normal = {from.y - to.y, to.x - from.x};
    add_ring(builder, (outline_point){from, normal, 0.0f}, false);
    add_ring(builder, (outline_point){to, normal, 1.0f}, true);
}

/* Quarters of an ellipse, counted from its top, with V running over `v_range`. */
typedef struct outline_arc {
    gso_vec2 center;
    gso_vec2 radii;
    int first_quarter;
    int quarter_count;
    gso_vec2 v_range;
} outline_arc;

static void add_arc(shape_builder *builder, outline_arc arc)
{
    const int per_quarter =
        gso_max_int(builder->segments / gso_max_int(4, 2 * arc.quarter_count), 1);
    const int steps = per_quarter * arc.quarter_count;
    for (int step = 0; step <= steps; step++) {
        const float angle =
            GLM_PI_2f * ((float)arc.first_quarter + (float)step / (float)per_quarter);
        const gso_vec2 unit = {sinf(angle), cosf(angle)};
        const outline_point point = {
            .position = {arc.center.x + arc.radii.x * unit.x, arc.center.y + arc.radii.y * unit.y},
            .normal = {unit.x * arc.radii.y, unit.y * arc.radii.x},
            .v = glm_lerp(arc.v_range.x, arc.v_range.y, (float)step / (float)steps),
        };
        add_ring(builder, point, builder->vertex_count > 0);
    }
}

static void add_capsule(shape_builder *builder, float radius, float top)
{
    const gso_vec2 radii = {radius, fminf(radius, top)};
    const float cap = 0.5f * radii.y / top;
    add_arc(builder, (outline_arc){{0.0f, top - radii.y}, radii, 0, 1, {0.0f, cap}});
    add_arc(builder, (outline_arc){{0.0f, radii.y - top}, radii, 1, 1, {1.0f - cap, 1.0f}});
}

static void add_shape(shape_builder *builder, gso_mesh_shape shape)
{
    const float radius = 0.5f * builder->size.x;
    const float top = 0.5f * builder->size.y;
    switch (shape) {
    case GSO_MESH_BOX:
        add_box(builder);
        break;
    case GSO_MESH_SPHERE:
        add_arc(builder, (outline_arc){{0.0f, 0.0f}, {radius, top}, 0, 2, {0.0f, 1.0f}});
        break;
    case GSO_MESH_PLANE:
        builder->size.y = 0.0f;
        add_face(builder, GLMS_YUP, GLMS_ZUP, builder->segments);
        break;
    case GSO_MESH_QUAD:
        builder->size.z = 0.0f;
        add_face(builder, GLMS_ZUP, glms_vec3_negate(GLMS_YUP), builder->segments);
        break;
    case GSO_MESH_CYLINDER:
        add_straight(builder, (gso_vec2){0.0f, top}, (gso_vec2){radius, top});
        add_straight(builder, (gso_vec2){radius, top}, (gso_vec2){radius, -top});
        add_straight(builder, (gso_vec2){radius, -top}, (gso_vec2){0.0f, -top});
        break;
    case GSO_MESH_CONE:
        add_straight(builder, (gso_vec2){0.0f, top}, (gso_vec2){radius, -top});
        add_straight(builder, (gso_vec2){radius, -top}, (gso_vec2){0.0f, -top});
        break;
    case GSO_MESH_CAPSULE:
        add_capsule(builder, radius, top);
        break;
    case GSO_MESH_TORUS:
        add_arc(builder, (outline_arc){{radius - top, 0.0f}, {top, top}, 0, 4, {0.0f, 1.0f}});
        break;
    }
}

static bool is_flat(gso_mesh_shape shape)
{
    return shape == GSO_MESH_PLANE || shape == GSO_MESH_QUAD;
}

static shape_builder builder_with_defaults(const gso_mesh_shape_desc *desc)
{
    shape_builder builder = {.size = gso_vec3s(desc->size), .segments = desc->segments};
    vec3s *size = &builder.size;
    size->x = size->x == 0.0f ? 1.0f : size->x;
    size->z = size->z == 0.0f ? size->x : size->z;
    if (size->y == 0.0f) {
        size->y = desc->shape == GSO_MESH_CAPSULE ? 2.0f * size->x
                  : desc->shape == GSO_MESH_TORUS ? 0.25f * size->x
                                                  : size->x;
    }
    if (builder.segments == 0) {
        builder.segments = is_flat(desc->shape) ? 1 : DEFAULT_SEGMENTS;
    }
    return builder;
}

static gso_mesh build(gso_context *ctx, shape_builder builder, const gso_mesh_shape_desc *desc)
{
    shape_builder counter = builder;
    add_shape(&counter, desc->shape);

    const gso_allocator *allocator = gso_context_allocator(ctx);
    builder.positions = gso_allocate(allocator, (size_t)counter.vertex_count, sizeof(gso_vec3));
    builder.normals = gso_allocate(allocator, (size_t)counter.vertex_count, sizeof(gso_vec3));
    builder.uvs = gso_allocate(allocator, (size_t)counter.vertex_count, sizeof(gso_vec2));
    builder.indices = gso_allocate(allocator, (size_t)counter.index_count, sizeof(uint32_t));
    gso_mesh mesh = {0};
    if (builder.positions && builder.normals && builder.uvs && builder.indices) {
        add_shape(&builder, desc->shape);
        mesh = gso_mesh_create(ctx, &(gso_mesh_desc){
                                        .vertex_count = builder.vertex_count,
                                        .positions = builder.positions,
                                        .normals = builder.normals,
                                        .uvs = {builder.uvs},
                                        .indices = builder.indices,
                                        .index_count = builder.index_count,
                                        .generate_tangents = desc->generate_tangents,
                                        .label = desc->label,
                                    });
    } else {
        gso_scene_out_of_memory(ctx);
    }
    gso_deallocate(allocator, builder.positions);
    gso_deallocate(allocator, builder.normals);
    gso_deallocate(allocator, builder.uvs);
    gso_deallocate(allocator, builder.indices);
    return mesh;
}

gso_mesh gso_mesh_create_shape(gso_context *ctx, const gso_mesh_shape_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_mesh_shape_desc);
    if (!ctx || !GSO_FLAGGED_DESC_IS_VALID(desc) || (unsigned)desc->shape > GSO_MESH_QUAD) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_mesh){0};
    }
    const shape_builder builder = builder_with_defaults(desc);
    const int fewest = is_flat(desc->shape) || desc->shape == GSO_MESH_BOX ? 1 : 3;
    if (!gso_all_finite(&desc->size, sizeof desc->size) || glms_vec3_min(builder.size) < 0.0f ||
        builder.segments < fewest || builder.segments > MOST_SEGMENTS) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "mesh \"%s\": this shape needs a positive size and %d to %d segments",
                         desc->label ? desc->label : "", fewest, MOST_SEGMENTS);
        return (gso_mesh){0};
    }
    return build(ctx, builder, desc);
}
