// A BulletML file, compiled to a table of commands that world/bulletml runs.
//
// BulletML has no conditions, so an action that refers to itself never returns. No action is
// therefore in use twice at once, and a script needs no stack: each parameter, repeat counter and
// return address has a fixed slot. Fingerprints and snapshots depend on this table, so the same
// file must always compile to the same commands.
#ifndef KOWAZA_IMPORT_BULLETML_PROGRAM_H
#define KOWAZA_IMPORT_BULLETML_PROGRAM_H

#include <kowaza/arena.h>
#include <kowaza/error.h>

#include <math.h>

enum {
    KWI_BULLETML_MAX_FILE_SIZE = 4 << 20,
    KWI_BULLETML_MAX_NESTING = 64, // of elements, of references, and of a formula's brackets
    KWI_BULLETML_MAX_PARAMETERS = 16,
    KWI_BULLETML_MAX_SLOTS = 128,
    KWI_BULLETML_MAX_TOPS = 64,
    KWI_BULLETML_MAX_VALUE = 1000000000,   // of a formula, either side of 0
    KWI_BULLETML_MAX_OPERATIONS = 1000000, // commands and formula terms between two waits
    // Each level of brackets can hold back one operand of a sum and one of a product.
    KWI_BULLETML_MAX_OPERANDS = 2 * (KWI_BULLETML_MAX_NESTING + 1) + 1,
};

#define KWI_BULLETML_NONE UINT32_MAX

// A formula is a run of terms in postfix order.
typedef enum kwi_bulletml_term_type {
    KWI_BULLETML_NUMBER,
    KWI_BULLETML_PARAMETER,
    KWI_BULLETML_RANK,
    KWI_BULLETML_RAND,
    KWI_BULLETML_ADD,
    KWI_BULLETML_SUBTRACT,
    KWI_BULLETML_MULTIPLY,
    KWI_BULLETML_DIVIDE,
    KWI_BULLETML_REMAINDER,
} kwi_bulletml_term_type;

typedef struct kwi_bulletml_term {
    uint32_t type;      // a kwi_bulletml_term_type
    uint32_t parameter; // 0 for $1
    double number;
} kwi_bulletml_term;

typedef struct kwi_bulletml_formula {
    uint32_t first_term;
    uint32_t term_count; // 0 when the formula is a constant
    double constant;
} kwi_bulletml_formula;

// The `type` attribute of a direction, a speed or an acceleration.
typedef enum kwi_bulletml_mode {
    KWI_BULLETML_ABSOLUTE,
    KWI_BULLETML_RELATIVE,
    KWI_BULLETML_SEQUENCE,
    KWI_BULLETML_AIM,
} kwi_bulletml_mode;

// "The value" is that of the command's formula.
typedef enum kwi_bulletml_op {
    KWI_BULLETML_END,
    KWI_BULLETML_NOTHING,     // an empty action
    KWI_BULLETML_NEXT_ACTION, // stands between two actions of one bullet
    KWI_BULLETML_ARGUMENT,    // the value is argument number `slot` of the next call
    KWI_BULLETML_CALL, // puts `count` arguments and its return address at `slot`; goes to `target`
    KWI_BULLETML_RETURN, // goes to the address in `slot`
    KWI_BULLETML_REPEAT, // sets the counter in `slot` to the value
    KWI_BULLETML_LOOP,   // counts `slot` down, and goes back to `target` while repeats are left
    KWI_BULLETML_WAIT,
    KWI_BULLETML_SHOT_DIRECTION,
    KWI_BULLETML_SHOT_SPEED,
    // Fires a bullet that has `label`. Its script, if it has one, starts at `target`, with the
    // first `count` parameters of its maker copied to `slot`.
    KWI_BULLETML_FIRE,
    KWI_BULLETML_TERM, // the value is the length in frames of the changes that follow
    KWI_BULLETML_CHANGE_DIRECTION,
    KWI_BULLETML_CHANGE_SPEED,
    KWI_BULLETML_ACCEL_X,
    KWI_BULLETML_ACCEL_Y,
    KWI_BULLETML_VANISH,
} kwi_bulletml_op;

typedef struct kwi_bulletml_command {
    uint8_t op;   // a kwi_bulletml_op
    uint8_t mode; // a kwi_bulletml_mode
    uint16_t count;
    uint16_t slot;
    uint16_t parameters; // the slot of this command's $1
    uint32_t target;     // a command, or KWI_BULLETML_NONE
    uint32_t line;       // in the file
    const char *label;   // NULL for none
    kwi_bulletml_formula formula;
} kwi_bulletml_command;

typedef struct kwi_bulletml_top {
    uint32_t start;                       // a command
    uint16_t parameters, parameter_count; // these slots start as 1, as missing parameters do
} kwi_bulletml_top;

typedef struct kwi_bulletml_program {
    const char *name; // of the file
    const kwi_bulletml_command *commands;
    const kwi_bulletml_term *terms;
    const kwi_bulletml_top *tops;
    uint32_t command_count, term_count, top_count;
    uint32_t slot_count; // every slot that a command names is below this
    bool horizontal;
} kwi_bulletml_program;

// Refuses a file that is too large, before it is read.
bool kwi_bulletml_check_size(const char *name, uint64_t size, kw_error *error);

// All that `program` points at is taken from `arena`. An error names the file and the line.
bool kwi_bulletml_compile(const char *name, const void *bytes, size_t size, kw_arena *arena,
                          kwi_bulletml_program *program, kw_error *error);

static inline double kwi_bulletml_operate(uint32_t type, double left, double right) {
    switch (type) {
    case KWI_BULLETML_ADD:
        return left + right;
    case KWI_BULLETML_SUBTRACT:
        return left - right;
    case KWI_BULLETML_MULTIPLY:
        return left * right;
    case KWI_BULLETML_DIVIDE:
        return left / right;
    default:
        return fmod(left, right);
    }
}

// False for NaN too, so that a script's state only ever holds finite numbers.
static inline bool kwi_bulletml_is_in_range(double value) {
    return fabs(value) <= KWI_BULLETML_MAX_VALUE;
}

#endif
