// `kowaza mul`: the exact product of two decimal numbers.
#include "cli.h"
#include "files.h"

#include <kowaza/big.h>
#include <kowaza/key.h>

#include <string.h>

enum { FACTORS = 2, MAX_THREADS = 1024, MAX_QUOTED = 40 };

// Half of what a product may have, so that any two factors can be multiplied.
static const uint64_t MAX_FACTOR_DIGITS = KW_BIG_MAX_DIGITS / 2;

typedef struct decimal {
    kw_big *digits;
    uint64_t decimals;
} decimal;

static bool names_something(const char *operand) {
    kw_path_info info;
    return kw_path_get_info(operand, &info, NULL) && (info.type != KW_PATH_MISSING || info.is_link);
}

// Whether an operand that is neither a number nor a file was more likely meant as a file.
static bool looks_like_path(const char *operand) {
    const char first = operand[0];
    return strchr(operand, '/') || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

static bool explain_operand(const char *operand, kw_error *error) {
    size_t length = strcspn(operand, "\r\n");
    if (length > MAX_QUOTED) {
        length = MAX_QUOTED;
        while (length > 0 && (operand[length] & 0xC0) == 0x80) { // inside a UTF-8 character
            length--;
        }
    }
    return kw_error_prefix(error, "'%.*s%s' is neither a file nor a number", (int)length, operand,
                           operand[length] ? "..." : "");
}

// What reads as a number is one, whatever files the working folder happens to hold.
static bool read_factor(const char *operand, decimal *factor, kw_error *error) {
    kw_big_read_desc from = {.max_digits = MAX_FACTOR_DIGITS, .decimals = &factor->decimals};
    if (cli_is_standard_input(operand)) {
        return kw_big_read(factor->digits, &from, error);
    }
    kw_big_read_desc as_typed = from;
    as_typed.text = operand;
    as_typed.size = strlen(operand);
    if (kw_big_read(factor->digits, &as_typed, error)) {
        return true;
    }
    if (!names_something(operand) && !looks_like_path(operand)) {
        return explain_operand(operand, error);
    }
    from.path = operand;
    return kw_big_read(factor->digits, &from, error);
}

// Leaves the product in the first factor.
static bool multiply(const cli_args *args, decimal factors[FACTORS], kw_error *error) {
    const bool is_square = strcmp(args->operands[0], args->operands[1]) == 0;
    decimal *a = &factors[0];
    decimal *b = is_square ? a : &factors[1];
    if (!read_factor(args->operands[0], a, error) ||
        (!is_square && !read_factor(args->operands[1], b, error))) {
        return false;
    }
    a->decimals += b->decimals;
    return kw_big_multiply(a->digits, a->digits, b->digits, error);
}

static bool write_line(const void *context, kw_output *output, kw_error *error) {
    const decimal *number = context;
    return kw_big_write(number->digits, number->decimals, output, error) &&
           kw_output_write(output, "\n", 1, error);
}

static void show_progress(void *progress, double fraction_done) {
    cli_progress_update(progress, fraction_done);
}

static cli_status run_mul(const cli_args *args, kw_error *error) {
    cli_progress progress = cli_progress_start("Multiplying");
    kw_big_desc desc = {.progress = show_progress, .context = &progress};
    if (!cli_integer(args, "--threads", 1, MAX_THREADS, &desc.threads, error)) {
        return CLI_BAD_USAGE;
    }
    if (cli_is_standard_input(args->operands[0]) && cli_is_standard_input(args->operands[1])) {
        kw_error_set(error, KW_ERROR_INVALID, "only one of A and B can be standard input");
        return CLI_BAD_USAGE;
    }
    const kw_output_desc output = {.path = cli_output_path(args)};
    decimal factors[FACTORS] = {{.digits = kw_big_create(&desc, error)},
                                {.digits = kw_big_create(&desc, error)}};
    bool ok = factors[0].digits && factors[1].digits && multiply(args, factors, error);
    cli_progress_end(&progress);
    kw_big_destroy(factors[1].digits);
    ok = ok && cli_write_output(&output, write_line, &factors[0], error);
    kw_big_destroy(factors[0].digits);
    return ok ? CLI_OK : CLI_FAILED;
}

// An earlier product of exactly 64 digits also reads as a key. A random key next to never has
// decimal digits alone, so such a file counts as a number unless it is named like a key.
static bool holds_earlier_product(const char *path) {
    kw_path_info info;
    kw_key key;
    char digits[KW_KEY_TEXT_SIZE];
    if (!kw_path_get_info(path, &info, NULL) || info.type != KW_PATH_FILE ||
        strstr(kw_path_name(path), "key") || !kw_key_load(path, &key, NULL)) {
        return false;
    }
    kw_key_format(&key, digits);
    return !strpbrk(digits, "abcdef");
}

const cli_command mul_commands[] = {
    {
        .name = "mul",
        .operands = {"A", "B"},
        .options = {{"-o", "OUT", "write the product to this file, whole or not at all", false},
                    {"--threads", "N", "use at most N threads (default: all processors)", false}},
        .summary = "Multiply two decimal numbers exactly",
        .details = "A and B are each a number, a file that holds one, or - for standard input.\n"
                   "Write ./12 for a file whose name is a number. Each may have up to\n"
                   "2,000,000,000 digits, with a sign, a decimal point, wrapped lines, and\n"
                   "digits grouped by spaces, underscores, or commas in threes.",
        .example = "kowaza mul a.txt b.txt -o product.txt",
        .may_replace_operands = true,
        .may_replace = holds_earlier_product,
        .run = run_mul,
    },
    {0},
};
