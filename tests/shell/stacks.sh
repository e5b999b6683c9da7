# Many processes, and stacks that overflow. See ../stacks.c for the arguments.
. "$SOURCE/tests/shell/tap"
stacks=$BUILD/tests/stacks
ulimit -c 0

# 32 bits have room for about 30,000 stacks.
many=100000
if $CC -dM -E - </dev/null | grep -q '__SIZEOF_POINTER__ 4'; then many=29000; fi

crowd() {
    "$stacks" "$1" "$2" 50 >got
    read -r woken kib <got
    [ "$woken" -eq "$2" ]
    [ "$(uname)" != Linux ] || [ "$(getconf PAGESIZE)" -gt 4096 ] ||
        [ "$kib" -le $((6 * $2)) ]
}
check_unsanitized "${PROCESSES:=$many} processes take 6 KiB each at most" \
    crowd real "$PROCESSES"
check_unsanitized "likewise without guard markers" crowd old $many

overflows() {
    status=0
    "$stacks" "$@" 2>err || status=$?
    [ $status -gt 128 ]
    grep "stack overflow.* 64 KiB" err
    grep TAXISIM_STACK_KIB=256 err
}
check_unsanitized "an overflow hits the guard" overflows real 1 100
check_unsanitized "and an mprotect guard" overflows old 1 100
check_unsanitized "and one that an emulator only claims" overflows lying 1 100
check_unsanitized "a canary catches it at a switch" overflows old 29000 100
check_unsanitized "and catches endless recursion" overflows old 29000 99999999
check_unsanitized "the advice works" \
    env TAXISIM_STACK_KIB=256 "$stacks" real 1 100
check_unsanitized "the program's own handler still runs" \
    exits 42 "stack overflow" env OWN_HANDLER=1 "$stacks" real 1 100

other_faults() {
    status=0
    OWN_HANDLER=1 "$stacks" real 1 crash 2>err || status=$?
    [ $status -eq 42 ]
    [ ! -s err ]
}
check_unsanitized "other faults are passed on in silence" other_faults

no_memory() {
    ulimit -v 200000
    exits 1 "out of memory" "$stacks" real 100000 1
}
check_unsanitized "lack of memory is an error, not a crash" no_memory
