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
    near "$(awk 'NR == 1 { print $4 }' got)" 5 0.3
    near "$(awk 'NR == 2 { print $4 }' got)" 4 0.3
}
check "M/M/1 agrees with theory" mm1

# The expected traces are those of tests/peers/simpy_examples.py.
like_simpy() {
    "$examples/$1" | cmp - "$SOURCE/tests/data/$1.txt"
}
check "the bank agrees with SimPy" like_simpy bank
check "the machine shop agrees with SimPy" like_simpy machine_shop
check "the car wash agrees with SimPy" like_simpy car_wash
check "the gas station agrees with SimPy" like_simpy gas_station
check "the cinema agrees with SimPy" like_simpy cinema

plug_in() {
    $CC -shared -fPIC -I"$SOURCE/src/engine" -o plugin.so \
        "$SOURCE/tests/library/plugin.c" "$BUILD/libtaxisim.a" $LIBS
    $CC -I"$BUILD" -o host "$SOURCE/tests/library/host.c" $LIBS -ldl
    status=0
    ./host ./plugin.so || status=$?
    [ $status -eq 42 ]
}
check_unsanitized "a plug-in can be unloaded while its threads live" plug_in

exports() {
    nm -gP "$BUILD/libtaxisim.a" | awk '$2 ~ /^[A-TV-Z]$/ { print $1 }' >names
    grep -q ts_hold names
    grep -v -e '^_\{0,1\}ts_' -e '^__x86.get_pc_thunk' names >others || :
    [ ! -s others ]
}
check_unsanitized "only ts_ names are exported" exports
