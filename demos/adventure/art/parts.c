#include "art/parts.h"

/* A part on its way into a mesh. */
typedef struct placing {
    builder *mesh;
    const part *part;
    gso_vec3 scale;
    gso_quat rotation;
    bool is_twin;
} placing;

/* A circle of n sides strays from its shape by about radius (pi / n)^2 / 2. */
static int sides_for(const builder *mesh, float radius)
{
    return (int)clamp(GSO_PI * sqrtf(0.5f * radius / mesh->tolerance), 4.0f, 48.0f);
}

static void place_vertex(const placing *self, vertex added)
{
    const gso_vec3 inverse_scale = {1.0f / self->scale.x, 1.0f / self->scale.y,
                                    1.0f / self->scale.z};
    added.position = gso_transform_point(
        (gso_transform){self->part->at, self->rotation, self->scale}, added.position);
    added.normal = gso_quat_rotate(self->rotation, gso_vec3_multiply(added.normal, inverse_scale));
    if (self->is_twin) {
        added.position.x = -added.position.x;
        added.normal.x = -added.normal.x;
        added.joints[0] += added.joints[0] >= self->mesh->first_paired_joint;
        added.joints[1] += added.joints[1] >= self->mesh->first_paired_joint;
    }
    builder_add_vertex(self->mesh, &added);
}

static vertex plain_vertex(const part *source)
{
    return (vertex){.color = linear(source->color),
                    .uv = {source->glow, source->dyed},
                    .joints = {source->joint, source->joint}};
}

/* Joins the latest vertices, which are loops from the bottom up. */
static void join_loops(const placing *self, int loops, int sides)
{
    const int first = self->mesh->vertex_count - loops * sides;
    for (int loop = 0; loop + 1 < loops; loop++) {
        for (int side = 0; side < sides; side++) {
            const int left = first + loop * sides + (side + self->is_twin) % sides;
            const int right = first + loop * sides + (side + !self->is_twin) % sides;
            builder_add_quad(self->mesh, left, right, right + sides, left + sides);
        }
    }
}

static gso_vec3 on_sphere(float around, float up)
{
    return (gso_vec3){sinf(around) * cosf(up), sinf(up), cosf(around) * cosf(up)};
}

static void add_ball(const placing *self)
{
    const int sides =
        sides_for(self->mesh, fmaxf(self->scale.x, fmaxf(self->scale.y, self->scale.z)));
    const int loops = (sides + 3) / 2;
    vertex added = plain_vertex(self->part);
    for (int loop = 0; loop < loops; loop++) {
        for (int side = 0; side < sides; side++) {
            added.normal = on_sphere(FULL_TURN * (float)side / (float)sides,
                                     GSO_PI * ((float)loop / (float)(loops - 1) - 0.5f));
            added.position = added.normal;
            place_vertex(self, added);
        }
    }
    join_loops(self, loops, sides);
}

/* Eight corners of a small sphere, pulled apart. The first and last loops close the ends. */
static void add_box(placing self)
{
    static const float latitudes[] = {-1, -1, 0, 0, 1, 1};
    const gso_vec3 half = gso_vec3_scale(self.scale, 0.5f);
    const float bevel = fminf(0.05f, 0.5f * fminf(half.x, fminf(half.y, half.z)));
    self.scale = (gso_vec3){1, 1, 1};
    vertex added = plain_vertex(self.part);
    for (int loop = 0; loop < GSO_COUNT(latitudes); loop++) {
        const float width = loop == 0 || loop == GSO_COUNT(latitudes) - 1 ? 0.0f : 1.0f;
        for (int side = 0; side < 8; side++) {
            const int face = (side + 1) / 2;
            const gso_vec3 corner = {(half.x - bevel) * (side < 4 ? width : -width),
                                     (half.y - bevel) * (loop < 3 ? -1.0f : 1.0f),
                                     (half.z - bevel) * (side < 2 || side > 5 ? width : -width)};
            added.normal = on_sphere(0.5f * GSO_PI * (float)face, 0.5f * GSO_PI * latitudes[loop]);
            added.position = gso_vec3_add_scaled(corner, added.normal, bevel);
            place_vertex(&self, added);
        }
    }
    join_loops(&self, GSO_COUNT(latitudes), 8);
}

/* A ring's centre, and in w its radius. */
static gso_vec4 ring_at(const part *source, int index)
{
    const ring *found =
        &source->rings[(int)clamp((float)index, 0.0f, (float)source->ring_count - 1.0f)];
    return (gso_vec4){found->x, found->y, found->z, found->radius};
}

/* Between two rings, on a line or on a Catmull-Rom curve. */
static gso_vec4 section_at(const part *source, int index, float t)
{
    if (source->shape == TURNED) {
        return gso_vec4_lerp(ring_at(source, index), ring_at(source, index + 1), t);
    }
    const float weights[] = {t * (t * (2.0f - t) - 1.0f), t * t * (3.0f * t - 5.0f) + 2.0f,
                             t * (t * (4.0f - 3.0f * t) + 1.0f), t * t * (t - 1.0f)};
    gso_vec4 sum = {0};
    for (int tap = 0; tap < 4; tap++) {
        sum = gso_vec4_add(sum,
                           gso_vec4_scale(ring_at(source, index + tap - 1), 0.5f * weights[tap]));
    }
    return sum;
}

static void add_span(const placing *self, int index, int sides)
{
    const part *source = self->part;
    const ring *ends = &source->rings[index];
    const int loops = source->shape == CURVED ? 2 + sides / 9 : 2;
    vertex added = plain_vertex(source);
    if (ends[0].color) {
        added.color = linear(ends[0].color);
        added.uv = (gso_vec2){0};
    }
    added.joints[0] = ends[0].joint ? ends[0].joint : source->joint;
    added.joints[1] = ends[1].joint ? ends[1].joint : source->joint;
    for (int loop = 0; loop < loops; loop++) {
        const float t = (float)loop / (float)(loops - 1);
        const gso_vec4 section = section_at(source, index, t);
        const gso_vec4 slope = gso_vec4_subtract(section_at(source, index, t + 0.01f),
                                                 section_at(source, index, t - 0.01f));
        added.second_weight = t;
        for (int side = 0; side < sides; side++) {
            const gso_vec3 out = on_sphere(FULL_TURN * (float)side / (float)sides, 0.0f);
            added.position =
                gso_vec3_add_scaled((gso_vec3){section.x, section.y, section.z}, out, section.w);
            added.normal = (gso_vec3){out.x * slope.y, -slope.w - out.x * slope.x - out.z * slope.z,
                                      out.z * slope.y};
            place_vertex(self, added);
        }
    }
    join_loops(self, loops, sides);
}

static void add_turned(const placing *self)
{
    float radius = 0.0f;
    for (int index = 0; index < self->part->ring_count; index++) {
        radius = fmaxf(radius, self->part->rings[index].radius * self->scale.x);
    }
    for (int index = 0; index + 1 < self->part->ring_count; index++) {
        add_span(self, index, sides_for(self->mesh, radius));
    }
}

void add_part(builder *mesh, const part *added)
{
    placing self = {mesh, added, added->size.x > 0.0f ? added->size : (gso_vec3){1, 1, 1},
                    gso_quat_from_euler(added->turn.x, added->turn.y, added->turn.z)};
    if (gso_vec3_length(self.scale) < 2.5f * mesh->tolerance) {
        return;
    }
    for (int copy = 0; copy <= added->mirrored; copy++) {
        self.is_twin = copy == 1;
        if (added->shape == BALL) {
            add_ball(&self);
        } else if (added->shape == BOX) {
            add_box(self);
        } else {
            add_turned(&self);
        }
    }
}

void add_parts(builder *mesh, const part *parts, int count)
{
    for (int index = 0; index < count; index++) {
        add_part(mesh, &parts[index]);
    }
}

void add_rod(builder *mesh, gso_vec3 from, gso_vec3 to, float radius, uint32_t color)
{
    const gso_vec3 span = gso_vec3_subtract(to, from);
    const float length = gso_vec3_length(span);
    const ring rings[] = {{0, 0}, {0, radius}, {length, radius}, {length + 0.3f * radius, 0}};
    const gso_vec3 turn = {atan2f(span.x, span.z), atan2f(hypotf(span.x, span.z), span.y), 0.0f};
    add_part(mesh, &(part){TURNED, from, .color = color, .turn = turn, RINGS(rings)});
}
