# A game from `kowaza new` builds quietly, and is warned of each local that is used across a wait.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"

quietly kowaza new game
cat >>game/main.c <<'END'
void counts_in_a_local(kw_task *task);
void counts_in_a_local(kw_task *task) {
    KW_BEGIN(task);
    for (int32_t lost_counter = 0; lost_counter < 5; lost_counter++) {
        KW_WAIT(task, 3);
    }
    KW_END(task);
}

void keeps_a_constant(kw_task *task);
void keeps_a_constant(kw_task *task) {
    KW_BEGIN(task);
    task->hp = 0;
    int32_t lost_constant = 7;
    KW_WAIT(task, 3);
    task->hp = lost_constant;
    KW_END(task);
}
END
for type in Release Debug; do
    quietly cmake -S game -B "$type" -G Ninja "-DCMAKE_BUILD_TYPE=$type"
    cmake --build "$type" >log 2>&1 || fail "$(cat log)"
    for name in lost_counter lost_constant; do
        grep -q "warning: .*$name" log || fail "no warning of $name in a $type build: $(cat log)"
    done
    ! grep 'warning: ' log | grep -v lost_ || fail "the template itself is warned of"
done
