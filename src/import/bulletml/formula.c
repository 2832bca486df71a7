// Formulas, such as "3 + $rank * (2 - $1)", parsed to postfix terms with their constants folded.
#include "import/bulletml/tree.h"

#include <kowaza/utf8.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TERMS = 1000000, MAX_DIGITS = 64, LARGEST_EXPONENT = 9999, DECIMAL = 10 };

typedef struct formula_parser {
    kwi_bulletml_tree *tree;
    kwi_bulletml_node *node;
    const char *at;
    int32_t depth; // of brackets
} formula_parser;

static bool fail(const formula_parser *parser, kw_error_code code, const char *cause) {
    return kwi_bulletml_fail(parser->tree, parser->node->line, code, "the formula in <%s> %s",
                             kwi_bulletml_tag_name(parser->node->tag), cause);
}

static bool fail_expecting(const formula_parser *parser, const char *expected) {
    char cause[KW_ERROR_MESSAGE_SIZE];
    const char *after = parser->at;
    if (*after == '\0') {
        snprintf(cause, sizeof cause, "ends where it needs %s", expected);
    } else {
        kw_utf8_next(&after, after + strlen(after));
        snprintf(cause, sizeof cause, "has '%.*s' where it needs %s", (int)(after - parser->at),
                 parser->at, expected);
    }
    return fail(parser, KW_ERROR_INVALID, cause);
}

// Passes white space, and gives the character after it.
static char peek(formula_parser *parser) {
    parser->at += strspn(parser->at, " \t\r\n");
    return *parser->at;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static size_t count_terms(const formula_parser *parser) {
    return parser->tree->terms.size / sizeof(kwi_bulletml_term);
}

static bool add_term(formula_parser *parser, kwi_bulletml_term term) {
    if (count_terms(parser) == MAX_TERMS) {
        return fail(parser, KW_ERROR_LIMIT, "takes the file past 1,000,000 terms");
    }
    kw_buffer_append(&parser->tree->terms, &term, sizeof term);
    return !parser->tree->terms.failed || kwi_bulletml_out_of_memory(parser->tree);
}

static bool add_number(formula_parser *parser, double number) {
    if (!isfinite(number)) {
        return fail(parser, KW_ERROR_INVALID, "divides by zero, or has a number that is too large");
    }
    return add_term(parser, (kwi_bulletml_term){.type = KWI_BULLETML_NUMBER, .number = number});
}

// Adds an operator for the last two operands, or replaces them with its result if both are numbers.
static bool add_operator(formula_parser *parser, kwi_bulletml_term_type type) {
    kw_buffer *terms = &parser->tree->terms;
    kwi_bulletml_term last[2];
    memcpy(last, terms->data + terms->size - sizeof last, sizeof last);
    if (last[0].type != KWI_BULLETML_NUMBER || last[1].type != KWI_BULLETML_NUMBER) {
        return add_term(parser, (kwi_bulletml_term){.type = type});
    }
    kw_buffer_truncate(terms, terms->size - sizeof last);
    return add_number(parser, kwi_bulletml_operate(type, last[0].number, last[1].number));
}

// Reads digits as a whole number, which stops growing once it is above `most`.
static int32_t take_whole_number(formula_parser *parser, int32_t most) {
    int32_t number = 0;
    for (; is_digit(*parser->at); parser->at++) {
        number = number > most ? number : number * DECIMAL + (*parser->at - '0');
    }
    return number;
}

static int32_t take_exponent(formula_parser *parser) {
    const char *at = parser->at;
    if (*at != 'e' && *at != 'E') {
        return 0;
    }
    const bool negative = at[1] == '-';
    const char *digits = negative || at[1] == '+' ? at + 2 : at + 1;
    if (!is_digit(*digits)) {
        return 0;
    }
    parser->at = digits;
    const int32_t exponent = take_whole_number(parser, LARGEST_EXPONENT);
    return negative ? -exponent : exponent;
}

// strtod is given the digits without their decimal point, so that the locale has no say.
static bool parse_number(formula_parser *parser) {
    char digits[MAX_DIGITS + sizeof "e-2147483648"];
    size_t count = 0;
    int32_t decimals = 0;
    for (bool in_fraction = false;; parser->at++) {
        if (*parser->at == '.' && !in_fraction) {
            in_fraction = true;
        } else if (!is_digit(*parser->at)) {
            break;
        } else if (count == MAX_DIGITS) {
            return fail(parser, KW_ERROR_LIMIT, "has a number of more than 64 digits");
        } else {
            digits[count++] = *parser->at;
            decimals += in_fraction;
        }
    }
    if (count == 0) {
        return fail_expecting(parser, "a digit");
    }
    snprintf(digits + count, sizeof digits - count, "e%d", (int)(take_exponent(parser) - decimals));
    return add_number(parser, strtod(digits, NULL));
}

static bool take_word(formula_parser *parser, const char *word) {
    const bool found = strncmp(parser->at, word, strlen(word)) == 0;
    parser->at += found ? strlen(word) : 0;
    return found;
}

static bool parse_variable(formula_parser *parser) {
    if (take_word(parser, "rank")) {
        return add_term(parser, (kwi_bulletml_term){.type = KWI_BULLETML_RANK});
    }
    if (take_word(parser, "rand")) {
        return add_term(parser, (kwi_bulletml_term){.type = KWI_BULLETML_RAND});
    }
    const uint32_t number = (uint32_t)take_whole_number(parser, KWI_BULLETML_MAX_PARAMETERS);
    if (number < 1 || number > KWI_BULLETML_MAX_PARAMETERS) {
        return fail(parser, KW_ERROR_INVALID,
                    "has a variable other than $rank, $rand or $1 to $16");
    }
    if (number > parser->node->parameter_count) {
        parser->node->parameter_count = number;
    }
    return add_term(parser,
                    (kwi_bulletml_term){.type = KWI_BULLETML_PARAMETER, .parameter = number - 1});
}

static bool parse_sum(formula_parser *parser);

static bool parse_operand(formula_parser *parser) {
    if (take_word(parser, "$")) {
        return parse_variable(parser);
    }
    if (is_digit(*parser->at) || *parser->at == '.') {
        return parse_number(parser);
    }
    if (!take_word(parser, "(")) {
        return fail_expecting(parser, "a number, a variable or '('");
    }
    if (++parser->depth > KWI_BULLETML_MAX_NESTING) {
        return fail(parser, KW_ERROR_LIMIT, "has brackets more than 64 deep");
    }
    if (!parse_sum(parser)) {
        return false;
    }
    parser->depth--;
    return take_word(parser, ")") || fail_expecting(parser, "an operator or ')'");
}

static bool parse_signed(formula_parser *parser) {
    bool negative = false;
    for (; peek(parser) == '-' || *parser->at == '+'; parser->at++) {
        negative ^= *parser->at == '-';
    }
    return parse_operand(parser) &&
           (!negative || (add_number(parser, -1) && add_operator(parser, KWI_BULLETML_MULTIPLY)));
}

static bool parse_product(formula_parser *parser) {
    bool ok = parse_signed(parser);
    while (ok && (peek(parser) == '*' || *parser->at == '/' || *parser->at == '%')) {
        const char sign = *parser->at++;
        const kwi_bulletml_term_type division =
            sign == '/' ? KWI_BULLETML_DIVIDE : KWI_BULLETML_REMAINDER;
        ok = parse_signed(parser) &&
             add_operator(parser, sign == '*' ? KWI_BULLETML_MULTIPLY : division);
    }
    return ok;
}

static bool parse_sum(formula_parser *parser) {
    bool ok = parse_product(parser);
    while (ok && (peek(parser) == '+' || *parser->at == '-')) {
        const char sign = *parser->at++;
        ok = parse_product(parser) &&
             add_operator(parser, sign == '+' ? KWI_BULLETML_ADD : KWI_BULLETML_SUBTRACT);
    }
    return ok;
}

bool kwi_bulletml_parse_formula(kwi_bulletml_tree *tree, kwi_bulletml_node *node,
                                const char *text) {
    formula_parser parser = {.tree = tree, .node = node, .at = text};
    const size_t first = count_terms(&parser);
    if (peek(&parser) == '\0') {
        return fail(&parser, KW_ERROR_INVALID, "is missing");
    }
    if (!parse_sum(&parser)) {
        return false;
    }
    if (peek(&parser) != '\0') {
        return fail_expecting(&parser, "an operator");
    }
    kwi_bulletml_term term;
    memcpy(&term, tree->terms.data + first * sizeof term, sizeof term);
    const size_t count = count_terms(&parser) - first;
    if (count > 1 || term.type != KWI_BULLETML_NUMBER) {
        node->formula = (kwi_bulletml_formula){(uint32_t)first, (uint32_t)count, 0};
        return true;
    }
    kw_buffer_truncate(&tree->terms, first * sizeof term);
    node->formula = (kwi_bulletml_formula){.constant = term.number};
    return kwi_bulletml_is_in_range(term.number) ||
           fail(&parser, KW_ERROR_LIMIT, "is beyond 1,000,000,000");
}
