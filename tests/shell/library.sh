# The example programs, and the library as its users link it.
. "$SOURCE/tests/shell/tap"
examples=$BUILD/man/examples

callbacks() {
    for time in 5 10 15; do
        printf 'Current time: %s\nEvent at time %s\n' $time $time
    done >wanted
    "$examples/callbacks" | cmp - wanted
}
check "callbacks" callbacks

mm1() {
    "$examples/mm1" >got
    holds "($(awk 'NR == 1 { print $4 }' got) - 5) ^ 2 < 0.3 ^ 2"
    holds "($(awk 'NR == 2 { print $4 }' got) - 4) ^ 2 < 0.3 ^ 2"
}
check "M/M/1 agrees with theory" mm1

# The expected traces are those of tests/peers/simpy_examples.py.
like_simpy() {
    "$examples/$1" | cmp - "$SOURCE/tests/data/$1.txt"
}
check "the bank agrees with SimPy" like_simpy bank
check "the machine shop agrees with SimPy" like_simpy machine_shop

exports() {
    nm -gP "$BUILD/libtaxisim.a" | awk '$2 ~ /^[A-TV-Z]$/ { print $1 }' >names
    grep -q ts_hold names
    grep -v '^_\{0,1\}ts_' names >others || :
    [ ! -s others ]
}
check_unsanitized "only ts_ names are exported" exports
