/* The groups' tangents, and the mesh that has them. */
#include "scene/assets/tangents.h"

#include "base/numbers.h"

/* A mesh at rest, or with one morph target at a weight of 1. */
typedef struct mesh_pose {
    const gso_mesh_desc *mesh;
    const gso_vec2 *uvs;
    const gso_vec3 *position_offsets;
    const gso_vec3 *normal_offsets;
    const gso_vec2 *uv_offsets;
} mesh_pose;

typedef struct mesh_builder {
    gso_tangent_groups *groups;
    unsigned char *memory; /* NULL while it only adds up sizes */
    uint64_t size;
} mesh_builder;

/* Zero for one that gives no direction. In doubles no square of a float is out of range. */
static vec3s unit(vec3s vector)
{
    const double square =
        (double)vector.x * vector.x + (double)vector.y * vector.y + (double)vector.z * vector.z;
    if (!isnormal(square)) {
        return GLMS_VEC3_ZERO;
    }
    const double scale = 1.0 / sqrt(square);
    return (vec3s){
        {(float)(vector.x * scale), (float)(vector.y * scale), (float)(vector.z * scale)}};
}

static vec3s unit_across(vec3s vector, vec3s normal)
{
    return unit(glms_vec3_muladds(normal, -glms_vec3_dot(normal, vector), vector));
}

static vec3s moved(const gso_vec3 *values, const gso_vec3 *offsets, uint32_t vertex)
{
    const vec3s value = gso_vec3s(values[vertex]);
    return offsets ? glms_vec3_add(value, gso_vec3s(offsets[vertex])) : value;
}

static vec3s normal_at(const mesh_pose *pose, uint32_t vertex)
{
    return unit(moved(pose->mesh->normals, pose->normal_offsets, vertex));
}

static void add_triangle(gso_tangent_groups *groups, const mesh_pose *pose, size_t first_corner)
{
    uint32_t vertices[3];
    vec3s positions[3];
    gso_vec2 uvs[3];
    for (size_t i = 0; i < 3; i++) {
        const uint32_t vertex = vertices[i] = groups->sources[groups->corners[first_corner + i]];
        const gso_vec2 offset = pose->uv_offsets ? pose->uv_offsets[vertex] : (gso_vec2){0};
        positions[i] = moved(pose->mesh->positions, pose->position_offsets, vertex);
        uvs[i] = (gso_vec2){pose->uvs[vertex].x + offset.x, pose->uvs[vertex].y + offset.y};
    }
    bool is_mirrored = false;
    const vec3s tangent = gso_triangle_tangent(positions, uvs, &is_mirrored);
    for (size_t i = 0; i < 3; i++) {
        const uint32_t group = groups->corner_groups[first_corner + i];
        if (group == GSO_NO_GROUP) {
            continue;
        }
        const vec3s normal = normal_at(pose, vertices[i]);
        const float cosine =
            glms_vec3_dot(unit_across(glms_vec3_sub(positions[(i + 1) % 3], positions[i]), normal),
                          unit_across(glms_vec3_sub(positions[(i + 2) % 3], positions[i]), normal));
        groups->sums[group] =
            glms_vec3_muladds(unit_across(tangent, normal), acosf(glm_clamp(cosine, -1.0f, 1.0f)),
                              groups->sums[group]);
    }
}

static void sum_tangents(gso_tangent_groups *groups, const mesh_pose *pose)
{
    memset(groups->sums, 0, groups->group_count * sizeof *groups->sums);
    for (size_t corner = 0; corner < groups->corner_count; corner += 3) {
        add_triangle(groups, pose, corner);
    }
}

/* Where the UVs give none, any direction along the surface will do. */
static vec3s tangent_at(const gso_tangent_groups *groups, const mesh_pose *pose, size_t vertex)
{
    const uint32_t group = groups->vertex_groups[vertex];
    const vec3s tangent = group == GSO_NO_GROUP ? GLMS_VEC3_ZERO : unit(groups->sums[group]);
    if (!glms_vec3_eq(tangent, 0.0f)) {
        return tangent;
    }
    const vec3s normal = normal_at(pose, groups->sources[vertex]);
    return unit_across(fabsf(normal.x) < 0.9f ? GLMS_XUP : GLMS_YUP, normal);
}

static void *add_array(mesh_builder *builder, size_t count, size_t element_size)
{
    void *array = builder->memory ? builder->memory + builder->size : NULL;
    builder->size += ((uint64_t)count * element_size + 7) / 8 * 8;
    return array;
}

/* With an element for each vertex that was split off, too. */
static const void *extend(mesh_builder *builder, const void *array, size_t element_size)
{
    const gso_tangent_groups *groups = builder->groups;
    if (!array || groups->vertex_count == (size_t)groups->mesh->vertex_count) {
        return array;
    }
    char *extended = add_array(builder, groups->vertex_count, element_size);
    for (size_t i = 0; extended && i < groups->vertex_count; i++) {
        memcpy(extended + i * element_size, (const char *)array + groups->sources[i] * element_size,
               element_size);
    }
    return extended;
}

static const gso_vec4 *add_tangents(mesh_builder *builder, const mesh_pose *rest)
{
    gso_tangent_groups *groups = builder->groups;
    gso_vec4 *tangents = add_array(builder, groups->vertex_count, sizeof *tangents);
    if (tangents) {
        sum_tangents(groups, rest);
    }
    for (size_t i = 0; tangents && i < groups->vertex_count; i++) {
        const uint32_t group = groups->vertex_groups[i];
        tangents[i] =
            gso_extend(gso_from_vec3s(tangent_at(groups, rest, i)),
                       group != GSO_NO_GROUP && groups->is_mirrored[group] ? -1.0f : 1.0f);
    }
    return tangents;
}

static const gso_vec3 *add_tangent_offsets(mesh_builder *builder, const mesh_pose *pose,
                                           const gso_vec4 *tangents)
{
    gso_tangent_groups *groups = builder->groups;
    if (!pose->position_offsets && !pose->normal_offsets && !pose->uv_offsets) {
        return NULL;
    }
    gso_vec3 *offsets = add_array(builder, groups->vertex_count, sizeof *offsets);
    if (offsets) {
        sum_tangents(groups, pose);
    }
    for (size_t i = 0; offsets && i < groups->vertex_count; i++) {
        const vec3s tangent = tangent_at(groups, pose, i);
        offsets[i] = (gso_vec3){tangent.x - tangents[i].x, tangent.y - tangents[i].y,
                                tangent.z - tangents[i].z};
    }
    return offsets;
}

static const gso_morph_attributes *extend_attributes(mesh_builder *builder,
                                                     const gso_morph_attributes *given)
{
    if (!given) {
        return NULL;
    }
    gso_morph_attributes extended = {extend(builder, given->colors, sizeof(gso_color))};
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        extended.uvs[set] = extend(builder, given->uvs[set], sizeof(gso_vec2));
    }
    void *kept = add_array(builder, 1, sizeof extended);
    return kept ? memcpy(kept, &extended, sizeof extended) : NULL;
}

static const gso_morph_target *add_targets(mesh_builder *builder, const mesh_pose *rest,
                                           const gso_vec4 *tangents)
{
    const gso_mesh_desc *mesh = rest->mesh;
    gso_morph_target *targets =
        add_array(builder, (size_t)mesh->morph_target_count, sizeof *targets);
    for (int i = 0; i < mesh->morph_target_count; i++) {
        const gso_morph_target *given = &mesh->morph_targets[i];
        const mesh_pose pose = {mesh, rest->uvs, given->positions, given->normals,
                                given->attributes ? given->attributes->uvs[builder->groups->uv_set]
                                                  : NULL};
        gso_morph_target target = {0};
        target.positions = extend(builder, given->positions, sizeof(gso_vec3));
        target.normals = extend(builder, given->normals, sizeof(gso_vec3));
        target.tangents = add_tangent_offsets(builder, &pose, tangents);
        target.attributes = extend_attributes(builder, given->attributes);
        if (targets) {
            targets[i] = target;
        }
    }
    return targets;
}

uint64_t gso_describe_with_tangents(gso_tangent_groups *groups, void *memory, gso_mesh_desc *result)
{
    const gso_mesh_desc *mesh = groups->mesh;
    const mesh_pose rest = {mesh, mesh->uvs[groups->uv_set]};
    const size_t influences = gso_mesh_influence_count(mesh);
    mesh_builder builder = {groups, memory};
    gso_mesh_desc desc = *mesh;
    desc.generate_tangents = false;
    desc.vertex_count = (int)groups->vertex_count;
    desc.positions = extend(&builder, mesh->positions, sizeof(gso_vec3));
    desc.normals = extend(&builder, mesh->normals, sizeof(gso_vec3));
    desc.colors = extend(&builder, mesh->colors, sizeof(gso_color));
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        desc.uvs[set] = extend(&builder, mesh->uvs[set], sizeof(gso_vec2));
    }
    desc.joints = extend(&builder, mesh->joints, influences * sizeof *mesh->joints);
    desc.weights = extend(&builder, mesh->weights, influences * sizeof *mesh->weights);
    desc.tangents = add_tangents(&builder, &rest);
    desc.morph_targets = add_targets(&builder, &rest, desc.tangents);
    if (desc.vertex_count > mesh->vertex_count) {
        void *indices = add_array(&builder, groups->corner_count, sizeof(uint32_t));
        desc.primitive = GSO_PRIMITIVE_TRIANGLES;
        desc.index_count = (int)groups->corner_count;
        desc.indices =
            indices ? memcpy(indices, groups->corners, groups->corner_count * sizeof(uint32_t))
                    : NULL;
    }
    if (memory) {
        *result = desc;
    }
    return builder.size;
}
