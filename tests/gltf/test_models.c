/* Models: their textures, materials, instances, and how they are uploaded. */
#include "staging.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    IMAGE_SIZE = 64
};

/* Grey 128 on the left, and green on the right. */
static gso_encoded_image encode_halves(gso_image_codec codec)
{
    static uint8_t pixels[IMAGE_SIZE * IMAGE_SIZE][4];
    for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++) {
        const bool left = i % IMAGE_SIZE < IMAGE_SIZE / 2;
        memcpy(pixels[i], left ? "\x80\x80\x80\xFF" : "\x00\xFF\x00\xFF", 4);
    }
    const gso_image image = {IMAGE_SIZE, IMAGE_SIZE, GSO_FORMAT_RGBA8, .pixels = pixels};
    gso_encoded_image encoded;
    assert_int_equal(gso_image_encode(&image, &(gso_image_save_desc){codec, 100}, &encoded, NULL),
                     GSO_OK);
    return encoded;
}

static gso_encoded_image paint_halves(sample *file, gso_image_codec codec)
{
    const gso_encoded_image encoded = encode_halves(codec);
    paint_sample(file, "'uri': 'a%20b.png'");
    file->files[1] = (sample_file){"pack/a b.png", encoded.data, encoded.size};
    return encoded;
}

static void assert_halves(const stage *set)
{
    assert_grey(stage_at(set, -0.5, 0), 0.2159, 1);
    assert_pixel(stage_at(set, 0.5, 0), 0, 255, 0, 255, 1);
}

static void one_image_serves_as_colour_and_as_data(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    gso_encoded_image png = paint_halves(&file, GSO_CODEC_PNG);
    draw_sample(&set, &file);
    assert_halves(&set);
    sample_edit(&file, "'pbrMetallicRoughness': {",
                "'occlusionTexture': {'index': 0}, 'pbrMetallicRoughness': {'metallicFactor': 0, ");
    sample_edit(
        &file, "'occlusionTexture'",
        "'extensions': {'KHR_materials_specular': {'specularFactor': 0}}, 'occlusionTexture'");
    set.render.view = GSO_VIEW_LIT;
    set.render.ambient.value = (gso_color){4, 4, 4, 1};
    draw_sample(&set, &file);
    assert_grey(stage_at(&set, -0.5, 0), 4 * 0.2159 * 128 / 255, 1);

    file.files[1].size /= 2;
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT, "images[0]: a%20b.png");
    gso_encoded_image_free(&png);
}

static void a_webp_source_comes_before_its_fallback(void **state)
{
    if (!gso_image_decoder_name(GSO_CODEC_WEBP)) {
        skip();
    }
    stage set;
    sample file;
    open_both(&set, &file, state);
    gso_encoded_image webp = paint_halves(&file, GSO_CODEC_WEBP);
    sample_edit(&file, ".png'}", ".png'}, {'uri': '" SAMPLE_PNG_URI "'}");
    sample_edit(&file, "'source': 0",
                "'source': 1, 'extensions': {'EXT_texture_webp': {'source': 0}}");
    draw_sample(&set, &file);
    assert_halves(&set);
    gso_encoded_image_free(&webp);
}

static void a_texture_past_the_limit_is_shrunk_with_a_warning(void **state)
{
    test_recreate_context(state, (gso_context_desc){.max_texture_size = STAGE_SIZE});
    stage set;
    sample file;
    open_both(&set, &file, state);
    gso_encoded_image png = paint_halves(&file, GSO_CODEC_PNG);
    draw_sample(&set, &file);
    assert_halves(&set);
    assert_non_null(strstr(test_log(state), "is 64x64, past the limit of 32"));
    gso_encoded_image_free(&png);
}

static void a_deferred_upload_keeps_to_its_budget(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    gso_context *ctx = set.ctx;
    gso_encoded_image png = paint_halves(&file, GSO_CODEC_PNG);
    sample_edit(&file, "'indices': 1", "'indices': 1, 'targets': [{'POSITION': 0}]");
    gso_gltf *gltf = sample_parse(&file);
    const size_t budgets[] = {1000, 1};
    for (int i = 0; i < GSO_COUNT(budgets); i++) {
        const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf, .deferred = true});
        assert_not_created(ctx, gso_model_instantiate(ctx, model, set.scene, NULL),
                           GSO_ERROR_INVALID_STATE, "gso_model_upload");
        int calls = 0;
        for (bool complete = false; !complete; calls++) {
            const uint64_t before = gso_context_stats(ctx).bytes_uploaded;
            assert_ok(ctx, gso_model_upload(ctx, model, budgets[i], &complete));
            assert_in_range(gso_context_stats(ctx).bytes_uploaded - before, 1, 1000);
        }
        assert_true(calls > IMAGE_SIZE * IMAGE_SIZE * 4 / 1000);
        place_model(&set, model, NULL);
        stage_draw(&set);
        assert_halves(&set);
    }
    gso_gltf_free(gltf);
    gso_encoded_image_free(&png);
}

static void material_extensions_reach_the_desc(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    paint_sample(&file, "'uri': '" SAMPLE_PNG_URI "'");
    sample_edit(
        &file, "'materials': [",
        "'materials': [{'name': 'all', 'emissiveFactor': [1, 0.5, 0], 'extensions': {"
        "'KHR_materials_emissive_strength': {'emissiveStrength': 4},"
        "'KHR_materials_ior': {'ior': 1.25},"
        "'KHR_materials_specular': {'specularFactor': 0, 'specularColorFactor': [2, 3, 4]},"
        "'KHR_materials_clearcoat': {'clearcoatFactor': 0.5, 'clearcoatRoughnessFactor': 0.25,"
        "  'clearcoatNormalTexture': {'index': 0, 'scale': 3, 'extensions':"
        "    {'KHR_texture_transform': {'texCoord': 2, 'rotation': 1, 'offset': [5, 6]}}}},"
        "'KHR_materials_sheen': {'sheenColorFactor': [0, 1, 0], 'sheenRoughnessFactor': 0.75},"
        "'KHR_materials_transmission': {'transmissionFactor': 0.125},"
        "'KHR_materials_volume': {'thicknessFactor': 7, 'attenuationDistance': 8,"
        "  'attenuationColor': [0, 0, 0.5]}}},"
        "{'extensions': {'KHR_materials_unlit': {}}}, ");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    gso_material_desc desc;
    assert_ok(set.ctx,
              gso_material_get_desc(set.ctx, gso_model_material(set.ctx, model, 0), &desc));
    const float pairs[][2] = {
        {desc.metallic, 1},
        {desc.roughness.value, 1},
        {desc.emissive.y, 2},
        {desc.ior.value, 1.25f},
        {desc.specular.given, 1},
        {desc.specular.value, 0},
        {desc.specular_color.value.b, 4},
        {desc.clearcoat, 0.5f},
        {desc.clearcoat_roughness, 0.25f},
        {desc.clearcoat_normal_scale.value, 3},
        {(float)desc.clearcoat_normal_map.uv_set, 2},
        {desc.clearcoat_normal_map.rotation, 1},
        {desc.clearcoat_normal_map.offset.y, 6},
        {desc.sheen_color.y, 1},
        {desc.sheen_roughness, 0.75f},
        {desc.transmission, 0.125f},
        {desc.thickness, 7},
        {desc.attenuation_distance, 8},
        {desc.attenuation_color.value.b, 0.5f},
    };
    for (int i = 0; i < GSO_COUNT(pairs); i++) {
        assert_near(pairs[i][0], pairs[i][1], 0);
    }
    assert_string_equal(desc.label, "all");
    assert_ok(set.ctx,
              gso_material_get_desc(set.ctx, gso_model_material(set.ctx, model, 1), &desc));
    assert_int_equal(desc.shading, GSO_SHADING_UNLIT);
    assert_not_created(set.ctx, gso_model_material(set.ctx, model, 3), GSO_ERROR_INVALID_ARGUMENT,
                       "no material 3");
}

static void instances_share_data_and_animate_separately(void **state)
{
    static const float times[] = {0, 1};
    static const float moves[] = {-1, 0, 0, 1, 0, 0};
    static const uint8_t joints[16] = {0};
    static const float weights[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    stage set;
    sample file;
    open_both(&set, &file, state);
    gso_context *ctx = set.ctx;
    SAMPLE_ADD_ARRAY(&file, times, "'componentType': 5126, 'count': 2, 'type': 'SCALAR'");
    SAMPLE_ADD_ARRAY(&file, moves, "'componentType': 5126, 'count': 2, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, joints, "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, weights, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    /* The joint is outside the scene, and is named by two sets of influences. */
    sample_edit(&file, "'TEXCOORD_0': 2",
                "'JOINTS_0': 5, 'WEIGHTS_0': 6, 'JOINTS_1': 5, 'WEIGHTS_1': 6");
    sample_edit(&file, "{'mesh': 0}", "{'mesh': 0, 'skin': 0}, {'name': 'bone'}");
    sample_add(&file,
               "'skins': [{'joints': [1]}], 'animations': [{'name': 'slide',"
               "'samplers': [{'input': 3, 'output': 4}],"
               "'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}]");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_usage before = gso_usage_total(ctx, "buffer", NULL);
    const gso_node upper = place_model(&set, model, &(gso_instance_desc){.root.position.y = 1});
    const gso_node lower = place_model(
        &set, model, &(gso_instance_desc){.root = {.position.y = -1, .tint = {{1, 0, 0, 1}}}});
    assert_int_equal(gso_usage_total(ctx, "buffer", NULL).gpu_bytes, before.gpu_bytes);
    assert_true(gso_node_find(ctx, lower, "bone").id != gso_node_find(ctx, upper, "bone").id);
    assert_ok(ctx, gso_node_play(ctx, upper, &(gso_play_desc){gso_model_animation(ctx, model, 0)}));
    assert_ok(ctx, gso_node_play(ctx, lower,
                                 &(gso_play_desc){gso_model_find_animation(ctx, model, "slide"), 1,
                                                  .once = true}));
    assert_not_created(ctx, gso_model_find_animation(ctx, model, "hop"), GSO_ERROR_INVALID_ARGUMENT,
                       "\"hop\": it has \"slide\"");
    const uint64_t draws = gso_context_stats(ctx).draws;
    stage_draw(&set);
    assert_int_equal(gso_context_stats(ctx).draws - draws, 1);
    assert_grey(stage_at(&set, -0.5, 0.5), 1, 0);
    assert_pixel(stage_at(&set, 0.5, -0.5), 255, 0, 0, 255, 0);
    assert_empty(stage_at(&set, 0.5, 0.5));
    assert_empty(stage_at(&set, -0.5, -0.5));

    const gso_instance_desc marked = {.root = {.data = {7}, .draw_order = 5}};
    gso_node_info part;
    assert_ok(ctx, gso_node_get_info(ctx, place_model(&set, model, &marked), &part));
    assert_ok(ctx, gso_node_get_info(ctx, part.first_child, &part));
    assert_true(part.data.x == 7 && part.draw_order == 5);
}

static void a_skin_moves_every_primitive_and_outlasts_the_first(void **state)
{
    static const uint8_t joints[2][16] = {{0}, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}};
    static const float weights[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    stage set;
    sample file;
    open_both(&set, &file, state);
    SAMPLE_ADD_ARRAY(&file, weights, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, joints[0], "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, joints[1], "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    sample_edit(&file, "'TEXCOORD_0': 2}",
                "'WEIGHTS_0': 3, 'JOINTS_0': 4}, 'indices': 1},"
                "{'attributes': {'POSITION': 0, 'WEIGHTS_0': 3, 'JOINTS_0': 5}");
    sample_edit(&file, "{'mesh': 0}",
                "{'name': 'body', 'mesh': 0, 'skin': 0}, {'translation': [-1, 1, 0]},"
                "{'name': 'tail', 'translation': [1, -1, 0]}");
    sample_add(&file, "'skins': [{'joints': [1, 2]}]");
    const gso_node root = place_model(&set, load_sample(&set, &file, (gso_model_desc){0}), NULL);
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.5, 0.5), 1, 0);
    assert_grey(stage_at(&set, 0.5, -0.5), 1, 0);
    assert_empty(stage_at(&set, 0.5, 0.5));

    gso_context *ctx = set.ctx;
    gso_node_info body;
    assert_ok(ctx, gso_node_get_info(ctx, gso_node_find(ctx, root, "body"), &body));
    assert_ok(ctx, gso_node_destroy(ctx, body.first_child));
    assert_ok(ctx,
              gso_node_set_position(ctx, gso_node_find(ctx, root, "tail"), (gso_vec3){1, 1, 0}));
    stage_draw(&set);
    assert_empty(stage_at(&set, -0.5, 0.5));
    assert_empty(stage_at(&set, 0.5, -0.5));
    assert_grey(stage_at(&set, 0.5, 0.5), 1, 0);
}

static void variants_switch_one_instance(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_add(&file, "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'day'}, "
                      "{'name': 'night'}]}}");
    sample_edit(&file, "'paint'}",
                "'paint'}, {'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}");
    sample_edit(&file, "'material': 0",
                "'material': 0, 'extensions': {'KHR_materials_variants': {'mappings': "
                "[{'material': 1, 'variants': [1]}]}}");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    gso_model_info info;
    assert_ok(set.ctx, gso_model_get_info(set.ctx, model, &info));
    assert_int_equal(info.variant_count, 2);
    place_model(&set, model, &(gso_instance_desc){.root.position.x = -1});
    const gso_node right = place_model(&set, model, &(gso_instance_desc){.root.position.x = 1});
    assert_ok(set.ctx, gso_model_set_variant(set.ctx, model, right, info.variant_names[1]));
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 0);
    assert_grey(stage_at(&set, -0.5, 0), 1, 0);
    assert_ok(set.ctx, gso_model_set_variant(set.ctx, model, right, NULL));
    assert_grey(stage_draw(&set), 1, 0);
    assert_refused(set.ctx, gso_model_set_variant(set.ctx, model, right, "dusk"),
                   GSO_ERROR_INVALID_ARGUMENT, "\"dusk\": it has \"day\", \"night\"");
}

static void a_files_scenes_cameras_and_lights_are_used(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, "{'nodes': [0]}", "{'nodes': [0]}, {'nodes': [0, 1]}");
    sample_edit(&file, "{'mesh': 0}",
                "{'mesh': 0}, {'translation': [1, 0, 2], 'camera': 0, 'extensions': "
                "{'KHR_lights_punctual': {'light': 0}}}");
    sample_edit(&file, "'name': 'paint'",
                "'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions': "
                "{'KHR_materials_specular': {'specularFactor': 0}}");
    sample_add(&file, "'cameras': [{'type': 'orthographic', 'orthographic': {'xmag': 0.1, 'ymag': "
                      "0.1, 'znear': 0, 'zfar': 9}}],"
                      "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'spot': "
                      "{}, 'color': [1, 0.5, 0], 'intensity': 8}]}}");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node first = place_model(&set, model, NULL);
    assert_refused(set.ctx, gso_model_get_camera(set.ctx, model, first, 0, &set.render.camera),
                   GSO_ERROR_INVALID_ARGUMENT, "not in the scene");
    const gso_node second =
        place_model(&set, model, &(gso_instance_desc){.choose_scene = true, .scene_index = 1});
    assert_ok(set.ctx, gso_model_get_camera(set.ctx, model, second, 0, &set.render.camera));
    set.render.view = GSO_VIEW_LIT;
    assert_empty(stage_draw(&set));
    assert_pixel(stage_at(&set, -0.05, 0), level_of(2 / PI), level_of(1 / PI), 0, 255, 1);
}

static void a_failed_instance_leaves_the_scene_as_it_was(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, "{'mesh': 0}",
                "{'name': 'many', 'mesh': 0, 'scale': [0.1, 0.1, 1], 'extensions': "
                "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}}");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    gso_scene_info info = {0};
    for (int allocation = 0; info.node_count == 0; allocation++) {
        test_fail_allocation(state, allocation);
        const gso_node root = gso_model_instantiate(set.ctx, model, set.scene, NULL);
        test_fail_allocation(state, -1);
        assert_ok(set.ctx, gso_scene_get_info(set.ctx, set.scene, &info));
        assert_int_equal(info.node_count, root.id ? 6 : 0);
    }
    assert_vec3(info.bounds.max, 0.2, 0.2, 0);
}

static void a_chain_of_100000_nodes_loads(void **state)
{
    enum {
        LINKS = 100000
    };
    stage set;
    stage_open(&set, state);
    char *text = malloc((size_t)LINKS * 64);
    int length =
        sprintf(text, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"tip\"}");
    for (int i = 1; i <= LINKS; i++) {
        length +=
            sprintf(text + length, ", {\"translation\": [1, 0, 0], \"children\": [%d]}", i - 1);
    }
    length += sprintf(text + length, "]}");
    sample file = {.desc = {.data = text, .size = (size_t)length}};
    const gso_node root = place_model(&set, load_sample(&set, &file, (gso_model_desc){0}), NULL);
    free(text);
    gso_node_info tip;
    assert_ok(set.ctx, gso_node_get_info(set.ctx, gso_node_find(set.ctx, root, "tip"), &tip));
    assert_vec3(tip.world_position, LINKS, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(one_image_serves_as_colour_and_as_data),
        GPU_TEST(a_webp_source_comes_before_its_fallback),
        GPU_TEST(a_texture_past_the_limit_is_shrunk_with_a_warning),
        GPU_TEST(a_deferred_upload_keeps_to_its_budget),
        GPU_TEST(material_extensions_reach_the_desc),
        GPU_TEST(instances_share_data_and_animate_separately),
        GPU_TEST(a_skin_moves_every_primitive_and_outlasts_the_first),
        GPU_TEST(variants_switch_one_instance),
        GPU_TEST(a_files_scenes_cameras_and_lights_are_used),
        GPU_TEST(a_failed_instance_leaves_the_scene_as_it_was),
        GPU_TEST(a_chain_of_100000_nodes_loads),
    };
    return RUN_GPU_TESTS(tests);
}
