/* An actor: a mesh that may deform, on a large node and on a small twin behind it. */
#include "stage.h"

#include <math.h>

#define HAS(name) actor_has(self, actor, WITH_##name)

enum {
    MOST_VERTICES = 512
};

typedef struct extra_attributes {
    uint16_t joints[MOST_VERTICES][2];
    float weights[MOST_VERTICES][2];
    gso_vec3 swelling[MOST_VERTICES];
    gso_color colors[MOST_VERTICES];
} extra_attributes;

bool actor_has(const stage *self, int actor, feature which)
{
    return self->mix.has[which] && combination_pick(&self->mix, which, ACTOR_COUNT) == actor;
}

static void fill_attributes(const gso_mesh_geometry *shape, extra_attributes *extra)
{
    assert_in_range(shape->vertex_count, 3, MOST_VERTICES);
    for (int index = 0; index < shape->vertex_count; index++) {
        const gso_vec3 place = shape->positions[index];
        const float height = fminf(fmaxf(place.y + 0.5f, 0), 1);
        extra->joints[index][1] = 1;
        extra->weights[index][0] = 1 - height;
        extra->weights[index][1] = height;
        extra->swelling[index] = (gso_vec3){place.x * height, 0, place.z * height};
        extra->colors[index] = (gso_color){1, 1 - 0.7f * height, 0.3f + 0.7f * height, 1};
    }
}

static gso_mesh create_mesh(const stage *self, int actor, int segments)
{
    static const gso_mesh_shape shapes[] = {GSO_MESH_SPHERE, GSO_MESH_CYLINDER, GSO_MESH_CONE};
    static extra_attributes extra;
    gso_context *ctx = self->ctx;
    const gso_mesh_shape_desc outline = {shapes[actor], .segments = segments};
    gso_mesh mesh;
    INSIST_ON(ctx, mesh, gso_mesh_create_shape(ctx, &outline));
    gso_mesh_geometry shape;
    INSIST(ctx, gso_mesh_get_geometry(ctx, mesh, &shape));
    fill_attributes(&shape, &extra);
    const gso_morph_target swollen = {extra.swelling};
    const gso_mesh_desc desc = {
        .primitive = HAS(WIRE) ? GSO_PRIMITIVE_LINES : GSO_PRIMITIVE_TRIANGLES,
        .vertex_count = shape.vertex_count,
        .positions = shape.positions,
        .normals = HAS(FLAT_FACES) ? NULL : shape.normals,
        .uvs = {shape.uvs[0]},
        .colors = HAS(VERTEX_COLORS) ? extra.colors : NULL,
        .indices = shape.indices,
        .index_count = HAS(WIRE) ? 12 : shape.index_count,
        .joints = HAS(SKIN) ? extra.joints[0] : NULL,
        .weights = HAS(SKIN) ? extra.weights[0] : NULL,
        .influence_count = 2,
        .morph_targets = &swollen,
        .morph_target_count = HAS(MORPH) ? 1 : 0,
    };
    INSIST_ON(ctx, mesh, gso_mesh_create(ctx, &desc));
    return mesh;
}

/* One animation bends the skin and swells the morph target. */
static void add_rig(const stage *self, int actor, gso_node node)
{
    gso_context *ctx = self->ctx;
    const gso_node nodes[] = {node, stage_add(self, (gso_node_desc){.parent = node})};
    const float times[] = {0, 4};
    const float turns[] = {0, 0, 0, 1, 0, 0, 0.6f, 0.8f};
    const float weights[] = {0, 1};
    const gso_animation_channel channels[] = {
        {1, GSO_ANIMATE_ROTATION, .key_count = 2, times, turns},
        {0, GSO_ANIMATE_WEIGHTS, .key_count = 2, times, weights, 1},
    };
    if (HAS(SKIN)) {
        INSIST(ctx, gso_node_set_skin(ctx, node, &(gso_skin_desc){nodes, .joint_count = 2}));
    }
    gso_play_desc play = {0};
    INSIST_ON(ctx, play.animation, gso_animation_create(ctx, &(gso_animation_desc){channels, 2}));
    INSIST(ctx, gso_node_set_morph_weights(ctx, node, weights, 1));
    INSIST(ctx, gso_node_set_rig(ctx, node, nodes, 2));
    INSIST(ctx, gso_node_play(ctx, node, &play));
}

static void add_copies(const stage *self, gso_node node)
{
    static const gso_vec4 places[] = {{0, 0, 0, 0.8f}, {0.2f, 0.7f, 0, 0.5f}};
    const gso_buffer_desc buffer = {GSO_BUFFER_VERTEX, sizeof places, places, .keep_copy = true};
    gso_instances_desc copies = {2, {{-1.5f, -1, -1.5f}, {1.5f, 1.5f, 1.5f}}};
    INSIST_ON(self->ctx, copies.positions.buffer, gso_buffer_create(self->ctx, &buffer));
    INSIST(self->ctx, gso_node_set_instances(self->ctx, node, &copies));
}

static gso_vec3 place_of(int actor, int frame)
{
    return (gso_vec3){1.3f * (float)(actor - 1) + 0.06f * (float)frame, 0.55f,
                      actor == 1 ? 0.6f : 0};
}

gso_node actor_create(const stage *self, int actor)
{
    gso_context *ctx = self->ctx;
    gso_node_desc desc = {
        .position = place_of(actor, 0),
        .rotation = gso_quat_from_euler(0.4f, 0.2f, 0.1f),
        .scale = {HAS(MIRRORED) ? -1.3f : 1.3f, 1.3f, 1.3f},
        .mesh = create_mesh(self, actor, 16),
        .material = actor_material(self, actor),
        .layers = HAS(OTHER_LAYER) ? 2 : SEEN_LAYERS,
        .data = {1, 0.5f, 0.2f, 1},
        .draw_order = HAS(DRAW_ORDER) ? 1 : 0,
        .shadow_only = HAS(SHADOW_ONLY),
    };
    if (HAS(LEVELS)) {
        const gso_lod coarse = {create_mesh(self, actor, 5), .pixels = 22};
        INSIST(ctx, gso_mesh_set_lods(ctx, desc.mesh, &coarse, 1));
    }
    const gso_node node = stage_add(self, desc);
    if (HAS(SKIN) || HAS(MORPH)) {
        add_rig(self, actor, node);
    }
    if (HAS(COPIES)) {
        add_copies(self, node);
    }
    desc.position = (gso_vec3){0.8f - 1.1f * (float)actor, 0.4f, -1.4f};
    desc.scale = (gso_vec3){0.7f, 0.7f, 0.7f};
    const gso_node twin = stage_add(self, desc);
    if (HAS(DEBRIS) && !HAS(SKIN)) {
        const gso_emitter_desc debris = {.rate = {3},
                                         .prewarm = 2,
                                         .size = {0.5f},
                                         .spin = {1},
                                         .mesh = desc.mesh,
                                         .material = desc.material};
        INSIST(ctx, gso_node_set_emitter(ctx, twin, &debris));
    }
    return node;
}

gso_result actor_pose(const stage *self, int actor, int frame)
{
    const gso_node node = self->actors[actor];
    const gso_result moved =
        HAS(MOVES) ? gso_node_set_position(self->ctx, node, place_of(actor, frame)) : GSO_OK;
    const bool plays = HAS(SKIN) || HAS(MORPH);
    return moved == GSO_OK && plays ? gso_node_seek(self->ctx, node, 1.5 + 0.2 * frame) : moved;
}
