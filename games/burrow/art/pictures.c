// Paints Burrow's pictures into a folder.
#include <kowaza/kowaza.h>

#include <limits.h>
#include <stdio.h>

enum { TILE = 16, THINGS = 17, THINGS_IN_ROW = 5, INK = 0x201830, BACKDROP_WIDTH = 384 };

static const uint32_t palette[CHAR_MAX + 1] = {
    ['k'] = INK,      ['w'] = 0xFFFFFF, ['s'] = 0xC8C8E0, ['p'] = 0xFFA0B8, ['r'] = 0xE84050,
    ['R'] = 0xA02848, ['o'] = 0xFF9030, ['O'] = 0xD06020, ['y'] = 0xFFE060, ['g'] = 0x58D070,
    ['G'] = 0x288858, ['b'] = 0x5080F0, ['B'] = 0x303C90, ['v'] = 0xD058C8, ['V'] = 0x883098,
    ['n'] = 0xB87840, ['N'] = 0x70442C,
};

// One letter for each pixel. The outlines are added by paint_thing.
// clang-format off
static const char *const things[] = {
    "................" "................" "................" "................" "................",
    ".....ww..ww....." "..www.ww........" "................" ".....ww..ww....." "................",
    ".....wp..wp....." "...wpwwpw......." "..www.ww........" ".....wp..wp....." ".ww.........ww..",
    ".....wp..wp....." "....wpwpww......" "...wpwwpw......." ".....wp..wp....." "..wpw.....wpw...",
    ".....wpw.wp....." ".....wwwwww....." "....wpwpww......" ".....wpw.wp....." "...wpw...wpw....",
    ".....wwwwww....." "....wwwwwwww...." ".....wwwwww....." ".....wwwwww....." "....wwwwwww.....",
    "....wwwwwwww...." "....wwwwkwwkw..." "....wwwwwwww...." "....wwwwwwww...." "...wwwwwwwww....",
    "....wwwwkwwkw..." "....wwwwkwwkw..." "....wwwwkwwkw..." "....wwwwkwwkw..." "...wkkwwwkkw....",
    "....wwwwkwwkw..." "....swpwwwpww..." "....wwwwkwwkw..." "....wwwwkwwkw..." "...wwwwwwwww....",
    "....swpwwwpww..." ".....swwwwws...." "....swpwwwpww..." "....swpwwwpww..." "...swwwkwwws....",
    ".....swwwwws...." "..rrrrrrrrr....." ".....swwwwws...." ".....swwwwws...." ".ww.swwkwws.ww..",
    "....rrrrrrr....." ".ww.swwwwwww...." "...rrrrrrrr....." "..rrrrrrrrrww..." "..wwrrrrrrrww...",
    "..wwswwwwww....." ".wwsswwwwws....." "..wwswwwwww....." ".ww.swwwwwww...." "....swwwwws.....",
    "..wwswwwwws....." "...wwsswwsww...." "..wwswwwwws....." ".wwsswwwwwsww..." "....swwwwws.....",
    "....sswwwss....." "..www.....ww...." ".....swwws......" "...wws....ww...." "...www...www....",
    "....www.www....." "................" "......wwww......" "..ww............" "................",

    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" "................",
    "................" "................" "....ww.ww......." "................" "................",
    "................" "................" "....wswsw......." "................" "......vvvv......",
    "................" "................" ".....sws........" "..wwwswsw......." ".....vpvvvv.....",
    ".....bbbbb......" ".....bbbbb......" "....ykykyyy....." "....ykykyyy....." "....vpvvvvvV....",
    "...bbwbbbbbb...." "...bbwbbbbbb...." "...yykykyyky...." "...yykykyyky...." "....vvvvvvvV....",
    "..bbwbbbBbbbb..y" "..bbwbbbBbbbb..y" ".kkyykykyyky...." ".kkyykykyyky...." "....vvvvvvVV....",
    "..bbbbBbbbbbkkk." "..bbbbBbbbbbkkk." "...OykykyyyO...." "...OykykyyyO...." ".....VVVVVV.....",
    ".Bbbbbbbbbbbkwk." ".Bbbbbbbbbbbkwk." "....OkOkOOO....." "....OkOkOOO....." ".......gg.......",
    ".BBbbBbbbBbBkkk." ".BBbbBbbbBbBkkk." "................" "................" "...gg..gg..gg...",
    "..BBBBBBBBBBkk.." "..BBBBBBBBBBkk.." "................" "................" "....gggGGggg....",
    "...k..k..k......" "...k..k..k......" "................" "................" "......GGGG......",
    "..k..k..k......." "....k..k..k....." "................" "................" ".......GG.......",

    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" ".......NN.......",
    "................" "................" "................" "................" ".....NNNNNN.....",
    "................" "..........g.g..." "................" "................" ".....NBBBBN.....",
    "...vv......vv..." ".........ggg...." "................" "................" ".....NBBBBN.....",
    "...vpw....wvV..." "........Gggggg.." "................" "................" ".....NBBBBN.....",
    "...vpvkkkkvvV..." "......oooGG....." ".....rrrrrr....." "................" ".....NBBBBN.....",
    "...vvvwkkwvvV..." ".....oyoooO....." "...rrwwrrrrrr..." "................" ".....NNNNNN.....",
    "....vvvvvvvV...." ".....yoOooO....." "..rrrwwrrrwwrr.." "................" ".......nN.......",
    "....vvvvvvVV...." "....oyoooO......" ".rrrrrrrrrwwrrr." "................" ".......nN.......",
    ".....VVVVVV....." "....oooOO......." ".rwwrrrwrrrrrrr." "................" ".......nN.......",
    ".......gg......." "...oOoO........." ".RRRRRRRRRRRRRR." "...rrwwrrrrrr..." ".......nN.......",
    "...gg..gg..gg..." "...ooO.........." "......wwws......" ".rrrrrrrrrwwrrr." ".......nN.......",
    "....gggGGggg...." "..oO............" "......wwws......" ".RRRRRRRRRRRRRR." ".......nN.......",
    "......GGGG......" "................" "......wwws......" ".....wwwwss....." ".......nN.......",
    ".......GG......." "................" ".....wwwwss....." "....wwwwwwss...." "......nnNN......",

    "................" "................" "................" "................" "................",
    ".......NN......." "................" "................" "................" "................",
    ".....NNNNNN....." "................" "................" "................" "................",
    ".....NyyyyN....." "................" "................" "................" "................",
    ".....NywwyN....." "................" "................" "................" "................",
    ".....NywwyN....." "................" "................" "................" "................",
    ".....NyyyyN....." ".......yy......." "................" "................" "................",
    ".....NNNNNN....." "......ywyO......" "................" "................" "................",
    ".......nN......." "......yyOO......" "................" "................" "................",
    ".......nN......." ".......OO......." "................" "................" "................",
    ".......nN......." "................" "................" "................" "................",
    ".......nN......." "................" "................" "................" "................",
    ".......nN......." "................" "................" "................" "................",
    ".......nN......." "................" "................" "................" "................",
    ".......nN......." "................" "................" "................" "................",
    "......nnNN......" "................" "................" "................" "................",
};
// clang-format on

static const kw_color CLEAR = {0, 0, 0, 0};

static uint32_t thing_at(int32_t frame, int32_t x, int32_t y) {
    if (x < 0 || x >= TILE || y < 0 || y >= TILE) {
        return 0;
    }
    const char *row = things[frame / THINGS_IN_ROW * TILE + y];
    return palette[(unsigned char)row[frame % THINGS_IN_ROW * TILE + x]];
}

static kw_color paint_thing(int32_t x, int32_t y) {
    const int32_t frame = x / TILE;
    x %= TILE;
    if (thing_at(frame, x, y)) {
        return kw_rgb(thing_at(frame, x, y));
    }
    const bool is_beside = thing_at(frame, x - 1, y) || thing_at(frame, x + 1, y) ||
                           thing_at(frame, x, y - 1) || thing_at(frame, x, y + 1);
    return is_beside ? kw_rgb(INK) : CLEAR;
}

// From 0 to 99, and always the same for the same pair.
static int32_t chance(int32_t a, int32_t b) {
    kw_random random = {(uint64_t)a << 32 | (uint32_t)b};
    return kw_random_int(&random, 0, 99);
}

// tiles.png has a row for each level, in these colours.
typedef struct theme {
    uint32_t light, turf, shade, soil, speck, flower;
} theme;

static const theme themes[] = {{0xB0F070, 0x58C050, 0x308050, 0x8C5838, 0x70442C, 0xFFF0F8},
                               {0xFFD878, 0xE09848, 0xA05840, 0x704858, 0x583850, 0xFF7080},
                               {0x90F0E0, 0x40A0A8, 0x286078, 0x383858, 0x2C2C48, 0xB0A0FF}};

// The columns of tiles.png: first the ground, and then these.
enum { CORNER = 8, SIDE, PLANK, THORNS, GRASS, FLOWER, TILES };

// Where the surface is, at the left and the right of each tile of ground.
static const int32_t surfaces[SIDE + 1][2] = {{-99, -99}, {-99, -99}, {0, 0},  {16, 0}, {0, -16},
                                              {16, 8},    {8, 0},     {0, -8}, {0, 0},  {-99, -99}};

static kw_color paint_ground(const theme *colors, int32_t tile, int32_t x, int32_t y) {
    const float across = ((float)x + 0.5F) / TILE;
    const int32_t depth =
        y - kw_round(kw_lerp((float)surfaces[tile][0], (float)surfaces[tile][1], across) - 0.1F);
    const int32_t turf = 3 + chance(x / 2, 0) % 3;
    const bool is_edge = tile >= CORNER && x == 0;
    if (depth < 0 || (is_edge && depth == 0)) {
        return CLEAR;
    }
    if (depth <= turf) {
        return kw_rgb(depth == 0 ? colors->light : depth < turf ? colors->turf : colors->shade);
    }
    const bool is_speck = chance(x / 2 + tile * TILE, y / 2) < (tile == 1 ? 16 : 5);
    return kw_rgb(is_edge ? INK : is_speck ? colors->speck : colors->soil);
}

static kw_color paint_wood(int32_t x, int32_t y, int32_t height) {
    if (y >= height) {
        return CLEAR;
    }
    const bool is_joint = x % TILE == TILE - 1 || y == height - 2;
    return kw_rgb(y == height - 1 ? INK : y == 0 ? 0xE8B070 : palette[is_joint ? 'N' : 'n']);
}

static kw_color paint_tile(int32_t x, int32_t y) {
    const theme *colors = &themes[y / TILE];
    const int32_t tile = x / TILE;
    x %= TILE;
    y %= TILE;
    const int32_t height = TILE - y;
    const float from_spike = kw_abs((float)(x % 8) - 3.5F);
    if (tile == PLANK) {
        return paint_wood(x, y, 6);
    }
    if (tile == THORNS) {
        const float room = (float)(12 - height) / 3 - from_spike;
        return room < -0.6F ? CLEAR : kw_rgb(room < 0.4F ? INK : palette[x % 8 < 4 ? 'w' : 'p']);
    }
    if (tile == FLOWER && kw_abs((float)x - 7) + kw_abs((float)height - 8) <= 2) {
        return kw_rgb(x == 7 && height == 8 ? palette['y'] : colors->flower);
    }
    if (tile >= GRASS) {
        const int32_t blade = tile == FLOWER && x == 7 ? 7 : x % 2 * (chance(x, tile) % 6);
        return height <= blade ? kw_rgb(colors->turf) : CLEAR;
    }
    return paint_ground(colors, tile, x, y);
}

static kw_color paint_lift(int32_t x, int32_t y) {
    const bool is_cap = x < 3 || x >= 3 * TILE - 3;
    return is_cap && y < 7 ? kw_rgb(palette[y == 0 ? 'y' : 'o']) : paint_wood(x, y, TILE / 2);
}

// A mound with a round door.
static kw_color paint_home(int32_t x, int32_t y) {
    const kw_vec2 pixel = {(float)x + 0.5F, (float)y + 0.5F};
    const float mound = kw_vec_distance(pixel, kw_vec(24, 31));
    const float door = kw_vec_distance(kw_vec(pixel.x, kw_min(pixel.y, 23)), kw_vec(24, 23));
    if (door < 9) {
        return kw_rgb(door < 5 ? 0xFFF0A0 : door < 7 ? 0xFFB040 : palette['N']);
    }
    const char letter = mound > 23 ? 'k' : mound > 20 ? 'g' : mound > 19 ? 'G' : 'n';
    return mound > 24 ? CLEAR : kw_rgb(palette[(unsigned char)letter]);
}

// The backdrops are white, and each map tints them.
static float wave(int32_t x, float count, float height) {
    return height * kw_sin(KW_TAU * count * (float)x / BACKDROP_WIDTH + count);
}

static kw_color paint_hills(int32_t x, int32_t y) {
    const float depth = (float)y - (40 + wave(x, 2, 18) + wave(x, 3, 12) + wave(x, 7, 4));
    return depth < 0 ? CLEAR : kw_rgb(depth < 3 ? 0xFFFFFF : 0xE4E4EC);
}

static kw_color paint_clouds(int32_t x, int32_t y) {
    const float thickness = wave(x, 3, 9) + wave(x, 2, 6) + kw_abs(wave(x, 11, 6));
    const float base = 28 + wave(x, 1, 4);
    return (float)y < base + thickness / 4 && (float)y > base - thickness ? kw_rgb(0xFFFFFF)
                                                                          : CLEAR;
}

typedef struct picture {
    const char *name;
    int32_t width, height;
    kw_color (*paint)(int32_t x, int32_t y);
} picture;

static bool write_picture(const char *folder, const picture *it, kw_error *error) {
    static kw_color colors[BACKDROP_WIDTH * BACKDROP_WIDTH];
    for (int32_t i = 0; i < it->width * it->height; i++) {
        colors[i] = it->paint(i % it->width, i / it->width);
    }
    const kw_pixels pixels = {.data = colors, .width = it->width, .height = it->height};
    char path[KW_PATH_SIZE];
    return kw_path_join(folder, it->name, path, error) && kw_pixels_write_png(&pixels, path, error);
}

int main(int argc, char **argv) {
    static const picture pictures[] = {
        {"things.png", THINGS * TILE, TILE, paint_thing},
        {"tiles.png", TILES * TILE, KW_COUNT(themes) * TILE, paint_tile},
        {"lift.png", 3 * TILE, TILE / 2, paint_lift},
        {"home.png", 3 * TILE, 2 * TILE, paint_home},
        {"hills.png", BACKDROP_WIDTH, 320, paint_hills},
        {"clouds.png", BACKDROP_WIDTH, 48, paint_clouds}};
    kw_error error = {.message = "usage: burrow_pictures FOLDER"};
    bool ok = argc == 2;
    for (size_t i = 0; ok && i < KW_COUNT(pictures); i++) {
        ok = write_picture(argv[1], &pictures[i], &error);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return ok ? 0 : 1;
}
