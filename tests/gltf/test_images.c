/* Textures from Basis Universal and AVIF, and images that are missing. */
#include "staging.h"
#include "uastc_file.h"

#include <stdio.h>

enum {
    SIDE = 64
};

static uastc_file halves;

/* Grey on the left, and green on the right. */
static void open_basis(stage *set, sample *file, void **state)
{
    open_both(set, file, state);
    uastc_open_halves(&halves, SIDE, (uint8_t[]){128, 128, 128, 255}, (uint8_t[]){0, 255, 0, 255});
    paint_sample(file, "'uri': 'halves.ktx2'");
    sample_edit(file, "'source': 0", "'extensions': {'KHR_texture_basisu': {'source': 0}}");
    sample_add(file, "'extensionsRequired': ['KHR_texture_basisu']");
    file->files[1] = (sample_file){"pack/halves.ktx2", &halves, sizeof halves};
}

static void assert_halves(const stage *set)
{
    assert_grey(stage_at(set, -0.5, 0), 0.2159, 1);
    assert_pixel(stage_at(set, 0.5, 0), 0, 255, 0, 255, 1);
}

static gso_texture_info base_color_of(const stage *set, gso_model model)
{
    gso_material_desc material;
    gso_texture_info info;
    assert_ok(set->ctx,
              gso_material_get_desc(set->ctx, gso_model_material(set->ctx, model, 0), &material));
    assert_ok(set->ctx, gso_texture_get_info(set->ctx, material.base_color_map.texture, &info));
    return info;
}

static void basis_stays_compressed_unless_pixels_are_asked_for(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    for (gso_basis_target target = 0; target <= GSO_BASIS_RGBA8; target++) {
        const gso_model model = load_sample(&set, &file, (gso_model_desc){.basis_target = target});
        const gso_node root = place_model(&set, model, NULL);
        stage_draw(&set);
        assert_halves(&set);
        const gso_texture_info info = base_color_of(&set, model);
        assert_int_equal(info.level_count, 7);
        assert_int_equal(gso_format_describe(info.format)->compressed, target == GSO_BASIS_DEFAULT);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, root));
    }
    assert_string_equal(file.log, "");
}

static void basis_serves_as_colour_and_as_data(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    sample_edit(&file, "'pbrMetallicRoughness': {",
                "'extensions': {'KHR_materials_specular': {'specularFactor': 0}}, "
                "'occlusionTexture': {'index': 0}, 'pbrMetallicRoughness': {'metallicFactor': 0, ");
    set.render.view = GSO_VIEW_LIT;
    set.render.ambient.value = (gso_color){4, 4, 4, 1};
    draw_sample(&set, &file);
    assert_grey(stage_at(&set, -0.5, 0), 4 * 0.2159 * 128 / 255, 2);
}

static void basis_masks_and_blends(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    uastc_open_halves(&halves, SIDE, (uint8_t[]){255, 0, 0, 0}, (uint8_t[]){0, 255, 0, 204});
    sample_edit(&file, "'pbrMet", "'alphaMode': 'MASK', 'pbrMet");
    draw_sample(&set, &file);
    assert_empty(stage_at(&set, -0.5, 0));
    assert_pixel(stage_at(&set, 0.5, 0), 0, 255, 0, 255, 1);
    /* Shrunk to one texel, what is transparent has lent it no colour. */
    sample_edit(&file, "MASK", "BLEND");
    place_model(&set, load_sample(&set, &file, (gso_model_desc){.max_texture_size = 1}), NULL);
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, 0), 0, 102, 0, 102, 1);
}

static void basis_past_the_limit_starts_from_a_smaller_level(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){.max_texture_size = 20});
    assert_int_equal(base_color_of(&set, model).width, 16);
    assert_non_null(
        strstr(test_log(state), "is 64x64, past the limit of 20, so it is shrunk to 16x16"));
    place_model(&set, model, NULL);
    stage_draw(&set);
    assert_halves(&set);
}

static void basis_keeps_to_an_uploads_budget_and_goes_on_after_a_failure(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    gso_gltf *gltf = sample_parse(&file);
    const gso_model model = gso_model_create(set.ctx, &(gso_model_desc){gltf, .deferred = true});
    int calls = 0;
    for (bool complete = false; !complete; calls++) {
        const uint64_t before = gso_context_stats(set.ctx).bytes_uploaded;
        test_fail_allocation(state, calls == 2 ? 0 : -1);
        assert_int_equal(gso_model_upload(set.ctx, model, 1100, &complete),
                         calls == 2 ? GSO_ERROR_OUT_OF_MEMORY : GSO_OK);
        assert_in_range(gso_context_stats(set.ctx).bytes_uploaded - before, 0, 1100);
    }
    gso_gltf_free(gltf);
    assert_true(calls > SIDE * SIDE / 1100);
    place_model(&set, model, NULL);
    stage_draw(&set);
    assert_halves(&set);
}

static void basis_that_is_wrong_or_too_large_is_refused(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    file.desc.limits.max_image_pixels = SIDE * SIDE - 1;
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_LIMIT, "images[0]: halves.ktx2: 64x64");
    file.desc.limits = (gso_gltf_limits){0};
    halves.height = SIDE / 2;
    halves.layer_count = 2;
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT, "halves.ktx2 is a cube, an array");
    file.files[1].size = 1000;
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT, "truncated, within level 0");
}

static void a_source_that_is_missing_gives_way_to_the_next(void **state)
{
    stage set;
    sample file;
    open_basis(&set, &file, state);
    sample_edit(&file, ".ktx2'}", ".ktx2'}, {'uri': '" SAMPLE_PNG_URI "'}");
    sample_edit(&file, "'extensions': {'KHR_t", "'source': 1, 'extensions': {'KHR_t");
    draw_sample(&set, &file);
    assert_halves(&set);
    file.files[1] = (sample_file){0};
    draw_sample(&set, &file);
    assert_pixel(stage_at(&set, -0.5, 0), 255, 0, 0, 255, 10);
}

/* A green pixel and a yellow one, saved without loss by avifenc. */
#define AVIF_URI                                                                                   \
    "data:image/avif;base64,"                                                                      \
    "AAAAIGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZk1BMUEAAADybWV0YQAAAAAAAAAoaGRscgAAAAAAAAAAcGljdAAA"     \
    "AAAAAAAAAAAAAGxpYmF2aWYAAAAADnBpdG0AAAAAAAEAAAAeaWxvYwAAAABEAAABAAEAAAABAAABGgAAADIAAAAo"     \
    "aWluZgAAAAAAAQAAABppbmZlAgAAAAABAABhdjAxQ29sb3IAAAAAamlwcnAAAABLaXBjbwAAABRpc3BlAAAAAAAA"     \
    "AAIAAAABAAAAEHBpeGkAAAAAAwgICAAAAAxhdjFDgSAAAAAAABNjb2xybmNseAABAA0AAIAAAAAXaXBtYQAAAAAA"     \
    "AAABAAEEAQKDBAAAADptZGF0EgAKBzgAJhAQ0AIyJRAAAAAP+I9ncKuaxJ2yfHt/8DQCKP6ZAJkAnvm2+hfRn8w/"     \
    "zEU="

static void avif_is_read_or_its_package_named(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    paint_sample(&file, "'uri': '" SAMPLE_PNG_URI "'}, {'uri': '" AVIF_URI "'");
    sample_edit(&file, "'source': 0",
                "'source': 0, 'extensions': {'EXT_texture_avif': {'source': 1}}");
    draw_sample(&set, &file);
    sample_add(&file, "'extensionsRequired': ['EXT_texture_avif']");
    if (gso_image_decoder_name(GSO_CODEC_AVIF)) {
        assert_pixel(stage_at(&set, 0.5, 0), 255, 255, 0, 255, 0);
        assert_created(set.ctx, load_sample(&set, &file, (gso_model_desc){0}));
    } else {
        assert_pixel(stage_at(&set, 0.5, 0), 0, 0, 255, 255, 0);
        assert_null(sample_parse(&file));
        assert_error(&file.error, file.error.code, GSO_ERROR_UNSUPPORTED, "libavif-dev");
    }
}

static void a_missing_image_is_left_out_unless_strict(void **state)
{
    static const struct {
        const char *members;
        gso_result code;
        const char *text;
    } cases[] = {
        {"'uri': 'absent.png'", GSO_ERROR_FILE, "images[0].uri: pack/absent.png: "},
        {"'uri': ''", GSO_ERROR_FORMAT, "images[0].uri: there is neither"},
        {"'name': 'empty'", GSO_ERROR_FORMAT, "images[0].uri: there is neither"},
        {"'uri': 'data:image/gif,GIF89a......'", GSO_ERROR_UNSUPPORTED, "images[0]: image 0: GIF"},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample_open(&file);
        paint_sample(&file, cases[i].members);
        sample_edit(&file, "'pbrMet", "'normalTexture': {'index': 0}, 'pbrMet");
        assert_grey(draw_sample(&set, &file), 1, 0);
        assert_non_null(strstr(file.log, cases[i].text));
        assert_ptr_equal(strstr(file.log, "so the image is left out"), strrchr(file.log, ',') + 2);
        file.desc.strict = true;
        assert_null(sample_parse(&file));
        assert_error(&file.error, file.error.code, cases[i].code, cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(basis_stays_compressed_unless_pixels_are_asked_for),
        GPU_TEST(basis_serves_as_colour_and_as_data),
        GPU_TEST(basis_masks_and_blends),
        GPU_TEST(basis_past_the_limit_starts_from_a_smaller_level),
        GPU_TEST(basis_keeps_to_an_uploads_budget_and_goes_on_after_a_failure),
        GPU_TEST(basis_that_is_wrong_or_too_large_is_refused),
        GPU_TEST(a_source_that_is_missing_gives_way_to_the_next),
        GPU_TEST(avif_is_read_or_its_package_named),
        GPU_TEST(a_missing_image_is_left_out_unless_strict),
    };
    return RUN_GPU_TESTS(tests);
}
