#include "view/survey.h"

#include "rules/crag.h"

gso_vec2 survey_place(int column, int row)
{
    return (gso_vec2){((float)column + 0.5f) * SURVEY_CELL - ISLAND_REACH,
                      ((float)row + 0.5f) * SURVEY_CELL - ISLAND_REACH};
}

static int held(int index)
{
    return index < 0 ? 0 : (index < SURVEY_SIDE ? index : SURVEY_SIDE - 1);
}

const ground_sample *survey_at(const survey *self, int column, int row)
{
    return &self->samples[held(row)][held(column)];
}

gso_vec3 survey_normal(const survey *self, int column, int row)
{
    return gso_vec3_normalize((gso_vec3){
        survey_at(self, column - 1, row)->height - survey_at(self, column + 1, row)->height,
        2.0f * SURVEY_CELL,
        survey_at(self, column, row - 1)->height - survey_at(self, column, row + 1)->height});
}

static void sow(survey *self, int column, int row)
{
    ground_sample *sample = &self->samples[row][column];
    const gso_vec2 place = survey_place(column, row);
    const float ragged = noise_2d(0.6f * place.x, 0.6f * place.y);
    const float to_ring = gso_vec2_distance(place, stones_place) - 2.6f;
    const float to_path = fminf(path_distance(place), to_ring);
    sample->shelter = cave_shelter(place);
    sample->grass = smoothstep(0.55f, 1.15f, sample->height + 0.12f * ragged) *
                    smoothstep(-0.45f, 0.75f, to_path + 0.25f * ragged) *
                    smoothstep(0.7f, 0.82f, survey_normal(self, column, row).y) *
                    smoothstep(0.12f, 0.0f, sample->shelter);
}

/* It darkens the ground around its foot, and no grass grows through it. */
static void settle(survey *self, const prop *thing)
{
    const float radius = prop_radius(thing);
    const float shaded = radius + (thing->kind == PROP_BROADLEAF ? 3.0f : 1.2f);
    const int reach = (int)(shaded / SURVEY_CELL) + 1;
    const int middle_column = (int)((thing->position.x + ISLAND_REACH) / SURVEY_CELL);
    const int middle_row = (int)((thing->position.z + ISLAND_REACH) / SURVEY_CELL);
    for (int row = held(middle_row - reach); row <= held(middle_row + reach); row++) {
        for (int column = held(middle_column - reach); column <= held(middle_column + reach);
             column++) {
            ground_sample *sample = &self->samples[row][column];
            const float distance =
                gso_vec2_distance(survey_place(column, row), on_map(thing->position));
            sample->openness *= mix(0.5f, 1.0f, smoothstep(0.5f * radius, shaded, distance));
            sample->grass *= mix(0.3f, 1.0f, smoothstep(0.6f * radius, radius + 0.4f, distance));
        }
    }
}

void survey_island(survey *self, const layout *scenery)
{
    for (int row = 0; row < SURVEY_SIDE; row++) {
        for (int column = 0; column < SURVEY_SIDE; column++) {
            self->samples[row][column] =
                (ground_sample){ground_height(survey_place(column, row)), .openness = 1.0f};
        }
    }
    for (int row = 0; row < SURVEY_SIDE; row++) {
        for (int column = 0; column < SURVEY_SIDE; column++) {
            if (self->samples[row][column].height > 0.0f) {
                sow(self, column, row);
            }
        }
    }
    for (int index = 0; index < scenery->count; index++) {
        settle(self, &scenery->props[index]);
    }
}
