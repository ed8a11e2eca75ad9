/* Each feature of the format, mostly as one more way to draw the same square. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
#include "fixtures.h"

#define CHECK_SQUARES(bodies)                                                                      \
    assert_all_draw_the_square(test_context(state), bodies, GSO_COUNT(bodies))
#define CHECK_PROBES(probes) assert_probes(test_context(state), probes, GSO_COUNT(probes), 2)

static void shapes_and_units(void **state)
{
    static const char *const bodies[] = {
        RED_SQUARE,
        "<path d='M8 8h16v16H8z' fill='red'/>",
        "<polygon points='8,8 24,8 24 24 8 24 5' fill='red'/>",
        "<polyline points='8,16 24,16' stroke='red' stroke-width='16'/>",
        "<line x1='16' x2='16' y1='16' y2='16' stroke='red' stroke-width='50%' "
        "stroke-linecap='square'/>",
        "<rect x='25%' y='6pt' width='1pc' height='2em' font-size='8' fill='red'/>",
        "<rect x='2.116667mm' y='.0833333in' width='1rem' height='50vh' fill='red'/>",
        "<rect style='x:8px;y:8px;width:16px;height:16px' width='3' fill='red'/>",
        "<path d='M0 0h32v32H0zM0 0h32v32H0zM8 8h16v16H8z' fill-rule='evenodd' fill='red'/>",
        "<path d='M0 16h32' stroke='red' stroke-width='16' stroke-dasharray='16 100' "
        "stroke-dashoffset='-8'/>",
        "<path d='M8 16h64' stroke='red' stroke-width='16' pathLength='4' stroke-dasharray='1 3'/>",
        "<path d='M2 2h4' transform='scale(4 8)' stroke='red' stroke-width='16' "
        "vector-effect='non-scaling-stroke'/>",
        "<rect x='8.3' y='7.7' width='16' height='16' fill='red' shape-rendering='crispEdges'/>",
    };
    CHECK_SQUARES(bodies);
}

static void round_shapes_have_their_areas(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const double pi = 3.14159265;
    draw_svg(&page, load_body(ctx, "<circle cx='16' cy='16' r='10' fill='red'/>"));
    assert_near(sheet_red_area(&page), 100 * pi, 1.0);
    draw_svg(&page, load_body(ctx, "<ellipse cx='16' cy='16' rx='12' ry='5' fill='red'/>"));
    assert_near(sheet_red_area(&page), 60 * pi, 1.0);
    draw_svg(&page, load_body(ctx, "<rect " SQUARE " ry='4' fill='red'/>"));
    assert_near(sheet_red_area(&page), 256 - 16 * (4 - pi), 1.0);
}

static void transforms(void **state)
{
    static const char *const bodies[] = {
        "<rect width='4' height='8' transform='translate(8,8) scale(4 2)' fill='red'/>",
        "<rect y='-16' width='16' height='16' transform='matrix(1 0 0 1 8 8),rotate(90)' "
        "fill='red'/>",
        "<rect width='16' height='16' transform='rotate(180 12 12)' fill='red'/>",
        "<path d='M0 8h16L0 24h-16z' transform='skewX(45)' fill='red'/>",
        "<rect " COVER " style='transform:scale(.5);transform-origin:center' fill='red'/>",
        "<rect width='16' height='16' style='transform:translate(50%,8px);transform-box:fill-box' "
        "fill='red'/>",
    };
    CHECK_SQUARES(bodies);
}

static void structure_and_reuse(void **state)
{
    static const char *const bodies[] = {
        "<defs><rect id='a' width='16' height='16'/></defs><use href='#a' x='8' y='8' fill='red'/>",
        "<use xlink:href='#a' " SQUARE
        "/><symbol id='a' viewBox='0 0 1 1'><rect width='9' height='9' fill='red'/></symbol>",
        "<svg " SQUARE "><rect x='-8' width='200%' height='100%' fill='red'/></svg>",
        "<svg x='0' y='8' width='24' height='16' viewBox='0 0 2 2' "
        "preserveAspectRatio='xMaxYMin'><rect width='2' height='2' fill='red'/></svg>",
        "<svg width='1' height='1' overflow='visible'>" RED_SQUARE "</svg>",
        "<switch><foreignObject/><rect " COVER " systemLanguage='fr'/><a>" RED_SQUARE
        "</a><rect " COVER "/></switch>",
        "<g visibility='hidden'><rect " COVER "/><rect " SQUARE
        " fill='red' visibility='visible'/></g><g display='none'><rect " COVER
        " display='inline'/></g>",
        "<x:note xmlns:x='urn:x'><rect " COVER "/></x:note>" RED_SQUARE,
        "<defs><rect id='a' " SQUARE
        " fill='context-stroke'/></defs><use href='#a' stroke='red' stroke-width='0'/>",
    };
    CHECK_SQUARES(bodies);
}

static void the_cascade(void **state)
{
    static const char *const bodies[] = {
        "<style>rect{fill:red}</style><rect " SQUARE " fill='blue'/>",
        "<style>#a{fill:red} rect.b.c{fill:blue}</style><rect id='a' class='c b' " SQUARE "/>",
        "<style>.c{fill:blue} .b,.z{/* ; } */fill:red}</style><rect class='b c' " SQUARE "/>",
        "<style>*{fill:red!important}</style><rect style='fill:blue' " SQUARE "/>",
        "<style>#a{fill:blue}</style><rect id='a' style='font-family:\"a;b\";FILL : red' " SQUARE
        "/>",
        "<style>svg rect{fill:red} svg>rect{fill:blue}</style><g><rect " SQUARE "/></g>",
        "<style>g+rect[x^='8']:last-child:not(.a){fill:red} "
        "rect:hover{fill:blue}</style><g/><rect " SQUARE "/>",
        "<style>style~:nth-child(2n + 1){fill:red}</style><g/><rect " SQUARE "/>",
        "<style>@media screen{rect{fill:red}} @media "
        "(prefers-color-scheme:dark){rect{fill:blue}}</style><rect " SQUARE "/>",
        "<style>:root{--a:var(--b,red)}</style><rect " SQUARE " fill='var(--a, blue)'/>",
        "<g color='blue' fill='currentColor'><rect " SQUARE " color='red' fill='inherit'/></g>",
    };
    CHECK_SQUARES(bodies);
}

#define FILLED(color) "<rect " COVER " fill='" color "'/>"

static void colors(void **state)
{
    static const probe probes[] = {
        {FILLED("#1a3"), 0, 0, {17, 170, 51, 255}},
        {FILLED("#ff000080"), 0, 0, {128, 0, 0, 128}},
        {FILLED("RebeccaPurple"), 0, 0, {102, 51, 153, 255}},
        {FILLED("rgb(10, 20, 300)"), 0, 0, {10, 20, 255, 255}},
        {FILLED("rgb(100% 50% 0% / 50%)"), 0, 0, {128, 64, 0, 128}},
        {FILLED("hsl(-150, 100%, 25%)"), 0, 0, {0, 64, 128, 255}},
        {FILLED("light-dark(lime, blue)"), 0, 0, {0, 255, 0, 255}},
        {FILLED("transparent"), 0, 0, {0, 0, 0, 0}},
    };
    CHECK_PROBES(probes);
}

#define STOPS "<stop stop-color='#000'/><stop offset='100%' stop-color='#f00'/>"
#define PAINTED "<rect " COVER " fill='url(#a)'/>"

static void gradients(void **state)
{
    static const probe probes[] = {
        {"<linearGradient id='a'>" STOPS "</linearGradient>" PAINTED, 7, 0, {60, 0, 0, 255}},
        {"<linearGradient id='a' href='#b' x2='.25'/><linearGradient id='b' "
         "spreadMethod='reflect'>" STOPS "</linearGradient>" PAINTED,
         9,
         0,
         {207, 0, 0, 255}},
        {"<linearGradient id='a' gradientUnits='userSpaceOnUse' x2='16' "
         "gradientTransform='rotate(90)'>" STOPS "</linearGradient>" PAINTED,
         30,
         3,
         {56, 0, 0, 255}},
        {"<radialGradient id='a' gradientUnits='userSpaceOnUse' cx='.5' cy='.5' r='10'>" STOPS
         "</radialGradient>" PAINTED,
         3,
         4,
         {128, 0, 0, 255}},
        /* Stops mix before alpha is applied. */
        {"<linearGradient id='a' x2='33' gradientUnits='userSpaceOnUse'><stop "
         "stop-color='red'/><stop offset='1' stop-color='lime' "
         "stop-opacity='0'/></linearGradient>" PAINTED,
         16,
         0,
         {64, 64, 0, 128}},
        {"<linearGradient id='a' x2='0'>" STOPS "</linearGradient>" PAINTED,
         0,
         0,
         {255, 0, 0, 255}},
        {"<linearGradient id='a'/>" PAINTED, 0, 0, {0, 0, 0, 0}},
        {"<linearGradient id='a'>" STOPS
         "</linearGradient><path d='M0 8h32' stroke-width='4' stroke='url(#a) lime'/>",
         4,
         8,
         {0, 255, 0, 255}},
    };
    CHECK_PROBES(probes);
}

static void patterns_and_markers(void **state)
{
    static const char *const bodies[] = {
        "<pattern id='a' x='.25' y='.25' width='1' height='1' "
        "patternContentUnits='objectBoundingBox'><rect width='.5' height='.5' "
        "fill='red'/></pattern>" PAINTED,
        "<pattern id='a' width='32' height='32' patternUnits='userSpaceOnUse' viewBox='0 0 2 2' "
        "patternTransform='translate(-24 40)'><rect width='1' height='1' "
        "fill='red'/></pattern>" PAINTED,
        "<marker id='a' markerWidth='4' markerHeight='4' refX='2' refY='2'><rect " COVER
        " fill='red'/></marker><path d='M0 0 16 16 32 0' fill='none' stroke-width='4' "
        "marker-mid='url(#a)'/>",
        "<marker id='a' orient='auto' overflow='visible' markerUnits='userSpaceOnUse'><rect "
        "width='16' height='16' fill='red'/></marker><path d='M24 0v8' marker-end='url(#a)'/>",
        "<marker id='a' orient='auto-start-reverse' overflow='visible'><rect width='16' "
        "height='16' fill='red'/></marker><path d='M24 24h5' marker-start='url(#a)'/>",
        /* The cubics of an arc have no vertices between them. */
        "<marker id='a' overflow='visible'><rect width='16' height='16' fill='red'/></marker><path "
        "d='M0 0A6 6 0 1 1 8 8L0 0' fill='none' marker-mid='url(#a)'/>",
        "<rect " SQUARE " fill='red' stroke='blue' stroke-width='4' paint-order='stroke' "
        "clip-path='url(#c)'/><clipPath id='c'>" RED_SQUARE "</clipPath>",
    };
    CHECK_SQUARES(bodies);
}

#define CLIPPED "<rect " COVER " fill='red' clip-path='url(#a)'/>"
#define MASKED "<rect " COVER " fill='red' mask='url(#a)'/>"

static void clips_and_masks(void **state)
{
    static const char *const bodies[] = {
        "<clipPath id='a' clipPathUnits='objectBoundingBox'><rect x='.25' y='.25' width='.5' "
        "height='.5'/></clipPath>" CLIPPED,
        "<clipPath id='a' transform='translate(8 8)'><path clip-rule='evenodd' d='M0 0h20v20H0zM16 "
        "0h4v20H0v-4h16z'/></clipPath>" CLIPPED,
        "<clipPath id='a'><path d='M8 8h10v16H8z' opacity='0'/><path d='M12 8v16h12V8z' "
        "fill='none'/></clipPath>" CLIPPED,
        "<clipPath id='a' clip-path='url(#b)'><rect width='24' height='24'/></clipPath><clipPath "
        "id='b'><rect x='8' y='8' " COVER "/></clipPath>" CLIPPED,
        "<mask id='a' x='.25' y='.25' width='.5' height='.5'><rect " COVER
        " fill='#fff'/></mask>" MASKED,
        "<mask id='a' style='mask-type:alpha'><rect " SQUARE "/></mask>" MASKED,
    };
    CHECK_SQUARES(bodies);
}

#define PAIR                                                                                       \
    "<rect width='20' height='32' fill='red'/><rect x='12' width='20' height='32' fill='lime'/>"

static void opacity_and_blending(void **state)
{
    static const probe probes[] = {
        {"<g opacity='.5'>" PAIR "</g>", 16, 0, {0, 128, 0, 128}},
        {"<g fill-opacity='.5'>" PAIR "</g>", 16, 0, {64, 128, 0, 191}},
        {"<rect " SQUARE " fill='red' stroke='lime' stroke-width='4' opacity='50%'/>",
         9,
         9,
         {0, 128, 0, 128}},
        {"<mask id='a'><rect " COVER " fill='lime'/></mask>" MASKED, 0, 0, {182, 0, 0, 182}},
        {FILLED("#ff0") "<rect " COVER " fill='#0ff' style='mix-blend-mode:multiply'/>",
         0,
         0,
         {0, 255, 0, 255}},
        {FILLED("#ff0") "<g style='isolation:isolate'><rect " COVER
                        " fill='#0ff' style='mix-blend-mode:multiply'/></g>",
         0,
         0,
         {0, 255, 255, 255}},
    };
    CHECK_PROBES(probes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(shapes_and_units), GPU_TEST(round_shapes_have_their_areas),
        GPU_TEST(transforms),       GPU_TEST(structure_and_reuse),
        GPU_TEST(the_cascade),      GPU_TEST(colors),
        GPU_TEST(gradients),        GPU_TEST(patterns_and_markers),
        GPU_TEST(clips_and_masks),  GPU_TEST(opacity_and_blending),
    };
    return RUN_GPU_TESTS(tests);
}
/* NOLINTEND(bugprone-suspicious-missing-comma) */
