#include "art/grass.h"

/* Every vertex has its root in uv, and in uv1 its share of the height and its kind: a random
 * number below 1 for a blade, and 2 for a petal. */
static void add_blade(builder *mesh, gso_vec2 root, float width, bool curved, uint32_t *seed)
{
    const float heading = random_between(seed, 0.0f, FULL_TURN);
    const float height = random_between(seed, 0.22f, 0.46f);
    const float lean = random_between(seed, 0.04f, 0.22f);
    vertex blade = {.normal = {0, 1, 0},
                    .color = {1, 1, 1, 1},
                    .uv = root,
                    .uv1.y = random_between(seed, 0.0f, 1.0f)};
    const int first = mesh->vertex_count;
    const int first_index = mesh->index_count;
    const int corners = curved ? 5 : 3;
    for (int corner = 0; corner < corners; corner++) {
        const float share = corner == corners - 1 ? 1.0f : (corner < 2 ? 0.0f : 0.6f);
        const float aside = (corner % 2 ? 0.5f : -0.5f) * width * (1.0f - share * share * share);
        const gso_vec2 spine = step_along(root, heading, lean * share * share);
        blade.position =
            at_height(step_along(spine, heading + 0.5f * GSO_PI, aside), height * share);
        blade.uv1.x = share;
        builder_add_vertex(mesh, &blade);
        if (corner >= 2) {
            builder_add_triangle(mesh, first + corner - 2, first + corner - 1, first + corner);
        }
    }
    builder_add_backs(mesh, first_index);
}

static void add_flower(builder *mesh, gso_vec2 root, int petals, uint32_t *seed)
{
    static const uint32_t colors[] = {WHITE, WHITE, GOLD, ROSE, 0xB9A2F0};
    const uint32_t color =
        colors[(int)random_between(seed, 0.0f, (float)GSO_COUNT(colors) - 0.01f)];
    const gso_vec3 center = at_height(root, random_between(seed, 0.3f, 0.46f));
    const gso_quat tilt = gso_quat_from_euler(random_between(seed, 0.0f, FULL_TURN), 0.6f, 0.0f);
    vertex petal = {center, {0, 1, 0}, linear(GOLD), root, {1, 2}};
    const int middle = builder_add_vertex(mesh, &petal);
    const int first_index = mesh->index_count;
    petal.color = linear(color);
    for (int corner = 0; corner < 2 * petals; corner++) {
        const float around =
            FULL_TURN * ((float)corner + (corner % 2 ? 0.25f : 0.0f)) / (float)(2 * petals);
        petal.position = gso_vec3_add(
            center,
            gso_quat_rotate(tilt, at_height(step_along((gso_vec2){0}, around, 0.052f), 0.012f)));
        builder_add_vertex(mesh, &petal);
        if (corner % 2) {
            builder_add_triangle(mesh, middle, middle + corner, middle + corner + 1);
        }
    }
    builder_add_backs(mesh, first_index);
}

void add_grass_patch(builder *mesh, int blade_count, bool curved)
{
    const float width = (curved ? 1.9f : 2.5f) / sqrtf((float)blade_count);
    uint32_t seed = 3;
    for (int blade = 0; blade < blade_count; blade++) {
        const gso_vec2 root = random_place(&seed, 0.5f * GRASS_PATCH_SIDE);
        if (blade % 6 == 5 && blade < 400) {
            add_flower(mesh, root, curved ? 5 : 3, &seed);
        } else {
            add_blade(mesh, root, width, curved, &seed);
        }
    }
}
