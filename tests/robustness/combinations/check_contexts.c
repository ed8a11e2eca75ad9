/* The same picture from another profile and rasteriser, and in a host's context. */
#include "host.h"
#include "trial.h"

void the_first_profile_and_the_hardware_agree(void **state)
{
    trial *self = *state;
    static production second;
    const gso_profile first =
        test_floor_profile() == GSO_PROFILE_GL33 ? GSO_PROFILE_GL : GSO_PROFILE_GLES;
    gso_context_desc desc = {.profile = GSO_PROFILE_GL, .rasterizer = GSO_RASTERIZER_HARDWARE};
    gso_context *probe = gso_headless_create(&(gso_headless_desc){.context = desc}, NULL);
    desc.profile = probe ? GSO_PROFILE_GL : first;
    gso_context_destroy(probe);
    const shot taken =
        production_start(&second, test_recreate_context(&self->fixture, desc), &self->mix);
    assert_shots_match(&self->expected, &taken, gso_tolerance_3d(), "profile");
}

static void attach(GLenum attachment, GLenum format, const gso_target_desc *like)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, like->samples, format, like->width,
                                     like->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static gso_host_target_desc create_framebuffer(const gso_target_desc *like, uint64_t *seed)
{
    static const GLenum formats[] = {[GSO_FORMAT_RGBA8] = GL_RGBA8,
                                     [GSO_FORMAT_RGBA8_SRGB] = GL_SRGB8_ALPHA8,
                                     [GSO_FORMAT_RGBA16F] = GL_RGBA16F,
                                     [GSO_FORMAT_RGBA32F] = GL_RGBA32F,
                                     [GSO_FORMAT_DEPTH24] = GL_DEPTH_COMPONENT24,
                                     [GSO_FORMAT_DEPTH32F] = GL_DEPTH_COMPONENT32F,
                                     [GSO_FORMAT_DEPTH24_STENCIL8] = GL_DEPTH24_STENCIL8};
    gso_host_target_desc desc = {0, like->width, like->height, .alpha_mode = like->alpha_mode};
    desc.top_down = test_random(seed) % 4 == 0;
    desc.reversed_depth = test_random(seed) % 3 == 0;
    glGenFramebuffers(1, &desc.name);
    glBindFramebuffer(GL_FRAMEBUFFER, desc.name);
    attach(GL_COLOR_ATTACHMENT0, formats[like->colors[0].format], like);
    if (like->depth.format) {
        attach(GL_DEPTH_ATTACHMENT, formats[like->depth.format], like);
    }
    return desc;
}

static host_snapshot *enter_at_random(const host *game, uint64_t *seed)
{
    host_randomize_state(game, seed);
    host_snapshot *before = host_take_snapshot();
    assert_ok(game->ctx, gso_context_enter(game->ctx));
    return before;
}

static void leave(const host *game, host_snapshot *before)
{
    assert_ok(game->ctx, gso_context_leave(game->ctx));
    host_assert_state_unchanged(before);
}

/* A host's sRGB storage is drawn to as plain bytes where the driver allows that. */
static shot shot_to_expect(production *made, gso_target wrapped, const shot *in_texture)
{
    gso_target_info info;
    assert_ok(made->set.ctx, gso_target_get_info(made->set.ctx, wrapped, &info));
    if (info.color_formats[0] == in_texture->planes[PICTURE].format) {
        return *in_texture;
    }
    made->seen.mix.has[WITH_SRGB_TARGET] = false;
    const film plain = film_create(&made->seen, false, (gso_target){0});
    return shot_take(&made->seen, &plain);
}

void a_host_gets_the_same_and_keeps_its_state(void **state)
{
    trial *self = *state;
    static production second;
    void *game = NULL;
    uint64_t seed = self->mix.seed;
    assert_int_equal(test_tear_down(&self->fixture), 0);
    self->fixture = NULL;
    host_set_up(&game);
    gso_context *ctx = ((host *)game)->ctx;
    host_snapshot *before = enter_at_random(game, &seed);
    const shot in_texture = production_start(&second, ctx, &self->mix);
    leave(game, before);

    const bool has_margins = test_random(&seed) % 2 == 0;
    const gso_target_desc like = film_target_desc(&second.seen, has_margins);
    const gso_host_target_desc framebuffer = create_framebuffer(&like, &seed);
    before = enter_at_random(game, &seed);
    const gso_target wrapped = gso_target_wrap(ctx, &framebuffer);
    assert_created(ctx, wrapped);
    const shot expected = shot_to_expect(&second, wrapped, &in_texture);
    const film onto = film_create(&second.seen, has_margins, wrapped);
    const shot in_framebuffer = shot_take(&second.seen, &onto);
    leave(game, before);
    assert_int_equal(host_tear_down(&game), 0);
    assert_shots_match(&in_texture, &self->expected, EXACTLY, "host state");
    assert_shots_match(&in_framebuffer, &expected, gso_tolerance_3d(), "framebuffer");
}
