/* The newer material extensions, as a file gives them. */
#include "staging.h"

static gso_material_desc material_of(const stage *set, sample *file)
{
    const gso_model model = load_sample(set, file, (gso_model_desc){0});
    gso_material_desc desc;
    assert_ok(set->ctx,
              gso_material_get_desc(set->ctx, gso_model_material(set->ctx, model, 0), &desc));
    return desc;
}

static void extend_material(sample *file, const char *members)
{
    sample_edit(file, "'materials': [{", "'materials': [{MEMBERS, ");
    sample_edit(file, "MEMBERS", members);
}

static void each_extension_reaches_its_fields(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    paint_sample(&file, "'uri': '" SAMPLE_PNG_URI "'");
    sample_add(&file, "'extensionsRequired': ['KHR_materials_anisotropy', "
                      "'KHR_materials_iridescence', 'KHR_materials_dispersion', "
                      "'KHR_materials_diffuse_transmission']");
    extend_material(
        &file, "'extensions': {'KHR_materials_dispersion': {'dispersion': 0.3},"
               "'KHR_materials_anisotropy': {'anisotropyStrength': 0.6, 'anisotropyRotation': 2,"
               "  'anisotropyTexture': {'index': 0, 'texCoord': 1}},"
               "'KHR_materials_iridescence': {'iridescenceFactor': 0.7, 'iridescenceIor': 1.8,"
               "  'iridescenceThicknessMinimum': 0, 'iridescenceThicknessMaximum': 900,"
               "  'iridescenceTexture': {'index': 0, 'texCoord': 2},"
               "  'iridescenceThicknessTexture': {'index': 0, 'texCoord': 3}},"
               "'KHR_materials_diffuse_transmission': {'diffuseTransmissionFactor': 0.4,"
               "  'diffuseTransmissionColorFactor': [0.1, 0.2, 0.5],"
               "  'diffuseTransmissionTexture': {'index': 0, 'texCoord': 1},"
               "  'diffuseTransmissionColorTexture': {'index': 0, 'texCoord': 2}}}");
    const gso_material_desc desc = material_of(&set, &file);
    assert_vec3(((gso_vec3){desc.dispersion, desc.anisotropy, desc.anisotropy_rotation}), 0.3, 0.6,
                2);
    assert_vec3(((gso_vec3){desc.iridescence, desc.iridescence_ior.value,
                            desc.iridescence_thickness.value}),
                0.7, 1.8, 900);
    assert_true(desc.iridescence_thickness_min.given && desc.iridescence_thickness_min.value == 0);
    assert_near(desc.diffuse_transmission, 0.4, 1e-6);
    assert_near(desc.diffuse_transmission_color.value.b, 0.5, 0);
    assert_true(desc.anisotropy_map.uv_set == 1 && desc.iridescence_map.uv_set == 2 &&
                desc.iridescence_thickness_map.uv_set == 3 &&
                desc.diffuse_transmission_map.uv_set == 1 &&
                desc.diffuse_transmission_color_map.uv_set == 2);
    assert_true(desc.diffuse_transmission_color_map.texture.id == desc.base_color_map.texture.id);
    assert_true(desc.anisotropy_map.texture.id != desc.base_color_map.texture.id);
    assert_string_equal(file.log, "");
}

static void specular_glossiness_follows_its_own_formulas(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    uint8_t texel[] = {255, 188, 0, 153};
    gso_encoded_image png;
    assert_int_equal(gso_image_encode(&(gso_image){1, 1, .pixels = texel}, NULL, &png, NULL),
                     GSO_OK);
    paint_sample(&file, "'uri': 'gloss.png'");
    file.files[1] = (sample_file){"pack/gloss.png", png.data, png.size};
    sample_add(&file, "'extensionsRequired': ['KHR_materials_pbrSpecularGlossiness']");
    extend_material(&file, "'extensions': {'KHR_materials_pbrSpecularGlossiness': {"
                           "'diffuseFactor': [0, 0.2, 1, 1], 'specularFactor': [0.25, 0.2, 1],"
                           "'glossinessFactor': 0.95, 'specularGlossinessTexture': {'index': 0}}}");
    set.render.view = GSO_VIEW_LIT;
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {1}, .direction = {0, 0, -1}};
    stage_add(&set, (gso_node_desc){.light = sun});
    /* Bounces between microfacets add 1% to the red. */
    const double lobe = 1 / (4 * PI * pow(1 - 0.95 * 0.6, 4));
    const double diffuse = (1 - 0.25) / PI;
    assert_pixel(draw_sample(&set, &file), level_of(1.01 * 0.25 * lobe),
                 level_of(0.2 * diffuse + 0.2 * 0.503 * lobe), level_of(diffuse), 255, 1);
    gso_encoded_image_free(&png);
}

static void only_a_thin_wall_has_two_sides(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    extend_material(&file, "'doubleSided': true, "
                           "'extensions': {'KHR_materials_volume': {'thicknessFactor': 0}}");
    assert_true(material_of(&set, &file).double_sided);
    sample_edit(&file, "'thicknessFactor': 0", "'thicknessFactor': 0.1");
    assert_false(material_of(&set, &file).double_sided);
}

static void assert_brightest(const stage *set, double red, double green)
{
    int most[2] = {0};
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE * 2; i++) {
        const int value = set->pixels[i / 2 / STAGE_SIZE][i / 2 % STAGE_SIZE][i % 2];
        most[i % 2] = value > most[i % 2] ? value : most[i % 2];
    }
    assert_near(most[0], level_of(red), 1);
    assert_near(most[1], level_of(green), 1);
}

static void lines_and_points_without_normals_add_their_emission(void **state)
{
    for (int points = 0; points < 2; points++) {
        stage set;
        sample file;
        open_both(&set, &file, state);
        set.render.view = GSO_VIEW_LIT;
        paint_sample(&file, "'uri': '" SAMPLE_PNG_URI "'");
        sample_edit(&file, "'baseColorTexture': {'index': 0}",
                    "'baseColorFactor': [0.25, 0.5, 0, 1]");
        sample_edit(&file, "'indices'", points ? "'mode': 0, 'indices'" : "'mode': 1, 'indices'");
        sample_edit(&file, "'mesh': 0", "'mesh': 0, 'scale': [0.6, 0.6, 0.6]");
        extend_material(&file, "'emissiveFactor': [0.5, 0.25, 0]");
        draw_sample(&set, &file);
        assert_brightest(&set, 0.75, 0.75);

        sample_edit(&file, "'emissiveFactor'",
                    "'emissiveTexture': {'index': 0, 'extensions': {'KHR_texture_transform': "
                    "{'scale': [0, 1], 'offset': [0.25, 0]}}}, 'emissiveFactor'");
        draw_sample(&set, &file);
        assert_brightest(&set, 0.75, 0.5);
        sample_edit(&file, "'emissiveFactor'",
                    "'extensions': {'KHR_materials_unlit': {}}, 'emissiveFactor'");
        draw_sample(&set, &file);
        assert_brightest(&set, 0.25, 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_extension_reaches_its_fields),
        GPU_TEST(specular_glossiness_follows_its_own_formulas),
        GPU_TEST(only_a_thin_wall_has_two_sides),
        GPU_TEST(lines_and_points_without_normals_add_their_emission),
    };
    return RUN_GPU_TESTS(tests);
}
