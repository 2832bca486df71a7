// Scores that outgrow 64 bits, in the styles that games show them in, and an exact integer of
// thousands of digits.
#include <kowaza/big.h>
#include <kowaza/score.h>
#include <kowaza/system.h>

#include <stdio.h>

// A kw_score is plain data, and can live in a world's state.
static void show_scores(void) {
    static const kw_score_style styles[] = {KW_SCORE_GROUPED, KW_SCORE_JAPANESE, KW_SCORE_SHORT,
                                            KW_SCORE_SCIENTIFIC};
    kw_score score = kw_score_from(100);
    for (int32_t chain = 1; chain <= 25; chain++) {
        score = kw_score_times(score, chain);
    }
    puts("100 points, multiplied by each link of a chain of 25:");
    for (size_t i = 0; i < KW_COUNT(styles); i++) {
        char text[KW_SCORE_TEXT_SIZE];
        printf("  %s\n", kw_score_format(score, &(kw_score_format_desc){.style = styles[i]}, text));
    }
}

static bool show_power(kw_error *error) {
    enum { EXPONENT = 10000, SHOWN = 20 };
    kw_big *number = kw_big_create(NULL, error);
    if (!number) {
        return false;
    }
    kw_buffer text = {0};
    kw_big_set(number, 2);
    const bool ok =
        kw_big_power(number, number, EXPONENT, error) && kw_big_format(number, 0, &text, error);
    if (ok) {
        const char *digits = (const char *)text.data;
        printf("2^%d has %d digits: %.*s...%s\n", EXPONENT, (int)text.size, SHOWN, digits,
               digits + text.size - SHOWN);
    }
    kw_buffer_free(&text);
    kw_big_destroy(number);
    return ok;
}

int main(int argc, char **argv) {
    kw_process_use_utf8(&argc, &argv);
    show_scores();
    kw_error error;
    if (!show_power(&error)) {
        fprintf(stderr, "big-numbers: %s\n", error.message);
        return 1;
    }
    return 0;
}
