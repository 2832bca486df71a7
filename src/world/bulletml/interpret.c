// Runs one script's commands. import/bulletml/program.h says what each of them does.
#include "world/bulletml/bulletml.h"

// Once a step's operations are used up, each further script may still run this many. That is enough
// for an ordinary bullet, so a few runaway scripts do not stop all the others.
enum { LEAST_OPERATIONS = 256 };

typedef struct interpreter {
    kwi_bulletml_turn *turn;
    kwi_bulletml_script *script;
    const kwi_bulletml_program *program;
    int32_t term;                  // of the changes that follow
    bool has_direction, has_speed; // of the shot that is being prepared
} interpreter;

static double draw_rand(const kwi_bulletml_turn *turn) {
    const kwi_bulletml_pattern *pattern = turn->pattern;
    return pattern->has_fixed_rand ? pattern->fixed_rand
                                   : kw_random_float(&turn->world->core.random, 0, 1);
}

static double evaluate(const interpreter *run, const kwi_bulletml_command *command) {
    const kwi_bulletml_term *terms = run->program->terms + command->formula.first_term;
    // The newest operand is kept apart from those that are held back.
    double held[KWI_BULLETML_MAX_OPERANDS];
    uint32_t held_count = 0;
    double newest = 0;
    for (uint32_t i = 0; i < command->formula.term_count; i++) {
        const kwi_bulletml_term *term = &terms[i];
        if (term->type >= KWI_BULLETML_ADD && held_count > 0) {
            newest = kwi_bulletml_operate(term->type, held[--held_count], newest);
            continue;
        }
        held[held_count++] = newest;
        if (term->type == KWI_BULLETML_NUMBER) {
            newest = term->number;
        } else if (term->type == KWI_BULLETML_PARAMETER) {
            newest = run->script->slots[command->parameters + term->parameter];
        } else {
            newest =
                term->type == KWI_BULLETML_RANK ? run->turn->actor->rank : draw_rand(run->turn);
        }
    }
    return newest;
}

// Works out a direction, and makes it the base of the next `sequence`.
KWI_INLINE double take_direction(const interpreter *run, uint8_t mode, double value) {
    kwi_bulletml_script *script = run->script;
    double direction = value;
    if (mode == KWI_BULLETML_SEQUENCE) {
        direction = script->has_last_direction ? value + script->last_direction
                                               : kwi_bulletml_aim(run->turn);
    } else if (mode == KWI_BULLETML_RELATIVE) {
        direction += run->turn->actor->motion[KWI_QUANTITY_DIRECTION];
    } else if (mode == KWI_BULLETML_AIM) {
        direction += kwi_bulletml_aim(run->turn);
    } else if (run->program->horizontal) {
        direction -= KWI_HALF_TURN_DEGREES / 2.0;
    }
    script->has_last_direction = true;
    script->last_direction = kwi_bulletml_wrap(direction);
    return script->last_direction;
}

// Works out a speed, and makes it the base of the next `sequence`.
KWI_INLINE double take_speed(const interpreter *run, uint8_t mode, double value) {
    kwi_bulletml_script *script = run->script;
    double speed = value;
    if (mode == KWI_BULLETML_SEQUENCE) {
        speed = script->has_last_speed ? value + script->last_speed : 1;
    } else if (mode == KWI_BULLETML_RELATIVE) {
        speed += run->turn->actor->motion[KWI_QUANTITY_SPEED];
    }
    script->has_last_speed = true;
    script->last_speed = speed;
    return speed;
}

static void fire(interpreter *run, const kwi_bulletml_command *command) {
    if (!run->has_speed) {
        take_speed(run, KWI_BULLETML_ABSOLUTE, 1);
    }
    if (!run->has_direction) {
        take_direction(run, KWI_BULLETML_AIM, 0);
    }
    run->has_speed = run->has_direction = false;
    kwi_bulletml_fire(run->turn, run->script, command);
}

// A change counts from the frame in which its command was due, so one that is overdue is shorter.
static void begin_change(const interpreter *run, kwi_bulletml_quantity quantity, double goal) {
    kwi_bulletml_script *script = run->script;
    const double distance = goal - run->turn->actor->motion[quantity];
    const int64_t frames_left = (int64_t)run->term + script->wait;
    script->changing |= (uint8_t)(1U << quantity);
    script->changes[quantity] =
        (kwi_bulletml_change){.goal = goal,
                              .step = frames_left > 1 ? distance / run->term : 0,
                              .frames_left = frames_left > 1 ? (int32_t)frames_left : 1};
}

// The first frame of a turn works its heading out afresh, so only later ones need the rotation.
static void prepare_rotation(const interpreter *run) {
    const kwi_bulletml_change *turn = &run->script->changes[KWI_QUANTITY_DIRECTION];
    run->turn->actor->knows_heading = false;
    if (turn->frames_left > 1) {
        const double radians = kwi_bulletml_wrap(turn->step) * (KWI_PI / KWI_HALF_TURN_DEGREES);
        run->script->rotation = kwi_unit_vector(radians);
    }
}

// An exact half turn goes the way that passes 0.
static double shorter_turn(double from, double to) {
    const double direct = to - from;
    if (fabs(direct) < KWI_HALF_TURN_DEGREES) {
        return direct;
    }
    return direct > 0 ? direct - KWI_TURN_DEGREES : direct + KWI_TURN_DEGREES;
}

static void change(const interpreter *run, const kwi_bulletml_command *command, double value) {
    const kwi_bulletml_quantity quantity =
        (kwi_bulletml_quantity)(command->op - KWI_BULLETML_CHANGE_DIRECTION);
    const double now = run->turn->actor->motion[quantity];
    const bool reversed = quantity == KWI_QUANTITY_ACCEL_Y && run->program->horizontal;
    const double amount = reversed ? -value : value;
    double goal = amount;
    if (command->mode == KWI_BULLETML_SEQUENCE) {
        goal = now + amount * run->term;
    } else if (quantity == KWI_QUANTITY_DIRECTION) {
        goal = now + shorter_turn(now, take_direction(run, command->mode, amount));
    } else if (quantity == KWI_QUANTITY_SPEED) {
        goal = take_speed(run, command->mode, amount);
    } else if (command->mode == KWI_BULLETML_RELATIVE) {
        goal = now + amount;
    }
    begin_change(run, quantity, goal);
    if (quantity == KWI_QUANTITY_DIRECTION) {
        prepare_rotation(run);
    }
}

_Static_assert(KWI_BULLETML_ACCEL_Y - KWI_BULLETML_CHANGE_DIRECTION == KWI_QUANTITY_ACCEL_Y,
               "the commands that change a quantity are in the order of the quantities");

// Ends a script that has passed a limit, and its actor with it.
static void stop(kwi_bulletml_turn *turn, const kwi_bulletml_command *command, const char *cause) {
    kw_bulletml_stats *stats = &turn->all->stats;
    if (stats->stopped++ == 0) {
        kw_error_set(&stats->first_stop, KW_ERROR_LIMIT, "%s:%u: %s", turn->pattern->program.name,
                     (unsigned)command->line, cause);
    }
    turn->vanished = true;
}

// Runs a command that cannot end the script's turn, and returns the address of the next.
KWI_INLINE uint32_t execute(interpreter *run, const kwi_bulletml_command *command, uint32_t next,
                            double value) {
    double *slots = run->script->slots;
    switch (command->op) {
    case KWI_BULLETML_ARGUMENT:
        run->turn->all->arguments[command->slot] = value;
        break;
    case KWI_BULLETML_CALL:
        for (uint32_t i = 0; i < command->count; i++) {
            slots[command->slot + i] = run->turn->all->arguments[i];
        }
        slots[command->slot + command->count] = next;
        return command->target;
    case KWI_BULLETML_RETURN: {
        // A forged snapshot can put any number in a slot. The last command always ends or returns.
        const double address = slots[command->slot];
        const uint32_t last = run->program->command_count - 1;
        return address >= 0 && address < last ? (uint32_t)address : last;
    }
    case KWI_BULLETML_REPEAT:
        slots[command->slot] = (int32_t)value;
        break;
    case KWI_BULLETML_LOOP:
        return --slots[command->slot] > 0 ? command->target : next;
    case KWI_BULLETML_SHOT_DIRECTION:
        take_direction(run, command->mode, value);
        run->has_direction = true;
        break;
    case KWI_BULLETML_SHOT_SPEED:
        take_speed(run, command->mode, value);
        run->has_speed = true;
        break;
    case KWI_BULLETML_FIRE:
        fire(run, command);
        break;
    case KWI_BULLETML_TERM:
        run->term = (int32_t)value;
        break;
    case KWI_BULLETML_CHANGE_DIRECTION:
    case KWI_BULLETML_CHANGE_SPEED:
    case KWI_BULLETML_ACCEL_X:
    case KWI_BULLETML_ACCEL_Y:
        change(run, command, value);
        break;
    case KWI_BULLETML_VANISH:
        run->turn->vanished = true;
        break;
    default:
        break;
    }
    return next;
}

static int32_t allowed_operations(const kwi_bulletml *all) {
    if (all->operations_left > KWI_BULLETML_MAX_OPERATIONS) {
        return KWI_BULLETML_MAX_OPERATIONS;
    }
    return all->operations_left > LEAST_OPERATIONS ? all->operations_left : LEAST_OPERATIONS;
}

void kwi_bulletml_interpret(kwi_bulletml_turn *turn, kwi_bulletml_script *script) {
    interpreter run = {.turn = turn, .script = script, .program = &turn->pattern->program};
    const kwi_bulletml_command *commands = run.program->commands;
    const int32_t allowed = allowed_operations(turn->all);
    int32_t operations = 0;
    uint32_t address = script->address;
    bool has_acted = false; // a bullet's next action starts only in a frame after its last acted
    while (commands[address].op != KWI_BULLETML_END) {
        const kwi_bulletml_command *command = &commands[address++];
        operations += 1 + (int32_t)command->formula.term_count;
        if (operations > allowed) {
            stop(turn, command,
                 allowed == KWI_BULLETML_MAX_OPERATIONS
                     ? "this ran more than 1,000,000 operations and never waited"
                     : "all scripts together ran more than 10,000,000 operations in one step");
            break;
        }
        double value = command->formula.constant;
        if (command->formula.term_count > 0) {
            value = evaluate(&run, command);
            if (!kwi_bulletml_is_in_range(value)) {
                stop(turn, command, "a formula divided by zero, or came to beyond 1,000,000,000");
                break;
            }
        }
        if (command->op == KWI_BULLETML_WAIT) {
            script->wait += value >= 1 ? (int32_t)value : 0;
        }
        if (script->wait > 0 || (command->op == KWI_BULLETML_NEXT_ACTION && has_acted)) {
            break;
        }
        has_acted |= command->op != KWI_BULLETML_LOOP && command->op != KWI_BULLETML_RETURN &&
                     command->op != KWI_BULLETML_NEXT_ACTION;
        address = execute(&run, command, address, value);
    }
    script->address = address;
    turn->all->operations_left -= turn->all->operations_left > 0 ? operations : 0;
}
