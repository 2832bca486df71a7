// Scores of up to 72 decimal digits, which stop at their limits instead of wrapping.
//
//     s->score = kw_score_add(s->score, kw_score_times(s->chain, 100));
//     char text[KW_SCORE_TEXT_SIZE];
//     kw_score_format(s->score, &(kw_score_format_desc){.style = KW_SCORE_JAPANESE}, text);
//
// Nothing here allocates, and every system gives the same results.
#ifndef KOWAZA_SCORE_H
#define KOWAZA_SCORE_H

#include <kowaza/error.h>

KW_BEGIN_DECLS

enum {
    KW_SCORE_DIGITS = 72,
    KW_SCORE_GROUPS = 8,
    KW_SCORE_TEXT_SIZE = 192, // bytes in the longest formatted score, with its NUL
};

// A whole number from 0 to 10^72 - 1. It is plain data without padding, so it can live in a world's
// state or in a save, and the zero value is 0. Any bit pattern is safe to use.
typedef struct kw_score {
    uint32_t groups[KW_SCORE_GROUPS]; // nine digits each, lowest first; more counts as 999,999,999
} kw_score;

KW_API kw_score kw_score_from(uint64_t value);

// The largest score: 72 nines. A result that would be larger becomes this.
KW_API kw_score kw_score_max(void);

// Reads decimal digits, and nothing else. Other text is KW_ERROR_INVALID, and a number above
// kw_score_max() is KW_ERROR_LIMIT. On failure `score` stays as it is.
KW_API bool kw_score_parse(const char *text, kw_score *score, kw_error *error);

// The score, or UINT64_MAX when it is larger than that.
KW_API uint64_t kw_score_to_u64(kw_score score);

// -1, 0 or 1 as `a` is below, equal to or above `b`.
KW_API int32_t kw_score_compare(kw_score a, kw_score b);

KW_API kw_score kw_score_add(kw_score a, kw_score b);

// 0 when `b` is above `a`.
KW_API kw_score kw_score_subtract(kw_score a, kw_score b);

KW_API kw_score kw_score_multiply(kw_score a, kw_score b);
KW_API kw_score kw_score_times(kw_score score, uint64_t factor);

// score * numerator / denominator, worked out exactly and then rounded down: (3, 2) adds half.
// `denominator` must not be 0.
KW_API kw_score kw_score_scale(kw_score score, uint32_t numerator, uint32_t denominator);

// How 156,169,999 looks with the default precision.
typedef enum kw_score_style {
    KW_SCORE_PLAIN,      // 156169999
    KW_SCORE_GROUPED,    // 156,169,999
    KW_SCORE_JAPANESE,   // 1億5616万; the units go up to 無量大数
    KW_SCORE_SHORT,      // 156M; a score below 1,000 is shown in full
    KW_SCORE_SCIENTIFIC, // 1.56e8
} kw_score_style;

typedef struct kw_score_format_desc {
    kw_score_style style;
    // Short and scientific: significant digits; 0 means 3. Japanese: how many units are shown,
    // counted down from the highest; 0 means 2, and KW_SCORE_DIGITS shows them all.
    int32_t precision;
    int32_t min_digits;    // plain and grouped: pads with zeros to this many, 72 at most
    const char *separator; // grouped: at most 4 bytes of UTF-8; NULL means ","
} kw_score_format_desc;

// Writes UTF-8 text to `out`, and returns `out`. Digits that are left out are dropped, never
// rounded up. A NULL `desc` is the zero value.
KW_API const char *kw_score_format(kw_score score, const kw_score_format_desc *desc,
                                   char out[KW_SCORE_TEXT_SIZE]);

KW_END_DECLS

#endif
