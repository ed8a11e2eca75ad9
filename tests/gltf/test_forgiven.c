/* Faults whose meaning is plain: what each is taken as, its warning, and its refusal if strict. */
#include "staging.h"

#include <stdio.h>

#define ONE_NODE "{'mesh': 0}"

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

/* The one warning, and the refusal, must both have `message` in them. */
static gso_model load_forgiven(stage *set, sample *file, const char *message)
{
    file->desc.strict = true;
    assert_null(sample_parse(file));
    assert_error(&file->error, file->error.code, GSO_ERROR_FORMAT, message);
    file->desc.strict = false;
    file->log[0] = '\0';
    const gso_model model = load_sample(set, file, (gso_model_desc){0});
    if (!strstr(file->log, message) || count_lines(file->log) != 1) {
        fail_msg("expected one warning with \"%s\", found: %s", message, file->log);
    }
    return model;
}

static gso_node_info info_of(const stage *set, gso_node root, const char *name)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, gso_node_find(set->ctx, root, name), &info));
    return info;
}

static int count_nodes(const stage *set)
{
    gso_scene_info info;
    assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
    return info.node_count;
}

static void a_node_is_placed_once_however_it_is_listed(void **state)
{
    static const struct {
        const char *roots;
        const char *children;
        const char *message;
        int node_count; /* with the instance's root */
        float x;
    } cases[] = {
        {"[2]", "[2]", "scenes[0].nodes[0]: nodes[2] is not a root", 2, 1},
        {"[1]", "[2]", "scenes[0].nodes[0]: nodes[1] is not a root", 3, 11},
        {"[0, 2]", "[2]", "scenes[0].nodes[1]: nodes[2] is not a root", 5, 111},
        {"[2, 0]", "[2]", "scenes[0].nodes[0]: nodes[2] is not a root", 5, 111},
        {"[0, 0]", "[2]", "scenes[0].nodes[1]: nodes[0] is listed twice", 5, 111},
        {"[0]", "[2, 2]", "nodes[1].children[1]: nodes[2] is listed twice", 5, 111},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, "[0]", cases[i].roots);
        sample_edit(&file, ONE_NODE,
                    "{'children': [1, 3], 'translation': [100, 0, 0]},"
                    "{'children': CHILDREN, 'translation': [10, 0, 0]},"
                    "{'name': 'leaf', 'mesh': 0, 'translation': [1, 0, 0]}, {}");
        sample_edit(&file, "CHILDREN", cases[i].children);
        const gso_node root = place_model(&set, load_forgiven(&set, &file, cases[i].message), NULL);
        assert_int_equal(count_nodes(&set), cases[i].node_count);
        assert_near(info_of(&set, root, "leaf").world_position.x, cases[i].x, 0);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, root));
    }
}

static void a_joint_above_a_listed_child_comes_without_it(void **state)
{
    static const uint8_t joints[16] = {0};
    static const float weights[16] = {[0] = 1, [4] = 1, [8] = 1, [12] = 1};
    stage set;
    sample file;
    open_both(&set, &file, state);
    SAMPLE_ADD_ARRAY(&file, joints, "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, weights, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    sample_edit(&file, "'POSITION': 0", "'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4");
    sample_edit(&file, ONE_NODE,
                "{'mesh': 0, 'skin': 0}, {'children': [0, 2]}, {'translation': [1, 0, 0]}");
    sample_add(&file, "'skins': [{'joints': [2]}]");
    place_model(&set, load_forgiven(&set, &file, "scenes[0].nodes[0]"), NULL);
    assert_int_equal(count_nodes(&set), 4);
    stage_draw(&set);
    assert_empty(stage_at(&set, -0.5, 0));
    assert_grey(stage_at(&set, 0.5, 0), 1, 0);
}

static void sets_of_joints_past_the_limit_are_left_out(void **state)
{
    static const uint8_t joints[16] = {0};
    static const float weights[16] = {[0] = 1, [4] = 1, [8] = 1, [12] = 1};
    stage set;
    sample file;
    open_both(&set, &file, state);
    SAMPLE_ADD_ARRAY(&file, joints, "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, weights, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    for (int i = 0; i <= 64; i++) {
        char members[64];
        snprintf(members, sizeof members, "'JOINTS_%d': 3, 'WEIGHTS_%d': 4, 'POSITION'", i, i);
        sample_edit(&file, "'POSITION'", members);
    }
    load_forgiven(&set, &file, "JOINTS_64: it passes the limit of 64 sets");
}

static void a_tile_from_a_game_kit_is_drawn(void **state)
{
    stage set;
    stage_open(&set, state);
    const test_path path = test_corpus_path("extensions/models/KenneyTile/tile.glb");
    const gso_node root = place_model(&set, gso_model_load(set.ctx, path.text), NULL);
    assert_int_equal(count_nodes(&set), 4); /* it has two primitives */
    assert_int_equal(info_of(&set, root, "tile").parent.id, root.id);
}

static void odd_values_have_their_plain_meaning(void **state)
{
    static const struct {
        const char *old;
        const char *replacement;
        const char *message;
    } cases[] = {
        {"'translation': [3, 0, 0]",
         "'scale': [2, 2, 2], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,0,1]", "nodes[0].scale"},
        {"[3, 0, 0]", "[3, 0, 0], 'scale': [1, null, 1]", "nodes[0].scale[1]"},
        {"'7'", "7", "nodes[0].name"},
        {"'2.0'", "2.0", "asset.version"},
        {"'name': '7'", "'name': '7', 'extensions': []", "nodes[0].extensions"},
        {"'name': '7'", "'name': '7', 'children': {}", "nodes[0].children"},
        {"'name': '7'", "'name': '7', 'extensions': {'KHR_node_visibility': {'visible': 1}}",
         "visible: expected true or false"},
        {"'scenes': [{'nodes': [0]}]", "'scene': 0", "scene: the file has no scenes"},
        {"0]}],\n 'meshes'", "0], 'skin': 0}], 'skins': [{'joints': []}], 'meshes'",
         "skins[0].joints"},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, ONE_NODE, "{'name': '7', 'mesh': 0, 'translation': [3, 0, 0]}");
        sample_edit(&file, cases[i].old, cases[i].replacement);
        const gso_node root = place_model(&set, load_forgiven(&set, &file, cases[i].message), NULL);
        gso_bounds bounds;
        assert_ok(set.ctx,
                  gso_node_get_bounds(set.ctx, gso_node_find(set.ctx, root, "7"), &bounds));
        assert_vec3(bounds.min, 2, -1, 0);
        assert_vec3(bounds.max, 4, 1, 0);
    }
}

static void a_short_list_of_weights_is_filled_from_the_mesh(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, ONE_NODE, "{'mesh': 0, 'weights': [-0.25]}");
    sample_edit(&file, "'material': 0}]",
                "'targets': [{'POSITION': 0}, {'POSITION': 0}]}], 'weights': [1, -0.25]");
    place_model(&set, load_forgiven(&set, &file, "nodes[0].weights: expected 2"), NULL);
    stage_draw(&set);
    assert_grey(stage_at(&set, 0.45, 0), 1, 0);
    assert_empty(stage_at(&set, 0.55, 0));
}

static void cameras_are_made_usable(void **state)
{
    static const struct {
        const char *members;
        const char *message;
        gso_vec4 lens; /* its fov, height, and near and far planes */
    } cases[] = {
        {"'orthographic': {'ymag': 2}", "cameras[0].type", {0, 4}},
        {"'type': 'perspective'", "cameras[0].perspective: it is missing", {0}},
        {"'type': 'perspective', 'perspective': {'yfov': 90}", "yfov", {(float)PI / 2}},
        {"'type': 'perspective', 'perspective': {'yfov': 180}", "yfov", {0}},
        {"'type': 'perspective', 'perspective': {'znear': -1}", "znear", {0}},
        {"'type': 'perspective', 'perspective': {'znear': 2, 'zfar': 2}", "zfar", {0, 0, 2}},
        {"'type': 'orthographic', 'orthographic': {'ymag': 0}", "ymag", {0, 2}},
        {"'type': 'orthographic', 'orthographic': {'znear': -5, 'zfar': 5}",
         "znear",
         {0, 2, -5, 5}},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, ONE_NODE, "{'camera': 0}");
        sample_add(&file, "'cameras': [{LENS}]");
        sample_edit(&file, "LENS", cases[i].members);
        const gso_model model = load_forgiven(&set, &file, cases[i].message);
        gso_camera *camera = &set.render.camera;
        assert_ok(set.ctx,
                  gso_model_get_camera(set.ctx, model, place_model(&set, model, NULL), 0, camera));
        assert_near(camera->fov, cases[i].lens.x, 1e-6);
        assert_near(camera->orthographic_height, cases[i].lens.y, 0);
        assert_near(camera->near_plane, cases[i].lens.z, 0);
        assert_near(camera->far_plane, cases[i].lens.w, 0);
        stage_draw(&set);
    }
}

static void lights_are_made_usable(void **state)
{
    static const struct {
        const char *members;
        const char *message;
        gso_vec3 light; /* its red, intensity and outer angle */
    } cases[] = {
        {"'intensity': -5", "lights[0].intensity", {1, 0, (float)PI / 4}},
        {"'range': -1", "lights[0].range", {1, 1, (float)PI / 4}},
        {"'color': [-1, 1, 1]", "lights[0].color", {0, 1, (float)PI / 4}},
        {"'color': [0.5, 1, 1, 1]", "lights[0].color", {0.5f, 1, (float)PI / 4}},
        {"'spot': {'outerConeAngle': 2}", "spot.outerConeAngle", {1, 1, (float)PI / 2}},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, ONE_NODE,
                    "{'name': 'lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
        sample_add(&file,
                   "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', MORE}]}}");
        sample_edit(&file, "MORE", cases[i].members);
        const gso_node root = place_model(&set, load_forgiven(&set, &file, cases[i].message), NULL);
        const gso_light light = info_of(&set, root, "lamp").light;
        assert_vec3(cases[i].light, light.color.value.r, light.intensity.value, light.outer_angle);
        assert_near(light.range, 0, 0);
    }
}

static void an_odd_channel_does_not_stop_the_others(void **state)
{
    static const float times[] = {0, 1};
    static const float positions[] = {0, 0, 0, 4, 0, 0};
    static const char *const cases[][3] = {
        {"'LINEAR'", "'CATMULLROMSPLINE'", "samplers[0].interpolation"},
        {"'scale'", "'colour'", "channels[0].target.path"},
        {"'scale'", "'weights'", "channels[0].target.node: it has no morph targets"},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        SAMPLE_ADD_ARRAY(&file, times, "'componentType': 5126, 'count': 2, 'type': 'SCALAR'");
        SAMPLE_ADD_ARRAY(&file, positions, "'componentType': 5126, 'count': 2, 'type': 'VEC3'");
        sample_edit(&file, ONE_NODE, "{'name': 'quad', 'mesh': 0}");
        sample_add(&file, "'animations': [{'samplers': [{'input': 3, 'output': 4, 'interpolation':"
                          "'LINEAR'}, {'input': 3, 'output': 4}], 'channels': ["
                          "{'sampler': 1, 'target': {'node': 0, 'path': 'scale'}},"
                          "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
        sample_edit(&file, cases[i][0], cases[i][1]);
        const gso_model model = load_forgiven(&set, &file, cases[i][2]);
        const gso_node root = place_model(&set, model, NULL);
        const gso_play_desc play = {gso_model_animation(set.ctx, model, 0), 0.25};
        assert_ok(set.ctx, gso_node_play(set.ctx, root, &play));
        assert_vec3(info_of(&set, root, "quad").world_position, 1, 0, 0);
    }
}

static void write_word(unsigned char *place, size_t word)
{
    for (int i = 0; i < 4; i++) {
        place[i] = (unsigned char)(word >> 8 * i);
    }
}

/* Makes the sample a GLB, whose binary chunk has two bytes of padding. Returns its size. */
static size_t pack(sample *file, unsigned char *glb)
{
    static const unsigned char header[] = {'g', 'l', 'T', 'F', 2, [16] = 'J', 'S', 'O', 'N'};
    sample_edit(file, "'uri': 'data.bin', 'byteLength': 4096", "'byteLength': 94");
    sample_requote(file->text);
    const size_t text_size = (strlen(file->text) + 3) / 4 * 4;
    unsigned char *binary = glb + sizeof header + text_size;
    memcpy(glb, header, sizeof header);
    write_word(glb + 12, text_size);
    memset(glb + sizeof header, ' ', text_size);
    memcpy(glb + sizeof header, file->text, strlen(file->text));
    write_word(binary, 96);
    memcpy(binary + 4, "BIN", 4);
    memcpy(binary + 8, file->data, 96);
    file->desc.data = glb;
    return (size_t)(binary + 8 + 96 - glb);
}

static void a_glb_is_read_by_its_chunks(void **state)
{
    static const struct {
        int claimed; /* both are added to the true size */
        int present;
        const char *message;
    } cases[] = {
        {-12, 0, "its header says"},
        {-104, 0, "its header says"},
        {100, 0, "its header says"},
        {0, 40, "its header says"},
        {-2, -2, "by 2 bytes"},
        {0, -8, NULL},
        {0, -104, NULL},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    unsigned char glb[SAMPLE_TEXT_SIZE] = {0};
    const int size = (int)pack(&file, glb);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        const int claimed = size + cases[i].claimed;
        const int present = size + cases[i].present;
        write_word(glb + 8, (size_t)claimed);
        file.desc.size = (size_t)present;
        if (cases[i].message) {
            load_forgiven(&set, &file, cases[i].message);
            assert_grey(draw_sample(&set, &file), 1, 0);
        } else {
            assert_null(sample_parse(&file));
            assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT, "truncated");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_node_is_placed_once_however_it_is_listed),
        GPU_TEST(a_joint_above_a_listed_child_comes_without_it),
        GPU_TEST(sets_of_joints_past_the_limit_are_left_out),
        GPU_TEST(a_tile_from_a_game_kit_is_drawn),
        GPU_TEST(odd_values_have_their_plain_meaning),
        GPU_TEST(a_short_list_of_weights_is_filled_from_the_mesh),
        GPU_TEST(cameras_are_made_usable),
        GPU_TEST(lights_are_made_usable),
        GPU_TEST(an_odd_channel_does_not_stop_the_others),
        GPU_TEST(a_glb_is_read_by_its_chunks),
    };
    return RUN_GPU_TESTS(tests);
}
