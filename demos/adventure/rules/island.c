#include "rules/island.h"

#include "rules/crag.h"

#define PLAZA_HEIGHT 1.5f
#define SEA_DEPTH 6.0f
#define PATH_HALF_WIDTH 0.85f

const gso_vec2 start_place = {-13.0f, 33.0f};
const gso_vec2 plaza_place = {4.0f, -1.0f};
const gso_vec2 stones_place = {30.0f, 18.0f};
const gso_vec2 islet_place = {-3.0f, -50.0f};
const gso_vec2 beacon_place = {-32.0f, -29.0f};
const gso_vec2 jetty_ends[2] = {{-5.5f, 3.0f}, {-21.0f, 3.0f}};

typedef struct disc {
    gso_vec2 center;
    float radius;
    float height;
} disc;

/* How far a place is from the coast; negative at sea. */
static float inland_distance(gso_vec2 place)
{
    static const disc lands[] = {{{3, -2}, 33},  {{-13, 34}, 17}, {{-29, -27}, 13}, {{28, -23}, 22},
                                 {{30, 17}, 17}, {{6, 26}, 17},   {{-16, -25}, 13}, {{8, -26}, 11}};
    static const disc bay = {{-28, 4}, 18};
    float inland = -ISLAND_REACH;
    for (int index = 0; index < GSO_COUNT(lands); index++) {
        const float inside = lands[index].radius - gso_vec2_distance(place, lands[index].center);
        inland = smooth_max(inland, inside, 6.0f);
    }
    inland = smooth_min(inland, gso_vec2_distance(place, bay.center) - bay.radius, 6.0f);
    return inland + 1.8f * noise_2d(0.11f * place.x, 0.11f * place.y);
}

static float hills_height(gso_vec2 place)
{
    static const disc hills[] = {
        {{-14, 38}, 29, 5.0f}, {{-32, -29}, 27, 6.5f}, {{30, 18}, 18, 2.8f}};
    float height = 0.55f * (1.0f + noise_2d(0.09f * place.x + 5.0f, 0.09f * place.y));
    for (int index = 0; index < GSO_COUNT(hills); index++) {
        const float distance = gso_vec2_distance(place, hills[index].center);
        height += hills[index].height * smoothstep(hills[index].radius, 3.0f, distance);
    }
    return height;
}

/* An islet, and the bar of sand that one can wade along to it. */
static float shoal_height(gso_vec2 place)
{
    const gso_vec2 bar[] = {{-1.0f, -32.0f}, islet_place};
    const float from_bar = distance_to_line(place, bar, GSO_COUNT(bar));
    const float from_islet = gso_vec2_distance(place, islet_place);
    return 1.25f * smoothstep(6.5f, 0.0f, from_islet) - 0.2f -
           0.3f * smooth_max(from_bar - 3.0f, 0.0f, 2.0f);
}

float ground_height(gso_vec2 place)
{
    const float inland = inland_distance(place);
    float height = inland < 0.0f ? SEA_DEPTH * (expf(0.032f * inland) - 1.0f)
                                 : 1.4f * (1.0f - expf(-0.137f * inland));
    const float cliffs = smoothstep(30.0f, 16.0f, gso_vec2_distance(place, beacon_place));
    height += hills_height(place) *
              smoothstep(mix(1.0f, -0.5f, cliffs), mix(11.0f, 5.0f, cliffs),
                         inland + cliffs * noise_2d(0.4f * place.x, 0.4f * place.y));
    const float village = smoothstep(20.0f, 12.0f, gso_vec2_distance(place, plaza_place));
    height = mix(height, PLAZA_HEIGHT, village * smoothstep(1.0f, 7.0f, inland));
    height =
        mix(height, CAVE_FLOOR, smoothstep(21.0f, 15.0f, gso_vec2_distance(place, cave_place)));
    return smooth_max(height, shoal_height(place), 0.3f);
}

gso_vec3 ground_normal(gso_vec2 place)
{
    const float step = 0.1f;
    const float here = ground_height(place);
    return gso_vec3_normalize(
        (gso_vec3){here - ground_height((gso_vec2){place.x + step, place.y}), step,
                   here - ground_height((gso_vec2){place.x, place.y + step})});
}

gso_vec3 on_ground(gso_vec2 place)
{
    return at_height(place, ground_height(place));
}

float floor_height(gso_vec2 place)
{
    const bool on_jetty = place.x < jetty_ends[0].x && place.x > jetty_ends[1].x &&
                          fabsf(place.y - jetty_ends[0].y) < JETTY_HALF_WIDTH;
    return on_jetty ? fmaxf(JETTY_HEIGHT, ground_height(place)) : ground_height(place);
}

float path_distance(gso_vec2 place)
{
    static const struct {
        int count;
        gso_vec2 points[8];
    } paths[] = {
        {7, {{-13, 35}, {-12.5f, 30}, {-9.5f, 26}, {-4, 23}, {0, 19}, {2, 14}, {3, 6}}},
        {5, {{0, 19}, {7, 22}, {15, 22.5f}, {22, 20}, {27, 18.5f}}},
        {4, {{28, 15}, {22, 9}, {16, 5.5f}, {10, 2}}},
        {2, {{-3, 2}, {-8, 3}}},
        {3, {{9, -6}, {14, -10.5f}, {19, -15}}},
        {6, {{17, -29}, {9, -29.5f}, {0, -28}, {-9, -25}, {-19, -25}, {-28, -27.5f}}},
        {4, {{0, -7}, {-3.5f, -13}, {-7, -20}, {-12, -25}}},
    };
    float distance = gso_vec2_distance(place, plaza_place) - PLAZA_RADIUS;
    for (int index = 0; index < GSO_COUNT(paths); index++) {
        const float to_middle = distance_to_line(place, paths[index].points, paths[index].count);
        distance = smooth_min(distance, to_middle - PATH_HALF_WIDTH, 1.5f);
    }
    return distance;
}
