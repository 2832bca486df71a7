// Pixel art, typed out with one letter for each colour. A sheet's frames stand side by side.
#include "generator.h"

#include <limits.h>
#include <string.h>

static const uint32_t palette[CHAR_MAX + 1] = {
    ['k'] = 0x1C1428, ['w'] = 0xFFFFFF, ['s'] = 0xC4CCE0, ['S'] = 0x7C86A8, ['o'] = 0xF89838,
    ['O'] = 0xC86420, ['c'] = 0xFFE8C0, ['r'] = 0xE83C50, ['b'] = 0x58C8FF, ['B'] = 0x2868D0,
    ['n'] = 0x9C5424, ['N'] = 0x5C2C14, ['g'] = 0x40C890, ['G'] = 0x187058, ['y'] = 0xFFE060,
};

// clang-format off
// A fox that stands, strides, passes and jumps.
static const char *const fox[] = {
    "....kk.....kk..." "................" "....kk.....kk..." "....kk.....kk...",
    "....kok...kok..." "....kk.....kk..." "....kok...kok..." "....kok...kok...",
    "....kcokkkock..." "....kok...kok..." "....kcokkkock..." "....kcokkkock...",
    "....koooooook..." "....kcokkkock..." "....koooooook..." "....koooooook...",
    "....kooooooook.." "....koooooook..." "....kooooooook.." "....koookookok..",
    "....koookookok.." "....kooooooook.." "....koookookok.." "....koookookok..",
    "....koookookok.." "....koookookok.." "....koookookok.." "....koccccccckk.",
    ".kk.koccccccckk." "....koookookok.." "....koccccccckk." ".....kcccccck...",
    "kwwk.kcccccck..." "kkk.koccccccckk." ".kk..kcccccck..." "..rrrrrrrrrrkk..",
    "kwok.krrrrrrk..." "kwwkrkcccccck..." "kwwkrrrrrrrrk..." ".....kroocckok..",
    "koookkroocck...." "kwookrrrrrrrk..." "kwookkoooccok..." "..kkkkoooccck...",
    ".koookoooccok..." ".koookoooccok..." ".koookoooccok..." ".koookoooccOOk..",
    "..kkkkoooccck..." "..kkkkoooccck..." "..kkkkoooccck..." "kwookOOkkkkOOk..",
    ".....kOOkkOOk..." "....kOOkkkkOOk.." "......kOOOOk...." "kwwkkOOk...kk...",
    ".....kOOkkOOk..." "...kOOk....kOOk." ".......kOOk....." ".kk..kk.........",
    ".....kkkkkkkk..." "...kkk......kkk." ".......kkkk....." "................",
};

static const char *const ship[] = {
    ".......ww.......",
    ".......ww.......",
    "......swws......",
    "......sbbs......",
    ".....sbwbBs.....",
    ".....sbbBBs.....",
    "..r..sbBBBs..r..",
    "..r.sswwwwss.r..",
    "..wsswwwwwwssw..",
    ".swwsSwwwwSswws.",
    "swwwsSwrrwSswwws",
    "swssSSwrrwSSssws",
    "sS..SSssssSS..Ss",
    ".....oy..yo.....",
    ".....oy..yo.....",
    "......o..o......",
};

static const char *const roach[] = {
    "..N...N...N....N" "....N..N.N......",
    "...N..N..N....N." "....N.N..N....NN",
    "..NNNNNNNNN..N.." "..NNNNNNNNN..N..",
    ".NnnOOOOnNnNN..." ".NnnOOOOnNnNN...",
    "NnNNNNNNNNnnkk.." "NnNNNNNNNNnnkk..",
    ".NnnnnnnnNnNN..." ".NnnnnnnnNnNN...",
    "..NNNNNNNNN..N.." "..NNNNNNNNN..N..",
    "....N.N..N....NN" "...N..N..N....N.",
    "....N..N.N......" "..N...N...N....N",
};

static const char *const beetle[] = {
    ".k...k..k..." "..k.k....k..",
    "..kkkkkk...k" "..kkkkkkk..k",
    ".kggwwggk.k." ".kggwwggk.k.",
    "kGggggggkkk." "kGggggggkkk.",
    "kkkkkkkkkGk." "kkkkkkkkkGk.",
    "kGggggggkkk." "kGggggggkkk.",
    ".kGGGGGGk.k." ".kGGGGGGk.k.",
    "..kkkkkkk..k" "..kkkkkk...k",
    "..k.k....k.." ".k...k..k...",
};

static const char *const spikes[] = {
    "..w....w....w...",
    "..wS...wS...wS..",
    ".swS..swS..swS..",
    ".swSk.swSk.swSk.",
    "sswSSsswSSsswSSk",
    "sssSSsssSSsssSSk",
};
// clang-format on

typedef struct drawing {
    const char *name;
    const char *const *rows;
    int32_t height, frames;
} drawing;

static int32_t frame_width(const drawing *art) {
    return (int32_t)strlen(art->rows[0]) / art->frames;
}

static kw_color look_up(const void *context, int32_t frame, int32_t x, int32_t y) {
    const drawing *art = context;
    const unsigned char letter = art->rows[y][frame * frame_width(art) + x];
    return letter == '.' ? (kw_color){0} : kw_rgb(palette[letter]);
}

bool write_drawn_art(const char *folder, kw_error *error) {
    static const drawing drawings[] = {
        {"fox.png", fox, KW_COUNT(fox), 4},          {"ship.png", ship, KW_COUNT(ship), 1},
        {"roach.png", roach, KW_COUNT(roach), 2},    {"beetle.png", beetle, KW_COUNT(beetle), 2},
        {"spikes.png", spikes, KW_COUNT(spikes), 1},
    };
    for (size_t i = 0; i < KW_COUNT(drawings); i++) {
        const drawing *art = &drawings[i];
        const sheet picture = {art->name, frame_width(art), art->height, art->frames, look_up, art};
        if (!write_sheet(folder, &picture, error)) {
            return false;
        }
    }
    return true;
}
